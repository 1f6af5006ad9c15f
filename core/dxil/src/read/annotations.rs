//! `!dx.typeAnnotations` and `!dx.dxrPayloadAnnotations`: what HLSL knows of a struct or a function, and LLVM does not.

use foldhash::HashMap;

use super::{Item, Reader};
use crate::Sourced;
use crate::rules::Dxc;
use irlens_llvm::diagnostic::counted;
use irlens_llvm::ir::TypeId;

/// The first operand of a list of annotations.
const STRUCTS: u32 = 0;
const FUNCTIONS: u32 = 1;

/// Whether each of a payload's four stages may read a field, and write it.
const PAYLOAD_ACCESS: u32 = 0x3333;

pub(crate) type Annotations = HashMap<TypeId, StructAnnotation>;

pub(crate) struct StructAnnotation {
    /// Its size in a constant buffer.
    pub bytes: Sourced<u32>,
    pub fields: Vec<FieldAnnotation>,
}

#[derive(Default)]
pub(crate) struct FieldAnnotation {
    pub name: Option<Sourced<String>>,
    /// In a constant buffer, from the start of its struct.
    pub offset: Option<Sourced<u32>>,
    pub component: Option<u32>,
    /// Rows, columns, and 1 if it is stored by rows.
    pub matrix: Option<[u32; 3]>,
    /// Of a bit field, its width. Those that share a word are the `bit_fields` of a nameless field.
    pub bits: Option<u32>,
    pub bit_fields: Vec<FieldAnnotation>,
}

impl Reader<'_> {
    pub(super) fn annotations(&mut self) {
        for item in self.named("dx.typeAnnotations") {
            self.type_annotations(item);
        }
        for item in self.named("dx.dxrPayloadAnnotations") {
            self.payload_annotations(item);
        }
    }

    /// A list that has its kind first, and then each subject before its annotation.
    fn subjects(&mut self, item: Item, what: &str) -> Option<(Sourced<u32>, Vec<[Item; 2]>)> {
        let items = self.list(item, what)?;
        match items.split_first().map(|(&kind, rest)| (kind, rest.as_chunks())) {
            Some((kind, (pairs @ [_, ..], []))) => Some((self.number(kind)?, pairs.to_vec())),
            _ => {
                let message = format!("{what} start with their kind, and then pair each subject with its annotation");
                self.fault(Dxc::WELL_FORMED, item.target(), message);
                None
            }
        }
    }

    fn type_annotations(&mut self, item: Item) -> Option<()> {
        let (kind, pairs) = self.subjects(item, "type annotations")?;
        for [subject, annotation] in pairs {
            match *kind {
                STRUCTS => self.struct_annotation(subject, annotation)?,
                FUNCTIONS => self.function_annotation(subject, annotation)?,
                _ => {
                    let message =
                        format!("type annotations are for structs (0) or functions (1), and {kind} is neither");
                    self.fault(Dxc::WELL_FORMED, kind.place?, message);
                    return None;
                }
            }
        }
        Some(())
    }

    /// The struct that a constant stands for, and how many fields it has.
    fn annotated_struct(&mut self, subject: Item) -> Option<(TypeId, usize)> {
        let ty = subject.md.as_const().map(|id| self.module.constants[id].ty);
        match ty.filter(|&ty| self.module.ty(ty).is_struct()) {
            Some(ty) if self.module.is_unknown(ty) => None,
            Some(ty) => Some((ty, self.module.fields(ty).map_or(0, <[_]>::len))),
            None => self.mismatch(subject, "an `undef` of the struct that is annotated"),
        }
    }

    fn miscounted<T>(&mut self, item: Item, whole: &str, parts: String, found: usize) -> Option<T> {
        self.fault(Dxc::MALFORMED, item.target(), format!("{whole} has {parts}, but its annotation describes {found}"));
        None
    }

    fn struct_annotation(&mut self, subject: Item, annotation: Item) -> Option<()> {
        const WHAT: &str = "a struct's annotation";
        let (ty, count) = self.annotated_struct(subject)?;
        let items = self.list(annotation, WHAT)?;
        // An empty struct is given a byte, which has no annotation.
        let count = if items.len() == 1 && self.module.fields(ty) == Some(&[TypeId::I8]) { 0 } else { count };
        if !(count + 1..=count + 2).contains(&items.len()) {
            let whole = format!("`{}`", self.module.describe_type(ty));
            return self.miscounted(annotation, &whole, counted(count, "field"), items.len().saturating_sub(1));
        }
        let bytes = self.number(items[0])?;
        let fields = items[1..=count].iter().map(|&field| self.field_annotation(field, true)).collect::<Option<_>>()?;
        if let Some(&extension) = items.get(count + 1) {
            for (tag, value) in self.tags(extension, WHAT)? {
                match *tag {
                    0 => _ = self.each(value, "a template's arguments", Self::template_argument),
                    _ => self.reading.unknown_tags.push((tag, WHAT)),
                }
            }
        }
        self.reading.annotations.insert(ty, StructAnnotation { bytes, fields });
        Some(())
    }

    fn template_argument(&mut self, item: Item) -> Option<()> {
        const WHAT: &str = "a template's argument";
        let [kind, value] = self.tuple(item, WHAT, "kind and value")?;
        let kind = self.number(kind)?;
        match *kind {
            0 if value.md.as_const().is_none() => return self.mismatch(value, "an `undef` of the argument's type"),
            0 => {}
            1 => _ = self.wide(value),
            _ => self.reading.unknown_tags.push((kind, WHAT)),
        }
        Some(())
    }

    fn field_annotation(&mut self, item: Item, may_have_bit_fields: bool) -> Option<FieldAnnotation> {
        const WHAT: &str = "a field's annotation";
        if item.md.is_none() {
            return self.mismatch(item, &format!("a tuple for {WHAT}"));
        }
        let mut field = FieldAnnotation::default();
        for (tag, value) in self.tags(item, WHAT)? {
            match *tag {
                2 => {
                    field.matrix = Some(
                        self.triple(value, "a matrix's annotation", "rows, columns and order")?.map(|number| *number),
                    )
                }
                3 => field.offset = Some(self.number(value)?),
                4 => _ = self.string(value, "the semantic")?,
                6 => field.name = Some(self.string(value, "the field's name")?),
                7 => field.component = Some(*self.number(value)?),
                // Interpolation, precision, use and the length of a vector.
                5 | 8 | 9 | 13 => _ = self.number(value)?,
                // The properties of a resource.
                10 => {}
                11 if may_have_bit_fields => {
                    field.bit_fields =
                        self.each(value, "bit fields", |reader, bits| reader.field_annotation(bits, false))?;
                }
                12 => field.bits = Some(*self.number(value)?),
                _ => self.reading.unknown_tags.push((tag, WHAT)),
            }
        }
        Some(field)
    }

    fn function_annotation(&mut self, subject: Item, annotation: Item) -> Option<()> {
        let module = self.module;
        // DXC leaves `null` where it has deleted a function.
        let Some(function) = self.function(subject)?.1 else { return Some(()) };
        let count = module.type_lists[module.signature(module.globals[function].value_type)?.params].len();
        let items = self.list(annotation, "a function's annotation")?;
        if items.len() != count + 1 {
            let (whole, parts) = (format!("`{}`", module.describe_global(function)), counted(count, "parameter"));
            return self.miscounted(annotation, &whole, format!("a result and {parts}"), items.len());
        }
        for item in items {
            let [direction, field, indices] =
                self.tuple(item, "a parameter's annotation", "direction, type and semantic indices")?;
            self.number(direction)?;
            self.field_annotation(field, true)?;
            self.each(indices, "semantic indices", Self::number)?;
        }
        Some(())
    }

    fn payload_annotations(&mut self, item: Item) -> Option<()> {
        const WHAT: &str = "a payload's field";
        let (kind, pairs) = self.subjects(item, "payload annotations")?;
        if *kind != STRUCTS {
            self.fault(Dxc::MALFORMED, kind.place?, format!("payload annotations start with 0, not {kind}"));
        }
        for [subject, annotation] in pairs {
            let (ty, count) = self.annotated_struct(subject)?;
            let fields = self.list(annotation, "a payload's annotation")?;
            if fields.len() != count {
                return self.miscounted(
                    annotation,
                    &format!("`{}`", self.module.describe_type(ty)),
                    counted(count, "field"),
                    fields.len(),
                );
            }
            for field in fields {
                for (tag, value) in self.tags(field, WHAT)? {
                    if *tag != 0 {
                        self.reading.unknown_tags.push((tag, WHAT));
                    } else if *self.number(value)? & !PAYLOAD_ACCESS != 0 {
                        let message =
                            format!("the access to a payload's field has only the bits of {PAYLOAD_ACCESS:#x}");
                        self.fault(Dxc::MALFORMED, value.place, message);
                    }
                }
            }
        }
        Some(())
    }
}
