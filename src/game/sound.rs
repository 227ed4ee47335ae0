//! The sounds that a game can ask for.

use std::sync::Arc;

use super::Tune;

/// A sound effect. The app plays each at its usual moment, and scripts play any of them by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sound {
    Move,
    Turn,
    Blocked,
    Hold,
    Drop,
    Lock,
    Clear,
    BigClear,
    Level,
    Bonus,
    Blast,
    Warning,
    Win,
    Lose,
    /// These three are variations on `Clear` and `BigClear`, which scripts cannot name.
    GoodClear,
    GrandClear,
    /// By how far it has climbed, from 0.
    Streak(u8),
    /// One that only the pack has, by its place in the pack's [`Sounds`].
    Added(u8),
}

impl Sound {
    /// The host's own.
    pub const ALL: [Self; 14] = [
        Self::Move,
        Self::Turn,
        Self::Blocked,
        Self::Hold,
        Self::Drop,
        Self::Lock,
        Self::Clear,
        Self::BigClear,
        Self::Level,
        Self::Bonus,
        Self::Blast,
        Self::Warning,
        Self::Win,
        Self::Lose,
    ];

    /// A shell knows each sound by a name, so these have one too.
    pub const VARIATIONS: [(&str, Self); 10] = [
        ("good_clear", Self::GoodClear),
        ("grand_clear", Self::GrandClear),
        ("streak_2", Self::Streak(0)),
        ("streak_3", Self::Streak(1)),
        ("streak_4", Self::Streak(2)),
        ("streak_5", Self::Streak(3)),
        ("streak_6", Self::Streak(4)),
        ("streak_7", Self::Streak(5)),
        ("streak_8", Self::Streak(6)),
        ("streak_9", Self::Streak(7)),
    ];

    /// For so many feats in a row, if that is more than one.
    pub fn of_streak(length: u32) -> Option<Self> {
        Some(Self::Streak(length.checked_sub(2)?.min(7) as u8))
    }

    /// The sound that this is a variation on, or else itself.
    pub fn plain(self) -> Self {
        match self {
            Self::GoodClear | Self::Streak(_) => Self::Clear,
            Self::GrandClear => Self::BigClear,
            plain => plain,
        }
    }

    /// Empty for one that a pack added.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; Sound::ALL.len()] = [
            "move",
            "turn",
            "blocked",
            "hold",
            "drop",
            "lock",
            "clear",
            "big_clear",
            "level",
            "bonus",
            "blast",
            "warning",
            "win",
            "lose",
        ];
        let mut named = NAMES.into_iter().zip(Self::ALL).chain(Self::VARIATIONS);
        named.find(|&(_, sound)| sound == self).map_or("", |(name, _)| name)
    }

    /// All that the host can play.
    pub fn with_variations() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::VARIATIONS.map(|(_, sound)| sound))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::with_variations().find(|sound| sound.name() == name)
    }
}

/// The sounds that a pack replaces or adds, by name. `None` is silence.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds(pub Vec<(String, Option<Arc<Tune>>)>);

impl Sounds {
    /// One of the host's, or else one that is added here.
    pub fn named(&self, name: &str) -> Option<Sound> {
        let usual = Sound::named(name).filter(|sound| Sound::ALL.contains(sound));
        usual.or_else(|| Some(Sound::Added(self.place_of(name)? as u8)))
    }

    /// The host's names, then those that are added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.0.iter().map(|(name, _)| name.as_str());
        let added = own.filter(|name| !Sound::ALL.map(Sound::name).contains(name));
        Sound::ALL.map(Sound::name).into_iter().chain(added)
    }

    /// What the pack has for a sound, unless it leaves that to the host.
    pub fn notes_of(&self, sound: Sound) -> Option<&Option<Arc<Tune>>> {
        let place = match sound {
            Sound::Added(place) => place.into(),
            usual => self.place_of(usual.plain().name())?,
        };
        Some(&self.0[place].1)
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }
}
