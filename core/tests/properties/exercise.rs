//! Takes an input through everything that the core can do with it. The fuzz targets use this too.

use irlens_core::dxil::Block;
use irlens_core::view::{GraphKind, Position, TreeState, View};
use irlens_core::{Analysis, Options, Severity, Span, analyze};

/// Panics if the core does, or if it breaks a promise that holds for every input.
pub fn exercise(input: &[u8], options: Options) {
    let mut analysis = analyze(input, options);
    for member in 0..analysis.members().len().clamp(1, 3) {
        if member > 0 {
            analysis.select(member);
        }
        check_diagnostics(&analysis, input);
        analysis.print();
        analysis.summary();
        analysis.versions();
        analysis.slice(0);
        for view in [View::Constants, View::Metadata, View::Bitstream] {
            browse(&analysis, view);
        }
        navigate(&analysis);
        show_shader(&analysis);
    }
}

fn check_span(analysis: &Analysis, span: Span) {
    assert!(analysis.text().get(span.range()).is_some(), "{span:?} is not a range of the text");
}

fn check_diagnostics(analysis: &Analysis, input: &[u8]) {
    let has_error = analysis.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    assert_eq!(analysis.is_valid(), !has_error);
    for diagnostic in analysis.diagnostics() {
        assert!(irlens_core::rule(&diagnostic.code).is_some(), "no rule has the code {}", diagnostic.code);
        assert!(!diagnostic.message.contains(char::is_control), "{:?}", diagnostic.message);
        for location in diagnostic.labels.iter().map(|label| label.location).chain([diagnostic.location]) {
            location.span.inspect(|&span| check_span(analysis, span));
            let is_inside = |bits: Span| bits.start <= bits.end && bits.end as usize <= 8 * input.len();
            assert!(location.bits.is_none_or(is_inside), "{location:?} of {} is outside the input", diagnostic.code);
        }
        for edit in diagnostic.fix.iter().flat_map(|fix| &fix.edits) {
            check_span(analysis, edit.span);
        }
    }
}

fn browse(analysis: &Analysis, view: View) {
    let mut state = TreeState::default();
    for _ in 0..2 {
        for row in analysis.rows(view, &state, 0..24).rows {
            row.origin.span.inspect(|&span| check_span(analysis, span));
            analysis.details(view, &state, &row.path);
            state.set_open(&row.path, true);
        }
    }
    analysis.reveal(view, &mut state, Position::Text(analysis.text().len() as u32 / 2));
}

fn show_shader(analysis: &Analysis) {
    analysis.dxil();
    analysis.spirv();
    for block in analysis.shader_sections().into_iter().flat_map(|section| section.blocks) {
        let spans: Vec<_> = match block {
            Block::Fields(fields) => fields.iter().map(|field| field.value.span).collect(),
            Block::Table { rows, .. } => rows.iter().flatten().map(|cell| cell.span).collect(),
            Block::Packing { rows, slots, .. } => {
                assert!(
                    slots.iter().all(|slot| slot.row + slot.rows <= rows && slot.col + slot.cols <= 4),
                    "{slots:?}"
                );
                slots.iter().map(|slot| slot.span).collect()
            }
            Block::Layout { members, rows, .. } => {
                assert!(
                    rows.iter().all(|row| row.pieces.iter().map(|piece| piece.bytes).sum::<u32>() <= 16),
                    "{rows:?}"
                );
                members.iter().map(|member| member.name.span).collect()
            }
            _ => Vec::new(),
        };
        spans.into_iter().flatten().for_each(|span| check_span(analysis, span));
    }
}

fn navigate(analysis: &Analysis) {
    let text = analysis.text();
    let everything = Span { start: 0, end: text.len() as u32 };
    analysis.folds(everything).into_iter().for_each(|span| check_span(analysis, span));
    analysis.hints(everything);
    analysis.symbols("a", 10);
    for offset in (0..text.len()).step_by(text.len() / 16 + 1).map(|offset| text.floor_char_boundary(offset) as u32) {
        analysis.hover(offset);
        analysis
            .definition(offset)
            .into_iter()
            .chain(analysis.references(offset))
            .for_each(|span| check_span(analysis, span));
        for kind in [GraphKind::ControlFlow, GraphKind::Dominators, GraphKind::Metadata] {
            analysis.graph(kind, offset);
        }
    }
}
