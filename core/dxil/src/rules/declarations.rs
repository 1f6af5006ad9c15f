//! Rules for functions and variables: what may be declared, and that it is used.

use foldhash::HashSet;

use super::groups::GROUPSHARED;
use super::{Checker, Dxc};
use crate::operations::is_operation;
use crate::types::{is_resource_class, without_arrays};
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{AttrSlot, AttrValue, ConstId, Entity, Function, Global, GlobalId, Module, Type, TypeId};

/// How a constant is used, from least to most.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    None,
    /// By an initialiser, or as a part of a constant that is used.
    Indirect,
    /// As the operand of an instruction.
    Operand,
}

/// The use of each constant. The cast of a resource's variable in its record counts as one.
fn uses(module: &Module, symbols: impl Iterator<Item = ConstId>) -> Vec<Use> {
    let mut uses = vec![Use::None; module.constants.len()];
    let initializers = module.ordered_globals().filter_map(|(_, global)| global.variable()?.initializer);
    let casts = symbols.filter(|&symbol| module.as_global(symbol).is_none());
    initializers.chain(casts).for_each(|id| uses[id.index()] = Use::Indirect);
    let operands = module.bodies().flat_map(|(_, body)| &body.operands).filter_map(|operand| operand.as_const());
    operands.for_each(|id| uses[id.index()] = Use::Operand);
    // The parts of a constant precede it.
    for id in module.constants.ids().rev() {
        for part in module.constant_operands(id) {
            if uses[id.index()] != Use::None && uses[part.index()] == Use::None {
                uses[part.index()] = Use::Indirect;
            }
        }
    }
    uses
}

/// For each type, whether it is a resource, holds one or points to one.
fn holders_of_resources(module: &Module) -> HashSet<TypeId> {
    let mut holders_of = vec![Vec::new(); module.types.len()];
    for ty in module.types.ids() {
        let element = if let Type::Array { element, .. } = module.ty(ty) { Some(element) } else { module.pointee(ty) };
        let parts = module.fields(ty).into_iter().flatten().copied().chain(element);
        parts.for_each(|part| holders_of[part.index()].push(ty));
    }
    let mut pending: Vec<_> = module.types.ids().filter(|&ty| is_resource_class(module, ty)).collect();
    let mut holders = HashSet::default();
    while let Some(ty) = pending.pop() {
        holders.insert(ty);
        pending.append(&mut holders_of[ty.index()]);
    }
    holders
}

fn name_of(id: GlobalId) -> Place {
    Entity::Global(id).part(Part::Name)
}

impl Checker<'_> {
    pub(super) fn declarations(&mut self) {
        let module = self.module;
        let symbols = self.report.resources.iter().filter_map(|resource| resource.symbol);
        let (uses, holders) = (uses(module, symbols), holders_of_resources(module));
        let resources: HashSet<_> =
            self.report.resources.iter().filter_map(|resource| resource.variable(module)).collect();
        for (id, global) in module.ordered_globals() {
            let used = uses[global.address.index()];
            if let Some(function) = global.function() {
                self.function_declaration(id, global, used != Use::None);
                if !is_operation(module, id) && !module.name_bytes(global.name).starts_with(b"llvm.") {
                    self.function_type(id, global, &holders);
                    self.function_attributes(id, global, function);
                }
            } else if global.variable().is_some() {
                self.variable(id, global, used, resources.contains(&global.address));
            }
        }
    }

    fn function_declaration(&mut self, id: GlobalId, global: &Global, is_used: bool) {
        let (module, raw_name) = (self.module, self.module.name_bytes(global.name));
        let name = module.describe_global(id);
        if !global.is_declaration() {
            if raw_name.starts_with(b"dx.op.") {
                let message = format!("`{name}` has a name that is reserved for operations, but it has a body");
                self.error(Dxc::SUSPECT, name_of(id), message);
            }
        } else if raw_name.starts_with(b"llvm.dbg.") || raw_name.starts_with(b"llvm.lifetime.") && self.model >= 6 {
        } else if !self.is_library() && !is_operation(module, id) {
            let message = format!("`{name}` has no body, and outside a library only `dx.op` functions may lack one");
            self.error(Dxc::EXTERNAL_FUNCTION, name_of(id), message);
        } else if !is_used {
            self.error(Dxc::UNUSED_FUNCTION, name_of(id), format!("`{name}` is declared but never called"))
                .note("DXIL allows no unused declaration: delete it");
        }
    }

    fn function_type(&mut self, id: GlobalId, global: &Global, holders: &HashSet<TypeId>) {
        let module = self.module;
        let Some(signature) = module.signature(global.value_type) else { return };
        let (name, params) = (module.describe_global(id), &module.type_lists[signature.params]);
        let is_struct =
            |&ty: &TypeId| module.ty(without_arrays(module, module.pointee(ty).unwrap_or(ty)).0).is_struct();
        if let Some(&ty) = params.iter().chain([&signature.result]).find(|ty| holders.contains(ty)) {
            let message = format!(
                "a resource cannot pass into or out of a function, but `{name}` has `{}`",
                module.describe_type(ty)
            );
            self.error(Dxc::RESOURCE_PARAMETER, name_of(id), message);
        } else if let Some(index) =
            params.iter().position(is_struct).filter(|_| !self.is_library() && !global.is_declaration())
        {
            let message = "outside a library, a struct is passed as its separate fields";
            self.error(Dxc::STRUCT_PARAMETER, Place::from(Entity::Arg(id, index as u32)), message);
        }
    }

    fn function_attributes(&mut self, id: GlobalId, global: &Global, function: &Function) {
        let module = self.module;
        for attachment in &module.attachment_lists[global.attachments] {
            let (kind, place) =
                (module.text(attachment.kind), Entity::Global(id).part(Part::Attachment(attachment.kind)));
            if kind != "dbg" {
                self.error(Dxc::USED, place, format!("DXIL has no use for a `!{kind}` attachment on a function"));
            }
        }
        if self.is_library() {
            return;
        }
        for attribute in module.attrs(function.attributes, AttrSlot::Function).items() {
            let AttrValue::String(key, value) = attribute.value else { continue };
            let message = match (&*module.text(key), &*module.text(value)) {
                ("waveops-include-helper-lanes", _) | ("fp32-denorm-mode", "any" | "ftz" | "preserve") => continue,
                ("fp32-denorm-mode", value) => {
                    format!("the mode for denormals is `any`, `ftz` or `preserve`, not `{value}`")
                }
                (key, _) => format!("outside a library, DXIL has no function attribute `\"{key}\"`"),
            };
            self.error(
                Dxc::ATTRIBUTE,
                Entity::Global(id).part(Part::StringAttribute(AttrSlot::Function, key)),
                message,
            );
            return;
        }
    }

    fn variable(&mut self, id: GlobalId, global: &Global, used: Use, is_resource: bool) {
        let name = self.module.describe_global(id);
        let is_own = global.space == GROUPSHARED || global.space == 0 && global.properties.linkage.is_local();
        match (is_own, used) {
            (true, Use::Indirect | Use::Operand) => self.storage_type(global.value_type, name_of(id)),
            // A debug build keeps variables for the debugger's sake.
            _ if self.is_debug_build => {}
            (_, Use::None) if is_own || is_resource && self.is_library() => {
                self.error(Dxc::UNUSED_VARIABLE, name_of(id), format!("`{name}` is never used"))
                    .note("DXIL allows no unused variable: delete it");
            }
            _ if is_resource && self.is_library() || name.contains("dx.") => {}
            (_, Use::Indirect | Use::Operand) => {
                let check = if used == Use::Operand { Dxc::EXTERNAL_VARIABLE } else { Dxc::SUSPECT };
                let message = format!(
                    "`{name}` is neither `internal`, groupshared nor a library's resource, so a shader cannot use it"
                );
                self.error(check, name_of(id), message);
            }
            (_, Use::None) => {}
        }
    }
}
