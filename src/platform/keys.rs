//! The window's keys and buttons, by the names that the game has for them.

use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::ui::input::{Button, Press};

fn button_of(key: KeyCode) -> Option<Button> {
    use KeyCode::*;
    let name = match key {
        Backquote => "`",
        Minus => "-",
        Equal => "=",
        BracketLeft => "[",
        BracketRight => "]",
        Backslash => "\\",
        IntlBackslash => "<",
        Semicolon => ";",
        Quote => "'",
        Period => ".",
        Slash => "/",
        CapsLock => "caps lock",
        ShiftLeft => "left shift",
        ShiftRight => "right shift",
        ControlLeft => "left ctrl",
        ControlRight => "right ctrl",
        AltLeft => "left alt",
        AltRight => "right alt",
        ContextMenu => "menu",
        PageUp => "page up",
        PageDown => "page down",
        PrintScreen => "print screen",
        ScrollLock => "scroll lock",
        NumLock => "num lock",
        NumpadDecimal => "keypad .",
        NumpadDivide => "keypad /",
        NumpadMultiply => "keypad *",
        NumpadSubtract => "keypad -",
        NumpadAdd => "keypad +",
        // The others are called what the standard for key codes calls them, less a prefix.
        _ => {
            let code = format!("{key:?}").to_lowercase().replace("numpad", "keypad ");
            return Button::named(
                ["digit", "arrow"]
                    .iter()
                    .find_map(|it| code.strip_prefix(it))
                    .or(code.strip_prefix("key").filter(|it| it.len() == 1))
                    .unwrap_or(&code),
            );
        }
    };
    Button::named(name)
}

/// `typed` is what the key types with nothing else held. In another alphabet, a key stands for the Latin
/// letter at its place.
pub fn press_of(key: KeyCode, typed: Option<&str>, repeated: bool) -> Option<Press> {
    let button = button_of(key)?;
    let letter =
        |text: &str| text.to_lowercase().parse::<char>().ok().filter(|it| !it.is_control() && !it.is_whitespace());
    let is_latin = |letter: &char| u32::from(*letter) < 0x250;
    let on_the_keypad = button.name().is_some_and(|it| it.starts_with("keypad"));
    let letter = typed.and_then(letter).filter(is_latin).or_else(|| letter(button.name()?)).filter(|_| !on_the_keypad);
    Some(Press { button, alias: letter.map(Button::Letter), repeated })
}

pub fn mouse_button(button: MouseButton) -> Option<Button> {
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
    fn y_is_found_in_any_layout() {
        let pressed = [("Y", KeyY), ("y", KeyZ), ("н", KeyY), ("z", KeyY)];
        let is_y =
            pressed.map(|(typed, key)| press_of(key, Some(typed), false).unwrap().alias == Some(Button::Letter('y')));
        assert_eq!(is_y, [true, true, true, false]);
    }
}
