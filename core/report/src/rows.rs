//! The rows of a view.

use std::cell::RefCell;
use std::ops::ControlFlow;

use irlens_core::view::{Details, Row, Rows, TreeState, View};
use serde::Serialize;
use serde::ser::{SerializeMap, SerializeSeq, Serializer};

use crate::Input;

/// Which rows to take.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub view: View,
    pub filter: &'a str,
    pub depth: usize,
    pub limit: usize,
    pub details: bool,
}

/// The rows of every module as a JSON array, of which each is written as soon as it is found.
pub struct Records<'a, 'i> {
    pub input: &'a RefCell<&'i mut Input>,
    pub query: Query<'a>,
}

struct Record<'a> {
    keys: &'a [String],
    module: Option<&'a str>,
    row: Row,
    details: Option<Details>,
}

impl Query<'_> {
    /// The columns and the number of top-level rows.
    pub fn head(self, input: &Input) -> Rows {
        input.analysis.rows(self.view, &self.state(), 0..0)
    }

    fn state(self) -> TreeState {
        let mut state = TreeState::default();
        state.set_filter(self.filter);
        state
    }

    /// Visits the rows, and says whether the limit left some out.
    pub fn each<E>(
        self,
        input: &Input,
        mut visit: impl FnMut(Row, Option<Details>) -> Result<(), E>,
    ) -> Result<bool, E> {
        let (state, mut left) = (self.state(), 0..self.limit);
        let walked = input.analysis.walk(self.view, self.filter, self.depth, |row| {
            if left.next().is_none() {
                return ControlFlow::Break(Ok(true));
            }
            let details = self.details.then(|| input.analysis.details(self.view, &state, &row.path)).flatten();
            visit(row, details).map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
        });
        walked.break_value().unwrap_or(Ok(false))
    }
}

impl Serialize for Records<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(None)?;
        self.input.borrow_mut().each_module(|input| {
            let (keys, module) = (&self.query.head(input).keys, input.module_name());
            self.query
                .each(input, |row, details| array.serialize_element(&Record { keys, module, row, details }))
                .map(drop)
        })?;
        array.end()
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.keys.iter().zip(&self.row.cells).try_for_each(|(key, cell)| map.serialize_entry(key, cell))?;
        map.serialize_entry("depth", &self.row.path.len())?;
        map.serialize_entry("children", &self.row.children)?;
        map.serialize_entry("cycle", &self.row.cycle)?;
        map.serialize_entry("origin", &self.row.origin)?;
        self.module.iter().try_for_each(|module| map.serialize_entry("module", module))?;
        self.details.iter().try_for_each(|details| map.serialize_entry("details", details))?;
        map.end()
    }
}
