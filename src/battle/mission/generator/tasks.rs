//! What a generated mission asks for.

use glam::Vec2;
use strum::{IntoStaticStr, VariantArray};

use super::draft::Draft;
use crate::math::direction_of;

const FIGHTERS: [&str; 4] = ["dewoitine", "corsair", "spitflame", "bogoplane"];
const ROCKETS: &str = "load = \"rockets\"\n";
const BOMBS: &str = "bombs = true\n";

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Task {
    Sweep,
    Bombers,
    Escort,
    Column,
    Strike,
    Ships,
    Zeppelins,
    Courier,
}

impl Task {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// It writes nothing if the country has no room for it.
    pub fn write(self, draft: &mut Draft) -> Option<()> {
        draft.player = (draft.pick(&["spitflame", "corsair", "dewoitine"]), "");
        match self {
            Self::Sweep => sweep(draft),
            Self::Bombers => bombers(draft)?,
            Self::Escort => escort(draft),
            Self::Column => column(draft)?,
            Self::Strike => strike(draft)?,
            Self::Ships => ships(draft)?,
            Self::Zeppelins => zeppelins(draft),
            Self::Courier => courier(draft),
        }
        Some(())
    }
}

/// Adds a force of enemy fighters in the air: a few good ones, or more who are not.
pub fn fighters(draft: &mut Draft, name: &str, (at, side): (Vec2, usize), most: usize, rest: &str) {
    let (kind, (count, skill)) = (draft.pick(&FIGHTERS), draft.pick(&[(most, "rookie"), (most - 1, "veteran")]));
    draft.place_aloft(name, at, 500.0, "");
    draft.force(name, (kind, count), side, &format!("skill = \"{skill}\"\n{rest}"));
}

fn sweep(draft: &mut Draft) {
    draft.place_aloft("beat", draft.beyond(-500.0, 1200.0), 450.0, "");
    fighters(
        draft,
        "patrol",
        (draft.beyond(1500.0, -800.0), 1),
        3,
        "orders = \"patrol\"\nroute = [\"beat\", \"patrol\"]\n",
    );
    draft.place_aloft("colleague", draft.beyond(-4600.0, 150.0), 400.0, "");
    draft.force("colleague", ("dewoitine", 1), 0, "orders = \"escort\"\ntarget = \"player\"\n");
    draft.objective("sweep_goal", "destroy = \"patrol\"");
    draft.minutes = 4;
}

fn bombers(draft: &mut Draft) -> Option<()> {
    let works = draft.field_near(draft.beyond(-3500.0, 600.0))?;
    let (kind, count) = draft.pick(&[("bogoplane", 3), ("bogoplane", 2), ("dewoitine", 2)]);
    draft.place("works", works, "");
    draft.force("works", ("factory", 1), 0, "");
    draft.place_aloft("bombers", draft.beyond(9000.0, -600.0), 400.0, "");
    draft.force("bombers", (kind, count), 1, "skill = \"rookie\"\norders = \"bomb\"\ntarget = \"works\"\n");
    draft.objective("bombers_goal", "destroy = \"bombers\"");
    draft.trigger("on = { destroyed = \"works\" }", &[draft.says("lose", "bombers_lost")]);
    Some(())
}

fn escort(draft: &mut Draft) {
    draft.place_aloft("director", draft.beyond(-4200.0, 200.0), 350.0, "");
    draft.place_aloft("dogleg", draft.beyond(-2500.0, 4000.0), 350.0, "");
    draft.place("town", draft.village, ", radius = 700");
    draft.force("director", ("bogoplane", 1), 0, "armour = 6\norders = \"travel\"\nroute = [\"dogleg\", \"town\"]\n");
    fighters(draft, "hunters", (draft.beyond(1500.0, 6000.0), 1), 2, "orders = \"attack\"\ntarget = \"director\"\n");
    draft.objective("escort_goal", "protect = \"director\"\nuntil = \"arrived == 1\"\n\n[counters]\narrived = 0");
    draft.trigger("on = { entered = \"town\", by = \"director\" }", &["set = \"arrived\", to = 1".into()]);
}

fn column(draft: &mut Draft) -> Option<()> {
    let start = draft.way_to(draft.village, 3200.0, false)?;
    let force = draft.pick(&[("tank", 3), ("tank", 4), ("lorry", 5)]);
    draft.player = (draft.pick(&["corsair", "moshito"]), ROCKETS);
    draft.place("column", start, "");
    draft.place("town", draft.village, ", radius = 350");
    draft.force("column", force, 1, "orders = \"travel\"\nroute = \"town\"\n");
    draft.objective("column_goal", "destroy = \"column\"");
    draft.trigger("on = { entered = \"town\", by = \"column\" }", &[draft.says("lose", "column_lost")]);
    draft.minutes = 4;
    Some(())
}

fn strike(draft: &mut Draft) -> Option<()> {
    let (works, guns) = (draft.field_near(draft.beyond(900.0, 500.0))?, draft.field_near(draft.beyond(1400.0, 900.0))?);
    let (factories, flak) = draft.pick(&[(1, 3), (2, 2), (2, 1)]);
    draft.player = ("moshito", BOMBS);
    draft.place("works", works, "");
    draft.place("guns", guns, "");
    draft.force("works", ("factory", factories), 1, "");
    draft.force("guns", ("flak", flak), 1, "");
    draft.objective("strike_goal", "destroy = \"works\"");
    Some(())
}

fn ships(draft: &mut Draft) -> Option<()> {
    let out = draft.village.normalize_or(Vec2::X);
    let offshore =
        (1..40).map(|step| draft.village + out * 200.0 * step as f32).filter(|it| it.abs().max_element() < 16_000.0);
    let mut lanes = offshore.filter_map(|to| Some((draft.way_to(to, 2600.0, true)?, to)));
    let (from, to) = lanes.next()?;
    (draft.village, draft.ahead) = (from, out);
    draft.player = (draft.pick(&["corsair", "moshito"]), BOMBS);
    draft.place("ships", from.lerp(to, 0.15), "");
    draft.place("roads", to, "");
    draft.force("ships", ("ship", 2), 1, "orders = \"travel\"\nroute = \"roads\"\n");
    draft.objective("ships_goal", "destroy = \"ships\"");
    Some(())
}

fn zeppelins(draft: &mut Draft) {
    let count = draft.pick(&[1, 2]);
    draft.player = ("corsair", ROCKETS);
    draft.place_aloft("fleet", draft.beyond(800.0, 800.0), 450.0, "");
    draft.place_aloft("beat", draft.beyond(-400.0, -1500.0), 450.0, "");
    draft.force("fleet", ("zeppelin", count), 1, "orders = \"patrol\"\nroute = [\"beat\", \"fleet\"]\n");
    draft.objective("zeppelins_goal", "destroy = \"fleet\"");
}

fn courier(draft: &mut Draft) {
    let turn = draft.pick(&[-1.3, 1.3]);
    for number in 0..4 {
        let offset = direction_of(turn * number as f32) * -2200.0;
        let (name, at) = (format!("hoop_{}", number + 1), draft.beyond(offset.y, offset.x));
        draft.place_aloft(&name, at, 170.0, ", radius = 150");
        draft.objective("courier_goal", &format!("reach = \"{name}\""));
        if let Some(site) = draft.field_near(at.lerp(draft.village, 0.25)).filter(|_| number > 0) {
            draft.place(&format!("guns_{number}"), site, "");
            draft.force(&format!("guns_{number}"), ("flak", 1), 1, "");
        }
    }
    draft.minutes = 2;
}
