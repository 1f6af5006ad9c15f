//! The names inside a function, and the operands that use them.

use foldhash::{HashMap, HashSet};

use super::identifiers::Owner;
use super::lexer::Kind;
use super::names::MAX_SUGGESTIONS;
use super::numbering::NumberMap;
use super::parser::{Parsed, Parser, Stop};
use super::recent::RecentNames;
use super::rules::{EXPECTED_TOKEN, NUMBER_OUT_OF_ORDER, REDEFINITION, TYPE_MISMATCH, UNDEFINED_LOCAL};
use crate::Span;
use crate::diagnostic::nearest;
use crate::ir::{Argument, Body, BodyMap, IdTable, Name, Operands, Spelling, Strings, Type, TypeId, Value, ValueKind};

/// An operand that is not yet in the body.
#[derive(Clone, Copy)]
pub struct Operand {
    /// An error value until a forward reference is resolved.
    pub value: Value,
    /// As written; the error type if that turned out wrong.
    pub ty: TypeId,
    pub span: Span,
    /// The name, if it is not defined yet.
    pub forward: Name,
}

struct ForwardUse {
    position: usize,
    name: Name,
    ty: TypeId,
    statement: u32,
}

/// Its buffers serve one function after another.
#[derive(Default)]
pub struct Locals {
    pub body: Body,
    pub map: BodyMap,
    /// Those of the current instruction.
    pub operands: Vec<Operand>,
    /// Set when a list ended at the comma in front of the instruction's attachments.
    pub at_attachments: bool,
    pub is_variadic: bool,
    /// Set when a syntax error may have cost a definition.
    pub may_lack_names: bool,
    /// Set when lines of the function were left out.
    pub is_excerpt: bool,
    /// Where the first numbering error stands among the findings.
    pub misnumbered: Option<usize>,
    /// Whether the text has a `blockaddress`. Worked out for the first numbering error of any function.
    pub has_block_address: std::cell::OnceCell<bool>,
    /// Worked out for the first `uselistorder`.
    pub use_counts: Option<HashMap<Value, usize>>,
    /// The function's own symbols, which start at `first_symbol`.
    pub scope: IdTable,
    pub first_symbol: usize,
    pub recent: RecentNames,
    /// By symbol, from the first on.
    named: Vec<Option<Value>>,
    numbered: NumberMap<Value>,
    next_number: u32,
    forward: Vec<ForwardUse>,
    /// A wrong type is reported once for each value and once for each statement.
    blamed_values: HashSet<Value>,
    blamed_statements: HashSet<u32>,
    suggestions: usize,
}

impl Locals {
    pub fn start_function(&mut self, strings: &Strings) {
        self.body.clear();
        self.map.clear();
        self.scope.clear();
        self.named.clear();
        self.first_symbol = strings.len();
        self.numbered.clear();
        self.forward.clear();
        (self.next_number, self.may_lack_names, self.is_excerpt, self.misnumbered) = (0, false, false, None);
        (self.blamed_values, self.use_counts, self.suggestions) = Default::default();
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<Value> {
        match name {
            Name::Text(symbol) => *self.named.get(symbol.index() - self.first_symbol)?,
            Name::Number(number) => self.numbered.get(number),
            Name::None => None,
        }
    }

    fn span_of(&self, value: Value) -> Option<Span> {
        match value.kind() {
            ValueKind::Arg(index) => self.map.args.get(index as usize),
            ValueKind::Inst(id) => self.map.insts.get(id.index()),
            ValueKind::Block(id) => self.map.blocks.get(id.index()),
            ValueKind::Const(_) | ValueKind::Metadata(_) => None,
        }
    }

    /// Moves the current instruction's operands from `first` on into the body.
    #[inline]
    pub fn commit_from(&mut self, first: usize, statement: u32) -> Operands {
        let mark = self.mark();
        for index in first..self.operands.len() {
            self.commit(self.operands[index], statement);
        }
        self.operands.truncate(first);
        self.operands_since(mark)
    }

    #[inline(always)]
    pub fn commit(&mut self, Operand { value, ty, span, forward }: Operand, statement: u32) {
        if !matches!(forward, Name::None) {
            self.forward.push(ForwardUse { position: self.mark(), name: forward, ty, statement });
        }
        self.body.operands.push(value);
        self.map.operands.push(span);
    }

    /// How many operands the body has.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.body.operands.len()
    }

    #[inline(always)]
    pub fn operands_since(&self, mark: usize) -> Operands {
        Operands { start: mark as u32, len: (self.mark() - mark) as u32 }
    }

    pub fn take_back(&mut self, mark: usize) {
        self.body.operands.truncate(mark);
        self.map.operands.truncate(mark);
        while self.forward.pop_if(|forward| forward.position >= mark).is_some() {}
    }

    #[inline]
    pub fn is_blamed(&self, statement: u32) -> bool {
        !self.blamed_statements.is_empty() && self.blamed_statements.contains(&statement)
    }
}

impl Parser<'_> {
    pub fn define_argument(&mut self, name: Name, ty: TypeId, span: Span) {
        if let Name::Number(_) = name {
            self.note_spelling(Spelling::NumberedParameter, self.previous);
        }
        let value = Value::arg(self.locals.body.args.len() as u32);
        let name = self.define_local(name, value, self.previous);
        self.locals.body.args.push(Argument { name, ty });
        self.locals.map.args.push(span);
    }

    /// Binds a name, or else the next number, and returns what was bound.
    #[inline(always)]
    pub fn define_local(&mut self, name: Name, mut value: Value, span: Span) -> Name {
        let next = self.locals.next_number;
        let number = match name {
            Name::Text(symbol) => {
                if let Some(first) = self.locals.get(name) {
                    self.report_local_redefinition(name, span, first);
                    value = Value::ERROR;
                }
                let (named, index) = (&mut self.locals.named, symbol.index() - self.locals.first_symbol);
                while named.len() <= index {
                    named.push(None);
                }
                named[index] = Some(value);
                return name;
            }
            // Nobody can tell which number it had.
            Name::None if self.locals.is_excerpt => return name,
            Name::None => next,
            Name::Number(number) => number,
        };
        if number > next && !self.locals.is_excerpt {
            self.note_spelling(Spelling::SkippedNumber, span);
        } else if number < next {
            self.report_misnumbered(number, span);
        }
        self.locals.numbered.insert(number, value);
        self.locals.next_number = number.saturating_add(1);
        Name::Number(number)
    }

    #[cold]
    fn report_local_redefinition(&mut self, name: Name, span: Span, first: Value) {
        // Uses of the name could mean either, so paths and edges prove nothing.
        self.locals.body.broken_flow = true;
        let what = match first.kind() {
            ValueKind::Arg(_) => "a parameter",
            ValueKind::Block(_) => "a block",
            _ => "a value",
        };
        let message = format!("`{}` is already the name of {what}", self.module.describe_name('%', name));
        let finding = self.out.report(&REDEFINITION, message).at(span, "defined again here");
        finding.note("each name in a function is assigned once: give the new value a name of its own");
        self.locals.span_of(first).map(|first| finding.at(first, "first defined here"));
    }

    #[cold]
    fn report_misnumbered(&mut self, number: u32, span: Span) {
        self.locals.body.broken_flow = true;
        if self.locals.misnumbered.is_some() || self.locals.may_lack_names {
            return;
        }
        self.locals.misnumbered = Some(self.out.list.len());
        let holder = self.locals.numbered.get(number);
        let holder_span = holder.and_then(|holder| self.locals.span_of(holder));
        let is_written = holder_span.is_some_and(|span| self.slice(span).ends_with(':'));
        let (fault, label) = match holder.map(Value::kind) {
            Some(ValueKind::Block(id)) if !is_written && id.index() == 0 => {
                ("is taken by the entry block, which has no label", "that block starts here")
            }
            Some(ValueKind::Block(_)) if !is_written => {
                ("is taken by a block without a label", "that block starts here, after a terminator")
            }
            Some(_) => ("is already taken", "by this"),
            None => ("is out of order", ""),
        };
        let message = format!("`%{number}` {fault}; the next free number is `%{}`", self.locals.next_number);
        let finding = self.error(&NUMBER_OUT_OF_ORDER, span, message);
        holder_span.map(|holder| finding.at(holder, label));
    }

    /// Reads a value of a type.
    #[inline(always)]
    pub fn value(&mut self, ty: TypeId) -> Parsed<Operand> {
        let start = self.token.span;
        if !self.at(Kind::Local) {
            let constant = self.constant(ty)?;
            let ty = self.module.constants[constant].ty;
            return Ok(Operand { value: Value::constant(constant), ty, span: self.since(start), forward: Name::None });
        }
        let before = self.previous;
        let name = self.name_in(Owner::Function)?;
        if self.at(Kind::Equals) {
            return Err(self.missing_operand(before, start));
        }
        Ok(self.use_local(name, ty, start))
    }

    /// What looked like an operand is the result of the next instruction.
    #[cold]
    fn missing_operand(&mut self, before: Span, next: Span) -> Stop {
        self.out
            .report(&EXPECTED_TOKEN, "this instruction lacks an operand")
            .at(before, "expected a value after this")
            .at(next, "this starts the next instruction");
        Stop
    }

    #[inline(always)]
    pub fn use_local(&mut self, name: Name, ty: TypeId, span: Span) -> Operand {
        let broken = Operand { value: Value::ERROR, ty: TypeId::ERROR, span, forward: Name::None };
        match self.locals.get(name) {
            Some(value) if self.has_type(value, ty, span, self.statement) => Operand { value, ty, ..broken },
            Some(_) => broken,
            None if name == Name::None => {
                self.error(&UNDEFINED_LOCAL, span, "the empty name is never defined");
                broken
            }
            None => Operand { ty, forward: name, ..broken },
        }
    }

    /// Whether a local can stand where `expected` is written. If not, that has been reported.
    #[inline(always)]
    fn has_type(&mut self, value: Value, expected: TypeId, span: Span, statement: u32) -> bool {
        let actual = self.locals.body.type_of(&self.module, value);
        if actual != expected {
            self.report_mismatch(value, [actual, expected], span, statement);
        }
        actual == expected
    }

    #[cold]
    fn report_mismatch(&mut self, value: Value, [actual, expected]: [TypeId; 2], span: Span, statement: u32) {
        self.locals.body.broken_flow |= expected == TypeId::LABEL;
        if !actual.conflicts_with(expected) {
            return;
        }
        let is_new_statement = self.locals.blamed_statements.insert(statement);
        let is_spoilt = value
            .as_inst()
            .and_then(|id| self.locals.map.insts.get(id.index()))
            .is_some_and(|definition| definition.start != statement && self.locals.is_blamed(definition.start));
        if !(self.locals.blamed_values.insert(value) && is_new_statement) || is_spoilt {
            return;
        }
        let name = self.module.describe_value(&self.locals.body, value);
        let [has, needs] = [actual, expected].map(|ty| self.module.describe_type(ty));
        let message = match (self.module.ty(actual), self.module.ty(expected)) {
            (_, Type::Label) => format!("`{name}` is a value of type `{has}`, not a block"),
            (Type::Label, _) => format!("`{name}` is a block, not a value of type `{needs}`"),
            _ => format!("`{name}` has type `{has}`, but is used as `{needs}`"),
        };
        let conversion = self.module.conversion(actual, expected);
        let finding = self.out.report(&TYPE_MISMATCH, message).at(span, format!("expected `{needs}`"));
        self.locals.span_of(value).map(|definition| finding.at(definition, format!("defined as `{has}` here")));
        conversion.map(|casts| finding.note(format!("nothing is converted implicitly: use {casts} first")));
    }

    /// Fills in the forward references at the end of a function.
    pub fn resolve_locals(&mut self) {
        let mut undefined = HashSet::default();
        for index in 0..self.locals.forward.len() {
            let ForwardUse { position, name, ty, statement } = self.locals.forward[index];
            let span = self.locals.map.operands.get(position).unwrap_or_default();
            match self.locals.get(name) {
                Some(value) if self.has_type(value, ty, span, statement) => self.locals.body.operands[position] = value,
                Some(_) => {}
                None => {
                    self.locals.body.broken_flow |= ty == TypeId::LABEL;
                    if self.locals.is_excerpt {
                        self.locals.body.operands[position] = self.value_on_trust(ty);
                    }
                    if undefined.insert(name) && !self.locals.may_lack_names {
                        self.report_undefined_local(name, ty, span);
                    }
                }
            }
        }
        self.locals.forward.clear();
    }

    fn report_undefined_local(&mut self, name: Name, ty: TypeId, span: Span) {
        let (body, module) = (&self.locals.body, &self.module);
        let what = if ty == TypeId::LABEL { "block" } else { "value" };
        let shown = module.describe_name('%', name);
        let mut message = format!("this function has no {what} `{shown}`");
        self.locals.suggestions += 1;
        if self.locals.suggestions <= MAX_SUGGESTIONS && matches!(name, Name::Text(_)) {
            let values =
                body.args.iter().map(|arg| arg.name).chain(body.insts.items().iter().map(|inst| inst.name.get()));
            let names: Vec<_> = match self.module.ty(ty) {
                Type::Label => body.blocks.items().iter().map(|block| block.name).collect(),
                _ => values.collect(),
            };
            let names = names
                .into_iter()
                .filter(|name| matches!(name, Name::Text(_)))
                .map(|name| module.describe_name('%', name));
            let global = module.shared_name(name).and_then(|name| self.names.global(name));
            // Whether a global is known here depends on the definitions above.
            self.names.is_tangled |= global.is_some();
            let global = global.map(|id| module.describe_global(id));
            if let Some(near) = nearest(&shown, names).or(global) {
                message += &format!("; did you mean `{near}`?");
            }
        }
        self.error(&UNDEFINED_LOCAL, span, message);
    }
}
