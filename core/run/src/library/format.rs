//! The formats of `printf`, as glibc prints them.

use irlens_llvm::ir::{FloatKind, Type, TypeId, sign_extend};
use irlens_llvm::printf::{Conversion, Count, Length, Piece, pieces};
use num_bigint::BigUint;

use super::Call;
use crate::eval::float::{self, Exact};
use crate::fault::{self, Result, fault, unsupported};
use crate::value::{join, mask};
use crate::{Cell, Class, Machine, Value};

/// More digits than any float has.
const MAX_FLOAT_PRECISION: usize = 20_000;

/// Where the values come from.
enum Arguments<'a> {
    /// Those of the call, and the position of the next.
    Given(&'a [Value], usize),
    /// The next of a `va_list`.
    Listed(Cell),
}

/// The magnitude, times ten to the `power`, rounded to the nearest whole number or the even one.
fn scaled(exact: &Exact, power: i64) -> BigUint {
    let side = |two: i64, ten: i64| BigUint::from(10u8).pow(ten.max(0) as u32) << two.max(0);
    let (above, below) = (exact.digits.magnitude() * side(exact.exponent, power), side(-exact.exponent, -power));
    let (whole, twice_rest) = (&above / &below, above % &below * 2u8);
    let goes_up = twice_rest > below || twice_rest == below && whole.bit(0);
    whole + u8::from(goes_up)
}

/// The first digit and `precision` more, and the power of ten of the first.
fn scientific(exact: &Exact, precision: usize) -> (String, i64) {
    if exact.digits.bits() == 0 {
        return ("0".repeat(precision + 1), 0);
    }
    let mut power =
        libm::floor((exact.digits.bits() as i64 - 1 + exact.exponent) as f64 * std::f64::consts::LOG10_2) as i64;
    loop {
        let digits = scaled(exact, precision as i64 - power).to_string();
        if digits.len() <= precision + 1 {
            return (digits, power);
        }
        power += 1;
    }
}

/// Without the sign. `letter` is in lower case.
fn decimal(exact: &Exact, letter: u8, precision: usize, is_alternate: bool) -> String {
    let trims = letter == b'g' && !is_alternate;
    let pointed = |digits: &str, whole: usize| {
        let fraction = if trims { digits[whole..].trim_end_matches('0') } else { &digits[whole..] };
        format!("{}{}{fraction}", &digits[..whole], if fraction.is_empty() && !is_alternate { "" } else { "." })
    };
    let fixed = |precision: usize| {
        let digits = scaled(exact, precision as i64).to_string();
        let digits = "0".repeat((precision + 1).saturating_sub(digits.len())) + &digits;
        pointed(&digits, digits.len() - precision)
    };
    if letter == b'f' {
        return fixed(precision);
    }
    let precision = precision.saturating_sub(usize::from(letter == b'g'));
    match scientific(exact, precision) {
        (_, power) if letter == b'g' && (-4..=precision as i64).contains(&power) => {
            fixed((precision as i64 - power) as usize)
        }
        (digits, power) => format!("{}e{power:+03}", pointed(&digits, 1)),
    }
}

/// Of a finite double, without the sign and the `0x`.
fn hexadecimal(bits: u64, precision: Option<usize>, is_alternate: bool) -> String {
    let (fraction, biased) = (bits & mask(52), (bits >> 52 & 0x7FF) as i64);
    let significand = fraction | u64::from(biased != 0) << 52;
    let precision = precision.unwrap_or(13usize.saturating_sub(fraction.trailing_zeros() as usize / 4));
    let kept = scaled(&Exact { digits: significand.into(), exponent: 4 * precision as i64 - 52 }, 0);
    let digits = format!("{kept:0len$x}", len = precision + 1);
    let point = if precision > 0 || is_alternate { "." } else { "" };
    format!("{}{point}{}p{:+}", &digits[..1], &digits[1..], if significand == 0 { 0 } else { biased.max(1) - 1023 })
}

impl Machine<'_> {
    /// The format is argument `first`. With `has_list`, a `va_list` follows it.
    pub(super) fn format(&mut self, call: &Call<'_>, first: usize, has_list: bool) -> Result<Vec<u8>> {
        let format = self.read_string(call.cell(first))?;
        let mut arguments = match has_list {
            true => Arguments::Listed(self.variadic_cursor(call.cell(first + 1))?),
            false => Arguments::Given(&call.values[first + 1..], 0),
        };
        let mut text = Vec::new();
        for piece in pieces(&format) {
            match piece {
                Piece::Text(bytes) => text.extend(bytes),
                Piece::Conversion(conversion) => self.convert(conversion, &mut arguments, &mut text)?,
                Piece::Unknown(bytes) => {
                    return Err(unsupported(format_args!("the format `{}`", bytes.escape_ascii())));
                }
            }
            self.check_output(text.len() as u64)?;
        }
        self.charge(text.len() as u64);
        Ok(text)
    }

    pub(super) fn integer_width(&self, length: Length) -> u32 {
        match length {
            Length::Char => 8,
            Length::Short => 16,
            Length::Plain => self.int_width(),
            Length::Long => self.long_width(),
            Length::Size => self.pointer_form().lane.width,
            Length::LongLong | Length::LongDouble => 64,
        }
    }

    /// The widest float that the module has, since only the front end knows what `long double` is.
    pub(super) fn long_double(&self) -> TypeId {
        let types = self.module.types.iter();
        let wide = types.filter(|(_, ty)| matches!(ty, Type::Float(kind) if kind.bits() > 64));
        wide.min_by_key(|(_, ty)| **ty != Type::Float(FloatKind::X87)).map_or(TypeId::DOUBLE, |(id, _)| id)
    }

    /// The next argument, which `conversion` reads as a `ty`. Of an integer it looks at `width` bits.
    fn next_argument(
        &mut self,
        from: &mut Arguments<'_>,
        conversion: &Conversion<'_>,
        ty: TypeId,
        width: u32,
    ) -> Result<Value> {
        let (wanted, spelling) = (self.program.form(ty)?, conversion.spelling.escape_ascii());
        let value = match from {
            Arguments::Listed(cursor) => self.take_variadic(cursor, wanted)?,
            Arguments::Given(values, next) => {
                let missing =
                    || fault(&fault::BAD_CALL, format!("no argument is left for the `{spelling}` of the format"));
                let value = values.get(*next).ok_or_else(missing)?;
                *next += 1;
                let suits = match (wanted.lane.class, value.form.lane.class) {
                    (Class::Float(_), _) => value.form.lane == wanted.lane && value.form.lanes() == 1,
                    (_, class) => {
                        matches!(class, Class::Int | Class::Pointer)
                            && value.form.is_word()
                            && value.form.lane.width >= width
                    }
                };
                if !suits {
                    let (wanted, given) = (self.module.describe_type(ty), self.module.describe_type(value.form.ty));
                    let message = format!("`{spelling}` reads a value of the type `{wanted}`, but gets `{given}`");
                    return Err(
                        fault(&fault::BAD_CALL, message).note("IR promotes no argument: the front end must extend it")
                    );
                }
                value.clone()
            }
        };
        self.require(&value.cells, format_args!("the argument for `{spelling}`")).map(|()| value)
    }

    fn next_integer(&mut self, from: &mut Arguments<'_>, conversion: &Conversion<'_>, width: u32) -> Result<u64> {
        let ty = if width > 32 {
            TypeId::I64
        } else if self.int_width() == 32 || width > 16 {
            TypeId::I32
        } else {
            TypeId::I16
        };
        Ok(self.next_argument(from, conversion, ty, width)?.bits() & mask(width))
    }

    fn next_count(
        &mut self,
        from: &mut Arguments<'_>,
        conversion: &Conversion<'_>,
        count: Count,
    ) -> Result<Option<i64>> {
        Ok(match count {
            Count::Absent => None,
            Count::Fixed(count) => Some(count.into()),
            Count::Argument => {
                Some(sign_extend(self.next_integer(from, conversion, self.int_width())?, self.int_width()))
            }
        })
    }

    fn convert(&mut self, conversion: Conversion<'_>, from: &mut Arguments<'_>, text: &mut Vec<u8>) -> Result<()> {
        let (has, letter) = (|flag: u8| conversion.flags.contains(&flag), conversion.letter);
        let width = self.next_count(from, &conversion, conversion.width)?.unwrap_or(0);
        let precision =
            self.next_count(from, &conversion, conversion.precision)?.and_then(|it| usize::try_from(it).ok());
        self.check_output(width.unsigned_abs().max(precision.filter(|_| letter != b's').unwrap_or(0) as u64))?;
        let sign = |is_negative| {
            [(is_negative, "-"), (has(b'+'), "+"), (has(b' '), " ")].into_iter().find(|it| it.0).map_or("", |it| it.1)
        };
        let (bits, pointer_width) = (self.integer_width(conversion.length), self.pointer_form().lane.width);
        let mut pads_with_zeros = false;
        let (prefix, body) = match letter {
            b'c' | b's' if conversion.length != Length::Plain => {
                return Err(unsupported("wide characters in a format"));
            }
            b'c' => (String::new(), vec![self.next_integer(from, &conversion, 8)? as u8]),
            b's' | b'p' | b'n' => {
                let pointer = self.next_argument(from, &conversion, TypeId::PTR, pointer_width)?.cell();
                let body = match letter {
                    b's' => self.read_until(pointer, 0, precision.map_or(u64::MAX, |precision| precision as u64))?,
                    b'n' => return self.write_word(pointer, bits, Cell::new(text.len() as u64)),
                    _ if pointer.bits == 0 => b"(nil)".to_vec(),
                    _ => format!("{:#x}", pointer.bits).into(),
                };
                (String::new(), body)
            }
            _ if conversion.is_float() => {
                let ty = if conversion.length == Length::LongDouble { self.long_double() } else { TypeId::DOUBLE };
                let value = self.next_argument(from, &conversion, ty, 0)?;
                let (kind, bits) = (value.form.lane.float_kind().unwrap_or(FloatKind::Double), join(&value.cells));
                let (letter, exact) = (letter.to_ascii_lowercase(), Exact::of(kind, bits));
                pads_with_zeros = exact.is_some();
                let (base, body) = match exact {
                    _ if precision > Some(MAX_FLOAT_PRECISION) || letter == b'a' && kind != FloatKind::Double => {
                        return Err(unsupported(format_args!("the format `{}`", conversion.spelling.escape_ascii())));
                    }
                    None => ("", if float::is_nan(kind, bits) { "nan" } else { "inf" }.to_owned()),
                    Some(_) if letter == b'a' => ("0x", hexadecimal(bits as u64, precision, has(b'#'))),
                    Some(exact) => ("", decimal(&exact, letter, precision.unwrap_or(6), has(b'#'))),
                };
                (format!("{}{base}", sign(float::is_negative(kind, bits))), body.into())
            }
            _ => {
                let value = self.next_integer(from, &conversion, bits)?;
                let (signed, marks) = (sign_extend(value, bits), has(b'#') && value != 0);
                let (prefix, digits) = match letter {
                    b'd' | b'i' => (sign(signed < 0), signed.unsigned_abs().to_string()),
                    b'u' => ("", value.to_string()),
                    b'o' => ("", format!("{}{value:o}", if marks { "0" } else { "" })),
                    b'b' | b'B' => (if marks { "0b" } else { "" }, format!("{value:b}")),
                    _ => (if marks { "0x" } else { "" }, format!("{value:x}")),
                };
                let is_blank = value == 0 && precision == Some(0) && !(letter == b'o' && has(b'#'));
                let zeros = "0".repeat(precision.unwrap_or(0).saturating_sub(digits.len()));
                pads_with_zeros = precision.is_none();
                (prefix.to_owned(), if is_blank { Vec::new() } else { (zeros + &digits).into() })
            }
        };
        let padding = |byte| vec![byte; (width.unsigned_abs() as usize).saturating_sub(prefix.len() + body.len())];
        let start = text.len();
        text.extend(match prefix.as_bytes() {
            prefix if has(b'-') || width < 0 => [prefix, &body, &padding(b' ')].concat(),
            prefix if has(b'0') && pads_with_zeros => [prefix, &padding(b'0'), &body].concat(),
            prefix => [&padding(b' '), prefix, &body].concat(),
        });
        if letter.is_ascii_uppercase() {
            text[start..].make_ascii_uppercase();
        }
        Ok(())
    }
}
