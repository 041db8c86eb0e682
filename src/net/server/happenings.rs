//! What has happened since the last snapshot, and which of it one client hears of.

use super::survey::Survey;
use super::viewer::Viewer;
use crate::assets::Text;
use crate::battle::Battle;
use crate::formats::schema::Schema;
use crate::net::protocol::{Shot, Update};
use crate::sim::{Bomb, Bullet, Camp, Event, Shooter, Situation, TICK_S};
use crate::view::Talk;

/// A snapshot has no more than this many shots, from within this distance.
const MOST_SHOTS: usize = 4;
const SHOTS_SEEN_M: f32 = 2000.0;
const BOMBS_SEEN_M: f32 = 4000.0;

#[derive(Default)]
pub struct Happenings {
    events: Vec<Event>,
    bombs: Vec<Bomb>,
    shots: Vec<Bullet>,
    messages: Vec<Text>,
    pub talk: Vec<Talk>,
}

impl Happenings {
    /// Call this after each tick.
    pub fn gather(&mut self, battle: &Battle) {
        let world = &battle.world;
        for bomb in &mut self.bombs {
            bomb.fall_for(TICK_S);
        }
        for mut event in world.events.iter().copied() {
            match &mut event {
                // A client makes these itself, from its own tracers.
                Event::Fired { .. } | Event::GroundFired { .. } | Event::Ricochet { .. } => continue,
                Event::ShellBurst { .. } | Event::FlakBurst { .. } => continue,
                Event::Hit { victim, at, .. } | Event::GroundHit { victim, at, .. } => {
                    *at -= world.aircraft(*victim).pose.position
                }
                Event::BombDropped { by } => self.bombs.extend(world.bombs.iter().rfind(|it| it.by == *by)),
                _ => {}
            }
            self.events.push(event);
        }
        let is_unforeseen = |it: &&Bullet| !matches!(it.by, Shooter::Aircraft(by) if world.aircraft(by).controls.fire);
        self.shots.extend(world.bullets.iter().rev().take_while(|it| it.age_s == 0.0).filter(is_unforeseen));
        self.messages.extend(battle.script().iter().flat_map(|it| it.messages.iter().cloned()));
    }

    /// `camp` is the one whose talk the viewer hears. It has no parts yet.
    pub fn update_for(&self, viewer: &Viewer, camp: Option<Camp>, survey: &Survey) -> Update {
        let (world, content) = (viewer.world, &*viewer.world.content);
        let is_heard = |event: &&Event| match **event {
            Event::Hit { by, victim, .. } => viewer.is_aboard(by) || viewer.is_aboard(victim),
            Event::TargetHit { by: id, .. } | Event::GroundHit { victim: id, .. } | Event::BombDropped { by: id } => {
                viewer.is_aboard(id)
            }
            Event::TookOff { aircraft } | Event::Landed { aircraft } | Event::Traded { aircraft } => {
                viewer.is_aboard(aircraft)
            }
            Event::Paid { aircraft, .. } => viewer.own == Some(aircraft),
            Event::BountyOffered { bounty } | Event::BountyClosed { bounty, .. } => camp == Some(bounty.camp),
            _ => true,
        };
        let is_seen = |it: &&Bomb| viewer.own == Some(it.by) || it.position.distance(viewer.eye) < BOMBS_SEEN_M;
        let is_for_them =
            |it: &&Talk| !matches!(it, Talk::Said { camp: theirs, is_for_the_camp: true, .. } if *theirs != camp);
        Update {
            tick: world.tick,
            census: survey.census(),
            events: self.events.iter().filter(is_heard).map(|it| Schema::store(it, content)).collect(),
            bombs: self.bombs.iter().filter(is_seen).map(|it| Schema::store(it, content)).collect(),
            messages: Schema::store(&self.messages, content),
            talk: self.talk.iter().filter(is_for_them).map(|it| Schema::store(it, content)).collect(),
            parts: Vec::new(),
        }
    }

    /// Lists the nearest first.
    pub fn shots_for(&self, viewer: &Viewer) -> Vec<Shot> {
        let distance = |it: &Bullet| it.position.distance(viewer.eye);
        let mut near: Vec<&Bullet> = self.shots.iter().filter(|it| distance(it) < SHOTS_SEEN_M).collect();
        near.sort_by_key(|it| distance(it) as u32);
        let shot = |it: &Bullet| {
            let muzzle = match it.by {
                Shooter::Ground(id) => it.position - viewer.world.target(id).position,
                Shooter::Aircraft(id) => {
                    viewer.world.aircraft(id).pose.attitude * viewer.world.aircraft(id).frame.spec.gunner.place
                }
            };
            Shot {
                by: Schema::store(&it.by, &viewer.world.content),
                muzzle: muzzle.to_array().map(|it| (4.0 * it) as i8),
                velocity: it.velocity.to_array().map(|it| it as i16),
                damage: it.damage.round() as u8,
            }
        };
        near.into_iter().take(MOST_SHOTS).map(shot).collect()
    }
}
