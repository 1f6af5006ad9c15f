//! Near misses.

/// The candidate that a misspelt name most likely stands for, if one is close.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    /// Comparing costs the square of the length, and nobody types a longer name by hand.
    const LONGEST: usize = 100;
    /// The search ends after about this many steps of comparing, which take a few milliseconds.
    const MAX_STEPS: usize = 1 << 20;
    if !(3..=LONGEST).contains(&name.len()) {
        return None;
    }
    let allowed = (name.len() / 3).min(3);
    let letters = letter_counts(name);
    // An edit changes the counts by at most two, which rules out nearly all candidates without a comparison.
    let may_be_near = |candidate: &str| {
        let differences = || letters.iter().zip(letter_counts(candidate)).map(|(ours, theirs)| ours.abs_diff(theirs));
        candidate != name
            && candidate.len().abs_diff(name.len()) <= allowed
            && differences().map(usize::from).sum::<usize>() <= 2 * allowed
    };
    let distance = |candidate: &str| {
        if candidate.eq_ignore_ascii_case(name) {
            return 0;
        }
        let shared = name.bytes().zip(candidate.bytes()).take_while(|(ours, theirs)| ours == theirs).count();
        let start = name.floor_char_boundary(shared);
        strsim::osa_distance(&name[start..], &candidate[start..])
    };
    let mut steps = 0;
    let others = candidates.into_iter().filter(|candidate| may_be_near(candidate.as_ref()));
    let affordable = others.take_while(|_| {
        steps += name.len() * name.len();
        steps <= MAX_STEPS
    });
    let scored = affordable.map(|candidate| (distance(candidate.as_ref()), candidate));
    scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, best)| best)
}

/// The keywords that a word would be with one letter added, dropped, changed or swapped with its neighbour. One that
/// differs only in case is the only answer.
pub fn one_slip_from<'k>(word: &str, keywords: &[&'k str]) -> Vec<&'k str> {
    if let Some(same) = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(word) && **keyword != word) {
        return vec![same];
    }
    let is_near = |keyword: &&str| keyword.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(word, keyword) == 1;
    let mut near: Vec<_> = keywords.iter().copied().filter(|_| word.len() > 1).filter(is_near).collect();
    near.dedup();
    near
}

/// How often each byte occurs, with upper and lower case, and a few other bytes, counted as one.
fn letter_counts(name: &str) -> [u8; 64] {
    let mut counts = [0; 64];
    name.bytes().for_each(|byte| counts[usize::from(byte.to_ascii_uppercase() % 64)] += 1);
    counts
}

/// `1 field`, `2 fields`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn the_near_miss_is_found_behind_many_long_names() {
        let long = |tail: &str| format!("{}{tail}", "_ZN4core".repeat(10));
        let names = (0..20_000).map(|number| long(&format!("{number:08}"))).chain([long("allocate")]);
        assert_eq!(nearest(&long("alocate"), names), Some(long("allocate")));
        assert_eq!(nearest("RETURN", ["ret", "return"]), Some("return"));
        assert_eq!(nearest("load", ["store", "load"]), None);
    }
}
