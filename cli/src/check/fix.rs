//! `irlens check --fix`.

use std::collections::BTreeMap;
use std::path::Path;

use irlens_core::{Edit, Fix};

use crate::input::Input;
use crate::rewrite::{self, Encoding};
use crate::terminal::count;

/// One repair can uncover another, and a round sees no more than a thousand diagnostics for each module.
const MAX_ROUNDS: usize = 32;

/// A line that says what was done, if anything was, or else why the file could not be changed.
type Fixing = Result<Option<String>, String>;

/// Repairs a file, and gives it as it then stands.
pub fn run(
    path: &Path,
    bytes: Vec<u8>,
    open: impl Fn(Vec<u8>) -> Result<Input, String>,
) -> Result<(Input, Fixing), String> {
    let mut input = open(bytes.clone())?;
    if !input.is_text() {
        return Ok((input, Ok(None)));
    }
    let encoding = Encoding::of(&bytes, input.analysis.text());
    let (mut fixed, mut made) = (Vec::new(), 0);
    for _ in 0..MAX_ROUNDS {
        let Some((text, fixes)) = round(&mut input) else { break };
        match encoding {
            Ok(encoding) => fixed = encoding.encode(&text),
            Err(reason) => return Ok((open(bytes)?, Err(format!("{} is left as it is, since {reason}", input.name)))),
        }
        (input, made) = (open(fixed.clone())?, made + fixes);
    }
    if made == 0 {
        return Ok((input, Ok(None)));
    }
    Ok(match rewrite::replace(path, &fixed) {
        Ok(()) => {
            let done = format!("{}: {} made", input.name, count(made, "repair"));
            (input, Ok(Some(done)))
        }
        Err(error) => (open(bytes)?, Err(error)),
    })
}

/// The text with some fixes made, and how many. One that touches another waits for the next round.
fn round(input: &mut Input) -> Option<(String, usize)> {
    let (mut edits, mut made) = (BTreeMap::<u32, Edit>::new(), 0);
    input.all_modules(|input| {
        let changes_nothing = |edit: &Edit| input.analysis.text()[edit.span.range()] == edit.text;
        for Fix { edits: wanted, .. } in input.diagnostics().filter_map(|found| found.fix.as_ref()) {
            let is_free = |edit: &Edit| {
                edits.range(..=edit.span.end).next_back().is_none_or(|(_, taken)| taken.span.end < edit.span.start)
            };
            if wanted.iter().all(is_free) && !wanted.iter().all(changes_nothing) {
                edits.extend(wanted.iter().map(|edit| (edit.span.start, edit.clone())));
                made += 1;
            }
        }
    });
    (made > 0).then(|| (Edit::apply(edits.values(), input.analysis.text()), made))
}
