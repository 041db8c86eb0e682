//! The costs that users feel: making a world, a second of battle, and a frame.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use fachoda::{Battle, Frame, Mode, Renderer, Setup, TICKS_PER_S, TimeOfDay, View};

fn big_battle() -> Setup {
    let mut setup = Setup::new(Mode::KillEmAll, 1);
    setup.drones = 90;
    setup
}

fn at_the_first_clash(mut watch: impl FnMut(&Battle)) -> Battle {
    let mut battle = Battle::new(&big_battle());
    while battle.seconds() < 25.0 {
        battle.step();
        watch(&battle);
    }
    battle
}

fn simulation(criterion: &mut Criterion) {
    criterion.bench_function("new battle", |bencher| bencher.iter(|| Battle::new(black_box(&big_battle()))));
    criterion.bench_function("one second of 90 aircraft", |bencher| {
        let one_second = |battle: &mut Battle| (0..TICKS_PER_S).map(|_| battle.step().len()).sum::<usize>();
        bencher.iter_batched_ref(|| at_the_first_clash(|_| ()), one_second, BatchSize::LargeInput);
    });
}

fn picture(criterion: &mut Criterion) {
    let mut renderer = Renderer::new(&Battle::new(&big_battle()), TimeOfDay::Day);
    let battle = at_the_first_clash(|battle| renderer.observe(battle));
    let subject = battle.aircraft().iter().find(|it| it.is_alive()).expect("someone survives the first clash").id;
    let mut frame = Frame::new(1920, 1080);
    for view in [View::Cockpit, View::Chase, View::Overhead, View::Map] {
        let name = format!("1920x1080 {}", view.name());
        criterion.bench_function(&name, |bencher| bencher.iter(|| renderer.render(&battle, subject, view, &mut frame)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = simulation, picture
}
criterion_main!(benches);
