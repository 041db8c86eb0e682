//! Texts, figures and the names of keys, in the player's language and units.

use std::fmt::Display;
use std::sync::Arc;

use super::typeset::as_key;
use crate::app::settings::Settings;
use crate::assets::controls::Control;
use crate::assets::{Language, Text, fill};
use crate::input::{Button, Layout, Legends};
use crate::sim::{Quarry, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Units {
    #[default]
    Metric,
    /// Miles and feet.
    Imperial,
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Words {
    language: Language,
    units: Units,
    layout: Layout,
    legends: Legends,
    /// What to press for each control.
    keys: Arc<[String]>,
    /// Whether the player last touched a gamepad.
    pub on_a_pad: bool,
}

const FOOT_M: f32 = 0.3048;
const MILE_M: f32 = 1609.344;

impl Units {
    pub const ALL: &[Self] = &[Self::Metric, Self::Imperial];

    pub fn name(self) -> &'static str {
        ["metric", "imperial"][self as usize]
    }
}

impl Default for Words {
    fn default() -> Self {
        Self::new(&Settings::default(), false)
    }
}

fn capitalised(text: &str) -> String {
    // Its capital is SS, which no key shows.
    if text == "ß" {
        return text.to_owned();
    }
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

impl Words {
    pub fn new(settings: &Settings, on_a_pad: bool) -> Self {
        let Settings { language, units, keyboard: layout, .. } = *settings;
        let words = Self { language, units, layout, legends: settings.legends.clone(), keys: Arc::new([]), on_a_pad };
        let key = |&control: &Control| {
            let buttons = settings.keys.of(control);
            let handiest =
                buttons.iter().find(|it| it.is_on_a_pad() == on_a_pad).or(buttons.first().filter(|_| on_a_pad));
            let stick = words.phrase(&format!("stick.{}", control.name())).filter(|_| on_a_pad).map(str::to_owned);
            stick.or(handiest.map(|it| words.button(it))).unwrap_or_else(|| words.say("key.none"))
        };
        Self { keys: Control::ALL.iter().map(key).collect(), ..words }
    }

    fn phrase(&self, name: &str) -> Option<&'static str> {
        self.language.phrases().get(name).map(String::as_str)
    }

    pub fn say(&self, name: &str) -> String {
        self.with(name, &[])
    }

    /// `blanks` fill the phrase's `{names}`; the name of a control becomes its key.
    pub fn with(&self, name: &str, blanks: &[(&str, &dyn Display)]) -> String {
        debug_assert!(self.phrase(name).is_some(), "there is no text named {name}");
        let given = |blank: &str| blanks.iter().find(|it| it.0 == blank).map(|it| it.1.to_string());
        fill(self.phrase(name).unwrap_or(name), |blank| given(blank).or_else(|| self.key_named(blank)))
    }

    pub fn if_any(&self, name: &str) -> Option<String> {
        self.phrase(name).map(|_| self.say(name))
    }

    /// The phrase `section.name`.
    pub fn of(&self, section: &str, name: impl Display) -> String {
        self.say(&format!("{section}.{name}"))
    }

    /// One of the phrases `stem_1`, `stem_2` and so on.
    pub fn any(&self, stem: &str, chance: usize, blanks: &[(&str, &dyn Display)]) -> String {
        let count = (1..).take_while(|it| self.phrase(&format!("{stem}_{it}")).is_some()).count();
        self.with(&format!("{stem}_{}", 1 + chance % count.max(1)), blanks)
    }

    pub fn text(&self, text: &Text) -> String {
        fill(text.of(self.language), |blank| self.key_named(blank))
    }

    fn key_named(&self, name: &str) -> Option<String> {
        self.keys.get(Control::ALL.iter().position(|it| it.name() == name)?).map(|key| as_key(key))
    }

    pub fn button(&self, button: &Button) -> String {
        match button {
            Button::Letter(letter) => letter.to_uppercase().collect(),
            Button::Device(device, number) => format!("{} {number}", device.chars().take(14).collect::<String>()),
            Button::Named(name) => {
                let name = self.legends.of(name, self.layout);
                let word =
                    |word: &str| self.phrase(&format!("key.{word}")).map_or_else(|| capitalised(word), str::to_owned);
                let whole = self.phrase(&format!("key.{}", name.replace(' ', "_"))).map(str::to_owned);
                whole.unwrap_or_else(|| name.split(' ').map(word).collect::<Vec<_>>().join(" "))
            }
        }
    }

    /// An aircraft's type, or a target's kind.
    pub fn quarry(&self, world: &World, quarry: Quarry) -> String {
        match quarry {
            Quarry::Aircraft(id) => world.aircraft(id).frame.spec.name.clone(),
            Quarry::Target(id) => self.of("target", world.target(id).kind.name()),
        }
    }

    pub fn money(&self, dollars: impl Into<i64>) -> String {
        let dollars: i64 = dollars.into();
        let digits: Vec<char> = dollars.unsigned_abs().to_string().chars().collect();
        let groups: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
        let sign = if dollars < 0 { "−" } else { "" };
        match self.language {
            Language::English => format!("{sign}${}", groups.join(",")),
            Language::French => format!("{sign}{}\u{a0}$", groups.join("\u{a0}")),
        }
    }

    /// The figure and its unit.
    pub fn speed(&self, mps: f32) -> (f32, &'static str) {
        if self.units == Units::Metric { (mps * 3.6, "km/h") } else { (mps * 3600.0 / MILE_M, "mph") }
    }

    pub fn height(&self, metres: f32) -> (f32, &'static str) {
        if self.units == Units::Metric { (metres, "m") } else { (metres / FOOT_M, "ft") }
    }

    pub fn distance(&self, metres: f32) -> String {
        let (far, unit) = if self.units == Units::Metric { (metres / 1000.0, "km") } else { (metres / MILE_M, "mi") };
        let (near, small) = self.height(metres);
        if metres < 995.0 {
            format!("{:.0} {small}", (near / 10.0).round() * 10.0)
        } else {
            format!("{} {unit}", self.tenths(far))
        }
    }

    pub fn tenths(&self, value: f32) -> String {
        format!("{value:.1}").replace('.', if self.language == Language::French { "," } else { "." })
    }
}

pub fn figure((value, unit): (f32, &str)) -> String {
    format!("{value:.0} {unit}")
}

pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

#[cfg(test)]
mod tests;
