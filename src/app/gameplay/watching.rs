//! Whom the camera is on, and which way the head is turned.

use glam::{Vec2, vec2};

use crate::input::Held;
use crate::scene::camera::{Director, Rig, Shot, View};
use crate::sim::{AircraftId, Situation};
use crate::view::Snapshot;

const LOOK_RATE: f32 = 2.6;

#[derive(Default)]
pub struct Watching {
    director: Director,
    /// An aircraft that the user chose to ride with.
    pub riding: Option<AircraftId>,
    /// The view that the user has chosen, if any. The director's holds until there is one.
    pub view: Option<View>,
    /// Whether the camera stays with a robot or a player of whom no more is known, as it does in a replay.
    pub follows_hero: bool,
    /// Whether the camera circles the aircraft, for a briefing.
    pub posing: bool,
    /// Whether the user has left their own aircraft, or that one, to the director.
    pub as_spectator: bool,
}

/// Goes forwards or backwards through the living. On a server, a player may ride only with their own camp.
pub fn living_after(now: &Snapshot, id: AircraftId, step: i64) -> Option<AircraftId> {
    let all = &now.aircraft;
    let ahead = |count: usize| &all[(id.index() as i64 + step * count as i64).rem_euclid(all.len() as i64) as usize];
    let camp = now.player.as_ref().filter(|it| now.lobby.is_some() && !it.is_out).map(|it| it.camp);
    (1..=all.len()).map(ahead).find(|it| it.is_alive() && camp.is_none_or(|own| own == it.camp)).map(|it| it.id)
}

impl Watching {
    /// Forgets who was watched, since after a leap in time they may not have arrived yet.
    pub fn start_afresh(&mut self, now: &Snapshot) {
        self.director = Director::default();
        self.riding = self.riding.filter(|it| it.index() < now.aircraft.len());
    }

    /// Returns nothing only for a battle with no aircraft.
    pub fn shot(&mut self, now: &Snapshot) -> Option<Shot> {
        if let Some(id) = self.riding.filter(|&id| !now.aircraft(id).shows()) {
            self.riding = living_after(now, id, 1);
        }
        let view = self.view.unwrap_or_default();
        let own = if self.as_spectator || now.player.is_none() && !self.follows_hero { None } else { now.hero() };
        let Some(subject) = self.riding.or(own) else {
            let directed = self.director.direct(now).map(|shot| Shot { view: self.view.unwrap_or(shot.view), ..shot });
            return directed.or(now.aircraft.first().map(|it| Shot { subject: it.id, target: None, view }));
        };
        let player = now.player.as_ref().filter(|it| it.aircraft == subject);
        Some(Shot { subject, target: player.map_or(now.aircraft(subject).attacking(), |it| it.target), view })
    }
}

/// The head comes back when it is let go; a camera that circles stays where it is put.
pub fn look_around(rig: &mut Rig, held: &Held, step_s: f32) {
    let step = held.look * LOOK_RATE * step_s;
    rig.look = match held.glance {
        glance if rig.view == View::Orbit => rig.look + step + glance.unwrap_or_default() * step_s,
        Some(glance) => glance,
        None if held.look == Vec2::ZERO => Vec2::ZERO,
        None => (rig.look + 1.6 * step).clamp(vec2(-3.0, -1.2), vec2(3.0, 1.4)),
    };
    rig.look.y = rig.look.y.clamp(-1.25, 1.45);
}
