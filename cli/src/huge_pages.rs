//! Reading a large file into small pages costs a fault for every 4 KiB, which is a tenth of the time to check it.

use std::mem::MaybeUninit;

/// Asks Linux to back a buffer that is about to be filled with huge pages. A refusal only costs the gain.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "std has no way to advise the kernel")]
pub fn advise(buffer: &mut [MaybeUninit<u8>]) {
    const HUGE_PAGE: usize = 2 << 20;
    let Some(aligned) = buffer.get_mut(buffer.as_ptr().align_offset(HUGE_PAGE)..) else { return };
    // SAFETY: the range is ours alone, and this advice changes neither what it holds nor who may use it.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), aligned.len() / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn advise(_: &mut [MaybeUninit<u8>]) {}
