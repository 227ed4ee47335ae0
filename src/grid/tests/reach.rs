use std::collections::{BTreeSet, HashSet};

use rand::{RngExt, SeedableRng};

use super::{Cells, Dice, rectangle, scatter};
use crate::grid::{Cell, Facing, Geometry, Mask, Path, Pose, Search, Spin, Turn, Well, perft};

/// Visits poses one by one, by the moves that the game itself makes.
fn plain_search(piece: &Geometry, well: &Well) -> BTreeSet<Cells> {
    let (mut seen, mut resting) = (HashSet::new(), BTreeSet::new());
    let mut waiting = vec![piece.spawn];
    while let Some(pose) = waiting.pop() {
        if piece.fits(well, pose) && seen.insert(pose) {
            waiting.extend([pose.moved(-1, 0), pose.moved(1, 0), pose.moved(0, -1)]);
            waiting.extend(
                Spin::ALL.into_iter().filter_map(|spin| Some(piece.turned(well, pose, spin)?.0)),
            );
            if !piece.fits(well, pose.moved(0, -1)) {
                resting.insert(piece.cells(pose).collect());
            }
        }
    }
    resting
}

fn plain_perft(well: &Well, queue: &[&Geometry]) -> u64 {
    let Some((piece, later)) = queue.split_first() else { return 1 };
    let count_after = |cells: Cells| {
        let mut well = well.clone();
        cells.into_iter().for_each(|cell| well.set(cell, true));
        well.clear_full_rows();
        plain_perft(&well, later)
    };
    plain_search(piece, well).into_iter().map(count_after).sum()
}

fn pick(dice: &mut Dice, choices: &[i32]) -> i32 {
    choices[dice.random_range(0..choices.len())]
}

fn random_turn(dice: &mut Dice, to: usize, mask: &Mask) -> Turn {
    let reach = pick(dice, &[1, 1, 1, 2, 2, 2, 2, 5, 20, 128]);
    let mut kicks: Vec<Cell> = scatter(dice, 5, -reach, 2 * reach + 1).into_iter().collect();
    if dice.random_bool(0.8) {
        let rank = dice.random_range(0..2);
        kicks.insert(rank, Cell::default());
    }
    let mut sometimes = |from, side| match dice.random_bool(0.3) {
        true => scatter(dice, 4, from, side),
        false => Cells::new(),
    };
    let (forbidden, no_kick) = (sometimes(-2, 7), sometimes(0, 3));
    Turn {
        to,
        kicks: kicks.into(),
        needs: Mask::new(mask.cells().chain(forbidden)),
        no_kick: Mask::new(no_kick),
    }
}

/// It fits the empty well, and may have facings that are alike, too large, or never turned to.
fn random_piece(dice: &mut Dice, empty: &Well) -> Geometry {
    let (count, side) =
        (pick(dice, &[1, 2, 4, 4, 4, 6]) as usize, pick(dice, &[1, 2, 3, 3, 3, 4, 4, 7, 16]));
    let mut masks = vec![Mask::new(scatter(dice, 5, 0, side.min(4)))];
    while masks.len() < count {
        masks.push(match dice.random_bool(0.3) {
            true => {
                Mask::new(masks[masks.len() / 2].cells().map(|cell| cell + Cell { x: 1, y: -1 }))
            }
            false => Mask::new(scatter(dice, 5, 0, side)),
        });
    }
    let facings = (0..count).map(|from| {
        let turns = [1, count - 1, count / 2].map(|step| {
            let to = (from + step) % count;
            dice.random_bool(0.8).then(|| random_turn(dice, to, &masks[to]))
        });
        Facing { mask: masks[from].clone(), turns }
    });
    let facings = facings.collect();
    let x = dice.random_range(0..=empty.width() - masks[0].width);
    let y = (empty.height() - masks[0].height() - pick(dice, &[0, 1, 3, 3, 6, 20])).max(0);
    Geometry { facings, spawn: Pose { at: Cell { x, y } - masks[0].corner, facing: 0 } }
}

fn random_stack(dice: &mut Dice, empty: &Well) -> Well {
    let tallest = pick(dice, &[6, 16, 33, 128]).min(empty.height());
    let (rows, density) = (dice.random_range(0..=tallest), dice.random_range(0.02..0.7));
    let mut well = empty.clone();
    rectangle(well.width(), rows).for_each(|cell| well.set(cell, dice.random_bool(density)));
    well
}

#[test]
fn every_path_finds_what_a_plain_search_does() {
    let (mut found, mut total) = (Vec::new(), 0);
    for seed in 0..1500 {
        let dice = &mut Dice::seed_from_u64(seed);
        let empty = match seed % 25 {
            0 => Well::new(pick(dice, &[17, 32, 33, 64]), pick(dice, &[4, 30, 65, 128])),
            _ => Well::new(
                pick(dice, &[4, 5, 7, 10, 15, 16]),
                pick(dice, &[4, 9, 16, 17, 26, 32, 33, 40]),
            ),
        };
        let piece = random_piece(dice, &empty);
        let mut searches: Vec<_> =
            Path::all().map(|path| (path, Search::new(&piece, &empty, path))).collect();
        for _ in 0..4 {
            let well = random_stack(dice, &empty);
            let expected = Vec::from_iter(plain_search(&piece, &well));
            total += expected.len();
            for (path, search) in &mut searches {
                search.placements(&well, &mut found);
                let mut cells: Vec<Cells> =
                    found.iter().map(|&pose| piece.cells(pose).collect()).collect();
                cells.sort();
                assert_eq!(cells, expected, "seed {seed}, {} path", path.name());
            }
        }
    }
    assert!(total > 100_000, "the pieces should mostly have room, but had {total} placements");
}

#[test]
fn every_path_counts_what_a_plain_search_does() {
    for seed in 0..150 {
        let dice = &mut Dice::seed_from_u64(seed);
        let empty = Well::new(pick(dice, &[4, 4, 5, 6, 16]), pick(dice, &[6, 16, 20, 36]));
        let mut well = random_stack(dice, &empty);
        // A row that is full, or nearly so, brings clears even to a wide well.
        let gap = dice.random_range(0..=empty.width());
        (0..empty.width()).for_each(|x| well.set(Cell { x, y: 0 }, x != gap));
        let depth = if empty.width() == 4 { 3 } else { 2 };
        let pieces: Vec<_> = (0..depth).map(|_| random_piece(dice, &empty)).collect();
        let queue: Vec<_> = pieces.iter().collect();
        let expected = plain_perft(&well, &queue);
        for path in Path::all() {
            assert_eq!(perft(&well, &queue, path), expected, "seed {seed}, {} path", path.name());
        }
    }
}
