//! Air combat: whom to fight, how to get there, and which manoeuvre to fly.
//!
//! Far from its enemy a pilot intercepts, with a height in hand and its wingman out to one side. Near it, the pilot
//! looks ahead over a few manoeuvres and flies the best, until another looks better. Every skill has the same
//! repertoire and judgement. A lesser one thinks less often and less far ahead, misjudges, and sees and shoots worse.

mod exchange;
mod guidance;
mod lookahead;
mod manoeuvre;
mod point_mass;
mod style;
pub mod targeting;

use glam::{Vec2, Vec3};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, steepest_climb};
use super::gunnery::{Sight, friend_in_the_way};
use super::{Activity, Contact, Intent, Observation, Skill, THINK_S, navigation};
use crate::assets::AircraftType;
use crate::math::lanes::LANES;
use crate::math::{Random, bell, heading_of, ramp};
use crate::sim::{Aircraft, AircraftId, Quarry, Radio, Situation, World};
use exchange::Burst;
use guidance::Guidance;
use lookahead::{Bounds, Lookahead};
use manoeuvre::{Geometry, Manoeuvre};
use point_mass::{Fighter, Figures, Motion};
pub use style::{Style, Temper};
use targeting::{Brief, choose_target};

/// Beyond this the pilot flies to cut the enemy off, and within it to shoot.
const MERGE_M: f32 = 1200.0;
/// A fight is kept this far above the tops of the hills around, unless the enemy is lower.
const FLOOR_M: f32 = 70.0;

/// A pursuit follows the true lead while that is within these cosines of its own direction, and of the nose.
const TRACKING: (f32, f32) = (0.94, 0.765);

const CHOICE_S: f32 = 1.0;
/// The two halves of a pair close in from this far to each side.
const BRACKET_M: f32 = 550.0;
/// With this many aircraft within this distance, there is no telling what will happen in more than a few seconds.
const CROWD: (usize, f32) = (3, 600.0);
const CROWD_FORESIGHT_S: f32 = 4.5;

/// What a fight asks for at one tick.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub goal: Goal,
    pub fire: bool,
    pub flaps: bool,
    /// Whether it will do until the next thought. One with a shot in sight must be renewed whenever the pilot steers.
    pub lasts: bool,
}

const STALEMATE_S: f32 = 100.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct Dogfight {
    skill: Skill,
    /// Only a pilot that is being tuned has a style of its own.
    #[serde(skip)]
    style: Option<Box<Style>>,
    pub temper: Option<Temper>,
    sight: Option<Sight>,
    /// There is none until the merge.
    manoeuvre: Option<Manoeuvre>,
    /// The way that it swings out before the merge, if it has a partner on the other side.
    bracket: Option<Vec2>,
    /// Only a pilot who thinks fast enough to dodge them keeps these in mind.
    incoming: Vec<Burst>,
    /// And only such a pilot aims for this change in the enemy's acceleration.
    anticipated: Vec3,
    choice_in_s: f32,
    plan_in_s: f32,
    without_shot_s: f32,
    damage_known: f32,
    /// Whether the line of fire was clear of friends when the burst began or was last checked.
    line_clear: Option<bool>,
}

impl Dogfight {
    pub fn new(skill: Skill) -> Self {
        Self {
            skill,
            style: None,
            temper: None,
            sight: None,
            manoeuvre: None,
            bracket: None,
            incoming: Vec::new(),
            anticipated: Vec3::ZERO,
            choice_in_s: 0.0,
            plan_in_s: 0.0,
            without_shot_s: 0.0,
            damage_known: 0.0,
            line_clear: None,
        }
    }

    /// Whether a fight from a file is with an aircraft of this world.
    pub(super) fn fits(&self, world: &World) -> bool {
        self.sight.is_none_or(|it| {
            world.has(Quarry::Aircraft(it.target))
                && it.kind < world.content.airframes.len()
                && it.is_older_than(world.tick)
        })
    }

    pub fn adopt(&mut self, style: Style) {
        self.style = Some(Box::new(style));
    }

    fn style(&self, own: &Aircraft) -> &Style {
        self.style.as_deref().unwrap_or(Style::with_temper(&own.frame, self.temper))
    }

    pub fn target(&self) -> Option<AircraftId> {
        self.sight.map(|sight| sight.target)
    }

    /// The enemy that it plans against often enough to keep clear of by that alone.
    fn foreseen(&self) -> Option<AircraftId> {
        self.target().filter(|_| self.manoeuvre.is_some() && self.skill.traits().plan_s <= THINK_S)
    }

    /// That enemy, with how many seconds before a collision the pilot gives up its aim and swerves.
    pub fn dares(&self, own: &Aircraft) -> Option<(AircraftId, f32)> {
        let style = self.style(own);
        Some((self.foreseen()?, if self.without_shot_s < 0.25 { style.firing_flinch_s } else { style.flinch_s }))
    }

    /// Gives nothing if there is no fight.
    pub fn intent(&self) -> Option<Intent> {
        let sight = self.sight?;
        let activity = match (self.manoeuvre, self.bracket) {
            _ if sight.is_lost() => Activity::Searching,
            (Some(manoeuvre), _) => manoeuvre.name,
            (None, Some(_)) => Activity::Bracketing,
            (None, None) => Activity::Attacking,
        };
        Some(Intent { activity, quarry: Some(Quarry::Aircraft(sight.target)) })
    }

    /// Whether it has been turning for a long time with no shot.
    pub fn is_a_stalemate(&self) -> bool {
        self.without_shot_s > STALEMATE_S
    }

    pub fn disengage(&mut self) {
        *self = Self { style: self.style.take(), temper: self.temper, ..Self::new(self.skill) };
    }

    /// Decides which enemy to deal with, and how.
    pub fn think(&mut self, seen: &Observation, brief: &Brief, random: &mut Random) {
        self.line_clear = None;
        self.choice_in_s -= THINK_S;
        self.plan_in_s -= THINK_S;
        self.incoming.retain_mut(|burst| {
            burst.arrives_in_s -= THINK_S;
            burst.arrives_in_s > 0.0
        });
        if let Some(attacker) = self.noticed_attacker(seen, brief, random) {
            self.turn_on(Some(attacker), seen);
            self.choice_in_s = 2.0 * CHOICE_S;
        } else if self.choice_in_s <= 0.0 {
            self.choice_in_s = CHOICE_S;
            let chosen = (brief.reach > 0.0).then(|| choose_target(seen, brief, self.target())).flatten();
            // With nobody else in sight, it goes on after one that it has lost.
            let goes_on = |it: Sight| {
                seen.contact(it.target).is_none() && it.position.distance(seen.own().pose.position) < brief.reach
            };
            if chosen.is_some() || !self.sight.is_some_and(goes_on) {
                self.turn_on(chosen, seen);
            }
            self.bracket = self.sight.and_then(|it| bracket_side(seen, &it, brief.mates));
        }
        let (Some(sight), own) = (self.sight, seen.own()) else { return };
        let (line, range) = (sight.position - own.pose.position).normalize_and_length();
        let closing = (own.velocity - sight.velocity).dot(line);
        if range > MERGE_M + 2.0 * closing.max(0.0) + if self.manoeuvre.is_some() { 200.0 } else { 0.0 } {
            self.manoeuvre = None;
            return;
        }
        self.without_shot_s += THINK_S;
        if self.plan_in_s <= 0.0 || self.manoeuvre.is_none() {
            self.plan(seen, &sight, seen.contacts_within(CROWD.1).nth(CROWD.0 - 1).is_some(), random);
        }
        if self.foreseen().is_some() {
            let burst = self.lookahead(seen, &sight).burst();
            self.incoming.extend(burst);
        }
    }

    fn turn_on(&mut self, enemy: Option<Contact>, seen: &Observation) {
        if enemy.map(|it| it.id()) != self.target() {
            (self.sight, self.manoeuvre, self.bracket) = (enemy.map(|it| Sight::on(&it, seen.tick())), None, None);
        }
    }

    fn noticed_attacker<'a>(
        &mut self,
        seen: &Observation<'a>,
        brief: &Brief,
        random: &mut Random,
    ) -> Option<Contact<'a>> {
        let (own, traits) = (seen.own(), self.skill.traits());
        let was_hit = own.damage.airframe > std::mem::replace(&mut self.damage_known, own.damage.airframe);
        // Luck comes first, as it mostly spares the pilot a look round.
        let is_alert = random.random::<f32>() * traits.notice_s < THINK_S;
        if !was_hit && !is_alert {
            return None;
        }
        let range = |enemy: &Contact| enemy.position().distance(own.pose.position);
        let nearest = seen.hunters_of(own.pose.position, own.velocity).min_by(|a, b| range(a).total_cmp(&range(b)))?;
        let is_warned =
            || brief.mates.iter().filter_map(|&it| seen.contact(it)).any(|it| it.warning() == Some(nearest.id()));
        (was_hit || range(&nearest) < traits.rear_sight_m || is_warned()).then_some(nearest)
    }

    fn guidance(&self, seen: &Observation, sight: &Sight) -> Guidance {
        let (own, terrain) = (seen.own(), seen.terrain());
        let place = own.pose.position.truncate();
        let lowest = (sight.position.z - 30.0).max(terrain.top(place) + 20.0);
        Guidance {
            floor: (terrain.ceiling(place) + FLOOR_M).min(lowest),
            stall_mps: own.frame.spec.wing.stall_speed(own.mass(), own.air.density, 0.0),
            muzzle_mps: own.frame.spec.guns.muzzle_mps,
            // It must not settle down beyond the range at which it fires.
            saddle_m: self.style(own).saddle_m.min(0.7 * self.skill.traits().opens_fire_m),
        }
    }

    fn lookahead<'a>(&'a self, seen: &Observation, sight: &Sight) -> Lookahead<'a> {
        let (own, traits, style) = (seen.own(), self.skill.traits(), self.style(seen.own()));
        let (ours, theirs) = (
            Figures::of_own(own, traits.nerve),
            Figures::of_type(seen.airframe(AircraftType::at(sight.kind)), sight.position.z),
        );

        let (radius, ceiling) = match seen.arena() {
            Some(arena) => (arena.radius(seen.tick()) - 250.0, arena.ceiling - 150.0),
            None => (navigation::BOUNDARY_M, navigation::FIGHT_CEILING_M.max(sight.position.z) + 800.0),
        };
        Lookahead {
            own: Fighter::of_own(own, ours),
            enemy: Fighter::of_enemy(sight, theirs),
            guidance: self.guidance(seen, sight),
            hostility: sight.hostility,
            enemy_jerk: sight.jerk,
            discipline: traits.discipline,
            caution: traits.caution * style.caution / (1.0 + self.without_shot_s / style.patience_s),
            bounds: Bounds { ceiling, radius, fastest_mps: super::autopilot::fastest_mps(own) },
            style,
        }
    }

    /// Holds the present manoeuvre against plain pursuit, two variations of itself, and four others.
    fn plan(&mut self, seen: &Observation, sight: &Sight, is_crowded: bool, random: &mut Random) {
        let (traits, lookahead) = (self.skill.traits(), self.lookahead(seen, sight));
        let geometry = Geometry::new(seen.own(), &lookahead.own.figures, sight, lookahead.guidance.floor);
        let present = self.manoeuvre.unwrap_or(Manoeuvre::PURSUIT);
        let candidates: [Manoeuvre; LANES] = std::array::from_fn(|lane| match lane {
            0 => present,
            1 => Manoeuvre::PURSUIT.paced(&geometry, random),
            2 | 3 if present.seconds > 0.0 => present.varied(&geometry, random),
            _ => Manoeuvre::any(&geometry, random),
        });
        let foresight_s = if is_crowded { traits.foresight_s.min(CROWD_FORESIGHT_S) } else { traits.foresight_s };
        let outcomes = lookahead.judge(&candidates, &self.incoming, foresight_s);
        let mut worth = outcomes.map(|it| it.0 + traits.misjudgement * bell(random));
        worth[0] += self.style(seen.own()).loyalty + traits.misjudgement;
        let best = (1..LANES).fold(0, |best, lane| if worth[lane] > worth[best] { lane } else { best });
        self.plan_in_s = traits.plan_s * if is_crowded { 2.0 } else { 1.0 } - THINK_S / 2.0;
        // It is about to be flown, and so to lose the time since the last move, which was the old one's.
        self.manoeuvre = Some(candidates[best].lengthened(if best == 0 { 0.0 } else { sight.age_s(seen.tick()) }));
        let change = (outcomes[best].1 - sight.acceleration).reject_from(sight.velocity);
        self.anticipated =
            if self.foreseen().is_some() { change * self.style(seen.own()).anticipation } else { Vec3::ZERO };
    }

    /// Gives nothing if there is no fight.
    pub fn fly(&mut self, seen: &Observation, random: &mut Random) -> Option<Action> {
        let (own, traits, sight) = (seen.own(), self.skill.traits(), self.sight.as_mut()?);
        let step_s = sight.age_s(seen.tick());
        if !sight.follow(seen, traits, random) {
            (self.sight, self.manoeuvre, self.choice_in_s) = (None, None, 0.0);
            return None;
        }
        let sight = *sight;
        self.manoeuvre = self.manoeuvre.map(|it| it.after(step_s));
        let Some(manoeuvre) = self.manoeuvre else {
            return Some(Action { goal: self.intercept(seen, &sight), fire: false, flaps: false, lasts: true });
        };

        let (direction, speed) =
            self.guidance(seen, &sight).steer(&manoeuvre, &Motion::of_own(own), &Motion::of_enemy(&sight));
        let (sight, is_foreseen) = (sight.turning_more(self.anticipated), self.foreseen().is_some());
        let pointing = |direction, drift, fire, lasts: bool| Action {
            goal: Goal::Point { direction, drift, speed, nerve: traits.nerve },
            fire,
            flaps: manoeuvre.flaps,
            lasts: lasts && !is_foreseen,
        };
        if !sight.is_ahead(own) {
            return Some(pointing(direction, Vec3::ZERO, false, true));
        }
        let (aim, nose) = (sight.aim(own, traits), own.pose.forward());
        // The point mass is too coarse to shoot with, so a pursuit that has the enemy ahead follows the true lead.
        let is_tracking = manoeuvre.seconds <= 0.0 && direction.dot(aim) > TRACKING.0 && nose.dot(aim) > TRACKING.1;
        let snap = if is_foreseen { self.style(own).snap } else { 0.0 };
        let (direction, drift) = if is_tracking {
            (aim, sight.drift(own) + (aim - nose).clamp_length_max(0.3) * snap)
        } else {
            (direction, Vec3::ZERO)
        };
        let is_nearly_a_shot = sight.is_nearly_a_shot(own, aim, traits);
        let fire = is_nearly_a_shot
            && self.holds_the_trigger(seen.tick(), own)
            && sight.has_shot(own, aim, traits, self.style(own).trigger())
            && *self.line_clear.get_or_insert_with(|| !friend_in_the_way(seen, sight.target));
        if fire {
            self.without_shot_s = 0.0;
        }
        Some(pointing(direction, drift, fire, !is_nearly_a_shot))
    }

    /// A pilot who fires in bursts saves rounds, and gives a target time to react.
    fn holds_the_trigger(&self, tick: u64, own: &Aircraft) -> bool {
        (tick + 17 * own.id.index() as u64) % 80 >= self.skill.traits().pause_ticks
    }

    fn intercept(&self, seen: &Observation, sight: &Sight) -> Goal {
        let own = seen.own();
        let range = sight.position.distance(own.pose.position);
        let meeting = (sight.position + sight.velocity * (0.4 * range / own.airspeed().max(30.0)).min(12.0)).truncate();
        let wide = self.bracket.unwrap_or_default() * BRACKET_M * ramp(MERGE_M, 1.6 * MERGE_M, range);
        let heading = heading_of(navigation::keep_in(seen, meeting + wide) - own.pose.position.truncate());
        let perch = self.skill.traits().perch_m * ramp(1000.0, 2200.0, range);
        let ceiling = seen.arena().map_or(navigation::FIGHT_CEILING_M.max(sight.position.z), |it| it.ceiling - 200.0);
        let height = (sight.position.z + perch).min(ceiling).max(navigation::safe_height(seen));
        let slope =
            (3.0 * (height - own.pose.position.z) / range).clamp(-0.3, 0.3).min(steepest_climb(own, own.airspeed()));
        Goal::Slope { heading, slope, speed: FLAT_OUT, load: 4.0 }
    }
}

/// With a mate that is after the same enemy or one beside it, each swings out on the side that it is already on.
/// Whichever of them the enemy turns to, it shows its tail to the other.
fn bracket_side(seen: &Observation, sight: &Sight, mates: &[AircraftId]) -> Option<Vec2> {
    let place = seen.own().pose.position;
    let is_partner = |mate: &Contact| {
        let theirs = if let Radio::Attacking(id) = mate.radio() { seen.contact(id) } else { None };
        theirs.is_some_and(|it| it.position().distance(sight.position) < MERGE_M)
            && mate.position().distance(place) < 3.0 * BRACKET_M
    };
    let partners = mates.iter().filter_map(|&it| seen.contact(it)).filter(is_partner);
    let apart = partners.map(|it| (place - it.position()).truncate()).reduce(|sum, it| sum + it)?;
    let across = (sight.position - place).truncate().perp().try_normalize()?;
    Some(across * across.dot(apart).signum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Battle, Mode, Setup};
    use crate::math::lanes::dispatch;
    use crate::math::{Stream, random_stream};

    #[test]
    fn futures_are_judged_to_the_same_bits_in_any_vectors() {
        let mut battle = Battle::new(&Setup { drones: 24, ..Setup::new(Mode::KillEmAll, 2) });
        while battle.seconds() < 30.0 {
            battle.step();
        }
        let (pilot, mut random, mut judged) = (Dogfight::new(Skill::Legend), random_stream(1, Stream::Pilot(0)), 0);
        for seen in battle.world.living().map(|it| Observation::new(&battle.world, it.id)) {
            for sight in seen.enemies_within(MERGE_M).map(|it| Sight::on(&it, seen.tick())) {
                let lookahead = pilot.lookahead(&seen, &sight);
                let geometry = Geometry::new(seen.own(), &lookahead.own.figures, &sight, 0.0);
                let manoeuvres = std::array::from_fn(|_| Manoeuvre::any(&geometry, &mut random));
                for level in crate::raster::reference::vector_levels() {
                    let worth = dispatch!(level, simd => lookahead.judge_in(simd, &manoeuvres, &[], 8.0));
                    assert_eq!(worth, lookahead.judge(&manoeuvres, &[], 8.0));
                }
                judged += 1;
            }
        }
        assert!(judged > 20);
    }
}
