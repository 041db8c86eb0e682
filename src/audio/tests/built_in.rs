//! The built-in sounds themselves.

use std::sync::LazyLock;

use super::*;

use crate::audio::sounds::{Sound, Spec};

const LOOPS: [Sound; 17] = {
    use Sound::*;
    [
        Engine,
        Idle,
        Cabin,
        Guns,
        BombWhistle,
        Fire,
        Wind,
        Buffet,
        GearMotor,
        FlapMotor,
        Rolling,
        StallWarning,
        PullUpWarning,
        Lark,
        Gale,
        Rain,
        Theme,
    ]
};

static SPECS: LazyLock<Vec<Spec>> = LazyLock::new(specs);

fn loops(spec: &Spec) -> bool {
    LOOPS.iter().any(|it| SPECS[*it as usize].files == spec.files)
}

#[test]
fn every_file_is_used_and_all_fit_in_eight_megabytes() {
    assert_eq!(built_in_sounds().len(), Bank::built_in().clips.len());
    assert!(built_in_sounds().values().map(|it| it.len()).sum::<usize>() < 8_000_000);
}

#[test]
fn each_type_has_its_own_files_and_every_one_shot_a_range_of_pitch() {
    for sound in [Sound::Engine, Sound::Idle, Sound::Guns] {
        let specs = specs();
        let types: Vec<_> = specs[sound as usize].files.iter().map(|name| name.split_once('_').unwrap().1).collect();
        assert_eq!(types, AircraftType::ALL.iter().map(|it| it.file_stem()).collect::<Vec<_>>());
    }
    for spec in specs().iter() {
        let is_music = ["victory", "defeat"].contains(&&*spec.files[0]);
        assert!(loops(spec) || is_music || (0.5 < spec.pitch[0] && spec.pitch[0] < spec.pitch[1]), "{:?}", spec.files);
        assert!(0.0 < spec.gain && spec.gain <= 1.0 && spec.full_m <= 0.5 * spec.reach_m, "{:?}", spec.files);
    }
}

#[test]
fn loops_have_no_seam_and_one_shots_end_at_rest() {
    for clip in Bank::built_in().clips {
        let samples: Vec<f32> = clip.recording.samples.iter().map(|&it| f32::from(it) / 32_768.0).collect();
        let (name, last) = (&clip.name, samples.len() - 1);
        assert!((0.2..0.99).contains(&clip.peak_after(0.0)), "{name}");
        assert!((samples.iter().sum::<f32>() / last as f32).abs() < 0.005, "{name} is off centre");
        if SPECS.iter().any(|spec| loops(spec) && spec.files.contains(name)) {
            let bend = |it: &[f32]| (it[0] - 2.0 * it[1] + it[2]).abs();
            let seam = bend(&[samples[last - 1], samples[last], samples[0]]).max(bend(&[
                samples[last],
                samples[0],
                samples[1],
            ]));
            let sharper = samples.windows(3).filter(|it| bend(it) >= seam).count();
            assert!(sharper > last / 100, "{name}: only {sharper} bends are as sharp as its seam");
        } else {
            assert!(samples[0].abs() < 0.03 && samples[last].abs() < 0.001, "{name}");
        }
    }
}
