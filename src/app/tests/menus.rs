//! The menus, worked with keys, a mouse and a gamepad.

use glam::{UVec2, vec2};

use super::*;
use crate::assets::controls::Control;
use crate::gui::canvas::Canvas;
use crate::input::{Axis, Source};
use crate::pilot::WingOrder;

#[test]
fn the_war_is_one_click_key_or_button_away() {
    for button in ["mouse left", "enter", "pad a", "joystick trigger"] {
        let mut app = launch(&tempfile::tempdir().unwrap(), None);
        app.input(Input::Pointer(vec2(46.0, 50.0)));
        app.keys(button);
        assert_eq!(app.title(), "Fachoda: War", "{button}");
    }
}

#[test]
fn instant_action_is_one_click_away() {
    let mut app = launch(&tempfile::tempdir().unwrap(), None);
    app.input(Input::Pointer(vec2(46.0, 25.0)));
    app.keys("mouse left");
    assert!(app.title() == "Fachoda: seed 1" && app.wants_mouse(), "{}", app.title());
}

#[test]
fn a_gamepads_stick_reaches_every_button_of_the_main_menu() {
    let (mut app, mut reached) = (launch(&tempfile::tempdir().unwrap(), None), std::collections::BTreeSet::new());
    let pushes = [(Axis::Roll, 1.0), (Axis::Roll, -1.0), (Axis::Pitch, 1.0), (Axis::Pitch, -1.0)];
    for path in pushes.iter().flat_map(|first| pushes.iter().map(move |second| [first, second])) {
        app.menus.ring.focus = 0;
        for (axis, value) in path.into_iter().flat_map(|&(axis, value)| [(axis, value), (axis, 0.0)]) {
            let source = Source { device: "Pad".into(), number: axis as u32 };
            app.input(Input::Axis { source, usually: Some(axis), value });
            reached.insert(app.menus.ring.focus);
        }
    }
    assert_eq!(reached.len(), pages::MAIN_BUTTONS);
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_mouse_and_the_keys() {
    let mut app = launch(&tempfile::tempdir().unwrap(), small(Mode::KillEmAll));
    app.input(Input::Press(Press::of(Button::Named("space"))));
    app.run(1.0);
    app.input(Input::FocusLost);
    let (hash, shots) = (app.hash(), |app: &App| app.game.as_ref().unwrap().battle().score(|_| true).shots);
    app.run(1.0);
    assert!(app.hash() == hash && !app.wants_mouse());
    let before = shots(&app);
    app.keys("escape");
    app.run(1.0);
    assert!(app.hash() != hash && before > 0 && shots(&app) == before);
}

#[test]
fn self_destruct_asks_first_and_the_debriefing_offers_another_battle() {
    let mut app = launch(&tempfile::tempdir().unwrap(), small(Mode::KillEmAll));
    app.keys("f12,enter,f12,f12,letter n");
    app.run(8.0);
    assert_eq!(app.title(), "Fachoda: seed 1");
    app.keys("f12,letter y");
    app.run(8.0);
    assert_eq!(app.title(), "Fachoda: seed 1, battle over");
    app.keys("escape");
    app.choose("menu.new_battle");
    assert_eq!(app.title(), "Fachoda: seed 2");
}

#[test]
fn wingmen_are_ordered_from_the_keys_a_gamepad_or_the_pause_menu_and_answer() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, Some(Setup { drones: 48, ..small(Mode::KillEmAll).unwrap() }));
    let state = |app: &App| {
        let game = app.game.as_ref().unwrap();
        let player = game.player().unwrap();
        (
            game.overlays.orders_open,
            player.wing.order.map(|it| it.0),
            game.view().aircraft(player.aircraft).controls.flaps,
        )
    };
    app.keys("y");
    assert_eq!(state(&app), (true, None, false));
    app.keys("4");
    assert_eq!(state(&app), (false, Some(WingOrder::FormUp), false));
    app.input(Input::Press(Press::of(Button::Named("pad l1"))));
    app.keys("pad r1,pad left");
    assert_eq!(state(&app), (false, Some(WingOrder::Cover), false));
    app.keys("escape");
    app.choose("menu.orders");
    app.keys("1");
    assert!(matches!(state(&app), (false, Some(WingOrder::Attack(_)), false)));
    assert!(app.game.as_ref().unwrap().renderer.display.news.cues.contains(&crate::view::Cue::Radio));
}

#[test]
fn a_key_and_an_axis_are_rebound_in_the_menu_and_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, small(Mode::KillEmAll));
    app.keys("escape");
    ["main.options", "options.keys", "control.gears"].into_iter().for_each(|name| app.choose(name));
    app.keys("f,escape");
    ["options.axes", "axis.throttle"].into_iter().for_each(|name| app.choose(name));
    let source = |number| Source { device: "Box".into(), number };
    for (number, value) in [(1, 0.0), (1, 0.1), (9, 1.0), (9, 0.2)] {
        app.input(Input::Axis { source: source(number), usually: None, value });
    }
    let settings = launch(&home, None).settings;
    assert_eq!(settings.keys.controls(&[&Button::Named("f")], Control::Gear.kind()), [Control::Gear]);
    let throttle = &settings.axes[Axis::Throttle as usize];
    assert_eq!((&throttle.source, throttle.inverted), (&Some(source(9)), true));
}

#[test]
fn a_gamepad_types_a_name_but_only_while_the_window_has_the_focus() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    ["main.options", "options.name"].into_iter().for_each(|name| app.choose(name));
    let button =
        |name| Input::Press(Press { alias: Button::named(name), ..Press::of(Button::Device("Pad".into(), 1)) });
    ["pad right", "pad up", "pad right", "pad down", "pad a"].map(button).into_iter().for_each(|it| app.input(it));
    app.go_to("options.master");
    let push =
        Input::Axis { source: Source { device: "Pad".into(), number: 0 }, usually: Some(Axis::Roll), value: -1.0 };
    [Input::FocusLost, push, button("pad left")].into_iter().for_each(|it| app.input(it));
    assert_eq!(launch(&home, None).settings, Settings { name: "BA".into(), ..Settings::default() });
}

#[test]
fn the_pause_menus_list_of_keys_leaves_the_game_paused() {
    let mut app = launch(&tempfile::tempdir().unwrap(), small(Mode::KillEmAll));
    app.keys("escape");
    let hash = app.hash();
    app.choose("menu.help");
    app.keys("down,h");
    assert!(app.hash() == hash && matches!(app.menus.page(), Some(Page::Pause)));
}

#[test]
fn the_hangar_draws_and_is_quiet_while_bullets_fly_past_its_stand() {
    let mut app = launch(&tempfile::tempdir().unwrap(), None);
    app.choose("main.hangar");
    let backdrop = app.backdrop.as_mut().unwrap();
    let stand = backdrop.battle().world.terrain.airfields()[0].to_world(crate::terrain::Airfield::stand(2));
    let by = crate::sim::Shooter::Aircraft(crate::sim::AircraftId(7));
    backdrop.renderer.now.bullets.push(crate::sim::Bullet::new(stand + 2.0, glam::Vec3::X, by, 1.0));

    app.run(0.0);
    let mut silent = false;
    app.listen(|hearing| silent = hearing.paused);
    assert!(silent);
}

#[test]
fn the_market_lists_all_that_is_for_sale_and_selling_earns_no_rank() {
    use crate::assets::AircraftType::{Corsair, Moshito, Snophill};
    let home = tempfile::tempdir().unwrap();
    let setup = Setup { player: Some((Default::default(), Corsair)), ..small(Mode::Campaign).unwrap() };
    let mut app = launch(&home, Some(setup));
    let state = |app: &App| {
        let (game, player) = app.game.as_ref().map(|it| (it, it.player().unwrap())).unwrap();
        let own = game.battle().world.aircraft(player.aircraft);
        (own.kind, player.money, player.record.score)
    };
    let buy = |app: &mut App, name: &str| {
        app.run(1.0);
        app.keys("u");
        let rows = app.sheet().unwrap().items;
        assert_eq!(rows.len(), 6, "five other types, and the way back");
        app.menus.pages[0].1.focus = rows.iter().position(|it| it.label == name).unwrap();
        let note = rows[app.menus.pages[0].1.focus].note.clone();
        app.keys("enter");
        note
    };
    buy(&mut app, "Snophill");
    assert_eq!(state(&app), (Snophill, 6200, 0));
    buy(&mut app, "Moshito");
    assert_eq!(state(&app), (Moshito, 0, 0));
    buy(&mut app, "Snophill");
    app.game.as_mut().unwrap().battle_mut().world.accounts[2] = 100;
    let refusal = buy(&mut app, "Moshito");
    assert!(["Moshito", "$6,200", "$6,100"].iter().all(|it| refusal.contains(it)), "{refusal}");
    assert!(state(&app).0 == Snophill && matches!(app.menus.page(), Some(Page::Market(_))));
}

#[test]
fn the_campaigns_briefing_says_how_many_lives_there_are_and_what_a_loss_costs() {
    let mut app = launch(&tempfile::tempdir().unwrap(), None);
    app.choose("main.campaign");
    let (intro, game) = (app.sheet().unwrap().intro, app.game.as_ref().unwrap());
    let count = game.pilot().spares(game.battle()).count();
    assert!(intro.contains("$55") && intro.contains(&format!("you {count} to spare")), "{intro}");
}

#[test]
fn a_briefing_of_many_lines_scrolls_to_its_end_and_leaves_its_title_and_buttons_on_the_screen() {
    use crate::gui::canvas::Shown;
    let home = tempfile::tempdir().unwrap();
    let lines: String = (1..=200).map(|it| format!("L{it}\\n")).collect();
    let text = include_str!("../../../data/missions/gunnery.toml")
        .replacen("Bullets take", &lines, 1)
        .replacen("School 3", "Long", 1);
    std::fs::write(home.path().join("long.toml"), text.replacen("time to arrive, and by then the customer has moved. The green ring shows where to aim so that the two meet.", "", 1)).unwrap();
    let mut app = launch(
        &home,
        Some(Setup::of_mission(crate::app::fuzz::mission_in(&home.path().join("long.toml")).unwrap(), 1)),
    );
    let mut read = std::collections::BTreeSet::new();
    while app.menus.pages[0].1.focus == 0 {
        let (mut list, mut font) = (crate::raster::DrawList::default(), crate::gui::font::Font::default());
        let mut canvas = Canvas::new(&mut list, &mut font, UVec2::new(1280, 720), app.words.clone());
        app.sheet().unwrap().draw(&mut canvas, &mut app.menus.pages[0].1);
        for shown in canvas.shown {
            let Shown::Text(text, at) = shown else { continue };
            assert!((10.0..710.0).contains(&at.y), "{text} is at {at}");
            read.insert(text);
        }
        app.input(Input::Press(Press::of(Button::Named("wheel down"))));
    }
    assert!(["Long: Gunnery", "Fly", "Main menu"].iter().all(|&it| read.contains(it)));
    assert!((1..=200).all(|it| read.contains(&format!("L{it}"))));
}
