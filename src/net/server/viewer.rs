//! What one client may know, and how much each thing matters to it.

use glam::Vec3;

use super::survey::{Entry, Stamped, can_hide};
use crate::net::rows::Audience;
use crate::session::Player;
use crate::sim::{Aircraft, AircraftId, Camp, Situation, Target, World};

/// Within this, an aircraft is worth a place in every snapshot. At twice the distance it is worth half as much.
const FULL_RATE_M: f32 = 500.0;
/// What the guns point at, within this cosine, is worth twice as much.
const AHEAD: f32 = 0.85;
const CONTROLS_SEEN_M: f32 = 150.0;
/// Motion is a bit coarser beyond each of these. Its error stays under a ten-thousandth of the distance.
const COARSER_M: [f32; 4] = [400.0, 900.0, 1800.0, 3600.0];
const NEAREST_COARSENESS: u32 = 3;
/// A vehicle is slow, and matters this much less than an aircraft at its distance.
const VEHICLE_SHARE: f32 = 0.12;
const PLOT_RATE: f32 = 0.05;

pub struct Viewer<'a> {
    pub world: &'a World,
    /// A spectator has none, and nor has a player who is out for good. They know everything.
    pub camp: Option<Camp>,
    /// They fly this one, or last lost it.
    pub own: Option<AircraftId>,
    pub focus: Option<&'a Aircraft>,
    pub eye: Vec3,
}

/// How a thing is to be told.
pub struct Interest<'a> {
    pub source: &'a Stamped,
    pub audience: Audience,
    pub coarseness: u32,
    /// It is worth a place in this share of the snapshots.
    pub rate: f32,
}

fn coarseness_at(distance: f32) -> u32 {
    NEAREST_COARSENESS + COARSER_M.iter().filter(|&&it| distance > it).count() as u32
}

impl<'a> Viewer<'a> {
    /// A player's camera can be only with their own camp.
    pub fn new(world: &'a World, player: Option<&Player>, is_out: bool, focus: Option<u32>) -> Self {
        let camp = player.filter(|_| !is_out).map(|it| it.camp);
        let own = player.filter(|it| world.aircraft(it.aircraft).pilot == it.pilot).map(|it| it.aircraft);
        let asked =
            focus.and_then(|it| world.aircraft.get(it as usize)).filter(|it| camp.is_none_or(|own| own == it.camp));
        let focus = asked.or(player.map(|it| world.aircraft(it.aircraft)));
        Self { world, camp, own, focus, eye: focus.map_or(Vec3::ZERO, |it| it.pose.position) }
    }

    pub fn is_aboard(&self, id: AircraftId) -> bool {
        self.own == Some(id) || self.focus.is_some_and(|it| it.id == id)
    }

    /// It is known if it is on the camp's map, or in the pilot's sight.
    pub fn knows_of(&self, aircraft: &Aircraft, entry: &Entry) -> bool {
        let sees =
            || self.own.is_some_and(|it| aircraft.shows() && self.world.reveals(self.world.aircraft(it), aircraft));
        self.camp.is_none_or(|it| it == aircraft.camp || entry.is_known[it.index()] || sees())
    }

    pub fn interest_in_aircraft<'b>(&self, aircraft: &Aircraft, entry: &'b Entry) -> Interest<'b> {
        if self.is_aboard(aircraft.id) {
            return Interest { source: &entry.whole, audience: Audience::ALL, coarseness: 0, rate: 100.0 };
        }
        if !self.knows_of(aircraft, entry) {
            return Interest { source: &entry.plot, audience: Audience::ANYONE, coarseness: 7, rate: PLOT_RATE };
        }
        let (line, distance) = (aircraft.pose.position - self.eye).normalize_and_length();
        let is_ahead = self.focus.is_some_and(|it| it.pose.forward().dot(line) > AHEAD);
        Interest {
            source: &entry.whole,
            audience: Audience::IN_SIGHT
                .and(Audience::NEAR, distance < CONTROLS_SEEN_M)
                .and(Audience::FRIEND, self.camp.is_none_or(|it| it == aircraft.camp)),
            coarseness: coarseness_at(distance),
            rate: FULL_RATE_M / distance.max(FULL_RATE_M / 4.0) * if is_ahead { 2.0 } else { 1.0 },
        }
    }

    pub fn interest_in_target<'b>(&self, target: &Target, entry: &'b Entry) -> Interest<'b> {
        let audience = Audience::ANYONE;
        if target.kind.is_building() {
            return Interest { source: &entry.whole, audience, coarseness: 4, rate: 2.0 * PLOT_RATE };
        }
        if can_hide(target) && self.camp.is_some_and(|it| !entry.is_known[it.index()]) {
            return Interest { source: &entry.plot, audience, coarseness: 7, rate: PLOT_RATE / 4.0 };
        }
        let distance = target.position.distance(self.eye).max(FULL_RATE_M / 2.0);
        Interest {
            source: &entry.whole,
            audience,
            coarseness: coarseness_at(distance).min(5),
            rate: VEHICLE_SHARE * FULL_RATE_M / distance,
        }
    }
}
