//! Asks Linux for huge pages. With small ones, a large file and its module cost a page fault for every 4 KiB, which
//! comes to a fifth of the time that it takes to check them.
#![allow(unsafe_code, reason = "std can advise neither the kernel nor the allocator")]

const HUGE_PAGE: usize = 2 << 20;
/// So that a very large file does not set aside memory that its module may never need.
const MAX_HEAP: usize = 64 << 20;
const DEFAULT_MMAP_MAX: libc::c_int = 65536;

/// Prepares an empty buffer for the file that will fill it, and the heap for the module. A refusal only costs the gain.
pub fn prepare(buffer: &mut Vec<u8>) {
    if buffer.capacity() < 2 * HUGE_PAGE {
        return;
    }
    advise(buffer);
    // A block that is taken from the heap and freed stays there, with its advice, for the allocations to come.
    let room = MAX_HEAP.min(buffer.capacity() / 2 * 3);
    tune(libc::M_TRIM_THRESHOLD, 2 * MAX_HEAP as libc::c_int);
    tune(libc::M_MMAP_MAX, 0);
    advise(&mut Vec::with_capacity(room));
    tune(libc::M_MMAP_MAX, DEFAULT_MMAP_MAX);
}

fn advise(buffer: &mut Vec<u8>) {
    let room = buffer.spare_capacity_mut();
    let Some(aligned) = room.get_mut(room.as_ptr().align_offset(HUGE_PAGE)..) else { return };
    // SAFETY: the range is ours alone, and this advice changes neither what it holds nor who may use it.
    unsafe { libc::madvise(aligned.as_mut_ptr().cast(), aligned.len() / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE) };
}

fn tune(parameter: libc::c_int, value: libc::c_int) {
    // SAFETY: the command has one thread, and these parameters only choose where later blocks come from.
    unsafe { libc::mallopt(parameter, value) };
}
