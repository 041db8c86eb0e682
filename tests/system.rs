//! The game among other programs: a terminal, a desktop's launcher and apt.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

const GAME: &str = env!("CARGO_BIN_EXE_fachoda");

fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs Python"]
fn a_robot_that_prompts_on_the_terminal_forfeits_with_the_reason() {
    let on_a_terminal = "import pty, signal, sys; signal.alarm(90); pty.spawn(sys.argv[1:])";
    let duel = [GAME, "duel", "exec:read password </dev/tty", "rookie", "--rounds", "2"];
    let output = Command::new("python3").args(["-c", on_a_terminal]).args(duel).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("cannot open /dev/tty"), "{said}");
}

#[test]
#[ignore = "needs GLib's gio"]
fn the_desktop_entry_starts_the_game_from_any_folder() {
    for name in ["plain", "100% a=b $x \"'`\\"] {
        // A link cannot cross from one file system to another.
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = home.path().join(name).join("fachoda");
        fs::create_dir(program.parent().unwrap()).unwrap();
        fs::hard_link(GAME, &program).unwrap();
        let folders = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path()));
        assert!(Command::new(&program).arg("desktop").envs(folders).output().unwrap().status.success());
        fs::remove_file(&program).unwrap();
        write_script(&program, "echo started");
        let entry = home.path().join("applications/fachoda.desktop");
        let output = Command::new("gio").arg("launch").arg(entry).envs(folders).output().unwrap();
        assert_eq!(output.stdout, b"started\n", "{name}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn a_broken_repository_or_a_missing_sound_library_does_not_stop_the_game_from_starting() {
    let goes_on_without = |package: &str| {
        let stubs = tempfile::tempdir().unwrap();
        write_script(&stubs.path().join("dpkg-query"), "exit 1");
        write_script(&stubs.path().join("sudo"), r#"exec "$@""#);
        write_script(&stubs.path().join("apt-get"), &format!(r#"case "$*" in update*|*{package}*) exit 100;; esac"#));
        let script = r#"set -euo pipefail; PATH="$0:$PATH"; source scripts/prepare.sh; need_window_libraries"#;
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).arg(stubs.path()).current_dir(env!("CARGO_MANIFEST_DIR"));
        shell.output().unwrap().status.success()
    };
    assert_eq!(["nothing", "libopenal1", "libx11-6"].map(goes_on_without), [true, true, false]);
}
