//! From a line of text to its letters as they are drawn: left to right, joined up, and with keys told from words.

use std::borrow::Cow;

use ar_reshaper::{ArabicReshaper, ReshaperConfig};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

/// Unicode's isolates go round the name of a key. They take no room, and nobody types them for a bracket.
const KEY_START: char = '\u{2066}';
const KEY_END: char = '\u{2069}';

/// Puts a name in brackets, and marks it to be drawn in the colour of keys.
pub fn as_key(name: &str) -> String {
    format!("{KEY_START}[{name}]{KEY_END}")
}

/// Turns a text's own brackets into keys.
pub fn with_keys(text: &str) -> String {
    text.replace('[', &format!("{KEY_START}[")).replace(']', &format!("]{KEY_END}"))
}

/// Takes out the marks, which only the canvas understands.
pub fn plain(text: &str) -> String {
    text.replace([KEY_START, KEY_END], "")
}

/// Each letter, from the left, with whether it is part of a key.
pub fn letters_of(line: &str) -> Vec<(char, bool)> {
    let has_right_to_left =
        line.chars().any(|it| it > '\u{58f}' && matches!(bidi_class(it), BidiClass::R | BidiClass::AL));
    let line = if has_right_to_left { Cow::Owned(joined(line)) } else { Cow::Borrowed(line) };
    // A line may have been broken within a key.
    let mut in_key = line.matches([KEY_START, KEY_END]).next().is_some_and(|it| it.starts_with(KEY_END));
    let mut letters = Vec::with_capacity(line.len());
    for letter in line.chars() {
        in_key = letter == KEY_START || in_key && letter != KEY_END;
        letters.push((if letter == '\t' { ' ' } else { letter }, in_key));
    }
    if has_right_to_left {
        let bidi = ParagraphBidiInfo::new(&line, None);
        let levels = bidi.reordered_levels_per_char(0..line.len());
        let drawn = |place: usize| {
            let (letter, in_key) = letters[place];
            (unicode_bidi_mirroring::get_mirrored(letter).filter(|_| levels[place].is_rtl()).unwrap_or(letter), in_key)
        };
        letters = ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(drawn).collect();
    }
    letters.retain(|it| ![KEY_START, KEY_END].contains(&it.0));
    letters
}

/// An Arabic letter has a form for each way that it joins its neighbours.
fn joined(line: &str) -> String {
    let mut config = ReshaperConfig { delete_harakat: false, ..ReshaperConfig::default() };
    // The font has no such ligature.
    config.update_ligature(ar_reshaper::prelude::LigatureNames::ARABIC_LIGATURE_ALLAH, false);
    // The library loses its place after a joiner, and at a vowel mark with no letter before it.
    let reshaped = ArabicReshaper::new(config).reshape(format!(" {}", line.replace('\u{200d}', "")));
    reshaped.chars().skip(1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(line: &str) -> String {
        letters_of(line).into_iter().map(|it| it.0).collect()
    }

    #[test]
    fn only_a_key_is_coloured_and_an_authors_brackets_are_not() {
        let line = format!("Hit [B4] with {}.", as_key("Left Alt"));
        let keys = |line: &str| letters_of(line).into_iter().filter(|it| it.1).map(|it| it.0).collect::<String>();
        assert_eq!((drawn(&line), keys(&line)), ("Hit [B4] with [Left Alt].".into(), "[Left Alt]".into()));
        assert_eq!(keys(line.rsplit(' ').next().unwrap()), "Alt]");
    }

    #[test]
    fn any_mix_of_scripts_marks_and_joiners_is_set_without_a_panic_or_a_lost_digit() {
        use rand::seq::IndexedRandom;
        let letters: Vec<char> =
            "لاأهبـ\u{64e}\u{651}\u{200c}\u{200d}\u{200f}\u{202e}\u{2029}\u{2066}\u{2069}ש( a7\t".chars().collect();
        let mut random = crate::math::random_stream(1, crate::math::Stream::Effects);
        for length in (0..3000).map(|it| it % 12) {
            let line: String = (0..length).map(|_| *letters.choose(&mut random).unwrap()).collect();
            assert_eq!(drawn(&line).matches('7').count(), line.matches('7').count(), "{line:?}");
        }
    }

    #[test]
    fn hebrew_and_arabic_run_from_the_right_and_arabic_is_joined() {
        assert_eq!(drawn("Go \u{5d0}\u{5d1} (\u{5d2}) 12 now"), "Go 12 (\u{5d2}) \u{5d1}\u{5d0} now");
        // Beh, teh and beh, in their final, medial and initial forms.
        assert_eq!(drawn("\u{628}\u{62a}\u{628}"), "\u{fe90}\u{fe98}\u{fe91}");
        let font = crate::gui::font::Font::default();
        assert!(drawn("مرحبا بالله السلام שלום").chars().all(|it| font.has(it)));
    }
}
