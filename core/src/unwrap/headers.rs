//! Where the headers of an archive or an ELF file go wrong. The object crate only says that they do.

/// The offset of the first header that is damaged, or that the file's end cuts off.
pub(super) fn fault_in_archive(archive: &[u8]) -> usize {
    const MAGIC_BYTES: usize = 8;
    const HEADER_BYTES: usize = 60;
    let after = |&at: &usize| {
        let header = archive.get(at..)?.get(..HEADER_BYTES).filter(|header| header.ends_with(b"`\n"))?;
        let size: usize = str::from_utf8(&header[48..58]).ok()?.trim().parse().ok()?;
        Some((at + HEADER_BYTES).checked_add(size)?.next_multiple_of(2)).filter(|&next| next < archive.len())
    };
    std::iter::successors(Some(MAGIC_BYTES), after).last().unwrap_or(0).min(archive.len() - 1)
}

/// The table of sections, or the last byte if the file ends before that does. For other formats, the first byte.
pub(super) fn fault_in_object(object: &[u8]) -> usize {
    let Some(&[class, order, ..]) = object.strip_prefix(b"\x7FELF") else { return 0 };
    let number = |at: usize, length: usize| -> Option<u64> {
        let bytes = object.get(at..at + length)?.iter().map(|&byte| u64::from(byte));
        let join = |number: u64, byte| number << 8 | byte;
        Some(if order == 2 { bytes.fold(0, join) } else { bytes.rev().fold(0, join) })
    };
    let (table, sizes) = if class == 2 { (number(0x28, 8), 0x3A) } else { (number(0x20, 4), 0x2E) };
    let end = || table?.checked_add(number(sizes, 2)? * number(sizes + 2, 2)?);
    let last = object.len() - 1;
    table.filter(|_| end().is_some_and(|end| end <= object.len() as u64)).map_or(last, |table| last.min(table as usize))
}
