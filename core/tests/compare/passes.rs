use irlens_core::compare::{Extent, Passes, Status, Timeline};

use crate::{differing, read};

pub fn dump(title: &str, body: &str) -> String {
    format!("; *** IR Dump After {title} ***\n{body}")
}

pub fn module(title: &str, body: &str) -> String {
    dump(&format!("{title} on [module]"), &format!("; ModuleID = 'm'\n{body}"))
}

/// `@name`, with these instructions. The last gives its result.
pub fn function(name: &str, instructions: &[&str]) -> String {
    let lines: String = instructions.iter().map(|line| format!("  {line}\n")).collect();
    let result = instructions.last().map_or("%x", |last| last.split(' ').next().unwrap());
    format!("define i8 @{name}(i8 %x) {{\n{lines}  ret i8 {result}\n}}\n")
}

fn timeline(log: &str) -> Timeline {
    Passes::of(&read(log)).unwrap().timeline()
}

fn changing(timeline: &Timeline) -> Vec<&str> {
    timeline.passes.iter().filter(|pass| pass.changed).map(|pass| &*pass.name).collect()
}

fn sample() -> String {
    let g = function("g", &[]);
    [
        module("Start", &(function("f", &["%a = mul i8 %x, 2", "%b = add i8 %a, 0"]) + &g)),
        dump("Idle on f", &function("f", &["%a = mul i8 %x, 2", "%b = add i8 %a, 0"])),
        dump("Idle on g", &g),
        dump("Combine on f", &function("f", &["%a = shl i8 %x, 1"])),
        dump("Flags on (f)", &function("f", &["%a = shl nuw i8 %x, 1"])),
        module("Idle", &(function("f", &["%a = shl nuw i8 %x, 1"]) + &g)),
        module("Prune", &function("f", &["%a = shl nuw i8 %x, 1"])),
    ]
    .concat()
}

#[test]
fn each_function_lists_the_passes_that_changed_it() {
    let analysis = read(sample());
    let passes = Passes::of(&analysis).unwrap();
    let timeline = passes.timeline();
    assert_eq!(changing(&timeline), ["Combine", "Flags", "Prune"]);
    assert_eq!(timeline.passes.iter().map(|it| &*it.on).collect::<Vec<_>>()[..5], ["[module]", "f", "g", "f", "f"]);
    let [f, g] = &timeline.functions[..] else { panic!() };
    let steps: Vec<_> = f.steps.iter().map(|it| (it.pass, it.lines_added, it.lines_removed, it.instructions)).collect();
    assert_eq!((f.instructions, steps), (3, vec![(3, 1, 2, 2), (4, 1, 1, 2)]));
    assert_eq!(differing(&passes.rows(&f.steps[1])), ["- %a = shl i8 %x, 1", "+ %a = shl «nuw» i8 %x, 1"]);
    assert_eq!((g.steps[0].pass, g.steps[0].status), (6, Status::Removed));
}

#[test]
fn a_line_is_traced_to_the_pass_that_brought_it_in() {
    let (log, analysis) = (sample(), read(sample()));
    let passes = Passes::of(&analysis).unwrap();
    let timeline = passes.timeline();
    let origin = |offset: usize| passes.origin(&timeline, offset as u32).map(|it| (it.added_by, it.changed_by));
    assert_eq!(origin(log.rfind("shl").unwrap()), Some((Some(0), Some(1))));
    assert_eq!(origin(log.find("  %a = shl").unwrap()), Some((Some(0), None)));
    assert_eq!(origin(log.rfind("define").unwrap()), Some((None, None)));
    assert_eq!(origin(log.find("Combine").unwrap()), None);
    assert_eq!(timeline.pass_at(log.find("shl").unwrap() as u32), Some(3));
}

#[test]
fn the_numbers_of_metadata_depend_on_what_is_printed() {
    let f = |number| function("f", &[&format!("%a = add i8 %x, 1, !note !{number}")]);
    let log = module("A", &(f(7) + "!7 = !{}\n")) + &dump("B on f", &f(0)) + &dump("C on f", &f(1));
    assert_eq!(changing(&timeline(&log)), ["C"]);
}

#[test]
fn loop_passes_are_included() {
    let blocks = |step| {
        format!(
            "head:\n  %i = phi i8 [ 0, %entry ], [ %n, %head ]\n  %n = add {step}\n  br i1 %c, label %head, label %done\n"
        )
    };
    let (entry, done) = ("entry:\n  br label %head\n", "done:\n  ret void\n");
    let whole = |title, step| dump(title, &format!("define void @f(i1 %c) {{\n{entry}\n{}\n{done}}}\n", blocks(step)));
    let part = |pass, step| {
        let body = format!("\n; Preheader:\n{entry}\n; Loop:\n{}\n; Exit blocks\n{done}", blocks(step));
        dump(&format!("{pass} on loop %head in function f"), &body)
    };
    let (old, new, newer) = ("i8 %i, 1", "nuw i8 %i, 1", "nuw i8 %i, 2");
    let log = [
        whole("A on f", old),
        part("B", old),
        part("C", new),
        part("D", new),
        part("E", newer),
        whole("F on f", newer),
    ];
    let analysis = read(log.concat());
    let passes = Passes::of(&analysis).unwrap();
    let timeline = passes.timeline();
    assert_eq!(changing(&timeline), ["C", "E"]);
    let step = &timeline.functions[0].steps[0];
    assert_eq!(
        (step.extent, differing(&passes.rows(step))),
        (Extent::Loop, vec!["- %n = add i8 %i, 1".to_owned(), "+ %n = add «nuw» i8 %i, 1".to_owned()])
    );
}

#[test]
fn a_log_of_changes_is_taken_at_its_word() {
    let f = |instruction| function("f", &[instruction]);
    let log = format!(
        "*** IR Dump At Start ***\n; ModuleID = 'm'\n{}*** IR Dump After A on f omitted because no change ***\n\
         *** IR Dump After B on f ***\n{}*** IR Pass PassManager<Function> on f ignored ***\n",
        f("%a = add i8 %x, 1"),
        f("%a = add i8 %x, 2")
    );
    let timeline = timeline(&log);
    assert_eq!((timeline.passes.len(), changing(&timeline)), (3, vec!["B"]));
}

#[test]
fn a_dump_from_before_a_pass_shows_the_work_of_the_last() {
    let log = [("A", "1"), ("B", "2"), ("C", "2")].map(|(pass, value)| {
        dump(&format!("{pass} on f"), &function("f", &[&format!("%a = add i8 %x, {value}")])).replace("After", "Before")
    });
    assert_eq!(changing(&timeline(&log.concat())), ["A"]);
}

#[test]
fn broken_dumps_are_marked_and_a_cut_one_is_no_change() {
    let log = sample().replacen("shl i8 %x", "shl i8 %y", 1);
    let broken: Vec<_> = timeline(&log).passes.iter().map(|pass| pass.is_broken).collect();
    assert_eq!(broken, [false, false, false, true, false, false, false]);
    let log = sample();
    let cut = timeline(&log[..log.find("nuw").unwrap()]);
    assert!(cut.is_cut && cut.passes.iter().all(|pass| !pass.is_broken));
    assert_eq!(changing(&cut), ["Combine"]);
}
