//! Seeded property tests, which hold the bits to plain sets of cells.

mod reach;
mod well;

use std::collections::BTreeSet;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Dice;

use super::Cell;

type Cells = BTreeSet<Cell>;

/// One to `most` cells, which need not touch, in a square whose bottom-left cell is (`from`, `from`).
fn scatter(dice: &mut Dice, most: usize, from: i32, side: i32) -> Cells {
    let count = dice.random_range(1..=most);
    let mut coordinate = || from + dice.random_range(0..side);
    (0..count).map(|_| Cell { x: coordinate(), y: coordinate() }).collect()
}

fn rectangle(width: i32, height: i32) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
}
