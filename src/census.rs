//! Ids that come from a file must name things that the file has. They lie all through a save, so each notes itself
//! here as it is read, and whoever reads the file compares the highest with what there is.

use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local! {
    static NEEDED: RefCell<BTreeMap<&'static str, usize>> = const { RefCell::new(BTreeMap::new()) };
}

/// How many of each kind of thing there must be.
pub struct Census(BTreeMap<&'static str, usize>);

impl Census {
    pub fn during<T>(read: impl FnOnce() -> T) -> (T, Self) {
        NEEDED.take();
        (read(), Self(NEEDED.take()))
    }

    pub fn note(kind: &'static str, index: usize) {
        NEEDED.with_borrow_mut(|all| {
            let needed = all.entry(kind).or_default();
            *needed = index.saturating_add(1).max(*needed);
        });
    }

    pub fn fits<Id: Counted>(&self, count: usize) -> bool {
        self.0.get(Id::KIND).is_none_or(|&needed| needed <= count)
    }
}

pub trait Counted {
    const KIND: &str;
}

/// Implements `Deserialize` for ids that each hold one number.
macro_rules! counted_ids {
    ($($name:ident),*) => {$(
        impl $crate::census::Counted for $name {
            const KIND: &str = stringify!($name);
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                mod plain {
                    #[derive(serde::Deserialize)]
                    pub struct $name<T>(pub T);
                }
                let plain::$name(number) = serde::Deserialize::deserialize(deserializer)?;
                let id = Self(number);
                $crate::census::Census::note(stringify!($name), id.0 as usize);
                Ok(id)
            }
        }
    )*};
}
pub(crate) use counted_ids;
