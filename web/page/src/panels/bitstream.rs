//! What the Bitstream tab has beyond its tree: a picture of where the bytes go, and the bytes themselves.

use irlens_service::protocol::view::Origin;
use irlens_service::protocol::{Bytes, Span, Spot, ask};
use yew::prelude::*;

use crate::shim;
use crate::widgets::{byte_size, span, use_scroller};
use crate::workspace::{Focus, Workspace, use_reply, use_workspace};

const NAMED_SHARES: usize = 6;
const ROW_BYTES: u32 = 8;
/// As in the style sheet.
const ROW_HEIGHT: u32 = 20;
/// A longer choice, such as a block, shows only its first bits.
const SHOWN_BITS: u32 = 256;

#[component]
pub fn ByteMap() -> Html {
    let Some(map) = use_reply(Some(ask::ByteMap {})) else { return Html::default() };
    let (named, rest) = map.shares.split_at(map.shares.len().min(NAMED_SHARES));
    let named = named.iter().enumerate().map(|(index, (name, bits))| (format!("hue-{index}"), name.as_str(), *bits));
    let rest =
        Some(("padding".to_owned(), "the rest", rest.iter().map(|share| share.1).sum())).filter(|rest| rest.2 > 0);
    let shares: Vec<_> = named.chain(rest).collect();
    let segments = shares.iter().map(|(class, name, bits)| {
        html! { <span {class} title={name.to_string()} style={format!("flex-grow:{bits}")} /> }
    });
    let legend = shares.iter().map(|(class, name, bits)| {
        let size = span("minor", &byte_size(bits / 8));
        html! { <li>{ span(&format!("swatch {class}"), "") }{ *name }{ " " }{ size }</li> }
    });
    html! {
        <div class="byte-map" role="group" aria-label="Bytes by block">
            <div>{ for segments }</div>
            <ul>{ for legend }</ul>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct HexProps {
    /// The bits of the chosen row. They are marked unless the user points at others, such as an operand's.
    pub row: Option<Span>,
    pub focus: Focus,
}

#[component]
pub fn Hex(HexProps { row: row_bits, focus }: &HexProps) -> Html {
    let pointed = if let Spot::Origin(origin) = &focus.spot { origin.bits } else { None };
    // A click on a byte points at no bits, only at a place.
    let bits = pointed.filter(|bits| !bits.is_empty() || focus.tree.is_some()).or(*row_bits);
    let workspace = use_workspace();
    let length = use_reply(Some(ask::ByteMap {})).map_or(0, |map| map.bytes);
    let scroller = use_scroller(ROW_HEIGHT, 0, length.div_ceil(ROW_BYTES));
    let window = scroller.window();
    let drawn = use_reply(Some(ask::Bytes { window: window.start * ROW_BYTES..window.end * ROW_BYTES }));
    let marked = bits.unwrap_or_default();
    let first_bits = marked.start..marked.end.min(marked.start + SHOWN_BITS);
    let first_bytes = first_bits.start / 8..first_bits.end.div_ceil(8);
    let chosen = use_reply(bits.is_some().then_some(ask::Bytes { window: first_bytes.clone() }));
    let row = bits.as_ref().map(|_| first_bytes.start / ROW_BYTES);
    let shower = scroller.clone();
    // The list gets shorter when the bits appear under it.
    let room = (scroller.reaches(row), scroller.page_rows());
    use_effect_with((row, room), move |(row, _)| row.iter().for_each(|&row| shower.show(row)));
    // In a narrow pane the bytes lie under the details, and whoever points at bits alone wants to see them.
    let whole = use_node_ref();
    let only_bits = matches!(&focus.spot, Spot::Origin(origin) if origin.span.is_none()) && pointed != *row_bits;
    use_effect_with((pointed.filter(|_| only_bits), *row_bits, whole.clone()), |(pointed, _, whole)| {
        pointed.and(whole.cast()).iter().for_each(shim::scroll_into_view);
    });

    let content = match drawn.as_deref() {
        Some(Bytes { start, bytes }) => {
            let rows = bytes.chunks(ROW_BYTES as usize).zip((*start..).step_by(ROW_BYTES as usize));
            scroller
                .content(start / ROW_BYTES, rows.map(|(bytes, at)| hex_row(&workspace, at, bytes, marked)).collect())
        }
        // It must have its height already, or it could not be scrolled to the marked bytes.
        None => scroller.content(0, Html::default()),
    };
    let stream = match chosen.as_deref() {
        Some(_) if marked.is_empty() => html! { <p class="stream minor">{ "This takes no bits in the file." }</p> },
        Some(Bytes { start, bytes }) if *start == first_bytes.start => {
            let digit = |bit: u32| Some(b'0' + ((bytes.get((bit / 8 - start) as usize)? >> (bit % 8)) & 1));
            let digits: String = first_bits.clone().filter_map(digit).map(char::from).collect();
            let heading = format!("Bits {} to {}, in the order read", marked.start, marked.end.saturating_sub(1));
            let more = (first_bits.end < marked.end).then_some("…");
            html! { <p class="stream">{ span("minor", &heading) }<code>{ digits }{ more }</code></p> }
        }
        _ => Html::default(),
    };
    let (node, onscroll) = (scroller.node, scroller.onscroll);
    html! {
        <div class="hex" ref={whole}>
            <div class="rows" role="region" aria-label="Bytes" tabindex="0" ref={node} {onscroll}>
                { content }
            </div>
            { stream }
        </div>
    }
}

fn hex_row(workspace: &Workspace, start: u32, bytes: &[u8], marked: Span) -> Html {
    let cells = bytes.iter().zip(start..).map(|(byte, offset)| {
        let bits = Span { start: offset * 8, end: offset * 8 + 8 };
        let class = (bits.start < marked.end && marked.start < bits.end).then_some("marked");
        let (workspace, mut origin) = (workspace.clone(), Origin::default());
        origin.bits = Some(Span { end: bits.start, ..bits });
        let onclick = move |_| workspace.choose(origin.clone(), None, false);
        html! { <span {class} {onclick}>{ format!("{byte:02x}") }</span> }
    });
    let text: String = bytes.iter().map(|&byte| if byte.is_ascii_graphic() { byte.into() } else { '·' }).collect();
    let offset = span("minor", &format!("{start:06x}"));
    html! { <div key={start}>{ offset }<div>{ for cells }</div>{ span("minor", &text) }</div> }
}
