//! Reading in shares. Tests do not depend on the machine's cores: they name the number of shares.

use std::sync::Arc;

use irlens_llvm::bitcode::{self, Member};
use irlens_llvm::diagnostic::{Findings, Releases};
use irlens_llvm::ir::Module;
use irlens_llvm::text::{Reading, Source};
use irlens_llvm::{print, verify};

const TEXTS: &[&str] = &[
    include_str!("../edits/debug.ll"),
    include_str!("../edits/plain.ll"),
    include_str!("../bitcode/modern.ll"),
    include_str!("listings/llvm22.ll"),
    include_str!("../files/verifier/calls.ll"),
    include_str!("../files/syntax/names.ll"),
];

/// The listing and the findings of a module.
fn outcome(module: &Module, mut findings: Findings) -> (String, Vec<String>) {
    verify::verify(module, &mut findings);
    let messages = findings.list.into_iter().map(|finding| finding.message);
    (print::print(module, Releases::NEWEST).text, messages.collect())
}

#[test]
fn text_reads_the_same_in_any_number_of_shares() {
    for sample in TEXTS {
        let read = |count| {
            let (module, reading) = Reading::on_threads(Source::whole(sample), false, count);
            let mut findings = Findings::default();
            reading.report(&mut findings);
            let mut places: Vec<_> = module.map.nodes.iter().collect();
            places.sort();
            let bodies: Vec<_> = module.bodies().map(|(id, _)| format!("{:?}", module.map.bodies.get(&id))).collect();
            (outcome(&module, findings), places, bodies)
        };
        (2..6).for_each(|count| assert_eq!(read(count), read(1), "{count} shares"));
    }
}

#[test]
fn bitcode_reads_the_same_in_any_number_of_shares() {
    for sample in [
        &include_bytes!("../edits/debug.bc")[..],
        include_bytes!("../bitcode/modern.bc"),
        include_bytes!("../bitcode/typed.bc"),
    ] {
        let file = Arc::new(sample.to_vec());
        let read = |count| {
            let mut findings = Findings::default();
            let member = Member { name: String::new(), range: 0..file.len(), index: 0 };
            let module = bitcode::read_on_threads(&file, &member, count, &mut findings);
            // A trace, which one thread makes, must fit the module.
            let constants: Vec<_> =
                module.constants.ids().map(|id| print::Excerpt::new(&module, 80).typed_constant(id)).collect();
            let nodes: Vec<_> = module.metadata.nodes.ids().map(|id| module.node(id).number()).collect();
            (outcome(&module, findings), constants, nodes)
        };
        (2..6).for_each(|count| assert_eq!(read(count), read(1), "{count} shares"));
    }
}
