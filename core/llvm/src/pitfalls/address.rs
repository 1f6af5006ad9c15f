//! What is known of a pointer: its object, and perhaps the offset into it.

use super::{Pass, Site};
use crate::diagnostic::{Part, Place};
use crate::ir::{
    Body, ConstId, ConstKind, Detail, Entity, ExprDetail, GlobalId, GlobalKind, InstId, Linkage, Opcode, Type, TypeId,
    Value, ValueKind,
};

/// Constant expressions are followed this deep.
const MAX_DEPTH: usize = 8;
/// Finding a field's offset costs its position, so later ones count as unknown.
const MAX_FIELD: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Object {
    /// With its number among the function's slots.
    Stack(InstId, u32),
    Heap(InstId),
    Global(GlobalId),
    /// Whatever a parameter points to.
    Parameter(u32),
    Null,
    Undefined,
    Block,
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub object: Object,
    pub offset: Option<i64>,
    /// The `getelementptr` whose first index stepped over the whole object, if this is its result.
    pub stepped_by: Option<InstId>,
}

/// What an object's definition says of it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub size: u64,
    pub align: Option<u64>,
    /// Its type, if it holds just one.
    pub ty: Option<TypeId>,
}

/// Those of a function's instructions.
#[derive(Default)]
pub(super) struct Addresses {
    /// By instruction, a position in `known`. Most have none, which is zero.
    positions: Vec<u32>,
    known: Vec<Address>,
}

impl Address {
    pub fn start_of(object: Object) -> Self {
        Self { object, offset: Some(0), stepped_by: None }
    }
}

impl Addresses {
    pub fn reset(&mut self, body: &Body) {
        self.positions.clear();
        self.positions.resize(body.insts.len(), 0);
        self.known.clear();
    }

    pub fn set(&mut self, inst: InstId, address: Address) {
        self.known.push(address);
        self.positions[inst.index()] = self.known.len() as u32;
    }

    #[inline(always)]
    pub fn of(&self, inst: InstId) -> Option<Address> {
        self.known.get((self.positions[inst.index()] as usize).wrapping_sub(1)).copied()
    }
}

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn address(&self, pointer: Value) -> Option<Address> {
        if let Some(inst) = pointer.as_inst() {
            return self.addresses.of(inst);
        }
        match pointer.kind() {
            ValueKind::Const(constant) => self.constant_address(constant, MAX_DEPTH),
            ValueKind::Arg(index) => Some(Address { object: Object::Parameter(index), offset: None, stepped_by: None }),
            _ => None,
        }
    }

    fn constant_address(&self, id: ConstId, depth: usize) -> Option<Address> {
        let module = self.module;
        let constant = module.constants[id];
        module.ty(constant.ty).is_pointer().then_some(())?;
        let object = match constant.kind {
            ConstKind::Global(global) => Object::Global(global),
            ConstKind::Null | ConstKind::Zero => Object::Null,
            _ if self.is_undefined(Value::constant(id)) => Object::Undefined,
            ConstKind::BlockAddress { .. } => Object::Block,
            ConstKind::Expr(expr) => {
                let (&base, indices) = module.constant_operands(id).split_first()?;
                let base = self.constant_address(base, depth.checked_sub(1)?)?;
                return match (module.exprs[expr].opcode, module.exprs[expr].detail) {
                    (Opcode::BitCast, _) => Some(base),
                    (_, ExprDetail::Gep { element, .. }) => {
                        let indices = indices.iter().map(|&index| Value::constant(index));
                        Some(Address { offset: self.offset(base, element, indices), ..base })
                    }
                    _ => None,
                };
            }
            _ => return None,
        };
        Some(Address::start_of(object))
    }

    /// Of the result of a `getelementptr` or `bitcast`.
    pub(super) fn derive(&mut self, site: Site<'_>, base: Address) {
        let address = match site.inst.detail {
            _ if !self.module.ty(site.inst.ty).is_pointer() => return self.escape(site.block, site.operands[0]),
            Detail::Element(element) if base.offset.is_some() => {
                let offset = self.offset(base, element, site.operands[1..].iter().copied());
                self.check_first_index(site, base, element, Address { offset, stepped_by: None, ..base })
            }
            Detail::Element(_) => Address { stepped_by: None, ..base },
            _ => base,
        };
        self.addresses.set(site.id, address);
    }

    fn offset(&self, base: Address, mut ty: TypeId, indices: impl Iterator<Item = Value>) -> Option<i64> {
        let mut offset = base.offset?;
        for (position, index) in indices.enumerate() {
            let index = self.module.signed(index.as_const()?)?;
            let step = match self.module.ty(ty) {
                _ if position == 0 => self.stride(ty)?.checked_mul(index)?,
                Type::Array { element, .. } => {
                    ty = element;
                    self.stride(ty)?.checked_mul(index)?
                }
                _ => {
                    let field = u64::try_from(index).ok().filter(|&field| field <= MAX_FIELD)? as usize;
                    let start = self.sizes.field_offsets(self.module, ty).nth(field)?;
                    ty = self.module.fields(ty)?[field];
                    start.try_into().ok()?
                }
            };
            offset = offset.checked_add(step)?;
        }
        // Offsets wrap at the width of an index, which can be as little as this.
        Some(offset).filter(|offset| offset.unsigned_abs() >> (self.layout.index_bits(0).clamp(1, 32) - 1) == 0)
    }

    fn stride(&self, ty: TypeId) -> Option<i64> {
        self.sizes.of(ty).filter(|size| !size.scalable)?.alloc_bytes().try_into().ok()
    }

    #[inline]
    pub(super) fn extent(&self, object: Object) -> Option<Extent> {
        let (ty, count, align) = match object {
            Object::Stack(id, _) => {
                let inst = &self.body.insts[id];
                let Detail::Alloca(allocation) = inst.detail else { return None };
                let count = self.body.operands_of(inst).first().map_or(Some(1), |&count| self.unsigned(count))?;
                (allocation.ty, count, allocation.align)
            }
            Object::Heap(id) => {
                let mut factors = self.body.arguments_of(&self.body.insts[id]).iter();
                let size = factors.try_fold(1u64, |size, &factor| size.checked_mul(self.unsigned(factor)?))?;
                return Some(Extent { size, align: None, ty: None });
            }
            Object::Global(id) => {
                let global = &self.module.globals[id];
                // The linker can put a larger one in the place of any other.
                let is_final = global.properties.linkage.is_local() || global.properties.linkage == Linkage::External;
                global.variable()?.initializer.filter(|_| is_final && self.stride(global.value_type) != Some(0))?;
                // A section can align its contents more than they say, as those of Objective-C do.
                (global.value_type, 1, global.properties.align.filter(|_| global.properties.section.is_empty()))
            }
            _ => return None,
        };
        let size = (self.stride(ty)? as u64).checked_mul(count)?;
        Some(Extent { size, align: align.map(|align| align.bytes()), ty: (count == 1).then_some(ty) })
    }

    pub(super) fn is_function(&self, object: Object) -> bool {
        matches!(object, Object::Global(id) if matches!(self.module.globals[id].kind, GlobalKind::Function(_)))
    }

    /// Its name between backticks, and its definition.
    pub(super) fn identify(&self, object: Object) -> (String, Place) {
        let (name, entity) = match object {
            Object::Stack(id, _) | Object::Heap(id) => (self.describe(Value::inst(id)), Entity::Inst(self.id, id)),
            Object::Parameter(index) => (self.describe(Value::arg(index)), Entity::Arg(self.id, index)),
            Object::Global(id) => (self.module.describe_global(id), Entity::Global(id)),
            Object::Null | Object::Undefined | Object::Block => (String::new(), Entity::Global(self.id)),
        };
        (format!("`{name}`"), entity.part(Part::Name))
    }
}
