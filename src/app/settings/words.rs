//! The game's words as the settings make them: in a language, and with the names of the player's own keys.

use std::sync::Arc;

use super::Settings;
use crate::assets::Content;
use crate::assets::controls::Control;
use crate::gui::words::Words;
use crate::input::Button;

fn capitalised(text: &str) -> String {
    // Its capital is SS, which no key shows.
    if text == "ß" {
        return text.to_owned();
    }
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

impl Settings {
    /// With `on_a_pad`, a control is named by its gamepad's button.
    pub fn words(&self, content: &Arc<Content>, on_a_pad: bool) -> Words {
        let mut words = Words::new(content, self.language, self.units);
        words.text_size = self.text_size;
        let key = |&control: &Control| {
            let buttons = self.keys.of(control);
            let handiest =
                buttons.iter().find(|it| it.is_on_a_pad() == on_a_pad).or(buttons.first().filter(|_| on_a_pad));
            let stick = words.phrase(&format!("stick.{}", control.name())).filter(|_| on_a_pad).map(str::to_owned);
            stick.or(handiest.map(|it| self.name_of(it, &words))).unwrap_or_else(|| words.say("key.none"))
        };
        let keys = Control::ALL.iter().map(key).collect();
        words.with_keys(keys, on_a_pad)
    }

    pub fn name_of(&self, button: &Button, words: &Words) -> String {
        match button {
            Button::Letter(letter) => letter.to_uppercase().collect(),
            Button::Device(device, number) => format!("{} {number}", device.chars().take(14).collect::<String>()),
            Button::Named(name) => {
                let name = self.legends.of(name, self.keyboard);
                let word =
                    |word: &str| words.phrase(&format!("key.{word}")).map_or_else(|| capitalised(word), str::to_owned);
                let whole = words.phrase(&format!("key.{}", name.replace(' ', "_"))).map(str::to_owned);
                whole.unwrap_or_else(|| name.split(' ').map(word).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

#[cfg(test)]
mod tests;
