//! Two analyses side by side.

use std::fmt;

use irlens_compare::pair;

use super::{Change, Diff, Row, Trial};
use crate::{Analysis, Format, Options, SHADERS, analyze};

/// Compares two modules by their structure. Making one is cheap: all is worked out when it is asked for.
///
/// ```
/// use irlens_core::compare::Comparison;
///
/// let read = |text| irlens_core::analyze(text, Default::default());
/// let before = read("define i8 @f(i8 %x) {\n  %y = add nsw i8 %x, 1\n  ret i8 %y\n}");
/// let after = read("define i8 @f(i8 %0) {\n  %2 = add i8 %0, 1\n  ret i8 %2\n}");
/// let mut comparison = Comparison::new(&before, &after)?;
/// let diff = comparison.diff();
/// assert_eq!(diff.summary(), "1 function changed");
/// let line = comparison.rows(&diff.changes[0])[1].before.clone().unwrap();
/// assert_eq!(line.pieces.iter().find(|piece| piece.marked).unwrap().text, "nsw");
/// # Ok::<(), irlens_core::compare::Incomparable>(())
/// ```
pub struct Comparison<'a>(irlens_compare::Comparison<'a>);

/// Why two inputs cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incomparable {
    /// An input has no module in it.
    NoModule,
    /// One is SPIR-V, and the other LLVM IR or DXIL.
    Languages,
}

impl fmt::Display for Incomparable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoModule => "one of the two has no module that can be read",
            Self::Languages => "one of the two is SPIR-V, and the other LLVM IR",
        })
    }
}

impl std::error::Error for Incomparable {}

impl<'a> Comparison<'a> {
    /// Of an input with several modules, the one that is [selected](Analysis::select) is compared.
    pub fn new(before: &'a Analysis, after: &'a Analysis) -> Result<Self, Incomparable> {
        let both = [before, after];
        let comparison = match (both.map(Analysis::document), both.map(Analysis::spirv_module)) {
            ([Some(old), Some(new)], _) if SHADERS && both.iter().all(|analysis| analysis.is_dxil()) => {
                let shaders = both.map(|analysis| (analysis.text(), analysis.shader_sections()));
                irlens_compare::Comparison::of_llvm([old, new]).with_properties(shaders)
            }
            ([Some(old), Some(new)], _) => irlens_compare::Comparison::of_llvm([old, new]),
            (_, [Some(old), Some(new)]) if SHADERS => {
                irlens_compare::Comparison::of_spirv([(old, before.text()), (new, after.text())])
            }
            ([Some(_), _], [_, Some(_)]) | ([_, Some(_)], [Some(_), _]) => return Err(Incomparable::Languages),
            _ => return Err(Incomparable::NoModule),
        };
        Ok(Self(comparison.with_errors(!before.is_valid() || !after.is_valid())))
    }

    /// Says whether debug info counts. By default it does not.
    pub fn with_debug_info(self, counts: bool) -> Self {
        Self(self.0.with_debug_info(counts))
    }

    /// All that differs, with counts of lines.
    pub fn diff(&mut self) -> Diff {
        self.0.diff()
    }

    /// Every line of what changed, side by side. `change` comes from [`Self::diff`] of this or an equal comparison.
    pub fn rows(&mut self, change: &Change) -> Vec<Row> {
        self.0.rows(change)
    }

    /// Runs both versions of each changed function among `changes` on the same arguments, and looks for a difference.
    /// Each trial is run when it is asked for, and its work is bounded.
    pub fn trials<'c>(&self, changes: impl IntoIterator<Item = &'c Change>) -> impl Iterator<Item = Trial> {
        self.0.trials(changes)
    }
}

/// One text that holds two versions: functions `@src` and `@tgt`, or two parts with a line `=>` between them.
pub struct Pair {
    before: Analysis,
    /// `None` if both versions are in one module.
    after: Option<Analysis>,
}

impl Pair {
    /// `None` if the input holds no pair. The spans and lines of both versions are those of the whole text.
    pub fn find(whole: &Analysis, options: Options) -> Option<Self> {
        if whole.format() == Format::Text
            && let Some([before, after]) = pair::halves(whole.text())
        {
            return Some(Self { before: analyze(before, options), after: Some(analyze(after, options)) });
        }
        let input = if whole.format() == Format::Text { whole.text().as_bytes() } else { whole.bytes() };
        pair::has_src_and_tgt(whole.document()?.module).then(|| Self { before: analyze(input, options), after: None })
    }

    /// The module that has the older version.
    pub fn before(&self) -> &Analysis {
        &self.before
    }

    /// The module that has the newer version. It is the same as [`Self::before`] unless there is a `=>`.
    pub fn after(&self) -> &Analysis {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// Compares the two versions.
    pub fn comparison(&self) -> Result<Comparison<'_>, Incomparable> {
        if let Some(after) = &self.after {
            return Comparison::new(&self.before, after);
        }
        let document = self.before.document().ok_or(Incomparable::NoModule)?;
        Ok(Comparison(irlens_compare::Comparison::of_src_and_tgt(document).with_errors(!self.before.is_valid())))
    }
}
