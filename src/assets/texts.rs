//! What the game says, in each language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

/// A mission's own text. It may have no French.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub english: String,
    pub french: Option<String>,
}

/// By `section.name`.
pub type Phrases = BTreeMap<String, String>;

impl Language {
    pub const ALL: &[Self] = &[Self::English, Self::French];

    pub fn name(self) -> &'static str {
        ["english", "french"][self as usize]
    }

    pub fn phrases(self) -> &'static Phrases {
        fn read(language: Language) -> Phrases {
            let sections: BTreeMap<String, Phrases> =
                super::read(&format!("texts/{}.toml", language.name())).unwrap_or_else(|error| panic!("{error:#}"));
            let named = |(section, phrases): (String, Phrases)| {
                phrases.into_iter().map(move |(name, text)| (format!("{section}.{name}"), text))
            };
            sections.into_iter().flat_map(named).collect()
        }
        static PHRASES: [LazyLock<Phrases>; 2] =
            [LazyLock::new(|| read(Language::English)), LazyLock::new(|| read(Language::French))];
        &PHRASES[self as usize]
    }
}

impl Text {
    pub fn of(&self, language: Language) -> &str {
        self.french.as_ref().filter(|_| language == Language::French).unwrap_or(&self.english)
    }
}

/// Replaces each `{name}` that `value_of` knows. What is put in is never looked at again.
pub fn fill(text: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

pub fn blanks_in(text: &str) -> Vec<&str> {
    text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0)).collect()
}
