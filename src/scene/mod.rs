//! A view in, draw lists out.
//!
//! The cockpit is drawn first, so that what it hides can be left out. Tiles are then taken from far to near, each followed
//! by its own objects. That order is cut into stretches of about equal work, and each becomes a draw list on its own thread.

mod aircraft;
mod arrangement;
mod bulks;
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

use glam::{UVec2, Vec3, vec3};
use rayon::prelude::*;

use crate::assets::model::Models;
use crate::assets::{Colour, Content, TimeOfDay};
use crate::math::{Stream, ramp, random_stream};
use crate::raster::plasma::Plasma;
use crate::raster::{Backdrop, DrawList, Quality, SkyView, Soil, sill_of};
use crate::sim::{Camp, Conditions, Event};
use crate::terrain::grid::Axis;

use crate::view::{Blaze, Lightning, Setting, Snapshot};
use arrangement::Turn;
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
    /// They are painted in this order: the backdrop, the stretches, what is nearest, and the cockpit.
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
            scratch: (0..STRETCHES + 3).map(|_| Scratch::default()).collect(),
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
        self.compose_in(&self.daylight_at(snapshot, camera.pose.position), snapshot, camera, size);
    }

    /// Does the same, in the light that [`Self::daylight_at`] gave.
    pub fn compose_in(&mut self, daylight: &Daylight, snapshot: &Snapshot, camera: &Camera, size: UVec2) {
        let (view, seconds) = (camera.viewpoint(size), (snapshot.seconds % 3600.0) as f32);
        let detail = self.quality.detail();
        self.land.relief_limit_m = detail.relief_m;
        self.land.relight(daylight.sky.sun, &self.clouds, snapshot.conditions().cumulus);
        self.land.light_tables.animate_water(seconds);
        let soil = daylight.soil(self.land.region(), &self.land.terrain.nature.growth, detail);
        self.sky_view = Some(SkyView::new(daylight.sky, soil, &view.lens, view.eye, view.to_camera, seconds));
        let mut stage = Stage {
            camera,
            view,
            outer_axis: Axis::along(camera.pose.forward().truncate()),
            snapshot,
            daylight,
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
        for scratch in &mut self.scratch {
            scratch.start(view.lens, detail);
        }
        let [world @ .., nearest, cockpit] = &mut self.scratch[..] else { return };
        rayon::join(|| stage.draw_cockpit(cockpit), || stage.draw_nearest(nearest));
        stage.draw_backdrop(&mut world[0].list);
        stage.view = view.above(sill_of([&cockpit.list, &nearest.list]).max(1));
        let turns = stage.arrange(&mut self.placement);
        let total = turns.last().map_or(0, |turn| turn.work_so_far);
        let cut = |stretch: usize| turns.partition_point(|turn| turn.work_so_far * STRETCHES <= total * stretch);
        world[1..].par_iter_mut().enumerate().with_max_len(1).for_each(|(stretch, scratch)| {
            scratch.list.lens = stage.view.lens;
            for turn in &turns[if stretch == 0 { 0 } else { cut(stretch) }..cut(stretch + 1)] {
                stage.draw_turn(scratch, turn, &self.placement);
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
    fn draw_backdrop(&self, list: &mut DrawList) {
        self.draw_stars(list);
        if !self.daylight.hides_the_land() {
            self.draw_ocean(list);
        }
    }

    fn draw_nearest(&self, scratch: &mut Scratch) {
        self.draw_forming_deck(&mut scratch.list);
        self.draw_lightning(&mut scratch.list);
        self.draw_fog(&mut scratch.list);
        self.draw_rain(&mut scratch.list);
        self.draw_glare(&mut scratch.list);
        self.draw_own_aircraft(scratch);
        self.draw_wet_canopy(&mut scratch.list);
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
