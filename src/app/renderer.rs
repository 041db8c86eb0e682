//! From the views of one battle to its frames: the scene, the cockpit and the display over them.
//!
//! A frame is made in two steps, which can be timed apart. [`Renderer::compose`] places the camera and fills the draw
//! lists, and [`Renderer::paint`] turns them into pixels.

use glam::UVec2;

use super::inset::Inset;
use super::painter::Painter;
use super::settings::Settings;
use crate::assets::TimeOfDay;
use crate::battle::Battle;
use crate::gui::canvas::Canvas;
use crate::gui::words::Words;
use crate::hud::map::MapView;
use crate::hud::{self, Hud, Readouts, Showing};
use crate::raster::Frame;
use crate::scene::camera::{Rig, View};
use crate::scene::{Camera, Scene};
use crate::sim::{AircraftId, Event, Situation};
use crate::view::Snapshot;

/// Draws a battle. It also keeps what outlasts a tick and is not in the battle: smoke, wrecks, craters.
pub struct Renderer {
    pub(crate) scene: Scene,
    pub(crate) rig: Rig,
    pub(crate) words: Words,
    pub(super) display: Hud,
    pub(super) painter: Painter,
    inset: Inset,
    /// A frame lies between these two ticks.
    pub(super) before: Snapshot,
    pub(crate) now: Snapshot,
    /// These are the moment, the camera and the subject of the last frame, which the sound must match.
    pub(super) shown: Option<(Snapshot, Camera, AircraftId)>,
    /// Tests that only read the display turn this off, and nothing is painted.
    pub(super) paints: bool,
    /// Whether the figures, markers and scores are drawn. They are to begin with.
    pub hud: bool,
    pub(super) readouts: Readouts,
}

/// Whom one frame looks at, and when.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub subject: AircraftId,
    pub target: Option<AircraftId>,
    /// The moment is this far from the tick before to the latest.
    pub share: f32,
    /// This much of the battle's time has passed since the last frame.
    pub step_s: f32,
    /// See [`Showing::is_steered`].
    pub is_steered: bool,
}

/// What has been composed, and is waiting to be painted.
#[must_use]
pub(super) enum Composed {
    Map,
    Scene { has_inset: bool },
}

impl Renderer {
    /// Makes a renderer for this battle, and no other.
    pub fn new(battle: &Battle, time: TimeOfDay) -> Self {
        Self::starting_at(Snapshot::of(battle), time)
    }

    /// Call this after each step whose smoke and fire should show in later frames.
    pub fn observe(&mut self, battle: &Battle) {
        self.take(Snapshot::live(battle, self.now.setting.clone(), None));
    }

    /// Paints the battle as it is now, looking at one aircraft.
    ///
    /// # Panics
    /// If the battle is not the one that the renderer was made for, or the id is not of that battle.
    pub fn render(&mut self, battle: &Battle, subject: AircraftId, view: View, frame: &mut Frame) {
        self.now = Snapshot::live(battle, self.now.setting.clone(), None);
        self.render_still(subject, view, frame);
    }

    pub(crate) fn starting_at(snapshot: Snapshot, time: TimeOfDay) -> Self {
        Self {
            scene: Scene::new(&snapshot, time),
            rig: Rig::new(View::default()),
            words: Settings::default().words(&snapshot.setting.content, false),
            display: Hud::default(),
            painter: Painter::default(),
            inset: Inset::default(),
            before: snapshot.clone(),
            now: snapshot,
            shown: None,
            paints: true,
            hud: true,
            readouts: Readouts::default(),
        }
    }

    /// Moves on to the next tick.
    pub(crate) fn take(&mut self, snapshot: Snapshot) {
        self.before = std::mem::replace(&mut self.now, snapshot);
        self.scene.observe(&self.now);
        self.display.news.observe(&self.now, self.before.flown, &self.words);
    }

    /// Leaps to another time. `history` is what may have left a mark, each with its tick.
    pub(super) fn start_afresh(&mut self, snapshot: Snapshot, history: &[(u64, Event)]) {
        (self.before, self.now) = (snapshot.clone(), snapshot);
        (self.display, self.shown) = Default::default();
        self.scene.start_afresh(&self.now, history);
        self.rig.cut_to(self.rig.view);
        self.inset.forget();
    }

    /// Paints the latest tick as a picture that owes nothing to the one before.
    pub(crate) fn render_still(&mut self, subject: AircraftId, view: View, frame: &mut Frame) {
        self.rig.cut_to(view);
        let (aircraft, player) =
            (self.now.aircraft(subject), self.now.player.as_ref().filter(|it| it.aircraft == subject));
        let target = player.map_or(aircraft.attacking(), |it| it.target);
        let mut map = (view == View::Map)
            .then(|| MapView::around(aircraft.pose.position.truncate(), self.rig.zoom.max(1.0).powi(2)));
        let composed = self.compose(
            Framing { subject, target, share: 1.0, step_s: 0.0, is_steered: false },
            map.as_mut(),
            frame,
            |_, _| (),
        );
        self.paint(composed, frame);
    }

    /// `on_top` draws over everything else.
    pub(super) fn compose(
        &mut self,
        framing: Framing,
        map: Option<&mut MapView>,
        frame: &mut Frame,
        on_top: impl FnOnce(&mut Canvas, &Snapshot),
    ) -> Composed {
        let Framing { subject, target, share, step_s, is_steered } = framing;
        let (size, snapshot) = (frame.size(), self.now.between(&self.before, share));
        let showing = Showing { snapshot: &snapshot, subject, target, is_steered };
        self.rig.bombing = showing.flyer().is_some_and(|it| it.bombs_selected);
        let camera = self.rig.film(&self.scene, &snapshot, subject, target, step_s);
        self.display.prepare(&showing, step_s);
        let has_inset = self.paints && map.is_none() && self.paint_inset(&showing, step_s, size);
        let (world_size, daylight) =
            (self.painter.world_size(size), self.scene.daylight_at(&snapshot, camera.pose.position));
        let mut canvas = self.painter.canvas(size, &self.words);
        let composed = if let Some(map) = map {
            map.draw(&mut canvas, &self.scene.land, &showing, frame);
            if self.hud {
                self.display.news.draw_banner(&mut canvas, snapshot.seconds);
            }
            Composed::Map
        } else {
            let mut draw_display = || {
                if let Some(view) = camera.viewpoint_aboard(size) {
                    hud::draw_cockpit(&mut canvas, &showing, &view, &daylight);
                }
                if self.hud {
                    self.display.draw(&mut canvas, &showing, &camera, &self.rig, self.readouts);
                }
            };
            if self.paints {
                rayon::join(|| self.scene.compose_in(&daylight, &snapshot, &camera, world_size), draw_display);
            } else {
                draw_display();
            }
            if has_inset {
                Inset::draw_border(&mut canvas);
            }
            Composed::Scene { has_inset }
        };
        on_top(&mut canvas, &snapshot);
        self.shown = Some((snapshot, camera, subject));
        composed
    }

    pub(super) fn paint(&mut self, composed: Composed, frame: &mut Frame) {
        match composed {
            Composed::Map => self.painter.paint_display(frame),
            Composed::Scene { has_inset } if self.paints => {
                self.painter.paint_world(&self.scene, frame);
                if has_inset {
                    self.inset.lay_over(frame, Canvas::scale_for(frame.size(), &self.words));
                }
            }
            Composed::Scene { .. } => {}
        }
    }

    /// Returns whether there is one: for a person's own bombs, live or in a replay, while they look where they fly.
    fn paint_inset(&mut self, showing: &Showing, step_s: f32, size: UVec2) -> bool {
        if showing.snapshot.flown != Some(showing.subject)
            || !matches!(self.rig.view, View::Chase | View::Cockpit | View::Padlock)
        {
            self.inset.forget();
            return false;
        }
        self.hud
            && self.inset.paint(
                &mut self.scene,
                showing.snapshot,
                showing.subject,
                step_s,
                Canvas::scale_for(size, &self.words),
            )
    }
}
