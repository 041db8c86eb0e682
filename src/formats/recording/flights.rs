//! Bullets and bombs: one row says how each sets out, and the rest of its path is a formula.

use glam::Vec3;

use super::Offset;
use super::columns::{HEIGHT_M, PLACE_M, SPEED_MPS, code_of, named_by, number};
use super::table::{Column, Key, Motion, Recorded, Table};
use crate::assets::Content;
use crate::math::{GRAVITY, square};
use crate::sim::{Shooter, TICK_S};

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub by: Shooter,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The share of its speed that it loses each second.
    pub drag: f32,
    /// The ticks since it was let go, and how many more of this reel it lasts.
    pub age: u32,
    pub left: Offset,
}

/// The flights of one reel.
#[derive(Default)]
pub struct Flights {
    all: Vec<(Offset, Flight)>,
    /// Each flight comes with its index in `all`.
    flying: Vec<(usize, Flight)>,
}

impl Recorded for Flight {
    const COLUMNS: &[Column<Self>] = &[
        number!("x", position.x, 8.0, PLACE_M, Curve),
        number!("y", position.y, 8.0, PLACE_M, Curve),
        number!("z", position.z, 8.0, HEIGHT_M, Curve),
        number!("velocity_x", velocity.x, 4.0, SPEED_MPS, Line),
        number!("velocity_y", velocity.y, 4.0, SPEED_MPS, Line),
        number!("velocity_z", velocity.z, 4.0, SPEED_MPS, Line),
        number!("drag", drag, 1000.0, [0.0, 10.0], Step),
        number!("age", age, 1.0, [0.0, 1e6], Step),
        number!("left", left, 1.0, [0.0, 1e4], Step),
    ];

    fn blank(id: u32, _: &Content) -> Self {
        Self::of(named_by(id), Vec3::ZERO, Vec3::ZERO, 0.0)
    }
}

impl Flight {
    pub fn of(by: Shooter, position: Vec3, velocity: Vec3, drag: f32) -> Self {
        Self { by, position, velocity, drag, age: 0, left: 0 }
    }

    /// Gives nothing once it has struck.
    pub fn after(&self, ticks: Offset) -> Option<Self> {
        let (left, seconds) = (self.left.checked_sub(ticks)?, f32::from(ticks) * TICK_S);
        // How far a speed of 1 carries it, and how far a pull of 1 does.
        let (coasted, fallen) = if self.drag > 0.0 {
            let coasted = -libm::expm1f(-self.drag * seconds) / self.drag;
            (coasted, (seconds - coasted) / self.drag)
        } else {
            (seconds, square(seconds) / 2.0)
        };
        Some(Self {
            position: self.position + self.velocity * coasted - Vec3::Z * GRAVITY * fallen,
            velocity: self.velocity * (1.0 - self.drag * coasted) - Vec3::Z * GRAVITY * coasted,
            age: self.age + u32::from(ticks),
            left,
            ..*self
        })
    }

    fn became(&self, next: &Self) -> bool {
        self.by == next.by && (self.position + self.velocity * TICK_S).distance_squared(next.position) < 0.25
    }
}

impl Flights {
    /// The world keeps them in the order in which they set out.
    pub fn observe(&mut self, now: impl Iterator<Item = Flight>, tick: Offset) {
        let (mut now, all) = (now.peekable(), &mut self.all);
        self.flying.retain_mut(|(number, flight)| {
            now.next_if(|next| flight.became(next)).is_some_and(|next| {
                *flight = Flight { age: flight.age + 1, ..next };
                all[*number].1.left += 1;
                true
            })
        });
        for flight in now {
            self.flying.push((all.len(), flight));
            all.push((tick, flight));
        }
    }

    /// The reel that has just closed. Those still flying set out again in the next.
    pub fn take(&mut self) -> Table<Flight> {
        let mut table = Table::default();
        for (tick, flight) in self.all.drain(..) {
            table.push(Key { id: code_of(flight.by.into()), tick, leap: false }, flight.row());
        }
        for (number, flight) in &mut self.flying {
            *number = self.all.len();
            self.all.push((0, *flight));
        }
        table
    }
}
