//! `irlens print`.

use std::io::{self, Write};

use irlens_report::print::{Report, absence, text};

use crate::check;
use crate::input::{self, Input};
use crate::terminal::{Output, plain_lines};

pub fn run(input: &mut Input, function: Option<&str>, json: bool, out: &mut Output) -> io::Result<()> {
    if let Some(reason) = function.and_then(|name| absence(input, name)) {
        return input::refuse(input, &reason);
    }
    if json {
        return out.json(&Report::of(input, function));
    }
    input.each_module(|input| {
        text(input, function).iter().try_for_each(|part| out.write_all(plain_lines(part).as_bytes()))?;
        check::complain(input, out)
    })
}
