//! Constant operands that leave an instruction without a meaning.

use super::{Pass, Site};
use crate::diagnostic::rules;
use crate::ir::{ConstId, ConstKind, Opcode, Type, Value};

rules! {
    "Pitfalls: operands";
    /// Dividing by zero is undefined behaviour, in any lane of a vector. So is dividing by `undef` or `poison`, which
    /// could be zero, and dividing the lowest signed number by -1.
    Warning UNDEFINED_DIVISION "undefined-division" => "define i32 @f(i32 %n) {
  %r = udiv i32 %n, 0
  ret i32 %r
}";
    /// A shift by the width of the type or more gives poison, and not zero. Extend the value before shifting it.
    Warning WIDE_SHIFT "shift-too-wide" => "define i16 @f(i16 %n) {
  %r = shl i16 %n, 16
  ret i16 %r
}";
    /// Lanes count from zero. An index past the last gives poison.
    Warning NO_SUCH_LANE "lane-out-of-range" => "define i32 @f(<4 x i32> %lanes) {
  %r = extractelement <4 x i32> %lanes, i32 4
  ret i32 %r
}";
    /// A branch on `undef` or `poison` is undefined behaviour. Each `undef` is a value of its own, so two do not cancel.
    /// A DXIL operation that computes with one gives whatever the driver makes of it.
    Warning UNDEFINED_OPERAND "undefined-operand" => "define void @f() {
  br i1 undef, label %end, label %end
end:
  ret void
}";
}

impl Pass<'_> {
    #[inline]
    pub(super) fn branch(&mut self, site: Site<'_>, condition: Value) {
        if self.is_undefined(condition) {
            let message = format!("a branch on `{}` is undefined behaviour", self.describe(condition));
            self.warn(site, Some(0), &UNDEFINED_OPERAND, message);
        }
    }

    pub(super) fn arithmetic(&mut self, site: Site<'_>, a: Value, b: ConstId) {
        use Opcode::*;
        let (module, opcode) = (self.module, site.inst.opcode);
        let Type::Int(width) = module.scalar(site.inst.ty) else { return };
        let (rule, message) = match opcode {
            Shl | LShr | AShr => {
                let Some(by) = module.uniform_unsigned(b).filter(|&by| by >= width.into()) else { return };
                (&WIDE_SHIFT, format!("shifting an `i{width}` by {by} gives poison"))
            }
            Sub | Xor if module.constants[b].kind == ConstKind::Undef && a.as_const() == Some(b) => {
                (&UNDEFINED_OPERAND, format!("`{opcode}` of two `undef`s is undefined, and not zero"))
            }
            Sub | Xor => return,
            _ => {
                let is_list = matches!(module.constants[b].kind, ConstKind::Aggregate(_) | ConstKind::Splat(_));
                let lanes = if is_list { module.constant_operands(b) } else { &[b] };
                let is_lowest = || width <= 64 && self.unsigned(a) == Some(1 << (width - 1));
                let message = if lanes.iter().any(|&lane| module.uniform_unsigned(lane) == Some(0)) {
                    "division by zero".to_owned()
                } else if lanes.iter().any(|&lane| self.is_undefined(Value::constant(lane))) {
                    "the divisor is undefined, and so may be zero".to_owned()
                } else if matches!(opcode, SDiv | SRem) && module.signed(b) == Some(-1) && is_lowest() {
                    format!("dividing the lowest `i{width}` by -1 overflows")
                } else {
                    return;
                };
                (&UNDEFINED_DIVISION, message)
            }
        };
        if !self.may_be_guarded(site) {
            self.warn(site, Some(1), rule, message);
        }
    }

    pub(super) fn lane_index(&mut self, site: Site<'_>) {
        if let [vector, .., index] = *site.operands
            && let Some((lanes, false)) = self.module.ty(self.type_of(vector)).lanes()
            && let Some(index) = self.unsigned(index).filter(|&index| index >= lanes.into())
        {
            let message = format!("the last lane is {}, so lane {index} gives poison", lanes.saturating_sub(1));
            self.warn(site, Some(site.operands.len() - 1), &NO_SUCH_LANE, message);
        }
    }

    /// `operation` follows `dx.op.`. Those on resources have operands that must be `undef`, and are DXIL's to check.
    pub(super) fn dxil_operation(&mut self, site: Site<'_>, operation: &[u8]) {
        const COMPUTING: [&str; 9] = [
            "unary",
            "binary",
            "tertiary",
            "quaternary",
            "dot",
            "isSpecialFloat",
            "discard",
            "waveActive",
            "waveReadLane",
        ];
        let is = |class: &str| operation.starts_with(class.as_bytes());
        let first = match () {
            () if COMPUTING.into_iter().any(is) => 2,
            () if is("storeOutput") || is("storePatchConstant") => site.operands.len() - 1,
            () => return,
        };
        if let Some(operand) = (first..site.operands.len()).find(|&operand| self.is_undefined(site.operands[operand])) {
            let message = "this operand is undefined, which often means a variable that was never set".to_owned();
            self.warn(site, Some(operand), &UNDEFINED_OPERAND, message);
        }
    }
}
