//! The list of saved games, and what the list of recordings shares with it.

use std::path::Path;
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::Context;
use glam::{Vec2, vec2};

use super::{App, Item, Page, Question, Sheet};
use crate::app::{Errand, Venue, thumbnails};
use crate::assets::text_file::printable;
use crate::formats::save::{self, Entry, Kind};
use crate::gui::canvas::Canvas;
use crate::gui::menu::{Side, Touch};
use crate::gui::words::clock;

impl App {
    pub(super) fn open_saves(&mut self) {
        self.menus.open(Page::Saves(save::list(&self.folders)));
    }

    pub(super) fn saves_page(&self, entries: &[Entry]) -> Sheet {
        let words = &self.words;
        let item = |entry: &Entry| {
            let (path, file) = (entry.path.clone(), entry.path.file_name().unwrap_or_default().to_string_lossy());
            let resume = move |app: &mut App| app.resume(&path);
            let Ok(summary) = &entry.summary else {
                return self.of_a_file(&entry.path, self.unreadable(&file, resume));
            };
            let label = match &summary.kind {
                Kind::Campaign { money } => format!("{}, {}", words.say("main.campaign"), words.money(*money)),
                Kind::War { number, pilot, worth } => self.career_label(*number, pilot, *worth),
                Kind::KillEmAll => words.say("value.killemall"),
                Kind::Mission(title) => words.text(title),
            };
            let stem = summary.aircraft.as_deref().unwrap_or_default();
            let aircraft =
                self.content().airframe_named(stem).map_or_else(|| printable(stem, 40), |it| it.spec.name.clone());
            let phrase = if summary.automatic { "saves.automatic" } else { "saves.asked_for" };
            let note =
                words.with(phrase, &[("aircraft", &aircraft), ("time", &clock(summary.seconds)), ("file", &file)]);
            let kind = words.say(if summary.automatic { "saves.on_leaving" } else { "saves.by_you" });
            let label = format!("{label}  ({})", clock(summary.seconds));
            let item = Item::button(label, resume).showing(format!("{kind}, {}", age_of(entry.written, self)));
            self.of_a_file(&entry.path, item.noted(note))
        };
        let intro = if entries.is_empty() { words.say("saves.none") } else { String::new() };
        let picture = self.pictured().map(|it| self.thumbnails.drawing(&it));
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            if let Some(picture) = &picture {
                picture(canvas, corner + Vec2::X * 96.0, 480.0);
            }
        };
        let body = (!entries.is_empty())
            .then(|| Side { size: vec2(672.0, thumbnails::height_at(480.0)), draw: Box::new(draw) });
        Sheet {
            intro,
            body,
            ..Sheet::new(
                words.say("main.continue"),
                720.0,
                entries.iter().map(item).chain([self.back_button()]).collect(),
            )
        }
    }

    /// Makes Left on the item ask whether to delete the file, and in a browser, Right download it.
    pub(super) fn of_a_file(&self, path: &Path, item: Item) -> Item {
        let (path, usual) = (path.to_owned(), item.act.clone());
        let act = move |app: &mut App, touch| match touch {
            Touch::Less => app.menus.open(Page::Confirm(Question::Delete(path.clone()))),
            Touch::More if app.venue == Venue::Browser => app.errands.push(Errand::Download(path.clone())),
            _ => usual(app, touch),
        };
        let arrows = if self.venue == Venue::Browser { "saves.download" } else { "saves.delete" };
        Item {
            note: format!("{}. {}", item.note.trim_end_matches('.'), self.words.say(arrows)),
            act: Rc::new(act),
            ..item
        }
    }

    /// Deletes the file and closes the question, which is over the list of files.
    pub(super) fn delete(&mut self, path: &Path) {
        self.report(self.folders.storage.remove(path).with_context(|| format!("cannot delete {}", path.display())));
        self.note_empty_lists();
        self.menus.pages.pop();
        match self.menus.pages.pop() {
            Some((Page::Saves(_), _)) => self.open_saves(),
            _ => self.open_replays(),
        }
    }

    /// Choosing it says why.
    pub(super) fn unreadable(&self, file: &str, open: impl Fn(&mut App) + 'static) -> Item {
        let item = Item::button(file.to_owned(), open).showing(self.words.say("saves.unreadable"));
        item.noted(self.words.say("saves.unreadable_note"))
    }
}

pub fn age_of(written: SystemTime, app: &App) -> String {
    let (phrase, count) = match app.clock.date().duration_since(written).unwrap_or_default().as_secs() / 60 {
        0 => ("saves.now", 0),
        minutes @ ..120 => ("saves.minutes", minutes),
        minutes @ ..2880 => ("saves.hours", minutes / 60),
        minutes => ("saves.days", minutes / 1440),
    };
    app.words.with(phrase, &[("count", &count)])
}
