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
    assert_eq!(codes(&analysis), [code]);
    assert_eq!(analysis.print(), check(MODULE).print());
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
    ];
    for (before, after) in around {
        assert_mended(format!("{before}{MODULE}{after}").as_str(), "pasted-surroundings");
    }
    assert_mended(MODULE.lines().map(|line| format!("> {line}\n")).collect::<String>().as_str(), "pasted-surroundings");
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
        proptest::prop_assert_eq!(analysis.document().unwrap().readable_text().len(), analysis.text().len());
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
];
