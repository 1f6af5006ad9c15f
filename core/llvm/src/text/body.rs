//! The body of a function: blocks, the frame of each instruction, and debug records.

use super::identifiers::Owner;
use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{EXPECTED_TOKEN, INVALID_NAME, MISSING_TERMINATOR, UNKNOWN_KEYWORD};
use super::typos::fix_name;
use crate::Span;
use crate::diagnostic::nearest;
use crate::ir::{
    Assignment, Attachment, Block, Body, DebugRecord, Detail, Flags, GlobalId, Inst, Name, Opcode, RecordKind,
    Spelling, TypeId, Value,
};

/// Where the reader stands among the blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    BetweenBlocks,
    InBlock,
    /// In a block, after an error whose recovery may have passed over its terminator.
    Unsure,
}

impl Parser<'_> {
    /// Reads from `{` to `}`, whatever is wrong between them. The parameters have been read.
    pub fn body(&mut self, function: GlobalId, header: Span) -> Body {
        if let Some(empty) = self.skip_body(function, header) {
            return empty;
        }
        let open = self.advance();
        self.statements(function, header, open)
    }

    pub fn statements(&mut self, function: GlobalId, header: Span, open: Span) -> Body {
        let (mut flow, mut is_recovering) = (Flow::BetweenBlocks, false);
        loop {
            self.statement = self.token.span.start;
            let read = match self.token.kind {
                Kind::CloseBrace => break self.end_block(flow),
                Kind::Ellipsis if self.source.is_excerpt => {
                    self.leave_gap();
                    flow = Flow::BetweenBlocks;
                    Ok(_ = self.advance())
                }
                Kind::Label => {
                    self.end_block(std::mem::replace(&mut flow, Flow::InBlock));
                    self.label()
                }
                Kind::Word if flow == Flow::BetweenBlocks && self.at_word("uselistorder") => {
                    self.use_list_order(true).map(|()| self.after_directive())
                }
                kind if kind != Kind::Local && !self.at_common_statement() && self.starts_entity(self.token) => {
                    if self.source.is_excerpt {
                        if flow == Flow::BetweenBlocks && self.locals.is_excerpt {
                            break;
                        }
                        self.leave_gap();
                    } else if !is_recovering {
                        self.expectation("`}`").at(open, "this brace is never closed");
                    }
                    self.locals.body.broken_flow = true;
                    self.locals.may_lack_names = true;
                    break;
                }
                kind => {
                    if flow == Flow::BetweenBlocks {
                        self.start_block(Name::None, self.token.span);
                    }
                    flow = Flow::InBlock;
                    if kind == Kind::Record { self.debug_record() } else { self.statement(&mut flow) }
                }
            };
            is_recovering = read.is_err();
            if is_recovering {
                self.recover(Self::starts_statement);
                self.look_for_lost_names(function);
            }
        }
        if self.locals.body.blocks.is_empty() && !self.locals.body.broken_flow {
            self.locals.body.broken_flow = true;
            let message = "this function has no blocks, and needs at least a `ret`";
            let close = self.token.span;
            self.error(&MISSING_TERMINATOR, open.to(close), message).at(close, "the body ends here");
        }
        self.eat(Kind::CloseBrace);
        self.finish_body(function, header, open)
    }

    #[inline(always)]
    pub fn at_common_statement(&self) -> bool {
        self.at(Kind::Record) || self.at_word("store") || self.at_word("br") || self.at_word("call")
    }

    fn finish_body(&mut self, function: GlobalId, header: Span, open: Span) -> Body {
        self.resolve_locals();
        if let Some(finding) = self.locals.misnumbered {
            for (span, text) in self.renumbering(self.since(header)).unwrap_or_default() {
                self.out.list.get_mut(finding).map(|finding| finding.fix("Renumber the function", span, text));
            }
        }
        self.locals.map.whole = self.since(open);
        // Cloning leaves no spare capacity in the module, and the buffers here.
        self.module.map.bodies.insert(function, &self.locals.map);
        self.locals.body.clone()
    }

    /// After recovery: the text that was passed over may have held a label, a branch or another instruction.
    fn look_for_lost_names(&mut self, function: GlobalId) {
        let end = self.token.span.start;
        let skipped = self.lexer_at(self.statement).take_while(|token| token.span.start < end);
        self.locals.body.broken_flow |=
            skipped.clone().any(|token| matches!(self.slice(token.span), "label" | "within"));
        let definitions = skipped.skip(2).filter(|token| token.kind == Kind::Equals).count();
        self.locals.may_lack_names |= definitions > 0;
        self.module.is_partial = true;
        self.names.damaged.insert(function);
    }

    /// Directives follow the last block.
    fn after_directive(&mut self) {
        if !self.at(Kind::CloseBrace) && !self.at_word("uselistorder") {
            self.error(&EXPECTED_TOKEN, self.token.span, "only more directives can follow a `uselistorder`");
        }
    }

    fn label(&mut self) -> Parsed {
        let span = self.advance();
        let name = self.name_from(Span { end: span.end - 1, ..span }, span, Owner::Function);
        if let Ok(Name::Number(_)) = name {
            self.note_spelling(Spelling::NumberedLabel, span);
        }
        self.start_block(*name.as_ref().unwrap_or(&Name::None), span);
        name.map(drop)
    }

    fn start_block(&mut self, name: Name, span: Span) {
        let (id, first) = (self.locals.body.blocks.next_id(), self.locals.body.insts.next_id());
        let name = self.define_local(name, Value::block(id), span);
        self.locals.body.blocks.push(Block { name, first, end: first });
        self.locals.map.blocks.push(span);
    }

    /// At a label or the closing brace.
    fn end_block(&mut self, flow: Flow) {
        if flow == Flow::BetweenBlocks {
            return;
        }
        let (body, map) = (&mut self.locals.body, &self.locals.map);
        body.broken_flow = true;
        let (Flow::InBlock, Some(block), Some(start)) = (flow, body.blocks.items().last(), map.blocks.last()) else {
            return;
        };
        if self.locals.is_excerpt && block.name == Name::None {
            return;
        }
        let last = block.last().and_then(|inst| map.insts.get(inst.index())).unwrap_or(start);
        let terminator = block.first.index().checked_sub(1).filter(|_| !self.source.text[start.range()].ends_with(':'));
        let next = if self.token.kind == Kind::Label {
            "control does not fall through to here"
        } else {
            "the function ends here"
        };
        if let Some(index) = terminator {
            let opcode = body.insts.items()[index].opcode;
            let message = format!("this follows `{opcode}`, so it starts a new block, which has no terminator");
            let finding = self.out.report(&MISSING_TERMINATOR, message);
            finding.at(map.insts.get(block.first.index()).unwrap_or(start), "this can never run");
            finding
                .at(map.insts.get(index).unwrap_or(start), "the block before it ends here")
                .at(self.token.span, next);
        } else {
            let message = format!("the block `{}` has no terminator", self.module.describe_name('%', block.name));
            let finding = self.out.report(&MISSING_TERMINATOR, message);
            finding.at(last, "expected `br`, `ret` or another terminator after this").at(self.token.span, next);
        }
    }

    /// Reads an instruction with its name and attachments. One that is broken still defines its name.
    #[inline]
    fn statement(&mut self, flow: &mut Flow) -> Parsed {
        let start = self.token.span;
        let mut inst = Inst::BLANK;
        self.locals.at_attachments = false;
        let read = self.named_instruction(&mut inst);
        if inst.opcode.is_terminator() {
            *flow = Flow::BetweenBlocks;
        }
        if read.is_err() {
            self.give_up_on(&mut inst, flow);
        }

        let id = self.locals.body.insts.next_id();
        if inst.ty == TypeId::VOID && !inst.name.is_none() {
            let what =
                if inst.is_call() { "a call that returns `void`".to_owned() } else { format!("`{}`", inst.opcode) };
            self.error(&INVALID_NAME, start, format!("{what} has no result to name"));
            inst.ty = TypeId::ERROR;
        }
        if inst.ty != TypeId::VOID && self.locals.is_blamed(self.statement) {
            inst.ty = TypeId::ERROR;
        }
        let mut name = inst.name.get();
        if name != Name::None || (inst.ty != TypeId::VOID && !inst.ty.is_error()) {
            name = self.define_local(name, Value::inst(id), start);
        } else if inst.ty.is_error() {
            // It may have taken a number.
            self.locals.may_lack_names |= !matches!(inst.opcode, Opcode::Error);
        }
        let body = &mut self.locals.body;
        body.insts.push(inst);
        body.insts[id].name = name.into();
        let end = body.insts.next_id();
        body.blocks.items_mut().last_mut().into_iter().for_each(|block| block.end = end);
        self.locals.map.insts.push(start.to(if self.previous.end > start.start { self.previous } else { start }));
        read
    }

    #[cold]
    fn give_up_on(&mut self, inst: &mut Inst, flow: &mut Flow) {
        if *flow == Flow::InBlock {
            *flow = Flow::Unsure;
        }
        if inst.opcode == Opcode::Error {
            // It may have been a label without its colon.
            self.locals.may_lack_names |= inst.name.is_none();
        }
        let is_assignment = self.lexer_at(self.statement).nth(1).is_some_and(|token| token.kind == Kind::Equals);
        let may_be_anything = inst.opcode == Opcode::Error && !is_assignment;
        self.locals.body.broken_flow |= may_be_anything || inst.opcode.is_terminator() || inst.opcode.is_eh_pad();
        (inst.opcode, inst.ty, inst.detail, inst.flags) = (Opcode::Error, TypeId::ERROR, Detail::None, Flags::empty());
    }

    #[inline]
    fn named_instruction(&mut self, inst: &mut Inst) -> Parsed {
        let has_result = self.at(Kind::Local);
        if has_result {
            inst.name = self.name_in(Owner::Function)?.into();
        }
        self.plain_instruction(inst, has_result).unwrap_or_else(|| self.any_instruction(inst, has_result))
    }

    /// Reads an instruction from its opcode or its `=` on.
    #[inline(never)]
    fn any_instruction(&mut self, inst: &mut Inst, has_result: bool) -> Parsed {
        if has_result {
            self.expect(Kind::Equals)?;
        }
        self.locals.operands.clear();
        self.instruction(inst)?;
        self.end_instruction(inst)?;
        inst.operands = self.locals.commit_from(0, self.statement);
        Ok(())
    }

    /// Reads the attachments.
    pub fn end_instruction(&mut self, inst: &mut Inst) -> Parsed {
        if self.locals.at_attachments || self.eat(Kind::Comma) {
            self.attachments(inst)?;
        }
        // What is left on the line belongs to this instruction, unless it starts another.
        let is_complete = self.source.text.as_bytes().get(self.previous.end as usize) == Some(&b'\n')
            || matches!(self.token.kind, Kind::Local | Kind::Label | Kind::End)
            || self.starts_line(self.token.span.start)
            || self.starts_statement(self.token)
            || self.at_word("uselistorder");
        if is_complete { Ok(()) } else { Err(self.expected("the end of the instruction")) }
    }

    fn attachments(&mut self, inst: &mut Inst) -> Parsed {
        self.scratch.attachments.clear();
        loop {
            if self.eat_word("!dbg") {
                inst.location = Some(self.node()?);
            } else {
                let attachment = self.attachment()?;
                self.scratch.attachments.push(attachment);
            }
            if !self.eat(Kind::Comma) {
                keep_last_of_each_kind(&mut self.scratch.attachments);
                inst.attachments = self.module.attachment_lists.intern(&self.scratch.attachments);
                return Ok(());
            }
        }
    }

    fn debug_record(&mut self) -> Parsed {
        let start = self.token.span;
        let record = self.plain_record().map_or_else(|| self.any_record(), Ok)?;
        if self.at(Kind::Comma) {
            return Err(self.fail(&EXPECTED_TOKEN, self.token.span, "a debug record takes no attachments"));
        }
        self.locals.body.records.push(record);
        self.locals.map.records.push(start.to(self.previous));
        Ok(())
    }

    fn any_record(&mut self) -> Parsed<DebugRecord> {
        let start = self.advance();
        let name = &self.slice(start)[1..];
        let Some(kind) = RecordKind::from_name(name) else {
            let names: Vec<_> = RecordKind::ALL.iter().map(|kind| kind.name()).collect();
            let near = nearest(name, &names).map(|near| format!("; did you mean `#{near}`?"));
            let message = format!("this is no kind of debug record{}", near.unwrap_or_default());
            fix_name(self.error(&UNKNOWN_KEYWORD, start, message), name, &names, |name| format!("#{name}"));
            return Err(Stop);
        };
        self.expect(Kind::OpenParen)?;
        let (subject, value) = if kind == RecordKind::Label {
            (self.node()?, None)
        } else {
            let value = self.metadata_value()?;
            (self.next_node()?, Some((value, self.next_node()?)))
        };
        let assignment = if kind == RecordKind::Assign {
            let id = self.next_node()?;
            self.expect(Kind::Comma)?;
            Some(Assignment { id, address: self.metadata_value()?, expression: self.next_node()? })
        } else {
            None
        };
        let location = self.next_node()?;
        self.expect(Kind::CloseParen)?;
        let before = self.locals.body.insts.next_id();
        Ok(DebugRecord { kind, before, subject, location, value, assignment })
    }

    #[inline]
    fn next_node(&mut self) -> Parsed<crate::ir::NodeId> {
        self.expect(Kind::Comma)?;
        self.node()
    }
}

/// An instruction has one attachment of a kind, and a later one replaces an earlier.
#[inline]
fn keep_last_of_each_kind(attachments: &mut Vec<Attachment>) {
    if matches!(attachments[..], [] | [_]) || matches!(attachments[..], [first, second] if first.kind != second.kind) {
        return;
    }
    let mut seen = foldhash::HashSet::default();
    attachments.reverse();
    attachments.retain(|attachment| seen.insert(attachment.kind));
    attachments.reverse();
}
