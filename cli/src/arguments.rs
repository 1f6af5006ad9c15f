//! The commands and their options.

use std::path::PathBuf;

use clap::builder::RangedI64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::{bitstream, check, diff, fmt, inspect, link, passes, size};

const EXIT_STATUS: &str = "\
The format is told from the content, never the file name. `-` is standard input.

Exit status:
  0  The input has no error
  1  The input has an error, is in no known format or is past a limit
  2  The usage is wrong, or a file cannot be read";

/// Checks and explains LLVM IR, bitcode, DXIL and SPIR-V
#[derive(Parser)]
#[command(name = "irlens", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: Color,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read and verify; show diagnostics with source excerpts
    Check {
        #[command(flatten)]
        options: check::Options,
    },
    /// Lay out IR text, and keep its comments and names
    Fmt {
        #[command(flatten)]
        options: fmt::Options,
    },
    /// Show the module's summary, constants, metadata, DXIL and SPIR-V as tables
    Inspect {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        options: inspect::Options,
    },
    /// Print IR text, as the tools of the file's own version would
    Print {
        #[command(flatten)]
        source: Source,
        /// Print only the functions with this name, mangled or not: `_ZN2io4readEi`, `io::read(int)` or `read`
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
    },
    /// Show the blocks and records of bitcode, with names and bit offsets
    Bitstream {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        options: bitstream::Options,
    },
    /// Say which LLVM releases read the file, and what stops each of the others
    Versions {
        #[command(flatten)]
        source: Source,
    },
    /// Compare two modules by their structure; exit with 1 if they differ
    Diff {
        #[command(flatten)]
        options: diff::Options,
    },
    /// List what each pass of a log changed, for each function
    Passes {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        options: passes::Options,
    },
    /// Count instructions and copies for each demangled function; with two files, their growth
    Size {
        #[command(flatten)]
        options: size::Options,
    },
    /// Print a permalink that the page opens
    Link {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        options: link::Options,
    },
    /// Run `@main` or another function, and stop at undefined behaviour
    Run {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        options: crate::run::Options,
    },
    /// Serve editors: the language server, on standard input and output
    Lsp {
        /// Some editors always say so
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Explain a diagnostic's code, or list all codes
    Explain {
        /// Such as `use-not-dominated`
        code: Option<String>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// One input, and how to read it.
#[derive(Args)]
pub struct Source {
    /// The input, or `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub common: Common,
}

/// The options of every command that reads a module.
#[derive(Args)]
pub struct Common {
    #[arg(long, value_name = "N", value_parser = release_parser(), help = release_help())]
    pub llvm: Option<u8>,
    /// The input is an excerpt: take what it does not define on trust
    #[arg(long)]
    pub fragment: bool,
    /// Hold SPIR-V to the rules of this API too (vulkan1.0 to vulkan1.4)
    #[arg(long, value_name = "API")]
    pub env: Option<irlens_core::spirv::Environment>,
    /// Take only this module of an archive or pass log, counting from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub module: Option<u32>,
    /// Write one line of JSON for each file
    #[arg(long)]
    pub json: bool,
}

fn release_help() -> String {
    let (oldest, newest) = irlens_core::versions::releases().into_inner();
    format!("Judge as this LLVM release alone would ({oldest} to {newest}) [default: inferred]")
}

fn release_parser() -> RangedI64ValueParser<u8> {
    let (oldest, newest) = irlens_core::versions::releases().into_inner();
    value_parser!(u8).range(i64::from(oldest)..=i64::from(newest))
}

impl Common {
    pub fn options(&self) -> irlens_core::Options {
        let mut options = irlens_core::Options::default();
        options.env = self.env;
        (options.llvm, options.fragment) = (self.llvm, self.fragment);
        options.member = self.module.map_or(0, |number| number as usize - 1);
        options
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn apply(self) {
        match self {
            Self::Auto => {}
            Self::Always => anstream::ColorChoice::Always.write_global(),
            Self::Never => anstream::ColorChoice::Never.write_global(),
        }
    }
}
