//! The guests who have been and gone, and the names that newcomers get.

use std::cmp::Reverse;

use crate::assets::text_file::plain_line;
use crate::formats::records::MAX_NAME;
use crate::session::{Guest, Session};

const MOST_REMEMBERED: usize = 1000;
const NAMELESS: &str = "Pilot";

/// The one who left last is last.
#[derive(Default)]
pub struct Register(pub Vec<Guest>);

pub fn is_the_same(guest: &Guest, key: &[u8; 32], asked: &str) -> bool {
    guest.key == *key && guest.asked == asked
}

/// It is none for someone who has not flown, and then none for someone with no career.
fn sorties(guest: &Guest) -> Option<Option<usize>> {
    guest.past.as_ref().map(|it| it.career.as_ref().map(|it| it.logbook.len()))
}

impl Register {
    /// Finds a guest again, or makes one with a name that nobody here or expected back has.
    pub fn sign_in(&mut self, key: [u8; 32], asked: String, present: &[&Guest]) -> Guest {
        // A second window under one name is a second guest, who must not hide the first.
        let theirs = self.0.iter().enumerate().filter(|it| is_the_same(it.1, &key, &asked));
        if let Some((place, _)) = theirs.max_by_key(|(_, it)| (sorties(it), Reverse((it.name.len(), &it.name)))) {
            return self.0.remove(place);
        }
        let taken: Vec<String> =
            self.0.iter().chain(present.iter().copied()).map(|it| it.name.to_lowercase()).collect();
        let stem = if asked.is_empty() { NAMELESS } else { &asked };
        let numbered = (2..).map(|number| format!("{} {number}", plain_line(stem, MAX_NAME - 5)));
        let name = [stem.to_owned()].into_iter().chain(numbered).find(|it| !taken.contains(&it.to_lowercase()));
        Guest { key, name: name.unwrap_or_default(), asked, pilot: None, past: None }
    }

    /// When it is full, the shortest career goes first, so that a crowd of passers-by costs nobody theirs.
    pub fn sign_out(&mut self, guest: Guest, session: &mut Session) {
        self.0.push(guest);

        if self.0.len() > MOST_REMEMBERED
            && let Some(least) = (0..self.0.len()).min_by_key(|&it| sorties(&self.0[it]))
        {
            session.forget(self.0.remove(least));
        }
    }
}
