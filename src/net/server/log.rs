//! What a server has to tell whoever runs it.

use std::fmt;
use std::path::PathBuf;

use super::line::Origin;
use crate::net::protocol::Refusal;
use crate::sim::Camp;
use crate::view::Verdict;

/// Whatever a client typed is one plain line already.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Joined(String, Origin),
    Seated(String, Camp),
    /// With no refusal, they left of their own accord or lost the link.
    Left(String, Option<Refusal>),
    Refused(Origin, Refusal),
    /// The server itself has no name.
    Said(String, String),
    Began {
        number: u32,
        seed: u64,
    },
    Ended(Verdict),
    /// The war is kept in this file. If it was there already, it has been taken up at that second.
    Keeping(PathBuf, Option<u64>),
    /// A file could not be written, or a robot has forfeited.
    Fault(String),
}

fn reason(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::Version(_) => "it has another version",
        Refusal::Content(_) => "its data folder gives other figures",
        Refusal::NoPassword => "it gave no password",
        Refusal::WrongPassword => "it gave a wrong password",
        Refusal::Wait(_) => "it tried again too soon",
        Refusal::Full => "the server is full",
        Refusal::Kicked => "kicked",
        Refusal::Flooding => "it sent too much",
        Refusal::Malformed => "it sent a malformed message",
        Refusal::Silent => "it fell silent",
        Refusal::Slow => "it does not keep up",
        Refusal::Replaced => "it came back by another link",
        Refusal::Closing => "the server is closing",
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Host => write!(out, "the host's window"),
            Self::Address(address) => write!(out, "{}", address.to_canonical()),
        }
    }
}

/// Names are in quotes, so that none can pass for the server's own words.
impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined(name, origin) => write!(out, "{name:?} has joined from {origin}"),
            Self::Seated(name, camp) => write!(out, "{name:?} flies for {}", camp.name()),
            Self::Left(name, None) => write!(out, "{name:?} has left"),
            Self::Left(name, Some(refusal)) => write!(out, "{name:?} is dropped: {}", reason(refusal)),
            Self::Refused(origin, refusal) => write!(out, "a client at {origin} is refused: {}", reason(refusal)),
            Self::Said(name, text) if name.is_empty() => write!(out, "the server says: {text}"),
            Self::Said(name, text) => write!(out, "{name:?} says: {text}"),
            Self::Began { number, seed } => write!(out, "battle {number} begins, with seed {seed}"),
            Self::Ended(Verdict::Won(camp)) => write!(out, "{} has won", camp.name()),
            Self::Ended(Verdict::Draw) => write!(out, "nobody is left"),
            Self::Ended(Verdict::Accomplished(_)) => write!(out, "the mission is accomplished"),
            Self::Ended(Verdict::Failed(_)) => write!(out, "the mission has failed"),
            Self::Ended(Verdict::Abandoned) => write!(out, "only bots are left"),
            Self::Keeping(path, None) => write!(out, "the war is saved in {}", path.display()),
            Self::Keeping(path, Some(seconds)) => {
                write!(out, "the war is resumed at {seconds} s from {}", path.display())
            }
            Self::Fault(text) => write!(out, "{text}"),
        }
    }
}
