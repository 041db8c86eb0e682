use super::super::tests::{launch, small};
use super::*;
use crate::assets::Content;
use crate::battle::{Mode, Setup, mission};
use crate::formats::recording::Playback;
use crate::formats::{Folders, save};
use crate::input::Input;
use crate::platform::disk;

fn kinds_of_game() -> [Option<Setup>; 3] {
    let mission = Setup::of_mission(mission::built_in("take-off"), 1);
    [small(Mode::KillEmAll), small(Mode::Campaign), Some(mission)]
}

fn flying(home: &tempfile::TempDir, setup: Option<Setup>) -> App {
    let mut app = launch(home, setup);
    app.fly_on();
    // With nobody to fight, the battle goes on.
    let game = app.game.as_mut().unwrap();
    game.battle_mut().world.aircraft.iter_mut().for_each(|it| (it.rounds, it.armour) = (0, 10.0));
    app.keys("p");
    app
}

/// The whole seconds on the clock of each save, in order.
fn saved_times(home: &tempfile::TempDir) -> Vec<u32> {
    let entries = save::list(&Folders::under(home.path()));
    let mut times: Vec<u32> = entries.into_iter().map(|it| it.summary.unwrap().seconds as u32).collect();
    times.sort();
    times
}

impl App {
    /// It waits for each write, so that a test does not depend on the disk's speed.
    fn play_for(&mut self, seconds: u32) {
        for _ in 0..10 * seconds {
            self.advance(0.1);
            while self.game.as_ref().is_some_and(|it| it.live().unwrap().autosave.is_busy()) {
                self.keep_saved(0.0);
                std::thread::yield_now();
            }
        }
    }
}

#[test]
fn a_game_that_is_killed_has_lost_half_a_minute_at_most_and_has_one_save() {
    for setup in kinds_of_game() {
        let home = tempfile::tempdir().unwrap();
        let mut app = flying(&home, setup);
        for played_s in (5..=75).step_by(5) {
            app.play_for(5);
            let times = saved_times(&home);
            assert!(times.len() == 1 && times[0] + 30 >= played_s, "{times:?} after {played_s} s");
        }
    }
}

#[test]
fn an_older_save_never_replaces_later_progress_and_nor_does_a_new_game() {
    for setup in kinds_of_game() {
        let home = tempfile::tempdir().unwrap();
        let mut app = flying(&home, setup.clone());
        app.play_for(2);
        let early = app.game.as_ref().unwrap().save(&app.folders).unwrap();
        app.play_for(8);
        app.show_main_menu();
        app.resume(&early);
        app.show_main_menu();
        assert_eq!(saved_times(&home), [2, 10]);
        app.resume(&early);
        app.fly_on();
        app.play_for(4);
        app.shut_down().unwrap();
        flying(&home, setup).shut_down().unwrap();
        assert_eq!(saved_times(&home), [0, 2, 6, 10]);
    }
}

#[test]
fn two_copies_of_the_game_keep_their_own_saves_flights_and_settings() {
    let home = tempfile::tempdir().unwrap();
    flying(&home, small(Mode::Campaign)).shut_down().unwrap();
    let path = save::files(&Folders::under(home.path())).remove(0).0;
    let [mut first, mut second] = [(); 2].map(|()| launch(&home, None));
    for app in [&mut first, &mut second] {
        app.resume(&path);
        app.fly_on();
    }
    first.play_for(20);
    second.play_for(7);
    (first.settings.mouse_inverted, second.settings.fullscreen) = (true, true);
    for app in [&mut first, &mut second] {
        app.settle();
        app.shut_down().unwrap();
    }
    assert_eq!(saved_times(&home), [7, 20]);
    let flown = [first, second]
        .map(|it| Playback::open(&*disk(), &it.last_flight(), &Content::built_in()).unwrap().summary().seconds as u32);
    let settings = launch(&home, None).settings;
    assert_eq!((flown, settings.mouse_inverted, settings.fullscreen), ([20, 7], true, true));
}

#[test]
fn a_game_that_ends_takes_its_automatic_save_with_it() {
    let home = tempfile::tempdir().unwrap();
    let mut app = flying(&home, small(Mode::KillEmAll));
    app.play_for(5);
    assert_eq!(saved_times(&home).len(), 1);
    app.keys("f12,letter y");
    app.play_for(10);
    app.shut_down().unwrap();
    assert_eq!(saved_times(&home), [0; 0]);
}

#[test]
fn a_save_that_fails_is_told_once_and_fails_the_run_unless_a_later_one_works() {
    for is_mended in [false, true] {
        let home = tempfile::tempdir().unwrap();
        let in_the_way = home.path().join("data/saves");
        std::fs::create_dir(home.path().join("data")).unwrap();
        std::fs::write(&in_the_way, "").unwrap();
        let mut app = flying(&home, small(Mode::Campaign));
        app.play_for(40);
        assert_eq!(app.notices.complaints.len(), 1);
        app.input(Input::Close);
        if is_mended {
            std::fs::remove_file(in_the_way).unwrap();
        }
        assert_eq!([app.shut_down().is_ok(), app.shut_down().is_ok()], [is_mended; 2]);
    }
}

#[test]
fn a_panic_in_the_middle_of_a_tick_leaves_the_last_good_save_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let mut app = flying(&home, small(Mode::KillEmAll));
    app.play_for(9);
    app.game.as_mut().unwrap().pilot_mut().target = Some(crate::sim::AircraftId(99));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.advance(0.1))).is_err());
    app.shut_down().unwrap();
    assert_eq!(saved_times(&home), [3, 9]);
    assert!(save::files(&app.folders).iter().any(|it| Gameplay::resume(&*disk(), &it.0, &Content::built_in()).is_ok()));
}
