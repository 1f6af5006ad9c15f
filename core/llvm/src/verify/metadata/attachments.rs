//! The attachments of instructions: one table of where each may stand and what it holds.

use super::shape::{Checked, Flaw, Tuple, only_in};
use super::{
    Checker, DROPPED, INVALID_ALIAS_SCOPE, INVALID_PROFILE, INVALID_RANGES, INVALID_TBAA, Locations, MALFORMED,
    MISPLACED, Site, alias_scopes, profile, range, tbaa,
};
use crate::diagnostic::{Part, Place, Releases, Rule};
use crate::ir::Opcode::{self, AtomicRmw, Call, CallBr, CmpXchg, Fence, IntToPtr, Invoke, Load, Store, VaArg};
use crate::ir::{
    Align, Attachment, AttrKind, AttrSlot, CAPTURE_COMPONENTS, ConstKind, Md, Module, NodeKind, Type, TypeId,
};

/// A test, and what a message calls the types that pass it.
type TypeTest = (fn(&Module, TypeId) -> bool, &'static str);

struct Kind {
    name: &'static str,
    /// What messages call its node.
    what: &'static str,
    /// The first release that checks it.
    since: u8,
    /// The instructions that may have it, or none for all.
    hosts: &'static [Opcode],
    /// What their result must be.
    result: Option<TypeTest>,
    /// An attribute that says the same of a call's result.
    attribute: Option<&'static str>,
    rule: &'static Rule,
    /// The releases that look into the node.
    contents_in: Releases,
    /// Checks the node, once.
    contents: for<'m> fn(&mut Checker<'m>, Tuple<'m>) -> Checked,
    /// Checks the node against each instruction that has it.
    fits: fn(Site<'_>, Tuple<'_>) -> Checked,
}

macro_rules! kind {
    ($name:literal $(, $field:ident: $value:expr)*) => {
        Kind { name: $name, what: concat!("`!", $name, "`"), $($field: $value,)* ..ANYTHING }
    };
}

const ANYTHING: Kind = Kind {
    name: "",
    what: "",
    since: Releases::OLDEST,
    hosts: &[],
    result: None,
    attribute: None,
    rule: &MALFORMED,
    contents_in: Releases::ALL,
    contents: |_, _| Ok(()),
    fits: |_, _| Ok(()),
};

const CALLS: &[Opcode] = &[Call, Invoke, CallBr];
const POINTER: Option<TypeTest> = Some((|module, ty| module.ty(ty).is_pointer(), "a pointer"));

#[rustfmt::skip]
static KINDS: &[Kind] = &[
    kind!("tbaa", since: 4, hosts: &[Load, Store, Call, VaArg, AtomicRmw, CmpXchg], rule: &INVALID_TBAA,
        contents: |checker, tag| checker.access_tag(Tuple { what: "a `!tbaa` tag", ..tag })),
    kind!("prof", since: 10, rule: &INVALID_PROFILE, contents: |_, node| profile::instruction_profile(node),
        fits: profile::profile_fits),
    kind!("range", hosts: &[Load, Call, Invoke], result: Some((|module, ty| module.scalar(ty).is_int(), "an integer")),
        rule: &INVALID_RANGES, contents: |_, list| range::ranges(list), fits: range_fits),
    kind!("noalias.addrspace", since: 20, hosts: &[Load, Store, AtomicRmw, CmpXchg, Call], rule: &INVALID_RANGES,
        contents: |_, list| address_spaces(list)),
    kind!("fpmath", result: Some((|module, ty| module.scalar(ty).is_float(), "floating-point")),
        contents: |_, node| accuracy(node)),
    kind!("invariant.group", since: 13, hosts: &[Load, Store], contents_in: Releases::NONE),
    kind!("nonnull", hosts: &[Load], result: POINTER, attribute: Some("nonnull"), contents_in: Releases::since(16),
        contents: |_, node| node.expect_len(0..=0, "nothing")),
    kind!("nofree", since: 22, hosts: &[IntToPtr], result: POINTER,
        contents: |_, node| node.expect_len(0..=0, "nothing")),
    kind!("dereferenceable", hosts: &[Load, IntToPtr], result: POINTER, attribute: Some("dereferenceable(N)"),
        contents: |_, node| byte_count(node).map(drop)),
    kind!("dereferenceable_or_null", hosts: &[Load, IntToPtr], result: POINTER,
        attribute: Some("dereferenceable_or_null(N)"), contents: |_, node| byte_count(node).map(drop)),
    kind!("align", hosts: &[Load], result: POINTER, attribute: Some("align N"), contents: |_, node| alignment(node)),
    kind!("alias.scope", since: 14, rule: &INVALID_ALIAS_SCOPE, contents: |_, list| alias_scopes::scope_list(list)),
    kind!("noalias", since: 14, rule: &INVALID_ALIAS_SCOPE, contents: |_, list| alias_scopes::scope_list(list)),
    kind!("llvm.access.group", since: 15, contents: |_, list| alias_scopes::access_groups(list)),
    kind!("memprof", since: 15, hosts: CALLS, rule: &INVALID_PROFILE,
        contents: |_, node| profile::memory_profile(node)),
    kind!("callsite", since: 15, hosts: CALLS, rule: &INVALID_PROFILE, contents: |_, node| profile::call_stack(node)),
    kind!("callee_type", since: 22, hosts: CALLS, contents: |_, list| callee_types(list)),
    kind!("alloc_token", since: 22, hosts: CALLS, contents: |_, node| allocation_token(node)),
    kind!("mmra", since: 19, hosts: &[Load, Store, AtomicRmw, CmpXchg, Fence, Call, Invoke, CallBr],
        contents: |_, node| relaxations(node), fits: touches_memory),
    kind!("annotation", since: 12, contents: |_, list| annotations(list)),
    kind!("captures", since: 22, hosts: &[Store], contents: |_, list| captures(list), fits: stores_pointer),
];

/// What the name of an attachment stands for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Other,
    Loop,
    AssignId,
    HeapAllocSite,
    /// A position in [`KINDS`].
    Checked(u8),
}

pub(super) struct State {
    /// For each string, up to the last one that names a kind.
    roles: Vec<Role>,
    /// For each node, a bit for each kind whose contents it has been checked as.
    checked_as: Vec<u32>,
    /// Set when a node's contents are at fault, which its later uses do not report.
    pub has_blamed: bool,
    pub tbaa: tbaa::Types,
}

impl State {
    pub fn new(module: &Module) -> Self {
        let checked_as = vec![0; module.metadata.nodes.len()];
        let mut state = Self { roles: Vec::new(), checked_as, has_blamed: false, tbaa: tbaa::Types::default() };
        state.learn_kinds(module);
        state
    }

    /// Finds the names of kinds among the module's strings.
    pub fn learn_kinds(&mut self, module: &Module) {
        let special =
            [("llvm.loop", Role::Loop), ("DIAssignID", Role::AssignId), ("heapallocsite", Role::HeapAllocSite)];
        let checked = (0..).zip(KINDS).map(|(index, kind)| (kind.name, Role::Checked(index)));
        let roles = &mut self.roles;
        for (name, role) in checked.chain(special) {
            if let Some(symbol) = module.strings.find(name.as_bytes()) {
                roles.resize(roles.len().max(symbol.index() + 1), Role::Other);
                roles[symbol.index()] = role;
            }
        }
    }
}

impl<'m> Checker<'m> {
    pub(super) fn instruction_attachments(&mut self, site: Site<'m>) {
        let mut seen = 0u32;
        // Of two attachments of one kind, LLVM keeps the later.
        for &attachment in self.module.attachment_lists[site.inst.attachments].iter().rev() {
            let mut locations = Locations::Forbidden;
            match self.attachments.roles.get(attachment.kind.index()).copied().unwrap_or(Role::Other) {
                Role::Checked(index) if seen >> index & 1 != 0 => continue,
                Role::Checked(index) => {
                    seen |= 1 << index;
                    self.attachment(site, attachment, index);
                }
                Role::AssignId | Role::HeapAllocSite if self.debug.is_stripped => continue,
                Role::Loop if self.debug.is_stripped => locations = Locations::Stripped,
                Role::Loop => {
                    locations = Locations::Allowed;
                    self.loop_locations(site, attachment.node);
                }
                Role::AssignId => self.assignment_id(site, attachment),
                Role::HeapAllocSite | Role::Other => {}
            }
            self.reach(attachment.node, locations);
        }
    }

    fn attachment(&mut self, site: Site<'m>, attachment: Attachment, index: u8) {
        let kind = &KINDS[usize::from(index)];
        let place = site.entity().part(Part::Attachment(attachment.kind));
        if let Err(flaw) = kind.suits(self.module, site, place) {
            return self.refuse(kind, &MISPLACED, flaw);
        }
        let checked_as = &mut self.attachments.checked_as[attachment.node.index()];
        let is_new = std::mem::replace(checked_as, *checked_as | 1 << index) >> index & 1 == 0;
        let tuple = Tuple { node: self.module.node(attachment.node), what: kind.what };
        let mut checked = Ok(());
        if is_new {
            let contents = Tuple::new(tuple.node, kind.what).and_then(|tuple| (kind.contents)(self, tuple));
            checked = only_in(kind.contents_in, contents);
            self.attachments.has_blamed |= checked.is_err();
        }
        let is_well_formed = checked.is_ok();
        if let Err(flaw) = checked.and_then(|()| (kind.fits)(site, tuple)) {
            let is_dropped = kind.name == "prof" && is_well_formed && !self.module.is_text();
            self.refuse(kind, if is_dropped { &DROPPED } else { kind.rule }, flaw.see(place, "attached here"));
        }
    }

    #[cold]
    fn refuse(&mut self, kind: &Kind, rule: &'static Rule, flaw: Box<Flaw>) {
        let is_dropped = !self.module.is_text() && kind.name == "tbaa";
        flaw.only_in(Releases::since(kind.since)).report(if is_dropped { &DROPPED } else { rule }, self.out);
    }
}

impl Kind {
    #[inline]
    fn suits(&self, module: &Module, site: Site<'_>, place: Place) -> Checked {
        let (what, opcode, ty) = (self.what, site.inst.opcode, site.inst.ty);
        if !self.hosts.is_empty() && !self.hosts.contains(&opcode) {
            return Err(self.wrong_host(site, place));
        }
        match self.result {
            Some(_) if ty.is_error() => Err(Flaw::silent()),
            Some((is_right, expected)) if !is_right(module, ty) => {
                let found = module.describe_type(ty);
                let message = format!("{what} needs a result that is {expected}, but this `{opcode}` gives `{found}`");
                Err(Flaw::new(place, message))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn wrong_host(&self, site: Site<'_>, place: Place) -> Box<Flaw> {
        let opcode = site.inst.opcode;
        if opcode == Opcode::Error {
            return Flaw::silent();
        }
        let mut hosts: Vec<_> = self.hosts.iter().map(|host| format!("`{host}`")).collect();
        let last = hosts.pop().unwrap_or_default();
        let hosts = if hosts.is_empty() { last } else { format!("{} and {last}", hosts.join(", ")) };
        let advice = match self.attribute.filter(|_| site.inst.is_call()) {
            Some(attribute) => format!(": give the result the attribute `{attribute}`"),
            None => String::new(),
        };
        Flaw::new(place, format!("{} is only for {hosts}, not for `{opcode}`{advice}", self.what))
    }
}

fn range_fits(site: Site<'_>, list: Tuple<'_>) -> Checked {
    let (module, ty) = (list.module(), site.inst.ty);
    match range::bound_type(list) {
        Some(bounds) if bounds != module.scalar_id(ty) => {
            let expected = format!("an `{}` like the value", module.describe_type(module.scalar_id(ty)));
            Err(list.mismatch(0, "each bound", &expected))
        }
        Some(bounds) if bounds != ty => {
            Err(list.flaw("`!range` on a vector is new in LLVM 17".to_owned()).only_in(Releases::until(16)))
        }
        _ => Ok(()),
    }
}

fn address_spaces(list: Tuple<'_>) -> Checked {
    range::ranges(list)?;
    if range::bound_type(list) == Some(TypeId::I32) { Ok(()) } else { Err(list.mismatch(0, "each bound", "an `i32`")) }
}

fn accuracy(node: Tuple<'_>) -> Checked {
    node.expect_len(1..=1, "one `float`, the error allowed in ULPs")?;
    let constant = node.module().constants[node.constant(0, "the accuracy")?];
    match constant.kind {
        _ if constant.ty != TypeId::FLOAT => Err(node.mismatch(0, "the accuracy", "a `float`")),
        ConstKind::Float { low, .. } if (1..u64::from(f32::INFINITY.to_bits())).contains(&low) => Ok(()),
        _ => Err(node.flaw_at(0, "the accuracy of `!fpmath` must be finite and greater than zero".to_owned())),
    }
}

fn byte_count(node: Tuple<'_>) -> Checked<u64> {
    node.expect_len(1..=1, "one `i64`, a number of bytes")?;
    let count = node.as_int(0).filter(|int| int.bits == 64);
    count.map(|int| int.value).ok_or_else(|| node.mismatch(0, "the value", "an `i64`"))
}

fn alignment(node: Tuple<'_>) -> Checked {
    let align = Align::from_bytes(byte_count(node)?);
    align.map(drop).ok_or_else(|| node.mismatch(0, "the value", "a power of two, up to 2^32"))
}

fn callee_types(list: Tuple<'_>) -> Checked {
    for index in 0..list.len() {
        let ty = list.tuple(index, "each element", "a callee type")?;
        ty.expect_len(2..=2, "a zero and a type name")?;
        if ty.as_int(0).is_none_or(|offset| offset.value != 0) {
            return Err(ty.mismatch(0, "the offset", "zero"));
        }
        if !ty.string(1, "the name")?.ends_with(b".generalized") {
            return Err(ty.mismatch(1, "the name", "one that ends in `.generalized`"));
        }
    }
    Ok(())
}

fn allocation_token(node: Tuple<'_>) -> Checked {
    node.expect_len(2..=2, "a type name and whether the type holds a pointer")?;
    node.string(0, "the type name")?;
    node.ints_from(1, "the second element")
}

/// One tag, which is a pair of strings, or a list of tags.
fn relaxations(node: Tuple<'_>) -> Checked {
    let tag = |tag: Tuple<'_>| {
        tag.expect_len(2..=2, "two strings, a prefix and a suffix")?;
        tag.strings_from(0, "each element")
    };
    match node.get(0) {
        _ if node.node.kind() != NodeKind::Tuple => Err(node.flaw("`!mmra` must be a tuple".to_owned())),
        Md::String(_) => tag(Tuple { what: "an `!mmra` tag", ..node }),
        _ => (0..node.len()).try_for_each(|index| tag(node.tuple(index, "each element", "an `!mmra` tag")?)),
    }
}

fn touches_memory(site: Site<'_>, node: Tuple<'_>) -> Checked {
    let module = node.module();
    let callee = site.callee(module).and_then(|id| module.globals[id].function());
    let lists = [site.body.call_of(site.inst).map(|call| call.attributes), callee.map(|callee| callee.attributes)];
    let mut attributes = lists.into_iter().flatten().map(|list| module.attrs(list, AttrSlot::Function));
    if attributes.any(|attrs| attrs.has(AttrKind::ReadNone) || attrs.int(AttrKind::Memory) == Some(0)) {
        return Err(Flaw::new(site.entity(), "`!mmra` is for accesses to memory, and this call makes none".to_owned()));
    }
    Ok(())
}

fn annotations(list: Tuple<'_>) -> Checked {
    list.expect_at_least(1, "at least one string")?;
    for index in (0..list.len()).filter(|&index| list.as_string(index).is_none()) {
        let inner = list.tuple(index, "", "a tuple in `!annotation`");
        inner
            .map_err(|_| list.mismatch(index, "each element", "a string or a tuple of strings"))?
            .strings_from(0, "each element")?;
    }
    only_in(Releases::until(16), list.strings_from(0, "each element"))
}

fn captures(list: Tuple<'_>) -> Checked {
    list.expect_at_least(1, "at least one string")?;
    let is_component =
        |name: &[u8]| CAPTURE_COMPONENTS.iter().any(|&(known, bits)| bits != 0 && known.as_bytes() == name);
    match (0..list.len()).find(|&index| !list.as_string(index).is_some_and(is_component)) {
        Some(index) => {
            let expected = "one of the strings `address`, `address_is_null`, `provenance` and `read_provenance`";
            Err(list.mismatch(index, "each element", expected))
        }
        None => Ok(()),
    }
}

fn stores_pointer(site: Site<'_>, node: Tuple<'_>) -> Checked {
    let module = node.module();
    let stored =
        site.body.operands_of(site.inst).first().map_or(TypeId::ERROR, |&value| site.body.type_of(module, value));
    if matches!(module.ty(stored), Type::Pointer { .. } | Type::Error) {
        return Ok(());
    }
    let message = format!("`!captures` needs the stored value to be a pointer, not `{}`", module.describe_type(stored));
    Err(Flaw::new(site.entity().part(Part::Operand(0)), message))
}
