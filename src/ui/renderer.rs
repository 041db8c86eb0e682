//! One whole frame of a battle: the scene, the cockpit and the display over them.

use fearless_simd::Level;
use glam::{UVec2, Vec3, uvec2, vec2};

use super::canvas::{AMBER, Align, Canvas, RED, WHITE};
use super::font::Font;
use super::map::{Map, Window};
use super::markers::Markers;
use super::news::News;
use super::{boards, hud, instruments};
use crate::game::player::Player;
use crate::game::{Battle, Mode};
use crate::pilot::Orders;
use crate::raster::{Backdrop, DrawList, Frame, paint};
use crate::scene::camera::{Rig, View};
use crate::scene::{Camera, Scene, Snapshot, TimeOfDay};
use crate::sim::AircraftId;

/// Draws a battle. It also keeps what outlasts a tick and is not in the battle: smoke, wrecks, craters.
pub struct Renderer {
    pub(crate) scene: Scene,
    pub(crate) rig: Rig,
    pub(super) news: News,
    pub(super) now: Snapshot,
    before: Snapshot,
    font: Font,
    overlay: DrawList,
    map: Option<Map>,
    /// Whether the figures, markers and scores are drawn. They are to begin with.
    pub hud: bool,
}

/// What one frame is to show.
#[derive(Clone, Copy)]
pub(super) struct Showing<'a> {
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
            scene: Scene::new(world, battle.setup().seed, time),
            rig: Rig::new(View::default()),
            news: News::default(),
            now: Snapshot::of(world),
            before: Snapshot::of(world),
            font: Font::default(),
            overlay: DrawList::default(),
            map: None,
            hud: true,
        }
    }

    /// To be called after each step whose smoke and fire should show in later frames.
    pub fn observe(&mut self, battle: &Battle) {
        self.observe_as(battle, None);
    }

    pub(super) fn observe_as(&mut self, battle: &Battle, you: Option<AircraftId>) {
        self.before = std::mem::replace(&mut self.now, Snapshot::of(&battle.world));
        self.scene.observe(&self.now, &battle.world.events);
        self.news.observe(&battle.world, you);
    }

    /// Paints the battle as it is now, looking at one aircraft.
    ///
    /// # Panics
    /// If the battle is not the one that the renderer was made for, or the id is not of that battle.
    pub fn render(&mut self, battle: &Battle, subject: AircraftId, view: View, frame: &mut Frame) {
        self.now = Snapshot::of(&battle.world);
        self.rig.cut_to(view);
        let target = self.now.aircraft(subject).attacking;
        self.draw(&Showing { battle, subject, target, player: None, share: 1.0, step_s: 0.0 }, frame, |_| ());
    }

    /// `on_top` draws over everything else.
    pub(super) fn draw(&mut self, showing: &Showing, frame: &mut Frame, on_top: impl FnOnce(&mut Canvas)) {
        let size = uvec2(frame.width(), frame.height());
        if self.rig.view == View::Map {
            return self.draw_map(showing, frame, size, on_top);
        }
        self.map = None;
        let snapshot = self.now.since(&self.before, showing.share);
        let camera = self.rig.film(&self.scene, &snapshot, showing.subject, showing.target, showing.step_s);
        self.scene.compose(&snapshot, &camera, size);
        let mut canvas = Canvas::new(&mut self.overlay, &mut self.font, size);
        if let Some(view) = camera.viewpoint_aboard(size) {
            let autopilot = showing.flyer().is_none_or(|player| player.autopilot().is_some());
            instruments::draw(
                &mut canvas,
                &view,
                showing.battle.world.aircraft(showing.subject),
                autopilot,
                self.scene.daylight.darkness > 0.7,
            );
        }
        if self.hud {
            showing.draw_markers(&mut canvas, &snapshot, &camera, &self.rig, self.news.scored(snapshot.seconds));
            showing.draw_figures(&mut canvas);
            self.news.draw(&mut canvas, snapshot.seconds);
        }
        on_top(&mut canvas);
        let (backdrop, mut lists) = self.scene.picture();
        lists.push(&self.overlay);
        paint(frame, backdrop, &lists, Level::new());
    }

    fn draw_map(&mut self, showing: &Showing, frame: &mut Frame, size: UVec2, on_top: impl FnOnce(&mut Canvas)) {
        let world = &showing.battle.world;
        let (place, span_m) = (
            world.aircraft(showing.subject).pose.position.truncate(),
            Window::WHOLE.span_m / self.rig.zoom.max(1.0).powi(2),
        );
        let still_serves = |map: &Map| {
            let fits = (map.relief.width(), map.relief.height()) == size.into() && map.window.span_m == span_m;
            fits && (map.window == Window::WHOLE || map.window.centre.distance(place) < 0.4 * span_m)
        };
        let window = if self.rig.zoom > 1.0 { Window { centre: place, span_m } } else { Window::WHOLE };
        let map = self.map.take().filter(still_serves).unwrap_or_else(|| Map::new(&self.scene, window, size));
        let mut canvas = Canvas::new(&mut self.overlay, &mut self.font, size);
        map.draw_places(&mut canvas, &self.scene, world);
        map.draw_aircraft(&mut canvas, world, Some(showing.subject));
        boards::draw_strip(&mut canvas, showing.battle, showing.player.map(|it| it.camp));
        on_top(&mut canvas);
        frame.pixels.copy_from_slice(map.relief.pixels());
        paint(frame, Backdrop::Frame, &[&self.overlay], Level::new());
        self.map = Some(map);
    }
}

impl Showing<'_> {
    /// The player, if the subject is the aircraft that they are flying.
    fn flyer(&self) -> Option<&Player> {
        self.player.filter(|player| player.aircraft == self.subject && player.is_flying())
    }

    fn draw_markers(&self, canvas: &mut Canvas, snapshot: &Snapshot, camera: &Camera, rig: &Rig, scored: f32) {
        let (world, pixels) = (&self.battle.world, (canvas.size * canvas.scale).round().as_uvec2());
        let (own, view) = (world.aircraft(self.subject), camera.viewpoint(pixels));
        let panel_top = camera
            .aboard
            .and_then(|_| view.locate(snapshot.aircraft(own.id).pose.to_world(Vec3::new(620.0, 0.0, -155.0))));
        let floor = panel_top.map_or(f32::MAX, |(pixel, _)| pixel.y / canvas.scale).min(canvas.size.y);
        let mut markers = Markers { canvas, view: &view, world, snapshot, own, floor };
        let piloting = matches!(rig.view, View::Cockpit | View::Padlock | View::Chase);
        markers.others();
        if !own.is_alive() {
            return;
        }
        let near = |id: &AircraftId| {
            self.battle.setup().mode == Mode::KillEmAll
                || world.aircraft(*id).pose.position.distance(own.pose.position) < 3000.0
        };
        if let Some(target) = self.target.filter(|&id| world.aircraft(id).is_alive()).filter(near) {
            markers.target(target, piloting);
        }
        if piloting {
            markers.gunsight(scored);
        }
        if let Some(player) = self.flyer() {
            markers.threats();
            rig.aim.into_iter().for_each(|aim| markers.aim_ring(aim * Vec3::X));
            let homeward = player.autopilot() == Some(Orders::Land) || own.rounds == 0;
            if !own.on_ground && (homeward || self.battle.setup().mode == Mode::Campaign) {
                markers.destination(homeward || own.bombs == 0);
            }
            if player.bombs_selected {
                markers.bomb_sight();
            }
        }
    }

    fn draw_figures(&self, canvas: &mut Canvas) {
        let (world, middle) = (&self.battle.world, canvas.size.x / 2.0);
        let own = world.aircraft(self.subject);
        boards::draw_strip(canvas, self.battle, self.player.map(|it| it.camp));
        if !own.is_alive() {
            return;
        }
        hud::draw_figures(canvas, world, own, self.flyer().is_some_and(|player| player.bombs_selected));
        hud::draw_radar(canvas, world, own, self.target);
        let Some(player) = self.flyer() else {
            let width = canvas.text(vec2(middle + 8.0, 60.0), Align::Centre, 16.0, WHITE, &own.frame.spec.name);
            canvas.emblem(own.camp, vec2(middle - width / 2.0 - 3.0, 60.0), 4.5, 1.0);
            return;
        };
        if player.kills > 0 {
            canvas.label(vec2(middle, 61.0), 16.0, AMBER, &format!("Your kills: {}", player.kills));
        }
        let status = match player.autopilot() {
            Some(Orders::Hold) if own.on_ground => Some(("Autopilot: taking off. P takes over", false)),
            Some(Orders::Hold) => Some(("Autopilot: holding the course. P takes over", false)),
            Some(Orders::Land) => Some(("Autopilot: landing at home. P takes over", false)),
            Some(_) => Some(("Autopilot: flying the sortie. You have the guns; P takes over", false)),
            None => hud::warning(world, own),
        };
        match status {
            Some((text, true)) => canvas.label(vec2(middle, 0.29 * canvas.size.y), 30.0, RED, text),
            Some((text, false)) => canvas.label(vec2(middle, 90.0), 16.0, WHITE, text),
            None => {}
        }
    }
}
