//! What each weather sounds like: larks on a clear day, wind under cloud, rain, thunder, and a foghorn.

use glam::Vec2;

use super::chorus::Chorus;
use super::ear::Place;
use super::shots::Shots;
use super::sounds::Sound;
use crate::math::{lerp, noise, ramp};
use crate::sim::Conditions;
use crate::view::Lightning;

/// The foghorn sounds once in this many seconds.
const FOGHORN_S: f64 = 19.0;

/// `world_s` has passed since the last frame.
pub fn sing(chorus: &mut Chorus, shots: &mut Shots, world_s: f32) {
    let (snapshot, ear) = (chorus.hearing.snapshot, chorus.hearing.camera.position);
    let (weather, height) = (snapshot.conditions(), snapshot.terrain().clearance(ear));
    let is_fine = (1.0 - weather.cumulus) * (1.0 - weather.fog);
    chorus
        .drone(Sound::Lark.at(Place::Head).gain(is_fine * ramp(120.0, 20.0, height) * ramp(0.0, 5.0, ear.z - height)));
    let gust = 0.8 + 0.2 * noise::wave((snapshot.seconds * 0.11).fract() as f32);
    chorus.drone(
        Sound::Gale
            .at(Place::Head)
            .gain(ramp(0.0, 11.0, weather.gale_mps) * gust)
            .pitch(lerp(0.7, 1.2, weather.rain) * gust),
    );
    // It drums on a canopy.
    let (closeness, pitch) = if chorus.hearing.aboard.is_some() { (1.0, 0.75) } else { (0.7, 1.0) };
    let rain = weather.rain * ramp(Conditions::DECK_M.1, Conditions::DECK_M.0, ear.z);
    chorus.drone(Sound::Rain.at(Place::Head).gain(rain * closeness).pitch(pitch));
    for strike in Lightning::recent(snapshot, ear.truncate()).filter(|it| it.age_s < world_s) {
        shots.play(Sound::Thunder.at(Place::Still(strike.ground.with_z(ear.z))));
    }
    if weather.fog > 0.5 && ((snapshot.seconds + 15.0) % FOGHORN_S) < world_s.into() {
        let seaward = ear.truncate().normalize_or(Vec2::X).extend(0.0);
        shots.play(Sound::Foghorn.at(Place::Still(ear + seaward * 600.0)).gain(ramp(
            Conditions::FOG_TOP_M,
            100.0,
            ear.z,
        )));
    }
}
