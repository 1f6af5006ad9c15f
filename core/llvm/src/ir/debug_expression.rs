//! The grammar of `DIExpression`: which operations it may hold in each release, and in what order.

use irlens_base::diagnostic::{Releases, counted};

use super::{NodeRef, dwarf};

const SWAP: u64 = 0x16;
pub const MINUS: u64 = 0x1c;
pub const PLUS: u64 = 0x22;
pub const BIT_PIECE: u64 = 0x9d;
const STACK_VALUE: u64 = 0x9f;
pub const FRAGMENT: u64 = 0x1000;
const ENTRY_VALUE: u64 = 0x1003;
const ARG: u64 = 0x1005;
/// `DW_OP_reg0` to `DW_OP_breg31`. LLVM looks no further than one of these.
const REGISTERS: std::ops::RangeInclusive<u64> = 0x50..=0x8f;

/// Up to this release, `DW_OP_plus` and `DW_OP_minus` took a number, and `DW_OP_bit_piece` served as a fragment.
pub const LAST_OLD_RELEASE: u8 = 4;

/// How many numbers follow an operation in a release.
pub fn argument_count_in(release: u8, operation: u64) -> usize {
    match operation {
        PLUS | MINUS if release <= LAST_OLD_RELEASE => 1,
        BIT_PIECE if release <= LAST_OLD_RELEASE => 2,
        _ => argument_count(operation),
    }
}

/// How many numbers follow an operation.
fn argument_count(operation: u64) -> usize {
    match operation {
        // bregx, convert and the two extract_bits.
        FRAGMENT | 0x92 | 0x1001 | 0x1006 | 0x1007 => 2,
        // constu, consts, plus_uconst, breg0 to breg31, regx, deref_size and tag_offset.
        ENTRY_VALUE | ARG | 0x10 | 0x11 | 0x23 | 0x70..=0x90 | 0x94 | 0x1002 => 1,
        _ => 0,
    }
}

/// The releases that allow an operation.
fn support(operation: u64) -> Releases {
    match operation {
        // deref, constu, consts, dup, over, swap, xderef; arithmetic; lit0, registers; the rest by number.
        0x06 | 0x10..=0x12 | 0x14 | SWAP | 0x18 | 0x1a..=0x1e | 0x20..=0x27 | 0x30 | 0x50..=0x90 => Releases::ALL,
        0x92 | 0x94 | 0x97 | STACK_VALUE | FRAGMENT..=ARG => Releases::ALL,
        // Comparisons.
        0x29..=0x2e => Releases::since(17),
        // extract_bits.
        0x1006 | 0x1007 => Releases::since(19),
        // rot, abs and neg.
        0x17 | 0x19 | 0x1f => Releases::since(22),
        _ => Releases::NONE,
    }
}

/// An operation, and its position among the elements.
#[derive(Clone, Copy)]
pub struct Operation {
    pub code: u64,
    pub at: usize,
}

pub fn number(expression: NodeRef<'_>, at: usize) -> Option<u64> {
    expression.element(at).as_int()
}

pub fn operations(expression: NodeRef<'_>) -> impl Iterator<Item = Operation> {
    let operation = move |at| Some(Operation { code: number(expression, at)?, at });
    std::iter::successors(operation(0), move |last| operation(last.at + 1 + argument_count(last.code)))
}

pub enum Fault {
    Unsupported(Releases),
    MissingArguments,
    AfterFragment,
    AfterStackValue,
    LoneSwap,
    LateEntryValue(Releases),
    WideEntryValue,
}

impl Fault {
    fn releases(&self) -> Releases {
        match *self {
            Self::Unsupported(releases) | Self::LateEntryValue(releases) => releases,
            _ => Releases::ALL,
        }
    }

    pub fn message(&self, code: u64) -> String {
        let name =
            dwarf::OPERATIONS.name(code).map_or_else(|| format!("the number {code}"), |name| format!("`DW_OP_{name}`"));
        match self {
            Self::Unsupported(_) => format!("{name} is not an operation that a `DIExpression` may hold"),
            Self::MissingArguments => format!("{name} must be followed by {}", counted(argument_count(code), "number")),
            Self::AfterFragment => format!("{name} must be the last operation"),
            Self::AfterStackValue => format!("only `DW_OP_LLVM_fragment` may follow {name}"),
            Self::LoneSwap => format!("{name} needs two values, but alone it has only one"),
            Self::LateEntryValue(_) => format!("{name} must be the first operation"),
            Self::WideEntryValue => format!("{name} must be followed by 1: it covers one operation"),
        }
    }
}

fn fault(expression: NodeRef<'_>, Operation { code, at }: Operation) -> Option<Fault> {
    let (len, next) = (expression.elements().len(), at + 1 + argument_count(code));
    Some(match code {
        _ if next > len => Fault::MissingArguments,
        _ if support(code) != Releases::ALL => Fault::Unsupported(Releases::ALL.without(support(code))),
        FRAGMENT if next != len => Fault::AfterFragment,
        STACK_VALUE if number(expression, next).is_some_and(|next| next != FRAGMENT) => Fault::AfterStackValue,
        SWAP if len == 1 => Fault::LoneSwap,
        ENTRY_VALUE if number(expression, at + 1) != Some(1) => Fault::WideEntryValue,
        ENTRY_VALUE if at == 2 && starts_with_first_argument(expression) => Fault::LateEntryValue(Releases::until(15)),
        ENTRY_VALUE if at != 0 => Fault::LateEntryValue(Releases::ALL),
        _ => return None,
    })
}

fn starts_with_first_argument(expression: NodeRef<'_>) -> bool {
    number(expression, 0) == Some(ARG) && number(expression, 1) == Some(0)
}

/// The first fault that each release sees, with the releases that see it.
pub fn faults(expression: NodeRef<'_>) -> impl Iterator<Item = (Operation, Fault, Releases)> {
    let mut looking = Releases::ALL;
    operations(expression)
        .map_while(move |operation| {
            let found = fault(expression, operation).map(|fault| (operation, fault.releases().and(looking), fault));
            let was_looking = !looking.is_empty();
            looking = match &found {
                _ if operation.code == ENTRY_VALUE && found.is_none() => Releases::NONE,
                _ if REGISTERS.contains(&operation.code) => Releases::NONE,
                Some((_, releases, _)) => looking.without(*releases),
                None => looking,
            };
            was_looking.then_some(found)
        })
        .flatten()
        .filter(|(_, releases, _)| !releases.is_empty())
        .map(|(operation, releases, fault)| (operation, fault, releases))
}

/// The releases that find no fault in it, when it is read in today's form.
pub fn valid_in(expression: NodeRef<'_>) -> Releases {
    faults(expression).map(|(_, _, releases)| releases).fold(Releases::ALL, Releases::without)
}

pub fn is_valid_in_old_form(expression: NodeRef<'_>) -> bool {
    let mut at = 0;
    while let Some(code) = number(expression, at) {
        if code != BIT_PIECE && support(code) != Releases::ALL {
            return false;
        }
        at += 1 + argument_count_in(LAST_OLD_RELEASE, code);
    }
    at == expression.elements().len()
}

pub fn is_entry_value(expression: NodeRef<'_>) -> bool {
    let first = if starts_with_first_argument(expression) { 2 } else { 0 };
    number(expression, first) == Some(ENTRY_VALUE)
}
