//! Sets of cells, kept column by column, so that blocks fall in all columns at once.

use std::ops::{BitAnd, BitOr, BitXor};

pub(super) const MAX_COLUMNS: usize = 16;

/// A set of cells. Bit `y` of a column is the cell in row `y`. Cells that move off an edge are lost.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + 'static
{
    const COLUMNS: usize;
    const ROWS: usize;

    fn from_wide(wide: Wide) -> Self;
    fn column(self, x: usize) -> u32;
    fn without(self, other: Self) -> Self;
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// In each column, the cells under the lowest one, or all if the column is empty.
    fn under_lowest(self) -> Self;
    /// Extends each cell upwards, to the first cell that is not in `through`.
    fn filled_up(self, through: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Has bit `x` set if column `x` has a cell.
    fn columns(self) -> u32;
    fn count(self) -> u32;
    fn hash(self) -> u64;

    #[inline(always)]
    fn empty() -> Self {
        Self::from_wide(Wide::EMPTY)
    }

    #[inline(always)]
    fn beside(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }
}

/// Holds 8 columns of 16 rows, in the quickest way that the target has.
#[cfg(target_arch = "x86_64")]
pub(super) type Narrow = super::sse2::Sse2;
#[cfg(not(target_arch = "x86_64"))]
pub(super) type Narrow = u128;

const BOTTOM_ROW: u128 = u128::MAX / 0xffff;
const TOP_ROW: u128 = BOTTOM_ROW << 15;

impl Bits for u128 {
    const COLUMNS: usize = 8;
    const ROWS: usize = 16;

    #[inline(always)]
    fn from_wide(wide: Wide) -> Self {
        wide.0[..8].iter().rfold(0, |all, &column| all << 16 | Self::from(column as u16))
    }

    #[inline(always)]
    fn column(self, x: usize) -> u32 {
        let half = if x < 4 { self as u64 } else { (self >> 64) as u64 };
        u32::from((half >> (x % 4 * 16)) as u16)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn up(self) -> Self {
        self << 1 & !BOTTOM_ROW
    }

    #[inline(always)]
    fn down(self) -> Self {
        self >> 1 & !TOP_ROW
    }

    #[inline(always)]
    fn left(self) -> Self {
        self >> 16
    }

    #[inline(always)]
    fn right(self) -> Self {
        self << 16
    }

    #[inline(always)]
    fn under_lowest(self) -> Self {
        // The top row is set so that no column borrows from the next.
        (((self | TOP_ROW) - BOTTOM_ROW) ^ TOP_ROW) & !self
    }

    #[inline(always)]
    fn filled_up(self, through: Self) -> Self {
        let through = through & !TOP_ROW;
        self | (through + (self & through)) ^ through
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        (0..8).fold(0, |all, x| all | u32::from(self.column(x) != 0) << x)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(mix(self as u64) ^ (self >> 64) as u64)
    }
}

#[inline(always)]
pub(super) fn mix(word: u64) -> u64 {
    (word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Holds 16 columns of 32 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide(pub [u32; MAX_COLUMNS]);

impl Wide {
    pub const EMPTY: Self = Self([0; _]);

    /// The cell in column `x` and row `y`, or none if that is too high.
    pub fn cell(x: usize, y: usize) -> Self {
        let mut cell = Self::EMPTY;
        cell.0[x] = 1_u32.unbounded_shl(y as u32);
        cell
    }

    /// The bottom left corner, of this many columns and rows.
    pub fn corner(columns: usize, rows: usize) -> Self {
        let mut corner = Self::EMPTY;
        corner.0[..columns].fill(!u32::MAX.unbounded_shl(rows as u32));
        corner
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn zip(mut self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        for x in 0..MAX_COLUMNS {
            self.0[x] = join(self.0[x], other.0[x]);
        }
        self
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$method)
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Bits for Wide {
    const COLUMNS: usize = MAX_COLUMNS;
    const ROWS: usize = 32;

    #[inline(always)]
    fn from_wide(wide: Wide) -> Self {
        wide
    }

    #[inline(always)]
    fn column(self, x: usize) -> u32 {
        self.0[x]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.zip(self, |column, _| column << 1)
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.zip(self, |column, _| column >> 1)
    }

    #[inline]
    fn left(self) -> Self {
        let mut moved = Self::EMPTY;
        moved.0[..MAX_COLUMNS - 1].copy_from_slice(&self.0[1..]);
        moved
    }

    #[inline]
    fn right(self) -> Self {
        let mut moved = Self::EMPTY;
        moved.0[1..].copy_from_slice(&self.0[..MAX_COLUMNS - 1]);
        moved
    }

    #[inline(always)]
    fn under_lowest(self) -> Self {
        self.zip(self, |column, _| column.wrapping_sub(1) & !column)
    }

    #[inline(always)]
    fn filled_up(self, through: Self) -> Self {
        self.zip(through, |own, through| own | through.wrapping_add(own & through) ^ through)
    }

    #[inline]
    fn columns(self) -> u32 {
        self.0.iter().rfold(0, |all, &column| all << 1 | u32::from(column != 0))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, column| any | column) == 0
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    #[inline]
    fn hash(self) -> u64 {
        self.0.iter().fold(0, |hash, &column| mix(hash ^ u64::from(column)))
    }
}
