//! One table given by several files, of which the first to have a key wins.
//!
//! A value that is missing or wrong is reported and reads as zero, so a reader need not stop and all its mistakes show.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::Colour;
use super::document::{Document, Node, Section};
use super::files::{Faults, Source};

const MAX_FAULTS: usize = 50;

pub struct Layers<'a> {
    sections: Vec<Section<'a>>,
    /// Where a missing key is reported, and as being of what.
    home: (Node<'a>, &'a str),
}

/// `sources` is not empty.
pub fn read_layers<T>(sources: &[Source], read: impl FnOnce(Layers) -> T) -> Result<T, Faults> {
    let documents: Vec<_> = sources.iter().map(|it| Document::parse(&it.text)).collect();
    let faults = || -> Faults {
        let of = |(document, source): (&Document, &Source)| {
            document.faults().iter().map(|it| it.in_file(&source.path)).collect::<Vec<_>>()
        };
        documents.iter().zip(sources).flat_map(of).take(MAX_FAULTS).collect()
    };
    // What follows from a slip of syntax would only hide it.
    let value = faults().is_empty().then(|| {
        let sections: Vec<_> = documents.iter().map(Document::root).collect();
        read(Layers { home: (sections[0].node, sections[0].node.key()), sections })
    });
    value.filter(|_| faults().is_empty()).ok_or_else(faults)
}

impl<'a> Layers<'a> {
    pub fn of(node: Node<'a>) -> Self {
        Self { sections: node.section().into_iter().collect(), home: (node, node.key()) }
    }

    fn all(&self, key: &'static str) -> Vec<Node<'a>> {
        self.sections.iter().filter_map(|it| it.get(key)).collect()
    }

    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        self.all(key).first().copied()
    }

    pub fn fault(&self, message: impl std::fmt::Display) {
        self.home.0.fault::<()>(message);
    }

    pub fn need(&self, key: &'static str) -> Option<Node<'a>> {
        let is_reported = self.sections.is_empty() && self.home.0.has_faults();
        self.get(key)
            .or_else(|| (!is_reported).then(|| self.home.0.fault(format!("{} needs {key} = ...", self.home.1)))?)
    }

    pub fn section(&self, key: &'static str) -> Self {
        let nodes = self.all(key);
        let home = nodes.first().filter(|it| it.is_beside(&self.home.0)).copied().unwrap_or(self.home.0);
        Self { sections: nodes.iter().filter_map(Node::section).collect(), home: (home, key) }
    }

    /// Lists the entries of a table whose keys the writer chooses. The last layer comes first, so that it wins.
    pub fn into_named(self) -> Vec<Node<'a>> {
        self.sections.into_iter().rev().flat_map(Section::into_named).collect()
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<f32>) -> f32 {
        self.need(key).and_then(|it| it.number(range)).unwrap_or_default()
    }

    pub fn number_or(&self, key: &'static str, range: RangeInclusive<f32>, usual: f32) -> f32 {
        self.get(key).and_then(|it| it.number(range)).unwrap_or(usual)
    }

    /// If there is an `inherited` one, only the first file overrules it.
    pub fn number_like(&self, key: &'static str, range: RangeInclusive<f32>, inherited: Option<f32>) -> f32 {
        let is_own = self.get(key).is_some_and(|it| it.is_beside(&self.home.0));
        inherited.filter(|_| !is_own).unwrap_or_else(|| self.number(key, range))
    }

    pub fn whole(&self, key: &'static str, range: RangeInclusive<u32>) -> u32 {
        self.need(key).and_then(|it| it.whole(range)).unwrap_or_default()
    }

    pub fn switch(&self, key: &'static str) -> Option<bool> {
        self.get(key)?.switch()
    }

    pub fn colour(&self, key: &'static str) -> Colour {
        self.need(key).and_then(|it| it.colour()).unwrap_or(Colour::hex(0))
    }
}

impl<'a> Node<'a> {
    pub fn colour(&self) -> Option<Colour> {
        Colour::try_from(self.text()?).map_or_else(|fault| self.fault(fault), Some)
    }

    /// Each within `most` of 0.
    pub fn numbers<const N: usize>(&self, most: f32) -> Option<[f32; N]> {
        let numbers: Vec<f32> = self.list().iter().map(|it| it.number(-most..=most)).collect::<Option<_>>()?;
        numbers.try_into().ok().or_else(|| self.fault(format!("{} needs {N} numbers between [ and ]", self.key())))
    }

    pub fn vector(&self, most: f32) -> Option<Vec3> {
        self.numbers(most).map(Vec3::from_array)
    }

    pub fn each<T>(&self, count: RangeInclusive<usize>, read: impl Fn(&Self) -> Option<T>) -> Option<Vec<T>> {
        match self.list() {
            list if count.contains(&list.len()) => list.iter().map(read).collect::<Vec<_>>().into_iter().collect(),
            _ if count.start() == count.end() => self.fault(format!("{} needs {} entries", self.key(), count.end())),
            _ => self.fault(format!("{} needs from {} to {} entries", self.key(), count.start(), count.end())),
        }
    }

    /// Reads a name, which is on one line and neither empty nor long.
    pub fn name(&self) -> Option<String> {
        let name = self.text()?.trim();
        let fits = (1..=40).contains(&name.chars().count()) && !name.contains(char::is_control);
        fits.then(|| name.to_owned())
            .or_else(|| self.fault(format!("{} must be from 1 to 40 letters on one line", self.key())))
    }
}
