//! What is printed on the keys. It only changes what they are called: they are bound by their place.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::Button;

/// The runs of keys that layouts move about, each from its first scan code. Digits are left out, as AZERTY's keys show
/// them though they type something else.
const ROWS: [(u32, &str); 5] = [
    (12, "- ="),
    (16, "q w e r t y u i o p [ ]"),
    (30, "a s d f g h j k l ; ' `"),
    (43, "\\ z x c v b n m comma . /"),
    (86, "<"),
];

/// The keys that the system's layout has otherwise than a US keyboard, by their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legends(Arc<[(&'static str, String)]>);

/// A guess from the keys that have been pressed, for when the system has no [`Legends`] to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Layout {
    #[default]
    Qwerty,
    Azerty,
    Qwertz,
}

pub fn is_latin(letter: char) -> bool {
    u32::from(letter) < 0x250
}

impl Legends {
    /// `typed` gives what the key with a PC scan code types with nothing else held.
    pub fn read(mut typed: impl FnMut(u32) -> Option<char>) -> Self {
        let mut legends = Vec::new();
        for (code, name) in ROWS.iter().flat_map(|&(first, names)| (first..).zip(names.split(' '))) {
            let Some(letter) = typed(code).filter(|it| !it.is_control() && !it.is_whitespace()) else { continue };
            if letter.is_alphabetic() && !is_latin(letter) {
                // Keyboards for other alphabets carry the US letters as well.
                return Self::default();
            }
            let legend = if letter == ',' { "comma".to_owned() } else { letter.to_lowercase().collect() };
            if legend != name {
                legends.push((name, legend));
            }
        }
        Self(legends.into())
    }

    /// Virtual machines and remote desktops often claim a US layout whatever the keyboard, so that is no evidence.
    pub fn are_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn of<'a>(&'a self, name: &'a str, guess: Layout) -> &'a str {
        match self.0.iter().find(|it| it.0 == name) {
            Some((_, legend)) => legend,
            None if self.are_known() => name,
            None => guess.legend(name),
        }
    }
}

impl Layout {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What is printed on the key with this name.
    pub fn legend(self, name: &str) -> &str {
        let moved: &[(&str, &str)] = match self {
            Self::Qwerty => &[],
            Self::Azerty => &[
                ("q", "a"),
                ("w", "z"),
                ("a", "q"),
                ("z", "w"),
                (";", "m"),
                ("m", ","),
                ("comma", ";"),
                (".", ":"),
                ("/", "!"),
                ("-", ")"),
                ("[", "^"),
                ("]", "$"),
                ("'", "ù"),
                ("\\", "*"),
                ("`", "²"),
            ],
            Self::Qwertz => &[
                ("y", "z"),
                ("z", "y"),
                ("-", "ß"),
                ("=", "´"),
                ("[", "ü"),
                ("]", "+"),
                (";", "ö"),
                ("'", "ä"),
                ("\\", "#"),
                ("/", "-"),
                ("`", "^"),
            ],
        };
        moved.iter().find(|it| it.0 == name).map_or(name, |it| it.1)
    }

    /// This layout, unless a key has just typed a letter that only another one has there.
    pub fn given(self, key: &Button, typed: char) -> Self {
        let fits = |layout: &Self| key.name().is_some_and(|it| layout.legend(it).chars().eq([typed]));
        if !typed.is_ascii_alphabetic() || fits(&self) {
            self
        } else {
            Self::ALL.iter().copied().find(fits).unwrap_or(self)
        }
    }
}
