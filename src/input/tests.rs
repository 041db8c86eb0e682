use super::*;
use crate::app::settings::Settings;

fn controls(bindings: &Bindings, key: &str, typed: Option<char>) -> Vec<Control> {
    let press = Press { alias: typed.map(Button::Letter), ..Press::of(Button::parse(key).unwrap()) };
    bindings.controls(&press.names(), Kind::Usual)
}

#[test]
fn every_control_has_a_laptop_key_and_no_key_does_two_things() {
    let (bindings, missing) = (
        Bindings::default(),
        ["pad ", "mouse", "wheel", "joystick", "hat ", "page", "home", "end", "insert", "pause", "print", "right ctrl"],
    );
    for &control in Control::ALL {
        let is_function_key = |name: &str| name.len() > 1 && name.trim_start_matches('f').parse::<u8>().is_ok();
        let on_a_laptop = |name: String| !is_function_key(&name) && missing.iter().all(|it| !name.contains(it));
        assert!(bindings.of(control).iter().map(Button::to_string).any(on_a_laptop), "{control:?}");
        assert!(bindings.of(control).iter().all(|it| bindings.controls(&[it], control.kind()) == [control]));
    }
}

#[test]
fn the_original_games_keys_work() {
    let keys = "quit escape,throttle_more =,throttle_less -,view_self f1,view_next f2,view_previous f3,view_internal f4,\
        view_external f5,view_still f6,zoom_out f7,zoom_in f8,view_map f9,look_raise up,look_lower down,look_left left,\
        look_right right,look_ahead home,look_back end,look_up page up,look_at_left delete,look_at_right page down,\
        look_panel insert,gears g,flaps f,brakes b,autopilot p,acceleration x,buy f10,suicide f12,pause pause,scores tab,\
        navpoint_to_base n,flag_map c,nose_down keypad 8,nose_up keypad 2,roll_left keypad 4,roll_right keypad 6,\
        center_stick keypad 5,shoot space,alt_weapon right ctrl,shoot mouse left,alt_weapon mouse right";
    for (name, key) in keys.split(',').filter_map(|it| it.split_once(' ')) {
        assert_eq!(controls(&Bindings::default(), key, None)[0].name(), name);
    }
}

#[test]
fn on_azerty_flight_keys_stay_in_place_and_get_their_own_names() {
    let bindings = Bindings::default();
    assert_eq!(controls(&bindings, "w", Some('z')), [Control::NoseDown]);
    assert_eq!(controls(&bindings, "a", Some('q')), [Control::RollLeft]);
    assert_eq!(controls(&bindings, ";", Some('m')), [Control::Map]);
    assert_eq!(Layout::Qwerty.given(&Button::Named("w"), 'z').legend("a"), "q");
}

#[test]
fn a_fachodarc_is_honoured_whatever_else_is_in_it() {
    let text = "# keys\r\nKEY_GEARS : Page Down\nkey_flaps = a\nkey_flaps = = # last wins\nkey_roll_left = [6]\n\
        key_roll_right=[6]\nkey_shot = space\nkey_buy = nothing\nkey_brakes = :";
    let mut bindings = Bindings::default();
    let faults = original::apply(text, &mut bindings);
    assert_eq!(faults.iter().map(|it| it.line).collect::<Vec<_>>(), [6, 7, 8]);
    let worked = [("page down", None), ("=", Some('=')), ("a", Some('a')), (".", Some(':'))];
    let worked = worked.map(|(key, typed)| controls(&bindings, key, typed)[0]);
    assert_eq!(worked, [Control::Gear, Control::Flaps, Control::RollLeft, Control::Brakes]);
}

#[test]
fn a_tap_between_two_frames_counts_once() {
    let (mut controller, settings) = (Controller::default(), Settings::default());
    controller.press(&Button::Named("space"), &[Control::Shoot]);
    controller.release(&Button::Named("space"));
    assert_eq!([(); 2].map(|()| controller.take_held(&settings.axes).trigger), [true, false]);
}

#[test]
fn an_axis_is_still_in_its_dead_zone_rises_steadily_and_reaches_its_ends() {
    for (dead_zone, curve) in [(0.0, 0.0), (0.1, 0.5), (0.5, 1.0)] {
        let setting = AxisSetting { source: None, dead_zone, curve, inverted: true };
        let shaped: Vec<f32> = (-100..=100).map(|it| -setting.shape(Axis::Roll, it as f32 / 100.0)).collect();
        assert!(shaped.windows(2).all(|it| (0.0..0.07).contains(&(it[1] - it[0]))));
        assert_eq!((shaped[0], shaped[100 + (100.0 * dead_zone) as usize], shaped[200]), (-1.0, 0.0, 1.0));
    }
}
