//! The real way in, through OpenAL's wave writer. OpenAL reads its settings once, from the
//! environment, so each test runs itself again in a process of its own.
#![cfg(target_os = "linux")]

use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use super::*;

const OUTPUT: &str = "FACHODA_TEST_OUTPUT";

/// In the second process, the file that OpenAL will write. In the first, nothing, once the second has passed.
fn wave_file(test: &str) -> Option<PathBuf> {
    if let Some(path) = env::var_os(OUTPUT) {
        return Some(path.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let (settings, output) = (folder.path().join("alsoft.conf"), folder.path().join("output.wav"));
    fs::write(&settings, format!("[general]\nsample-type = int16\n[wave]\nfile = {}\n", output.display())).unwrap();
    let mut again = Command::new(env::current_exe().unwrap());
    again.args([test, "--ignored"]).env(OUTPUT, output).env("ALSOFT_CONF", settings).env("ALSOFT_DRIVERS", "wave");
    let report = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
    None
}

fn play_until(studio: &mut Studio, done: impl Fn(&Studio) -> bool) {
    for _ in 0..30_000 {
        studio.coast();
        studio.hear();
        if done(studio) {
            return;
        }
        thread::sleep(Duration::from_millis(2));
    }
    panic!("it never happened");
}

#[test]
#[ignore = "needs OpenAL"]
fn without_a_device_one_line_says_so_and_one_that_comes_later_is_used() {
    let Some(path) = wave_file("without_a_device_one_line_says_so") else { return };
    fs::create_dir(&path).unwrap();
    let mut studio =
        Studio::of(Audio::open(&Files::default(), &built_in_sounds(), None).unwrap().0).aboard(AircraftType::Corsair);
    let Some(News::Silent(line)) = studio.audio.take_news() else { panic!("nothing was said") };
    assert!(line.contains("no device") && !line.contains('\n'), "{line}");
    play_until(&mut studio, |it| matches!(it.audio.output, Output::Lost { wait_s, .. } if wait_s > FIRST_RETRY_S));
    assert_eq!(studio.audio.take_news(), None);

    fs::remove_dir(&path).unwrap();
    play_until(&mut studio, |_| fs::metadata(&path).is_ok_and(|it| it.len() > 100_000));
    assert_eq!(studio.audio.take_news(), Some(News::Restored));
}

#[test]
#[ignore = "needs OpenAL"]
fn the_sound_returns_after_the_device_goes_away() {
    let Some(path) = wave_file("the_sound_returns_after_the_device_goes_away") else { return };
    // The device is a pipe, and is unplugged when its reader leaves.
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let pipe = path.clone();
    let reader = thread::spawn(move || {
        fs::File::open(&pipe).unwrap().read_exact(&mut [0; 20_000]).unwrap();
        fs::remove_file(&pipe).unwrap();
        fs::create_dir(&pipe).unwrap();
    });
    let mut studio =
        Studio::of(Audio::open(&Files::default(), &built_in_sounds(), None).unwrap().0).aboard(AircraftType::Corsair);
    reader.join().unwrap();
    play_until(&mut studio, |it| matches!(it.audio.output, Output::Lost { wait_s, .. } if wait_s > FIRST_RETRY_S));

    fs::remove_dir(&path).unwrap();
    play_until(&mut studio, |_| fs::metadata(&path).is_ok_and(|it| it.len() > 100_000));
    drop(studio);
    let recording = wav::decode(&fs::read(&path).unwrap()).unwrap();
    assert!(recording.samples.iter().any(|&it| it > 2000));
}
