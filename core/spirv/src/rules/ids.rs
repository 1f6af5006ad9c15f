//! Each id is defined once, within the bound, and before it is used.

use crate::findings;
use crate::findings::ReportWords;
use crate::grammar::{Kind, op};
use crate::module::{Instruction, Module};
use foldhash::HashSet;
use irlens_base::diagnostic::Findings;

pub(super) fn check(module: &Module, out: &mut Findings) {
    let mut announced = HashSet::default();
    let mut reported = HashSet::default();
    let mut is_past_bound = false;
    let mut in_function = false;
    for user in module.instructions() {
        in_function = (in_function || user.opcode() == op::FUNCTION) && user.opcode() != op::FUNCTION_END;
        if user.opcode() == op::TYPE_FORWARD_POINTER {
            announced.insert(user.word(1));
        }
        check_result(user, &mut is_past_bound, out);
        for (id, operand) in user.uses().filter(|_| user.is_whole()) {
            let name = || module.spell(id);
            let Some(definition) = module.definition(id) else {
                if !module.is_cut_short && !module.lost.contains(&id) && reported.insert(id) {
                    out.at_words(&findings::UNDEFINED_ID, operand.range(), format!("`{}` is never defined", name()));
                }
                continue;
            };
            if definition.index < user.index {
                if operand.kind == Kind::ResultType
                    && definition.is_whole()
                    && !definition.is_type()
                    && reported.insert(id)
                {
                    let message = format!("`{}` is used as a result type, but it is not a type", name());
                    out.at_words(&findings::TYPE, operand.range(), message)
                        .at(findings::words(definition.range()), "defined here");
                }
                continue;
            }
            let may_look_ahead =
                operand.kind == Kind::Id && may_look_ahead(user, definition, in_function, announced.contains(&id));
            if may_look_ahead || !reported.insert(id) {
                continue;
            }
            if definition.index == user.index {
                out.at_words(
                    &findings::EARLY_USE,
                    operand.range(),
                    format!("`{}` is used in its own definition", name()),
                );
            } else {
                out.at_words(
                    &findings::EARLY_USE,
                    operand.range(),
                    format!("`{}` is used before it is defined", name()),
                )
                .at(findings::words(definition.range()), "defined here");
            }
        }
    }
}

fn check_result(instruction: Instruction<'_>, is_past_bound: &mut bool, out: &mut Findings) {
    let module = instruction.module;
    let Some(operand) = instruction.operand(Kind::Result) else { return };
    let (id, bound) = (instruction.words_of(operand)[0], module.words[3]);
    if id == 0 {
        out.at_words(&findings::ID_BOUND, operand.range(), "a result id cannot be 0: ids start at 1");
    } else if id >= bound && !std::mem::replace(is_past_bound, true) {
        let message = format!("`{}` is not below the module's id bound of {bound}", module.spell(id));
        out.at_words(&findings::ID_BOUND, operand.range(), message).at(findings::words(3..4), "the bound");
    } else if let Some(first) = module.definition(id).filter(|first| first.index != instruction.index) {
        out.at_words(&findings::DUPLICATE_ID, operand.range(), format!("`{}` is defined twice", module.spell(id)))
            .at(findings::words(first.range()), "first defined here");
    }
}

/// Whether `user` may name `definition` ahead of it. Names, decorations and the like always may.
fn may_look_ahead(user: Instruction<'_>, definition: Instruction<'_>, in_function: bool, is_announced: bool) -> bool {
    match user.opcode() {
        _ if matches!(definition.opcode(), op::LABEL | op::FUNCTION) && !user.is_type() && !user.is_composite() => true,
        op::PHI | op::EXT_INST | op::EXT_INST_WITH_FORWARD_REFS => true,
        _ if user.is_type() => is_announced,
        op::VARIABLE => false,
        _ => !in_function && !user.is_constant(),
    }
}
