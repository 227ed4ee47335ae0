//! The value of a still board: the best chain that a few more blocks would set off, and its shape.
//!
//! It is all inlined, so that `PlaneKind::accelerated` compiles it for the processor's
//! instructions.

use super::bits::Bits;
use super::board::{Board, Code, Heights};
use super::physics::Physics;
use super::{Value, Weights};
use crate::game::Feature::*;
use crate::game::Pattern;

/// The most blocks that a trigger may lack.
const MAX_KEYS: usize = 2;

/// A chain that blocks of one colour would set off, if they were dropped in one column.
pub(super) struct Trigger<B> {
    pub column: usize,
    pub keys: usize,
    pub links: u32,
    /// The board once the chain is over.
    pub left: Board<B>,
}

#[inline(always)]
pub(super) fn find_triggers<B: Bits>(
    physics: &Physics<B>,
    board: &Board<B>,
    heights: &Heights,
    mut found: impl FnMut(Trigger<B>),
) {
    let (layout, mut tops) = (&physics.layout, B::empty());
    let max_keys = MAX_KEYS.min(layout.size - 1);
    for x in physics.open_columns(heights) {
        tops = tops | physics.cell(x, heights[x]);
    }
    let mut in_reach = tops;
    for _ in 1..max_keys {
        in_reach = in_reach | in_reach.up();
    }
    in_reach = in_reach & physics.popping;

    for colour in 0..layout.colours {
        let own = board.of_colour(colour) & physics.popping;
        let mut near = own.beside();
        if let Pattern::Lines([.., true]) = layout.pattern {
            near = near | (own.up() | own.down()).left() | (own.up() | own.down()).right();
        }
        let mut columns = (near & in_reach).columns();
        while columns != 0 {
            let column = columns.trailing_zeros() as usize;
            columns &= columns - 1;
            let mut added = physics.cell(column, heights[column]);
            for keys in 1..=max_keys {
                if physics.would_pop(own | added) {
                    let mut left = *board;
                    left.add(added, Code::of_colour(colour));
                    let links = physics.settle(&mut left, |_| {});
                    found(Trigger { column, keys, links, left });
                    break;
                }
                added = added | added.up() & physics.popping;
            }
        }
    }
}

/// Links beyond `longest` add nothing.
#[inline(always)]
pub(super) fn value<B: Bits>(
    physics: &Physics<B>,
    board: &Board<B>,
    weights: &Weights,
    longest: u32,
) -> Value {
    let heights = board.heights(physics.layout.width);
    let (columns, mut best) = (&heights[..physics.layout.width], 0);
    if longest > 1 {
        let blocks = board.coloured().count() as usize;
        find_triggers(
            physics,
            board,
            &heights,
            #[inline(always)]
            |Trigger { column, keys, links, left }| {
                if links > 1 {
                    let popped = blocks + keys - left.coloured().count() as usize;
                    let surplus = popped - links as usize * physics.layout.size;
                    let value = weights[Links] * Value::from(links.min(longest))
                        + weights[Keys] * keys as Value
                        + weights[Surplus] * surplus as Value
                        + weights[TriggerHeight] * Value::from(columns[column])
                        + weights[TriggerRoom] * room(columns, column)
                        + weights[Leftovers] * pairs(&left);
                    best = best.max(value);
                }
            },
        );
    }
    best + outline(physics, columns, weights)
        + neighbours(board, weights)
        + if physics.has_gaps { layers(physics, board, weights) } else { 0 }
}

/// How many columns in a row, on either side, are no higher than this one.
#[inline(always)]
fn room(columns: &[u8], x: usize) -> Value {
    let is_low = |height: &&u8| **height <= columns[x];
    let left = columns[..x].iter().rev().take_while(is_low).count();
    (left + columns[x + 1..].iter().take_while(is_low).count()) as Value
}

#[inline(always)]
fn pairs<B: Bits>(board: &Board<B>) -> Value {
    let all = board.coloured();
    Value::from(board.matches(all, B::left).count() + board.matches(all, B::down).count())
}

#[inline(always)]
fn outline<B: Bits>(physics: &Physics<B>, columns: &[u8], weights: &Weights) -> Value {
    let (rim, width) = (physics.layout.rim as i32, columns.len() as i32);
    let total: i32 = columns.iter().map(|&height| i32::from(height)).sum();
    let (mut pits, mut peaks, mut spread, mut highest, mut sides) = (0, 0, 0, 0, 0);
    for (x, &height) in columns.iter().enumerate() {
        let height = i32::from(height);
        let left = i32::from(columns[if x == 0 { 1 } else { x - 1 }]);
        let right = columns.get(x + 1).map_or(left, |&it| i32::from(it));
        let is_inner = x != 0 && x + 1 != columns.len();
        pits += (left.min(right) - height).max(0);
        peaks += (height - left.max(right)).max(0) * i32::from(is_inner);
        spread += (height * width - total).abs();
        sides += if is_inner { 0 } else { height };
        highest = highest.max(height);
    }
    let in_the_way = (i32::from(columns[physics.entry_column]) - rim / 2).max(0);
    weights[Pits] * Value::from(pits)
        + weights[Peaks] * Value::from(peaks)
        + weights[Unevenness] * Value::from(spread / width)
        + weights[Sides] * Value::from((sides * width - 2 * total) / width)
        + weights[UpperQuarter] * Value::from((highest - rim * 3 / 4).max(0))
        + weights[Entry] * Value::from(in_the_way * in_the_way)
}

#[inline(always)]
fn neighbours<B: Bits>(board: &Board<B>, weights: &Weights) -> Value {
    let all = board.coloured();
    let (right, up) = (board.matches(all, B::left), board.matches(all, B::down));
    let (left, down) = (right.right(), up.up());
    let between_two = left & right | up & down | (left | right) & (up | down);
    let aslant = board.matches(all, |it| it.left().down()).count()
        + board.matches(all, |it| it.left().up()).count();
    weights[PairsAcross] * Value::from(right.count())
        + weights[PairsUp] * Value::from(up.count())
        + weights[PairsAslant] * Value::from(aslant)
        + weights[Threes] * Value::from(between_two.count())
        + weights[Blocks] * Value::from(all.without(board.fixed).count())
}

/// Scores what each colour lies on, in a well with gaps. The gaps are skipped.
#[inline(always)]
fn layers<B: Bits>(physics: &Physics<B>, board: &Board<B>, weights: &Weights) -> Value {
    let (taken, fixed) = (board.taken(), board.fixed);
    let free = physics.popping.without(taken);
    // The cells over `from`, up to and including the first that is not in `through`.
    let over = |from: B, through: B| from.up().filled_up(through);
    let (on_any, over_fixed) = (over(taken, free), over(fixed, physics.popping));
    let (mut starts, mut stacked, mut beside) = (B::empty(), B::empty(), B::empty());
    for colour in 0..physics.layout.colours {
        let own = board.of_colour(colour);
        let (laid, own_fixed) = (own.without(fixed), own & fixed);
        starts = starts | (laid & on_any).without(over(own, free));
        stacked = stacked | laid & over(own_fixed, free | laid);
        beside = beside | laid & (own_fixed.left() | own_fixed.right());
    }
    let mut towers = 0;
    for x in 0..physics.layout.width {
        let laid = taken.without(fixed).column(x);
        let digits = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000_u32];
        towers += (0..).zip(digits).map(|(n, rows)| (laid & rows).count_ones() << n).sum::<u32>();
        towers += laid.count_ones();
    }
    weights[Layers] * Value::from(starts.count())
        + weights[ForeignLayers] * Value::from((starts & over_fixed).count())
        + weights[ForeignAbove] * Value::from(stacked.count())
        + weights[ForeignBeside] * Value::from(beside.count())
        + weights[Towers] * Value::from(towers) / 4
}
