//! A stand-in for a person with a mouse, to try whether doing what the screen says is enough.
//!
//! It decides from a [`Screen`] and nothing else. It presses the keys that are named and puts the mouse's ring on the
//! markers, a quarter of a second late and with an unsteady hand. It has no tactics, and never dodges.

mod screen;
mod tests;

use std::collections::VecDeque;

use glam::{Vec3, vec2};
use rand::SeedableRng;

use super::Gameplay;
use crate::assets::controls::Control;
use crate::gui::canvas::Mark;
use crate::gui::words::Words;
use crate::input::Held;
use crate::input::steering::AIM_RADIANS_PER_COUNT;
use crate::math::{Pose, angle_between};
use crate::math::{Random, in_ball};
use crate::raster::Frame;
use screen::{Marker, Screen};

const FRAME_S: f32 = 0.05;
const LATE_FRAMES: usize = 5;
/// How far the hand wanders, in radians, and how fast it can move, in radians a second.
const TREMOR: f32 = 0.012;
const FASTEST_HAND: f32 = 1.6;
/// A key that is still asked for is not pressed again within this.
const PATIENCE_S: f32 = 6.0;

/// What one look at the screen asks for.
#[derive(Clone, Copy, Default)]
struct Glance {
    towards: Option<Vec3>,
    held: Held,
    press: Option<Control>,
}

/// All that it remembers.
#[derive(Default)]
struct Mind {
    words: Words,
    clock_s: f32,
    pressed: Vec<(Control, f32)>,
    /// How far below its target the ring of the bomb sight was at the last look.
    ring_gap: f32,
    /// How far off the goal was at the last look. A jump means a new goal.
    goal_m: f32,
    /// It fired its last rocket at this time.
    rocket_s: f32,
    /// How far the amber line has lately been from the nose.
    drift: Vec3,
    /// After a pass or a warning it gets clear: this is which way, since when, and for how long.
    running_out: (Vec3, f32, f32),
}

fn climbing(along: Vec3, slope: f32) -> Vec3 {
    along.with_z(0.0).normalize_or(Vec3::X).with_z(slope).normalize()
}

impl Mind {
    fn is_named(&self, screen: &Screen, control: Control) -> bool {
        screen.says(&self.words.text(&crate::assets::Text { english: format!("{{{}}}", control.name()), french: None }))
    }

    fn press_once(&mut self, control: Control) -> Option<Control> {
        self.pressed.retain(|it| self.clock_s - it.1 < PATIENCE_S);
        let is_new = self.pressed.iter().all(|it| it.0 != control);
        self.pressed.extend(is_new.then_some((control, self.clock_s)));
        is_new.then_some(control)
    }

    fn look(&mut self, screen: &Screen) -> Glance {
        self.clock_s += FRAME_S;
        let on_autopilot = screen.says("Autopilot:");
        let keys = [Control::Gear, Control::Flaps, Control::Brakes, Control::GoHome];
        let named: Vec<_> = keys.into_iter().filter(|&it| !on_autopilot && self.is_named(screen, it)).collect();
        let press = named.into_iter().find_map(|it| self.press_once(it));
        let [more, less] = [Control::ThrottleMore, Control::ThrottleLess].map(|it| self.is_named(screen, it));
        let held = Held { throttle: if less { -1.0 } else { f32::from(more) }, ..Held::default() };
        let way_in = screen.find(|it| matches!(it, Mark::Landing | Mark::Taxi));
        if way_in.is_some() || on_autopilot || screen.height_m < 10.0 && screen.speed_kmh < 200.0 {
            return Glance { towards: way_in.map(|it| it.towards), held, press };
        }
        let glance = self.fly(screen);
        Glance { held: Held { throttle: 1.0, ..glance.held }, press: press.or(glance.press), ..glance }
    }

    fn fly(&mut self, screen: &Screen) -> Glance {
        let nose = screen.marker(Mark::Cross).map_or(screen.ahead, |it| it.towards);
        let goal = screen.find(|it| matches!(it, Mark::Quarry | Mark::Waypoint | Mark::Home));
        let enemy = screen.marker(Mark::Enemy).filter(|it| goal.is_none() || it.range_m < Some(700.0));
        let bombs_selected = screen.find(|it| matches!(it, Mark::BombRing { .. })).is_some();
        let on_the_ground =
            goal.filter(|it| enemy.is_none() && it.mark == Mark::Quarry && !it.is_a_zeppelin).filter(|it| {
                it.range_m.unwrap_or(0.0) * it.towards.z < -0.3 * screen.height_m || it.range_m > Some(1500.0)
            });
        let (mut glance, mut room_m) = match (enemy, goal) {
            (Some(enemy), _) => (shoot_at(screen, enemy, 450.0), None),
            (_, Some(goal)) if on_the_ground.is_some() && bombs_selected => self.bomb(screen, goal, nose),
            (_, Some(goal)) if goal.mark == Mark::Quarry => strafe(screen, goal),
            (_, goal) => {
                (Glance { towards: Some(goal.map_or(climbing(nose, 0.1), |it| it.towards)), ..Glance::default() }, None)
            }
        };
        let wants_bombs = screen.has_bombs && (on_the_ground.is_some() || self.is_named(screen, Control::AltWeapon));
        if wants_bombs && !bombs_selected || bombs_selected && enemy.is_some() {
            glance.press = self.press_once(Control::AltWeapon);
            glance.held.trigger = false;
        }
        let is_near = enemy.is_none() && goal.is_some_and(|it| it.range_m < Some(550.0));
        if screen.has_rockets && glance.held.trigger && is_near && self.clock_s > self.rocket_s + 0.8 {
            (glance.press, self.rocket_s) = (Some(Control::DropBomb), self.clock_s);
        }
        if screen.says("PULL UP") {
            room_m = room_m.or(Some(if glance.held.trigger && enemy.is_none() { 1500.0 } else { 200.0 }));
        }
        let goal_m = goal.and_then(|it| it.range_m).unwrap_or(self.goal_m);
        if (goal_m - std::mem::replace(&mut self.goal_m, goal_m)).abs() > 250.0 || enemy.is_some() {
            self.running_out.2 = self.running_out.2.min(4.0);
        }
        let (along, since, lasts_s) = self.running_out;
        let spare_speed = if screen.says("STALL") { -0.1 } else { (screen.speed_kmh - 165.0) / 120.0 };
        if self.clock_s - since < lasts_s {
            let slope =
                ((300.0 - screen.height_m) / 400.0).clamp(if self.clock_s - since < 2.0 { 0.35 } else { -0.15 }, 0.35);
            return Glance { towards: Some(climbing(along, slope.min(spare_speed))), held: Held::default(), ..glance };
        }
        if let Some(room_m) = room_m {
            self.running_out = (nose, self.clock_s, 3.6 * room_m / screen.speed_kmh.max(100.0));
        }
        // Nobody hangs on the propeller, or skims the ground for no reason.
        let is_far = goal.is_none_or(|it| it.range_m > Some(900.0)) && !glance.held.trigger;
        let least = if is_far && screen.height_m < 70.0 { 0.1 } else { -0.3 - screen.height_m / 1200.0 };
        glance.towards = glance.towards.map(|it| it.with_z(it.z.max(least).min(spare_speed.max(0.0))).normalize());
        glance
    }

    /// Flies a bombing pass, and says how far to fly on once the pass is over.
    fn bomb(&mut self, screen: &Screen, target: Marker, nose: Vec3) -> (Glance, Option<f32>) {
        let (range, ring) = (target.range_m.unwrap_or(f32::MAX), screen.find(|it| matches!(it, Mark::BombRing { .. })));
        let level = |it: Vec3| climbing(it, 0.0);
        // The amber line runs along the track, which the wind turns from the nose.
        let drift =
            screen.marker(Mark::BombLine).map(|it| level(it.towards) - level(nose)).filter(|it| it.length() < 0.12);
        self.drift = self.drift.lerp(drift.unwrap_or_default(), 0.02);
        let slope = ((200.0 + range * target.towards.z) / range.max(900.0)).clamp(-0.3, 0.15);
        let towards = climbing(level(target.towards) - self.drift, slope);
        let is_in_line = angle_between(level(target.towards), level(nose)) < 0.15;
        // The ring is seen coming, so the bomb is not late.
        let gap = ring.map_or(1.0, |it| target.towards.z - it.towards.z);
        let is_due =
            gap + (gap - std::mem::replace(&mut self.ring_gap, gap)).clamp(-0.01, 0.0) * LATE_FRAMES as f32 <= 0.0;
        let is_abreast = ring.is_some_and(|it| angle_between(level(it.towards), level(target.towards)) * range < 30.0);
        let (trigger, has_passed) = (is_due && is_abreast, is_due && is_in_line && range < 700.0 || range < 300.0);
        let glance = Glance { towards: Some(towards), held: Held { trigger, ..Held::default() }, press: None };
        (glance, (trigger || has_passed).then_some(range + 1800.0))
    }
}

fn shoot_at(screen: &Screen, target: Marker, from_m: f32) -> Glance {
    let (ring, range) = (screen.find(|it| matches!(it, Mark::Lead { .. })), target.range_m.unwrap_or(f32::MAX));
    let size_m = if target.is_a_zeppelin { 20.0 } else { 8.0 };
    let is_on_it = |(ring, cross): (Marker, Marker)| {
        ring.mark == Mark::Lead { is_red: true } || angle_between(ring.towards, cross.towards) * range < size_m
    };
    let trigger = range < from_m && ring.zip(screen.marker(Mark::Cross)).is_some_and(is_on_it);
    Glance { towards: Some(ring.unwrap_or(target).towards), held: Held { trigger, ..Held::default() }, press: None }
}

/// Flies a strafing pass, and says how far to fly on once the pass is over.
fn strafe(screen: &Screen, target: Marker) -> (Glance, Option<f32>) {
    let (mut glance, range) = (shoot_at(screen, target, 700.0), target.range_m.unwrap_or(f32::MAX));
    let above = -range * target.towards.z;
    if range > 1200.0 && above < 0.25 * range && !target.is_a_zeppelin {
        glance.towards = Some(climbing(target.towards, ((250.0 - above) / 1000.0).clamp(-0.1, 0.2)));
    }
    let is_over = range < if target.is_a_zeppelin { 220.0 } else { 140.0_f32.max(1.5 * screen.height_m.min(400.0)) };
    (glance, is_over.then_some(range + 1100.0))
}

struct Newcomer {
    game: Gameplay,
    frame: Frame,
    mind: Mind,
    random: Random,
    glances: VecDeque<Glance>,
    tremor: Vec3,
}

impl Newcomer {
    fn new(mut game: Gameplay, seed: u64) -> Self {
        game.renderer.paints = false;
        let words = game.renderer.words.clone();
        let (random, glances) = (Random::seed_from_u64(seed), vec![Glance::default(); LATE_FRAMES].into());
        Self {
            game,
            frame: Frame::new(1280, 720),
            mind: Mind { words, ..Mind::default() },
            random,
            glances,
            tremor: Vec3::ZERO,
        }
    }

    /// Until the game is over, or `watch` says that it has seen enough.
    fn play(mut self, seconds: f64, mut watch: impl FnMut(&Gameplay, &Screen) -> bool) -> Gameplay {
        while !self.game.is_over() && self.game.battle().seconds() < seconds {
            let screen = Screen::of(&mut self.game, &mut self.frame);
            if watch(&self.game, &screen) {
                break;
            }
            self.glances.push_back(self.mind.look(&screen));
            let late = self.glances.pop_front().unwrap();
            if let Some(control) = late.press {
                self.game.act(control);
            }
            // The eye follows steady motion without lag; only a change of it comes late.
            let ahead = late.towards.zip(self.glances[0].towards).filter(|(then, next)| then.distance(*next) < 0.02);
            if let Some(towards) = ahead.map(|(then, next)| then + (next - then) * LATE_FRAMES as f32).or(late.towards)
            {
                self.move_hand(&screen, towards);
            }
            self.game.advance(FRAME_S, &late.held);
        }
        self.game
    }

    fn move_hand(&mut self, screen: &Screen, towards: Vec3) {
        self.tremor = self.tremor.lerp(in_ball(&mut self.random) * 10.0 * TREMOR, 0.1);
        let ring = screen.marker(Mark::Ring).map_or(screen.ahead, |it| it.towards);
        let off = Pose::facing(Vec3::ZERO, ring, screen.up).attitude.inverse() * (towards.normalize() + self.tremor);
        let angles = -vec2(off.y.atan2(off.x), off.z.atan2(off.truncate().length()));
        // The ring is not taken so far from the cross that the cross leaves the picture.
        let is_lost = screen.marker(Mark::Cross).is_none() && angles.length() > 0.3;
        let step = (0.6 * angles).clamp_length_max(if is_lost { 0.0 } else { FASTEST_HAND * FRAME_S });
        self.game.move_mouse(step / AIM_RADIANS_PER_COUNT);
    }
}
