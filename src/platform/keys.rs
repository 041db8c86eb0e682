//! The window's keys and buttons, by the names that the game has for them.

use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, KeyLocation, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::input::keys::{self, NOTCH_PIXELS, Wheel};
use crate::input::{Button, Input, Press};

/// Turns the events of keys, mouse buttons and the wheel into inputs.
#[derive(Default)]
pub struct Buttons {
    /// The keys that were down already when the focus came, each with how many presses have come since. The first
    /// repeat of such a key is not marked as one.
    held: Vec<(KeyCode, u32)>,
    wheel: Wheel,
    /// Whether Ctrl is held, or Cmd.
    is_commanding: bool,
}

impl Buttons {
    pub fn translate(&mut self, event: &WindowEvent) -> Vec<Input> {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => self.key(event, is_synthetic),
            WindowEvent::MouseInput { state, button, .. } => {
                Vec::from_iter(mouse_button(button).map(|it| input_of(Press::of(it), state.is_pressed())))
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => self.wheel.scroll(lines),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.wheel.scroll(pixels.y as f32 / NOTCH_PIXELS)
            }
            WindowEvent::ModifiersChanged(held) => {
                self.is_commanding = held.state().control_key() && !held.state().alt_key() || held.state().super_key();
                Vec::new()
            }
            WindowEvent::Focused(false) => {
                self.held.clear();
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    /// winit makes up a press for each key that is down when the focus comes.
    fn key(&mut self, event: &KeyEvent, made_up: bool) -> Vec<Input> {
        let (mut inputs, pressed) = (Vec::new(), event.state.is_pressed());
        let PhysicalKey::Code(key) = event.physical_key else { return inputs };
        let meaning = event.key_without_modifiers();
        let press = remapped(key, &meaning, event.location).or_else(|| press_of(key, meaning.to_text()));
        let mut repeated = event.repeat;
        match self.held.iter().position(|it| it.0 == key) {
            None if made_up && pressed => self.held.push((key, 0)),
            Some(index) if pressed && !made_up => {
                self.held[index].1 += 1;
                if self.held[index].1 == 1 {
                    return inputs;
                }
                repeated = true;
            }
            Some(index) if !pressed => {
                // A press with no repeat after it was a real one, which came just behind the focus.
                let (_, presses) = self.held.remove(index);
                if presses == 1 {
                    inputs.extend(press.clone().map(Input::Press));
                }
            }
            _ => {}
        }
        if made_up {
            return Vec::new();
        }
        // Text comes first, so that the key which opens a field is not typed into it.
        if pressed && self.is_commanding {
            inputs.extend(press.as_ref().filter(|it| it.alias == Some(Button::Letter('v'))).map(|_| Input::Paste));
        } else if pressed && let Some(text) = &event.text {
            inputs.extend(text.chars().map(Input::Text));
        }
        inputs.extend(press.map(|it| input_of(Press { repeated, ..it }, pressed)));
        inputs
    }
}

fn input_of(press: Press, pressed: bool) -> Input {
    if pressed { Input::Press(press) } else { Input::Release(press.button) }
}

/// Handles a key that the desktop has been told to treat as another, such as Caps Lock made into Escape.
fn remapped(key: KeyCode, meaning: &Key, location: KeyLocation) -> Option<Press> {
    let Key::Named(meaning) = meaning else { return None };
    let name = match (meaning, location) {
        (NamedKey::Escape, _) => "escape",
        (NamedKey::Backspace, _) => "backspace",
        (NamedKey::CapsLock, _) => "caps lock",
        (NamedKey::Control, KeyLocation::Left) => "left ctrl",
        (NamedKey::Control, KeyLocation::Right) => "right ctrl",
        (NamedKey::Alt, KeyLocation::Left) => "left alt",
        _ => return None,
    };
    let meant = Button::Named(name);
    match button_of(key) {
        Some(place) if place == meant => None,
        // A control that the player has put on Caps Lock stays there.
        Some(place @ Button::Named("caps lock")) => Some(Press { alias: Some(meant), ..Press::of(place) }),
        _ => Some(Press::of(meant)),
    }
}

fn button_of(key: KeyCode) -> Option<Button> {
    keys::button_of(&format!("{key:?}"))
}

fn press_of(key: KeyCode, typed: Option<&str>) -> Option<Press> {
    keys::press_of(&format!("{key:?}"), typed)
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    Button::named(&format!("mouse {button:?}").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyCode::*;

    #[test]
    fn keys_get_the_names_of_their_places() {
        let keys = [KeyW, Digit7, ArrowUp, F10, Numpad8, NumpadEnter, Comma, Space, Pause, PageDown, ShiftLeft];
        let names =
            ["w", "7", "up", "f10", "keypad 8", "keypad enter", "comma", "space", "pause", "page down", "left shift"];
        assert_eq!(keys.map(|it| button_of(it).and_then(|it| it.name())), names.map(Some));
        assert_eq!(mouse_button(MouseButton::Right), Some(Button::Named("mouse right")));
    }

    #[test]
    fn a_remapped_key_does_its_new_job() {
        let name = |key, meaning| remapped(key, &Key::Named(meaning), KeyLocation::Left).map(|it| it.name());
        assert_eq!(name(CapsLock, NamedKey::Escape), Some("escape"));
        assert_eq!(name(Escape, NamedKey::CapsLock), Some("caps lock"));
        assert_eq!(name(CapsLock, NamedKey::Control), Some("left ctrl"));
        assert_eq!(name(Escape, NamedKey::Escape), None);
    }

    #[test]
    fn y_is_found_in_any_layout() {
        let pressed = [("Y", KeyY), ("y", KeyZ), ("н", KeyY), ("z", KeyY)];
        let is_y = pressed.map(|(typed, key)| press_of(key, Some(typed)).unwrap().alias == Some(Button::Letter('y')));
        assert_eq!(is_y, [true, true, true, false]);
    }
}
