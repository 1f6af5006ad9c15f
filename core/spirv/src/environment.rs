//! The APIs whose own rules a module can be held to.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// An API that adds rules to those of SPIR-V. It is written as `vulkan1.3`, in JSON too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Environment {
    /// Vulkan 1.0, which takes SPIR-V 1.0.
    #[serde(rename = "vulkan1.0")]
    Vulkan1_0,
    /// Vulkan 1.1, which takes SPIR-V up to 1.3.
    #[serde(rename = "vulkan1.1")]
    Vulkan1_1,
    /// Vulkan 1.2, which takes SPIR-V up to 1.5.
    #[serde(rename = "vulkan1.2")]
    Vulkan1_2,
    /// Vulkan 1.3, which takes SPIR-V up to 1.6.
    #[serde(rename = "vulkan1.3")]
    Vulkan1_3,
    /// Vulkan 1.4, which takes SPIR-V up to 1.6.
    #[serde(rename = "vulkan1.4")]
    Vulkan1_4,
}

impl Environment {
    /// Each of them, oldest first.
    pub const ALL: &[Self] = &[Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3, Self::Vulkan1_4];

    pub(crate) fn vulkan_minor(self) -> u32 {
        self as u32
    }

    pub(crate) fn newest_spirv(self) -> crate::grammar::Version {
        match self {
            Self::Vulkan1_0 => [1, 0],
            Self::Vulkan1_1 => [1, 3],
            Self::Vulkan1_2 => [1, 5],
            Self::Vulkan1_3 | Self::Vulkan1_4 => [1, 6],
        }
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "vulkan1.{}", self.vulkan_minor())
    }
}

impl FromStr for Environment {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().copied().find(|environment| environment.to_string() == name);
        known.ok_or_else(|| format!("expected {}", crate::describe::either(Self::ALL)))
    }
}
