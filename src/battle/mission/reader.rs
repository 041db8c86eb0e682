//! From a mission's text to a [`Mission`]: its heading, world, places and forces.

use glam::{Vec2, vec2};

use super::condition::vocabulary;
use super::fields::{Names, read_order, read_text, within_limit};
use super::{Action, Anchor, CHAPTERS, Force, ForceId, MAX_UNITS, Mission, Order, Place, Unit};
use crate::assets::document::{Document, Fault, Node, Section, plain};
use crate::assets::{Biome, Content, Kit, Load, TargetKind, TimeOfDay, Weather};
use crate::pilot::Skill;
use crate::sim::{Camp, Realism};
use crate::terrain::{Airfield, AirfieldId, HALF_MAP_M};

const MAX_COUNT: usize = 200;
const MAX_BASES: usize = 8;

pub fn read(content: &Content, name: &str, text: &str) -> Result<Mission, Vec<Fault>> {
    let document = Document::parse(text);
    // Past a slip of syntax, the reader would only find fault with what it failed to read.
    let mission = document.faults().is_empty().then(|| read_mission(content, name, &document.root())).flatten();
    mission.filter(|_| document.faults().is_empty()).ok_or_else(|| document.faults())
}

fn read_mission(content: &Content, name: &str, root: &Section) -> Option<Mission> {
    let named =
        |key| within_limit(root.get(key).and_then(|it| it.section()).map(Section::into_named).unwrap_or_default());
    let (places, bases, counters) = (named("places"), named("bases"), named("counters"));
    let player = root.need("player");
    let forces = named("forces");
    for clash in forces.iter().filter(|it| plain(it.key()) == "player") {
        clash.fault::<()>("\"player\" is the name of the player's own force");
    }
    let mut names = Names {
        content,
        places: places.iter().map(Node::key).collect(),
        forces: ["player"].into_iter().chain(forces.iter().map(Node::key)).collect(),
        counters: counters.iter().map(Node::key).collect(),
        values: Vec::new(),
    };
    names.values = vocabulary(&names.counters, &names.forces);
    for clash in counters.iter().filter(|it| ["time", "objective"].contains(&&*plain(it.key()))) {
        clash.fault::<()>(format!("every mission has a counter named {} already", clash.key()));
    }
    let used: Vec<_> =
        player.iter().chain(&forces).chain(&bases).filter_map(|it| own_key(it, "base")?.text()).collect();
    for unused in bases.iter().filter(|it| used.iter().all(|name| plain(name) != plain(it.key()))) {
        unused.fault::<()>(format!("no force has base = \"{}\"", unused.key()));
    }
    let force_nodes: Vec<Node> = player.iter().chain(&forces).copied().collect();
    let bases: Vec<Node> = bases.into_iter().chain(forces.iter().copied()).collect();
    let places: Vec<_> = places.iter().map(|it| read_place(content, it)).collect();
    let forces: Vec<_> = player
        .iter()
        .chain(&forces)
        .enumerate()
        .map(|(index, it)| read_force(it, &bases, &names, index == 0 && player.is_some()))
        .collect();
    let (objectives, triggers, medals) = super::trigger_reader::read(root, &names, &forces);
    let world = root.get("world").and_then(|it| it.section());
    let of_world = |key| world.as_ref()?.get(key);
    let (title, briefing) = (root.need("title").and_then(read_text), root.need("briefing").and_then(read_text));

    let mut mission = Mission {
        name: name.to_owned(),
        won: root.get("won").and_then(read_text),
        lost: root.get("lost").and_then(read_text),
        number: root.get("number").and_then(|it| it.whole(0..=9999)).unwrap_or(100),
        chapter: root.get("chapter").and_then(|it| it.whole(1..=CHAPTERS)).unwrap_or(0),
        medals,
        school: root.get("school").and_then(|it| it.switch()).unwrap_or(false),
        realism: of_world("realism").and_then(|it| it.one_of("realism", Realism::ALL, Realism::name)),
        biome: of_world("country").and_then(|it| it.one_of("country", Biome::ALL, Biome::name)).unwrap_or_default(),
        weather: of_world("weather")
            .and_then(|it| it.one_of("weather", Weather::ALL, Weather::name))
            .unwrap_or_default(),
        flak: of_world("flak").and_then(|it| it.switch()),
        seed: of_world("seed").and_then(|it| it.whole(0..=u64::MAX)).unwrap_or(1),
        time: of_world("time")
            .and_then(|it| it.one_of("time of day", TimeOfDay::ALL, TimeOfDay::name))
            .unwrap_or_default(),
        counters: counters.iter().map(|it| it.number(-1e6..=1e6).unwrap_or(0.0)).collect(),
        title: title?,
        briefing: briefing?,
        objectives,
        triggers,
        places: places.into_iter().collect::<Option<_>>()?,
        forces: forces.into_iter().collect::<Option<_>>()?,
    };
    let has_faults = root.node.has_faults();
    for (index, (force, node)) in mission.forces.iter_mut().zip(force_nodes).enumerate() {
        let actions = || mission.triggers.iter().flat_map(|it| &it.actions);
        force.bombs |= actions().any(|it| matches!(it, Action::Order(id, Order::Bomb(_)) if id.0 == index));
        // A trigger with a mistake in it has been left out, and may be the one.
        if force.later
            && force.unit != Unit::Buildings
            && !has_faults
            && actions().all(|it| *it != Action::Spawn(ForceId(index)))
        {
            node.fault::<()>(format!("{} has later = true, and no trigger spawns it", node.key()));
        }
    }
    let at_the_start: usize = mission.forces.iter().filter(|it| !it.later).map(|it| it.count).sum();
    if at_the_start > MAX_UNITS {
        return root
            .get("forces")?
            .fault(format!("the forces come to {at_the_start} units, and the limit is {MAX_UNITS}"));
    }
    player.map(|_| mission)
}

fn read_place(content: &Content, node: &Node) -> Option<Place> {
    let place = node.section()?;
    let pair = |node: Node| match node.list()[..] {
        [x, y] => Some(vec2(x.number(-HALF_MAP_M..=HALF_MAP_M)?, y.number(-HALF_MAP_M..=HALF_MAP_M)?)),
        _ => node.fault("at must be two numbers of metres, like [1500, -300]"),
    };
    let (at, airfield, village) = (place.get("at"), place.get("airfield"), place.get("village"));
    let height = place.get("height").and_then(|it| it.number(20.0..=4000.0));
    let radius = place.get("radius").and_then(|it| it.number(10.0..=20_000.0)).unwrap_or(200.0);
    let Content { landscape, usual_villages, .. } = content;
    let renamed = Some(&landscape.villages).filter(|&it| it != usual_villages);
    let villages = usual_villages.iter().chain(renamed.into_iter().flatten()).map(String::as_str);
    let anchor = match (airfield, village) {
        (Some(number), None) => Anchor::Airfield(AirfieldId(number.whole(1..=4 * Airfield::PER_CAMP as u8)? - 1)),
        (None, Some(name)) => Anchor::Village(name.name_among("village", villages)? % crate::assets::VILLAGES),
        (None, None) if at.is_some() => Anchor::Map,
        _ => return node.fault(format!("{} needs at = [east, north], or one airfield or one village", node.key())),
    };
    Some(Place { name: node.key().to_owned(), anchor, at: at.map_or(Some(Vec2::ZERO), pair)?, height, radius })
}

/// Gives a force with all that it inherits from its base, and from that one's.
fn with_bases<'a>(node: &Node<'a>, bases: &[Node<'a>]) -> Option<Section<'a>> {
    let mut force = node.section()?;
    let mut next = force.get("base");
    for _ in 0..MAX_BASES {
        let Some(base) = next.and_then(|it| bases[it.name_among("base", bases.iter().map(Node::key))?].section())
        else {
            return Some(force);
        };
        next = base.get("base");
        force.inherit(base);
    }
    node.fault::<()>(format!("the bases of {} go round in a circle, or more than {MAX_BASES} deep", node.key()));
    Some(force)
}

fn read_force(node: &Node, bases: &[Node], names: &Names, is_player: bool) -> Option<Force> {
    let force = with_bases(node, bases)?;
    let aircraft = names.content.airframes.iter().map(|it| (it.spec.stem.as_str(), Unit::Aircraft(it.kind)));
    // Bridges and runways belong to the land of a war.
    let kinds = TargetKind::ALL.iter().filter(|it| !matches!(it, TargetKind::Bridge | TargetKind::Runway));
    let others = kinds.map(|&it| (it.name(), Unit::Target(it))).chain([("buildings", Unit::Buildings)]);
    let units: Vec<_> = aircraft.chain(others.filter(|_| !is_player)).collect();
    let unit =
        force.need("type").and_then(|it| it.name_among("type", units.iter().map(|it| it.0))).map(|it| units[it].1);
    let at = force.need("at").and_then(|it| names.place(it));
    let switch = |key| force.get(key).and_then(|it| it.switch()).unwrap_or(false);
    let own = |key| (!is_player).then(|| force.get(key)).flatten();
    let camp = force.get("camp").and_then(|it| it.whole(1..=4_usize)).unwrap_or(if is_player { 1 } else { 2 });
    let order = (!is_player).then(|| read_order(&force, "orders", unit, names)).flatten();
    let load = force.get("load").and_then(|it| it.one_of("load", Load::ALL, Load::name));
    let livery = force.get("paint").and_then(|it| it.whole(1..=Kit::LIVERIES)).unwrap_or(0);
    let is_sure = order.is_some() || own("orders").is_none();
    let read = Force {
        count: own("count").and_then(|it| it.whole(1..=MAX_COUNT)).unwrap_or(1),
        camp: Camp::ALL[camp - 1],
        skill: own("skill").and_then(|it| it.one_of("skill", Skill::ALL, Skill::name)).unwrap_or_default(),
        heading: force.get("heading").and_then(|it| it.number(-360.0..=360.0)).map(f32::to_radians),
        bombs: switch("bombs") || load.is_some() || matches!(order, Some(Order::Bomb(_))),
        armour: force.get("armour").and_then(|it| it.number(0.1..=10.0)).unwrap_or(1.0),
        fuel: force.get("fuel").and_then(|it| it.number(0.0..=100.0)).unwrap_or(100.0) / 100.0,
        kit: Kit { load: load.unwrap_or_default(), livery, ..Kit::default() },
        name: own("name").and_then(|it| it.name()),
        peaceful: !is_player && switch("peaceful"),
        later: !is_player && switch("later"),
        order: order.unwrap_or(if matches!(unit, Some(Unit::Aircraft(_))) { Order::Hunt } else { Order::Hold }),
        line: node.line(),
        unit: unit?,
        at: at?,
    };
    let is_aircraft = matches!(read.unit, Unit::Aircraft(_));
    let idle: [(&[&str], bool, &str); 4] = [
        (&["skill", "armour", "bombs", "load", "fuel", "paint", "name"], !is_aircraft, "aircraft"),
        (&["count", "camp", "later", "heading"], read.unit == Unit::Buildings, "types other than buildings"),
        (&["route"], !matches!(read.order, Order::Travel(_) | Order::Patrol(_)), "the orders travel and patrol"),
        (
            &["target"],
            !matches!(read.order, Order::Attack(_) | Order::Bomb(_) | Order::Escort(_)),
            "the orders attack, bomb and escort",
        ),
    ];
    // A base may serve forces of several kinds, so what comes from one is let pass.
    for (keys, _, users) in idle.iter().filter(|it| it.1 && !is_player && (is_sure || it.0.len() > 1)) {
        keys.iter()
            .filter_map(|key| own_key(node, key))
            .for_each(|it| _ = it.fault::<()>(format!("{} is only for {users}", it.key())));
    }
    Some(read)
}

/// Looks for a key in a force or a base itself, and not in its base.
fn own_key<'a>(node: &Node<'a>, key: &str) -> Option<Node<'a>> {
    node.section()?.into_named().into_iter().find(|it| plain(it.key()) == key)
}
