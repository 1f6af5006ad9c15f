//! Rules.

use crate::diagnostic::Topic;

pub(crate) static TOPICS: &[&Topic] = &[];
