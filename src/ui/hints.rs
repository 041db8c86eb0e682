//! The one line of advice that a newcomer needs next.

use super::steering::Mouse;
use crate::game::player::Player;
use crate::game::{Battle, Mode};

pub fn hint(battle: &Battle, player: Option<&Player>, mouse: Mouse) -> Option<String> {
    let seconds = battle.seconds();
    let Some(player) = player else {
        return (seconds < 10.0).then(|| "F2 and F3 choose an aircraft, F4 to F6 a view, F1 the director".to_owned());
    };
    let own =
        Some(battle.world.aircraft(player.aircraft)).filter(|_| player.is_flying() && player.autopilot().is_none())?;
    let range =
        player.target.map_or(f32::MAX, |id| battle.world.aircraft(id).pose.position.distance(own.pose.position));
    let (campaign, has_flown) = (battle.setup().mode == Mode::Campaign, own.in_flight);
    let has_bombed = battle.score(|it| it.id == own.id).bombs_dropped > 0;
    let text = match () {
        () if !has_flown && own.controls.throttle < 0.9 => {
            "Hold Shift for power and it lifts off by itself. Or O: the autopilot flies"
        }
        () if !has_flown => return None,
        () if !campaign && seconds < 5.0 => {
            let badge = ["blue discs", "red diamonds", "yellow squares", "purple crosses"][player.camp.index()];
            return Some(format!("Your side is the {badge}. The last side flying wins"));
        }
        () if player.gunnery.1 < 5 && range < 700.0 => "Put the cross on the green ring, and fire",
        () if seconds < if campaign { 30.0 } else { 16.0 } => match mouse {
            Mouse::Off => "S pulls up, A and D roll, Space fires. H lists the keys",
            _ => "The mouse steers and a click fires. H lists the keys",
        },
        () if own.bombs > 0 && !has_bombed && player.bombs_selected => "Fire when the amber cross is on the target",
        () if own.bombs > 0 && !has_bombed => "Fly to the target, and press V for bombs",
        () => return None,
    };
    Some(text.to_owned())
}
