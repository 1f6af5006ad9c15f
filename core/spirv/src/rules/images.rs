//! Rules for image types, for the instructions on images, and for their optional operands.

use super::Checker;
use super::fault::{Checked, ensure, fault};
use super::operation::Operation;
use crate::describe::{counted, either_of};
use crate::grammar::{self, Capability, Dim, ImageFormat, ImageOperands as Extra, op};
use crate::module::Instruction;
use crate::types::may_equal;

/// The dimensions that have mip levels.
const WITH_LEVELS: &[u32] = &[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::Cube];

/// An `OpTypeImage`.
#[derive(Clone, Copy)]
struct Image<'a> {
    ty: Instruction<'a>,
    dim: u32,
    is_arrayed: bool,
    is_multisampled: bool,
    /// 1 for use with a sampler, 2 for storage, 0 if that is known only at run time.
    sampled: u32,
}

impl<'a> Image<'a> {
    fn of(ty: Instruction<'a>) -> Self {
        let ty = if ty.is(op::TypeSampledImage) { ty.def(2) } else { ty };
        Self { ty, dim: ty.word(3), is_arrayed: ty.word(5) == 1, is_multisampled: ty.word(6) == 1, sampled: ty.word(7) }
    }

    /// How many coordinates a place within one layer takes.
    fn axes(self) -> u64 {
        match self.dim {
            Dim::Dim1D | Dim::Buffer => 1,
            Dim::Dim3D | Dim::Cube => 3,
            _ => 2,
        }
    }

    /// The image is operand 0.
    fn expect(self, it: Operation<'_>, holds: bool, wanted: impl std::fmt::Display) -> Checked {
        if holds {
            return Ok(());
        }
        Err(fault!(IMAGE, it.at(0), "{it} needs {wanted}, but {} is of type {}", it.arg(0), self.ty)
            .with(self.ty.range(), "the type"))
    }

    fn expect_dim(self, it: Operation<'_>, dims: &[u32]) -> Checked {
        if dims.contains(&self.dim) {
            Ok(())
        } else {
            self.expect(it, false, format_args!("an image that is {}", either_of("Dim", dims)))
        }
    }
}

/// How an instruction gets at texels.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    ImplicitLod,
    ExplicitLod,
    Gather,
    Fetch,
    Read,
    Write,
}

impl Way {
    /// With whether the last coordinate divides the others.
    fn of(opcode: u16) -> Option<(Self, bool)> {
        Some(match opcode {
            op::ImageSampleImplicitLod | op::ImageSampleDrefImplicitLod => (Self::ImplicitLod, false),
            op::ImageSparseSampleImplicitLod | op::ImageSparseSampleDrefImplicitLod => (Self::ImplicitLod, false),
            op::ImageSampleProjImplicitLod | op::ImageSampleProjDrefImplicitLod => (Self::ImplicitLod, true),
            op::ImageSampleExplicitLod | op::ImageSampleDrefExplicitLod => (Self::ExplicitLod, false),
            op::ImageSparseSampleExplicitLod | op::ImageSparseSampleDrefExplicitLod => (Self::ExplicitLod, false),
            op::ImageSampleProjExplicitLod | op::ImageSampleProjDrefExplicitLod => (Self::ExplicitLod, true),
            op::ImageGather | op::ImageDrefGather | op::ImageSparseGather | op::ImageSparseDrefGather => {
                (Self::Gather, false)
            }
            op::ImageFetch | op::ImageSparseFetch => (Self::Fetch, false),
            op::ImageRead | op::ImageSparseRead => (Self::Read, false),
            op::ImageWrite => (Self::Write, false),
            _ => return None,
        })
    }
}

impl<'a> Checker<'a> {
    pub(super) fn image_type(&self, ty: Instruction<'a>) -> Checked {
        for (word, name, most) in [(4, "depth", 2), (5, "arrayed", 1), (6, "multisampled", 1), (7, "sampled", 2)] {
            ensure!(
                ty.word(word) <= most,
                TYPE,
                ty.at(word),
                "the `{name}` operand of an image is at most {most}, not {}",
                ty.word(word)
            );
        }
        let image = Image::of(ty);
        if ty.def(2).is(op::TypeInt) && ty.def(2).width() == 64 {
            self.features.require(&[Capability::Int64ImageEXT], ty.at(2), "an image of 64-bit integers")?;
        }
        if matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT) {
            ensure!(image.sampled == 2, TYPE, ty.at(7), "an attachment is read without a sampler, so this must be 2");
            ensure!(ty.word(8) == ImageFormat::Unknown, TYPE, ty.at(8), "an attachment's format must be `Unknown`");
        } else if image.is_multisampled && image.sampled == 2 {
            self.features.require(&[Capability::StorageImageMultisample], ty.at(6), "a multisampled storage image")?;
        }
        Ok(())
    }

    pub(super) fn image(&self, it: Operation<'a>) -> Checked {
        if let Some((way, is_projective)) = Way::of(it.opcode) {
            return self.texel_access(it, way, is_projective);
        }
        if !(op::ImageTexelPointer..=op::ImageQuerySamples).contains(&it.opcode) {
            return Ok(());
        }
        let (image, result) = (Image::of(it.ty(0)), it.result_type());
        match it.opcode {
            op::SampledImage => {
                // Whether it is a depth image may differ.
                let same = |word| image.ty.word(word) == result.def(2).word(word);
                it.expect(0, [2, 3, 5, 6, 7, 8, 9].into_iter().all(same), format_args!("of type {}", result.def(2)))?;
                image.expect(it, image.dim != Dim::SubpassData, "an image that is no attachment")
            }
            op::Image => it.expect_result(result == image.ty, format_args!("the image in its operand, {}", image.ty)),
            op::ImageTexelPointer => texel_pointer(it),
            op::ImageQuerySizeLod | op::ImageQuerySize => {
                if it.opcode == op::ImageQuerySizeLod {
                    image.expect_dim(it, WITH_LEVELS)?;
                    image.expect(it, !image.is_multisampled, "an image that is not multisampled")?;
                } else {
                    image.expect_dim(it, &[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::Cube, Dim::Rect, Dim::Buffer])?;
                    let has_levels = WITH_LEVELS.contains(&image.dim) && !image.is_multisampled && image.sampled == 1;
                    image.expect(
                        it,
                        !has_levels,
                        "an image without mip levels (`OpImageQuerySizeLod` is for the others)",
                    )?;
                }
                let count = image.axes() - u64::from(image.dim == Dim::Cube) + u64::from(image.is_arrayed);
                it.expect_result(
                    may_equal(result.count(), Some(count)),
                    format_args!("{}, for {}", counted(count, "integer"), image.ty),
                )
            }
            op::ImageQueryLod => image.expect_dim(it, WITH_LEVELS).and_then(|()| coordinates(it, image.axes())),
            op::ImageQueryLevels => image.expect_dim(it, WITH_LEVELS),
            op::ImageQuerySamples => {
                image.expect(it, image.dim == Dim::Dim2D && image.is_multisampled, "a multisampled 2D image")
            }
            _ => Ok(()),
        }
    }

    fn texel_access(&self, it: Operation<'a>, way: Way, is_projective: bool) -> Checked {
        let (image, result) = (Image::of(it.ty(0)), it.result_type());
        let (texel, sampled_type) =
            (if way == Way::Write { it.ty(2) } else { result.member(1).unwrap_or(result) }, image.ty.def(2));
        if !sampled_type.is(op::TypeVoid) && texel.scalar() != sampled_type {
            let wanted = format_args!("made of the image's sampled type, {sampled_type}");
            return if way == Way::Write { it.expect(2, false, wanted) } else { it.expect_result(false, wanted) };
        }
        match way {
            Way::ImplicitLod | Way::ExplicitLod | Way::Gather => {
                image.expect(it, !image.is_multisampled, "an image that is not multisampled")?
            }
            Way::Fetch => {
                image.expect(it, image.sampled == 1 && image.dim != Dim::Cube, "a sampled image that is no cube")?
            }
            Way::Read | Way::Write => self.storage_access(it, image, way)?,
        }
        if way == Way::Gather {
            image.expect_dim(it, &[Dim::Dim2D, Dim::Cube, Dim::Rect])?;
        }
        if is_projective {
            image.expect_dim(it, &[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::Rect])?;
            image.expect(it, !image.is_arrayed, "an image that is not arrayed")?;
        }
        if it.opcode == op::ImageSampleExplicitLod && !self.features.allows(&[Capability::Kernel]) {
            it.expect(1, it.ty(1).scalar().is(op::TypeFloat), "made of floats outside kernels")?;
        }
        // A storage cube's layer and face share a coordinate.
        let is_face = image.dim == Dim::Cube && matches!(way, Way::Read | Way::Write);
        coordinates(
            it,
            if is_face { 3 } else { image.axes() + u64::from(image.is_arrayed) + u64::from(is_projective) },
        )?;
        self.image_operands(it, image, way, texel)
    }

    fn storage_access(&self, it: Operation<'a>, image: Image<'a>, way: Way) -> Checked {
        image.expect(it, image.sampled != 1, "a storage image")?;
        let is_attachment =
            image.dim == Dim::TileImageDataEXT || image.dim == Dim::SubpassData && it.opcode != op::ImageRead;
        image.expect(it, !is_attachment, "an image that is no attachment")?;
        let place = it.arg(1);
        let is_here = place.is(op::ConstantNull)
            || place.is(op::ConstantComposite) && (3..5).all(|word| place.def(word).fixed() == Some(0));
        it.expect(
            1,
            is_here || image.dim != Dim::SubpassData,
            "the constant (0, 0), since an attachment is read at the fragment's own place",
        )?;
        let needs = match image.dim {
            _ if image.sampled != 2 => None,
            Dim::Dim1D => Some(Capability::Image1D),
            Dim::Rect => Some(Capability::ImageRect),
            Dim::Buffer => Some(Capability::ImageBuffer),
            Dim::Cube if image.is_arrayed => Some(Capability::ImageCubeArray),
            Dim::Dim2D if image.is_arrayed && image.is_multisampled => Some(Capability::ImageMSArray),
            _ => None,
        };
        self.features.require(needs.as_slice(), it.at(0), format_args!("{it} on {}", image.ty))?;
        if self.is_vulkan() && image.ty.word(8) == ImageFormat::Unknown && image.dim != Dim::SubpassData {
            let needs = if way == Way::Write {
                Capability::StorageImageWriteWithoutFormat
            } else {
                Capability::StorageImageReadWithoutFormat
            };
            self.features.require(&[needs], it.at(0), format_args!("{it} on an image of unknown format"))?;
        }
        Ok(())
    }

    fn image_operands(&self, it: Operation<'a>, image: Image<'a>, way: Way, texel: Instruction<'a>) -> Checked {
        let first =
            it.operands().iter().position(|operand| matches!(operand.kind, grammar::Kind::Enum(_))).unwrap_or(it.len());
        let (mask, at) = (it.word(first), it.at(first));
        let has = |bits: u32| mask & bits != 0;
        ensure!(
            !image.is_multisampled || has(Extra::Sample),
            IMAGE,
            it.whole(),
            "{it} on a multisampled image needs the `Sample` operand"
        );
        ensure!(
            way != Way::ExplicitLod || has(Extra::Lod) != has(Extra::Grad),
            IMAGE,
            at,
            "{it} needs either `Lod` or `Grad`"
        );
        let offsets = mask & (Extra::ConstOffset | Extra::Offset | Extra::ConstOffsets | Extra::Offsets);
        ensure!(offsets.count_ones() <= 1, IMAGE, at, "{it} takes only one kind of offset");
        let Some(extras) = grammar::table("ImageOperands").and_then(|table| table.explain(mask)) else { return Ok(()) };
        let mut operand = first + 1;
        for extra in extras {
            let name = extra.name;
            ensure!(self.takes(way, extra.value, mask), IMAGE, at, "{it} cannot take the `{name}` operand");
            let suits_image = match extra.value {
                Extra::Bias | Extra::Lod | Extra::MinLod => WITH_LEVELS.contains(&image.dim) && !image.is_multisampled,
                Extra::ConstOffset | Extra::Offset | Extra::ConstOffsets | Extra::Offsets => image.dim != Dim::Cube,
                Extra::Sample => image.is_multisampled,
                _ => true,
            };
            if !suits_image {
                return Err(fault!(IMAGE, at, "`{name}` does not apply to an image of type {}", image.ty)
                    .with(image.ty.range(), "the type"));
            }
            match extra.value {
                Extra::MakeTexelAvailable | Extra::MakeTexelVisible => {
                    ensure!(has(Extra::NonPrivateTexel), IMAGE, at, "`{name}` needs `NonPrivateTexel` too");
                    self.memory_scope(it, operand)?;
                }
                Extra::SignExtend | Extra::ZeroExtend => {
                    ensure!(texel.scalar().is(op::TypeInt), IMAGE, at, "`{name}` is for integer texels, not {texel}");
                    let is_signed = texel.scalar().word(3) == 1;
                    ensure!(
                        extra.value == Extra::SignExtend || !is_signed,
                        IMAGE,
                        at,
                        "`{name}` is for unsigned texels, not {texel}"
                    );
                }
                kind => (operand..operand + extra.parameters.len())
                    .try_for_each(|operand| extra_type(it, operand, kind, image, way))?,
            }
            operand += extra.parameters.len();
        }
        Ok(())
    }

    fn takes(&self, way: Way, extra: u32, mask: u32) -> bool {
        let gathers_levels = way == Way::Gather && self.features.allows(&[Capability::ImageGatherBiasLodAMD]);
        match (extra, way) {
            (Extra::Bias, _) => way == Way::ImplicitLod || gathers_levels,
            (Extra::Lod, Way::Read | Way::Write) => self.features.allows(&[Capability::ImageReadWriteLodAMD]),
            (Extra::Lod, _) => matches!(way, Way::ExplicitLod | Way::Fetch) || gathers_levels,
            (Extra::Grad, _) => way == Way::ExplicitLod,
            (Extra::Offset, _) => way == Way::Gather || !self.is_vulkan(),
            (Extra::ConstOffsets, _) => way == Way::Gather,
            (Extra::Sample, _) => matches!(way, Way::Fetch | Way::Read | Way::Write),
            (Extra::MinLod, _) => way == Way::ImplicitLod || mask & Extra::Grad != 0,
            (Extra::MakeTexelAvailable, _) => way == Way::Write,
            (Extra::MakeTexelVisible, _) => way == Way::Read,
            _ => true,
        }
    }
}

fn extra_type(it: Operation<'_>, operand: usize, extra: u32, image: Image<'_>, way: Way) -> Checked {
    let ty = it.ty(operand);
    let (scalar, count) = match extra {
        Extra::Lod if matches!(way, Way::Fetch | Way::Read | Way::Write) => (op::TypeInt, 1),
        Extra::Bias | Extra::Lod | Extra::MinLod => (op::TypeFloat, 1),
        Extra::Grad => (op::TypeFloat, image.axes()),
        Extra::ConstOffset | Extra::Offset => (op::TypeInt, image.axes()),
        Extra::Sample => (op::TypeInt, 1),
        Extra::ConstOffsets => {
            let pair = ty.element();
            let fits = ty.is(op::TypeArray)
                && may_equal(ty.count(), Some(4))
                && pair.count() == Some(2)
                && pair.scalar().is_int32();
            return it.expect(
                operand,
                fits && it.arg(operand).is_constant(),
                "a constant array of four pairs of 32-bit integers",
            );
        }
        _ => return Ok(()),
    };
    let fits = ty.is_made_of(scalar) && ty.width() == 32 && may_equal(ty.count(), Some(count));
    let noun = if scalar == op::TypeInt { "integer" } else { "float" };
    it.expect(operand, fits, format_args!("{count} × 32-bit {noun}"))?;
    it.expect(operand, extra != Extra::ConstOffset || it.arg(operand).is_constant(), "a constant")
}

fn coordinates(it: Operation<'_>, least: u64) -> Checked {
    it.expect(
        1,
        it.ty(1).count().is_none_or(|count| count >= least),
        format_args!("a vector of at least {least} components for this image"),
    )
}

fn texel_pointer(it: Operation<'_>) -> Checked {
    let image = Image::of(it.ty(0).def(3));
    if !image.ty.exists() {
        return Ok(());
    }
    let sampled_type = image.ty.def(2);
    let fits = it
        .result_type()
        .pointee()
        .is_none_or(|texel| texel == sampled_type || texel.is_vector() && texel.width() == 16);
    it.expect_result(fits, format_args!("a pointer to the image's sampled type, {sampled_type}"))?;
    image.expect(
        it,
        !matches!(image.dim, Dim::SubpassData | Dim::TileImageDataEXT),
        "an image that is no attachment",
    )?;
    let count = image.axes() + u64::from(image.is_arrayed && image.dim != Dim::Cube);
    it.expect(1, may_equal(it.ty(1).count(), Some(count)), format_args!("{count} × integer for this image"))?;
    it.expect(
        2,
        image.is_multisampled || it.arg(2).fixed() == Some(0),
        "the constant 0, since the image is not multisampled",
    )
}
