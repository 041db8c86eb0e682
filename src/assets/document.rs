//! Reading a TOML file that a person typed, and naming every mistake in it by line.
//!
//! Keys and named values match whatever their case, and spaces, dashes and underscores count alike.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// No more slips of syntax than this are reported.
pub const MAX_SLIPS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub line: usize,
    pub message: String,
}

pub struct Document<'a> {
    line_starts: Vec<usize>,
    root: Spanned<DeValue<'a>>,
    faults: RefCell<Vec<Fault>>,
}

/// One value of a document, which knows its own line. Each way of reading it reports a fault, and gives nothing, if it
/// is not of that kind.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// One table of a document. When it is dropped, it reports the keys that nobody asked for.
pub struct Section<'a> {
    pub node: Node<'a>,
    entries: Vec<(String, Node<'a>)>,
    asked: RefCell<Vec<&'static str>>,
}

/// The one spelling of a name that is compared.
pub fn plain(name: &str) -> String {
    let words = name.split(|it: char| it.is_whitespace() || it == '_' || it == '-').filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// The end of a message about a name that is not among `known`.
pub fn suggestion<'k>(name: &str, known: impl Iterator<Item = &'k str> + Clone) -> String {
    let likeness = |it: &str| {
        strsim::normalized_damerau_levenshtein(&plain(&name.chars().take(60).collect::<String>()), &plain(it))
    };
    match known.clone().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.6 => format!("; did you mean {nearest}?"),
        Some(_) if known.clone().count() <= 24 => format!("; there are {}", known.collect::<Vec<_>>().join(", ")),
        _ => String::new(),
    }
}

/// Names the likely cause when a line is not TOML and the cause is hard to see.
fn advice_for(line: &str) -> &'static str {
    match () {
        () if line.contains(['“', '”', '‘']) => " (use straight quotes, not curly ones)",
        () if line.contains(|it: char| it.is_whitespace() && !it.is_ascii()) => {
            " (the line has a no-break space: type it again)"
        }
        () if line.starts_with("```") => " (take out the ``` lines)",
        () => "",
    }
}

impl Fault {
    pub fn in_file(&self, path: &Path) -> String {
        format!("{}, line {}: {}", path.display(), self.line, self.message)
    }
}

impl<'a> Document<'a> {
    /// What can be made of the text is kept, whatever is wrong with the rest.
    pub fn parse(text: &'a str) -> Self {
        let (table, errors) = DeTable::parse_recoverable(text);
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let document = Self { line_starts, root, faults: RefCell::default() };
        for error in errors {
            if document.faults.borrow().len() == MAX_SLIPS {
                break;
            }
            let line = document.line_at(error.span().map_or(0, |it| it.start));
            let advice = advice_for(
                text[line.checked_sub(2).map_or(0, |it| document.line_starts[it])..].lines().next().unwrap_or_default(),
            );
            let mut faults = document.faults.borrow_mut();
            // What follows the first slip on a line only follows from it.
            if faults.iter().all(|it| it.line != line) {
                faults.push(Fault { line, message: format!("{}{advice}", error.message().trim().replace('\n', ", ")) });
            }
        }
        document
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn root(&'a self) -> Section<'a> {
        Node { document: self, key: "the file", value: &self.root }.entries_or_none()
    }

    /// So far, in the order of their lines.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = self.faults.borrow().clone();
        faults.sort();
        faults.dedup();
        faults
    }
}

impl<'a> Node<'a> {
    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn line(&self) -> usize {
        self.document.line_at(self.value.span().start)
    }

    /// Always nothing, so that a reader can give up with it.
    pub fn fault<T>(&self, message: impl Display) -> Option<T> {
        let message = message.to_string().chars().map(|it| if it.is_control() { ' ' } else { it }).take(400).collect();
        self.document.faults.borrow_mut().push(Fault { line: self.line(), message });
        None
    }

    /// Whether the two are in one file.
    pub fn is_beside(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document)
    }

    /// Whether anything in its file has been found wrong so far.
    pub fn has_faults(&self) -> bool {
        !self.document.faults.borrow().is_empty()
    }

    fn must_be<T>(&self, found: Option<T>, what: impl Display) -> Option<T> {
        let quoted = if self.is_text() { ", without quotes" } else { "" };
        found.or_else(|| self.fault(format!("{} must be {what}{quoted}", self.key)))
    }

    pub fn is_text(&self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn text(&self) -> Option<&'a str> {
        self.must_be(self.value.get_ref().as_str(), "text in quotes")
    }

    pub fn switch(&self) -> Option<bool> {
        self.must_be(self.value.get_ref().as_bool(), "true or false")
    }

    pub fn whole<T: TryFrom<i128> + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Option<T> {
        let number =
            self.value.get_ref().as_integer().and_then(|it| i128::from_str_radix(it.as_str(), it.radix()).ok());
        let number = number.and_then(|it| T::try_from(it).ok()).filter(|it| range.contains(it));
        self.must_be(number, format!("a whole number from {} to {}", range.start(), range.end()))
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Option<f32> {
        let number = match self.value.get_ref() {
            DeValue::Integer(it) => i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f32),
            DeValue::Float(it) => it.as_str().parse().ok(),
            _ => None,
        };
        self.must_be(
            number.filter(|it| range.contains(it)),
            format!("a number from {} to {}", range.start(), range.end()),
        )
    }

    /// The place among `names` of the name that it holds. `what` is the kind of thing that they name.
    pub fn name_among<'k>(&self, what: &str, names: impl Iterator<Item = &'k str> + Clone) -> Option<usize> {
        let (text, wanted) = self.text().map(|text| (text, plain(text)))?;
        let found = names.clone().position(|it| plain(it) == wanted);
        found.or_else(|| self.fault(format!("there is no {what} named \"{text}\"{}", suggestion(text, names))))
    }

    pub fn one_of<T: Copy>(&self, what: &str, all: &[T], name: fn(T) -> &'static str) -> Option<T> {
        self.name_among(what, all.iter().map(|&it| name(it))).map(|index| all[index])
    }

    /// One value alone counts as a list of one.
    pub fn list(&self) -> Vec<Self> {
        match self.value.get_ref().as_array() {
            Some(array) => array.iter().map(|value| Self { value, ..*self }).collect(),
            None => vec![*self],
        }
    }

    pub fn section(&self) -> Option<Section<'a>> {
        self.must_be(self.value.get_ref().is_table().then(|| self.entries_or_none()), "a table, like { name = value }")
    }

    fn entries_or_none(&self) -> Section<'a> {
        let table = self.value.get_ref().as_table().into_iter().flatten();
        let mut entries: Vec<_> =
            table.map(|(key, value)| (plain(key.get_ref()), Self { key: key.get_ref(), value, ..*self })).collect();
        entries.sort_by_key(|(name, node)| (name.clone(), node.value.span().start));
        for pair in entries.windows(2).filter(|it| it[0].0 == it[1].0) {
            pair[1].1.fault::<()>(format!("{} is given twice", pair[1].1.key));
        }
        entries.sort_by_key(|(_, node)| node.value.span().start);
        Section { node: *self, entries, asked: RefCell::default() }
    }
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        self.asked.borrow_mut().push(key);
        self.entries.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn need(&self, key: &'static str) -> Option<Node<'a>> {
        self.get(key).or_else(|| self.node.fault(format!("{} needs {key} = ...", self.node.key)))
    }

    /// For a table whose keys are names that the writer chooses, in the order that they were written.
    pub fn into_named(mut self) -> Vec<Node<'a>> {
        std::mem::take(&mut self.entries).into_iter().map(|it| it.1).collect()
    }

    /// Takes from `base` whatever it lacks.
    pub fn inherit(&mut self, mut base: Self) {
        self.entries.append(&mut base.entries);
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        let mut asked = self.asked.take();
        asked.sort_unstable();
        asked.dedup();
        for (_, node) in self.entries.iter().filter(|(name, _)| !asked.contains(&name.as_str())) {
            node.fault::<()>(format!("{} means nothing here{}", node.key, suggestion(node.key, asked.iter().copied())));
        }
    }
}
