//! Why a client has stopped, in words that say what to do about it.

use crate::assets::text_file::plain_line;
use crate::gui::words::Words;
use crate::net::{Breakdown, Fault, Invitation, Refusal, Release};

const LONGEST_DETAIL: usize = 300;

fn explain_content(lists: &[Vec<String>; 3], words: &Words) -> String {
    let named = ["fault.content_lacking", "fault.content_extra", "fault.content_changed"].into_iter().zip(lists);
    let sentences = named.filter(|it| !it.1.is_empty());
    let sentences =
        sentences.map(|(name, files)| words.with(name, &[("files", &plain_line(&files.join(", "), LONGEST_DETAIL))]));
    [words.say("fault.content")].into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
}

pub fn explain_fault(fault: &Fault, invitation: &Invitation, words: &Words) -> String {
    let is_local =
        invitation.host == "localhost" || invitation.host.parse().is_ok_and(|it: std::net::IpAddr| it.is_loopback());
    let version = |it: &Release| {
        words.with("fault.release", &[("version", &plain_line(&it.version, 20)), ("number", &it.protocol)])
    };
    let (name, detail) = match fault {
        Fault::Link(Breakdown::NoSuchHost) => ("no_such_host", invitation.host.clone()),
        Fault::Link(Breakdown::NoAnswer) => (if is_local { "no_answer_here" } else { "no_answer" }, String::new()),
        Fault::Link(Breakdown::Unreached) => ("unreached", String::new()),
        Fault::Link(Breakdown::Impostor) => ("impostor", String::new()),
        Fault::Link(Breakdown::Busy) | Fault::Refused(Refusal::Full) => ("full", String::new()),
        Fault::Link(Breakdown::Closed) | Fault::Silent => ("lost", String::new()),
        Fault::Link(Breakdown::Failed(reason)) => ("failed", plain_line(reason, LONGEST_DETAIL)),
        Fault::Link(Breakdown::TooLong) => ("garbled", "1 MB".to_owned()),
        Fault::Garbled(reason) => ("garbled", plain_line(reason, LONGEST_DETAIL)),
        Fault::Refused(Refusal::Version(theirs)) => {
            return words
                .with("fault.version", &[("theirs", &version(theirs)), ("yours", &version(&Release::present()))]);
        }
        Fault::Refused(Refusal::Content(lists)) => return explain_content(lists, words),
        Fault::Refused(Refusal::Wait(seconds)) => ("wait", seconds.to_string()),
        Fault::Refused(refusal) => (refusal.into(), String::new()),
    };
    words.with(
        &format!("fault.{name}"),
        &[("address", &invitation.address()), ("port", &invitation.port), ("detail", &detail)],
    )
}
