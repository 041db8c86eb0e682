//! Real servers and clients, on loopback. Each stops by itself.

#![cfg(all(feature = "net", unix))]

#[expect(dead_code, reason = "these tests read no pictures")]
mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};

use serde_json::Value;

struct Server {
    child: Child,
    invitation: String,
    output: BufReader<ChildStdout>,
    log: BufReader<ChildStderr>,
}

fn fachoda(home: &Path, words: &str) -> Command {
    let mut command = common::fachoda(words);
    command.env("HOME", home).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME").env_remove("FACHODA_PASSWORD");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn serve(home: &Path, flags: &str) -> Server {
    let mut child = fachoda(home, &format!("serve --listen 127.0.0.1:0 --seconds 200 --json {flags}")).spawn().unwrap();
    let (mut output, mut invitation) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut invitation).unwrap();
    Server { log: BufReader::new(child.stderr.take().unwrap()), child, invitation, output }
}

impl Server {
    fn join(&self, home: &Path, flags: &str) -> Command {
        fachoda(home, &format!("join {} --headless --json {flags}", self.invitation))
    }

    fn wait_for(&mut self, words: &str) -> String {
        (&mut self.log).lines().map(Result::unwrap).find(|it| it.contains(words)).expect(words)
    }

    fn order(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn quit(&mut self) -> Value {
        self.order("QUIT\r");
        let mut summary = String::new();
        self.output.read_to_string(&mut summary).unwrap();
        assert!(self.child.wait().unwrap().success());
        serde_json::from_str(&summary).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

fn summary_of(client: Child) -> Value {
    let output = client.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn complaint_of(client: Child) -> String {
    let output = client.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn a_bot_on_a_bad_line_and_a_robot_fight_on_one_server_which_records_it() {
    let home = tempfile::tempdir().unwrap();
    let (home, recording) = (home.path(), home.path().join("served.rec"));
    let mut server = serve(home, &format!("--drone 60 --respawn --password sesame --record {}", recording.display()));
    let bot = server.join(home, "--skill ace --seconds 40 --lag 150 --jitter 20 --loss 5 --password sesame").spawn();
    let mut robot = server.join(home, "--seconds 40 --robot-timeout 30 --robot");
    robot.arg("test -z \"$FACHODA_PASSWORD\" && python3 examples/robots/duellist.py").env("FACHODA_PASSWORD", "sesame");
    let robot = robot.spawn().unwrap();
    assert!(
        complaint_of(server.join(home, "--seconds 1 --password open").spawn().unwrap()).contains("password is wrong")
    );
    let [bot, robot] = [bot.unwrap(), robot].map(summary_of);
    assert!(bot["ping_ms"].as_u64() > Some(100) && robot["name"] == "duellist.py", "{bot} {robot}");
    for client in [&bot, &robot] {
        assert!(
            client["bytes_in"].as_u64() > Some(100_000) && client["correction_m"]["p99"].as_f64() > Some(0.0),
            "{client}"
        );
    }
    assert!(bot["shots"].as_u64().unwrap() + robot["shots"].as_u64().unwrap() > 0, "{bot} {robot}");
    let summary = server.quit();
    assert!(summary["most_clients"] == 2 && summary["violations"].as_array().unwrap().is_empty(), "{summary}");
    let export = fachoda(home, &format!("export {} -o -", recording.display())).output().unwrap();
    assert!(String::from_utf8(export.stdout).unwrap().contains("duellist.py"));
    for name in ["player", "server"] {
        assert_eq!(
            home.join(".local/share/fachoda/keys").join(name).metadata().unwrap().permissions().mode() & 0o077,
            0
        );
    }
}

#[test]
fn a_killed_server_takes_up_its_war_with_the_same_certificate_and_the_host_can_kick() {
    let home = tempfile::tempdir().unwrap();
    let mut server = serve(home.path(), "--war --drone 12");
    let file = server.wait_for("is saved in").rsplit(' ').next().unwrap().to_owned();
    assert!(file.ends_with("/war-1-island-a07454.save"), "under a new name, nobody's war would be found: {file}");
    let client = server.join(home.path(), "--seconds 100 --name Ann").spawn().unwrap();
    server.wait_for("\"Ann\" flies for");
    while !Path::new(&file).exists() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    let hash = server.invitation.rsplit('/').next().unwrap().to_owned();
    drop(server);
    assert!(complaint_of(client).contains("is lost"));

    let mut server = serve(home.path(), "--war --drone 12");
    assert!(server.wait_for("is resumed at").ends_with(&file) && server.invitation.ends_with(&hash));
    let client = server.join(home.path(), "--seconds 100 --name Ann").spawn().unwrap();
    server.wait_for("\"Ann\" flies for");
    server.order("kick ann");
    assert!(complaint_of(client).contains("kicked"));
    server.quit();
}

#[test]
fn a_connection_that_fails_says_what_to_check() {
    let home = tempfile::tempdir().unwrap();
    let (server, deaf) = (serve(home.path(), "--drone 4"), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let (address, _) = server.invitation.rsplit_once('/').unwrap();
    let join = |address: &str| {
        fachoda(home.path(), &format!("join {address}/{} --headless --seconds 1", "A".repeat(43))).spawn().unwrap()
    };
    assert!(complaint_of(join(address)).contains("another certificate"));
    assert!(complaint_of(join(&format!("fachoda://{}", deaf.local_addr().unwrap()))).contains("port forwarding"));
    let taken = fachoda(home.path(), &format!("serve --seconds 1 --listen {}", deaf.local_addr().unwrap()));
    assert!(complaint_of({ taken }.spawn().unwrap()).contains("cannot listen on"));
}
