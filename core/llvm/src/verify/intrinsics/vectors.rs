//! Intrinsics that build, reshape and reduce vectors, and those that treat vectors as matrices.

use super::{Call, Check};
use crate::diagnostic::{Findings, Releases, counted, rules};
use crate::ir::{AttrKind, AttrSlot, Type, TypeId};

rules! {
    "Vector intrinsics";
    /// A vector intrinsic asks more of its types than its signature shows: a reduction needs elements of its own
    /// kind, a subvector has the element type of the whole, and a mask is a vector of `i1`.
    Error VECTOR_INTRINSIC_TYPE "vector-intrinsic-type" =>
        "declare float @llvm.vector.reduce.add.v4f32(<4 x float>)\ndefine float @f(<4 x float> %v) {\n  %sum = call float @llvm.vector.reduce.add.v4f32(<4 x float> %v)\n  ret float %sum\n}";
    /// A subvector starts at a multiple of its own length and ends inside the whole. A splice starts within the
    /// lanes that the vector is sure to have.
    Error VECTOR_INTRINSIC_INDEX "vector-intrinsic-index" =>
        "declare <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8>, i64)\ndefine <2 x i8> @f(<4 x i8> %v) {\n  %half = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> %v, i64 1)\n  ret <2 x i8> %half\n}";
    /// A matrix is a flat vector of numbers with as many lanes as its rows times its columns. All matrices of one
    /// operation have one element type, and in memory the stride between columns is at least the number of rows.
    Error MATRIX_SHAPE "matrix-shape" =>
        "declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32, i32)\ndefine <4 x float> @f(<4 x float> %m) {\n  %t = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %m, i32 2, i32 3)\n  ret <4 x float> %t\n}";
}

pub(super) fn family(name: &str) -> Option<Check> {
    let operation = name.strip_prefix("experimental.").unwrap_or(name);
    Some(match operation {
        "vector.insert" => |c, out| subvector(c, c.type_of(1), 2, out),
        "vector.extract" => |c, out| subvector(c, c.result(), 1, out),
        "vector.splice" | "vector.splice.left" | "vector.splice.right" => splice,
        "vp.splice" => |c, out| splice_index(&c.since(21), least_vscale(c), out),
        "vector.match" => vector_match,
        "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => partial_reduction,
        "stepvector" => step_vector,
        "get.active.lane.mask" => lane_mask,
        "get.vector.length" => vector_length,
        "matrix.multiply" => multiply,
        "matrix.transpose" => |c, out| matrix(c, "result", c.result(), [1, 2], out),
        "matrix.column.major.load" => |c, out| strided_matrix(c, "result", c.result(), 1, out),
        "matrix.column.major.store" => |c, out| strided_matrix(c, "operand", c.type_of(0), 2, out),
        _ if name.starts_with("vector.reduce.") => reduction,
        _ => return None,
    })
}

fn reduction(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    // A floating-point sum or product starts from a scalar.
    let index = c.site.args.len() - 1;
    let element = c.module().scalar(c.type_of(index));
    let kind = match c.name.starts_with("vector.reduce.f") {
        true if !element.is_float() => "floating-point numbers",
        false if !element.is_int() => "integers",
        _ => return Some(()),
    };
    // LLVM does not check `fmaximum` and `fminimum`.
    (!c.name.ends_with("imum")).then_some(())?;
    let message = format!("{c} needs a vector of {kind}, but this is {}", c.show(c.type_of(index)));
    c.fail_arg(out, &VECTOR_INTRINSIC_TYPE, index, message)
}

fn same_elements(c: &Call<'_>, left: TypeId, right: TypeId, out: &mut Findings) -> Option<()> {
    let module = c.module();
    let Some(c) = c.differing(module.scalar_id(left), module.scalar_id(right)) else { return Some(()) };
    let rule = if c.name.starts_with("matrix.") { &MATRIX_SHAPE } else { &VECTOR_INTRINSIC_TYPE };
    c.fail(out, rule, format!("{c} needs one element type, but {} and {} differ", c.show(left), c.show(right)))
}

fn subvector(c: &Call<'_>, part: TypeId, index: usize, out: &mut Findings) -> Option<()> {
    let whole = c.type_of(0);
    // Elements that differ only in their pointees stop just the oldest releases.
    same_elements(c, whole, part, out);
    let ((whole_len, whole_scales), (len, scales)) = (c.lanes(whole)?, c.lanes(part)?);
    // LLVM looks at the low half only.
    let (start, len) = (u64::from(c.unsigned(index)? as u32), u64::from(len));
    let message = if !start.is_multiple_of(len) {
        format!("the index of {c} must be a multiple of {len}, the length of {}, but it is {start}", c.show(part))
    } else if whole_scales == scales && start + len > whole_len.into() {
        format!("at index {start}, {} reaches past the end of {}", c.show(part), c.show(whole))
    } else {
        return Some(());
    };
    c.fail_arg(out, &VECTOR_INTRINSIC_INDEX, index, message)
}

fn least_vscale(c: &Call<'_>) -> u64 {
    let attributes = c.module().attrs(c.site.f.function.attributes, AttrSlot::Function);
    attributes.int(AttrKind::VScaleRange).map_or(1, |range| range >> 32)
}

fn splice(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    // Before LLVM 22, even a fixed vector was scaled. Since 23, any index will do.
    splice_index(&c.within(Releases::until(21)), least_vscale(c), out);
    splice_index(&c.within(Releases::only(22)), if c.lanes(c.result())?.1 { least_vscale(c) } else { 1 }, out)
}

fn splice_index(c: &Call<'_>, scale: u64, out: &mut Findings) -> Option<()> {
    let (len, scales) = c.lanes(c.result())?;
    let lanes = i128::from(len) * i128::from(scale);
    let (low, high) = match c.name {
        "vector.splice.left" => (0, lanes - 1),
        "vector.splice.right" => (0, lanes),
        _ => (-lanes, lanes - 1),
    };
    let index = c.signed(2).filter(|&index| !(low..=high).contains(&index.into()))?;
    let verb = if scales { "is sure to have" } else { "has" };
    let reason = format!("{} {verb} {}", c.show(c.result()), counted(lanes, "lane"));
    let message = format!("the index of {c} must be from {low} to {high}, since {reason}, but it is {index}");
    c.fail_arg(out, &VECTOR_INTRINSIC_INDEX, 2, message)
}

fn vector_match(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (haystack, needles) = (c.type_of(0), c.type_of(1));
    if c.lanes(needles)?.1 {
        let message = format!("{c} searches for a fixed number of values, but {} is scalable", c.show(needles));
        return c.fail_arg(out, &VECTOR_INTRINSIC_TYPE, 1, message);
    }
    if !c.module().scalar(haystack).is_int() {
        let message = format!("{c} needs a vector of integers, but this is {}", c.show(haystack));
        return c.fail_arg(out, &VECTOR_INTRINSIC_TYPE, 0, message);
    }
    same_elements(c, haystack, needles, out)
}

fn partial_reduction(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let (sums, inputs) = (c.lanes(c.type_of(0))?.0, c.lanes(c.type_of(1))?.0);
    if inputs.is_multiple_of(sums) {
        return Some(());
    }
    let message =
        format!("the input of {c} must have a multiple of the accumulator's {sums} lanes, but it has {inputs}");
    c.fail_arg(out, &VECTOR_INTRINSIC_TYPE, 1, message)
}

fn step_vector(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if matches!(c.module().scalar(c.result()), Type::Int(8..)) {
        return Some(());
    }
    let message = format!("{c} gives integers of at least 8 bits, so it cannot return {}", c.show(c.result()));
    c.fail(out, &VECTOR_INTRINSIC_TYPE, message)
}

fn lane_mask(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    if c.module().scalar_id(c.result()) == TypeId::I1 {
        return Some(());
    }
    c.fail(out, &VECTOR_INTRINSIC_TYPE, format!("{c} must return a vector of `i1`, not {}", c.show(c.result())))
}

fn vector_length(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    let factor = c.signed(1).filter(|&factor| factor <= 0)?;
    let message = format!("the vectorization factor of {c} must be positive, but it is {factor}");
    c.fail_arg(out, &VECTOR_INTRINSIC_INDEX, 1, message)
}

fn multiply(c: &Call<'_>, out: &mut Findings) -> Option<()> {
    same_elements(c, c.result(), c.type_of(0), out)?;
    same_elements(c, c.result(), c.type_of(1), out)?;
    matrix(c, "result", c.result(), [2, 4], out)?;
    matrix(&c.since(17), "first operand", c.type_of(0), [2, 3], out)?;
    matrix(&c.since(17), "second operand", c.type_of(1), [3, 4], out)
}

/// `dimensions` are the arguments that give the rows and the columns.
fn matrix(c: &Call<'_>, role: &str, ty: TypeId, dimensions: [usize; 2], out: &mut Findings) -> Option<()> {
    let (rows, columns) = (c.unsigned(dimensions[0])?, c.unsigned(dimensions[1])?);
    let message = if c.scalar_bits(ty) == 0 {
        format!("the {role} of {c} must be a matrix of numbers, but it is {}", c.show(ty))
    } else if u64::from(c.lanes(ty)?.0) != rows * columns {
        let lanes = counted(rows * columns, "lane");
        format!("the {role} of {c} is a {rows} by {columns} matrix, which needs {lanes}, but it is {}", c.show(ty))
    } else {
        return Some(());
    };
    c.fail(out, &MATRIX_SHAPE, message)
}

/// The stride is followed by the volatile flag, the rows and the columns.
fn strided_matrix(c: &Call<'_>, role: &str, ty: TypeId, stride: usize, out: &mut Findings) -> Option<()> {
    matrix(c, role, ty, [stride + 2, stride + 3], out)?;
    if c.arg(stride).as_const().is_some() && c.scalar_bits(c.type_of(stride)) > 64 {
        let message = format!("a constant stride of {c} can have at most 64 bits");
        c.since(22).fail_arg(out, &MATRIX_SHAPE, stride, message);
    }
    let rows = c.unsigned(stride + 2)?;
    let found = c.unsigned(stride).filter(|&found| found < rows)?;
    let message = format!("the stride of {c} is {found}, so columns of {} would overlap", counted(rows, "row"));
    c.fail_arg(out, &MATRIX_SHAPE, stride, message)
}
