//! Says where the bitcode stopped making sense, and keeps one fault from causing more reports.

use super::Reader;
use super::words::{Problem, Reason, Result, Words};
use crate::Span;
use crate::bitcode::codes::{block_name, constants, function, metadata, module, record_name, string_table, types};
use crate::bitcode::outline::{Outline, PADDING_BYTES};
use crate::bitcode::rules::{CORRUPT, MALFORMED_RECORD, SKIPPED, TOO_COSTLY, TRUNCATED, UNKNOWN_CODE};
use crate::bitcode::stream::Fault;
use crate::diagnostic::{Place, Releases, Rule, counted};
use crate::ir::Entity;

/// What damage has cost so far.
#[derive(Default)]
pub(super) struct Lost {
    /// Part of a table. Whatever refers to that part would be reported for no fault of its own.
    pub(super) table: bool,
    /// The count of the module's values or types, from which each function numbers its own.
    pub(super) values: bool,
    /// The count of the module's metadata, likewise.
    pub(super) metadata: bool,
    /// Everything from here on.
    pub(super) rest: bool,
}

impl Reader<'_> {
    /// Reports a problem with the current record, or with the block if there is none.
    #[cold]
    pub(super) fn report(&mut self, problem: Problem) {
        self.report_problem(self.block, self.code, self.span, problem);
    }

    #[cold]
    pub(super) fn report_at(&mut self, block: u32, code: u32, span: Span, problem: Problem) {
        self.report_problem(block, Some(code), span, problem);
    }

    fn report_problem(&mut self, block: u32, code: Option<u32>, span: Span, problem: Problem) {
        self.module.is_partial = true;
        let subject = match code {
            Some(code) => format!("the {} record", record_name(block, code)),
            None => format!("the {} block", block_name(block)),
        };
        match *problem.0 {
            Reason::Malformed(_) if self.lost.table => {}
            Reason::Malformed(_) if self.is_newer() => {
                self.report_unknown(&UNKNOWN_CODE, &format!("this form of {subject}"), block, span);
            }
            Reason::Malformed(why) => self.emit(&MALFORMED_RECORD, format!("{subject} {why}"), block, span),
            Reason::Unknown(what) => self.report_unknown(&UNKNOWN_CODE, &what, block, span),
            Reason::TooCostly => {
                self.emit(&TOO_COSTLY, format!("{subject} expands to far more than the size of the file"), block, span);
                self.lose_rest();
            }
        }
        // A broken type leaves the records that use it unreadable.
        self.lost.table |= block == types::BLOCK;
    }

    /// Reports something unknown that has been stepped over. `is_refused` says whether LLVM would stop at it.
    #[cold]
    pub(super) fn report_skipped(&mut self, what: &str, is_refused: bool) {
        self.report_unknown(if is_refused { &UNKNOWN_CODE } else { &SKIPPED }, what, self.block, self.span);
    }

    pub(super) fn is_newer(&self) -> bool {
        self.provenance.release > Some(Releases::NEWEST)
    }

    /// Mentions the operands that a newer release has added to a record. From any other, LLVM ignores them.
    #[inline]
    pub(super) fn note_surplus(&mut self, words: Words<'_>) {
        if !words.is_empty() && self.is_newer() {
            let record = record_name(self.block, self.code.unwrap_or_default());
            self.report_skipped(&format!("the end of the {record} record"), false);
        }
    }

    pub(super) fn skip_record(&mut self, code: u32) -> Result {
        self.report_skipped(&format!("record {code} of the {} block", block_name(self.block)), false);
        Ok(())
    }

    /// A newer file uses a new code many times over, so each is reported once.
    fn report_unknown(&mut self, rule: &'static Rule, what: &str, block: u32, span: Span) {
        if self.unknown.insert(what.to_owned()) {
            match self.is_newer() {
                true => self.not_understood.push((Place::Bits(span), what.to_owned())),
                false => self.emit(rule, format!("{what} is unknown to LLVM {}", Releases::NEWEST), block, span),
            }
        }
    }

    /// Gives up the file, for a problem that makes all the rest unreadable.
    pub(super) fn stop(&mut self, problem: Problem) -> Problem {
        self.lost.rest = true;
        problem
    }

    fn lose_rest(&mut self) {
        self.lost = Lost { table: true, values: true, metadata: true, rest: true };
    }

    /// Reports bits that cannot be decoded, which cost the rest of the innermost block.
    #[cold]
    pub(super) fn report_fault(&mut self, fault: Fault) {
        self.module.is_partial = true;
        let block = self.cursor.block();
        let inside =
            block.map_or("where a block should begin".into(), |id| format!("inside the {} block", block_name(id)));
        if fault == Fault::Truncated {
            let missing = self.declared_end.saturating_sub(self.stream_bits()).div_ceil(8);
            let amount = if missing > 0 { format!(", at least {missing} bytes early") } else { String::new() };
            let end = self.file_span(self.stream_bits().saturating_sub(8)..self.stream_bits());
            self.emit(&TRUNCATED, format!("the bitcode ends {inside}{amount}"), block.unwrap_or(module::BLOCK), end);
            return self.lose_rest();
        }
        // The table that is lost may be that of the shared abbreviations.
        if !self.lost.table {
            self.emit(&CORRUPT, format!("{fault}, {inside}"), block.unwrap_or(module::BLOCK), self.span);
        }
        match block {
            Some(function::BLOCK) => {}
            Some(constants::BLOCK | metadata::BLOCK) if self.in_function() => self.break_function(),
            _ if self.in_function() => {}
            Some(constants::BLOCK | types::BLOCK) => (self.lost.table, self.lost.values) = (true, true),
            Some(metadata::BLOCK) => (self.lost.table, self.lost.metadata) = (true, true),
            Some(module::BLOCK) | None => self.lose_rest(),
            Some(_) => self.lost.table = true,
        }
    }

    /// Reports damage after the module's end, where the names of its globals are.
    pub(super) fn report_tail(&mut self, outline: &Outline<'_>) {
        let Outline { cut, trailing, is_whole_file, .. } = *outline;
        self.provenance.lost_names |=
            self.provenance.has_string_table() && self.string_table.is_none() && self.named_any;
        let end = self.stream_bits();
        if self.lost.rest {
            return;
        }
        let last_byte = self.file_span(end.saturating_sub(8)..end);
        if let Some((block, _)) = cut {
            self.emit(&TRUNCATED, format!("the bitcode ends inside the {} block", block_name(block)), block, last_byte);
        } else if self.provenance.lost_names {
            let (rule, span) = trailing
                .filter(|start| end - start > PADDING_BYTES * 8)
                .map_or((&TRUNCATED, last_byte), |start| (&CORRUPT, self.file_span(start..end)));
            self.emit(
                rule,
                "the string table that follows the module is missing or damaged".into(),
                string_table::BLOCK,
                span,
            );
        } else if let Some(start) = trailing {
            let message = format!("the last block is followed by {}", counted((end - start) / 8, "stray byte"));
            let span = self.file_span(start..end);
            let finding = self.out.report(if is_whole_file { &CORRUPT } else { &SKIPPED }, message);
            finding.at(Place::Bits(span), "").note(format!("the bitcode itself is the first {} bytes", start / 8));
        }
    }

    fn emit(&mut self, rule: &'static Rule, message: String, block: u32, span: Span) {
        let function = self.function.global.map(|id| (id, self.module.describe_global(id)));
        let of_function = function.as_ref().filter(|(id, _)| self.module.globals[*id].name != crate::ir::Name::None);
        let of_function = of_function.map_or(String::new(), |(_, name)| format!(" of `{name}`"));
        let finding = self.out.report(rule, message);
        finding.at(Place::Bits(span), format!("in the {} block{of_function}", block_name(block)));
        if let Some((id, _)) = function {
            finding.at(Entity::Global(id), "in this function");
        }
        finding.note(match (&self.provenance.producer, self.provenance.release) {
            (Some(producer), Some(release)) if release > Releases::NEWEST => {
                format!("the file was written by `{producer}`, which is newer than LLVM {}", Releases::NEWEST)
            }
            (Some(producer), _) => format!("the file was written by `{producer}`"),
            (None, _) => "the file does not say what wrote it, as none did before LLVM 3.8".into(),
        });
        if self.provenance.has_string_table() && self.string_table.is_none() && self.named_any {
            finding.note("the names of globals were at the end of the file, so globals are shown by number");
        }
    }
}
