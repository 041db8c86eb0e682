//! The values that several parts of a mission's file have: names, texts and orders.

use super::condition::Value;
use super::{ForceId, MAX_ENTRIES, Order, PlaceId, Unit};
use crate::assets::controls::Control;
use crate::assets::document::{Node, Section, plain, suggestion};
use crate::assets::{Content, Language, TargetKind, Text, blanks_in};

const MAX_TEXT: usize = 1200;

const ORDERS: [&str; 8] = ["hold", "hunt", "land", "travel", "patrol", "attack", "bomb", "escort"];

/// The names that one part of a file gives, for the others to use.
pub(super) struct Names<'a> {
    pub content: &'a Content,
    pub places: Vec<&'a str>,
    pub forces: Vec<&'a str>,
    pub counters: Vec<&'a str>,
    pub values: Vec<(String, Value)>,
}

pub(super) fn within_limit<'a>(mut entries: Vec<Node<'a>>) -> Vec<Node<'a>> {
    if let Some(extra) = entries.get(MAX_ENTRIES) {
        extra.fault::<()>(format!("the limit is {MAX_ENTRIES} of these"));
        entries.truncate(MAX_ENTRIES);
    }
    entries
}

/// One text for every language, or `{ english = "...", french = "..." }`.
pub(super) fn read_text(node: Node) -> Option<Text> {
    let checked = |node: Node| {
        let text = node.text()?.trim();
        let controls = || Control::ALL.iter().map(|it| it.name());
        if let Some(blank) = blanks_in(text).into_iter().find(|&blank| controls().all(|it| it != blank)) {
            // The menu calls `shoot` "Fire", and a writer may well do the same.
            let built_in = Content::built_in();
            let label =
                |name: &str| built_in.phrases(Language::English).get(&format!("control.{name}")).map(|it| plain(it));
            let meant = controls().find(|it| label(it) == Some(plain(blank))).unwrap_or(blank);
            return node.fault(format!("there is no control named {{{blank}}}{}", suggestion(meant, controls())));
        }
        if text.chars().count() > MAX_TEXT {
            return node.fault(format!("the limit for a text is {MAX_TEXT} letters"));
        }
        Some(text.to_owned())
    };
    if node.is_text() {
        return Some(Text { english: checked(node)?, french: None });
    }
    let languages = node.section()?;
    let french = languages.get("french").and_then(checked);
    Some(Text { english: checked(languages.need("english")?)?, french })
}

/// Gives nothing if there is no such `key`, or it is wrong. `unit` is who gets the order, if that is known.
pub(super) fn read_order(section: &Section, key: &'static str, unit: Option<Unit>, names: &Names) -> Option<Order> {
    let (node, _, _) = (section.get(key), section.get("route"), section.get("target"));
    let (node, target) = (node?, || names.force(section.need("target")?));
    let route = || {
        let node = section.need("route")?;
        let places: Vec<_> = within_limit(node.list()).into_iter().map(|it| names.place(it)).collect();
        if places.is_empty() { node.fault("the route is empty") } else { places.into_iter().collect() }
    };
    let name = ORDERS[node.name_among("order", ORDERS.into_iter())?];
    let takes: &[&str] = match unit {
        None | Some(Unit::Aircraft(_)) => &ORDERS,
        Some(Unit::Target(TargetKind::Tank)) => &["hold", "hunt", "travel", "patrol"],
        Some(Unit::Target(TargetKind::Zeppelin | TargetKind::Lorry | TargetKind::Ship)) => {
            &["hold", "travel", "patrol"]
        }
        Some(_) => &["hold"],
    };
    match name {
        _ if !takes.contains(&name) => node.fault(format!("this type cannot {name}; it can {}", takes.join(", "))),
        "hold" => Some(Order::Hold),
        "hunt" => Some(Order::Hunt),
        "land" => Some(Order::Land),
        "travel" => route().map(Order::Travel),
        "patrol" => route().map(Order::Patrol),
        "attack" => target().map(Order::Attack),
        "bomb" => match unit {
            Some(Unit::Aircraft(kind)) if names.content.airframe(kind).spec.bombs.racks.is_empty() => {
                node.fault(format!("a {} carries no bombs", names.content.airframe(kind).spec.stem))
            }
            _ => target().map(Order::Bomb),
        },
        _ => target().map(Order::Escort),
    }
}

impl Names<'_> {
    pub fn place(&self, node: Node) -> Option<PlaceId> {
        node.name_among("place", self.places.iter().copied()).map(PlaceId)
    }

    pub fn force(&self, node: Node) -> Option<ForceId> {
        node.name_among("force", self.forces.iter().copied()).map(ForceId)
    }
}
