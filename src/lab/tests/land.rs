//! Countries that are laid out on odd land.

use glam::Vec2;

use crate::assets::heightmap::Heightmap;
use crate::assets::{Biome, Content};
use crate::sim::{Rules, TargetKind, World};
use crate::terrain::{Relief, Terrain};

#[test]
fn on_any_land_nothing_stands_in_the_sea_on_an_airfield_or_under_its_approaches() {
    let pictures: [fn(usize) -> u8; 4] =
        [|_| 0, |_| 255, |it| 30 * u8::from(it % 7 == 0), |it| 20 * u8::from(it % 32 > 28)];
    for (seed, grey) in (1..).zip(pictures.iter().cycle().take(8)) {
        let (mut png, greys) = (Vec::new(), (0..32 * 32).map(grey).collect::<Vec<_>>());
        png::Encoder::new(&mut png, 32, 32).write_header().unwrap().write_image_data(&greys).unwrap();
        let picture = Heightmap::decode(std::io::Cursor::new(png), None).unwrap();
        let content = Content::built_in();
        let terrain = Terrain::drawn(seed, Relief::default(), content.landscape.region(Biome::Island), Some(&picture));
        let mut world = World::settled(content, seed, terrain, seed, Rules::default());
        world.muster(150);
        let is_in_the_way = |at: Vec2| {
            world.terrain.airfields().iter().map(|it| it.to_plan(at)).any(|plan| {
                (plan.x.abs() < 1000.0 && plan.y.abs() < 50.0)
                    || (plan.x.abs() < 520.0 && (0.0..170.0).contains(&plan.y))
            })
        };
        for target in world.targets.iter().filter(|it| it.kind != TargetKind::Zeppelin) {
            assert!(!is_in_the_way(target.place()) && target.position.z > 0.0, "seed {seed}: {target:?}");
        }
        assert_eq!(world.targets.iter().filter(|it| it.kind.is_industry()).count(), 32, "seed {seed}");
        assert!(world.country.is_valid());
    }
}
