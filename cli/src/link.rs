//! `irlens link`.

use std::io::{self, Write};

use clap::Args;
use irlens_core::MAX_INPUT_BYTES;
use irlens_core::permalink::{BROWSER_LIMIT, CHAT_LIMIT, Permalink};
use serde::Serialize;

use crate::Outcome;
use crate::arguments::Source;
use crate::input::{self, Input};
use crate::terminal::{Output, fail, plain};

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// The address of the page
    #[arg(long, value_name = "URL")]
    base: String,
    /// Link to a small slice that still gives the first diagnostic with this code
    #[arg(long, value_name = "CODE")]
    only: Option<String>,
    /// The tab that the page opens on
    #[arg(long, value_name = "TAB", value_parser = ["problems", "constants", "metadata", "dxil", "bitstream", "versions", "graph"])]
    tab: Option<String>,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    valid: bool,
    link: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    slice: Option<String>,
}

pub fn run(source: &Source, options: &Options, out: &mut Output, outcome: &mut Outcome) -> io::Result<()> {
    let opened = input::read(&source.file)
        .and_then(|bytes| Ok((input::open(&source.file, bytes.clone(), &source.common)?, bytes)));
    let Ok((mut input, bytes)) = opened.map_err(|failure| *outcome = failure) else { return Ok(()) };
    let mut is_fragment = source.common.fragment;
    let slice = find_slice(&mut input, options.only.as_deref(), &mut is_fragment)?;
    *outcome = input.outcome;
    if bytes.len() > MAX_INPUT_BYTES {
        return crate::check::complain(&input, out);
    }
    let mut link = match slice.clone().transpose() {
        Ok(Some(slice)) => Permalink::new(slice),
        Ok(None) => whole_file(source, bytes),
        Err(reason) => {
            *outcome = fail(format_args!("{} {reason}", input.name));
            return Ok(());
        }
    };
    link.env = source.common.env;
    (link.llvm, link.fragment, link.tab) = (source.common.llvm, is_fragment, options.tab.clone().unwrap_or_default());
    let link = format!("{}#{}", plain(options.base.split('#').next().unwrap_or_default()), link.encode());
    if link.len() > CHAT_LIMIT {
        let (trouble, limit) = match link.len() {
            ..=BROWSER_LIMIT => ("chat tools often cut those", CHAT_LIMIT),
            _ => ("Firefox opens none", BROWSER_LIMIT),
        };
        _ = writeln!(io::stderr(), "note: the link has {} characters, and {trouble} over {limit}", link.len());
    }
    if source.common.json {
        return out.json(&Report {
            file: &input.name,
            valid: *outcome == Outcome::Valid,
            link,
            slice: slice.and_then(Result::ok),
        });
    }
    writeln!(out, "{link}")
}

/// The link holds the file's name, but not the folders that lead to it.
fn whole_file(source: &Source, bytes: Vec<u8>) -> Permalink {
    let mut link = Permalink::new(bytes);
    let name = source.file.file_name().filter(|&name| name != "-");
    link.name = name.map_or_else(String::new, |name| name.to_string_lossy().into_owned());
    link.module = source.common.module.map_or(0, |number| number - 1);
    link
}

/// Checks every module, and slices the first that has the code. The error says why there is no slice.
fn find_slice(
    input: &mut Input,
    code: Option<&str>,
    is_fragment: &mut bool,
) -> io::Result<Option<Result<String, String>>> {
    let mut slice = None;
    input.each_module(|input| -> io::Result<()> {
        let index = input.analysis.diagnostics().iter().position(|found| Some(found.code.as_str()) == code);
        if let Some(index) = index.filter(|_| slice.is_none()) {
            (slice, *is_fragment) = (Some(input.analysis.slice(index)), input.analysis.is_fragment());
        }
        Ok(())
    })?;
    Ok(code.map(plain).map(|code| match slice {
        Some(Some(slice)) => Ok(slice),
        Some(None) => Err(format!("has no part that gives `{code}` on its own; link to the whole file")),
        None => Err(format!("has no diagnostic with the code `{code}`; `irlens check` shows those that it has")),
    }))
}
