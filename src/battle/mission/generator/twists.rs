//! What the briefing of a generated mission leaves out, or plays down.

use strum::{IntoStaticStr, VariantArray};

use super::draft::Draft;
use super::tasks::fighters;
use crate::battle::war::aces::ACES;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Twist {
    Ambush,
    Traitor,
    Ace,
    Deadline,
    Rivals,
    Leak,
}

impl Twist {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn write(self, draft: &mut Draft) {
        let (seconds, side) = (draft.pick(&[50, 70, 90]), draft.pick(&[-4000.0, 4000.0]));
        let (later, wings) = (format!("on = {{ time = {seconds} }}"), (draft.beyond(1000.0, side), 1));
        match self {
            Self::Ambush => {
                fighters(draft, "ambush", wings, 2, "later = true\norders = \"attack\"\ntarget = \"player\"\n");
                draft.trigger(&later, &["spawn = \"ambush\"".into(), draft.says("message", "ambush_said")]);
            }
            Self::Traitor => {
                draft.place_aloft("wingman", draft.beyond(-4700.0, -150.0), 400.0, "");
                draft.force(
                    "wingman",
                    ("corsair", 1),
                    0,
                    "skill = \"rookie\"\norders = \"escort\"\ntarget = \"player\"\n",
                );
                let turn = [
                    format!("turn = \"wingman\", to = {}", draft.camps[1]),
                    "order = \"wingman\", to = \"attack\", target = \"player\"".into(),
                ];
                draft.objective("twist_goal", "destroy = \"wingman\"");
                draft.trigger(
                    &format!("if = \"wingman.alive == 1 and time > {seconds}\""),
                    &[&turn[..], &[draft.says("message", "traitor_said")]].concat(),
                );
            }
            Self::Ace => {
                let number = 2 * (draft.camps[1] - 1) + draft.pick(&[0, 1]);
                let (ace, content) = (&ACES[number], draft.world.content.clone());
                draft.blanks.push(("name", ace.name.to_owned()));
                draft.place_aloft("ace", wings.0, 700.0, "");
                let keys = format!(
                    "name = \"{}\"\npaint = {}\nskill = \"ace\"\nlater = true\norders = \"attack\"\ntarget = \"player\"\n",
                    ace.name,
                    number + 1
                );
                draft.force("ace", (&content.airframe(ace.kind).spec.stem, 1), 1, &keys);
                let is_done = format!("if = \"objective > {}\"", draft.objective_count());
                draft.trigger(&is_done, &["spawn = \"ace\"".into(), draft.says("message", "ace_said")]);
                draft.objective("twist_goal", "destroy = \"ace\"");
                draft.minutes += 2;
            }
            Self::Deadline => {
                let limit_s = 60 * (draft.minutes + 1);
                draft.blanks.push(("minutes", (draft.minutes + 1).to_string()));
                draft
                    .trigger(&format!("on = {{ time = {} }}", limit_s - 60), &[draft.says("message", "deadline_said")]);
                draft.trigger(&format!("on = {{ time = {limit_s} }}"), &[draft.says("lose", "deadline_lost")]);
            }
            Self::Rivals => {
                draft.place_aloft("melee", draft.village, 500.0, "");
                fighters(
                    draft,
                    "rivals",
                    (wings.0, 2),
                    3,
                    "later = true\norders = \"patrol\"\nroute = [\"melee\", \"start\"]\n",
                );
                draft.trigger(&later, &["spawn = \"rivals\"".into(), draft.says("message", "rivals_said")]);
            }
            Self::Leak => {
                draft.fuel = 55;
                draft.objective("land_goal", "land = true");
                draft.minutes += 5;
            }
        }
    }
}
