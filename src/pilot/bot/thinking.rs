//! What a pilot decides ten times a second: the phase of its sortie, what is in its way, and whom it will fight.

use rand::RngExt;
use smallvec::SmallVec;

use super::{Bot, Orders, Phase};
use crate::math::ramp;
use crate::pilot::circuit::Circuit;
use crate::pilot::combat::targeting::Brief;
use crate::pilot::errand::Errand;
use crate::pilot::observation::Observation;
use crate::pilot::pattern::Pattern;
use crate::pilot::raid::Raid;
use crate::pilot::taxi::Taxi;
use crate::pilot::wing::{Flight, WingOrder};
use crate::pilot::{Contact, THINK_TICKS, autopilot, fuel, navigation, traffic};
use crate::sim::{Quarry, TICKS_PER_S};

/// A raider turns aside for an enemy this near.
const SELF_DEFENCE_M: f32 = 1000.0;
/// A fighter with nothing to bomb goes after an enemy this near.
const PATROL_M: f32 = 3500.0;
/// A raider this badly damaged goes home.
const TOO_DAMAGED: f32 = 0.4;
/// A raider goes home after this long, whatever it has done.
const LONGEST_SORTIE_S: u64 = 600;
/// The chance each second that a pilot right beside a bounty goes for it, falling to none at this distance.
const KEENNESS: f32 = 0.025;
const BOUNTY_REACH_M: f32 = 9000.0;
/// A pilot on a patrol or an escort goes after an enemy this near.
const POST_M: f32 = 1900.0;
/// An escort this far from its charge only defends itself.
const LEASH_M: f32 = 2500.0;
/// A flight that is hunting keeps its formation until an enemy is this near.
const SPLIT_M: f32 = 3000.0;
/// A swerve lasts at least this many thoughts.
const SWERVE_THOUGHTS: u8 = 4;

impl Bot {
    pub(super) fn think(&mut self, seen: &Observation, phase: Phase) -> Phase {
        let own = seen.own();
        let mut phase = self.advance(seen, phase);
        match self.flight.order {
            // One that is still taking off turns round once it is up.
            WingOrder::GoHome if matches!(phase, Phase::Ground(_)) && self.orders != Orders::Land => {}
            WingOrder::GoHome => self.flight = Flight::default(),
            WingOrder::Attack(quarry) if seen.position_of(quarry).is_none() => self.flight.order = WingOrder::Cover,
            _ => {}
        }
        self.refuelling = self.minds_fuel && matches!(phase, Phase::Home(_)) && fuel::is_low(seen);
        let low_on_purpose = match &phase {
            Phase::Ground(_) => true,
            Phase::Home(circuit) => circuit.is_committed(),
            Phase::Out { .. } => false,
        };
        if low_on_purpose {
            (self.pull_out, self.swerve, self.warning) = (None, None, None);
            self.dogfight.disengage();
            return phase;
        }

        self.pull_out = self.guard.check(own, seen.terrain());
        let lingering = self.swerve.and_then(|(goal, left)| Some((goal, left.checked_sub(1)?)));
        self.swerve = traffic::avoid(seen, self.dogfight.dares(own)).map(|goal| (goal, SWERVE_THOUGHTS)).or(lingering);
        let planning = (seen.tick() + own.id.index() as u64) % u64::from(TICKS_PER_S) < THINK_TICKS;
        self.errand.update(seen);
        if planning {
            self.pace =
                if self.errand.is_a_post() { navigation::pace_for_escorts(seen) } else { self.flight.pace(seen) };
            self.warning = self.flight.threat(seen);
        }
        let leader = self.flight.leader(seen);
        if planning && self.orders == Orders::Raid && leader.is_none() && !matches!(self.errand, Errand::Destroy(_)) {
            self.consider_bounties(seen);
        }
        let (reach, out) = (self.reach(seen, &phase, leader), matches!(phase, Phase::Out { .. }));
        let wanted: SmallVec<[Quarry; 4]> = self.wanted().iter().copied().filter(|_| out).collect();
        if matches!(self.orders, Orders::Hunt | Orders::Raid) && seen.tick() >= self.truce_until {
            self.dogfight.think(seen, &Brief { reach, wanted: &wanted, mates: &self.flight.members }, &mut self.random);
        }
        if let Phase::Out { raid, .. } = &mut phase
            && planning
            && (self.orders == Orders::Raid && leader.is_none() || !wanted.is_empty())
        {
            raid.plan(seen, &wanted, self.skill.traits().bomb_error_m, &mut self.random);
        }
        phase
    }

    /// Each bounty catches a pilot's eye sooner or later, the nearer the sooner, if it has the means.
    fn consider_bounties(&mut self, seen: &Observation) {
        let own = seen.own();
        let can_take = |quarry: Quarry| match quarry {
            Quarry::Aircraft(id) => {
                id != own.id && own.bombs == 0 && seen.contact(id).is_some_and(|it| !it.on_ground())
            }
            Quarry::Target(id) => own.bombs > 0 || seen.targets()[id.index()].spec.toughness < 50.0,
        };
        let mut open = seen.bounties().map(|it| it.quarry).filter(|&it| can_take(it));
        self.prize = match self.prize {
            Some(prize) => open.find(|&it| it == prize),
            None => open.find(|&it| {
                let range = seen.position_of(it).map_or(f32::MAX, |at| at.distance(own.pose.position));
                self.random.random::<f32>() < KEENNESS * ramp(BOUNTY_REACH_M, 0.0, range)
            }),
        };
    }

    fn advance(&self, seen: &Observation, mut phase: Phase) -> Phase {
        let own = seen.own();
        match &mut phase {
            Phase::Ground(taxi) => {
                return if taxi.think(seen, self.orders != Orders::Land) { setting_out(seen) } else { phase };
            }
            Phase::Home(_) if own.on_ground && !own.in_flight => return Phase::Ground(Taxi::begin(seen, false)),
            Phase::Home(circuit) if circuit.is_barred(seen) => *circuit = Circuit::home(seen),
            Phase::Home(circuit) => circuit.think(seen),
            Phase::Out { .. } if own.on_ground => return Phase::Ground(Taxi::begin(seen, self.orders != Orders::Land)),
            Phase::Out { since, raid, .. } => {
                if self.is_done(seen, raid, seen.tick().saturating_sub(*since)) {
                    return Phase::Home(Circuit::home(seen));
                }
            }
        }
        phase
    }

    fn is_done(&self, seen: &Observation, raid: &Raid, ticks_out: u64) -> bool {
        let (own, is_low) = (seen.own(), fuel::is_low(seen));
        // In an arena there is nowhere to go home to.
        let spent = (is_low || own.rounds == 0) && seen.arena().is_none();
        let delivered = raid.is_over(own) && self.errand.quarries().is_empty() && self.dogfight.target().is_none();
        // The way back is a large part of a slow type's sortie.
        let homeward_s = if Pattern::of(&own.frame).is_slow() { fuel::seconds_from_home(seen) as u64 } else { 0 };
        let overdue = ticks_out > LONGEST_SORTIE_S.saturating_sub(homeward_s) * u64::from(TICKS_PER_S);
        match self.orders {
            _ if self.flight.order == WingOrder::GoHome => true,
            Orders::Raid if self.flight.leader(seen).is_some() => spent || own.damage.worst() > TOO_DAMAGED,
            Orders::Hunt => spent,
            Orders::Raid => spent || delivered || overdue || own.damage.worst() > TOO_DAMAGED,
            Orders::Hold if is_low && self.minds_fuel => true,
            Orders::Hold => matches!(&self.errand, Errand::Destroy(left) if own.bombs == 0 || left.is_empty()),
            Orders::Land => true,
        }
    }

    /// How far off an enemy may be for the pilot to go after it.
    fn reach(&self, seen: &Observation, phase: &Phase, leader: Option<Contact>) -> f32 {
        let own = seen.own();
        let engaged = if self.dogfight.target().is_some() { 1.4 } else { 1.0 };
        let covered = leader.filter(|_| self.flight.order == WingOrder::Cover).map(|it| it.position());
        let has_strayed = covered
            .or(self.errand.charge(seen).map(|it| it.0))
            .is_some_and(|it| it.distance(own.pose.position) > LEASH_M);
        match (phase, self.orders) {
            _ if own.rounds == 0 && seen.arena().is_none()
                || navigation::is_out_of_bounds(own.pose.position.truncate()) =>
            {
                0.0
            }
            (Phase::Out { .. }, _) if leader.is_some() && self.flight.order == WingOrder::FormUp => 0.0,
            (Phase::Out { .. }, _) if matches!(self.flight.order, WingOrder::Attack(_)) => 1.0,
            (Phase::Home(_), _) | (_, Orders::Raid) if self.shuns_fights && leader.is_none() => 0.0,
            (Phase::Out { .. }, _) if has_strayed => SELF_DEFENCE_M / 2.0,
            (Phase::Out { .. }, _) if covered.is_some() => SELF_DEFENCE_M * engaged,
            (Phase::Out { .. }, _) if self.errand.is_a_post() => POST_M * engaged,
            (Phase::Out { .. }, _) if !self.errand.quarries().is_empty() => SELF_DEFENCE_M * engaged,
            (Phase::Out { .. }, Orders::Hunt) if seen.tick() < self.opens_at => SELF_DEFENCE_M,
            (Phase::Out { .. }, _) if leader.is_some() || self.pace.is_some() => SPLIT_M * engaged,
            (Phase::Out { .. }, Orders::Hunt) => f32::MAX,
            (Phase::Out { .. }, _) if own.frame.spec.bombs.racks.is_empty() => PATROL_M,
            (Phase::Out { .. }, _) => SELF_DEFENCE_M * engaged,
            _ if own.fuel_share() > fuel::RESERVE / 2.0 => SELF_DEFENCE_M / 2.0 * engaged,
            _ => 0.0,
        }
    }
}

pub(super) fn setting_out(seen: &Observation) -> Phase {
    let own = seen.own();
    Phase::Out {
        since: seen.tick(),
        raid: Raid::default(),
        heading: autopilot::track(own),
        height: own.pose.position.z,
    }
}
