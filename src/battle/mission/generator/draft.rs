//! A mission's file while it is being written.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use rand::RngExt;

use crate::assets::{Biome, Content, Language, TimeOfDay, Weather, fill};
use crate::battle::mission::placing::shore_between;
use crate::math::{Random, Stream, direction_of, random_stream};
use crate::sim::{Camp, Rules, World};
use crate::terrain::{HALF_MAP_M, Terrain};

/// The player starts this far from the village.
const APPROACH_M: f32 = 4500.0;

pub struct Draft {
    pub random: Random,
    pub world: World,
    /// These are the player's, the enemy's and a third, as a file numbers them.
    pub camps: [usize; 3],
    pub village: Vec2,
    /// It points from the player's start to the village.
    pub ahead: Vec2,
    /// These are the player's type and any more of its keys.
    pub player: (&'static str, &'static str),
    /// The player's tank is this full, in percent.
    pub fuel: u32,
    /// A good pilot needs this many minutes.
    pub minutes: u32,
    /// Each fills a blank of the texts.
    pub blanks: Vec<(&'static str, String)>,
    seed: u64,
    places: String,
    forces: String,
    objectives: String,
    triggers: String,
}

impl Draft {
    pub fn new(seed: u64, content: &Arc<Content>) -> Self {
        let mut random = random_stream(seed, Stream::Generator);
        // TOML's integers have 63 bits, so the country has a seed of its own.
        let country = random.random_range(1..1_000_000);
        let terrain = Terrain::built_in(country, Biome::ALL[country as usize % Biome::ALL.len()]);
        let world = World::settled(content.clone(), country, terrain, 0, Rules::default());
        let village = &world.country.villages[random.random_range(0..world.country.villages.len())];
        // The player comes from inland, over the lowest ground.
        let bearings = [0; 6].map(|_| direction_of(random.random_range(0.0..TAU)));
        let height = |ahead: &Vec2| {
            world.terrain.ceiling(village.place - *ahead * APPROACH_M)
                + 0.05 * (village.place - *ahead * APPROACH_M).length()
        };
        let ahead = bearings.into_iter().min_by_key(|it| height(it) as u32).unwrap_or(Vec2::X);
        let own = random.random_range(0..4);
        let camps = [0, random.random_range(1..=2), 3].map(|it: usize| (own + it) % 4 + 1);
        // Braces would be read as the name of a key.
        let blanks = vec![
            ("village", village.name.replace(['{', '}'], "")),
            ("camp", Camp::ALL[camps[1] - 1].name().to_owned()),
        ];
        let (places, forces, objectives, triggers) = Default::default();
        Self {
            village: village.place,
            random,
            world,
            camps,
            ahead,
            player: ("spitflame", ""),
            fuel: 100,
            minutes: 3,
            blanks,
            seed,
            places,
            forces,
            objectives,
            triggers,
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    /// Returns the place that is this far beyond the village and this far to the left, as the player comes.
    pub fn beyond(&self, ahead_m: f32, left_m: f32) -> Vec2 {
        (self.village + self.ahead * ahead_m + self.ahead.perp() * left_m)
            .clamp(Vec2::splat(500.0 - HALF_MAP_M), Vec2::splat(HALF_MAP_M - 500.0))
    }

    /// Finds a straight way that ends at `to` and is all land, or all water for what `floats`. Returns its start.
    pub fn way_to(&self, to: Vec2, length_m: f32, floats: bool) -> Option<Vec2> {
        let starts = (0..24).map(|step| to + direction_of(step as f32 * 2.4).rotate(self.ahead) * length_m);
        let is_clear = |from: Vec2| {
            let aside = (to - from).normalize_or_zero().perp() * 60.0;
            [-aside, Vec2::ZERO, aside]
                .iter()
                .all(|&it| shore_between(&self.world.terrain, from + it, to + it, floats).is_none())
        };
        starts.filter(|it| it.abs().max_element() < HALF_MAP_M).find(|&it| is_clear(it))
    }

    /// Finds open, level ground near a place.
    pub fn field_near(&self, place: Vec2) -> Option<Vec2> {
        let (terrain, spots) =
            (&self.world.terrain, (0..200).map(|step| place + direction_of(step as f32 * 2.4) * 8.0 * step as f32));
        let is_open = |at: &Vec2| {
            terrain.has_room_for(*at, 200.0)
                && terrain.ceiling(*at) < terrain.height(*at) + 160.0
                && at.abs().max_element() < HALF_MAP_M
        };
        spots.into_iter().find(is_open)
    }

    pub fn place(&mut self, name: &str, at: Vec2, rest: &str) {
        self.places += &format!("{name} = {{ at = [{:.0}, {:.0}]{rest} }}\n", at.x, at.y);
    }

    /// A place in the air is well above all the land around it.
    pub fn place_aloft(&mut self, name: &str, at: Vec2, clearance_m: f32, rest: &str) {
        let height = self.world.terrain.ceiling(at) - self.world.terrain.height(at) + clearance_m;
        self.place(name, at, &format!(", height = {height:.0}{rest}"));
    }

    /// It starts at the place of its own name. `side` is its place in [`Self::camps`].
    pub fn force(&mut self, name: &str, (kind, count): (&str, usize), side: usize, rest: &str) {
        self.forces += &format!(
            "\n[forces.{name}]\ntype = \"{kind}\"\ncount = {count}\ncamp = {}\nat = \"{name}\"\n{rest}",
            self.camps[side]
        );
    }

    pub fn objective(&mut self, text: &str, aim: &str) {
        self.objectives += &format!("\n[[objectives]]\ntext = {}\n{aim}\n", self.text(&[text]));
    }

    pub fn objective_count(&self) -> usize {
        self.objectives.matches("[[objectives]]").count()
    }

    pub fn trigger(&mut self, when: &str, actions: &[String]) {
        self.triggers += &format!(
            "\n[[triggers]]\n{when}\ndo = [\n{}]\n",
            actions.iter().map(|it| format!("    {{ {it} }},\n")).collect::<String>()
        );
    }

    /// Writes an action that has a text.
    pub fn says(&self, action: &str, text: &str) -> String {
        format!("{action} = {}", self.text(&[text]))
    }

    fn phrase(&self, language: Language, name: &str) -> String {
        let phrase = self.world.content.phrases(language).get(&format!("generated.{name}")).map_or("", String::as_str);
        fill(phrase, |blank| self.blanks.iter().rfind(|it| it.0 == blank).map(|it| it.1.clone()))
    }

    /// Each phrase is a paragraph.
    fn text(&self, names: &[&str]) -> String {
        both(|language| names.iter().map(|it| self.phrase(language, it)).collect::<Vec<_>>().join("\n\n"))
    }

    pub fn finish(mut self, task: &str, twist: &str) -> String {
        let (words, time) = (
            [0; 2].map(|_| self.random.random_range(0..144)),
            self.pick(&[TimeOfDay::Dawn, TimeOfDay::Day, TimeOfDay::Day, TimeOfDay::Dusk, TimeOfDay::Night]),
        );
        let weather = self.pick(&[Weather::ALL, &[Weather::Cloudy; 3], &[Weather::Clear]].concat());
        let title = both(|language| {
            let word = |list: &str, place: usize| {
                self.phrase(language, list).split(',').cycle().nth(place).map(|it| it.trim().to_owned())
            };
            fill(&self.phrase(language, "title"), |blank| word(blank, words[usize::from(blank == "first")]))
        });
        let (briefing, won, lost) = (self.text(&[task, twist]), self.text(&["won"]), self.text(&["lost"]));
        self.place_aloft("start", self.beyond(-APPROACH_M, 0.0), 400.0, "");
        self.blanks.push(("minutes", self.minutes.to_string()));
        let medals = [
            ("medal_time", format!("time <= {}", 60 * self.minutes)),
            ("medal_clean", "player.damage < 15".into()),
            ("medal_thrift", "player.shots < 300".into()),
        ];
        let medals: String = medals
            .iter()
            .map(|(text, condition)| format!("\n[[medals]]\ntext = {}\nif = \"{condition}\"\n", self.text(&[text])))
            .collect();
        let Self { seed, fuel, places, forces, objectives, triggers, player: (kind, keys), camps: [camp, ..], .. } =
            &self;
        format!(
            "# From `fachoda generate --seed {seed}`.\ntitle = {title}\nbriefing = {briefing}\nwon = {won}\nlost = {lost}\n\n\
             [world]\nseed = {}\ncountry = \"{}\"\nweather = \"{}\"\ntime = \"{}\"\n\n[places]\n{places}\n\
             [player]\ntype = \"{kind}\"\ncamp = {camp}\nat = \"start\"\narmour = 2.5\nfuel = {fuel}\n{keys}{forces}{objectives}{triggers}{medals}",
            self.world.country.seed,
            self.world.terrain.nature.biome.name(),
            weather.name(),
            time.name()
        )
    }
}

/// Writes a text in every language, on one line.
fn both(text: impl Fn(Language) -> String) -> String {
    // JSON's strings are TOML's too, and never run over several lines.
    let entry = |&language: &Language| format!("{} = {}", language.name(), serde_json::Value::from(text(language)));
    format!("{{ {} }}", Language::ALL.iter().map(entry).collect::<Vec<_>>().join(", "))
}
