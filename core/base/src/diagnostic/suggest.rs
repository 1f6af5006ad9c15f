//! Near misses.

/// The candidate that a misspelt name most likely stands for, if one is close.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    /// Comparing costs the square of the length, and nobody types a longer name by hand.
    const LONGEST: usize = 100;
    if !(3..=LONGEST).contains(&name.len()) {
        return None;
    }
    let allowed = (name.len() / 3).min(3);
    let distance = |candidate: &str| match candidate.len().abs_diff(name.len()) {
        0 if candidate.eq_ignore_ascii_case(name) => 0,
        gap if gap > allowed => gap,
        _ => strsim::osa_distance(name, candidate),
    };
    let others = candidates.into_iter().filter(|candidate| candidate.as_ref() != name);
    let scored = others.map(|candidate| (distance(candidate.as_ref()), candidate));
    scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, best)| best)
}

/// `1 field`, `2 fields`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
