//! The requests that only read.

use serde_json::{Value, json};

use super::client::{Editor, list, strings};
use super::{PICK, SHADER, example};
use crate::assert_has;

fn hover(editor: &mut Editor, place: &str) -> String {
    editor.ask_at("hover", place)["contents"]["value"].as_str().unwrap().to_owned()
}

fn hints(text: &str) -> Vec<String> {
    let mut editor = Editor::open(text);
    assert!(editor.diagnostics().iter().all(|it| it["severity"] != 1), "{:?}", editor.diagnostics());
    strings(&editor.ask_of_all("inlayHint"), "label")
}

/// Each token's text and type.
fn tokens(text: &str) -> Vec<String> {
    let legend = &Editor::spawn().ask("initialize", json!({}))["capabilities"]["semanticTokensProvider"]["legend"];
    let mut editor = Editor::open(text);
    let data = editor.ask_of_all("semanticTokens/full");
    assert_eq!(data, editor.ask_of_all("semanticTokens/range"));
    let (mut line, mut character) = (0, 0);
    let decode = |token: &[Value]| {
        let [lines, gap, length, kind] = [0, 1, 2, 3].map(|index| token[index].as_u64().unwrap() as usize);
        (line, character) = (line + lines, gap + if lines == 0 { character } else { 0 });
        let start = editor.offset(&json!({ "line": line, "character": character }));
        format!("{} {}", &text[start..start + length], legend["tokenTypes"][kind].as_str().unwrap())
    };
    data.chunks(5).map(decode).collect()
}

#[test]
fn a_diagnostic_has_its_code_and_related_places() {
    let mut editor = Editor::open(&PICK.replace("ret i32 %result", "ret i32 %twice"));
    let [diagnostic] = &editor.diagnostics()[..] else { panic!("one is expected") };
    assert_eq!((&diagnostic["code"], &diagnostic["severity"]), (&json!("use-not-dominated"), &json!(1)));
    assert_eq!(editor.place(diagnostic), (14, "%twice"));
    let related = list(&diagnostic["relatedInformation"]).iter().map(|it| editor.place(&it["location"]).0);
    assert!(Vec::from_iter(related).contains(&8));
}

#[test]
fn dxil_listings_and_spirv_text_get_their_own_rules() {
    let mut editor =
        Editor::open(&example("shaders/histogram.ll").replace("i32 8, i32 8, i32 1", "i32 80, i32 80, i32 1"));
    assert_eq!(editor.codes(), ["dxil-threads"]);

    let mut editor = Editor::open(SHADER);
    assert_eq!(editor.codes(), [""; 0]);
    editor.replace("%one %one", "%one %none");
    let diagnostics = editor.diagnostics();
    assert_eq!(editor.place(&diagnostics[0]), (11, "%none"));
}

#[test]
fn names_lead_to_their_definition_and_references() {
    for (text, place, name, lines) in
        [(PICK, "ret i32 %re|sult", "%result", [11, 13, 14].as_slice()), (SHADER, "%one %o|ne", "%one", &[7, 11, 11])]
    {
        let mut editor = Editor::open(text);
        let (definition, references) = (editor.ask_at("definition", place), editor.ask_at("references", place));
        assert_eq!(editor.place(&definition), (lines[0], name));
        let found = list(&references).iter().map(|it| editor.place(it));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(lines.iter().map(|&line| (line, name))));
    }
}

#[test]
fn symbols_and_folds_cover_their_definitions() {
    let mut editor = Editor::open(PICK);
    let symbols = editor.ask_of_all("documentSymbol");
    assert_eq!(strings(&symbols, "name"), ["%pair", "@count", "@pick"]);
    assert_eq!(editor.place(&symbols[2]).1, PICK[PICK.find("define").unwrap()..].trim_end());
    assert!(editor.ask_of_all("foldingRange").contains(&json!({ "startLine": 3, "endLine": 13 })));

    assert_eq!(editor.ask_of_all("foldingRange").len(), 4);
    let mut long = Editor::open(&format!("{PICK};{}", "-".repeat(1_000_000)));
    assert_eq!(long.ask_of_all("foldingRange"), [json!({ "startLine": 3, "endLine": 13 })]);

    let mut editor = Editor::open(SHADER);
    let symbols = editor.ask_of_all("documentSymbol");
    let main = symbols.iter().find(|symbol| symbol["name"] == "%main").unwrap();
    assert_eq!(editor.place(main).1, SHADER[SHADER.find("%main =").unwrap()..].trim_end());
    assert!(editor.ask_of_all("foldingRange").iter().any(|fold| fold["startLine"] == 8));
}

#[test]
fn tokens_tell_names_apart_by_what_they_stand_for() {
    let ir = "%pair type|@count namespace|@pick function|%n parameter|%twice variable|%join event|shl keyword|i64 type";
    for (text, expected) in [
        (PICK, ir),
        (PICK, "; preds = %entry comment"),
        (SHADER, "%int type|%main function|%start event|%two variable|OpIAdd keyword|Logical enumMember|32 number"),
    ] {
        let found = tokens(text);
        assert!(expected.split('|').all(|token| found.contains(&token.to_owned())), "{found:?}");
    }
}

#[test]
fn an_address_is_shown_as_a_sum() {
    let text = r#"target datalayout = "e-i64:64"
%pair = type { i8, i64 }
@table = global [4 x %pair] zeroinitializer
define void @f(ptr %p, i64 %i) {
  %a = getelementptr %pair, ptr %p, i64 1, i32 1
  %b = getelementptr %pair, ptr %p, i64 %i
  %c = getelementptr [4 x i32], ptr %p, i64 -1, i64 %i
  %d = load i64, ptr getelementptr ([4 x %pair], ptr @table, i64 0, i64 2, i32 1)
  ret void
}
"#;
    assert_eq!(hints(text), ["%p + 24", "%p + 16·%i", "%p + 4·%i - 16", "@table + 40"]);
    assert_has(&hover(&mut Editor::open(text), "%|b ="), "`%p + 16·%i`");
}

#[test]
fn debug_info_names_fields_and_source_lines() {
    let steps =
        "  %a = getelementptr %struct.node, ptr %list, i64 0, i32 1\n  %b = getelementptr i8, ptr %list, i64 8\n";
    let text = example("debug-info.ll").replace("  %value =", &format!("{steps}  %value ="));
    let found = hints(&format!("%struct.node = type {{ i32, ptr }}\n{text}"));
    let next = r#"%list + 8, field "next""#;
    assert_eq!(found, [next, next, "list.c:6", "list.c:3, inlined", "list.c:6"]);
    assert_has(&hover(&mut Editor::open(&text), "!dbg !2|1"), "list.c:6");
}

#[test]
fn a_hex_float_is_shown_as_a_number() {
    let text = "@x = global double 0x3FF8000000000000\n";
    assert_eq!(hints(text), ["1.5"]);
    assert_has(&hover(&mut Editor::open(text), "0x3F|F8"), "1.5");
}

#[test]
fn markdown_in_a_name_stays_text() {
    let mut editor = Editor::open("@\"```![x](y)\" = global i8 0\n");
    let shown = hover(&mut editor, "@|\"");
    assert!(shown.starts_with("````llvm\n"), "{shown}");
    assert!(!shown.rsplit("````").next().unwrap().contains("![x]"), "{shown}");
}
