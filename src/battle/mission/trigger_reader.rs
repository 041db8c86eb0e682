//! From a mission's text to its objectives, triggers and medals.

use super::condition::Condition;
use super::fields::{Names, read_order, read_text, within_limit};
use super::{
    Action, Aim, CounterId, Force, ForceId, MAX_MEDALS, Medal, Objective, Occasion, SignalId, Trigger, Unit,
    WATCH_TICKS,
};
use crate::assets::document::{Node, Section, plain};
use crate::pilot::Figure;
use crate::sim::{Camp, ticks_in};

struct Reader<'a> {
    names: &'a Names<'a>,
    forces: &'a [Option<Force>],
    /// The events that objectives and `emit` name.
    signals: Vec<&'a str>,
}

/// Whatever is wrong is reported and left out.
pub(super) fn read<'a>(
    root: &Section<'a>,
    names: &'a Names<'a>,
    forces: &'a [Option<Force>],
) -> (Vec<Objective>, Vec<Trigger>, Vec<Medal>) {
    let sections = |node: Option<Node<'a>>| -> Vec<Section<'a>> {
        within_limit(node.map(|it| it.list()).unwrap_or_default()).iter().filter_map(Node::section).collect()
    };
    let (objectives, triggers) = (sections(root.get("objectives")), sections(root.get("triggers")));
    let actions: Vec<Vec<Section>> = triggers.iter().map(|it| sections(it.need("do"))).collect();
    let named = objectives.iter().map(|it| it.get("name")).chain(actions.iter().flatten().map(|it| it.get("emit")));
    let reader = Reader { names, forces, signals: named.filter_map(|it| it?.text()).collect() };
    if objectives.is_empty() && actions.iter().flatten().all(|it| it.get("win").is_none()) {
        root.node.fault::<()>("nothing can win this mission: give it [[objectives]], or a trigger that does win");
    }
    let triggers = triggers.iter().zip(&actions).filter_map(|(trigger, actions)| reader.trigger(trigger, actions));
    let medals = sections(root.get("medals"));
    if let Some(extra) = medals.get(MAX_MEDALS) {
        extra.node.fault::<()>(format!("the limit is {MAX_MEDALS} medals"));
    }
    (
        objectives.iter().filter_map(|it| reader.objective(it)).collect(),
        triggers.collect(),
        medals.iter().filter_map(|it| reader.medal(it)).collect(),
    )
}

/// The one of `keys` that a table has, if it has any.
fn choice<'a>(section: &Section<'a>, keys: &[&'static str]) -> Option<(&'static str, Node<'a>)> {
    let found: Vec<_> = keys.iter().filter_map(|&key| Some((key, section.get(key)?))).collect();
    if let [(first, _), (second, node), ..] = found[..] {
        node.fault::<()>(format!("{first} and {second} each need an entry of their own"));
    }
    found.first().copied()
}

impl Reader<'_> {
    fn condition(&self, node: Node) -> Option<Condition> {
        Condition::parse(node.text()?, &self.names.values).map_or_else(|reason| node.fault(reason), Some)
    }

    fn unit(&self, force: ForceId) -> Option<Unit> {
        Some(self.forces.get(force.0)?.as_ref()?.unit)
    }

    fn signal(&self, node: Node) -> Option<SignalId> {
        node.name_among("objective or emitted event", self.signals.iter().copied()).map(SignalId)
    }

    fn objective(&self, objective: &Section) -> Option<Objective> {
        let (text, until) = (objective.need("text").and_then(read_text), objective.get("until"));
        let signal = objective.get("name").and_then(|it| self.signal(it));
        let chosen = choice(objective, &["reach", "destroy", "protect", "land"]);
        if until.is_none() && chosen.is_none_or(|(key, _)| key == "protect") {
            objective.node.fault::<()>("nothing ends this objective: give it reach, destroy, land or until");
        }
        let aim = chosen.and_then(|(key, node)| match key {
            "reach" => self.names.place(node).map(Aim::Reach),
            "destroy" => match self.names.force(node)? {
                ForceId::PLAYER => node.fault("the player cannot be asked to destroy the player"),
                force => Some(Aim::Destroy(force)),
            },
            "protect" => self.names.force(node).map(Aim::Protect),
            _ => node.switch()?.then_some(Aim::Land).or_else(|| node.fault("write land = true, or leave it out")),
        });
        let figure = objective.get("figure").and_then(|it| it.one_of("figure", Figure::ALL, Figure::name));
        Some(Objective { figure, until: until.and_then(|it| self.condition(it)), text: text?, aim, signal })
    }

    fn medal(&self, medal: &Section) -> Option<Medal> {
        let (text, condition) =
            (medal.need("text").and_then(read_text), medal.need("if").and_then(|it| self.condition(it)));
        Some(Medal { text: text?, condition: condition? })
    }

    fn trigger(&self, trigger: &Section, actions: &[Section]) -> Option<Trigger> {
        let (on, condition) = (trigger.get("on"), trigger.get("if"));
        let repeats = trigger.get("repeat").and_then(|it| it.switch());
        let actions = actions.iter().filter_map(|it| self.action(it)).collect();
        if on.is_none() && condition.is_none() {
            return trigger.node.fault("a trigger needs on, or if, or both");
        }
        let condition = condition.and_then(|it| self.condition(it));
        let occasion = on.map_or(Some(Occasion::Every(WATCH_TICKS)), |it| self.occasion(&it.section()?))?;
        let repeats = repeats.unwrap_or(on.is_some() && matches!(occasion, Occasion::Every(_)));
        Some(Trigger { on: occasion, condition, actions, repeats, line: trigger.node.line() })
    }

    fn occasion(&self, on: &Section) -> Option<Occasion> {
        const KEYS: [&str; 6] = ["time", "every", "destroyed", "entered", "landed", "event"];
        let ticks = |node: Node, least| node.number(least..=86_400.0).map(|it| ticks_in(it.into()).max(1));
        let (key, node) =
            choice(on, &KEYS).or_else(|| on.node.fault(format!("on needs one of {}", KEYS.join(", "))))?;
        match key {
            "time" => ticks(node, 0.0).map(Occasion::Time),
            "every" => ticks(node, 0.1).map(Occasion::Every),
            "destroyed" => self.names.force(node).map(Occasion::Destroyed),
            "landed" => match self.names.force(node).map(|it| (it, self.unit(it)))? {
                (_, Some(Unit::Target(_) | Unit::Buildings)) => node.fault("only aircraft land"),
                (force, _) => Some(Occasion::Landed(force)),
            },
            "entered" => {
                let by = on.get("by").map_or(Some(ForceId::PLAYER), |it| self.names.force(it));
                self.names.place(node).and_then(|place| Some(Occasion::Entered(by?, place)))
            }
            _ => self.signal(node).map(Occasion::Signal),
        }
    }

    fn action(&self, action: &Section) -> Option<Action> {
        const KEYS: [&str; 10] = ["spawn", "order", "message", "set", "add", "emit", "drain", "turn", "win", "lose"];
        let (key, node) = choice(action, &KEYS)
            .or_else(|| action.node.fault(format!("an action needs one of {}", KEYS.join(", "))))?;
        let counter = || node.name_among("counter", self.names.counters.iter().copied()).map(CounterId);
        let number = |node: Node| node.number(-1e6..=1e6);
        let other_force = || match self.names.force(node)? {
            ForceId::PLAYER => node.fault(format!("a mission cannot {} the player", plain(key))),
            force => Some(force),
        };
        match key {
            "spawn" => match other_force()? {
                force if self.unit(force) == Some(Unit::Buildings) => {
                    node.fault("the country's buildings are there from the start")
                }
                force => Some(Action::Spawn(force)),
            },
            "order" => {
                let (force, _) = (other_force(), action.need("to"));
                let unit = force.and_then(|it| self.unit(it));
                read_order(action, "to", unit, self.names).and_then(|order| Some(Action::Order(force?, order)))
            }
            "message" => read_text(node).map(Action::Message),
            "set" => counter().zip(action.need("to").and_then(number)).map(|(counter, to)| Action::Set(counter, to)),
            "add" => {
                counter().zip(action.get("by").map_or(Some(1.0), number)).map(|(counter, by)| Action::Add(counter, by))
            }
            "drain" => match self.names.force(node).map(|it| (it, self.unit(it)))? {
                (_, Some(Unit::Target(_) | Unit::Buildings)) => node.fault("only aircraft have fuel"),
                (force, _) => Some(Action::Drain(force)),
            },
            "turn" => other_force()
                .zip(action.need("to").and_then(|it| it.whole(1..=4_usize)))
                .map(|(force, camp)| Action::Turn(force, Camp::ALL[camp - 1])),
            "emit" => self.signal(node).map(Action::Emit),
            _ => Some(Action::End {
                won: key == "win",
                text: Some(read_text(node)?).filter(|it| !it.english.is_empty()),
            }),
        }
    }
}
