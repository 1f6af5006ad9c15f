use crate::{Analysis, Options, Severity, analyze};

const MODULE: &str = "@s = constant [2 x i8] c\"hi\"\ndefine i32 @f(i32 %n, ...) {\n  ret i32 -1\n}\n";

fn check(input: impl Into<Vec<u8>>) -> Analysis {
    analyze(input, Options::default())
}

fn check_fragment(input: &str) -> Analysis {
    analyze(input, Options { fragment: true, ..Options::default() })
}

fn codes(analysis: &Analysis) -> Vec<&str> {
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code.as_str()).collect()
}

fn global_names(analysis: &Analysis) -> Vec<String> {
    let module = analysis.document().expect("text gives a module").module;
    module.ordered_globals().map(|(_, global)| String::from_utf8_lossy(module.name_bytes(global.name)).into()).collect()
}

/// The input reads as [`MODULE`] does, with one remark, and a chosen release refuses it.
#[track_caller]
fn assert_mended(input: impl Into<Vec<u8>> + Clone, code: &str) {
    let analysis = check(input.clone());
    assert_eq!(codes(&analysis), [code], "{}", analysis.text());
    // A fragment is printed without the blank lines between definitions.
    let printed = |analysis: &Analysis| analysis.print().replace("\n\n", "\n");
    assert_eq!(printed(&analysis), printed(&check(MODULE)), "{}", analysis.text());
    assert!(!analyze(input, Options { llvm: Some(22), ..Options::default() }).is_valid());
}

#[test]
fn clean_input_is_not_copied() {
    let input = MODULE.replace('\n', "\r\n") + "; “quoted”\u{A0}```\n";
    let address = input.as_ptr();
    let analysis = check(input);
    assert_eq!(codes(&analysis), [""; 0]);
    assert_eq!((analysis.text().as_ptr(), analysis.document().unwrap().readable_text().as_ptr()), (address, address));
}

#[test]
fn a_byte_order_mark_chooses_the_encoding() {
    let marked = format!("\u{FEFF}{MODULE}");
    assert_mended(marked.as_str(), "text-encoding");
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_mended(marked.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>(), "text-encoding");
    }
}

#[test]
fn typographic_characters_are_read_as_plain_ones_and_the_fix_writes_them() {
    let damage = [
        ("\"hi\"", "“hi”"),
        ("\"hi\"", "“hi\""),
        ("  ", "\u{A0}\u{2003}"),
        ("-", "−"),
        ("...", "…"),
        ("ret", "\x1B[1;32mret\x1B[0m"),
    ];
    for (plain, pasted) in damage {
        let mut input = MODULE.replace(plain, pasted);
        assert_mended(input.as_str(), "pasted-characters");
        let fix = check(input.as_str()).diagnostics()[0].fix.clone().expect("the repair is certain");
        fix.edits.iter().rev().for_each(|edit| input.replace_range(edit.span.range(), &edit.text));
        assert_eq!(input, MODULE);
    }
}

#[test]
fn bytes_that_are_not_utf8_keep_their_values() {
    let analysis = check(&b"@\"\xE9\" = constant [3 x i8] c\"\xFF\\\xE8\"\n@\"\xE8\" = global i8 0 ; \xE9"[..]);
    assert_eq!(codes(&analysis), [""; 0]);
    assert!(analysis.print().contains(r#"@"\E9" = constant [3 x i8] c"\FF\\\E8""#), "{}", analysis.print());
}

#[test]
fn strings_keep_what_looks_like_damage() {
    let analysis = check("@s = constant [14 x i8] c\"“\u{A0}\n```\n$ x\n\"");
    assert_eq!(codes(&analysis), [""; 0]);
}

#[test]
fn surroundings_are_ignored() {
    let around = [
        ("```llvm\n", "```\n"),
        ("~~~\n", "~~~"),
        ("It's \"odd:\n```c\nint f();\n```\ngives\n  ```\n", "```\nWhy?"),
        ("```\n", ""),
        ("", "```"),
        ("julia> @code_llvm f(1)\n", "\njulia> "),
        (">>> print(\n... module)\n", ">>>"),
        ("In [3]: print(m)\n", ""),
        ("me@box:~/src$ clang -S -emit-llvm a.c -o -\n", "me@box:~/src$ "),
        ("PS C:\\My Code> type a.ll\n", ""),
        ("", "(lldb) "),
        ("ready> def f(n) n;\n", "ready> "),
        ("Hello,\n\nthis crashes `llc` for me:\n\n", "\nThanks\n@maintainer\n"),
        ("-----LLVM DUMP f-----\n", "==========\n"),
        ("Stack dump:\n0.\tProgram arguments: opt\n #0 0x00007f00 main (opt+0x1)\n", "Aborted\n"),
        ("int f(int n) {\n  return -1;\n}\n", "\t.text\nf:\n\tmovl $-1, %eax\n\tret\n"),
        ("", "llvm-as: a.ll:3:3: error: no\n  ret i32 -1\n  ^\n"),
        ("", "Instruction does not dominate all uses!\n  %a = add i8 %b, 1\n!3 = !{!4}\nlabel %entry\n"),
        ("# RUN: llc %s\n--- |\n", "...\n---\nname:  f\nbody:  |\n  bb.0:\n    %0:gr32 = COPY $edi\n...\n"),
        ("ir = r\"\"\"", "\"\"\"\nprint(ir)"),
        ("auto m = parse(R\"ir(\n", ")ir\", context);"),
        ("let ir = r#\"\n", "\"#;"),
    ];
    for (before, after) in around {
        assert_mended(format!("{before}{MODULE}{after}").as_str(), "pasted-surroundings");
    }
}

/// The line of each error.
fn error_lines(analysis: &Analysis) -> Vec<u32> {
    let errors = analysis.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.map(|error| error.location.line.unwrap_or(0)).collect()
}

#[test]
fn a_common_prefix_is_ignored() {
    let prefixes =
        ["> ", ">> > ", "N: ", "N\t", "  N | ", "2031-05-0NT10:0N:59.123Z ", "[build] ", "E   ", "# | ", "+", "> [N] "];
    for prefix in prefixes {
        let prefixed = |text: &str| -> String {
            text.lines().zip(8..).map(|(line, n)| format!("{}{line}\n", prefix.replace('N', &n.to_string()))).collect()
        };
        assert_mended(prefixed(MODULE).as_str(), "pasted-surroundings");
        assert_eq!(error_lines(&check(prefixed(&MODULE.replace("-1", "%lost")))), [3], "{prefix}");
    }
}

#[test]
fn what_lacks_the_prefix_may_interrupt_a_function() {
    let mail = "> define i8 @f() {\n>   %a = add i8 1, 2\nWhy not fold that one yourself?\n>   ret i8 %a\n> }\n";
    let gutter = "  1: define void @f() {\ncheck:3'0  X~~~ error: no match found\n  2:  ret void\n  3: }\n";
    for input in [mail, gutter] {
        assert_eq!(check(input).verdict().qualifiers[0].text, "1 line skipped");
        assert!(check(input).is_valid());
    }
}

#[test]
fn string_literals_are_unquoted() {
    let escaped = MODULE.replace('"', "\\\"").replace('\n', "\\n");
    let each_line = |between: &str| {
        escaped.split_inclusive("\\n").map(|line| format!("\"{line}\"")).collect::<Vec<_>>().join(between)
    };
    let forms = [
        format!("\"{escaped}\""),
        format!("{{\"name\": \"a b\", \"ir\": \"{escaped}\", \"ok\": true}}"),
        format!("const char *ir =\n  {};", each_line("\n  ")),
        format!("String ir = {};", each_line(" +\n")),
        format!("lines = [\n{}]", each_line(",\n").replace("\\n", "")),
    ];
    for form in forms {
        assert_mended(form.as_str(), "pasted-surroundings");
        let broken = form.replace("-1", "%lost");
        let span = check(broken.as_str()).diagnostics()[1].location.span.unwrap();
        assert_eq!(&broken[span.range()], "%lost");
    }
}

#[test]
fn a_diff_is_read_as_its_new_side() {
    let body = " define i8 @f(i8 %n) {\n-  %a = add i8 %n, 1\n+  %b = add i8 %n, 2\n   ret i8 %b\n }\n";
    for heading in ["--- a.ll\n+++ b.ll\n@@ -1,4 +1,4 @@\n", "```diff\n", ""] {
        assert!(check(format!("{heading}{body}")).is_valid(), "{heading}");
        assert_eq!(check(format!("{heading}{}", body.replace("i8 %b", "i8 %a"))).error_count(), 1, "{heading}");
    }
    let hunks = "@@ -7,2 +7,2 @@ define i8 @f\n   %a = add i8 %n, 1\n+  ret i8 %a\n }\n define void @g() {\n\
                 @@ -70,1 +70,1 @@\n+  %a = fadd i8 %n, %n\n";
    assert_eq!(error_lines(&check(hunks)), [7]);
}

#[test]
fn the_stages_of_a_changed_log_are_checked() {
    let stage =
        |pass: &str, lines: &str| format!("*** IR Dump After {pass} on f ***\n entry:\n{lines}   ret i8 %b\n\n");
    let log = stage("Good", "+  %a = add i8 %n, 1\n   %b = add i8 %a, 1\n")
        + &stage("Deletes", "\x1B[31m-  %a = add i8 %n, 1\x1B[0m\n   %b = add i8 %a, 1\n")
        + &stage("Sinks", "   %b = add i8 %a, 1\n+  %a = add i8 %n, 1\n");
    let analysis = check(log);
    assert_eq!((analysis.broken_members(), analysis.first_broken_member()), (&[1, 2][..], Some(1)));
}

#[test]
fn an_excerpt_is_checked_as_far_as_it_goes() {
    for gap in ["...", "  [...]", "…", "<snip>", "... 40 lines ..."] {
        let text = format!("define i8 @f() {{\n{gap}\n  %9 = phi i8 [ %7, %3 ]\n  call void @g(i8 %9)\n{gap}\n");
        assert_eq!(codes(&check(text.as_str())), ["excerpt"], "{gap}");
        assert_eq!(error_lines(&check(text.replace("g(i8", "g(i16"))), [4], "{gap}");
    }
    assert_eq!(
        codes(&check("  %1 = load i8, ptr %0, !tbaa !3\n  br i1 %c, label %a, label %b\na:\n  ret i8 %1")),
        ["excerpt"]
    );
    assert_eq!(codes(&check("%wide = zext ptr %p to i64")), ["excerpt", "invalid-cast"]);
    // The gap excuses only its own function.
    assert_eq!(error_lines(&check("define void @f() {\n...\n}\ndefine i8 @g() {\n  ret i8 %lost\n}")), [5]);
    assert_eq!(codes(&check("declare void @f(i8,\n  ...\n)")), [""; 0]);
}

#[test]
fn a_function_cut_from_its_module_shows_its_own_fault() {
    let function = "define i8 @f(i16 %n) #0 {\n  call void @g(), !dbg !4\n  ret i8 %n\n}";
    let analysis = check(function);
    assert_eq!(
        (codes(&analysis), analysis.verdict().qualifiers[0].text.as_str()),
        (vec!["excerpt", "type-mismatch"], "as a fragment")
    );
    assert!(check(function.replace("i16", "i8")).looks_like_fragment());
}

#[test]
fn what_may_be_ir_is_never_dropped() {
    let inputs = [
        format!("; *** IR Dump After A on f ***\n{MODULE}defin i32 @g() {{\n  ret i32 0\n}}"),
        format!("# a comment\n{MODULE}"),
        format!("// declare void @g()\n// declare void @h()\n{MODULE}"),
        format!("{MODULE}garbage"),
        format!("{MODULE}  ret void\n"),
        format!("{MODULE}entry:\n  ret void\n}}"),
        format!("entry:\n  ret void\n}}\n{MODULE}"),
        format!("```\n{MODULE}void @g()\n```"),
        format!("{MODULE}```\ndefine i8 @g() {{\n  ret i8 %lost\n}}"),
        format!("$ cat a.ll\n{}", MODULE.replace("  ret", "  % y = add i8 1, 2\n  ret")),
        format!("Look at this one:\n{}", MODULE.replace("  ret", "and here it goes wrong\n  ret")),
        format!("Look at this one:\n{MODULE}@g = glob"),
    ];
    for input in inputs {
        assert!(!check(input.as_str()).is_file_valid(), "{input}");
    }
}

#[test]
fn versions_of_a_module_are_checked_alone_and_its_parts_together() {
    for between in ["=>\n", "which the pass turns into this:\n", ";--- b.ll\n", "After:\n"] {
        let analysis = check(format!("{MODULE}{between}{MODULE}"));
        assert_eq!((analysis.members().len(), analysis.is_file_valid()), (2, true), "{between}");
    }
    let parts = check(format!("{MODULE}and here is the table that refers to it\n@table = global ptr @f\n"));
    assert_eq!((parts.members().len(), parts.is_valid()), (1, true));
    assert_eq!(parts.skipped().iter().map(|span| &parts.text()[span.range()][..8]).collect::<Vec<_>>(), ["and here"]);
}

#[test]
fn what_is_not_ir_gets_one_message_that_names_it() {
    let inputs = [
        ("func.func @f(%a: i32) -> i32 {\n  %0 = arith.addi %a, %a : i32\n  return %0 : i32\n}", "MLIR"),
        ("f:\n  push rbp\n  mov eax, 1\n  ret", "native assembly"),
        (".version 8.0\n.target sm_80\n.visible .entry k() {\n  ret;\n}", "PTX"),
        ("int twice(int n) {\n  return 2 * n;\n}", "C or C++"),
        ("float4 main(float4 c : COLOR) : SV_Target {\n  return c;\n}", "HLSL"),
        (
            "define i8 @src(i8 %x) {\n#0:\n  %#1 = add i8 %x, 0\n  ret i8 %#1\n}\nTransformation seems to be correct!",
            "Alive2",
        ),
        ("PHI nodes not grouped at top of basic block!\n  %p = phi i8 [ 0, %a ]\nlabel %b", "verifier"),
        ("$ clang -S -emit-llvm a.c\n", "prompt"),
    ];
    for (input, name) in inputs {
        let analysis = check(input);
        let [only] = analysis.diagnostics() else { panic!("{input}: {:?}", analysis.diagnostics()) };
        assert!(only.severity == Severity::Error && only.message.contains(name), "{only:?}");
    }
}

#[test]
fn a_log_that_is_cut_off_blames_no_pass() {
    let dump = "*** IR Dump After A on f ***\ndefine void @f() {\n  ret void\n}\n";
    let log = format!("{dump}{dump}{}", &dump[..dump.len() - 6]);
    for llvm in [None, Some(20)] {
        let analysis = analyze(log.as_str(), Options { llvm, ..Options::default() });
        assert_eq!((codes(&analysis), analysis.is_file_valid()), (vec!["pass-log", "log-cut-off"], true));
        assert_eq!(analysis.verdict().qualifiers[1].text, "1 dump skipped");
    }
}

#[test]
fn a_dump_of_a_function_has_the_producer_of_its_log() {
    let log = "; *** IR Dump After A on [module] ***\n; ModuleID = 'a'\n!llvm.ident = !{!0}\n!0 = !{!\"clang version 18.1.8\"}\n\
               ; *** IR Dump After B on f ***\ndeclare void @f()\n";
    assert_eq!(analyze(log, Options { member: 1, ..Options::default() }).release(), Some(18));
}

#[test]
fn errors_keep_their_places_in_mended_text() {
    let analysis = check("```\n@s = constant [2 x i8] c“hi”, align 3\n```");
    let error =
        analysis.diagnostics().iter().find(|found| found.severity == Severity::Error).expect("3 is no alignment");
    assert_eq!((error.location.line, error.location.column), (Some(2), Some(37)));
}

#[test]
fn code_blocks_are_checked_alone() {
    let mut analysis = check(format!("Before:\n```\n{MODULE}```\nAfter:\n```\n{MODULE}@g = global i8 @f\n```"));
    assert_eq!(analysis.members(), ["code block 1", "code block 2"]);
    assert!(analysis.is_valid());
    analysis.select(1);
    assert_eq!(analysis.error_count(), 1);
}

#[test]
fn demangled_names_are_read_whole() {
    let functions = [
        "area(int, int)",
        "geo::Shape::~Shape()",
        "geo::Shape::size() const",
        "void std::swap<int>(int&, int&)",
        "unsigned long const& std::max<unsigned long>(unsigned long const&, unsigned long const&)",
        "operator new(unsigned long)",
        "operator delete[](void*)",
        "Vec::operator()(int) &&",
        "Vec::operator<(Vec const&) const",
        "Vec::operator->()",
        "Vec::operator bool() const",
        "std::ostream& std::operator<< <char>(std::ostream&, char)",
        "(anonymous namespace)::run(void (*)(int))",
        "main::{lambda(int)#1}::operator()(int) const",
        "name[abi:cxx11]()",
        "non-virtual thunk to Derived::run()",
        "run(int) (.cold)",
        "example::square::h0123",
        "<fn() -> u8 as core::fmt::Debug>::fmt",
    ];
    for name in functions {
        let body = format!("  call void @{name}(ptr @{name})\n  store ptr @{name}, ptr @vtable for Vec\n  ret void");
        let text = format!(
            "@vtable for Vec = external global ptr\ndefine void @{name}(ptr %p) comdat(${name}) {{\n{body}\n}}"
        );
        let analysis = check_fragment(&text);
        assert_eq!(codes(&analysis), ["demangled-names"], "{name}");
        assert_eq!(global_names(&analysis), ["vtable for Vec", name]);
    }
}

#[test]
fn names_that_look_alike_stay_apart() {
    let overloads = "declare void @f(int*)(ptr)\ndeclare i8 @f(int&)(ptr)\n";
    assert_eq!(global_names(&check_fragment(overloads)), ["f(int*)", "f(int&)"]);
    for constructor in ["A::A()", "\"A::A()\""] {
        let variants = check_fragment(&format!("declare void @{constructor}(ptr)\n").repeat(2));
        assert!(variants.is_valid());
        assert_eq!(global_names(&variants), ["A::A()"; 2]);
    }
}

#[test]
fn only_missing_definitions_and_demangled_names_suggest_a_fragment() {
    let looks_like_fragment = |body: &str| check(format!("define void @{body}\n}}")).looks_like_fragment();
    assert!(looks_like_fragment("f() {\n  call void @g()\n  ret void, !dbg !3"));
    assert!(looks_like_fragment("f(int)(i32 %n) {\n  ret void"));
    assert!(looks_like_fragment("f() {\n  ret i8\n}\ndefine void @geo::area(int)(i32 %n) {\n  ret void"));
    assert!(!looks_like_fragment("f() {\n  call void @g(i8 %missing)\n  ret void"));
    assert!(!looks_like_fragment("f() {\n  ret void"));
}

#[test]
fn a_log_names_the_first_pass_that_broke_the_ir() {
    let dump = |pass: &str, value: &str| {
        format!("*** IR Dump After {pass} on f ***\ndefine i8 @f() #0 {{\n  call void @g()\n  ret i8 {value}\n}}\n")
    };
    let log = [
        "Running pass: Early\n".to_owned(),
        dump("Early", "0"),
        "; *** IR Dump After Idle on f omitted because no change ***\n".to_owned(),
        "; *** IR Dump After Licm on loop ***\n\n; Preheader:\n  %a = alloca i8\n  br label %loop\n\n; Loop:\nloop:\n"
            .to_owned(),
        dump("Guilty", "%lost"),
        dump("Late", "%lost"),
        "LLVM ERROR: it broke\n; ModuleID = 'a'\ndeclare void @g()\n".to_owned(),
    ];
    let mut analysis = check(log.concat());
    assert_eq!(analysis.members(), ["After Early on f", "After Guilty on f", "After Late on f", "Output"]);
    assert_eq!((codes(&analysis), analysis.first_broken_member()), (vec!["pass-log"], Some(1)));
    analysis.select(1);
    assert_eq!(codes(&analysis), ["first-broken-dump", "undefined-local"]);
    assert!(analysis.diagnostics()[0].message.contains("`Guilty` is the first"));
    assert!(analysis.diagnostics()[0].notes[0].contains("1 dump of one loop"));
}

#[test]
fn a_log_of_large_dumps_is_split() {
    let dump = format!("; *** IR Dump After A on f ***\ndeclare void @f()\n{}", "; filler\n".repeat(40_000));
    assert_eq!(check(dump.repeat(2)).members().len(), 2);
}

#[test]
fn a_dump_of_a_whole_module_is_no_fragment() {
    let analysis = check("; *** IR Dump After A on [module] ***\n; ModuleID = 'a'\n@p = global ptr @missing\n");
    assert_eq!(codes(&analysis), ["pass-log", "undefined-name"]);
}

#[test]
fn one_banner_inside_a_module_is_a_comment() {
    let analysis = check("define void @f() {\n; *** IR Dump After A on f ***\n  ret void\n}");
    assert_eq!((analysis.members().len(), codes(&analysis)), (1, vec![]));
}

proptest::proptest! {
    #[test]
    fn mending_keeps_every_offset(pieces in proptest::collection::vec(proptest::sample::select(PIECES), 0..30)) {
        let analysis = check_fragment(&pieces.concat());
        let text = analysis.text();
        proptest::prop_assert_eq!(analysis.document().map_or(text, |document| document.readable_text()).len(), text.len());
        proptest::prop_assert!(analysis.skipped().iter().all(|span| text.get(span.range()).is_some()));
    }
}

const PIECES: &[&str] = &[
    "\n",
    " ",
    "```",
    "> ",
    "$ ",
    "“",
    "”",
    "\"",
    "\u{A0}",
    "é",
    "…",
    "\x1B[0m",
    "@",
    "$",
    "c",
    "f",
    "::",
    "(",
    ")",
    "<",
    ">",
    "operator",
    "define ",
    "declare void ",
    "}",
    " = ",
    "; *** IR Dump After X ***",
    "; ModuleID",
    "*** IR Dump After X ***\n",
    "\n@@ -1 +1 @@\n",
    "\n+",
    "\n-",
    "\n...\n",
    "\\n",
    "\\",
    "\"\"\"",
    "R\"(",
    "\r\n",
    "\n1: ",
    "%a = add i8 1, 2",
    "define void @f() {",
    "Some words of prose:",
    "<badref>",
];

#[test]
fn a_group_with_many_arguments_is_no_prose() {
    let text = "Here it is:\n\ndeclare void @f() #0\n\
                attributes #0 = { nounwind memory(argmem: readwrite, inaccessiblemem: readwrite) }\n";
    let analysis = analyze(text, Options::default());
    let skipped: Vec<_> = analysis.skipped().iter().map(|span| text[span.range()].trim()).collect();
    assert_eq!(skipped, ["Here it is:"]);
}
