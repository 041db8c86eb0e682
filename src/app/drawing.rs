//! What the window shows: its title, and the game or an exhibit with any menu over it.

use super::pages::{Page, Pin, draw_track};
use super::{App, Errand, Venue};
use crate::gui::canvas::Canvas;
use crate::gui::typeset::plain;
use crate::hud::boards::draw_help;
use crate::raster::Frame;

impl App {
    /// The window's title names the page or the game. The seed lets a player fly the same country again.
    pub fn title(&self) -> String {
        let Some(game) = &self.game else {
            return format!("Fachoda: {}", self.sheet().map_or_else(|| self.words.say("title.menu"), |it| it.title));
        };
        let what = match &game.view().setting.title {
            Some(title) => plain(&self.words.text(title)).replace(char::is_control, " "),
            None => self.words.with("title.seed", &[("seed", &game.view().setting.seed)]),
        };
        let state = match self.menus.page() {
            Some(Page::Briefing) => "title.briefing",
            Some(Page::Debriefing(_)) => "title.over",
            Some(_) if game.remote().is_some() => "title.menu",
            Some(_) => "title.paused",
            None if game.replay().is_some() => "title.replay",
            None if game.player().is_some_and(|it| it.autopilot.is_some()) => "title.autopilot",
            None => return format!("Fachoda: {what}"),
        };
        format!("Fachoda: {what}, {}", self.words.say(state))
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.menus.size = frame.size();
        if let Some(subject) = self.pictured() {
            self.thumbnails.want(subject, self.step_s, &self.folders.storage, &self.library.content);
        }
        let (sheet, spots) = (self.sheet(), matches!(self.menus.page(), Some(Page::Main)).then(|| self.spots()));
        let exhibit = self.menus.pages.last().and_then(|(page, cursor)| page.exhibit(cursor, &self.library.content));
        let (posing, aside) = (
            matches!(self.menus.page(), Some(Page::Briefing | Page::Workshop)),
            spots.is_some() || sheet.as_ref().is_some_and(|it| it.aside),
        );
        let help = matches!(self.menus.page(), Some(Page::Help));
        let size = frame.size().as_vec2() / Canvas::scale_for(frame.size(), &self.words);
        let chart = self.pins().map(|(pins, own)| (Pin::window(&pins, own, size), pins));
        let draft = self.chat_draft().filter(|_| self.menus.pages.is_empty());
        let Some(game) = self.game.as_mut().or(self.backdrop.as_mut()) else { return };
        game.overlays.draft = draft;
        game.renderer.scene.quality = self.settings.quality.unwrap_or(self.governor.quality);
        let track = if matches!(self.menus.page(), Some(Page::Report)) { game.track.clone() } else { Vec::new() };
        match &chart {
            Some((window, _)) => game.overlays.backdrop.get_or_insert_default().back(*window),
            None => game.overlays.backdrop = None,
        }
        (game.watching.posing, game.renderer.rig.axis_across) = (
            posing,
            if posing {
                0.72
            } else if aside {
                0.62
            } else {
                0.5
            },
        );
        let (has_menu, notices) = (!self.menus.pages.is_empty(), &self.notices);
        let mut menu = |canvas: &mut Canvas| {
            if let Some((window, pins)) = &chart {
                draw_track(canvas, &track.iter().map(|&it| window.locate(canvas, it)).collect::<Vec<_>>());
                Pin::draw_all(pins, canvas, *window);
            }
            if help {
                draw_help(canvas, false);
            }
            if let Some(spots) = &spots {
                self.menus.ring.draw(canvas, spots);
            }
            if let (Some(sheet), Some((_, cursor))) = (&sheet, self.menus.pages.last_mut()) {
                sheet.draw(canvas, cursor);
            }
        };
        let camp = game.player().map_or(self.plan.options.setup.player.unwrap_or_default().0, |it| it.camp);
        match exhibit {
            Some(kind) => game.renderer.exhibit(kind, camp, 0.5 * self.menus.clock_s, frame, &mut |canvas| {
                menu(canvas);
                notices.draw(canvas, has_menu);
            }),
            None => game.draw(frame, if has_menu { Some(&mut menu) } else { None }, &mut |canvas| {
                notices.draw(canvas, has_menu)
            }),
        }
        if std::mem::take(&mut self.wants_screenshot) {
            self.take_screenshot(frame);
        }
    }

    fn take_screenshot(&mut self, frame: &Frame) {
        let Some(path) = self.folders.storage.unused_name(&self.folders.data.join("screenshots"), "fachoda", "png")
        else {
            return;
        };
        match (self.report(self.folders.storage.write(&path, |file| frame.write_png(file))), self.venue) {
            (None, _) => {}
            (_, Venue::Browser) => self.errands.push(Errand::HandOver(path)),
            (_, Venue::Desktop) => {
                self.notices.tell(self.words.with("notice.screenshot", &[("path", &path.display())]))
            }
        }
    }
}
