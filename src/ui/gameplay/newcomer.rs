//! A stand-in for a person with a mouse, to try whether doing what the screen says is enough.
//!
//! It chases the marker, the ring or the gates, a quarter of a second late and with an unsteady hand. It has no
//! tactics, and never dodges.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, vec2};
use rand::SeedableRng;
use rayon::prelude::*;

use super::steering::AIM_RADIANS_PER_COUNT;
use super::*;
use crate::game::Mode;
use crate::game::campaign::{Task, is_about_to_crash};
use crate::game::controls::Control;
use crate::game::mission::{self, Ending};
use crate::math::{Pose, Random, angle_between, in_ball};
use crate::pilot::gunnery::lead;
use crate::sim::{Aircraft, Quarry, Target, TargetKind, World};
use crate::terrain::Airfield;
use crate::ui::display::guidance::Guide;
use crate::ui::display::landing;
use crate::ui::display::sights::{Burst, GUN_RANGE_M};

const FRAME_S: f32 = 0.05;
const LATE_FRAMES: usize = 5;
/// In radians: how far the hand wanders, and how fast it can move in a second.
const TREMOR: f32 = 0.012;
const FASTEST_HAND: f32 = 1.6;

/// What one look at the screen asks for.
#[derive(Clone, Copy, Default)]
struct Glance {
    towards: Option<Vec3>,
    held: Held,
    press: Option<Control>,
}

struct Newcomer {
    game: Gameplay,
    random: Random,
    glances: VecDeque<Glance>,
    tremor: Vec3,
    /// After a pass or a warning: which way it is getting clear, when it began, and for how long.
    running_out: (Vec3, f64, f32),
}

fn at_full_power(towards: Vec3) -> Glance {
    Glance { towards: Some(towards.normalize()), held: Held { throttle: 1.0, ..Held::default() }, press: None }
}

fn climbing(along: Vec3, slope: f32) -> Vec3 {
    along.with_z(0.0).normalize_or(Vec3::X).with_z(slope)
}

fn shoot_at(own: &Aircraft, (position, velocity, turning): (Vec3, Vec3, Vec3), size_m: f32, from_m: f32) -> Glance {
    let range = position.distance(own.pose.position);
    if range > GUN_RANGE_M {
        return at_full_power(position - own.pose.position);
    }
    let ring = lead(own, position, velocity, turning);
    let mut glance = at_full_power(ring);
    glance.held.trigger = range < from_m && angle_between(ring, own.pose.forward()) * range < 2.0 * size_m;
    glance
}

fn land(own: &Aircraft, field: &Airfield) -> Glance {
    let (advice, _) = landing::advice(own, field);
    let says = |name: &str| advice.iter().any(|it| it.strip_prefix("landing.") == Some(name));
    let gate = landing::on_path(field, landing::way_out(field, own.pose.position) - 400.0);
    let stopping = says("flare") || own.on_ground;
    let towards = if stopping { field.along().extend(-0.02) } else { gate - own.pose.position };
    let levers = [
        (says("gear"), Control::Gear),
        (says("flaps"), Control::Flaps),
        (says("stop") && !own.controls.brakes, Control::Brakes),
    ];
    let power = if says("slow") { 0.7 } else { 0.3 * f32::from(!stopping && !says("fast") && !says("coast")) };
    Glance {
        towards: Some(towards.normalize()),
        held: Held {
            throttle: (4.0 * (power - own.controls.throttle)).clamp(-1.0, 1.0) - f32::from(stopping),
            ..Held::default()
        },
        press: levers.into_iter().find(|it| it.0).map(|it| it.1),
    }
}

impl Newcomer {
    fn new(setup: Setup) -> Self {
        let (random, glances) = (Random::seed_from_u64(setup.seed), vec![Glance::default(); LATE_FRAMES].into());
        Self {
            game: Gameplay::new(&Options::new(setup)),
            random,
            glances,
            tremor: Vec3::ZERO,
            running_out: (Vec3::X, 0.0, 0.0),
        }
    }

    fn play(mut self, seconds: f64) -> Gameplay {
        while !self.game.is_over() && self.game.battle.seconds() < seconds {
            let mut seen = self.look();
            // A key is pressed once, though the screen goes on asking until it is.
            seen.press = seen.press.filter(|&key| self.glances.iter().all(|it| it.press != Some(key)));
            self.glances.push_back(seen);
            let late = self.glances.pop_front().unwrap();
            late.press.into_iter().for_each(|control| self.game.act(control));
            // The eye follows steady motion without lag; only a change of it comes late.
            let ahead = late.towards.zip(self.glances[0].towards).filter(|(then, next)| then.distance(*next) < 0.05);
            let towards = ahead.map(|(then, next)| then + (next - then) * LATE_FRAMES as f32).or(late.towards);
            towards.into_iter().for_each(|it| self.move_hand(it));
            self.game.advance(FRAME_S, &late.held);
        }
        self.game
    }

    fn move_hand(&mut self, towards: Vec3) {
        self.tremor = self.tremor.lerp(in_ball(&mut self.random) * 10.0 * TREMOR, 0.1);
        let own = self.game.battle.world.aircraft(self.game.player.as_ref().unwrap().aircraft);
        let ring = Pose { attitude: self.game.steering.aim().unwrap_or(own.pose.attitude), ..own.pose };
        let off = ring.attitude.inverse() * (towards.normalize() + self.tremor);
        let angles = -vec2(off.y.atan2(off.x), off.z.atan2(off.truncate().length()));
        // The ring is not taken further from the nose than the picture shows.
        let lost = angle_between(ring.forward(), own.pose.forward()) > 0.9 && angles.length() > 0.5;
        let step = if lost { Vec2::ZERO } else { (0.7 * angles).clamp_length_max(FASTEST_HAND * FRAME_S) };
        self.game.move_mouse(step / AIM_RADIANS_PER_COUNT);
    }

    fn look(&mut self) -> Glance {
        let (battle, player) = (&self.game.battle, self.game.player.as_ref().unwrap());
        let (world, own, guide) = (&battle.world, battle.world.aircraft(player.aircraft), Guide::of(battle, player));
        if let Some(glance) = mind_the_aircraft(battle, player, guide) {
            return glance;
        }
        let near = |id| world.aircraft(id).pose.position.distance(own.pose.position) < GUN_RANGE_M;
        let enemy = match guide {
            Some(Guide::Destroy(Quarry::Aircraft(id), ..)) => player.target.filter(|&it| near(it)).or(Some(id)),
            Some(_) => player.target.filter(|&it| near(it)),
            None => player.target,
        };
        let (mut glance, mut room_m) = match (enemy.map(|id| world.aircraft(id)), guide) {
            (Some(it), _) => (shoot_at(own, (it.pose.position, it.velocity, it.turning()), 5.0, 450.0), None),
            (_, Some(Guide::Destroy(Quarry::Target(id), ..))) => attack(world, own, world.target(id)),
            (_, Some(guide)) => (at_full_power(guide.place() - own.pose.position), None),
            (None, None) => (at_full_power(climbing(own.velocity, 0.1)), None),
        };
        if is_about_to_crash(world, own, 3.0) {
            room_m = room_m.or(Some(if glance.held.trigger && enemy.is_none() { 1500.0 } else { 200.0 }));
        }
        let (along, since, lasts_s) = self.running_out;
        let (gone_s, spare_speed) = ((battle.seconds() - since) as f32, own.airspeed() / own.stall_speed() - 1.4);
        if gone_s < lasts_s {
            let slope = ((300.0 - world.wheel_height(own)) / 400.0).clamp(0.35 * f32::from(gone_s < 2.0), 0.35);
            return at_full_power(climbing(along, slope.min(spare_speed)));
        }
        room_m.into_iter().for_each(|it| self.running_out = (own.velocity, battle.seconds(), it / own.airspeed()));
        // Nobody hangs on the propeller, or skims the ground for no reason.
        let far = guide.is_none_or(|it| it.place().distance(own.pose.position) > 900.0) && !glance.held.trigger;
        let least = if far && world.terrain.clearance(own.pose.position + own.velocity * 2.0) < 70.0 {
            0.1
        } else {
            -0.3 - world.wheel_height(own) / 1200.0
        };
        glance.towards = glance.towards.map(|it| it.with_z(it.z.max(least).min(spare_speed.max(0.0))).normalize());
        glance
    }
}

/// Taking off, landing and the gear. In the campaign and after a contract, it leaves the airfields to the autopilot.
fn mind_the_aircraft(battle: &Battle, player: &Player, guide: Option<Guide>) -> Option<Glance> {
    let (own, on_sortie) = (battle.world.aircraft(player.aircraft), player.autopilot() == Some(Autopilot::Sortie));
    let press = match guide {
        _ if !player.is_flying() => None,
        Some(Guide::Home(field)) if battle.script().is_some_and(|it| it.mission.school) => {
            return Some(land(own, field));
        }
        _ if player.task == Some(Task::TakeOff) || own.serviced && battle.script().is_none() => {
            (!on_sortie).then_some(Control::FlySortie)
        }
        _ if player.autopilot().is_some() => (on_sortie && own.in_flight).then_some(Control::Autopilot),
        _ if !own.in_flight && player.task.is_none() => {
            return Some(Glance { towards: None, ..at_full_power(Vec3::X) });
        }
        _ if !own.in_flight => Some(Control::GoHome),
        Some(Guide::Home(_)) => Some(Control::GoHome),
        _ if own.controls.gear && own.frame.spec.gear.retracts => Some(Control::Gear),
        _ if own.controls.flaps => Some(Control::Flaps),
        _ => return None,
    };
    Some(Glance { press, ..Glance::default() })
}

/// With how far to fly on, once this pass is over.
fn attack(world: &World, own: &Aircraft, target: &Target) -> (Glance, Option<f32>) {
    let (offset, size) = (target.middle() - own.pose.position, target.kind.spec().size_m);
    let (range, on_the_ground) = (offset.truncate().length(), target.kind != TargetKind::Zeppelin);
    if own.bombs > 0 && on_the_ground {
        // The ring is seen coming, so the bomb is not late.
        let burst = Burst::of(world, own, own.pose.position + own.velocity * FRAME_S * LATE_FRAMES as f32);
        // The amber line runs along the track, which the wind turns from the nose.
        let line = (burst.meeting(target) - own.pose.position).normalize() - world.wind / own.airspeed();
        let mut glance = at_full_power(climbing(line, ((offset.z + 150.0) / range.max(900.0)).clamp(-0.3, 0.15)));
        glance.held.bomb = burst.hits(world, own) && burst.place.distance(target.position) < 200.0;
        let overshot = burst.place.distance(own.pose.position) > offset.length() + 100.0;
        return (glance, (glance.held.bomb || overshot).then_some(range + 1600.0));
    }
    let mut glance = shoot_at(own, (target.middle(), target.velocity, Vec3::ZERO), size.y / 2.0 + 1.0, GUN_RANGE_M);
    if range > 1200.0 && offset.z > -0.25 * range && on_the_ground {
        glance.towards = Some(climbing(offset, ((offset.z + 250.0) / 1000.0).clamp(-0.1, 0.2)));
    }
    (glance, (offset.length() < 110.0 + 2.0 * size.x || range < -1.5 * offset.z).then_some(range + 1100.0))
}

fn fly_mission(name: &str, seed: u64) -> Gameplay {
    Newcomer::new(Setup::of_mission(mission::find(name.as_ref()).unwrap(), seed)).play(1200.0)
}

fn has_won(game: &Gameplay) -> bool {
    matches!(game.battle.script().unwrap().ending, Some(Ending::Won(_)))
}

#[test]
fn doing_what_the_screen_says_passes_the_school_and_the_first_contract() {
    for name in ["take-off", "landing", "gunnery", "bombing", "intercept"] {
        assert!(has_won(&fly_mission(name, 1)), "{name}");
    }
}

#[test]
#[ignore = "it measures, and takes minutes"]
fn long_newcomer_plays_everything() {
    let seeds = || (7001..=7020).into_par_iter();
    for mission in mission::all() {
        let wins = seeds().filter(|&seed| has_won(&fly_mission(&mission.name, seed))).count();
        println!("{}: {wins} wins in 20", mission.name);
        assert!(wins > 0, "{}", mission.name);
    }
    let campaign = |seed| Setup { player: Some(Default::default()), ..Setup::new(Mode::Campaign, seed) };
    let mut minutes: Vec<_> =
        seeds().map(|seed| Newcomer::new(campaign(seed)).play(3600.0).battle.seconds() as u32 / 60).collect();
    minutes.sort();
    println!("the campaign, in minutes up to 60: {minutes:?}");
}
