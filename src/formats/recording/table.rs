//! Rows of whole numbers that say how things were at some ticks, and how to fill in the ticks between.
//!
//! A table is stored as a map from each column's name to its numbers, with the rows ordered by id and then by
//! tick. Each number is what is left after a guess from the rows above, which makes most of them tiny. A column
//! that a file lacks reads as zeros and one that is not known is passed over, so columns can come and go.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Offset;
use crate::assets::Content;

/// The largest battle has a third as many.
const MAX_ROWS: usize = 1_000_000;
pub const MAX_ID: u32 = 50_000;

/// How a value gets from one row to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Step,
    Line,
    /// The value is in radians, and moves the short way round.
    Angle,
    Curve,
}

pub struct Column<T> {
    pub name: &'static str,
    /// It is stored in steps of one over this.
    pub scale: f64,
    /// Whatever a file says, it is read as within these.
    pub limits: [f64; 2],
    pub motion: Motion,
    pub get: fn(&T) -> f64,
    pub set: fn(&mut T, f64, &Content),
}

pub trait Recorded: Sized + 'static {
    const COLUMNS: &[Column<Self>];

    /// Makes a row for the columns to fill in, in their order.
    fn blank(id: u32, content: &Content) -> Self;

    fn row(&self) -> impl Iterator<Item = i32> {
        Self::COLUMNS.iter().map(|it| ((it.get)(self) * it.scale).round() as i32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub id: u32,
    pub tick: Offset,
    /// Whether it got here all at once, as a replacement does.
    pub leap: bool,
}

pub struct Table<T> {
    keys: Vec<Key>,
    values: Vec<i32>,
    of: PhantomData<fn() -> T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), values: Vec::new(), of: PhantomData }
    }
}

impl<T: Recorded> Table<T> {
    /// The rows of one id come in the order of their ticks.
    pub fn push(&mut self, key: Key, row: impl IntoIterator<Item = i32>) {
        self.keys.push(key);
        self.values.extend(row);
    }

    fn value(&self, row: usize, column: usize) -> i32 {
        self.values[row * T::COLUMNS.len() + column]
    }

    /// Each number of a column becomes the one that `codes` has at that place.
    pub fn recode(&mut self, name: &str, codes: &[i32]) {
        if let Some(column) = T::COLUMNS.iter().position(|it| it.name == name) {
            let numbers = self.values.iter_mut().skip(column).step_by(T::COLUMNS.len());
            for it in numbers {
                *it = codes.get(*it as usize).copied().unwrap_or(*it);
            }
        }
    }

    /// Each row as a thing of its own.
    pub fn things(&self, content: &Content) -> impl Iterator<Item = (Key, T)> {
        self.keys.iter().enumerate().map(|(row, &key)| {
            let mut thing = T::blank(key.id, content);
            self.fill(&mut thing, row..row + 1, row, key.tick, content);
            (key, thing)
        })
    }

    /// Moves `things` to a tick of a table that has been read. What has no row yet is left as it is, and what is new is
    /// added.
    pub fn pose(&self, things: &mut Vec<T>, tick: Offset, content: &Content) {
        let mut track = 0..0;
        while let Some(&Key { id, .. }) = self.keys.get(track.end) {
            let count = self.keys[track.end..].iter().take_while(|it| it.id == id).count();
            track = track.end..track.end + count;
            let Some(last) = self.keys[track.clone()].iter().rposition(|it| it.tick <= tick) else { continue };
            if id as usize == things.len() {
                things.push(T::blank(id, content));
            }
            if let Some(thing) = things.get_mut(id as usize) {
                self.fill(thing, track.clone(), track.start + last, tick, content);
            }
        }
    }

    fn fill(&self, thing: &mut T, track: Range<usize>, row: usize, tick: Offset, content: &Content) {
        let follows = |row: usize| row > track.start && row < track.end && !self.keys[row].leap;
        let time = |row: usize| f64::from(self.keys[row].tick);
        let span = (follows(row + 1) && tick > self.keys[row].tick).then(|| time(row + 1) - time(row));
        for (number, column) in T::COLUMNS.iter().enumerate() {
            let at = |row: usize| f64::from(self.value(row, number));
            let moving = span.filter(|_| column.motion != Motion::Step && at(row + 1) != at(row));
            let moved = moving.map_or(0.0, |span| {
                let (rise, share) = (at(row + 1) - at(row), (f64::from(tick) - time(row)) / span);
                let slope = |row: usize| {
                    (follows(row) && follows(row + 1))
                        .then(|| (at(row + 1) - at(row - 1)) * span / (time(row + 1) - time(row - 1)))
                };
                match column.motion {
                    Motion::Curve => curve(rise, [slope(row), slope(row + 1)], share),
                    Motion::Angle => share * (rise - (rise / (TAU * column.scale)).round() * TAU * column.scale),
                    Motion::Line | Motion::Step => share * rise,
                }
            });
            (column.set)(thing, ((at(row) + moved) / column.scale).clamp(column.limits[0], column.limits[1]), content);
        }
    }
}

/// A cubic from 0 to `rise`. An end with no known slope gets that of a parabola.
fn curve(rise: f64, [first, last]: [Option<f64>; 2], share: f64) -> f64 {
    let first = first.unwrap_or(2.0 * rise - last.unwrap_or(rise));
    let last = last.unwrap_or(2.0 * rise - first);
    share * (rise + (1.0 - share) * ((first - rise) * (1.0 - share) + (rise - last) * share))
}

/// The next of `earlier`: as the last, or if `steady` and its thing has two rows already, as far on again.
fn guess(earlier: &[i32], ids: &[i32], steady: bool) -> i32 {
    match *earlier {
        [.., before, last] if steady && ids[earlier.len() - 2] == ids[earlier.len()] => {
            last.wrapping_add(last.wrapping_sub(before))
        }
        [.., last] => last,
        [] => 0,
    }
}

/// 0, -1, 1, -2 and so on are stored as 0, 1, 2, 3.
fn pack(numbers: &[i32], ids: &[i32], steady: bool) -> Vec<u32> {
    let left = |row: usize| numbers[row].wrapping_sub(guess(&numbers[..row], ids, steady));
    (0..numbers.len()).map(left).map(|it| ((it << 1) ^ (it >> 31)) as u32).collect()
}

fn unpack(packed: impl Iterator<Item = u32>, ids: &[i32], steady: bool) -> Vec<i32> {
    let mut numbers = Vec::new();
    for it in packed {
        numbers.push(((it >> 1) as i32 ^ -((it & 1) as i32)).wrapping_add(guess(&numbers, ids, steady)));
    }
    numbers
}

impl<T: Recorded> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut order: Vec<usize> = (0..self.keys.len()).collect();
        order.sort_by_key(|&row| self.keys[row].id);
        let ids: Vec<i32> = order.iter().map(|&row| self.keys[row].id as i32).collect();
        let packed = |steady: bool, value: &dyn Fn(usize) -> i32| {
            pack(&order.iter().map(|&row| value(row)).collect::<Vec<_>>(), &ids, steady)
        };
        let mut columns = BTreeMap::from([
            ("id", pack(&ids, &ids, false)),
            ("tick", packed(true, &|row| self.keys[row].tick.into())),
            ("leap", packed(false, &|row| self.keys[row].leap.into())),
        ]);
        for (number, column) in T::COLUMNS.iter().enumerate() {
            columns.insert(column.name, packed(column.motion == Motion::Curve, &|row| self.value(row, number)));
        }
        columns.retain(|&name, numbers| name == "id" || numbers.iter().any(|&it| it != 0));
        columns.serialize(serializer)
    }
}

impl<'de, T: Recorded> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let columns = BTreeMap::<String, Vec<u32>>::deserialize(deserializer)?;
        let rows = columns.get("id").map_or(0, Vec::len);
        if rows > MAX_ROWS || columns.values().any(|it| it.len() != rows) {
            return Err(D::Error::custom("a table is too long, or its columns are of unequal lengths"));
        }
        let stored =
            |name: &str| columns.get(name).into_iter().flatten().copied().chain(std::iter::repeat(0)).take(rows);
        let ids = unpack(stored("id"), &[], false);
        let (ticks, leaps) = (unpack(stored("tick"), &ids, true), unpack(stored("leap"), &ids, false));
        let key = |row: usize| Key { id: ids[row] as u32, tick: ticks[row] as Offset, leap: leaps[row] != 0 };
        let keys: Vec<Key> = (0..rows).map(key).collect();
        if !keys.is_sorted_by_key(|it| (it.id, it.tick)) || keys.last().is_some_and(|it| it.id > MAX_ID) {
            return Err(D::Error::custom("a table's rows are out of order, or it names too many things"));
        }
        let mut values = vec![0; rows * T::COLUMNS.len()];
        for (number, column) in T::COLUMNS.iter().enumerate() {
            let numbers = unpack(stored(column.name), &ids, column.motion == Motion::Curve);
            for (slot, it) in values.iter_mut().skip(number).step_by(T::COLUMNS.len()).zip(numbers) {
                *slot = it;
            }
        }
        Ok(Self { keys, values, of: PhantomData })
    }
}
