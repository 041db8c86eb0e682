//! The stored form of everything that lasts, and its validation on the way in.
//!
//! The names and types in this folder are the format. A live struct may change freely: the compiler then points to its
//! entry here, which must go on reading and writing what it did. A change to an entry needs a new version and a
//! migration. Each entry lists a stored type, the live one that it stands for, and its fields:
//!
//! ```text
//! stored_struct! { Bomb for sim::Bomb { position: Place, by: u32, blast_m: f32 } }
//! ```
//!
//! Loading goes field by field, by the pair of types. So a `u32` that becomes an `AircraftId` is checked against the
//! [`Scope`], and no id or wild number can get in unchecked.

mod values;

use anyhow::Result;

use crate::assets::Content;
pub use values::{Count, Line, Place, Scope, Speed, Whole, check};

pub trait Schema<Live>: Sized {
    fn store(live: &Live, content: &Content) -> Self;

    fn load(self, scope: &Scope) -> Result<Live>;
}

/// `with` gives the live fields that are not stored, and `if` is a condition on the whole.
macro_rules! stored_struct {
    (
        $(#[$meta:meta])* $name:ident for $($live:ident)::+ { $($(#[$attribute:meta])* $field:ident: $stored:ty),* $(,)? }
        $(with |$scope:ident| { $($extra:ident: $value:expr),* $(,)? })?
        $(if |$it:ident| $valid:expr)?
    ) => {
        $(#[$meta])*
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name { $($(#[$attribute])* pub $field: $stored),* }

        impl $crate::formats::schema::Schema<$($live)::+> for $name {
            fn store(live: &$($live)::+, content: &$crate::assets::Content) -> Self {
                Self { $($field: $crate::formats::schema::Schema::store(&live.$field, content)),* }
            }

            fn load(self, scope: &$crate::formats::schema::Scope) -> anyhow::Result<$($live)::+> {
                $(let $field = $crate::formats::schema::Schema::load(self.$field, scope)?;)*
                $(let $scope = scope;)?
                let live = $($live)::+ { $($($extra: $value,)*)? $($field),* };
                $(let $it = &live; $crate::formats::schema::check($valid, stringify!($name))?;)?
                Ok(live)
            }
        }
    };
}

/// The fields of a tuple variant are given names here, which are not stored.
macro_rules! stored_enum {
    (
        $(#[$meta:meta])* $name:ident for $live:ty {
            $($(#[$attribute:meta])* $variant:ident $(($($item:ident: $item_type:ty),*))? $({ $($field:ident: $field_type:ty),* $(,)? })?),* $(,)?
        }
    ) => {
        #[allow(clippy::large_enum_variant, reason = "a stored value lasts only while it is written or read")]
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name { $($(#[$attribute])* $variant $(($($item_type),*))? $({ $($field: $field_type),* })?),* }

        #[allow(unused_variables, reason = "a variant with no fields needs no content or scope")]
        impl $crate::formats::schema::Schema<$live> for $name {
            fn store(live: &$live, content: &$crate::assets::Content) -> Self {
                type Live = $live;
                match live {
                    $(Live::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($($crate::formats::schema::Schema::store($item, content)),*))?
                        $({ $($field: $crate::formats::schema::Schema::store($field, content)),* })?,)*
                }
            }

            fn load(self, scope: &$crate::formats::schema::Scope) -> anyhow::Result<$live> {
                type Live = $live;
                Ok(match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => Live::$variant
                        $(($($crate::formats::schema::Schema::load($item, scope)?),*))?
                        $({ $($field: $crate::formats::schema::Schema::load($field, scope)?),* })?,)*
                })
            }
        }
    };
}

pub(crate) use {stored_enum, stored_struct};

pub mod battle;
pub mod guests;
pub mod land;
pub mod mission;
pub mod player;
pub mod theatre;
pub mod units;
pub mod views;
pub mod war;
pub mod world;
