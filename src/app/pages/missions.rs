//! The list of missions.

use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, Vec4, vec2, vec4};

use super::{App, Item, Page, Sheet};
use crate::app::thumbnails;
use crate::battle::mission::{self, Mission};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, GREEN, INK, RED, SKY, WHITE};
use crate::gui::menu::{Cursor, Side};
use crate::gui::words::clock;

const MAX_OWN_MISSIONS: usize = 100;
const PREVIEW_LINES: usize = 8;
/// The missions follow the difficulty and the generator.
pub(super) const FIRST_ROW: usize = 2;
const PREVIEW_WIDTH: f32 = 390.0;
const CHAPTER_COLOURS: [Vec4; 5] = [SKY, GREEN, AMBER, RED, WHITE];
const MEDAL_ROW: f32 = 42.0;
/// A medal is of the metal of the hardest difficulty at which it was earned.
const METALS: [Vec4; 4] =
    [vec4(1.0, 1.0, 1.0, 0.22), vec4(0.85, 0.53, 0.3, 1.0), vec4(0.85, 0.89, 0.94, 1.0), vec4(1.0, 0.8, 0.2, 1.0)];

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
        self.menus.pages.push((Page::Missions(missions), Cursor::at(FIRST_ROW + next)));
    }

    pub(super) fn start_mission(&mut self, mission: &Arc<Mission>) {
        self.start(&self.plan.mission(mission));
    }

    /// It has no name, and so leaves no record.
    pub(super) fn start_generated(&mut self) {
        let text = mission::generate(self.plan.options.setup.seed, self.content());
        match mission::read_text(self.content(), Path::new(""), &text) {
            Ok(mission) => self.start_mission(&Arc::new(mission)),
            Err(faults) => faults.into_iter().take(1).for_each(|it| self.notices.complain(it)),
        }
    }

    /// Lists a mission's medals with their terms: those just `earned`, or else the best so far.
    pub(super) fn medals_of(&self, mission: &Mission, earned: Option<u8>, width: f32) -> Option<Side> {
        let difficulty =
            self.game.as_ref().and_then(|it| it.live()).map_or(0, |it| it.battle().setup().difficulty as u8 + 1);
        let best = self.records.medals.get(&mission.name).copied().unwrap_or_default();
        let metal =
            |place: usize| METALS[usize::from(earned.map_or(best[place], |it| (it >> place & 1) * difficulty)).min(3)];
        let rows: Vec<_> =
            mission.medals.iter().enumerate().map(|(place, it)| (metal(place), self.words.text(&it.text))).collect();
        let size = Some(vec2(width, MEDAL_ROW * rows.len() as f32)).filter(|it| it.y > 0.0)?;
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            for (row, (metal, text)) in rows.iter().enumerate() {
                let at = corner + vec2(14.0, MEDAL_ROW * (row as f32 + 0.5));
                draw_medal(canvas, at, *metal, "★");
                let (lines, size) = canvas.wrap_within(text, 16.0, vec2(width - 40.0, MEDAL_ROW));
                let first = at + vec2(26.0, -0.6 * size * (lines.len() as f32 - 1.0));
                canvas.lines(first, Align::Left, size, 1.2 * size, if metal.w < 1.0 { DIM } else { WHITE }, &lines);
            }
        };
        Some(Side { size, draw: Box::new(draw) })
    }

    pub(super) fn missions_page(&self, missions: &[Arc<Mission>], focus: usize) -> Sheet {
        let item = |(place, mission): (usize, &Arc<Mission>)| {
            let (chosen, best) = (mission.clone(), self.records.missions.get(&mission.name));
            let within = missions[..=place].iter().filter(|it| it.chapter == mission.chapter).count();
            let number = if mission.chapter > 0 { format!("{}.{within}  ", mission.chapter) } else { String::new() };
            let medals = self.records.medals.get(&mission.name).copied().unwrap_or_default();
            let stars: String =
                medals.iter().take(mission.medals.len()).map(|&it| if it > 0 { '★' } else { '☆' }).collect();
            let item = Item::button(number + &self.words.text(&mission.title), move |app| app.start_mission(&chosen));
            let time = best.map_or(String::new(), |&seconds| format!("✔ {}   ", clock(seconds.into())));
            Item {
                tag: Some(CHAPTER_COLOURS[mission.chapter as usize % CHAPTER_COLOURS.len()]),
                ..item.showing((time + &stars).trim().to_owned())
            }
        };
        let first = [self.difficulty_item(), self.button("menu.generate", App::start_generated)];
        let items =
            first.into_iter().chain(missions.iter().enumerate().map(item)).chain([self.back_button()]).collect();
        let shown = focus.checked_sub(FIRST_ROW).and_then(|it| missions.get(it));
        let (heading, aircraft, text) = shown.map_or_else(
            || (String::new(), String::new(), self.words.say("chapter.about")),
            |it| {
                let heading = if it.school {
                    self.words.say("chapter.school")
                } else {
                    self.words.if_any(&format!("chapter.{}", it.chapter)).unwrap_or_default()
                };
                (
                    heading,
                    [
                        self.content().airframe(it.player().1).spec.name.clone(),
                        self.words.of("value", it.biome.name()),
                        self.words.of("value", it.weather.name()),
                    ]
                    .join("  ·  "),
                    self.words.text(&it.briefing),
                )
            },
        );
        let medals = shown.and_then(|it| self.medals_of(it, None, PREVIEW_WIDTH));
        let picture = self.pictured().map(|it| self.thumbnails.drawing(&it));
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            let mut lines = canvas.lightly(|it| it.wrap(&text, 17.0, PREVIEW_WIDTH));
            // The briefing itself has the rest.
            if lines.len() > PREVIEW_LINES {
                lines.splice(PREVIEW_LINES - 1.., ["…".to_owned()]);
            }
            canvas.fitted(corner + Vec2::Y * 8.0, Align::Left, 22.0, PREVIEW_WIDTH, AMBER, &heading);
            canvas.fitted(corner + Vec2::Y * 36.0, Align::Left, 16.0, PREVIEW_WIDTH, DIM, &aircraft);
            if let Some(picture) = &picture {
                picture(canvas, corner + Vec2::Y * 52.0, PREVIEW_WIDTH);
            }
            let top = 70.0 + if picture.is_some() { thumbnails::height_at(PREVIEW_WIDTH) } else { 0.0 };
            canvas.lightly(|it| it.lines(corner + Vec2::Y * top, Align::Left, 17.0, 21.0, WHITE, &lines));
            if let Some(medals) = &medals {
                (medals.draw)(canvas, corner + Vec2::Y * 400.0);
            }
        };
        Sheet {
            side: Some(Side { size: vec2(PREVIEW_WIDTH, 520.0), draw: Box::new(draw) }),
            ..Sheet::new(self.words.say("main.missions"), 500.0, items)
        }
    }
}

/// Draws a disc on a ribbon, with a sign on it.
pub(super) fn draw_medal(canvas: &mut Canvas, at: Vec2, metal: Vec4, sign: &str) {
    let ribbon = if metal.w < 1.0 { metal } else { RED };
    canvas
        .polygon(&[vec2(-8.0, -18.0), vec2(8.0, -18.0), vec2(3.0, -8.0), vec2(-3.0, -8.0)].map(|it| (at + it, ribbon)));
    canvas.disc(at + Vec2::Y * 4.0, 12.5, metal);
    canvas.print(at + Vec2::Y * 4.5, Align::Centre, 16.0, INK.with_w(0.8), sign);
}
