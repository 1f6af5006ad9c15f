//! Reading files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use irlens_core::MAX_INPUT_BYTES;
pub use irlens_report::Input;

use crate::Outcome;
use crate::arguments::{Common, Source};
use crate::terminal::{fail, plain};

/// Runs a command on a file, and makes `outcome` as grave as the file deserves.
pub fn with(
    path: &Path,
    common: &Common,
    is_last: bool,
    outcome: &mut Outcome,
    command: impl FnOnce(&mut Input) -> io::Result<()>,
) -> io::Result<()> {
    match read(path).and_then(|bytes| open(path, bytes, common)) {
        Ok(mut input) => {
            let written = command(&mut input);
            if written.is_err() {
                // A closed pipe must not hide an error in a module that was still to come.
                input.all_modules(|_| ());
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

pub fn open(path: &Path, bytes: Vec<u8>, common: &Common) -> Result<Input, Outcome> {
    Input::new(&name_of(path), bytes, common.options(), common.module.map(|number| number as usize - 1)).map_err(fail)
}

/// Ends a command that does not apply to a sound input.
pub fn refuse(input: &mut Input, reason: &str) -> io::Result<()> {
    input.outcome = fail(format_args!("{} {reason}", input.name));
    Ok(())
}
