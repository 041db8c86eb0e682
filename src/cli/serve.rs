//! `fachoda serve`: a server with no display. Its log goes to standard error, and its host types on standard input.

use std::io::{self, Write};
use std::net::UdpSocket;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::console::{self, Order};
use super::network_flags::ServeFlags;
use super::output::{check_recordable, tell};
use super::typed::{battle_flags, tag_of};
use crate::app::{Library, wars_folder};
use crate::assets::TimeOfDay;
use crate::battle::{Mode, Setup};
use crate::lab::watchdog::{Violation, Watchdog};
use crate::net::{Entry, Programme, Server};
use crate::platform::network::Host;
use crate::platform::{self, disk};
use crate::sim::TICKS_PER_S;

/// Beyond this many lines that nobody reads, the log loses some rather than hold up a tick.
const MOST_UNREAD: usize = 4096;
/// Ticks are counted by how long they took, in steps of this, up to that many.
const STEP: Duration = Duration::from_micros(50);
const STEPS: usize = 2000;
const MOST_VIOLATIONS: usize = 100;

#[derive(Default, Serialize)]
struct Summary {
    seconds: f64,
    sim_seconds: f64,
    battles: u32,
    joins: u64,
    most_clients: usize,
    tick_ms: TickTimes,
    violations: Vec<Violation>,
}

#[derive(Default, Serialize)]
struct TickTimes {
    median: f64,
    p99: f64,
}

fn programme(flags: &ServeFlags, library: &Library) -> Result<Programme> {
    let battle = &flags.battle;
    let setup = Setup { mode: battle.mode().unwrap_or(Mode::KillEmAll), ..battle.setup(library)? };
    flags.record.iter().try_for_each(|it| check_recordable(it))?;
    // The same flags find the same war again, in any release, and other flags leave it alone.
    let tag = tag_of(battle_flags(&setup, None).as_bytes());
    let name = format!("war-{}-{}-{}.save", setup.seed, setup.relief.biome.name(), tag.trim_start_matches('#'));
    Ok(Programme {
        setup,
        time: flags.night.then_some(TimeOfDay::Night).or(flags.time),
        missions: library.missions.clone(),
        robots: flags.machine.robots.squadrons_in_real_time(),
        storage: disk(),
        save: Some(flags.save.clone().unwrap_or(wars_folder(&platform::folders()?).join(name))),
        record: flags.record.clone(),
    })
}

fn open(flags: &ServeFlags, library: &Library) -> Result<Host> {
    let (listen, password) = (flags.listen, flags.password.as_deref().unwrap_or_default());
    let socket = UdpSocket::bind(listen).with_context(|| format!("cannot listen on {listen} (see --listen)"))?;
    let port = socket.local_addr()?.port();
    let own = match listen.ip() {
        any if any.is_unspecified() => {
            platform::network().and_then(|it| it.local_address()).unwrap_or([127, 0, 0, 1].into())
        }
        own => own,
    };
    let address = flags.address.clone().unwrap_or((own.to_string(), None));
    let host = Host::open(&platform::folders()?, socket, address, programme(flags, library)?, password)?;
    writeln!(io::stdout(), "{}", host.invitation)?;
    tell(match (listen.ip().is_loopback(), password.trim().is_empty()) {
        (true, _) => "Only this computer can join. --listen 0.0.0.0 lets others in.".to_owned(),
        (false, is_open) => format!(
            "Anyone who can reach UDP port {port} of this computer can join{}. From the internet, the router must forward that port, and --address must name it.",
            if is_open { ", as there is no --password" } else { ", with the password" }
        ),
    });
    Ok(host)
}

/// Returns whether the server goes on.
fn obey(order: Order, server: &mut Server, say: &impl Fn(String)) -> bool {
    match order {
        Order::Who => {
            let people = server.people();
            say(format!("{} on the server", people.len()));
            for it in people {
                let camp = it.seat.map_or("watching", |it| it.0.name());
                say(format!("  {:?}, {camp}: {} kills, {} losses, {} ms", it.name, it.kills, it.losses, it.ping_ms));
            }
        }
        Order::Kick(name) if !server.kick(&name) && !server.kick(name.trim_matches('"')) => {
            say(format!("nobody here is called {name:?}"))
        }
        Order::Kick(_) => {}
        Order::Say(text) => server.say(&text),
        Order::Next => server.start_next_battle(),
        Order::Quit => return false,
        Order::Unknown => say(console::HELP.to_owned()),
    }
    true
}

pub fn run(flags: &ServeFlags, library: &Library) -> Result<()> {
    let is_stopped = console::catch_signals()?;
    let (mut host, orders) = (open(flags, library)?, console::listen());
    let (lines, unread) = mpsc::sync_channel::<String>(MOST_UNREAD);
    let logger = std::thread::spawn(move || unread.into_iter().for_each(tell));
    let say = move |line: String| drop(lines.try_send(line));
    let (started, mut summary, mut times) = (Instant::now(), Summary::default(), vec![0_u64; STEPS]);
    let mut watchdog = (1, Watchdog::new(host.server.session().battle()));
    while !is_stopped()
        && flags.seconds.is_none_or(|it| started.elapsed().as_secs_f64() < it)
        && orders.try_iter().all(|it| obey(it, &mut host.server, &say))
    {
        let taken = host.step();
        let (number, battle) = (host.server.battles(), host.server.session().battle());
        if watchdog.0 != number {
            watchdog = (number, Watchdog::new(battle));
        }
        if !host.server.is_paused() {
            times[(taken.div_duration_f32(STEP) as usize).min(STEPS - 1)] += 1;
            watchdog.1.check(battle);
        }
        for violation in
            watchdog.1.violations.drain(..).take(MOST_VIOLATIONS - summary.violations.len()).collect::<Vec<_>>()
        {
            say(format!("violation at {:.1} s: {}: {}", violation.at_seconds, violation.kind, violation.detail));
            summary.violations.push(violation);
        }
        for entry in host.server.take_log() {
            if matches!(entry, Entry::Joined(..)) {
                (summary.joins, summary.most_clients) =
                    (summary.joins + 1, summary.most_clients.max(host.server.people().len()));
            }
            say(entry.to_string());
        }
    }
    let ticks: u64 = times.iter().sum();
    let percentile = |share: f64| {
        let mut passed = 0;
        let step = times.iter().position(|it| {
            passed += it;
            passed as f64 >= share * ticks as f64
        });
        (STEP.as_micros() as usize * (step.unwrap_or(0) + 1)) as f64 / 1000.0
    };
    summary.tick_ms = TickTimes { median: percentile(0.5), p99: percentile(0.99) };
    (summary.seconds, summary.sim_seconds) = (started.elapsed().as_secs_f64(), ticks as f64 / f64::from(TICKS_PER_S));
    summary.battles = host.server.battles();
    let (log, closed) = host.close();
    for entry in log {
        say(entry.to_string());
    }
    drop(say);
    drop(logger.join());
    let printed = print(&summary, flags.json);
    closed?;
    ensure!(summary.violations.is_empty(), "violations found: {}", summary.violations.len());
    printed
}

fn print(summary: &Summary, as_json: bool) -> Result<()> {
    let Summary { seconds, battles, joins, most_clients, .. } = summary;
    let line = match as_json {
        true => serde_json::to_string(summary)?,
        false => {
            format!("Served {seconds:.0} s. Battles: {battles}. Joins: {joins}. Most clients at once: {most_clients}.")
        }
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}
