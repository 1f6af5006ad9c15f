//! What LLVM's verifier says when it refuses a module. People often paste that alone.

use std::ops::Range;

use super::{VERIFIER_MESSAGE, span};
use irlens_llvm::diagnostic::Findings;

pub(super) struct Complaint {
    /// In lower case. A line with all of them is this complaint.
    words: &'static [&'static str],
    /// The rule of irlens for the same fault; empty for a line that only says that the verifier failed.
    code: &'static str,
}

const fn says(words: &'static [&'static str], code: &'static str) -> Complaint {
    Complaint { words, code }
}

static COMPLAINTS: &[Complaint] = &[
    says(&["not dominate all"], "use-not-dominated"),
    says(&["only phi", "own value"], "use-not-dominated"),
    says(&["basic block", "not have terminator"], "missing-terminator"),
    says(&["terminator found in the middle"], "missing-terminator"),
    says(&["phi nodes not grouped"], "phi-not-first"),
    says(&["phinode should", "predecessor"], "phi-edges"),
    says(&["phi node", "entries", "not match predecessors"], "phi-edges"),
    says(&["phi node has multiple entries"], "phi-edges"),
    says(&["phi node operands", "same type"], "type-mismatch"),
    says(&["entry block", "not have predecessors"], "entry-is-target"),
    says(&["return type", "not match operand"], "return-type"),
    says(&["return instr", "non-void"], "return-type"),
    says(&["call parameter type"], "call-arguments"),
    says(&["incorrect number of arguments passed"], "call-arguments"),
    says(&["called function", "same type"], "call-arguments"),
    says(&["called function must be"], "invalid-callee"),
    says(&["both operands to", "same type"], "type-mismatch"),
    says(&["operators only work with"], "operand-type"),
    says(&["invalid operand types for"], "operand-type"),
    says(&["branch condition is not"], "operand-type"),
    says(&["operand must be a pointer"], "operand-type"),
    says(&["stored value type", "not match"], "pointee-mismatch"),
    says(&["only operates on"], "invalid-cast"),
    says(&["only produces"], "invalid-cast"),
    says(&["type too", "for"], "invalid-cast"),
    says(&["invalid bitcast"], "invalid-cast"),
    says(&["invalid indices for gep"], "invalid-index"),
    says(&["gep into unsized"], "unsized-type"),
    says(&["cannot allocate unsized"], "unsized-type"),
    says(&["duplicate integer as switch"], "invalid-case"),
    says(&["referring to", "in another function"], "undefined-local"),
    says(&["referencing", "in another module"], "undefined-name"),
    says(&["global is external", "linkage"], "invalid-linkage"),
    says(&["initializer type", "not match"], "constant-mismatch"),
    says(&["intrinsic has incorrect"], "intrinsic-signature"),
    says(&["intrinsic name not mangled"], "misnamed-intrinsic"),
    says(&["immarg operand has"], "immarg-not-constant"),
    says(&["attribute", "applied to incompatible"], "attribute-type"),
    says(&["wrong types for attribute"], "attribute-type"),
    says(&["attributes", "are incompatible!"], "conflicting-attributes"),
    says(&["attribute after last"], "misplaced-attribute"),
    says(&["cannot guarantee tail call"], "musttail-signature"),
    says(&["musttail call must precede"], "musttail-position"),
    says(&["needs to be in a function with a personality"], "missing-personality"),
    says(&["unwind destination does not have"], "invalid-unwind-edge"),
    says(&["inlinable function call", "!dbg"], "debug-missing-location"),
    says(&["points at wrong subprogram"], "debug-wrong-scope"),
    says(&["mismatched subprogram between"], "debug-wrong-scope"),
    says(&["attached to more than one function"], "debug-wrong-attachment"),
    says(&["broken function found"], ""),
    says(&["broken module found"], ""),
    says(&["module is broken"], ""),
    says(&["module verification failed"], ""),
    says(&["module validation failed"], ""),
    says(&["does not verify as correct"], ""),
];

pub(super) fn recognize(line: &str) -> Option<&'static Complaint> {
    const LONGEST: usize = 400;
    let line = line[..line.floor_char_boundary(LONGEST)].to_ascii_lowercase();
    COMPLAINTS.iter().find(|complaint| complaint.words.iter().all(|words| line.contains(words)))
}

impl Complaint {
    pub fn names_a_fault(&self) -> bool {
        !self.code.is_empty()
    }

    /// For a complaint that came without its module. `quoted` is the instruction that it shows.
    pub fn report(&self, line: Range<usize>, quoted: Option<Range<usize>>, out: &mut Findings) {
        let finding = out.report(&VERIFIER_MESSAGE, "this is a complaint of LLVM's verifier, not a module");
        finding.at(span(&line), "");
        if let Some(quoted) = quoted {
            finding.at(span(&quoted), "it is about this");
        }
        if let Some(rule) = crate::rule(self.code) {
            finding.note(format!("irlens calls the fault `{}`. {}", rule.code(), rule.explanation()));
        }
        finding.note("paste the whole function to see the cause; `-print-on-crash` or `Module::print` writes it out");
    }
}

#[test]
fn each_complaint_names_a_rule() {
    let unknown = COMPLAINTS.iter().filter(|it| it.names_a_fault() && crate::rule(it.code).is_none());
    assert_eq!(unknown.map(|complaint| complaint.code).collect::<Vec<_>>(), [""; 0]);
}
