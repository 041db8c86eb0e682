//! Setting up a battle, with a picture of its country.

use std::rc::Rc;

use glam::{IVec2, Vec2, Vec4, ivec2, vec2};

use super::{App, Capture, Item, Page, Sheet};
use crate::app::gameplay::Options;
use crate::assets::{Biome, TimeOfDay, Weather};
use crate::battle::{Difficulty, Mode, Setup, Terms};
use crate::gui::canvas::{Canvas, WHITE};
use crate::gui::menu::{Side, Touch, Value};
use crate::hud::emblems::camp_ink;
use crate::hud::map::relief::shade;
use crate::pilot::Skill;
use crate::sim::{Camp, Realism};
use crate::terrain::{Airfield, AltitudeColours, HALF_MAP_M, Relief, Terrain, all_tiles, corner_position, index_of};

const PREVIEW: f32 = 380.0;
const COUNTS: [u32; 15] = [0, 3, 7, 15, 30, 60, 90, 150, 300, 600, 1000, 2000, 4000, 7000, 10_000];

pub struct Preview {
    of: (u64, Relief),
    /// The colour at each tile's corner.
    colours: Vec<Vec4>,
    airfields: Vec<Airfield>,
}

impl Preview {
    fn new(setup: &Setup) -> Rc<Self> {
        let (terrain, by_height) = (
            Terrain::of(setup.seed, setup.relief, &setup.content),
            AltitudeColours::new(&setup.content.landscape.region(setup.relief.biome).ground),
        );
        let colour = |tile: IVec2| {
            let (height, towards_light) = (terrain.corner_height(tile), terrain.corner_height(tile + ivec2(-1, 1)));
            shade(
                setup.content.landscape.region(setup.relief.biome),
                by_height.at(terrain.corner_steps(tile)),
                height,
                height + 0.4 * (towards_light - height),
                200.0,
            )
            .extend(1.0)
        };
        Rc::new(Self {
            of: (setup.seed, setup.relief),
            colours: all_tiles().map(colour).collect(),
            airfields: terrain.airfields().to_vec(),
        })
    }

    fn draw(&self, canvas: &mut Canvas, corner: Vec2, camp: Option<Camp>) {
        let at = |place: Vec2| corner + (place * vec2(1.0, -1.0) / HALF_MAP_M + 1.0) * PREVIEW / 2.0;
        for tile in all_tiles() {
            let corners = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)].map(|it| tile + it);
            canvas.polygon(&corners.map(|it| (at(corner_position(it)), self.colours[index_of(it)])));
        }
        for field in &self.airfields {
            let middle = at(field.centre.truncate());
            canvas.strokes(
                &[[-1.0, 1.0].map(|end| middle + field.along() * vec2(6.0, -6.0) * end)],
                3.5,
                camp_ink(Camp::native_to(field)),
            );
            if camp == Some(Camp::native_to(field)) {
                canvas.ring(middle, 11.0, 1.5, WHITE);
            }
        }
    }
}

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::KillEmAll => "killemall",
        Mode::Campaign => "campaign",
        Mode::War => "war",
    }
}

impl App {
    pub(super) fn open_setup(&mut self) {
        self.menus.open(Page::Setup(Preview::new(&self.plan.options.setup)));
    }

    pub(super) fn change_plan(&mut self, change: impl FnOnce(&mut Options)) {
        change(&mut self.plan.options);
        let setup = &mut self.plan.options.setup;
        // With nobody at all there would be nothing to see.
        (setup.drones, self.plan.is_chosen) = (setup.drones.max(u32::from(setup.player.is_none())), true);
        if let Some((Page::Setup(preview), _)) = self.menus.pages.last_mut()
            && preview.of != (setup.seed, setup.relief)
        {
            *preview = Preview::new(setup);
        }
    }

    /// The menu offers one camp that is better than the rest. The command line can give each its own skill.
    fn camp_skills_item(&self) -> Item {
        let setup = &self.plan.options.setup;
        let best = setup.camp_skills.and_then(|all| Camp::ALL.into_iter().max_by_key(|it| all[it.index()]));
        let camps: Vec<_> = [None].into_iter().chain(Camp::ALL.map(Some)).collect();
        let text = best.map_or_else(|| self.words.say("value.off"), |it| it.name().to_owned());
        self.choice("setup.elite", &camps, (best, text), |app, best| {
            app.change_plan(|plan| plan.setup.camp_skills = best.map(|it| plan.setup.skills_favouring(it)))
        })
    }

    pub(super) fn country_item(&self) -> Item {
        let present = (Biome::ALL, self.plan.options.setup.relief.biome);
        self.named_choice("setup.country", present, Biome::name, |app, biome| {
            app.change_plan(|it| it.setup.relief.biome = biome)
        })
    }

    pub(super) fn difficulty_item(&self) -> Item {
        let present = (Difficulty::ALL, self.plan.options.setup.difficulty);
        self.named_choice("setup.difficulty", present, Difficulty::name, |app, it| {
            app.plan.options.setup.difficulty = it
        })
    }

    fn count(&self, name: &str, present: u32, set: fn(&mut Setup, u32)) -> Item {
        let next = move |touch| match touch {
            Touch::Less => COUNTS.into_iter().rfind(|&it| it < present).unwrap_or(0),
            _ => COUNTS.into_iter().find(|&it| it > present).unwrap_or(present),
        };
        let act = move |app: &mut App, touch| app.change_plan(|plan| set(&mut plan.setup, next(touch)));
        Item { act: Rc::new(act), ..self.choice(name, &COUNTS, (present, present.to_string()), |_, _| ()) }
    }

    pub(super) fn setup_page(&self, preview: &Rc<Preview>) -> Sheet {
        fn planning<T>(set: fn(&mut Options, T)) -> impl Fn(&mut App, T) {
            move |app, value| app.change_plan(|plan| set(plan, value))
        }
        let Options { setup, time, terms, .. } = &self.plan.options;
        let level = |name, present: u8, set| {
            self.slider(name, (0.0..=Relief::MOST.into(), 1.0), (present.into(), present.to_string()), planning(set))
        };
        let reseed = |app: &mut App, touch| match touch {
            Touch::Choose if !app.words.on_a_pad => app.menus.capture = Some(Capture::Seed(String::new())),
            _ => app.change_plan(|plan| {
                plan.setup.seed = plan.setup.seed.wrapping_add_signed(if touch == Touch::Less { -1 } else { 1 })
            }),
        };
        let seed = if let Some(Capture::Seed(typed)) = &self.menus.capture {
            format!("{typed}_")
        } else {
            setup.seed.to_string()
        };
        let mut items = vec![
            self.button("setup.start", |app| app.start(&app.plan.options.clone())),
            self.named_choice(
                "setup.mode",
                (&[Mode::KillEmAll, Mode::Campaign, Mode::War], setup.mode),
                mode_name,
                planning(|it, mode| it.setup.mode = mode),
            ),
            Item::new(self.words.say("setup.seed"), Value::Choice(seed), reseed)
                .noted(self.words.say("setup.seed_note")),
            self.country_item(),
            level("setup.hilliness", setup.relief.hilliness, |it, level: f32| it.setup.relief.hilliness = level as u8),
            level("setup.smoothness", setup.relief.smoothness, |it, level| it.setup.relief.smoothness = level as u8),
            self.named_choice(
                "setup.time",
                (TimeOfDay::ALL, *time),
                TimeOfDay::name,
                planning(|it, time| it.time = time),
            ),
            self.named_choice(
                "setup.weather",
                (Weather::ALL, setup.weather),
                Weather::name,
                planning(|it, weather| it.setup.weather = weather),
            ),
            self.count("setup.drones", setup.drones, |it, count| it.drones = count),
            self.named_choice(
                "setup.skill",
                (Skill::ALL, setup.skill),
                Skill::name,
                planning(|it, skill| (it.setup.skill, it.setup.camp_skills) = (skill, None)),
            ),
            self.camp_skills_item(),
            self.named_choice(
                "setup.realism",
                (Realism::ALL, setup.realism),
                Realism::name,
                planning(|it, realism| it.setup.realism = realism),
            ),
            self.count("setup.tanks", setup.tanks, |it, count| it.tanks = count),
            self.switch("setup.respawn", setup.respawn, planning(|it, on| it.setup.respawn = on)),
        ];
        // A server's battle is started from its own page, and each player chooses their own seat.
        if self.menus.pages.iter().any(|it| matches!(it.0, Page::Host)) {
            items[0] = self.back_button();
            items.extend(setup.is_war().then(|| self.difficulty_item()));
            return self.setup_sheet(items, preview, None);
        }
        items.push(self.switch(
            "setup.spectate",
            setup.player.is_none() || setup.hero.is_some(),
            planning(|it, on: bool| (it.setup.player, it.setup.hero) = ((!on).then(Default::default), None)),
        ));
        if setup.hero.is_some() || setup.player.is_none() {
            let heroes: Vec<_> = [None].into_iter().chain(Skill::ALL.iter().copied().map(Some)).collect();
            let text = self.words.of("value", setup.hero.map_or("off", Skill::name));
            items.push(self.choice(
                "setup.hero",
                &heroes,
                (setup.hero, text),
                planning(|it, hero: Option<Skill>| {
                    (it.setup.hero, it.setup.player) = (hero, hero.map(|_| it.setup.player.unwrap_or_default()))
                }),
            ));
        }
        items.extend(setup.is_war().then(|| self.difficulty_item()));
        if let Some((camp, kind)) = setup.player {
            let term = |name, on, set: fn(&mut Terms) -> &mut bool| {
                self.switch(name, on, move |app, on| app.change_plan(|plan| *set(&mut plan.terms) = on))
            };
            items.extend([
                self.choice("setup.camp", &Camp::ALL, (camp, camp.name().to_owned()), move |app, camp| {
                    app.change_plan(|it| it.setup.player = Some((camp, kind)))
                }),
                self.choice(
                    "setup.plane",
                    &self.content().types(),
                    (kind, self.content().airframe(kind).spec.name.clone()),
                    move |app, kind| app.change_plan(|it| it.setup.player = Some((camp, kind))),
                ),
                term("setup.easy", terms.easy, |it| &mut it.easy),
                term("setup.mortal", terms.mortal, |it| &mut it.mortal),
                term("setup.viewall", terms.viewall, |it| &mut it.viewall),
                term("setup.gruge", terms.gruge, |it| &mut it.gruge),
            ]);
        }
        items.push(self.back_button());
        self.setup_sheet(items, preview, setup.player.map(|it| it.0))
    }

    fn setup_sheet(&self, items: Vec<Item>, preview: &Rc<Preview>, camp: Option<Camp>) -> Sheet {
        let preview = preview.clone();
        let side = Side {
            size: Vec2::splat(PREVIEW),
            draw: Box::new(move |canvas, corner| preview.draw(canvas, corner, camp)),
        };
        Sheet { side: Some(side), ..Sheet::new(self.words.say("main.setup"), 480.0, items) }
    }
}
