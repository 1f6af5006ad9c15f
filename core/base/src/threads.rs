//! Work on several cores, with the feature `threads`. Without it, or with one core, all runs in turn.

/// How many parts to cut a job into, if a part of less than `least` is not worth a thread.
pub fn parts(size: usize, least: usize) -> usize {
    #[cfg(feature = "threads")]
    if size >= 2 * least {
        return std::thread::available_parallelism().map_or(1, usize::from).min(size / least);
    }
    let _ = (size, least);
    1
}

/// The same for reading, where each thread also holds a copy of all that stands outside the functions.
pub fn shares(size: usize, least: usize) -> usize {
    const MOST_COPIES: usize = 4;
    parts(size, least).min(MOST_COPIES)
}

/// The results, in the order of the items. A single item is handled on this thread.
pub fn map<T: Send, R: Send>(items: Vec<T>, task: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().with_max_len(1).map(task).collect();
    }
    items.into_iter().map(task).collect()
}

/// Runs two tasks, side by side if `in_parallel`.
pub fn join<A: Send, B: Send>(
    in_parallel: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    if in_parallel {
        return rayon::join(first, second);
    }
    let _ = in_parallel;
    (first(), second())
}
