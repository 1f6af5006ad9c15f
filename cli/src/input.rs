//! Files, and the modules in them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use irlens_core::{Analysis, MAX_INPUT_BYTES, Options, analyze};

use crate::Outcome;
use crate::arguments::Common;
use crate::terminal::{fail, plain};

pub struct Input {
    /// The path, fit for a terminal.
    pub name: String,
    pub analysis: Analysis,
    /// The modules that the command takes.
    modules: Range<usize>,
    /// The name of each module, if there are several.
    module_names: Vec<String>,
    is_valid: bool,
}

/// Runs a command on a file, and makes `outcome` as grave as the file deserves.
pub fn with(
    path: &Path,
    common: &Common,
    outcome: &mut Outcome,
    command: impl FnOnce(&mut Input) -> io::Result<()>,
) -> io::Result<()> {
    match read(path).and_then(|bytes| Input::new(path, bytes, common)) {
        Ok(mut input) => {
            let written = command(&mut input);
            *outcome = input.outcome().max(*outcome);
            written
        }
        Err(failure) => {
            *outcome = failure;
            Ok(())
        }
    }
}

/// Reads no further than it takes to see that the file is too large.
pub fn read(path: &Path) -> Result<Vec<u8>, Outcome> {
    let limit = MAX_INPUT_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::stdin().take(limit).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(limit) as usize);
            file.take(limit).read_to_end(&mut bytes)
        })
    };
    read.map(|_| bytes).map_err(|error| fail(format_args!("cannot read {}: {error}", name_of(path))))
}

fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".to_owned() } else { plain(&path.to_string_lossy()).into_owned() }
}

impl Input {
    pub fn new(path: &Path, bytes: Vec<u8>, common: &Common) -> Result<Self, Outcome> {
        let chosen = common.module.map(|number| number as usize - 1);
        let mut options = Options::default();
        (options.llvm, options.fragment, options.member) = (common.llvm, common.fragment, chosen.unwrap_or(0));
        let (name, analysis) = (name_of(path), analyze(bytes, options));
        let members = analysis.members();
        let count = members.len().max(1);
        let modules = chosen.map_or(0..count, |index| index..index + 1);
        if modules.end > count {
            return Err(fail(format_args!("there is no module {} in {name}, which has {count}", modules.end)));
        }
        let module_names = members.iter().filter(|_| count > 1).map(|name| plain(name).into_owned()).collect();
        Ok(Self { name, modules, module_names, is_valid: analysis.is_valid(), analysis })
    }

    pub fn outcome(&self) -> Outcome {
        if self.is_valid { Outcome::Valid } else { Outcome::Invalid }
    }

    /// Selects each module in turn.
    pub fn each_module(&mut self, mut visit: impl FnMut(&Self) -> io::Result<()>) -> io::Result<()> {
        for index in self.modules.clone() {
            if index != self.analysis.member() {
                self.analysis.select(index);
            }
            self.is_valid &= self.analysis.is_valid();
            visit(self)?;
        }
        Ok(())
    }

    /// The selected module's name, if the file has several.
    pub fn module_name(&self) -> Option<&str> {
        self.module_names.get(self.analysis.member()).map(String::as_str)
    }

    /// `file`, or `file(module)`.
    pub fn title(&self) -> String {
        self.module_name().map_or_else(|| self.name.clone(), |module| format!("{}({module})", self.name))
    }
}
