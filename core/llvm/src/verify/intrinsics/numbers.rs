//! Arithmetic and conversions, with their constrained and vector-predicated forms.

use std::cmp::Ordering;

use super::{Call, Check};
use crate::diagnostic::{Findings, Releases, nearest, rules};
use crate::ir::{FloatPredicate, IntPredicate, Type, TypeId};

rules! {
    "Arithmetic intrinsics";
    /// An arithmetic intrinsic asks more of its types than its signature shows. A conversion keeps the number of
    /// lanes and goes in the direction that its name says; `llvm.bswap` needs an even number of bytes.
    Error ARITHMETIC_INTRINSIC_TYPE "arithmetic-intrinsic-type" =>
        "declare i8 @llvm.bswap.i8(i8)\ndefine i8 @f(i8 %x) {\n  %y = call i8 @llvm.bswap.i8(i8 %x)\n  ret i8 %y\n}";
    /// The scale of a fixed-point operation must fit in its operands, beside the sign if they have one. The mask of
    /// `llvm.is.fpclass` has ten bits, one for each class.
    Error ARITHMETIC_INTRINSIC_ARGUMENT "arithmetic-intrinsic-argument" =>
        "declare i8 @llvm.smul.fix.i8(i8, i8, i32)\ndefine i8 @f(i8 %x) {\n  %y = call i8 @llvm.smul.fix.i8(i8 %x, i8 %x, i32 8)\n  ret i8 %y\n}";
    /// A rounding mode, an exception behaviour, a format or a predicate is passed as one of a few metadata strings,
    /// such as `metadata !"round.tonearest"`, `metadata !"fpexcept.strict"` or `metadata !"oeq"`.
    Error INTRINSIC_MODE "intrinsic-mode" =>
        "declare float @llvm.experimental.constrained.floor.f32(float, metadata)\ndefine float @f(float %x) strictfp {\n  %y = call float @llvm.experimental.constrained.floor.f32(float %x, metadata !\"strict\") strictfp\n  ret float %y\n}";
}

const CONSTRAINED: &str = "experimental.constrained.";

/// The first is the only one that is not fixed at compile time.
const ROUNDING_MODES: &[&str] =
    &["round.dynamic", "round.tonearest", "round.tonearestaway", "round.downward", "round.upward", "round.towardzero"];

const EXCEPTION_BEHAVIOURS: &[&str] = &["fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"];

/// The formats of floats that have no type of their own, each with its width.
#[rustfmt::skip]
const ARBITRARY_FORMATS: &[(&str, u32)] = &[
    ("Float8E5M2", 8), ("Float8E5M2FNUZ", 8), ("Float8E4M3", 8), ("Float8E4M3FN", 8), ("Float8E4M3FNUZ", 8),
    ("Float8E4M3B11FNUZ", 8), ("Float8E3M4", 8), ("Float8E8M0FNU", 8), ("Float6E3M2FN", 6), ("Float6E2M3FN", 6),
    ("Float4E2M1FN", 4),
];

pub(super) fn family(name: &str) -> Option<Check> {
    Some(match name {
        "bswap" => byte_swap,
        "scmp" | "ucmp" => three_way,
        "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => |c, out| fixed_point(c, 1, out),
        "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => |c, out| fixed_point(c, 0, out),
        "lrint" | "llrint" => |c, out| round_to_integer(c, 18, out),
        "lround" | "llround" => |c, out| round_to_integer(c, 20, out),
        "is.fpclass" => |c, out| class_mask(&c.since(16), out),
        "vp.is.fpclass" => class_mask,
        "fptrunc.round" => |c, out| mode(c, 1, "rounding mode", ROUNDING_MODES[1..].iter().copied(), out),
        "convert.from.arbitrary.fp" => |c, out| arbitrary_format(c, c.result(), c.type_of(0), out),
        "convert.to.arbitrary.fp" => |c, out| {
            arbitrary_format(c, c.type_of(0), c.result(), out)?;
            mode(c, 2, "rounding mode", ROUNDING_MODES[1..].iter().copied(), out)
        },
        "vp.fcmp" => float_predicate,
        "vp.icmp" => |c, out| mode(c, 2, "predicate", IntPredicate::ALL.iter().map(|it| it.name()), out),
        _ if name.starts_with(CONSTRAINED) => constrained,
        _ if name.strip_prefix("vp.").and_then(Conversion::named).is_some() => predicated_conversion,
        _ => return None,
    })
}

fn byte_swap(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let bits = Some(c.scalar_bits(c.result())).filter(|bits| !bits.is_multiple_of(16))?;
    let message = format!("{c} needs an even number of bytes, a multiple of 16 bits, but `i{bits}` has {bits}");
    c.fail(out, &ARITHMETIC_INTRINSIC_TYPE, message)
}

fn three_way(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.scalar_bits(c.result()) < 2 {
        return c.fail(out, &ARITHMETIC_INTRINSIC_TYPE, format!("{c} gives -1, 0 or 1, which do not fit in `i1`"));
    }
    c.same_lanes(out, &ARITHMETIC_INTRINSIC_TYPE, 0)
}

fn fixed_point(c: &Call<'_>, sign_bits: u32, out: &mut Findings) -> Option<()> {
    let most = c.scalar_bits(c.result()) - sign_bits;
    c.at_most(out, &ARITHMETIC_INTRINSIC_ARGUMENT, 2, "scale", most.into())
}

fn round_to_integer(c: &Call<'_>, vectors_since: u8, out: &mut Findings) -> Option<()> {
    scalars_only(&c.within(Releases::until(vectors_since - 1)), out);
    c.since(vectors_since).same_lanes(out, &ARITHMETIC_INTRINSIC_TYPE, 0)
}

fn scalars_only(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let vector = [c.type_of(0), c.result()].into_iter().find(|&ty| c.lanes(ty).is_some())?;
    c.fail(out, &ARITHMETIC_INTRINSIC_TYPE, format!("{c} works only on scalars, but {} is a vector", c.show(vector)))
}

fn class_mask(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    c.at_most(out, &ARITHMETIC_INTRINSIC_ARGUMENT, 1, "mask of classes", 0x3FF)
}

/// A conversion between `float` and the bits of another format, which are kept in `integer`.
fn arbitrary_format(c: &Call<'_>, float: TypeId, integer: TypeId, out: &mut Findings) -> Option<()> {
    mode(c, 1, "format", ARBITRARY_FORMATS.iter().map(|format| format.0), out)?;
    let &(format, bits) = ARBITRARY_FORMATS.iter().find(|format| c.string(1) == Some(format.0.as_bytes()))?;
    if c.scalar_bits(integer) != bits {
        let message = format!("{c} keeps a `{format}` in an `i{bits}`, not in {}", c.show(integer));
        return c.fail(out, &ARITHMETIC_INTRINSIC_TYPE, message);
    }
    // LLVM lets a vector of integers go with a single float.
    if c.lanes(float).is_none() { Some(()) } else { c.same_lanes(out, &ARITHMETIC_INTRINSIC_TYPE, 0) }
}

fn float_predicate(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let is_test = |it: &&FloatPredicate| !matches!(it, FloatPredicate::False | FloatPredicate::True);
    mode(c, 2, "predicate", FloatPredicate::ALL.iter().filter(is_test).map(|it| it.name()), out)
}

/// Demands that an argument be one of some metadata strings.
fn mode(
    c: &Call<'_>,
    index: usize,
    what: &str,
    choices: impl Iterator<Item = &'static str> + Clone,
    out: &mut Findings,
) -> Option<()> {
    let text = c.string(index);
    if choices.clone().any(|choice| Some(choice.as_bytes()) == text) {
        return Some(());
    }
    unknown_mode(c, index, what, &choices.collect::<Vec<_>>(), out);
    None
}

#[cold]
fn unknown_mode(c: &Call<'_>, index: usize, what: &str, choices: &[&str], out: &mut Findings) {
    let text = c.string(index).map(|text| text[..text.len().min(80)].escape_ascii().to_string());
    let message = match &text {
        Some(text) => format!("`{text}` is not a valid {what} for {c}"),
        None => format!("the {what} of {c} must be a metadata string"),
    };
    let finding = c.report(out, &INTRINSIC_MODE, c.site.arg_place(index), message);
    finding.notes.extend(text.and_then(|text| nearest(&text, choices)).map(|near| format!("Did you mean `{near}`?")));
    finding.note(format!("It takes `{}`.", choices.join("`, `")));
}

fn constrained(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let last = c.site.args.len() - 1;
    let operation = &c.name[CONSTRAINED.len()..];
    match operation {
        "lrint" | "llrint" | "lround" | "llround" => _ = scalars_only(c, out),
        "fcmp" | "fcmps" => _ = float_predicate(c, out),
        // This one rounds towards zero, unlike the instruction of that name.
        "trunc" => {}
        _ => _ = Conversion::named(operation).and_then(|conversion| conversion.check(c, out)),
    }
    if !operation.starts_with("fcmp") && c.type_of(last - 1) == TypeId::METADATA {
        mode(c, last - 1, "rounding mode", ROUNDING_MODES.iter().copied(), out)?;
    }
    mode(c, last, "exception behaviour", EXCEPTION_BEHAVIOURS.iter().copied(), out)
}

fn predicated_conversion(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    Conversion::named(&c.name["vp.".len()..])?.check(&c.since(15), out)
}

/// A kind of scalar, in the plural and as a test.
type Kind = (&'static str, fn(Type) -> bool);

const INTEGERS: Kind = ("integers", Type::is_int);
const FLOATS: Kind = ("floating-point numbers", Type::is_float);
const POINTERS: Kind = ("pointers", Type::is_pointer);

struct Conversion {
    from: Kind,
    to: Kind,
    /// How the result's width must compare to the operand's.
    width: Option<Ordering>,
}

impl Conversion {
    fn named(operation: &str) -> Option<Self> {
        let (from, to, width) = match operation {
            "trunc" => (INTEGERS, INTEGERS, Some(Ordering::Less)),
            "zext" | "sext" => (INTEGERS, INTEGERS, Some(Ordering::Greater)),
            "fptrunc" => (FLOATS, FLOATS, Some(Ordering::Less)),
            "fpext" => (FLOATS, FLOATS, Some(Ordering::Greater)),
            "fptoui" | "fptosi" => (FLOATS, INTEGERS, None),
            "uitofp" | "sitofp" => (INTEGERS, FLOATS, None),
            "ptrtoint" => (POINTERS, INTEGERS, None),
            "inttoptr" => (INTEGERS, POINTERS, None),
            _ => return None,
        };
        Some(Self { from, to, width })
    }

    fn check(&self, c: &Call<'_>, out: &mut Findings) -> Option<()> {
        c.same_lanes(out, &ARITHMETIC_INTRINSIC_TYPE, 0)?;
        let (module, from, to) = (c.module(), c.type_of(0), c.result());
        let demand = match self.width {
            _ if !(self.from.1)(module.scalar(from)) || !(self.to.1)(module.scalar(to)) => {
                format!("converts {} to {}", self.from.0, self.to.0)
            }
            Some(order) if c.scalar_bits(to).cmp(&c.scalar_bits(from)) != order => {
                format!("must give a {} type", if order.is_lt() { "narrower" } else { "wider" })
            }
            _ => return Some(()),
        };
        let message = format!("{c} {demand}, so it cannot turn {} into {}", c.show(from), c.show(to));
        c.fail(out, &ARITHMETIC_INTRINSIC_TYPE, message)
    }
}
