//! The villages' names and the four countries, as `data/landscape.toml` and `data/countries/` give them.

use super::document::Node;
use super::files::{Faults, Files};
use super::heightmap::Encoding;
use super::layers::read_layers;
use super::{Biome, Region};

pub const VILLAGES: usize = 16;

#[derive(Debug)]
pub struct Landscape {
    pub villages: Vec<String>,
    /// How `heightmap.png` is read, if the picture is not left to show that.
    pub heightmap: Option<Encoding>,
    /// They are in the order of [`Biome::ALL`].
    regions: Vec<Region>,
}

impl Landscape {
    pub fn read(files: &Files) -> Result<Self, Faults> {
        let island = read_layers(&files.layers("landscape.toml"), |file| Self {
            villages: file.need("villages").and_then(|it| it.each(VILLAGES..=VILLAGES, Node::name)).unwrap_or_default(),
            heightmap: file.get("heightmap").and_then(|it| it.one_of("encoding", Encoding::ALL, Encoding::name)),
            regions: vec![Region::read(&file)],
        });
        Biome::ALL[1..].iter().fold(island, |landscape, biome| {
            let region =
                read_layers(&files.layers(&format!("countries/{}.toml", biome.name())), |it| Region::read(&it));
            match (landscape, region) {
                (Ok(mut landscape), Ok(region)) => {
                    landscape.regions.push(region);
                    Ok(landscape)
                }
                (landscape, region) => Err(landscape.err().into_iter().chain(region.err()).flatten().collect()),
            }
        })
    }

    pub fn region(&self, biome: Biome) -> &Region {
        &self.regions[biome as usize]
    }
}
