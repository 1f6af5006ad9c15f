//! Hovers and help as Markdown, in which the user's text stays text.

use irlens_service::protocol::view::Details;
use lsp_types::{MarkupContent, MarkupKind};

pub fn of_details(details: &Details) -> MarkupContent {
    let fence = fence(&details.title, 3);
    let mut blocks = vec![format!("{fence}llvm\n{}\n{fence}", details.title), prose(&details.help)];
    let bits = details.bit_fields.iter().map(|it| format!("- {}: {} {}", it.name, code(&it.bits), prose(&it.meaning)));
    blocks.push(bits.collect::<Vec<_>>().join("\n"));
    for section in &details.sections {
        blocks.extend((!section.title.is_empty()).then(|| format!("**{}**", prose(&section.title))));
        let entries = section.entries.iter().map(|entry| {
            // A value with backticks of its own is a sentence.
            let value = if entry.value.contains('`') { prose(&entry.value) } else { code(&entry.value) };
            if entry.label.is_empty() { format!("- {value}") } else { format!("- {}: {value}", prose(&entry.label)) }
        });
        let omitted = (section.omitted > 0).then(|| format!("- and {} more", section.omitted));
        blocks.push(entries.chain(omitted).collect::<Vec<_>>().join("\n"));
    }
    blocks.retain(|block| !block.is_empty());
    MarkupContent { kind: MarkupKind::Markdown, value: blocks.join("\n\n") }
}

pub fn of_help(help: &str) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: prose(help) }
}

/// A sentence with code in backticks.
fn prose(text: &str) -> String {
    let escaped = |plain: &str| {
        let escape = |it: char| ("\\*_[]<>&#~|".contains(it).then_some('\\'), if it.is_control() { ' ' } else { it });
        plain.chars().map(escape).flat_map(|(backslash, it)| backslash.into_iter().chain([it])).collect()
    };
    // Two pieces of code with nothing between them would run their backticks together.
    let text = text.replace("``", "` `");
    text.split('`')
        .enumerate()
        .map(|(index, piece)| if index % 2 == 1 { code(piece) } else { escaped(piece) })
        .collect()
}

/// For text without backticks.
fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{}`", text.replace(char::is_control, " ")) }
}

/// More backticks than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|it| it != '`').map(|run| run.len() + 1).fold(least, usize::max))
}
