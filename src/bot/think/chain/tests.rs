//! The model against the real game, and the bitboards against each other.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::bits::{Bits, Narrow, Wide};
use super::calibration::Observed;
use super::fit_model;
use crate::bot::route::RouteFinder;
use crate::bot::{Placement, simulate};
use crate::game::{Goal, Opening};
use crate::script::{Catalog, Choice};

const BLOBS: &str = include_str!("../../../../scripts/packs/blobs.lua");
const GEMS: &str = include_str!("../../../../scripts/packs/gems.lua");
const CAPSULES: &str = include_str!("../../../../scripts/packs/capsules.lua");

/// What each operation makes of two sets, in the corner that every bitboard holds.
fn operations<B: Bits>(a: Wide, b: Wide) -> Vec<[u32; 8]> {
    let (a, b) = (B::from_wide(a), B::from_wide(b));
    let moved = [a.up(), a.down(), a.left(), a.right()];
    let joined = [a & b, a | b, a ^ b, a.without(b), a.under_lowest(), a.filled_up(b)];
    let columns = |set: B| std::array::from_fn(|x| set.column(x) & 0xffff);
    let counts = [a.count(), a.columns(), a.is_empty().into(), 0, 0, 0, 0, 0];
    moved.into_iter().chain(joined).map(columns).chain([counts]).collect()
}

#[test]
fn every_bitboard_gives_the_same_results() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for _ in 0..500 {
        let [a, b] = [0, 1].map(|_| {
            let mut column = || random.random::<u32>() >> random.random_range(12..32_u32);
            Wide(std::array::from_fn(|_| column())) & Wide::corner(8, 16)
        });
        assert_eq!(operations::<u128>(a, b), operations::<Wide>(a, b));
        assert_eq!(operations::<Narrow>(a, b), operations::<Wide>(a, b));
        // The search skips boards by their hash, and must play alike on every machine.
        assert_eq!(Narrow::from_wide(a).hash(), u128::from_wide(a).hash());
    }
}

#[test]
fn the_model_predicts_random_play() {
    let three_inherited = BLOBS.replace("GROUP = 4", "GROUP = 3").replace("= GROUP,", "= 4,");
    let packs = [
        BLOBS.to_owned(),
        BLOBS.replace("width = 6", "width = 11").replace("default = 4", "default = 3"),
        BLOBS.replace("GROUP = 4", "GROUP = 6").replace("default = 4", "default = 3"),
        three_inherited,
        GEMS.to_owned(),
        CAPSULES.to_owned(),
    ];
    for (number, source) in packs.into_iter().enumerate() {
        let mut catalog = Catalog::default();
        catalog.add_file("packs/mine.lua", source);
        let pack = catalog.load(&Choice::new("mine")).unwrap();
        let mut game = pack.start(&Opening::default()).unwrap();
        let (model, _) = fit_model(&mut game, Goal::Score).unwrap_or_else(|| panic!("{number}"));
        let (start, mut random) = (game.snapshot(), Xoshiro256PlusPlus::seed_from_u64(0));
        let mut links = 0;
        for _ in 0..300 {
            if game.state().steerable().is_none() {
                game.restore(&start).unwrap();
            }
            let (state, mut poses) = (game.state(), Vec::new());
            let falling = state.piece.unwrap();
            RouteFinder::for_falling(state, &falling).placements(&mut poses);
            let pose = poses[random.random_range(0..poses.len() as u32) as usize];
            let piece = &state.rules.pieces[falling.piece];
            let predicted = model.play(&model.read(&state.board), piece, pose).links;
            let (placement, mut observed) =
                (Placement::new(false, falling.piece, pose), Observed::default());
            simulate(&mut game, &placement, |cue| observed.watch(cue));
            assert_eq!(observed.links, predicted, "pack {number}");
            links += predicted.len();
        }
        assert!(links >= 5, "pack {number} had {links} links");
    }
}
