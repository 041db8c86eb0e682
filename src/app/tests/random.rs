//! Random input, on every page.

use glam::{UVec2, Vec2, vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::assets::controls::Control;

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
