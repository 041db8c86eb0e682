//! Who is let in: the version, the password and the content are checked here, and wrong passwords are slowed.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv6Addr};

use super::line::{Line, Origin};
use super::log::Entry;
use crate::assets::Content;
use crate::net::credentials::Proof;
use crate::net::invitation::Fingerprint;
use crate::net::link::Packet;
use crate::net::protocol::{Hello, Refusal, Release, decode, figures_of};
use crate::sim::TICKS_PER_S;

const SECOND: u64 = TICKS_PER_S as u64;
const MOST_CALLERS: usize = 128;
const HELLO_TICKS: u64 = 5 * SECOND;
/// Each wrong password doubles the wait before the next from that address, from a second up to this.
const LONGEST_WAIT_TICKS: u64 = 60 * SECOND;
/// A caller is kept waiting for up to this long. For longer, it is told to come back.
const HELD_TICKS: u64 = 2 * SECOND;
const FORGIVEN_AFTER_TICKS: u64 = 600 * SECOND;
const MOST_SUSPECTS: usize = 4096;

pub struct Gate {
    fingerprint: Fingerprint,
    proof: Option<Proof>,
    figures: BTreeMap<String, u64>,
    callers: Vec<Caller>,
    /// Each has the tick until which it must wait, and how long that wait was.
    suspects: BTreeMap<IpAddr, (u64, u64)>,
    banned: BTreeSet<[u8; 32]>,
}

struct Caller {
    line: Line,
    since: u64,
    hello: Option<Hello>,
    /// It is told this at that tick.
    refusal: Option<(u64, Refusal)>,
}

/// Returns what stands for all of one household's addresses, as it has a whole /64 of IPv6.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        four => four,
    }
}

fn read_hello(bytes: &[u8]) -> Result<Hello, Refusal> {
    match decode::<Release>(bytes) {
        Ok((release, _)) if release != Release::present() => Err(Refusal::Version(Release::present())),
        _ => decode(bytes).map(|it| it.0).map_err(|_| Refusal::Malformed),
    }
}

impl Gate {
    pub fn new(fingerprint: Fingerprint, password: &str, content: &Content) -> Self {
        Self {
            fingerprint,
            proof: Proof::of(password, &fingerprint),
            figures: figures_of(content).into_iter().collect(),
            callers: Vec::new(),
            suspects: BTreeMap::new(),
            banned: BTreeSet::new(),
        }
    }

    pub fn knock(&mut self, line: Line, now: u64) {
        if self.callers.len() < MOST_CALLERS {
            self.callers.push(Caller { line, since: now, hello: None, refusal: None });
        }
    }

    /// A new key is quickly made, so the address has to wait as well, unless it is this computer's.
    pub fn ban(&mut self, key: [u8; 32], origin: Origin, now: u64) {
        self.banned.insert(key);
        if let Origin::Address(address) = origin
            && !address.to_canonical().is_loopback()
        {
            self.suspect(household(address), now, LONGEST_WAIT_TICKS);
        }
    }

    /// Call this once a tick. It returns those who have passed.
    pub fn admit(&mut self, now: u64, log: &mut Vec<Entry>) -> Vec<(Line, Hello)> {
        let mut admitted = Vec::new();
        for mut caller in std::mem::take(&mut self.callers) {
            match self.judge(&mut caller, now) {
                Ok(Some(hello)) => admitted.push((caller.line, hello)),
                Ok(None) => self.callers.push(caller),
                Err(Some(refusal)) => {
                    log.push(Entry::Refused(caller.line.origin, refusal.clone()));
                    caller.line.refuse(refusal);
                }
                Err(None) => {}
            }
        }
        admitted
    }

    fn judge(&mut self, caller: &mut Caller, now: u64) -> Result<Option<Hello>, Option<Refusal>> {
        for packet in caller.line.receive()? {
            match packet {
                Packet::Message(bytes) if caller.hello.is_none() => caller.hello = Some(read_hello(&bytes)?),
                _ => return Err(Some(Refusal::Malformed)),
            }
        }
        if let Some((due, refusal)) = &caller.refusal {
            return if now < *due { Ok(None) } else { Err(Some(refusal.clone())) };
        }
        let Some(hello) = &caller.hello else {
            return if now < caller.since + HELLO_TICKS { Ok(None) } else { Err(Some(Refusal::Silent)) };
        };
        if self.banned.contains(&hello.passport.key) && caller.line.origin != Origin::Host {
            return Err(Some(Refusal::Kicked));
        }
        if let Origin::Address(address) = caller.line.origin {
            let address = household(address);
            let (until, last_wait) = self.suspects.get(&address).copied().unwrap_or_default();
            let refusal = match (&self.proof, &hello.proof) {
                _ if until > now.max(caller.since + HELD_TICKS + SECOND / 2) => {
                    Some(Refusal::Wait((until - now).div_ceil(SECOND) as u32))
                }
                _ if until > now => return Ok(None),
                (Some(_), None) => return Err(Some(Refusal::NoPassword)),
                (Some(right), Some(given)) if !right.matches(given) => {
                    let wait = if now > until + FORGIVEN_AFTER_TICKS { 0 } else { 2 * last_wait };
                    self.suspect(address, now, wait.clamp(SECOND, LONGEST_WAIT_TICKS));
                    Some(Refusal::WrongPassword)
                }
                _ => None,
            };
            if let Some(refusal) = refusal {
                caller.refusal = Some((now + SECOND, refusal));
                return Ok(None);
            }
        }
        if !hello.passport.is_for(&self.fingerprint) {
            return Err(Some(Refusal::Malformed));
        }
        self.compare(&hello.figures)?;
        Ok(caller.hello.take())
    }

    fn suspect(&mut self, address: IpAddr, now: u64, wait: u64) {
        self.suspects.insert(address, (now + wait, wait));
        if self.suspects.len() > MOST_SUSPECTS
            && let Some((&oldest, _)) = self.suspects.iter().min_by_key(|it| it.1.0)
        {
            self.suspects.remove(&oldest);
        }
    }

    fn compare(&self, figures: &[(String, u64)]) -> Result<(), Refusal> {
        let theirs: BTreeMap<String, u64> = figures.iter().cloned().collect();
        let only_in = |one: &BTreeMap<String, u64>, other: &BTreeMap<String, u64>| {
            one.keys().filter(|it| !other.contains_key(*it)).cloned().collect()
        };
        let differing = theirs.iter().filter(|it| self.figures.get(it.0).is_some_and(|own| own != it.1));
        let lists = [
            only_in(&self.figures, &theirs),
            only_in(&theirs, &self.figures),
            differing.map(|it| it.0.clone()).collect(),
        ];
        if theirs == self.figures { Ok(()) } else { Err(Refusal::Content(lists)) }
    }
}
