//! `irlens print`.

use std::io::{self, Write};

use irlens_report::print::{Report, heading};

use crate::check;
use crate::input::Input;
use crate::terminal::{Output, plain_lines};

pub fn run(input: &mut Input, json: bool, out: &mut Output) -> io::Result<()> {
    if json {
        return out.json(&Report::of(input));
    }
    input.each_module(|input| {
        write!(out, "{}{}", heading(input), plain_lines(input.analysis.print()))?;
        check::complain(input, out)
    })
}
