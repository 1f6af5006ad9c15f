//! The type of each built-in, and the stages that read or write it, from the table in `built_ins.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::annotations::Applied;
use crate::grammar::{
    self, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel as Model, StorageClass as Class,
};
use crate::module::Instruction;
use crate::rules::Checker;
use crate::rules::entry_points::EntryPoint;
use crate::rules::fault::{Checked, Reporter, ensure, fault};
use crate::rules::matching::Subject;
use crate::rules::operation::Operation;
use crate::rules::pattern::{Parser, Pattern};
use crate::rules::stages::Stages;
use crate::rules::variables::class_name;

/// The built-ins that some stages have once for each vertex or primitive, as an array.
const ARRAYED: &[u32] = &[
    BuiltIn::Position,
    BuiltIn::PointSize,
    BuiltIn::ClipDistance,
    BuiltIn::CullDistance,
    BuiltIn::PrimitiveId,
    BuiltIn::Layer,
    BuiltIn::ViewportIndex,
    BuiltIn::CullPrimitiveEXT,
    BuiltIn::PrimitiveShadingRateKHR,
];

#[derive(Clone)]
struct Row {
    ty: Pattern,
    readers: Option<Stages>,
    writers: Option<Stages>,
}

static ROWS: LazyLock<HashMap<u32, Row>> = LazyLock::new(|| {
    let mut rows = HashMap::default();
    let lines = include_str!("built_ins.txt").lines().filter(|line| !line.starts_with("//"));
    for (names, row) in lines.filter_map(|line| line.split_once(": ")) {
        let clauses: Vec<_> = row.split(" ; ").collect();
        let stages = |word| clauses.iter().find_map(|clause| clause.strip_prefix(word)).map(Stages::named);
        let row = Row { ty: Parser::default().parse(clauses[0]), readers: stages("in "), writers: stages("out ") };
        let value = |name| grammar::table("BuiltIn").and_then(|table| table.named(name)).expect(name).value;
        rows.extend(names.split(' ').map(|name| (value(name), row.clone())));
    }
    rows
});

impl Row {
    fn stages(&self, class: u32) -> Option<Stages> {
        match class {
            Class::Input => self.readers,
            Class::Output => self.writers,
            _ => None,
        }
    }
}

fn name(built_in: Applied) -> &'static str {
    grammar::enumerant_name("BuiltIn", built_in.value)
}

impl<'a> Checker<'a> {
    /// The built-ins that a variable is or holds.
    pub(super) fn built_ins(&self, variable: Instruction<'a>) -> impl Iterator<Item = Applied> {
        let members = self.annotations.on_members(variable.data_type().without_arrays().id(), Decoration::BuiltIn);
        self.annotations.find(variable.id(), None, Decoration::BuiltIn).into_iter().chain(members)
    }

    pub(super) fn built_in_declarations(&self, out: &mut Reporter<'_>) {
        for variable in self.module.instructions().filter(|&found| found.is_variable() && self.is_sound(found)) {
            out.check(self.built_ins(variable).try_for_each(|built_in| self.built_in_declaration(variable, built_in)));
        }
    }

    fn built_in_declaration(&self, variable: Instruction<'a>, built_in: Applied) -> Checked {
        let (at, class, data) = (built_in.place + 1..built_in.place + 2, variable.word(3), variable.data_type());
        ensure!(built_in.value != BuiltIn::VertexId, BUILT_IN, at, "Vulkan has `VertexIndex` in place of `VertexId`");
        for kind in [Decoration::Location, Decoration::Component] {
            if let Some(location) = self.annotations.find(variable.id(), None, kind) {
                return Err(fault!(
                    BUILT_IN,
                    location.at(),
                    "{variable} is a built-in, so it can have no `{}`",
                    location.name()
                ));
            }
        }
        let Some(row) = ROWS.get(&built_in.value) else { return Ok(()) };
        if row.stages(class).is_none() {
            return Err(fault!(BUILT_IN, at, "`{}` cannot be in `{}`", name(built_in), class_name(class))
                .with(variable.at(3), "its storage class"));
        }
        let ty = built_in.member.map_or(Some(data), |member| data.without_arrays().member(member));
        let Some(ty) = ty.filter(|ty| ty.exists()) else { return Ok(()) };
        let it = Operation::of(variable);
        let fits = |ty| self.matches(it, Subject::of_type(ty), &row.ty);
        let may_be_arrayed = built_in.member.is_none() && ty.is_array() && ARRAYED.contains(&built_in.value);
        if fits(ty) || may_be_arrayed && fits(ty.element()) {
            return Ok(());
        }
        Err(fault!(BUILT_IN, at, "`{}` must be {}, not {ty}", name(built_in), self.describe(it, &row.ty))
            .with(variable.range(), "the variable"))
    }

    /// `word` is where the entry point's call tree uses the variable.
    pub(super) fn built_in_uses(&self, entry: &EntryPoint<'_, 'a>, variable: Instruction<'a>, word: u32) -> Checked {
        let (class, at) = (variable.word(3), word..word + 1);
        for built_in in self.built_ins(variable) {
            let Some(stages) = ROWS.get(&built_in.value).and_then(|row| row.stages(class)) else { continue };
            if !stages.contains(entry.model) {
                let role = if class == Class::Input { "input" } else { "output" };
                let fault =
                    fault!(BUILT_IN, at, "`{}` is an {role} of {stages}, not of `{}`", name(built_in), entry.stage());
                return Err(entry.blame(fault.with(built_in.at(), "made a built-in here")));
            }
            match (built_in.value, entry.model) {
                (BuiltIn::FragDepth, _) => {
                    ensure!(
                        entry.mode(&[ExecutionMode::DepthReplacing]).is_some(),
                        BUILT_IN,
                        at,
                        "an entry point that uses `FragDepth` needs the mode `DepthReplacing`"
                    )
                }
                (BuiltIn::Layer | BuiltIn::ViewportIndex, Model::Vertex | Model::TessellationEvaluation) => {
                    let own = if built_in.value == BuiltIn::Layer {
                        Capability::ShaderLayer
                    } else {
                        Capability::ShaderViewportIndex
                    };
                    let subject = format_args!("`{}` in `{}`", name(built_in), entry.stage());
                    self.features.require(&[own, Capability::ShaderViewportIndexLayerEXT], at.clone(), subject)?;
                }
                (BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner, _) => {
                    let is_patch = self.annotations.find(built_in.target, built_in.member, Decoration::Patch).is_some();
                    ensure!(
                        is_patch,
                        BUILT_IN,
                        built_in.at(),
                        "`{}` must be decorated with `Patch` too",
                        name(built_in)
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }
}
