use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{fs, io};

use super::records::{Records, Shame};
use super::save::{Encoded, Extras, Opened};
use super::*;
use crate::assets::Content;
use crate::battle::{Battle, Mode, Setup};
use crate::platform::disk;
use crate::session::Session;

/// The `number` is kept as the game's career.
fn write(folders: &Folders, number: u32, slot: Option<&save::Slot>) -> save::Slot {
    static GAME: Mutex<LazyLock<Session>> = Mutex::new(LazyLock::new(|| {
        Session::new(Battle::new(&Setup { drones: 1, tanks: 0, ..Setup::new(Mode::KillEmAll, 1) }))
    }));
    let encoded =
        Encoded::of(&GAME.lock().unwrap(), &Extras { career: number.into(), ..Extras::default() }, true).unwrap();
    encoded.write(folders, slot).unwrap()
}

fn number_in(path: &Path) -> anyhow::Result<u32> {
    Ok(Opened::read(&*disk(), path)?.resume(&Content::built_in())?.extras.career as u32)
}

/// What each save holds, in order.
fn saved_numbers(folders: &Folders) -> Vec<u32> {
    let mut numbers: Vec<u32> = save::files(folders).into_iter().filter_map(|it| number_in(&it.0).ok()).collect();
    numbers.sort();
    numbers
}

fn home() -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    fs::create_dir(&folders.data).unwrap();
    (home, folders)
}

fn hall(records: &Records) -> Vec<(&str, i32)> {
    records.hall.iter().map(|it| (&*it.name, it.score)).collect()
}

#[test]
fn the_last_good_file_stands_during_a_write_and_after_one_that_fails() {
    let (_home, folders) = home();
    let path = folders.data.join("a.save");
    disk().write(&path, |file| file.write_all(b"good")).unwrap();
    let failure = disk().write(&path, |file| {
        file.write_all(&[0; 100_000])?;
        assert_eq!(fs::read(&path)?, b"good", "a kill at this moment");
        assert!(!cfg!(target_os = "linux") || fs::read_dir(&folders.data)?.count() == 1, "and it leaves nothing");
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(format!("{:#}", failure.unwrap_err()).contains("a.save"));
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folders.data).unwrap().count()), (b"good".into(), 1));
}

#[test]
fn any_cut_or_changed_bit_in_a_save_is_noticed_or_harmless() {
    let (_home, folders) = home();

    let path = write(&folders, 7, None).path;
    let good = fs::read(&path).unwrap();
    for index in (0..40).chain((40..good.len()).step_by(997)).chain(good.len() - 12..good.len()) {
        let mut flipped = good.clone();
        flipped[index] ^= 1 << (index % 8);
        for bytes in [&good[..index], &flipped] {
            fs::write(&path, bytes).unwrap();
            if let Ok(read) = number_in(&path) {
                assert!(read == 7 && bytes.len() == good.len(), "byte {index}");
            }
        }
    }
}

#[test]
fn a_damaged_or_newer_save_is_reported_and_never_replaced_or_removed() {
    for (bytes, reason) in [("fachoda save 3\n...", "newer"), ("fachoda save 1\n...", "damaged"), ("", "damaged")] {
        let (_home, folders) = home();
        let damaged = write(&folders, 1, None);
        fs::write(&damaged.path, bytes).unwrap();
        assert!(save::list(&folders)[0].summary.as_ref().unwrap_err().contains(reason));
        let first = write(&folders, 2, Some(&damaged));
        let second = write(&folders, 3, Some(&first));
        assert!(first.path == second.path && saved_numbers(&folders) == [3]);
        [damaged.clone(), second].into_iter().for_each(|it| it.remove(&folders));
        assert_eq!((&*fs::read_to_string(&damaged.path).unwrap(), save::list(&folders).len()), (bytes, 1));
    }
}

#[test]
fn two_games_opened_from_one_save_both_keep_their_progress() {
    let (_home, folders) = home();
    let path = write(&folders, 1, None).path;
    let [one, other] = [(); 2].map(|()| Opened::read(&*disk(), &path).unwrap().slot.unwrap());
    let one = write(&folders, 10, Some(&one));
    other.clone().remove(&folders);
    let other = write(&folders, 2, Some(&other));
    assert_eq!(saved_numbers(&folders), [2, 10]);
    write(&folders, 11, Some(&one));
    write(&folders, 3, Some(&other));
    assert_eq!(saved_numbers(&folders), [3, 11]);
}

#[test]
fn a_copy_that_the_player_named_is_never_replaced() {
    let (_home, folders) = home();
    let path = write(&folders, 1, None).path;
    for (name, is_replaced) in [("backup", false), ("battle-auto (copy)", false), ("campaign-17-auto-2", true)] {
        let copy = path.with_file_name(format!("{name}.save"));
        fs::copy(&path, &copy).unwrap();
        assert_eq!(Opened::read(&*disk(), &copy).unwrap().slot.is_some(), is_replaced, "{name}");
    }
}

#[test]
fn games_that_write_at_the_same_moment_lose_no_save_and_no_record() {
    let (_home, folders) = home();
    std::thread::scope(|scope| {
        for game in 0..4_u32 {
            let folders = &folders;
            scope.spawn(move || {
                for number in 5 * game..5 * game + 5 {
                    write(folders, number, None);
                    Records::change(folders, |it| it.note_win(&number.to_string(), 1)).unwrap();
                }
            });
        }
    });
    assert_eq!(saved_numbers(&folders), Vec::from_iter(0..20));
    assert_eq!(Records::open(&folders, &mut Vec::new()).missions.len(), 20);
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_mode_and_a_link_stays_a_link() {
    use std::os::unix::fs::PermissionsExt;
    let (_home, folders) = home();
    let [path, link] = ["file", "link"].map(|it| folders.data.join(it));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    disk().write(&link, |file| file.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && fs::read(&path).unwrap() == b"new");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn damaged_or_newer_records_are_left_alone_and_new_scores_are_still_kept() {
    for (text, reason) in [("version = 3\nmedals = 3", "newer"), ("version = 1\nhall = [", "line 2")] {
        let ((_home, folders), mut complaints) = (home(), Vec::new());
        fs::write(folders.data.join("records.toml"), text).unwrap();
        Records::change(&folders, |it| it.note_win("ace", 90)).unwrap();
        assert_eq!(Records::open(&folders, &mut complaints).missions["ace"], 90);
        assert!(complaints.len() == 1 && complaints[0].contains(reason), "{complaints:?}");
        assert_eq!(fs::read_to_string(folders.data.join("records.toml")).unwrap(), text);
    }
}

#[test]
fn the_hall_keeps_the_thirteen_highest_and_names_stay_text() {
    let ((_home, folders), name) = (home(), "\"]\n[x] {yes} é");
    for score in (0..20).map(|it| it * 7 % 20) {
        Records::change(&folders, |it| _ = it.enter(Shame { name: name.into(), score, career: None })).unwrap();
    }
    assert_eq!(hall(&Records::open(&folders, &mut Vec::new())), (7..20).rev().map(|it| (name, it)).collect::<Vec<_>>());
}

#[test]
fn the_original_games_scores_are_imported_once_and_left_unchanged() {
    let ((home, folders), mut bytes) = (home(), vec![0; 13 * 36]);
    bytes[..15].copy_from_slice(b"\x10\x27\0\0Ren\xe9\0rubble");
    bytes[36..72].copy_from_slice(b"\x05\0\0\0a name of thirty letters, no 0..");
    let path = home.path().join(".fachoda-highscores");
    fs::write(&path, &bytes).unwrap();
    for _ in 0..2 {
        assert_eq!(
            hall(&Records::open(&folders, &mut Vec::new())),
            [("René", 10_000), ("a name of thirty letters, no", 5)]
        );
    }
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn records_of_format_1_open_whole() {
    let (_home, folders) = home();
    fs::write(folders.data.join("records.toml"), include_str!("../../tests/fixtures/records-1.toml")).unwrap();
    let records = Records::open(&folders, &mut Vec::new());
    assert_eq!((hall(&records), records.missions["take-off"]), (vec![("Zoé", 6400), ("Nobody", 900)], 74));
}

#[test]
fn records_of_format_2_open_whole() {
    let (_home, folders) = home();
    fs::write(folders.data.join("records.toml"), include_str!("../../tests/fixtures/records-2.toml")).unwrap();
    let Records { careers, medals, missions, .. } = Records::open(&folders, &mut Vec::new());
    assert_eq!((careers[0].name.as_str(), careers[0].score), ("Zoé", 3800));
    assert_eq!((medals["take-off"], missions["take-off"]), ([2, 2, 0], 67));
}
