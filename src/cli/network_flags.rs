//! The flags of `serve` and `join`.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::contest_flags::TimeoutFlag;
use super::machine_flags::MachineFlags;
use super::values::{named_file, seconds};
use super::window_flags::WindowFlags;
use crate::assets::TimeOfDay;
use crate::flags::{BattleFlags, PictureFlags, between, one_of};
use crate::net::{Invitation, PASSWORD_VARIABLE, USUAL_PORT};
use crate::pilot::Skill;

#[derive(Debug, Args)]
pub struct ServeFlags {
    /// Where to listen, on UDP: 0.0.0.0 lets other computers in, and port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7898", value_parser = socket_address)]
    pub listen: SocketAddr,
    /// What the invitation names, such as your router's public address [default: that of --listen]
    #[arg(long, value_name = "HOST[:PORT]", value_parser = public_address)]
    pub address: Option<(String, Option<u16>)>,
    /// Let in only those who give this
    #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
    pub password: Option<String>,
    /// Stop after this long [default: never]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<f64>,
    /// Print the summary at the end as JSON
    #[arg(long)]
    pub json: bool,
    /// Keep the war here, and take it up from here [default: a file in served/, beside your saves, for these flags]
    #[arg(long, value_name = "FILE", requires = "war", value_parser = named_file())]
    pub save: Option<PathBuf>,
    /// Record the battle, for `fachoda replay`; any later ones go to FILE-2 and so on
    #[arg(long, value_name = "FILE", value_parser = named_file())]
    pub record: Option<PathBuf>,
    /// The time of day [default: day, or the mission's own]
    #[arg(long, ignore_case = true, value_parser = one_of(TimeOfDay::ALL, TimeOfDay::name))]
    pub time: Option<TimeOfDay>,
    /// The same as --time night
    #[arg(long, conflicts_with = "time")]
    pub night: bool,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
}

#[derive(Debug, Args)]
pub struct JoinFlags {
    /// The first line that `fachoda serve` prints, or what the host copied from the menu
    #[arg(value_name = "INVITATION")]
    pub invitation: Invitation,
    /// The server's password
    #[arg(long, value_name = "TEXT", env = PASSWORD_VARIABLE, hide_env_values = true)]
    pub password: Option<String>,
    /// Your name there; come back under it to get your money back [default: as in the settings]
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// The camp to fly for [default: the one with the fewest people]
    #[arg(long, value_name = "1-4", value_parser = value_parser!(u8).range(1..=4))]
    pub camp: Option<u8>,
    /// The aircraft's number, outside missions and wars
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub plane: Option<u8>,
    /// Watch without flying
    #[arg(long, conflicts_with_all = ["camp", "plane", "robot", "skill"])]
    pub spectate: bool,
    /// A program of yours, run here by the shell, flies in your place
    #[arg(long, value_name = "COMMAND")]
    pub robot: Option<String>,
    #[command(flatten)]
    pub timeout: TimeoutFlag,
    /// A bot of this skill flies in your place [default: with --headless, veteran]
    #[arg(long, ignore_case = true, conflicts_with = "robot", value_parser = one_of(Skill::ALL, Skill::name))]
    pub skill: Option<Skill>,
    /// Open no window
    #[arg(long)]
    pub headless: bool,
    /// Leave after this long [default: never]
    #[arg(long, value_name = "S", requires = "headless", value_parser = seconds)]
    pub seconds: Option<f64>,
    /// Print the summary at the end as JSON
    #[arg(long, requires = "headless")]
    pub json: bool,
    /// To try a bad line, add this to the round trip
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = between(0.0, 1000.0))]
    pub lag: f32,
    /// Make each packet up to this much early or late
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = between(0.0, 500.0))]
    pub jitter: f32,
    /// Lose this many packets in a hundred, each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = between(0.0, 100.0))]
    pub loss: f32,
    /// Speak French
    #[arg(long)]
    pub french: bool,
    /// Play no sound
    #[arg(long)]
    pub nosound: bool,
    #[command(flatten)]
    pub window: WindowFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

fn public_address(text: &str) -> Result<(String, Option<u16>), &'static str> {
    Invitation::split_address(text)
        .ok_or("give a name or an IP address, and a port if it differs, like example.org:7898")
}

/// A port alone is one of loopback.
fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim();
    let found = match text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        Ok(port) => Some((IpAddr::from([127, 0, 0, 1]), port).into()),
        Err(_) => Invitation::split_address(text).and_then(|(host, port)| {
            (host, port.unwrap_or(USUAL_PORT)).to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6)
        }),
    };
    found.ok_or("give an address of this computer and a port, like 0.0.0.0:7898")
}
