//! The list of recordings, and the pause over one.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use super::saves::age_of;
use super::{App, Item, Page, Sheet};
use crate::formats::recording::{Playback, Summary};
use crate::gui::words::clock;
use crate::view::Contest;

/// Each is read through for its length, which takes a moment. Older ones are listed by name.
const MOST_SUMMED_UP: usize = 40;

pub struct Listed {
    path: PathBuf,
    written: SystemTime,
    summary: Option<Result<Summary>>,
}

impl App {
    pub(in crate::app) fn open_replays(&mut self) {
        let listed = |(place, (path, written)): (usize, (PathBuf, _))| Listed {
            summary: (place < MOST_SUMMED_UP)
                .then(|| Playback::open(&*self.folders.storage, &path, self.content()).map(|it| it.summary())),
            path,
            written,
        };
        self.menus.open(Page::Replays(self.recording_files().into_iter().enumerate().map(listed).collect()));
    }

    pub(super) fn replays_page(&self, recordings: &[Listed]) -> Sheet {
        let words = &self.words;
        let item = |Listed { path, written, summary }: &Listed| {
            let (chosen, file) = (path.clone(), path.file_name().unwrap_or_default().to_string_lossy());
            let watch = move |app: &mut App| app.watch(&chosen);
            let summary = match summary {
                Some(Ok(summary)) => summary,
                Some(Err(_)) => return self.unreadable(&file, watch),
                None => {
                    return Item::button(file.to_string(), watch)
                        .showing(age_of(*written, self))
                        .noted(file.to_string());
                }
            };
            let kind = words.say(match summary.contest {
                Contest::Duel => "value.duel",
                Contest::Campaign => "value.campaign",
                Contest::War => "value.war",
                Contest::KillEmAll | Contest::Mission => "value.killemall",
            });
            let label =
                format!("{}  ({})", summary.title.as_ref().map_or(kind, |it| words.text(it)), clock(summary.seconds));
            let name = if *path == self.last_flight() { words.say("replay.last") } else { file.to_string() };
            let note = words.with("replay.losses", &[("count", &summary.losses), ("file", &file)]);
            Item::button(label, watch).showing(format!("{name}, {}", age_of(*written, self))).noted(note)
        };
        let has_last = recordings.iter().any(|it| it.path == self.last_flight());
        let keep = has_last.then(|| self.button("replay.keep", App::keep_last_flight));
        Sheet {
            intro: if recordings.is_empty() { words.say("replay.none") } else { String::new() },
            ..Sheet::new(
                words.say("main.replays"),
                720.0,
                recordings
                    .iter()
                    .map(|it| self.of_a_file(&it.path, item(it)))
                    .chain(keep)
                    .chain([self.back_button()])
                    .collect(),
            )
        }
    }

    pub(super) fn replay_pause_page(&self) -> Sheet {
        let mut items = vec![
            self.button("replay.resume", App::fly_on),
            self.button("main.replays", App::open_replays).noted(String::new()),
            self.button("main.options", |app| app.menus.open(Page::Options)),
        ];
        items.extend(self.ways_out("main.quit"));
        Sheet::new(self.words.say("menu.paused"), 400.0, items)
    }
}
