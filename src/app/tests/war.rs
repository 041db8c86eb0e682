//! A war, played through its pages.

use super::*;
use crate::assets::controls::Control;
use crate::battle::war::Mercenary;
use crate::sim::Camp;

impl App {
    fn own(&self) -> &Mercenary {
        self.game.as_ref().unwrap().live().unwrap().mercenary().unwrap()
    }

    /// Skips ahead, and lets the autopilot fight, until a page opens.
    fn fly_to_the_next_page(&mut self) {
        let start = self.menus.clock_s;
        self.keys("o");
        while self.menus.pages.is_empty() {
            (0..10).for_each(|_| self.advance(0.1));
            assert!(self.menus.clock_s < start + 2000.0, "{:?}", self.own());
        }
        self.run(1.0);
    }
}

fn at_the_board(home: &tempfile::TempDir) -> App {
    let mut app = launch(home, None);
    app.plan.options.setup.drones = 8;
    app.choose("main.war");
    app.choose("war.begin");
    app.keys("enter");
    app.run(2.0);
    assert!(matches!(app.menus.page(), Some(Page::Board)), "{}", app.title());
    app
}

#[test]
fn a_contract_is_taken_flown_reported_and_kept_in_the_logbook_of_a_saved_career() {
    let home = tempfile::tempdir().unwrap();
    let mut app = at_the_board(&home);
    app.keys("enter");
    assert!(app.own().job().is_some() && app.menus.pages.is_empty());
    app.fly_to_the_next_page();
    assert!(matches!(app.menus.page(), Some(Page::Report)) && app.own().career.logbook.len() == 1);
    app.keys("enter");
    app.run(1.0);
    for page in ["board.logbook", "board.workshop"] {
        app.choose(page);
        app.keys("escape");
    }
    app.input(Input::Close);

    let mut later = launch(&home, None);
    later.choose("main.war");
    later.keys("enter");
    assert_eq!((later.hash(), &later.own().career), (app.hash(), &app.own().career));
    assert_eq!(app.notices.complaints, [""; 0]);
}

#[test]
fn skipping_stops_short_of_the_quarry_with_the_autopilot_flying_straight_on() {
    let mut app = at_the_board(&tempfile::tempdir().unwrap());
    app.menus.pages[0].1.focus = app.own().offers.iter().position(|it| it.job.kind.is_a_strike()).unwrap();
    app.keys("enter");
    let (start, skip) = (app.menus.clock_s, app.settings.keys.of(Control::Skip)[0].to_string());
    app.keys(&skip);
    while app.game.as_ref().unwrap().is_skipping() {
        app.advance(0.1);
    }
    let game = app.game.as_ref().unwrap();
    let (own, flown_s) = (game.view().aircraft(app.own().aircraft), game.view().seconds);
    assert!(own.is_alive() && !own.on_ground && game.pilot().autopilot() == Some(crate::pilot::Autopilot::Hold));
    assert!(own.pose.position.truncate().distance(app.own().job().unwrap().place) > 1500.0);
    assert!(flown_s > 10.0 * f64::from(app.menus.clock_s - start), "{flown_s}");
}

#[test]
fn skipping_keeps_to_a_landing_that_the_player_has_asked_for() {
    let mut app = at_the_board(&tempfile::tempdir().unwrap());
    app.keys("enter,o");
    app.run(45.0);
    app.keys("n");
    let skip = app.settings.keys.of(Control::Skip)[0].to_string();
    app.keys(&skip);
    let game = app.game.as_ref().unwrap();
    assert!(game.is_skipping() && game.pilot().autopilot() == Some(crate::pilot::Autopilot::Land(None)));
}

#[test]
fn a_career_goes_on_into_the_next_war_with_what_it_owns() {
    let home = tempfile::tempdir().unwrap();
    let mut app = at_the_board(&home);
    let (pilot, world) = (app.own().pilot, &mut app.game.as_mut().unwrap().battle_mut().world);
    world.accounts[pilot.index()] = 9000;
    let game = app.game.as_mut().unwrap();
    game.renderer.now = game.live().unwrap().view();
    app.choose("board.workshop");
    app.keys("down,enter,escape");
    let kit = app.own().career.kit;
    app.choose("board.freelance");
    app.game.as_mut().unwrap().battle_mut().world.holders.0.fill(Camp::default());
    app.run(15.0);
    app.choose("menu.next_war");
    let (career, world) = (&app.own().career, &app.game.as_ref().unwrap().battle().world);
    assert!(kit.levels != [0; 4] && world.holders.camps_left().count() == 4);
    assert_eq!((career.war, career.wars_won, career.kit, app.own().net_worth(world)), (2, 1, kit, 9000));
    app.input(Input::Close);
    assert_eq!(save::list(&app.folders).len(), 1);
}

#[test]
fn skipping_leaves_the_attack_to_an_autopilot_that_was_given_it_and_passes_the_turn_between_two_runs() {
    let mut app = at_the_board(&tempfile::tempdir().unwrap());
    app.menus.pages[0].1.focus = app.own().offers.iter().position(|it| it.job.kind.is_a_strike()).unwrap();
    app.keys("enter,o");
    let (skip, mut was_skipped_near) = (app.settings.keys.of(Control::Skip)[0].to_string(), false);
    while app.menus.pages.is_empty() && app.own().job().is_some() && !was_skipped_near {
        if !app.game.as_ref().unwrap().is_skipping() {
            app.keys(&skip);
        }
        app.advance(0.1);
        let game = app.game.as_ref().unwrap();
        let own = game.view().aircraft(app.own().aircraft);
        assert!(!own.is_alive() || game.pilot().autopilot() != Some(crate::pilot::Autopilot::Hold));
        let is_near = app.own().job().is_some_and(|it| it.place.distance(own.pose.position.truncate()) < 1500.0);
        was_skipped_near = game.is_skipping() && is_near;
    }
    assert!(was_skipped_near || app.own().contract().is_some_and(|it| it.settled == Some(100)));
}
