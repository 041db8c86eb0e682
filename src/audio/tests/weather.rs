//! The weather and the music.

use super::*;
use crate::assets::Weather;

/// The listener stands this high over a runway.
fn out_in(weather: Weather, height: f32) -> Studio {
    let mut studio = Studio::new();
    studio.snapshot.setting =
        Snapshot::of(&Battle::new(&Setup { weather, drones: 1, tanks: 0, ..Setup::new(Mode::KillEmAll, 1) })).setting;
    studio.camera = camera_at(studio.snapshot.terrain().airfields()[0].centre + Vec3::Z * height);
    studio
}

#[test]
fn each_weather_has_its_own_sound_and_foul_weather_is_louder() {
    use Weather::*;
    let [clear, cloudy, overcast, rain, storm, fog] =
        [Clear, Cloudy, Overcast, Rain, Storm, Fog].map(|it| out_in(it, 5.0).record(20.0));
    assert!(cloudy.is_silent() && !clear.is_silent());
    assert!(overcast.rms() < rain.rms() && rain.rms() < storm.rms() && storm.peak() < 1.0);
    assert!(clear.brightness_hz() > 2.0 * overcast.brightness_hz(), "a lark sings higher than the wind");
    assert!(fog.between(0.0, 3.0).is_silent() && !fog.is_silent(), "only the foghorn sounds in fog");
}

#[test]
fn rain_is_not_heard_above_the_clouds() {
    let [below, above] = [1000.0, 2200.0].map(|it| out_in(Weather::Rain, it).record(2.0).after(0.5));
    assert!(above.brightness_hz() < 0.6 * below.brightness_hz() && above.rms() < below.rms());
}

#[test]
fn music_follows_its_own_volume_and_no_other() {
    let plays: [fn(&mut Studio); 3] =
        [|it| it.music = true, |it| it.cues.push(Cue::Victory), |it| it.cues.push(Cue::Defeat)];
    for play in plays {
        let [full, alone, off] = [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0)].map(|(others, music)| {
            let mut studio = Studio::new();
            studio.volumes = Volumes { master: 1.0, engines: others, effects: others, interface: others, music };
            play(&mut studio);
            studio.record(3.0)
        });
        assert!(full.rms() > 0.01 && measure::decibels(alone.rms() / full.rms()).abs() < 0.1 && off.is_silent());
    }
}
