//! The custom sections of a WebAssembly object. The object crate would bring a decoder of every instruction for this.

use object::Bytes;

pub(super) const MAGIC: &[u8; 4] = b"\0asm";
const HEADER_BYTES: usize = 8;
const CUSTOM: u8 = 0;

/// The offset and size of the contents of each section that has one of these names. Nothing if the file is damaged.
pub(super) fn custom_sections(file: &[u8], names: &[&str]) -> Option<Vec<(u64, u64)>> {
    let (mut rest, mut found) = (Bytes(file.get(HEADER_BYTES..)?), Vec::new());
    while let Ok(&id) = rest.read::<u8>() {
        let mut section = counted(&mut rest)?;
        if id == CUSTOM {
            let name = counted(&mut section)?.0;
            if names.iter().any(|wanted| wanted.as_bytes() == name) {
                found.push(((file.len() - rest.len() - section.len()) as u64, section.len() as u64));
            }
        }
    }
    Some(found)
}

/// A length, then that many bytes.
fn counted<'a>(bytes: &mut Bytes<'a>) -> Option<Bytes<'a>> {
    let len = usize::try_from(bytes.read_uleb128().ok()?).ok()?;
    bytes.read_bytes(len).ok()
}
