//! What LLVM's text parser demands of every debug-info node, whether or not anything leads to it.

use super::NOT_DISTINCT;
use super::nodes::{has, is_definition, signed};
use crate::diagnostic::{Part, Releases};
use crate::ir::{ConstKind, Entity, Field, Md, NodeKind, NodeRef};
use crate::verify::metadata::Checker;

impl Checker<'_> {
    pub(in crate::verify) fn debug_syntax(&mut self) {
        let module = self.module;
        // The bitcode reader marks such nodes `distinct` itself, and its records cannot hold the other mistakes.
        if !module.is_text() {
            return;
        }
        for (id, stored) in module.metadata.nodes.iter() {
            let node = module.node(id);
            match stored.kind {
                NodeKind::CompileUnit => self.unit_syntax(node),
                NodeKind::Subprogram if !stored.distinct && is_definition(node) => {
                    self.not_distinct(node, "a `DISubprogram` that is a definition");
                }
                NodeKind::AssignId if !stored.distinct => self.not_distinct(node, "a `DIAssignID`"),
                NodeKind::File => self.checksum_syntax(node),
                NodeKind::Enumerator if node.int(Field::IsUnsigned) != 0 && is_negative(node, Field::Value) => {
                    let message = "the `value` of an enumerator with `isUnsigned: true` cannot be negative";
                    self.invalid(Releases::ALL, node, Field::Value, message);
                }
                NodeKind::Subrange if signed(node, Field::Count).is_some_and(|count| count < -1) => {
                    self.negative_count(node);
                }
                _ => {}
            }
        }
    }

    fn not_distinct(&mut self, node: NodeRef<'_>, what: &str) {
        let (kind, entity) = (node.kind(), Entity::Node(node.id));
        let finding = self.out.report_in(Releases::since(4), &NOT_DISTINCT, format!("{what} must be `distinct`"));
        finding.at(entity.part(Part::Name), format!("write `distinct !{kind}(…)`"));
        if kind == NodeKind::Subprogram && !has(node, Field::SpFlags) && !has(node, Field::IsDefinition) {
            finding.note("a subprogram without `spFlags` is a definition: for a declaration, write `spFlags: 0`");
        } else if node.number().is_some() {
            finding.fix("Add `distinct`", entity.part(Part::Word("=")), "= distinct");
        }
    }

    fn unit_syntax(&mut self, node: NodeRef<'_>) {
        if !node.is_distinct() {
            self.not_distinct(node, "a `DICompileUnit`");
        }
        let (field, message) = match (has(node, Field::Language), has(node, Field::SourceLanguageName)) {
            (false, false) => (Field::Language, "a `DICompileUnit` needs a `language` or a `sourceLanguageName`"),
            (true, true) => {
                (Field::SourceLanguageName, "a `DICompileUnit` has a `language` or a `sourceLanguageName`, not both")
            }
            (true, false) if has(node, Field::SourceLanguageVersion) => {
                (Field::SourceLanguageVersion, "`sourceLanguageVersion` goes with `sourceLanguageName`, not `language`")
            }
            _ => return,
        };
        self.invalid(Releases::ALL, node, field, message);
    }

    fn checksum_syntax(&mut self, node: NodeRef<'_>) {
        let is_given = |field| node.get(field) != Md::Absent;
        let (given, missing) = match (is_given(Field::ChecksumKind), is_given(Field::Checksum)) {
            (true, false) => (Field::ChecksumKind, Field::Checksum),
            (false, true) => (Field::Checksum, Field::ChecksumKind),
            _ => return,
        };
        self.invalid(Releases::since(7), node, given, &format!("a `DIFile` with a `{given}` also needs a `{missing}`"));
    }
}

fn is_negative(node: NodeRef<'_>, field: Field) -> bool {
    let module = node.module;
    match node.get(field).as_const().map(|id| module.constants[id].kind) {
        Some(ConstKind::WideInt(words)) => module.number_lists[words].last().is_some_and(|&top| (top as i64) < 0),
        _ => signed(node, field).is_some_and(|value| value < 0),
    }
}
