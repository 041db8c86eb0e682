//! What is drawn over the world in flight.

pub mod boards;
mod circuit;
mod figures;
pub mod frame_times;
pub mod guidance;
pub mod hints;
pub mod instruments;
mod landing;
pub mod map;
mod markers;
pub mod news;
mod radio;
mod room;
pub(crate) mod sights;
mod status;
mod taxiing;
pub mod timeline;
pub mod timings;

use glam::{Vec2, Vec3};

use crate::app::renderer::Showing;
use crate::gui::canvas::Canvas;
use crate::scene::Camera;
use crate::scene::camera::{Rig, View};
use crate::sim::AircraftId;
use crate::view::Snapshot;
#[cfg(test)]
pub use figures::blips;
use markers::Markers;
use news::News;
use room::Room;

/// In the campaign, an enemy further off than this is nobody's business yet.
const TARGET_SHOWN_M: f32 = 3000.0;
/// The lines at the top seldom reach further down.
const STATUS_HEIGHT: f32 = 118.0;

/// What the renderer has worked out for this frame.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub snapshot: &'a Snapshot,
    pub camera: &'a Camera,
    pub rig: &'a Rig,
    pub news: &'a News,
    /// See [`sights::sight_distance`].
    pub sight_m: f32,
}

pub(crate) fn draw(canvas: &mut Canvas, showing: &Showing, moment: Moment) {
    let (world, own) = (&showing.battle.world, showing.battle.world.aircraft(showing.subject));
    draw_markers(canvas, showing, moment);
    if own.is_alive() {
        figures::draw_figures(canvas, world, own, showing.flyer().is_some_and(|player| player.bombs_selected));
        let goal = showing.flyer().and_then(|it| guidance::Guide::of(showing.battle, it)).map(|it| it.place());
        figures::draw_radar(canvas, world, own, showing.target, goal);
    }
    status::draw(canvas, showing);
    moment.news.draw(canvas, moment.snapshot.seconds);
}

fn draw_markers(canvas: &mut Canvas, showing: &Showing, Moment { snapshot, camera, rig, news, sight_m }: Moment) {
    let (battle, pixels) = (showing.battle, (canvas.size * canvas.scale).round().as_uvec2());
    let (world, own, view) = (&battle.world, battle.world.aircraft(showing.subject), camera.viewpoint(pixels));
    let panel_top =
        camera.aboard.and_then(|_| view.locate(snapshot.aircraft(own.id).pose.to_world(Vec3::new(620.0, 0.0, -155.0))));
    let floor = panel_top.map_or(f32::MAX, |(pixel, _)| pixel.y / canvas.scale).min(canvas.size.y);
    let mut room = Room::new(canvas.size.with_y(floor), canvas.size.y, STATUS_HEIGHT);
    // The radio comes first, so that it hides no marker.
    let (middle, size) = news.radio.draw_messages(canvas, snapshot.seconds);
    room.taken.reserve(middle, size);
    let mut markers = Markers { canvas, view: &view, world, snapshot, own, floor, room, sight_m };
    let piloting = matches!(rig.view, View::Cockpit | View::Padlock | View::Chase);
    markers.keep_clear(piloting);
    let open_fight = battle.script().is_none() && !battle.setup().is_campaign();
    let near =
        |id: &AircraftId| open_fight || world.aircraft(*id).pose.position.distance(own.pose.position) < TARGET_SHOWN_M;
    let target = showing.target.filter(|&id| world.aircraft(id).is_alive()).filter(near);
    markers.others(target.filter(|_| own.is_alive()));
    if !own.is_alive() {
        return;
    }
    target.into_iter().for_each(|target| markers.target(target, piloting));
    if let Some(player) = showing.flyer() {
        if player.bombs_selected {
            markers.bomb_sight(rig.look == Vec2::ZERO);
        }
        markers.guide(battle, player, target);
        markers.threats();
        news.attacker(snapshot.seconds).into_iter().for_each(|(from, strength)| markers.fire_from(from, strength));
        rig.aim.into_iter().for_each(|aim| markers.aim_ring(aim * Vec3::X));
        if !player.bombs_selected && piloting && !target.is_some_and(|it| markers.has_ring(it)) {
            markers.ground_target();
        }
    }
    // On a landing run the nose is up, and the sight would lie on the advice.
    if piloting && !(own.on_ground && own.in_flight) {
        markers.gunsight(news.scored(snapshot.seconds));
    }
}
