//! What is offered at a cursor, which `|` marks.

use serde_json::Value;

use super::client::{Editor, list, strings};
use super::{PICK, SHADER};
use crate::assert_has;

fn items(marked: &str) -> (Editor, Vec<Value>) {
    let mut editor = Editor::open(&marked.replace('|', ""));
    let items = list(&editor.ask_at("completion", marked)["items"]).to_vec();
    (editor, items)
}

fn labels(marked: &str) -> Vec<String> {
    strings(&items(marked).1, "label")
}

/// With one more line at the end of the last block.
fn in_join(line: &str) -> String {
    PICK.replace("  ret", &format!("  {line}\n  ret"))
}

#[track_caller]
fn assert_offers(marked: &str, offered: &str, left_out: &str) {
    let labels = labels(marked);
    assert!(offered.split(' ').all(|label| labels.iter().any(|it| it == label)), "{labels:?}");
    assert!(left_out.split(' ').all(|label| labels.iter().all(|it| it != label)), "{labels:?}");
}

#[test]
fn values_have_the_right_type_and_dominate_the_cursor() {
    assert_eq!(labels(&in_join("%x = add i32 %|")), ["%result", "%n"]);
    assert_eq!(labels(&in_join("%x = icmp eq i32 %n, %|")), ["%result", "%n"]);
    assert_eq!(labels(&in_join("%x = select i1 |")), ["%c", "true", "false", "poison", "undef"]);
    assert_offers(&in_join("store i8 0, ptr |"), "%slot @count null", "%n");
    assert_offers(&PICK.replace("[ %twice", "[ %|"), "%twice %n", "%c %slot");
}

#[test]
fn blocks_are_those_that_a_branch_or_a_phi_can_name() {
    assert_eq!(labels(&PICK.replace("br label %join", "br label %|")), ["%then", "%join"]);
    assert_eq!(labels(&PICK.replace("%n, %entry ]", "%n, %| ]")), ["%entry", "%then"]);
}

#[test]
fn keywords_fit_their_place() {
    assert_offers(&in_join("%x = |"), "add load call", "store ret i32");
    assert_offers(&in_join("%x = icmp |"), "eq slt", "oeq add");
    assert_offers(&in_join("%x = alloca |"), "i32 ptr %pair", "%n");
    assert_offers("declare void @f(ptr no|)", "nonnull noundef", "nounwind");
    assert_offers("declare void @f(ptr) no|", "nounwind", "nonnull");
    assert_eq!(labels(&in_join("; add i32 %|")), [""; 0]);
}

#[test]
fn an_intrinsic_shows_its_signature_and_brings_its_declaration() {
    assert_offers(&in_join("%x = call i32 @llvm.|"), "@llvm.abs.i32", "@llvm.assume @llvm.acos");
    assert_offers(&in_join("call void @llvm.a|"), "@llvm.assume", "@llvm.abs");
    let (mut editor, items) = items(&in_join("%x = call i32 @llvm.sma|(i32 %n, i32 0)"));
    let item = items.iter().find(|item| item["label"] == "@llvm.smax.i32").unwrap();
    assert_eq!(item["detail"], "T @llvm.smax(T, T)");
    editor.apply(&[item["textEdit"].clone(), item["additionalTextEdits"][0].clone()]);
    assert_has(&editor.text, "call i32 @llvm.smax.i32(i32 %n, i32 0)");
    assert_has(&editor.text, "}\n\ndeclare i32 @llvm.smax.i32(i32, i32)\n");
    assert_eq!(editor.codes(), [""; 0]);
}

#[test]
fn debug_info_offers_kinds_fields_and_their_values() {
    assert_offers("!0 = !DIBas|", "!DIBasicType", "!DIFile");
    assert_offers("!0 = !DIBasicType(name: \"int\", |)", "size: encoding:", "name: filename:");
    assert_offers("!0 = !DIBasicType(encoding: DW_|)", "DW_ATE_signed", "DW_TAG_member");
    assert_offers("!0 = !DILocation(scope: !|)\n!1 = !{}", "!1", "line:");
}

#[test]
fn spirv_offers_opcodes_enumerants_and_ids() {
    assert_offers(&SHADER.replace("OpIAdd %int %one %one", "OpI|"), "OpIAdd OpISub", "OpImageWrite");
    assert_offers(&SHADER.replace("OpIAdd %int %one %one", "OpIAdd %|"), "%int %void", "%one");
    assert_offers(&SHADER.replace("Logical GLSL450", "Logical |"), "GLSL450 Vulkan", "Logical");
}
