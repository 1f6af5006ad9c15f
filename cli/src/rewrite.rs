//! Changing a user's text file without losing any of it.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::input::name_of;

/// How a file's text is stored. A changed file is stored in the same way.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16(fn(u16) -> [u8; 2]),
}

impl Encoding {
    /// The one that turns `text` back into `bytes`. The error is for a file that has bytes which are no characters.
    pub fn of(bytes: &[u8], text: &str) -> Result<Self, &'static str> {
        let all = [Self::Utf8, Self::MarkedUtf8, Self::Utf16(u16::to_le_bytes), Self::Utf16(u16::to_be_bytes)];
        all.into_iter().find(|encoding| encoding.encode(text) == bytes).ok_or("it has bytes that are not UTF-8")
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        const MARK: &str = "\u{FEFF}";
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => [MARK, text].concat().into(),
            Self::Utf16(unit) => MARK.encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect(),
        }
    }
}

/// Whatever happens meanwhile, the file has either all of its old content or all of the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_and_rename(path, bytes).map_err(|error| format!("cannot write {}: {error}", name_of(path)))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A symbolic link stays one.
    let path = path.canonicalize()?;
    let old = fs::metadata(&path)?;
    let folder = path.parent().filter(|_| old.is_file()).ok_or_else(|| io::Error::other("it is no regular file"))?;
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut new = tempfile::Builder::new().prefix(".irlens-").tempfile_in(folder)?;
    new.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // This is for root in a container. Nobody else may give a file away, or mostly needs to.
        _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
