//! An outside bot, as the adviser of one game.

use std::sync::Arc;
use std::task::Poll;
use std::thread;
use std::time::Duration;

use super::mapping::PackMapping;
use super::message::{FromBot, Mino, Move, Randomizer, SpinKind, StartMessage, ToBot};
use super::position::{FULL_SPIN_KICK, TbpPosition};
use super::process::Process;
use crate::Result;
use crate::bot::{Advice, Adviser, Answer, Finish, Placement, ThinkerConfig};
use crate::game::{Game, Opening, State};
use crate::script::{Bundle, Echo, Setup};

/// An engine that has only just begun to think may have no move yet. It is asked again after each
/// of these pauses.
const PAUSES_MS: [u64; 4] = [10, 40, 150, 400];
/// How many of a suggestion's moves are checked for a route.
const MAX_MOVES_TRIED: usize = 200;
/// How many pieces of another game show whether the pack deals from a bag.
const BAG_SAMPLE_PIECES: usize = 70;

/// How to run an engine. It is made from the command line, and from nothing else.
#[derive(Clone, Debug)]
pub(crate) struct EngineCommand {
    pub program: String,
    pub arguments: Vec<String>,
    /// The wait between sending a position and asking for a move, since the protocol has no clock.
    pub think_time: Duration,
    /// How long any one answer may take.
    pub timeout: Duration,
}

impl EngineCommand {
    /// Starts a process of the engine, for one game.
    pub fn start(&self, game: &ThinkerConfig) -> Result<Box<dyn Adviser>> {
        Ok(Box::new(Engine::start(self, &game.bundle, &game.spec.choice.setup)?))
    }
}

/// Dropping it stops the process, and so does any error.
struct Engine {
    process: Process,
    think_time: Duration,
    mapping: PackMapping,
    /// `None` if the pack does not deal from a bag of seven.
    bag: Option<Bag>,
    /// The position that the engine has been told of, from `start` until `stop`.
    position: Option<TbpPosition>,
    /// `State::locks` when the engine was last asked.
    asked_at: Option<u64>,
}

impl Engine {
    /// For a game of this bundle and set-up. A pack that does not fit is refused before any process
    /// starts.
    pub fn start(command: &EngineCommand, bundle: &Arc<Bundle>, setup: &Setup) -> Result<Self> {
        let other = bundle.load(&Setup { seed: !setup.seed, ..setup.clone() }, Echo::Quiet)?;
        let mapping = PackMapping::new(&other.rules)?;
        let sample = other.start(&Opening::default())?;
        let bag = deals_from_a_bag(sample, &mapping).then(Bag::default);

        let mut process = Process::start(&command.program, &command.arguments, command.timeout)?;
        process.expect("info", |it| matches!(it, FromBot::Info(_)).then_some(()))?;
        let think_time = command.think_time;
        let mut engine = Self { process, think_time, mapping, bag, position: None, asked_at: None };
        engine.agree_on_rules()?;
        Ok(engine)
    }

    fn agree_on_rules(&mut self) -> Result<()> {
        self.stop();
        let randomizer = if self.bag.is_some() { "seven_bag" } else { "unknown" };
        self.process.send(&ToBot::Rules { randomizer });
        self.process.expect("ready", |it| matches!(it, FromBot::Ready).then_some(()))
    }

    fn stop(&mut self) {
        if self.position.take().is_some() {
            self.process.send(&ToBot::Stop);
        }
    }

    /// Sends the new pieces, or restarts the engine if the game no longer matches its position.
    fn catch_up(&mut self, state: &State) -> Result<()> {
        let coming = state.piece.iter().map(|it| it.piece).chain(state.queue.iter().copied());
        let queue: Vec<Mino> = coming.map(|piece| self.mapping.mino(piece)).collect();
        let hold = state.hold.map(|piece| self.mapping.mino(piece));
        let (combo, back_to_back) =
            self.position.as_ref().map_or((0, false), |it| (it.combo, it.back_to_back));

        let shown: Vec<Mino> = hold.iter().chain(&queue).copied().collect();
        let dealt = state.locks + shown.len() as u64;
        if self.bag.take_if(|bag| !bag.follow(dealt, &shown)).is_some() {
            self.agree_on_rules()?;
        }

        if let Some(position) = &mut self.position
            && (position.well.stack(), position.hold) == (state.board.well().stack(), hold)
            && let Some(new) = queue.strip_prefix(&*position.queue.make_contiguous())
        {
            new.iter().for_each(|&piece| self.process.send(&ToBot::NewPiece { piece }));
            position.queue.extend(new);
            return Ok(());
        }
        self.stop();
        let bag = self.bag.as_ref().map(|bag| Randomizer::SevenBag { bag_state: bag.contents() });
        let (board, randomizer) = (self.mapping.board(state), bag.unwrap_or_default());
        let start = StartMessage { hold, queue, combo, back_to_back, board, randomizer };
        self.position = Some(TbpPosition::new(&start)?);
        self.process.send(&ToBot::Start(start));
        Ok(())
    }

    fn suggestion(&mut self) -> Result<Vec<Move>> {
        let pauses = std::iter::once(self.think_time).chain(PAUSES_MS.map(Duration::from_millis));
        for pause in pauses {
            thread::sleep(pause);
            self.process.send(&ToBot::Suggest);
            let moves = self.process.expect("suggestion", |message| match message {
                FromBot::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
        }
        Ok(Vec::new())
    }

    /// `None` if no keys lead to the suggested place.
    fn placement_for(&self, suggested: Move, state: &State) -> Option<Placement> {
        let (piece, pose) =
            (self.mapping.piece(suggested.location.r#type), self.mapping.pose(suggested.location)?);
        let finish = match suggested.spin {
            SpinKind::None => Finish::Any,
            SpinKind::Mini => Finish::Turn { kick: None },
            SpinKind::Full => Finish::Turn { kick: Some(FULL_SPIN_KICK) },
        };
        let placement = Placement { hold: piece != state.piece?.piece, piece, pose, finish };
        let has_room = state.geometry(piece).fits(state.board.well(), pose);
        (has_room && placement.is_reachable(state)).then_some(placement)
    }

    /// An engine that has no move gives up on the piece, which is left to fall.
    fn choose(&mut self, state: &State) -> Result<Option<Placement>> {
        // The protocol cannot say that a piece has left its entry, or that the hold is spent.
        let is_misinformed =
            self.asked_at.replace(state.locks) == Some(state.locks) || state.hold_used;
        self.catch_up(state)?;
        let moves = self.suggestion()?;
        let playable = |&played: &Move| Some((played, self.placement_for(played, state)?));
        match (moves.iter().take(MAX_MOVES_TRIED).find_map(playable), moves.first()) {
            (Some((played, placement)), _) => {
                self.position.as_mut().map(|position| position.play(played)).transpose()?;
                self.process.send(&ToBot::Play { r#move: played });
                Ok(Some(placement))
            }
            (None, Some(first)) if !is_misinformed => {
                let fault = format!("suggested a move that cannot be reached: {first}");
                Err(self.process.fail(&fault).help(match state.pace.speed.is_infinite() {
                    true => "gravity is instant by now, and the protocol cannot tell an engine so",
                    false => "an engine takes the entry and the kicks to be those of `modern`",
                }))
            }
            (None, _) => {
                self.stop();
                Ok(None)
            }
        }
    }
}

impl Adviser for Engine {
    fn advise(&mut self, game: &Game) -> Answer {
        Poll::Ready(Ok(self.choose(game.state())?.map(Advice::Place)))
    }
}

fn deals_from_a_bag(mut game: Game, mapping: &PackMapping) -> bool {
    let first = game.state().piece.map(|falling| falling.piece);
    let pieces = first.into_iter().chain(game.peek_queue(BAG_SAMPLE_PIECES).unwrap_or_default());
    let minos: Vec<Mino> = pieces.map(|piece| mapping.mino(piece)).collect();
    minos.len() >= BAG_SAMPLE_PIECES && Bag::default().follow(minos.len() as u64, &minos)
}

/// What a player can tell of a bag of seven, by counting the pieces that have been shown.
#[derive(Default)]
struct Bag {
    /// The pieces that have come since the bag was last full.
    drawn: Vec<Mino>,
    dealt: u64,
}

impl Bag {
    /// Records that `dealt` pieces have come in all, ending with `latest`. It tells whether they
    /// can all have come from a bag of seven.
    pub fn follow(&mut self, dealt: u64, latest: &[Mino]) -> bool {
        let new = dealt.checked_sub(std::mem::replace(&mut self.dealt, dealt));
        let Some(known) = new.and_then(|new| latest.len().checked_sub(new as usize)) else {
            return false;
        };
        latest[known..].iter().all(|&mino| self.draw(mino))
    }

    fn draw(&mut self, mino: Mino) -> bool {
        let was_there = !self.drawn.contains(&mino);
        self.drawn.push(mino);
        if self.drawn.len() == Mino::ALL.len() {
            self.drawn.clear();
        }
        was_there
    }

    pub fn contents(&self) -> Vec<Mino> {
        Mino::ALL.into_iter().filter(|mino| !self.drawn.contains(mino)).collect()
    }
}
