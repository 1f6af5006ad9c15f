//! Filtered trees.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::tree::{Filter, Node, Tree};
use super::{View, Views};

/// A filter, and the rows that it keeps.
type Search = (String, Arc<[Node]>);

/// The last search of each view of one module: scrolling asks again and again with one filter.
#[derive(Default)]
pub struct Searches(Mutex<HashMap<View, Search>>);

impl Searches {
    /// Runs a task on a view under a filter. `None` if the view does not apply.
    pub fn with_tree<T>(
        &self,
        views: &dyn Views,
        view: View,
        text: &str,
        task: impl FnOnce(Tree<'_>) -> T,
    ) -> Option<T> {
        let source = views.rows(view)?;
        let matches = Filter::new(text).map(|filter| {
            let mut searches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((_, matches)) = searches.get(&view).filter(|(known, _)| known == text) {
                return matches.clone();
            }
            let matches: Arc<[Node]> = source.search(&filter).into();
            searches.insert(view, (text.to_owned(), matches.clone()));
            matches
        });
        Some(task(Tree { source: &*source, matches: matches.as_deref() }))
    }
}
