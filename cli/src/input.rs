//! Files, and the modules in them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use irlens_core::{Analysis, Diagnostic, Format, MAX_INPUT_BYTES, Severity, Span, analyze};

use crate::Outcome;
use crate::arguments::{Common, Source};
use crate::terminal::{fail, plain};

pub struct Input {
    /// The path, fit for a terminal.
    pub name: String,
    pub analysis: Analysis,
    pub is_release_chosen: bool,
    /// The modules that the command takes.
    modules: Range<usize>,
    /// The name of each module, if there are several.
    module_names: Vec<String>,
    /// Those of the first module that was taken, once it is left.
    first_diagnostics: HashSet<Identity>,
    /// So far.
    pub outcome: Outcome,
}

/// What tells one diagnostic from another: its message, and its place in text and in bits.
type Identity = (String, Option<Span>, Option<Span>);

fn identity(diagnostic: &Diagnostic) -> Identity {
    (diagnostic.message.clone(), diagnostic.location.span, diagnostic.location.bits)
}

/// Runs a command on a file, and makes `outcome` as grave as the file deserves.
pub fn with(
    path: &Path,
    common: &Common,
    is_last: bool,
    outcome: &mut Outcome,
    command: impl FnOnce(&mut Input) -> io::Result<()>,
) -> io::Result<()> {
    match read(path).and_then(|bytes| Input::new(path, bytes, common)) {
        Ok(mut input) => {
            let written = command(&mut input);
            if written.is_err() {
                // A closed pipe must not hide an error in a module that was still to come.
                input.each_module(|_| io::Result::Ok(()))?;
            }
            *outcome = input.outcome.max(*outcome);
            if is_last {
                // Exiting frees it at once; dropping it takes a twentieth of the whole run.
                std::mem::forget(input);
            }
            written
        }
        Err(failure) => {
            *outcome = failure;
            Ok(())
        }
    }
}

impl Source {
    /// The command is told whether to write JSON.
    pub fn with(
        &self,
        outcome: &mut Outcome,
        command: impl FnOnce(&mut Input, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        with(&self.file, &self.common, true, outcome, |input| command(input, self.common.json))
    }
}

impl Outcome {
    fn of(analysis: &Analysis) -> Self {
        if analysis.is_valid() { Self::Valid } else { Self::Invalid }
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
        let (name, analysis) = (name_of(path), analyze(bytes, common.options()));
        let members = analysis.members();
        let count = members.len().max(1);
        // The other modules of a shader container are copies of the first, with more or less in them.
        let only = chosen.or((analysis.format() == Format::DxilContainer).then_some(0));
        let modules = only.map_or(0..count, |index| index..index + 1);
        if modules.end > count {
            return Err(fail(format_args!("there is no module {} in {name}, which has {count}", modules.end)));
        }
        let module_names = members.iter().filter(|_| modules.end > 1).map(|name| plain(name).into_owned()).collect();
        Ok(Self {
            name,
            is_release_chosen: common.llvm.is_some(),
            modules,
            module_names,
            first_diagnostics: HashSet::new(),
            outcome: Outcome::of(&analysis),
            analysis,
        })
    }

    /// Selects each module in turn.
    pub fn each_module<E>(&mut self, mut visit: impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        for index in self.modules.clone() {
            if index != self.analysis.member() {
                if self.analysis.member() == self.modules.start {
                    self.first_diagnostics = self.analysis.diagnostics().iter().map(identity).collect();
                }
                self.analysis.select(index);
            }
            self.outcome = self.outcome.max(Outcome::of(&self.analysis));
            visit(self)?;
        }
        Ok(())
    }

    /// The selected module's diagnostics. Those about the file as a whole come only with the first.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.analysis.diagnostics().iter().filter(|found| !self.is_repeated(found))
    }

    fn is_repeated(&self, found: &Diagnostic) -> bool {
        self.analysis.member() != self.modules.start && self.first_diagnostics.contains(&identity(found))
    }

    /// How many of the selected module's errors are new, shown or not.
    pub fn error_count(&self) -> usize {
        let repeated = self.analysis.diagnostics().iter().filter(|found| self.is_repeated(found));
        self.analysis.error_count() - repeated.filter(|found| found.severity == Severity::Error).count()
    }

    /// Ends a command that does not apply to a sound input.
    pub fn refuse(&mut self, reason: &str) -> io::Result<()> {
        self.outcome = fail(format_args!("{} {reason}", self.name));
        Ok(())
    }

    pub fn module_count(&self) -> usize {
        self.modules.len()
    }

    /// What line numbers count in. Those of a pass log count through the file, so an editor can open them.
    pub fn path(&self) -> String {
        if self.analysis.format() == Format::Text { self.name.clone() } else { self.title() }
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
