//! Calling conventions.

use std::fmt;

use irlens_base::diagnostic::Releases;

/// Any number up to [`Convention::MAX`] is a convention; some have names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Convention(pub u16);

macro_rules! conventions {
    ($($number:literal $name:literal $($constant:ident)?,)*) => {
        impl Convention {
            $($(pub const $constant: Self = Self($number);)?)*

            pub fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($number => Some($name),)*
                    _ => None,
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                const NUMBERS: &[u16] = &[$($number,)*];
                super::position!(name.as_bytes(), &[$($name,)*]).map(|position| Self(NUMBERS[position]))
            }
        }
    };
}

conventions! {
    0 "ccc" C, 8 "fastcc" FAST, 9 "coldcc" COLD, 10 "ghccc", 12 "webkit_jscc",
    13 "anyregcc", 14 "preserve_mostcc", 15 "preserve_allcc",
    16 "swiftcc", 17 "cxx_fast_tlscc", 18 "tailcc" TAIL, 19 "cfguard_checkcc", 20 "swifttailcc" SWIFT_TAIL,
    21 "preserve_nonecc", 64 "x86_stdcallcc", 65 "x86_fastcallcc", 66 "arm_apcscc", 67 "arm_aapcscc",
    68 "arm_aapcs_vfpcc", 69 "msp430_intrcc", 70 "x86_thiscallcc", 71 "ptx_kernel" PTX_KERNEL,
    72 "ptx_device" PTX_DEVICE, 75 "spir_func", 76 "spir_kernel" SPIR_KERNEL, 77 "intel_ocl_bicc" INTEL_OCL,
    78 "x86_64_sysvcc", 79 "win64cc", 80 "x86_vectorcallcc", 81 "hhvmcc", 82 "hhvm_ccc", 83 "x86_intrcc" X86_INTERRUPT,
    84 "avr_intrcc", 85 "avr_signalcc", 87 "amdgpu_vs" AMDGPU_VS, 88 "amdgpu_gs" AMDGPU_GS, 89 "amdgpu_ps" AMDGPU_PS,
    90 "amdgpu_cs" AMDGPU_CS, 91 "amdgpu_kernel" AMDGPU_KERNEL, 92 "x86_regcallcc", 93 "amdgpu_hs" AMDGPU_HS,
    95 "amdgpu_ls" AMDGPU_LS, 96 "amdgpu_es" AMDGPU_ES, 97 "aarch64_vector_pcs", 98 "aarch64_sve_vector_pcs",
    100 "amdgpu_gfx", 102 "aarch64_sme_preservemost_from_x0", 103 "aarch64_sme_preservemost_from_x2",
    104 "amdgpu_cs_chain" AMDGPU_CS_CHAIN, 105 "amdgpu_cs_chain_preserve" AMDGPU_CS_CHAIN_PRESERVE, 106 "m68k_rtdcc",
    107 "graalcc", 110 "riscv_vector_cc", 111 "aarch64_sme_preservemost_from_x1", 112 "riscv_vls_cc(32)",
    113 "riscv_vls_cc(64)", 114 "riscv_vls_cc(128)", 115 "riscv_vls_cc(256)", 116 "riscv_vls_cc(512)",
    117 "riscv_vls_cc(1024)", 118 "riscv_vls_cc(2048)", 119 "riscv_vls_cc(4096)", 120 "riscv_vls_cc(8192)",
    121 "riscv_vls_cc(16384)", 122 "riscv_vls_cc(32768)", 123 "riscv_vls_cc(65536)",
    124 "amdgpu_gfx_whole_wave" AMDGPU_GFX_WHOLE_WAVE, 125 "cheriot_compartmentcallcc",
    126 "cheriot_compartmentcalleecc", 127 "cheriot_librarycallcc",
}

impl Convention {
    pub const MAX: u16 = 1023;

    /// The releases that know it by its keyword. The others write `cc` and the number.
    pub const fn named_in(self) -> Releases {
        match self.0 {
            12 => Releases::until(17),
            102 | 103 => Releases::since(16),
            104 | 105 => Releases::since(17),
            106 | 107 => Releases::since(18),
            21 | 110 | 111 => Releases::since(19),
            112..=123 => Releases::since(21),
            124..=127 => Releases::since(22),
            _ => Releases::ALL,
        }
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "cc{}", self.0),
        }
    }
}
