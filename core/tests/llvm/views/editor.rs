use super::*;

/// The span's text, and the rest of its line.
fn onward(analysis: &Analysis, span: Span) -> &str {
    analysis.text()[span.start as usize..].lines().next().unwrap()
}

#[test]
fn names_lead_to_their_definitions() {
    let cases = [
        ("switch i32 %|n", "%n) #0"),
        ("ret i32 %size|", "%size = call"),
        ("br label |%other", "other:"),
        ("[ 42, %|pair", "pair:"),
        ("getelementptr %|pair", "%pair = type"),
        ("ptr @|pair, i32", "@pair = global"),
        ("%n) #|0", "#0 = { cold }"),
        ("!llvm.dbg.cu = !{!|", "!2 = distinct !DICompileUnit"),
    ];
    for analysis in samples() {
        for (marked, wanted) in cases {
            let found = onward(&analysis, analysis.definition(cursor(&analysis, marked)).expect(marked));
            assert!(found.starts_with(wanted), "{marked} leads to {found}");
        }
        assert_eq!(analysis.definition(cursor(&analysis, "r|et i32")), None);
    }
}

#[test]
fn references_tell_a_type_from_a_block_and_a_global_of_the_same_name() {
    for analysis in samples() {
        let found = |marked| {
            analysis.references(cursor(&analysis, marked)).iter().map(|&span| text(&analysis, span)).collect::<Vec<_>>()
        };
        assert_eq!(found("%|pair = type"), ["%pair"; 3]);
        assert_eq!(found("\np|air:"), ["%pair", "%pair", "pair", "%pair"]);
        assert_eq!(found("@|pair ="), ["@pair"; 4]);
    }
}

#[test]
fn locals_belong_to_their_function_and_survive_a_broken_line() {
    let analysis = open(
        "@target = global ptr blockaddress(@g, %x)
         define i32 @f(i32 %\"x\") {\n  %y = add i32 %x %x\n  ret i32 %y\n}
         define void @g() {\n  br label %x\nx:\n  ret void\n}",
    );
    assert_eq!(analysis.references(cursor(&analysis, "add i32 %|x")).len(), 3);
    assert_eq!(onward(&analysis, analysis.definition(cursor(&analysis, "ret i32 %|y")).unwrap()), "%y = add i32 %x %x");
    assert_eq!(onward(&analysis, analysis.definition(cursor(&analysis, "@g, %|x")).unwrap()), "x:");
}

#[test]
fn hover_explains_each_kind_of_word() {
    let cases = [
        ("ret i32 %|size", "i32 %size\n\nDefined by: %size = call"),
        ("switch i32 %|n", "Parameter: 1 of @_Z4picki"),
        ("@_Z4|picki", "Demangled: pick(int)"),
        ("call i32 @llvm.|abs", "i1 immarg"),
        ("i32 %n, !d|bg", "At: sample.c:3:10 in helper\nInlined at: sample.c:8:3 in pick"),
        ("br label %o|ther", "Comes from: %entry, %pair\nImmediate dominator: %entry"),
        ("%p|air = type", "Size: 32 bytes\nAlignment: 16 bytes\n.0: i8 at byte 0\n.1: x86_fp80 at byte 16"),
        ("%n) #|0", "cold: Seldom called"),
        ("= p|hi", "the block that execution came from"),
        ("0xK|4", "Value: 3.1415926535897932385"),
        ("i16 -|2", "Unsigned: 65534"),
        ("inlined|At:", "inlined into"),
        ("DW_ATE_|signed", "The DWARF encoding 0x5."),
        ("!DI|File", "A source file."),
        ("!llvm.dbg.cu = !{!|", "language: DW_LANG_C11"),
    ];
    for analysis in samples() {
        for (marked, wanted) in cases {
            assert_has(&lines(&analysis.hover(cursor(&analysis, marked)).expect(marked).details), wanted);
        }
        assert_eq!(analysis.hover(cursor(&analysis, "[|3 x i16]")), None);
    }
}

#[test]
fn symbols_are_found_by_scattered_letters_of_either_name() {
    let analysis = open(
        "declare void @read_all_lines()\ndeclare void @real()\ndeclare void @_ZN4core3fmt5write17h0123456789abcdefE()",
    );
    let found =
        |query| analysis.symbols(query, 9).into_iter().map(|it| it.demangled.unwrap_or(it.name)).collect::<Vec<_>>();
    assert_eq!(found("REAL"), ["@real", "@read_all_lines"]);
    assert_eq!(found("fmt::wr"), ["core::fmt::write"]);
    assert_eq!(text(&analysis, analysis.symbols("", 1)[0].span), "@read_all_lines");
}

#[test]
fn bodies_and_labelled_blocks_fold() {
    let analysis = open("define void @f() {\n  br label %a\na:\n  ret void\n}\ndefine void @g() { ret void }");
    let folds = |window| analysis.folds(window).into_iter().map(|span| text(&analysis, span)).collect::<Vec<_>>();
    assert_eq!(folds(Span::new(0, 99)), ["\n  br label %a\na:\n  ret void\n", "\n  ret void"]);
    assert_eq!(folds(Span::new(20, 99)), ["\n  ret void"]);
}

#[test]
fn hints_give_hex_floats_in_decimal_and_name_operations() {
    let hints =
        |analysis: Analysis| analysis.hints(Span::new(0, 9999)).into_iter().map(|it| it.text).collect::<Vec<_>>();
    assert_eq!(hints(open(SAMPLE)), ["3.1415926535897932385", "6e-8", "1.5", "0.1", "nan", "1.5", "0.1"]);
    let shader = "declare i32 @dx.op.threadId.i32(i32, i32)
        define i32 @f() {\n  %x = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n  ret i32 %x\n}";
    assert_eq!(hints(open(shader)), ["ThreadId", "component"]);
}

#[test]
fn any_cursor_is_safe_in_any_prefix_of_a_module() {
    use irlens_core::view::{GraphKind, Position, TreeState, View};
    for end in (0..SAMPLE.len()).step_by(151) {
        let analysis = open(format!("é{}", &SAMPLE[..end]));
        for offset in (0..end as u32 + 40).step_by(37).chain([1, u32::MAX]) {
            let window = Span { start: offset, end: offset.saturating_add(99) };
            let mut spans = [analysis.references(offset), analysis.folds(window)].concat();
            spans.extend(analysis.definition(offset).into_iter().chain(analysis.hover(offset).map(|hover| hover.span)));
            spans.extend(analysis.hints(window).iter().map(|hint| hint.span));
            for kind in [GraphKind::ControlFlow, GraphKind::Metadata] {
                spans.extend(
                    analysis.graph(kind, offset).into_iter().flat_map(|it| it.nodes).filter_map(|node| node.span),
                );
            }
            for view in [View::Constants, View::Metadata] {
                let mut state = TreeState::default();
                let row = analysis.reveal(view, &mut state, Position::Text(offset)).unwrap_or(0);
                spans.extend(analysis.rows(view, &state, row..row + 2).rows.iter().filter_map(|row| row.origin.span));
            }
            assert!(spans.iter().all(|span| analysis.text().get(span.range()).is_some()));
        }
    }
}
