//! What the server tells an editor that it can do.

use irlens_service::protocol::editing::Role;
use lsp_types::{CompletionItemKind as Icon, SemanticTokenType as Colour};
use serde_json::{Value, json};

/// Only the protocol's own token types are used, so that every theme has a colour for them.
pub const ROLES: [(Role, Colour, Icon); 14] = [
    (Role::Keyword, Colour::KEYWORD, Icon::KEYWORD),
    (Role::Attribute, Colour::MODIFIER, Icon::PROPERTY),
    (Role::Type, Colour::TYPE, Icon::STRUCT),
    (Role::Function, Colour::FUNCTION, Icon::FUNCTION),
    (Role::Global, Colour::NAMESPACE, Icon::CONSTANT),
    (Role::Parameter, Colour::PARAMETER, Icon::VARIABLE),
    (Role::Local, Colour::VARIABLE, Icon::VARIABLE),
    (Role::Block, Colour::EVENT, Icon::REFERENCE),
    (Role::Metadata, Colour::MACRO, Icon::INTERFACE),
    (Role::Field, Colour::PROPERTY, Icon::FIELD),
    (Role::Enumerant, Colour::ENUM_MEMBER, Icon::ENUM_MEMBER),
    (Role::Number, Colour::NUMBER, Icon::VALUE),
    (Role::String, Colour::STRING, Icon::TEXT),
    (Role::Comment, Colour::COMMENT, Icon::TEXT),
];

pub fn row_of(role: Role) -> usize {
    ROLES.iter().position(|(listed, ..)| *listed == role).expect("every role has a row")
}

pub fn of_server() -> Value {
    const INCREMENTAL: u8 = 2;
    let legend = json!({ "tokenTypes": ROLES.map(|(_, colour, _)| colour), "tokenModifiers": [] });
    json!({
        "serverInfo": { "name": "irlens", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": { "legend": legend, "range": true, "full": true },
            "completionProvider": { "triggerCharacters": ["%", "@", "!", "#"] },
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true },
        },
    })
}
