//! Colours as data files write them: `"#rrggbb"`.

use glam::Vec3;

/// Red, green and blue within 0..=1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub Vec3);

impl Colour {
    /// Reads `0xRRGGBB`.
    pub const fn hex(bits: u32) -> Self {
        let [_, red, green, blue] = bits.to_be_bytes();
        Self(Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0))
    }
}

impl TryFrom<&str> for Colour {
    type Error = String;

    fn try_from(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let bits = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        bits.map(Self::hex).ok_or_else(|| format!("{text:?} is not a colour: write it like \"#80c0ff\""))
    }
}
