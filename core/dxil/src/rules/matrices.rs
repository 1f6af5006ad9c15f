//! Rules for the linear algebra of shader model 6.10, as far as the tests of DXC's preview show them.

use foldhash::HashMap;

use super::calls::Call;
use super::handles::Handle;
use super::{Checker, Dxc, Locus};
use crate::ResourceClass;
use crate::names::{self, kind};
use irlens_llvm::diagnostic::{Place, counted};
use irlens_llvm::ir::{Module, NodeRef, Type, TypeId};

const USES: &[&str] = &["A", "B", "accumulator"];
const A: u32 = 0;
const B: u32 = 1;
const ACCUMULATOR: u32 = 2;

const SCOPES: &[&str] = &["thread", "wave", "group"];
const THREAD: u32 = 0;
const WAVE: u32 = 1;
const GROUP: u32 = 2;

/// Layouts in memory: by rows or by columns, and the two that suit outer products.
const PLAIN_LAYOUTS: [u64; 2] = [0, 1];
const OUTER_PRODUCT_LAYOUTS: [u64; 2] = [4, 5];
const DESCRIPTOR_ALIGNMENT: u64 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Matrix {
    component: u32,
    rows: u32,
    columns: u32,
    usage: u32,
    scope: u32,
}

/// What `!dx.targetTypes` says of each matrix type.
pub(super) type Matrices = HashMap<TypeId, Matrix>;

/// A matrix that a call takes or gives.
#[derive(Clone, Copy)]
struct Given {
    matrix: Matrix,
    place: Place,
}

/// The uses that an operation allows for each of its matrices, the result first, and the scopes that they may have.
/// No uses means any.
fn demands(name: &str) -> (&'static [&'static [u32]], &'static [u32]) {
    match name.trim_start_matches("LinAlg") {
        "MatrixMultiply" => (&[&[ACCUMULATOR], &[A], &[B]], &[WAVE, GROUP]),
        "MatrixMultiplyAccumulate" => (&[&[ACCUMULATOR], &[A], &[B], &[ACCUMULATOR]], &[WAVE, GROUP]),
        "MatrixAccumulate" => (&[&[ACCUMULATOR], &[ACCUMULATOR], &[A, B]], &[WAVE, GROUP]),
        "MatVecMul" | "MatVecMulAdd" => (&[&[A]], &[THREAD]),
        "MatrixAccumulateToDescriptor" => (&[&[ACCUMULATOR]], &[THREAD, WAVE, GROUP]),
        "FillMatrix"
        | "MatrixLength"
        | "MatrixGetCoordinate"
        | "MatrixGetElement"
        | "MatrixSetElement"
        | "MatrixStoreToDescriptor" => (&[], &[WAVE, GROUP]),
        _ => (&[], &[THREAD, WAVE, GROUP]),
    }
}

fn described(module: &Module, node: NodeRef<'_>) -> Option<(TypeId, Matrix)> {
    let number = |index| Some(module.unsigned(node.element(index).as_const()?)? as u32);
    let matrix =
        Matrix { component: number(1)?, rows: number(2)?, columns: number(3)?, usage: number(4)?, scope: number(5)? };
    Some((module.constants[node.element(0).as_const()?].ty, matrix))
}

fn either(names: names::Names, numbers: &[u32]) -> String {
    names::either(numbers.iter().map(|&number| names::name(names, number).unwrap_or("unknown")))
}

impl Checker<'_> {
    pub(super) fn declared_matrices(&self) -> Matrices {
        self.module.named_nodes("dx.targetTypes").filter_map(|node| described(self.module, node)).collect()
    }

    /// `buffer` is the resource that the call works on, if that is known.
    pub(super) fn matrix_operation(
        &mut self,
        call: &Call<'_>,
        declared: &Matrices,
        buffer: Option<Handle>,
    ) -> Option<()> {
        let (operation, name) = (call.operation, call.operation.name.strip_prefix("LinAlg")?);
        let result = (operation.result == "matrix").then(|| (call.result_type(), call.place()));
        let arguments = (0..call.arguments.len()).filter(|&index| operation.operands[index].ty == "matrix");
        let types = result.into_iter().chain(arguments.map(|index| (call.type_of(index), call.argument(index))));
        let (uses, scopes) = demands(operation.name);
        let given = types.enumerate().map(|(index, (ty, place))| {
            self.matrix(
                call,
                declared.get(&ty),
                place,
                uses.get(index).copied().unwrap_or(&[A, B, ACCUMULATOR]),
                scopes,
            )
        });
        let given: Vec<_> = given.collect::<Option<_>>()?;
        match (name, &given[..]) {
            ("MatrixMultiply" | "MatrixMultiplyAccumulate", &[result, a, b, ref sum @ ..]) => {
                self.same_scope(call, &given)?;
                if a.matrix.columns != b.matrix.rows {
                    let message = format!(
                        "the first factor has {} columns, but the second has {} rows",
                        a.matrix.columns, b.matrix.rows
                    );
                    self.error(Dxc::MATRIX_INNER, b.place, message).at(a.place, "the first");
                }
                let size = [a.matrix.rows, b.matrix.columns];
                sum.iter()
                    .chain([&result])
                    .try_for_each(|&product| self.has_size(Dxc::MATRIX_PRODUCT, product, size))?;
            }
            ("MatrixAccumulate", &[result, sum, term]) => {
                if sum.matrix != result.matrix {
                    self.error(
                        Dxc::MATRIX_EXACT,
                        sum.place,
                        "an accumulator keeps its type, but this is not that of the result",
                    );
                }
                self.same_scope(call, &[result, term])?;
                self.has_size(Dxc::MATRIX_PARTS, term, [result.matrix.rows, result.matrix.columns])?;
            }
            ("MatVecMul" | "MatVecMulAdd", &[factor]) => self.vector_product(call, factor.matrix),
            ("MatrixStoreToDescriptor" | "MatrixAccumulateToDescriptor", &[stored]) => {
                self.descriptor(call, stored.matrix, buffer)?
            }
            _ => self.matrix_memory(call, operation.position("memory")?),
        }
        Some(())
    }

    fn matrix(
        &mut self,
        call: &Call<'_>,
        matrix: Option<&Matrix>,
        place: Place,
        uses: &[u32],
        scopes: &[u32],
    ) -> Option<Given> {
        let name = call.operation.name;
        let Some(&matrix) = matrix else {
            self.error(Dxc::MATRIX_METADATA, place, "`!dx.targetTypes` does not describe the type of this matrix");
            return None;
        };
        let inner = [(A, matrix.columns), (B, matrix.rows)].into_iter().find(|pair| pair.0 == matrix.usage);
        let range = if matrix.scope == GROUP { 1..=1024 } else { 4..=128 };
        let (usage, scope) = (either(USES, &[matrix.usage]), either(SCOPES, &[matrix.scope]));
        let (check, message) = if !uses.contains(&matrix.usage) {
            let check = if uses.len() == 1 { Dxc::MATRIX_USE } else { Dxc::MATRIX_USES };
            (check, format!("here `{name}` needs a matrix whose use is {}, not {usage}", either(USES, uses)))
        } else if !scopes.contains(&matrix.scope) {
            let check = if scopes.len() == 1 { Dxc::MATRIX_SCOPE } else { Dxc::MATRIX_SCOPES };
            (check, format!("`{name}` needs a matrix that belongs to a {}, not to a {scope}", either(SCOPES, scopes)))
        } else if let Some((_, length)) = inner.filter(|(_, length)| !range.contains(length)) {
            let (least, most) = range.into_inner();
            (
                Dxc::MATRIX_LENGTH,
                format!("a {scope}'s factor has an inner dimension from {least} to {most}, not {length}"),
            )
        } else {
            return Some(Given { matrix, place });
        };
        self.error(check, place, message);
        None
    }

    fn same_scope(&mut self, call: &Call<'_>, given: &[Given]) -> Option<()> {
        let Some(other) = given.iter().find(|other| other.matrix.scope != given[0].matrix.scope) else {
            return Some(());
        };
        let check = [Dxc::MATRIX_PARTS, Dxc::MATRIX_THREE_SCOPES, Dxc::MATRIX_FOUR_SCOPES][given.len() - 2];
        let [own, wanted] = [other, &given[0]].map(|given| either(SCOPES, &[given.matrix.scope]));
        let message =
            format!("this matrix belongs to a {own}, but the result of `{}` to a {wanted}", call.operation.name);
        self.error(check, other.place, message);
        None
    }

    fn has_size(&mut self, check: Dxc, given: Given, [rows, columns]: [u32; 2]) -> Option<()> {
        let Matrix { rows: own_rows, columns: own_columns, .. } = given.matrix;
        if [own_rows, own_columns] == [rows, columns] {
            return Some(());
        }
        self.error(
            check,
            given.place,
            format!("this matrix must be {rows} × {columns}, not {own_rows} × {own_columns}"),
        );
        None
    }

    /// The arguments are the matrix, whether the result is signed, the vector, its component type and perhaps a bias.
    fn vector_product(&mut self, call: &Call<'_>, matrix: Matrix) {
        let (module, result) = (self.module, call.result_type());
        let lanes = |ty| module.ty(ty).lanes().map_or(1, |(lanes, _)| lanes);
        let component = call.integer(4).and_then(|number| names::name(names::COMPONENT_TYPES, number as u32));
        // Four components of 8 bits share each element.
        let is_packed = component.is_some_and(|name| name.contains('8'));
        let inputs = if is_packed { matrix.columns.div_ceil(4) } else { matrix.columns };
        let bias = (call.arguments.len() > 5).then(|| call.type_of(5));
        let short = [(Some(result), call.place()), (bias, call.argument(5))]
            .into_iter()
            .find(|(ty, _)| ty.is_some_and(|ty| lanes(ty) != matrix.rows));
        let (check, place, message) = if component == Some("i1") {
            (Dxc::MATRIX_COMPONENT, call.argument(4), "linear algebra has no components of type `i1`".to_owned())
        } else if component.is_some() && lanes(call.type_of(3)) != inputs {
            let message = format!(
                "the matrix has {} columns, so this vector needs {}",
                matrix.columns,
                counted(inputs, "element")
            );
            (Dxc::MATRIX_INPUT, call.argument(3), message)
        } else if let Some((_, place)) = short {
            (
                Dxc::MATRIX_OUTPUT,
                place,
                format!("this vector needs an element for each of the matrix's {} rows", matrix.rows),
            )
        } else if module.scalar(result).is_float() && call.integer(2) == Some(0) {
            (Dxc::MATRIX_SIGN, call.argument(2), "a result of floats is always signed".to_owned())
        } else if bias.is_some_and(|bias| module.scalar_id(bias) != module.scalar_id(result)) {
            (Dxc::MATRIX_BIAS, call.argument(5), "a bias has the same type of element as the result".to_owned())
        } else {
            return;
        };
        self.error(check, place, message);
    }

    /// A matrix is written to a buffer.
    fn descriptor(&mut self, call: &Call<'_>, matrix: Matrix, buffer: Option<Handle>) -> Option<()> {
        let name = call.operation.name;
        let [handle, stride, layout, align] =
            ["handle", "stride", "layout", "align"].map(|operand| call.operation.position(operand));
        let (handle, stride, layout, align) = (handle?, stride?, layout?, align?);
        let (layouts, described) = match matrix.scope {
            THREAD => (OUTER_PRODUCT_LAYOUTS, "4 or 5, which suit outer products"),
            _ => (PLAIN_LAYOUTS, "0 or 1, by rows or by columns"),
        };
        let mut constants = [layout, align].into_iter().chain((matrix.scope == THREAD).then_some(stride));
        let (check, index, message) = if let Some(index) = constants.find(|&index| !call.is_constant(index)) {
            (Dxc::CONSTANT_ARGUMENT, index, format!("{} must be a constant", call.describe(index)))
        } else if buffer.is_some_and(|buffer| (buffer.class, buffer.kind) != (ResourceClass::Uav, kind::RAW_BUFFER)) {
            (Dxc::MATRIX_BUFFER, handle, format!("`{name}` writes only to an `RWByteAddressBuffer`"))
        } else if !layouts.contains(&call.integer(layout)?) {
            let check = if name.contains("Store") { Dxc::MATRIX_LAYOUT } else { Dxc::MATRIX_SCOPE_LAYOUT };
            (
                check,
                layout,
                format!("the matrix of a {} is written in layout {described}", either(SCOPES, &[matrix.scope])),
            )
        } else if matrix.scope == THREAD && call.integer(stride)? != 0 {
            (Dxc::MATRIX_STRIDE, stride, "the driver chooses how this layout is spaced, so its stride is 0".to_owned())
        } else if call.integer(align)? == 0 {
            (Dxc::ARGUMENT_MINIMUM, align, format!("{} cannot be 0", call.describe(align)))
        } else {
            self.multiple_of(call, align, DESCRIPTOR_ALIGNMENT);
            return Some(());
        };
        self.error(check, call.argument(index), message);
        None
    }

    fn matrix_memory(&mut self, call: &Call<'_>, index: usize) {
        let module = self.module;
        if module.pointee(call.type_of(index)).is_some_and(|ty| matches!(module.scalar(ty), Type::Int(1 | 8))) {
            self.error(
                Dxc::OVERLOAD,
                call.argument(index),
                format!("{} holds numbers of at least 16 bits", call.describe(index)),
            );
        }
    }
}
