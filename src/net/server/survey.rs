//! What all the snapshots of one tick are made from: every row, and what each camp's map shows.

use glam::{Quat, Vec3};

use crate::formats::recording::Recorded;
use crate::math::Pose;
use crate::net::protocol::{Census, SNAPSHOT_TICKS};
use crate::net::rows::{AIRCRAFT, Layout, Row, TARGETS};
use crate::sim::sensing::{Lookouts, plot_at};
use crate::sim::{Aircraft, Camp, Target, TargetKind, World};

/// Each camp's lookouts look round once in this many snapshots.
const LOOKOUT_SNAPSHOTS: u64 = 4;

/// A row, with the tick at which it last changed.
#[derive(Default)]
pub struct Stamped {
    pub row: Row,
    pub changed_at: u64,
}

#[derive(Default)]
pub struct Entry {
    pub whole: Stamped,
    /// This one has only what ground observers report.
    pub plot: Stamped,
    /// Whether it is on each camp's map.
    pub is_known: [bool; 4],
    /// At this tick it fell, was replaced or changed sides, which everyone should hear of at once.
    pub leapt_at: u64,
    phase: [u8; 3],
}

#[derive(Default)]
pub struct Survey {
    pub aircraft: Vec<Entry>,
    pub targets: Vec<Entry>,
}

impl Stamped {
    fn read<T: Recorded>(&mut self, layout: &Layout<T>, thing: &T, tick: u64) -> bool {
        let has_changed = layout.read(thing, &mut self.row);
        if has_changed {
            self.changed_at = tick;
        }
        has_changed
    }
}

impl Entry {
    fn note_phase(&mut self, phase: [u8; 3], tick: u64) {
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.leapt_at = tick;
        }
    }
}

/// Buildings stay where all know that they are, and a zeppelin is seen from anywhere.
pub fn can_hide(target: &Target) -> bool {
    !target.kind.is_building() && !matches!(target.kind, TargetKind::Zeppelin | TargetKind::Flak)
}

impl Survey {
    pub fn census(&self) -> Census {
        Census { aircraft: self.aircraft.len() as u16, targets: self.targets.len() as u16 }
    }

    pub fn update(&mut self, world: &World) {
        let (tick, is_new) = (world.tick, self.aircraft.is_empty());
        self.aircraft.resize_with(world.aircraft.len(), Entry::default);
        self.targets.resize_with(world.targets.len(), Entry::default);
        for (entry, aircraft) in self.aircraft.iter_mut().zip(&world.aircraft) {
            if entry.whole.read(&AIRCRAFT, aircraft, tick) {
                let pose = Pose { position: plot_at(aircraft.pose.position), attitude: Quat::IDENTITY };
                let mut plotted = Aircraft::flying(aircraft.id, aircraft.camp, &aircraft.frame, pose, 0.0);
                (plotted.life, plotted.kit) = (aircraft.life, aircraft.kit);
                entry.plot.read(&AIRCRAFT, &plotted, tick);
                entry.note_phase(
                    [
                        u8::from(aircraft.is_alive()) + u8::from(aircraft.shows()),
                        aircraft.camp as u8,
                        aircraft.kind.index() as u8,
                    ],
                    tick,
                );
            }
        }
        for (entry, target) in self.targets.iter_mut().zip(&world.targets) {
            if entry.whole.read(&TARGETS, target, tick) {
                let place = plot_at(target.position).truncate();
                let position = place.extend(world.terrain.height(place));
                entry.plot.read(
                    &TARGETS,
                    &Target { position, velocity: Vec3::ZERO, heading: 0.0, aim: 0.0, ..target.clone() },
                    tick,
                );
                entry.note_phase([target.stands().into(), target.camp as u8, target.kind as u8], tick);
            }
        }
        let turn = tick / SNAPSHOT_TICKS % LOOKOUT_SNAPSHOTS;
        for camp in Camp::ALL.into_iter().filter(|it| is_new || it.index() as u64 == turn) {
            let lookouts = Lookouts::of(camp, world);
            for (entry, it) in self.aircraft.iter_mut().zip(&world.aircraft) {
                entry.is_known[camp.index()] = lookouts.know_of(it.camp, it.pose.position.truncate());
            }
            for (entry, it) in self.targets.iter_mut().zip(&world.targets) {
                entry.is_known[camp.index()] = !can_hide(it) || lookouts.know_of(it.camp, it.place());
            }
        }
    }
}
