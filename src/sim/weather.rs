//! The weather at one moment: its clouds, its rain, how far a pilot sees, and its wind.
//!
//! It is a function of the rules, the seed and the tick, so nothing of it is stored, and a replay has the same.

use glam::{Vec3, vec3};

use super::{TICK_S, TICKS_PER_S};
use crate::assets::Weather;
use crate::math::noise::wave;
use crate::math::{hash, lerp, ramp, smoothstep};

/// In a war each spell of weather lasts this long, and the next comes on in the last fifth of it.
const SPELL_TICKS: u64 = 900 * TICKS_PER_S as u64;
const SPELLS: [Weather; 12] = {
    use Weather::{Clear, Cloudy, Fog, Overcast, Rain, Storm};
    [Clear, Clear, Clear, Cloudy, Cloudy, Cloudy, Cloudy, Overcast, Overcast, Rain, Storm, Fog]
};

/// Each runs from 0 to 1, unless it has a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    pub cumulus: f32,
    pub overcast: f32,
    pub rain: f32,
    pub thunder: f32,
    pub fog: f32,
    /// The country's own breeze is multiplied by this at every height.
    breeze: f32,
    /// The wind aloft is this much stronger than at the ground.
    pub gale_mps: f32,
    pub gusts_mps: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self::of(Weather::default())
    }
}

impl Conditions {
    /// An overcast lies between these heights, which no land reaches.
    pub const DECK_M: (f32, f32) = (1600.0, 1850.0);
    /// Fog is thickest at the sea, and thins out to nothing at this height.
    pub const FOG_TOP_M: f32 = 520.0;

    pub fn of(weather: Weather) -> Self {
        Self::from_row(Self::row(weather))
    }

    fn row(weather: Weather) -> [f32; 8] {
        match weather {
            Weather::Clear => [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Weather::Cloudy => [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Weather::Overcast => [0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 3.0, 0.7],
            Weather::Rain => [0.0, 1.0, 0.6, 0.0, 0.0, 1.15, 6.0, 1.6],
            Weather::Storm => [0.0, 1.0, 1.0, 1.0, 0.0, 1.35, 11.0, 3.6],
            Weather::Fog => [0.0, 0.0, 0.0, 0.0, 1.0, 0.4, 0.0, 0.0],
        }
    }

    fn from_row([cumulus, overcast, rain, thunder, fog, breeze, gale_mps, gusts_mps]: [f32; 8]) -> Self {
        Self { cumulus, overcast, rain, thunder, fog, breeze, gale_mps, gusts_mps }
    }

    /// The weather of a war that began with `first`.
    pub fn changing(first: Weather, seed: u64, tick: u64) -> Self {
        let spell = |number: u64| match number {
            0 => first,
            _ => SPELLS[hash(seed as u32, number as i32, 0) as usize % SPELLS.len()],
        };
        let [now, next] = [0, 1].map(|it| Self::row(spell(tick / SPELL_TICKS + it)));
        let share = smoothstep(0.8, 1.0, (tick % SPELL_TICKS) as f32 / SPELL_TICKS as f32);
        Self::from_row(std::array::from_fn(|it| lerp(now[it], next[it], share)))
    }

    /// Whether the wind is the same at every height and moment.
    pub fn is_steady(&self) -> bool {
        self.gale_mps + self.gusts_mps == 0.0
    }

    /// The wind without its gusts, at a height above the ground, in a country with this `breeze`.
    pub fn wind(&self, breeze: Vec3, height: f32) -> Vec3 {
        let aloft = if self.is_steady() {
            Vec3::ZERO
        } else {
            breeze.normalize_or_zero() * self.gale_mps * ramp(10.0, 400.0, height)
        };
        breeze * self.breeze + aloft
    }

    /// Gusts are waves in the air, some hundreds of metres long, and turbulence is shorter ones. The ground damps both.
    pub fn gust(&self, at: Vec3, height: f32, tick: u64) -> Vec3 {
        // Every wave goes round a whole number of times in an hour, so the clock can wrap and stay precise.
        let seconds = (tick % (3600 * u64::from(TICKS_PER_S))) as f32 * TICK_S;
        let swell = |across: Vec3, hertz: f32| wave(at.dot(across) / 1000.0 + seconds * hertz);
        let east = swell(vec3(1.9, 0.8, 2.0), 0.09) + 0.4 * swell(vec3(-5.3, 9.1, 7.0), 0.31);
        let north = swell(vec3(-0.7, 2.3, -1.5), 0.07) + 0.4 * swell(vec3(10.7, 4.1, -6.0), 0.27);
        let up = 0.5 * swell(vec3(2.9, -2.1, 1.0), 0.11) + 0.3 * swell(vec3(-11.3, -7.9, 3.0), 0.43);
        vec3(east, north, up * ramp(5.0, 120.0, height))
            * (0.7 * self.gusts_mps * lerp(0.25, 1.0, ramp(0.0, 200.0, height)))
    }

    /// The share of their usual range at which pilots at these two heights see each other.
    pub fn visibility(&self, one: f32, other: f32) -> f32 {
        let (low, high) = (one.min(other), one.max(other));
        if self.overcast > 0.5 && high > Self::DECK_M.0 {
            return f32::from(low > Self::DECK_M.1);
        }
        (1.0 - 0.4 * self.rain) * (1.0 - 0.7 * self.fog * ramp(Self::FOG_TOP_M, 0.4 * Self::FOG_TOP_M, low))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wars_weather_begins_as_asked_changes_without_a_jump_and_comes_in_every_kind() {
        let seconds: Vec<_> = (0..72_000).map(|it| Conditions::changing(Weather::Fog, 3, 60 * it)).collect();
        assert_eq!(seconds[0], Conditions::of(Weather::Fog));
        assert!(
            seconds
                .windows(2)
                .all(|it| (it[0].gale_mps - it[1].gale_mps).abs() < 0.1 && (it[0].fog - it[1].fog).abs() < 0.01)
        );
        assert!(Weather::ALL.iter().all(|&it| seconds.contains(&Conditions::of(it))));
    }

    #[test]
    fn gusts_average_out_and_are_gentle_at_the_ground() {
        let storm = Conditions::of(Weather::Storm);
        let gusts = |height| (0..20_000).map(move |it| storm.gust(Vec3::ZERO, height, 10 * it));
        let strongest = |height| gusts(height).map(Vec3::length).fold(0.0, f32::max);
        assert!((gusts(500.0).sum::<Vec3>() / 20_000.0).length() < 0.05);
        assert!(strongest(500.0) > 4.0 && strongest(0.0) < 1.5);
    }
}
