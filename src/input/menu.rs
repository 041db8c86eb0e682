//! What keys and buttons do in the menus.

use glam::Vec2;

use super::Press;

/// What a key or a button means in any menu. These cannot be rebound, so nobody can be locked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// The step is to the right and down.
    Step(Vec2),
    Choose,
    Back,
    Click,
}

impl Move {
    pub fn of(press: &Press) -> Option<Self> {
        Some(match press.name() {
            "up" | "pad up" | "hat up" | "keypad 8" | "wheel up" => Self::Step(Vec2::NEG_Y),
            "down" | "pad down" | "hat down" | "keypad 2" | "wheel down" | "tab" => Self::Step(Vec2::Y),
            "left" | "pad left" | "hat left" | "keypad 4" => Self::Step(Vec2::NEG_X),
            "right" | "pad right" | "hat right" | "keypad 6" => Self::Step(Vec2::X),
            _ if press.repeated => return None,
            "enter" | "keypad enter" | "space" | "pad a" | "joystick trigger" => Self::Choose,
            "escape" | "pad b" | "pad start" | "mouse right" | "mouse back" | "joystick thumb" => Self::Back,
            "mouse left" => Self::Click,
            _ => return None,
        })
    }
}
