//! A game's frame: where the camera is, and what lies over the picture.

use super::pacer::FAST_TIME;
use super::{Gameplay, Source};
use crate::app::renderer::Framing;
use crate::gui::canvas::Canvas;
use crate::hud;
use crate::hud::hints::hint;
use crate::hud::map::MapView;
use crate::hud::timings::Stage;
use crate::input::steering::Mouse;
use crate::raster::Frame;
use crate::scene::camera::{Shot, View};

#[derive(Default)]
pub struct Overlays {
    /// There is one while the map is open.
    pub map: Option<MapView>,
    /// There is one while a page has the map behind it.
    pub backdrop: Option<MapView>,
    pub help_open: bool,
    pub orders_open: bool,
    pub scores_open: bool,
    pub timings_open: bool,
    /// Whether the player has asked what is for sale, until that is shown.
    pub wants_market: bool,
    /// This is being typed into the chat, and may be for the camp alone.
    pub draft: Option<(String, bool)>,
}

impl Gameplay {
    fn hint(&self) -> Option<String> {
        let words = &self.renderer.words;
        if self.overlays.map.is_some() || self.replay().is_some() || self.renderer.readouts == hud::Readouts::Off {
            None
        } else if let Some(remote) = self.remote().filter(|_| self.player().is_none()) {
            Some(words.say(if remote.wants_to_fly == Some(true) || remote.program.is_some() {
                "lobby.waiting"
            } else {
                "lobby.watching"
            }))
        } else if self.remote().is_some_and(|it| it.program.is_some()) {
            self.view().notes.values().next().map(|it| format!("⚙ {it}"))
        } else if self.is_skipping() {
            Some(words.say("hint.skipping"))
        } else if self.pacer.fast {
            Some(words.with("hint.fast", &[("times", &FAST_TIME)]))
        } else if self.watching.riding.is_some() && self.player().is_some() && !self.watching.as_spectator {
            Some(words.say("hint.riding"))
        } else {
            hint(self.view(), self.steering.mouse, words)
        }
    }

    /// A `menu` takes the place of the display.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        menu: Option<&mut dyn FnMut(&mut Canvas)>,
        notices: &mut dyn FnMut(&mut Canvas),
    ) {
        self.stopwatch.restart();
        let Some(Shot { subject, target, view }) = self.watching.shot(&self.renderer.now) else { return };
        let framing = Framing {
            subject,
            target,
            share: self.pacer.owed_ticks,
            step_s: self.pacer.frame_s * self.time_scale().max(1.0),
            is_steered: self.player().is_some(),
        };
        self.renderer.rig.view = if self.watching.posing { View::Orbit } else { view };
        self.renderer.rig.aim =
            self.steering.grip.aim.filter(|_| self.player().is_some_and(|it| it.aircraft == subject));
        self.renderer.hud = menu.is_none();
        let hint = self.hint();
        let you = self.remote().map(|it| it.client.name.clone()).unwrap_or_default();
        let chat = (menu.is_none() && self.renderer.readouts != hud::Readouts::Off || self.overlays.draft.is_some())
            .then(|| self.renderer.display.news.chat.clone());
        let Overlays { map, backdrop, help_open, orders_open, scores_open, timings_open, draft, .. } =
            &mut self.overlays;
        let (shows_timings, timeline) = (
            *timings_open && map.is_none(),
            if let Source::Replay(it) = &self.source { Some(&it.timeline) } else { None },
        );
        let composed = self.renderer.compose(
            framing,
            if menu.is_none() { map.as_mut() } else { backdrop.as_mut() },
            frame,
            |canvas, snapshot| {
                match menu {
                    Some(menu) => menu(canvas),
                    None if *scores_open => hud::boards::draw_scores(canvas, snapshot, &you),
                    None if *help_open => hud::boards::draw_help(canvas, timeline.is_some()),
                    None => {
                        if self.steering.mouse == Mouse::Stick && framing.is_steered {
                            hud::hints::draw_mouse_stick(canvas, self.steering.grip.mouse_stick);
                        }
                        if let Some(timeline) = timeline {
                            hud::timeline::draw(canvas, timeline, snapshot.tick);
                        }
                        if *orders_open {
                            hud::wing::draw_orders(canvas, snapshot);
                        }
                        if let Some(hint) = &hint {
                            hud::hints::draw(canvas, hint);
                        }
                    }
                }
                if let Some(chat) = chat {
                    chat.draw(canvas, snapshot.seconds, draft.as_ref().map(|it| (it.0.as_str(), it.1)));
                }
                notices(canvas);
                if shows_timings {
                    hud::frame_times::draw(canvas, &self.stopwatch.timings);
                }
            },
        );
        self.stopwatch.lap(Stage::Geometry);
        self.renderer.paint(composed, frame);
        self.stopwatch.lap(Stage::Painting);
    }
}
