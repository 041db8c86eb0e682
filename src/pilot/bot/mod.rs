//! The built-in pilot: what it remembers, and the orders that it can be given.
//!
//! A sortie has three phases: on the ground, out, and homeward. Ten times a second the pilot thinks, which may change
//! the phase or start a fight, and chooses a goal. It steers for that twice as often, or at every tick near the ground.

mod steering;
mod thinking;

use serde::{Deserialize, Serialize};

use super::autopilot::Goal;
use super::circuit::Circuit;
use super::combat::{Dogfight, Style};
use super::errand::Errand;
use super::ground_guard::GroundGuard;
use super::intent::{Activity, Intent};
use super::observation::Observation;
use super::raid::Raid;
use super::skill::Skill;
use super::taxi::Taxi;
use super::wing::{Flight, WingOrder};
use super::{Pilot, Temper};
use crate::math::{Random, Stream, random_stream};
use crate::sim::{Aircraft, AircraftId, Command, Quarry, Radio, Situation, TICKS_PER_S, World};
use crate::terrain::AirfieldId;

/// At the start of a battle, hunters keep their formation and their course for this long.
const OPENING_TICKS: u64 = 9 * TICKS_PER_S as u64;

const BREAK_OFF_TICKS: u64 = 45 * TICKS_PER_S as u64;

/// What a built-in pilot is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Orders {
    /// Hunt enemy aircraft anywhere, landing only for fuel and ammunition.
    Hunt,
    /// Bomb a ground target, fight what is in the way, go home, and leave again.
    Raid,
    /// Keep the heading and the height, taking off first if need be.
    Hold,
    /// Land at home and park.
    Land,
}

#[derive(Debug, Serialize, Deserialize)]
enum Phase {
    Ground(Taxi),
    Out { since: u64, raid: Raid, heading: f32, height: f32 },
    Home(Circuit),
}

/// The built-in pilot.
///
/// A save gives its skill, orders, errand and flight a schema. The rest is working memory, which is stored as it is, under
/// [`Self::MEMORY_VERSION`], and which a pilot can do without.
#[derive(Debug, Serialize, Deserialize)]
pub struct Bot {
    skill: Skill,
    orders: Orders,
    errand: Errand,
    pub flight: Flight,
    /// The enemy on a mate's tail that it is calling out.
    warning: Option<AircraftId>,
    /// The bounty that it is after, on this sortie.
    prize: Option<Quarry>,
    random: Random,
    /// Unknown until the pilot has seen where it is.
    phase: Option<Phase>,
    dogfight: Dogfight,
    guard: GroundGuard,
    pull_out: Option<Goal>,
    swerve: Option<(Goal, u8)>,
    /// Whether it leaves the controls alone between two moves, as it does aloft.
    holds_still: bool,
    /// A goal that will do until the next thought, with its switches.
    intended: Option<(Goal, Command)>,
    /// Whether it breaks off even [`Orders::Hold`] to refuel, as a mission's pilots do and the player's autopilot must not.
    minds_fuel: bool,
    /// Until this tick it keeps its formation and its course.
    opens_at: u64,
    /// Whether it is going home for fuel, which no new orders put off.
    refuelling: bool,
    /// The speed that its escorts can keep up with.
    pace: Option<f32>,
    /// It starts no fight until this tick.
    truce_until: u64,
    /// On a raid and on the way home, it fights only what attacks it.
    pub shuns_fights: bool,
    /// It flies a route flat out.
    pub hurries: bool,
}

impl Bot {
    /// Raise this with any change to the fields of a pilot or of its parts. Saves of another version are then flown on by
    /// pilots who take up their orders afresh.
    pub const MEMORY_VERSION: u32 = 3;

    /// Pilots with the same `seed` and `number` make the same choices.
    pub fn new(skill: Skill, orders: Orders, seed: u64, number: u32) -> Self {
        Self {
            skill,
            orders,
            errand: Errand::None,
            prize: None,
            flight: Flight::default(),
            warning: None,
            random: random_stream(seed, Stream::Pilot(number)),
            phase: None,
            dogfight: Dogfight::new(skill),
            guard: GroundGuard::default(),
            pull_out: None,
            swerve: None,
            holds_still: false,
            intended: None,
            minds_fuel: false,
            opens_at: OPENING_TICKS,
            refuelling: false,
            pace: None,
            truce_until: 0,
            shuns_fights: false,
            hurries: false,
        }
    }

    pub fn duty(&self) -> (Skill, Orders, &Errand) {
        (self.skill, self.orders, &self.errand)
    }

    /// Whether all that a pilot from a file remembers is of this world.
    pub fn fits(&self, world: &World) -> bool {
        let mut named = self.errand.named();
        named.extend(self.prize.iter().chain(self.wanted()));
        named.extend(self.flight.members.iter().copied().chain(self.warning).map(Quarry::Aircraft));
        let phase_fits = match &self.phase {
            Some(Phase::Ground(taxi)) => taxi.fits(world),
            Some(Phase::Home(circuit)) => circuit.airfield.index() < world.terrain.airfields().len(),
            Some(Phase::Out { raid, .. }) => raid.named().all(|it| world.has(it)),
            None => true,
        };
        phase_fits && self.dogfight.fits(world) && named.into_iter().all(|it| world.has(it))
    }

    pub fn errand(&self) -> &Errand {
        &self.errand
    }

    /// `radio` is what it last said.
    pub fn intent(&self, radio: Radio) -> Intent {
        match (self.pull_out, self.swerve) {
            _ if self.phase.is_none() => Intent::default(),
            (Some(_), _) => Activity::PullingOut.into(),
            (_, Some(_)) => Activity::Swerving.into(),
            _ if matches!(&self.phase, Some(Phase::Ground(taxi)) if taxi.is_scrambling()) => {
                Activity::Scrambling.into()
            }
            _ => self.dogfight.intent().unwrap_or(radio.into()),
        }
    }

    /// Has it judge a fight by other weights than the tuned ones.
    pub fn adopt(&mut self, style: Style) {
        self.dogfight.adopt(style);
    }

    pub fn set_temper(&mut self, temper: Option<Temper>) {
        self.dogfight.temper = temper;
    }

    /// Ends its errand and sends it home. It still defends itself on the way.
    pub fn recall(&mut self) {
        (self.errand, self.prize, self.flight) =
            (Errand::None, None, Flight { members: Vec::new(), order: WingOrder::GoHome });
    }

    /// Forgets where it was on the ground, after its aircraft has been towed.
    pub fn restart(&mut self) {
        self.phase = None;
    }

    /// Takes up a duty, if it can: it does not turn back once it is on its way home, and it goes home defending itself.
    pub fn carry_out(&mut self, duty: (Orders, Errand), own: &Aircraft) {
        let is_posted = self.errand.is_a_post() && duty.1.is_a_post();
        match duty.0 {
            _ if self.is_homeward() => {}
            Orders::Land if own.in_flight && self.orders != Orders::Land => self.recall(),
            _ if is_posted => {}
            _ => self.keep_to(duty),
        }
    }

    /// Leaves a fight that is going nowhere, and goes home.
    pub fn break_off_a_stalemate(&mut self, tick: u64) {
        if self.dogfight.is_a_stalemate() {
            self.truce_until = tick + BREAK_OFF_TICKS;
            self.dogfight.disengage();
            self.recall();
        }
    }

    pub fn is_homeward(&self) -> bool {
        matches!(self.phase, Some(Phase::Home(_)))
    }

    /// Whether it could take a leader's orders: it is out on a sortie, and has no errand of its own for anyone else.
    pub fn is_free_for(&self, leader: AircraftId) -> bool {
        let is_idle =
            self.errand == Errand::None || matches!(&self.errand, Errand::Escort(charges) if charges.contains(&leader));
        is_idle
            && matches!(self.phase, None | Some(Phase::Out { .. }))
            && matches!(self.orders, Orders::Hunt | Orders::Raid)
    }

    /// Drops whatever it is doing, and flies in this flight.
    pub fn obey(&mut self, flight: Flight) {
        (self.flight, self.prize) = (flight, None);
        self.dogfight.disengage();
        if let Some(Phase::Out { raid, .. }) = &mut self.phase {
            *raid = Raid::default();
        }
    }

    /// What its leader, a bounty or its errand has it go for, in that order.
    fn wanted(&self) -> &[Quarry] {
        match (&self.flight.order, &self.prize) {
            (WingOrder::Attack(quarry), _) | (_, Some(quarry)) => std::slice::from_ref(quarry),
            _ => self.errand.quarries(),
        }
    }

    pub fn mind_the_fuel(&mut self) {
        self.minds_fuel = true;
    }

    /// In a duel there is no formation to keep first.
    pub fn fight_at_once(&mut self) {
        self.opens_at = 0;
    }

    /// A pilot on the ground or short of fuel carries on from where it is.
    pub fn reassign(&mut self, orders: Orders, errand: Errand) {
        (self.orders, self.errand, self.prize) = (orders, errand, None);
        self.phase = self.phase.take().filter(|it| matches!(it, Phase::Ground(_)) || self.refuelling);
        self.dogfight.disengage();
    }

    /// Reassigns it only if these are not what it is doing already.
    pub fn keep_to(&mut self, (orders, errand): (Orders, Errand)) {
        if (orders, &errand) != (self.orders, &self.errand) {
            // Losing one quarry of several is no reason to break off a pass at another.
            if orders == self.orders && !errand.quarries().is_empty() && !self.errand.quarries().is_empty() {
                self.errand = errand;
            } else {
                self.reassign(orders, errand);
            }
        }
    }

    /// Chooses a raider's quarry for it, wherever it is in its sortie. With none, and no bombs, it goes home.
    pub fn go_for(&mut self, quarry: Option<Quarry>) {
        if let Some(Phase::Out { raid, .. }) = &mut self.phase {
            raid.arrived |= quarry.is_none();
        }
        (self.errand, self.prize) = (Errand::Destroy(quarry.into_iter().collect()), None);
    }

    /// Sends a pilot in the air to land at one airfield.
    pub fn bound_for(self, airfield: AirfieldId) -> Self {
        Self { phase: Some(Phase::Home(Circuit::to(airfield))), ..self }
    }
}

impl Pilot for Bot {
    fn take_new_aircraft(&mut self) {
        *self = Self {
            random: self.random.clone(),
            flight: std::mem::take(&mut self.flight),
            ..Self::new(self.skill, self.orders, 0, 0)
        };
    }

    fn fly(&mut self, seen: &Observation) -> Command {
        self.move_controls(seen).unwrap_or(seen.own().controls)
    }
}
