//! What each word of the text stands for, so that an editor can colour it.

use foldhash::HashMap;
use irlens_core::{Analysis, Span};
use irlens_llvm::ir::{AttrKind, FloatKind};
use irlens_llvm::text::lexer::Kind;
use irlens_llvm::view::Document;
use irlens_spirv::Spirv;

use crate::names::{Mention, Names, Space, Spelt};
use crate::{Role, lines_of};

/// The tokens on the lines that a window touches, in order. None reaches past its line.
pub fn tokens(analysis: &Analysis, window: Span) -> Vec<(Span, Role)> {
    let text = analysis.text();
    let window = lines_of(text, window);
    let (words, text): (Vec<_>, _) = match (analysis.document(), analysis.spirv_module()) {
        (Some(document), _) => (of_ir(document, window), document.readable_text()),
        (_, Some(module)) => (of_spirv(module, text, window), text),
        _ => return Vec::new(),
    };
    let (mut tokens, mut end) = (Vec::new(), window.start as usize);
    for (span, role) in words.into_iter().chain([(crate::at(window.end), None)]) {
        for line in text.get(end..span.start as usize).unwrap_or_default().split_inclusive('\n') {
            let comment = line.find(';').map(|start| Span::new(end + start, end + line.trim_end().len()));
            tokens.extend(comment.map(|comment| (comment, Role::Comment)));
            end += line.len();
        }
        let first_line = text.get(span.range()).and_then(|token| token.lines().next()).unwrap_or_default();
        tokens.extend(role.map(|role| (Span { end: span.start + first_line.len() as u32, ..span }, role)));
        end = span.end as usize;
    }
    tokens
}

pub fn is_type_keyword(word: &str) -> bool {
    let is_sized = word.strip_prefix(['i', 'b']).is_some_and(|bits| bits.parse::<u32>().is_ok());
    let others = ["void", "ptr", "label", "metadata", "token", "x86_amx", "x86_mmx"];
    is_sized || FloatKind::from_name(word).is_some() || others.contains(&word)
}

fn of_ir(document: Document<'_>, window: Span) -> Vec<(Span, Option<Role>)> {
    let (names, module) = (Names::new(document), document.module);
    let (mut roles, mut locals) = (HashMap::default(), HashMap::default());
    names.each_mention(window, |Mention { span, space, name, is_block }| {
        let role = match space {
            Space::Type => Role::Type,
            Space::Global if names.globals.get(&name).is_some_and(|&id| module.globals[id].function().is_some()) => {
                Role::Function
            }
            Space::Global | Space::Comdat => Role::Global,
            Space::Local(_) if is_block => Role::Block,
            Space::Local(function) => {
                let args = module.globals[function].body().into_iter().flat_map(|body| &body.args);
                let parameters: &mut foldhash::HashSet<_> =
                    locals.entry(function).or_insert_with(|| args.map(|arg| Spelt::of(module, arg.name)).collect());
                if parameters.contains(&name) { Role::Parameter } else { Role::Local }
            }
        };
        roles.insert(span.end, role);
    });
    let role_of = |kind, span: Span| {
        Some(match kind {
            Kind::Local | Kind::Global | Kind::Comdat => roles.get(&span.end).copied().unwrap_or(Role::Local),
            Kind::Label => roles.get(&(span.end - 1)).copied().unwrap_or(Role::Field),
            Kind::MetadataName | Kind::MetadataId | Kind::Record | Kind::Summary => Role::Metadata,
            Kind::AttributeGroup => Role::Attribute,
            Kind::Int | Kind::Float => Role::Number,
            Kind::String => Role::String,
            Kind::Word => match document.source(span) {
                word if is_type_keyword(word) => Role::Type,
                word if AttrKind::from_name(word).is_some() => Role::Attribute,
                word if word.starts_with(|first: char| first.is_ascii_uppercase()) => Role::Enumerant,
                "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" => Role::Enumerant,
                _ => Role::Keyword,
            },
            _ => return None,
        })
    };
    document.tokens(window).map(|token| (token.span, role_of(token.kind, token.span))).collect()
}

fn of_spirv(module: &Spirv, text: &str, window: Span) -> Vec<(Span, Option<Role>)> {
    let roles: HashMap<_, _> = module.roles().collect();
    let classify = |token: irlens_spirv::editing::Token<'_>| {
        let role = match token.text.as_bytes()[0] {
            b'%' => Some(roles.get(token.text).map_or(Role::Local, |&role| role.into())),
            b'"' => Some(Role::String),
            b'0'..=b'9' | b'-' | b'+' | b'!' => Some(Role::Number),
            _ if token.is_opcode() => Some(Role::Keyword),
            first => first.is_ascii_alphabetic().then_some(Role::Enumerant),
        };
        (token.span(), role)
    };
    irlens_spirv::editing::tokens(text, window).map(classify).collect()
}
