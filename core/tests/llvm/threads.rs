//! Reading in shares. Tests do not depend on the machine's cores: they name the number of shares.

use std::sync::Arc;

use irlens_llvm::bitcode::{self, Member};
use irlens_llvm::diagnostic::{Findings, Releases};
use irlens_llvm::ir::Module;
use irlens_llvm::text::{self, Reading, Source};
use irlens_llvm::{print, verify};

const SOUND: [&str; 2] = [include_str!("../edits/debug.ll"), include_str!("../edits/plain.ll")];

/// The listing and the findings of a module.
fn outcome(module: &Module, mut findings: Findings) -> (String, Vec<String>) {
    verify::verify(module, &mut findings);
    let messages = findings.list.into_iter().map(|finding| finding.message);
    (print::print(module, Releases::NEWEST).text, messages.collect())
}

#[test]
fn text_reads_the_same_in_any_number_of_shares() {
    let described = |(module, reading): (Module, Reading)| {
        let mut findings = Findings::default();
        reading.report(&mut findings);
        let mut places: Vec<_> = module.map.nodes.iter().collect();
        places.sort();
        let bodies: Vec<_> = module.bodies().map(|(id, _)| format!("{:?}", module.map.bodies.get(&id))).collect();
        (outcome(&module, findings), places, bodies)
    };
    for (index, source) in SOUND.iter().copied().map(Source::whole).enumerate() {
        let whole = Some(described(text::read_for_edits(source, Some(Releases::NEWEST))));
        for count in 2..6 {
            assert!(Reading::in_shares(source, false, count).map(described) == whole, "sample {index}, {count} shares");
        }
    }
}

#[test]
fn a_fault_or_a_block_address_is_left_to_one_thread() {
    for text in [include_str!("../files/syntax/names.ll"), include_str!("../bitcode/modern.ll")] {
        assert!(Reading::in_shares(Source::whole(text), false, 2).is_none());
    }
}

#[test]
fn text_that_is_mostly_outline_is_left_to_one_thread() {
    let module = |comment: usize, blanks: usize| {
        format!(";{}\ndefine void @f() {{\n{}ret void\n}}\n", "-".repeat(comment), " ".repeat(blanks))
    };
    let is_shared = |text: &str| Reading::in_shares(Source::whole(text), false, 2).is_some();
    assert!(!is_shared(&module(2 << 20, 1 << 20)));
    assert!(is_shared(&module(2 << 20, 8 << 20)));
    assert!(!is_shared(&String::from_iter((0..11_000).map(|n| format!("define void @f{n}() {{\nret void\n}}\n")))));
}

#[test]
fn bitcode_reads_the_same_in_any_number_of_shares() {
    for sample in [&include_bytes!("../edits/debug.bc")[..], include_bytes!("../bitcode/modern.bc")] {
        let (file, member) =
            (Arc::new(sample.to_vec()), Member { name: String::new(), range: 0..sample.len(), index: 0 });
        let read = |count| {
            let mut findings = Findings::default();
            let module = match count {
                1 => bitcode::read(&file, &member, &mut findings),
                _ => bitcode::read_in_shares(&file, &member, count, &mut findings).expect("a sound file can be shared"),
            };
            // A trace, which one thread makes, must fit the module.
            let constants: Vec<_> =
                module.constants.ids().map(|id| print::Excerpt::new(&module, 80).typed_constant(id)).collect();
            let nodes: Vec<_> = module.metadata.nodes.ids().map(|id| module.node(id).number()).collect();
            (outcome(&module, findings), constants, nodes)
        };
        // Of two shares, the first would take every function of so small a file.
        (3..6).for_each(|count| assert_eq!(read(count), read(1), "{count} shares"));
    }
}
