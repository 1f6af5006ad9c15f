//! Opcodes, and the keywords that modify them.

use super::vocabulary;

vocabulary! {
    Opcode {
        Ret = "ret", Br = "br", Switch = "switch", IndirectBr = "indirectbr", Invoke = "invoke", Resume = "resume",
        Unreachable = "unreachable", CleanupRet = "cleanupret", CatchRet = "catchret", CatchSwitch = "catchswitch",
        CallBr = "callbr",

        FNeg = "fneg",

        Add = "add", FAdd = "fadd", Sub = "sub", FSub = "fsub", Mul = "mul", FMul = "fmul", UDiv = "udiv",
        SDiv = "sdiv", FDiv = "fdiv", URem = "urem", SRem = "srem", FRem = "frem", Shl = "shl", LShr = "lshr",
        AShr = "ashr", And = "and", Or = "or", Xor = "xor",

        Alloca = "alloca", Load = "load", Store = "store", GetElementPtr = "getelementptr", Fence = "fence",
        CmpXchg = "cmpxchg", AtomicRmw = "atomicrmw",

        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp",
        SiToFp = "sitofp", FpTrunc = "fptrunc", FpExt = "fpext", PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr",
        IntToPtr = "inttoptr", BitCast = "bitcast", AddrSpaceCast = "addrspacecast",

        CleanupPad = "cleanuppad", CatchPad = "catchpad", ICmp = "icmp", FCmp = "fcmp", Phi = "phi", Call = "call",
        Select = "select", VaArg = "va_arg", ExtractElement = "extractelement", InsertElement = "insertelement",
        ShuffleVector = "shufflevector", ExtractValue = "extractvalue", InsertValue = "insertvalue",
        LandingPad = "landingpad", Freeze = "freeze",

        /// An instruction that could not be read. It has no operands but keeps its name.
        Error = "<error>",
    }
}

impl Opcode {
    pub fn is_terminator(self) -> bool {
        self <= Self::CallBr
    }

    pub fn is_binary(self) -> bool {
        (Self::Add..=Self::Xor).contains(&self)
    }

    pub fn is_float_arithmetic(self) -> bool {
        matches!(self, Self::FNeg | Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc..=Self::AddrSpaceCast).contains(&self)
    }

    pub fn is_eh_pad(self) -> bool {
        matches!(self, Self::LandingPad | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch)
    }

    /// The flags that may directly follow the opcode.
    pub fn leading_flags(self) -> Flags {
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::Shl | Self::Trunc => Flags::NUW | Flags::NSW,
            Self::UDiv | Self::SDiv | Self::LShr | Self::AShr => Flags::EXACT,
            Self::Or => Flags::DISJOINT,
            Self::ZExt => Flags::NNEG,
            Self::UiToFp => Flags::FAST | Flags::NNEG,
            Self::ICmp => Flags::SAMESIGN,
            Self::GetElementPtr => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Self::FCmp | Self::Select | Self::Phi | Self::Call => Flags::FAST,
            Self::FpTrunc | Self::FpExt | Self::SiToFp => Flags::FAST,
            _ if self.is_float_arithmetic() => Flags::FAST,
            _ => Flags::empty(),
        }
    }
}

bitflags::bitflags! {
    /// The keywords of an instruction or constant expression that are either there or not.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const REASSOC = 1;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const FAST = (1 << 7) - 1;
        const INBOUNDS = 1 << 7;
        const NUSW = 1 << 8;
        const NUW = 1 << 9;
        const NSW = 1 << 10;
        const EXACT = 1 << 11;
        const DISJOINT = 1 << 12;
        const NNEG = 1 << 13;
        const SAMESIGN = 1 << 14;
        const WEAK = 1 << 15;
        const VOLATILE = 1 << 16;
        const INALLOCA = 1 << 17;
        const SWIFTERROR = 1 << 18;
        /// Of a `landingpad`.
        const CLEANUP = 1 << 19;
        const TAIL = 1 << 20;
        const MUSTTAIL = 1 << 21;
        const NOTAIL = 1 << 22;
        /// The last operand of a `catchswitch` or `cleanupret` is where it unwinds to.
        const UNWINDS_TO_BLOCK = 1 << 23;
        /// An `atomicrmw` that is atomic for each lane, and not for the whole vector.
        const ELEMENTWISE = 1 << 24;
    }
}

macro_rules! flag_keywords {
    ($($keyword:literal $flag:ident,)*) => {
        impl Flags {
            /// The flags that follow an opcode, in the order in which they are printed.
            pub const KEYWORDS: &[(&str, Flags)] = &[$(($keyword, Self::$flag),)*];

            #[inline]
            pub fn from_keyword(word: &str) -> Option<Self> {
                super::position!(word.as_bytes(), &[$($keyword,)*]).map(|position| Self::KEYWORDS[position].1)
            }
        }
    };
}

flag_keywords! {
    "fast" FAST, "reassoc" REASSOC, "nnan" NNAN, "ninf" NINF, "nsz" NSZ, "arcp" ARCP, "contract" CONTRACT, "afn" AFN,
    "inbounds" INBOUNDS, "nusw" NUSW, "nuw" NUW, "nsw" NSW, "exact" EXACT, "disjoint" DISJOINT, "nneg" NNEG,
    "samesign" SAMESIGN,
}

vocabulary! {
    /// In the order of their bitcode values.
    IntPredicate {
        Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Sgt = "sgt", Sge = "sge",
        Slt = "slt", Sle = "sle",
    }
}

impl IntPredicate {
    #[inline(always)]
    pub fn is_signed(self) -> bool {
        self >= Self::Sgt
    }

    #[inline(always)]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
        }
    }
}

vocabulary! {
    /// In the order of their bitcode values.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Int(IntPredicate),
    Float(FloatPredicate),
}

impl Predicate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Int(predicate) => predicate.name(),
            Self::Float(predicate) => predicate.name(),
        }
    }
}

vocabulary! {
    /// In the order of their bitcode values, which start at 1.
    Ordering {
        Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
        AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

vocabulary! {
    /// In the order of their bitcode values.
    RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor", Max = "max",
        Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
        FMaximum = "fmaximum", FMinimum = "fminimum", FMaximumNum = "fmaximumnum", FMinimumNum = "fminimumnum",
    }
}
