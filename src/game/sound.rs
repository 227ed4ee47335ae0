//! The sounds that a game can ask for.

/// A sound effect. The app plays each at its usual moment, and scripts play any of them by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Sound {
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
        NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sound| sound.name() == name)
    }
}
