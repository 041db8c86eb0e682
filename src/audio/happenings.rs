//! What each event and cue sounds like, and the things about the country that go on sounding.

use glam::{Vec3, vec3};
use rand::RngExt;

use super::Hearing;
use super::chorus::{Call, Chorus, Playing};
use super::ear::Place;
use super::shots::Shots;
use super::sounds::Sound;
use crate::math::{hash, lerp, ramp};
use crate::sim::{AircraftId, Event};
use crate::view::{Cue, Grave, blast_m};

/// A wreck slides if it comes in at least this fast, and no more steeply than this.
const SLIDE_MPS: f32 = 12.0;
const SLIDE_SLOPE: f32 = 0.3;
const MOO_EVERY_S: f32 = 22.0;
/// More cows than this make no more noise.
const HERD: usize = 5;

pub fn react(event: Event, hearing: &Hearing, shots: &mut Shots) {
    let snapshot = hearing.snapshot;
    match event {
        Event::Hit { victim, at, .. } | Event::GroundHit { victim, at, .. } => {
            if let Some(call) = hit(victim, at, hearing) {
                shots.play(call);
            }
        }
        Event::Ricochet { at, water, .. } => {
            shots.play(if water { Sound::Plop } else { Sound::Ricochet }.at(Place::Still(at)));
        }
        Event::BombDropped { by, .. } => shots.play(Sound::BombRelease.at(Place::On(by, Vec3::NEG_Z))),
        Event::BombBurst { at, water, .. } => {
            shots.play(if water { Sound::Splash } else { Sound::BombBlast }.at(Place::Still(at)));
        }
        Event::TargetDestroyed { target, .. } | Event::TargetShelled { target, .. } => {
            if let Some(target) = snapshot.targets.get(target.index()) {
                shots.play(explosion(target.position, blast_m(target)));
            }
        }
        Event::ZeppelinDown { at, .. } if Grave::at(at, hearing.snapshot.terrain()) == Grave::Water => {
            shots.play(Sound::Splash.at(Place::Still(at)).pitch(0.7))
        }
        Event::ZeppelinDown { at, .. } => shots.play(explosion(at, 40.0)),
        Event::FlakBurst { at } => shots.play(explosion(at, 5.0)),
        Event::ShellBurst { at } => shots.play(explosion(at, 3.0)),
        Event::GroundFired { at, cannon, .. } => {
            shots.play(if cannon { Sound::TankGun } else { Sound::GroundGun }.at(Place::Still(at)))
        }
        Event::TargetHit { at, .. } => shots.play(Sound::Ricochet.at(Place::Still(at))),
        Event::Lost { aircraft, .. } => {
            if let Some(falling) = snapshot.aircraft.get(aircraft.index()).filter(|it| it.shows()) {
                shots.play(Sound::Bang.at(Place::Still(falling.pose.position)));
            }
        }
        Event::Wrecked { at, velocity, .. } => wreck(Grave::at(at, hearing.snapshot.terrain()), at, velocity, shots),
        _ => {}
    }
}

fn wreck(grave: Grave, at: Vec3, velocity: Vec3, shots: &mut Shots) {
    let (place, speed) = (Place::Still(at), velocity.length());
    match grave {
        Grave::Water => shots.play(Sound::Splash.at(place)),
        Grave::Land if speed > SLIDE_MPS && velocity.z.abs() < SLIDE_SLOPE * speed => {
            shots.play(Sound::Explosion.at(place).gain(0.55));
            shots.play(Sound::Scrape.at(place));
        }
        Grave::Land | Grave::Air => shots.play(Sound::Explosion.at(place)),
    }
}

pub fn sing(chorus: &mut Chorus) {
    let snapshot = chorus.hearing.snapshot;
    for blaze in chorus.hearing.blazes.iter().filter(|it| it.until > snapshot.seconds) {
        let fire =
            Sound::Fire.at(Place::Still(blaze.at)).gain(ramp(0.0, 20.0, (blaze.until - snapshot.seconds) as f32));
        chorus.add(fire, 0, hash(0, blaze.at.x as i32, blaze.at.y as i32) as usize, Playing::Drone);
    }
    let within_reach = |at| chorus.ear.distance(at) < chorus.bank.spec(Sound::BombWhistle).reach_m;
    let bombs: Vec<_> = snapshot.bombs.iter().filter(|bomb| within_reach(bomb.position)).collect();
    for (index, bomb) in bombs.iter().enumerate() {
        // Bombs have no names, so each goes by its place in its aircraft's stick.
        let in_stick = bombs[..index].iter().filter(|it| it.by == bomb.by).count();
        let (place, sink) = (Place::Moving { at: bomb.position, velocity: bomb.velocity }, -bomb.velocity.z);
        let whistle = Sound::BombWhistle.at(place).gain(ramp(4.0, 30.0, sink));
        let number = hash(0, bomb.by.index() as i32, in_stick as i32) as usize;
        chorus.add(whistle.pitch(lerp(1.3, 0.55, ramp(0.0, 130.0, sink))), 0, number, Playing::Drone);
    }
}

pub fn cued(cue: Cue) -> Call {
    match cue {
        Cue::Radio => Sound::Radio.at(Place::Head),
        Cue::Cash => Sound::Cash.at(Place::Head),
        Cue::Cost => Sound::Cost.at(Place::Head),
        Cue::Applause => Sound::Applause.at(Place::Head),
        Cue::HitConfirmed => Sound::HitConfirmed.at(Place::Head),
        Cue::MenuMove => Sound::MenuMove.at(Place::Head),
        Cue::Victory => Sound::Victory.at(Place::Head),
        Cue::Defeat => Sound::Defeat.at(Place::Head),
        Cue::MenuChoose => Sound::MenuChoose.at(Place::Head),
        Cue::MenuKnock(strength) => Sound::MenuKnock.at(Place::Head).gain(strength),
    }
}

pub fn moo(cows: &[Vec3], step_s: f32, shots: &mut Shots) {
    if shots.random.random::<f32>() < cows.len().min(HERD) as f32 * step_s / MOO_EVERY_S {
        let cow = cows[shots.random.random_range(0..cows.len())];
        shots.play(Sound::Moo.at(Place::Still(cow)));
    }
}

fn hit(victim: AircraftId, at: Vec3, hearing: &Hearing) -> Option<Call> {
    let aircraft = hearing.snapshot.aircraft.get(victim.index())?;
    // The aircraft has flown on since, so only the side can be trusted.
    let side = aircraft.pose.to_local(at).y.clamp(-5.0, 5.0);
    let gain = if Some(victim) == hearing.subject { 1.0 } else { 0.6 };
    Some(Sound::Hit.at(Place::On(victim, vec3(0.0, side, 0.0))).gain(gain))
}

/// The bigger, the deeper.
fn explosion(at: Vec3, size_m: f32) -> Call {
    if size_m < 5.0 {
        return Sound::Bang.at(Place::Still(at));
    }
    Sound::Explosion.at(Place::Still(at)).pitch(lerp(1.05, 0.62, ramp(5.0, 40.0, size_m)))
}
