//! Aliases and ifuncs.

use super::Context;
use super::constants::folded_kind;
use super::globals::is_defined_elsewhere;
use super::metadata::flag_number;
use crate::diagnostic::{Findings, Part, Place, Releases, rules};
use crate::ir::{ConstId, ConstKind, Entity, Global, GlobalId, GlobalKind, Linkage, Module, Type, TypeId, Visibility};

rules! {
    "Aliases and ifuncs";
    /// An alias is a second name for an address inside a definition of this module. It cannot name a declaration,
    /// nor an alias that the linker may replace.
    Error INVALID_ALIAS "invalid-alias" => "@elsewhere = external global i32
@other = alias i32, ptr @elsewhere";
    /// Following aliases must end at a variable or a function.
    Error ALIAS_CYCLE "alias-cycle" => "@a = alias i32, ptr @b
@b = alias i32, ptr @a";
    /// The loader calls an ifunc's resolver to choose an implementation, so the resolver is a function that this
    /// module defines and that returns a pointer.
    Error INVALID_IFUNC "invalid-ifunc" => "declare ptr @choose()
@copy = ifunc void (), ptr @choose";
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

/// What is known about a constant that an alias or an ifunc leads to.
#[derive(Clone, Copy)]
struct Reached {
    visit: Visit,
    /// A global in it that no alias may name.
    unsuitable: Option<GlobalId>,
    /// What it is behind all casts and aliases; the error value on a cycle.
    end: ConstId,
}

#[inline(never)]
pub(super) fn check(cx: &Context<'_>, out: &mut Findings) {
    let module = cx.module;
    let mut walk = None;
    for (id, global) in module.ordered_globals() {
        let (GlobalKind::Alias(target) | GlobalKind::IFunc(target)) = global.kind else { continue };
        let walk = walk.get_or_insert_with(|| Walk::new(cx));
        walk.visit(global.address, out);
        walk.visit(target, out);
        let reached = walk.reached[target.index()];
        match global.kind {
            _ if module.constants[target].ty.is_error() => {}
            GlobalKind::Alias(_) => check_alias(cx, id, target, reached.unsuitable, out),
            _ => check_ifunc(module, id, target, reached.end, out),
        }
    }
}

fn target_place(id: GlobalId) -> Place {
    Entity::Global(id).part(Part::Initializer)
}

struct Walk<'a> {
    cx: &'a Context<'a>,
    reached: Vec<Reached>,
    /// Whether the module's flags let the loader replace any symbol that is not `dso_local`.
    has_interposition: bool,
}

impl<'a> Walk<'a> {
    fn new(cx: &'a Context<'a>) -> Self {
        let module = cx.module;
        let has_interposition = flag_number(module, "SemanticInterposition").is_some_and(|value| value != 0);
        let new = Reached { visit: Visit::New, unsuitable: None, end: ConstId::ERROR };
        Self { cx, reached: vec![new; module.constants.len()], has_interposition }
    }

    /// Each constant is visited once, however many aliases lead to it.
    fn visit(&mut self, root: ConstId, out: &mut Findings) {
        let module = self.cx.module;
        let mut stack = Vec::from_iter((self.reached[root.index()].visit == Visit::New).then_some((root, 0, None)));
        while let Some((id, next, alias)) = stack.pop() {
            self.reached[id.index()].visit = Visit::Open;
            let alias = module.as_global(id).or(alias);
            let Some(&part) = parts(module, id).get(next) else {
                self.reached[id.index()] = self.summarize(id);
                continue;
            };
            stack.push((id, next + 1, alias));
            match (self.reached[part.index()].visit, alias) {
                (Visit::New, _) => stack.push((part, 0, alias)),
                (Visit::Open, Some(alias)) => {
                    let name = module.describe_global(alias);
                    let finding = out.report(&ALIAS_CYCLE, format!("the alias `{name}` leads back to itself"));
                    finding.at(target_place(alias), "");
                    if let Some(other) = module.as_global(part).filter(|&other| other != alias) {
                        finding.at(target_place(other), format!("this leads to `{name}`"));
                    }
                }
                _ => {}
            }
        }
    }

    fn summarize(&self, id: ConstId) -> Reached {
        let module = self.cx.module;
        let parts = parts(module, id);
        let (unsuitable, is_transparent) = match module.as_global(id) {
            Some(global) => (self.is_unsuitable(&module.globals[global]).then_some(global), !parts.is_empty()),
            None => {
                let unsuitable = parts.iter().find_map(|part| self.reached[part.index()].unsuitable);
                (unsuitable, self.cx.pointer_cast_operand(id).is_some())
            }
        };
        let end = if is_transparent { self.reached[parts[0].index()].end } else { id };
        Reached { visit: Visit::Done, unsuitable, end }
    }

    fn is_unsuitable(&self, global: &Global) -> bool {
        let properties = &global.properties;
        let is_local =
            properties.dso_local || properties.linkage.is_local() || properties.visibility != Visibility::Default;
        let is_replaceable =
            matches!(properties.linkage, Linkage::Weak | Linkage::LinkOnce) || self.has_interposition && !is_local;
        is_defined_elsewhere(global) || matches!(global.kind, GlobalKind::Alias(_)) && is_replaceable
    }
}

/// The operands of an expression, or the target of an alias.
fn parts(module: &Module, id: ConstId) -> &[ConstId] {
    match module.as_global(id).map(|global| &module.globals[global].kind) {
        Some(GlobalKind::Alias(target)) => std::slice::from_ref(target),
        _ => module.constant_operands(id),
    }
}

fn check_alias(cx: &Context<'_>, id: GlobalId, target: ConstId, unsuitable: Option<GlobalId>, out: &mut Findings) {
    let (module, alias) = (cx.module, &cx.module.globals[id]);
    let target_type = module.constants[target].ty;
    let base = cx.strip_pointer_casts(target);
    let mut report = |releases, message: String, culprit: Option<GlobalId>| {
        let message = format!("the alias `{}` {message}", module.describe_global(id));
        let finding = out.report_in(releases, &INVALID_ALIAS, message).at(target_place(id), "");
        if let Some(culprit) = culprit {
            finding.at(Entity::Global(culprit).part(Part::Name), "it is declared here");
        }
    };
    if !module.ty(target_type).is_pointer() {
        return report(
            Releases::ALL,
            format!("must name a pointer, not `{}`", module.describe_type(target_type)),
            None,
        );
    }
    if let Some(pointee) = module.pointee(target_type).filter(|pointee| pointee.conflicts_with(alias.value_type)) {
        let (stated, found) = (module.describe_type(alias.value_type), module.describe_type(pointee));
        report(Releases::until(15), format!("has the type `{stated}`, but what it names is `{found}`"), None);
    }
    let named = module.as_global(base).map(|global| &module.globals[global]);
    if !matches!(folded_kind(module, target), ConstKind::Global(_) | ConstKind::Expr(_)) {
        report(Releases::ALL, format!("must name a global, not `{}`", module.describe_constant(target)), None);
    } else if alias.properties.linkage == Linkage::AvailableExternally {
        let is_alike = |global: &Global| {
            global.properties.linkage == Linkage::AvailableExternally || matches!(global.kind, GlobalKind::Unknown)
        };
        if !named.is_some_and(is_alike) {
            let message = "is `available_externally`, so it must name a global that is too";
            report(Releases::since(16), message.to_owned(), module.as_global(base));
        }
    } else if let Some(culprit) = unsuitable {
        let why = match is_defined_elsewhere(&module.globals[culprit]) {
            true => "which this module does not define",
            false => "an alias that may be replaced at link time",
        };
        report(Releases::ALL, format!("cannot name `{}`, {why}", module.describe_global(culprit)), Some(culprit));
    }
}

fn check_ifunc(module: &Module, id: GlobalId, target: ConstId, end: ConstId, out: &mut Findings) {
    let resolver = module.as_global(end);
    let mut report = |releases, fault: &str| {
        let message = format!("the resolver of `{}` {fault}", module.describe_global(id));
        let finding = out.report_in(releases, &INVALID_IFUNC, message).at(target_place(id), "");
        if let Some(resolver) = resolver {
            finding.at(Entity::Global(resolver).part(Part::Name), "the resolver");
        }
    };
    let resolver = match resolver.map(|resolver| &module.globals[resolver]) {
        Some(resolver @ Global { kind: GlobalKind::Function(_), .. }) => resolver,
        Some(Global { kind: GlobalKind::Unknown, .. }) => return,
        _ if end == ConstId::ERROR => return,
        _ => return report(Releases::ALL, "must be a function"),
    };
    let result = module.signature(resolver.value_type).map_or(TypeId::ERROR, |signature| signature.result);
    if is_defined_elsewhere(resolver) {
        report(Releases::since(15), "must be defined in this module");
    } else if !matches!(module.ty(result), Type::Pointer { .. } | Type::Error) {
        report(Releases::since(16), &format!("must return a pointer, not `{}`", module.describe_type(result)));
    }
    let implementation = module.globals[id].value_type;
    let is_exact = |ty| {
        module.signature(ty).is_some_and(|signature| {
            signature.params.is_empty()
                && !signature.variadic
                && module.pointee(signature.result) == Some(implementation)
        })
    };
    // Reading bitcode casts the resolver to that type.
    if module.is_text() && module.pointee(module.constants[target].ty).is_some_and(|ty| !is_exact(ty)) {
        let fault = format!("must take nothing and return `{}*`", module.describe_type(implementation));
        report(Releases::between(14, 15), &fault);
    }
}
