//! How much work a picture is given. It never changes a battle.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    /// Edges are not smoothed, slopes are plain, and small things are left out sooner.
    Low,
    /// The finest gullies and grain are left out.
    Medium,
    #[default]
    High,
}

impl Quality {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}
