//! What stands beside "valid" or "3 errors": whose verdict it is, and what it leaves open.

use std::fmt;

use irlens_llvm::diagnostic::counted;
use irlens_llvm::versions::{Basis, Choice, name};
use serde::{Deserialize, Serialize};

use crate::pipeline::{Content, Input};
use crate::{Diagnostic, Options};

/// The terms of the verdict on one module. It displays as `as LLVM 17, its producer; 2 lines skipped`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whose rules were applied, and why: `as LLVM 17, its producer` or `as SPIR-V`. Empty if no module was read.
    pub judged: String,
    /// What keeps "valid" from meaning that the file is whole, as given, and checked in full.
    pub qualifiers: Vec<Qualifier>,
    /// If the module has errors, the other releases that accept it, from the oldest.
    pub accepted_by: Vec<u8>,
}

/// One reservation about a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Qualifier {
    /// What sort it is.
    pub kind: QualifierKind,
    /// A few words for a status line, such as `as a fragment`.
    pub text: String,
}

/// The sorts of [`Qualifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum QualifierKind {
    /// What the input does not define was taken on trust.
    Fragment,
    /// Lines, dumps or members of an archive were not checked.
    Skipped,
    /// LLVM would refuse the file as it stands; the verdict is for what was meant.
    Repaired,
    /// irlens has only some of the format's rules.
    Partial,
    /// The module comes from a release that irlens does not know.
    NewerProducer,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = std::iter::once(&self.judged).chain(self.qualifiers.iter().map(|qualifier| &qualifier.text));
        f.write_str(&parts.filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join("; "))
    }
}

pub(crate) fn judged(content: &Content, options: Options) -> String {
    let llvm = match content {
        Content::Nothing => return String::new(),
        Content::Spirv(_) => return options.env.map_or("as SPIR-V".to_owned(), |env| format!("as SPIR-V for {env}")),
        Content::Llvm(llvm) => llvm,
    };
    let Choice { release, basis } = llvm.choice;
    let release = name(release);
    match basis {
        _ if llvm.module.is_dxil() && options.llvm.is_none() => format!("as DXIL on {release}"),
        Basis::Producer => format!("as {release}, its producer"),
        Basis::TypedPointers => format!("as {release}, for its typed pointers"),
        Basis::OldSpelling(construct) => format!("as {release}, the last to read {}", construct.describe()),
        Basis::Request | Basis::Dxc | Basis::Newest => format!("as {release}"),
    }
}

pub(crate) fn qualifiers(
    input: &Input,
    content: &Content,
    options: Options,
    diagnostics: &[Diagnostic],
) -> Vec<Qualifier> {
    use QualifierKind::*;
    let mut all = Vec::new();
    let mut add = |kind, text: &str| all.push(Qualifier { kind, text: text.to_owned() });
    let has = |code| diagnostics.iter().any(|diagnostic| diagnostic.code == code);
    match content {
        Content::Nothing if has("dxil-no-program") => {
            add(Partial, "partial check: only the container, which holds no DXIL")
        }
        Content::Nothing => return all,
        Content::Spirv(module) => {
            if let [first, rest @ ..] = module.unchecked() {
                let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                add(Partial, &format!("not all rules are checked for {first}{more}"));
            }
            if options.env.is_some() {
                add(Partial, "only some of Vulkan's rules are checked");
            }
        }
        Content::Llvm(llvm) => {
            if llvm.is_fragment {
                add(Fragment, "as a fragment");
            }
            if llvm.module.is_dxil() && options.llvm.is_none() {
                if has("dxil-unchecked") {
                    add(Partial, "DXIL's rules are not checked");
                } else if has("dxil-partial") {
                    add(Partial, "partial check: some of DXC's rules are left out");
                } else if input.container().is_some() {
                    add(Partial, "partial check of the container's other parts");
                }
            }
        }
    }
    if has("newer-llvm") {
        add(NewerProducer, "written by a newer LLVM");
    }
    let skipped = match input {
        Input::Text(pasted) => [(pasted.skipped.lines, "line"), (pasted.skipped.dumps, "dump")].to_vec(),
        Input::Binary { skipped, .. } => [(*skipped, "member")].to_vec(),
    };
    for (count, noun) in skipped.into_iter().filter(|&(count, _)| count > 0) {
        add(Skipped, &format!("{} skipped", counted(count, noun)));
    }
    if !input.refusals().is_empty() {
        let tools = if matches!(content, Content::Spirv(_)) { "`spirv-as`" } else { "LLVM" };
        add(Repaired, &format!("{tools} refuses the file as it stands"));
    }
    all
}
