//! Cameras that follow an aircraft.

mod director;

use glam::{Quat, Vec2, Vec3, vec3};
use strum::{IntoStaticStr, VariantArray};

use super::scenery::HEADROOM_M;
use super::{Camera, Scene};
use crate::math::{Pose, direction_of, lerp, ramp, trig};
use crate::sim::{Aircraft, AircraftId, Realism, Situation};
use crate::terrain::TALLEST_TREE_M;
use crate::view::Snapshot;
pub use director::{Director, Shot};

pub const USUAL_VIEW_DEG: f32 = 56.0;
/// The view from the cockpit is this much wider than those from outside.
const COCKPIT_WIDER: f32 = 8_f32.to_radians();
/// The line of the nose is this far down the picture, which leaves room for the panel or the aircraft.
const SIGHT_HEIGHT: f32 = 0.41;
/// With bombs selected the line of the nose is higher still, as they fall far below it.
const BOMBING_SIGHT_HEIGHT: f32 = 0.3;
/// Where the chase camera is, in the aircraft's radii. To bomb it goes past the wing tip, so that the target is never hidden.
const CHASE: Vec3 = vec3(-2.8, 0.0, 0.92);
const BOMBING_CHASE: Vec3 = vec3(-3.6, -1.35, 1.15);
/// How far the head turns to each side, and down and up.
const NECK: Vec3 = vec3(2.8, -0.7, 1.45);
/// After its bomb bursts, the camera stays to watch for this long.
const BOMB_LINGER_S: f32 = 3.0;

/// A way of looking at an aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Looks from the pilot's seat.
    Cockpit,
    /// Looks from the pilot's seat, with the head turned to the target.
    Padlock,
    /// Follows from behind.
    #[default]
    Chase,
    /// Circling it.
    Orbit,
    /// Watches from a fixed place that it passes.
    FlyBy,
    /// Straight down from above.
    Overhead,
    /// Follows its latest bomb, or looks down ahead of it while none is falling.
    Bomb,
    /// Looks over its shoulder, towards its target.
    Duel,
    /// The whole country from above.
    Map,
}

/// A camera operator: it remembers enough to move smoothly from frame to frame.
#[derive(Clone, Debug)]
pub struct Rig {
    pub view: View,
    /// Radians left and up: of the head, or round the aircraft.
    pub look: Vec2,
    /// 1 as standard; more is closer.
    pub zoom: f32,
    /// The angle from top to bottom, in radians.
    pub field_of_view: f32,
    /// How far across the picture the subject is, which leaves room for a menu.
    pub axis_across: f32,
    /// Where the player wants to fly, which the cockpit and chase views turn towards.
    pub aim: Option<Quat>,
    /// Whether the pilot is aiming bombs, and how far the chase view has moved aside for that.
    pub bombing: bool,
    aside: f32,
    /// What was last filmed. Any change is a cut, with nothing carried over.
    take: Option<(AircraftId, View)>,
    attitude: Quat,
    lean: Vec3,
    tripod: Vec3,
    orbit_from: f32,
    elapsed_s: f32,
    /// The last view of a bomb, and how much longer to hold it.
    held: Option<(Pose, f32)>,
}

impl View {
    /// All the views.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As `--view` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Rig {
    pub fn new(view: View) -> Self {
        Self {
            view,
            look: Vec2::ZERO,
            zoom: 1.0,
            field_of_view: USUAL_VIEW_DEG.to_radians(),
            axis_across: 0.5,
            aim: None,
            bombing: false,
            aside: 0.0,
            take: None,
            attitude: Quat::IDENTITY,
            lean: Vec3::ZERO,
            tripod: Vec3::ZERO,
            orbit_from: 0.0,
            elapsed_s: 0.0,
            held: None,
        }
    }

    /// The next frame owes nothing to the last.
    pub fn cut_to(&mut self, view: View) {
        (self.view, self.take) = (view, None);
    }

    /// Whether the bomb view has a bomb in it, or is staying for the burst.
    pub fn follows_a_bomb(&self) -> bool {
        self.held.is_some()
    }

    /// The camera on `subject`, `step_s` after the last call.
    pub fn film(
        &mut self,
        scene: &Scene,
        snapshot: &Snapshot,
        subject: AircraftId,
        target: Option<AircraftId>,
        step_s: f32,
    ) -> Camera {
        let aircraft = snapshot.aircraft(subject);
        let target = target.map(|id| snapshot.aircraft(id)).filter(|it| it.shows()).map(|it| it.pose.position);
        // The lost are watched from outside.
        let view = if aircraft.is_alive() || self.view == View::FlyBy { self.view } else { View::Orbit };
        let cut = self.take.replace((subject, view)) != Some((subject, view));
        if cut {
            (self.elapsed_s, self.held) = (0.0, None);
            // Going all the way from the last values would still leave their rounding in the picture.
            (self.attitude, self.lean, self.aside) = (Quat::IDENTITY, Vec3::ZERO, 0.0);
        }
        self.elapsed_s += step_s;
        let follow = |lag_s: f32| if cut { 1.0 } else { 1.0 - trig::exp(-step_s / lag_s) };
        let (position, size) = (aircraft.pose.position, aircraft.frame.radius / self.zoom);
        let tremor = if scene.shakes { scene.effects.tremor(snapshot, aircraft) } else { 0.0 };
        let shake = buffet(aircraft, self.elapsed_s);
        let jolt = turned(Vec2::new(trig::sin(83.0 * self.elapsed_s), trig::sin(59.0 * self.elapsed_s)) * tremor);
        let mut camera = match view {
            View::Cockpit => {
                // The head stays still for small corrections, and follows the aim only when that would leave the picture.
                let aim =
                    self.aim.map_or(Vec2::ZERO, |aim| angles_of(aircraft.pose.attitude.conjugate() * (aim * Vec3::X)));
                return self.aboard(
                    scene,
                    aircraft,
                    self.look + shake + aim - aim.clamp(Vec2::new(-0.35, -0.15), Vec2::new(0.35, 0.25)),
                    follow(0.07),
                    jolt,
                );
            }
            View::Padlock => {
                let towards = target.map_or(Vec3::X, |it| aircraft.pose.to_local(it).normalize_or(Vec3::X));
                return self.aboard(scene, aircraft, angles_of(towards), follow(0.12), jolt);
            }
            View::Chase | View::Map => {
                let pose =
                    if aircraft.on_ground { Pose::level(position, aircraft.pose.heading()) } else { aircraft.pose };
                let (attitude, lag_s) = self.aim.map_or((pose.attitude, 0.16), |aim| (aim, 0.08));
                self.aside = lerp(self.aside, f32::from(self.bombing && !aircraft.on_ground), follow(0.3));
                let offset = CHASE.lerp(BOMBING_CHASE, self.aside) * size;
                Camera {
                    axis_height: lerp(SIGHT_HEIGHT, BOMBING_SIGHT_HEIGHT, self.aside),
                    ..self.behind(position, attitude * turned(self.look + 2.0 * shake), offset, follow(lag_s))
                }
            }
            View::Duel => {
                let towards =
                    target.map_or(aircraft.velocity, |it| it - position).normalize_or(aircraft.pose.forward());
                let aim = Pose::facing(
                    position,
                    towards.with_z(towards.z.clamp(-0.8, 0.8)),
                    Vec3::Z + 0.3 * aircraft.pose.up(),
                );
                self.behind(position, aim.attitude, vec3(-2.7, 1.0, 0.55) * size, follow(0.35))
            }
            View::Orbit => {
                if cut {
                    self.orbit_from = aircraft.pose.heading() + if aircraft.is_alive() { 2.3 } else { 0.5 };
                }
                let round = Pose::level(position, self.orbit_from + 0.12 * self.elapsed_s).attitude;
                // The lost are seen from further off and higher up: clear of the fireball and the treetops.
                let (distance, tilt) =
                    if aircraft.is_alive() { (2.3, 0.22) } else { (9.0 + 7.0 * ramp(0.0, 3.0, self.elapsed_s), 0.5) };
                self.behind(
                    position,
                    round * turned(self.look - Vec2::Y * tilt),
                    Vec3::NEG_X * distance * size,
                    follow(0.1),
                )
            }
            View::Overhead => {
                let down = Pose::facing(position, Vec3::NEG_Z, direction_of(aircraft.pose.heading()).extend(0.0));
                self.behind(position, down.attitude, Vec3::NEG_X * 9.0 * size, follow(0.6))
            }
            View::FlyBy => self.fly_by(scene, aircraft, cut),
            View::Bomb => self.with_bomb(snapshot, aircraft, step_s),
        };
        let clear = clear_of_everything(scene, snapshot, camera.pose.position);
        // A camera that has been pushed aside turns to keep the aircraft where it was in the picture.
        let [planned, actual] = [camera.pose.position, clear].map(|eye| (position - eye).normalize_or(Vec3::X));
        camera.pose =
            Pose { position: clear, attitude: Quat::from_rotation_arc(planned, actual) * camera.pose.attitude * jolt };
        Camera { axis_across: self.axis_across, ..camera }
    }

    fn aboard(&mut self, scene: &Scene, aircraft: &Aircraft, look: Vec2, follow: f32, jolt: Quat) -> Camera {
        let look = Vec2::new(look.x.clamp(-NECK.x, NECK.x), look.y.clamp(NECK.y, NECK.z));
        self.attitude = self.attitude.slerp(turned(look), follow);
        // The head sinks under load, leads a roll, and leans out to see behind.
        let sag = if aircraft.on_ground { 0.0 } else { (aircraft.air.load - 1.0).clamp(-2.0, 5.0) };
        let lean = vec3(-0.004 * sag, -0.012 * aircraft.controls.stick().x + 0.06 * look.x, -0.005 * sag);
        self.lean = self.lean.lerp(lean, if follow < 1.0 { follow / 3.0 } else { 1.0 });
        let head = Pose {
            position: scene.land.content.model_of(&aircraft.frame).eye + self.lean,
            attitude: self.attitude * jolt,
        };
        Camera {
            pose: Pose {
                position: aircraft.pose.to_world(head.position),
                attitude: aircraft.pose.attitude * head.attitude,
            },
            field_of_view: (self.field_of_view + COCKPIT_WIDER) / self.zoom.max(0.75),
            axis_height: SIGHT_HEIGHT,
            axis_across: self.axis_across,
            aboard: Some((aircraft.id, head)),
        }
    }

    /// Puts the camera at `offset` from a place, in axes that swing after `attitude`.
    fn behind(&mut self, place: Vec3, attitude: Quat, offset: Vec3, follow: f32) -> Camera {
        self.attitude = self.attitude.slerp(attitude, follow).normalize();
        Camera::outside(Pose { position: place + self.attitude * offset, attitude: self.attitude }, self.field_of_view)
    }

    fn fly_by(&mut self, scene: &Scene, aircraft: &Aircraft, cut: bool) -> Camera {
        let (pose, velocity) = (&aircraft.pose, aircraft.velocity);
        let offset = pose.position - self.tripod;
        if cut || (offset.dot(velocity) > 0.0 && offset.length() > 60.0 + 2.0 * velocity.length()) {
            let ahead = pose.position + velocity * 1.8 + direction_of(pose.heading() + 0.9).extend(0.2) * 26.0;
            let treetops = TALLEST_TREE_M * ramp(0.0, 0.02, scene.land.look_at(ahead.truncate()).cover.wooded);
            self.tripod =
                ahead.with_z(ahead.z.max(scene.land.terrain.height(ahead.truncate()) + HEADROOM_M + treetops));
        }
        let offset = pose.position - self.tripod;
        let framing = 2.0 * trig::atan2(16.0 / self.zoom, offset.length());
        Camera::outside(Pose::facing(self.tripod, offset, Vec3::Z), framing.clamp(0.25, self.field_of_view))
    }

    fn with_bomb(&mut self, snapshot: &Snapshot, aircraft: &Aircraft, step_s: f32) -> Camera {
        let trailing = |position: Vec3, velocity: Vec3, back: f32| {
            let along = (velocity.normalize_or(aircraft.pose.forward()) - Vec3::Z * 0.45).normalize_or(Vec3::NEG_Z);
            Pose::facing(position - along * back + Vec3::Z * 0.1 * back, along, Vec3::Z)
        };
        self.held = match snapshot.bombs.iter().rfind(|bomb| bomb.by == aircraft.id) {
            // It drops back as the bomb falls faster, to be out of the burst.
            Some(bomb) => Some((
                trailing(bomb.position, bomb.velocity, 9.0 + 80.0 * ramp(-32.0, -62.0, bomb.velocity.z)),
                BOMB_LINGER_S,
            )),
            None => self.held.map(|(pose, left_s)| (pose, left_s - step_s)).filter(|&(_, left_s)| left_s > 0.0),
        };
        Camera::outside(
            self.held.map_or_else(|| trailing(aircraft.pose.position, aircraft.velocity, 18.0), |(pose, _)| pose),
            self.field_of_view,
        )
    }
}

/// With full realism, a wing that is about to stall shakes the pilot's head by these angles.
fn buffet(aircraft: &Aircraft, seconds: f32) -> Vec2 {
    let is_felt = aircraft.realism == Realism::Full && !aircraft.on_ground;
    let size = 0.012 * f32::from(is_felt) * ramp(0.85, 1.15, aircraft.air.attack / aircraft.frame.stall_angle);
    Vec2::new(0.5 * trig::sin(47.0 * seconds), trig::sin(71.0 * seconds)) * size
}

/// Gives the angles left and up of a unit vector in body axes.
fn angles_of(direction: Vec3) -> Vec2 {
    Vec2::new(trig::atan2(direction.y, direction.x), trig::asin(direction.z))
}

fn turned(look: Vec2) -> Quat {
    Quat::from_rotation_z(look.x) * Quat::from_rotation_y(-look.y)
}

fn clear_of_everything(scene: &Scene, snapshot: &Snapshot, mut at: Vec3) -> Vec3 {
    for aircraft in snapshot.aircraft.iter().filter(|it| it.shows()) {
        let (offset, radius) = (at - aircraft.pose.position, scene.land.content.model_of(&aircraft.frame).radius + 0.5);
        if offset.length_squared() < radius * radius {
            at = aircraft.pose.position + offset.normalize_or(Vec3::Z) * radius;
        }
    }
    let at = snapshot.targets.iter().fold(at, |at, target| super::targets::clear_of(target, at));
    scene.scenery.lift_clear(&scene.land, at)
}
