//! One whole frame of a battle: the scene, the cockpit and the display over them.

use std::time::Instant;

use fearless_simd::Level;
use glam::{UVec2, Vec3, uvec2};

use super::inset::Inset;
use super::settings::Settings;
use crate::assets::{AircraftType, TimeOfDay};
use crate::battle::Battle;
use crate::gui::canvas::Canvas;
use crate::gui::font::Font;
use crate::gui::words::Words;
use crate::hud::map::MapView;
use crate::hud::news::News;
use crate::hud::timings::{Stage, Timings};
use crate::hud::{self, Moment, instruments, sights};
use crate::math::{Pose, lerp};
use crate::pilot::Activity;
use crate::raster::{Backdrop, DrawList, Frame, paint};
use crate::scene::camera::{Rig, View};
use crate::scene::{Camera, Scene};
use crate::session::player::Player;
use crate::sim::guns::CONVERGENCE_M;
use crate::sim::{Aircraft, AircraftId, Camp, Event};
use crate::terrain::Airfield;
use crate::view::{AircraftView, Snapshot};

const SIGHT_GLIDE_S: f32 = 0.15;

/// Draws a battle. It also keeps what outlasts a tick and is not in the battle: smoke, wrecks, craters.
pub struct Renderer {
    pub(crate) scene: Scene,
    pub(crate) rig: Rig,
    pub(crate) words: Words,
    pub(super) news: News,
    pub(super) now: Snapshot,
    /// The moment, the camera and the subject of the last picture of the world.
    pub(super) shown: Option<(Snapshot, Camera, AircraftId)>,
    before: Snapshot,
    /// It glides, so that the sight does not jump when its target falls.
    sight_m: f32,
    font: Font,
    overlay: DrawList,
    /// The share of the frame's size that the world is painted at, and where, if that is less than 1.
    scale: f32,
    small: Frame,
    inset: Inset,
    /// Tests that only read the display turn this off, and nothing is painted.
    pub(super) paints: bool,
    pub(crate) timings: Timings,
    pub(super) shows_timings: bool,
    /// Whether the figures, markers and scores are drawn. They are to begin with.
    pub hud: bool,
}

/// What one frame is to show.
#[derive(Clone, Copy)]
pub(crate) struct Showing<'a> {
    pub battle: &'a Battle,
    pub subject: AircraftId,
    pub target: Option<AircraftId>,
    pub player: Option<&'a Player>,
    /// How far the moment is from the tick before to the latest.
    pub share: f32,
    /// Since the last frame.
    pub step_s: f32,
}

impl Renderer {
    /// For this battle only.
    pub fn new(battle: &Battle, time: TimeOfDay) -> Self {
        let world = &battle.world;
        Self {
            scene: Scene::new(world, time),
            rig: Rig::new(View::default()),
            words: Words::default(),
            news: News::default(),
            now: Snapshot::of(world),
            shown: None,
            before: Snapshot::of(world),
            sight_m: CONVERGENCE_M,
            font: Font::default(),
            overlay: DrawList::default(),
            scale: 1.0,
            small: Frame::new(1, 1),
            inset: Inset::default(),
            paints: true,
            timings: Timings::default(),
            shows_timings: false,
            hud: true,
        }
    }

    pub(crate) fn adopt(&mut self, settings: &Settings, words: &Words) {
        (self.rig.field_of_view, self.scale) = (settings.field_of_view.to_radians(), settings.render_scale);
        self.words = words.clone();
    }

    /// To be called after each step whose smoke and fire should show in later frames.
    pub fn observe(&mut self, battle: &Battle) {
        self.observe_as(battle, None, None);
    }

    /// After a leap in time. `history` is what may have left a mark, each with its tick.
    pub(super) fn start_afresh(&mut self, battle: &Battle, history: &[(u64, Event)]) {
        (self.now, self.before) = (Snapshot::of(&battle.world), Snapshot::of(&battle.world));
        (self.news, self.shown) = Default::default();
        self.scene.start_afresh(&self.now, history);
        self.rig.cut_to(self.rig.view);
        self.inset.forget();
    }

    /// `you` is the player's aircraft during the tick that has just been flown.
    pub(super) fn observe_as(&mut self, battle: &Battle, you: Option<AircraftId>, player: Option<&Player>) {
        self.before = std::mem::replace(&mut self.now, Snapshot::of(&battle.world));
        self.scene.observe(&self.now, &battle.world.events);
        self.news.observe(battle, you, player, &self.words);
    }

    /// Paints the battle as it is now, looking at one aircraft.
    ///
    /// # Panics
    /// If the battle is not the one that the renderer was made for, or the id is not of that battle.
    pub fn render(&mut self, battle: &Battle, subject: AircraftId, view: View, frame: &mut Frame) {
        self.now = Snapshot::of(&battle.world);
        self.rig.cut_to(view);
        let (target, place) =
            (self.now.aircraft(subject).attacking, self.now.aircraft(subject).pose.position.truncate());
        let mut map = (view == View::Map).then(|| MapView::around(place, self.rig.zoom.max(1.0).powi(2)));
        self.draw(
            &Showing { battle, subject, target, player: None, share: 1.0, step_s: 0.0 },
            map.as_mut(),
            frame,
            |_| (),
        );
    }

    /// `on_top` draws over everything else.
    pub(crate) fn draw(
        &mut self,
        showing: &Showing,
        map: Option<&mut MapView>,
        frame: &mut Frame,
        on_top: impl FnOnce(&mut Canvas),
    ) {
        let mut started = Instant::now();
        let (size, snapshot) = (frame.size(), self.now.between(&self.before, showing.share));
        let camera = self.rig.film(&self.scene, &snapshot, showing.subject, showing.target, showing.step_s);
        let target = showing.target.map(|id| snapshot.aircraft(id)).filter(|it| it.is_alive());
        let wanted_m =
            sights::sight_distance(&snapshot.aircraft(showing.subject).pose, target.map(|it| it.pose.position));
        self.sight_m = lerp(
            self.sight_m,
            wanted_m,
            if showing.step_s > 0.0 { (showing.step_s / SIGHT_GLIDE_S).min(1.0) } else { 1.0 },
        );
        let (painted_size, dark) = (self.painted_size(size), self.scene.daylight.darkness > 0.7);
        let has_inset = self.paints && map.is_none() && self.paint_inset(showing, &snapshot, size);
        let mut canvas = Canvas::new(&mut self.overlay, &mut self.font, size, self.words.clone());
        if let Some(map) = map {
            map.draw(&mut canvas, &self.scene.land, showing, frame);
            self.news.draw_banner(&mut canvas, snapshot.seconds);
            on_top(&mut canvas);
            paint(frame, Backdrop::Frame, &[&self.overlay], Level::new());
        } else {
            rayon::in_place_scope(|scope| {
                if self.paints {
                    scope.spawn(|_| self.scene.compose(&snapshot, &camera, painted_size));
                }
                if let Some(view) = camera.viewpoint_aboard(size) {
                    let autopilot = showing.flyer().is_none_or(|player| player.autopilot().is_some());
                    instruments::draw(
                        &mut canvas,
                        &view,
                        showing.battle.world.aircraft(showing.subject),
                        autopilot,
                        dark,
                    );
                }
                if self.hud {
                    let (rig, news, sight_m) = (&self.rig, &self.news, self.sight_m);
                    hud::draw(
                        &mut canvas,
                        showing,
                        Moment { snapshot: &snapshot, camera: &camera, rig, news, sight_m },
                    );
                }
            });
            if has_inset {
                Inset::draw_border(&mut canvas);
            }
            on_top(&mut canvas);
            self.shows_timings.then(|| hud::frame_times::draw(&mut canvas, &self.timings));
            started = self.timings.add(Stage::Geometry, started);
            if self.paints {
                self.paint(frame);
            }
            if has_inset {
                self.inset.lay_over(frame);
            }
        }
        self.timings.add(Stage::Painting, started);
        self.shown = Some((snapshot, camera, showing.subject));
    }

    /// Returns whether there is one: for a person's own bombs, live or in a replay, while they look where they fly.
    fn paint_inset(&mut self, showing: &Showing, snapshot: &Snapshot, size: UVec2) -> bool {
        let is_the_players =
            showing.flyer().is_some() || showing.battle.intent(showing.subject).activity == Activity::Player;
        if !is_the_players || !matches!(self.rig.view, View::Chase | View::Cockpit | View::Padlock) {
            self.inset.forget();
            return false;
        }
        self.hud && self.inset.paint(&mut self.scene, snapshot, showing.subject, showing.step_s, size)
    }

    /// One aircraft on a runway, turned by `angle`, and left of which there is room for a menu.
    pub(super) fn exhibit(
        &mut self,
        kind: AircraftType,
        camp: Camp,
        angle: f32,
        frame: &mut Frame,
        on_top: &mut dyn FnMut(&mut Canvas),
    ) {
        let field = &self.scene.land.terrain.airfields()[0];
        let ground = field.to_world(Airfield::stand(2));
        let aircraft = Aircraft::parked(AircraftId(0), camp, kind, ground, field.heading + angle);
        let snapshot = Snapshot {
            aircraft: vec![AircraftView::of(&aircraft)],
            bullets: Vec::new(),
            bombs: Vec::new(),
            ..self.now.clone()
        };
        let eye = ground + (field.along().rotate(glam::vec2(-0.45, -0.9)) * 19.0).extend(4.6);
        let camera = Camera {
            axis_across: 0.7,
            ..Camera::outside(Pose::facing(eye, ground + Vec3::Z * 1.4 - eye, Vec3::Z), 0.75)
        };
        self.scene.compose(&snapshot, &camera, self.painted_size(frame.size()));
        on_top(&mut Canvas::new(&mut self.overlay, &mut self.font, frame.size(), self.words.clone()));
        self.paint(frame);
    }

    fn painted_size(&self, size: UVec2) -> UVec2 {
        (size.as_vec2() * self.scale).round().as_uvec2().max(uvec2(1, 1))
    }

    fn paint(&mut self, frame: &mut Frame) {
        let ((backdrop, mut lists), size) = (self.scene.picture(), self.painted_size(frame.size()));
        if size == frame.size() {
            lists.push(&self.overlay);
            return paint(frame, backdrop, &lists, Level::new());
        }
        if self.small.size() != size {
            self.small = Frame::new(size.x, size.y);
        }
        paint(&mut self.small, backdrop, &lists, Level::new());
        frame.stretch_from(&self.small);
        paint(frame, Backdrop::Frame, &[&self.overlay], Level::new());
    }
}

impl Showing<'_> {
    /// The player, if the subject is the aircraft that they are flying.
    pub fn flyer(&self) -> Option<&Player> {
        self.player.filter(|player| player.aircraft == self.subject && player.is_flying())
    }
}
