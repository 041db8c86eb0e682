//! The person in the battle: which aircraft is theirs, and how their hands become its commands.

mod autopilot;
mod target;

use std::cmp::Reverse;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::assets::Airframe;
use crate::battle::Battle;
use crate::battle::campaign::{Task, home_for, is_about_to_crash, next_task};
use crate::math::approach;
use crate::pilot::autopilot::{Goal, steer};
use crate::pilot::landing::Landing;
use crate::pilot::navigation::BOUNDARY_M;
use crate::pilot::pointing::steer_to;
use crate::pilot::{Bot, GroundGuard, Observation, Pilot};
use crate::sim::{Aircraft, AircraftId, Camp, Command, Event, LossCause, Payment, Quarry, STARTING_MONEY, TICK_S};
use crate::terrain::AirfieldId;
pub use autopilot::Autopilot;
use autopilot::{keep_to_the_sortie, quarry_of};

/// The player watches the wreck for this long before taking over a team-mate.
const MOURNING_S: f32 = 3.5;
const THROTTLE_TRAVEL_S: f32 = 1.5;
/// Past the boundary by this much, the autopilot takes over and turns back.
const STRAYED_M: f32 = 1500.0;
/// The nose keeps up with an aim that has moved steadily for about this long, up to this many radians a second.
const SWING_S: f32 = 0.4;
const FASTEST_SWING: f32 = 0.5;

/// What a pilot who takes over an aircraft finds in its pockets.
pub const POCKET_MONEY: i32 = 55;
const EASY_ARMOUR: f32 = 3.0;

/// What the player's hands are doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    /// Roll, pitch and yaw, as in a [`Command`].
    pub stick: Vec3,
    /// Where to point the nose. It takes the place of the stick.
    pub aim: Option<Vec3>,
    /// Positive to open the throttle, negative to close it.
    pub throttle: f32,
    /// Where a real lever has just been put.
    pub lever: Option<f32>,
    /// It works the guns or the bombs, whichever are selected.
    pub trigger: bool,
    pub bomb: bool,
}

/// The options that change the player's own lot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub mortal: bool,
    /// The aircraft takes a third of the damage, and pulls up by itself.
    pub easy: bool,
    pub viewall: bool,
    pub gruge: bool,
}

/// What the player has done, over all their aircraft.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Log {
    pub kills: u32,
    pub targets: u32,
    pub bounties: u32,
    pub losses: u32,
    pub shots: u32,
    pub hits: u32,
    pub earned: i64,
    pub spent: i64,
    /// The highest [`Player::profit`].
    pub score: i32,
    #[serde(default)]
    pub landing: Option<Landing>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Player {
    pub aircraft: AircraftId,
    pub camp: Camp,
    pub terms: Terms,
    /// The levers, which stay where they are put: throttle, gear, flaps and brakes. A trade and a
    /// self-destruction wait here for the next tick.
    pub levers: Command,
    pub bombs_selected: bool,
    pub target: Option<AircraftId>,
    pub log: Log,
    /// Put on the map by the player, the newest last.
    pub flags: Vec<Vec2>,
    /// In the campaign.
    #[serde(skip)]
    pub task: Option<Task>,
    /// The airfield that the display leads to, when it is time to land.
    #[serde(default)]
    pub home: Option<AirfieldId>,
    /// What trading has brought in, less what it has cost, since the last take-over.
    #[serde(default)]
    traded: i32,
    autopilot: Option<(Autopilot, Bot)>,
    /// With [`Terms::easy`], and the pull-up that it is flying.
    guard: (GroundGuard, Option<Goal>),
    /// The price of the aircraft, which outlives its replacement by another.
    worth: u32,
    lost_s: f32,
    /// A target that the player picked is kept until it is gone.
    target_picked: bool,
    /// The last aim, and how fast it has lately been moving.
    swing: Option<(Vec3, Vec3)>,
}

impl Player {
    pub fn new(battle: &mut Battle, id: AircraftId, terms: Terms) -> Self {
        let aircraft = &mut battle.world.aircraft[id.index()];
        aircraft.armour *= if terms.easy { EASY_ARMOUR } else { 1.0 };
        Self {
            aircraft: id,
            camp: aircraft.camp,
            terms,
            levers: aircraft.controls,
            bombs_selected: false,
            target: None,
            log: Log::default(),
            flags: Vec::new(),
            task: None,
            home: None,
            traded: 0,
            autopilot: None,
            guard: Default::default(),
            worth: aircraft.frame.spec.price,
            lost_s: 0.0,
            target_picked: false,
            swing: None,
        }
    }

    /// Whether the player has been lost for good.
    pub fn is_out(&self, battle: &Battle) -> bool {
        let one_life = self.terms.mortal || battle.script().is_some();
        self.lost_s >= MOURNING_S && (one_life || !(battle.setup().respawn || self.successor(battle).is_some()))
    }

    /// Whether the Hall of Shame will have this game's score.
    pub fn plays_fair(&self, battle: &Battle) -> bool {
        let price = |kind| Airframe::of(kind).spec.price;
        let dear = battle.setup().player.is_some_and(|(_, kind)| price(kind) > price(Default::default()));
        !(self.terms.easy || self.terms.viewall || self.terms.gruge || dear)
    }

    /// Flies one tick of the battle, with the player in it.
    pub fn step(&mut self, battle: &mut Battle, hands: &Hands) {
        if self.lost_s >= MOURNING_S
            && !self.is_out(battle)
            && let Some(next) = self.successor(battle).map(|it| it.id)
        {
            self.take_over(battle, next);
        }
        if self.is_flying() {
            let command = self.command(battle, hands);
            battle.cockpits.fly_by_hand(self.aircraft, command);
        } else {
            self.lost_s += TICK_S;
        }
        battle.step();
        self.note_events(battle);
        let own = battle.world.aircraft(self.aircraft);
        let is_by_hand = self.is_flying() && self.autopilot.is_none();
        let last = self.log.landing;
        self.log.landing = if is_by_hand {
            Landing::follow(last, &battle.world, own)
        } else {
            last.filter(|it| it.stopped_at.is_some())
        };
        if battle.world.tick % 15 == 1 || self.target.is_some_and(|id| !battle.world.aircraft(id).is_alive()) {
            self.keep_a_target(battle);
            self.review_task(battle);
        }
    }

    pub fn review_task(&mut self, battle: &Battle) {
        let present = self.autopilots_quarry().or(self.task.and_then(Task::quarry));
        let own = battle.world.aircraft(self.aircraft);
        self.task = (battle.setup().is_campaign() && self.is_flying()).then(|| next_task(&battle.world, own, present));
        self.home = home_for(&battle.world, own, self.home);
    }

    /// What has been made by flying. Cash from selling an aircraft is no part of it.
    pub fn profit(&self, battle: &Battle) -> i32 {
        battle.world.aircraft(self.aircraft).money.saturating_sub(STARTING_MONEY).saturating_sub(self.traded.max(0))
    }

    /// In the next tick. `lot` is one of the world's.
    pub fn buy(&mut self, lot: usize) {
        (self.levers.trade, self.levers.lot) = (true, u8::try_from(lot).ok());
    }

    /// How many more aircraft the player could take over, or nothing if there is no end to them.
    pub fn lives_left(&self, battle: &Battle) -> Option<usize> {
        if self.terms.mortal { Some(0) } else { (!battle.setup().respawn).then(|| self.spares(battle).count()) }
    }

    fn take_over(&mut self, battle: &mut Battle, id: AircraftId) {
        let next = &mut battle.world.aircraft[id.index()];
        next.money = if battle.world.rules.money { POCKET_MONEY } else { next.money };
        let throttle = f32::from(!next.on_ground || next.controls.throttle > 0.9);
        *self = Self { log: self.log, flags: std::mem::take(&mut self.flags), ..Self::new(battle, id, self.terms) };
        self.levers.throttle = throttle;
    }

    pub fn is_flying(&self) -> bool {
        self.lost_s == 0.0
    }

    fn note_events(&mut self, battle: &mut Battle) {
        let (own, was_flying, world) = (self.aircraft, self.is_flying(), &battle.world);
        // Bullets and bombs outlive the pilot who let them go.
        let mourning = self.lost_s < MOURNING_S;
        let scores = |by, quarry| u32::from(by == own && mourning && world.camp_of(quarry) != self.camp);
        for &event in &world.events {
            match event {
                Event::Fired { by } if by == own && was_flying => self.log.shots += 1,
                Event::Hit { by, victim, .. } => self.log.hits += scores(by, Quarry::Aircraft(victim)),
                Event::TargetHit { by, target, .. } => self.log.hits += scores(by, Quarry::Target(target)),
                Event::TargetDestroyed { by, target } => self.log.targets += scores(by, Quarry::Target(target)),
                Event::Lost { aircraft, .. } if aircraft == own && was_flying => {
                    (self.log.losses, self.lost_s) = (self.log.losses + 1, TICK_S)
                }
                Event::Lost { aircraft, by: Some(by), cause: LossCause::ShotDown } => {
                    self.log.kills += scores(by, Quarry::Aircraft(aircraft))
                }
                Event::Traded { aircraft } if aircraft == own => self.worth = world.aircraft(own).frame.spec.price,
                Event::Paid { aircraft, dollars, reason: Payment::Trade } if aircraft == own && mourning => {
                    self.traded = self.traded.saturating_add(dollars);
                    self.log.spent += i64::from(-dollars).max(0);
                }
                Event::Paid { aircraft, dollars, reason } if aircraft == own && mourning => {
                    *(if dollars > 0 { &mut self.log.earned } else { &mut self.log.spent }) += i64::from(dollars).abs();
                    self.log.bounties += u32::from(reason == Payment::Bounty);
                }
                _ => {}
            }
        }
        if mourning {
            self.log.score = self.log.score.max(self.profit(battle));
        }
        if was_flying && !self.is_flying() {
            battle.release(own);
        }
    }

    /// Those whose aircraft the player could take over. In the campaign, none may be dearer than the last.
    pub fn spares<'a>(&self, battle: &'a Battle) -> impl Iterator<Item = &'a Aircraft> + use<'a> {
        let (camp, most) = (self.camp, if battle.setup().is_campaign() { self.worth } else { u32::MAX });
        let own = Some(self.aircraft).filter(|_| self.is_flying());
        // With respawning, the player's own replacement will always do.
        let seat = self.aircraft;
        let fits = move |it: &&Aircraft| it.camp == camp && (it.frame.spec.price <= most || it.id == seat);
        battle.world.living().filter(fits).filter(move |it| Some(it.id) != own && battle.robot_flying(it.id).is_none())
    }

    /// The team-mate in the best state to fight on.
    fn successor<'a>(&self, battle: &'a Battle) -> Option<&'a Aircraft> {
        let unfitness = |it: &Aircraft| {
            let height = battle.world.terrain.clearance(it.pose.position);
            it.damage.worst()
                + f32::from(it.rounds == 0)
                + 2.0 * f32::from(it.fuel_share() < 0.1)
                + f32::from(height + 5.0 * it.velocity.z.min(0.0) < 200.0)
        };
        // In the campaign a cheap aircraft would rule out the dearer ones, and so cost more lives than one.
        let rank = |it: &Aircraft| {
            let is_doomed = it.fuel_share() < 0.1 || is_about_to_crash(&battle.world, it, 5.0);
            battle.setup().is_campaign().then_some((is_doomed, Reverse(it.frame.spec.price)))
        };
        self.spares(battle).min_by(|a, b| rank(a).cmp(&rank(b)).then(unfitness(a).total_cmp(&unfitness(b))))
    }

    fn command(&mut self, battle: &Battle, hands: &Hands) -> Command {
        let seen = &Observation::new(&battle.world, self.aircraft);
        let own = seen.own();
        let place = own.pose.position.truncate();
        if self.autopilot.is_none()
            && place.abs().max_element() > BOUNDARY_M + STRAYED_M
            && place.dot(own.velocity.truncate()) > 0.0
        {
            self.set_autopilot(battle, Some(Autopilot::Hold));
        }
        self.bombs_selected &= own.bombs > 0 || hands.trigger;
        let (fire, bomb) = (hands.trigger && !self.bombs_selected, hands.bomb || hands.trigger && self.bombs_selected);
        let (trade, scuttle) = (std::mem::take(&mut self.levers.trade), std::mem::take(&mut self.levers.scuttle));
        let lot = self.levers.lot.take();
        if let Some((mode, bot)) = &mut self.autopilot {
            if *mode == Autopilot::Sortie && seen.tick().is_multiple_of(60) {
                keep_to_the_sortie(bot, battle, own, quarry_of(bot));
            }
            self.levers = bot.fly(seen);
            return Command { fire, bomb: bomb || self.levers.bomb, trade, lot, scuttle, ..self.levers };
        }
        let wanted = f32::from(hands.throttle > 0.0);
        let pushed = approach(self.levers.throttle, wanted, hands.throttle.abs() * TICK_S / THROTTLE_TRAVEL_S);
        let throttle = hands.lever.unwrap_or(pushed);
        // Nobody means to open the throttle against the brakes.
        self.levers.brakes &= throttle <= self.levers.throttle && hands.throttle <= 0.0;
        self.levers.throttle = throttle;
        self.swing = hands.aim.map(|aim| {
            let (before, drift) = self.swing.unwrap_or((aim, Vec3::ZERO));
            (aim, drift.lerp((aim - before) / TICK_S, TICK_S / SWING_S).clamp_length_max(FASTEST_SWING))
        });
        let stick = self.rescue(seen).unwrap_or_else(|| {
            let pointed = self.swing.map(|swing| steer_to(own, swing, throttle, battle.world.wheel_height(own)));
            pointed.map_or(hands.stick, |it| stick_of(it) + Vec3::Z * hands.stick.z)
        });
        Command {
            roll: stick.x,
            pitch: stick.y,
            yaw: stick.z,
            fire,
            bomb,
            trade,
            lot,
            scuttle,
            radio: Default::default(),
            ..self.levers
        }
    }

    /// The stick of a pull-up, with [`Terms::easy`], unless the pilot means to be near the ground.
    fn rescue(&mut self, seen: &Observation) -> Option<Vec3> {
        let own = seen.own();
        if seen.tick().is_multiple_of(6) {
            let slow = own.gear == 1.0 && own.airspeed() < 2.0 * own.stall_speed() && own.velocity.z > -9.0;
            let guarded = self.terms.easy && own.in_flight && !own.on_ground && !slow;
            self.guard.1 = guarded.then(|| self.guard.0.check(own, seen.terrain())).flatten();
        }
        self.guard.1.map(|goal| stick_of(steer(own, goal)))
    }
}

fn stick_of(command: Command) -> Vec3 {
    Vec3::new(command.roll, command.pitch, command.yaw)
}
