use irlens_core::run::{Motion, Outcome, Run, Setup, Status};
use irlens_core::{Analysis, Span, analyze};

const TEXT: &str = "%Pair = type { i8, i32 }
declare ptr @malloc(i64)
declare i32 @getchar()
declare i32 @putchar(i32)
define i32 @twice(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
}
define i32 @main() {
entry:
  %pairs = call ptr @malloc(i64 16)
  %field = getelementptr %Pair, ptr %pairs, i64 1, i32 1
  %first = call i32 @getchar()
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = call i32 @twice(i32 %i)
  store i32 %next, ptr %field
  %echo = call i32 @putchar(i32 %first)
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
";

fn start(analysis: &Analysis) -> Run<'_> {
    let mut run = Run::new(analysis, &Setup::default()).unwrap();
    run.give_input(b"x");
    run
}

/// The instruction at which it pauses.
fn go(run: &mut Run<'_>, motion: Motion) -> &'static str {
    run.aim(motion);
    while run.advance(2) == Status::Running {}
    run.stack(0..1).first().map_or("", |frame| &TEXT[frame.span.unwrap().range()])
}

fn locals(run: &Run<'_>, frame: usize) -> Vec<String> {
    run.locals(frame, Span::new(0, TEXT.len())).iter().map(|local| format!("{} {}", local.name, local.value)).collect()
}

#[test]
fn steps_in_over_out_and_back() {
    let analysis = analyze(TEXT, Default::default());
    let mut run = start(&analysis);
    run.set_breakpoints(&[TEXT.find("  %i = phi").unwrap() as u32]);
    assert_eq!(go(&mut run, Motion::Continue), "%next = call i32 @twice(i32 %i)");
    assert_eq!(go(&mut run, Motion::In), "%sum = add i32 %n, %n");
    assert_eq!((run.depth(), locals(&run, 0)), (2, vec!["%n 1".to_owned()]));
    assert_eq!(locals(&run, 1)[2..], ["%first 120", "%i 1"]);
    assert_eq!(go(&mut run, Motion::Out), "store i32 %next, ptr %field");
    assert_eq!(go(&mut run, Motion::Continue), "%next = call i32 @twice(i32 %i)");
    assert_eq!(go(&mut run, Motion::Over), "store i32 %next, ptr %field");
    assert_eq!(go(&mut run, Motion::Back), "ret i32 %sum");
    assert_eq!(locals(&run, 0), ["%n 2", "%sum 4"]);
}

#[test]
fn a_step_back_undoes_the_end_and_the_output() {
    let analysis = analyze(TEXT, Default::default());
    let mut run = start(&analysis);
    go(&mut run, Motion::Continue);
    assert_eq!((run.ending().unwrap().status, run.stdout()), (Some(8), &b"xxx"[..]));
    let path = run.path(TEXT.find("done:").unwrap() as u32);
    assert_eq!(
        path.iter().map(|edge| (edge.from, edge.to, edge.count)).collect::<Vec<_>>(),
        [(0, 1, 1), (1, 1, 2), (1, 2, 1)]
    );
    while !go(&mut run, Motion::Back).starts_with("%echo") {}
    assert_eq!((run.ending(), run.stdout()), (None, &b"xx"[..]));

    let block = &run.objects(0..1)[0];
    let fields: Vec<_> = run.fields(block.address, 0, 9).iter().map(|it| format!("{} {}", it.path, it.value)).collect();
    assert_eq!(block.ty.as_deref(), Some("%Pair"));
    assert_eq!(fields, ["[0].0 undef", "[0].1 undef", "[1].0 undef", "[1].1 8"]);
}

#[test]
fn an_endless_loop_gives_way_and_then_stops() {
    let analysis =
        analyze("define void @main() {\n  br label %again\nagain:\n  br label %again\n}", Default::default());
    let mut setup = Setup::default();
    setup.limits.steps = 50_000;
    let mut run = Run::new(&analysis, &setup).unwrap();
    assert_eq!((run.advance(1000), run.steps()), (Status::Running, 1000));
    assert_eq!((run.advance(u64::MAX), run.ending().unwrap().outcome), (Status::Ended, Outcome::Stopped));
    for steps in [49_999, 49_998] {
        run.aim(Motion::Back);
        assert_eq!((run.advance(u64::MAX), run.steps()), (Status::Paused, steps));
    }
}
