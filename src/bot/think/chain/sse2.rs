//! Eight columns in one vector register. It gives the same results as `u128`.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::bits::{Bits, Wide};

#[derive(Clone, Copy)]
pub(super) struct Sse2(__m128i);

macro_rules! sse2 {
    ($($code:tt)*) => {
        // SAFETY: every x86-64 processor has SSE2, and these intrinsics touch no memory.
        unsafe { $($code)* }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Sse2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(sse2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm_and_si128);
operator!(BitOr, bitor, _mm_or_si128);
operator!(BitXor, bitxor, _mm_xor_si128);

impl Sse2 {
    #[inline(always)]
    fn number(self) -> u128 {
        // SAFETY: the sizes are equal, and any bits make a number.
        unsafe { std::mem::transmute(self.0) }
    }
}

impl Bits for Sse2 {
    const COLUMNS: usize = 8;
    const ROWS: usize = 16;

    #[inline(always)]
    fn from_wide(wide: Wide) -> Self {
        let number = u128::from_wide(wide);
        Self(sse2!(_mm_set_epi64x((number >> 64) as i64, number as i64)))
    }

    #[inline(always)]
    fn column(self, x: usize) -> u32 {
        self.number().column(x)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(sse2!(_mm_andnot_si128(other.0, self.0)))
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(sse2!(_mm_slli_epi16::<1>(self.0)))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(sse2!(_mm_srli_epi16::<1>(self.0)))
    }

    #[inline(always)]
    fn left(self) -> Self {
        Self(sse2!(_mm_srli_si128::<2>(self.0)))
    }

    #[inline(always)]
    fn right(self) -> Self {
        Self(sse2!(_mm_slli_si128::<2>(self.0)))
    }

    #[inline(always)]
    fn under_lowest(self) -> Self {
        Self(sse2!(_mm_sub_epi16(self.0, _mm_set1_epi16(1)))).without(self)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        sse2!(_mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128()))) == 0xffff
    }

    #[inline(always)]
    fn filled_up(self, through: Self) -> Self {
        self | Self(sse2!(_mm_add_epi16(through.0, (self & through).0))) ^ through
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        let is_empty = sse2!(_mm_cmpeq_epi16(self.0, _mm_setzero_si128()));
        !sse2!(_mm_movemask_epi8(_mm_packs_epi16(is_empty, is_empty))) as u32 & 0xff
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.number().count()
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self.number().hash()
    }
}
