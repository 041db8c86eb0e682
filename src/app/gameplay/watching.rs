//! Whom the camera is on, and which way the head is turned.

use glam::{Vec2, vec2};

use crate::battle::Battle;
use crate::input::Held;
use crate::scene::camera::{Director, Rig, View};
use crate::session::player::Player;
use crate::sim::AircraftId;
use crate::view::Snapshot;

const LOOK_RATE: f32 = 2.6;

#[derive(Default)]
pub struct Watching {
    director: Director,
    /// An aircraft that the user chose to ride with.
    pub riding: Option<AircraftId>,
    /// The user's choice. The director's holds until there is one.
    pub view: Option<View>,
    /// In a replay, the aircraft of the player or of a robot.
    pub hero: Option<AircraftId>,
    /// Whether the user has left their own aircraft, or that one, to the director.
    pub as_spectator: bool,
}

/// Forwards or backwards through the living.
pub fn living_after(battle: &Battle, id: AircraftId, step: i64) -> Option<AircraftId> {
    let all = battle.aircraft();
    let ahead = |count: usize| &all[(id.index() as i64 + step * count as i64).rem_euclid(all.len() as i64) as usize];
    (1..=all.len()).map(ahead).find(|it| it.is_alive()).map(|it| it.id)
}

impl Watching {
    /// After a leap in time, when those that were watched may not have arrived.
    pub fn start_afresh(&mut self, battle: &Battle) {
        self.director = Director::default();
        self.riding = self.riding.filter(|it| it.index() < battle.aircraft().len());
    }

    /// With its target, and the view.
    pub fn subject(
        &mut self,
        battle: &Battle,
        player: Option<&Player>,
        now: &Snapshot,
    ) -> Option<(AircraftId, Option<AircraftId>, View)> {
        if let Some(id) = self.riding.filter(|&id| !now.aircraft(id).shows()) {
            self.riding = living_after(battle, id, 1);
        }
        let view = self.view.unwrap_or_default();
        match (self.riding.or(self.hero.filter(|_| !self.as_spectator)), player) {
            (Some(id), _) => Some((id, now.aircraft(id).attacking, view)),
            (None, Some(player)) if !self.as_spectator => Some((player.aircraft, player.target, view)),
            _ => {
                let shot =
                    self.director.direct(now).map(|shot| (shot.subject, shot.target, self.view.unwrap_or(shot.view)));
                shot.or(now.aircraft.first().map(|it| (it.id, None, view)))
            }
        }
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
