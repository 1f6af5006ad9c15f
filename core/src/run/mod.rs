//! Runs a module in an interpreter that stops at undefined behaviour. A run touches no file, clock or network.
//!
//! ```
//! use irlens_core::run::{Outcome, Run, Setup, Status};
//!
//! let text = "define i8 @twice(i8 %n) {\n  %r = add nsw i8 %n, %n\n  ret i8 %r\n}";
//! let analysis = irlens_core::analyze(text, Default::default());
//! let mut setup = Setup::default();
//! (setup.entry, setup.arguments) = (Some("twice".into()), vec!["100".into()]);
//! let mut run = Run::new(&analysis, &setup).unwrap();
//! while run.advance(1_000_000) == Status::Running {}
//! let ending = run.ending().unwrap();
//! assert_eq!((ending.outcome, ending.result.as_deref()), (Outcome::Finished, Some("i8 poison")));
//! ```

mod arguments;

use std::ops::Range;

use irlens_llvm::ir::layout::DataLayout;
use irlens_llvm::ir::{Entity, GlobalId, Opcode, Place, ValueKind};
use irlens_llvm::view::Document;
use irlens_run::{Cell, Debugger, Machine, Notation, Site};
pub use irlens_run::{Limits, Motion, Outcome, Status};
use serde::{Deserialize, Serialize};

use crate::resolve::Resolver;
use crate::{Analysis, Diagnostic, Span};

/// Longer values are cut.
const VALUE_BYTES: usize = 200;
const RESULT_BYTES: usize = 4000;

/// What to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The name of a function, with or without its `@`. `None` stands for `@main`.
    pub entry: Option<String>,
    /// An IR constant for each parameter, with or without its type. For a pointer, a constant of another type, such
    /// as `c"text\00"`, is put in memory. `@main` needs none.
    pub arguments: Vec<String>,
    /// What stops the run.
    pub limits: Limits,
}

/// Why a run cannot start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Refusal {
    /// The input has errors.
    Invalid,
    /// The input is no LLVM module, or the entry or the arguments do not suit it. This says which.
    Unsuitable(String),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if let Self::Unsuitable(reason) = self { reason } else { "only a valid module can run" })
    }
}

impl std::error::Error for Refusal {}

/// A function that can be run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Without its `@`.
    pub name: String,
    /// Each such as `i32 %count`.
    pub parameters: Vec<String>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The kind of end.
    pub outcome: Outcome,
    /// From `@main` or `exit`, modulo 256; after `abort` or a trap, what a shell would show.
    pub status: Option<u8>,
    /// What the entry returned, such as `i8 -128`.
    pub result: Option<String>,
    /// What ended it, unless that was a return or `exit`.
    pub diagnostic: Option<Diagnostic>,
}

/// A call in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Demangled, or else with its `@`.
    pub function: String,
    /// The instruction that runs next, that waits for a call, or that ended the run.
    pub span: Option<Span>,
    /// Such as `file.c:3:7`, if there is debug info.
    pub source: Option<String>,
}

/// The latest value of a parameter or instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Local {
    /// With its `%`.
    pub name: String,
    /// Its definition.
    pub span: Span,
    /// Without its type.
    pub value: String,
    /// Whether no part of it is poison or undefined.
    pub is_defined: bool,
}

/// A live object in memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// As pointers to it are shown: `@table`, `%slot` or `heap(0x10050)`.
    pub name: String,
    /// Of its first byte. It is less than 2<sup>47</sup>.
    pub address: u64,
    /// In bytes.
    pub size: u64,
    /// The type of its elements. That of a heap block is inferred from how the program uses it.
    pub ty: Option<String>,
    /// Where it is declared or was allocated.
    pub span: Option<Span>,
}

/// A scalar or vector in an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// In bytes.
    pub offset: u64,
    /// Such as `[2].1`. Empty for the whole object.
    pub path: String,
    /// Its type.
    pub ty: String,
    /// Its value.
    pub value: String,
}

/// An edge between blocks that a run has taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    /// The position of a block in its function, from 0.
    pub from: u32,
    /// The same.
    pub to: u32,
    /// How often, over all calls of the function.
    pub count: u64,
}

/// The functions that have a body, in file order.
pub fn entries(analysis: &Analysis) -> Vec<Entry> {
    let Some(Document { module, .. }) = analysis.document() else { return Vec::new() };
    let entries = module.bodies().map(|(id, body)| {
        let parameters = body
            .args
            .iter()
            .map(|arg| format!("{} {}", module.describe_type(arg.ty), module.describe_name('%', arg.name)));
        Entry { name: arguments::bare_name(module, id), parameters: parameters.collect() }
    });
    entries.collect()
}

/// One run. It works only inside [`Run::advance`], so its owner can keep an endless loop from freezing anything.
///
/// Spans point into [`Analysis::text`]. Frames count from the innermost, which is 0.
pub struct Run<'a> {
    document: Document<'a>,
    debugger: Debugger<'a>,
}

impl<'a> Run<'a> {
    /// A run that stands before its first instruction, aimed at its end.
    pub fn new(analysis: &'a Analysis, setup: &Setup) -> Result<Self, Refusal> {
        if !analysis.is_valid() {
            return Err(Refusal::Invalid);
        }
        let document = analysis.document().ok_or_else(|| Refusal::Unsuitable("only LLVM IR can run".to_owned()))?;
        let layout = DataLayout::for_host(document.module);
        let mut machine = Machine::with_layout(document.module, layout, setup.limits);
        let entry = arguments::entry(document.module, setup.entry.as_deref()).map_err(Refusal::Unsuitable)?;
        if machine.ending().is_none() {
            let values = arguments::values(&mut machine, document.module, entry, &setup.arguments);
            machine.start(entry, values.map_err(Refusal::Unsuitable)?);
        }
        Ok(Self { document, debugger: Debugger::new(machine) })
    }

    fn machine(&self) -> &Machine<'a> {
        self.debugger.machine()
    }

    fn span(&self, place: impl Into<Place>) -> Option<Span> {
        self.document.locate(place.into()).span
    }

    // Driving

    /// Says where to pause next. [`Self::advance`] goes there.
    pub fn aim(&mut self, motion: Motion) {
        self.debugger.aim(motion);
    }

    /// Works for about as long as `steps` plain instructions take, or until it has to pause.
    pub fn advance(&mut self, steps: u64) -> Status {
        self.debugger.advance(steps)
    }

    /// Adds to standard input.
    pub fn give_input(&mut self, bytes: &[u8]) {
        self.debugger.give_input(bytes);
    }

    /// Says that standard input has no more.
    pub fn close_input(&mut self) {
        self.debugger.close_input();
    }

    /// Replaces the breakpoints. Each offset, such as the start of a line, stands for the first instruction of its
    /// function that ends after it and is no `phi`. The result has the span of each, if there is one.
    pub fn set_breakpoints(&mut self, offsets: &[u32]) -> Vec<Option<Span>> {
        let (module, map) = (self.document.module, self.document.map());
        let site_at = |offset: u32| {
            let indent = self.document.text().get(offset as usize..)?.bytes().take_while(|byte| b" \t".contains(byte));
            let function = self.document.function_at(offset + indent.count() as u32)?;
            let insts = module.globals[function].body()?.insts.iter().filter(|(_, inst)| inst.opcode != Opcode::Phi);
            let mut spans =
                insts.filter_map(|(inst, _)| Some((Site { function, inst }, map.span(Entity::Inst(function, inst))?)));
            spans.find(|(_, span)| span.end > offset)
        };
        let found: Vec<_> = offsets.iter().map(|&offset| site_at(offset)).collect();
        self.debugger.set_breakpoints(found.iter().flatten().map(|&(site, _)| site));
        found.into_iter().map(|found| found.map(|(_, span)| span)).collect()
    }

    // Results

    /// How many instructions have run.
    pub fn steps(&self) -> u64 {
        self.machine().steps()
    }

    /// All that the program has written to standard output. A step back takes back what was written.
    pub fn stdout(&self) -> &[u8] {
        self.machine().stdout()
    }

    /// The same for standard error.
    pub fn stderr(&self) -> &[u8] {
        self.machine().stderr()
    }

    /// `None` until it has ended.
    pub fn ending(&self) -> Option<Ending> {
        let ending = self.machine().ending()?;
        Some(Ending {
            outcome: ending.outcome,
            status: ending.status,
            result: ending
                .result
                .as_ref()
                .map(|value| self.machine().show_typed(value, Notation::Constant, RESULT_BYTES)),
            diagnostic: Resolver { document: Some(self.document), text: "", lines: None }
                .resolve(ending.finding.iter())
                .pop(),
        })
    }

    // Looking inside

    /// How many frames there are.
    pub fn depth(&self) -> usize {
        self.machine().stack().len()
    }

    /// The frames whose numbers are in `window`.
    pub fn stack(&self, window: Range<usize>) -> Vec<Frame> {
        let machine = self.machine();
        let frame = |site: Site| Frame {
            function: machine.function_name(site.function),
            span: self.span(site),
            source: machine.source_place(site),
        };
        machine.stack().rev().take(window.end).skip(window.start).map(frame).collect()
    }

    fn function_of(&self, frame: usize) -> Option<GlobalId> {
        Some(self.machine().stack().nth_back(frame)?.function)
    }

    /// The values of a frame whose definitions start within `window`, in the order of the text.
    pub fn locals(&self, frame: usize, window: Span) -> Vec<Local> {
        let (module, machine) = (self.document.module, self.machine());
        let Some(function) = self.function_of(frame) else { return Vec::new() };
        let locals = machine.values(self.depth() - 1 - frame).filter_map(|(id, value)| {
            let entity = match id.kind() {
                ValueKind::Arg(index) => Entity::Arg(function, index),
                _ => Entity::Inst(function, id.as_inst()?),
            };
            Some(Local {
                span: self
                    .document
                    .map()
                    .span(entity)
                    .filter(|span| window.range().contains(&(span.start as usize)))?,
                name: module.describe_value(module.globals[function].body()?, id),
                value: machine.show(&value, Notation::Readable, VALUE_BYTES),
                is_defined: value.cells.iter().all(|cell| cell.is_defined()),
            })
        });
        locals.collect()
    }

    /// The edges that have been taken in the function whose definition holds `offset`.
    pub fn path(&self, offset: u32) -> Vec<Edge> {
        let edges = self.document.function_at(offset).map(|function| self.machine().edges_taken(function));
        edges
            .into_iter()
            .flatten()
            .map(|(from, to, count)| Edge { from: from.index() as u32, to: to.index() as u32, count })
            .collect()
    }

    /// The live objects whose numbers are in `window`: the stack from its top, then the globals and the heap.
    pub fn objects(&self, window: Range<usize>) -> Vec<Object> {
        let objects = self.machine().objects(window).map(|object| Object {
            name: object.name,
            address: object.pointer.bits,
            size: object.size,
            ty: object.ty.map(|ty| self.document.module.describe_type(ty)),
            span: object.place.and_then(|place| self.span(place)),
        });
        objects.collect()
    }

    /// Up to `count` fields of the object at an [`Object::address`], from the one at `offset`.
    pub fn fields(&self, address: u64, offset: u64, count: usize) -> Vec<Field> {
        let fields = self.machine().fields(Cell::new(address), offset, count).into_iter().map(|field| Field {
            offset: field.offset,
            path: field.path,
            ty: self.document.module.describe_type(field.value.form.ty),
            value: self.machine().show(&field.value, Notation::Readable, VALUE_BYTES),
        });
        fields.collect()
    }
}
