//! The verdict and its diagnostics, as the page shows them.

use irlens_core::{Analysis, Diagnostic, Format, Location, QualifierKind, Severity, versions};

use crate::document::Document;
use crate::editing;
use crate::offsets::Offsets;
use crate::protocol::{Fix, Language, Obstacle, Problem, Report, Versions};

pub fn report(document: &Document) -> Report {
    let (analysis, offsets) = (&document.analysis, document.offsets());
    let diagnostics = analysis.diagnostics();
    let (format, language) = match analysis.format() {
        Format::Text if analysis.is_dxil() => ("DXIL listing", Language::Dxil),
        Format::Bitcode if analysis.is_dxil() => ("DXIL bitcode", Language::Dxil),
        Format::Text => ("LLVM IR", Language::Llvm),
        Format::Bitcode => ("LLVM bitcode", Language::Llvm),
        Format::DxilContainer => ("DXIL container", Language::Dxil),
        Format::Spirv => ("SPIR-V binary", Language::Spirv),
        Format::SpirvText => ("SPIR-V assembly", Language::Spirv),
        _ => ("Unknown format", Language::Llvm),
    };
    let verdict = analysis.verdict();
    // The user chose a fragment, and every shader's verdict is partial.
    let is_expected = |kind| matches!(kind, QualifierKind::Fragment | QualifierKind::Partial);
    let mut problems: Vec<_> = diagnostics.iter().map(|diagnostic| problem(diagnostic, offsets)).collect();
    if const { cfg!(feature = "full") } {
        editing::offer_renumbering(document, &mut problems);
    }
    Report {
        format: format.to_owned(),
        language,
        has_module: analysis.document().is_some() || language == Language::Spirv,
        is_shader: language != Language::Llvm
            || analysis.document().is_some_and(|document| document.module.triple().starts_with(b"dxil")),
        binary: document.is_binary(),
        bytes: document.input().len() as u32,
        releases: analysis.version_summary(),
        modules: analysis.members().into_iter().map(str::to_owned).collect(),
        module: analysis.member() as u32,
        broken_modules: analysis.broken_members().iter().map(|&member| member as u32).collect(),
        terms: verdict.to_string(),
        is_in_doubt: verdict.qualifiers.iter().any(|qualifier| !is_expected(qualifier.kind)),
        accepted_by: verdict.accepted_by.last().copied(),
        errors: analysis.error_count() as u32,
        warnings: diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning).count() as u32,
        problems,
        omitted: analysis.omitted() as u32,
        looks_like_fragment: analysis.looks_like_fragment(),
        is_pass_log: analysis.is_pass_log(),
        has_debug_info: irlens_editing::source::has_debug_info(analysis),
    }
}

pub fn versions(analysis: &Analysis, offsets: Offsets<'_>) -> Option<Versions> {
    let versions::Report { releases, accepts, summary, producer, obstacles, omitted, .. } = analysis.versions()?;
    let obstacles =
        obstacles.into_iter().map(|versions::Obstacle { refused_by, history, is_evidence, diagnostic, .. }| Obstacle {
            refused_by,
            history,
            is_evidence,
            problem: problem(&diagnostic, offsets),
        });
    Some(Versions { releases, accepts, summary, producer, obstacles: obstacles.collect(), omitted: omitted as u32 })
}

pub fn problem(diagnostic: &Diagnostic, offsets: Offsets<'_>) -> Problem {
    let place = |location: &Location| location.span.map(|span| offsets.place(span));
    let mut notes = diagnostic.notes.clone();
    let mut labels = Vec::from_iter(place(&diagnostic.location).map(|place| (place, diagnostic.label.clone())));
    for label in &diagnostic.labels {
        match place(&label.location) {
            Some(place) => labels.push((place, label.message.clone())),
            None => notes.push(label.message.clone()),
        }
    }
    let fix = diagnostic.fix.as_ref().map(|fix| {
        let edits = fix.edits.iter().map(|edit| (offsets.range(edit.span), edit.text.clone()));
        Fix { title: fix.title.clone(), edits: edits.collect() }
    });
    Problem {
        severity: diagnostic.severity,
        code: diagnostic.code.clone(),
        dxc_rule: diagnostic.dxc_rule.clone(),
        message: diagnostic.message.clone(),
        place: place(&diagnostic.location),
        bits: diagnostic.location.bits,
        labels,
        notes,
        fix,
    }
}
