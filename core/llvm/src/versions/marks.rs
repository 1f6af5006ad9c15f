//! The version-bound constructs inside types and constants. Those have no place of their own, so each is marked
//! with all that it holds, and the census finds the things that use it.

use super::construct::Construct;
use crate::ir::{
    Allocation, Body, ConstId, ConstKind, Detail, ExprDetail, Flags, InRange, Inst, Module, Opcode, Type, TypeId,
};

/// A mark is a set of positions in `constructs`.
pub(super) struct Marks {
    pub constructs: Vec<Construct>,
    /// Those whose uses are still looked for.
    pub wanted: u64,
    /// By id. They end early, and mostly are empty, where the rest have no mark.
    types: Vec<u64>,
    constants: Vec<u64>,
}

impl Marks {
    pub fn new(module: &Module, is_bound: impl Fn(Construct) -> bool) -> Self {
        let mut marks = Self { constructs: Vec::new(), wanted: 0, types: Vec::new(), constants: Vec::new() };
        // Parts precede what they are part of.
        for (id, &ty) in module.types.iter() {
            let own = type_construct(ty).filter(|&it| is_bound(it)).map_or(0, |construct| marks.mark(construct));
            let all = own | marks.of_type_parts(module, ty);
            set(&mut marks.types, id.index(), all);
        }
        for (id, constant) in module.constants.iter() {
            let own = constant_constructs(module, constant.kind).into_iter().flatten().filter(|&it| is_bound(it));
            let mut all = own.fold(0, |all, construct| all | marks.mark(construct));
            if marks.wanted != 0 {
                all |= marks.of_type(constant.ty);
                all |= module.constant_operands(id).iter().fold(0, |all, &operand| all | marks.of_constant(operand));
                set(&mut marks.constants, id.index(), all);
            }
        }
        marks
    }

    /// The table has fewer than 64 constructs of these kinds.
    fn mark(&mut self, construct: Construct) -> u64 {
        let position = self.constructs.iter().position(|&known| known == construct).unwrap_or_else(|| {
            self.constructs.push(construct);
            self.constructs.len() - 1
        });
        self.wanted |= 1 << position;
        1 << position
    }

    #[inline]
    pub fn of_type(&self, id: TypeId) -> u64 {
        self.types.get(id.index()).copied().unwrap_or(0)
    }

    pub fn of_types(&self, types: &[TypeId]) -> u64 {
        types.iter().fold(0, |all, &ty| all | self.of_type(ty))
    }

    fn of_type_parts(&self, module: &Module, ty: Type) -> u64 {
        match ty {
            _ if self.types.is_empty() => 0,
            Type::Pointer { pointee: Some(part), .. } => self.of_type(part),
            Type::Array { element, .. } | Type::Vector { element, .. } => self.of_type(element),
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => self.of_types(&module.type_lists[types]),
            Type::Function(it) => self.of_type(it.result) | self.of_types(&module.type_lists[it.params]),
            _ => 0,
        }
    }

    #[inline]
    pub fn of_constant(&self, id: ConstId) -> u64 {
        self.constants.get(id.index()).copied().unwrap_or(0)
    }

    #[inline]
    pub fn of_inst(&self, body: &Body, inst: &Inst) -> u64 {
        let written =
            if let Detail::Element(ty) | Detail::Alloca(Allocation { ty, .. }) = inst.detail { ty } else { inst.ty };
        let constants = body.operands_of(inst).iter().filter_map(|operand| operand.as_const());
        constants.fold(self.of_type(written), |all, id| all | self.of_constant(id))
    }
}

fn set(marks: &mut Vec<u64>, index: usize, mark: u64) {
    if mark != 0 {
        marks.resize(index, 0);
        marks.push(mark);
    }
}

fn type_construct(ty: Type) -> Option<Construct> {
    match ty {
        Type::Target { .. } => Some(Construct::TargetType),
        Type::Byte(_) => Some(Construct::ByteType),
        Type::X86Mmx => Some(Construct::MmxType),
        _ => None,
    }
}

#[inline]
fn constant_constructs(module: &Module, kind: ConstKind) -> [Option<Construct>; 2] {
    match kind {
        ConstKind::Splat(_) => [Some(Construct::Splat), None],
        ConstKind::PtrAuth(parts) => [
            Some(Construct::PtrAuth),
            (module.constant_lists[parts].len() > 4).then_some(Construct::DeactivationSymbol),
        ],
        ConstKind::InlineAsm(asm) => {
            let mut constraints = module.bytes(module.inline_asms[asm].constraints).split(|&byte| byte == b',');
            [constraints.any(|constraint| constraint.starts_with(b"!")).then_some(Construct::LabelConstraint), None]
        }
        ConstKind::Expr(expr) => {
            let expr = module.exprs[expr];
            let in_range = match expr.detail {
                ExprDetail::Gep { in_range: Some(InRange::Operand(_)), .. } => Some(Construct::InRangeOperand),
                ExprDetail::Gep { in_range: Some(InRange::Bytes(..)), .. } => Some(Construct::InRangeBytes),
                _ => None,
            };
            let has_new_flag = expr.flags.contains(Flags::NUW) || expr.flags == Flags::NUSW;
            match expr.opcode {
                Opcode::GetElementPtr => [in_range, has_new_flag.then_some(Construct::GepFlagInConstant)],
                opcode => [Some(Construct::Expression(opcode)), None],
            }
        }
        _ => [None, None],
    }
}
