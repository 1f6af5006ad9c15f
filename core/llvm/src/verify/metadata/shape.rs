//! Reads tuples whose layout is fixed, and says how they depart from it.

use std::ops::RangeInclusive;

use crate::diagnostic::{Finding, Findings, Part, Place, Releases, Rule, counted};
use crate::ir::{ConstId, ConstKind, Entity, Md, Module, NodeId, NodeKind, NodeRef, Type, write_escaped};

/// What is wrong with a tuple, before it is tied to a rule and a use.
pub(super) struct Flaw {
    releases: Releases,
    message: String,
    labels: Vec<(Place, String)>,
}

/// A check stops at its first flaw. If only some releases see that one, [`Tuple::flaws`] runs it again for the others.
pub(super) type Checked<T = ()> = Result<T, Box<Flaw>>;

impl Flaw {
    #[cold]
    pub fn new(place: impl Into<Place>, message: String) -> Box<Self> {
        Box::new(Self { releases: Releases::ALL, message, labels: vec![(place.into(), String::new())] })
    }

    /// Ends a check that met something which could not be read.
    #[cold]
    pub fn silent() -> Box<Self> {
        Box::new(Self { releases: Releases::NONE, message: String::new(), labels: Vec::new() })
    }

    pub fn only_in(mut self: Box<Self>, releases: Releases) -> Box<Self> {
        self.releases = self.releases.and(releases);
        self
    }

    pub fn see(mut self: Box<Self>, place: impl Into<Place>, label: impl Into<String>) -> Box<Self> {
        self.labels.push((place.into(), label.into()));
        self
    }

    /// Reports it with a label on the place that leads to its node.
    pub fn report_from(mut self, place: Place, label: &str, rule: &'static Rule, out: &mut Findings) {
        self.labels.push((place, label.to_owned()));
        self.report(rule, out);
    }

    pub fn report<'o>(self, rule: &'static Rule, out: &'o mut Findings) -> Option<&'o mut Finding> {
        if self.releases.is_empty() {
            return None;
        }
        let finding = out.report_in(self.releases, rule, self.message);
        finding.labels = self.labels;
        Some(finding)
    }
}

/// A piece of metadata as a message names it: `null`, or "`!3`, a `DIFile`".
pub(in crate::verify) fn describe(module: &Module, md: Md) -> String {
    match md {
        Md::Absent => "missing".to_owned(),
        Md::Null => "`null`".to_owned(),
        Md::Int(value) => format!("the number {}", value as i64),
        Md::String(text) => format!("the string {}", quoted(module.bytes(text))),
        Md::Const(id) => {
            let (ty, value) = (module.describe_type(module.constants[id].ty), module.describe_constant(id));
            if value.starts_with(&ty) { format!("a constant `{ty}`") } else { format!("`{ty} {value}`") }
        }
        Md::Node(id) => {
            let node = module.node(id);
            let kind = if node.kind() == NodeKind::Tuple { "a tuple".into() } else { format!("a `{}`", node.kind()) };
            node.number().map_or_else(|| kind.clone(), |number| format!("`!{number}`, {kind}"))
        }
    }
}

/// A string for a message, cut short if it is long.
pub(super) fn quoted(bytes: &[u8]) -> String {
    const LONGEST: usize = 80;
    let mut text = String::from("`\"");
    write_escaped(&mut text, &bytes[..bytes.len().min(LONGEST)]);
    text + if bytes.len() > LONGEST { "…\"`" } else { "\"`" }
}

/// A node that is read as a list.
#[derive(Clone, Copy)]
pub(super) struct Tuple<'m> {
    pub node: NodeRef<'m>,
    /// What messages call it, such as "a module flag".
    pub what: &'static str,
    /// The releases that it is being checked for.
    pub open: Releases,
}

impl<'m> Tuple<'m> {
    pub fn new(node: NodeRef<'m>, what: &'static str) -> Checked<Self> {
        Self { node, what, open: Releases::ALL }.as_list()
    }

    /// Refuses a node that cannot be read as a list.
    pub fn as_list(self) -> Checked<Self> {
        let Self { node, what, .. } = self;
        match node.kind() {
            // LLVM sees no operands in the last two, and takes them for empty tuples.
            NodeKind::Tuple | NodeKind::Expression | NodeKind::AssignId => Ok(self),
            NodeKind::Unknown => Err(Flaw::silent()),
            kind => Err(Flaw::new(Entity::Node(node.id), format!("{what} must be a tuple, but this is a `{kind}`"))),
        }
    }

    /// The first flaw that each open release sees. Those that see none stay open.
    #[inline]
    pub fn flaws(&mut self, mut check: impl FnMut(Self) -> Checked) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        while !self.open.is_empty()
            && let Err(flaw) = check(*self)
        {
            let flaw = flaw.only_in(self.open);
            // A silent flaw ends the check for all.
            self.open = if flaw.releases.is_empty() { Releases::NONE } else { self.open.without(flaw.releases) };
            flaws.push(*flaw);
        }
        flaws
    }

    /// Limits what a step of a check finds to some releases. If none of them is open, the check goes on.
    pub fn only_in(self, releases: Releases, checked: Checked) -> Checked {
        match checked {
            Err(flaw) if flaw.releases.is_empty() => Err(flaw),
            Err(flaw) if !flaw.releases.and(releases).and(self.open).is_empty() => Err(flaw.only_in(releases)),
            _ => Ok(()),
        }
    }

    pub fn id(self) -> NodeId {
        self.node.id
    }

    pub fn module(self) -> &'m Module {
        self.node.module
    }

    pub fn len(self) -> usize {
        if self.node.kind() == NodeKind::Tuple { self.node.elements().len() } else { 0 }
    }

    /// A constant comes folded.
    pub fn get(self, index: usize) -> Md {
        match if index < self.len() { self.node.element(index) } else { Md::Absent } {
            Md::Const(id) => Md::Const(self.module().folded(id)),
            other => other,
        }
    }

    pub fn place(self, index: usize) -> Place {
        Entity::Node(self.id()).part(Part::Element(index as u32))
    }

    pub fn flaw(self, message: String) -> Box<Flaw> {
        Flaw::new(Entity::Node(self.id()), message)
    }

    pub fn flaw_at(self, index: usize, message: String) -> Box<Flaw> {
        Flaw::new(self.place(index), message)
    }

    /// `contents` finishes the sentence "it must hold ...".
    #[cold]
    pub fn wrong_len(self, contents: &str) -> Box<Flaw> {
        let found = if self.len() == 0 { "is empty".into() } else { format!("has {}", counted(self.len(), "element")) };
        self.flaw(format!("{} must hold {contents}, but this one {found}", self.what))
    }

    pub fn expect_len(self, lengths: RangeInclusive<usize>, contents: &str) -> Checked {
        if lengths.contains(&self.len()) { Ok(()) } else { Err(self.wrong_len(contents)) }
    }

    pub fn expect_at_least(self, length: usize, contents: &str) -> Checked {
        self.expect_len(length..=usize::MAX, contents)
    }

    /// Says that the element which plays `role` is not what was `expected`.
    #[cold]
    pub fn mismatch(self, index: usize, role: &str, expected: &str) -> Box<Flaw> {
        let module = self.module();
        let found = match self.get(index) {
            Md::Const(id) if id == ConstId::ERROR => return Flaw::silent(),
            Md::Node(id) if module.node(id).kind() == NodeKind::Unknown => return Flaw::silent(),
            found => describe(module, found),
        };
        self.flaw_at(index, format!("{role} of {} must be {expected}, but it is {found}", self.what))
    }

    /// The tuple in an element, which messages then call `what`.
    pub fn tuple(self, index: usize, role: &str, what: &'static str) -> Checked<Self> {
        let child =
            self.get(index).as_node().and_then(|id| Self { node: self.module().node(id), what, ..self }.as_list().ok());
        child.ok_or_else(|| self.mismatch(index, role, "a tuple"))
    }

    pub fn string(self, index: usize, role: &str) -> Checked<&'m [u8]> {
        self.as_string(index).ok_or_else(|| self.mismatch(index, role, "a string"))
    }

    pub fn constant(self, index: usize, role: &str) -> Checked<ConstId> {
        let constant = self.get(index).as_const().filter(|&id| id != ConstId::ERROR);
        constant.ok_or_else(|| self.mismatch(index, role, "a constant"))
    }

    pub fn int(self, index: usize, role: &str) -> Checked<Int> {
        self.as_int(index).ok_or_else(|| self.mismatch(index, role, "an integer"))
    }

    pub fn as_string(self, index: usize) -> Option<&'m [u8]> {
        self.get(index).as_string().map(|text| self.module().bytes(text))
    }

    pub fn as_int(self, index: usize) -> Option<Int> {
        let (module, id) = (self.module(), self.get(index).as_const()?);
        let constant = module.constants[id];
        let Type::Int(bits) = module.ty(constant.ty) else { return None };
        let is_wide = matches!(constant.kind, ConstKind::WideInt(_));
        module.unsigned(id).or(is_wide.then_some(u64::MAX)).map(|value| Int { id, bits, value })
    }

    /// Checks that the elements from `first` on are all integers.
    pub fn ints_from(self, first: usize, role: &str) -> Checked {
        (first..self.len()).try_for_each(|index| self.int(index, role).map(drop))
    }

    /// Checks that the elements from `first` on are all strings.
    pub fn strings_from(self, first: usize, role: &str) -> Checked {
        (first..self.len()).try_for_each(|index| self.string(index, role).map(drop))
    }
}

/// An integer constant.
#[derive(Clone, Copy)]
pub(super) struct Int {
    pub id: ConstId,
    pub bits: u32,
    /// Unsigned, and capped at what 64 bits hold.
    pub value: u64,
}
