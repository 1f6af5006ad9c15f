//! What is in a file: its summary, constants, metadata and shader.

use std::cell::RefCell;

use irlens_core::view::{Summary, View};
use irlens_core::{dxil, spirv};
pub use irlens_editing::StructLayout;
use serde::{Deserialize, Serialize};

use crate::rows::{Query, Records};
use crate::{Input, check};

/// What to show. `irlens inspect --help` explains each field.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    pub show: Vec<Part>,
    pub filter: String,
    pub limit: Option<usize>,
    pub depth: u8,
    pub details: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self { show: Vec::new(), filter: String::new(), limit: None, depth: 1, details: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Part {
    Summary,
    Shader,
    Constants,
    Metadata,
    /// The layout of each struct, which is shown only when it is asked for
    Types,
}

pub const VIEWS: [(Part, View, &str); 2] =
    [(Part::Constants, View::Constants, "Constants"), (Part::Metadata, View::Metadata, "Metadata")];

impl Selection {
    pub fn shows(&self, part: Part) -> bool {
        self.show.is_empty() && part != Part::Types || self.show.contains(&part)
    }

    /// The structs whose name has each word of the filter, and how many of those are past the limit.
    pub fn structs(&self, input: &Input, default_limit: usize) -> (Vec<StructLayout>, usize) {
        let filter = self.filter.to_lowercase();
        let fits = |name: String| filter.split_whitespace().all(|word| name.contains(word));
        let mut all = irlens_editing::struct_layouts(&input.analysis).filter(|it| fits(it.name.to_lowercase()));
        (all.by_ref().take(self.limit_or(default_limit)).collect(), all.count())
    }

    fn limit_or(&self, default: usize) -> usize {
        self.limit.map_or(default, |limit| if limit == 0 { usize::MAX } else { limit })
    }

    pub fn query(&self, view: View, default_limit: usize) -> Query<'_> {
        let limit = self.limit_or(default_limit);
        Query { view, filter: &self.filter, depth: self.depth.into(), limit, details: self.details }
    }
}

#[derive(Serialize)]
pub struct Report<'a, 'i> {
    #[serde(flatten)]
    verdict: check::Report,
    #[serde(flatten)]
    contents: Contents,
    #[serde(skip_serializing_if = "Option::is_none")]
    constants: Option<Records<'a, 'i>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Records<'a, 'i>>,
}

#[derive(Default, Serialize)]
struct Contents {
    /// Of several modules, the first one's strings and the sum of the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<Summary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    modules: Vec<Member>,
    /// These three are of the first module that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    container: Option<dxil::Container>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dxil: Option<dxil::Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spirv: Option<spirv::Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    types: Option<Vec<StructLayout>>,
    /// For each of [`VIEWS`], whether it is asked for and applies to some module.
    #[serde(skip)]
    has_rows: [bool; 2],
}

#[derive(Serialize)]
struct Member {
    name: String,
    #[serde(flatten)]
    summary: Summary,
}

impl<'a, 'i> Report<'a, 'i> {
    /// The rows are found while the report is serialised, which is why it keeps the input.
    pub fn of(input: &'a RefCell<&'i mut Input>, selection: &'a Selection) -> Self {
        let mut contents = Contents::default();
        let verdict = check::Report::visiting(&mut input.borrow_mut(), |input| contents.add(input, selection));
        let records = |index: usize| {
            contents.has_rows[index].then(|| Records { input, query: selection.query(VIEWS[index].1, usize::MAX) })
        };
        Self { verdict, constants: records(0), metadata: records(1), contents }
    }
}

impl Contents {
    fn add(&mut self, input: &Input, selection: &Selection) {
        if let Some(summary) = input.analysis.summary().filter(|_| selection.shows(Part::Summary)) {
            let member = input.module_name().map(|name| Member { name: name.to_owned(), summary: summary.clone() });
            self.modules.extend(member);
            match &mut self.module {
                Some(total) => add_up(total, summary),
                None => self.module = Some(summary),
            }
        }
        if self.container.is_none() && self.dxil.is_none() && self.spirv.is_none() && selection.shows(Part::Shader) {
            let analysis = &input.analysis;
            (self.container, self.dxil, self.spirv) =
                (analysis.container().cloned(), analysis.dxil(), analysis.spirv());
        }
        if selection.shows(Part::Types) {
            self.types.get_or_insert_default().extend(selection.structs(input, usize::MAX).0);
        }
        for (has_rows, (part, view, _)) in self.has_rows.iter_mut().zip(VIEWS) {
            *has_rows =
                *has_rows || (selection.shows(part) && !selection.query(view, 0).head(input).columns.is_empty());
        }
    }
}

fn add_up(total: &mut Summary, other: Summary) {
    total.defined_functions.extend(other.defined_functions);
    total.declarations += other.declarations;
    total.variables += other.variables;
    total.aliases += other.aliases;
    total.instructions += other.instructions;
    total.metadata_nodes += other.metadata_nodes;
}
