//! A view in, draw lists out.
//!
//! Tiles are taken from far to near, each followed by its own objects. That order is cut into
//! stretches of about equal work, and each stretch is turned into a draw list on its own thread.

mod aircraft;
pub mod camera;
mod clouds;
mod cockpit;
mod daylight;
mod effects;
mod figure;
mod horizon;
mod hours;
mod land;
mod livery;
mod meshes;
mod placement;
mod ruin;
mod scenery;
mod scratch;
mod shadows;
mod sky;
mod sprites;
mod targets;
mod tiles;
mod viewpoint;
mod weather;

use std::ops::Range;

use glam::{IVec2, UVec2, Vec3, ivec2, vec3};
use rayon::prelude::*;

use crate::assets::model::Models;
use crate::assets::{Colour, Content, TimeOfDay};
use crate::math::{Stream, ramp, random_stream, square};
use crate::raster::plasma::Plasma;
use crate::raster::{Backdrop, DrawList, Quality, SkyView, Soil};
use crate::sim::{Camp, Conditions, Event};
use crate::terrain::grid::Axis;
use crate::terrain::{TILE_M, TILES, corner_position, index_of};
use crate::view::{Blaze, Lightning, Setting, Snapshot};
use clouds::Clouds;
pub use cockpit::PANEL_M;
pub use daylight::Daylight;
use effects::{Effects, Flash};
use hours::Hour;
pub use land::Land;
use placement::{Kind, Placed, Placement};
pub use scenery::Scenery;
use scratch::Scratch;
pub use viewpoint::{Camera, Viewpoint};

/// More stretches than threads, because the work of each is only guessed.
const STRETCHES: usize = 12;

/// Tiles are tested for sight in squares this many wide, and then one by one.
const BLOCK: i32 = 8;

pub fn camp_colour(camp: Camp) -> Vec3 {
    Colour::hex([0x3d8bff, 0xff4a3d, 0xffd23d, 0xd862ff][camp.index()]).0
}

/// Everything of a battle that is only there to be seen.
pub struct Scene {
    pub quality: Quality,
    /// Whether the camera shakes, and lightning lights everything up.
    pub shakes: bool,
    time: TimeOfDay,
    pub land: Land,
    pub scenery: Scenery,
    clouds: Clouds,
    effects: Effects,
    plasma: Plasma,
    placement: Placement,
    /// One for each [`Pass`].
    scratch: Vec<Scratch>,
    sky_view: Option<SkyView>,
}

/// A scene at one moment, from one camera.
struct Stage<'a> {
    camera: &'a Camera,
    view: Viewpoint,
    outer_axis: Axis,
    snapshot: &'a Snapshot,
    daylight: &'a Daylight,
    land: &'a Land,
    scenery: &'a Scenery,
    clouds: &'a Clouds,
    effects: &'a Effects,
    content: &'a Content,
    models: &'a Models,
    flashes: Vec<Flash>,
    weather: Conditions,
    soil: Soil,
    /// One over the light on level ground.
    per_light: Vec3,
}

/// A tile that shows or has objects that do.
struct Turn {
    tile: IVec2,
    shows: bool,
    objects: Range<usize>,
    /// Roughly the triangles up to and with this tile.
    work_so_far: usize,
}

/// What one draw list holds. They are painted in this order.
enum Pass {
    Backdrop,
    Stretch(usize),
    Nearest,
    Cockpit,
}

impl Pass {
    const COUNT: usize = STRETCHES + 3;

    fn of_list(number: usize) -> Self {
        match number {
            0 => Self::Backdrop,
            1..=STRETCHES => Self::Stretch(number - 1),
            _ if number + 1 < Self::COUNT => Self::Nearest,
            _ => Self::Cockpit,
        }
    }
}

impl Scene {
    pub fn new(snapshot: &Snapshot, time: TimeOfDay) -> Self {
        let Setting { content, terrain, country, .. } = &*snapshot.setting;
        let (seed, mut random) = (country.seed, random_stream(country.seed, Stream::Scenery));
        let clouds = Clouds::new(terrain, &mut random);
        let land = Land::new(content.clone(), terrain.clone(), seed as u32);

        Self {
            quality: Quality::default(),
            shakes: true,
            time,
            scenery: Scenery::new(&land, snapshot, &mut random),
            effects: Effects::new(seed),
            plasma: Plasma::default(),
            placement: Placement::default(),
            scratch: (0..Pass::COUNT).map(|_| Scratch::default()).collect(),
            sky_view: None,
            land,
            clouds,
        }
    }

    /// Call this for every tick whose smoke and fire should show.
    pub fn observe(&mut self, snapshot: &Snapshot) {
        self.effects.observe(snapshot, &snapshot.events, &self.land);
    }

    pub fn blazes(&self) -> &[Blaze] {
        self.effects.blazes()
    }

    /// Forgets all smoke and wreckage, and makes again what is left of these events, each with its tick.
    pub fn start_afresh(&mut self, snapshot: &Snapshot, history: &[(u64, Event)]) {
        self.effects = Effects::new(self.scenery.seed());
        for &(tick, event) in history.iter() {
            self.effects.recall(tick, event, snapshot, &self.land);
        }
    }

    fn hour(&self, snapshot: &Snapshot) -> Hour {
        if snapshot.is_war() { Hour::after(self.time, snapshot.seconds) } else { Hour::of(self.time) }
    }

    pub fn daylight_at(&self, snapshot: &Snapshot, eye: Vec3) -> Daylight {
        let mut daylight = Daylight::new(&self.hour(snapshot), self.land.region(), snapshot, eye);
        for strike in Lightning::recent(snapshot, eye.truncate()).filter(|_| self.shakes) {
            daylight.flash(strike.brightness() * ramp(7000.0, 1000.0, strike.ground.distance(eye)));
        }
        daylight
    }

    /// Fills the lists that [`Self::picture`] then gives.
    pub fn compose(&mut self, snapshot: &Snapshot, camera: &Camera, size: UVec2) {
        let (view, seconds) = (camera.viewpoint(size), (snapshot.seconds % 3600.0) as f32);
        let daylight = self.daylight_at(snapshot, view.eye);
        self.land.relight(daylight.sky.sun, &self.clouds, snapshot.conditions().cumulus);
        self.land.light_tables.animate_water(seconds);
        let soil = daylight.soil(self.land.region(), &self.land.terrain.nature.growth, self.quality);
        self.sky_view = Some(SkyView::new(daylight.sky, soil, &view.lens, view.eye, view.to_camera, seconds));
        let stage = Stage {
            camera,
            view,
            outer_axis: Axis::along(camera.pose.forward().truncate()),
            snapshot,
            daylight: &daylight,
            land: &self.land,
            scenery: &self.scenery,
            clouds: &self.clouds,
            effects: &self.effects,
            content: &self.land.content,
            models: self.land.content.models(),
            flashes: self.effects.flashes(snapshot.seconds, view.eye),
            weather: snapshot.conditions(),
            soil,
            per_light: daylight.level().recip(),
        };
        let turns = stage.arrange(&mut self.placement);
        let total = turns.last().map_or(0, |turn| turn.work_so_far);
        let cut = |stretch: usize| turns.partition_point(|turn| turn.work_so_far * STRETCHES <= total * stretch);
        self.scratch.par_iter_mut().enumerate().with_max_len(1).for_each(|(number, scratch)| {
            scratch.start(view.lens, self.quality);
            match Pass::of_list(number) {
                Pass::Backdrop => {
                    stage.draw_stars(&mut scratch.list);
                    if !stage.daylight.hides_the_land() {
                        stage.draw_ocean(&mut scratch.list);
                    }
                }
                Pass::Stretch(stretch) => {
                    let first = if stretch == 0 { 0 } else { cut(stretch) };
                    turns[first..cut(stretch + 1)]
                        .iter()
                        .for_each(|turn| stage.draw_turn(scratch, turn, &self.placement));
                }
                Pass::Nearest => {
                    stage.draw_forming_deck(&mut scratch.list);
                    stage.draw_lightning(&mut scratch.list);
                    stage.draw_fog(&mut scratch.list);
                    stage.draw_rain(&mut scratch.list);
                    stage.draw_glare(&mut scratch.list);
                    stage.draw_own_aircraft(scratch);
                    stage.draw_wet_canopy(&mut scratch.list);
                }
                Pass::Cockpit => stage.draw_cockpit(scratch),
            }
        });
        if self.scratch.iter().any(|scratch| scratch.list.has_fire) {
            self.plasma.animate(snapshot.seconds);
        }
    }

    /// What was last composed.
    pub fn picture(&self) -> (Backdrop<'_>, Vec<&DrawList>) {
        match &self.sky_view {
            Some(view) => {
                (Backdrop::Outdoors(view, &self.plasma), self.scratch.iter().map(|scratch| &scratch.list).collect())
            }
            None => (Backdrop::Frame, Vec::new()),
        }
    }
}

impl Stage<'_> {
    fn arrange(&self, placement: &mut Placement) -> Vec<Turn> {
        placement.start(self.view.eye, self.outer_axis);
        if !self.daylight.hides_the_land() {
            self.place_props(placement);
            self.place_lamps(placement);
            self.place_targets(placement);
            self.place_searchlights(placement);
        }
        self.place_aircraft(placement);
        self.place_effects(placement);
        self.place_clouds(placement);
        self.place_billows(placement);
        placement.sort();
        let blocks = self.blocks_in_sight();
        let (mut turns, mut next_object) = (Vec::with_capacity(placement.order.len() / 3), 0);
        for (turn, &tile) in placement.order.iter().enumerate() {
            let in_sight =
                blocks[(tile.y / BLOCK) as usize] >> (tile.x / BLOCK) & 1 == 1 && !self.land.is_open_sea(tile);
            let objects = placement.of_turn(turn, next_object);
            if !in_sight && objects.is_empty() {
                continue;
            }
            let (height, reach) = self.land.spans[index_of(tile)];
            let centre = (corner_position(tile) + TILE_M / 2.0).extend(height);
            let shows = in_sight && self.view.sees_box(centre, vec3(TILE_M / 2.0, TILE_M / 2.0, reach));
            if shows || !objects.is_empty() {
                next_object = objects.end;
                turns.push(Turn { tile, shows, objects, work_so_far: 0 });
            }
        }
        let mut horizon = horizon::Horizon::new(self.view.eye);
        for turn in turns.iter_mut().rev().filter(|it| it.shows) {
            turn.shows = horizon.admits(self.land, turn.tile);
        }
        let mut work_so_far = 0;
        for turn in &mut turns {
            work_so_far += if turn.shows { self.work_of_tile(turn.tile) } else { 0 };
            work_so_far += placement.objects[turn.objects.clone()].iter().map(|it| self.work_of(it)).sum::<usize>();
            turn.work_so_far = work_so_far;
        }
        turns
    }

    /// For each row of blocks, a bit for each that may show.
    fn blocks_in_sight(&self) -> [u32; (TILES / BLOCK) as usize] {
        let half = BLOCK as f32 * TILE_M / 2.0;
        let shows = |x: i32, y: usize| {
            let middle = corner_position(ivec2(x, y as i32) * BLOCK) + half;
            let rise = self.land.terrain.ceiling(middle) / 2.0 + 50.0;
            !self.daylight.hides_the_land() && self.view.sees_box(middle.extend(rise - 25.0), vec3(half, half, rise))
        };
        std::array::from_fn(|y| (0..TILES / BLOCK).map(|x| u32::from(shows(x, y)) << x).sum())
    }

    fn work_of_tile(&self, tile: IVec2) -> usize {
        let distance = (corner_position(tile) + TILE_M / 2.0)
            .extend(self.land.spans[index_of(tile)].0)
            .distance_squared(self.view.eye);
        if distance < square(1500.0) {
            160
        } else if distance < square(3000.0) {
            30
        } else {
            3
        }
    }

    fn work_of(&self, object: &Placed) -> usize {
        match object.kind {
            Kind::Aircraft | Kind::Lot => (self.view.pixels(60.0, object.centre) as usize).clamp(2, 1200),
            Kind::Prop
            | Kind::PropShadow
            | Kind::Target
            | Kind::TargetShadow
            | Kind::LotShadow
            | Kind::AircraftShadow
            | Kind::Debris => 25,
            _ => 1,
        }
    }

    fn draw_turn(&self, scratch: &mut Scratch, turn: &Turn, placement: &Placement) {
        if turn.shows {
            self.draw_tile(scratch, turn.tile);
            self.draw_markings(&mut scratch.list, turn.tile);
            self.draw_tufts(&mut scratch.list, turn.tile);
            self.draw_trees(scratch, turn.tile);
        }
        for &Placed { kind, number, centre, .. } in &placement.objects[turn.objects.clone()] {
            match kind {
                Kind::Crater => self.draw_crater(&mut scratch.list, number),
                Kind::Prop | Kind::PropShadow => self.draw_prop(scratch, number, kind == Kind::PropShadow),
                Kind::Target | Kind::TargetShadow => self.draw_target(scratch, number, kind == Kind::TargetShadow),
                Kind::Lot | Kind::LotShadow => self.draw_lot(scratch, number, kind == Kind::LotShadow),
                Kind::AircraftShadow => self.draw_aircraft_shadow(scratch, &self.snapshot.aircraft[number], centre),
                Kind::Lamp => self.draw_lamp(&mut scratch.list, number, centre),
                Kind::Searchlight => self.draw_searchlight(&mut scratch.list, number),
                Kind::Aircraft => self.draw_aircraft(scratch, &self.snapshot.aircraft[number]),
                Kind::Bomb => self.draw_bomb(scratch, number),
                Kind::Debris => self.draw_debris(scratch, number),
                Kind::Tracer => self.draw_tracer(&mut scratch.list, number),
                Kind::Particle => self.draw_particle(&mut scratch.list, number, centre),
                Kind::Billow => self.draw_billow(&mut scratch.list, number),
                Kind::Cloud => self.draw_cloud(&mut scratch.list, number),
            }
        }
    }

    /// The light of nearby explosions.
    #[inline]
    fn flash_at(&self, at: Vec3) -> Vec3 {
        if self.flashes.is_empty() {
            return Vec3::ZERO;
        }
        let light = self.flashes.iter().map(|flash| flash.light_at(at)).sum::<Vec3>().min(vec3(0.8, 0.46, 0.1));
        light * (0.35 + 0.65 * self.daylight.darkness)
    }
}

#[cfg(test)]
mod tests;
