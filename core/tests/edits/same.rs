//! Compares all that two analyses show.

use irlens_core::view::{GraphKind, TreeState, View};
use irlens_core::{Analysis, Span};

/// Panics at the first thing that differs. `cursor` is where the views that need one look.
pub fn assert_same(actual: &Analysis, expected: &Analysis, cursor: u32) {
    let text = expected.text();
    let same =
        |what: &str, view: &dyn Fn(&Analysis) -> String| assert_eq!(view(actual), view(expected), "{what} of:\n{text}");
    let everything = Span { start: 0, end: text.len() as u32 };
    same("the text", &|it| it.text().to_owned());
    same("the diagnostics", &|it| format!("{:?}", (it.diagnostics(), it.error_count(), it.release())));
    same("the versions", &|it| format!("{:?}", it.versions()));
    same("the listing", &|it| it.print().to_owned());
    same("the outline", &|it| format!("{:?}", (it.summary(), it.symbols("", 100), it.folds(everything))));
    for view in [View::Constants, View::Metadata] {
        same("the rows", &|it| format!("{:?}", it.rows(view, &TreeState::default(), 0..200)));
    }
    let graph = GraphKind::ControlFlow;
    same("the cursor", &|it| {
        format!("{:?}", (it.hover(cursor), it.definition(cursor), it.references(cursor), it.graph(graph, cursor)))
    });
}
