//! A well's blocks as bit planes, and how they fall.

use super::bits::{Bits, MAX_COLUMNS, Wide, mix};

pub(super) const MAX_COLOURS: usize = 8;

/// What a block is to the model. Bit `n` is its bit in plane `n` of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(u8);

impl Code {
    /// It has no colour, and pops beside a clear.
    pub const NUISANCE: Self = Self(1);
    /// It never pops.
    pub const STONE: Self = Self(2);

    #[inline(always)]
    pub fn of_colour(colour: usize) -> Self {
        Self(8 | colour as u8)
    }

    pub fn colour(self) -> Option<usize> {
        usize::from(self.0).checked_sub(MAX_COLOURS)
    }
}

pub(super) type Heights = [u8; MAX_COLUMNS];

/// Three planes spell a block's colour, so that the work does not grow with the number of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board<B> {
    planes: [B; 4],
    /// The blocks that never fall.
    pub fixed: B,
    /// The blocks that fall only with the one on their right, and only with the one above.
    pub tied_right: B,
    pub tied_up: B,
}

impl<B: Bits> Board<B> {
    pub fn empty() -> Self {
        let none = B::empty();
        Self { planes: [none; _], fixed: none, tied_right: none, tied_up: none }
    }

    pub fn from_wide(wide: &Board<Wide>) -> Self {
        Self {
            planes: wide.planes.map(B::from_wide),
            fixed: B::from_wide(wide.fixed),
            tied_right: B::from_wide(wide.tied_right),
            tied_up: B::from_wide(wide.tied_up),
        }
    }

    /// The cells must be free.
    #[inline(always)]
    pub fn add(&mut self, cells: B, code: Code) {
        let choices = [B::empty(), cells];
        for n in 0..4 {
            self.planes[n] = self.planes[n] | choices[usize::from(code.0 >> n & 1)];
        }
    }

    /// Makes these cells fall as one.
    #[inline(always)]
    pub fn tie(&mut self, cells: B) {
        self.tied_right = self.tied_right | cells & cells.left();
        self.tied_up = self.tied_up | cells & cells.down();
    }

    #[inline(always)]
    pub fn taken(&self) -> B {
        self.planes[0] | self.planes[1] | self.coloured()
    }

    #[inline(always)]
    pub fn coloured(&self) -> B {
        self.planes[3]
    }

    #[inline(always)]
    pub fn nuisance(&self) -> B {
        self.planes[0].without(self.coloured())
    }

    /// The blocks that no piece has brought.
    #[inline(always)]
    pub fn foreign(&self) -> B {
        self.fixed | self.taken().without(self.coloured())
    }

    #[inline(always)]
    pub fn of_colour(&self, colour: usize) -> B {
        let mut cells = self.coloured();
        for n in 0..3 {
            cells = cells & [cells ^ self.planes[n], self.planes[n]][colour >> n & 1];
        }
        cells
    }

    /// The cells at which `moved` brings a block of the same colour, among the blocks of `within`.
    #[inline(always)]
    pub fn matches(&self, within: B, moved: impl Fn(B) -> B) -> B {
        let [a, b, c, _] = self.planes;
        (within & moved(within)).without((a ^ moved(a)) | (b ^ moved(b)) | (c ^ moved(c)))
    }

    #[inline(always)]
    pub fn heights(&self, width: usize) -> Heights {
        let (taken, mut heights) = (self.taken(), [0; _]);
        for (x, height) in heights.iter_mut().enumerate().take(B::COLUMNS.min(width)) {
            *height = (u32::BITS - taken.column(x).leading_zeros()) as u8;
        }
        heights
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [a, b, c, d] = self.planes;
        mix(a.hash() ^ b.hash().rotate_left(16) ^ c.hash().rotate_left(32)) ^ mix(d.hash())
    }

    /// Takes cells out of a board with no gaps, fixed blocks or ties, and closes the columns up.
    #[inline(always)]
    pub fn collapse(&mut self, mut gone: B) {
        loop {
            let kept = gone.under_lowest();
            for plane in &mut self.planes {
                *plane = *plane & kept | plane.down().without(kept);
            }
            gone = gone.down().without(kept);
            if gone.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, gone: B) {
        for plane in &mut self.planes {
            *plane = plane.without(gone);
        }
        self.fixed = self.fixed.without(gone);
        self.tied_right = self.tied_right.without(gone | gone.left());
        self.tied_up = self.tied_up.without(gone | gone.down());
    }

    /// Lets all that is not held up fall, a row at a time. `floor` is the bottom row.
    pub fn fall(&mut self, floor: B) {
        loop {
            let taken = self.taken();
            let mut held = self.fixed | taken & floor;
            loop {
                let tied = (held & self.tied_right).right()
                    | held.left() & self.tied_right
                    | held.down() & self.tied_up;
                let more = (taken & held.up() | tied).without(held);
                if more.is_empty() {
                    break;
                }
                held = held | more;
            }
            let loose = taken.without(held);
            if loose.is_empty() {
                return;
            }
            for plane in self.planes.iter_mut().chain([&mut self.tied_right, &mut self.tied_up]) {
                *plane = plane.without(loose) | (*plane & loose).down();
            }
        }
    }
}
