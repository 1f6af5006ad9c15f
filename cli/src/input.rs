//! Reading files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use irlens_core::MAX_INPUT_BYTES;
pub use irlens_report::Input;

use crate::Outcome;
use crate::arguments::{Common, Source};
use crate::terminal::{fail, plain};

impl Source {
    /// Runs a command on the file, and makes `outcome` as grave as the file deserves. The command is told whether to
    /// write JSON.
    pub fn with(
        &self,
        outcome: &mut Outcome,
        command: impl FnOnce(&mut Input, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        match read(&self.file).and_then(|bytes| open(&self.file, bytes, &self.common)) {
            Ok(mut input) => {
                let written = command(&mut input, self.common.json);
                if written.is_err() {
                    // A closed pipe must not hide an error in a module that was still to come.
                    input.all_modules(|_| ());
                }
                *outcome = input.outcome.max(*outcome);
                // Exiting frees it at once; dropping it takes a twentieth of the whole run.
                std::mem::forget(input);
                written
            }
            Err(failure) => {
                *outcome = failure;
                Ok(())
            }
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Outcome> {
    try_read(path).map_err(fail)
}

/// Reads no further than it takes to see that the file is too large.
pub fn try_read(path: &Path) -> Result<Vec<u8>, String> {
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
    read.map(|_| bytes).map_err(|error| format!("cannot read {}: {error}", name_of(path)))
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".to_owned() } else { plain(&path.to_string_lossy()).into_owned() }
}

pub fn open(path: &Path, bytes: Vec<u8>, common: &Common) -> Result<Input, Outcome> {
    try_open(path, bytes, common).map_err(fail)
}

pub fn try_open(path: &Path, bytes: Vec<u8>, common: &Common) -> Result<Input, String> {
    Input::new(&name_of(path), bytes, common.options(), common.module.map(|number| number as usize - 1))
}

/// Ends a command that does not apply to a sound input.
pub fn refuse(input: &mut Input, reason: &str) -> io::Result<()> {
    input.outcome = fail(format_args!("{} {reason}", input.name));
    Ok(())
}
