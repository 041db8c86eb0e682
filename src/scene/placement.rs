//! Which tile each object is painted after, and in what order.

use std::ops::Range;

use glam::{IVec2, Vec3};

use crate::terrain::grid::{Axis, far_to_near};
use crate::terrain::{TILES, index_of, tile_at};

/// A tile's layers are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Marks,
    Ground,
    Flying,
    Translucent,
}

/// The kinds of object. Each kind numbers its own, and most keep their numbers from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Crater,
    PropShadow,
    TargetShadow,
    LotShadow,
    AircraftShadow,
    Prop,
    Target,
    Lot,
    Lamp,
    Searchlight,
    Aircraft,
    Bomb,
    Debris,
    Tracer,
    Particle,
    Billow,
    Cloud,
}

const KINDS: usize = Kind::Cloud as usize + 1;

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub kind: Kind,
    pub number: usize,
    pub centre: Vec3,
    /// Its tile's place in the painting order, and its layer there.
    list: (u16, Layer),
    distance: f32,
}

#[derive(Debug, Default)]
pub struct Placement {
    /// The objects are in painting order, once sorted.
    pub objects: Vec<Placed>,
    /// The place of each kind and number in the last frame's order.
    last_places: [Vec<u32>; KINDS],
    /// The tiles from far to near, and each one's place among them.
    pub order: Vec<IVec2>,
    turns: Vec<u16>,
    eye: Vec3,
    eye_tile: IVec2,
    outer_axis: Option<Axis>,
}

impl Kind {
    fn layer(self) -> Layer {
        match self {
            Self::Crater | Self::PropShadow | Self::TargetShadow | Self::LotShadow | Self::AircraftShadow => {
                Layer::Marks
            }
            Self::Prop | Self::Target | Self::Lot => Layer::Ground,
            Self::Aircraft | Self::Bomb | Self::Debris => Layer::Flying,
            Self::Lamp | Self::Searchlight | Self::Tracer | Self::Particle | Self::Billow | Self::Cloud => {
                Layer::Translucent
            }
        }
    }
}

impl Placed {
    fn comes_after(&self, other: &Self) -> bool {
        // Ties go by name, so that the order never depends on the frames before.
        other.distance.total_cmp(&self.distance).then((self.kind, self.number).cmp(&(other.kind, other.number))).is_gt()
    }
}

impl Placement {
    pub fn start(&mut self, eye: Vec3, outer_axis: Axis) {
        self.objects.clear();
        let before = (self.eye_tile, self.outer_axis);
        (self.eye, self.eye_tile, self.outer_axis) = (eye, tile_at(eye.truncate()), Some(outer_axis));
        if before != (self.eye_tile, self.outer_axis) {
            self.order.clear();
            self.turns.resize((TILES * TILES) as usize, 0);
            far_to_near(TILES, self.eye_tile, outer_axis).for_each(|tile| {
                self.turns[index_of(tile)] = self.order.len() as u16;
                self.order.push(tile);
            });
        }
    }

    /// An object goes to the last-painted tile under it, which is the one nearest the eye's. No
    /// ground is then painted over it but ground that is in front.
    pub fn add(&mut self, kind: Kind, number: usize, centre: Vec3, radius: f32) {
        let tile = self.eye_tile.max(tile_at(centre.truncate() - radius)).min(tile_at(centre.truncate() + radius));
        let list = (self.turns[index_of(tile)], kind.layer());
        self.objects.push(Placed { kind, number, centre, list, distance: centre.distance_squared(self.eye) });
    }

    /// Each list starts in the last frame's order, which leaves its insertion sort little to do.
    pub fn sort(&mut self) {
        let last_place = |it: &Placed| self.last_places[it.kind as usize].get(it.number).copied().unwrap_or(u32::MAX);
        self.objects.sort_by_cached_key(|it| (it.list, last_place(it)));
        for list in self.objects.chunk_by_mut(|a, b| a.list == b.list) {
            for end in 1..list.len() {
                let place =
                    list[..end].iter().rposition(|it| !it.comes_after(&list[end])).map_or(0, |before| before + 1);
                list[place..=end].rotate_right(1);
            }
        }
        for (place, object) in self.objects.iter().enumerate() {
            let places = &mut self.last_places[object.kind as usize];
            places.resize(places.len().max(object.number + 1), u32::MAX);
            places[object.number] = place as u32;
        }
    }

    /// The turn of the tile that the object at this place belongs to.
    #[inline]
    pub fn turn_of(&self, place: usize) -> Option<usize> {
        self.objects.get(place).map(|it| usize::from(it.list.0))
    }

    /// The objects from `first` on that belong to the tile with this turn.
    #[inline]
    pub fn of_turn(&self, turn: usize, first: usize) -> Range<usize> {
        first..first + self.objects[first..].iter().take_while(|it| usize::from(it.list.0) == turn).count()
    }
}
