use std::collections::BTreeSet;

use rayon::prelude::*;

use super::*;
use crate::battle::mission::{Ending, Script, read_text};
use crate::battle::{Battle, Setup};
use crate::pilot::Skill;

#[test]
fn generated_missions_are_sound_varied_and_mostly_won_by_an_ace() {
    let content = Content::built_in();
    let flown = |seed| {
        let text = generate(seed, &content);
        let mission = read_text(&content, "generated".as_ref(), &text).unwrap();
        assert!(
            Script::faults_on_the_ground(&content, &mission).is_empty() && text == generate(seed, &content),
            "seed {seed}"
        );
        assert!(mission.briefing.french.is_some() && mission.medals.len() == 3, "seed {seed}");
        let briefing = mission.briefing.english.clone();
        let mut battle = Battle::new(&Setup { skill: Skill::Ace, ..Setup::of_mission(Arc::new(mission), 1) });
        while !battle.is_over() && battle.seconds() < 900.0 {
            battle.step();
        }
        (briefing, matches!(battle.script().unwrap().ending, Some(Ending::Won(_))))
    };
    let results: Vec<_> = (1..41).into_par_iter().map(flown).collect();
    let wins = results.iter().filter(|it| it.1).count();
    assert!((16..=38).contains(&wins) && results.iter().map(|it| &it.0).collect::<BTreeSet<_>>().len() > 35, "{wins}");
}
