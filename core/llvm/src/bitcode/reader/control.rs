//! Terminators, calls and exception handling.

use super::Reader;
use super::function::Head;
use super::globals::convention;
use super::operators::{flag_if, flags};
use super::words::{Result, Words, bit, lookup, malformed, undefined, unknown, unrotate};
use crate::bitcode::codes::function::*;
use crate::ir::{Bundle, Call, Detail, Flags, GlobalKind, Opcode, TypeId, Value};

/// The top half of the first operand of a `switch` with ranges of cases, which only LLVM 3.2 and 3.3 wrote.
const RANGED_SWITCH: u64 = 0x4B5;

/// Stands before an input of a bundle that is metadata.
const METADATA_INPUT: u64 = 0x8000_0000;

impl Reader<'_> {
    pub(super) fn control(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let opcode = match code {
            CALL => return self.call(words),
            INVOKE => return self.invoke(words),
            CALLBR => return self.call_branch(words),
            LANDINGPAD | LANDINGPAD_OLD => return self.landing_pad(code, words),
            CLEANUPRET | CATCHRET | CATCHSWITCH | CATCHPAD | CLEANUPPAD => return self.funclet(code, words),
            UNREACHABLE => Opcode::Unreachable,
            RET if words.is_empty() => Opcode::Ret,
            RET => self.push_typed(words).map(|_| Opcode::Ret)?,
            RESUME => self.push_typed(words).map(|_| Opcode::Resume)?,
            BR => {
                let targets = words.take(if words.len() > 1 { 2 } else { 1 })?;
                if targets.len() == 2 {
                    self.push_value(words, TypeId::I1)?;
                }
                self.push_blocks(targets).map(|()| Opcode::Br)?
            }
            INDIRECTBR => {
                let ty = self.next_type(words)?;
                self.push_value(words, ty)?;
                self.push_blocks(words.0).map(|()| Opcode::IndirectBr)?
            }
            SWITCH => self.switch(words).map(|()| Opcode::Switch)?,
            _ => return Err(unknown("instruction", code)),
        };
        Ok(Head::new(opcode, TypeId::VOID))
    }

    #[inline]
    fn push_blocks(&mut self, indices: &[u64]) -> Result {
        indices.iter().try_for_each(|&index| self.block(index).map(|block| self.push(block)))
    }

    fn switch(&mut self, words: &mut Words<'_>) -> Result {
        let has_ranges = words.0.first().is_some_and(|word| word >> 16 == RANGED_SWITCH);
        words.take(has_ranges.into())?;
        let ty = self.next_type(words)?;
        self.push_value(words, ty)?;
        self.push_blocks(words.take(1)?)?;
        if has_ranges {
            return (0..words.next()?).try_for_each(|_| self.ranged_case(ty, words));
        }
        while !words.is_empty() {
            self.push(Value::constant(self.constant_by_id(words.next()?)?));
            self.push_blocks(words.take(1)?)?;
        }
        Ok(())
    }

    /// No text ever had ranges, so each becomes one case for each of its values.
    fn ranged_case(&mut self, ty: TypeId, words: &mut Words<'_>) -> Result {
        let is_wide = self.module.primitive_bits(ty).is_some_and(|(bits, _)| bits > 64);
        let mut values = Vec::new();
        for _ in 0..words.next()? {
            let is_single = words.next()? != 0;
            let mut bound = || if is_wide { words.counted() } else { words.take(1) };
            let low = bound()?;
            if is_single {
                values.push(self.wide_integer(ty, low));
                continue;
            }
            let (&[low], &[high]) = (low, bound()?) else { return Err(malformed("has too wide a range of cases")) };
            self.spend(unrotate(high).abs_diff(unrotate(low)))?;
            values.extend((unrotate(low)..=unrotate(high)).map(|value| self.module.int_constant(ty, value)));
        }
        let block = self.block(words.next()?)?;
        self.function.body.operands.extend(values.into_iter().flat_map(|value| [Value::constant(value), block]));
        Ok(())
    }

    pub(super) fn operand_bundle(&mut self, mut words: Words<'_>) -> Result {
        let tag = words.next()?;
        let tag = lookup(&self.bundle_tags, tag).ok_or_else(|| undefined("bundle tag", tag))?;
        let mut inputs = Vec::new();
        while let Some(&word) = words.0.first() {
            inputs.push(match word {
                METADATA_INPUT => {
                    words.next()?;
                    self.value(&mut words, TypeId::METADATA)?
                }
                _ => self.typed_value(&mut words)?.value,
            });
        }
        self.function.bundles.push(Bundle { tag, input_count: inputs.len() as u32 });
        self.function.bundle_inputs.append(&mut inputs);
        Ok(())
    }

    fn call(&mut self, words: &mut Words<'_>) -> Result<Head> {
        let (attributes, packed) = (words.next()?, words.next()?);
        let fast_math = if bit(packed, 17) { words.next()? } else { 0 };
        let tail = match packed {
            _ if bit(packed, 16) => Flags::NOTAIL,
            _ if bit(packed, 14) => Flags::MUSTTAIL,
            _ => flag_if(Flags::TAIL, packed & 1),
        };
        let head = self.callee_and_arguments(Opcode::Call, attributes, packed >> 1, bit(packed, 15), words)?;
        Ok(Head { flags: tail | flags(Opcode::Call, fast_math), ..head })
    }

    fn invoke(&mut self, words: &mut Words<'_>) -> Result<Head> {
        let (attributes, packed, targets) = (words.next()?, words.next()?, words.take(2)?);
        let head = self.callee_and_arguments(Opcode::Invoke, attributes, packed, bit(packed, 13), words)?;
        self.push_blocks(targets).map(|()| head)
    }

    fn call_branch(&mut self, words: &mut Words<'_>) -> Result<Head> {
        let (attributes, packed, default, targets) = (words.next()?, words.next()?, words.take(1)?, words.counted()?);
        let head = self.callee_and_arguments(Opcode::CallBr, attributes, packed >> 1, bit(packed, 15), words)?;
        self.push_blocks(default)?;
        self.push_blocks(targets).map(|()| head)
    }

    fn callee_and_arguments(
        &mut self,
        opcode: Opcode,
        attributes: u64,
        packed_convention: u64,
        has_type: bool,
        words: &mut Words<'_>,
    ) -> Result<Head> {
        let explicit = has_type.then(|| self.next_type(words)).transpose()?;
        let callee = self.push_typed(words)?;
        let ty = explicit.map_or_else(|| self.pointee(callee), Ok)?;
        let signature = self.module.signature(ty).ok_or_else(|| self.mistyped(ty, "a function type"))?;
        let first = self.function.body.operands.len();
        for index in 0..self.module.type_lists[signature.params].len() {
            self.push_value(words, self.module.type_lists[signature.params][index])?;
        }
        while signature.variadic && !words.is_empty() {
            self.push_typed(words)?;
        }
        words.end()?;
        let call = Call {
            signature: ty,
            attributes: self.attribute_list(attributes),
            convention: convention(packed_convention & 0x3FF)?,
            arg_count: (self.function.body.operands.len() - first) as u32,
            bundles: self.module.bundle_lists.intern(&self.function.bundles),
        };
        self.function.bundles.clear();
        self.function.body.operands.append(&mut self.function.bundle_inputs);
        Ok(Head { detail: Detail::Call(self.function.body.calls.push(call)), ..Head::new(opcode, signature.result) })
    }

    fn landing_pad(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        let ty = self.result_type(words)?;
        // Before LLVM 3.7 each pad named the personality, which the model keeps with the function.
        if code == LANDINGPAD_OLD {
            let personality = self.typed_value(words)?.value.as_const();
            if let Some(GlobalKind::Function(function)) =
                self.function.global.map(|id| &mut self.module.globals[id].kind)
            {
                function.personality = function.personality.or(personality);
            }
        }
        let flags = flag_if(Flags::CLEANUP, words.next()?);
        for _ in 0..words.next()? {
            let _is_filter = words.next()?;
            self.push_typed(words)?;
        }
        Ok(Head { flags, ..Head::new(Opcode::LandingPad, ty) })
    }

    fn funclet(&mut self, code: u32, words: &mut Words<'_>) -> Result<Head> {
        self.push_value(words, TypeId::TOKEN)?;
        let mut head = match code {
            CLEANUPRET => Head::new(Opcode::CleanupRet, TypeId::VOID),
            CATCHRET => self.push_blocks(words.take(1)?).map(|()| Head::new(Opcode::CatchRet, TypeId::VOID))?,
            CATCHSWITCH => {
                self.push_blocks(words.counted()?).map(|()| Head::new(Opcode::CatchSwitch, TypeId::TOKEN))?
            }
            _ => {
                (0..words.next()?).try_for_each(|_| self.push_typed(words).map(drop))?;
                Head::new(if code == CATCHPAD { Opcode::CatchPad } else { Opcode::CleanupPad }, TypeId::TOKEN)
            }
        };
        if matches!(code, CLEANUPRET | CATCHSWITCH) && !words.is_empty() {
            self.push_blocks(words.take(1)?)?;
            head.flags = Flags::UNWINDS_TO_BLOCK;
        }
        words.end().map(|()| head)
    }
}
