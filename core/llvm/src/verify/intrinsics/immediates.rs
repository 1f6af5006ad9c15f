//! Arguments that must be constant, and the one type that must not be.

use std::ops::Range;

use crate::diagnostic::{Findings, Releases, rules};
use crate::intrinsics::{FIRST_RELEASE, Meaning, Reading, lookup};
use crate::ir::{AttrKind, AttrSlot, AttrValue, ConstId, ConstKind, GlobalId, Module, Type, TypeId};
use crate::verify::{CallSite, constants};

rules! {
    "Immediate arguments";
    /// A parameter that is `immarg` becomes part of the machine instruction, so its argument must be a plain integer
    /// or floating-point constant. LLVM knows which parameters of an intrinsic these are, whatever the declaration
    /// says. To choose at run time, branch between two calls.
    Error IMMARG_NOT_CONSTANT "immarg-not-constant" in Releases::since(9) =>
        "declare i32 @llvm.ctlz.i32(i32, i1)\ndefine i32 @f(i32 %x, i1 %flag) {\n  %n = call i32 @llvm.ctlz.i32(i32 %x, i1 %flag)\n  ret i32 %n\n}";
    /// An `immarg` parameter that has a `range` takes only the constants in that range.
    Error IMMARG_OUT_OF_RANGE "immarg-out-of-range" in Releases::since(21) =>
        "declare void @llvm.mine(i32 immarg range(i32 0, 4))\ndefine void @f() {\n  call void @llvm.mine(i32 4)\n  ret void\n}";
    /// An `x86_amx` tile exists only in a register, so no constant can stand for one, not even `undef`.
    Error CONSTANT_TILE "constant-tile" =>
        "declare <256 x i32> @llvm.x86.cast.tile.to.vector.v256i32(x86_amx)\ndefine void @f() {\n  call <256 x i32> @llvm.x86.cast.tile.to.vector.v256i32(x86_amx undef)\n  ret void\n}";
}

/// What is demanded of one argument.
pub(super) struct Immediate {
    index: usize,
    releases: Releases,
    demand: Demand,
}

enum Demand {
    /// With the ranges that the table gives it.
    Constant(Vec<(Releases, Range<i64>)>),
    NotConstant,
}

/// What the `immarg` parameters that people meet most often are for.
const PURPOSES: &[(&str, usize, &str)] = &[
    ("abs", 1, "whether the most negative value gives poison"),
    ("ctlz cttz", 1, "whether zero gives poison"),
    ("memcpy memcpy.inline memmove memset memset.inline", 3, "whether the access is volatile"),
    ("memcpy.inline memset.inline", 2, "the length"),
    ("invariant.start lifetime.end lifetime.start", 0, "the size"),
    ("frameaddress returnaddress", 0, "the number of frames to go up"),
    ("masked.gather masked.load", 1, "the alignment"),
    ("masked.scatter masked.store", 2, "the alignment"),
    ("is.fpclass", 1, "the classes to test for"),
    ("vector.extract", 1, "the index"),
    ("vector.insert", 2, "the index"),
];

pub(super) fn of(module: &Module, id: GlobalId, ty: TypeId, readings: &[Reading]) -> Vec<Immediate> {
    let (Some(function), Some(signature)) = (module.globals[id].function(), module.signature(ty)) else {
        return Vec::new();
    };
    let params = &module.type_lists[signature.params];
    // In older bitcode, what the writer marked is the better guide.
    let described = if module.is_text() { Releases::ALL } else { Releases::since(FIRST_RELEASE) };
    let mut immediates: Vec<Immediate> = Vec::new();
    let mut constant = vec![(Releases::NONE, Vec::new()); params.len()];
    for &Reading { releases, ref meaning } in readings {
        let mut as_written = releases.without(described);
        match *meaning {
            Meaning::Current(intrinsic, _) | Meaning::Old(intrinsic) => {
                for index in intrinsic.template.immediates() {
                    let (all, ranges) = &mut constant[index];
                    *all = all.or(releases.and(described));
                    ranges.extend(intrinsic.ranges(index).map(|(at, range)| (at.and(releases), range)));
                }
                let tiles = (0..params.len()).filter(|&index| module.ty(params[index]) == Type::X86Amx);
                immediates.extend(tiles.map(|index| Immediate { index, releases, demand: Demand::NotConstant }));
            }
            Meaning::Unknown => as_written = releases,
            Meaning::Replaced | Meaning::Mismatched(..) => continue,
        }
        for (index, (all, ranges)) in constant.iter_mut().enumerate().filter(|_| !as_written.is_empty()) {
            let attributes = module.attrs(function.attributes, AttrSlot::Param(index as u32));
            if attributes.has(AttrKind::ImmArg) {
                *all = all.or(as_written);
                ranges.extend(range_of(module, attributes.get(AttrKind::Range)).map(|range| (as_written, range)));
            }
        }
    }
    let constant = constant.into_iter().enumerate().filter(|(_, (releases, _))| !releases.is_empty());
    immediates.extend(constant.map(|(index, (releases, it))| Immediate {
        index,
        releases,
        demand: Demand::Constant(it),
    }));
    immediates
}

fn range_of(module: &Module, attribute: Option<AttrValue>) -> Option<Range<i64>> {
    let AttrValue::Range(low, high) = attribute? else { return None };
    Some(module.signed(low)?..module.signed(high)?)
}

/// Returns the releases in which every argument passes.
#[inline]
pub(super) fn check(site: &CallSite<'_>, immediates: &[Immediate], out: &mut Findings) -> Releases {
    let mut sound = Releases::ALL;
    for &Immediate { index, releases, ref demand } in immediates {
        let failing = match (demand, site.arg_constant(index)) {
            (Demand::Constant(ranges), Some(value)) if is_immediate(site.f.module, value) => {
                within_ranges(site, index, value, releases, ranges, out)
            }
            (Demand::Constant(_), _) => not_constant(site, index, releases, out),
            (Demand::NotConstant, Some(_)) => {
                let message = "an `x86_amx` argument of an intrinsic cannot be a constant";
                out.report_in(releases, &CONSTANT_TILE, message).at(site.arg_place(index), "");
                releases
            }
            (Demand::NotConstant, None) => Releases::NONE,
        };
        sound = sound.without(failing);
    }
    sound
}

/// Whether LLVM has a number once it has read, and so folded, the constant.
pub(super) fn is_immediate(module: &Module, id: ConstId) -> bool {
    use ConstKind::{Error, Float, Int, WideInt};
    matches!(constants::folded_kind(module, id), Int(_) | WideInt(_) | Float { .. } | Error)
}

/// Returns the releases in which the value is out of range. A range on the call goes before the callee's.
fn within_ranges(
    site: &CallSite<'_>,
    index: usize,
    value: ConstId,
    releases: Releases,
    ranges: &[(Releases, Range<i64>)],
    out: &mut Findings,
) -> Releases {
    let module = site.f.module;
    let own = range_of(module, module.attrs(site.call.attributes, AttrSlot::Param(index as u32)).get(AttrKind::Range));
    let own = own.map(|range| (releases, range));
    let mut failing = Releases::NONE;
    for (releases, Range { start, end }) in if own.is_some() { own.as_slice() } else { ranges } {
        // A range may wrap around, and is not meaningful if it is empty.
        let is_outside = |&it: &i64| it.wrapping_sub(*start) as u64 >= end.wrapping_sub(*start) as u64 && start != end;
        if let Some(value) = module.signed(value).filter(is_outside) {
            let (argument, last) = (argument(site, index), end.wrapping_sub(1));
            let message = format!("{argument} must be from {start} to {last}, but it is {value}");
            out.report_in(*releases, &IMMARG_OUT_OF_RANGE, message).at(site.arg_place(index), "");
            failing = failing.or(releases.and(IMMARG_OUT_OF_RANGE.releases()));
        }
    }
    failing
}

#[cold]
fn not_constant(site: &CallSite<'_>, index: usize, releases: Releases, out: &mut Findings) -> Releases {
    let value = site.args[index];
    let why = if value.as_const().is_some() { "is not a plain number" } else { "is known only at run time" };
    let message = format!("{} must be a constant, but `{}` {why}", argument(site, index), site.f.describe(value));
    out.report_in(releases, &IMMARG_NOT_CONSTANT, message).at(site.arg_place(index), "this parameter is `immarg`");
    releases
}

/// "argument 4 of `llvm.memset` (whether the access is volatile)".
fn argument(site: &CallSite<'_>, index: usize) -> String {
    let Some(name) = lookup(site.callee_name()).last().map(|(_, intrinsic)| intrinsic.name()) else {
        return format!("argument {} of `{}`", index + 1, site.f.describe(site.operands[0]));
    };
    let purpose = PURPOSES.iter().find(|&&(names, at, _)| at == index && names.split(' ').any(|it| it == name));
    let purpose = purpose.map_or(String::new(), |(.., purpose)| format!(" ({purpose})"));
    format!("argument {} of `llvm.{name}`{purpose}", index + 1)
}
