//! Metadata: named lists, module flags, attachments, and the walk that finds the nodes which LLVM checks.

mod accesses;
mod alias_scopes;
mod attachments;
mod flags;
mod globals;
mod named;
mod profile;
mod range;
mod report;
mod shape;
mod tbaa;
mod walk;

use std::cell::OnceCell;

pub(super) use self::flags::{SIGNING_FLAGS, flag_number, module_flag};
pub(super) use self::report::Report;
pub(super) use self::shape::describe;
pub(super) use self::walk::Locations;
use super::{debug_calls, debug_info};
use crate::diagnostic::{Findings, Topic, rules};
use crate::intrinsics;
use crate::ir::layout::DataLayout;
use crate::ir::merged::Merged;
use crate::ir::{
    Body, Entity, Global, GlobalId, Inst, InstId, MetadataValue, Module, NodeId, RecordKind, TypeId, ValueKind,
};

pub static TOPICS: &[&Topic] = &[&flags::TOPIC, &TOPIC];

rules! {
    "Metadata";
    /// LLVM reads some named metadata itself. Each entry of `!llvm.ident` and `!llvm.commandline` is a tuple of one
    /// string, and `!llvm.errno.tbaa` lists at least one access tag.
    Error MALFORMED_NAMED "malformed-named-metadata" => "!llvm.ident = !{!0}\n!0 = !{i32 1}";
    /// Many attachments have a meaning only on some instructions, or for some types: `!nonnull`, for example, is for
    /// a `load` of a pointer. A call says the same with an attribute on its result.
    Error MISPLACED "misplaced-attachment" =>
        "define i32 @f(ptr %p) {\n  %v = load i32, ptr %p, !nonnull !{}\n  ret i32 %v\n}";
    /// The attachments that LLVM knows each have a fixed layout, such as one `i64` for `!align`. Attachments with
    /// other names may hold anything.
    Error MALFORMED "malformed-attachment" =>
        "define ptr @f(ptr %p) {\n  %v = load ptr, ptr %p, !align !{i32 8}\n  ret ptr %v\n}";
    /// A function has at most one `!dbg`, one `!prof` and one `!kcfi_type`.
    Error REPEATED "repeated-attachment" =>
        "define void @f() !prof !0 !prof !0 {\n  ret void\n}\n!0 = !{!\"function_entry_count\", i64 1}";
    /// `!range`, `!noalias.addrspace` and `!absolute_symbol` list pairs of integers of the value's type. A pair stands
    /// for the values from the first up to, but without, the second, and may wrap around. Pairs are sorted by their
    /// first value as a signed number, and neither overlap nor touch.
    Error INVALID_RANGES "invalid-range-list" =>
        "define i8 @f(ptr %p) {\n  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 2, i8 9}\n  ret i8 %v\n}";
    /// A `!tbaa` tag names a base type, an access type and an offset. Following the fields of the base type at that
    /// offset must lead to the access type, which is a scalar: a name, a parent type and at most a zero.
    Error INVALID_TBAA "invalid-tbaa" =>
        "define void @f(ptr %p) {\n  store i8 0, ptr %p, !tbaa !{!0, !0, i64 4}\n  ret void\n}\n\
         !0 = !{!\"char\", !{!\"root\"}, i64 0}";
    /// `!prof` starts with a name that says what it counts. `"branch_weights"` is followed by one integer for each
    /// way that the instruction can go, and a function's `"function_entry_count"` by the count.
    Error INVALID_PROFILE "invalid-profile" =>
        "define i8 @f(i1 %c) {\n  %v = select i1 %c, i8 1, i8 2, !prof !{!\"branch_weights\", i32 9}\n  ret i8 %v\n}";
    /// `!alias.scope` and `!noalias` take a list of scopes, not a scope. A scope holds itself or a name, then its
    /// domain, then perhaps a description. A domain holds itself or a name, then perhaps a description.
    Error INVALID_ALIAS_SCOPE "invalid-alias-scope" =>
        "define void @f(ptr %p) {\n  store i8 0, ptr %p, !noalias !{!0}\n  ret void\n}\n!0 = !{!0}";
    /// When LLVM reads bitcode it removes invalid `!tbaa` tags, and branch weights of the wrong number, without a word.
    /// The module loads, but is optimised without them.
    Warning DROPPED "dropped-attachment" => "";
}

pub(super) struct Checker<'m> {
    pub module: &'m Module,
    pub out: &'m mut Findings,
    pub debug: debug_info::State,
    callees: Callees,
    attachments: attachments::State,
    walk: walk::State,
    merged: OnceCell<Merged>,
    layout: OnceCell<DataLayout>,
}

/// An instruction, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'m> {
    pub function: GlobalId,
    pub body: &'m Body,
    pub id: InstId,
    pub inst: &'m Inst,
}

impl Site<'_> {
    pub fn entity(self) -> Entity {
        Entity::Inst(self.function, self.id)
    }

    pub fn callee(self, module: &Module) -> Option<GlobalId> {
        self.body.call_of(self.inst)?;
        module.as_global(module.folded(self.body.operands_of(self.inst).first()?.as_const()?))
    }
}

struct Callees {
    by_global: Vec<Callee>,
    /// Without these two, most calls need no look.
    has_described: bool,
    has_intrinsic: bool,
}

impl Callees {
    fn new(module: &Module) -> Self {
        let by_global: Vec<_> = module.globals.items().iter().map(|global| Callee::of(module, global)).collect();
        let has_intrinsic = by_global.iter().any(|callee| !matches!(callee, Callee::Plain | Callee::Described));
        Self { has_described: by_global.contains(&Callee::Described), has_intrinsic, by_global }
    }
}

/// What a call to a global means for metadata.
#[derive(Clone, Copy, PartialEq)]
enum Callee {
    Plain,
    /// A definition with debug info.
    Described,
    /// An intrinsic that LLVM knows, and whose arguments it therefore looks into.
    TakesMetadata,
    ScopeDeclaration,
    Debug(RecordKind),
}

impl Callee {
    fn of(module: &Module, global: &Global) -> Self {
        if let Some(kind) = debug_calls::kind_of(module, global) {
            return Self::Debug(kind);
        }
        match module.name_bytes(global.name).strip_prefix(b"llvm.") {
            Some(b"experimental.noalias.scope.decl") => Self::ScopeDeclaration,
            Some(_)
                if takes_metadata(module, global) && !intrinsics::lookup(module.name_bytes(global.name)).is_empty() =>
            {
                Self::TakesMetadata
            }
            Some(_) => Self::Plain,
            None if global.function().is_none() => Self::Plain,
            None if module.attachment(global.attachments, "dbg").is_some() => Self::Described,
            None => Self::Plain,
        }
    }
}

fn takes_metadata(module: &Module, function: &Global) -> bool {
    module.signature(function.value_type).is_some_and(|it| module.type_lists[it.params].contains(&TypeId::METADATA))
}

impl<'m> Checker<'m> {
    /// The node that stands for all that LLVM merges with this one. The first call is costly.
    pub fn representative(&self, id: NodeId) -> NodeId {
        self.merged.get_or_init(|| Merged::new(self.module)).representative(id)
    }

    /// Whether LLVM holds the two as one node. Valid modules seldom get past the first test.
    #[inline]
    pub fn is_same(&self, a: NodeId, b: NodeId) -> bool {
        let may_merge = |id| !self.module.node(id).is_distinct();
        a == b || (may_merge(a) && may_merge(b) && self.representative(a) == self.representative(b))
    }

    #[inline(never)]
    fn body(&mut self, function: GlobalId, body: &'m Body) {
        if self.module.metadata.nodes.is_empty() && body.metadata.is_empty() {
            return;
        }
        for (id, inst) in body.insts.iter() {
            let site = Site { function, body, id, inst };
            let may_matter = self.callees.has_intrinsic || (self.callees.has_described && inst.location.is_none());
            let callee = if may_matter { site.callee(self.module) } else { None };
            match callee.map(|callee| (callee, self.callees.by_global[callee.index()])) {
                Some((_, Callee::Debug(kind))) => {
                    self.debug_call(site, kind);
                    self.debug_call_attachments(site, debug_calls::keeping(self.debug.is_stripped));
                    continue;
                }
                Some((callee, Callee::Described)) if inst.location.is_none() => {
                    self.call_without_location(site, callee)
                }
                Some((_, Callee::TakesMetadata)) => self.metadata_arguments(site),
                Some((_, Callee::ScopeDeclaration)) => self.scope_declaration(site),
                _ => {}
            }
            if let Some(location) = inst.location {
                self.instruction_location(site, location);
            }
            if !inst.attachments.is_empty() {
                self.instruction_attachments(site);
            }
        }
        self.debug_records(function, body);
    }

    fn metadata_arguments(&mut self, site: Site<'m>) {
        for &argument in site.body.arguments_of(site.inst) {
            if let ValueKind::Metadata(id) = argument.kind()
                && let MetadataValue::Node(node) = site.body.metadata[id]
            {
                self.reach(node, Locations::Forbidden);
            }
        }
    }
}
