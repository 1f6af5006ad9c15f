//! Instructions, other than calls and those that touch memory. Only the syntax is checked here.

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{EXPECTED_TOKEN, TYPE_MISMATCH, UNKNOWN_KEYWORD};
use super::typos::is_integer_type;
use crate::ir::{
    Detail, Flags, FloatPredicate, Inst, IntPredicate, List, Opcode, Predicate, Spelling, Type, TypeId, Value,
};

impl Parser<'_> {
    /// Reads from the opcode to the attachments, and leaves the operands in `locals`.
    #[inline]
    pub fn instruction(&mut self, inst: &mut Inst) -> Parsed {
        inst.opcode = match self.eat_keyword(Opcode::from_name) {
            Some(opcode) => opcode,
            None => self.tail_call(inst)?,
        };
        let allowed = inst.opcode.leading_flags();
        if !allowed.is_empty() {
            inst.flags |= self.flags(allowed);
        }
        while self.is_newer && (inst.opcode.is_binary() || inst.opcode.is_cast()) && self.skip_unknown_word() {
            inst.flags |= self.flags(allowed);
        }
        inst.ty = match inst.opcode {
            Opcode::Load => self.load(inst)?,
            Opcode::Store => self.store(inst)?,
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => self.call(inst)?,
            Opcode::GetElementPtr => self.gep(inst)?,
            Opcode::Alloca => self.alloca(inst)?,
            Opcode::Fence | Opcode::CmpXchg | Opcode::AtomicRmw => self.atomic(inst)?,
            Opcode::Phi => self.phi()?,
            Opcode::LandingPad | Opcode::CatchSwitch | Opcode::CatchPad | Opcode::CleanupPad => self.pad(inst)?,
            opcode if opcode.is_terminator() => self.terminator(inst).map(|()| TypeId::VOID)?,
            _ => self.computation(inst)?,
        };
        Ok(())
    }

    fn tail_call(&mut self, inst: &mut Inst) -> Parsed<Opcode> {
        inst.flags = match self.word() {
            "tail" => Flags::TAIL,
            "musttail" => Flags::MUSTTAIL,
            "notail" => Flags::NOTAIL,
            _ => return Err(self.not_an_instruction(inst)),
        };
        self.advance();
        self.expect_word("call").map(|()| Opcode::Call)
    }

    #[cold]
    fn not_an_instruction(&mut self, inst: &mut Inst) -> Stop {
        let is_value = matches!(self.token.kind, Kind::Int | Kind::Float | Kind::Local | Kind::Global)
            || is_integer_type(self.word());
        if is_value && !inst.name.is_none() && !self.starts_line(self.token.span.start) {
            self.expectation("an instruction")
                .note("LLVM has no plain assignment: use the value itself where it is needed");
            return Stop;
        }
        self.unknown_opcode(inst)
    }

    /// Reads the keywords that follow an opcode.
    #[inline]
    pub fn flags(&mut self, allowed: Flags) -> Flags {
        let mut flags = Flags::empty();
        while let Some(flag) = self.eat_keyword(|word| Flags::from_keyword(word).filter(|&flag| allowed.contains(flag)))
        {
            let may_recur = Flags::FAST.contains(flag) || allowed.contains(Flags::INBOUNDS);
            if flags.contains(flag) && !may_recur {
                self.error(&EXPECTED_TOKEN, self.previous, format!("`{}` is given twice", self.slice(self.previous)));
            }
            if flags.contains(Flags::NNEG) && Flags::FAST.contains(flag) {
                self.error(&EXPECTED_TOKEN, self.previous, "fast-math flags come before `nneg`");
            }
            flags |= flag;
        }
        flags
    }

    /// Reads a value of a type as the next operand, and returns the type that it is taken to have.
    #[inline(never)]
    pub fn operand(&mut self, ty: TypeId) -> Parsed<TypeId> {
        let operand = self.value(ty)?;
        self.locals.operands.push(operand);
        Ok(operand.ty)
    }

    /// Reads a type and a value as the next operand.
    pub fn typed_operand(&mut self) -> Parsed<TypeId> {
        let ty = if let Some(ty) = self.plain_type() { ty } else { self.value_type()? };
        self.operand(ty)
    }

    /// The same, after a comma.
    #[inline]
    pub fn next_operand(&mut self) -> Parsed<TypeId> {
        self.expect(Kind::Comma)?;
        self.typed_operand()
    }

    /// Takes a comma that is followed by more of the instruction, and not by its attachments.
    #[inline]
    pub fn more(&mut self) -> bool {
        if self.locals.at_attachments || !self.eat(Kind::Comma) {
            return false;
        }
        self.locals.at_attachments = self.at(Kind::MetadataName);
        !self.locals.at_attachments
    }

    /// Reads `label %block` as the next operand.
    pub fn block_operand(&mut self) -> Parsed {
        if !self.eat_word("label") {
            return Err(self.expected("`label` and a block"));
        }
        self.bare_block()
    }

    fn bare_block(&mut self) -> Parsed {
        if !self.at(Kind::Local) {
            return Err(self.expected("the `%name` of a block"));
        }
        self.operand(TypeId::LABEL).map(drop)
    }

    pub fn block_list(&mut self) -> Parsed {
        self.expect(Kind::OpenBracket)?;
        self.list(Kind::CloseBracket, Self::block_operand)
    }

    pub fn predicate(&mut self, opcode: Opcode) -> Parsed<Option<Predicate>> {
        let word = self.word();
        Ok(Some(match opcode {
            // Either word may be the wrong one, so there is no fix.
            Opcode::ICmp if IntPredicate::from_name(word).is_none() && FloatPredicate::from_name(word).is_some() => {
                let message = format!("`{word}` is a comparison of floats, which `fcmp` makes, and not `icmp`");
                return Err(self.fail(&UNKNOWN_KEYWORD, self.token.span, message));
            }
            Opcode::ICmp => {
                Predicate::Int(self.keyword("a comparison of integers", IntPredicate::ALL, IntPredicate::name)?)
            }
            Opcode::FCmp => {
                Predicate::Float(self.keyword("a comparison of floats", FloatPredicate::ALL, FloatPredicate::name)?)
            }
            _ => return Ok(None),
        }))
    }

    /// Reads the `, 0, 1` of `extractvalue` and `insertvalue`.
    pub fn indices(&mut self) -> Parsed<List<u64>> {
        let mut indices = Vec::new();
        self.expect(Kind::Comma)?;
        loop {
            indices.push(self.u32("an index")?.into());
            if !self.at(Kind::Comma) || self.lexer.clone().next().is_some_and(|next| next.kind == Kind::MetadataName) {
                return Ok(self.module.number_lists.intern(&indices));
            }
            self.advance();
        }
    }

    /// Reads an instruction that starts with a typed operand and gives a value.
    fn computation(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let predicate = self.predicate(inst.opcode)?;
        if Flags::from_keyword(self.word()).is_some() {
            let flag = self.word();
            return Err(self.fail(
                &EXPECTED_TOKEN,
                self.token.span,
                format!("`{}` cannot have `{flag}` here", inst.opcode),
            ));
        }
        let first = self.value_type()?;
        self.operand(first)?;
        Ok(match inst.opcode {
            opcode if opcode.is_binary() || predicate.is_some() => {
                self.expect(Kind::Comma)?;
                self.operand(first)?;
                let Some(predicate) = predicate else { return Ok(first) };
                inst.detail = Detail::Predicate(predicate);
                self.module.shaped_like(first, TypeId::I1)
            }
            opcode if opcode.is_cast() => {
                self.expect_word("to")?;
                self.ty()?
            }
            Opcode::Select => {
                let ty = self.next_operand()?;
                if self.next_operand()? == ty { ty } else { TypeId::ERROR }
            }
            Opcode::VaArg => {
                self.expect(Kind::Comma)?;
                self.value_type()?
            }
            Opcode::ExtractElement => {
                self.next_operand()?;
                self.module.lane_type(first)
            }
            Opcode::InsertElement | Opcode::ShuffleVector => {
                self.next_operand()?;
                let mask = self.next_operand()?;
                if inst.opcode == Opcode::InsertElement { first } else { self.module.shuffle_type(first, mask) }
            }
            Opcode::ExtractValue | Opcode::InsertValue => {
                if inst.opcode == Opcode::InsertValue {
                    self.next_operand()?;
                }
                let indices = self.indices()?;
                self.needs_fields(first, self.previous);
                inst.detail = Detail::Indices(indices);
                let part = self.module.aggregate_part(first, &self.module.number_lists[indices]);
                if inst.opcode == Opcode::InsertValue { first } else { part.unwrap_or(TypeId::ERROR) }
            }
            _ => first,
        })
    }

    fn phi(&mut self) -> Parsed<TypeId> {
        let ty = self.value_type()?;
        if !self.at(Kind::OpenBracket) {
            self.note_spelling(Spelling::EmptyPhi, self.previous);
            return Ok(ty);
        }
        loop {
            self.expect(Kind::OpenBracket)?;
            self.operand(ty)?;
            self.expect(Kind::Comma)?;
            self.bare_block()?;
            self.expect(Kind::CloseBracket)?;
            if !self.more() {
                return Ok(ty);
            }
        }
    }

    fn terminator(&mut self, inst: &mut Inst) -> Parsed {
        match inst.opcode {
            Opcode::Br if self.at_word("label") => self.block_operand()?,
            Opcode::Br => {
                self.typed_operand()?;
                for _ in 0..2 {
                    self.expect(Kind::Comma)?;
                    self.block_operand()?;
                }
            }
            Opcode::Ret => {
                let ty = self.result_type()?;
                if ty != TypeId::VOID {
                    self.operand(ty)?;
                }
            }
            Opcode::Switch => self.switch()?,
            Opcode::IndirectBr => {
                self.typed_operand()?;
                self.expect(Kind::Comma)?;
                self.block_list()?;
            }
            Opcode::Resume => _ = self.typed_operand()?,
            Opcode::CatchRet => {
                self.token_after("from")?;
                self.expect_word("to")?;
                self.block_operand()?;
            }
            Opcode::CleanupRet => {
                self.token_after("from")?;
                self.unwind_target(inst)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn switch(&mut self) -> Parsed {
        self.typed_operand()?;
        self.expect(Kind::Comma)?;
        self.block_operand()?;
        self.expect(Kind::OpenBracket)?;
        while !self.eat(Kind::CloseBracket) {
            if self.starts_statement(self.token) {
                return Err(self.expected("a case or `]`"));
            }
            self.typed_operand()?;
            self.expect(Kind::Comma)?;
            self.block_operand()?;
        }
        Ok(())
    }

    /// Reads `from %pad` or `within %pad`.
    fn token_after(&mut self, keyword: &str) -> Parsed<TypeId> {
        self.expect_word(keyword)?;
        if keyword == "within" && !self.at(Kind::Local) && !self.at_word("none") {
            return Err(self.expected("the `%name` of a pad, or `none`"));
        }
        self.operand(TypeId::TOKEN)
    }

    fn unwind_target(&mut self, inst: &mut Inst) -> Parsed {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            return self.expect_word("caller");
        }
        inst.flags |= Flags::UNWINDS_TO_BLOCK;
        self.block_operand()
    }

    fn pad(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        if inst.opcode == Opcode::LandingPad {
            return self.landing_pad(inst);
        }
        self.token_after("within")?;
        if inst.opcode == Opcode::CatchSwitch {
            self.block_list()?;
            self.unwind_target(inst)?;
        } else {
            self.expect(Kind::OpenBracket)?;
            self.list(Kind::CloseBracket, |parser| {
                let ty = parser.value_type()?;
                parser.argument_value(ty)
            })?;
        }
        Ok(TypeId::TOKEN)
    }

    fn landing_pad(&mut self, inst: &mut Inst) -> Parsed<TypeId> {
        let ty = self.value_type()?;
        inst.flags.set(Flags::CLEANUP, self.eat_word("cleanup"));
        while let clause @ ("catch" | "filter") = self.word() {
            self.advance();
            let ty = self.typed_operand()?;
            let is_array = matches!(self.module.ty(ty), Type::Array { .. });
            if is_array != (clause == "filter")
                && !ty.is_error()
                && let Some(operand) = self.locals.operands.last_mut()
            {
                operand.value = Value::ERROR;
                let message = "a `filter` takes an array, and a `catch` anything but one";
                self.out.report(&TYPE_MISMATCH, message).at(operand.span, "");
            }
        }
        Ok(ty)
    }
}
