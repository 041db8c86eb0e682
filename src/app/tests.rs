use glam::{UVec2, Vec2, vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::assets::controls::Control;
use crate::battle::{Mode, Setup, mission};
use crate::formats::save;
use crate::gui::canvas::Canvas;
use crate::input::{Axis, Button, Input, Press, Source};
use crate::pilot::WingOrder;
use crate::raster::{Frame, Quality};
use crate::sim::Situation;

mod online;
mod war;

pub(super) fn launch(home: &tempfile::TempDir, setup: Option<Setup>) -> App {
    let usual = Setup { player: Some(Default::default()), ..Setup::new(Mode::KillEmAll, 1) };
    let (at_once, options) = (setup.is_some(), Options::new(setup.unwrap_or(usual)));
    let mut app = App::new(
        Folders::under(home.path()),
        crate::platform::clock(),
        Launch { at_once, ..Launch::new(options, Library::built_in()) },
    );
    app.run(0.1);
    app
}

pub(super) fn small(mode: Mode) -> Option<Setup> {
    Some(Setup { drones: 1, tanks: 0, player: Some(Default::default()), ..Setup::new(mode, 1) })
}

impl App {
    /// The frame is an eighth of 1280x720.
    fn run(&mut self, seconds: f32) {
        (0..(seconds * 10.0) as usize).for_each(|_| self.advance(0.1));
        self.draw(&mut Frame::new(160, 90));
    }

    pub(super) fn keys(&mut self, names: &str) {
        for button in names.split(',').map(|it| Button::parse(it).unwrap()) {
            self.input(Input::Press(Press::of(button.clone())));
            self.input(Input::Release(button));
            self.run(0.1);
        }
    }

    #[track_caller]
    fn go_to(&mut self, name: &str) {
        let row = self.sheet().unwrap().items.iter().position(|it| it.label == self.words.say(name)).unwrap();
        while self.menus.pages.last().unwrap().1.focus != row {
            self.input(Input::Press(Press::of(Button::Named("down"))));
        }
    }

    #[track_caller]
    fn choose(&mut self, name: &str) {
        match self.spots().iter().position(|it| it.label == self.words.say(name)).filter(|_| self.sheet().is_none()) {
            Some(spot) => self.menus.ring.focus = spot,
            None => self.go_to(name),
        }
        self.keys("enter");
    }

    fn hash(&self) -> u64 {
        self.game.as_ref().unwrap().battle().state_hash()
    }
}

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
fn the_screenshot_key_writes_a_new_file_each_time() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    app.keys("7,print screen");
    assert_eq!(std::fs::read_dir(app.folders.data.join("screenshots")).unwrap().count(), 2);
}

#[test]
fn every_page_draws_in_french_and_random_input_finds_no_panic_or_missing_text() {
    let home = tempfile::tempdir().unwrap();
    let (mut app, mut random) = (launch(&home, None), <crate::math::Random as rand::SeedableRng>::seed_from_u64(1));
    app.settings.language = crate::assets::Language::French;
    let in_flight: Vec<String> = Control::ALL.iter().map(|&it| app.settings.keys.of(it)[0].to_string()).collect();
    for spot in 0..pages::MAIN_BUTTONS {
        app.show_main_menu();
        app.menus.ring.focus = spot;
        app.keys("enter");
        for _ in 0..70 {
            app.input(Input::Pointer(vec2(160.0, 90.0) * Vec2::from(random.random::<[f32; 2]>())));
            let in_menus = ["down", "up", "left", "right", "enter", "mouse left", "pad a"].choose(&mut random).unwrap();
            app.keys(if app.menus.pages.is_empty() { in_flight.choose(&mut random).unwrap() } else { in_menus });
        }
    }
    assert_eq!(app.notices.complaints, [""; 0]);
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
fn the_pause_menus_list_of_keys_leaves_the_game_paused() {
    let mut app = launch(&tempfile::tempdir().unwrap(), small(Mode::KillEmAll));
    app.keys("escape");
    let hash = app.hash();
    app.choose("menu.help");
    app.keys("down,h");
    assert!(app.hash() == hash && matches!(app.menus.page(), Some(Page::Pause)));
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
fn any_input_at_any_size_and_pace_finds_no_panic_and_always_leaves_a_way_to_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(&home, None);
    let mut buttons: Vec<Button> = Control::ALL.iter().flat_map(|&it| app.settings.keys.of(it).to_vec()).collect();
    buttons.extend(["down", "enter", "mouse left"].repeat(12).into_iter().map(Button::Named));
    let mut flown_s = 0.0;
    for seed in 0..4 * super::fuzz::effort() {
        let random = &mut crate::math::random_stream(seed, crate::math::Stream::Effects);
        app.menus.ring.focus = random.random_range(0..pages::MAIN_BUTTONS) * (seed % 2) as usize;
        app.keys("enter");
        for _ in 0..250 {
            let button = buttons.choose(random).unwrap().clone();
            let input = match random.random_range(0..20) {
                0..3 => {
                    Input::Pointer(app.menus.size.as_vec2() * (1.2 * Vec2::from(random.random::<[f32; 2]>()) - 0.1))
                }
                3 => Input::Motion(Vec2::from(random.random::<[f32; 2]>()) * 900.0 - 450.0),
                4 => Input::Text(*['a', '7', 'é', '{', '\n', '\u{8}'].choose(random).unwrap()),
                5 => [Input::FocusLost, Input::FocusGained]
                    .into_iter()
                    .nth(usize::from(random.random_bool(0.9)))
                    .unwrap(),
                6..12 => Input::Release(button),
                _ => Input::Press(Press::of(button)),
            };
            app.input(input);
            (app.plan.options.setup.drones, app.plan.options.setup.tanks) =
                (app.plan.options.setup.drones.min(40), app.plan.options.setup.tanks.min(200));
            let clock = |app: &App| app.game.as_ref().map_or(0.0, |it| it.view().seconds);
            let before = clock(&app);
            (0..random.random_range(1..12))
                .for_each(|_| app.advance(*[0.0, 0.016, 0.1, 0.1, 86_400.0].choose(random).unwrap()));
            flown_s += (clock(&app) - before).clamp(0.0, 7.0);
            let (width, height) = *[(1, 1), (3, 200), (200, 2), (96, 54), (96, 54)].choose(random).unwrap();
            app.draw(&mut Frame::new(width, height));
            app.listen(|_| ());
            app.quitting = false;
        }
        app.input(Input::FocusGained);
        app.menus.size = UVec2::new(160, 90);
        for _ in 0..8 {
            app.run(1.0);
            match app.sheet().filter(|it| {
                app.menus.capture.is_none() && it.items.iter().any(|it| it.label == app.words.say("menu.main"))
            }) {
                Some(_) => app.choose("menu.main"),
                None if matches!(app.menus.page(), Some(Page::Main)) => break,
                None => app.keys("escape"),
            }
        }
        assert!(matches!(app.menus.page(), Some(Page::Main)), "seed {seed} is stuck at {}", app.title());
    }
    println!("{flown_s:.0} s of game time");
    assert!(flown_s > 20.0 && app.notices.complaints.is_empty(), "{flown_s}: {:?}", app.notices.complaints);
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
    let text = include_str!("../../data/missions/gunnery.toml")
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
