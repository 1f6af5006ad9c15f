//! Instructions, but for terminators and calls. Operands are pushed in the order of the text.

use super::function::Head;
use super::operators::{CASTS, alignment, binary_opcode, comparison, flag_if, flags, ordering};
use super::words::{Result, Words, bit, choose, lookup, malformed, undefined, unrotate};
use super::{Reader, Typed};
use crate::bitcode::codes::function::*;
use crate::ir::{Access, Allocation, Detail, Flags, Opcode, Ordering, RmwOp, Symbol, TypeId, Value};

impl Reader<'_> {
    #[inline]
    pub(super) fn push(&mut self, value: Value) {
        self.function.body.operands.push(value);
    }

    #[inline]
    pub(super) fn push_typed(&mut self, words: &mut Words<'_>) -> Result<TypeId> {
        let Typed { value, ty } = self.typed_value(words)?;
        self.push(value);
        Ok(ty)
    }

    #[inline]
    pub(super) fn push_value(&mut self, words: &mut Words<'_>, ty: TypeId) -> Result {
        let value = self.value(words, ty)?;
        self.push(value);
        Ok(())
    }

    /// The type of a result. Were it `void`, the values after it would be numbered wrongly.
    #[inline]
    pub(super) fn result_type(&self, words: &mut Words<'_>) -> Result<TypeId> {
        let ty = self.next_type(words)?;
        if ty == TypeId::VOID { Err(self.mistyped(ty, "a type for its result")) } else { Ok(ty) }
    }

    #[inline]
    pub(super) fn instruction(&mut self, code: u32, mut words: Words<'_>) -> Result<Head> {
        let words = &mut words;
        let flagged = |opcode, ty, word| Head { flags: flags(opcode, word), ..Head::new(opcode, ty) };
        let head = match code {
            LOAD | LOADATOMIC => self.load(code, words)?,
            STORE | STORE_OLD | STOREATOMIC | STOREATOMIC_OLD => self.store(code, words)?,
            GEP | GEP_OLD | INBOUNDS_GEP_OLD => self.gep(code, words)?,
            ALLOCA => self.alloca(words)?,
            PHI => self.phi(words)?,
            CMPXCHG | CMPXCHG_OLD => self.compare_exchange(code, words)?,
            ATOMICRMW | ATOMICRMW_OLD => self.read_modify_write(code, words)?,
            BINOP => {
                let ty = self.push_typed(words)?;
                self.push_value(words, ty)?;
                flagged(binary_opcode(words.next()?, self.module.scalar(ty).is_float())?, ty, words.or_zero())
            }
            UNOP => {
                let ty = self.push_typed(words)?;
                flagged(choose(&[Opcode::FNeg], words.next()?, "unary operator")?, ty, words.or_zero())
            }
            CAST => {
                let (from, ty) = (self.push_typed(words)?, self.result_type(words)?);
                flagged(self.cast_opcode(words.next()?, from, ty)?, ty, words.or_zero())
            }
            CMP | CMP2 => {
                let ty = self.push_typed(words)?;
                self.push_value(words, ty)?;
                let (opcode, predicate) = comparison(words.next()?)?;
                let head = flagged(opcode, self.module.shaped_like(ty, TypeId::I1), words.or_zero());
                Head { detail: Detail::Predicate(predicate), ..head }
            }
            SELECT | VSELECT => {
                let yes = self.typed_value(words)?;
                let no = self.value(words, yes.ty)?;
                let condition =
                    if code == SELECT { self.value(words, TypeId::I1)? } else { self.typed_value(words)?.value };
                self.function.body.operands.extend([condition, yes.value, no]);
                flagged(Opcode::Select, yes.ty, words.or_zero())
            }
            EXTRACTELT => {
                let vector = self.push_typed(words)?;
                self.push_typed(words)?;
                Head::new(Opcode::ExtractElement, self.module.lane_type(vector))
            }
            INSERTELT => {
                let vector = self.push_typed(words)?;
                self.push_value(words, self.module.lane_type(vector))?;
                self.push_typed(words)?;
                Head::new(Opcode::InsertElement, vector)
            }
            SHUFFLEVEC => {
                let vector = self.push_typed(words)?;
                self.push_value(words, vector)?;
                let mask = self.push_typed(words)?;
                Head::new(Opcode::ShuffleVector, self.module.shuffle_type(vector, mask))
            }
            EXTRACTVAL | INSERTVAL => self.aggregate_access(code, words)?,
            FREEZE => Head::new(Opcode::Freeze, self.push_typed(words)?),
            VAARG => {
                let ty = self.next_type(words)?;
                let list = self.value_of_type(self.value_number(words.next()?), ty)?;
                self.push(list);
                Head::new(Opcode::VaArg, self.result_type(words)?)
            }
            FENCE => {
                let ordering = Some(ordering(words.next()?)?);
                let access = Access { ordering, scope: self.sync_scope(words.next()?)?, ..Access::default() };
                Head { detail: Detail::Access(access), ..Head::new(Opcode::Fence, TypeId::VOID) }
            }
            _ => return self.control(code, words),
        };
        self.note_surplus(*words);
        Ok(head)
    }

    /// Before LLVM 3.4 had `addrspacecast`, `bitcast` did its work.
    #[inline]
    pub(super) fn cast_opcode(&self, code: u64, from: TypeId, to: TypeId) -> Result<Opcode> {
        let opcode = choose(CASTS, code, "cast")?;
        let spaces = || self.module.address_space(from).zip(self.module.address_space(to));
        let is_old = opcode == Opcode::BitCast && self.provenance.producer.is_none();
        Ok(if is_old && spaces().is_some_and(|(from, to)| from != to) { Opcode::AddrSpaceCast } else { opcode })
    }

    fn aggregate_access(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let aggregate = self.push_typed(words)?;
        let head = if code == INSERTVAL {
            self.push_typed(words)?;
            Head::new(Opcode::InsertValue, aggregate)
        } else {
            Head::new(Opcode::ExtractValue, self.module.aggregate_part(aggregate, words.0).unwrap_or(TypeId::ERROR))
        };
        if words.is_empty() {
            return Err(malformed("has no index"));
        }
        Ok(Head { detail: Detail::Indices(self.module.number_lists.intern(std::mem::take(&mut words.0))), ..head })
    }

    /// Its values are signed distances, since they so often lie ahead.
    fn phi(&mut self, words: &mut Words<'_>) -> Result<Head> {
        let ty = self.result_type(words)?;
        while words.len() >= 2 {
            let word = words.next()?;
            let word = if self.provenance.has_relative_values() { unrotate(word) as u64 } else { word };
            let value = self.value_by_number(self.value_number(word), ty)?;
            let block = self.block(words.next()?)?;
            self.function.body.operands.extend([value, block]);
        }
        Ok(Head { flags: flags(Opcode::Phi, words.or_zero()), ..Head::new(Opcode::Phi, ty) })
    }

    #[inline]
    fn gep(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let (word, element) = match code {
            GEP => (words.next()?, Some(self.next_type(words)?)),
            _ => (u64::from(code == INBOUNDS_GEP_OLD), None),
        };
        self.gep_operands.clear();
        while self.gep_operands.is_empty() || !words.is_empty() {
            let Typed { value, ty } = self.typed_value(words)?;
            self.push(value);
            self.gep_operands.push((ty, value.as_const()));
        }
        let element = element.map_or_else(|| self.pointee(self.gep_operands[0].0), Ok)?;
        let (opcode, ty) = (Opcode::GetElementPtr, self.module.gep_type(element, &self.gep_operands));
        Ok(Head { opcode, flags: flags(opcode, word), ty, detail: Detail::Element(element) })
    }

    fn alloca(&mut self, words: &mut Words<'_>) -> Result<Head> {
        let (ty, count_type) = (self.next_type(words)?, self.next_type(words)?);
        let count = self.value_of_type(words.next()? as u32, count_type)?;
        if count_type != TypeId::I32 || count.as_const().and_then(|count| self.module.unsigned(count)) != Some(1) {
            self.push(count);
        }
        // The exponent outgrew its five bits, and goes on above the three flags.
        let packed = words.next()?;
        let align = alignment(packed & 0x1F | (packed >> 8 & 7) << 5)?;
        let flags = flag_if(Flags::INALLOCA, packed & 1 << 5) | flag_if(Flags::SWIFTERROR, packed & 1 << 7);
        let ty = if bit(packed, 6) { ty } else { self.pointee(ty)? };
        let space = words.optional().map_or(self.stack_space, |space| space as u32);
        let detail = Detail::Alloca(Allocation { ty, align });
        Ok(Head { opcode: Opcode::Alloca, flags, ty: self.module.pointer_type(ty, space), detail })
    }

    #[inline]
    fn load(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let is_atomic = code == LOADATOMIC;
        let pointer = self.push_typed(words)?;
        let has_type = words.len() > if is_atomic { 4 } else { 2 };
        let ty = if has_type { self.result_type(words)? } else { self.pointee(pointer)? };
        self.access(Head::new(Opcode::Load, ty), is_atomic, words)
    }

    #[inline]
    fn store(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let pointer = self.typed_value(words)?;
        self.push_stored(matches!(code, STORE | STOREATOMIC), pointer.ty, words)?;
        self.push(pointer.value);
        self.access(Head::new(Opcode::Store, TypeId::VOID), matches!(code, STOREATOMIC | STOREATOMIC_OLD), words)
    }

    /// Old records take the type of the value from the pointer.
    #[inline]
    fn push_stored(&mut self, has_type: bool, pointer: TypeId, words: &mut Words<'_>) -> Result<TypeId> {
        if has_type {
            return self.push_typed(words);
        }
        let ty = self.pointee(pointer)?;
        self.push_value(words, ty).map(|()| ty)
    }

    #[inline]
    fn access(&self, head: Head, is_atomic: bool, words: &mut Words<'_>) -> Result<Head> {
        let mut access = Access { align: alignment(words.next()?)?, ..Access::default() };
        let flags = flag_if(Flags::VOLATILE, words.next()?);
        if is_atomic {
            (access.ordering, access.scope) = (Some(ordering(words.next()?)?), self.sync_scope(words.next()?)?);
        }
        if !self.is_newer() {
            words.end()?;
        }
        Ok(Head { flags, detail: Detail::Access(access), ..head })
    }

    fn compare_exchange(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let pointer = self.push_typed(words)?;
        let value = self.push_stored(code == CMPXCHG, pointer, words)?;
        self.push_value(words, value)?;
        let volatile = flag_if(Flags::VOLATILE, words.next()?);
        let (success, scope) = (ordering(words.next()?)?, self.sync_scope(words.next()?)?);
        // Before LLVM 3.5, failure was ordered as success is, less any release.
        let failure = match (words.optional(), success) {
            (Some(code), _) => ordering(code)?,
            (None, Ordering::Release) => Ordering::Monotonic,
            (None, Ordering::AcqRel) => Ordering::Acquire,
            (None, _) => success,
        };
        // The flag for success joined the result when `weak` came.
        let ty = if words.is_empty() { value } else { self.module.struct_type(&[value, TypeId::I1], false) };
        let flags = volatile | flag_if(Flags::WEAK, words.or_zero());
        let align = alignment(words.or_zero())?;
        let access = Access { align, ordering: Some(success), failure_ordering: Some(failure), operation: None, scope };
        Ok(Head { opcode: Opcode::CmpXchg, flags, ty, detail: Detail::Access(access) })
    }

    fn read_modify_write(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let pointer = self.push_typed(words)?;
        let ty = self.push_stored(code == ATOMICRMW, pointer, words)?;
        const ELEMENTWISE: u64 = 32;
        let word = words.next()?;
        let operation = Some(choose(RmwOp::ALL, word & !ELEMENTWISE, "`atomicrmw` operation")?);
        let flags = flag_if(Flags::ELEMENTWISE, word & ELEMENTWISE) | flag_if(Flags::VOLATILE, words.next()?);
        let (ordering, scope) = (Some(ordering(words.next()?)?), self.sync_scope(words.next()?)?);
        let access = Access { align: alignment(words.or_zero())?, ordering, failure_ordering: None, operation, scope };
        Ok(Head { opcode: Opcode::AtomicRmw, flags, ty, detail: Detail::Access(access) })
    }

    fn sync_scope(&self, id: u64) -> Result<Symbol> {
        lookup(&self.sync_scopes, id).ok_or_else(|| undefined("synchronisation scope", id))
    }
}
