//! What becomes of a mercenary whose aircraft is lost: rescued, ransomed, patched up or killed.

use super::squadrons::stand_near;
use super::{Absence, Fate, Forces, Mercenary, SECOND, War};
use crate::assets::AircraftType;
use crate::battle::Difficulty;
use crate::sim::{Aircraft, Country, Life, Payment, Situation, World};

/// There is this long to get out of an aircraft that has been shot down.
const ESCAPE_TICKS: u64 = 3 * SECOND;
/// A parachute needs this much height to open.
const PARACHUTE_M: f32 = 50.0;
/// A ransom takes this share of the pilot's cash on top of its least.
const RANSOM_SHARE: f32 = 0.2;

impl Fate {
    /// The least that it costs, and the seconds that it takes.
    fn cost(self) -> (i32, u64) {
        match self {
            Self::Recovered => (500, 90),
            Self::Rescued => (300, 90),
            Self::Ransomed => (800, 200),
            Self::Wounded => (1800, 240),
            Self::Killed => (0, 0),
        }
    }
}

/// Whether a pilot could get out now, by parachute or on foot. At home there is no need.
pub fn can_leave(own: &Aircraft, world: &impl Situation) -> bool {
    match own.on_ground {
        _ if !own.shows() => false,
        true => own.velocity.length() < 1.0 && world.home_under(own).is_none(),
        false => world.wheel_height(own) > PARACHUTE_M,
    }
}

impl Mercenary {
    pub fn is_over_the_enemy(&self, world: &impl Situation, country: &Country) -> bool {
        let site = country.site_at(world.parts().terrain, world.aircraft(self.aircraft).pose.position.truncate());
        world.are_enemies(world.parts().holders.of_site(site), self.camp)
    }

    pub(super) fn leave_aircraft(&mut self, world: &mut World) {
        if can_leave(world.aircraft(self.aircraft), world) && self.absence.is_none_or(|it| it.fate.is_none()) {
            world.abandon(self.aircraft);
            self.absence = Some(Absence { lost_at: world.tick, has_left: true, fate: None, dollars: 0, until: 0 });
        }
    }

    pub(super) fn meet_fate(&mut self, absence: Absence, difficulty: Difficulty, world: &mut World) {
        let own = world.aircraft(self.aircraft);

        let has_stopped = own.on_ground && own.velocity.length() < 1.0;
        let fate = match () {
            () if !absence.has_left && !has_stopped => {
                if self.is_mortal {
                    Fate::Killed
                } else {
                    Fate::Wounded
                }
            }
            () if self.is_over_the_enemy(world, &world.country) => Fate::Ransomed,
            () if has_stopped && own.damage.worst() < 1.0 => Fate::Recovered,
            () => Fate::Rescued,
        };
        let (least, seconds) = fate.cost();
        let share = if fate == Fate::Ransomed { RANSOM_SHARE * self.money(world).max(0) as f32 } else { 0.0 };
        let dollars = (least + share as i32) / 100 * 50 * (1 + difficulty as i32);
        world.pay(self.aircraft, -dollars, Payment::Ransom);
        // The upgrades are a mechanic's knowledge, and go onto whatever comes next.
        let career = &mut self.career;
        if fate != Fate::Recovered && super::career::price_of(career.kind, &world.content) > 0 {
            career.kind = if career.spares > 0 { career.kind } else { AircraftType::default() };
            career.spares = career.spares.saturating_sub(1);
        }
        self.absence = Some(Absence { fate: Some(fate), dollars, until: world.tick + seconds * SECOND, ..absence });
        self.close_sortie(world);
        self.is_out = fate == Fate::Killed;
    }
}

impl War {
    pub(super) fn follow_fate(&mut self, number: usize, forces: &mut Forces) {
        let (mercenary, world) = (&mut self.mercenaries[number], &mut *forces.world);
        let (own, tick) = (world.aircraft(mercenary.aircraft), world.tick);
        match mercenary.absence {
            _ if own.is_alive() => {}
            None => {
                mercenary.absence = Some(Absence { lost_at: tick, has_left: false, fate: None, dollars: 0, until: 0 });
                if mercenary.is_hero {
                    mercenary.leave_aircraft(world);
                }
            }
            Some(absence @ Absence { fate: None, .. }) if tick >= absence.lost_at + ESCAPE_TICKS => {
                mercenary.meet_fate(absence, forces.setup.difficulty, world)
            }
            Some(Absence { fate: Some(_), until, .. })
                if tick >= until && tick.is_multiple_of(SECOND) && matches!(own.life, Life::Gone { .. }) =>
            {
                let Some((ground, heading)) = stand_near(own.pose.position.truncate(), mercenary.camp, world) else {
                    return;
                };
                let (id, career) = (mercenary.aircraft, &mercenary.career);
                let new = Aircraft::parked(
                    id,
                    mercenary.camp,
                    &career.kit.fitted_to(world.content.airframe(career.kind)),
                    ground,
                    heading,
                );
                world.send_in(Aircraft { kit: career.kit, armour: own.armour, ..new });
                forces.controllers.note_replacement(id);
                forces.controllers.assign(id, crate::pilot::Orders::Land, Default::default());
                mercenary.absence = None;
            }
            Some(_) => {}
        }
    }
}
