//! What the fuzzer and the property test do with a module.

use irlens_core::run::{Motion, Run, Setup, entries};
use irlens_core::{Span, analyze};

/// Runs the first functions of a valid module briefly, looks inside and steps back. Says whether there was any to run.
pub fn run_each_function(input: &[u8]) -> bool {
    let analysis = analyze(input, Default::default());
    let entries = if analysis.is_valid() { entries(&analysis) } else { Vec::new() };
    for (index, entry) in entries.iter().take(40).enumerate() {
        let argument = |(position, parameter): (usize, &String)| match (index + position + input.len()) % 5 {
            _ if parameter.starts_with("ptr") => "[64 x i8] zeroinitializer",
            0 => "poison",
            1 => "undef",
            2 | 3 if parameter.starts_with('i') => "-1",
            _ => "zeroinitializer",
        };
        let mut setup = Setup::default();
        setup.entry = Some(entry.name.clone());
        setup.arguments = entry.parameters.iter().enumerate().map(argument).map(str::to_owned).collect();
        (setup.limits.steps, setup.limits.memory, setup.limits.depth, setup.limits.output) = (2000, 1 << 20, 50, 4096);
        let Ok(mut run) = Run::new(&analysis, &setup) else { continue };
        run.give_input(b"12 ab 3.5\n");
        run.close_input();
        run.advance(u64::MAX);
        let (ending, steps) = (run.ending().expect("the limit on steps ends each run"), run.steps());

        run.aim(Motion::Back);
        run.advance(u64::MAX);
        assert_eq!(run.steps(), steps.saturating_sub(1));
        run.stack(0..3);
        run.locals(0, Span::new(0, analysis.text().len()));
        run.objects(0..8).iter().for_each(|object| _ = run.fields(object.address, 0, 8));

        run.aim(Motion::Continue);
        run.advance(u64::MAX);
        assert_eq!(run.ending().map(|again| (again.outcome, again.result)), Some((ending.outcome, ending.result)));
    }
    !entries.is_empty()
}
