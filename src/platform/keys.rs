//! What each key does. Flight keys go by their position, so they suit any layout.

use glam::{vec2, vec3};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::pilot::Orders;
use crate::scene::camera::View;
use crate::ui::gameplay::Action;
use crate::ui::steering::Held;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
}

/// Keys that are named for their letter go by the letter that they type, wherever it is; on a keyboard
/// with another alphabet, they go by their place.
pub fn action_of_letter(letter: &str, key: KeyCode) -> Option<Action> {
    Some(match (letter.to_lowercase().as_str(), letter.is_ascii(), key) {
        ("y", ..) | (_, false, KeyCode::KeyY) => Action::Quit,
        ("m", ..) | (_, false, KeyCode::KeyM) => Action::Map,
        _ => return None,
    })
}

pub fn action_of(button: Button) -> Option<Action> {
    use KeyCode::*;
    let Button::Key(key) = button else {
        return (button == Button::Mouse(MouseButton::Right)).then_some(Action::SwapWeapon);
    };
    Some(match key {
        Escape | Pause | KeyH => Action::Pause,
        Enter | NumpadEnter => Action::NewBattle,
        KeyG => Action::Gear,
        KeyF => Action::Flaps,
        KeyB => Action::Brakes,
        KeyV | ControlRight => Action::SwapWeapon,
        KeyT => Action::NextTarget,
        Numpad5 => Action::CentreStick,
        KeyP => Action::Autopilot(Some(Orders::Hold)),
        KeyN => Action::Autopilot(Some(Orders::Land)),
        KeyO => Action::Autopilot(None),
        KeyX => Action::FastTime,
        KeyC => Action::Views(&[View::Chase, View::Cockpit]),
        F1 => Action::WatchOwn,
        F2 => Action::WatchOther(1),
        F3 => Action::WatchOther(-1),
        F4 => Action::Views(&[View::Cockpit, View::Padlock]),
        F5 => Action::Views(&[View::Chase, View::Duel, View::Orbit, View::Overhead, View::Bomb]),
        F6 => Action::Views(&[View::FlyBy]),
        F7 => Action::Zoom(-1.0),
        F8 => Action::Zoom(1.0),
        F9 => Action::Map,
        _ => return None,
    })
}

pub fn held_by(down: &[Button]) -> Held {
    use KeyCode::*;
    let any = |keys: &[KeyCode]| keys.iter().any(|&key| down.contains(&Button::Key(key)));
    let axis = |less: &[KeyCode], more: &[KeyCode]| f32::from(any(more)) - f32::from(any(less));
    Held {
        stick: vec3(
            axis(&[KeyA, Numpad4], &[KeyD, Numpad6]),
            axis(&[KeyW, Numpad8], &[KeyS, Numpad2]),
            axis(&[KeyQ], &[KeyE]),
        ),
        throttle: axis(&[Minus, NumpadSubtract, KeyZ], &[Equal, NumpadAdd, ShiftLeft]),
        look: vec2(axis(&[ArrowRight], &[ArrowLeft]), axis(&[ArrowDown], &[ArrowUp])),
        trigger: any(&[Space]) || down.contains(&Button::Mouse(MouseButton::Left)),
        scores: any(&[Tab]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quit_is_on_y_in_any_layout() {
        let pressed = [("Y", KeyCode::KeyY), ("y", KeyCode::KeyZ), ("н", KeyCode::KeyY), ("z", KeyCode::KeyY)];
        assert_eq!(
            pressed.map(|(letter, key)| action_of_letter(letter, key) == Some(Action::Quit)),
            [true, true, true, false]
        );
    }
}
