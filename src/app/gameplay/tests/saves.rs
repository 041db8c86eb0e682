//! Saving a game and taking it up again.

use glam::Vec3;

use super::*;
use crate::battle::Setup;
use crate::platform::disk;

#[test]
fn a_resumed_game_reaches_the_same_state_as_an_unbroken_one() {
    let home = tempfile::tempdir().unwrap();
    let flown = |mode, respawn| Setup { respawn, player: Some(Default::default()), ..Setup::new(mode, 7) };
    let missions = mission::all_built_in().iter().map(|it| (Setup::of_mission(it.clone(), 7), 27.0));
    let setups =
        [(flown(Mode::Campaign, false), 130.0), (flown(Mode::KillEmAll, true), 31.3)].into_iter().chain(missions);
    for (setup, seconds) in setups {
        let mut unbroken = Gameplay::new(&Options::new(setup));
        unbroken.act(Control::FlySortie);
        play(&mut unbroken, seconds, Held::default());
        play(&mut unbroken, 0.2, Held { stick: Vec3::X, trigger: true, ..Held::default() });
        unbroken.move_mouse(vec2(40.0, -30.0));
        let resumed =
            Gameplay::resume(&*disk(), &unbroken.save(&Folders::under(home.path())).unwrap(), &Content::built_in())
                .unwrap();
        let [unbroken, resumed] = [unbroken, resumed].map(|mut it| {
            (0..120).for_each(|_| it.fly_tick(&Held::default()));
            it.act(Control::FlySortie);
            (0..2400).for_each(|_| it.fly_tick(&Held::default()));
            (
                it.live().unwrap().session.state_hash(),
                it.battle().score(|_| true),
                it.battle().script().map(|it| it.objective),
            )
        });
        assert_eq!(unbroken, resumed);
    }
}

#[test]
fn a_watched_duel_that_was_saved_flies_on() {
    let home = tempfile::tempdir().unwrap();
    let round = crate::battle::duel::Round {
        entrants: ["ace", "rookie"].map(|it| it.parse().unwrap()),
        number: 0,
        format: Default::default(),
    };
    let mut unbroken = Gameplay::new(&Options::new(Setup::of_round(round, 3)));
    play(&mut unbroken, 2.0, Held::default());
    let mut resumed =
        Gameplay::resume(&*disk(), &unbroken.save(&Folders::under(home.path())).unwrap(), &Content::built_in())
            .unwrap();
    [&mut unbroken, &mut resumed].into_iter().for_each(|it| (0..300).for_each(|_| it.fly_tick(&Held::default())));
    assert_eq!(unbroken.live().unwrap().session.state_hash(), resumed.live().unwrap().session.state_hash());
}

#[test]
fn a_save_that_names_what_it_lacks_or_holds_no_number_is_refused() {
    let home = tempfile::tempdir().unwrap();
    type Spoil = fn(&mut Gameplay);
    let spoils: [(Spoil, &str); 3] = [
        (|it| it.pilot_mut().target = Some(crate::sim::AircraftId(99)), "number 99 of 3 aircraft"),
        (|it| it.battle_mut().world.aircraft[0].pose.position.z = 5e7, "a place makes no sense"),
        (|it| it.battle_mut().world.aircraft[0].fuel_kg = f32::NAN, "NaN"),
    ];
    for (spoil, reason) in spoils {
        let mut gameplay = game(Mode::KillEmAll, 2, |_| ());
        spoil(&mut gameplay);
        let path = gameplay.save(&crate::formats::Folders::under(home.path())).unwrap();
        assert!(
            format!("{:#}", Gameplay::resume(&*disk(), &path, &Content::built_in()).err().unwrap()).contains(reason),
            "{reason}"
        );
    }
}
