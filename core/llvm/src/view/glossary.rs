//! One line on each keyword. Metadata names keep their `!`, records their `#`, and fields have a `.` in front.

const LINES: &str = include_str!("glossary.txt");

pub fn line(keyword: &str) -> Option<&'static str> {
    LINES.lines().find_map(|line| line.strip_prefix(keyword)?.strip_prefix(": "))
}

#[cfg(test)]
mod tests {
    use crate::ir::{AttrKind, Flags, FloatKind, Linkage, NodeKind, Opcode, Ordering, RecordKind};

    #[test]
    fn every_keyword_has_a_line() {
        let mut keywords: Vec<String> = Opcode::ALL.iter().map(ToString::to_string).collect();
        keywords.extend(AttrKind::ALL.iter().map(ToString::to_string));
        keywords.extend(Linkage::ALL.iter().map(ToString::to_string));
        keywords.extend(Ordering::ALL.iter().map(ToString::to_string));
        keywords.extend(FloatKind::ALL.iter().map(ToString::to_string));
        keywords.extend(Flags::KEYWORDS.iter().map(|(keyword, _)| keyword.to_string()));
        keywords.extend(NodeKind::ALL.iter().map(|kind| format!("!{kind}")));
        keywords.extend(RecordKind::ALL.iter().map(|kind| format!("#{kind}")));
        keywords.retain(|keyword| !keyword.contains('<') && super::line(keyword).is_none());
        assert_eq!(keywords, [""; 0]);
    }
}
