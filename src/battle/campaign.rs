//! The player's career: ranks, what to do next, and when time may not be hurried.

use glam::{Vec2, Vec3, vec2};
use serde::Serialize;

use super::war::Mercenary;
use crate::math::square;
use crate::sim::sensing::bounties_heard;
use crate::sim::{Aircraft, Bounty, Quarry, Situation, World};
use crate::terrain::{Airfield, AirfieldId, Terrain};

pub const RANKS: usize = 9;
pub const RANK_DOLLARS: i32 = 2000;
/// What a pilot who takes over an aircraft finds in its pockets.
pub const POCKET_MONEY: i32 = 55;
/// With fewer dollars than this, going home for repairs is a wasted journey.
const WORTH_MENDING: i32 = 100;
const ENEMY_NEAR_M: f32 = 1600.0;
const GUNS_NEAR_M: f32 = 1100.0;
/// How far back from a runway's middle its approach reaches.
const APPROACH_M: f32 = 4900.0;
/// Another airfield must be this much handier to take the place of the one that a pilot is being led to.
const LOYALTY_M: f32 = 1500.0;
/// A path that meets the ground this near to an airfield may be a landing.
const UNDERSHOOT_M: f32 = 100.0;

/// Ranks count from 0.
pub fn rank_of(score: i32) -> usize {
    ((score.max(0) / RANK_DOLLARS) as usize).min(RANKS - 1)
}

/// The profit that earns the rank after that of `score`, if there is one.
pub fn next_rank_at(score: i32) -> Option<i32> {
    (rank_of(score) + 1 < RANKS).then(|| (rank_of(score) as i32 + 1) * RANK_DOLLARS)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Task {
    /// The aircraft is at home, and still rolling.
    Park,
    /// The ground crew is at work.
    Wait,
    TakeOff,
    /// The pay includes any bounty.
    Destroy {
        quarry: Quarry,
        dollars: i32,
        bounty: bool,
    },
    GoHome(Need),
    /// In a war, the board of contracts is waiting.
    Choose,
    /// In a war, a contract is to patrol this place, or to escort a friend who is there.
    Watch(Vec2),
}

impl Task {
    pub fn quarry(self) -> Option<Quarry> {
        if let Self::Destroy { quarry, .. } = self { Some(quarry) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Need {
    Fuel,
    Repairs,
    Weapons,
    /// The contract is settled.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    Enemy,
    GroundFire,
    Ground,
    Stall,
}

pub fn need_of(own: &Aircraft, money: i32) -> Option<Need> {
    match () {
        () if own.fuel_share() < 0.2 + 200.0 * own.damage.leak => Some(Need::Fuel),
        () if own.damage.worst() > 0.55 && money >= WORTH_MENDING => Some(Need::Repairs),
        () => (own.rounds < 20 && own.bombs == 0).then_some(Need::Weapons),
    }
}

/// There is always one. It keeps to the `present` quarry while that is still a fair choice.
pub fn next_task(world: &World, own: &Aircraft, present: Option<Quarry>) -> Task {
    if own.on_ground && !own.in_flight {
        return match world.home_under(own).is_some() && !own.serviced {
            true if own.standing_ticks > 0 => Task::Wait,
            true => Task::Park,
            false => Task::TakeOff,
        };
    }
    let can_take = |quarry: Quarry| match quarry {
        Quarry::Aircraft(id) => own.rounds > 0 && id != own.id,
        Quarry::Target(id) => {
            own.bombs > 0 || 2.0 * world.target(id).spec.toughness < own.rounds as f32 * own.frame.spec.guns.damage
        }
    };
    let reward = |quarry| {
        world.rules.piecework(match quarry {
            Quarry::Aircraft(id) => 1000 * i32::from(world.aircraft(id).camp != own.camp),
            Quarry::Target(id) => world.target(id).spec.reward,
        })
    };
    let offered = bounties_heard(own.camp, &world.bounties).map(|&Bounty { quarry, dollars, .. }| (quarry, dollars));
    let plain = world.targets.iter().filter(|it| {
        world.are_enemies(it.camp, own.camp) && it.spec.reward >= 800 && it.kind != crate::sim::TargetKind::Zeppelin
    });
    let worth = |(quarry, bounty): (Quarry, i32)| {
        let range = world.position_of(quarry).filter(|_| can_take(quarry))?.distance(own.pose.position);
        let appeal = match quarry {
            _ if Some(quarry) == present => 2.5,
            // Aircraft run away, and turning on one's own side is the player's own decision.
            Quarry::Aircraft(_) => {
                if world.camp_of(quarry) == own.camp {
                    0.1
                } else {
                    0.5
                }
            }
            Quarry::Target(_) => 1.0,
        };
        let dollars = reward(quarry) + bounty;
        Some((appeal * dollars as f32 / (range + 3000.0), Task::Destroy { quarry, dollars, bounty: bounty > 0 }))
    };
    let best = || {
        offered.chain(plain.map(|it| (Quarry::Target(it.id), 0))).filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    need_of(own, world.money_of(own))
        .map(Task::GoHome)
        .or_else(|| best().map(|it| it.1))
        .unwrap_or(Task::GoHome(Need::Weapons))
}

/// The same in a war, where a contract comes before anything but the state of the aircraft.
pub fn next_task_in_a_war(world: &World, mercenary: &Mercenary, present: Option<Quarry>) -> Task {
    let own = world.aircraft(mercenary.aircraft);
    let range = |quarry: &Quarry| {
        world
            .position_of(*quarry)
            .map_or(u32::MAX, |it| it.distance(own.pose.position) as u32 / if Some(*quarry) == present { 3 } else { 1 })
    };
    match mercenary.contract() {
        _ if mercenary.is_at_the_board(world) => Task::Choose,
        _ if own.on_ground
            && !own.in_flight
            && mercenary.sortie.as_ref().is_some_and(|it| it.has_flown)
            && own.serviced =>
        {
            Task::Wait
        }
        Some(contract) if own.in_flight => {
            match (need_of(own, i32::MAX), contract.job.quarries.iter().copied().min_by_key(range)) {
                _ if contract.settled.is_some() => Task::GoHome(Need::Rest),
                (Some(need), _) => Task::GoHome(need),
                (None, Some(quarry)) if !contract.job.kind.is_a_watch() => {
                    Task::Destroy { quarry, dollars: contract.dollars, bounty: false }
                }
                (None, _) => Task::Watch(contract.job.place),
            }
        }
        _ => next_task(world, own, present),
    }
}

/// The task's quarry, unless that is a friend or the bombs are gone.
pub fn quarry_for_autopilot(world: &World, own: &Aircraft, present: Option<Quarry>) -> Option<Quarry> {
    let armed = own.bombs > 0 || own.frame.spec.bombs.racks.is_empty();
    next_task(world, own, present).quarry().filter(|&it| armed && world.camp_of(it) != own.camp)
}

/// The airfield whose runway or approach is nearest, with a leaning to the `present` one.
pub fn home_for(world: &World, own: &Aircraft, present: Option<AirfieldId>) -> Option<AirfieldId> {
    let remoteness = |field: &&Airfield| {
        let plan = field.to_plan(own.pose.position.truncate());
        let distance = plan.distance(vec2(plan.x.clamp(-APPROACH_M, Airfield::HALF_LENGTH), 0.0));
        // A pilot who has come right down over a runway means to land there.
        let is_over_it = field.distance_from(own.pose.position.truncate()) < 300.0 && world.wheel_height(own) < 60.0;
        (
            !is_over_it,
            !world.is_open(field),
            (distance + if Some(field.id) == present { 0.0 } else { LOYALTY_M }) as u32,
        )
    };
    world.homes(own.camp).min_by_key(remoteness).map(|it| it.id)
}

/// Whether its path meets the ground within `seconds`, other than to land.
pub fn is_about_to_crash(terrain: &Terrain, own: &Aircraft, seconds: f32) -> bool {
    let mut path = (1..=8).map(|step| own.pose.position + own.velocity * seconds * step as f32 / 8.0);
    let Some(impact) = path.find(|&it| !own.on_ground && terrain.is_under(it)) else { return false };
    let is_gentle = own.gear == 1.0 && own.airspeed() < 2.0 * own.stall_speed() && own.velocity.z > -7.0;
    let is_at_an_airfield = terrain.airfields().iter().any(|it| it.distance_from(impact.truncate()) < UNDERSHOOT_M);
    // With no fuel, any field will have to do.
    !(is_gentle && (is_at_an_airfield || own.fuel_kg == 0.0))
}

/// The autopilot minds the ground and the stall by itself.
pub fn danger_to(world: &impl Situation, own: &Aircraft, on_autopilot: bool) -> Option<Danger> {
    let near = |at: Vec3, reach: f32| at.distance_squared(own.pose.position) < square(reach);
    // Enemies are often about over a front-line airfield, and the taxiway is long.
    let reach = if own.on_ground { 0.4 * ENEMY_NEAR_M } else { ENEMY_NEAR_M };
    match () {
        () if world.living().any(|it| world.are_enemies(it.camp, own.camp) && near(it.pose.position, reach)) => {
            Some(Danger::Enemy)
        }
        () if world
            .vehicles()
            .any(|it| world.are_enemies(it.camp, own.camp) && it.stands() && near(it.position, GUNS_NEAR_M)) =>
        {
            Some(Danger::GroundFire)
        }
        () if on_autopilot => None,
        () if is_about_to_crash(world.parts().terrain, own, 8.0) => Some(Danger::Ground),
        () => (own.is_stalling() && own.in_flight).then_some(Danger::Stall),
    }
}
