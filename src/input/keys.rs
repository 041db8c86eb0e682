//! Keys by their standard codes, such as `KeyW` and `ArrowUp`, which browsers and winit both use.

use super::{Button, Input, Press, is_latin};

/// A touchpad scrolls this far for one notch of a wheel.
pub const NOTCH_PIXELS: f32 = 50.0;

/// Turns scrolling into presses, one for each notch.
#[derive(Default)]
pub struct Wheel(f32);

impl Wheel {
    pub fn scroll(&mut self, notches: f32) -> Vec<Input> {
        let mut inputs = Vec::new();
        self.0 = (self.0 + notches).clamp(-10.0, 10.0);
        while self.0.abs() >= 1.0 {
            let button = Button::Named(if self.0 > 0.0 { "wheel up" } else { "wheel down" });
            inputs.extend([Input::Press(Press::of(button.clone())), Input::Release(button)]);
            self.0 -= self.0.signum();
        }
        inputs
    }
}

pub fn button_of(code: &str) -> Option<Button> {
    let name = match code {
        "Backquote" => "`",
        "Minus" => "-",
        "Equal" => "=",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Backslash" => "\\",
        "IntlBackslash" => "<",
        "Semicolon" => ";",
        "Quote" => "'",
        "Period" => ".",
        "Slash" => "/",
        "CapsLock" => "caps lock",
        "ShiftLeft" => "left shift",
        "ShiftRight" => "right shift",
        "ControlLeft" => "left ctrl",
        "ControlRight" => "right ctrl",
        "AltLeft" => "left alt",
        "AltRight" => "right alt",
        "ContextMenu" => "menu",
        "PageUp" => "page up",
        "PageDown" => "page down",
        "PrintScreen" => "print screen",
        "ScrollLock" => "scroll lock",
        "NumLock" => "num lock",
        "NumpadDecimal" => "keypad .",
        "NumpadDivide" => "keypad /",
        "NumpadMultiply" => "keypad *",
        "NumpadSubtract" => "keypad -",
        "NumpadAdd" => "keypad +",
        // The others are called what the standard for key codes calls them, less a prefix.
        _ => {
            let code = code.to_lowercase().replace("numpad", "keypad ");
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
pub fn press_of(code: &str, typed: Option<&str>) -> Option<Press> {
    let button = button_of(code)?;
    let letter =
        |text: &str| text.to_lowercase().parse::<char>().ok().filter(|it| !it.is_control() && !it.is_whitespace());
    let on_the_keypad = button.name().is_some_and(|it| it.starts_with("keypad"));
    let letter =
        typed.and_then(letter).filter(|&it| is_latin(it)).or_else(|| letter(button.name()?)).filter(|_| !on_the_keypad);
    Some(Press { alias: letter.map(Button::Letter), ..Press::of(button) })
}
