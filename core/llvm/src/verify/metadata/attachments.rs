//! The attachments of instructions: one table of where each may stand and what it holds.

use super::shape::{Checked, Flaw, Tuple};
use super::{
    Checker, DROPPED, INVALID_ALIAS_SCOPE, INVALID_PROFILE, INVALID_RANGES, INVALID_TBAA, Locations, MALFORMED,
    MISPLACED, Site, accesses, alias_scopes, profile, range, tbaa,
};
use crate::diagnostic::{Part, Place, Releases, Rule};
use crate::ir::Opcode::{
    self, AtomicRmw, Call, CallBr, CatchPad, CatchRet, CmpXchg, Fence, IntToPtr, Invoke, Load, Store, VaArg,
};
use crate::ir::{Align, Attachment, CAPTURE_COMPONENTS, ConstKind, GlobalKind, Md, Module, NodeKind, Type, TypeId};
use crate::verify::{constants, types};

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
        contents: |_, node| profile::memory_profile(node), fits: profile::has_call_site),
    kind!("callsite", since: 15, hosts: CALLS, rule: &INVALID_PROFILE, contents: |_, node| profile::call_stack(node)),
    kind!("callee_type", since: 22, hosts: CALLS, contents: |_, list| callee_types(list)),
    kind!("alloc_token", since: 22, hosts: CALLS, contents: |_, node| allocation_token(node)),
    kind!("mmra", since: 19, hosts: &[Load, Store, AtomicRmw, CmpXchg, Fence, Call, Invoke, CallBr],
        contents: |_, node| relaxations(node), fits: accesses::touches_memory),
    kind!("annotation", since: 12, contents: |_, list| annotations(list)),
    kind!("captures", since: 22, hosts: &[Store], contents: |_, list| captures(list), fits: stores_pointer),
    kind!("noundef", since: 23, hosts: &[Load], attribute: Some("noundef"),
        contents: |_, node| node.expect_len(0..=0, "nothing")),
    kind!("invariant.load", since: 23, hosts: &[Load, Call], contents_in: Releases::NONE, rule: &MISPLACED,
        fits: accesses::only_reads),
    kind!("nofpclass", since: 23, hosts: &[Load], attribute: Some("nofpclass(…)"),
        result: Some((|module, ty| types::float_like(module, ty).contains(23), "floating-point")),
        contents: |_, node| float_classes(node)),
    kind!("inline_history", since: 23, hosts: CALLS, contents: |_, list| inlined_functions(list)),
    kind!("mem.cache_hint", since: 23,
        hosts: &[Load, Store, AtomicRmw, CmpXchg, Fence, VaArg, CatchPad, CatchRet, Call, Invoke, CallBr],
        contents: |_, list| accesses::cache_hints(list), fits: accesses::cache_hints_fit),
    kind!("amdgpu.expected.active.lanes", since: 23, contents: |_, node| one_i32(node, "the number of lanes").map(drop)),
];
const _: () = assert!(KINDS.len() <= u32::BITS as usize, "a set of kinds is a `u32`");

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
                    let checked_as = &mut self.attachments.checked_as[attachment.node.index()];
                    let is_new = std::mem::replace(checked_as, *checked_as | 1 << index) >> index & 1 == 0;
                    self.attachment(site, attachment, &KINDS[usize::from(index)], Releases::ALL, is_new);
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

    /// The attachments of a call of `llvm.dbg.*`, for the releases that keep it as a call.
    pub(super) fn debug_call_attachments(&mut self, site: Site<'m>, keeping: Releases) {
        for &attachment in &self.module.attachment_lists[site.inst.attachments] {
            if let Some(&Role::Checked(index)) = self.attachments.roles.get(attachment.kind.index()) {
                self.attachment(site, attachment, &KINDS[usize::from(index)], keeping, false);
            }
        }
    }

    /// The node's own contents are checked only if it `is_new`.
    fn attachment(&mut self, site: Site<'m>, attachment: Attachment, kind: &Kind, releases: Releases, is_new: bool) {
        let place = site.entity().part(Part::Attachment(attachment.kind));
        let open = releases.and(Releases::since(kind.since));
        // Reading bitcode drops these attachments where they are faulty.
        let is_bitcode = !self.module.is_text();
        let unless_dropped =
            |names: &[&str], rule| if is_bitcode && names.contains(&kind.name) { &DROPPED } else { rule };
        if let Err(flaw) = kind.suits(self.module, site, place) {
            flaw.only_in(open).report(unless_dropped(&["tbaa"], &MISPLACED), self.out);
            return;
        }
        let mut tuple = Tuple { node: self.module.node(attachment.node), what: kind.what, open };
        if is_new {
            let contents = |tuple: Tuple<'m>| {
                tuple.only_in(kind.contents_in, tuple.as_list().and_then(|tuple| (kind.contents)(self, tuple)))
            };
            for flaw in tuple.flaws(contents) {
                self.attachments.has_blamed = true;
                flaw.report_from(place, "attached here", unless_dropped(&["tbaa"], kind.rule), self.out);
            }
        }
        for flaw in tuple.flaws(|tuple| (kind.fits)(site, tuple)) {
            flaw.report_from(place, "attached here", unless_dropped(&["prof"], kind.rule), self.out);
        }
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
            list.only_in(Releases::until(16), Err(list.flaw("`!range` on a vector is new in LLVM 17".to_owned())))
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

pub(super) fn one_i32(node: Tuple<'_>, role: &str) -> Checked<u64> {
    if node.len() != 1 {
        return Err(node.wrong_len(&format!("one `i32`, {role}")));
    }
    let int = node.as_int(0).filter(|int| int.bits == 32);
    int.map(|int| int.value).ok_or_else(|| node.mismatch(0, role, "an `i32`"))
}

fn float_classes(node: Tuple<'_>) -> Checked {
    const ROLE: &str = "the mask of classes";
    match one_i32(node, ROLE)? {
        1..=0x3FF => Ok(()),
        _ => Err(node.mismatch(0, ROLE, "from 1 to 1023")),
    }
}

/// A function that has since been deleted leaves `null` behind.
fn inlined_functions(list: Tuple<'_>) -> Checked {
    let module = list.module();
    let is_function = |md: Md| {
        let global = md.as_const().and_then(|id| constants::behind_aliases(module, id));
        global.is_some_and(|id| matches!(module.globals[id].kind, GlobalKind::Function(_) | GlobalKind::Unknown))
    };
    match (0..list.len()).find(|&index| !list.get(index).is_none() && !is_function(list.get(index))) {
        Some(index) => Err(list.mismatch(index, "each element", "a function or `null`")),
        None => Ok(()),
    }
}

fn callee_types(list: Tuple<'_>) -> Checked {
    (0..list.len()).try_for_each(|index| {
        let ty = list.tuple(index, "each element", "a callee type")?;
        ty.only_in(Releases::only(22), ty.expect_len(2..=2, "a zero and a type name"))?;
        ty.only_in(Releases::since(23), ty.expect_len(1..=1, "only a type name since LLVM 23"))?;
        if ty.len() == 2 && ty.as_int(0).is_none_or(|offset| offset.value != 0) {
            return Err(ty.mismatch(0, "the offset", "zero"));
        }
        let name = ty.len().saturating_sub(1);
        match ty.string(name, "the name")?.ends_with(b".generalized") {
            true => Ok(()),
            false => Err(ty.mismatch(name, "the name", "one that ends in `.generalized`")),
        }
    })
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

fn annotations(list: Tuple<'_>) -> Checked {
    list.expect_at_least(1, "at least one string")?;
    for index in (0..list.len()).filter(|&index| list.as_string(index).is_none()) {
        let inner = list.tuple(index, "", "a tuple in `!annotation`");
        inner
            .map_err(|_| list.mismatch(index, "each element", "a string or a tuple of strings"))?
            .strings_from(0, "each element")?;
    }
    list.only_in(Releases::until(16), list.strings_from(0, "each element"))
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
