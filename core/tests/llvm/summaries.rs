//! The link-time summary. `summary.ll` and `index.ll` are what `llvm-dis` prints for the bitcode beside them.

use irlens_core::{Options, analyze};

const FILES: [(&[u8], &str); 2] = [
    (include_bytes!("../bitcode/summary.bc"), include_str!("../bitcode/summary.ll")),
    (include_bytes!("../bitcode/index.bc"), include_str!("../bitcode/index.ll")),
];

fn entries(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with('^')).collect()
}

#[test]
fn bitcode_prints_the_entries_of_llvm_dis() {
    for (bitcode, text) in FILES {
        let analysis = analyze(bitcode, Options::default());
        assert!(analysis.diagnostics().is_empty(), "{:?}", analysis.diagnostics());
        assert!(entries(text).len() > 5);
        assert_eq!(entries(analysis.print()), entries(text));
    }
}

#[test]
fn text_prints_its_entries_without_their_comments() {
    for (_, text) in FILES {
        let analysis = analyze(text, Options::default());
        assert!(analysis.is_valid(), "{:?}", analysis.diagnostics());
        let bare: Vec<_> = entries(text).into_iter().map(|line| line.split(" ; ").next().unwrap()).collect();
        assert_eq!(entries(analysis.print()), bare);
    }
}
