//! The trials of `luamino check`: a pack's curves over their range, and a few short games.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Findings;
use crate::Result;
use crate::bot::{Bot, Effort, Tempo, Thinker, ThinkerConfig};
use crate::game::{
    AreaCell, Controls, Game, Input, Key, MatchFields, Message, Opening, PointerAction, Probe,
    Step, Wait,
};
use crate::grid::Cell;
use crate::script::{Echo, Pack, Setup};
use crate::table::{Driver, SeatPlan, Table};
use crate::work::Budget;

const LEVELS: i64 = 100;
const LINES: i64 = 1000;
const GAMES_OF_EACH_KIND: u64 = 2;
const MATCH_SEATS: usize = 3;
const PIECES_PER_GAME: u64 = 60;
const STEPS_PER_GAME: usize = 20_000;
/// Enough deals per piece that one a tenth as likely as the rest still appears.
const DEALS_PER_PIECE: usize = 200;

/// A trial. It returns `None` if it stopped early, at an error or at the end of its budget.
type TrialFn = fn(&mut TrialRunner<'_>, &mut Probe) -> Option<()>;

/// A trial's name, whether it needs pieces that fall, and its function.
type Trial = (&'static str, bool, TrialFn);

const TRIALS: [Trial; 5] = [
    ("`score`", true, try_scores),
    ("the listeners of a lock", true, try_locks),
    ("the levels", false, try_levels),
    ("the games", false, play_games),
    ("the dealer", true, try_dealing),
];
pub(super) const COUNT: u64 = TRIALS.len() as u64;
const MATCH_TRIALS: [Trial; 2] =
    [("the attacks", true, try_attacks), ("the matches", false, play_matches)];

#[derive(Default)]
pub(super) struct TrialResults {
    pub findings: Findings,
    /// Whether each piece was dealt.
    pub dealt: Vec<bool>,
    /// Whether anything cleared in any trial.
    pub cleared: bool,
    /// Whether the dealing trial finished, without an error and without running out of pieces.
    pub deals_for_ever: bool,
    /// The names of the trials that ran out of work.
    pub cut_short: Vec<&'static str>,
    /// The first game that named another to follow it.
    pub with_next: Option<Game>,
}

pub(super) fn run(pack: &Pack, opening: &Opening, budget: Budget) -> TrialResults {
    run_each(&TRIALS, pack, opening, budget)
}

/// Runs the trials in which wells attack each other.
pub(super) fn run_in_a_match(pack: &Pack, budget: Budget) -> TrialResults {
    run_each(&MATCH_TRIALS, pack, &Opening::default(), budget)
}

/// Each trial raises the limit by a billion units, so that a slow one leaves some work for the rest.
fn run_each(trials: &[Trial], pack: &Pack, opening: &Opening, budget: Budget) -> TrialResults {
    let results =
        TrialResults { dealt: vec![false; pack.rules.pieces.len()], ..TrialResults::default() };
    let mut runner = TrialRunner { pack, opening, results, budget };
    let mut probe = runner.start(0).map(Probe::new);
    // A game that gives way to the next as it starts has never had a piece in play.
    let falls =
        pack.rules.falling && probe.as_ref().is_some_and(|it| it.game().next_now().is_none());
    for (billions, &(name, needs_pieces, trial)) in (1..).zip(trials) {
        runner.budget = budget.up_to_billions(billions);
        let is_due = (falls || !needs_pieces) && !runner.budget.is_spent();
        if let Some(probe) = probe.as_mut().filter(|_| is_due) {
            probe.reset();
            trial(&mut runner, probe);
            runner.results.findings.note_warnings(probe.game(), pack);
        }
        if runner.budget.is_spent() {
            runner.results.cut_short.push(name);
        }
    }
    runner.results
}

struct TrialRunner<'a> {
    pack: &'a Pack,
    opening: &'a Opening,
    results: TrialResults,
    /// The running trial's budget.
    budget: Budget,
}

impl TrialRunner<'_> {
    /// Starts a fresh game, on the pack's seed plus `offset`.
    fn start(&mut self, offset: u64) -> Option<Game> {
        let setup = Setup { seed: self.seed(offset), ..self.pack.setup.clone() };
        let pack = self.pack.bundle.load(&setup, self.echo());
        let game = pack.and_then(|pack| pack.start(self.opening));
        let game = game.and_then(|game| game.check().map(|()| game));
        self.note(game, || format!("at the start of a game on seed {}", setup.seed))
    }

    fn echo(&self) -> Echo {
        if self.pack.echo() == Echo::Quiet { Echo::Quiet } else { Echo::Batch }
    }

    /// Starts a game against the pack's bots. If it has none, a match has [`MATCH_SEATS`], and the
    /// bot plays all but the first.
    fn start_table(&self, offset: u64, is_by_bot: bool, is_match: bool) -> Result<Table> {
        let setup = Setup { seed: self.seed(offset), ..self.pack.setup.clone() };
        let pack = self.pack.bundle.load(&setup, self.echo())?;
        let driver = |is_by_bot: bool, pack: Pack, opening: &Opening| {
            let config = ThinkerConfig::for_opening(&pack, opening, None, Effort(1));
            let game = pack.start(opening)?;
            Ok(match is_by_bot {
                false => Driver::Keys(game.into()),
                true if !game.lists_moves() => Driver::bot(game, Bot::new(Tempo::Instant)),
                true => {
                    let thinker = Box::new(Thinker::new(&config)?);
                    Driver::bot(game, Bot::with_adviser(Tempo::Instant, thinker))
                }
            })
        };
        let mut table = if is_match && pack.rules.of_match.bots.is_empty() {
            let plans = SeatPlan::numbered(None, &[], MATCH_SEATS)?;
            Table::start(pack, self.opening, &plans, |seat, pack, opening| {
                driver(is_by_bot || seat > 0, pack, opening)
            })
        } else {
            Table::against_packs_bots(pack, self.opening, |pack, it| driver(is_by_bot, pack, it))
        }?;
        table.check().map(|()| table)
    }

    fn seed(&self, offset: u64) -> u64 {
        self.pack.setup.seed.wrapping_add(offset)
    }

    /// Records any error. Returns `None` on an error, or once the budget is spent.
    fn note<T>(&mut self, result: Result<T>, when: impl FnOnce() -> String) -> Option<T> {
        let result = result.map_err(|error| self.pack.with_paths(error));
        self.results.findings.note(result, when).filter(|_| !self.budget.is_spent())
    }

    fn check_budget(&self) -> Option<()> {
        (!self.budget.is_spent()).then_some(())
    }

    fn note_deal(&mut self, piece: usize) {
        // A pack may make other pieces on another seed.
        if let Some(dealt) = self.results.dealt.get_mut(piece) {
            *dealt = true;
        }
    }

    fn note_clears(&mut self, game: &Game) {
        self.results.cleared |= game.state().lines != 0 || !game.state().lock.clear.is_empty();
    }
}

fn try_scores(runner: &mut TrialRunner<'_>, probe: &mut Probe) -> Option<()> {
    for lines in 0..=probe.max_lines() {
        runner.note(probe.score(lines), || format!("when a piece filled {lines} rows"))?;
    }
    Some(())
}

/// Stages clears of every size for the listeners, since short games seldom clear many rows at once.
fn try_locks(runner: &mut TrialRunner<'_>, probe: &mut Probe) -> Option<()> {
    for lines in 1..=probe.max_lines() {
        probe.reset();
        let locked = probe.lock(lines, runner.budget);
        runner.note(locked, || format!("when a piece filled {lines} rows"));
        runner.note_clears(probe.game());
        runner.check_budget()?;
    }
    Some(())
}

/// Stages clears of every size, and has the well take each attack that they send.
fn try_attacks(runner: &mut TrialRunner<'_>, probe: &mut Probe) -> Option<()> {
    for lines in 1..=probe.max_lines() {
        probe.reset();
        let locked = probe.lock(lines, runner.budget);
        let sent = runner.note(locked, || format!("when a piece filled {lines} rows"));
        if let Some(attack) = sent.into_iter().flatten().find(|it| it.cancellable() > 0) {
            probe.reset();
            let amount = attack.amount;
            let taken = probe.receive(attack, runner.budget);
            runner.note(taken, || format!("after an attack of {amount}"));
        }
        runner.check_budget()?;
    }
    Some(())
}

/// Calls each function of the level over its range, stopping at its first error.
fn try_levels(runner: &mut TrialRunner<'_>, probe: &mut Probe) -> Option<()> {
    type Question = fn(&mut Probe, i64) -> Result<()>;
    let first = runner.pack.rules.start_level;
    let levels = || first..=first + LEVELS - 1;
    let questions: [(RangeInclusive<i64>, &str, Question); 4] = [
        (0..=LINES, "with the lines at", |probe, lines| probe.level_after(lines).map(drop)),
        (levels(), "at level", |probe, level| probe.pace_at(level).map(drop)),
        (levels(), "at level", |probe, level| probe.wait_at(level, Wait::Entry).map(drop)),
        (levels(), "at level", |probe, level| probe.wait_at(level, Wait::Clear).map(drop)),
    ];
    for (values, when, ask) in questions {
        probe.reset();
        // In a real game, the waits are only evaluated after a lock.
        probe.drop_a_piece(runner.budget);
        for value in values {
            if runner.note(ask(probe, value), || format!("{when} {value}")).is_none() {
                break;
            }
        }
        runner.check_budget()?;
    }
    Some(())
}

/// Plays games with the bot, to clear lines, and with random keys, to do what it never would. If
/// the pack has rules for a match, every other game is one.
fn play_games(runner: &mut TrialRunner<'_>, _: &mut Probe) -> Option<()> {
    let MatchFields { has_teams, has_functions, .. } = runner.pack.rules.of_match;
    (0..2 * GAMES_OF_EACH_KIND).try_for_each(|offset| {
        play_game(runner, offset, offset % 2 == 1 && (has_teams || has_functions), None)
    })
}

/// Plays a match of each kind. Short ones may have no attack, so each opens with a plain one,
/// unless the scripts may count on fields that their own attacks have.
fn play_matches(runner: &mut TrialRunner<'_>, _: &mut Probe) -> Option<()> {
    let attack = Message { amount: 3, from: Some(1), ..Message::default() };
    let attack = (!runner.pack.has_own_attack()).then_some(attack);
    [0, GAMES_OF_EACH_KIND]
        .into_iter()
        .try_for_each(|it| play_game(runner, it, true, attack.clone()))
}

fn play_game(
    runner: &mut TrialRunner<'_>,
    offset: u64,
    is_match: bool,
    attack: Option<Message>,
) -> Option<()> {
    let (is_by_bot, seed) = (offset < GAMES_OF_EACH_KIND, runner.seed(offset));
    let table = runner.start_table(offset, is_by_bot, is_match);
    let mut table = runner.note(table, || format!("at the start of a game on seed {seed}"))?;
    if let Some(attack) = attack {
        table.seats[0].play(&Step::Message(attack.into()));
    }
    let (mut rng, mut played) = (Xoshiro256PlusPlus::seed_from_u64(offset), table.check());
    for _ in 0..STEPS_PER_GAME * table.seats.len() {
        let game = table.seats[0].game();
        if let Some(falling) = game.state().piece {
            runner.note_deal(falling.piece);
        }
        runner.note_clears(game);
        let is_done = table.is_over() || game.state().locks >= PIECES_PER_GAME;
        if is_done || played.is_err() || runner.budget.is_spent() {
            break;
        }
        let by_hand = (!is_by_bot && !game.is_over()).then(|| random_input(game, &mut rng));
        match by_hand.flatten() {
            Some(input) => table.input(input),
            None => _ = table.step(),
        }
        played = table.check();
    }
    let when = || format!("at tick {} of a game on seed {seed}", table.game().state().ticks);
    runner.note(played, when);
    for seat in &table.seats {
        runner.results.findings.note_warnings(seat.game(), runner.pack);
    }
    let game = table.seats.swap_remove(0).driver.into_game();
    if let Some(game) = game.filter(|it| it.is_over() && it.state().notes.next.is_some()) {
        runner.results.with_next.get_or_insert(game);
    }
    runner.check_budget()
}

fn random_input(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Input> {
    if let Some(question) = game.state().questions.open() {
        let card = question.enabled().nth(rng.random_range(0..question.enabled().count()));
        return card.map(Input::Choose);
    }
    if game.listens_to_pointer() && rng.random_ratio(1, 3) {
        return Some(random_pointer(game, rng).into());
    }
    let keys = game.rules().all_keys().count();
    let (key, _): (Key, _) = game.rules().all_keys().nth(rng.random_range(0..4 * keys))?;
    Some(if game.state().held.is_down(key) { Input::Release(key) } else { Input::Press(key) })
}

/// The cells reach one past each side, which is outside unless a mark rides.
fn random_pointer(game: &Game, rng: &mut Xoshiro256PlusPlus) -> PointerAction {
    let area = rng.random_range(game.rules().area_ids());
    let (width, height) = game.rules().area_size(area);
    let at = AreaCell::new(
        area,
        Cell { x: rng.random_range(-1..=width), y: rng.random_range(-1..=height) },
    );
    match (game.state().pointer.is_down, rng.random_range(0..8)) {
        (_, ..4) => PointerAction::Move(at),
        (false, _) => PointerAction::Press(at),
        (true, 4) => PointerAction::Cancel,
        (true, _) => PointerAction::Release,
    }
}

fn try_dealing(runner: &mut TrialRunner<'_>, probe: &mut Probe) -> Option<()> {
    let deals_per_level = (DEALS_PER_PIECE * runner.results.dealt.len()).div_ceil(LEVELS as usize);
    for step in 0..LEVELS {
        // A dealer may add pieces as the game advances. Other trials report these errors.
        _ = (probe.level_after(step * 10), probe.pace_at(runner.pack.rules.start_level + step));
        for _ in 0..deals_per_level {
            let piece = runner.note(probe.deal(), || "while dealing".to_owned())??;
            runner.note_deal(piece);
        }
    }
    runner.results.deals_for_ever = true;
    Some(())
}
