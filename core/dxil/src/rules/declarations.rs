//! Rules for functions and variables: what may be declared, that it is used, and how much is groupshared.

use super::calls::is_operation;
use super::signatures::article;
use super::{Checker, Dxc, KNOWN_VALIDATOR};
use crate::Stage;
use crate::stage::Stages;
use irlens_llvm::diagnostic::{Part, Place};
use irlens_llvm::ir::{Entity, Global, GlobalId, Module};

pub(super) const GROUPSHARED: u32 = 3;

/// For each constant, whether an instruction or an initialiser uses it.
fn used_constants(module: &Module) -> Vec<bool> {
    let mut is_used = vec![false; module.constants.len()];
    let operands = module.bodies().flat_map(|(_, body)| &body.operands).filter_map(|operand| operand.as_const());
    let initializers = module.ordered_globals().filter_map(|(_, global)| global.variable()?.initializer);
    operands.chain(initializers).for_each(|id| is_used[id.index()] = true);
    // The parts of a constant precede it.
    for id in module.constants.ids().rev() {
        if is_used[id.index()] {
            module.constant_operands(id).iter().for_each(|part| is_used[part.index()] = true);
        }
    }
    is_used
}

fn name_of(id: GlobalId) -> Place {
    Entity::Global(id).part(Part::Name)
}

impl Checker<'_> {
    pub(super) fn declarations(&mut self) {
        let module = self.module;
        let is_used = used_constants(module);
        for (id, global) in module.ordered_globals() {
            let is_used = is_used[global.address.index()];
            if global.function().is_some() {
                self.function_declaration(id, global, is_used);
            } else if global.variable().is_some() {
                self.variable(id, global, is_used);
            }
        }
        self.groupshared(&is_used);
    }

    fn function_declaration(&mut self, id: GlobalId, global: &Global, is_used: bool) {
        let (module, raw_name) = (self.module, self.module.name_bytes(global.name));
        let name = module.describe_global(id);
        if !global.is_declaration() {
            if raw_name.starts_with(b"dx.op.") {
                self.error(
                    Dxc::SUSPECT,
                    name_of(id),
                    format!("`{name}` has a name that is reserved for operations, but it has a body"),
                );
            }
        } else if raw_name.starts_with(b"llvm.dbg.") || raw_name.starts_with(b"llvm.lifetime.") {
        } else if !self.is_library() && !is_operation(module, id) {
            self.error(
                Dxc::EXTERNAL_FUNCTION,
                name_of(id),
                format!("`{name}` has no body, and outside a library only `dx.op` functions may lack one"),
            );
        } else if !is_used {
            self.error(Dxc::UNUSED_FUNCTION, name_of(id), format!("`{name}` is declared but never called"))
                .note("DXIL allows no unused declaration: delete it");
        }
    }

    fn variable(&mut self, id: GlobalId, global: &Global, is_used: bool) {
        let name = self.module.describe_global(id);
        let is_own = global.space == GROUPSHARED || global.space == 0 && global.properties.linkage.is_local();
        // A debug build keeps variables for the debugger's sake.
        let is_debug_build = self.module.named_nodes("llvm.dbg.cu").next().is_some();
        match (is_own, is_used) {
            (true, true) => self.storage_type(global.value_type, name_of(id)),
            _ if self.is_library() || is_debug_build => {}
            (true, false) => {
                _ = self
                    .error(Dxc::UNUSED_VARIABLE, name_of(id), format!("`{name}` is never used"))
                    .note("DXIL allows no unused variable: delete it")
            }
            (false, true) if !name.contains("dx.") => {
                self.error(
                    Dxc::EXTERNAL_VARIABLE,
                    name_of(id),
                    format!("`{name}` is neither `internal` nor groupshared, so a shader cannot use it"),
                );
            }
            (false, _) => {}
        }
    }

    fn groupshared(&mut self, is_used: &[bool]) {
        let module = self.module;
        let shared =
            module.ordered_globals().filter(|(_, global)| global.space == GROUPSHARED && global.variable().is_some());
        if !self.stage.is_in(Stages::GROUPS) && !self.is_library() {
            if let Some((id, _)) = shared.clone().find(|(_, global)| is_used[global.address.index()]) {
                let message = format!(
                    "{} {} shader does not run in groups, so it has no groupshared memory",
                    article(self.stage),
                    self.stage.name()
                );
                self.error(Dxc::GROUPSHARED_STAGE, name_of(id), message);
            }
            return;
        }
        // Newer validators count what each entry of a library uses, and let it ask for more.
        if self.is_library() && self.validator > KNOWN_VALIDATOR {
            return;
        }
        let sizes: Vec<_> =
            shared.filter_map(|(id, global)| Some((self.sizes.bytes(global.value_type)?, id))).collect();
        let total = sizes.iter().fold(0u64, |total, &(size, _)| total.saturating_add(size));
        let (check, usual) = if self.stage == Stage::Mesh {
            (Dxc::MESH_GROUPSHARED_SIZE, 28 << 10)
        } else {
            (Dxc::GROUPSHARED_SIZE, 32 << 10)
        };
        let limit = self
            .report
            .entries
            .iter()
            .filter_map(|entry| entry.groupshared_limit)
            .map(|limit| *limit)
            .max()
            .unwrap_or(usual);
        if let Some(&(size, largest)) = sizes.iter().max().filter(|_| total > limit.into()) {
            let message = format!("the shader has {total} bytes of groupshared memory, but the most is {limit}");
            check.report(self.out, message).at(name_of(largest), format!("takes {size} bytes"));
        }
    }
}
