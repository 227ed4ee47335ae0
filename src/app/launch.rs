//! How the app begins.

use super::{App, Request, bindings};
use crate::{Choice, Error, Replay};

/// What a shell knows at the start, and the app cannot find out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launch {
    /// What to open.
    pub start: Start,
    /// Where the games' seeds come from.
    pub entropy: u64,
    /// The seconds from 1970 to the launch, which scores and files are dated by.
    pub unix_time: u64,
    /// Whether the app offers to quit, which a web page cannot.
    pub can_quit: bool,
}

impl Default for Launch {
    fn default() -> Self {
        Self { start: Start::Remembered, entropy: 0, unix_time: 0, can_quit: true }
    }
}

/// What the app opens on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Start {
    /// The title, with what was played last, or else the default pack.
    Remembered,
    /// The title, with this ready to play; or the error screen, if it does not load.
    Choice {
        /// Its own seed is not used.
        choice: Choice,
        /// The seed of every game, in place of a new one for each.
        seed: Option<u64>,
    },
    /// The replay viewer.
    Replay(Replay),
    /// The error screen.
    Error(Error),
}

impl App {
    pub(super) fn launch(&mut self, start: Start) {
        for notice in
            self.store.take_notices().into_iter().chain(bindings::flaws(&self.store.settings))
        {
            self.notices.warn(notice, self.now);
        }
        if self.store.settings.fullscreen {
            self.requests.push(Request::Fullscreen(true));
        }
        if !matches!(start, Start::Choice { .. }) {
            self.recall_choice();
        }
        match start {
            Start::Remembered => {}
            Start::Choice { choice, seed } => {
                self.fixed_seed = seed;
                self.offer(choice);
            }
            Start::Replay(replay) => self.watch(Ok(replay)),
            Start::Error(error) => self.show_error(error),
        }
    }

    fn recall_choice(&mut self) {
        if let Err(error) = self.selection.choose(self.store.settings.choice.clone(), &self.catalog)
        {
            let cause = &error.problems()[0].message;
            self.notices.warn(format!("What you played last no longer loads: {cause}"), self.now);
            if let Err(error) = self.selection.choose(Choice::default(), &self.catalog) {
                self.show_error(error);
            }
        }
    }
}
