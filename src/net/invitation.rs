//! The one string that lets someone join: where a server is, and which certificate it has.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub const USUAL_PORT: u16 = 7898;
const SCHEME: &str = "fachoda://";
const LONGEST_HOST: usize = 253;

/// The SHA-256 of a certificate.
pub type Fingerprint = [u8; 32];

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// It is a name or an IP address, without brackets.
    pub host: String,
    pub port: u16,
    pub fingerprint: Fingerprint,
}

impl Invitation {
    /// Returns the host and the port, as they are typed.
    pub fn address(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    /// Reads `HOST`, `HOST:PORT` or either with an IPv6 address, which needs brackets before a port.
    pub fn split_address(text: &str) -> Option<(String, Option<u16>)> {
        let (host, port) = match text.trim().rsplit_once(':') {
            Some((host, port)) if host.ends_with(']') || !host.contains(':') => (host, Some(port.parse().ok()?)),
            _ => (text.trim(), None),
        };
        let host = host.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(host);
        let is_plain = host.chars().all(|it| it.is_ascii_alphanumeric() || "-._:".contains(it));
        (is_plain && (1..=LONGEST_HOST).contains(&host.len())).then(|| (host.to_owned(), port))
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{SCHEME}{}/{}", self.address(), URL_SAFE_NO_PAD.encode(self.fingerprint))
    }
}

impl FromStr for Invitation {
    type Err = &'static str;

    /// It may have been through a mail or a chat, which wrap lines and add quotes.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text: String = text.split_whitespace().collect();
        let text = text.trim_matches(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it));
        // A browser's link has it at its end.
        let start = text.to_ascii_lowercase().find(SCHEME);
        let rest = start
            .map(|it| &text[it + SCHEME.len()..])
            .ok_or("an invitation begins with fachoda://, and is the first line that `fachoda serve` prints")?;
        let (address, hash) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = Self::split_address(address).ok_or("its address is not a host and a port")?;
        let fingerprint = URL_SAFE_NO_PAD.decode(hash).ok().and_then(|it| it.try_into().ok());
        let fingerprint = fingerprint.ok_or("it is cut short or garbled: 43 characters follow its last slash")?;
        Ok(Self { host, port: port.unwrap_or(USUAL_PORT), fingerprint })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_survives_being_passed_on_and_a_broken_one_says_how() {
        for host in ["127.0.0.1", "::1", "my-box.example"] {
            let invitation = Invitation { host: host.into(), port: 7000, fingerprint: [0xfb; 32] };
            let text = invitation.to_string();
            let wrapped = format!("{}\r\n  {}", &text[..30], &text[30..]);
            for passed_on in [
                format!("\u{feff}<{text}>."),
                format!("« {text} »"),
                format!("https://example.org/#join={text}"),
                wrapped,
                text.replace("fach", "Fach"),
            ] {
                assert_eq!(passed_on.parse(), Ok(invitation.clone()), "{passed_on}");
            }
            assert!(text[..text.len() - 2].parse::<Invitation>().unwrap_err().contains("cut short"));
            assert!(text.replace("7000", "70000").parse::<Invitation>().unwrap_err().contains("address"));
        }
        assert!("127.0.0.1:7898".parse::<Invitation>().unwrap_err().contains("begins with"));
    }
}
