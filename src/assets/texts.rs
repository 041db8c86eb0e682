//! What the game says, in each language.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::document::{plain, suggestion};
use super::files::{Faults, Files};
use super::layers::{Layers, read_layers};

const MAX_TEXT_BYTES: usize = 2000;
/// The game no longer says these, but a folder that a release unpacked has them.
const RETIRED: [&str; 1] = ["menu.you_fly"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Language {
    #[default]
    English,
    French,
}

/// A mission's own text. It may have no French.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Text {
    pub english: String,
    pub french: Option<String>,
}

/// Phrases are keyed by `section.name`.
pub type Phrases = BTreeMap<String, String>;

impl Language {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A user's file may change any text, describe their own aircraft, and give the radio more to pick from.
    pub fn read(self, files: &Files) -> Result<Phrases, Faults> {
        let mut phrases = Phrases::new();
        for source in files.layers(&format!("texts/{}.toml", self.name())).iter().rev() {
            read_layers(std::slice::from_ref(source), |file| {
                for section in file.into_named() {
                    for node in Layers::of(section).into_named() {
                        let name = format!("{}.{}", plain(section.key()), plain(node.key()));
                        let first_of_its_kind = format!("{}1", name.trim_end_matches(|it: char| it.is_ascii_digit()));
                        let may_be_new = name.starts_with("hangar.")
                            || RETIRED.contains(&name.as_str())
                            || name.starts_with("radio.") && phrases.contains_key(&first_of_its_kind);
                        if source.is_own && !may_be_new && !phrases.contains_key(&name) {
                            node.fault::<()>(format!(
                                "there is no text named {name}{}",
                                suggestion(&name, phrases.keys().map(String::as_str))
                            ));
                        }
                        let short = |it: &str| Some(it.to_owned()).filter(|it| it.len() <= MAX_TEXT_BYTES);
                        let text = node.text().and_then(|it| {
                            short(it).or_else(|| node.fault(format!("the limit is {MAX_TEXT_BYTES} bytes")))
                        });
                        phrases.extend(text.filter(|_| !node.has_faults()).map(|text| (name, text)));
                    }
                }
            })?;
        }
        Ok(phrases)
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
