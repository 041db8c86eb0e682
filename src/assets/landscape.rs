//! The land's colours and the villages' names, as `data/landscape.toml` gives them.

use super::Colour;
use super::document::Node;
use super::files::{Faults, Files};
use super::heightmap::Encoding;
use super::layers::{Layers, read_layers};

pub const VILLAGES: usize = 16;

#[derive(Debug)]
pub struct Landscape {
    pub villages: Vec<String>,
    pub ground: Vec<ColourStop>,
    pub rock: Colour,
    pub sand: Colour,
    pub deep_water: Colour,
    pub shallow_water: Colour,
    /// How `heightmap.png` is read, if the picture is not left to show that.
    pub heightmap: Option<Encoding>,
}

#[derive(Debug)]
pub struct ColourStop {
    pub height_m: f32,
    pub colour: Colour,
}

impl Landscape {
    pub fn read(files: &Files) -> Result<Self, Faults> {
        read_layers(&files.layers("landscape.toml"), |file| Self {
            villages: file.need("villages").and_then(|it| it.each(VILLAGES..=VILLAGES, Node::name)).unwrap_or_default(),
            ground: file.need("ground").and_then(read_stops).unwrap_or_default(),
            rock: file.colour("rock"),
            sand: file.colour("sand"),
            deep_water: file.colour("deep_water"),
            shallow_water: file.colour("shallow_water"),
            heightmap: file.get("heightmap").and_then(|it| it.one_of("encoding", Encoding::ALL, Encoding::name)),
        })
    }
}

fn read_stops(list: Node) -> Option<Vec<ColourStop>> {
    let stop =
        |stop: Layers| ColourStop { height_m: stop.number("height_m", -100.0..=2000.0), colour: stop.colour("colour") };
    let stops = list.each(1..=256, |&it| Some(stop(Layers::of(it))))?;
    let rises = stops.windows(2).all(|it| it[0].height_m < it[1].height_m) || list.has_faults();
    rises.then_some(stops).or_else(|| list.fault("each height_m must be above the one before"))
}
