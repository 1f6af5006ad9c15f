//! Instructions and copies for each function or namespace, as a table that sorts.

use irlens_service::protocol::ask;
use irlens_service::protocol::compare::{Size, SizeOrder};
use yew::prelude::*;

use crate::widgets::{Icon, counted, empty_state, grouped, setter, switch, waiting};
use crate::workspace::use_reply;

const COLUMNS: [(SizeOrder, &str); 4] = [
    (SizeOrder::Name, "Name"),
    (SizeOrder::Instructions, "Instructions"),
    (SizeOrder::Copies, "Copies"),
    (SizeOrder::Growth, "Growth"),
];

#[component]
pub fn SizesView() -> Html {
    let (by_group, sorting) = (use_state(|| false), use_state(|| (SizeOrder::Instructions, false)));
    let (order, is_reversed) = *sorting;
    let reply = use_reply(Some(ask::Sizes { by_group: *by_group, order, is_reversed }));
    let table = match reply.as_deref() {
        None => return waiting(),
        Some(None) => return empty_state(Icon::Graph, "No sizes here", "Sizes are counted in LLVM IR and bitcode."),
        Some(Some(table)) => table,
    };
    let columns = COLUMNS.iter().filter(|(column, _)| *column != SizeOrder::Growth || table.total.growth.is_some());
    let heads = columns.map(|&(column, label)| {
        let direction = if (column == SizeOrder::Name) != is_reversed { "ascending" } else { "descending" };
        let onclick = setter(&sorting).reform(move |_| (column, column == order && !is_reversed));
        html! { <th aria-sort={(column == order).then_some(direction)}><button {onclick}>{ label }</button></th> }
    });
    let largest = table.rows.iter().map(|size| size.instructions).fold(1, u64::max);
    let row = |name: &str, size: &Size, share: u64| {
        html! {
            <tr>
                <td><code>{ name }</code></td>
                <td><span class="share" style={format!("--share:{share}%")}>{ grouped(size.instructions) }</span></td>
                <td>{ grouped(size.copies) }</td>
                { for size.growth.map(|growth| html! { <td>{ format!("{:+}", growth.instructions) }</td> }) }
            </tr>
        }
    };
    let rows = table.rows.iter().map(|size| {
        row(if size.name.is_empty() { "(no namespace)" } else { &size.name }, size, size.instructions * 100 / largest)
    });
    html! {
        <>
            <div class="bar">{ switch("By crate or namespace", &by_group) }</div>
            <div class="scroll sizes" tabindex="0">
                <table>
                    <thead><tr>{ for heads }</tr></thead>
                    <tbody>{ for rows }</tbody>
                    <tfoot>{ row("Total", &table.total, 0) }</tfoot>
                </table>
                if table.omitted > 0 {
                    <p class="minor">{ format!("Not shown: {}.", counted(table.omitted, "more row")) }</p>
                }
            </div>
        </>
    }
}
