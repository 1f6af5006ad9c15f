//! The constraints of inline assembly, and how they match its type and its call.

use super::CallSite;
use crate::diagnostic::{Findings, Part, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, ConstKind, InlineAsm, Module, Opcode, Signature, Symbol, Type, TypeId, Value};

rules! {
    "Inline assembly";
    /// The constraints are a list of outputs (`=r`), then inputs (`r`, or `0` to share output 0's place), labels (`!i`)
    /// and clobbers (`~{memory}`), with commas and no spaces between them.
    Error ASM_CONSTRAINT "asm-constraint" => "define void @f() {
  call void asm \"nop\", \"~{memory\"()
  ret void
}";
    /// Inline assembly returns its outputs, as a struct if there are several, and takes an argument for each input. An
    /// indirect constraint (`*m`, `=*m`) takes a pointer that has `elementtype`. Only `callbr` has labels, one for each
    /// block that it may jump to.
    Error ASM_OPERANDS "asm-operands" => "define i32 @f() {
  %n = call i32 asm \"mov $1, $0\", \"=r,r\"()
  ret i32 %n
}";
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Output,
    Input,
    Label,
    Clobber,
}

struct Constraint {
    role: Role,
    is_indirect: bool,
    /// For an output, the input that shares its place in each alternative; the first is for inputs without any.
    tied: Vec<Option<usize>>,
}

/// What a list of constraints demands of a call.
struct Shape {
    results: usize,
    /// For each argument, whether its constraint is indirect.
    arguments: Vec<bool>,
    labels: usize,
}

impl Shape {
    fn of(constraints: &[Constraint]) -> Self {
        let mut shape = Self { results: 0, arguments: Vec::new(), labels: 0 };
        for constraint in constraints {
            match constraint.role {
                Role::Output if !constraint.is_indirect => shape.results += 1,
                Role::Output | Role::Input => shape.arguments.push(constraint.is_indirect),
                Role::Label => shape.labels += 1,
                Role::Clobber => {}
            }
        }
        shape
    }
}

/// Reads each list of constraints once.
#[derive(Default)]
pub(super) struct Checker(foldhash::HashMap<Symbol, Result<Shape, String>>);

impl Checker {
    #[inline(never)]
    pub fn call(&mut self, site: &CallSite<'_>, asm: &InlineAsm, signature: Signature, out: &mut Findings) {
        let read = || parse(site.f.module.bytes(asm.constraints)).map(|constraints| Shape::of(&constraints));
        match self.0.entry(asm.constraints).or_insert_with(read) {
            Ok(shape) => check_call(site, asm, shape, signature, out),
            Err(message) => _ = out.report(&ASM_CONSTRAINT, message.clone()).at(site.part(Part::Word("asm")), ""),
        }
    }
}

fn check_call(site: &CallSite<'_>, asm: &InlineAsm, shape: &Shape, signature: Signature, out: &mut Findings) {
    let place = site.part(Part::Word("asm"));
    if let Some(message) = signature_fault(site.f.module, shape, signature) {
        out.report(&ASM_OPERANDS, message).at(place, "");
        return;
    }
    for (index, &is_indirect) in shape.arguments.iter().enumerate() {
        check_argument(site, index, is_indirect, out);
    }
    if shape.labels > 0 {
        out.report_in(Releases::until(14), &ASM_CONSTRAINT, "label constraints came with LLVM 15").at(place, "");
    }
    if site.inst.opcode == Opcode::CallBr {
        check_jumps(site, asm, shape.labels, out);
    } else if shape.labels > 0 {
        let message = "only `callbr` can jump to the label of a `!` constraint";
        out.report_in(Releases::since(15), &ASM_OPERANDS, message).at(place, "");
    }
}

fn parse(text: &[u8]) -> Result<Vec<Constraint>, String> {
    let mut constraints = Vec::new();
    let (mut has_input, mut has_label, mut has_clobber) = (false, false, false);
    for piece in text.split(|&byte| byte == b',').filter(|_| !text.is_empty()) {
        let fault = |fault: &str| {
            let piece = String::from_utf8_lossy(&piece[..piece.len().min(40)]);
            if piece.is_empty() {
                "the list of constraints has an empty entry".to_owned()
            } else {
                format!("the constraint `{piece}` {fault}")
            }
        };
        let constraint = parse_one(piece, &mut constraints).map_err(fault)?;
        match constraint.role {
            Role::Output if has_input || has_label || has_clobber => {
                return Err(fault("is an output, and outputs come first"));
            }
            Role::Input | Role::Label if has_clobber => return Err(fault("follows a clobber, and clobbers come last")),
            Role::Output => {}
            Role::Input => has_input = true,
            Role::Label => has_label = true,
            Role::Clobber => has_clobber = true,
        }
        constraints.push(constraint);
    }
    Ok(constraints)
}

fn parse_one(text: &[u8], earlier: &mut [Constraint]) -> Result<Constraint, &'static str> {
    let (role, rest) = match text {
        [b'~', b'{', ..] => (Role::Clobber, &text[1..]),
        [b'~', ..] => return Err("must name what it clobbers in braces, as in `~{memory}`"),
        [b'=', rest @ ..] => (Role::Output, rest),
        [b'!', rest @ ..] => (Role::Label, rest),
        _ => (Role::Input, text),
    };
    let (is_indirect, rest) = rest.strip_prefix(b"*").map_or((false, rest), |rest| (true, rest));
    let (modifiers, mut codes) = rest.split_at(rest.iter().take_while(|byte| b"&%#*".contains(byte)).count());
    match modifiers {
        _ if codes.is_empty() => return Err("names no register and no class of operands"),
        b"" | b"%" => {}
        b"&" | b"&%" | b"%&" if role == Role::Output => {}
        _ => return Err("has a misplaced modifier: `*` comes first, and `&` is for outputs"),
    }
    let alternatives = match text.iter().filter(|&&byte| byte == b'|').count() {
        0 => 0,
        bars => bars + 1,
    };
    let mut alternative = alternatives.min(1);
    while let [first, rest @ ..] = codes {
        let length = match (first, rest) {
            (b'{', _) => rest.iter().position(|&byte| byte == b'}').ok_or("has a `{` that is never closed")? + 2,
            (b'0'..=b'9', _) => {
                let digits = codes.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let number = String::from_utf8_lossy(&codes[..digits]).parse().unwrap_or(usize::MAX);
                tie(earlier, number, role, alternative)?;
                digits
            }
            (b'^', _) => 3,
            (b'@', [length @ b'1'..=b'9', ..]) => 2 + usize::from(length - b'0'),
            _ => 1,
        };
        alternative += usize::from(*first == b'|');
        codes = codes.get(length..).unwrap_or_default();
    }
    Ok(Constraint { role, is_indirect, tied: vec![None; if role == Role::Output { 1 + alternatives } else { 0 }] })
}

/// Lets the constraint that follows `earlier` share the place of an output.
fn tie(earlier: &mut [Constraint], output: usize, role: Role, alternative: usize) -> Result<(), &'static str> {
    let input = earlier.len();
    let slot =
        earlier.get_mut(output).and_then(|output| output.tied.get_mut(alternative)).filter(|_| role == Role::Input);
    match slot.ok_or("has a number, so it must be an input, and the number that of an output")?.replace(input) {
        Some(other) if other != input => Err("shares an output that another input already shares"),
        _ => Ok(()),
    }
}

fn signature_fault(module: &Module, shape: &Shape, signature: Signature) -> Option<String> {
    let (results, arguments) = (shape.results, shape.arguments.len());
    let (result, params) = (signature.result, module.type_lists[signature.params].len());
    let expected = match results {
        _ if signature.variadic => return Some("inline assembly cannot take `...`".to_owned()),
        _ if module.is_unknown(result) => None,
        0 => (result != TypeId::VOID).then(|| "`void`".to_owned()),
        1 => module.ty(result).is_struct().then(|| "a single value".to_owned()),
        _ => module
            .fields(result)
            .is_none_or(|fields| fields.len() != results)
            .then(|| format!("a struct of {results} fields")),
    };
    if let Some(expected) = expected {
        let (outputs, result) = (counted(results, "direct output"), module.describe_type(result));
        return Some(format!("the constraints have {outputs}, so the assembly must return {expected}, not `{result}`"));
    }
    (arguments != params)
        .then(|| format!("the constraints call for {}, but the call has {params}", counted(arguments, "argument")))
}

fn check_argument(site: &CallSite<'_>, index: usize, is_indirect: bool, out: &mut Findings) {
    let module = site.f.module;
    let has_type = module.attrs(site.call.attributes, AttrSlot::Param(index as u32)).has(AttrKind::ElementType);
    let message = match module.ty(site.operand_type(index + 1)) {
        _ if !is_indirect && has_type => "`elementtype` is for the argument of an indirect constraint, such as `*m`",
        _ if !is_indirect => return,
        Type::Error => return,
        // Reading bitcode takes the attribute from a typed pointer.
        Type::Pointer { pointee, .. } if has_type || pointee.is_some() && !module.is_text() => return,
        Type::Pointer { .. } => {
            "the argument of an indirect constraint must say what it points to, with `elementtype(…)`"
        }
        _ => "the argument of an indirect constraint must be a pointer",
    };
    out.report_in(Releases::since(14), &ASM_OPERANDS, message).at(site.arg_place(index), "");
}

fn check_jumps(site: &CallSite<'_>, asm: &InlineAsm, labels: usize, out: &mut Findings) {
    let (f, module) = (site.f, site.f.module);
    if asm.can_unwind {
        out.report(&ASM_OPERANDS, "the assembly of a `callbr` cannot `unwind`").at(site.part(Part::Word("unwind")), "");
    }
    let bundled =
        module.bundle_lists[site.call.bundles].iter().map(|bundle| bundle.input_count as usize).sum::<usize>();
    let targets = site.operands.get(site.args.len() + bundled + 2..).unwrap_or_default();
    let block_address = |argument: &Value| match module.constants[argument.as_const()?].kind {
        ConstKind::BlockAddress { block, .. } => Some(module.spelling_of(block)),
        _ => None,
    };
    let passed: foldhash::HashSet<_> = site.args.iter().filter_map(block_address).collect();
    let mut seen = foldhash::HashSet::default();
    if let Some(&twice) = site.operands.iter().rev().take(targets.len() + 1).find(|&&target| !seen.insert(target)) {
        let message = format!("before LLVM 15, a `callbr` cannot list `{}` twice", f.describe(twice));
        out.report_in(Releases::until(14), &ASM_OPERANDS, message).at(site.place_of(twice), "");
    }
    let are_passed = targets.iter().all(|&target| passed.contains(&module.spelling_of(f.body.name_of(target))));
    // Reading bitcode turns the arguments of the old form into labels.
    if labels != targets.len() && (module.is_text() || !are_passed) {
        let (blocks, labels) = (counted(targets.len(), "block"), counted(labels, "label constraint"));
        let releases = if are_passed { Releases::since(15) } else { Releases::ALL };
        out.report_in(
            releases,
            &ASM_OPERANDS,
            format!("this `callbr` can jump to {blocks}, but its assembly has {labels}"),
        )
        .at(site.part(Part::Word("asm")), "")
        .note("each block in the brackets needs a `!i`; until LLVM 14, a `blockaddress` argument instead");
    }
}
