//! The page's keys, buttons, pointer and wheel, as the game's inputs.

use glam::{Vec2, vec2};

use super::messages::Gesture;
use crate::input::keys::{NOTCH_PIXELS, Wheel, press_of};
use crate::input::{Button, Input, Press};

/// They are in the order that a page numbers them.
const BUTTONS: [&str; 5] = ["mouse left", "mouse middle", "mouse right", "mouse back", "mouse forward"];

#[derive(Default)]
pub struct Hands(Wheel);

impl Hands {
    /// The last picture was of this `size`.
    pub fn translate(&mut self, gesture: Gesture, size: Vec2) -> Vec<Input> {
        let input_of = |press: Press, is_down| if is_down { Input::Press(press) } else { Input::Release(press.button) };
        match gesture {
            Gesture::Key { code, key, is_down, is_repeat, is_shifted } => {
                // Keys that type nothing have names, such as `Enter`.
                let typed = key.parse::<char>().ok();
                let legend = typed.filter(|it| !is_shifted || it.is_alphabetic()).map(|_| key.as_str());
                // A Caps Lock that has been made into Escape is one.
                let press = press_of(if key == "Escape" { &key } else { &code }, legend);
                // Text comes first, so that the key which opens a field is not typed into it.
                let text = typed.filter(|_| is_down).map(Input::Text);
                text.into_iter().chain(press.map(|it| input_of(Press { repeated: is_repeat, ..it }, is_down))).collect()
            }
            Gesture::Button { button, is_down } => Vec::from_iter(
                BUTTONS.get(usize::from(button)).map(|it| input_of(Press::of(Button::Named(it)), is_down)),
            ),
            Gesture::Pointer { x, y } => vec![Input::Pointer(vec2(x, y) * size)],
            Gesture::Motion { right, down } => vec![Input::Motion(vec2(right, down))],
            // A wheel's notch is some lines, or about a hundred pixels, and a touchpad's steps are small.
            Gesture::Wheel { down, is_in_lines } => {
                self.0.scroll(-(down / if is_in_lines { 1.0 } else { NOTCH_PIXELS }).clamp(-1.0, 1.0))
            }
        }
    }
}
