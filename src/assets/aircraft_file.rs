//! Reading an aircraft's file. For an added aircraft, whatever is left out follows from its mass, wing and power.

use glam::Vec3;

use super::AircraftType;
use super::aircraft::{AircraftSpec, Body, Bombs, Drag, Engine, Gear, Gunner, Guns, Handling, Wing};
use super::document::plain;
use super::files::{Faults, Files};
use super::layers::{Layers, read_layers};
use super::performance;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY};

/// The runways, the circuit and the searches for what may touch are made for nothing beyond these.
const FASTEST_STALL_MPS: f32 = 52.0;
const FASTEST_MPS: f32 = 210.0;
const LEAST_THRUST_TO_WEIGHT: f32 = 0.19;
const PLACE_M: f32 = 10.0;

pub fn read_all(files: &Files) -> Result<Vec<AircraftSpec>, Faults> {
    let built_in: Vec<String> = AircraftType::STEMS.map(str::to_owned).into();
    let added = files.stems_in("aircraft", "toml").into_iter().filter(|it| it != "base" && !built_in.contains(it));
    let (mut specs, mut faults) = (Vec::new(), Faults::new());
    let stems: Vec<String> = built_in.iter().cloned().chain(added).collect();
    for (place, stem) in stems.iter().enumerate() {
        let sources = [files.layers(&format!("aircraft/{stem}.toml")), files.layers("aircraft/base.toml")].concat();
        let is_a_name = stem.len() <= 40 && stem.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if place == AircraftType::MOST || !is_a_name {
            let rule = if is_a_name {
                format!("the limit is {place} types of aircraft")
            } else {
                "name the file with up to 40 plain letters, digits, - and _".into()
            };
            faults.push(format!("{}: {rule}", sources[0].path.display()));
            break;
        }
        // Its model goes by the plain form of its name.
        if let Some(twin) = stems[..place].iter().find(|it| plain(it) == plain(stem)) {
            faults.push(format!("{}: its name is too like that of aircraft/{twin}.toml", sources[0].path.display()));
        }
        // An added one is made after a built-in one, so those must be right first.
        if place < built_in.len() || specs.len() >= built_in.len() {
            match read_layers(&sources, |file| read(&file, stem, AircraftType::ALL.get(place).copied(), &specs)) {
                Ok(spec) => specs.push(spec),
                Err(found) => faults.extend(found.into_iter().filter(|it| !faults.contains(it)).collect::<Vec<_>>()),
            }
        }
    }
    if faults.is_empty() { Ok(specs) } else { Err(faults) }
}

fn read(file: &Layers, stem: &str, built_in: Option<AircraftType>, earlier: &[AircraftSpec]) -> AircraftSpec {
    let named =
        || file.get("like")?.one_of("built-in aircraft", AircraftType::ALL, |it| AircraftType::STEMS[it.index()]);
    let like = built_in.or_else(named).unwrap_or(AircraftType::Spitflame);
    let mut wing = read_wing(&file.section("wing"));
    let pattern = earlier.get(like.index()).map(|it| (it, wing.span_m / it.wing.span_m));
    let body = read_body(&file.section("body"), pattern.map_or(0.0, |(it, scale)| it.body.length_m * scale));
    let (mut engine, drag) = (read_engine(&file.section("engine"), &body), file.section("drag"));
    let mut drag = Drag {
        parasite: drag.number_or("parasite", 0.01..=0.2, pattern.map_or(0.03, |it| it.0.drag.parasite)),
        gear: drag.number_like("gear", 0.0..=0.1, pattern.map(|it| it.0.drag.gear)),
        flaps: drag.number("flaps", 0.0..=0.2),
    };
    let published = performance::read(&file.section("performance"));
    published.fit(&body, (&mut wing, &mut drag, &mut engine));
    let (bombs, watts) = (read_bombs(&file.section("bombs")), engine.watts());
    let mass = body.empty_kg + engine.fuel_kg + bombs.mass_kg * bombs.racks.len() as f32;
    let stall = wing.stall_speed(mass, SEA_LEVEL_DENSITY, 0.0);
    let top = libm::cbrtf(2.0 * watts / (SEA_LEVEL_DENSITY * wing.area_m2 * drag.parasite));
    let thrust_to_weight = engine.thrust(1.5 * stall, SEA_LEVEL_DENSITY) / (GRAVITY * mass);
    let mut spec = AircraftSpec {
        name: file.get("name").and_then(|it| it.name()).unwrap_or_else(|| stem.to_owned()),
        price: file
            .get("price")
            .and_then(|it| it.whole(0..=1_000_000))
            .unwrap_or((engine.power_kw / 25.0) as u32 * 100),
        handling: read_handling(&file.section("handling"), (0.72 * top).max(1.7 * stall).round()),
        gear: read_gear(&file.section("gear"), pattern),
        guns: read_guns(&file.section("guns"), pattern),
        gunner: read_gunner(&file.section("gunner")),
        stem: stem.to_owned(),
        like,
        body,
        wing,
        drag,
        engine,
        bombs,
    };
    published.fit_roll(&mut spec);
    match () {
        // A figure that is missing or wrong has been reported.
        () if spec.body.empty_kg * spec.wing.area_m2 * watts * spec.wing.lift_slope * spec.wing.stall_deg == 0.0 => {}
        () if stall > FASTEST_STALL_MPS => file.fault(format!(
            "loaded, it would stall at {stall:.0} m/s, and the runways allow {FASTEST_STALL_MPS}: give it more area_m2 or less mass"
        )),
        () if thrust_to_weight < LEAST_THRUST_TO_WEIGHT || top < 1.8 * stall => {
            file.fault("loaded, it could not climb over the hills: give it more power_kw or less mass")
        }
        () if top > FASTEST_MPS || thrust_to_weight > 1.5 => file.fault("it is too powerful for a propeller: give it less power_kw"),
        () if spec.handling.cruise_mps < 1.4 * stall => file.fault(format!("cruise_mps is too near its stall at {stall:.0} m/s")),
        () => {}
    }
    spec
}

fn read_body(body: &Layers, usual_length_m: f32) -> Body {
    Body {
        empty_kg: body.number("empty_kg", 200.0..=20_000.0),
        length_m: body.number_or("length_m", 3.0..=15.0, usual_length_m.min(15.0)),
        toughness: body.number("toughness", 1.0..=1000.0),
        max_g: body.number("max_g", 3.0..=12.0),
        min_g: body.number("min_g", -8.0..=-1.0),
    }
}

fn read_wing(wing: &Layers) -> Wing {
    let area_m2 = wing.number("area_m2", 5.0..=80.0);
    Wing {
        span_m: wing.number_or("span_m", 5.0..=18.0, (5.8 * area_m2).sqrt().clamp(5.0, 18.0)),
        area_m2,
        lift_slope: wing.number("lift_slope", 3.0..=6.5),
        lift_at_zero: wing.number("lift_at_zero", 0.0..=0.6),
        stall_deg: wing.number("stall_deg", 10.0..=25.0),
        efficiency: wing.number("efficiency", 0.5..=1.6),
        flap_lift: wing.number("flap_lift", 0.0..=1.0),
        side_force: wing.number("side_force", 0.2..=3.0),
    }
}

fn read_engine(engine: &Layers, body: &Body) -> Engine {
    Engine {
        power_kw: engine.number("power_kw", 20.0..=6000.0),
        propeller_efficiency: engine.number("propeller_efficiency", 0.3..=1.0),
        static_speed_mps: engine.number("static_speed_mps", 10.0..=80.0),
        fuel_kg: engine.number_or("fuel_kg", 10.0..=5000.0, (0.11 * body.empty_kg).round()),
        endurance_min: engine.number("endurance_min", 10.0..=600.0),
    }
}

fn read_handling(handling: &Layers, usual_cruise_mps: f32) -> Handling {
    Handling {
        cruise_mps: handling.number_or("cruise_mps", 25.0..=180.0, usual_cruise_mps),
        pitch_hz: handling.number("pitch_hz", 0.5..=2.0),
        yaw_hz: handling.number("yaw_hz", 0.3..=2.0),
        damping: handling.number("damping", 0.3..=2.0),
        roll_deg_s: handling.number("roll_deg_s", 30.0..=400.0),
        roll_lag_s: handling.number("roll_lag_s", 0.05..=0.6),
        rudder_deg: handling.number("rudder_deg", 2.0..=25.0),
    }
}

/// The aircraft that it is like, and how many times larger it is.
type Pattern<'a> = Option<(&'a AircraftSpec, f32)>;

fn read_gear(gear: &Layers, pattern: Pattern) -> Gear {
    // Long springs on a narrow track would let it lean over in every corner.
    let shortened = pattern.filter(|it| it.1 < 1.0).map(|(like, scale)| (like.gear.travel_m * scale).max(0.06));
    let travel_m = gear.number_like("travel_m", 0.08..=0.4, shortened);
    let wheel = |key, of: fn(&Gear) -> Vec3| {
        let own = gear.get(key).and_then(|it| it.vector(PLACE_M));
        // It stands as the one that it is like does, whatever its springs.
        let scaled = |(like, scale): (&AircraftSpec, f32)| {
            let at = (of(&like.gear) + Vec3::Z * like.gear.travel_m) * scale - Vec3::Z * travel_m;
            // A small aircraft tips more quickly, and soft springs let it lean, so both need a wider track.
            let left = (at.y / scale.min(1.0).sqrt()).max(2.0 * (travel_m * -at.z).sqrt());
            if at.y > 0.0 { at.with_y(left) } else { at }
        };
        own.or(pattern.map(scaled)).unwrap_or_default()
    };
    let (main_wheel, steering_wheel) =
        (wheel("main_wheel", |it| it.main_wheel), wheel("steering_wheel", |it| it.steering_wheel));
    let stands =
        main_wheel.x * steering_wheel.x < 0.0 && main_wheel.y > 0.3 && main_wheel.z < -0.65 && steering_wheel.z < 0.0;
    if !stands {
        gear.fault("to stand, it needs main_wheel out to the left and well below, and steering_wheel below and at the other end");
    }
    Gear {
        retracts: gear.switch("retracts").or(pattern.map(|it| it.0.gear.retracts)).unwrap_or(true),
        main_wheel,
        steering_wheel,
        travel_m,
        max_sink_mps: gear.number("max_sink_mps", 2.0..=20.0),
        brake_grip: gear.number("brake_grip", 0.1..=0.8),
        steer_deg: gear.number("steer_deg", 15.0..=60.0),
    }
}

fn read_guns(guns: &Layers, pattern: Pattern) -> Guns {
    let usual_muzzles = pattern.map(|(like, scale)| like.guns.muzzles.iter().map(|&it| it * scale).collect());
    Guns {
        muzzles: guns
            .get("muzzles")
            .and_then(|it| it.each(1..=12, |it| it.vector(PLACE_M)))
            .or(usual_muzzles)
            .unwrap_or_default(),
        rounds: guns
            .get("rounds")
            .and_then(|it| it.whole(1..=100_000))
            .or(pattern.map(|it| it.0.guns.rounds))
            .unwrap_or(1),
        rounds_per_s: guns.number_like("rounds_per_s", 0.5..=60.0, pattern.map(|it| it.0.guns.rounds_per_s)),
        muzzle_mps: guns.number_like("muzzle_mps", 300.0..=1200.0, pattern.map(|it| it.0.guns.muzzle_mps)),
        damage: guns.number_like("damage", 0.01..=100.0, pattern.map(|it| it.0.guns.damage)),
        spread_mrad: guns.number_like("spread_mrad", 0.0..=50.0, pattern.map(|it| it.0.guns.spread_mrad)),
    }
}

fn read_gunner(gunner: &Layers) -> Gunner {
    Gunner {
        place: gunner.get("place").and_then(|it| it.vector(PLACE_M)).unwrap_or_default(),
        rounds: gunner.whole("rounds", 0..=10_000),
    }
}

fn read_bombs(bombs: &Layers) -> Bombs {
    Bombs {
        racks: bombs.get("racks").and_then(|it| it.each(0..=24, |it| it.vector(PLACE_M))).unwrap_or_default(),
        mass_kg: bombs.number("mass_kg", 1.0..=2000.0),
        drag_m2: bombs.number("drag_m2", 0.0..=0.5),
        blast_m: bombs.number("blast_m", 5.0..=150.0),
    }
}
