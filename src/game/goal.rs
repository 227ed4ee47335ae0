//! A pack's hints for the bot: a goal, weights and a description of its clears. No rule depends on
//! them.

use super::{Rank, Rules};
use crate::text::named_enum;

named_enum! {
    /// What the bot plays for.
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    enum Goal {
        /// A long game.
        #[default]
        Survive = "survive",
        /// Points for each piece, without losing.
        Score = "score",
        /// The pack's own win, in the fewest pieces.
        Win = "win",
        /// Lines sent for each piece, without losing.
        Attack = "attack",
    }
}

impl Goal {
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

macro_rules! features {
    ($($feature:ident $name:literal)*) => {
        /// A property of a position that the bot weighs. `docs/reference/pack.md` defines each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($feature),* }

        impl Feature {
            pub const ALL: [Self; Self::NAMES.len()] = [$(Self::$feature),*];
            pub const NAMES: &[&str] = &[$($name),*];
        }
    };
}

features! {
    Gain "gain" Lines "lines" Clears "clears" Freed "freed" Landing "landing"
    Promise "promise" Waste "waste" Kept "kept"
    Height "height" UpperHalf "upper_half" UpperQuarter "upper_quarter" Entry "entry"
    Holes "holes" HoleRows "hole_rows" Overhangs "overhangs" Cover "cover"
    Digging "digging" DiggingNext "digging_next"
    RowChanges "row_changes" ColumnChanges "column_changes"
    Bumps "bumps" Cliffs "cliffs" Shafts "shafts" Ready "ready" EdgeWell "edge_well"
    Slots "slots" SlotSingles "slot_singles" SlotDoubles "slot_doubles" SlotTriples "slot_triples"
    Blocks "blocks" Towers "towers"
    PairsAcross "pairs_across" PairsUp "pairs_up" PairsAslant "pairs_aslant"
    Threes "threes" NearLines "near_lines" Layers "layers"
    ForeignLayers "foreign_layers" ForeignAbove "foreign_above" ForeignBeside "foreign_beside"
    Payoff "payoff" Haste "haste" Spent "spent" Crowding "crowding" Links "links" Keys "keys" Surplus "surplus"
    TriggerHeight "trigger_height" TriggerRoom "trigger_room" Leftovers "leftovers"
    Pits "pits" Peaks "peaks" Unevenness "unevenness" Sides "sides"
}

impl Feature {
    pub const MAX_WEIGHT: i32 = 100_000;

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The `bot` field of a pack.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotHints {
    pub goal: Option<Goal>,
    /// The weights that the pack overrides, indexed by [`Goal`].
    pub weights: [Vec<(Feature, i32)>; Goal::NAMED.len()],
    pub clears: Option<DescribedClears>,
}

/// What a pack says of its clears, in `bot.clears`. It may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct DescribedClears {
    pub pattern: Pattern,
    /// How many blocks of a colour clear together.
    pub size: usize,
    pub pieces_stay_whole: bool,
    /// The names of the blocks that never fall, and of those that clear beside a clear.
    pub fixed: Vec<String>,
    pub beside: Vec<String>,
    /// How many rows above the rim keep their blocks. `None` if all do.
    pub hidden_rows: Option<i32>,
    /// Whether blocks clear in those rows.
    pub hidden_pop: bool,
}

/// How blocks of a colour must lie to clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// Side to side, in any shape.
    Groups,
    /// In a line. The flags are for lines across, up and diagonal.
    Lines([bool; 3]),
}

impl Rules {
    /// Returns the goal that the pack names, or else the one that its score ranking implies.
    pub fn own_goal(&self) -> Goal {
        let ranks_wins = self.rank_by.first().is_some_and(|first| first.name == "won");
        self.bot.goal.unwrap_or(match self.rank {
            _ if ranks_wins => Goal::Win,
            Rank::Time => Goal::Win,
            Rank::Score => Goal::Score,
            Rank::Lines => Goal::Survive,
        })
    }
}
