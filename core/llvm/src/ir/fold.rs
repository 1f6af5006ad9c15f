//! What LLVM makes of a constant as it reads it. It works out expressions, and has one form for each value, so that
//! `i32 zeroinitializer`, `i32 0` and `sub (i32 1, i32 1)` are the same constant.
//!
//! The model keeps what is written, and notes the folded form beside it when a constant is first made.

use num_bigint::BigInt;

use super::eval::{self, NoNumber, Number};
use super::{ConstId, ConstKind, Constant, Expr, ExprDetail, Module, Opcode, Type, TypeId};

/// A few words of text can ask for millions of lanes or bits. Larger values stay as they are written.
const MAX_LANES: u32 = 256;
const MAX_BITS: u32 = 4096;

impl Module {
    /// The constant that LLVM has in place of this one. Equal values have equal ids, as far as LLVM can tell.
    #[inline]
    pub fn folded(&self, id: ConstId) -> ConstId {
        if may_fold(self.constants[id].kind) { self.foldings.get(&id).copied().unwrap_or(id) } else { id }
    }

    /// Whether the constant folds to the zero, the null or the `none` of its type.
    pub fn folds_to_zero(&self, id: ConstId) -> bool {
        match self.constants[self.folded(id)].kind {
            ConstKind::Int(0) | ConstKind::Float { low: 0, high: 0 } => true,
            ConstKind::Zero | ConstKind::Null | ConstKind::None => true,
            ConstKind::WideInt(words) => self.number_lists[words] == [0],
            _ => false,
        }
    }

    /// Called once for each new constant, whose operands have been folded before.
    #[inline(never)]
    pub(super) fn note_folding(&mut self, id: ConstId) {
        let Constant { ty, kind } = self.constants[id];
        let folded = match kind {
            ConstKind::Zero => Some(self.zero(ty)),
            ConstKind::Bytes(bytes) => self.bytes(bytes).iter().all(|&byte| byte == 0).then(|| self.zero(ty)),
            ConstKind::Aggregate(_) => self.fold_aggregate(id),
            ConstKind::Splat(lane) => self.fold_splat(ty, self.folded(lane)),
            ConstKind::Expr(expr) => self.fold_expression(id, self.exprs[expr]),
            _ => None,
        };
        if let Some(folded) = folded.map(|folded| self.folded(folded)).filter(|&folded| folded != id) {
            self.foldings.insert(id, folded);
        }
    }

    fn zero(&mut self, ty: TypeId) -> ConstId {
        match self.ty(ty) {
            Type::Int(_) | Type::Byte(_) => self.int_constant(ty, 0),
            Type::Float(_) => self.float_constant(ty, 0),
            Type::Pointer { .. } => self.constant(ty, ConstKind::Null),
            Type::Token => self.constant(ty, ConstKind::None),
            _ => self.constant(ty, ConstKind::Zero),
        }
    }

    fn kind_of(&self, id: ConstId) -> ConstKind {
        self.constants[id].kind
    }

    fn folded_operands(&self, id: ConstId) -> Vec<ConstId> {
        self.constant_operands(id).iter().map(|&operand| self.folded(operand)).collect()
    }

    fn aggregate(&mut self, ty: TypeId, parts: &[ConstId]) -> ConstId {
        let parts = self.constant_lists.intern(parts);
        self.constant(ty, ConstKind::Aggregate(parts))
    }

    /// An aggregate that is all zero, all `undef` or all `poison` is that one word.
    fn fold_uniform(&mut self, ty: TypeId, parts: &[ConstId]) -> Option<ConstId> {
        if parts.iter().all(|&part| self.folds_to_zero(part)) {
            return Some(self.zero(ty));
        }
        let is_all = |kind: &ConstKind| parts.iter().all(|&part| self.kind_of(part) == *kind);
        [ConstKind::Undef, ConstKind::Poison].into_iter().find(is_all).map(|kind| self.constant(ty, kind))
    }

    fn fold_aggregate(&mut self, id: ConstId) -> Option<ConstId> {
        let (ty, parts) = (self.constants[id].ty, self.folded_operands(id));
        if let Some(uniform) = self.fold_uniform(ty, &parts) {
            return Some(uniform);
        }
        if matches!(self.ty(ty), Type::Array { element, .. } if self.is_character(element))
            && let Some(bytes) = parts.iter().map(|&part| Some(self.unsigned(part)? as u8)).collect::<Option<Vec<_>>>()
        {
            let bytes = self.strings.intern(&bytes);
            return Some(self.constant(ty, ConstKind::Bytes(bytes)));
        }
        (parts != self.constant_operands(id)).then(|| self.aggregate(ty, &parts))
    }

    fn fold_splat(&mut self, ty: TypeId, lane: ConstId) -> Option<ConstId> {
        self.fold_uniform(ty, &[lane]).or_else(|| Some(self.aggregate(ty, &vec![lane; self.lane_count(ty)?])))
    }

    fn lane_count(&self, ty: TypeId) -> Option<usize> {
        if let Some((len @ ..=MAX_LANES, false)) = self.ty(ty).lanes() { Some(len as usize) } else { None }
    }

    /// A lane, field or element of a folded constant. `ty` is its type.
    fn part(&mut self, id: ConstId, index: u64, ty: TypeId) -> Option<ConstId> {
        let index = usize::try_from(index).ok()?;
        match self.kind_of(id) {
            ConstKind::Aggregate(parts) => self.constant_lists[parts].get(index).copied(),
            ConstKind::Bytes(bytes) => Some(self.int_constant(ty, (*self.bytes(bytes).get(index)?).into())),
            ConstKind::Zero => Some(self.zero(ty)),
            kind @ (ConstKind::Undef | ConstKind::Poison) => Some(self.constant(ty, kind)),
            _ => None,
        }
    }

    fn lanes(&mut self, id: ConstId) -> Option<Vec<ConstId>> {
        let ty = self.constants[id].ty;
        (0..self.lane_count(ty)?).map(|index| self.part(id, index as u64, self.scalar_id(ty))).collect()
    }

    fn fold_expression(&mut self, id: ConstId, expr: Expr) -> Option<ConstId> {
        let (ty, operands) = (self.constants[id].ty, self.folded_operands(id));
        self.simplify(ty, expr, &operands).or_else(|| {
            let operands = self.constant_lists.intern(&operands);
            (operands != expr.operands).then(|| self.expr_constant(ty, Expr { operands, ..expr }))
        })
    }

    fn simplify(&mut self, ty: TypeId, expr: Expr, operands: &[ConstId]) -> Option<ConstId> {
        match (expr.opcode, expr.detail, operands) {
            (_, ExprDetail::Gep { in_range, .. }, &[base, ref indices @ ..]) => match self.kind_of(base) {
                kind @ (ConstKind::Undef | ConstKind::Poison) => Some(self.constant(ty, kind)),
                _ if in_range.is_some() || self.constants[base].ty != ty => None,
                _ => indices.iter().all(|&index| self.folds_to_zero(index)).then_some(base),
            },
            (Opcode::ExtractValue, ExprDetail::Indices(indices), &[whole]) => {
                let indices = self.number_lists[indices].to_vec();
                indices.into_iter().try_fold(whole, |outer, index| {
                    self.part(outer, index, self.aggregate_part(self.constants[outer].ty, &[index]).ok()?)
                })
            }
            (Opcode::ExtractElement, _, &[vector, index]) => {
                let lane = self.lanes(vector)?.get(usize::try_from(self.unsigned(index)?).ok()?).copied();
                Some(lane.unwrap_or_else(|| self.constant(ty, ConstKind::Poison)))
            }
            (Opcode::InsertElement, _, &[vector, lane, index]) => {
                let mut lanes = self.lanes(vector)?;
                *lanes.get_mut(usize::try_from(self.unsigned(index)?).ok()?)? = lane;
                Some(self.aggregate(ty, &lanes))
            }
            (Opcode::ShuffleVector, _, &[left, right, mask]) => {
                let both = [self.lanes(left)?, self.lanes(right)?].concat();
                let open = self.constant(self.scalar_id(ty), ConstKind::Poison);
                let mask = self.lanes(mask)?;
                let pick = |&index: &ConstId| self.unsigned(index).and_then(|index| both.get(index as usize).copied());
                let lanes: Vec<_> = mask.iter().map(|index| pick(index).unwrap_or(open)).collect();
                Some(self.aggregate(ty, &lanes))
            }
            (Opcode::InsertValue, ..) => None,
            _ => self.compute(ty, expr, operands).or_else(|| self.compute_each_lane(ty, expr, operands)),
        }
    }

    fn compute_each_lane(&mut self, ty: TypeId, expr: Expr, operands: &[ConstId]) -> Option<ConstId> {
        let count = self.lane_count(ty)?;
        let columns = operands.iter().map(|&operand| self.lanes(operand).filter(|lanes| lanes.len() == count));
        let columns: Vec<_> = columns.collect::<Option<_>>()?;
        let lanes = (0..count).map(|index| {
            let operands: Vec<_> = columns.iter().map(|lanes| lanes[index]).collect();
            self.compute(self.scalar_id(ty), expr, &operands)
        });
        let lanes: Vec<_> = lanes.collect::<Option<_>>()?;
        Some(self.aggregate(ty, &lanes))
    }

    /// A cast, a comparison, a `select` or arithmetic, where the operands settle it as a whole.
    fn compute(&mut self, ty: TypeId, expr: Expr, operands: &[ConstId]) -> Option<ConstId> {
        use Opcode::*;
        let is_poison = operands.iter().any(|&operand| self.kind_of(operand) == ConstKind::Poison);
        let outcome = match (expr.opcode, expr.detail, operands) {
            (Select, _, &[condition, yes, no]) => return Some(if self.unsigned(condition)? == 0 { no } else { yes }),
            _ if is_poison => Err(NoNumber::Poison),
            (BitCast, _, &[same]) if self.constants[same].ty == ty => return Some(same),
            (ZExt | SExt | UiToFp | SiToFp, _, &[only]) if self.kind_of(only) == ConstKind::Undef => {
                return Some(self.zero(ty));
            }
            (_, _, &[only]) if self.kind_of(only) == ConstKind::Undef => {
                return Some(self.constant(ty, ConstKind::Undef));
            }
            (FNeg, _, &[only]) => eval::negate(&self.number(only)?),
            // The null of one address space need not be that of another.
            (AddrSpaceCast, ..) => return None,
            (_, _, &[only]) if self.folds_to_zero(only) => return Some(self.zero(ty)),
            (_, _, &[_]) if self.ty(ty).literal_bits().is_some_and(|bits| bits > MAX_BITS) => return None,
            (opcode, _, &[only]) => eval::cast(opcode, &self.number(only)?, self.ty(ty)),
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, &[left, right]) if self.folds_to_zero(right) => {
                return Some(left);
            }
            (Add | Or | Xor, _, &[left, right]) if self.folds_to_zero(left) => return Some(right),
            (Mul | And, ..) if operands.iter().any(|&operand| self.folds_to_zero(operand)) => {
                return Some(self.zero(ty));
            }
            (Mul | UDiv | SDiv, _, &[left, right]) if self.unsigned(right) == Some(1) => return Some(left),
            (_, ExprDetail::Predicate(predicate), &[left, right]) => {
                eval::compare(predicate, &self.number(left)?, &self.number(right)?)
            }
            (opcode, _, &[left, right]) => eval::binary(opcode, &self.number(left)?, &self.number(right)?),
            _ => return None,
        };
        match outcome {
            Ok(Number::Float(_, bits)) => Some(self.float_constant(ty, bits)),
            Ok(integer) => Some(self.big_constant(ty, &integer.signed())),
            Err(NoNumber::Poison) => Some(self.constant(ty, ConstKind::Poison)),
            Err(NoNumber::Unsuited) => None,
        }
    }

    fn number(&self, id: ConstId) -> Option<Number> {
        let Constant { ty, kind } = self.constants[id];
        let value = match (kind, self.ty(ty)) {
            (ConstKind::Float { low, high }, Type::Float(kind)) => {
                return Some(Number::Float(kind, u128::from(high) << 64 | u128::from(low)));
            }
            (ConstKind::Int(value), _) => BigInt::from(value),
            (ConstKind::WideInt(words), _) => self.wide_value(words),
            _ => return None,
        };
        Some(Number::wrapping(self.ty(ty).literal_bits().filter(|&bits| bits <= MAX_BITS)?, value))
    }
}

#[inline]
pub(super) fn may_fold(kind: ConstKind) -> bool {
    use ConstKind::*;
    matches!(kind, Zero | Bytes(_) | Aggregate(_) | Splat(_) | Expr(_))
}
