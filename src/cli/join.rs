//! `fachoda join`: a client in a window, or with none and a program at its controls.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::Serialize;

use super::console::catch_signals;
use super::network_flags::JoinFlags;
use super::output::tell;
use super::window_flags::window_options;
use crate::app::settings::{self, Settings};
use crate::app::{Gameplay, Launch, Library, Network, Options, Remote, Screening};
use crate::battle::{Mode, Record, Setup};
use crate::flags::speak;
use crate::gui::words::Words;
use crate::net::{Fault, Flyer, Introduction, Program, Refusal};
use crate::platform;
use crate::platform::network::{BadLine, WebTransport, connect};
use crate::robot::RobotOptions;
use crate::session::robot_name::short_name;
use crate::session::{Conclusion, Wish};
use crate::sim::{Camp, TICK_S};

#[derive(Default, Serialize)]
struct Summary {
    name: String,
    seconds: f64,
    bytes_in: u64,
    bytes_out: u64,
    ping_ms: u128,
    shots: u32,
    hits: u32,
    kills: u32,
    losses: u32,
    /// There is none for a client that never had a seat.
    money: Option<i32>,
    correction_m: Corrections,
}

#[derive(Default, Serialize)]
struct Corrections {
    median: f32,
    p99: f32,
    max: f32,
}

fn flyer(flags: &JoinFlags) -> Option<Flyer> {
    let options = RobotOptions { timeout: flags.timeout.robot_timeout, lockstep: false, echoes: true };
    match &flags.robot {
        Some(command) => Some(Flyer::Robot {
            command: command.strip_prefix("exec:").unwrap_or(command).to_owned(),
            launcher: Arc::new(options),
        }),
        None => flags.skill.or((flags.headless && !flags.spectate).then(Default::default)).map(Flyer::Bot),
    }
}

/// Waits for the server's welcome, so that a failure is told before any window opens.
fn call(flags: &JoinFlags, library: &Library, settings: &Settings, words: &Words) -> Result<Remote> {
    let flyer = flyer(flags);
    let name = flags.name.clone().unwrap_or_else(|| match &flyer {
        Some(Flyer::Robot { command, .. }) => short_name(command),
        Some(Flyer::Bot(skill)) => skill.name().to_owned(),
        None => settings.name.clone(),
    });
    let introduction = Introduction {
        identity: WebTransport.identity(&platform::folders()?)?,
        name,
        password: flags.password.clone().unwrap_or_default(),
        is_program: flyer.is_some(),
        is_robot: flags.robot.is_some(),
    };
    let [lag, jitter] = [flags.lag, flags.jitter].map(|ms| Duration::from_secs_f32(ms / 1000.0));
    let link = connect(&flags.invitation, BadLine { lag, jitter, loss: f64::from(flags.loss) / 100.0 });
    let mut remote = Remote::call(link, flags.invitation.clone(), &introduction, &library.content, platform::clock());
    remote.wish = Wish {
        camp: flags.camp.map(|it| Camp::ALL[usize::from(it) - 1]),
        kind: flags.plane.map(|it| library.content.airframes[usize::from(it) - 1].kind),
    };
    remote.wants_to_fly = flags.spectate.then_some(false).or((remote.wish != Wish::default()).then_some(true));
    remote.program = flyer.map(|it| Program::new(it, remote.wish));
    while remote.client.replica().is_none() {
        std::thread::sleep(Duration::from_millis(5));
        remote.listen();
        if let Some(trouble) = remote.trouble(words) {
            bail!(trouble);
        }
    }
    Ok(remote)
}

pub fn run(flags: &JoinFlags, library: &Library) -> Result<()> {
    let mut settings =
        if flags.headless { Settings::default() } else { settings::load(&platform::folders()?, &mut Vec::new()) };
    speak(&mut settings, flags.french);
    let words = settings.words(&library.content, false);
    let called = Instant::now();
    let remote = call(flags, library, &settings, &words)?;
    if flags.headless {
        return fly_unseen(flags, remote, called, &words);
    }
    let seed = remote.replica().setting.seed;
    let setup =
        Setup { player: Some(Default::default()), ..Setup::new(Mode::KillEmAll, seed).with_content(&library.content) };
    let french = flags.french;
    let launch =
        super::launch(Options::new(setup), library, (&flags.window, &flags.picture), move |it| speak(it, french));
    platform::play(
        Launch { screening: Some(Screening(Gameplay::join(remote).into())), ..launch },
        window_options(&flags.picture, flags.nosound),
    )
}

fn fly_unseen(flags: &JoinFlags, mut remote: Remote, called: Instant, words: &Words) -> Result<()> {
    let (started, is_stopped) = (Instant::now(), catch_signals()?);
    let (mut summary, mut corrections) = (Summary::default(), Vec::new());
    // It is the last record that was seen, with the number of its battle.
    let mut counted: Option<(u32, Record)> = None;
    while !is_stopped()
        && flags.seconds.is_none_or(|it| started.elapsed().as_secs_f64() < it)
        && remote.trouble(words).is_none()
    {
        std::thread::sleep(Duration::from_secs_f32((1.05 - remote.client.share()) * TICK_S));
        remote.listen();
        corrections.extend(remote.client.corrections());
        while remote.is_tick_due() {
            remote.step(Default::default());
        }
        if let Some(player) = &remote.replica().standing.player {
            let (number, now) = (remote.replica().number, player.record);
            let before = counted.replace((number, now)).filter(|it| it.0 == number).map_or(now, |it| it.1);
            summary.shots += now.shots.saturating_sub(before.shots);
            summary.hits += now.hits.saturating_sub(before.hits);
            summary.kills += now.kills.saturating_sub(before.kills);
            summary.losses += now.losses.saturating_sub(before.losses);
            summary.money = Some(player.money);
        }
    }
    if let Some((program, replica)) = remote.program.as_mut().zip(remote.client.replica()) {
        program.conclude(replica, Conclusion::Undecided);
    }
    corrections.sort_by(f32::total_cmp);
    let percentile = |share: f32| {
        corrections.get(((corrections.len() as f32 * share).ceil() as usize).saturating_sub(1)).copied().unwrap_or(0.0)
    };
    let traffic = remote.client.traffic();
    let printed = print(
        &Summary {
            name: remote.client.name.clone(),
            seconds: called.elapsed().as_secs_f64(),
            bytes_in: traffic.bytes_in,
            bytes_out: traffic.bytes_out,
            ping_ms: traffic.round_trip.as_millis(),
            correction_m: Corrections { median: percentile(0.5), p99: percentile(0.99), max: percentile(1.0) },
            ..summary
        },
        flags.json,
    );
    match remote.trouble(words) {
        Some(goodbye) if remote.fault == Some(Fault::Refused(Refusal::Closing)) => tell(goodbye),
        Some(trouble) => bail!(trouble),
        None => {}
    }
    printed
}

fn print(summary: &Summary, as_json: bool) -> Result<()> {
    let Summary { name, seconds, shots, hits, kills, losses, ping_ms, .. } = summary;
    let line = match as_json {
        true => serde_json::to_string(summary)?,
        false => format!(
            "{name:?} flew {seconds:.0} s: {kills} kills, {losses} losses, {hits} hits in {shots} shots. {ping_ms} ms, {:.1} kB/s in.",
            summary.bytes_in as f64 / seconds.max(1.0) / 1000.0
        ),
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}
