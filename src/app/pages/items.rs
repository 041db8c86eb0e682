//! The kinds of item that the pages are made of.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{App, Item};
use crate::app::Venue;
use crate::gui::menu::{Touch, Value};

impl Item {
    pub(super) fn new(label: String, value: Value, act: impl Fn(&mut App, Touch) + 'static) -> Self {
        Self { label, value, note: String::new(), lit: false, tag: None, act: Rc::new(act) }
    }

    pub(super) fn button(label: String, act: impl Fn(&mut App) + 'static) -> Self {
        Self::new(label, Value::None, move |app, touch| {
            if touch == Touch::Choose {
                act(app)
            }
        })
    }

    pub(super) fn showing(self, text: String) -> Self {
        Self { value: Value::Text(text), ..self }
    }

    pub(super) fn noted(self, note: String) -> Self {
        Self { note, ..self }
    }
}

impl App {
    /// `name` is that of its label in the texts; with `_note` after it, it may be that of its note.
    fn labelled(&self, name: &str, item: impl FnOnce(String) -> Item) -> Item {
        item(self.words.say(name)).noted(self.words.if_any(&format!("{name}_note")).unwrap_or_default())
    }

    pub(super) fn button(&self, name: &str, act: impl Fn(&mut App) + 'static) -> Item {
        self.labelled(name, |label| Item::button(label, act))
    }

    /// They end a page over a game. `quit` names the second, which a browser does not have.
    pub(super) fn ways_out(&self, quit: &str) -> Vec<Item> {
        let quit = (self.venue == Venue::Desktop).then(|| self.button(quit, App::quit).noted(String::new()));
        [self.button("menu.main", App::show_main_menu)].into_iter().chain(quit).collect()
    }

    pub(super) fn back_button(&self) -> Item {
        self.button("menu.back", App::go_back)
    }

    /// Makes an item that steps through `all`. A value that is not among them is shown as it is, and left for the first
    /// of them.
    pub(super) fn choice<T: Copy + PartialEq + 'static>(
        &self,
        name: &str,
        all: &[T],
        (present, text): (T, String),
        set: impl Fn(&mut App, T) + 'static,
    ) -> Item {
        let (all, index) = (all.to_vec(), all.iter().position(|&it| it == present));
        let next = move |touch| {
            all[index.map_or(0, |it| it + if touch == Touch::Less { all.len() - 1 } else { 1 }) % all.len()]
        };
        self.labelled(name, |label| Item::new(label, Value::Choice(text), move |app, touch| set(app, next(touch))))
    }

    /// Whose values are named in the texts, in the section `section`.
    pub(super) fn named_choice<T: Copy + PartialEq + 'static>(
        &self,
        name: &str,
        (all, present): (&[T], T),
        name_of: fn(T) -> &'static str,
        set: impl Fn(&mut App, T) + 'static,
    ) -> Item {
        self.choice(name, all, (present, self.words.of("value", name_of(present))), set)
    }

    pub(super) fn switch(&self, name: &str, on: bool, set: impl Fn(&mut App, bool) + 'static) -> Item {
        self.named_choice(name, (&[false, true], on), |on| if on { "on" } else { "off" }, set)
    }

    /// It moves in `step`s.
    pub(super) fn slider(
        &self,
        name: &str,
        (range, step): (RangeInclusive<f32>, f32),
        (value, text): (f32, String),
        set: impl Fn(&mut App, f32) + 'static,
    ) -> Item {
        let (low, high) = range.into_inner();
        let moved = move |touch| match touch {
            Touch::Choose => value,
            Touch::Less => value - step,
            Touch::More => value + step,
            Touch::Drag(level) => low + (high - low) * level,
        };
        let act = move |app: &mut App, touch| set(app, ((moved(touch) / step).round() * step).clamp(low, high));
        self.labelled(name, |label| Item::new(label, Value::Slider((value - low) / (high - low), text), act))
    }
}

pub fn percent(share: f32) -> (f32, String) {
    (share, format!("{:.0}%", 100.0 * share))
}
