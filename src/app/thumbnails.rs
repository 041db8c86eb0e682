//! A picture for each mission and each save, painted in the background when the menu rests on it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use fearless_simd::Level;
use glam::{UVec2, Vec2, Vec3, uvec2, vec4};

use super::Gameplay;
use crate::assets::{Content, TimeOfDay};
use crate::battle::mission::{Mission, Unit};
use crate::battle::{Battle, Setup};
use crate::formats::Storage;
use crate::gui::canvas::Canvas;
use crate::math::{Pose, direction_of};
use crate::raster::{Frame, paint};
use crate::scene::{Camera, Scene};
use crate::sim::{Quarry, Situation, TargetKind};
use crate::view::Snapshot;

const PIXELS: UVec2 = uvec2(624, 260);
/// Scrolling through a list paints nothing.
const REST_S: f32 = 0.15;
const MOST_KEPT: usize = 40;

#[derive(Clone, PartialEq)]
pub enum Subject {
    Mission(Arc<Mission>),
    Save(PathBuf, SystemTime),
}

/// It is empty while it is being painted, and holds nothing if the file cannot be read.
type Slot = Arc<OnceLock<Option<Arc<Frame>>>>;

#[derive(Default)]
pub struct Thumbnails {
    slots: Vec<(Subject, Slot)>,
    /// The menu has rested on this for this long.
    resting: Option<(Subject, f32)>,
}

impl Thumbnails {
    /// Call this once a frame, with what the menu is on.
    pub fn want(&mut self, subject: Subject, step_s: f32, storage: &Arc<dyn Storage>, content: &Arc<Content>) {
        let rested_s = self.resting.take().filter(|it| it.0 == subject).map_or(0.0, |it| it.1 + step_s);
        self.resting = Some((subject.clone(), rested_s));
        if rested_s < REST_S || self.slots.iter().any(|it| it.0 == subject || it.1.get().is_none()) {
            return;
        }
        let (slot, files, content) = (Slot::default(), storage.clone(), content.clone());
        self.slots.drain(..self.slots.len().saturating_sub(MOST_KEPT));
        self.slots.push((subject.clone(), slot.clone()));
        storage.in_background(Box::new(move || {
            slot.get_or_init(|| match subject {
                Subject::Mission(mission) => Some(of_mission(mission, &content)),
                Subject::Save(path, _) => Gameplay::resume(&*files, &path, &content).ok().and_then(|it| of_game(&it)),
            });
        }));
    }

    /// Returns something that draws its picture from a corner and at a width, or a dark plate until that is ready.
    pub fn drawing(&self, subject: &Subject) -> impl Fn(&mut Canvas, Vec2, f32) + use<> {
        let picture = self.slots.iter().find(|it| it.0 == *subject).and_then(|it| it.1.get().cloned().flatten());
        move |canvas, corner, width| {
            let size = Vec2::new(width, height_at(width));
            match &picture {
                Some(picture) => canvas.picture(corner, size, picture),
                None => canvas.panel(corner + size / 2.0, size, 0.0, vec4(1.0, 1.0, 1.0, 0.06)),
            }
        }
    }
}

pub fn height_at(width: f32) -> f32 {
    width * PIXELS.y as f32 / PIXELS.x as f32
}

/// It shows what the mission is most about: a rival, or else a vehicle, or else the player's own aircraft.
fn of_mission(mission: Arc<Mission>, content: &Arc<Content>) -> Arc<Frame> {
    let battle = Battle::new(&Setup::of_mission(mission.clone(), 1).with_content(content));
    let members = battle.script().into_iter().flat_map(|it| &it.rolls).zip(&mission.forces);
    let stars =
        members.filter(|it| it.1.name.is_some() || matches!(it.1.unit, Unit::Target(kind) if kind != TargetKind::Flak));
    let star = stars.filter_map(|it| it.0.members.first().copied()).next();
    portrait(&Snapshot::of(&battle), star.unwrap_or(Quarry::Aircraft(battle.aircraft()[0].id)), mission.time)
}

fn of_game(game: &Gameplay) -> Option<Arc<Frame>> {
    let view = game.view();
    let own = view.hero().or(view.living().next().map(|it| it.id))?;
    Some(portrait(view, Quarry::Aircraft(own), game.time))
}

fn portrait(snapshot: &Snapshot, subject: Quarry, time: TimeOfDay) -> Arc<Frame> {
    let (at, heading, distance) = match subject {
        Quarry::Aircraft(id) => {
            let own = snapshot.aircraft(id);
            (own.pose.position, own.pose.heading(), 1.25 * own.frame.spec.wing.span_m)
        }
        Quarry::Target(id) => {
            let target = snapshot.target(id);
            (target.position + Vec3::Z * 0.3 * target.spec.size_m.z, target.heading, 1.3 * target.spec.size_m.x + 12.0)
        }
    };
    let (mut scene, mut frame) = (Scene::new(snapshot, time), Frame::new(PIXELS.x, PIXELS.y));
    // The camera takes the sunnier side.
    let sun = scene.daylight_at(snapshot, at).sky.sun.truncate();
    let side = direction_of(heading + 0.8_f32.copysign(sun.perp_dot(direction_of(heading))));
    let eye = scene.scenery.lift_clear(&scene.land, at + side.extend(0.2) * distance);
    scene.compose(snapshot, &Camera::outside(Pose::facing(eye, at - eye, Vec3::Z), 0.55), PIXELS);
    let (backdrop, lists) = scene.picture();
    paint(&mut frame, backdrop, &lists, Level::new());
    Arc::new(frame)
}
