//! Strings and formats that are given to the C library.

use super::address::Object;
use super::{Pass, Site};
use crate::diagnostic::rules;
use crate::ir::{AttrKind, AttrSlot, Call, ConstKind, Type, TypeId};
use crate::printf::{Conversion, Count, Length, Piece, pieces};

rules! {
    "Pitfalls: the C library";
    /// `c"…"` adds no terminator, so the C library reads on into whatever follows. End the string with `\00`, and make
    /// its type one longer.
    Warning UNTERMINATED "unterminated-string" => "@word = constant [2 x i8] c\"hi\"
declare i32 @puts(ptr)
define void @f() {
  call i32 @puts(ptr @word)
  ret void
}";
    /// `printf` takes an argument of a set type for each conversion of its format. C extends a `float` to a `double` and
    /// a narrow integer to an `int` on the way, but IR does not: the front end must.
    Warning FORMAT_MISMATCH "format-mismatch" => "@format = constant [3 x i8] c\"%f\\00\"
declare i32 @printf(ptr, ...)
define void @f(float %speed) {
  call i32 (ptr, ...) @printf(ptr @format, float %speed)
  ret void
}";
}

/// Only so much of a format is read, so that many calls with one huge format stay cheap.
const MAX_FORMAT_BYTES: usize = 4096;

impl<'a> Pass<'a> {
    pub(super) fn check_strings(&mut self, site: Site<'_>, call: &Call, name: &[u8]) {
        let (strings, prints): (&[usize], bool) = match name {
            b"printf" => (&[1], true),
            b"fprintf" | b"sprintf" | b"dprintf" | b"asprintf" => (&[2], true),
            b"snprintf" => (&[3], true),
            b"puts" | b"fputs" | b"strlen" | b"strdup" | b"atoi" | b"atof" | b"perror" | b"scanf" | b"vprintf" => {
                (&[1], false)
            }
            b"strcpy" | b"strcat" | b"fscanf" | b"vfprintf" => (&[2], false),
            b"strcmp" | b"strstr" | b"fopen" | b"sscanf" => (&[1, 2], false),
            _ => return,
        };
        for &operand in strings.iter().filter(|&&operand| operand <= call.arg_count as usize) {
            let format = self.string(site, operand);
            if prints && self.promotes_like_c() {
                self.check_format(site, call, operand, format);
            }
        }
    }

    /// GPUs have formats of their own, and on small targets a `double` or an `int` is narrower.
    fn promotes_like_c(&self) -> bool {
        let is_gpu =
            ["spir", "amdg", "nvptx", "r600", "dxil"].iter().any(|it| self.module.triple().starts_with(it.as_bytes()));
        !is_gpu && self.layout.pointer_bits(0) >= 32
    }

    /// The text of an operand that points into a constant string. It warns if there is no terminator.
    fn string(&mut self, site: Site<'_>, operand: usize) -> Option<&'a [u8]> {
        let address = self.address(site.operands[operand])?;
        let (Object::Global(id), Some(_)) = (address.object, self.extent(address.object)) else { return None };
        let variable = self.module.globals[id].variable()?;
        let ConstKind::Bytes(bytes) = self.module.constants[variable.initializer?].kind else { return None };
        let text = self.module.bytes(bytes).get(usize::try_from(address.offset?).ok()?..)?;
        let text = &text[..text.len().min(MAX_FORMAT_BYTES)];
        if let Some(len) = memchr::memchr(0, text) {
            return variable.is_constant.then_some(&text[..len]);
        }
        // C leaves the terminator out of an array that the program ends by itself.
        if text.len() < MAX_FORMAT_BYTES && (variable.is_constant || !self.is_from_large_compiler()) {
            let (name, place) = self.identify(address.object);
            let finding = self.warn(
                site,
                Some(operand),
                &UNTERMINATED,
                format!("the string in {name} does not end with `\\00`"),
            )?;
            finding.at(place, "defined here");
        }
        None
    }

    fn check_format(&mut self, site: Site<'_>, call: &Call, at: usize, format: Option<&[u8]>) {
        let mut operands = at + 1..=call.arg_count as usize;
        let type_of = |operand: usize| self.type_of(site.operands[operand]);
        if let Some(operand) = operands.clone().find(|&operand| type_of(operand) == TypeId::FLOAT) {
            let message = "the `printf` functions read a `double`, and never a `float`".to_owned();
            if let Some(finding) = self.warn(site, Some(operand), &FORMAT_MISMATCH, message) {
                finding.note("extend it with `fpext` first");
            }
            return;
        }
        for piece in pieces(format.unwrap_or_default()) {
            let conversion = match piece {
                Piece::Text(_) => continue,
                Piece::Conversion(conversion) => conversion,
                Piece::Unknown(_) => return,
            };
            let counts =
                [conversion.width, conversion.precision].iter().filter(|&&count| count == Count::Argument).count();
            let spelling = conversion.spelling.escape_ascii();
            let Some(operand) = operands.nth(counts) else {
                self.warn(
                    site,
                    Some(at),
                    &FORMAT_MISMATCH,
                    format!("no argument is left for the `{spelling}` of this format"),
                );
                return;
            };
            if let Some(wanted) = self.unmet_need(site, call, operand, conversion) {
                let given = self.module.describe_type(self.type_of(site.operands[operand]));
                self.warn(
                    site,
                    Some(operand),
                    &FORMAT_MISMATCH,
                    format!("`{spelling}` reads {wanted}, but gets `{given}`"),
                );
                return;
            }
            if conversion.letter == b's' && conversion.precision == Count::Absent && conversion.length == Length::Plain
            {
                self.string(site, operand);
            }
        }
    }

    /// Only what fails on every target counts. An integer that is too wide, for one, mostly works.
    fn unmet_need(
        &self,
        site: Site<'_>,
        call: &Call,
        operand: usize,
        conversion: Conversion<'_>,
    ) -> Option<&'static str> {
        let attrs = self.module.attrs(call.attributes, AttrSlot::Param(operand as u32 - 1));
        let is_extended = attrs.has(AttrKind::ZExt) || attrs.has(AttrKind::SExt);
        let least_width = match (conversion.letter, conversion.length) {
            (b'c', _) | (_, Length::Char) => 8,
            (_, Length::Short) => 16,
            _ => 32,
        };
        match (self.module.ty(self.type_of(site.operands[operand])), conversion.letter) {
            (Type::Int(_) | Type::Pointer { .. }, _) if conversion.is_float() => Some("a `double`"),
            (Type::Float(_), b's' | b'p' | b'n') => Some("a pointer"),
            (Type::Int(width), b's') if width < self.layout.pointer_bits(0) => Some("a pointer"),
            (Type::Array { .. }, b's') => Some("a pointer"),
            (Type::Float(_), _) if !conversion.is_float() => Some("an integer"),
            (Type::Int(width), _) if width < least_width && !is_extended => Some("a wider integer"),
            _ => None,
        }
    }
}
