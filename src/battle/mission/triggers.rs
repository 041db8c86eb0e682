//! Noticing what a mission's triggers wait for, and doing what they say.

use std::collections::VecDeque;

use super::script::{Ending, Script};
use super::{Action, ForceId, MAX_ACTIONS_PER_TICK, MAX_UNITS, Occasion, Unit};
use crate::battle::controllers::Controllers;
use crate::sim::{Event, Quarry, World};

/// Nothing crosses the smallest area in fewer ticks.
const LOOK_TICKS: u64 = 4;

impl Script {
    /// What has happened in this tick.
    pub(super) fn occasions(&mut self, world: &World) -> VecDeque<Occasion> {
        let mut occasions = VecDeque::new();
        let forces_of = |unit: Quarry| {
            (0..self.rolls.len()).filter(|&it| self.rolls[it].members.contains(&unit)).map(ForceId).collect::<Vec<_>>()
        };
        for &event in &world.events {
            let (unit, occasion): (_, fn(ForceId) -> Occasion) = match event {
                Event::Lost { aircraft, .. } => (Quarry::Aircraft(aircraft), Occasion::Destroyed),
                Event::TargetDestroyed { target, .. } | Event::TargetShelled { target, .. } => {
                    (Quarry::Target(target), Occasion::Destroyed)
                }
                Event::Landed { aircraft } => (Quarry::Aircraft(aircraft), Occasion::Landed),
                _ => continue,
            };
            occasions.extend(forces_of(unit).into_iter().map(occasion));
        }
        let triggers = &self.mission.clone().triggers;
        for (index, on) in triggers.iter().map(|it| it.on).enumerate() {
            // Several triggers may wait for the same thing, which still happens only once.
            let times = match on {
                _ if occasions.contains(&on) && !matches!(on, Occasion::Entered(..)) => 0,
                Occasion::Time(tick) => usize::from(tick == world.tick),
                Occasion::Every(ticks) => usize::from(world.tick.is_multiple_of(ticks)),
                Occasion::Entered(force, place) if world.tick.is_multiple_of(LOOK_TICKS) => {
                    let inside =
                        self.standing(force, world).filter(|it| self.area(place).holds(it.1)).map(|it| it.0).collect();
                    let before = std::mem::replace(&mut self.inside[index], inside);
                    self.inside[index].iter().filter(|it| !before.contains(it) && !occasions.contains(&on)).count()
                }
                _ => 0,
            };
            occasions.extend(std::iter::repeat_n(on, times));
        }
        occasions
    }

    pub(super) fn fire_triggers(
        &mut self,
        mut occasions: VecDeque<Occasion>,
        world: &mut World,
        controllers: &mut Controllers,
    ) {
        let (mission, mut actions) = (self.mission.clone(), 0);
        while let Some(occasion) = occasions.pop_front() {
            for (index, trigger) in mission.triggers.iter().enumerate().filter(|(_, it)| it.on == occasion) {
                let holds = || trigger.condition.as_ref().is_none_or(|it| it.holds(|value| self.read(value, world)));
                if self.ending.is_some() || self.spent[index] || !holds() {
                    continue;
                }
                (self.spent[index], actions) = (!trigger.repeats, actions + trigger.actions.len());
                let done = match actions > MAX_ACTIONS_PER_TICK {
                    true => Err(format!("more than {MAX_ACTIONS_PER_TICK} actions were done in one tick")),
                    false => trigger.actions.iter().try_for_each(|it| self.act(it, &mut occasions, world, controllers)),
                };
                if let Err(limit) = done {
                    self.ending = Some(Ending::Broken(format!("{}, line {}: {limit}", mission.name, trigger.line)));
                }
            }
        }
    }

    fn act(
        &mut self,
        action: &Action,
        occasions: &mut VecDeque<Occasion>,
        world: &mut World,
        controllers: &mut Controllers,
    ) -> Result<(), String> {
        match action {
            Action::Spawn(force) => {
                let made = self.rolls.iter().zip(&self.mission.forces).filter(|(_, it)| it.unit != Unit::Buildings);
                if made.map(|(roll, _)| roll.members.len()).sum::<usize>() + self.mission.forces[force.0].count
                    > MAX_UNITS
                {
                    return Err(format!("more than {MAX_UNITS} units were spawned"));
                }
                self.spawn(*force, world, controllers);
            }
            Action::Order(force, order) => {
                self.rolls[force.0].order = order.clone();
                self.give_orders(*force, 0, world, controllers);
            }
            Action::Message(text) => self.messages.extend((!self.messages.contains(text)).then(|| text.clone())),
            Action::Set(counter, to) => self.counters[counter.0] = *to,
            Action::Add(counter, by) => self.counters[counter.0] += by,
            Action::Drain(force) => {
                for (member, _) in self.standing(*force, world).collect::<Vec<_>>() {
                    if let Quarry::Aircraft(id) = member {
                        world.aircraft[id.index()].fuel_kg = 0.0;
                    }
                }
            }
            Action::Turn(force, camp) => {
                for &member in &self.rolls[force.0].members {
                    match member {
                        Quarry::Aircraft(id) => world.aircraft[id.index()].camp = *camp,
                        Quarry::Target(id) => world.targets[id.index()].camp = *camp,
                    }
                }
                world.index_aircraft();
                world.index_targets();
                self.give_orders(*force, 0, world, controllers);
            }
            Action::Emit(signal) => occasions.push_back(Occasion::Signal(*signal)),
            Action::End { won, text } => {
                self.ending.get_or_insert(if *won { Ending::Won(text.clone()) } else { Ending::Lost(text.clone()) });
            }
        }
        Ok(())
    }
}
