//! The world at one moment, as the picture and the sound need it.

use glam::Vec3;

use crate::assets::AircraftType;
use crate::math::Pose;
use crate::sim::{Aircraft, AircraftId, Bomb, Camp, Life, Lot, Radio, Shooter, TICK_S, TargetKind, World};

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
    pub on_fire: bool,
    pub has_fuel: bool,
    pub attacking: Option<AircraftId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    pub position: Vec3,
    pub velocity: Vec3,
    pub by: Shooter,
}

#[derive(Clone, Copy, Debug)]
pub struct TargetView {
    pub kind: TargetKind,
    pub camp: Camp,
    pub position: Vec3,
    pub velocity: Vec3,
    pub heading: f32,
    /// Of its turret.
    pub aim: f32,
    pub harm: f32,
    pub stands: bool,
    /// Since it fell or was put back, and until it will be. Both are infinite if there is no such time.
    pub since_s: f32,
    pub back_in_s: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub seconds: f64,
    pub wind: Vec3,
    /// In the order of their ids.
    pub aircraft: Vec<AircraftView>,
    /// Each with its age in seconds.
    pub bullets: Vec<(Projectile, f32)>,
    pub bombs: Vec<Bomb>,
    /// In the order of their ids.
    pub targets: Vec<TargetView>,
    pub lots: Vec<Lot>,
}

impl AircraftView {
    /// The damage from which it smokes and coughs.
    pub const SMOKES_FROM: f32 = 0.25;

    pub fn of(it: &Aircraft) -> Self {
        Self {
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
            on_fire: it.damage.fire_s > 0.0,
            has_fuel: it.fuel_kg > 0.0,
            attacking: if let Radio::Attacking(target) = it.controls.radio { Some(target) } else { None },
        }
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn shows(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Falling)
    }
}

impl TargetView {
    /// The size of the explosion in which it falls.
    pub fn blast_m(&self) -> f32 {
        (3.0 + 0.38 * self.kind.spec().size_m.x).min(26.0)
    }

    pub fn burns_s(&self) -> f64 {
        f64::from(7.5 * self.blast_m())
    }
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let seconds_to = |tick: Option<u64>| tick.map_or(f32::INFINITY, |it| it.abs_diff(world.tick) as f32 * TICK_S);
        let targets = world.targets.iter().map(|it| TargetView {
            kind: it.kind,
            camp: it.camp,
            position: it.position,
            velocity: it.velocity,
            heading: it.heading,
            aim: it.aim,
            harm: it.harm,
            stands: it.stands(),
            since_s: seconds_to(it.changed_at),
            back_in_s: seconds_to(world.back_at(it)),
        });
        let bullets = world
            .bullets
            .iter()
            .map(|it| (Projectile { position: it.position, velocity: it.velocity, by: it.by }, it.age_s));
        Self {
            seconds: world.seconds(),
            wind: world.wind,
            aircraft: world.aircraft.iter().map(AircraftView::of).collect(),
            bullets: bullets.collect(),
            bombs: world.bombs.clone(),
            targets: targets.collect(),
            lots: world.lots.clone(),
        }
    }

    /// The moment `share` of the way from the tick `before` to this one.
    pub fn between(&self, before: &Self, share: f32) -> Self {
        let (mut between, back_s) = (self.clone(), (1.0 - share) * TICK_S);
        between.seconds = (self.seconds - f64::from(back_s)).max(0.0);
        for (now, then) in between.aircraft.iter_mut().zip(&before.aircraft).filter(|(_, then)| then.shows()) {
            now.pose = then.pose.lerp(&now.pose, share);
        }
        for (now, then) in between.targets.iter_mut().zip(&before.targets).filter(|(now, _)| now.velocity != Vec3::ZERO)
        {
            now.position = then.position.lerp(now.position, share);
        }
        between.bombs.iter_mut().for_each(|bomb| bomb.position -= bomb.velocity * back_s);
        between.bullets.retain_mut(|(bullet, age_s)| {
            bullet.position -= bullet.velocity * back_s;
            *age_s -= back_s;
            *age_s > 0.0
        });
        between
    }

    /// Of the gun that fired it.
    pub fn velocity_of(&self, shooter: Shooter) -> Vec3 {
        match shooter {
            Shooter::Aircraft(id) => self.aircraft(id).velocity,
            Shooter::Ground(_) => Vec3::ZERO,
        }
    }

    pub fn aircraft(&self, id: AircraftId) -> &AircraftView {
        &self.aircraft[id.index()]
    }
}
