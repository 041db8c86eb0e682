//! The built-in pilot: which part of the sortie it is in, and which goal comes first.
//!
//! A sortie has three phases: on the ground, out, and homeward. Ten times a second the pilot thinks, which may change
//! the phase or start a fight. When it steers, the ground in its way comes first, then another aircraft, then its
//! dogfight, and then the routine of its phase.

use glam::Vec2;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::autopilot::{self, FLAT_OUT, Goal};
use super::circuit::Circuit;
use super::combat::targeting::Brief;
use super::combat::{Action, Dogfight, Style};
use super::errand::Errand;
use super::ground_guard::GroundGuard;
use super::intent::{Activity, Intent};
use super::observation::Observation;
use super::pattern::Pattern;
use super::raid::Raid;
use super::skill::Skill;
use super::taxi::Taxi;
use super::wing::{Flight, WingOrder};
use super::{Contact, Pilot, STEER_TICKS, THINK_TICKS, Temper, fuel, navigation, traffic};
use crate::math::{Random, Stream, ramp, random_stream};
use crate::sim::{Aircraft, AircraftId, Command, Quarry, Radio, Situation, TICKS_PER_S, World};
use crate::terrain::AirfieldId;

/// A raider turns aside for an enemy this near.
const SELF_DEFENCE_M: f32 = 1000.0;
/// A fighter with nothing to bomb goes after an enemy this near.
const PATROL_M: f32 = 3500.0;
/// A raider this badly damaged goes home.
const TOO_DAMAGED: f32 = 0.4;
/// A raider goes home after this long, whatever it has done.
const LONGEST_SORTIE_S: u64 = 600;
/// At the start of a battle, hunters keep their formation and their course for this long.
const OPENING_TICKS: u64 = 9 * TICKS_PER_S as u64;
/// The chance each second that a pilot right beside a bounty goes for it, falling to none at this distance.
const KEENNESS: f32 = 0.025;
const BOUNTY_REACH_M: f32 = 9000.0;
/// A hunter who sees nobody circles the middle of the map at this distance, as all the others do.
const SEARCH_M: f32 = 1600.0;
/// A pilot on a patrol or an escort goes after an enemy this near.
const POST_M: f32 = 1900.0;
/// An escort this far from its charge only defends itself.
const LEASH_M: f32 = 2500.0;
/// A flight that is hunting keeps its formation until an enemy is this near.
const SPLIT_M: f32 = 3000.0;
/// A swerve lasts at least this many thoughts.
const SWERVE_THOUGHTS: u8 = 4;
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

    fn think(&mut self, seen: &Observation, phase: Phase) -> Phase {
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

    /// What the sortie asks for when no enemy, hill or other aircraft is in the way.
    fn routine(&self, seen: &Observation, phase: &mut Phase) -> (Goal, Command) {
        let own = seen.own();
        let (cruise, place) = (own.frame.spec.handling.cruise_mps, own.pose.position.truncate());
        let (plain, cruise) = (Command::default(), self.pace.map_or(cruise, |it| it.min(cruise)));
        let has_targets = self.wanted().iter().any(|it| matches!(it, Quarry::Target(_)));
        let plotted = || self.wanted().iter().find_map(|&it| seen.position_of(it)).filter(|_| !has_targets);
        if let Phase::Out { raid, .. } = phase {
            let is_busy = matches!(self.flight.order, WingOrder::Attack(_))
                || has_targets && (own.bombs == 0 || raid.is_running_in(seen));
            if let Some(leader) = self.flight.leader(seen).filter(|_| !is_busy) {
                return (
                    self.flight.keep_station(seen, &leader),
                    Command { radio: Radio::Following(leader.id()), ..plain },
                );
            }
            // It is talked on to an aircraft that it has been sent for and cannot yet see.
            if let Some(at) = plotted() {
                let speed = self.pace.unwrap_or(FLAT_OUT);
                return (Goal::towards(own, at.truncate(), at.z.max(navigation::safe_height(seen)), speed), plain);
            }
        }
        if matches!(phase, Phase::Out { .. })
            && !has_targets
            && let Some(goal) = self
                .errand
                .goal(seen, if self.hurries && matches!(self.errand, Errand::Route { .. }) { FLAT_OUT } else { cruise })
        {
            return (goal, Command { radio: self.errand.radio(seen), ..plain });
        }
        match phase {
            Phase::Ground(taxi) => {
                let low = own.pose.position.z < seen.terrain().height(place) + 15.0;
                (taxi.goal(seen), Command { gear: low, radio: taxi.radio(), ..plain })
            }
            Phase::Home(circuit) => {
                let landing = circuit.wants_gear();
                let flaps = landing && !own.on_ground;
                (circuit.goal(seen), Command { gear: landing, flaps, radio: circuit.radio(), ..plain })
            }
            Phase::Out { raid, .. } if self.orders == Orders::Raid || has_targets => raid.fly(seen),
            Phase::Out { heading, height, .. } if self.orders == Orders::Hold || seen.tick() < self.opens_at => {
                if navigation::is_out_of_bounds(place) {
                    *heading = crate::math::heading_of(-place);
                }
                let height = height.max(navigation::safe_height(seen) - 60.0);
                (Goal::Course { heading: *heading, height, speed: cruise }, plain)
            }
            Phase::Out { .. } => {
                let heading = navigation::around(own, Vec2::ZERO, navigation::keep_in(seen, Vec2::X * SEARCH_M).x);
                (Goal::Course { heading, height: navigation::safe_height(seen) + 200.0, speed: cruise }, plain)
            }
        }
    }
}

fn setting_out(seen: &Observation) -> Phase {
    let own = seen.own();
    Phase::Out {
        since: seen.tick(),
        raid: Raid::default(),
        heading: autopilot::track(own),
        height: own.pose.position.z,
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

impl Bot {
    /// Gives nothing if the controls are to stay as they are.
    #[inline]
    pub fn move_controls(&mut self, seen: &Observation) -> Option<Command> {
        // Thoughts are spread over the ticks by id, so that no tick has them all.
        let beat = seen.tick() + seen.own().id.index() as u64;
        (!self.holds_still || beat.is_multiple_of(STEER_TICKS)).then(|| self.steer(seen, beat))
    }

    #[inline(never)]
    fn steer(&mut self, seen: &Observation, beat: u64) -> Command {
        let own = seen.own();
        if beat.is_multiple_of(THINK_TICKS) || self.phase.is_none() {
            let phase = self.phase.take().unwrap_or_else(|| setting_out(seen));
            (self.phase, self.intended) = (Some(self.think(seen, phase)), None);
        }
        if let (Errand::Figure(figure), None) = (&self.errand, self.pull_out) {
            self.holds_still = false;
            return figure.command(own);
        }
        let (goal, switches) = self.intended.unwrap_or_else(|| self.choose_goal(seen));
        let stick = autopilot::steer(own, self.pull_out.or(self.swerve.map(|(goal, _)| goal)).unwrap_or(goal));
        let Command { flaps, fire, bomb, radio, .. } = switches;
        Command { gear: switches.gear || stick.gear, flaps, fire, bomb, radio, warning: self.warning, ..stick }
    }

    fn choose_goal(&mut self, seen: &Observation) -> (Goal, Command) {
        let (chosen, lasts) = match self.dogfight.fly(seen, &mut self.random) {
            Some(Action { goal, fire, flaps, lasts }) => {
                let radio = match (&self.phase, self.dogfight.target()) {
                    (Some(Phase::Out { .. }), Some(target)) => Radio::Attacking(target),
                    _ => seen.own().controls.radio,
                };
                self.holds_still = true;
                ((goal, Command { fire, flaps, radio, ..Command::default() }), lasts)
            }
            None => {
                let mut phase = self.phase.take().unwrap_or_else(|| setting_out(seen));
                let routine = self.routine(seen, &mut phase);
                self.holds_still = match &phase {
                    Phase::Ground(_) => false,
                    Phase::Home(circuit) => !circuit.is_committed(),
                    Phase::Out { raid, .. } => !raid.is_running_in(seen),
                };
                self.phase = Some(phase);
                (routine, self.holds_still)
            }
        };
        self.intended = Some(chosen).filter(|_| lasts);
        chosen
    }
}
