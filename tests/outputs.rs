//! What the commands do to the user's files, and what they do when a stream is closed.

#![cfg(unix)]

#[expect(dead_code, reason = "these tests decode no pictures")]
mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use common::fachoda;

const RECORD: &str = "soak --killemall --drone 8 --tank 0 --seconds 4 --record a.rec";

fn run(folder: &Path, words: &str) -> Output {
    fachoda(words).current_dir(folder).output().unwrap()
}

fn errors_of(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let writers = [
        ("shot --x 32 -o", "a.png"),
        ("soak --drone 1 --seconds 1 --plot", "a.png"),
        ("soak --drone 1 --seconds 1 --record", "b.rec"),
        ("export a.rec -o", "a.acmi"),
    ];
    assert!(run(folder, RECORD).status.success());
    fs::write(folder.join("notes.txt"), "title = \"mine\"").unwrap();
    for (words, own) in writers {
        assert!(run(folder, &format!("{words} {own}")).status.success());
        fs::set_permissions(folder.join(own), fs::Permissions::from_mode(0o640)).unwrap();
    }
    for (words, own) in writers {
        for name in ["notes.txt", "a.png", "b.rec", "a.acmi"] {
            let before = fs::read(folder.join(name)).unwrap();
            let output = run(folder, &format!("{words} {name}"));
            assert_eq!(output.status.success(), name == own, "{words} {name}");
            assert!(name == own || errors_of(&output).contains(name) && fs::read(folder.join(name)).unwrap() == before);
        }
        assert_eq!(folder.join(own).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert_eq!(names_in(folder), ["a.acmi", "a.png", "a.rec", "b.rec", "notes.txt"]);
}

#[test]
fn an_export_named_zip_acmi_is_a_zip_and_can_be_made_again() {
    let folder = tempfile::tempdir().unwrap();
    for words in [RECORD, "export a.rec -o a.zip.acmi", "export a.rec -o a.zip.acmi"] {
        assert!(run(folder.path(), words).status.success(), "{words}");
    }
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.path().join("a.zip.acmi")).unwrap()).unwrap();
    let text = std::io::read_to_string(zip.by_index(0).unwrap()).unwrap();
    assert_eq!(text.as_bytes(), run(folder.path(), "export a.rec -o -").stdout);
}

#[test]
fn a_dash_and_dev_stdout_are_standard_output_even_when_that_is_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, RECORD);
    for words in ["shot --x 32 -o", "export a.rec -o"] {
        run(folder, &format!("{words} made"));
        let made = fs::read(folder.join("made")).unwrap();
        for name in ["-", "/dev/stdout"] {
            assert_eq!(run(folder, &format!("{words} {name}")).stdout, made, "{words} {name}");
            fs::write(folder.join("log"), "before").unwrap();
            let log = fs::File::options().append(true).open(folder.join("log")).unwrap();
            fachoda(&format!("{words} {name}")).current_dir(folder).stdout(log).status().unwrap();
            assert_eq!(fs::read(folder.join("log")).unwrap(), [b"before", &made[..]].concat());
        }
        let left = fachoda(&format!("{words} -")).current_dir(folder).stdout(closed_pipe()).output().unwrap();
        assert!(left.status.success(), "{words}: {}", errors_of(&left));
        fs::remove_file(folder.join("made")).unwrap();
    }
    assert_eq!(run(folder, "soak --plot -").status.code(), Some(2));
    assert_eq!(names_in(folder), ["a.rec", "log"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_recording_that_fails_or_is_killed_keeps_the_old_one_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), RECORD);
    let old = fs::read(folder.path().join("a.rec")).unwrap();
    // Past the limit on a file's size, a write fails if the signal is ignored, and kills if it is not.
    for trap in ["trap '' XFSZ;", ""] {
        let script =
            format!("{trap} ulimit -f 400; exec \"$0\" soak --killemall --drone 90 --seconds 60 --record a.rec");
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_fachoda")]).current_dir(&folder).output().unwrap();
        assert!(!output.status.success() && (trap.is_empty() || errors_of(&output).contains("a.rec")));
        assert!(fs::read(folder.path().join("a.rec")).unwrap() == old && names_in(folder.path()) == ["a.rec"]);
    }
}

#[test]
fn a_run_whose_robot_never_starts_keeps_the_old_recording() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), RECORD);
    let old = fs::read(folder.path().join("a.rec")).unwrap();
    for words in ["soak --seconds 1 --robot ./typo --record a.rec", "duel ace exec:./typo --round 1 --record a.rec"] {
        assert!(errors_of(&run(folder.path(), words)).contains("a.rec is left as it was"), "{words}");
        assert!(fs::read(folder.path().join("a.rec")).unwrap() == old);
    }
}

#[test]
fn a_closed_stream_hides_no_failure_and_costs_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let line = String::from_utf8(run(folder.path(), "soak --drone 1 --seconds 1 --json").stdout).unwrap();
    let violation = r#""violations":[{"kind":"stuck","at_seconds":1.0,"aircraft":2,"detail":""}]"#;
    fs::write(folder.path().join("bad"), line.replace(r#""violations":[]"#, violation)).unwrap();
    fs::write(folder.path().join("good"), line).unwrap();
    for words in ["report bad", "check bad", "soak --drone 1 --seconds 1 --robot exit"] {
        let output = fachoda(words).current_dir(&folder).stdout(closed_pipe()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{words}");
    }
    for words in
        ["report good good", "soak --drone 1 --seconds 1 --seeds 1..2 --robot exit", "duel exec:exit ace --rounds 1"]
    {
        let open = run(folder.path(), words);
        let closed = fachoda(words).current_dir(&folder).stderr(closed_pipe()).output().unwrap();
        assert!(!open.stderr.is_empty() && (open.status, open.stdout) == (closed.status, closed.stdout), "{words}");
    }
}

#[test]
fn a_robots_command_goes_into_no_recording_export_or_soak_result() {
    let folder = tempfile::tempdir().unwrap();
    let robot = r#"KEY=hunter2 sh bot.sh --token hunter2"#;
    // It greets, answers once and ends, so that it both flies and forfeits.
    let script = r#"read a; echo '{"protocol":1}'; read a; echo '{"tick":0,"commands":[]}'; echo "$*" >&2"#;
    fs::write(folder.path().join("bot.sh"), script).unwrap();
    let soak = fachoda("soak --killemall --drone 4 --seconds 1 --json --record soak.rec --robot")
        .arg(robot)
        .current_dir(&folder)
        .output();
    fachoda("duel --round 1 --record duel.rec ace").arg(format!("exec:{robot}")).current_dir(&folder).output().unwrap();
    let mut texts = vec![soak.unwrap().stdout];
    for name in ["soak.rec", "duel.rec"] {
        texts.push(run(folder.path(), &format!("export {name} -o -")).stdout);
        // After the format's line, each gzip stream follows four bytes of length.
        let (file, mut unpacked) = (fs::read(folder.path().join(name)).unwrap(), Vec::new());
        let mut rest = &file["fachoda recording 2\n".len()..];
        while let Some((&length, after)) = rest.split_first_chunk().filter(|it| *it.0 != [0; 4]) {
            let (stream, after) = after.split_at(u32::from_le_bytes(length) as usize);
            std::io::copy(&mut flate2::read::GzDecoder::new(stream), &mut unpacked).unwrap();
            rest = after;
        }
        texts.push(unpacked);
    }
    for (number, text) in texts.iter().map(|it| String::from_utf8_lossy(it)).enumerate() {
        assert!(text.contains("bot.sh") && !text.contains("hunter2"), "text {number}");
    }
}
