use rand::{RngExt, SeedableRng};

use super::{Cells, Dice, rectangle, scatter};
use crate::grid::{Cell, Mask, Well};

struct Model {
    width: i32,
    height: i32,
    taken: Cells,
}

impl Model {
    fn is_solid(&self, cell: Cell) -> bool {
        !(0..self.width).contains(&cell.x)
            || !(0..self.height).contains(&cell.y)
            || self.taken.contains(&cell)
    }

    fn fits(&self, cells: &Cells, at: Cell) -> bool {
        cells.iter().all(|&cell| !self.is_solid(cell + at))
    }

    fn full_rows(&self) -> Vec<i32> {
        (0..self.height)
            .filter(|&y| (0..self.width).all(|x| self.is_solid(Cell { x, y })))
            .collect()
    }

    fn move_rows(&mut self, new_row: impl Fn(i32) -> Option<i32>) {
        let moved =
            self.taken.iter().filter_map(|cell| Some(Cell { x: cell.x, y: new_row(cell.y)? }));
        self.taken = moved.filter(|cell| cell.y < self.height).collect();
    }

    fn remove_row(&mut self, gone: i32) {
        self.move_rows(|y| (y != gone).then_some(y - i32::from(y > gone)));
    }
}

/// Makes one random edit to both.
fn edit(well: &mut Well, model: &mut Model, dice: &mut Dice) {
    let cell = Cell { x: dice.random_range(0..model.width), y: dice.random_range(0..model.height) };
    match dice.random_range(0..10) {
        0 => {
            well.raise();
            model.move_rows(|y| Some(y + 1));
        }
        1 => {
            well.remove_row(cell.y);
            model.remove_row(cell.y);
        }
        2 => {
            well.clear_full_rows();
            model.full_rows().into_iter().rev().for_each(|y| model.remove_row(y));
        }
        3 | 4 => {
            let gap = dice.random_range(0..2 * model.width);
            for cell in (0..model.width).filter(|&x| x != gap).map(|x| Cell { x, ..cell }) {
                well.set(cell, true);
                model.taken.insert(cell);
            }
        }
        5 => {
            let cell = model.taken.range(cell..).next().copied().unwrap_or(cell);
            well.set(cell, false);
            model.taken.remove(&cell);
        }
        _ => {
            let cells = scatter(dice, 5, -1, 3);
            if model.fits(&cells, cell) {
                well.place(&Mask::new(cells.iter().copied()), cell);
                model.taken.extend(cells.iter().map(|&block| block + cell));
            }
        }
    }
}

fn compare_collisions(well: &Well, model: &Model, dice: &mut Dice) {
    let side = dice.random_range(1..=16);
    let cells = scatter(dice, 6, -2, side);
    let mask = Mask::new(cells.iter().copied());
    let y = dice.random_range(-4..model.height + 4);
    for at in (-18..model.width + 4).map(|x| Cell { x, y }) {
        assert_eq!(well.is_solid(at), model.is_solid(at));
        assert_eq!(well.fits(&mask, at), model.fits(&cells, at), "{cells:?} at {at:?} in {well:?}");
        let room =
            (1..=9).take_while(|&rows| model.fits(&cells, Cell { y: y - rows, ..at })).count();
        assert_eq!(well.room_below(&mask, at, 9), room as i32);
    }
}

#[test]
fn a_well_is_a_set_of_cells_at_every_size() {
    let mut dice = Dice::seed_from_u64(1);
    for width in [4, 5, 10, 16, 17, 31, 32, 33, 63, 64] {
        for height in [4, 26, 64, 65, 128] {
            let mut well = Well::new(width, height);
            let mut model = Model { width, height, taken: Cells::new() };
            for _ in 0..60 {
                edit(&mut well, &mut model, &mut dice);
                compare_collisions(&well, &model, &mut dice);
                assert_eq!(well.full_rows().iter().collect::<Vec<_>>(), model.full_rows());
                assert_eq!(
                    well.stack_height(),
                    model.taken.iter().fold(0, |top, cell| top.max(cell.y + 1))
                );
            }
            let taken: Cells =
                rectangle(width, height).filter(|&cell| well.is_solid(cell)).collect();
            assert_eq!(taken, model.taken);
        }
    }
}

#[test]
fn a_mask_gives_back_its_cells_in_reading_order() {
    let mut dice = Dice::seed_from_u64(2);
    for side in 1..=64 {
        let cells = scatter(&mut dice, 40, -23, side);
        let mask = Mask::new(cells.iter().copied());
        let mut in_order: Vec<Cell> = cells.iter().copied().collect();
        in_order.sort_by_key(|cell| (-cell.y, cell.x));
        assert_eq!(mask.cells().collect::<Vec<_>>(), in_order);
        for cell in rectangle(side + 4, side + 4).map(|cell| cell - Cell { x: 25, y: 25 }) {
            assert_eq!(mask.contains(cell), cells.contains(&cell));
        }
    }
}
