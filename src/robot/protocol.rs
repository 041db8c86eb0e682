//! The lines that the game and a robot send each other. `docs/robots.md` lists every field; they are promised
//! to robots, so they are spelt out here and never derived from the game's own types.

use glam::{Vec2, Vec3, vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::results::Told;
use crate::assets::text_file::{decode, printable};
use crate::pilot::learner::{Learner, Schooling};
use crate::pilot::remote::{DECISION_TICKS, Instruction};
use crate::pilot::{Contact, Observation, navigation};
use crate::sim::{Aircraft, AircraftId, Camp, Quarry, Radio, Situation, TICKS_PER_S, Target, World};
use crate::terrain::{Airfield, HALF_MAP_M, TILE_M, TILES};

pub const VERSION: u32 = 1;
/// The nearest to the robot's first living aircraft.
const MAX_CONTACTS: usize = 500;

/// Later versions may add to it, so other fields are let pass.
#[derive(Deserialize)]
pub struct Greeting {
    pub protocol: u32,
    /// Only a robot that asks is sent lines that have no aircraft of its own in them.
    #[serde(default)]
    pub results: bool,
    pub learner: Option<Schooling>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub tick: u64,
    pub commands: Vec<Instruction>,
}

#[derive(Serialize)]
struct Sighting<'a> {
    id: u32,
    camp: usize,
    #[serde(rename = "type")]
    kind: &'a str,
    position: Vec3,
    velocity: Vec3,
    forward: Vec3,
    up: Vec3,
    on_ground: bool,
}

#[derive(Serialize)]
struct Other<'a> {
    #[serde(flatten)]
    sighting: Sighting<'a>,
    friend: bool,
    attacking: Option<u32>,
}

#[derive(Serialize)]
struct Own<'a> {
    #[serde(flatten)]
    sighting: Sighting<'a>,
    heading_deg: f32,
    bank_deg: f32,
    spin_deg_s: Vec3,
    airspeed: f32,
    stall_speed: f32,
    ground: f32,
    safe_height: f32,
    throttle: f32,
    fuel: f32,
    rounds: u32,
    bombs: usize,
    bomb_impact: Option<Vec3>,
    gear: f32,
    flaps: f32,
    damage: Harm,
    money: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    observation: Vec<f32>,
}

#[derive(Serialize)]
struct Harm {
    worst: f32,
    airframe: f32,
    engine: f32,
    left_wing: f32,
    right_wing: f32,
    tail: f32,
    wound: f32,
    leak: f32,
    fire_s: f32,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct TargetState {
    id: u32,
    camp: usize,
    kind: &'static str,
    position: Vec3,
    velocity: Vec3,
    stands: bool,
}

#[derive(Serialize)]
struct Offer {
    aircraft: Option<u32>,
    target: Option<u32>,
    dollars: i32,
}

#[derive(Serialize)]
struct Ring {
    radius: f32,
    ceiling: f32,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    arena: Option<Ring>,
    tick: u64,
    seconds: f64,
    own: Vec<Own<'a>>,
    contacts: Vec<Other<'a>>,
    targets: Vec<TargetState>,
    bounties: Vec<Offer>,
    events: &'a [Told],
}

/// A null counts as a field left out. `what` is the kind of line, for the message.
pub fn parse<T: DeserializeOwned>(line: &[u8], what: &str) -> Result<T, String> {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Object(fields) => fields.retain(|_, it| {
                drop_nulls(it);
                !it.is_null()
            }),
            Value::Array(list) => list.iter_mut().for_each(drop_nulls),
            _ => {}
        }
    }
    let text = decode(line);
    let text = text.trim();
    let mut value: Value = serde_json::from_str(text).map_err(|error| {
        let near = &text[text.floor_char_boundary(error.column().saturating_sub(40))..];
        match text.chars().next() {
            Some('{') => format!("its {what} is not JSON near `{}`", printable(near, 80)),
            Some(_) => format!("it wrote `{}` in place of its {what}: print to standard error", printable(text, 80)),
            None => format!("it wrote an empty line in place of its {what}"),
        }
    })?;
    drop_nulls(&mut value);
    serde_path_to_error::deserialize(value)
        .map_err(|error| format!("in its {what}, {}", printable(&error.to_string(), 300)))
}

fn number_of(camp: Camp) -> usize {
    camp.index() + 1
}

pub fn greeting(world: &World, seed: u64, seats: &[AircraftId]) -> Vec<u8> {
    let kinds = world.content.airframes.iter().map(|frame| {
        let spec = &frame.spec;
        let figures = json!({
            "cruise_speed": spec.handling.cruise_mps, "span": spec.wing.span_m, "rounds": spec.guns.rounds,
            "muzzle_speed": spec.guns.muzzle_mps, "bombs": spec.bombs.racks.len(), "price": spec.price,
        });
        (spec.stem.clone(), figures)
    });
    let field = |it: &Airfield| {
        let heading_deg = it.heading.to_degrees().rem_euclid(360.0);
        json!({"camp": number_of(world.holders.of(it)), "position": it.centre, "heading_deg": heading_deg})
    };
    let height = |east, north| world.terrain.height(vec2(east as f32, north as f32) * TILE_M - Vec2::splat(HALF_MAP_M));
    let row = |north| (0..=TILES).map(|east| height(east, north).round() as i32).collect::<Vec<_>>();
    let greeting = json!({
        "protocol": VERSION,
        "decisions_per_s": u64::from(TICKS_PER_S) / DECISION_TICKS,
        "seed": seed,
        "camp": number_of(world.aircraft(seats[0]).camp),
        "ids": seats.iter().map(|it| it.0).collect::<Vec<_>>(),
        "wind": world.conditions.wind(world.wind, 0.0),
        "types": serde_json::Map::from_iter(kinds),
        "airfields": world.terrain.airfields().iter().map(field).collect::<Vec<_>>(),
        "land": {"corner": -HALF_MAP_M, "step": TILE_M, "heights": (0..=TILES).map(row).collect::<Vec<_>>()},
    });
    greeting.to_string().into()
}

fn sighting(it: &Aircraft) -> Sighting<'_> {
    Sighting {
        id: it.id.0,
        camp: number_of(it.camp),
        kind: &it.frame.spec.stem,
        position: it.pose.position,
        velocity: it.velocity,
        forward: it.pose.forward(),
        up: it.pose.up(),
        on_ground: it.on_ground,
    }
}

fn own<'a>(seen: &Observation<'a>, learner: Option<&mut Learner>) -> Own<'a> {
    let mut observation = Vec::new();
    if let Some(learner) = learner {
        learner.observe(seen, &mut observation);
    }
    let (it, terrain) = (seen.own(), seen.terrain());
    let crate::sim::Damage { airframe, engine, left_wing, right_wing, tail, wound, leak, fire_s, .. } = it.damage;
    Own {
        sighting: sighting(it),
        heading_deg: it.pose.heading().to_degrees().rem_euclid(360.0),
        bank_deg: it.pose.bank().to_degrees(),
        spin_deg_s: it.spin.map(f32::to_degrees),
        airspeed: it.airspeed(),
        stall_speed: it.stall_speed(),
        ground: terrain.height(it.pose.position.truncate()),
        safe_height: navigation::safe_height(seen),
        throttle: it.controls.throttle,
        fuel: it.fuel_share(),
        rounds: it.rounds,
        bombs: it.bombs,
        bomb_impact: (it.bombs > 0).then(|| crate::sim::bombs::impact_point(terrain, it.pose.position, it.velocity)),
        gear: it.gear,
        flaps: it.flaps,
        damage: Harm { worst: it.damage.worst(), airframe, engine, left_wing, right_wing, tail, wound, leak, fire_s },
        money: seen.money(),
        observation,
    }
}

/// `learners` has one for each seat, or none. `told` is every target as the robot last heard of it: only changes are sent.
pub fn observation(
    world: &World,
    seats: &[AircraftId],
    learners: &mut [Learner],
    told: &mut Vec<Option<TargetState>>,
    events: &[Told],
) -> Vec<u8> {
    let flying: Vec<_> = seats.iter().copied().filter(|&id| world.aircraft(id).is_alive()).collect();
    let seen = Observation::of_guest(world, *flying.first().unwrap_or(&seats[0]));
    let mut contacts: Vec<Contact> = world
        .living()
        .filter(|it| flying.binary_search(&it.id).is_err())
        .filter_map(|it| flying.iter().find_map(|&id| Observation::of_guest(world, id).contact(it.id)))
        .collect();
    contacts.sort_by_cached_key(|it| it.position().distance(seen.own().pose.position).to_bits());
    let other = |it: &Contact| Other {
        sighting: sighting(world.aircraft(it.id())),
        friend: it.is_friend(),
        attacking: if let Radio::Attacking(id) = it.radio() { Some(id.0) } else { None },
    };
    let state = |it: &Target| TargetState {
        id: it.id.0,
        camp: number_of(it.camp),
        kind: it.kind.name(),
        position: it.position,
        velocity: it.velocity,
        stands: it.stands(),
    };
    told.resize(seen.targets().len(), None);
    let offers = seen.bounties().map(|it| match it.quarry {
        Quarry::Aircraft(id) => Offer { aircraft: Some(id.0), target: None, dollars: it.dollars },
        Quarry::Target(id) => Offer { aircraft: None, target: Some(id.0), dollars: it.dollars },
    });
    let living = seats.iter().enumerate().filter(|it| world.aircraft(*it.1).is_alive());
    let report = Report {
        tick: world.tick,
        seconds: world.seconds(),
        own: living.map(|(seat, &id)| own(&Observation::of_guest(world, id), learners.get_mut(seat))).collect(),
        contacts: contacts.iter().take(MAX_CONTACTS).map(other).collect(),
        targets: seen.targets().iter().map(state).filter(|it| told[it.id as usize].replace(*it) != Some(*it)).collect(),
        bounties: offers.collect(),
        events,
        arena: world.rules.arena.map(|it| Ring { radius: it.radius(world.tick), ceiling: it.ceiling }),
    };
    serde_json::to_vec(&report).unwrap_or_default()
}
