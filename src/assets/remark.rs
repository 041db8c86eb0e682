//! What `check` says of a file that loads.

use std::fmt;

use super::text_file::printable;

/// One line of `check`. Only a warning has that word in it, as scripts look for it.
#[derive(Clone, Debug)]
pub struct Remark {
    /// A file, and maybe a line.
    place: String,
    text: String,
    is_warning: bool,
}

impl Remark {
    /// How the file was read.
    pub fn finding(place: String, text: String) -> Self {
        Self { place, text, is_warning: false }
    }

    /// What its author may not have meant.
    pub fn warning(place: String, text: String) -> Self {
        Self { place, text, is_warning: true }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_warning { "warning: " } else { "" };
        write!(out, "{}: {kind}{}", self.place, printable(&self.text, 400).replace('\n', " "))
    }
}
