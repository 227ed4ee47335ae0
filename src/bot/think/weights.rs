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
pub(super) type WeightTable = [(Feature, [i32; Goal::NAMED.len()])];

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

/// Only `score` and `attack` build chains.
#[rustfmt::skip]
pub(super) const FOR_CHAINS: &WeightTable = &[
    (Payoff,        [0,  600, 0,  600]),
    (Haste,         [0,   25, 0,  100]),
    (Spent,         [0,  -75, 0,  -75]),
    (Crowding,      [0,  -16, 0,  -16]),
    (Freed,         [0,   60, 0,   60]),
    (Links,         [0,  250, 0,  250]),
    (Keys,          [0,  -25, 0,  -25]),
    (Surplus,       [0,  -30, 0,  -30]),
    (TriggerHeight, [0,   75, 0,   75]),
    (TriggerRoom,   [0,   80, 0,   80]),
    (Leftovers,     [0,   33, 0,   33]),
    (Pits,          [0,  -38, 0,  -38]),
    (Peaks,         [0,  -14, 0,  -14]),
    (Unevenness,    [0,  -11, 0,  -11]),
    (Sides,         [0,   15, 0,   15]),
    (UpperQuarter,  [0,   -5, 0,  -30]),
    (Entry,         [0,   -3, 0,  -20]),
    (PairsAcross,   [0,   36, 0,   36]),
    (PairsUp,       [0,   39, 0,   39]),
    (PairsAslant,   [0,    3, 0,    3]),
    (Threes,        [0,    0, 0,    0]),
    (Blocks,        [0,    0, 0,    0]),
    (Towers,        [0,  -10, 0,  -10]),
    (Layers,        [0,  -20, 0,  -20]),
    (ForeignLayers, [0, -120, 0, -120]),
    (ForeignAbove,  [0,   60, 0,   60]),
    (ForeignBeside, [0,   20, 0,   20]),
];

/// For the same search, where chains pay little and the aim is to clear the well.
#[rustfmt::skip]
pub(super) const FOR_SHORT_CHAINS: &WeightTable = &[
    (Payoff,        [0,   60, 0,  100]),
    (Haste,         [0,   50, 0,   50]),
    (Freed,         [0,  400, 0,  400]),
    (UpperQuarter,  [0, -200, 0, -200]),
    (Entry,         [0,  -30, 0,  -30]),
    (PairsAcross,   [0,   15, 0,   15]),
    (PairsUp,       [0,   15, 0,   15]),
    (Threes,        [0,   20, 0,   20]),
    (Blocks,        [0,  -30, 0,  -30]),
    (Towers,        [0,  -10, 0,  -10]),
    (Layers,        [0,  -20, 0,  -20]),
    (ForeignLayers, [0, -120, 0, -120]),
    (ForeignAbove,  [0,   60, 0,   60]),
    (ForeignBeside, [0,   20, 0,   20]),
];

impl Clearing {
    pub(super) fn table(self) -> &'static WeightTable {
        match self {
            Self::Rows => FOR_ROWS,
            Self::Other => FOR_OTHER,
            Self::Listed => FOR_LISTED,
        }
    }
}

/// The features of a table, each with the size of its heaviest weight.
pub(super) fn features(table: &WeightTable) -> Vec<(Feature, i32)> {
    let largest = |weights: &[i32]| weights.iter().fold(0, |max, it| it.abs().max(max));
    table.iter().map(|(feature, weights)| (*feature, largest(weights))).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights([Value; Feature::ALL.len()]);

impl Weights {
    /// The pack's weights, and the general ones where it gives none.
    pub fn of(rules: &Rules, goal: Goal, clearing: Clearing) -> Self {
        Self::from_table(rules, goal, clearing.table())
    }

    pub(super) fn from_table(rules: &Rules, goal: Goal, table: &WeightTable) -> Self {
        let mut weights = Self([0; _]);
        let given = &rules.bot.weights[goal as usize];
        for &(feature, general) in table {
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
