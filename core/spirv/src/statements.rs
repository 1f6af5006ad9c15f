//! The instructions, for code that knows no grammar.

use irlens_base::Span;

use crate::Spirv;
use crate::grammar::Kind;
use crate::literal;

/// An instruction, with its ids told apart from its literals.
pub struct Statement {
    /// Such as `OpLoad`.
    pub name: &'static str,
    pub result: Option<u32>,
    /// Those that it uses, its result type included.
    pub ids: Vec<u32>,
    /// The opcode, then the words of all other operands.
    pub literals: Vec<u32>,
    /// Its first string.
    pub text: Option<String>,
}

impl Spirv {
    pub fn statements(&self) -> Vec<Statement> {
        let statements = self.module.instructions().map(|instruction| {
            let (name, result, literals) =
                (instruction.name(), instruction.result(), vec![instruction.opcode().into()]);
            let mut statement = Statement { name, result, ids: Vec::new(), literals, text: None };
            for &operand in instruction.operands() {
                let words = instruction.words_of(operand);
                match operand.kind {
                    Kind::Result => {}
                    Kind::Id | Kind::ResultType => statement.ids.extend(words),
                    _ => statement.literals.extend(words),
                }
                if operand.kind == Kind::String {
                    statement.text.get_or_insert_with(|| literal::string(words));
                }
            }
            statement
        });
        statements.collect()
    }

    /// Where one of the [`statements`](Self::statements) stands in the text or listing.
    pub fn statement_span(&self, index: u32) -> Option<Span> {
        self.module.span(self.module.instruction(index).range())
    }

    /// An id as the text has it.
    pub fn spell(&self, id: u32) -> String {
        self.module.spell(id)
    }
}
