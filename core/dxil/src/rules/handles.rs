//! Follows each handle back to its resource, and checks the operations that make handles.

use foldhash::{HashMap, HashSet};

use super::calls::{Call, Function};
use super::{Checker, Dxc, Locus};
use crate::names::{self, kind};
use crate::types::without_arrays;
use crate::{Resource, ResourceClass};
use irlens_llvm::ir::{ConstId, Detail, Module, Opcode, Value};

/// In the first word of what `AnnotateHandle` takes.
const REORDER_COHERENT: u32 = 1 << 16;

/// What is known about the resource behind a handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Handle {
    pub class: ResourceClass,
    pub kind: u32,
    /// Of a sampler, that it compares; of a UAV, that it has a counter.
    pub is_special: bool,
    pub format: u32,
    /// The components of a texel, or 0 if that is not known.
    pub components: u32,
    /// Of a constant buffer.
    pub bytes: u32,
}

impl Handle {
    fn of(module: &Module, resource: &Resource) -> Self {
        let texel = resource.element_type(module).map(|texel| module.ty(texel).lanes().map_or(1, |(lanes, _)| lanes));
        Self {
            class: resource.class,
            kind: resource.kind.number,
            is_special: resource.has_counter.is_some_and(|flag| *flag)
                || resource.sampler_kind.is_some_and(|kind| kind.is("comparison")),
            format: resource.format.map_or(0, |format| format.number),
            components: texel.unwrap_or(0),
            bytes: resource.size_bytes.map_or(0, |bytes| *bytes),
        }
    }

    /// From the two words that `AnnotateHandle` takes.
    pub fn annotated(basic: u32, detail: u32) -> Self {
        let class = match basic & 0xff {
            kind::CBUFFER => ResourceClass::Cbv,
            kind::SAMPLER => ResourceClass::Sampler,
            _ if basic >> 12 & 1 == 1 => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        Self {
            class,
            kind: basic & 0xff,
            is_special: basic >> 15 & 1 == 1,
            format: detail & 0xff,
            components: detail >> 8 & 0xff,
            bytes: detail,
        }
    }

    pub fn kind_name(self) -> &'static str {
        names::name(names::RESOURCE_KINDS, self.kind).unwrap_or("unknown")
    }

    pub fn class_name(self) -> &'static str {
        ["an SRV", "a UAV", "a constant buffer", "a sampler"][self.class as usize]
    }

    pub fn is_buffer(self) -> bool {
        matches!(self.kind, kind::TYPED_BUFFER..=kind::STRUCTURED_BUFFER | kind::TBUFFER)
    }

    pub fn is_typed(self) -> bool {
        (kind::TEXTURE_1D..=kind::TYPED_BUFFER).contains(&self.kind)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self.kind, kind::TEXTURE_2D_MS | kind::TEXTURE_2D_MS_ARRAY)
    }

    /// How many coordinates and offsets a texture takes.
    pub fn dimensions(self) -> (usize, usize) {
        [(0, 0), (1, 1), (2, 2), (2, 2), (3, 3), (3, 0), (2, 1), (3, 2), (3, 2), (4, 0)]
            .get(self.kind as usize)
            .copied()
            .unwrap_or_default()
    }
}

/// The declared resources, as the operations that make handles name them. A faulty one has no handle.
pub(super) struct Handles<'a> {
    /// By class and id, which DXC takes to be the position in the class's list.
    by_id: HashMap<(u64, u64), (Option<Handle>, &'a Resource)>,
    by_symbol: HashMap<ConstId, Option<Handle>>,
}

/// Why the resource behind a handle is not known.
#[derive(Clone, Copy)]
pub(super) enum Unknown {
    /// Its declaration or the call that makes it has an error of its own.
    Reported,
    NotAnnotated,
    NotFromOperation,
}

impl Handles<'_> {
    pub fn find(&self, function: &Function<'_>, value: Value) -> Result<Handle, Unknown> {
        let known = match function.source(value) {
            Some(("CreateHandle", &[_, class, id, ..])) => {
                function.integer(class).zip(function.integer(id)).and_then(|key| self.by_id.get(&key)?.0)
            }
            Some(("CreateHandleForLib", &[_, resource])) => {
                *self.loaded(function, resource).ok_or(Unknown::NotAnnotated)?
            }
            Some(("AnnotateHandle", &[_, _, properties])) => function
                .fields(properties)
                .map(|[basic, detail]| Handle::annotated(basic, detail))
                .filter(|handle| handle.kind != 0),
            Some(("CreateHandleFromBinding" | "CreateHandleFromHeap", _)) => return Err(Unknown::NotAnnotated),
            Some(_) => None,
            None => {
                let inst = value.as_inst().map(|id| &function.body.insts[id]);
                let callee = inst.and_then(|inst| function.callee(inst));
                if !callee.is_some_and(|callee| crate::operations::is_operation(function.module, callee)) {
                    return Err(Unknown::NotFromOperation);
                }
                None
            }
        };
        known.ok_or(Unknown::Reported)
    }

    /// The resource of a library that a value is the variable of, an element of, or loaded from.
    fn loaded(&self, function: &Function<'_>, value: Value) -> Option<&Option<Handle>> {
        self.by_symbol.get(&function.base(value, &[Opcode::Load, Opcode::GetElementPtr]).as_const()?)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declared_handles(&mut self) -> Handles<'a> {
        let mut handles = Handles { by_id: HashMap::default(), by_symbol: HashMap::default() };
        let classes = self.report.resources.chunk_by(|a, b| a.class == b.class);
        for (position, resource) in classes.flat_map(|class| (0..).zip(class)) {
            let key = (resource.class as u64, u64::from(*resource.id));
            let handle = Some(Handle::of(self.module, resource)).filter(|_| !self.faulty_resources.contains(&key));
            handles.by_id.insert((key.0, position), (handle, resource));
            let Some(symbol) = resource.variable(self.module).filter(|_| self.is_library()) else { continue };
            let earlier = handles.by_symbol.insert(symbol, handle).flatten();
            if self.module.as_global(symbol).is_some()
                && earlier.zip(handle).is_some_and(|(earlier, own)| earlier != own)
            {
                let message = format!(
                    "{} has the variable of another resource, which is of a different type",
                    resource.describe()
                );
                self.error(Dxc::SHARED_SYMBOL, &resource.id, message);
            }
        }
        handles
    }

    /// Checks where each handle of a call comes from, and gives the resource behind the first.
    pub(super) fn handles_of(
        &mut self,
        call: &Call<'_>,
        handles: &Handles<'_>,
        faulty: &mut HashSet<Value>,
    ) -> Option<Handle> {
        match call.operation.name {
            "CreateHandle" => self.create_handle(call, handles),
            "CreateHandleFromBinding" => self.handle_from_binding(call),
            "AnnotateHandle" => {
                self.annotation(call);
                return None;
            }
            _ => {}
        }
        let mut first = None;
        for index in (0..call.arguments.len()).filter(|&index| call.operation.operands[index].ty == "Handle") {
            let found = handles.find(call.function, call.arguments[index]);
            first.get_or_insert(found.ok());
            let message = match found {
                Ok(_) | Err(Unknown::Reported) => continue,
                Err(Unknown::NotAnnotated) if self.model >= 6 => {
                    "this handle must go through `AnnotateHandle` before it is used"
                }
                Err(Unknown::NotAnnotated) => "this handle is not made from one of the library's resources",
                Err(Unknown::NotFromOperation) => {
                    "a handle must come straight from the operation that creates or annotates it"
                }
            };
            if faulty.insert(call.arguments[index]) {
                let finding = self.error(Dxc::HANDLE_SOURCE, call.argument(index), message);
                if matches!(call.function.derivation(call.arguments[index]), Some((Opcode::Phi | Opcode::Select, _))) {
                    finding.note("choose between the indices of resources, not between their handles");
                }
            }
        }
        first.flatten()
    }

    fn create_handle(&mut self, call: &Call<'_>, handles: &Handles<'_>) {
        let (Some(class), Some(id)) = (call.integer(1), call.integer(2)) else { return };
        let Some(&(_, resource)) = handles.by_id.get(&(class, id)) else {
            let (index, message) = match ResourceClass::ALL.get(class as usize) {
                Some(_) if self.classes_with_stray_ids.contains(&class) => return,
                Some(class) => (2, format!("the shader declares no {} with id {id}", class.name())),
                None => (1, format!("a resource class is 0, 1, 2 or 3, not {class}")),
            };
            self.error(Dxc::HANDLE_RANGE, call.argument(index), message);
            return;
        };
        let (first, count) = (*resource.lower_bound as u32, *resource.range_size as u32);
        let last = if count == u32::MAX { count } else { first.wrapping_add(count).wrapping_sub(1) };
        let is_single =
            resource.symbol_type(self.module).is_some_and(|ty| without_arrays(self.module, ty).1.is_empty());
        let message = match call.integer(3) {
            Some(index) if !(first..=last).contains(&(index as u32)) => {
                format!("register {index} is outside the range of {} ({})", resource.describe(), resource.binding())
            }
            None if is_single => format!("{} is not an array, so its register must be a constant", resource.describe()),
            _ => return,
        };
        self.error(Dxc::HANDLE_RANGE, call.argument(3), message).at(resource.lower_bound.place(), "bound here");
    }

    fn handle_from_binding(&mut self, call: &Call<'_>) {
        let (Some([first, last]), Some(index)) = (call.fields(1), call.integer(2)) else { return };
        if !(first..=last).contains(&(index as u32)) {
            let message = format!("register {index} is outside the binding, which runs from {first} to {last}");
            self.error(self.since(super::PREVIEW_MODEL, Dxc::HANDLE_RANGE), call.argument(2), message)
                .at(call.argument(1), "the binding");
        }
    }

    fn annotation(&mut self, call: &Call<'_>) {
        let Some([basic]) = call.fields(2) else { return };
        if basic & 0xff == 0 {
            self.error(
                Dxc::HANDLE_RANGE,
                call.argument(2),
                "the low byte of these properties is the kind of resource, and 0 is none",
            );
        } else if basic & REORDER_COHERENT != 0 && self.model < 9 {
            let message =
                format!("reorder coherence, bit 16 of these properties, needs shader model 6.9, not 6.{}", self.model);
            self.error(self.since(9, Dxc::REORDER_MODEL), call.argument(2), message);
        }
    }

    /// What the function's other instructions do with resources and with their dimensions.
    pub(super) fn resource_users(&mut self, function: &Function<'_>, handles: &Handles<'_>) {
        let is_dimensions = |&value: &Value| matches!(function.source(value), Some(("GetDimensions", _)));
        for (id, inst) in function.body.insts.iter() {
            let operands = function.body.operands_of(inst);
            match (inst.opcode, inst.detail) {
                (Opcode::ExtractValue, Detail::Indices(indices)) => {
                    if let Some(("GetDimensions", &[_, handle, _])) = function.source(operands[0])
                        && let (Ok(handle), &[index]) =
                            (handles.find(function, handle), &self.module.number_lists[indices])
                        && !has_dimension(handle, index)
                    {
                        let message =
                            format!("`GetDimensions` gives nothing in field {index} for a `{}`", handle.kind_name());
                        self.error(Dxc::DIMENSIONS_FIELD, function.at(id), message);
                    }
                }
                (Opcode::Call | Opcode::Load | Opcode::GetElementPtr, _) => {}
                (Opcode::Select | Opcode::Ret, _) if operands.iter().any(is_dimensions) => {
                    self.error(
                        Dxc::RESULT_IN_MEMORY,
                        function.at(id),
                        "only `extractvalue` reads what `GetDimensions` gives",
                    );
                }
                _ if self.is_library() => {
                    let is_resource =
                        |&operand: &Value| !function.is_undef(operand) && handles.loaded(function, operand).is_some();
                    if let Some(index) = operands.iter().position(is_resource) {
                        let message = format!(
                            "a resource is only indexed, loaded and made into a handle, so `{}` cannot take it",
                            inst.opcode
                        );
                        self.error(Dxc::RESOURCE_USER, function.operand(id, index), message);
                    }
                }
                _ => {}
            }
        }
    }
}

/// The last field holds the count of a texture's mip levels or samples.
fn has_dimension(resource: Handle, field: u64) -> bool {
    match resource.kind {
        _ if resource.is_buffer() => field == 0,
        kind::TEXTURE_1D => !matches!(field, 1 | 2),
        kind::TEXTURE_1D_ARRAY | kind::TEXTURE_2D | kind::TEXTURE_2D_MS | kind::CUBE => field != 2,
        _ => true,
    }
}
