//! What a snapshot says of an aircraft or a target, how finely, and to whom.
//!
//! Each is a row of whole numbers. Its motion comes first, then the columns that it shares with recordings, and last
//! the [`Audience`] that it was made for. Any column that is not for that audience is 0.

use std::sync::LazyLock;

use glam::{Quat, Vec3, Vec4};

use crate::assets::Content;
use crate::formats::recording::{Column, Motion, Recorded};
use crate::math::Pose;
use crate::sim::{Aircraft, Target};

pub type Row = Vec<i32>;

/// A place is in steps of half those of a velocity, which [`super::delta`] relies on.
const PER_M: f64 = 512.0;
const PER_MPS: f64 = 256.0;
const PER_UNIT: f64 = 32_768.0;

/// A set of grounds for knowing. With none, only what ground observers report is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Audience(i32);

impl Audience {
    pub const ANYONE: Self = Self(0);
    pub const IN_SIGHT: Self = Self(1);
    /// It is near enough for its control surfaces to be seen.
    pub const NEAR: Self = Self(2);
    pub const FRIEND: Self = Self(4);
    /// The viewer flies it, or rides in it.
    pub const ABOARD: Self = Self(8);
    pub const ALL: Self = Self(15);

    pub fn and(self, other: Self, if_so: bool) -> Self {
        Self(self.0 | if if_so { other.0 } else { 0 })
    }

    pub fn of(row: &[i32]) -> Self {
        Self(row[row.len() - 1])
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

pub struct Layout<T: 'static> {
    /// The columns of motion are in groups of these sizes: the velocity, the place, and then any others.
    pub groups: &'static [usize],
    columns: Vec<(&'static Column<T>, Audience)>,
}

macro_rules! column {
    ($($field:ident).+, $scale:expr, $least:expr, $most:expr) => {
        Column {
            name: stringify!($($field).+),
            scale: $scale,
            limits: [$least, $most],
            motion: Motion::Step,
            get: |it| it.$($field).+ as f64,
            set: |it, value, _| it.$($field).+ = value as _,
        }
    };
}

const AIRCRAFT_MOTION: &[Column<Aircraft>] = &[
    column!(velocity.x, PER_MPS, -400.0, 400.0),
    column!(velocity.y, PER_MPS, -400.0, 400.0),
    column!(velocity.z, PER_MPS, -400.0, 400.0),
    column!(pose.position.x, PER_M, -1e5, 1e5),
    column!(pose.position.y, PER_M, -1e5, 1e5),
    column!(pose.position.z, PER_M, -1e3, 3e4),
    column!(pose.attitude.x, PER_UNIT, -1.0, 1.0),
    column!(pose.attitude.y, PER_UNIT, -1.0, 1.0),
    column!(pose.attitude.z, PER_UNIT, -1.0, 1.0),
    column!(pose.attitude.w, PER_UNIT, -1.0, 1.0),
];

const SPIN: &[Column<Aircraft>] =
    &[column!(spin.x, 1024.0, -20.0, 20.0), column!(spin.y, 1024.0, -20.0, 20.0), column!(spin.z, 1024.0, -20.0, 20.0)];

/// An empty gun shows nothing, and how many rounds are left is not to be seen.
const FIRING: &[Column<Aircraft>] = &[Column {
    name: "firing",
    scale: 1.0,
    limits: [0.0, 1.0],
    motion: Motion::Step,
    get: |it| it.is_firing().into(),
    set: |it, flag, _| it.controls.fire = flag > 0.0,
}];

/// Predicting an aircraft needs more than showing it does.
const FOR_PREDICTION: &[Column<Aircraft>] = &[
    column!(controls.throttle, 255.0, 0.0, 1.0),
    column!(damage.airframe, 255.0, 0.0, 2.0),
    column!(damage.engine, 255.0, 0.0, 2.0),
    column!(damage.left_wing, 255.0, 0.0, 2.0),
    column!(damage.right_wing, 255.0, 0.0, 2.0),
    column!(damage.tail, 255.0, 0.0, 2.0),
    Column { get: |it| it.standing_ticks.min(255).into(), ..column!(standing_ticks, 1.0, 0.0, 255.0) },
];

const TARGET_MOTION: &[Column<Target>] = &[
    column!(velocity.x, PER_MPS, -400.0, 400.0),
    column!(velocity.y, PER_MPS, -400.0, 400.0),
    column!(velocity.z, PER_MPS, -400.0, 400.0),
    column!(position.x, PER_M, -1e5, 1e5),
    column!(position.y, PER_M, -1e5, 1e5),
    column!(position.z, PER_M, -1e3, 3e4),
    column!(heading, 8192.0, -50.0, 50.0),
    column!(aim, 8192.0, -50.0, 50.0),
];

pub static AIRCRAFT: LazyLock<Layout<Aircraft>> = LazyLock::new(|| {
    Layout { groups: &[3, 3, 4, 3], columns: Vec::new() }
        .with(Audience::ANYONE, AIRCRAFT_MOTION)
        .with(Audience::ABOARD, SPIN)
        .with(Audience::IN_SIGHT, FIRING)
        .recorded(Audience::NEAR, "pitch roll yaw")
        .recorded(Audience::ANYONE, "type kit camp life")
        .recorded(Audience::IN_SIGHT, "power gear flaps on_ground in_flight bombs damage on_fire leak")
        .recorded(Audience::FRIEND, "attacking landing_at warning")
        .recorded(Audience::ABOARD, "rounds fuel brakes gear_lever flap_lever serviced took_off_at hardest_sink")
        .recorded(Audience::ABOARD, "wound realism autorotation blackout")
        .with(Audience::ABOARD, FOR_PREDICTION)
});

pub static TARGETS: LazyLock<Layout<Target>> = LazyLock::new(|| {
    Layout { groups: &[3, 3, 2], columns: Vec::new() }
        .with(Audience::ANYONE, TARGET_MOTION)
        .recorded(Audience::ANYONE, "kind camp harm changed_at")
});

impl<T: Recorded> Layout<T> {
    fn with(mut self, audience: Audience, columns: &'static [Column<T>]) -> Self {
        self.columns.extend(columns.iter().map(|it| (it, audience)));
        self
    }

    fn recorded(mut self, audience: Audience, names: &str) -> Self {
        let named = |name| T::COLUMNS.iter().find(|it| it.name == name).expect("recordings have that column");
        self.columns.extend(names.split(' ').map(|name| (named(name), audience)));
        self
    }

    pub fn width(&self) -> usize {
        self.columns.len() + 1
    }

    /// Writes all that there is to know into a `row`, and returns whether that changed it.
    pub fn read(&self, thing: &T, row: &mut Row) -> bool {
        let mut has_changed = row.is_empty();
        row.resize(self.width(), Audience::ALL.0);
        for (slot, (column, _)) in row.iter_mut().zip(&self.columns) {
            let number = ((column.get)(thing).clamp(column.limits[0], column.limits[1]) * column.scale).round() as i32;
            has_changed |= std::mem::replace(slot, number) != number;
        }
        has_changed
    }

    pub fn redact(&self, row: &[i32], audience: Audience) -> Row {
        let columns = row.iter().zip(&self.columns).map(|(&number, it)| if audience.has(it.1) { number } else { 0 });
        columns.chain([audience.0]).collect()
    }

    /// Whatever the numbers are, each field ends within its column's limits.
    pub fn fill(&self, thing: &mut T, row: &[i32], content: &Content) {
        // Two columns may set one field, and the one that is told must have the last word.
        for is_told in [false, true] {
            for (&number, (column, _)) in
                row.iter().zip(&self.columns).filter(|it| Audience::of(row).has(it.1.1) == is_told)
            {
                (column.set)(
                    thing,
                    (f64::from(number) / column.scale).clamp(column.limits[0], column.limits[1]),
                    content,
                );
            }
        }
    }
}

/// Returns the pose and the velocity in an aircraft's row.
pub fn motion_in(row: &[i32]) -> (Pose, Vec3) {
    let at = |place: usize| {
        let Column { scale, limits: [least, most], .. } = AIRCRAFT_MOTION[place];
        (f64::from(row[place]) / scale).clamp(least, most) as f32
    };
    let attitude = Quat::from_vec4(Vec4::from([6, 7, 8, 9].map(at)).normalize_or(Vec4::W));
    (Pose { position: [3, 4, 5].map(at).into(), attitude }, [0, 1, 2].map(at).into())
}
