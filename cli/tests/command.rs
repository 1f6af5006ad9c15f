//! The command, run as a user runs it.

mod lsp;
mod scripts;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use irlens_core::permalink::Permalink;
use serde_json::{Value, json};

const BROKEN: &str = "define i32 @f() {\n  ret i32 %x\n}\n\ndefine void @unrelated() {\n  ret void\n}\n";

struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_irlens"));
    command.args(arguments.split(' ')).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data"));
    for setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
        command.env_remove(setting);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let [out, errors] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: status.code().unwrap(), out, errors }
}

fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input)
}

fn run(arguments: &str) -> Run {
    pipe(arguments, "")
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected `{wanted}` in:\n{text}");
}

#[test]
fn check_shows_an_excerpt_and_a_verdict() {
    let run = pipe("check -", BROKEN);
    assert_eq!(run.status, 1);
    assert_has(&run.out, " --> <stdin>:2:11\n  |\n2 |   ret i32 %x\n  |           ^^");
    assert_has(&run.out, "\n<stdin>: 1 error");
}

#[test]
fn check_keeps_the_column_on_a_very_long_line() {
    let line = format!("@g = global [9001 x i8] [{}i8 é]", "i8 1, ".repeat(9000));
    let run = pipe("check -", &line);
    assert_has(&run.out, &format!("<stdin>:1:{}", line.find('é').unwrap() + 1));
    assert!(run.out.len() < 1000);
}

#[test]
fn json_has_one_line_for_each_file_and_the_gravest_status_wins() {
    let both = pipe("check --json twice.bc -", BROKEN);
    let reports: Vec<Value> = both.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((both.status, &reports[0]["valid"], &reports[1]["valid"]), (1, &json!(true), &json!(false)));
    let found = &reports[1]["diagnostics"][0];
    assert_eq!([&found["severity"], &found["line"], &found["column"]], [&json!("error"), &json!(2), &json!(11)]);

    let missing = run("check missing.ll twice.ll");
    assert_eq!(missing.status, 2);
    assert_has(&missing.errors, "cannot read missing.ll");
    assert_has(&missing.out, "twice.ll: valid");
}

#[test]
fn wrong_usage_ends_with_status_2() {
    let cases = [
        ("check --llvm 9 twice.ll", "14"),
        ("check --module 3 two.a", "no module 3 in two.a, which has 2"),
        ("bitstream twice.ll", "holds no bitcode"),
        ("link twice.ll", "--base"),
        ("link twice.ll --base x --only expected-token", "no diagnostic with the code"),
        ("explain use-not-dominate", "did you mean `use-not-dominated`?"),
    ];
    for (arguments, message) in cases {
        let run = run(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
        assert_has(&run.errors, message);
    }
}

#[test]
fn the_release_and_fragments_change_the_verdict() {
    let excerpt = "define void @f(ptr %p) {\n  call void @elsewhere()\n  ret void\n}";
    let statuses = ["check -", "check - --fragment", "check - --fragment --llvm 14"].map(|it| pipe(it, excerpt).status);
    assert_eq!(statuses, [1, 0, 1]);
    assert_has(&pipe("check -", excerpt).out, "add --fragment");
}

#[test]
fn inspect_shows_tables_details_and_json() {
    assert_has(&run("inspect twice.bc").out, "x86_fp80  3.1415926535897932385  0x4000c90fdaa22168c235  @pi");
    assert_has(&run("inspect twice.ll --show constants --filter 3.14 --details").out, "100000000000000\n");
    assert_has(&pipe("inspect - --depth 2", "!0 = distinct !{!0}").out, "[0] (cycle)");
    assert_has(
        &pipe("inspect - --limit 1", "!0 = !{}\n!1 = !{}").out,
        "Metadata (2)\n  Name  Value  Used by\n  !0    !{}    nothing\n  …",
    );

    let report = run("inspect twice.bc --json").json();
    assert_eq!(report["module"]["defined_functions"], json!(["twice"]));
    assert_eq!(report["constants"][0]["used_by"], "@pi");
    assert!(report["constants"][0]["origin"]["bits"]["start"].is_u64());
}

#[test]
fn a_very_long_table_is_written_in_pages() {
    let module = format!("!0 = !{{{}!0}}", "!0, ".repeat(10_000));
    let out = pipe("inspect - --show metadata --depth 2 --limit 0", module).out;
    assert_eq!([out.matches("  Name  ").count(), out.matches("(cycle)").count()], [2, 10_001]);
}

#[test]
fn inspect_shows_shaders() {
    let dxil = r#"target triple = "dxil-pc-shadermodel6.6-compute"
        define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,4,1" { ret void }"#;
    assert_eq!(pipe("inspect - --json", dxil).json()["dxil"]["entries"][0]["num_threads"], json!([8, 4, 1]));
    assert_has(&pipe("inspect - --show shader", dxil).out, "compute");
    let spirv = "OpCapability Shader\n%float = OpTypeFloat 32\n%half = OpConstant %float 0.5\n";
    assert_eq!(pipe("inspect - --json", spirv).json()["spirv"]["constants"][0]["bits"], "0x3f000000");
    assert_has(&pipe("inspect - --show constants", spirv).out, "0.5");
}

#[test]
fn every_module_of_an_archive_is_taken() {
    let report = run("inspect two.a --json").json();
    assert_eq!(report["module"]["defined_functions"], json!(["twice", "other"]));
    assert_eq!(report["modules"][1]["name"], "other.bc");
    assert_has(&run("check two.a").out, "\ntwo.a(other.bc): valid");
    let second = run("print two.a --module 2").out;
    assert!(second.contains("@other") && !second.contains("@twice"));
}

#[test]
fn a_pass_log_shows_each_fault_once() {
    let dump = |pass: &str, value: &str| {
        format!("; *** IR Dump After {pass} on f ***\ndefine i32 @f() {{\n  ret i32 {value}\n}}\n")
    };
    let run = pipe("check -", [dump("One", "0"), dump("Two", "%x"), dump("Three", "%x")].concat());
    assert_eq!((run.status, run.out.matches("error[undefined-local]").count()), (1, 1));
    assert_has(&run.out, "--> <stdin>:7:11");
    assert_has(&run.out, "<stdin>: errors in 2 of 3 dumps");
}

#[test]
fn print_and_bitstream_show_what_they_can_of_a_damaged_file() {
    assert_has(&run("print twice.bc").out, "  %sum = add i32 %n, %n\n");
    assert_has(&run("bitstream twice.bc").out, "Where the bytes go");
    assert_eq!(run("bitstream twice.bc --json --depth 1").json()["entries"][0]["origin"]["bits"]["start"], 32);
    let cut = pipe("bitstream -", &include_bytes!("data/twice.bc")[..300]);
    assert_eq!(cut.status, 1);
    assert_has(&cut.out, "IDENTIFICATION");
    assert_has(&cut.errors, "at bit ");
}

#[test]
fn versions_names_what_stops_a_release() {
    let module = "declare void @f(ptr captures(none))";
    assert_eq!(pipe("versions - --json", module).json()["accepts"], json!([20, 21, 22, 23]));
    let run = pipe("versions -", module);
    assert_eq!(run.status, 0);
    assert_has(&run.out, "stops LLVM 14 to 19");
    assert_has(&run.out, "LLVM 21  yes");
}

#[test]
fn a_link_holds_the_file_or_a_slice() {
    let decode = |run: Run| Permalink::decode(run.out.trim().strip_prefix("https://example.org/#").unwrap()).unwrap();
    let whole = decode(run("link ../data/twice.bc --base https://example.org/#old --llvm 22 --tab constants"));
    assert_eq!(whole.input, include_bytes!("data/twice.bc"));
    assert_eq!((whole.name.as_str(), whole.llvm, whole.tab.as_str()), ("twice.bc", Some(22), "constants"));
    let slice = decode(pipe("link - --base https://example.org/ --only undefined-local", BROKEN));
    assert_eq!(slice.input, b"define i32 @f() {\n  ret i32 %x\n}\n");
}

#[test]
fn explain_lists_codes_and_gives_an_example() {
    assert_has(&run("explain").out, "\n  use-not-dominated\n");
    let explained = run("explain use-not-dominated").out;
    let (_, example) = explained.split_once("For example:").unwrap();
    assert_has(&pipe("check -", example).out, "error[use-not-dominated]");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&run(&format!("completions {shell}")).out, "fragment");
    }
}

#[test]
fn colour_is_for_those_who_ask() {
    let has_colour = |arguments, settings: &[(&str, &str)]| {
        finish(command(arguments).envs(settings.iter().copied()), BROKEN).out.contains('\x1b')
    };
    assert!(!has_colour("check -", &[]));
    assert!(has_colour("check - --color always", &[]));
    assert!(has_colour("check -", &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour("check -", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn control_characters_in_the_input_never_reach_the_terminal() {
    let llvm = "source_filename = \"\\1B[2J\\C2\\9B\"\n@\"\x1b[2J\" = global [2 x i8] c\"\u{9b}\" oops ; \x1b[2J \u{9b}2J\n!0 = !{!\"\x07\"}";
    let spirv = "OpCapability Shader ; \x1b[2J\nOpName %x \"\x1b[2J\u{9b}\"\n%t = OpTypeBool\n%x = OpConstantTrue %t\n";
    for input in [llvm, spirv] {
        for arguments in ["check -", "print -", "inspect -", "inspect - --details", "inspect - --json", "versions -"] {
            let run = pipe(arguments, input);
            let shown = run.out + &run.errors;
            assert!(
                !shown.is_empty() && !shown.contains(|it: char| it.is_control() && it != '\n'),
                "{arguments}: {shown:?}"
            );
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["print -", "inspect - --json"] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(include_bytes!("data/twice.bc")).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_later_error() {
    let long = "; *** IR Dump After A on f ***\ndeclare void @f()\n".repeat(4000);
    let log = long + "; *** IR Dump After B on f ***\ndeclare void @f(void)\n";
    let many_files = format!("check {}-", "twice.ll ".repeat(2000));
    for (arguments, input) in [("print -", log.as_str()), ("inspect -", &log), (&many_files, BROKEN)] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1), "{arguments:.20}");
    }
}

#[test]
fn the_verdict_names_its_release_and_what_it_leaves_open() {
    let newest = *irlens_core::versions::releases().end();
    assert_has(&pipe("check -", "declare void @f()").out, &format!("valid (as LLVM {newest}; read by LLVM 14 to"));
    assert_has(&pipe("check - --fragment", "@p = global ptr @q").out, "; as a fragment");
    let marked = "\u{FEFF}declare void @f()";
    assert_has(&pipe("check -", marked).out, &format!("(as LLVM {newest}; LLVM refuses the file as it stands)"));
    assert_eq!(pipe("check - --json", marked).json()["qualifiers"][0]["kind"], "repaired");
    assert_eq!(pipe("versions - --json", marked).json()["accepts"], json!([]));
    assert_has(&pipe("versions -", marked).out, "read by no release as it stands, since it is not plain UTF-8");

    let recursive = "%node = type { %node }";
    assert_has(&pipe("check -", recursive).out, "add --llvm 19");
    assert_eq!(pipe("check - --json", recursive).json()["accepted_by"], json!([14, 15, 16, 17, 18, 19]));
}

#[test]
fn inspect_lays_out_structs_when_asked() {
    let module = "target datalayout = \"e-i64:64\"\n%pair = type { i8, i64 }\n%hidden = type opaque\n";
    assert!(!pipe("inspect -", module).out.contains("Types"));
    let shown = pipe("inspect --show types -", module).out;
    assert_has(&shown, "%pair: 16 bytes, aligned to 8");
    assert_has(&shown, "%hidden: no fixed size");
    let fields = json!([
        { "offset": 0, "size": 1, "padding": 7, "type": "i8" },
        { "offset": 8, "size": 8, "padding": 0, "type": "i64" },
    ]);
    let types = json!([{ "name": "%pair", "size": 16, "align": 8, "fields": fields }]);
    assert_eq!(pipe("inspect --show types --filter pair --json -", module).json()["types"], types);
}
