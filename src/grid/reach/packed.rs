//! The tuned plane for any processor: rows of 16 cells, four to a word.

use std::array;
use std::ops::{BitAnd, BitOr};

use super::Plane;
use crate::grid::Cell;

const LEFT_COLUMN: u64 = 0x0001_0001_0001_0001;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 15;

#[derive(Clone, Copy)]
pub(super) struct Packed<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Packed<WORDS> {
    /// All beyond the plane is empty.
    #[inline(always)]
    fn word(&self, n: i32) -> u64 {
        self.0.get(n as usize).copied().unwrap_or(0)
    }
}

impl<const WORDS: usize> BitAnd for Packed<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|n| self.0[n] & other.0[n]))
    }
}

impl<const WORDS: usize> BitOr for Packed<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|n| self.0[n] | other.0[n]))
    }
}

impl<const WORDS: usize> Plane for Packed<WORDS> {
    const COLUMNS: i32 = 16;
    const ROWS: i32 = 4 * WORDS as i32;
    const EMPTY: Self = Self([0; WORDS]);

    /// How many bits to go up by, taking the plane as one long number.
    type Shift = i32;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn shift(by: Cell) -> i32 {
        by.y * Self::COLUMNS + by.x
    }

    #[inline(always)]
    fn shifted(self, by: &i32) -> Self {
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64));
        Self(array::from_fn(|n| {
            let from = n as i32 - words;
            let pair = u128::from(self.word(from)) << 64 | u128::from(self.word(from - 1));
            (pair << bits >> 64) as u64
        }))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|n| self.0[n] & !other.0[n]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    /// Only an empty row borrows through all of its bits.
    #[inline(always)]
    fn has_empty_row(self) -> bool {
        self.0.iter().any(|word| word.wrapping_sub(LEFT_COLUMN) & !word & RIGHT_COLUMN != 0)
    }

    #[inline(always)]
    fn spread(self, room: Self) -> Self {
        let beside = self.0.map(|word| word << 1 & !LEFT_COLUMN | word >> 1 & !RIGHT_COLUMN);
        self | (Self(beside) | self.moved(0, -1)) & room
    }
}
