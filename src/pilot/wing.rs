//! Flights: who leads, where each keeps station, and what the leader has told the rest to do.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::autopilot::Goal;

use super::navigation::keep_place;
use super::{Contact, Observation};
use crate::math::{lerp, ramp};
use crate::sim::{AircraftId, Quarry, Radio};

/// Each further four follows this far behind the last.
const NEXT_FOUR: Vec2 = vec2(-130.0, 0.0);
/// A wingman whose leader is further off than this is on its own.
const STRAGGLER_M: f32 = 6000.0;
/// A pilot looks out for enemies on its mates' tails within this distance.
const WATCH_M: f32 = 1500.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum WingOrder {
    /// Fight whatever is near, and form up again afterwards.
    #[default]
    Engage,
    /// Stay close, and deal with what comes at the flight.
    Cover,
    /// Keep station, whatever comes.
    FormUp,
    /// Destroy this, and then cover.
    Attack(Quarry),
    GoHome,
}

/// A pilot that flies alone has no members in its flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// They are in order of seniority, and the pilot itself is among them.
    pub members: Vec<AircraftId>,
    pub order: WingOrder,
}

impl Flight {
    /// A finger four, as places ahead of the leader and to its left.
    pub const FINGERS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(-30.0, 40.0), vec2(-30.0, -45.0), vec2(-60.0, -85.0)];

    fn mates<'a>(&self, seen: &Observation<'a>) -> impl Iterator<Item = Contact<'a>> + Clone {
        self.members.iter().filter_map(|&id| seen.contact(id))
    }

    /// The most senior that is out on the sortie and near enough to join, unless that is the pilot itself.
    pub fn leader<'a>(&self, seen: &Observation<'a>) -> Option<Contact<'a>> {
        let mut seniors = self.members.iter().take_while(|&&id| id != seen.own().id).filter_map(|&id| seen.contact(id));
        let is_out = |it: &Contact| {
            let is_at_home = matches!(it.radio(), Radio::Inbound(..) | Radio::Landing(_) | Radio::TakingOff(_));
            !it.on_ground() && !is_at_home && it.position().distance(seen.own().pose.position) < STRAGGLER_M
        };
        seniors.find(is_out)
    }

    /// Keeps the pilot's place in the formation, which closes up as its members are lost.
    pub fn keep_station(&self, seen: &Observation, leader: &Contact) -> Goal {
        let juniors = self.members.iter().skip_while(|&&id| id != leader.id());
        let rank = juniors.take_while(|&&id| id != seen.own().id).filter(|&&id| seen.contact(id).is_some()).count();
        keep_place(seen, leader, Self::FINGERS[rank % 4] + NEXT_FOUR * (rank / 4) as f32)
    }

    /// The fastest that the leader may fly and not lose those who follow it.
    pub fn pace(&self, seen: &Observation) -> Option<f32> {
        let own = seen.own();
        let pace = |mate: Contact| {
            let lag = (own.pose.position - mate.position()).dot(own.pose.forward());
            mate.frame().spec.handling.cruise_mps * lerp(1.0, 0.8, ramp(200.0, 800.0, lag))
        };
        let slowest =
            self.mates(seen).filter(|it| it.radio() == Radio::Following(own.id)).map(pace).reduce(f32::min)?;
        Some(slowest.max(1.45 * own.stall_speed()))
    }

    /// Finds an enemy on a mate's tail.
    pub fn threat(&self, seen: &Observation) -> Option<AircraftId> {
        let mates = self.mates(seen).filter(|it| it.position().distance(seen.own().pose.position) < WATCH_M);
        mates.flat_map(|it| seen.hunters_of(it.position(), it.velocity())).find(Contact::is_enemy).map(|it| it.id())
    }
}
