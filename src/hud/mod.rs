//! What is drawn over the world in flight, from a view alone.
//!
//! [`Hud`] keeps the little that outlasts a frame. Each file draws one part: markers and sights in the picture, figures and
//! the radar at its edges, the task at the top, and the dials of the cockpit.

pub mod boards;
mod circuit;
mod contacts;
pub mod emblems;
mod figures;
pub mod frame_times;
pub mod guidance;
mod heard;
pub mod hints;
mod instruments;
mod landing;
pub mod map;
mod markers;
pub mod news;
pub mod people;
mod radio;
mod room;
pub(crate) mod sights;
mod status;
mod taxiing;
pub mod timeline;
pub mod timings;
mod vision;
pub mod war;
pub mod wing;

use glam::{Vec2, Vec3};
use strum::{IntoStaticStr, VariantArray};

use crate::gui::canvas::Canvas;
use crate::math::lerp;
use crate::pilot::Activity;
use crate::scene::camera::{Rig, View};
use crate::scene::{Camera, Daylight, Viewpoint};
use crate::sim::guns::CONVERGENCE_M;
use crate::sim::{Aircraft, AircraftId, Situation};
use crate::view::{PlayerView, Snapshot};
use contacts::Contacts;
use markers::Markers;
use news::News;
use room::Room;

#[cfg(test)]
pub use figures::blips;

/// In the campaign, an enemy further off than this is nobody's business yet.
const TARGET_SHOWN_M: f32 = 3000.0;
/// The lines at the top seldom reach further down.
const STATUS_HEIGHT: f32 = 118.0;

const SIGHT_GLIDE_S: f32 = 0.15;

/// How much of the display is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Readouts {
    /// In the cockpit, what its panel shows is left out.
    #[default]
    Usual,
    All,
    Off,
}

impl Readouts {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub snapshot: &'a Snapshot,
    pub subject: AircraftId,
    pub target: Option<AircraftId>,
    /// Whether a player is at the controls, and is not only watching a recording.
    pub is_steered: bool,
}

pub struct Hud {
    pub news: News,
    contacts: Contacts,
    /// This is [`sights::sight_distance`]. It glides, so that the sight does not jump when its target falls.
    sight_m: f32,
}

impl<'a> Showing<'a> {
    pub fn own(&self) -> &'a Aircraft {
        self.snapshot.aircraft(self.subject)
    }

    /// Returns the player, if the subject is the aircraft that they are flying.
    pub fn flyer(&self) -> Option<&'a PlayerView> {
        self.snapshot.player.as_ref().filter(|it| it.aircraft == self.subject && it.is_flying)
    }
}

impl Default for Hud {
    fn default() -> Self {
        Self { news: News::default(), contacts: Contacts::default(), sight_m: CONVERGENCE_M }
    }
}

impl Hud {
    /// `step_s` is the time since the last frame, or 0 for a picture that stands alone.
    pub fn prepare(&mut self, showing: &Showing, step_s: f32) {
        self.contacts.update(showing.snapshot, showing.target);
        let target = showing.target.map(|id| showing.snapshot.aircraft(id)).filter(|it| it.is_alive());
        let wanted_m = sights::sight_distance(&showing.own().pose, target.map(|it| it.pose.position));
        self.sight_m = lerp(self.sight_m, wanted_m, if step_s > 0.0 { (step_s / SIGHT_GLIDE_S).min(1.0) } else { 1.0 });
    }

    pub fn draw(&self, canvas: &mut Canvas, showing: &Showing, camera: &Camera, rig: &Rig, readouts: Readouts) {
        let (snapshot, own) = (showing.snapshot, showing.own());
        if showing.flyer().is_some() && readouts == Readouts::Off {
            vision::draw(canvas, own.strain.blackout);
        }
        if readouts == Readouts::Off {
            return;
        }
        draw_markers(canvas, showing, camera, rig, self);
        if showing.flyer().is_some() {
            vision::draw(canvas, own.strain.blackout);
        }
        if own.is_alive() {
            let bombs_selected = showing.flyer().is_some_and(|player| player.bombs_selected);
            if camera.aboard.is_some() && readouts == Readouts::Usual {
                figures::draw_stores(canvas, own, bombs_selected, canvas.size.y - 26.0);
            } else {
                figures::draw_figures(canvas, snapshot, own, bombs_selected);
            }
            let goal = showing
                .flyer()
                .and_then(|it| guidance::Guide::of(snapshot, it))
                .map(|it| it.known_place(snapshot, &self.contacts));
            figures::draw_radar(canvas, (snapshot, &self.contacts), own, showing.target, goal);
        }
        status::draw(canvas, showing, &self.contacts);
        self.news.draw(canvas, snapshot.seconds);
    }
}

/// `view` is in the aircraft's own axes.
pub fn draw_cockpit(canvas: &mut Canvas, showing: &Showing, view: &Viewpoint, daylight: &Daylight) {
    let (own, autopilot) = (showing.own(), showing.flyer().is_none_or(|player| player.autopilot.is_some()));
    instruments::draw(canvas, view, own, &showing.snapshot.setting.content, autopilot, daylight);
}

fn draw_markers(canvas: &mut Canvas, showing: &Showing, camera: &Camera, rig: &Rig, hud: &Hud) {
    let (snapshot, own, news, sight_m) = (showing.snapshot, showing.own(), &hud.news, hud.sight_m);
    let view = camera.viewpoint((canvas.size * canvas.scale).round().as_uvec2());
    let panel_top = camera.aboard.and_then(|_| view.locate(own.pose.to_world(Vec3::new(620.0, 0.0, -155.0))));
    let floor = panel_top.map_or(f32::MAX, |(pixel, _)| pixel.y / canvas.scale).min(canvas.size.y);
    let mut room = Room::new(canvas.size.with_y(floor), canvas.size.y, STATUS_HEIGHT);
    // The radio comes first, so that it hides no marker.
    let (middle, size) = news.radio.draw_messages(canvas, snapshot.seconds);
    room.taken.reserve(middle, size);
    let mut markers = Markers { canvas, view: &view, snapshot, own, floor, room, sight_m, contacts: &hud.contacts };
    let piloting = matches!(rig.view, View::Cockpit | View::Padlock | View::Chase);
    markers.keep_clear(piloting);
    let open_fight = snapshot.is_open_fight();
    let near = |id: &AircraftId| {
        open_fight || snapshot.aircraft(*id).pose.position.distance(own.pose.position) < TARGET_SHOWN_M
    };
    let target = showing.target.filter(|&id| snapshot.aircraft(id).is_alive()).filter(near);
    markers.others(target.filter(|_| own.is_alive()));
    markers.names(target.filter(|_| own.is_alive()));
    if !own.is_alive() {
        return;
    }
    if let Some(target) = target {
        markers.target(target, piloting);
    }
    if let Some(player) = showing.flyer() {
        if player.bombs_selected {
            markers.bomb_sight(rig.look == Vec2::ZERO);
        }
        markers.guide(player, target);
        markers.threats();
        markers.wingmen(&player.wing.members);
        if let Some((from, strength)) = news.attacker(snapshot.seconds) {
            markers.fire_from(from, strength);
        }
        if let Some(aim) = rig.aim {
            markers.aim_ring(aim * Vec3::X);
        }
        if !player.bombs_selected && piloting && !target.is_some_and(|it| markers.has_ring(it)) {
            markers.ground_target();
        }
    } else if snapshot.intent(own.id).activity == Activity::Robot {
        markers.guide_robot(target);
    }
    // On a landing run the nose is up, and the sight would lie on the advice.
    if piloting && !(own.on_ground && own.in_flight) {
        markers.gunsight(news.scored(snapshot.seconds));
    }
}
