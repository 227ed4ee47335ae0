//! The kinds of warning, and the names that `luamino.allow` silences them by.

use crate::Error;
use crate::error::Problem;
use crate::text::{has_word, named_enum};

named_enum! {
    enum Lint {
        UnreachableFacing = "unreachable_facing",
        ChangesSize = "changes_size",
        UselessKick = "useless_kick",
        AlwaysKicks = "always_kicks",
        IgnoredKicks = "ignored_kicks",
        UnusedKicks = "unused_kicks",
        NeverDealt = "never_dealt",
        NeverClears = "never_clears",
        StrayGlobal = "stray_global",
        OddPicture = "odd_picture",
        LockField = "lock_field",
        Parameters = "parameters",
        IgnoredWrite = "ignored_write",
        EditAfterClear = "edit_after_clear",
        BadSerial = "bad_serial",
        UnknownField = "unknown_field",
        NeverEqual = "never_equal",
        NeverSet = "never_set",
        NothingRemoved = "nothing_removed",
        ExtraArgument = "extra_argument",
        OddOutcome = "odd_outcome",
        UnseenMark = "unseen_mark",
        WrongClears = "wrong_clears",
    }
}

impl Lint {
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn warning(self, message: impl Into<String>) -> Error {
        self.of(Error::new(message))
    }

    /// Turns `error` into a warning of this kind.
    pub fn of(self, error: Error) -> Error {
        error.map_problems(|problem| Problem { lint: Some(self.name()), ..problem })
    }
}

/// The warnings that scripts have silenced with `luamino.allow`. An entry with a subject silences
/// only the warnings that mention it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Allowed(pub Vec<(Lint, Option<String>)>);

impl Allowed {
    pub fn silences(&self, warning: &Problem) -> bool {
        self.0.iter().any(|(lint, subject)| {
            let is_named = |subject: &String| has_word(&warning.message, subject);
            warning.lint == Some(lint.name()) && subject.as_ref().is_none_or(is_named)
        })
    }
}
