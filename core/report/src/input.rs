//! A file, and the modules in it.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::Range;

use irlens_core::{Analysis, Diagnostic, Format, Options, Severity, Span, analyze};

use crate::text::plain;

/// How a command ended. The gravest outcome of several files wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Valid = 0,
    Invalid = 1,
    /// The usage is wrong, or a file could not be read or written.
    Failed = 2,
}

impl Outcome {
    fn of(analysis: &Analysis) -> Self {
        if analysis.is_valid() { Self::Valid } else { Self::Invalid }
    }
}

pub struct Input {
    /// The path, fit for a terminal.
    pub name: String,
    pub analysis: Analysis,
    pub is_release_chosen: bool,
    /// The modules that the command takes.
    modules: Range<usize>,
    /// The name of each module, if there are several.
    module_names: Vec<String>,
    /// Those of the first module that was taken, once it is left.
    first_diagnostics: HashSet<Identity>,
    /// The codes of the warnings and notes that are left out.
    allowed: Vec<String>,
    /// How many warnings each module has, once it was visited.
    warnings: Vec<usize>,
    /// So far.
    pub outcome: Outcome,
}

/// What tells one diagnostic from another: its message, and its place in text and in bits.
type Identity = (String, Option<Span>, Option<Span>);

fn identity(diagnostic: &Diagnostic) -> Identity {
    (diagnostic.message.clone(), diagnostic.location.span, diagnostic.location.bits)
}

impl Input {
    /// Takes the module with the index `chosen`, or else all. The error says that there is no such module.
    pub fn new(name: &str, bytes: Vec<u8>, mut options: Options, chosen: Option<usize>) -> Result<Self, String> {
        options.member = chosen.unwrap_or(0);
        let (name, analysis) = (plain(name).into_owned(), analyze(bytes, options));
        let members = analysis.members();
        let count = members.len().max(1);
        // The other modules of a shader container are copies of the first, with more or less in them.
        let only = chosen.or((analysis.format() == Format::DxilContainer).then_some(0));
        let modules = only.map_or(0..count, |index| index..index + 1);
        if modules.end > count {
            return Err(format!("there is no module {} in {name}, which has {count}", modules.end));
        }
        let module_names = members.iter().filter(|_| modules.end > 1).map(|name| plain(name).into_owned()).collect();
        Ok(Self {
            name,
            is_release_chosen: options.llvm.is_some(),
            warnings: vec![0; modules.end],
            allowed: Vec::new(),
            modules,
            module_names,
            first_diagnostics: HashSet::new(),
            outcome: Outcome::of(&analysis),
            analysis,
        })
    }

    /// Leaves out the warnings and notes that have these codes.
    pub fn allowing(self, codes: &[String]) -> Self {
        Self { allowed: codes.to_vec(), ..self }
    }

    /// Selects each module in turn.
    pub fn each_module<E>(&mut self, mut visit: impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        for index in self.modules.clone() {
            if index != self.analysis.member() {
                if self.analysis.member() == self.modules.start {
                    self.first_diagnostics = self.analysis.diagnostics().iter().map(identity).collect();
                }
                self.analysis.select(index);
            }
            self.outcome = self.outcome.max(Outcome::of(&self.analysis));
            self.warnings[index] = self.count_warnings();
            visit(self)?;
        }
        Ok(())
    }

    /// The same for a visit that cannot fail.
    pub fn all_modules(&mut self, mut visit: impl FnMut(&Self)) {
        let Ok(()) = self.each_module(|input| {
            visit(input);
            Ok::<_, Infallible>(())
        });
    }

    /// The selected module's diagnostics. Those about the file as a whole come only with the first.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_allowed = |found: &Diagnostic| found.severity != Severity::Error && self.allowed.contains(&found.code);
        self.analysis.diagnostics().iter().filter(move |found| !self.is_repeated(found) && !is_allowed(found))
    }

    /// How many warnings there are in the modules that were visited.
    pub fn warnings(&self) -> usize {
        self.warnings.iter().sum()
    }

    /// What is past the limit and no error has no known code, so it counts even if that code is allowed.
    fn count_warnings(&self) -> usize {
        let shown = self.analysis.diagnostics().iter().filter(|found| found.severity == Severity::Error).count();
        let omitted = self.analysis.omitted().saturating_sub(self.analysis.error_count() - shown);
        self.diagnostics().filter(|found| found.severity == Severity::Warning).count() + omitted
    }

    /// Whether spans point into the file itself, and not into its listing.
    pub fn is_text(&self) -> bool {
        matches!(self.analysis.format(), Format::Text | Format::SpirvText)
    }

    fn is_repeated(&self, found: &Diagnostic) -> bool {
        self.analysis.member() != self.modules.start && self.first_diagnostics.contains(&identity(found))
    }

    /// How many of the selected module's errors are new, shown or not.
    pub fn error_count(&self) -> usize {
        let repeated = self.analysis.diagnostics().iter().filter(|found| self.is_repeated(found));
        self.analysis.error_count() - repeated.filter(|found| found.severity == Severity::Error).count()
    }

    pub fn module_count(&self) -> usize {
        self.modules.len()
    }

    /// What line numbers count in. Those of a pass log count through the file, so an editor can open them.
    pub fn path(&self) -> String {
        if self.analysis.format() == Format::Text { self.name.clone() } else { self.title() }
    }

    /// The selected module's name, if the file has several.
    pub fn module_name(&self) -> Option<&str> {
        self.module_names.get(self.analysis.member()).map(String::as_str)
    }

    /// `file`, or `file(module)`.
    pub fn title(&self) -> String {
        self.module_name().map_or_else(|| self.name.clone(), |module| format!("{}({module})", self.name))
    }
}
