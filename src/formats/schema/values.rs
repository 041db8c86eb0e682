//! Stored numbers, ids and lists, and what each may be.

use std::convert::identity;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Schema;
use crate::assets::text_file::{plain_line, printable};
use crate::assets::{AircraftType, Airframe, Content};
use crate::battle::mission::{CounterId, ForceId, PlaceId, SignalId};
use crate::math::Random;
use crate::sim::{AircraftId, PilotId, SiteId, TargetId};
use crate::terrain::AirfieldId;

/// No fraction in a valid file is larger. It rules out NaN too.
const LARGEST: f32 = 1e8;
const FURTHEST_M: f32 = 1e6;
const FASTEST_MPS: f32 = 3000.0;
const LONGEST_LINE: usize = 200;

/// How many there are of each kind of thing that an id can name.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub content: &'a Arc<Content>,
    pub aircraft: usize,
    pub targets: usize,
    pub airfields: usize,
    pub pilots: usize,
    pub sites: usize,
    pub places: usize,
    pub forces: usize,
    pub counters: usize,
}

impl<'a> Scope<'a> {
    /// Allows no ids at all.
    pub fn of(content: &'a Arc<Content>) -> Self {
        Self { content, aircraft: 0, targets: 0, airfields: 0, pilots: 0, sites: 0, places: 0, forces: 0, counters: 0 }
    }
}

/// `what` names the part of the file that is being checked.
pub fn check(is_valid: bool, what: &str) -> Result<()> {
    ensure!(is_valid, "it is damaged ({what} makes no sense)");
    Ok(())
}

macro_rules! as_they_are {
    ($($plain:ty),*) => {$(
        impl Schema<$plain> for $plain {
            fn store(live: &$plain, _: &Content) -> Self { live.to_owned() }

            fn load(self, _: &Scope) -> Result<$plain> { Ok(self) }
        }
    )*};
}

// A random stream is stored as its crate writes it: two whole numbers, `state` and `increment`.
as_they_are!(bool, u8, u16, u32, u64, usize, i32, i64, String, Random);

macro_rules! ids {
    ($($id:ident($stored:ty) among $count:ident),*) => {$(
        impl Schema<$id> for $stored {
            fn store(live: &$id, _: &Content) -> Self { live.0 }

            fn load(self, scope: &Scope) -> Result<$id> {
                let (kind, count) = (stringify!($count), scope.$count);
                ensure!((self as usize) < count, "it is damaged (it names number {self} of {count} {kind})");
                Ok($id(self))
            }
        }
    )*};
}

ids!(
    AircraftId(u32) among aircraft, TargetId(u32) among targets, AirfieldId(u8) among airfields,
    PilotId(u32) among pilots,
    SiteId(u8) among sites, PlaceId(usize) among places, ForceId(usize) among forces,
    CounterId(usize) among counters
);

/// A signal is only ever compared with another, so any number will do.
impl Schema<SignalId> for usize {
    fn store(live: &SignalId, _: &Content) -> Self {
        live.0
    }

    fn load(self, _: &Scope) -> Result<SignalId> {
        Ok(SignalId(self))
    }
}

macro_rules! fractions {
    ($($fraction:ty),*) => {$(
        impl Schema<$fraction> for $fraction {
            fn store(live: &$fraction, _: &Content) -> Self { *live }

            fn load(self, _: &Scope) -> Result<$fraction> {
                ensure!(self.abs() < LARGEST.into(), "it is damaged (it has the number {self:e})");
                Ok(self)
            }
        }
    )*};
}

fractions!(f32, f64);

/// A tick, a count or a sum of dollars, which is small enough to be added to.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Whole(i64);

macro_rules! wholes {
    ($($live:ty),*) => {$(
        impl Schema<$live> for Whole {
            fn store(live: &$live, _: &Content) -> Self {
                Self(*live as i64)
            }

            fn load(self, _: &Scope) -> Result<$live> {
                let live = <$live>::try_from(self.0).ok().filter(|_| self.0.unsigned_abs() < 1 << 30);
                live.with_context(|| format!("it is damaged (it has the number {})", self.0))
            }
        }
    )*};
}
wholes!(u64, u32, i32, usize);

/// Text that a stranger typed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line(pub String);

impl Schema<String> for Line {
    fn store(live: &String, _: &Content) -> Self {
        Self(live.clone())
    }

    fn load(self, _: &Scope) -> Result<String> {
        Ok(plain_line(&self.0, LONGEST_LINE))
    }
}

/// A mission's author may count as high as they like.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Count(pub f32);

impl Schema<f32> for Count {
    fn store(live: &f32, _: &Content) -> Self {
        Self(*live)
    }

    fn load(self, _: &Scope) -> Result<f32> {
        check(self.0.is_finite(), "a counter").map(|()| self.0)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place(pub [f32; 3]);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Speed(pub [f32; 3]);

macro_rules! vectors {
    ($($stored:ty = $wrap:expr, $unwrap:expr, for $live:ty, up to $most:expr, $what:literal;)*) => {$(
        impl Schema<$live> for $stored {
            fn store(live: &$live, _: &Content) -> Self { $wrap(live.to_array()) }

            fn load(self, _: &Scope) -> Result<$live> {
                let live = <$live>::from_array($unwrap(self));
                check(live.length() < $most, $what).map(|()| live)
            }
        }
    )*};
}

vectors! {
    [f32; 2] = identity, identity, for Vec2, up to FURTHEST_M, "a place on the map";
    [f32; 3] = identity, identity, for Vec3, up to LARGEST, "a vector";
    Place = Place, |it: Place| it.0, for Vec3, up to FURTHEST_M, "a place";
    Speed = Speed, |it: Speed| it.0, for Vec3, up to FASTEST_MPS, "a velocity";
}

impl Schema<Quat> for [f32; 4] {
    fn store(live: &Quat, _: &Content) -> Self {
        live.to_array()
    }

    fn load(self, _: &Scope) -> Result<Quat> {
        let live = Quat::from_array(self);
        check(live.is_normalized(), "an attitude").map(|()| live)
    }
}

/// A type of aircraft goes by the stem of its file, as a data folder's types may come and go.
impl Schema<Arc<Airframe>> for String {
    fn store(live: &Arc<Airframe>, _: &Content) -> Self {
        live.spec.stem.clone()
    }

    fn load(self, scope: &Scope) -> Result<Arc<Airframe>> {
        let missing =
            || format!("it needs the --data folder that has aircraft/{}.toml", printable(&self, 80).replace('\n', " "));
        scope.content.airframe_named(&self).cloned().with_context(missing)
    }
}

impl Schema<AircraftType> for String {
    fn store(live: &AircraftType, content: &Content) -> Self {
        Self::store(content.airframe(*live), content)
    }

    fn load(self, scope: &Scope) -> Result<AircraftType> {
        Schema::<Arc<Airframe>>::load(self, scope).map(|it| it.kind)
    }
}

impl<Live, Stored: Schema<Live>> Schema<Option<Live>> for Option<Stored> {
    fn store(live: &Option<Live>, content: &Content) -> Self {
        live.as_ref().map(|it| Stored::store(it, content))
    }

    fn load(self, scope: &Scope) -> Result<Option<Live>> {
        self.map(|it| it.load(scope)).transpose()
    }
}

impl<Live, Stored: Schema<Live>> Schema<Vec<Live>> for Vec<Stored> {
    fn store(live: &Vec<Live>, content: &Content) -> Self {
        live.iter().map(|it| Stored::store(it, content)).collect()
    }

    fn load(self, scope: &Scope) -> Result<Vec<Live>> {
        self.into_iter().map(|it| it.load(scope)).collect()
    }
}

impl<Live, Stored: Schema<Live>, const N: usize> Schema<[Live; N]> for Vec<Stored> {
    fn store(live: &[Live; N], content: &Content) -> Self {
        live.iter().map(|it| Stored::store(it, content)).collect()
    }

    fn load(self, scope: &Scope) -> Result<[Live; N]> {
        Schema::<Vec<Live>>::load(self, scope)?.try_into().ok().context("it is damaged (a list has the wrong length)")
    }
}

impl<A, B, StoredA: Schema<A>, StoredB: Schema<B>> Schema<(A, B)> for (StoredA, StoredB) {
    fn store((a, b): &(A, B), content: &Content) -> Self {
        (StoredA::store(a, content), StoredB::store(b, content))
    }

    fn load(self, scope: &Scope) -> Result<(A, B)> {
        Ok((self.0.load(scope)?, self.1.load(scope)?))
    }
}
