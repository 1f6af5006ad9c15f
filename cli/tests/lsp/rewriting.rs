//! The requests that change the text.

use serde_json::json;

use super::client::{Editor, list};
use super::{PICK, SHADER};
use crate::assert_has;

const NUMBERED: &str = "\
define i32 @f(i32 %0, i1) {
  %3 = add i32 %0, 1
  br i1 %1, label %4, label %6
4:      ; preds = %2
  %5 = mul i32 %3, 2
  br label %6
6:
  %7 = phi i32 [ %3, %2 ], [ %5, %4 ]
  ret i32 %7
}
";

#[track_caller]
fn assert_becomes(editor: &mut Editor, expected: &str) {
    assert_eq!(editor.text, expected);
    assert!(editor.diagnostics().iter().all(|it| it["severity"] != 1), "{:?}", editor.diagnostics());
}

#[test]
fn a_quick_fix_mends_its_error() {
    let mut editor = Editor::open("@s = constant [2 x i8] c\"four\"\n");
    editor.act("|@s", "");
    assert_becomes(&mut editor, "@s = constant [4 x i8] c\"four\"\n");
}

#[test]
fn locals_blocks_globals_types_and_ids_are_renamed() {
    for (text, place, old, typed, new) in [
        (PICK, "%tw|ice", "twice", "%doubled", "doubled"),
        (PICK, "th|en:", "then", "yes", "yes"),
        (PICK, "ptr @co|unt", "count", "a total", "\"a total\""),
        (PICK, "alloca |%pair", "pair", "struct.two", "struct.two"),
        (SHADER, "%o|ne %one", "%one", "unit", "%unit"),
    ] {
        let mut editor = Editor::open(text);
        let range = editor.ask_at("prepareRename", place);
        assert_eq!(editor.place(&json!({ "range": range })).1, old.trim_start_matches('%'));
        editor.rename(place, typed).unwrap();
        assert_becomes(&mut editor, &text.replace(old, new));
    }
}

#[test]
fn renaming_leaves_namesakes_alone() {
    let module = |ty: &str, value: &str, block: &str| {
        format!(
            "%{ty} = type {{ i8 }}\n@x = global ptr blockaddress(@f, %{block})\n\
             define %{ty} @f(%{ty} %{value}) {{\n  br label %{block}\n{block}:\n  ret %{ty} %{value} ; %x\n}}\n\
             define void @g(i8 %x, i8 %b) {{\n  ret void\n}}\n"
        )
    };
    let mut editor = Editor::open(&module("x", "x", "b"));
    editor.rename("%x %|x)", "v").unwrap();
    assert_becomes(&mut editor, &module("x", "v", "b"));
    editor.rename("%|x = type", "t").unwrap();
    editor.rename("label %|b", "end").unwrap();
    assert_becomes(&mut editor, &module("t", "v", "end"));
}

#[test]
fn a_type_is_renamed_inside_a_metadata_operand() {
    let text = "%pair = type { i8 }\ndeclare void @llvm.note(metadata)\n\
                define void @f(%pair %p) {\n  call void @llvm.note(metadata %pair %p)\n  ret void\n}\n";
    let mut editor = Editor::open(text);
    editor.rename("%|pair", "one").unwrap();
    assert_becomes(&mut editor, &text.replace("pair", "one"));
}

#[test]
fn a_name_that_would_break_the_module_is_refused() {
    let mut editor = Editor::open(PICK);
    assert_eq!(editor.rename("%tw|ice", "join").unwrap_err(), "The name %join is taken.");
    assert_eq!(editor.rename("@co|unt", "pick").unwrap_err(), "The name @pick is taken.");
    assert_has(&editor.rename("%tw|ice", "7").unwrap_err(), "Numbers");
    assert_has(&editor.rename("%tw|ice", " ").unwrap_err(), "empty");
    assert_has(&editor.rename("sh|l", "x").unwrap_err(), "There is no");
    assert_eq!(Editor::open(SHADER).rename("%o|ne", "two").unwrap_err(), "The name %two is taken.");
}

#[test]
fn naming_a_numbered_value_closes_the_gap() {
    let mut editor = Editor::open(NUMBERED);
    editor.rename("%|5 =", "m").unwrap();
    let expected = NUMBERED.replace("%5", "%m").replace('6', "5").replace('7', "6");
    assert_becomes(&mut editor, &expected);
}

#[test]
fn all_values_get_names() {
    let mut editor = Editor::open(NUMBERED);
    editor.act("|define", "Name all values");
    let named = "\
define i32 @f(i32 %arg0, i1 %arg1) {
entry:
  %add3 = add i32 %arg0, 1
  br i1 %arg1, label %bb4, label %bb6
bb4:      ; preds = %entry
  %mul5 = mul i32 %add3, 2
  br label %bb6
bb6:
  %phi7 = phi i32 [ %add3, %entry ], [ %mul5, %bb4 ]
  ret i32 %phi7
}
";
    assert_becomes(&mut editor, named);
    assert_eq!(editor.ask_at("codeAction", "|define"), json!([]));
}

#[test]
fn an_editor_that_can_wait_gets_an_actions_edits_only_when_it_asks() {
    let support = json!({ "codeAction": { "resolveSupport": { "properties": ["edit"] } } });
    let mut editor = Editor::open_with(NUMBERED, json!({ "capabilities": { "textDocument": support } }));
    let action = list(&editor.ask_at("codeAction", "|define"))[0].clone();
    assert!(action["edit"].is_null());
    let resolved = editor.ask("codeAction/resolve", action.clone());
    editor.apply_workspace_edit(&resolved["edit"]);
    assert_has(&editor.text, "ret i32 %phi7");
    assert_eq!(editor.request("codeAction/resolve", action)["error"]["code"], -32801);
}

#[test]
fn a_function_is_renumbered_after_an_insertion() {
    let mut editor = Editor::open(NUMBERED);
    editor.replace("  br i1", "  %4 = sub i32 %3, 9\n  store i32 %4, ptr undef\n  br i1");
    editor.act("|4:", "Renumber");
    let renumbered = "\
define i32 @f(i32 %0, i1) {
  %3 = add i32 %0, 1
  %4 = sub i32 %3, 9
  store i32 %4, ptr undef
  br i1 %1, label %5, label %7
5:      ; preds = %2
  %6 = mul i32 %3, 2
  br label %7
7:
  %8 = phi i32 [ %3, %2 ], [ %6, %5 ]
  ret i32 %8
}
";
    assert_becomes(&mut editor, renumbered);
}

#[test]
fn formatting_gives_what_fmt_does_and_leaves_unreadable_text_alone() {
    let untidy = "define i8 @\"é😀\"( i8 %n ){ret i8 %n ; CHECK: ret\n}\n";
    // The edits of a long text go in runs.
    let long = String::from_iter((0..600).map(|number| untidy.replace('é', &format!("f{number}"))));
    for text in [untidy, SHADER, &long] {
        let mut editor = Editor::open(text);
        let edits = editor.ask_of_all("formatting");
        editor.apply(&edits);
        assert_ne!(editor.text, text);
        assert_becomes(&mut editor, &crate::pipe("fmt -", text).out);
    }
    let mut editor = Editor::open("define  i8 @f(");
    let mut params = editor.at("|");
    params["options"] = json!({ "tabSize": 2, "insertSpaces": true });
    assert!(editor.ask("textDocument/formatting", params).is_null());
}
