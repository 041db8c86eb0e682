//! One country's shape, growth and colours. `data/landscape.toml` explains each key, and gives the island's.

use glam::Vec2;
use serde::Serialize;

use super::Colour;
use super::document::Node;
use super::layers::Layers;

#[derive(Debug)]
pub struct Region {
    pub shape: Shape,
    pub growth: Growth,
    pub ground: Vec<ColourStop>,
    pub rock: Colour,
    pub sand: Colour,
    pub crops: Colour,
    pub woods: Colour,
    pub haze: Colour,
    pub deep_water: Colour,
    pub shallow_water: Colour,
    /// Each plant's colour lies between two. They are the tree, the tree of the heights, and the bush.
    pub leaves: [[Colour; 2]; 3],
    pub roofs: Vec<Colour>,
    pub snow_line_m: f32,
    /// These three run from 0 to 1.
    pub dunes: f32,
    pub strata: f32,
    pub brooks: f32,
}

#[derive(Debug)]
pub struct ColourStop {
    pub height_m: f32,
    pub colour: Colour,
}

/// What a seed's heights are made of.
#[derive(Clone, Debug)]
pub struct Shape {
    pub hills_m: f32,
    pub range_m: f32,
    pub mesas_m: f32,
    pub massifs_m: f32,
    pub valleys_m: f32,
    pub straits_m: f32,
    pub lobes: f32,
    pub cliffs: f32,
    pub shore_m: f32,
    pub has_river: bool,
    pub bumps_m: [f32; 8],
}

/// Where woods and fields are. Trees are solid, so a land keeps this with its heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Growth {
    pub woods: f32,
    pub tree_line_m: f32,
    pub farm_line_m: f32,
    pub field_m: Vec2,
}

impl Growth {
    /// A land that was stored with none has this.
    pub const TEMPERATE: Self =
        Self { woods: 1.0, tree_line_m: 800.0, farm_line_m: 480.0, field_m: Vec2::splat(130.0) };
}

impl Region {
    pub(super) fn read(file: &Layers) -> Self {
        let colours = |key, count| file.need(key).and_then(|it| it.each(count, Node::colour));
        let pair = |key| colours(key, 2..=2).map_or([Colour::hex(0); 2], |it| [it[0], it[1]]);
        Self {
            shape: read_shape(&file.section("shape")),
            growth: read_growth(&file.section("growth")),
            ground: file.need("ground").and_then(read_stops).unwrap_or_default(),
            rock: file.colour("rock"),
            sand: file.colour("sand"),
            crops: file.colour("crops"),
            woods: file.colour("woods"),
            haze: file.colour("haze"),
            deep_water: file.colour("deep_water"),
            shallow_water: file.colour("shallow_water"),
            leaves: ["tree", "high_tree", "bush"].map(pair),
            roofs: colours("roofs", 1..=16).unwrap_or_default(),
            snow_line_m: file.number("snow_line_m", 0.0..=5000.0),
            dunes: file.number("dunes", 0.0..=1.0),
            strata: file.number("strata", 0.0..=1.0),
            brooks: file.number("brooks", 0.0..=1.0),
        }
    }
}

fn read_shape(shape: &Layers) -> Shape {
    let height = |key| shape.number(key, 0.0..=1500.0);
    let bumps = shape.need("bumps_m").and_then(|it| it.each(8..=8, |it| it.number(0.0..=15.0)));
    Shape {
        hills_m: height("hills_m"),
        range_m: height("range_m"),
        mesas_m: height("mesas_m"),
        massifs_m: height("massifs_m"),
        valleys_m: shape.number("valleys_m", 0.0..=3000.0),
        straits_m: shape.number("straits_m", 0.0..=1000.0),
        lobes: shape.number("lobes", 0.0..=1.0),
        cliffs: shape.number("cliffs", 0.0..=1.0),
        shore_m: shape.number("shore_m", 300.0..=4000.0),
        has_river: shape.switch("river").unwrap_or_default(),
        bumps_m: bumps.and_then(|it| it.try_into().ok()).unwrap_or_default(),
    }
}

fn read_growth(growth: &Layers) -> Growth {
    let field_m = growth.need("field_m").and_then(|it| it.each(2..=2, |it| it.number(40.0..=400.0)));
    Growth {
        woods: growth.number("woods", 0.0..=3.0),
        tree_line_m: growth.number("tree_line_m", 10.0..=2000.0),
        farm_line_m: growth.number("farm_line_m", 10.0..=2000.0),
        field_m: field_m.map_or(Vec2::ONE, |it| Vec2::from_slice(&it)),
    }
}
fn read_stops(list: Node) -> Option<Vec<ColourStop>> {
    let stop =
        |stop: Layers| ColourStop { height_m: stop.number("height_m", -100.0..=2000.0), colour: stop.colour("colour") };
    let stops = list.each(1..=256, |&it| Some(stop(Layers::of(it))))?;
    let rises = stops.windows(2).all(|it| it[0].height_m < it[1].height_m) || list.has_faults();
    rises.then_some(stops).or_else(|| list.fault("each height_m must be above the one before"))
}
