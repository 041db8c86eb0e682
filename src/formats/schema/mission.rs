//! A stored mission and how far it has got. A save holds the whole mission, so that it does not need the file.

use std::sync::Arc;

use anyhow::Result;

use super::land::{Biome, Weather};
use super::player::{Figure, Skill};
use super::units::{Camp, Kit, Quarry, Realism, TargetKind};
use super::{Count, Schema, Scope, Whole};
use crate::assets;
use crate::battle::mission::{self, condition};

stored_struct! { Text for assets::Text { english: String, french: Option<String> } }

stored_enum! { TimeOfDay for assets::TimeOfDay { Dawn, Day, Dusk, Night } }

stored_struct! {
    Mission for mission::Mission {
        name: String, title: Text, briefing: Text, won: Option<Text>, lost: Option<Text>, number: u32, school: bool,
        seed: u64, time: TimeOfDay, objectives: Vec<Objective>, places: Vec<Place>, forces: Vec<Force>,
        counters: Vec<Count>, triggers: Vec<Trigger>, #[serde(default)] realism: Option<Realism>,
        #[serde(default)] flak: Option<bool>,
        #[serde(default)] chapter: u32, #[serde(default)] medals: Vec<Medal>,
        #[serde(default)] biome: Biome, #[serde(default)] weather: Weather,
    }
    if |it| it.forces.first().is_some_and(|it| matches!(it.unit, mission::Unit::Aircraft(_)) && !it.later)
        && it.medals.len() <= mission::MAX_MEDALS
}

impl Schema<Arc<mission::Mission>> for Mission {
    fn store(live: &Arc<mission::Mission>, content: &assets::Content) -> Self {
        Schema::store(&**live, content)
    }

    fn load(self, scope: &Scope) -> Result<Arc<mission::Mission>> {
        Schema::<mission::Mission>::load(self, scope).map(Arc::new)
    }
}

stored_struct! {
    /// Its name is only for what `check` says of a mission's file, and is not stored.
    Place for mission::Place { anchor: Anchor, at: [f32; 2], height: Option<f32>, radius: f32 }
    with |_scope| { name: String::new() }
    if |it| !matches!(it.anchor, mission::Anchor::Village(number) if number >= assets::VILLAGES)
}

stored_enum! { Anchor for mission::Anchor { Map, Airfield(id: u8), Village(number: usize) } }

stored_struct! {
    Force for mission::Force {
        unit: Unit, count: usize, camp: Camp, skill: Skill, at: usize, heading: Option<f32>, bombs: bool, armour: f32,
        peaceful: bool, later: bool, order: Order, line: usize,
        #[serde(default = "full")] fuel: f32, #[serde(default)] kit: Kit, #[serde(default)] name: Option<String>,
    }
    if |it| (1..=mission::MAX_UNITS).contains(&it.count) && it.armour > 0.0 && (0.0..=1.0).contains(&it.fuel)
        && it.order.is_valid()
}

fn full() -> f32 {
    1.0
}

stored_struct! { Medal for mission::Medal { text: Text, condition: Condition } }
stored_enum! { #[derive(Default)] Difficulty for crate::battle::Difficulty { Gentle, #[default] Normal, Hard } }
stored_struct! { #[derive(Default)] Tally for mission::Tally { shots: Whole, hits: Whole, kills: Whole, targets: Whole } }
stored_enum! { Unit for mission::Unit { Aircraft(kind: String), Target(kind: TargetKind), Buildings } }

stored_enum! {
    Order for mission::Order {
        Hold, Hunt, Land, Travel(places: Vec<usize>), Patrol(places: Vec<usize>), Attack(force: usize),
        Bomb(force: usize), Escort(force: usize),
    }
}

stored_struct! {
    Objective for mission::Objective { text: Text, aim: Option<Aim>, until: Option<Condition>, signal: Option<usize>,
        #[serde(default)] figure: Option<Figure>,
    }
}

stored_enum! { Aim for mission::Aim { Reach(place: usize), Destroy(force: usize), Protect(force: usize), Land } }

stored_struct! {
    Trigger for mission::Trigger {
        on: Occasion, condition: Option<Condition>, actions: Vec<Action>, repeats: bool, line: usize,
    }
    if |it| it.actions.iter().all(|it| !matches!(it, mission::Action::Order(_, order) if !order.is_valid()))
}

stored_enum! {
    Occasion for mission::Occasion {
        Time(tick: u64), Every(ticks: u64), Destroyed(force: usize), Entered(force: usize, place: usize),
        Landed(force: usize), Signal(signal: usize),
    }
}

stored_enum! {
    Action for mission::Action {
        Spawn(force: usize), Order(force: usize, order: Order), Message(text: Text), Set(counter: usize, to: Count),
        Add(counter: usize, by: Count), Emit(signal: usize), Drain(force: usize), Turn(force: usize, camp: Camp), End { won: bool, text: Option<Text> },
    }
}

type Condition = Vec<Vec<(Value, Comparison, Value)>>;

impl Schema<condition::Condition> for Condition {
    fn store(live: &condition::Condition, content: &assets::Content) -> Self {
        Schema::store(&live.0, content)
    }

    fn load(self, scope: &Scope) -> Result<condition::Condition> {
        Schema::load(self, scope).map(condition::Condition)
    }
}

type LiveTest = (condition::Value, condition::Comparison, condition::Value);

impl Schema<LiveTest> for (Value, Comparison, Value) {
    fn store((left, sign, right): &LiveTest, content: &assets::Content) -> Self {
        (Schema::store(left, content), Schema::store(sign, content), Schema::store(right, content))
    }

    fn load(self, scope: &Scope) -> Result<LiveTest> {
        Ok((self.0.load(scope)?, self.1.load(scope)?, self.2.load(scope)?))
    }
}

stored_enum! { Comparison for condition::Comparison { Equal, Unequal, AtMost, AtLeast, Less, More } }

stored_enum! {
    Value for condition::Value {
        Number(number: Count), Counter(counter: usize), Alive(force: usize), Lost(force: usize), Bombs(force: usize),
        Gauge(gauge: Gauge),
    }
}

stored_enum! {
    Gauge for condition::Gauge {
        Time, Objective, ObjectiveTime, Height, Speed, Throttle, Gear, Flaps, Rounds, Damage, Flying, Pitch, Bank, Load, Spin,
        Fuel, Kills, Targets, Shots, Accuracy, Sink,
    }
}

stored_struct! {
    Script for mission::Script {
        mission: Mission, objective: usize, ending: Option<Ending>, areas: Vec<Area>, rolls: Vec<Roll>,
        counters: Vec<Count>, spent: Vec<bool>, inside: Vec<Vec<Quarry>>, objective_since: u64, ran_until: u64,
        #[serde(default)] difficulty: Difficulty, #[serde(default)] tally: Tally, #[serde(default)] medals: u8,
    }
    with |_scope| { messages: Vec::new() }
    if |it| lists_match(it)
}

fn lists_match(script: &mission::Script) -> bool {
    let mission = &script.mission;
    let triggers = mission.triggers.len();
    [script.areas.len(), script.rolls.len(), script.counters.len(), script.spent.len(), script.inside.len()]
        == [mission.places.len(), mission.forces.len(), mission.counters.len(), triggers, triggers]
}

stored_enum! { Ending for mission::Ending { Won(text: Option<Text>), Lost(text: Option<Text>), Broken(limit: String) } }

stored_struct! { Area for mission::Area { centre: super::Place, radius: f32, aloft: bool } }

stored_struct! { Roll for mission::Roll { members: Vec<Quarry>, order: Order } if |it| it.order.is_valid() }
