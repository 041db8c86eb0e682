//! Texts, figures and the names of keys, in the player's language and units.

use std::fmt::Display;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::typeset::as_key;
use crate::assets::controls::Control;
use crate::assets::{Content, Language, Text, fill};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Units {
    #[default]
    Metric,
    /// Distances are in miles and heights in feet.
    Imperial,
}

/// It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Words {
    language: Language,
    units: Units,
    content: Arc<Content>,
    /// This is what to press for each control, in the order of [`Control::ALL`].
    keys: Arc<[String]>,
    /// Whether the player last touched a gamepad.
    pub on_a_pad: bool,
    /// On a server, a phrase gives way to one that has `_served` after its name.
    pub is_served: bool,
    /// The display and the menus are this many times their usual size.
    pub text_size: f32,
}

const FOOT_M: f32 = 0.3048;
const MILE_M: f32 = 1609.344;

impl Units {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Default for Words {
    fn default() -> Self {
        Self::new(&Content::built_in(), Language::default(), Units::default())
    }
}

impl Words {
    /// It names no keys yet.
    pub fn new(content: &Arc<Content>, language: Language, units: Units) -> Self {
        Self {
            content: content.clone(),
            language,
            units,
            keys: Arc::new([]),
            on_a_pad: false,
            is_served: false,
            text_size: 1.0,
        }
    }

    pub fn with_keys(self, keys: Arc<[String]>, on_a_pad: bool) -> Self {
        Self { keys, on_a_pad, ..self }
    }

    pub fn phrase(&self, name: &str) -> Option<&str> {
        let phrases = self.content.phrases(self.language);
        self.is_served
            .then(|| phrases.get(&format!("{name}_served")))
            .flatten()
            .or_else(|| phrases.get(name))
            .map(String::as_str)
    }

    pub fn say(&self, name: &str) -> String {
        self.with(name, &[])
    }

    /// `blanks` fill the phrase's `{names}`; the name of a control becomes its key.
    pub fn with(&self, name: &str, blanks: &[(&str, &dyn Display)]) -> String {
        debug_assert!(self.phrase(name).is_some(), "there is no text named {name}");
        let given = |blank: &str| blanks.iter().find(|it| it.0 == blank).map(|it| it.1.to_string());
        let mut phrase = self.phrase(name).unwrap_or(name).to_owned();
        let elides =
            |value: &&dyn Display| value.to_string().to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u', 'é']);
        for (blank, _) in blanks.iter().filter(|it| self.language == Language::French && elides(&it.1)) {
            for (whole, elided) in [(" de ", " d'"), (" que ", " qu'")] {
                phrase = phrase.replace(&format!("{whole}{{{blank}}}"), &format!("{elided}{{{blank}}}"));
            }
        }
        fill(&phrase, |blank| given(blank).or_else(|| self.key_named(blank)))
    }

    pub fn if_any(&self, name: &str) -> Option<String> {
        self.phrase(name).map(|_| self.say(name))
    }

    /// Looks up the phrase `section.name`.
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
