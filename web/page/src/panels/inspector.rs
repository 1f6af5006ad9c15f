//! What stands under a tree: the details of a row, its uses a page at a time, and its bytes.

use std::rc::Rc;

use irlens_service::protocol::ask;
use irlens_service::protocol::view::{LISTED_USES, TreeState, View};
use yew::prelude::*;

use super::bitstream::Hex;
use crate::widgets::{DetailsView, grouped, setter, span};
use crate::workspace::{Focus, use_reply, use_workspace};

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub view: View,
    /// By its index in a tree.
    pub row: Option<(TreeState, u32)>,
    pub has_bytes: bool,
    /// Clears the filter, if that hides the row.
    pub on_unfilter: Option<Callback<MouseEvent>>,
    pub focus: Focus,
}

#[component]
pub fn Inspector(&InspectorProps { view, ref row, has_bytes, ref on_unfilter, ref focus }: &InspectorProps) -> Html {
    let workspace = use_workspace();
    let page = use_state_eq(|| 0);
    let (first_use, turn) = (*page * LISTED_USES, setter(&page));
    let rewind = turn.clone();
    use_effect_with(row.clone(), move |_| rewind.emit(0));
    let reply = use_reply(row.clone().map(|(state, index)| ask::Inspect { view, state, index, first_use }));
    let inspected = reply.as_deref().and_then(Option::as_ref);
    let details = inspected.map(|inspected| {
        let button = |label: &str, to: u32, is_possible: bool| {
            html! { <button class="link" disabled={!is_possible} onclick={turn.reform(move |_| to)}>{ label }</button> }
        };
        html! {
            <>
                <DetailsView details={Rc::new(inspected.details.clone())} {workspace} />
                if *page > 0 || inspected.has_more_uses {
                    <p class="pages">
                        { button("Earlier uses", page.saturating_sub(1), *page > 0) }
                        { span("minor", &format!("from use {}", grouped(u64::from(first_use) + 1))) }
                        { button("Later uses", *page + 1, inspected.has_more_uses) }
                    </p>
                }
            </>
        }
    });
    html! {
        <div class="inspector">
            <div class="scroll" tabindex="0" role="region" aria-label="Details">
                if let Some(onclick) = on_unfilter {
                    <p class="pages">
                        { span("minor", "The filter hides this row.") }
                        <button class="link" {onclick}>{ "Clear the filter" }</button>
                    </p>
                }
                if details.is_none() {
                    <p class="minor prompt">{ "Choose a row, or put the cursor on something in the editor." }</p>
                }
                { details }
            </div>
            if has_bytes {
                <Hex row={inspected.and_then(|inspected| inspected.row.origin.bits)} focus={focus.clone()} />
            }
        </div>
    }
}
