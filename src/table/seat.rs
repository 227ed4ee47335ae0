//! One seat at a table: its game, what drives that, and what watches it.

use super::Recording;
use crate::bot::{Bot, BotLevel, Effort, ThinkerConfig};
use crate::game::{Controls, Game, Input, Opening, State, Step};
use crate::replay::{Aid, Moment, Recorder, Replay};
use crate::{Pack, Result};

pub(crate) struct Seat<O = ()> {
    pub driver: Driver,
    pub observer: O,
}

/// Where a seat's inputs come from.
pub(crate) enum Driver {
    /// A person at this machine, or a list of moves.
    Keys(LiveGame),
    Bot(LiveGame, Box<Bot>),
    /// A room's log, which also gives the seat its ticks.
    Network(LiveGame),
    Recording(Box<Recording>),
}

/// A game in play. Recording one costs time and memory, so a simulation does without.
pub(crate) enum LiveGame {
    Recorded(Box<Recorder>),
    Unrecorded(Box<Game>),
}

/// Watches one seat's game.
pub(crate) trait Observer {
    /// Called as the seat is taken.
    fn new(game: &Game) -> Self;

    /// Called before an input that a person made. The game must be left as it is.
    fn count_input(&mut self, _: Input, _: &mut Game) {}

    /// Called after each step, once and in order, however a recording is rewound.
    fn count_step(&mut self, _: &Step, _: &Game) {}

    /// Called after each step that is seen, which those passed in a seek are not.
    fn show_step(&mut self, _: &Game) {}
}

impl Observer for () {
    fn new(_: &Game) {}
}

impl Driver {
    pub fn bot(game: impl Into<LiveGame>, bot: Bot) -> Self {
        let mut driver = Self::Bot(game.into(), bot.into());
        driver.note(Aid::Bot);
        driver
    }

    /// Starts an unrecorded game for a bot that thinks on this thread.
    pub fn at_level(pack: Pack, opening: &Opening, level: BotLevel) -> Result<Self> {
        let bot = level.bot(ThinkerConfig::for_opening(&pack, opening, None, Effort::default()))?;
        Ok(Self::bot(pack.start(opening)?, bot))
    }

    pub fn game(&self) -> &Game {
        match self {
            Self::Keys(game) | Self::Bot(game, _) | Self::Network(game) => game.get(),
            Self::Recording(recording) => recording.playback().game(),
        }
    }

    /// Gives up the game, unless it is recorded.
    pub fn into_game(self) -> Option<Game> {
        let (Self::Keys(game) | Self::Bot(game, _) | Self::Network(game)) = self else {
            return None;
        };
        if let LiveGame::Unrecorded(game) = game { Some(*game) } else { None }
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        let (Self::Keys(game) | Self::Bot(game, _) | Self::Network(game)) = self else {
            return None;
        };
        if let LiveGame::Recorded(recorder) = game { Some(recorder) } else { None }
    }

    pub fn recorder_mut(&mut self) -> Option<&mut Recorder> {
        let (Self::Keys(game) | Self::Bot(game, _) | Self::Network(game)) = self else {
            return None;
        };
        if let LiveGame::Recorded(recorder) = game { Some(recorder) } else { None }
    }

    /// Notes in the replay that the player had this aid.
    pub fn note(&mut self, aid: Aid) {
        if let Some(recorder) = self.recorder_mut() {
            recorder.note(aid);
        }
    }
}

impl LiveGame {
    pub fn get(&self) -> &Game {
        match self {
            Self::Recorded(recorder) => recorder.game(),
            Self::Unrecorded(game) => game,
        }
    }

    fn get_mut(&mut self) -> &mut Game {
        match self {
            Self::Recorded(recorder) => recorder.game_mut(),
            Self::Unrecorded(game) => game,
        }
    }

    fn play(&mut self, step: &Step) {
        match self {
            Self::Recorded(recorder) => recorder.play_step(step),
            Self::Unrecorded(game) => game.play_step(step),
        }
    }
}

impl From<Recorder> for LiveGame {
    fn from(recorder: Recorder) -> Self {
        Self::Recorded(recorder.into())
    }
}

impl From<Game> for LiveGame {
    fn from(game: Game) -> Self {
        Self::Unrecorded(game.into())
    }
}

impl<O: Observer> Seat<O> {
    pub fn new(driver: Driver) -> Self {
        Self { observer: O::new(driver.game()), driver }
    }

    pub fn game(&self) -> &Game {
        self.driver.game()
    }

    pub fn state(&self) -> &State {
        self.game().state()
    }

    pub fn has_keys(&self) -> bool {
        matches!(self.driver, Driver::Keys(_))
    }

    pub fn recording(&self) -> Option<&Recording> {
        if let Driver::Recording(recording) = &self.driver { Some(recording) } else { None }
    }

    /// Whether the game has ended, or the recording has run out.
    pub fn is_over(&self) -> bool {
        self.recording().map_or(self.game().is_over(), Recording::has_ended)
    }

    /// The tick that the game is at, or that a seek is on its way to.
    pub fn position(&self) -> u64 {
        self.recording().map_or(self.state().ticks, Recording::position)
    }

    /// The game so far, or the whole of a recording. `None` if the game is not recorded.
    pub fn replay(&self) -> Option<Replay> {
        match self.recording() {
            Some(recording) => Some(recording.playback().replay().clone()),
            None => self.driver.recorder().map(Recorder::replay),
        }
    }

    /// Returns the failure of the seat's bot.
    pub fn check_bot(&mut self) -> Result<()> {
        let Driver::Bot(_, bot) = &mut self.driver else { return Ok(()) };
        bot.take_error().map_or(Ok(()), Err)
    }

    /// Plays a step, and returns whether a game in play took it. A recording takes only ticks, and
    /// plays what it has recorded for each.
    pub fn play(&mut self, step: &Step) -> bool {
        let has_keys = self.has_keys();
        let (game, bot) = match &mut self.driver {
            Driver::Keys(game) | Driver::Network(game) => (game, None),
            Driver::Bot(game, bot) => (game, Some(bot)),
            Driver::Recording(recording) => {
                if *step == Step::Tick {
                    recording.tick(&mut self.observer);
                }
                return false;
            }
        };
        if game.get().is_over() {
            return false;
        }
        if let (&Step::Input(input), true) = (step, has_keys) {
            self.observer.count_input(input, game.get_mut());
        }
        game.play(step);
        if let Some(bot) = bot {
            bot.follow(step, game.get());
        }
        self.observer.count_step(step, game.get());
        self.observer.show_step(game.get());
        true
    }

    /// The input that the seat's bot makes next, or else a tick.
    pub fn next_step(&mut self) -> Step {
        let Driver::Bot(game, bot) = &mut self.driver else { return Step::Tick };
        bot.next_input(game.get()).map_or(Step::Tick, Step::Input)
    }

    pub(super) fn start_seek(&mut self, moment: Moment) {
        if let Driver::Recording(recording) = &mut self.driver {
            recording.start_seek(moment);
        }
    }

    pub(super) fn continue_seek(&mut self) {
        if let Driver::Recording(recording) = &mut self.driver {
            recording.continue_seek(&mut self.observer);
        }
    }
}
