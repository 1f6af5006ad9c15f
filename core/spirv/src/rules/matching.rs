//! Matches operands against patterns, and says in words what a pattern asks for.

use super::Checker;
use super::fault::Checked;
use super::operation::Operation;
use super::pattern::{Base, Pattern, Reference, Shape, Step};
use crate::describe::{counted, either, either_of};
use crate::grammar::{self, AddressingModel, Capability, op};
use crate::module::Instruction;
use crate::types::may_equal;

impl Reference {
    fn resolve<'a>(self, it: Operation<'a>) -> Instruction<'a> {
        let ty = self.operand.map_or(it.result_type(), |operand| it.ty(operand));
        match self.step {
            Step::Whole => ty,
            Step::Scalar => ty.scalar(),
            Step::Part => ty.pointee().or(ty.member(0)).unwrap_or(ty.element()),
        }
    }
}

/// What a pattern is matched against: a definition, if there is one, and its type.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    definition: Instruction<'a>,
    ty: Instruction<'a>,
}

impl<'a> Subject<'a> {
    pub fn of_type(ty: Instruction<'a>) -> Self {
        Self { definition: ty.module.def(0), ty }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn match_operand(&self, it: Operation<'a>, operand: usize, pattern: &Pattern) -> Checked {
        let subject = Subject { definition: it.arg(operand), ty: it.ty(operand) };
        match pattern {
            Pattern::ExecutionScope => self.execution_scope(it, operand),
            Pattern::MemoryScope => self.memory_scope(it, operand),
            Pattern::Semantics => self.semantics(it, operand),
            _ if self.matches(it, subject, pattern) => Ok(()),
            _ => it.expect(operand, false, self.wanted(it, subject, pattern)),
        }
    }

    pub(super) fn match_result(&self, it: Operation<'a>, pattern: &Pattern) -> Checked {
        let subject = Subject::of_type(it.result_type());
        if self.matches(it, subject, pattern) {
            Ok(())
        } else {
            it.expect_result(false, self.wanted(it, subject, pattern))
        }
    }

    pub(super) fn matches(&self, it: Operation<'a>, subject: Subject<'a>, pattern: &Pattern) -> bool {
        let Subject { definition, ty } = subject;
        let part = |ty, pattern| self.matches(it, Subject::of_type(ty), pattern);
        let is_among = |options: &[u32], found: Option<u64>| {
            options.is_empty() || options.iter().any(|&option| may_equal(Some(option.into()), found))
        };
        match pattern {
            Pattern::Anything | Pattern::ExecutionScope | Pattern::MemoryScope | Pattern::Semantics => true,
            Pattern::Value => ty.exists() && !ty.is(op::TypeVoid),
            Pattern::Constant => definition.is_constant(),
            Pattern::Type(pattern) => definition.is_type() && part(definition, pattern),
            Pattern::DefinedBy(opcode) => definition.is(*opcode),
            Pattern::Extended(name) => {
                let found = definition.extended().and_then(|(_, entry)| entry).map_or("", |entry| entry.name);
                name.strip_suffix('~').map_or(found == *name, |start| found.starts_with(start))
            }
            Pattern::Scalar(base, widths) => {
                let is_base = match base {
                    Base::Int => ty.is(op::TypeInt),
                    Base::Unsigned => ty.is(op::TypeInt) && ty.word(3) == 0,
                    Base::Float => ty.is(op::TypeFloat),
                };
                is_base && (widths.is_empty() || widths.contains(&ty.word(2)))
            }
            Pattern::TypeOpcode(opcode) => ty.is(*opcode),
            Pattern::Size => ty.is(op::TypeInt) && self.pointer_width().is_none_or(|width| width == ty.word(2)),
            Pattern::Several(shape, counts, pattern) => {
                let is_shape = match shape {
                    Shape::Vector => ty.is_vector(),
                    Shape::Matrix => ty.is(op::TypeMatrix),
                    Shape::Array => ty.is(op::TypeArray),
                    Shape::Cooperative => ty.is_cooperative_matrix(),
                };
                is_shape && is_among(counts, ty.count()) && part(ty.element(), pattern)
            }
            Pattern::Pointer(classes, pattern) => {
                ty.is_pointer()
                    && is_among(classes, Some(ty.word(2).into()))
                    && ty.pointee().is_none_or(|ty| part(ty, pattern))
            }
            Pattern::Pair(patterns) => {
                ty.is(op::TypeStruct)
                    && ty.count() == Some(2)
                    && ty.members().zip(patterns.iter()).all(|(ty, it)| part(ty, it))
            }
            Pattern::MadeOf(pattern) => part(ty.scalar(), pattern),
            // What an untyped pointer points to can be anything.
            Pattern::Same(other) => ty.exists() && (ty == other.resolve(it) || !other.resolve(it).exists()),
            Pattern::SameCount(other) => have_same_shape(ty, other.resolve(it)),
            Pattern::SameWidth(other) => ty.width() == other.resolve(it).width(),
            Pattern::OtherWidth(other) => ty.width() != other.resolve(it).width(),
            Pattern::Not(pattern) => ty.exists() && !self.matches(it, subject, pattern),
            Pattern::All(patterns) => patterns.iter().all(|pattern| self.matches(it, subject, pattern)),
            Pattern::Any(patterns) => patterns.iter().any(|pattern| self.matches(it, subject, pattern)),
        }
    }

    fn pointer_width(&self) -> Option<u32> {
        match self.features.addressing? {
            AddressingModel::Physical32 => Some(32),
            AddressingModel::Physical64 => Some(64),
            _ => None,
        }
    }

    /// The part of a pattern that a subject fails, in words.
    fn wanted(&self, it: Operation<'a>, subject: Subject<'a>, pattern: &Pattern) -> String {
        let Pattern::All(parts) = pattern else { return self.describe(it, pattern) };
        let failed = parts.iter().find(|part| !self.matches(it, subject, part));
        failed.map(|part| self.wanted(it, subject, part)).unwrap_or_default()
    }

    pub(super) fn describe(&self, it: Operation<'a>, pattern: &Pattern) -> String {
        let name = |opcode: u16| grammar::instructions().get(opcode.into()).map_or("", |entry| entry.name);
        let after = |lead: &str, pattern: &Pattern| match pattern {
            Pattern::Anything => String::new(),
            Pattern::Same(other) => format!(" {lead} {}", other.resolve(it)),
            _ => format!(" {lead} {}", self.describe(it, pattern)),
        };
        match pattern {
            Pattern::Anything | Pattern::ExecutionScope | Pattern::MemoryScope | Pattern::Semantics => {
                "anything".to_owned()
            }
            Pattern::Value => "a value".to_owned(),
            Pattern::Constant => "a constant".to_owned(),
            Pattern::Type(pattern) => format!("a type{}", after("whose values are each", pattern)),
            Pattern::DefinedBy(opcode) => format!("an `{}`", name(*opcode)),
            Pattern::Extended(name) => format!("a `{}`", name.replace('~', "…")),
            Pattern::Scalar(..) | Pattern::Several(..) => {
                let noun = self.noun(it, pattern, false);
                format!("{} {noun}", if noun.starts_with(['a', 'i', 'u', '8']) { "an" } else { "a" })
            }
            Pattern::TypeOpcode(op::TypeBool) => "a Boolean".to_owned(),
            Pattern::TypeOpcode(opcode) => format!("of an `{}` type", name(*opcode)),
            Pattern::Size => format!("a {}-bit integer, as pointers are", self.pointer_width().unwrap_or(64)),
            Pattern::Pointer(classes, part) if classes.is_empty() => format!("a pointer{}", after("to", part)),
            Pattern::Pointer(classes, part) => {
                format!("a pointer into {}{}", either_of("StorageClass", classes), after("to", part))
            }
            Pattern::Pair(parts) => {
                format!("a struct of two members{}{}", after("with first", &parts[0]), after("and second", &parts[1]))
            }
            Pattern::MadeOf(part) => format!("made of {}", self.noun(it, part, true)),
            Pattern::Same(other) => format!("of type {}", other.resolve(it)),
            Pattern::SameCount(other) => match (other.resolve(it), other.resolve(it).count()) {
                (other, Some(count)) => format!("of {}, to suit {other}", counted(count, "component")),
                (other, None) => format!("of the same shape as {other}"),
            },
            Pattern::SameWidth(other) => format!("of the same width as {}", other.resolve(it)),
            Pattern::OtherWidth(other) => format!("of another width than {}", other.resolve(it)),
            Pattern::Not(pattern) => format!("not {}", self.describe(it, pattern)),
            Pattern::All(parts) => parts.iter().map(|part| self.describe(it, part)).collect::<Vec<_>>().join(" and "),
            Pattern::Any(parts) => {
                // Few modules have cooperative matrices, and the others need not hear of them.
                let is_offered =
                    self.features.allows(&[Capability::CooperativeMatrixKHR, Capability::CooperativeMatrixNV]);
                let offered =
                    parts.iter().filter(|part| is_offered || !matches!(part, Pattern::Several(Shape::Cooperative, ..)));
                either(offered.map(|part| self.describe(it, part)))
            }
        }
    }

    /// Without an article: `32-bit float`, or `3-component vectors of floats`.
    fn noun(&self, it: Operation<'a>, pattern: &Pattern, is_plural: bool) -> String {
        let sized =
            |sizes: &[u32], unit| if sizes.is_empty() { String::new() } else { format!("{}-{unit} ", either(sizes)) };
        let ending = if is_plural { "s" } else { "" };
        match pattern {
            Pattern::Scalar(base, widths) => {
                format!("{}{}{ending}", sized(widths, "bit"), ["integer", "unsigned integer", "float"][*base as usize])
            }
            Pattern::Several(shape, counts, part) => {
                let (unit, noun) = match shape {
                    Shape::Vector => ("component", "vector"),
                    Shape::Matrix => ("column", "matrix"),
                    Shape::Array => ("element", "array"),
                    Shape::Cooperative => ("", "cooperative matrix"),
                };
                let parts =
                    (!matches!(**part, Pattern::Anything)).then(|| format!(" of {}", self.noun(it, part, true)));
                format!("{}{noun}{ending}{}", sized(counts, unit), parts.unwrap_or_default())
            }
            Pattern::TypeOpcode(op::TypeBool) => format!("Boolean{ending}"),
            Pattern::Same(other) => other.resolve(it).to_string(),
            Pattern::Any(parts) => either(parts.iter().map(|part| self.noun(it, part, is_plural))),
            _ => format!("parts that are each {}", self.describe(it, pattern)),
        }
    }
}

fn have_same_shape(first: Instruction<'_>, second: Instruction<'_>) -> bool {
    if !first.is_cooperative_matrix() && !second.is_cooperative_matrix() {
        return may_equal(first.count(), second.count());
    }
    // Scope, rows and columns. Some conversions swap the last two.
    let same = |mine, theirs| may_equal(first.def(mine).fixed(), second.def(theirs).fixed());
    first.opcode() == second.opcode() && same(3, 3) && (same(4, 4) && same(5, 5) || same(4, 5) && same(5, 4))
}
