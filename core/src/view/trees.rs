//! The trees of rows that an analysis has.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, PoisonError};

use super::constants::Constants;
use super::metadata::Metadata;
use super::places::Document;
use super::tree::{Filter, Node, RowSource, Tree};
use super::{Details, Position, Row, Rows, TreeState, View};
use crate::Analysis;
use crate::bitcode::Bitstream;
use crate::ir::{ConstId, ConstKind, Entity};

impl Analysis {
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

    /// Opens the rows above the one at `position`, and gives its index. `None` if no row that shows is there.
    pub fn reveal(&self, view: View, state: &mut TreeState, position: Position) -> Option<u32> {
        let filter = state.filter().to_owned();
        let position = match (view, position) {
            (View::Bitstream, Position::Text(offset)) => self.constant_record_at(offset).unwrap_or(position),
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

    /// Plain integers are left out: they are on most lines, where the instruction's own record is wanted.
    fn constant_record_at(&self, offset: u32) -> Option<Position> {
        let document = Document::of(self).filter(|document| !document.module.is_text())?;
        let found = document.constant_at(offset)?;
        let record = |id: ConstId| match document.module.constants[id].kind {
            ConstKind::Int(_) | ConstKind::Global(_) => None,
            _ => self.trace()?.map.span(Entity::Constant(id)),
        };
        record(found.innermost).or_else(|| record(found.outermost)).map(|bits| Position::Bit(bits.start))
    }

    fn with_tree<T>(&self, view: View, filter: &str, task: impl FnOnce(Tree<'_>) -> T) -> Option<T> {
        let built = self.row_source(view);
        let spirv = self.spirv_module().filter(|_| view == View::Constants);
        let source = built.as_deref().or(spirv.map(|spirv| spirv as &dyn RowSource))?;
        let matches = self.matches(view, filter, source);
        Some(task(Tree { source, matches: matches.as_deref() }))
    }

    fn row_source(&self, view: View) -> Option<Box<dyn RowSource + '_>> {
        Some(match view {
            View::Constants => Box::new(Constants::new(Document::of(self)?, &self.views.constants)),
            View::Metadata => Box::new(Metadata::new(Document::of(self)?, &self.views.metadata)),
            View::Bitstream => Box::new(Bitstream::new(self)?),
        })
    }

    /// Scrolling asks again and again with one filter, so each view remembers its last search.
    fn matches(&self, view: View, text: &str, source: &dyn RowSource) -> Option<Arc<[Node]>> {
        let filter = Filter::new(text)?;
        let mut searches = self.views.searches.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, matches)) = searches.get(&view).filter(|(known, _)| known == text) {
            return Some(matches.clone());
        }
        let matches: Arc<[Node]> = source.search(&filter).into();
        searches.insert(view, (text.to_owned(), matches.clone()));
        Some(matches)
    }
}
