//! A set of cells, packed for collision tests.

use super::ones;

/// A place in the well, or an offset from one.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub(crate) struct Cell {
    pub x: i32,
    pub y: i32,
}

impl std::ops::Add for Cell {
    type Output = Self;

    fn add(self, offset: Self) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y }
    }
}

impl std::ops::Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl std::ops::Sub for Cell {
    type Output = Self;

    fn sub(self, offset: Self) -> Self {
        self + -offset
    }
}

/// Cells relative to a piece's corner, trimmed to their bounding box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask {
    /// The bottom-left cell of the bounding box.
    pub corner: Cell,
    pub width: i32,
    /// One word a row from the bottom up; bit 0 is the box's left column.
    pub rows: Box<[u64]>,
}

impl Mask {
    /// The cells must lie within 64 columns.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        let span = |axis: fn(&Cell) -> i32| {
            let least = cells.iter().map(axis).min()?;
            Some((least, cells.iter().map(axis).max()? - least + 1))
        };
        let Some(((left, width), (bottom, height))) = span(|cell| cell.x).zip(span(|cell| cell.y))
        else {
            return Self::default();
        };
        let mut rows = vec![0; height as usize];
        for cell in cells {
            rows[(cell.y - bottom) as usize] |= 1 << (cell.x - left);
        }
        Self { corner: Cell { x: left, y: bottom }, width, rows: rows.into() }
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// The cells in reading order: top row first, left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let rows = self.rows.iter().enumerate().rev();
        rows.flat_map(move |(y, &row)| {
            ones(row).map(move |x| self.corner + Cell { x, y: y as i32 })
        })
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x - self.corner.x, cell.y - self.corner.y);
        (0..self.width).contains(&x)
            && self.rows.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }
}
