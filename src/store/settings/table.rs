//! The switches and numbers on the settings pages, one row each.
//!
//! Reading, writing, a new file's text and the pages all follow from the rows, in their order. To
//! add a setting, add a row here and name its key in `docs/files.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::slider::Slider;
use super::{BindingNames, Mode, PlayerSlot, UnfinishedGame, VersusSettings};
use crate::game::Handling;
use crate::script::{GameSpec, Setup};

/// Declares [`Settings`], with a field for each of the `rows`, and [`Setting`], with a variant.
/// A `handling` row names a field of [`Handling`], which has its default.
macro_rules! settings {
    (
        handling { $($Handling:ident($handling:ident) => $handling_row:expr;)* }
        rows { $($Variant:ident($field:ident: $type:ty = $default:expr) => $row:expr;)* }
        others { $($(#[$doc:meta])* $other:ident: $other_type:ty = $other_default:expr;)* }
    ) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct Settings {
            $(pub $field: $type,)*
            $($(#[$doc])* pub $other: $other_type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* $($other: $other_default,)* }
            }
        }

        /// Names a row of the table. Each player has their own handling.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Setting {
            $($Handling(PlayerSlot),)*
            $($Variant,)*
        }

        impl Setting {
            /// Returns the shared settings, and the handling of the player in `slot`.
            pub fn all(slot: PlayerSlot) -> impl Iterator<Item = Self> {
                [$(Self::$Handling(slot),)* $(Self::$Variant,)*].into_iter()
            }

            pub fn row(self) -> SettingRow {
                match self {
                    $(Self::$Handling(slot) => {
                        $handling_row.at(slot.handling_table(), stringify!($handling))
                    })*
                    $(Self::$Variant => $row,)*
                }
            }
        }

        impl Settings {
            /// Returns a setting as a number, a flag being 0 or 1, or `None` if it is unset.
            pub(super) fn get(&self, setting: Setting) -> Option<u32> {
                match setting {
                    $(Setting::$Handling(slot) => self.handling_of(slot).$handling.to_number(),)*
                    $(Setting::$Variant => self.$field.to_number(),)*
                }
            }

            pub(super) fn set(&mut self, setting: Setting, value: u32) {
                match setting {
                    $(Setting::$Handling(slot) => self.handling_mut(slot).$handling.set(value),)*
                    $(Setting::$Variant => self.$field.set(value),)*
                }
            }
        }
    };
}

settings! {
    handling {
        Delay(delay_ticks) => slider(1..=60, Slider::Time { track: 333, zero: "0 ms" })
            .comment("from a press to its first repeat: 1 to 60")
            .handling("DAS", "How long a move key is held before it repeats.");
        Period(period_ticks) => slider(0..=30, Slider::Time { track: 100, zero: "Instant" })
            .comment("between repeats: up to 30, and 0 is instant")
            .handling("ARR", "The time between repeats. At 0 the piece goes straight to the wall.");
        SoftDrop(soft_drop_factor) => slider(0..=100, Slider::Factor)
            .comment("how many times faster a soft drop falls: up to 100, and 0 is instant")
            .handling("Soft drop", "How many times faster a soft drop falls. Type 0 for instant.");
        DelayMs(delay_ms) => number(0..=1000);
        PeriodMs(period_ms) => number(0..=1000);
        Cut(cut_ms) => slider(0..=1000, Slider::Time { track: 333, zero: "Off" })
            .comment("no repeats for so long after a turn or a new piece")
            .handling("DAS cut", "How long a held key waits after a turn or a new piece.");
        DropGuard(drop_guard_ms) => slider(0..=1000, Slider::Time { track: 333, zero: "Off" })
            .comment("no drop for so long after a piece has locked by itself")
            .handling(
                "Drop guard",
                "How long the drop key is dead after a piece has locked by itself.",
            );
        InitialTurn(initial_turn) => flag()
            .comment("a held key turns a piece as it enters, where the pack allows")
            .handling("Turn on entry", "A held key turns a new piece, where the pack allows.");
        InitialHold(initial_hold) => flag()
            .handling("Hold on entry", "A held key holds a new piece, where the pack allows.");
    }
    rows {
        Volume(volume: u32 = 70) => slider(0..=100, Slider::Percent).at("sound", "volume")
            .comment("0 to 100")
            .listed(SettingGroup::Sound, "Volume");
        MusicVolume(music_volume: u32 = 100) => slider(0..=100, Slider::Percent)
            .at("sound", "music_volume")
            .comment("in percent of that")
            .listed(SettingGroup::Sound, "Music");
        Muted(muted: bool = false) => flag().at("sound", "muted")
            .listed(SettingGroup::Sound, "Mute");
        Fullscreen(fullscreen: bool = false) => flag().at("display", "fullscreen")
            .listed(SettingGroup::Look, "Fullscreen");
        ColorBlind(color_blind: bool = false) => flag().at("display", "color_blind")
            .comment("a pattern for each kind of block")
            .listed(SettingGroup::Look, "Colour-blind patterns");
        ReducedMotion(reduced_motion: bool = false) => flag().at("display", "reduced_motion")
            .comment("no flashes or shakes")
            .listed(SettingGroup::Look, "Reduced motion");
        PlainLooks(plain_looks: bool = false) => flag().at("display", "plain_looks")
            .comment("none of a pack's own theme, sprites, sounds or music")
            .listed(SettingGroup::Look, "Plain looks");
        Countdown(countdown: bool = true) => flag().at("display", "countdown")
            .comment("before a start and a resume")
            .listed(SettingGroup::InPlay, "Countdown");
        ShowsRules(shows_rules: bool = true) => flag().at("display", "rules")
            .comment("before the first game of each mode")
            .listed(SettingGroup::InPlay, "Rules before a new mode");
        TouchButtons(touch_buttons: bool = false) => flag().at("display", "touch_buttons")
            .comment("on a touch screen, as well as gestures")
            .listed(SettingGroup::InPlay, "Buttons on a touch screen");
        ShowsTime(shows_time: bool = true) => flag().at("stats", "time")
            .listed(SettingGroup::InPlay, "Time");
        ShowsSpeed(shows_speed: bool = true) => flag().at("stats", "pieces_a_second")
            .listed(SettingGroup::InPlay, "Pieces a second");
        ShowsKeys(shows_keys: bool = true) => flag().at("stats", "keys_a_piece")
            .listed(SettingGroup::InPlay, "Keys a piece");
        ShowsFinesse(shows_finesse: bool = true) => flag().at("stats", "finesse")
            .listed(SettingGroup::InPlay, "Extra keys");
        ShowsGoal(shows_goal: bool = true) => flag().at("stats", "goal")
            .listed(SettingGroup::InPlay, "The goal as a line");
        ShowsPace(shows_pace: bool = true) => flag().at("stats", "pace")
            .listed(SettingGroup::InPlay, "Pace against your best");
    }
    // These are no single switch or number, so `read.rs` and `write.rs` name each.
    others {
        /// The player's name in the high scores.
        name: String = "Player".into();
        handling: Handling = Handling::default();
        /// W3C `KeyboardEvent.code` names. An action that is absent has its default keys.
        keys: BindingNames = BindingNames::new();
        /// Gamepad button names. An action that is absent has its default buttons.
        buttons: BindingNames = BindingNames::new();
        /// What the player's layout prints on each key that has been pressed, by key code.
        labels: BTreeMap<String, String> = BTreeMap::new();
        /// The game that was played last. Its seed is not stored.
        last_game: GameSpec = GameSpec::default();
        /// The player's own modes, which follow the bundled ones on the shelf.
        modes: Vec<Mode> = Vec::new();
        /// The options that each pack and mod was last given.
        setups: BTreeMap<String, Setup> = BTreeMap::new();
        /// For each mode, the options of the game that its scripts have named to be played next.
        next_options: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
        /// The keys and buttons that the player has learned, which the legend leaves out.
        known_keys: Vec<String> = Vec::new();
        /// The packs, each with its mods, whose rules the player has been shown.
        known_rules: Vec<String> = Vec::new();
        /// The file names of the replays that are marked as kept.
        kept: BTreeSet<String> = BTreeSet::new();
        /// The game that was in play as the app last closed.
        unfinished: Option<UnfinishedGame> = None;
        versus: VersusSettings = VersusSettings::default();
    }
}

#[derive(Default)]
pub(crate) struct SettingRow {
    /// The TOML table that has the key.
    pub table: &'static str,
    pub key: &'static str,
    /// The range of a number; `None` for a flag.
    pub range: Option<RangeInclusive<u32>>,
    /// The comment on the setting's line in a new file.
    pub comment: Option<&'static str>,
    /// Where a page lists the setting; `None` if it is only in the file.
    pub group: Option<SettingGroup>,
    pub label: &'static str,
    /// The sentence that the handling page shows while the setting has the focus.
    pub help: &'static str,
    pub(super) slider: Option<Slider>,
}

/// A heading on the settings page, or the handling page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SettingGroup {
    Handling,
    Sound,
    Look,
    InPlay,
}

impl SettingGroup {
    pub fn settings(self, slot: PlayerSlot) -> impl Iterator<Item = Setting> {
        Setting::all(slot).filter(move |setting| setting.row().group == Some(self))
    }
}

fn flag() -> SettingRow {
    SettingRow::default()
}

fn number(range: RangeInclusive<u32>) -> SettingRow {
    SettingRow { range: Some(range), ..flag() }
}

fn slider(range: RangeInclusive<u32>, slider: Slider) -> SettingRow {
    SettingRow { slider: Some(slider), ..number(range) }
}

impl SettingRow {
    fn at(self, table: &'static str, key: &'static str) -> Self {
        Self { table, key, ..self }
    }

    fn comment(self, comment: &'static str) -> Self {
        Self { comment: Some(comment), ..self }
    }

    fn listed(self, group: SettingGroup, label: &'static str) -> Self {
        Self { group: Some(group), label, ..self }
    }

    fn handling(self, label: &'static str, help: &'static str) -> Self {
        Self { help, ..self.listed(SettingGroup::Handling, label) }
    }
}

/// The type of a row's field.
trait SettingValue {
    fn to_number(self) -> Option<u32>;
    fn set(&mut self, number: u32);
}

impl SettingValue for bool {
    fn to_number(self) -> Option<u32> {
        Some(self.into())
    }

    fn set(&mut self, number: u32) {
        *self = number != 0;
    }
}

impl SettingValue for u32 {
    fn to_number(self) -> Option<u32> {
        Some(self)
    }

    fn set(&mut self, number: u32) {
        *self = number;
    }
}

impl SettingValue for Option<u32> {
    fn to_number(self) -> Option<u32> {
        self
    }

    fn set(&mut self, number: u32) {
        *self = Some(number);
    }
}
