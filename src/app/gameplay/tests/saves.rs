//! Saving a game and taking it up again.

use super::*;

#[test]
fn a_resumed_game_reaches_the_same_state_as_an_unbroken_one() {
    let home = tempfile::tempdir().unwrap();
    let flown = |mode, respawn| Setup { respawn, player: Some(Default::default()), ..Setup::new(mode, 7) };
    let missions = mission::all().iter().map(|it| (Setup::of_mission(it.clone(), 7), 27.0));
    let setups =
        [(flown(Mode::Campaign, false), 130.0), (flown(Mode::KillEmAll, true), 31.3)].into_iter().chain(missions);
    for (setup, seconds) in setups {
        let mut unbroken = Gameplay::new(&Options::new(setup));
        unbroken.act(Control::FlySortie);
        play(&mut unbroken, seconds, Held::default());
        play(&mut unbroken, 0.2, Held { stick: Vec3::X, trigger: true, ..Held::default() });
        unbroken.move_mouse(vec2(40.0, -30.0));
        let resumed = Gameplay::resume(&unbroken.save(&Folders::under(home.path())).unwrap()).unwrap();
        let [unbroken, resumed] = [unbroken, resumed].map(|mut it| {
            (0..120).for_each(|_| it.tick(&Held::default()));
            it.act(Control::FlySortie);
            (0..2400).for_each(|_| it.tick(&Held::default()));
            (it.battle.state_hash(), it.battle.score(|_| true), it.battle.script().map(|it| it.objective))
        });
        assert_eq!(unbroken, resumed);
    }
}

#[test]
fn a_watched_duel_that_was_saved_flies_on() {
    let home = tempfile::tempdir().unwrap();
    let round = crate::battle::duel::Round { entrants: ["ace", "rookie"].map(|it| it.parse().unwrap()), number: 0 };
    let mut unbroken = Gameplay::new(&Options::new(round.setup(3)));
    play(&mut unbroken, 2.0, Held::default());
    let mut resumed = Gameplay::resume(&unbroken.save(&Folders::under(home.path())).unwrap()).unwrap();
    [&mut unbroken, &mut resumed].into_iter().for_each(|it| (0..300).for_each(|_| it.tick(&Held::default())));
    assert_eq!(unbroken.battle.state_hash(), resumed.battle.state_hash());
}

/// These files were written by the first release, and must never be written again.
#[test]
fn saves_of_format_1_open_whole_and_play_on() {
    let found = ["campaign", "mission"].map(|name| {
        let path = format!("{}/tests/fixtures/{name}-1.save", env!("CARGO_MANIFEST_DIR"));
        let mut gameplay = Gameplay::resume(path.as_ref()).unwrap();
        let battle = &gameplay.battle;
        let found =
            (battle.world.tick, battle.aircraft().len(), battle.script().map(|it| it.objective), battle.state_hash());
        play(&mut gameplay, 5.0, Held::default());
        draw(&mut gameplay, &mut Frame::new(64, 36));
        assert!(own(&gameplay).is_alive() && gameplay.battle.world.tick > found.0);
        found
    });
    assert_eq!(found, [(3351, 13, None, 1233476860906802790), (2590, 4, Some(1), 15119267061940958979)]);
}

#[test]
fn a_save_that_names_what_it_lacks_or_holds_no_number_is_refused() {
    let home = tempfile::tempdir().unwrap();
    type Spoil = fn(&mut Gameplay);
    let spoils: [(Spoil, &str); 3] = [
        (|it| it.player.as_mut().unwrap().target = Some(crate::sim::AircraftId(99)), "do not belong together"),
        (|it| it.battle.world.aircraft[0].pose.position.z = 5e7, "do not belong together"),
        (|it| it.battle.world.aircraft[0].fuel_kg = f32::NAN, "NaN"),
    ];
    for (spoil, reason) in spoils {
        let mut gameplay = game(Mode::KillEmAll, 2, |_| ());
        spoil(&mut gameplay);
        let path = gameplay.save(&crate::formats::Folders::under(home.path())).unwrap();
        assert!(format!("{:#}", Gameplay::resume(&path).err().unwrap()).contains(reason), "{reason}");
    }
}
