//! Constants.

use num_bigint::BigInt;

use super::canonical::Filling;
use super::writer::Writer;
use super::{float, upgrade};
use crate::ir::{
    ConstId, ConstKind, Constant, Expr, ExprDetail, Flags, InRange, InlineAsm, Opcode, StructBody, Type, TypeId,
    sign_extend,
};
use crate::limits::MAX_INTEGER_DIGITS;

/// The first release that prints `splat (...)`.
const SPLAT_SINCE: u8 = 20;

impl Writer<'_> {
    pub fn typed_constant(&mut self, id: ConstId) {
        self.ty(self.module.constants[id].ty);
        self.put(" ");
        self.constant(id);
    }

    pub fn constant(&mut self, id: ConstId) {
        let is_folded = self.canonical.is_some() && self.module.is_text();
        let id = if is_folded && matches!(self.module.constants[id].kind, ConstKind::Expr(_)) {
            self.module.folded(id)
        } else {
            id
        };
        let Constant { ty, kind } = self.module.constants[id];
        match (kind, self.filling(id)) {
            (ConstKind::Int(value), _) => self.integer(ty, value),
            (ConstKind::Global(global), _) => self.global_name(global),
            (ConstKind::Zero, _) | (_, Filling::Zero) => self.zero(ty),
            (ConstKind::Undef, _) | (_, Filling::Undef) => self.put("undef"),
            (ConstKind::Poison, _) | (_, Filling::Poison) => self.put("poison"),
            _ => self.nested(|w| w.larger_constant(id)),
        }
    }

    fn filling(&self, id: ConstId) -> Filling {
        self.canonical.map_or(Filling::Other, |_| Filling::of(self.module, id))
    }

    fn integer(&mut self, ty: TypeId, value: u64) {
        match self.module.ty(ty) {
            Type::Int(1) => self.put(if value == 0 { "false" } else { "true" }),
            Type::Int(bits @ 2..=64) | Type::Byte(bits @ 1..=64) => self.signed(sign_extend(value, bits)),
            _ => self.unsigned(value),
        }
    }

    fn zero(&mut self, ty: TypeId) {
        match self.module.ty(ty) {
            Type::Int(_) | Type::Byte(_) => self.integer(ty, 0),
            Type::Float(kind) => self.put(&float::literal(kind, 0, self.release)),
            Type::Pointer { .. } => self.put("null"),
            Type::Token => self.put("none"),
            Type::Vector { element, .. } if self.module.ty(element).is_pointer() && self.prints_null_splat() => {
                self.put("splat (");
                self.ty(element);
                self.put(" null)");
            }
            _ => self.put("zeroinitializer"),
        }
    }

    /// Whether a vector of null pointers is `splat (ptr null)`.
    fn prints_null_splat(&self) -> bool {
        self.release >= 23 && (self.canonical.is_some() || !self.module.is_text())
    }

    fn larger_constant(&mut self, id: ConstId) {
        let module = self.module;
        let Constant { ty, kind } = module.constants[id];
        match (kind, module.ty(ty)) {
            (ConstKind::WideInt(words), _) => self.wide_integer(&module.number_lists[words]),
            (ConstKind::Float { low, high }, Type::Float(kind)) => {
                self.put(&float::literal(kind, u128::from(high) << 64 | u128::from(low), self.release));
            }
            (ConstKind::Null, _) => self.put("null"),
            (ConstKind::None, _) => self.put("none"),
            (ConstKind::Aggregate(lanes), Type::Vector { .. }) => self.vector(id, &module.constant_lists[lanes]),
            (ConstKind::Aggregate(parts), _) => self.aggregate(ty, &module.constant_lists[parts]),
            (ConstKind::Bytes(bytes), _) => {
                self.put("c");
                self.quoted(bytes);
            }
            (ConstKind::Splat(lane), _) => self.splat(ty, lane),
            (ConstKind::Expr(expr), _) => self.expression(ty, module.exprs[expr]),
            (ConstKind::BlockAddress { function, block }, _) => {
                self.put("blockaddress(");
                self.global_name(function);
                self.local_name(", %", function, block);
                self.put(")");
            }
            (ConstKind::DsoLocalEquivalent(function), _) => {
                self.put("dso_local_equivalent ");
                self.constant(function);
            }
            (ConstKind::NoCfi(function), _) => {
                self.put("no_cfi ");
                self.constant(function);
            }
            (ConstKind::PtrAuth(parts), _) => self.signed_pointer(&module.constant_lists[parts]),
            (ConstKind::InlineAsm(asm), _) => self.inline_asm(&module.inline_asms[asm]),
            _ => self.put("<unknown>"),
        }
    }

    /// Two's complement words, the lowest first.
    pub fn wide_integer(&mut self, words: &[u64]) {
        // A word holds about 19 digits. Decimal costs the square of the length, so longer numbers are hexadecimal.
        if words.len() * 20 > MAX_INTEGER_DIGITS {
            self.put("s0x");
            return self.separated("", words.iter().rev(), |w, word| write!(w, "{word:016X}"));
        }
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        write!(self, "{}", BigInt::from_signed_bytes_le(&bytes));
    }

    fn typed_constants(&mut self, parts: &[ConstId]) {
        self.list(parts, |w, &part| w.typed_constant(part));
    }

    fn aggregate(&mut self, ty: TypeId, parts: &[ConstId]) {
        let module = self.module;
        let packed = match module.ty(ty) {
            Type::Array { element, .. } => return self.array(element, parts),
            Type::Struct { packed, .. } => packed,
            Type::Named(named) => matches!(module.structs[named].body, StructBody::Fields { packed: true, .. }),
            _ => false,
        };
        self.braces(packed, parts.is_empty(), |w| w.typed_constants(parts));
    }

    fn array(&mut self, element: TypeId, parts: &[ConstId]) {
        if self.module.is_character(element) && self.canonical.is_some() {
            let bytes: Option<Vec<u8>> = parts.iter().map(|&part| Some(self.module.unsigned(part)? as u8)).collect();
            if let Some(bytes) = bytes {
                self.put("c");
                return self.quoted_bytes(&bytes);
            }
        }
        self.put("[");
        self.typed_constants(parts);
        self.put("]");
    }

    fn vector(&mut self, id: ConstId, lanes: &[ConstId]) {
        let is_repeated = match self.canonical {
            Some(_) => self.filling(id) == Filling::Repeated,
            None => !self.module.is_text() && !lanes.is_empty() && lanes.iter().all(|lane| *lane == lanes[0]),
        };
        if is_repeated && self.prints_splat(lanes[0]) {
            return self.splat_of(lanes[0]);
        }
        self.put("<");
        self.typed_constants(lanes);
        self.put(">");
    }

    fn prints_splat(&self, lane: ConstId) -> bool {
        let kind = self.module.constants[self.module.folded(lane)].kind;
        self.release >= SPLAT_SINCE
            && matches!(kind, ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float { .. })
    }

    fn splat_of(&mut self, lane: ConstId) {
        self.put("splat (");
        self.typed_constant(lane);
        self.put(")");
    }

    fn splat(&mut self, ty: TypeId, lane: ConstId) {
        // Bitcode has a splat only where its writer held one, and that writer prints it.
        let is_kept = self.canonical.is_none() || !self.module.is_text() || self.prints_splat(lane);
        match self.module.ty(ty).lanes().filter(|_| !is_kept) {
            None => self.splat_of(lane),
            Some((len, false)) => {
                self.put("<");
                self.list(0..len, |w, _| w.typed_constant(lane));
                self.put(">");
            }
            Some((len, true)) => {
                self.put("shufflevector (");
                self.ty(ty);
                self.put(" insertelement (");
                self.ty(ty);
                self.put(" poison, ");
                self.typed_constant(lane);
                self.put(", i64 0), ");
                self.ty(ty);
                self.number(" poison, <vscale x ", len, " x i32> zeroinitializer)");
            }
        }
    }

    /// The value in every lane, if the expression is the idiom that fills a scalable vector.
    fn shuffled_splat(&self, expr: Expr) -> Option<ConstId> {
        let module = self.module;
        let (Opcode::ShuffleVector, &[filled, other, mask]) = (expr.opcode, &module.constant_lists[expr.operands])
        else {
            return None;
        };
        let ConstKind::Expr(insertion) = module.constants[filled].kind else { return None };
        let &[empty, lane, index] = module.constant_operands(filled) else { return None };
        let is_unset = |id: ConstId| matches!(module.constants[id].kind, ConstKind::Undef | ConstKind::Poison);
        let is_idiom = module.exprs[insertion].opcode == Opcode::InsertElement
            && is_unset(empty)
            && is_unset(other)
            && module.unsigned(index) == Some(0)
            && self.filling(mask) == Filling::Zero;
        (is_idiom && self.prints_splat(lane)).then_some(lane)
    }

    fn expression(&mut self, ty: TypeId, expr: Expr) {
        if let Some(lane) = self.shuffled_splat(expr) {
            return self.splat_of(lane);
        }
        let module = self.module;
        self.put(expr.opcode.name());
        self.flags(expr.flags);
        match expr.detail {
            ExprDetail::Predicate(predicate) => self.spaced(predicate.name()),
            ExprDetail::Gep { in_range: Some(InRange::Bytes(low, high)), .. } => {
                write!(self, " inrange({low}, {high})")
            }
            _ => {}
        }
        self.put(" (");
        let mut marked = None;
        if let ExprDetail::Gep { element, in_range } = expr.detail {
            self.ty(element);
            self.put(", ");
            marked = in_range;
        }
        self.list(module.constant_lists[expr.operands].iter().zip(0..), |w, (&operand, index)| {
            w.put_if(marked == Some(InRange::Operand(index)), "inrange ");
            w.ty(module.constants[operand].ty);
            w.put(" ");
            if expr.opcode == Opcode::ShuffleVector && index == 2 { w.mask(operand) } else { w.constant(operand) }
        });
        if let ExprDetail::Indices(indices) = expr.detail {
            self.put(", ");
            self.list(&module.number_lists[indices], |w, &index| w.unsigned(index));
        }
        if expr.opcode.is_cast() {
            self.put(" to ");
            self.ty(ty);
        }
        self.put(")");
    }

    /// The flags that follow an opcode, each with a space in front.
    pub fn flags(&mut self, mut flags: Flags) {
        if flags.contains(Flags::INBOUNDS) {
            flags.remove(Flags::NUSW);
        }
        for &(keyword, flag) in Flags::KEYWORDS {
            if flags.is_empty() {
                return;
            }
            if flags.contains(flag) {
                flags.remove(flag);
                self.spaced(keyword);
            }
        }
    }

    /// LLVM holds the mask of a shuffle as plain numbers: it is never a splat, and has one way to leave a lane open.
    pub fn mask(&mut self, id: ConstId) {
        let id = if self.canonical.is_some() { self.module.folded(id) } else { id };
        let open = if self.release >= 17 { "poison" } else { "undef" };
        let lane = |w: &mut Self, id| match w.filling(id) {
            Filling::Undef | Filling::Poison => w.put(open),
            _ => w.constant(id),
        };
        let Constant { ty, kind } = self.module.constants[id];
        let is_listed = matches!(kind, ConstKind::Aggregate(_) | ConstKind::Splat(_)) && self.canonical.is_some();
        let (Some((len, false)), Filling::Repeated | Filling::Other, true) =
            (self.module.ty(ty).lanes(), self.filling(id), is_listed)
        else {
            return lane(self, id);
        };
        self.put("<");
        self.list(self.module.constant_operands(id).iter().cycle().take(len as usize), |w, &id| {
            w.put("i32 ");
            lane(w, id);
        });
        self.put(">");
    }

    fn signed_pointer(&mut self, mut parts: &[ConstId]) {
        let is_null = |id| self.module.unsigned(id) == Some(0) || self.module.constants[id].kind == ConstKind::Null;
        while parts.len() > 2 && is_null(parts[parts.len() - 1]) {
            parts = &parts[..parts.len() - 1];
        }
        self.put("ptrauth (");
        self.typed_constants(parts);
        self.put(")");
    }

    fn inline_asm(&mut self, asm: &InlineAsm) {
        self.put("asm ");
        self.put_if(asm.side_effects, "sideeffect ");
        self.put_if(asm.align_stack, "alignstack ");
        self.put_if(asm.intel_dialect, "inteldialect ");
        self.put_if(asm.can_unwind, "unwind ");
        self.quoted_bytes(&upgrade::inline_assembly(self.module, self.module.bytes(asm.text)));
        self.put(", ");
        self.quoted(asm.constraints);
    }
}
