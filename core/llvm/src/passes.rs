//! What each pass has found in a text module, kept so that an edit repeats only the work that it touches.

use irlens_base::threads;

use crate::diagnostic::Findings;
use crate::ir::Module;
use crate::text::{self, Change, Reading, Source};
use crate::verify::Verification;
use crate::versions::census::{Found, census};
use crate::versions::recount;
use crate::{Span, Splice};

pub struct Passes {
    reading: Reading,
    verification: Verification,
    census: Vec<Found>,
}

impl Passes {
    /// Reads and verifies text, and takes its census.
    pub fn run(source: Source<'_>, release: Option<u8>) -> (Module, Self) {
        let (module, reading) = text::read_for_edits(source, release);
        let is_large = threads::parts(source.span.range().len(), text::BYTES_PER_THREAD) > 1;
        let (verification, census) = threads::join(is_large, || Verification::new(&module), || census(&module));
        (module, Self { reading, verification, census })
    }

    /// Catches up with an edit, and gives the part of `source` that was read again. After `None`, the module and the
    /// passes are of no further use.
    pub fn revise(&mut self, module: &mut Module, source: Source<'_>, edit: Splice) -> Option<Span> {
        // A construct with no use stays among the module's constants or types whatever the text says.
        let is_placed = |census: &[Found]| census.iter().all(|found| !found.places.is_empty());
        if !is_placed(&self.census) {
            return None;
        }
        let (change, span) = self.reading.read_again(module, source, edit)?;
        match change {
            Change::Body(function) => {
                self.verification.revise(module, function);
                recount(module, function, &mut self.census);
            }
            // Any function may use it.
            Change::Definition => (self.verification, self.census) = (Verification::new(module), census(module)),
        }
        is_placed(&self.census).then_some(span)
    }

    /// What the reader and the verifier have found.
    pub fn report(&self, out: &mut Findings) {
        self.reading.report(out);
        self.verification.report(out);
    }

    pub fn census(&self) -> Vec<Found> {
        self.census.clone()
    }
}
