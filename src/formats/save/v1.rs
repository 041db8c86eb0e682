//! Version 1 of a saved game, and its migration to version 2.
//!
//! It had one player and no roster, and kept money on the aircraft. Its land, units and mission are those of version 2.
//! It had no section for working memory, so its bots take up their duties afresh.

use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::v2::{Game, StoredExtras};
use crate::assets::{Airframe, Content};
use crate::battle::Member;
use crate::formats::schema::mission::TimeOfDay;
use crate::formats::schema::{Schema, Scope, Speed, battle, check, land, player, units, world};
use crate::math::Random;
use crate::sim::Holders;

#[derive(Deserialize)]
pub struct Saved {
    battle: Battle,
    player: Option<Player>,
    steering: player::Grip,
    time: TimeOfDay,
    career: u64,
}

#[derive(Deserialize)]
struct Battle {
    setup: battle::Setup,
    plan: battle::Plan,
    world: World,
    cockpits: Cockpits,
    scores: Vec<battle::Score>,
    aircraft_ticks: u64,
    contested: bool,
    decided: Option<battle::Outcome>,
}

#[derive(Deserialize)]
struct World {
    terrain: land::Terrain,
    country: land::Country,
    rules: world::Rules,
    wind: Speed,
    tick: u64,
    aircraft: Vec<Aircraft>,
    bullets: Vec<units::Bullet>,
    bombs: Vec<units::Bomb>,
    targets: Vec<units::Target>,
    bounties: Vec<units::Bounty>,
    lots: Vec<units::Lot>,
    crews: Vec<units::Crew>,
    fallen: Vec<u32>,
    indexed_aircraft: Vec<(u32, [f32; 2])>,
    indexed_vehicles: Vec<(u32, [f32; 2])>,
    damage_random: Random,
    ground_random: Random,
    radio_random: Random,
    gun_random: Random,
}

#[derive(Deserialize)]
struct Aircraft {
    money: i32,
    #[serde(flatten)]
    rest: units::Aircraft,
}

#[derive(Deserialize)]
struct Cockpits {
    seed: u64,
    seats: Vec<Cockpit>,
    commands: Vec<units::Command>,
}

#[derive(Deserialize)]
enum Cockpit {
    BuiltIn(player::Duty),
    ByHand,
}

#[derive(Deserialize)]
struct Player {
    aircraft: u32,
    camp: units::Camp,
    terms: player::Terms,
    levers: units::Command,
    bombs_selected: bool,
    target: Option<u32>,
    log: player::Record,
    flags: Vec<[f32; 2]>,
    autopilot: Option<(player::Autopilot, IgnoredAny)>,
    worth: u32,
    lost_s: f32,
    target_picked: bool,
}

pub fn migrate(saved: Saved, content: &Arc<Content>) -> Result<Game> {
    let Battle { setup, plan, world, cockpits, scores, aircraft_ticks, contested, decided } = saved.battle;
    let mut world = migrate_world(world, content)?;
    let mut roster: Vec<_> =
        (0..world.aircraft.len()).map(|_| player::Member::store(&Member::bot(), content)).collect();
    let mut players = Vec::new();
    if let Some(old) = saved.player {
        let (seat, pilot) = (old.aircraft as usize, roster.len() as u32);
        check(seat < roster.len(), "the player")?;
        roster.push(player::Member { name: String::new(), role: player::Role::Player, record: old.log, traded: 0 });
        world.accounts.push(world.accounts[seat]);
        if old.lost_s < crate::session::Player::TAKE_OVER_DELAY_S {
            world.pilots[seat] = pilot;
        }
        let Player {
            aircraft, camp, terms, levers, bombs_selected, target, target_picked, flags, worth, lost_s, ..
        } = old;
        let price = |frame: &Arc<Airframe>| frame.spec.price;
        let first_price = setup.player.as_ref().and_then(|it| content.airframe_named(&it.1)).map(price);
        let began_rich = first_price > Some(price(content.airframe(Default::default())));
        let player = player::Player {
            pilot,
            aircraft,
            camp,
            terms,
            levers,
            bombs_selected,
            target,
            target_picked,
            flags,
            worth,
            began_rich,
            lost_s,
            landing: None,
            target_lost_s: 0.0,
            wing: player::Wing::default(),
            task: None,
            home: None,
        };
        players.push((player, old.autopilot.map(|it| it.0)));
    }
    let duty = |seat| if let Cockpit::BuiltIn(duty) = seat { Some(duty) } else { None };
    let battle = battle::Battle {
        setup,
        plan,
        world,
        roster,
        bots_seed: cockpits.seed,
        duties: cockpits.seats.into_iter().map(duty).collect(),
        commands: cockpits.commands,
        scores,
        aircraft_ticks,
        contested,
        decided,
    };
    Ok(Game {
        battle,
        players,
        extras: StoredExtras {
            time: saved.time,
            career: saved.career,
            grip: saved.steering,
            track: Vec::new(),
            guests: Vec::new(),
        },
    })
}

/// Each aircraft gets a pilot with its money, and each airfield goes to the camp in whose quarter it lies.
fn migrate_world(old: World, content: &Arc<Content>) -> Result<world::World> {
    let holders = Holders::at_start(&old.terrain.clone().load(&Scope::of(content))?);
    Ok(world::World {
        holders: Schema::store(&holders, content),
        truces: 0,
        closures: 0,
        theatre: None,
        postponed: Vec::new(),
        pilots: (0..old.aircraft.len() as u32).collect(),
        accounts: old.aircraft.iter().map(|it| it.money).collect(),
        aircraft: old.aircraft.into_iter().map(|it| it.rest).collect(),
        survey: world::Survey { aircraft: old.indexed_aircraft, vehicles: old.indexed_vehicles, called: Vec::new() },
        chances: world::Chances {
            damage: old.damage_random,
            ground: old.ground_random,
            radio: old.radio_random,
            guns: old.gun_random,
        },
        terrain: old.terrain,
        country: old.country,
        rules: old.rules,
        wind: old.wind,
        tick: old.tick,
        bullets: old.bullets,
        bombs: old.bombs,
        targets: old.targets,
        bounties: old.bounties,
        lots: old.lots,
        crews: old.crews,
        fallen: old.fallen,
    })
}
