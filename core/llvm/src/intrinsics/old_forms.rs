//! Names and signatures that a release no longer has, but upgrades without a word when it reads them.

use super::pattern::Template;
use super::{FIRST_RELEASE, since};
use crate::diagnostic::Releases;
use crate::ir::TypeId;

/// Which declarations of a name are upgraded.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Those with a signature that the table gives the name in an earlier release.
    Earlier,
    /// Those with this signature, which the table does not reach back to.
    Was(Template),
    /// Those that lack only the last parameter.
    Shorter,
    /// All, unless the name is still an intrinsic's.
    Removed,
    /// All, although the name starts like that of an overloaded intrinsic.
    Always,
}

use Form::{Always, Earlier, Removed, Shorter};

const fn was(signature: &'static str) -> Form {
    Form::Was(Template(signature))
}

/// Upgraded in every release that the table describes.
const OLD: u8 = FIRST_RELEASE;

/// The first release that upgrades, what it upgrades, a common prefix, and how the names go on after it.
/// A `$` marks the end of a name.
#[rustfmt::skip]
const OLD_FORMS: &[(u8, Form, &str, &str)] = &[
    (OLD, was("anyint:0"), "", "ctlz. cttz."),
    (OLD, was("any:anyptr anyptr anyint i32 !i1"), "", "memcpy. memmove."),
    (OLD, was("any:anyptr i8 anyint i32 !i1"), "", "memset."),
    (OLD, was("anyint:anyptr !i1"), "", "objectsize."),
    (OLD, was("anyint:anyptr !i1 !i1"), "", "objectsize."),
    (OLD, was("anyptr:0 anyptr 1 i32"), "", "ptr.annotation."),
    (OLD, was(":anyptr anyptr 1 i32"), "", "var.annotation$"),
    (OLD, was("any:metadata i64 metadata metadata"), "dbg.", "value$"),
    (19, was("any:metadata"), "dbg.", "label$"),
    (19, was("any:metadata metadata metadata"), "dbg.", "addr$ declare$ value$"),
    (19, was("any:metadata metadata metadata metadata metadata metadata"), "dbg.", "assign$"),
    (OLD, Removed, "", "experimental.vector.reduce. invariant.group.barrier stackprotectorcheck"),
    (15, Earlier, "experimental.vector.", "extract. insert."),
    (16, Earlier, "", "flt.rounds"),
    (17, Earlier, "", "dbg.addr"),
    (18, was("any:p0 i1"), "", "coro.end$"),
    (19, Earlier, "experimental.vector.", "deinterleave2. interleave2. reverse. splice."),
    (20, Earlier, "", "experimental.stepvector."),
    (22, Earlier, "", "experimental.vector.partial.reduce.add vector.splice"),
    (22, Earlier, "masked.", "gather load scatter store"),
    (22, was("any:i64 any"), "lifetime.", "end start"),
    // LLVM 22 leaves such declarations behind when it upgrades the form above.
    (23, Always, "lifetime.", "end.i64$ start.i64$"),
    (23, Removed, "convert.", "from.fp16 to.fp16"),

    (OLD, Removed, "aarch64.", "neon.bfm neon.frintn neon.rbit rbit thread.pointer"),
    (16, Removed, "aarch64.sve.", "ld2 ld3 ld4 tuple."),
    (16, Removed, "aarch64.sve.", "bfdot.lane bfmlalb.lane bfmlalt.lane"),
    (20, Removed, "aarch64.", "neon.bfcvt sve.fcvt.bf16f32 sve.fcvtnt.bf16f32"),
    (22, Removed, "aarch64.sve.", "rev.nxv"),
    (23, Removed, "aarch64.", "neon.vcvtfp2hf$ neon.vcvthf2fp$ sve.bfmmla$"),

    (OLD, Removed, "amdgcn.", "alignbit"),
    (17, Removed, "amdgcn.atomic.", "dec inc"),
    (18, Removed, "amdgcn.", "ldexp."),
    (19, Removed, "amdgcn.ds.", "fadd fmax fmin"),
    (20, Removed, "amdgcn.", "flat.atomic.f global.atomic.f"),
    (22, Removed, "amdgcn.", "atomic.cond.sub atomic.csub"),
    (22, Shorter, "amdgcn.", "swmmac.i32.16x16x128.iu8 wmma.i32.16x16x64.iu8"),
    (23, Earlier, "amdgcn.wmma.", "bf16.16x16x32. bf16f32.16x16x32. f16.16x16x32. f32.16x16x32. f32.16x16x4."),

    (OLD, Removed, "arm.", "neon.bfm neon.vclz. neon.vcnt. neon.vqadd neon.vqsub rbit thread.pointer"),
    (OLD, was("v4i1:i32"), "arm.", "mve.vctp64"),
    (21, Removed, "arm.", "mve.vrintn. neon.vrint"),

    (OLD, Removed, "nvvm.", "atomic.load.add.f brev clz. h2f max. min. popc."),
    (OLD, Always, "nvvm.", "abs.i abs.ll"),
    (17, Earlier, "nvvm.", "abs.bf16 fma.rn. fmax. fmin. neg.bf16"),
    (20, Removed, "nvvm.", "bitcast. ldg.global. ptr. rotate. swap.lo.hi.b64"),
    (21, Removed, "nvvm.", "atomic.load. bar.sync barrier fabs.f"),
    (22, Removed, "nvvm.", "ex2.approx.f tanh.approx.f32"),
    (21, Earlier, "nvvm.", "cp.async.bulk. mapa.shared.cluster"),
    (21, Shorter, "nvvm.", "cp.async.bulk.tensor.g2s.im2col. cp.async.bulk.tensor.g2s.tile."),
    (23, Removed, "nvvm.atomic.", "add.gen. and.gen. cas.gen. dec.gen. exch.gen. inc.gen. max.gen. min.gen. or.gen. \
        xor.gen."),

    (17, Earlier, "riscv.", "sha256 sm3p sm4"),
    (17, was("anyint:0 0 !anyint"), "riscv.", "aes32 sm4"),
    (23, Removed, "riscv.", "clmul."),

    (16, Removed, "wasm.", "dot.i8x16.i7x16. fma. fms. laneselect."),

    (OLD, Removed, "x86.", "addcarry seh.recoverfp sse42.crc32.64.8 sse4a.movnt. subborrow.u vcvtph2ps."),
    (OLD, Removed, "x86.", "fma.vf fma4.vfmadd.s ssse3.pabs. xop.vpcmov xop.vpcom xop.vprot"),
    (OLD, Removed, "x86.sse.", "add.ss cvtsi div.ss mul.ss sqrt. storeu. sub.ss"),
    (OLD, Removed, "x86.sse2.", "add.sd cvt div.sd mul.sd padd pcmp pmax pmin pmulu.dq pshuf psll.dq psrl.dq psub \
        sqrt. store sub.sd"),
    (OLD, Removed, "x86.sse41.", "blendp movntdqa pblendw pmax pmin pmov pmuldq"),
    (OLD, Removed, "x86.avx.", "blend.p cvt movnt. sqrt.p storeu. vbroadcast vextractf128. vinsertf128. vperm"),
    (OLD, Removed, "x86.avx2.", "movntdqa pabs. padd pblend pbroadcast pcmp pmax pmin pmov pmul psll.dq psrl.dq psub \
        vbroadcast vextracti128 vinserti128 vperm2i128"),
    (OLD, Removed, "x86.avx512.", "broadcastm cmp.p cvt k mask. mask3. maskz. movntdqa padds. pbroadcast pmul pro \
        psll.dq psrl.dq psubs. ptest storent. vbroadcast.s vpsh"),
    (OLD, Always, "x86.avx512.mask.compress.", "b. d. pd. ps. q. store. w."),
    (OLD, Always, "x86.avx512.mask.expand.", "b. d. load. pd. ps. q. w."),
    (OLD, was("i64:p0"), "x86.", "rdtscp"),
    (OLD, was("i32:v4f32 v4f32"), "x86.", "sse41.ptest"),
    (OLD, was("anyvector:anyvector 1 !i32"), "x86.", "avx.dp.ps.256 avx2.mpsadbw sse41.dpp sse41.insertps \
        sse41.mpsadbw"),
    (OLD, was("i8:anyfloat 0 !i32 i8"), "x86.avx512.", "mask.cmp.p"),
    (OLD, was("i8:v8f64 v8f64 !i32 i8 !i32"), "x86.avx512.", "mask.cmp.pd.512"),
    (OLD, was("i16:v16f32 v16f32 !i32 i16 !i32"), "x86.avx512.", "mask.cmp.ps.512"),
    (OLD, was("anyfloat:0 0 0 !i8"), "x86.", "xop.vpermil2"),
    (OLD, was("anyfloat:0 0"), "x86.", "xop.vfrcz.s"),
    (16, Earlier, "x86.", "avx512bf16."),
    (22, Earlier, "x86.", "avx10.vpdp avx2.vpdp avx512.vpdp"),
    (23, Removed, "x86.bmi.", "pdep. pext."),
];

/// An upgrade that throws a declaration away and builds its calls anew, which need not have had its type.
struct Rebuild {
    /// The first release that does so.
    first: u8,
    stems: &'static str,
    /// The number of parameters that marks the old form, if the name does not.
    count: Option<usize>,
    /// The parts of the declaration's type that live on: 0 is the result, 1 the first parameter.
    kept: &'static [usize],
    /// The part that is dropped or becomes an attribute, so that its type does not matter.
    dropped: Option<usize>,
}

const fn rebuild(
    first: u8,
    stems: &'static str,
    count: Option<usize>,
    kept: &'static [usize],
    dropped: Option<usize>,
) -> Rebuild {
    Rebuild { first, stems, count, kept, dropped }
}

#[rustfmt::skip]
const REBUILT: &[Rebuild] = &[
    rebuild(OLD, "ctlz. cttz.", Some(1), &[1], None),
    rebuild(OLD, "memcpy. memmove.", Some(5), &[1, 2, 3], Some(4)),
    rebuild(OLD, "memset.", Some(5), &[1, 3], Some(4)),
    rebuild(OLD, "objectsize.", Some(2), &[0, 1], None),
    rebuild(OLD, "objectsize.", Some(3), &[0, 1], None),
    rebuild(OLD, "ptr.annotation. var.annotation$", Some(4), &[1, 2], None),
    rebuild(OLD, "dbg.value$", Some(4), &[], Some(2)),
    rebuild(15, "experimental.vector.extract.v experimental.vector.extract.nxv", None, &[0, 1], None),
    rebuild(15, "experimental.vector.insert.", None, &[1, 2], None),
    rebuild(18, "coro.end$", Some(2), &[], None),
    rebuild(19, "dbg.addr$ dbg.assign$ dbg.declare$ dbg.label$ dbg.value$", None, &[], None),
    rebuild(19, "experimental.vector.deinterleave2. experimental.vector.reverse.", None, &[1], None),
    rebuild(19, "experimental.vector.splice.", None, &[1], None),
    rebuild(19, "experimental.vector.interleave2.", None, &[0], None),
    rebuild(20, "experimental.stepvector.", None, &[0], None),
    rebuild(22, "lifetime.end lifetime.start", Some(2), &[], Some(1)),
    rebuild(22, "masked.gather masked.load", Some(4), &[], Some(2)),
    rebuild(22, "masked.scatter masked.store", Some(4), &[], Some(3)),
];

/// The upgrades that may apply to a name, which is given without its `llvm.`, each with its first release.
pub(super) fn of(name: &str) -> impl Iterator<Item = (u8, Form)> {
    let rows = OLD_FORMS.iter().filter(|row| name.strip_prefix(row.2).is_some_and(|rest| has_stem(rest, row.3)));
    rows.map(|&(first, form, ..)| (first, form))
}

/// The position of the parameter that the upgrade of an old form with `count` parameters drops.
pub(super) fn dropped_parameter(name: &str, count: usize) -> Option<usize> {
    let row = REBUILT.iter().find(|row| row.count == Some(count) && has_stem(name, row.stems))?;
    Some(row.dropped? - 1)
}

/// The releases that rebuild a call of another type than the declaration's. Each type is its result and parameters.
pub(super) fn rebuilding(name: &str, declared: &[TypeId], called: &[TypeId]) -> Releases {
    let rows = REBUILT.iter().filter(|Rebuild { stems, count, kept, .. }| {
        // A call may have the new form already, if the declaration has kept the types for that.
        let is_old = |count: usize| declared.len() == count + 1 && (called.len() == count + 1 || !kept.is_empty());
        has_stem(name, stems) && count.is_none_or(is_old) && kept.iter().all(|&at| declared.get(at) == called.get(at))
    });
    rows.fold(Releases::NONE, |all, row| all.or(since(row.first)))
}

fn has_stem(name: &str, stems: &str) -> bool {
    stems.split(' ').any(|stem| stem.strip_suffix('$').map_or(name.starts_with(stem), |whole| name == whole))
}
