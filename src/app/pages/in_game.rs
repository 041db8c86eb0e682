//! The pages over a game: its briefing, the pause, questions and the debriefing.

use std::path::PathBuf;

use glam::{Vec2, vec2};

use super::hall::hall;
use super::{App, FlightChart, Item, Page, Sheet};
use crate::app::Venue;
use crate::app::gameplay::{Gameplay, Live};
use crate::assets::controls::Control;
use crate::battle::campaign::{POCKET_MONEY, Task, rank_of};
use crate::battle::mission::{Ending, Script};
use crate::battle::war::{Choice, can_leave};
use crate::battle::{Battle, Outcome};
use crate::gui::canvas::{AMBER, Canvas, GREEN, RED, WHITE};
use crate::gui::menu::Side;
use crate::hud::boards::{self, camp_scores, record_of};
use crate::hud::emblems::camp_ink;
use crate::sim::Situation;
use crate::view::Contest;

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Delete(PathBuf),
    SelfDestruct,
    Retire,
    BailOut,
    ChangeSides,
    /// These three are a host's.
    Kick(String),
    NextBattle,
    CloseServer,
}

#[derive(Clone, Debug)]
pub struct Debriefing {
    pub chart: Option<FlightChart>,
    pub retired: bool,
    pub hall_line: Option<usize>,
}

impl App {
    pub(super) fn briefing_page(&self, game: &Gameplay, battle: &Battle) -> Sheet {
        let (words, camp) = (&self.words, battle.setup().player.unwrap_or_default().0);
        let (title, intro) = match battle.script() {
            Some(script) => (words.text(&script.mission.title), words.text(&script.mission.briefing)),
            None if battle.setup().is_war() => self.war_briefing(game, camp),
            None => {
                let badge = words.of("badge", camp.index() + 1);
                let story = words.with("campaign.briefing", &[("camp", &camp.name()), ("badge", &badge)]);
                let (rule, count) = match game.player().and_then(|it| it.lives_left) {
                    Some(0) => ("campaign.one_life", 0),
                    Some(count) => ("campaign.lives", count),
                    None => ("campaign.endless_lives", 0),
                };
                let lives = words.with(rule, &[("count", &count), ("money", &words.money(POCKET_MONEY))]);
                (words.say("main.campaign"), format!("{story}\n\n{lives}"))
            }
        };
        let items = vec![self.button("menu.fly", App::fly_on), self.button("menu.main", App::show_main_menu)];
        let body = battle.script().and_then(|it| self.medals_of(&it.mission, None, 452.0));
        Sheet { intro, body, colour: AMBER, aside: true, ..Sheet::new(title, 500.0, items) }
    }

    /// Lists what the player can do from the menu, as things stand.
    pub(super) fn sortie_items(&self, game: &Gameplay) -> Vec<Item> {
        let (view, player, mut items) = (game.view(), game.player().filter(|_| !game.is_over()), Vec::new());
        if player.is_some_and(|it| it.is_flying && view.lots_for(view.aircraft(it.aircraft)).next().is_some()) {
            items.push(self.button("menu.trade", App::open_market));
        }
        if player.is_some_and(|it| it.task == Some(Task::Choose)) {
            items.push(self.button("menu.board", App::open_board));
        }
        if game.live().is_some() && player.is_some_and(|it| it.task.is_some() || it.mercenary.is_some()) {
            items.push(self.button("menu.skip", App::skip_ahead));
        }
        if player.is_some_and(|it| it.mercenary.is_some() && can_leave(view.aircraft(it.aircraft), view)) {
            items.push(self.button("menu.bail_out", |app| app.menus.open(Page::Confirm(Question::BailOut))));
        }
        if player.is_some_and(|it| it.is_flying && !it.wing.members.is_empty()) {
            items.push(self.button("menu.orders", |app| {
                app.fly_on();
                if let Some(game) = &mut app.game {
                    game.overlays.orders_open = true;
                }
            }));
        }
        items
    }

    pub(super) fn pause_page(&self, game: &Gameplay, battle: &Battle) -> Sheet {
        let (player, mut items) =
            (game.player().filter(|_| !game.is_over()), vec![self.button("menu.resume", App::fly_on)]);
        items.extend(self.sortie_items(game));
        items.extend((!game.is_over()).then(|| self.button("menu.save", App::save)));
        if self.venue == Venue::Browser {
            items.extend((!game.is_over()).then(|| self.button("menu.download", App::download_a_save)));
            // A mission that was made up on the spot has no name to put in a link.
            let has_a_link = battle.setup().mission.as_ref().is_none_or(|it| self.library.missions.contains(it));
            items.extend(has_a_link.then(|| self.button("menu.link", App::copy_link)));
        }
        items.extend([
            self.button("menu.help", |app| app.menus.open(Page::Help)),
            self.button("main.options", |app| app.menus.open(Page::Options)),
        ]);
        items.push(match player {
            Some(_) if battle.setup().is_campaign() || battle.setup().is_war() => {
                self.button("menu.retire", |app| app.menus.open(Page::Confirm(Question::Retire)))
            }
            _ => self.again_button(battle),
        });
        items.extend(self.ways_out("menu.quit"));
        Sheet::new(self.words.say("menu.paused"), 400.0, items)
    }

    fn again_button(&self, battle: &Battle) -> Item {
        let name = match battle.setup() {
            setup if setup.mission.is_some() => "menu.again",
            setup if setup.round.is_some() => "menu.next_round",
            setup if setup.is_campaign() => "menu.new_campaign",
            setup if setup.is_war() => "menu.new_war",
            _ => "menu.new_battle",
        };
        self.button(name, App::start_again)
    }

    fn is_over_the_enemy(&self) -> bool {
        self.mercenary().is_some_and(|(mercenary, _, view)| mercenary.is_over_the_enemy(view, view.country()))
    }

    pub(super) fn confirm_page(&self, question: &Question) -> Sheet {
        let (name, file) = match question {
            Question::Delete(path) => ("delete", path.file_name().unwrap_or_default().to_string_lossy()),
            Question::Retire if self.game.as_ref().is_some_and(|it| it.view().is_war()) => ("end_career", "".into()),
            Question::Retire => ("retire", "".into()),
            Question::BailOut if self.is_over_the_enemy() => ("bail_out_abroad", "".into()),
            Question::BailOut => ("bail_out", "".into()),
            Question::ChangeSides => ("change_sides", "".into()),
            Question::SelfDestruct => ("self_destruct", "".into()),
            Question::Kick(name) => ("kick", name.into()),
            Question::NextBattle if self.game.as_ref().is_some_and(|it| it.view().is_war()) => ("next_war", "".into()),
            Question::NextBattle => ("next_battle", "".into()),
            Question::CloseServer => ("close_server", "".into()),
        };
        let items = vec![
            self.button("question.no", |app| app.answer(false)),
            self.button("question.yes", |app| app.answer(true)),
        ];
        Sheet {
            intro: self.words.with(&format!("question.{name}_text"), &[("file", &file)]),
            ..Sheet::new(self.words.of("question", name), 460.0, items)
        }
    }

    /// As in the original game, the pause menu takes "yes" for "quit".
    pub(in crate::app) fn answer(&mut self, yes: bool) {
        match (self.menus.page(), yes) {
            (Some(Page::Confirm(_) | Page::Pause), false) => self.go_back(),
            // Whoever takes the lobby for the chat must not quit by typing.
            (Some(Page::Pause), true) if self.remote().is_some() => {}
            (Some(Page::Pause | Page::Debriefing(_)), true) if self.venue == Venue::Desktop => self.quit(),
            (
                Some(Page::Confirm(question @ (Question::Kick(_) | Question::NextBattle | Question::CloseServer))),
                true,
            ) => self.order_the_server(&question.clone()),
            (Some(Page::Confirm(Question::Delete(path))), true) => self.delete(&path.clone()),
            (Some(Page::Confirm(Question::Retire)), true) => self.debrief(true),
            (Some(Page::Confirm(Question::BailOut)), true) => self.bail_out(),
            (Some(Page::Confirm(Question::ChangeSides)), true) => {
                self.make_choice(Choice::ChangeSides);
                self.open_board();
            }
            (Some(Page::Confirm(Question::SelfDestruct)), true) => {
                self.fly_on();
                if let Some(game) = &mut self.game {
                    game.act(Control::SelfDestruct);
                }
            }
            _ => {}
        }
    }

    pub(super) fn debriefing_page(&self, game: &Gameplay, live: &Live, debriefing: &Debriefing) -> Sheet {
        let battle = live.battle();
        let mut sheet = match (battle.script(), live.mercenary()) {
            (Some(script), _) => self.mission_verdict(script),
            (_, Some(mercenary)) => self.war_verdict(live, mercenary, debriefing),
            _ => self.battle_verdict(game, live, debriefing),
        };
        if !battle.is_over() && !debriefing.retired {
            sheet.items.push(self.button("menu.watch", |app| {
                app.fly_on();
                app.saving.debriefed = false;
                if let Some(game) = &mut app.game {
                    game.watch_own();
                }
            }));
        }
        sheet.items.push(self.button("menu.replay", |app| app.watch(&app.last_flight())));
        sheet.items.extend(self.ways_out("main.quit"));
        let (lines, camps) =
            (debriefing_lines(self, game), game.view().is_open_fight().then(|| camp_scores(game.view())));
        let own = game.player().map(|it| it.camp);
        let table = if camps.is_some() { 150.0 } else { 0.0 };
        let size = vec2(520.0, table + 25.0 * lines.len().div_ceil(2) as f32);
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            if let Some(camps) = &camps {
                boards::draw_camps(canvas, corner + vec2(255.0, 6.0), camps, own);
            }
            boards::draw_record(canvas, corner + vec2(255.0, table + 12.0), &lines);
        };
        let lines = if battle.setup().is_war() { &self.records.careers } else { &self.records.hall };
        let medals = battle.script().and_then(|it| self.medals_of(&it.mission, Some(it.medals), 300.0));
        let side = debriefing.hall_line.map(|line| hall(lines, rank_of, Some(line), 300.0)).or(medals);
        let side = match &debriefing.chart {
            Some(chart) => Some(chart.above(side, game)),
            None => side,
        };
        Sheet { body: Some(Side { size, draw: Box::new(draw) }), side, ..sheet }
    }

    fn mission_verdict(&self, script: &Script) -> Sheet {
        let (words, mission) = (&self.words, &script.mission);
        let (won, intro) = match &script.ending {
            Some(Ending::Won(text)) => (true, text.as_ref().or(mission.won.as_ref()).map(|it| words.text(it))),
            Some(Ending::Lost(text)) => (false, text.as_ref().or(mission.lost.as_ref()).map(|it| words.text(it))),
            Some(Ending::Broken(limit)) => (false, Some(words.with("verdict.broken", &[("limit", limit)]))),
            None => (false, None),
        };
        let next =
            self.library.missions.iter().skip_while(|it| it.name != mission.name).nth(1).filter(|_| won).cloned();
        let next = next.map(|next| {
            self.button("menu.next_mission", {
                let next = next.clone();
                move |app| app.start_mission(&next)
            })
            .showing(words.text(&next.title))
        });
        let another = mission.name.is_empty().then(|| self.button("menu.generate", App::start_generated));
        let items = next.into_iter().chain(another).chain([self.button("menu.again", App::start_again)]).collect();
        let title = words.say(if won { "verdict.won" } else { "verdict.lost" });
        Sheet {
            intro: intro.unwrap_or_default(),
            colour: if won { GREEN } else { RED },
            ..Sheet::new(title, 568.0, items)
        }
    }

    fn battle_verdict(&self, game: &Gameplay, live: &Live, debriefing: &Debriefing) -> Sheet {
        let (words, battle, player) = (&self.words, live.battle(), game.player());
        let (name, camp) = match (battle.outcome(), player) {
            _ if debriefing.retired => ("retired", None),
            (Some(Outcome::Won(camp)), Some(player)) => {
                (if camp == player.camp { "victory" } else { "defeat" }, Some(camp))
            }
            (Some(Outcome::Won(camp)), None) => {
                (if battle.setup().is_war() { "conqueror" } else { "winner" }, Some(camp))
            }
            (Some(Outcome::Draw), _) => ("draw", None),
            (None, _) => ("out", None),
        };
        let duellist =
            battle.aircraft().iter().find(|it| Some(it.camp) == camp && game.view().setting.contest == Contest::Duel);
        let winner =
            duellist.and_then(|it| game.view().board.name_of(it.id)).or(camp.map(|it| it.name())).unwrap_or_default();
        let say = |name: String| words.with(&name, &[("camp", &winner)]);
        let mut intro = say(format!("verdict.{name}_text"));
        if let Some(player) = player.filter(|_| battle.setup().is_campaign()) {
            let standing = match debriefing.hall_line {
                Some(_) => "verdict.in_the_hall",
                None if live.is_fair() => "verdict.not_in_the_hall",
                None => "verdict.unfair",
            };
            intro +=
                &format!(" {}", words.with(standing, &[("rank", &words.of("rank", rank_of(player.record.score) + 1))]));
        }
        let items = vec![self.again_button(battle)];
        Sheet {
            intro,
            colour: camp.map_or(WHITE, camp_ink),
            ..Sheet::new(say(format!("verdict.{name}")), 568.0, items)
        }
    }
}

fn debriefing_lines(app: &App, game: &Gameplay) -> Vec<(String, String)> {
    game.player().map(|it| record_of(game.view(), it, &app.words)).unwrap_or_default()
}
