//! The stored battle.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::land::{Relief, Weather};
use super::mission::{Difficulty, Script};
use super::player::{Duty, Member, Skill};
use super::units::{Camp, Command, Realism};
use super::war::War;
use super::world::{Sensing, World};
use super::{Schema, Scope, check};
use crate::assets::Content;
use crate::battle::controllers::{Controllers, Source};
use crate::battle::{self, deployment};
use crate::pilot::Bot;

stored_enum! { Mode for battle::Mode { Campaign, KillEmAll, War } }

stored_struct! {
    /// Its mission is the script's. A duel flies on without its round, as a save never starts a program.
    Setup for battle::Setup {
        mode: Mode, seed: u64, drones: u32, skill: Skill, respawn: bool, player: Option<(Camp, String)>, tanks: u32,
        relief: Relief, #[serde(default)] realism: Realism, #[serde(default)] sensing: Sensing,
        #[serde(default)] hero: Option<Skill>, #[serde(default)] camp_skills: Option<Vec<Skill>>,
        #[serde(default)] difficulty: Difficulty,
        #[serde(default)] weather: Weather,
    }
    with |scope| { content: scope.content.clone(), mission: None, round: None }
}

stored_enum! { Plan for battle::Plan { Open(deployment: Deployment), Mission(script: Script), Duel, War(war: War) } }

stored_struct! {
    Deployment for deployment::Deployment {
        mode: Mode, seats: Vec<Seat>, bearing: f32, height: f32, fights: Vec<Fight>,
    }
    if |it| it.seats.iter().all(|seat| seat.place <= it.seats.len())
}

stored_struct! { Seat for deployment::Seat { camp: Camp, kind: String, place: usize, runway: Option<u8> } }

stored_struct! { Fight for deployment::Fight { middle: [f32; 2], front_m: f32, height: f32 } }

stored_enum! { Outcome for battle::Outcome { Won(camp: Camp), Draw } }

stored_struct! {
    Score for battle::Score {
        aircraft: u64, alive: u64, losses: Losses, takeoffs: u64, landings: u64, shots: u64, hits: u64,
        bombs_dropped: u64, bombs_on_target: u64, kills: u64, friendly_hits: u64,
    }
}

stored_struct! {
    Losses for battle::Losses { shot_down: u64, ground_fire: u64, collision: u64, crashed: u64, out_of_fuel: u64 }
}

#[derive(Serialize, Deserialize)]
pub struct Battle {
    pub setup: Setup,
    pub plan: Plan,
    pub world: World,
    pub roster: Vec<Member>,
    /// The random streams of new bots come from this.
    pub bots_seed: u64,
    /// These three have an entry for each aircraft. One that no bot flies has no duty.
    pub duties: Vec<Option<Duty>>,
    pub commands: Vec<Command>,
    pub scores: Vec<Score>,
    pub aircraft_ticks: u64,
    pub contested: bool,
    pub decided: Option<Outcome>,
}

impl Battle {
    /// Returns what the ids of its save may name.
    pub fn scope<'a>(&self, content: &'a Arc<Content>) -> Scope<'a> {
        let scope = self.world.scope(content);
        let Plan::Mission(Script { mission, .. }) = &self.plan else { return scope };
        Scope { places: mission.places.len(), forces: mission.forces.len(), counters: mission.counters.len(), ..scope }
    }
}

impl Schema<battle::Battle> for Battle {
    fn store(live: &battle::Battle, content: &Content) -> Self {
        let duty = |source: &Source| {
            let (skill, orders, errand) = source.bot()?.duty();
            Some(Duty {
                skill: Schema::store(&skill, content),
                orders: Schema::store(&orders, content),
                errand: Schema::store(errand, content),
                flight: Schema::store(&source.bot()?.flight, content),
            })
        };
        Self {
            setup: Schema::store(&live.setup, content),
            plan: Schema::store(&live.plan, content),
            world: Schema::store(&live.world, content),
            roster: Schema::store(&live.roster.0, content),
            bots_seed: live.controllers.seed,
            duties: live.controllers.sources.iter().map(duty).collect(),
            commands: Schema::store(&live.controllers.commands, content),
            scores: Schema::store(&live.scores, content),
            aircraft_ticks: live.aircraft_ticks,
            contested: live.contested,
            decided: Schema::store(&live.decided, content),
        }
    }

    fn load(self, scope: &Scope) -> Result<battle::Battle> {
        let lengths = [self.duties.len(), self.commands.len(), self.scores.len()];
        check(lengths == [scope.aircraft; 3] && self.roster.len() == scope.pilots, "the number of its pilots")?;
        let (mut setup, plan, world) = (self.setup.load(scope)?, self.plan.load(scope)?, self.world.load(scope)?);
        let plan_fits = match &plan {
            battle::Plan::Open(deployment) => deployment.seats.len() == scope.aircraft,
            battle::Plan::Mission(script) => {
                setup.mission = Some(script.mission.clone());
                script.objective_since <= world.tick
            }
            battle::Plan::War(war) => war.seats.len() == scope.aircraft,
            battle::Plan::Duel => scope.aircraft.is_multiple_of(2),
        };
        check(
            plan_fits && matches!(plan, battle::Plan::War(_)) == world.rules.war && setup.is_war() == world.rules.war,
            "its plan",
        )?;
        let mut sources = Vec::new();
        for (aircraft, duty) in world.aircraft.iter().zip(self.duties) {
            let Some(Duty { skill, orders, errand, flight }) = duty else {
                sources.push(Source::External);
                continue;
            };
            let mut bot = Bot::new(skill.load(scope)?, orders.load(scope)?, self.bots_seed, aircraft.id.0);
            bot.reassign(bot.duty().1, errand.load(scope)?);
            bot.flight = flight.load(scope)?;
            // One that was on its way home has said so on the radio.
            if let Some(field) = aircraft.controls.radio.airfield().filter(|_| !aircraft.on_ground) {
                bot = bot.bound_for(field);
            }
            sources.push(Source::BuiltIn(Box::new(bot)));
        }
        Ok(battle::Battle {
            setup,
            plan,
            world,
            controllers: Controllers { seed: self.bots_seed, sources, commands: self.commands.load(scope)? },
            roster: battle::Roster(self.roster.load(scope)?),
            scores: self.scores.load(scope)?,
            aircraft_ticks: self.aircraft_ticks,
            contested: self.contested,
            decided: self.decided.load(scope)?,
        })
    }
}
