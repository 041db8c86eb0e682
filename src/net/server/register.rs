//! The guests who have been and gone, and the names that newcomers get.

use crate::assets::text_file::plain_line;
use crate::formats::records::MAX_NAME;
use crate::session::{Guest, Session};

const MOST_REMEMBERED: usize = 1000;
const NAMELESS: &str = "Pilot";

/// The one who left last is last.
#[derive(Default)]
pub struct Register(pub Vec<Guest>);

/// Whoever gives no name is whoever they were before.
pub fn is_the_same(guest: &Guest, key: &[u8; 32], asked: &str) -> bool {
    guest.key == *key && (asked.is_empty() || guest.asked == asked)
}

impl Register {
    /// Finds a guest again, or makes one with a name that nobody here or expected back has.
    pub fn sign_in(&mut self, key: [u8; 32], asked: String, present: &[&Guest]) -> Guest {
        if let Some(place) = self.0.iter().rposition(|it| is_the_same(it, &key, &asked)) {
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
        let sorties = |it: &Guest| it.past.as_ref().map(|it| it.career.as_ref().map(|it| it.logbook.len()));
        if self.0.len() > MOST_REMEMBERED
            && let Some(least) = (0..self.0.len()).min_by_key(|&it| sorties(&self.0[it]))
        {
            session.forget(self.0.remove(least));
        }
    }
}
