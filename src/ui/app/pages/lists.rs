//! The missions, the saved games and the Hall of Shame.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use glam::{Vec2, vec2};

use super::{App, Item, Page, Question, Sheet};
use crate::assets::document::toml_files_in;
use crate::game::Setup;
use crate::game::campaign::rank_of;
use crate::game::mission::{self, Mission};
use crate::game::store::records::{HALL_LINES, Records};
use crate::game::store::saves::{self, Entry, Kind};
use crate::sim::Airframe;
use crate::ui::canvas::{AMBER, Align, Canvas, DIM, WHITE};
use crate::ui::gameplay::Options;
use crate::ui::menu::{Cursor, Side, Touch};
use crate::ui::words::{Words, clock};

const MAX_OWN_MISSIONS: usize = 100;
const HALL_ROW: f32 = 28.0;

impl App {
    /// The built-in ones, then those in the user's folder. It opens on the first that is not won yet.
    pub(super) fn open_missions(&mut self) {
        let paths = toml_files_in(&self.folders.data.join("missions")).unwrap_or_default();
        let mut missions = mission::all().to_vec();
        for path in paths.iter().take(MAX_OWN_MISSIONS) {
            match mission::read_file(path) {
                Ok(mission) => missions.push(Arc::new(mission)),
                Err(faults) => faults.into_iter().take(1).for_each(|it| self.notices.complain(it)),
            }
        }
        missions.sort_by_key(|it| it.number);
        let next = missions.iter().position(|it| !self.records.missions.contains_key(&it.name)).unwrap_or(0);
        self.pages.push((Page::Missions(missions), Cursor::at(next)));
    }

    pub(super) fn start_mission(&mut self, mission: &Arc<Mission>) {
        self.start(&Options {
            terms: self.plan.terms,
            ..Options::new(Setup::of_mission(mission.clone(), self.plan.setup.seed))
        });
    }

    pub(super) fn missions_page(&self, missions: &[Arc<Mission>], focus: usize) -> Sheet {
        let item = |mission: &Arc<Mission>| {
            let (chosen, best) = (mission.clone(), self.records.missions.get(&mission.name));
            let item = Item::button(self.words.text(&mission.title), move |app| app.start_mission(&chosen));
            item.showing(best.map_or(String::new(), |&seconds| format!("✔ {}", clock(seconds.into()))))
        };
        let items = missions.iter().map(item).chain([self.back_button()]).collect();
        let text = missions.get(focus).map_or(String::new(), |it| self.words.text(&it.briefing));
        let aircraft = missions.get(focus).map_or("", |it| &Airframe::of(it.player().1).spec.name);
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            let lines = canvas.wrap(&text, 17.0, 390.0);
            canvas.print(corner + Vec2::Y * 14.0, Align::Left, 22.0, AMBER, aircraft);
            canvas.lines(corner + Vec2::Y * 54.0, Align::Left, 17.0, 22.0, WHITE, &lines[..lines.len().min(16)]);
        };
        Sheet {
            side: Some(Side { size: vec2(390.0, 400.0), draw: Box::new(draw) }),
            ..Sheet::new(self.words.say("main.missions"), 460.0, items)
        }
    }

    pub(super) fn open_saves(&mut self) {
        self.open(Page::Saves(saves::list(&self.folders)));
    }

    pub(super) fn saves_page(&self, entries: &[Entry]) -> Sheet {
        let words = &self.words;
        let item = |entry: &Entry| {
            let (path, file) = (entry.path.clone(), entry.path.file_name().unwrap_or_default().to_string_lossy());
            let resume = move |app: &mut App| app.resume(&path);
            let Ok(summary) = &entry.summary else {
                return self.deletable(&entry.path, self.unreadable(&file, resume));
            };
            let label = match &summary.kind {
                Kind::Campaign { money } => format!("{}, {}", words.say("main.campaign"), words.money(*money)),
                Kind::KillEmAll => words.say("value.killemall"),
                Kind::Mission(title) => words.text(title),
            };
            let aircraft = summary.aircraft.map_or("", |it| &Airframe::of(it).spec.name);
            let phrase = if summary.automatic { "saves.automatic" } else { "saves.asked_for" };
            let note =
                words.with(phrase, &[("aircraft", &aircraft), ("time", &clock(summary.seconds)), ("file", &file)]);
            let kind = words.say(if summary.automatic { "saves.on_leaving" } else { "saves.by_you" });
            let label = format!("{label}  ({})", clock(summary.seconds));
            let item = Item::button(label, resume).showing(format!("{kind}, {}", age_of(entry.written, words)));
            self.deletable(&entry.path, item.noted(note))
        };
        let intro = if entries.is_empty() { words.say("saves.none") } else { String::new() };
        Sheet {
            intro,
            ..Sheet::new(
                words.say("main.continue"),
                720.0,
                entries.iter().map(item).chain([self.back_button()]).collect(),
            )
        }
    }

    /// Left on its line asks whether to delete the file.
    pub(super) fn deletable(&self, path: &Path, item: Item) -> Item {
        let (path, usual) = (path.to_owned(), item.act.clone());
        let act = move |app: &mut App, touch| {
            if touch == Touch::Less {
                app.open(Page::Confirm(Question::Delete(path.clone())))
            } else {
                usual(app, touch)
            }
        };
        Item {
            note: format!("{}. {}", item.note.trim_end_matches('.'), self.words.say("saves.delete")),
            act: Rc::new(act),
            ..item
        }
    }

    /// From the question, which is over the file's list.
    pub(super) fn delete(&mut self, path: &Path) {
        self.report(std::fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display())));
        self.pages.pop();
        match self.pages.pop() {
            Some((Page::Saves(_), _)) => self.open_saves(),
            _ => self.open_replays(),
        }
    }

    /// Choosing it says why.
    pub(super) fn unreadable(&self, file: &str, open: impl Fn(&mut App) + 'static) -> Item {
        let item = Item::button(file.to_owned(), open).showing(self.words.say("saves.unreadable"));
        item.noted(self.words.say("saves.unreadable_note"))
    }

    pub(super) fn hall_page(&self) -> Sheet {
        let intro = self.words.say(if self.records.hall.is_empty() { "hall.empty" } else { "hall.intro" });
        let body = Some(hall(&self.records, None, 590.0)).filter(|_| !self.records.hall.is_empty());
        Sheet { intro, body, ..Sheet::new(self.words.say("main.hall"), 638.0, vec![self.back_button()]) }
    }
}

pub fn age_of(written: SystemTime, words: &Words) -> String {
    let (phrase, count) = match written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => ("saves.now", 0),
        minutes @ ..120 => ("saves.minutes", minutes),
        minutes @ ..2880 => ("saves.hours", minutes / 60),
        minutes => ("saves.days", minutes / 1440),
    };
    words.with(phrase, &[("count", &count)])
}

/// With one line picked out. A narrow one leaves the ranks off.
pub fn hall(records: &Records, own: Option<usize>, width: f32) -> Side {
    let lines: Vec<_> = records.hall.iter().take(HALL_LINES).cloned().collect();
    let size = vec2(width, HALL_ROW * lines.len() as f32);
    let draw = move |canvas: &mut Canvas, corner: Vec2| {
        for (line, shame) in lines.iter().enumerate() {
            let (at, colour) =
                (corner + Vec2::Y * HALL_ROW * (line as f32 + 0.5), if own == Some(line) { AMBER } else { WHITE });
            canvas.print(at + Vec2::X * 22.0, Align::Right, 17.0, DIM, &(line + 1).to_string());
            canvas.fitted(at + Vec2::X * 36.0, Align::Left, 19.0, (width - 130.0).min(230.0), colour, &shame.name);
            if width > 500.0 {
                canvas.fitted(
                    at + Vec2::X * 280.0,
                    Align::Left,
                    16.0,
                    205.0,
                    DIM,
                    &canvas.words.of("rank", rank_of(shame.score) + 1),
                );
            }
            canvas.print(at + Vec2::X * width, Align::Right, 19.0, colour, &canvas.words.money(shame.score));
        }
    };
    Side { size, draw: Box::new(draw) }
}
