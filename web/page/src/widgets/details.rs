//! All that is known about one thing, under a tree or in a tooltip.

use std::rc::Rc;

use irlens_service::protocol::view::{BitField, Details, Entry, MemoryLayout, MemoryPart, Section, View};
use yew::prelude::*;

use super::{code, fact, grouped, prose, span, table};
use crate::workspace::Workspace;

/// The picture of memory stops here; the table goes on.
const PICTURED_BYTES: u64 = 128;
/// A narrower field has no room under it for its meaning.
const CAPTIONED_BITS: usize = 20;

#[derive(PartialEq, Properties)]
pub struct DetailsProps {
    pub details: Rc<Details>,
    /// Without one, entries lead nowhere.
    pub workspace: Option<Workspace>,
}

#[component]
pub fn DetailsView(DetailsProps { details, workspace }: &DetailsProps) -> Html {
    html! {
        <div class="details">
            <p class="title"><code>{ code(&details.title) }</code></p>
            if !details.help.is_empty() {
                <p class="help">{ prose(&details.help) }</p>
            }
            if !details.bit_fields.is_empty() {
                <div class="bit-fields" role="group" aria-label="Bit fields">
                    { for details.bit_fields.iter().map(bit_field) }
                </div>
            }
            { details.memory.as_ref().map(memory) }
            { for details.sections.iter().map(|one| section(one, workspace.as_ref())) }
        </div>
    }
}

fn section(section: &Section, workspace: Option<&Workspace>) -> Html {
    let entry = |Entry { label, value, origin, .. }: &Entry| {
        let value = match workspace.filter(|_| origin.span.is_some() || origin.bits.is_some()) {
            Some(workspace) => {
                let (workspace, origin) = (workspace.clone(), origin.clone());
                // What has only bits is a part of the record on show, which stays chosen.
                let tree = origin.span.is_none().then_some(View::Bitstream);
                let onclick = move |_| workspace.choose(origin.clone(), tree, false);
                html! { <button class="leads" {onclick}>{ code(value) }</button> }
            }
            None => value.into(),
        };
        fact(label, value)
    };
    html! {
        <>
            if !section.title.is_empty() {
                <h2>{ &section.title }</h2>
            }
            <dl class="facts">{ for section.entries.iter().map(entry) }</dl>
            if section.omitted > 0 {
                <p class="help">{ format!("and {} more", grouped(section.omitted.into())) }</p>
            }
        </>
    }
}

fn bit_field(field: &BitField) -> Html {
    let role = field.name.trim_start_matches("low ").split(' ').next().unwrap_or_default();
    let meaning = (field.bits.len() >= CAPTIONED_BITS).then_some(&field.meaning);
    let bits = field.bits.chars().map(|bit| if bit == '1' { span("set", "1") } else { span("", "0") });
    html! {
        <div class={classes!("bit-field", role.to_owned())} title={field.meaning.clone()}>
            <div class="bits">{ for bits }</div>
            <p><strong>{ &field.name }</strong>{ " " }{ meaning }</p>
        </div>
    }
}

fn memory(layout: &MemoryLayout) -> Html {
    let order = if layout.big_endian { "big" } else { "little" };
    let heading = format!("In memory: {} bytes, aligned to {}, {order}-endian", grouped(layout.size), layout.align);
    let colour = |index: usize, part: &MemoryPart| {
        if part.padding { "padding".to_owned() } else { format!("hue-{}", index % 6) }
    };
    let cells = layout.parts.iter().enumerate().flat_map(|(index, part)| {
        let class = colour(index, part);
        (part.offset..(part.offset + part.size).min(PICTURED_BYTES)).map(move |offset| {
            let byte = part.bytes.get((offset - part.offset) as usize);
            span(&class, &byte.map_or_else(|| "··".to_owned(), |byte| format!("{byte:02x}")))
        })
    });
    let rows = layout.parts.iter().enumerate().map(|(index, part)| {
        let offset = html! { <>{ span(&format!("swatch {}", colour(index, part)), "") }{ part.offset }</> };
        let value = if part.padding { span("minor", "padding") } else { code(&part.value) };
        vec![offset, part.size.into(), part.path.as_str().into(), value]
    });
    let listed = layout.parts.last().map_or(0, |part| part.offset + part.size);
    let shortfall = |what: &str, shown: u64| {
        let text = format!("The {what} shows the first {} of {} bytes.", grouped(shown), grouped(layout.size));
        (shown < layout.size).then(|| html! { <p class="help">{ text }</p> })
    };
    html! {
        <>
            <h2>{ heading }</h2>
            <div class="memory" role="group" aria-label="Bytes in memory">{ for cells }</div>
            { shortfall("picture", listed.min(PICTURED_BYTES)) }
            { table("layout", &["Offset", "Size", "Field", "Value"], rows) }
            { shortfall("table", listed) }
        </>
    }
}
