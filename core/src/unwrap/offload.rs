//! LLVM's offloading binaries, in which CUDA, HIP and OpenMP keep the code for a device inside the host's object.

pub(super) const MAGIC: &[u8; 4] = b"\x10\xFF\x10\xAD";
const ENTRY_BYTES: usize = 40;

pub(super) struct Image {
    /// The triple and the processor, as far as they are given.
    pub name: String,
    /// Its offset and size.
    pub place: (u64, u64),
}

/// The images in a run of such binaries. The error is the offset of a header that is damaged.
pub(super) fn images(section: &[u8]) -> Result<Vec<Image>, usize> {
    let (mut images, mut start) = (Vec::new(), 0);
    while start < section.len() {
        let end = start + read(&section[start..], start as u64, &mut images).ok_or(start)?;
        start = end + section[end..].iter().take_while(|&&byte| byte == 0).count();
    }
    Ok(images)
}

/// Gives the size of one binary.
fn read(bytes: &[u8], origin: u64, images: &mut Vec<Image>) -> Option<usize> {
    let version = u32::from_le_bytes(*bytes.strip_prefix(MAGIC)?.first_chunk()?);
    let binary = bytes.get(..field(bytes, 1)?)?;
    // The first version has one entry, and gives its size where later ones have a count.
    let (count, string_bytes) = if version == 1 { (1, 16) } else { (field(binary, 3)?, 24) };
    let entries = binary.get(field(binary, 2)?..)?.get(..count.checked_mul(ENTRY_BYTES)?)?;
    for entry in entries.chunks(ENTRY_BYTES) {
        const MOST_STRINGS: usize = 16;
        let strings = binary.get(field(entry, 1)?..)?.chunks(string_bytes).take(field(entry, 2)?.min(MOST_STRINGS));
        let value = |key| {
            strings.clone().find(|pair| string(binary, pair, 0) == Some(key)).and_then(|it| string(binary, it, 1))
        };
        let name = ["triple", "arch"].into_iter().filter_map(value).filter(|part| !part.is_empty());
        let (offset, size) = (field(entry, 3)?, field(entry, 4)?);
        binary.get(offset..)?.get(..size)?;
        images.push(Image { name: name.collect::<Vec<_>>().join(" "), place: (origin + offset as u64, size as u64) });
    }
    (!binary.is_empty()).then_some(binary.len())
}

/// Every field that matters has 64 bits.
fn field(record: &[u8], index: usize) -> Option<usize> {
    u64::from_le_bytes(*record.get(8 * index..)?.first_chunk()?).try_into().ok()
}

fn string<'a>(binary: &'a [u8], pair: &[u8], index: usize) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let rest = binary.get(field(pair, index)?..)?;
    std::ffi::CStr::from_bytes_until_nul(&rest[..rest.len().min(LONGEST)]).ok()?.to_str().ok()
}
