//! The lines of two versions: side by side, or where the panel is narrow one above the other.

use irlens_service::protocol::compare::{Counterexample, Line, Row, Shown, Status};
use irlens_service::protocol::origin_of;
use irlens_service::protocol::run::Call;
use yew::prelude::*;

use crate::app::Message;
use crate::widgets::{Icon, button, code, counted, fact, span};
use crate::workspace::Workspace;

pub fn diff(workspace: &Workspace, rows: &[Shown], unfold: &Callback<bool>) -> Html {
    let rows = rows.iter().map(|shown| match shown {
        Shown::Row(one) => row(workspace, one),
        Shown::Folded(count) => html! {
            <button class="fold" onclick={unfold.reform(|_| true)}>{ counted(*count, "equal line") }</button>
        },
        Shown::Omitted(count) => span("fold", &format!("Not shown: {}", counted(*count, "more line"))),
    });
    html! { <div class="diff">{ for rows }</div> }
}

fn row(workspace: &Workspace, row: &Row) -> Html {
    let differs = row.status != Status::Same;
    let side = |class: &'static str, sign: &str, line: Option<&Line>, onclick: Option<Callback<MouseEvent>>| {
        let Some(line) = line else { return html! { <div class={classes!(class, "absent")} /> } };
        let pieces = line.pieces.iter().map(|piece| match piece.marked {
            true => html! { <mark>{ code(&piece.text) }</mark> },
            false => code(&piece.text),
        });
        html! {
            <div class={classes!(class, if differs { "differs" } else { "same" })} {onclick}>
                { span("minor", &line.line.map(|number| number.to_string()).unwrap_or_default()) }
                { span("sign", if differs { sign } else { "" }) }
                <code>{ for pieces }</code>
            </div>
        }
    };
    // Only the newer version is sure to be in the editor.
    let show = row.after.as_ref().and_then(|line| line.span).map(|span| {
        let workspace = workspace.clone();
        Callback::from(move |_| workspace.choose(origin_of(span), None, false))
    });
    html! { <>{ side("before", "−", row.before.as_ref(), None) }{ side("after", "+", row.after.as_ref(), show) }</> }
}

pub fn line_counts(added: u32, removed: u32) -> Html {
    let (added, removed) = (span("good", &format!("+{added}")), span("error", &format!("−{removed}")));
    html! { <span class="line-counts">{ added }{ " " }{ removed }</span> }
}

/// `module` is the member of the input that has the newer version.
pub fn counterexample(workspace: &Workspace, found: &Counterexample, module: Option<u32>) -> Html {
    let call = Call { entry: found.function.clone(), arguments: found.arguments.clone() };
    let open = workspace.send_on_click(move || Message::ShowCall(call.clone(), module));
    html! {
        <>
            <dl class="facts">
                { fact("Call", code(&format!("@{}({})", found.function, found.arguments.join(", ")))) }
                { fact("Before", found.before.as_str().into()) }
                { fact("After", found.after.as_str().into()) }
            </dl>
            if found.is_internal {
                <p class="advice">{ "Only this module can call the function, and it may never pass these arguments." }</p>
            }
            <div class="actions">{ button("fix", Icon::Play, "Open in the Run tab", open) }</div>
        </>
    }
}
