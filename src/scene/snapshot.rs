//! The world as the picture needs it: plain data, which a recording could supply as well as a battle.

use glam::Vec3;

use crate::assets::AircraftType;
use crate::math::Pose;
use crate::sim::{AircraftId, Camp, Life, Radio, TICK_S, World};

#[derive(Clone, Copy, Debug)]
pub struct AircraftView {
    pub id: AircraftId,
    pub camp: Camp,
    pub kind: AircraftType,
    pub life: Life,
    pub pose: Pose,
    pub velocity: Vec3,
    /// In world axes.
    pub spin: Vec3,
    /// Roll, pitch and yaw.
    pub stick: Vec3,
    pub gear: f32,
    pub flaps: f32,
    pub power: f32,
    /// Lift over weight.
    pub load: f32,
    pub firing: bool,
    pub on_ground: bool,
    pub bombs: usize,
    pub damage: f32,
    pub attacking: Option<AircraftId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
    pub by: AircraftId,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub seconds: f64,
    pub wind: Vec3,
    /// In the order of their ids.
    pub aircraft: Vec<AircraftView>,
    /// Each with its age in seconds.
    pub bullets: Vec<(Projectile, f32)>,
    pub bombs: Vec<Projectile>,
    /// Where each is and whether it stands, in the order of their ids.
    pub targets: Vec<(Vec3, bool)>,
}

impl AircraftView {
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn shows(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Falling)
    }
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let aircraft = world.aircraft.iter().map(|it| AircraftView {
            id: it.id,
            camp: it.camp,
            kind: it.kind,
            life: it.life,
            pose: it.pose,
            velocity: it.velocity,
            spin: it.pose.attitude * it.spin,
            stick: Vec3::new(it.controls.roll, it.controls.pitch, it.controls.yaw),
            gear: it.gear,
            flaps: it.flaps,
            power: it.power,
            load: it.air.load,
            firing: it.controls.fire && it.rounds > 0,
            on_ground: it.on_ground,
            bombs: it.bombs,
            damage: it.damage.worst(),
            attacking: if let Radio::Attacking(target) = it.controls.radio { Some(target) } else { None },
        });
        let bullets = world
            .bullets
            .iter()
            .map(|it| (Projectile { position: it.position, velocity: it.velocity, by: it.by }, it.age_s));
        Self {
            seconds: world.seconds(),
            wind: world.wind,
            aircraft: aircraft.collect(),
            bullets: bullets.collect(),
            bombs: world
                .bombs
                .iter()
                .map(|it| Projectile { position: it.position, velocity: it.velocity, by: it.by })
                .collect(),
            targets: world.targets.iter().map(|target| (target.position, target.stands())).collect(),
        }
    }

    /// The moment `share` of the way from the tick `before` to this one.
    pub fn since(&self, before: &Self, share: f32) -> Self {
        let (mut between, back_s) = (self.clone(), (1.0 - share) * TICK_S);
        between.seconds = (self.seconds - f64::from(back_s)).max(0.0);
        for (now, then) in between.aircraft.iter_mut().zip(&before.aircraft).filter(|(_, then)| then.shows()) {
            now.pose = then.pose.lerp(&now.pose, share);
        }
        between.bombs.iter_mut().for_each(|bomb| bomb.position -= bomb.velocity * back_s);
        between.bullets.retain_mut(|(bullet, age_s)| {
            bullet.position -= bullet.velocity * back_s;
            *age_s -= back_s;
            *age_s > 0.0
        });
        between
    }

    pub fn aircraft(&self, id: AircraftId) -> &AircraftView {
        &self.aircraft[id.index()]
    }
}
