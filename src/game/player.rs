//! The person in the battle: which aircraft is theirs, and how their hands become its commands.

use glam::Vec3;

use super::Battle;
use crate::math::{angle_between, approach, heading_of};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer};
use crate::pilot::navigation::BOUNDARY_M;
use crate::pilot::{Bot, Observation, Orders, Pilot, Skill};
use crate::sim::{Aircraft, AircraftId, Camp, Command, Event, TICK_S};

/// The player watches the wreck for this long before taking over a team-mate.
const MOURNING_S: f32 = 3.5;
const THROTTLE_TRAVEL_S: f32 = 1.5;
/// Past the boundary by this much, the autopilot takes over and turns back.
const STRAYED_M: f32 = 1500.0;
/// The nose keeps up with an aim that has moved steadily for about this long, up to this many radians a second.
const SWING_S: f32 = 0.4;
const FASTEST_SWING: f32 = 0.5;
const TARGET_REACH_M: f32 = 4000.0;

/// What the player's hands are doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    /// Roll, pitch and yaw, as in a [`Command`].
    pub stick: Vec3,
    /// Where to point the nose. It takes the place of the stick.
    pub aim: Option<Vec3>,
    /// Positive to open the throttle, negative to close it.
    pub throttle: f32,
    pub trigger: bool,
}

#[derive(Debug)]
pub struct Player {
    pub aircraft: AircraftId,
    pub camp: Camp,
    /// The levers, which stay where they are put: throttle, gear, flaps and brakes.
    pub levers: Command,
    pub bombs_selected: bool,
    pub target: Option<AircraftId>,
    pub kills: u32,
    pub losses: u32,
    /// Shots and hits.
    pub gunnery: (u32, u32),
    autopilot: Option<Bot>,
    mortal: bool,
    lost_s: f32,
    /// A target that the player picked is kept until it is gone.
    target_picked: bool,
    /// The last aim, and how fast it has lately been moving.
    swing: Option<(Vec3, Vec3)>,
}

impl Player {
    pub fn new(aircraft: &Aircraft, mortal: bool) -> Self {
        Self {
            aircraft: aircraft.id,
            camp: aircraft.camp,
            levers: aircraft.controls,
            bombs_selected: false,
            target: None,
            kills: 0,
            losses: 0,
            gunnery: (0, 0),
            autopilot: None,
            mortal,
            lost_s: 0.0,
            target_picked: false,
            swing: None,
        }
    }

    pub fn autopilot(&self) -> Option<Orders> {
        self.autopilot.as_ref().map(Bot::orders)
    }

    pub fn set_autopilot(&mut self, orders: Option<Orders>) {
        self.autopilot = orders.map(|orders| Bot::new(Skill::Veteran, orders, 0, self.aircraft.0));
    }

    /// Whether the player has been lost for good.
    pub fn is_out(&self, battle: &Battle) -> bool {
        self.lost_s >= MOURNING_S && (self.mortal || !(battle.setup().respawn || self.successor(battle).is_some()))
    }

    /// Flies one tick of the battle, with the player in it.
    pub fn step(&mut self, battle: &mut Battle, hands: &Hands) {
        if self.lost_s >= MOURNING_S
            && !self.mortal
            && let Some(next) = self.successor(battle)
        {
            let next = next.clone();
            *self =
                Self { kills: self.kills, losses: self.losses, gunnery: self.gunnery, ..Self::new(&next, self.mortal) };
            self.levers.throttle = f32::from(!next.on_ground || next.controls.throttle > 0.9);
        }
        if self.is_flying() {
            let command = self.command(&Observation::new(&battle.world, self.aircraft), hands);
            battle.fly_by_hand(self.aircraft, command);
        } else {
            self.lost_s += TICK_S;
        }
        battle.step();
        self.note_events(battle);
        if battle.world.tick.is_multiple_of(15) || self.target.is_some_and(|id| !battle.world.aircraft(id).is_alive()) {
            self.keep_a_target(battle);
        }
    }

    pub fn is_flying(&self) -> bool {
        self.lost_s == 0.0
    }

    fn note_events(&mut self, battle: &mut Battle) {
        let (own, was_flying) = (self.aircraft, self.is_flying());
        let is_enemy = |id| battle.world.aircraft(id).camp != self.camp;
        for &event in &battle.world.events {
            match event {
                Event::Fired { by } if by == own && was_flying => self.gunnery.0 += 1,
                Event::Hit { by, victim, .. } if by == own && was_flying && is_enemy(victim) => self.gunnery.1 += 1,
                Event::Lost { aircraft, .. } if aircraft == own && was_flying => {
                    (self.losses, self.lost_s) = (self.losses + 1, TICK_S)
                }
                // Bullets outlive the pilot who fired them.
                Event::Lost { aircraft, by: Some(by), cause: crate::sim::LossCause::ShotDown } => {
                    self.kills += u32::from(by == own && self.lost_s < MOURNING_S && is_enemy(aircraft));
                }
                _ => {}
            }
        }
        if was_flying && !self.is_flying() {
            battle.release(own);
        }
    }

    /// The team-mate in the best state to fight on.
    fn successor<'a>(&self, battle: &'a Battle) -> Option<&'a Aircraft> {
        let unfitness = |it: &Aircraft| {
            let height = it.pose.position.z - battle.world.terrain.height(it.pose.position.truncate());
            it.damage.worst()
                + f32::from(it.rounds == 0)
                + 2.0 * f32::from(it.fuel_share() < 0.1)
                + f32::from(height + 5.0 * it.velocity.z.min(0.0) < 200.0)
        };
        battle.world.living().filter(|it| it.camp == self.camp).min_by(|a, b| unfitness(a).total_cmp(&unfitness(b)))
    }

    fn command(&mut self, seen: &Observation, hands: &Hands) -> Command {
        let own = seen.own();
        let place = own.pose.position.truncate();
        if self.autopilot.is_none()
            && place.abs().max_element() > BOUNDARY_M + STRAYED_M
            && place.dot(own.velocity.truncate()) > 0.0
        {
            self.set_autopilot(Some(Orders::Hold));
        }
        self.bombs_selected &= own.bombs > 0 || hands.trigger;
        let (fire, bomb) = (hands.trigger && !self.bombs_selected, hands.trigger && self.bombs_selected);
        if let Some(autopilot) = &mut self.autopilot {
            self.levers = autopilot.fly(seen);
            return Command { fire, bomb: bomb || self.levers.bomb, ..self.levers };
        }
        self.levers.throttle = approach(
            self.levers.throttle,
            f32::from(hands.throttle > 0.0),
            hands.throttle.abs() * TICK_S / THROTTLE_TRAVEL_S,
        );
        // Nobody means to open the throttle against the brakes.
        self.levers.brakes &= hands.throttle <= 0.0;
        self.swing = hands.aim.map(|aim| {
            let (before, drift) = self.swing.unwrap_or((aim, Vec3::ZERO));
            (aim, drift.lerp((aim - before) / TICK_S, TICK_S / SWING_S).clamp_length_max(FASTEST_SWING))
        });
        let stick = self
            .swing
            .map_or(hands.stick, |swing| stick_towards(own, swing, self.levers.throttle) + Vec3::Z * hands.stick.z);
        Command { roll: stick.x, pitch: stick.y, yaw: stick.z, fire, bomb, radio: Default::default(), ..self.levers }
    }

    fn enemies_by_handiness(&self, battle: &Battle) -> Vec<(f32, AircraftId)> {
        let own = battle.world.aircraft(self.aircraft);
        let mut enemies: Vec<_> = (battle.world.living().filter(|it| it.camp != self.camp))
            .map(|it| {
                let offset = it.pose.position - own.pose.position;
                let cost = (offset.length() + 150.0) * (1.0 + 4.0 * angle_between(own.pose.forward(), offset));
                (if Some(it.id) == self.target { 0.55 * cost } else { cost }, it.id)
            })
            .collect();
        enemies.sort_by(|a, b| a.0.total_cmp(&b.0));
        enemies
    }

    fn keep_a_target(&mut self, battle: &Battle) {
        let own = battle.world.aircraft(self.aircraft).pose.position;
        let kept = self
            .target
            .map(|id| battle.world.aircraft(id))
            .filter(|it| it.is_alive() && it.pose.position.distance(own) < TARGET_REACH_M);
        self.target_picked &= kept.is_some();
        if !self.target_picked {
            self.target = self.enemies_by_handiness(battle).first().map(|it| it.1);
        }
    }

    /// Picks the handiest enemy other than the present target, and keeps it.
    pub fn next_target(&mut self, battle: &Battle) {
        let other = self.enemies_by_handiness(battle).into_iter().map(|it| it.1).find(|&id| Some(id) != self.target);
        (self.target, self.target_picked) = (other.or(self.target), true);
    }
}

/// The same autopilot that the bots point their noses with, so it stops short of the stall.
fn stick_towards(own: &Aircraft, (aim, drift): (Vec3, Vec3), throttle: f32) -> Vec3 {
    let goal = if own.on_ground {
        Goal::Roll { heading: heading_of(aim.truncate()), speed: if throttle > 0.5 { FLAT_OUT } else { 1.0 } }
    } else {
        Goal::Point { direction: aim, drift, speed: FLAT_OUT, nerve: 0.97 }
    };
    let command = steer(own, goal);
    Vec3::new(command.roll, command.pitch, command.yaw)
}
