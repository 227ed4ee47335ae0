//! What each feature is worth.

use std::ops::{Index, IndexMut};

use super::Value;
use crate::game::Feature::{self, *};
use crate::game::{Goal, Rules};

/// How a pack's blocks clear, which decides how it is searched and which features count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clearing {
    Rows,
    Other,
    /// Nothing falls, and the pack lists its moves.
    Listed,
}

/// The general weights, for `survive`, `score`, `win` and `attack`.
type WeightTable = [(Feature, [i32; Goal::NAMED.len()])];

#[rustfmt::skip]
const FOR_ROWS: &WeightTable = &[
    (Gain,          [   0,  200,    0,  200]),
    (Lines,         [  30,  -70,   30, -110]),
    (Clears,        [   0, -100,    0, -100]),
    (Freed,         [  50,   20,  300,   20]),
    (Landing,       [ -20,  -12,  -10,   -4]),
    (Promise,       [   0,   60,    0,  120]),
    (Waste,         [   0, -150,    0, -150]),
    (Kept,          [   0,   30,    0,   30]),
    (Height,        [ -10,  -10,  -10,  -25]),
    (UpperHalf,     [ -50,  -80,  -20, -150]),
    (UpperQuarter,  [-300, -400, -300, -500]),
    (Entry,         [ -20,  -20,  -10,  -10]),
    (Holes,         [-100, -200, -100, -150]),
    (HoleRows,      [-300, -300, -100, -100]),
    (Overhangs,     [  20,   60,   30,   50]),
    (Cover,         [ -25,  -25,  -15,  -20]),
    (Digging,       [  -5,   -5,  -20,   -3]),
    (DiggingNext,   [   0,    0,   -8,    0]),
    (RowChanges,    [ -50,  -30,  -25,  -20]),
    (ColumnChanges, [ -60,  -30,  -15,   -5]),
    (Bumps,         [ -10,  -20,  -10,   -8]),
    (Cliffs,        [ -20,  -30,  -10,  -15]),
    (Shafts,        [ -80,  -80,  -50,  -30]),
    (Ready,         [   0,   70,    0,   35]),
    (EdgeWell,      [   0,   40,    0,    0]),
    (Slots,         [   0,   10,    0,   10]),
    (SlotSingles,   [   0,  350,    0,  250]),
    (SlotDoubles,   [   0,  400,    0,  280]),
    (SlotTriples,   [   0,  500,    0,  400]),
];

#[rustfmt::skip]
const FOR_OTHER: &WeightTable = &[
    (Gain,          [   0,   30,    0,  200]),
    (Lines,         [  20,  -60,   20,  -60]),
    (Clears,        [   0, -150,    0, -150]),
    (Freed,         [ 400,  400,  400,  200]),
    (UpperQuarter,  [-150, -150, -150, -150]),
    (Entry,         [ -40,  -40,  -40,  -40]),
    (Holes,         [  -5,   -5,   -5,   -5]),
    (Bumps,         [  -4,   -6,   -4,   -6]),
    (Blocks,        [ -30,    0,  -30,    0]),
    (Towers,        [ -10,   -6,  -10,   -6]),
    (PairsAcross,   [  20,   30,   20,   30]),
    (PairsUp,       [  30,   30,   30,   30]),
    (PairsAslant,   [   8,   10,    8,   10]),
    (Threes,        [  20,   40,   20,   40]),
    (NearLines,     [  12,    8,   12,    8]),
    (Layers,        [ -20,  -10,  -20,  -10]),
    (ForeignLayers, [-120, -120, -120,  -20]),
    (ForeignAbove,  [  60,   60,   60,    0]),
    (ForeignBeside, [  20,   20,   20,    0]),
];

#[rustfmt::skip]
const FOR_LISTED: &WeightTable = &[
    (Gain,          [   0,  100,    0,  200]),
    (Lines,         [ 100,   50,  100,   50]),
    (Clears,        [   0,    0,    0,    0]),
    (Freed,         [ 200,  200,  200,  200]),
    (UpperQuarter,  [   0,    0,    0,    0]),
    (Holes,         [   0,    0,    0,    0]),
    (RowChanges,    [ -10,  -10,  -10,  -10]),
    (ColumnChanges, [ -10,  -10,  -10,  -10]),
    (Bumps,         [   0,    0,    0,    0]),
    (Blocks,        [ -10,  -10,  -10,  -10]),
    (Towers,        [   0,    0,    0,    0]),
    (PairsAcross,   [  10,   10,   10,   10]),
    (PairsUp,       [  10,   10,   10,   10]),
    (Threes,        [   0,    0,    0,    0]),
];

impl Clearing {
    fn table(self) -> &'static WeightTable {
        match self {
            Self::Rows => FOR_ROWS,
            Self::Other => FOR_OTHER,
            Self::Listed => FOR_LISTED,
        }
    }

    /// The features that count, each with the size of its heaviest general weight.
    pub fn features(self) -> impl Iterator<Item = (Feature, i32)> {
        let largest = |weights: &[i32]| weights.iter().fold(0, |max, it| it.abs().max(max));
        self.table().iter().map(move |(feature, weights)| (*feature, largest(weights)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights([Value; Feature::ALL.len()]);

impl Weights {
    /// The pack's weights, and the general ones where it gives none.
    pub fn of(rules: &Rules, goal: Goal, clearing: Clearing) -> Self {
        let mut weights = Self([0; _]);
        let given = &rules.bot.weights[goal as usize];
        for &(feature, general) in clearing.table() {
            let own = given.iter().find(|&&(it, _)| it == feature).map(|&(_, weight)| weight);
            weights[feature] = own.unwrap_or(general[goal as usize]).into();
        }
        weights
    }
}

impl Index<Feature> for Weights {
    type Output = Value;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &Value {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Weights {
    fn index_mut(&mut self, feature: Feature) -> &mut Value {
        &mut self.0[feature as usize]
    }
}
