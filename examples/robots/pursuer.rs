//! A robot in Rust, on the raw controls: it banks towards the handiest enemy and pulls.
//!
//! `cargo run --release --example pursuer` gives it a camp, against three camps of rookies.

use fachoda::{Battle, Camp, Command, Contact, Mode, Observation, Pilot, Setup, Skill, Vec3};

/// On average, as the air slows it.
const BULLET_MPS: f32 = 650.0;
/// A turn of one radian takes about as long as flying this far.
const RADIAN_M: f32 = 200.0;
const CLEARANCE_M: f32 = 150.0;

struct Pursuer;

impl Pilot for Pursuer {
    fn fly(&mut self, seen: &Observation) -> Command {
        let own = seen.own();
        let (here, range_of) = (own.pose.position, |it: &Contact| it.position().distance(own.pose.position));
        let enemies = seen.contacts_within(20_000.0).filter(|it| !it.is_friend());
        let effort = |it: &Contact| range_of(it) + RADIAN_M * own.pose.forward().angle_between(it.position() - here);
        let enemy = enemies.min_by(|a, b| effort(a).total_cmp(&effort(b)));
        let range = enemy.as_ref().map_or(f32::MAX, range_of);
        let is_low = |at: Vec3| at.z < seen.terrain().height(at.truncate()) + CLEARANCE_M;
        let wanted = match enemy {
            _ if (0..=4).any(|seconds| is_low(here + own.velocity * seconds as f32)) => {
                own.velocity.with_z(0.0).normalize_or_zero() + Vec3::Z * 0.5
            }
            Some(it) => it.position() - here + (it.velocity() - own.velocity) * range / BULLET_MPS,
            None => -here.with_z(0.0),
        };
        // In the aircraft's own axes: x forward, y left, z up.
        let aim = (own.pose.attitude.inverse() * wanted).normalize_or(Vec3::X);
        let (off_nose, bank_needed) = (aim.angle_between(Vec3::X), (-aim.y).atan2(aim.z.max(-0.5) + 0.05));
        let most_pull = (own.airspeed() / own.stall_speed() - 1.1).clamp(0.0, 0.8);
        let mut command = Command::default();
        command.throttle = 1.0;
        // Each control pushes hard towards the aim, and against the spin so as not to swing past it.
        command.roll = 2.5 * bank_needed - 0.3 * own.spin.x;
        command.pitch = (50.0 * if aim.x > 0.0 { aim.z } else { 1.0 } + 2.0 * own.spin.y).clamp(-0.3, most_pull);
        command.yaw = (2.0 * own.spin.z - 30.0 * aim.y) * f32::from(off_nose < 0.2);
        command.fire = range < 450.0 && off_nose < 0.03;
        command
    }
}

fn main() {
    let mut setup = Setup::new(Mode::KillEmAll, 1);
    (setup.drones, setup.skill) = (40, Skill::Rookie);
    let mut battle = Battle::new(&setup);
    let ours: Vec<_> = battle.aircraft().iter().filter(|it| it.camp == Camp::Rditvu).map(|it| it.id).collect();
    ours.into_iter().for_each(|id| battle.set_pilot(id, Box::new(Pursuer)));
    while battle.outcome().is_none() && battle.seconds() < 600.0 {
        battle.step();
    }
    let score = battle.score(|it| it.camp == Camp::Rditvu);
    println!(
        "After {:.0} s: {} kills and {} of {} left. {:?}",
        battle.seconds(),
        score.kills,
        score.alive,
        score.aircraft,
        score.losses
    );
}
