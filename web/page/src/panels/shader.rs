//! The DXIL or SPIR-V tab: the container, entries, bindings and signatures of a shader.

use irlens_service::protocol::ask;
use irlens_service::protocol::shader::{Block, Cell, Field, LayoutMember, LayoutPiece, LayoutRow, Section, Slot};
use yew::prelude::*;

use crate::widgets::{Icon, empty_state, fact, grouped, prose, span, table};
use crate::workspace::{Workspace, use_reply, use_workspace};

#[component]
pub fn Shader() -> Html {
    let workspace = use_workspace();
    match use_reply(Some(ask::Shader {})).as_deref() {
        Some(sections) if sections.is_empty() => empty_state(
            Icon::Chip,
            "This is not a shader",
            "Open a DXIL or SPIR-V shader, or paste its listing, to see its entries, threads, bindings and signatures.",
        ),
        Some(sections) => html! {
            <div class="scroll shader" tabindex="0">{ for sections.iter().map(|one| section(&workspace, one)) }</div>
        },
        _ => Html::default(),
    }
}

fn section(workspace: &Workspace, section: &Section) -> Html {
    html! {
        <section class="card">
            <h2>{ prose(&section.title) }</h2>
            { for section.blocks.iter().map(|one| block(workspace, one)) }
        </section>
    }
}

fn block(workspace: &Workspace, block: &Block) -> Html {
    let titled = |title: &str, content| html! { <>if !title.is_empty() { <h3>{ title }</h3> }{ content }</> };
    match block {
        Block::Note(text) => html! { <p class="advice">{ prose(text) }</p> },
        Block::Fields(list) => fields(workspace, list),
        Block::Table { title, columns, rows } => {
            let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
            let rows = rows.iter().map(|row| row.iter().map(|one| cell(workspace, one)).collect());
            titled(title, table("", &columns, rows))
        }
        Block::Packing { title, rows, slots } => titled(title, packing(workspace, title, *rows, slots)),
        Block::Layout { title, bytes, members, rows } => {
            let title = format!("{title}, {} bytes", grouped(*bytes));
            titled(&title, html! { <>{ buffer_members(workspace, members) }{ buffer_picture(&title, rows) }</> })
        }
        Block::Source { title, text } => {
            html! { <details><summary>{ title }</summary><pre class="listing" tabindex="0">{ text }</pre></details> }
        }
        _ => Html::default(),
    }
}

fn fields(workspace: &Workspace, list: &[Field]) -> Html {
    let field = |field: &Field| {
        let children = (!field.children.is_empty()).then(|| fields(workspace, &field.children));
        fact(&field.label, html! { <>{ cell(workspace, &field.value) }{ children }</> })
    };
    html! { <dl class="facts">{ for list.iter().map(field) }</dl> }
}

fn cell(workspace: &Workspace, cell: &Cell) -> Html {
    match &cell.span {
        Some(span) if !cell.text.is_empty() => {
            html! { <button class="leads" onclick={workspace.jump_on_click(*span)}>{ &cell.text }</button> }
        }
        _ => cell.text.as_str().into(),
    }
}

/// Registers of four components, with each element where the signature puts it.
fn packing(workspace: &Workspace, title: &str, rows: u32, slots: &[Slot]) -> Html {
    // The grid's first row and column hold the headings.
    let area =
        |row: u32, col: u32, rows: u32, cols: u32| format!("grid-area:{}/{}/span {rows}/span {cols}", row + 2, col + 2);
    let registers = (0..rows).map(|row| {
        html! {
            <>
                <span class="minor" style={format!("grid-area:{}/1", row + 2)}>{ row }</span>
                { for (0..4).map(|col| html! { <span class="free" style={area(row, col, 1, 1)} /> }) }
            </>
        }
    });
    let slots = slots.iter().map(|slot| {
        let class = if slot.system_value { "hue-0" } else { "hue-1" };
        let onclick = slot.span.as_ref().map(|span| workspace.jump_on_click(*span));
        let style = area(slot.row, slot.col, slot.rows, slot.cols);
        html! { <button {class} {style} {onclick}>{ &slot.label }</button> }
    });
    html! {
        <div class="packing" role="group" aria-label={title.to_owned()}>
            { for ["", "x", "y", "z", "w"].map(|component| span("minor", component)) }
            { for registers }
            { for slots }
        </div>
    }
}

fn buffer_members(workspace: &Workspace, members: &[LayoutMember]) -> Html {
    let number = |number: Option<u64>| number.map(grouped).unwrap_or_default().into();
    let rows = members.iter().map(|member| {
        let indent = format!("margin-left:{}ch", 2 * member.depth);
        let name = html! { <span style={indent}>{ cell(workspace, &member.name) }</span> };
        let padding = Some(member.padding).filter(|&bytes| bytes > 0);
        let numbers = [Some(member.offset), Some(member.bytes), member.stride, padding].map(number);
        [name, member.type_name.as_str().into()].into_iter().chain(numbers).collect()
    });
    table("", &["Member", "Type", "Offset", "Size", "Stride", "Padding after"], rows)
}

/// Sixteen bytes to a row, with a colour for each member.
fn buffer_picture(title: &str, rows: &[LayoutRow]) -> Html {
    let piece = |piece: &LayoutPiece| {
        let class = piece.member.map_or_else(|| "padding".to_owned(), |member| format!("hue-{}", member % 6));
        let (style, title) = (format!("grid-column:span {}", piece.bytes), piece.label.clone());
        html! { <span {class} {style} {title}>{ &piece.label }</span> }
    };
    let row = |row: &LayoutRow| {
        let repeats = if row.count > 1 { format!(" ×{}", grouped(row.count)) } else { String::new() };
        html! { <>{ span("minor", &(grouped(row.offset) + &repeats)) }{ for row.pieces.iter().map(piece) }</> }
    };
    html! { <div class="buffer" role="group" aria-label={title.to_owned()}>{ for rows.iter().map(row) }</div> }
}
