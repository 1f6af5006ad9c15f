//! The public face: one input, its verdict and its views.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use irlens_base::Splice;
use irlens_base::limits::{MAX_DIAGNOSTICS, MAX_INPUT_BYTES};
use irlens_base::view::tree::Tree;
use irlens_base::view::{Searches, Views};
use irlens_dxil::Shader;
use irlens_llvm::diagnostic::{Findings, Releases};
use irlens_llvm::versions::{describe, is_written_with_pointees};
use irlens_llvm::view::{Bitstream, Document};
use irlens_spirv::Spirv;

use crate::paste::Pasted;
use crate::pipeline::{self, Content, Input};
use crate::resolve::{LineCounts, Resolver};
use crate::view::{
    Details, Graph, GraphKind, Hint, Hover, Position, Row, Rows, Section, Summary, Symbol, TreeState, View,
};
use crate::{Diagnostic, Format, Options, SHADERS, Severity, Span, Verdict, dxil, slice, spirv, verdict, versions};

/// All that is known about one input. Views of it are worked out when they are asked for.
pub struct Analysis {
    options: Options,
    /// The release that was asked for. The options lack one that is not known.
    requested: Option<u8>,
    format: Format,
    input: Input,
    /// What was wrong with the input as a whole.
    unwrapping: Findings,
    /// These two are for an input with several members.
    broken_members: OnceLock<Vec<usize>>,
    lines: OnceLock<LineCounts>,
    content: Content,
    /// For the chosen member, in every release.
    findings: Findings,
    searches: Searches,
    diagnostics: Vec<Diagnostic>,
    error_count: usize,
    omitted: usize,
}

/// Reads and verifies the input, whose format is told from its content.
///
/// ```
/// use irlens_core::{Options, analyze};
///
/// let analysis = analyze("define i32 @f() {\n  ret i32 %x\n}\n", Options::default());
/// let error = &analysis.diagnostics()[0];
/// assert!(!analysis.is_valid());
/// assert_eq!((error.code.as_str(), error.location.line), ("undefined-local", Some(2)));
/// ```
pub fn analyze(input: impl Into<Vec<u8>>, options: Options) -> Analysis {
    Analysis::new(input.into(), options)
}

impl Analysis {
    fn new(bytes: Vec<u8>, options: Options) -> Self {
        let mut unwrapping = Findings::default();
        let requested = options.llvm;
        let options = pipeline::known(options, &mut unwrapping);
        let (format, input) = pipeline::open(bytes, options, &mut unwrapping);
        let mut analysis = Self {
            options,
            requested,
            input,
            content: Content::Nothing,
            findings: Findings::default(),
            searches: Searches::default(),
            format,
            unwrapping,
            broken_members: OnceLock::new(),
            lines: OnceLock::new(),
            diagnostics: Vec::new(),
            error_count: 0,
            omitted: 0,
        };
        analysis.select(options.member);
        analysis
    }

    /// Reads another of the [`members`](Self::members) in place of the current one.
    pub fn select(&mut self, member: usize) {
        self.options.member = if member < self.input.member_count() { member } else { 0 };
        (self.content, self.searches) = Default::default();
        self.findings = self.unwrapping.clone();
        self.content = pipeline::read(self.format, &self.input, self.options, &mut self.findings);
        self.conclude();
    }

    /// Puts `text` in place of a span of [`Self::text`]. The result is that of analysing the new text afresh, but an edit
    /// within one function, variable or metadata node mostly reads that alone. Returns the part that was read.
    ///
    /// An edit of a binary file's listing makes that listing the input.
    ///
    /// ```
    /// use irlens_core::{Options, Span, analyze};
    ///
    /// let mut analysis = analyze("@g = global i8 0\ndefine i8 @f() {\n  ret i8 1\n}\n", Options::default());
    /// let read = analysis.edit(Span { start: 43, end: 44 }, "%x");
    /// assert_eq!(&analysis.text()[read.range()], "define i8 @f() {\n  ret i8 %x\n}");
    /// assert_eq!(analysis.diagnostics()[0].code, "undefined-local");
    /// ```
    ///
    /// # Panics
    ///
    /// If the span does not start and end between characters of the text.
    pub fn edit(&mut self, span: Span, text: &str) -> Span {
        let fits = self.text().len() - span.range().len() + text.len() <= MAX_INPUT_BYTES;
        let edited = match &mut self.input {
            Input::Text(pasted) if fits && !pasted.may_be_upset_by(span, text, self.options) => {
                pasted.splice(span, text);
                if let Some(read) = self.revise(Splice { removed: span, inserted: text.len() as u32 }) {
                    return read;
                }
                self.take_text()
            }
            _ => {
                let mut edited = self.take_text();
                edited.replace_range(span.range(), text);
                edited
            }
        };
        *self = Self::new(edited.into(), Options { llvm: self.requested, ..self.options });
        Span::new(0, self.text().len())
    }

    fn revise(&mut self, edit: Splice) -> Option<Span> {
        (self.findings, self.searches, self.lines) = (self.unwrapping.clone(), Searches::default(), OnceLock::new());
        let read = pipeline::revise(&mut self.content, &self.input, edit, self.options, &mut self.findings)?;
        self.conclude();
        Some(read)
    }

    /// Frees the module too, so that the next can take its memory.
    fn take_text(&mut self) -> String {
        let text = match &mut self.input {
            Input::Text(pasted) => std::mem::take(&mut pasted.text),
            Input::Binary { .. } => self.text().to_owned(),
        };
        self.content = Content::Nothing;
        text
    }

    /// Keeps the findings that hold in the chosen release.
    fn conclude(&mut self) {
        let release = self.release().unwrap_or(Releases::NEWEST);
        let mut held: Vec<_> = self.findings.list.iter().filter(|finding| finding.releases.contains(release)).collect();
        held.sort_by_key(|finding| finding.severity);
        let hidden = held.split_off(held.len().min(MAX_DIAGNOSTICS));
        let dropped = self.findings.dropped().filter(|tally| tally.releases.contains(release));
        let omitted: Vec<_> = dropped
            .map(|tally| (tally.severity, tally.count))
            .chain(hidden.iter().map(|finding| (finding.severity, 1)))
            .collect();
        // Resolving needs the text, which a valid SPIR-V binary is spared.
        self.diagnostics = if held.is_empty() { Vec::new() } else { self.resolver().resolve(held.into_iter()) };
        let all = self.diagnostics.iter().map(|diagnostic| (diagnostic.severity, 1)).chain(omitted.iter().copied());
        self.error_count = all.filter(|&(severity, _)| severity == Severity::Error).map(|(_, count)| count).sum();
        self.omitted = omitted.iter().map(|(_, count)| count).sum();
        let accepting = self.accepting_others();
        if !accepting.is_empty() && self.options.llvm.is_none() {
            let verb = if accepting.iter().count() == 1 { "accepts" } else { "accept" };
            let note = format!("{} {verb} this module", describe(accepting));
            let errors = self.diagnostics.iter_mut().filter(|diagnostic| diagnostic.severity == Severity::Error);
            errors.for_each(|error| error.notes.push(note.clone()));
        }
    }

    /// If the module has errors, the releases in which it has none.
    fn accepting_others(&self) -> Releases {
        match self.document() {
            Some(document) if !self.is_valid() && !self.is_read_for_one_release(document) => {
                Releases::COMPARED.without(self.findings.refusing())
            }
            _ => Releases::NONE,
        }
    }

    /// A chosen release reads typed pointers in its own way, which says nothing of the others.
    fn is_read_for_one_release(&self, Document { module, .. }: Document<'_>) -> bool {
        self.options.llvm.is_some() && (module.is_text() && module.typed_pointers || is_written_with_pointees(module))
    }

    /// What the input turned out to be.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether there is no error in the selected [`member`](Self::member), or in what holds it. For the verdict on a
    /// file that may have several, ask [`Self::is_file_valid`].
    pub fn is_valid(&self) -> bool {
        self.error_count == 0
    }

    /// Whether there is no error in any of the [`members`](Self::members).
    pub fn is_file_valid(&self) -> bool {
        self.is_valid() && self.broken_members().is_empty()
    }

    /// Whose verdict it is on the selected member, and what it leaves open.
    ///
    /// ```
    /// let analysis = irlens_core::analyze("declare void @f(i8*)", Default::default());
    /// assert_eq!(analysis.verdict().to_string(), "as LLVM 15, for its typed pointers");
    /// ```
    pub fn verdict(&self) -> Verdict {
        Verdict {
            judged: verdict::judged(&self.content, self.options),
            qualifiers: verdict::qualifiers(&self.input, &self.content, self.options, &self.diagnostics),
            accepted_by: self.accepting_others().iter().collect(),
        }
    }

    /// The parts of [`Self::text`] that belong to no module and were not checked, in order.
    pub fn skipped(&self) -> &[Span] {
        if let Input::Text(pasted) = &self.input { &pasted.skipped.spans } else { &[] }
    }

    /// The diagnostics, in the order of their places. There are at most 1,000, and errors have precedence.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many errors there are, shown or not.
    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// How many diagnostics are not shown.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// The release of LLVM that the verdict is for, chosen or inferred. 3 stands for all of 3.x.
    pub fn release(&self) -> Option<u8> {
        self.content.release()
    }

    /// The names of the modules in the input: the members of an archive, or the dumps of a pass log.
    pub fn members(&self) -> Vec<&str> {
        match &self.input {
            Input::Text(pasted) => pasted.dumps.iter().map(|dump| dump.title.as_str()).collect(),
            Input::Binary { members, .. } => members.iter().map(|member| member.name.as_str()).collect(),
        }
    }

    /// Which of the [`members`](Self::members) was read.
    pub fn member(&self) -> usize {
        self.options.member
    }

    /// Those of several [`members`](Self::members) that have an error of their own, in order. The first call checks
    /// them all. It is empty for a file of one module, and for a shader container, whose other members are copies.
    pub fn broken_members(&self) -> &[usize] {
        self.broken_members.get_or_init(|| {
            let count = self.input.member_count();
            let members = if count > 1 && self.format != Format::DxilContainer { 0..count } else { 0..0 };
            let is_broken =
                |&member: &usize| pipeline::is_broken(self.format, &self.input, Options { member, ..self.options });
            members.filter(is_broken).collect()
        })
    }

    /// The member to open on: the first of the [`broken_members`](Self::broken_members). In a pass log it is the
    /// first that breaks a rule of LLVM's, since a shader need not meet DXIL's between two passes.
    pub fn first_broken_member(&self) -> Option<usize> {
        let in_log = if let Input::Text(pasted) = &self.input { pasted.first_broken() } else { None };
        in_log.or_else(|| self.broken_members().first().copied())
    }

    /// Whether the [`members`](Self::members) are the dumps of a pass log.
    pub fn is_pass_log(&self) -> bool {
        matches!(&self.input, Input::Text(pasted) if pasted.is_log())
    }

    /// Whether what the module does not define was taken on trust: on request, or as it is plainly part of a larger one.
    pub fn is_fragment(&self) -> bool {
        matches!(&self.content, Content::Llvm(llvm) if llvm.is_fragment)
    }

    /// Whether the input looks like an excerpt: its only errors are things that it does not define, or demangled
    /// names. [`Options::fragment`] accepts both.
    pub fn looks_like_fragment(&self) -> bool {
        let (Input::Text(pasted), Content::Llvm(_)) = (&self.input, &self.content) else { return false };
        !self.is_valid() && !self.options.fragment && pasted.looks_like_fragment(&self.diagnostics)
    }

    /// The text that spans point into: the input itself, or the listing of a binary file.
    pub fn text(&self) -> &str {
        match (&self.input, &self.content) {
            (Input::Text(pasted), _) => &pasted.text,
            (_, Content::Spirv(module)) if SHADERS => module.listing(),
            _ => self.document().map_or("", Document::text),
        }
    }

    /// The binary file that bit offsets count through. It is empty for text.
    pub fn bytes(&self) -> &[u8] {
        if let Input::Binary { bytes, .. } = &self.input { bytes } else { &[] }
    }

    /// The module as the tools of its own version would print it.
    pub fn print(&self) -> &str {
        self.document().map_or_else(|| self.text(), |document| &document.listing().text)
    }

    /// What [`Self::print`] has for the function with this symbol. If there is none, each function that has this name
    /// in its source language, with or without its parameters, generic arguments and outer scopes.
    ///
    /// ```
    /// let analysis = irlens_core::analyze("declare void @_ZN2io4readEi(i32)", Default::default());
    /// assert_eq!(analysis.print_functions("io::read"), ["declare void @_ZN2io4readEi(i32)"]);
    /// ```
    pub fn print_functions(&self, name: &str) -> Vec<&str> {
        crate::functions::named(self, name)
    }

    /// `None` unless the input is an LLVM module.
    pub fn summary(&self) -> Option<Summary> {
        Some(Summary::of(self.document()?.module))
    }

    /// A small module, as text, that still gives the diagnostic at `index` of [`Self::diagnostics`].
    /// `None` if no part of the text gives it, as for damage to a binary file. Where [`Self::is_fragment`], so is this.
    pub fn slice(&self, index: usize) -> Option<String> {
        let options = Options { member: 0, fragment: self.is_fragment(), ..self.options };
        let diagnose = |text: &str| analyze(text, options).diagnostics;
        slice::slice(self.document()?, self.diagnostics.get(index)?, &self.diagnostics, diagnose)
    }

    // Releases

    /// The releases that read the file as it is given, in words; `None` if the input is no LLVM module. It costs next to nothing.
    pub fn version_summary(&self) -> Option<String> {
        Some(versions::summary(self.document()?.module, &self.findings, self.input.refusals()))
    }

    /// Which releases read the module, and why the others do not; `None` if the input is no LLVM module.
    pub fn versions(&self) -> Option<versions::Report> {
        let document = self.document()?;
        if self.is_read_for_one_release(document) {
            return analyze(self.text(), Options { llvm: None, ..self.options }).versions();
        }
        Some(versions::report(document, self.resolver(), self.input.refusals()))
    }

    // Tables

    /// The rows of a view whose indices are in `window`.
    ///
    /// ```
    /// use irlens_core::view::{TreeState, View};
    ///
    /// let analysis = irlens_core::analyze("@third = constant half 0xH3555", Default::default());
    /// let rows = analysis.rows(View::Constants, &TreeState::default(), 0..50).rows;
    /// assert_eq!(rows[0].cells, ["half", "0.3333", "0x3555", "@third"]);
    /// ```
    pub fn rows(&self, view: View, state: &TreeState, window: Range<u32>) -> Rows {
        self.with_tree(view, state.filter(), |tree| tree.rows(state, window)).unwrap_or_default()
    }

    /// All that is known about the row with this [`Row::path`].
    pub fn details(&self, view: View, state: &TreeState, path: &[u32]) -> Option<Details> {
        self.with_tree(view, state.filter(), |tree| tree.details(path))?
    }

    /// The details of a constant or a node end in a list of its first uses. This gives that list from use `first` on.
    pub fn uses_from(&self, view: View, state: &TreeState, path: &[u32], first: u32) -> Option<Section> {
        self.with_tree(view, state.filter(), |tree| tree.uses_from(path, first))?
    }

    /// Opens the rows above the one at `position`, and gives its index. `None` if no row that shows is there.
    pub fn reveal(&self, view: View, state: &mut TreeState, position: Position) -> Option<u32> {
        let filter = state.filter().to_owned();
        let position = match (view, position) {
            (View::Bitstream, Position::Text(offset)) => {
                self.document()?.constant_record_at(offset).map_or(position, Position::Bit)
            }
            _ => position,
        };
        self.with_tree(view, &filter, |tree| tree.reveal(state, position))?
    }

    /// Visits the rows from top to bottom as if all were open down to `depth`, which is 1 for the top level.
    /// Shared parts can make a deep walk exponentially long, so `visit` can stop it.
    pub fn walk<T>(
        &self,
        view: View,
        filter: &str,
        depth: usize,
        mut visit: impl FnMut(Row) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.with_tree(view, filter, |tree| tree.walk(depth, &mut visit)).unwrap_or(ControlFlow::Continue(()))
    }

    /// Where the bits of bitcode go: the name of each kind of block, and what all blocks of that kind take without
    /// the blocks inside them. The largest comes first.
    pub fn bits_by_block(&self) -> Vec<(String, u64)> {
        self.document().and_then(Bitstream::new).map(|view| view.bits_by_block()).unwrap_or_default()
    }

    // Editors

    /// What the word at a cursor means.
    pub fn hover(&self, offset: u32) -> Option<Hover> {
        let hover = self.views()?.hover(offset);
        match self.document().filter(|_| SHADERS) {
            Some(document) => irlens_dxil::hover(document, offset, hover),
            None => hover,
        }
    }

    /// Where the value, block, global, type, comdat, attribute group or metadata at a cursor is defined.
    pub fn definition(&self, offset: u32) -> Option<Span> {
        self.views()?.definition(offset)
    }

    /// Each mention of the name at a cursor, its definition included, in the order of the text.
    pub fn references(&self, offset: u32) -> Vec<Span> {
        self.views().map(|views| views.references(offset)).unwrap_or_default()
    }

    /// At most `limit` symbols whose name, mangled or not, has the letters of `query` in order. The best come first.
    pub fn symbols(&self, query: &str, limit: usize) -> Vec<Symbol> {
        self.views().map(|views| views.symbols(query, limit)).unwrap_or_default()
    }

    /// The function bodies and blocks that can be folded away, of those that start within `window`.
    pub fn folds(&self, window: Span) -> Vec<Span> {
        self.views().map(|views| views.folds(window)).unwrap_or_default()
    }

    /// The decimal value of each hexadecimal float, and the name of each DXIL operation, within `window`.
    pub fn hints(&self, window: Span) -> Vec<Hint> {
        let mut hints = self.views().map(|views| views.hints(window)).unwrap_or_default();
        if let Some(document) = self.document().filter(|_| SHADERS) {
            hints.extend(irlens_dxil::hints(document, window));
            hints.sort_by_key(|hint| hint.span);
        }
        hints
    }

    /// The graph of the function at a cursor, or of the metadata around the node there.
    /// Of a large one, only the neighbourhood of the cursor is given.
    pub fn graph(&self, kind: GraphKind, offset: u32) -> Option<Graph> {
        self.views()?.graph(kind, offset)
    }

    // Shaders

    /// The parts of a DirectX shader container.
    pub fn container(&self) -> Option<&dxil::Container> {
        self.input.container()
    }

    /// Whether the module is DXIL, so that DXIL's rules apply to it unless [`Options::llvm`] is set.
    pub fn is_dxil(&self) -> bool {
        self.document().is_some_and(|document| document.module.is_dxil())
    }

    /// The entry points and resources of a DXIL module, or of Clang's HLSL output before lowering.
    pub fn dxil(&self) -> Option<dxil::Report> {
        self.dxil_shader()?.report()
    }

    /// The constants and entry points of a SPIR-V module.
    pub fn spirv(&self) -> Option<spirv::Report> {
        self.spirv_module().map(Spirv::report)
    }

    /// All that is known about a shader, ready to be shown. There are no sections if the input is not one.
    pub fn shader_sections(&self) -> Vec<dxil::Section> {
        let spirv = self.spirv_module().map(Spirv::sections);
        spirv.or_else(|| self.dxil_shader().map(Shader::sections)).unwrap_or_default()
    }

    // The layers below

    /// The model, for the other crates of irlens. It has no promised interface.
    #[doc(hidden)]
    pub fn document(&self) -> Option<Document<'_>> {
        if let Content::Llvm(llvm) = &self.content {
            Some(llvm.document(&self.input, self.options, &self.findings))
        } else {
            None
        }
    }

    fn dxil_shader(&self) -> Option<Shader<'_>> {
        let container = match &self.input {
            Input::Binary { bytes, container: Some(container), .. } => Some((&**container, bytes)),
            _ => None,
        };
        SHADERS.then(|| Shader { document: self.document(), container, member: self.options.member })
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn pasted(&self) -> Option<&Pasted> {
        if let Input::Text(pasted) = &self.input { Some(pasted) } else { None }
    }

    /// The same as [`Self::document`], for SPIR-V.
    #[doc(hidden)]
    pub fn spirv_module(&self) -> Option<&Spirv> {
        match &self.content {
            Content::Spirv(module) if SHADERS => Some(module),
            _ => None,
        }
    }

    fn resolver(&self) -> Resolver<'_> {
        let (document, is_split) = (self.document(), self.format == Format::Text && self.input.member_count() > 1);
        let lines = is_split.then(|| self.lines.get_or_init(|| LineCounts::of(self.text())));
        Resolver { document, text: if document.is_some() { "" } else { self.text() }, lines }
    }

    fn views(&self) -> Option<Box<dyn Views + '_>> {
        match self.document() {
            Some(document) => Some(Box::new(document)),
            None => Some(Box::new(self.spirv_module()?)),
        }
    }

    fn with_tree<T>(&self, view: View, filter: &str, task: impl FnOnce(Tree<'_>) -> T) -> Option<T> {
        self.searches.with_tree(&*self.views()?, view, filter, task)
    }
}
