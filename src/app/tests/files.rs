//! What is saved, recorded and remembered.

use glam::vec2;

use super::*;
use crate::battle::mission;
use crate::raster::Quality;

#[test]
fn the_last_flight_ends_at_its_debriefing_however_long_that_is_read() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, small(Mode::KillEmAll));
    app.game.as_mut().unwrap().battle_mut().world.aircraft[1].pose.position.z = -1.0;
    app.run(90.0);
    app.choose("menu.replay");
    let seconds = app.game.as_ref().unwrap().replay().unwrap().playback.summary().seconds;
    assert!((1.0..30.0).contains(&seconds), "{seconds}");
}

#[test]
fn quitting_saves_and_continue_takes_it_up() {
    let home = tempfile::tempdir().unwrap();
    let mut first = launch(&home, small(Mode::Campaign));
    first.keys("o");
    first.run(20.0);
    first.input(Input::Close);
    let mut second = launch(&home, None);
    second.choose("main.continue");
    second.keys("enter");
    assert!(first.quitting && second.hash() == first.hash() && second.is_paused());
}

#[test]
fn the_track_of_a_flight_is_saved_with_it_and_no_quality_changes_the_battle() {
    let ends = [Quality::Low, Quality::Medium, Quality::High].map(|quality| {
        let home = tempfile::tempdir().unwrap();
        let mut first = launch(&home, small(Mode::KillEmAll));
        first.settings.quality = Some(quality);
        (0..5).for_each(|_| first.run(1.0));
        first.input(Input::Close);
        let mut second = launch(&home, None);
        second.choose("main.continue");
        second.keys("enter");
        let [flown, kept] = [&first, &second].map(|it| &it.game.as_ref().unwrap().track);
        assert!(flown.len() > 3 && flown == kept);
        first.hash()
    });
    assert_eq!(ends, [ends[0]; 3]);
}

#[test]
fn a_game_that_cannot_be_saved_is_not_left_without_a_warning() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("data"), "in the way").unwrap();
    let mut app = launch(&home, small(Mode::Campaign));
    app.input(Input::Close);
    assert!(!app.quitting && app.notices.complaints[0].contains("cannot write"));
    app.input(Input::Close);
    assert!(app.quitting);
}

#[test]
fn retiring_ends_the_campaign_and_only_fair_play_enters_the_hall() {
    let cheats: [fn(&mut crate::battle::Terms); 4] =
        [|_| (), |it| it.easy = true, |it| it.viewall = true, |it| it.gruge = true];
    for (index, cheat) in cheats.into_iter().enumerate() {
        let home = tempfile::tempdir().unwrap();
        let mut app = launch(&home, small(Mode::Campaign));
        let player = app.game.as_mut().unwrap().pilot_mut();
        cheat(&mut player.terms);
        app.game.as_mut().unwrap().record_mut().score = 4100;
        app.run(0.1);
        app.keys("escape");
        app.choose("menu.retire");
        app.keys("letter y");
        assert!(app.sheet().unwrap().intro.contains(&app.words.of("rank", 3)));
        app.input(Input::Close);
        assert_eq!(
            (launch(&home, None).records.hall.len(), save::list(&app.folders).len()),
            (usize::from(index == 0), 0)
        );
    }
}

#[test]
fn a_won_mission_is_remembered_and_leads_to_the_next() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    app.choose("main.missions");
    app.keys("enter,enter,o");
    while app.menus.pages.is_empty() && app.menus.clock_s < 300.0 {
        app.advance(0.1);
    }
    app.keys("space,mouse right");
    app.run(1.0);
    app.choose("menu.next_mission");
    assert_eq!(app.title(), format!("Fachoda: {}, briefing", mission::all_built_in()[1].title.english));
    assert!(launch(&home, None).records.missions.contains_key("take-off"));
}

#[test]
fn the_screenshot_key_writes_a_new_file_each_time() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    app.keys("7,print screen");
    assert_eq!(std::fs::read_dir(app.folders.data.join("screenshots")).unwrap().count(), 2);
}

#[test]
fn an_old_save_neither_replaces_the_later_progress_nor_fills_the_hall() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, small(Mode::Campaign));
    app.game.as_mut().unwrap().record_mut().score = 500;
    app.keys("5");
    let early = save::list(&app.folders).remove(0).path;
    app.run(30.0);
    app.show_main_menu();
    for retires in [true, false, true] {
        app.resume(&early);
        if retires {
            app.debrief(true);
        }
        app.show_main_menu();
    }
    assert!(save::list(&app.folders).iter().any(|it| it.summary.as_ref().unwrap().seconds > 29.0));
    assert_eq!(app.records.hall.len(), 1);
}

#[test]
fn a_setting_that_could_not_be_written_goes_in_with_the_next() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("config"), "in the way").unwrap();
    let mut app = launch(&home, None);
    ["main.options", "options.units"].into_iter().for_each(|name| app.choose(name));
    std::fs::remove_file(home.path().join("config")).unwrap();
    app.choose("options.mouse_inverted");
    assert!(app.notices.complaints.len() == 1 && launch(&home, None).settings == app.settings);
}

#[test]
fn the_last_flight_is_watched_from_the_menu_and_kept_when_asked() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, Some(Setup { drones: 16, ..small(Mode::KillEmAll).unwrap() }));
    app.keys("o");
    app.run(50.0);
    let tick_of = |app: &App| app.game.as_ref().unwrap().view().tick;
    let (flown, left) = (tick_of(&app), app.game.as_ref().unwrap().view().living().count());
    app.show_main_menu();
    // A flight that is left at its briefing takes nothing's place.
    app.choose("main.campaign");
    app.keys("escape");
    app.choose("main.replays");
    app.choose("replay.keep");
    for (answer, rows) in [("n", 4), ("y", 3)] {
        app.keys("left");
        app.answer(answer == "y");
        assert_eq!(app.sheet().unwrap().items.len(), rows);
    }
    app.keys("enter");
    assert!(app.title().ends_with("replay") && !app.wants_mouse(), "{}", app.title());

    app.keys("space");
    let paused_at = tick_of(&app);
    app.keys("right,right,left");
    assert_eq!(tick_of(&app), paused_at + 300);
    app.keys("up,space");
    assert!((310..=314).contains(&(tick_of(&app) - paused_at)), "at twice the speed, a tenth of a second is 12 ticks");
    app.keys("space,e");
    let first_loss = app.game.as_ref().unwrap().replay().unwrap().timeline.marks[0].0;
    assert_eq!(tick_of(&app), first_loss - 300);
    app.input(Input::Pointer(vec2(80.0, 82.0)));
    app.input(Input::Press(Press::of(Button::Named("mouse left"))));
    app.input(Input::Pointer(vec2(160.0, 20.0)));
    app.run(0.1);
    assert_eq!((tick_of(&app), app.game.as_ref().unwrap().view().living().count()), (flown, left));
    assert_eq!(app.notices.complaints, [""; 0]);
}

#[test]
fn continue_and_replays_are_grey_while_they_have_no_file() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    let greyed = |app: &App| app.spots().into_iter().filter(|it| it.greyed).map(|it| it.label).collect::<Vec<_>>();
    assert_eq!(greyed(&app), ["Continue", "Replays", "Fly together"]);
    app.choose("main.instant");
    app.run(0.5);
    app.keys("escape");
    app.choose("menu.main");
    assert_eq!(greyed(&app), ["Fly together"]);
    app.choose("main.continue");
    app.keys("left,letter y");
    assert_eq!(greyed(&app), ["Continue", "Fly together"]);
}
