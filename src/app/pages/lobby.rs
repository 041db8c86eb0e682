//! The menu on a server: choosing a seat, the verdict, chat, and who is there.

use glam::{Vec2, vec2};

use super::fields::end_of;
use super::{App, Item, Page, Question, Sheet};
use crate::app::gameplay::{Gameplay, Remote};
use crate::gui::canvas::{AMBER, GREEN, RED, WHITE};
use crate::gui::menu::Side;
use crate::hud::emblems::camp_ink;
use crate::hud::people::{TABLE_WIDTH, draw_table, table_height};
use crate::session::Wish;
use crate::view::{Contest, Lobby, Person, Verdict};

const WIDTH: f32 = 540.0;
const PEOPLE_LISTED: usize = 12;
const CHAT_HEIGHT: f32 = 150.0;

impl App {
    pub(super) fn lobby_page(&self, game: &Gameplay, remote: &Remote) -> Sheet {
        let lobby = &remote.replica().standing.lobby;
        let is_in_it = game.player().is_some_and(|it| !it.is_out) || remote.program.is_some();
        let mut items = match &lobby.verdict {
            Some((verdict, _)) if *verdict != Verdict::Abandoned => vec![self.button("menu.watch", App::fly_on)],
            _ if remote.program.is_some() => vec![self.button("menu.resume", App::fly_on)],
            _ if is_in_it => {
                let mut items = vec![self.button("menu.resume", App::fly_on)];
                items.extend(self.sortie_items(game));
                items.push(self.button("lobby.hand_over", App::give_up_the_seat));
                items
            }
            _ => self.seat_items(game, remote, lobby),
        };
        items.push(match self.chat_draft() {
            Some((typed, is_for_the_camp)) => {
                let item = self.button(if is_for_the_camp { "lobby.chat_camp" } else { "lobby.chat" }, App::open_chat);
                Item { lit: true, ..item.showing(end_of(&typed) + "_") }
            }
            None => self.button("lobby.chat", App::open_chat),
        });
        items.push(self.button("lobby.copy", App::copy_invitation).showing(remote.invitation.address()));
        items.push(self.button(if remote.client.is_host { "lobby.people_host" } else { "lobby.people" }, |app| {
            app.menus.open(Page::People)
        }));
        if remote.client.is_host {
            items.push(self.button("lobby.next", |app| app.menus.open(Page::Confirm(Question::NextBattle))));
        }
        items.extend([
            self.button("menu.help", |app| app.menus.open(Page::Help)),
            self.button("main.options", |app| app.menus.open(Page::Options)),
            match remote.hosting {
                Some(_) => self.button("lobby.close", |app| app.menus.open(Page::Confirm(Question::CloseServer))),
                None => self.button("lobby.leave", App::show_main_menu),
            },
        ]);
        let (people, you, chat) =
            (lobby.people.clone(), remote.client.name.clone(), game.renderer.display.news.chat.clone());
        let size = vec2(TABLE_WIDTH, table_height(&people, PEOPLE_LISTED) + 12.0 + CHAT_HEIGHT);
        let side = Side {
            size,
            draw: Box::new(move |canvas, corner| {
                draw_table(canvas, corner, &people, &you, PEOPLE_LISTED);
                chat.draw_lines(canvas, corner + Vec2::Y * size.y, vec2(TABLE_WIDTH, CHAT_HEIGHT), |_| 1.0);
            }),
        };
        Sheet { side: Some(side), items, ..self.lobby_heading(game, remote, lobby) }
    }

    fn seat_items(&self, game: &Gameplay, remote: &Remote, lobby: &Lobby) -> Vec<Item> {
        let watch = self.button("lobby.watch", App::give_up_the_seat);
        let Some(&first) = lobby.recruiting.first() else { return vec![watch] };
        let camp = remote.wish.camp.filter(|it| lobby.recruiting.contains(it)).unwrap_or(first);
        let has_a_choice = matches!(game.view().setting.contest, Contest::KillEmAll | Contest::Campaign);
        let kind = has_a_choice
            .then(|| remote.wish.kind.unwrap_or(self.plan.instant_action(None).setup.player.unwrap_or_default().1));
        let kind = if game.view().is_campaign() { Some(remote.wish.kind.unwrap_or_default()) } else { kind };
        let wish = Wish { camp: Some(camp), kind };
        let change = |app: &mut App, wish| {
            if let Some(remote) = app.remote_mut() {
                remote.wish = wish;
            }
        };
        let mut items = vec![self.button("lobby.fly", move |app| app.take_a_seat(wish))];
        if lobby.recruiting.len() > 1 {
            let mut camps = lobby.recruiting.clone();
            camps.sort();
            let item = self.choice("setup.camp", &camps, (camp, camp.name().to_owned()), move |app, it| {
                change(app, Wish { camp: Some(it), ..wish })
            });
            items.push(Item { tag: Some(camp_ink(camp)), ..item });
        }
        if let Some(kind) = kind {
            let name = self.content().airframe(kind).spec.name.clone();
            items.push(self.choice("setup.plane", &self.content().types(), (kind, name), move |app, it| {
                change(app, Wish { kind: Some(it), ..wish })
            }));
        }
        items.push(watch);
        items
    }

    /// It has no items yet.
    fn lobby_heading(&self, game: &Gameplay, remote: &Remote, lobby: &Lobby) -> Sheet {
        let (words, setting, player) = (&self.words, &game.view().setting, game.player());
        let of = |name: &str, camp: &str| {
            let say = |name: String| words.with(&name, &[("camp", &camp)]);
            (say(format!("verdict.{name}")), say(format!("verdict.{name}_text")))
        };
        let mission =
            |name, text: &Option<_>| (words.say(name), text.as_ref().map(|it| words.text(it)).unwrap_or_default());
        let ((title, mut intro), colour) = match lobby.verdict.as_ref().map(|it| &it.0) {
            Some(Verdict::Won(camp)) if game.view().is_war() => (of("conqueror", camp.name()), camp_ink(*camp)),
            Some(Verdict::Won(camp)) => (
                of(player.map_or("winner", |it| if it.camp == *camp { "victory" } else { "defeat" }), camp.name()),
                camp_ink(*camp),
            ),
            Some(Verdict::Draw) => (of("draw", ""), WHITE),
            Some(Verdict::Accomplished(text)) => (mission("verdict.won", text), GREEN),
            Some(Verdict::Failed(text)) => (mission("verdict.lost", text), RED),
            _ if player.is_some_and(|it| it.is_out) => (of("out", ""), WHITE),
            _ => {
                let kind = match setting.contest {
                    Contest::War => "war",
                    Contest::Campaign => "campaign",
                    _ => "killemall",
                };
                let title = setting.title.as_ref().map_or_else(|| words.of("value", kind), |it| words.text(it));
                let (is_alone, waits) = (lobby.people.len() == 1 && remote.program.is_none(), words.say("lobby.waits"));
                let intro = match &remote.replica().briefing {
                    _ if player.is_some() && is_alone => waits,
                    _ if player.is_some() => words.say("lobby.goes_on"),
                    Some(briefing) => words.text(briefing),
                    None if remote.hosting.is_some() && is_alone => {
                        format!("{} {waits}", self.reach(remote.invitation.port))
                    }
                    None if remote.hosting.is_some() => self.reach(remote.invitation.port),
                    None => words.of("lobby", kind),
                };
                ((title, intro), AMBER)
            }
        };
        if let Some((_, seconds)) = &lobby.verdict {
            intro = format!("{intro} {}", words.with("lobby.next_in", &[("count", seconds)])).trim().to_owned();
        }
        Sheet { intro, colour, ..Sheet::new(title, WIDTH, Vec::new()) }
    }

    /// The host may choose anyone else, to send them away.
    pub(super) fn people_page(&self, remote: &Remote) -> Sheet {
        let item = |person: &Person| {
            let (name, may_kick) = (person.name.clone(), remote.client.is_host && person.name != remote.client.name);
            let item = Item::button(name.clone(), move |app| {
                if may_kick {
                    app.menus.open(Page::Confirm(Question::Kick(name.clone())));
                }
            });
            let figures = self.words.with(
                "people.figures",
                &[("kills", &person.kills), ("count", &person.losses), ("time", &person.ping_ms)],
            );
            let note = if may_kick { self.words.say("people.kick_note") } else { String::new() };
            Item { tag: person.seat.map(|it| camp_ink(it.0)), ..item.showing(figures).noted(note) }
        };
        // By name, the rows stay where they are while the scores change.
        let mut people: Vec<&Person> = remote.replica().standing.lobby.people.iter().collect();
        people.sort_by_key(|it| it.name.to_lowercase());
        Sheet::new(
            self.words.say("lobby.people"),
            620.0,
            people.into_iter().map(item).chain([self.back_button()]).collect(),
        )
    }

    /// The host has said yes.
    pub(super) fn order_the_server(&mut self, question: &Question) {
        match (question, self.remote_mut()) {
            (Question::Kick(name), Some(remote)) => remote.client.kick(name),
            (Question::NextBattle, Some(remote)) => remote.client.start_next_battle(),
            _ => return self.show_main_menu(),
        }
        self.go_back();
    }
}
