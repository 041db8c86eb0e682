//! Makes every sound of the game from nothing, the same each time.
//!
//! `cargo run --release --no-default-features --example synthesise [FOLDER]` writes them to `sounds/`, or to the folder.

mod airframe;
mod blasts;
mod engines;
mod filters;
mod guns;
mod master;
mod music;
mod signals;
mod voices;
mod wave;
mod weather;

use std::hash::Hasher;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;

use master::Band::{self, Full, Half};
use wave::{Random, Wave};

type Recipe = fn(&mut Random) -> Wave;

const SOUNDS: &[(&str, Band, Recipe)] = &[
    ("engine_dewoitine", Half, |random| engines::DEWOITINE.at_full_power(random)),
    ("engine_corsair", Half, |random| engines::CORSAIR.at_full_power(random)),
    ("engine_moshito", Half, |random| engines::MOSHITO.at_full_power(random)),
    ("engine_bogoplane", Half, |random| engines::BOGOPLANE.at_full_power(random)),
    ("engine_spitflame", Half, |random| engines::SPITFLAME.at_full_power(random)),
    ("engine_snophill", Half, |random| engines::SNOPHILL.at_full_power(random)),
    ("idle_dewoitine", Half, |random| engines::DEWOITINE.idling(random)),
    ("idle_corsair", Half, |random| engines::CORSAIR.idling(random)),
    ("idle_moshito", Half, |random| engines::MOSHITO.idling(random)),
    ("idle_bogoplane", Half, |random| engines::BOGOPLANE.idling(random)),
    ("idle_spitflame", Half, |random| engines::SPITFLAME.idling(random)),
    ("idle_snophill", Half, |random| engines::SNOPHILL.idling(random)),
    ("cabin", Half, engines::cabin),
    ("cough_1", Half, engines::cough),
    ("cough_2", Half, engines::cough),
    ("guns_dewoitine", Half, |random| guns::firing(2, 1.0, random)),
    ("guns_corsair", Half, |random| guns::firing(4, 1.25, random)),
    ("guns_moshito", Half, |random| guns::firing(4, 1.55, random)),
    ("guns_bogoplane", Half, |random| guns::firing(1, 1.9, random)),
    ("guns_spitflame", Half, |random| guns::firing(4, 0.92, random)),
    ("guns_snophill", Half, |random| guns::firing(1, 1.05, random)),
    ("gun_tail", Half, guns::tail),
    ("ground_gun", Half, guns::ground_gun),
    ("hit_1", Full, |random| guns::hit(520.0, 0.13, random)),
    ("hit_2", Full, |random| guns::hit(470.0, 0.15, random)),
    ("hit_3", Full, |random| guns::hit(575.0, 0.1, random)),
    ("hit_4", Full, |random| guns::hit(500.0, 0.08, random)),
    ("near_miss_1", Full, guns::near_miss),
    ("near_miss_2", Full, guns::near_miss),
    ("ricochet_1", Half, |random| guns::ricochet(3400.0, random)),
    ("ricochet_2", Half, |random| guns::ricochet(2500.0, random)),
    ("ricochet_3", Half, guns::thud),
    ("ricochet_4", Half, guns::thud),
    ("plop", Half, guns::plop),
    ("bang", Half, blasts::bang),
    ("explosion", Half, blasts::explosion),
    ("bomb_blast", Half, blasts::bomb_blast),
    ("splash", Half, blasts::splash),
    ("tank_gun", Half, blasts::tank_gun),
    ("bomb_whistle", Half, blasts::whistle),
    ("fire", Half, blasts::fire),
    ("scrape", Half, blasts::scrape),
    ("wind", Half, airframe::wind),
    ("buffet", Half, airframe::buffet),
    ("gear_motor", Half, airframe::gear_motor),
    ("flap_motor", Half, airframe::flap_motor),
    ("lock", Half, airframe::lock),
    ("bomb_release", Half, airframe::bomb_release),
    ("tyre_chirp", Half, airframe::tyre_chirp),
    ("touchdown", Half, airframe::touchdown),
    ("rolling", Half, airframe::rolling),
    ("moo_1", Half, |random| voices::moo(1.6, 140.0, random)),
    ("moo_2", Half, |random| voices::moo(1.1, 170.0, random)),
    ("applause", Half, voices::applause),
    ("radio_1", Half, voices::radio),
    ("radio_2", Half, voices::radio),
    ("stall_warning", Half, signals::stall_warning),
    ("pull_up_warning", Half, signals::pull_up_warning),
    ("cash", Full, signals::cash),
    ("cost", Full, signals::cost),
    ("hit_confirmed", Full, signals::hit_confirmed),
    ("menu_move", Full, signals::menu_move),
    ("menu_choose", Full, signals::menu_choose),
    ("menu_knock", Full, signals::menu_knock),
    ("lark", Half, weather::lark),
    ("gale", Half, weather::gale),
    ("rain", Half, weather::rain),
    ("thunder_1", Half, weather::thunder),
    ("thunder_2", Half, weather::thunder),
    ("foghorn", Half, weather::foghorn),
    ("theme", Half, music::theme),
    ("victory", Half, music::victory),
    ("defeat", Half, music::defeat),
];

fn main() -> Result<()> {
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/sounds");
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(|| built_in.into()));
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for &(name, band, recipe) in SOUNDS {
        // Seeded by name, so that a change to one sound leaves the others as they are.
        let mut seed = fnv::FnvHasher::default();
        seed.write(name.as_bytes());
        let (wave, path) = (recipe(&mut Random::seed_from_u64(seed.finish())), folder.join(format!("{name}.wav")));
        let figures = master::write(&wave, band, &path).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{name:18}{figures}");
    }
    Ok(())
}
