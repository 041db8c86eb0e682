//! How much work a picture is given. It never changes a battle.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    /// Edges are not smoothed, slopes and far land are plain, and small things are left out sooner.
    Low,
    /// The finest gullies and grain are left out.
    Medium,
    #[default]
    High,
}

/// All that a [`Quality`] decides.
#[derive(Debug)]
pub struct Detail {
    pub smooths_edges: bool,
    /// Whether there are hedges, highlights, ripples, tinted glass, paving, tufts, billows, and the shadows of small things.
    pub has_trimmings: bool,
    /// In a picture with more pixels than this, land and water are shaded at one pixel in four.
    pub finely_shaded_pixels: u32,
    /// The first of these many sizes of ridge are shaded on steep ground. With none, slopes are plain.
    pub ridges: usize,
    /// This many layers of grain are shaded near the eye, the coarsest while a sample spans less than `mottling_m`.
    pub grains: usize,
    pub mottling_m: f32,
    /// Whether far beaches are shaded at every pixel.
    pub has_fine_beaches: bool,
    /// Land that is deeper in the picture has no fields, and is only Gouraud-shaded.
    pub fields_m: f32,
    /// The submaps' relief is drawn no further than this.
    pub relief_m: f32,
    /// Each of these multiplies the distances at which its kind loses detail.
    pub land: f32,
    pub models: f32,
    pub props: f32,
    pub trees: f32,
    pub solid_trees: f32,
    pub markings: f32,
    /// The share of the raindrops that is drawn.
    pub rain: f32,
}

impl Detail {
    const HIGH: Self = Self {
        smooths_edges: true,
        has_trimmings: true,
        finely_shaded_pixels: 1_100_000,
        ridges: 3,
        grains: 3,
        mottling_m: 16.0,
        has_fine_beaches: true,
        fields_m: f32::INFINITY,
        relief_m: f32::INFINITY,
        land: 1.0,
        models: 1.0,
        props: 1.0,
        trees: 1.0,
        solid_trees: 1.0,
        markings: 1.0,
        rain: 1.0,
    };

    const MEDIUM: Self = Self {
        ridges: 2,
        grains: 2,
        mottling_m: 10.0,
        has_fine_beaches: false,
        land: 0.7,
        models: 0.7,
        props: 0.7,
        trees: 0.7,
        markings: 0.7,
        ..Self::HIGH
    };

    const LOW: Self = Self {
        smooths_edges: false,
        has_trimmings: false,
        finely_shaded_pixels: 0,
        ridges: 0,
        grains: 1,
        mottling_m: 3.0,
        has_fine_beaches: false,
        fields_m: 3600.0,
        relief_m: 740.0,
        land: 0.45,
        models: 0.4,
        props: 0.4,
        trees: 0.35,
        solid_trees: 0.5,
        markings: 0.3,
        rain: 0.4,
    };
}

impl Quality {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn detail(self) -> &'static Detail {
        match self {
            Self::Low => &Detail::LOW,
            Self::Medium => &Detail::MEDIUM,
            Self::High => &Detail::HIGH,
        }
    }
}
