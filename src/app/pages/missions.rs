//! The list of missions.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{App, Item, Page, Sheet};
use crate::battle::mission::{self, Mission};
use crate::gui::canvas::{AMBER, Align, Canvas, WHITE};
use crate::gui::menu::{Cursor, Side};
use crate::gui::words::clock;

const MAX_OWN_MISSIONS: usize = 100;
const PREVIEW_LINES: usize = 16;

impl App {
    /// The built-in ones, then those in the user's folder. It opens on the first that is not won yet.
    pub(super) fn open_missions(&mut self) {
        let mut files = self.folders.storage.newest_first(&self.folders.data.join("missions"), "toml");
        files.sort();
        let mut missions = self.library.missions.clone();
        for (path, _) in files.iter().take(MAX_OWN_MISSIONS) {
            let text = self
                .folders
                .storage
                .read_text(path)
                .map_err(|error| vec![format!("cannot read {}: {error}", path.display())]);
            match text.and_then(|it| mission::read_text(self.content(), path, &it.unwrap_or_default())) {
                Ok(mission) => missions.push(Arc::new(mission)),
                Err(faults) => faults.into_iter().take(1).for_each(|it| self.notices.complain(it)),
            }
        }
        missions.sort_by_key(|it| it.number);
        let next = missions.iter().position(|it| !self.records.missions.contains_key(&it.name)).unwrap_or(0);
        self.menus.pages.push((Page::Missions(missions), Cursor::at(next)));
    }

    pub(super) fn start_mission(&mut self, mission: &Arc<Mission>) {
        self.start(&self.plan.mission(mission));
    }

    pub(super) fn missions_page(&self, missions: &[Arc<Mission>], focus: usize) -> Sheet {
        let item = |mission: &Arc<Mission>| {
            let (chosen, best) = (mission.clone(), self.records.missions.get(&mission.name));
            let item = Item::button(self.words.text(&mission.title), move |app| app.start_mission(&chosen));
            item.showing(best.map_or(String::new(), |&seconds| format!("✔ {}", clock(seconds.into()))))
        };
        let items = missions.iter().map(item).chain([self.back_button()]).collect();
        let text = missions.get(focus).map_or(String::new(), |it| self.words.text(&it.briefing));
        let name_of = |it: &Arc<Mission>| &self.content().airframe(it.player().1).spec.name;
        let aircraft = missions
            .get(focus)
            .map_or(String::new(), |it| self.words.with("menu.you_fly", &[("aircraft", name_of(it))]));
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            let mut lines = canvas.wrap(&text, 17.0, 390.0);
            // The briefing itself has the rest.
            if lines.len() > PREVIEW_LINES {
                lines.splice(PREVIEW_LINES - 1.., ["…".to_owned()]);
            }
            canvas.fitted(corner + Vec2::Y * 14.0, Align::Left, 22.0, 390.0, AMBER, &aircraft);
            canvas.lines(corner + Vec2::Y * 54.0, Align::Left, 17.0, 22.0, WHITE, &lines);
        };
        Sheet {
            side: Some(Side { size: vec2(390.0, 400.0), draw: Box::new(draw) }),
            ..Sheet::new(self.words.say("main.missions"), 460.0, items)
        }
    }
}
