//! Fills the history from the replays and high scores that were stored without it.
//!
//! The history knows a game when it meets it again, so a fill that is cut short can start over.

use std::collections::{BTreeMap, BTreeSet};

use super::day::{Day, PastGame, VERSION};
use super::{file_of, first_saved};
use crate::compact::CompactCollect;
use crate::replay::Aids;
use crate::script::Echo;
use crate::store::date::{time_of_file, utc_date};
use crate::store::guarded::overwrite;
use crate::store::{Measure, Score, ScoreCategory, Store};
use crate::work::{self, Budget};
use crate::{Playback, Replay, Result, Setup};

/// The file whose presence says that the history has been filled.
pub(in crate::store) const FILLED: &str = "history/filled.json";

const WORK_PER_STEP: u64 = 2_000_000;
/// What is charged for the parts of a step that count no work of their own.
const FILE_WORK: u64 = 400_000;
const TICK_WORK: u64 = 200;

#[derive(Default)]
pub(super) enum Fill {
    #[default]
    Unchecked,
    Running(Box<Filler>),
    Done,
}

pub(super) struct Filler {
    /// The replays of the days that are left, oldest first.
    files: Vec<String>,
    total: usize,
    /// The days that are left and have high scores.
    score_dates: BTreeSet<String>,
    today: Option<DayFill>,
    /// The category and the tick rate of each set of rules that has been met, if it loads.
    rules: BTreeMap<String, Option<(ScoreCategory, f64)>>,
    /// Whether a save has failed. The rest is then kept in memory, for the store's next save.
    has_failed: bool,
}

struct DayFill {
    date: String,
    /// The replays that are left, each with its time.
    files: Vec<(String, u64)>,
    /// The high scores of those replays, by file.
    scores: BTreeMap<String, (ScoreCategory, Score)>,
    /// A replay that is being played, for figures that its file does not state.
    playing: Option<(Playback, ScoreCategory, u64)>,
    found: Day,
}

impl Store {
    /// Looks again at whether the history needs filling, as it may after a restore.
    pub fn check_fill(&mut self) {
        if matches!(self.history.fill, Fill::Done) {
            self.history.fill = Fill::Unchecked;
        }
    }

    /// Like [`check_fill`](Self::check_fill), but also starts over a fill that is under way.
    pub fn restart_fill(&mut self) {
        self.history.fill = Fill::Unchecked;
    }

    /// Returns how much of a fill that is under way is done, from 0 to 1.
    pub fn share_filled(&self) -> Option<f64> {
        let Fill::Running(filler) = &self.history.fill else { return None };
        Some(1.0 - filler.files.len() as f64 / filler.total.max(1) as f64)
    }

    pub(super) fn advance_fill(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.history.fill, Fill::Done) {
            Fill::Unchecked if !self.storage.prefetch(FILLED) => self.restart_fill(),
            Fill::Unchecked if !matches!(self.storage.read(FILLED), Ok(Some(_))) => {
                let filler = Filler::new(self)?;
                // A folder is not made until there is something to keep in it.
                if filler.next_date().is_some() {
                    self.history.fill = Fill::Running(filler.into());
                }
            }
            Fill::Unchecked | Fill::Done => {}
            Fill::Running(filler) if filler.today.is_none() && filler.next_date().is_none() => {
                if self.history.added.is_empty() {
                    let text = format!("{{ \"version\": {VERSION} }}\n");
                    overwrite(&mut *self.storage, FILLED, text.as_bytes())?;
                }
            }
            Fill::Running(mut filler) => {
                let mut saved = Ok(());
                if let Some(DayFill { date, found, .. }) = filler.step(self) {
                    self.history.added.entry(date).or_default().add_all(&found);
                    if !filler.has_failed {
                        saved = self.history.save(&mut *self.storage, &mut self.notices);
                        filler.has_failed = saved.is_err();
                    }
                }
                self.history.fill = Fill::Running(filler);
                return saved;
            }
        }
        Ok(())
    }
}

impl Filler {
    fn new(store: &Store) -> Result<Self> {
        let (files, scores) = (store.replay_files()?, store.scores.tables.each_score());
        Ok(Self {
            total: files.len(),
            files,
            score_dates: scores.map(|(_, score)| utc_date(first_saved(score))).compact_collect(),
            today: None,
            rules: BTreeMap::new(),
            has_failed: false,
        })
    }

    /// The latest day that is left. A replay that is not named for its time may be anyone's, and
    /// so belongs to no day.
    fn next_date(&self) -> Option<String> {
        let of_files = self.files.iter().rev().find_map(|file| time_of_file(file)).map(utc_date);
        of_files.max(self.score_dates.last().cloned())
    }

    /// Does a little work. Returns a day that is finished, if that has new games.
    fn step(&mut self, store: &Store) -> Option<DayFill> {
        let budget = Budget::of(WORK_PER_STEP);
        while !budget.is_spent() {
            let Some(mut today) = self.today.take() else {
                let date = self.next_date().filter(|it| store.storage.prefetch(&file_of(it)))?;
                self.today = Some(self.begin_day(date, store));
                continue;
            };
            today.files.iter().rev().take(32).for_each(|(file, _)| _ = store.prefetch_replay(file));
            if today.playing.is_some() {
                today.play_on(budget);
            } else if let Some(file) = today.files.pop_if(|(file, _)| store.prefetch_replay(file)) {
                self.read(file, &mut today, store);
            } else if !today.files.is_empty() {
                self.today = Some(today);
                break;
            } else if today.found.game_count() > 0 {
                return Some(today);
            } else {
                continue;
            }
            self.today = Some(today);
        }
        None
    }

    fn begin_day(&mut self, date: String, store: &Store) -> DayFill {
        work::add(FILE_WORK);
        let mut files = Vec::new();
        let is_due = |file: &mut String| time_of_file(file).is_none_or(|it| utc_date(it) >= date);
        while let Some(file) = self.files.pop_if(is_due) {
            files.extend(time_of_file(&file).map(|time| (file, time)));
        }
        let (mut scores, mut found) = (BTreeMap::new(), Day::default());
        if self.score_dates.remove(&date) {
            let all = store.scores.tables.each_score();
            for (category, score) in all.filter(|(_, it)| utc_date(first_saved(it)) == date) {
                match files.iter().find(|(file, _)| score.replay.as_ref() == Some(file)) {
                    Some((file, _)) => {
                        scores.insert(file.clone(), (category.clone(), score.clone()));
                    }
                    None => {
                        let game = PastGame::new(category, score, first_saved(score), None);
                        found.add(category, &game);
                    }
                }
            }
        }
        // A replay need not be read if it is alone in its second, and the history has a game then.
        let known = Day::read(&*store.storage, &file_of(&date)).unwrap_or_default();
        let seconds = files.chunk_by(|a, b| a.1 == b.1);
        let unknown = seconds.filter(|files| files.len() > 1 || !known.has_game_at(files[0].1));
        DayFill { date, files: unknown.flatten().cloned().collect(), scores, playing: None, found }
    }

    fn read(&mut self, (file, unix_time): (String, u64), today: &mut DayFill, store: &Store) {
        work::add(FILE_WORK);
        let replay = store.load_replay(&file).ok();
        let seed = replay.as_ref().map(|replay| replay.spec.choice.setup.seed);
        if let Some((category, score)) = today.scores.remove(&file) {
            today.found.add(&category, &PastGame::new(&category, &score, unix_time, seed));
            return;
        }
        let Some(replay) = replay.filter(may_be_ranked) else { return };
        let Some((category, tick_rate)) = self.rules_of(&replay) else { return };
        if category.measures().any(|it| matches!(it, Measure::Record(_) | Measure::Pieces)) {
            today.playing = Playback::new(replay).ok().map(|it| (it, category, unix_time));
            return;
        }
        let score = Score { unix_time, ..Score::of_replay(&replay, tick_rate) };
        // An old replay lists no aids. It had one, if its table lacks a score that earns a place.
        let had_aid = replay.aids.is_none()
            && (score.score != 0 || score.lines != 0 || score.is_won())
            && !store.scores(&category).is_empty()
            && store.place(&category, &score).is_some();
        if !had_aid {
            today.found.add(&category, &PastGame::new(&category, &score, unix_time, seed));
        }
    }

    fn rules_of(&mut self, replay: &Replay) -> Option<(ScoreCategory, f64)> {
        let setup = Setup { seed: 0, ..replay.spec.choice.setup.clone() };
        let load = || {
            work::add(WORK_PER_STEP);
            let pack = replay.bundle.load(&replay.spec.choice.setup, Echo::Quiet).ok()?;
            Some((ScoreCategory::of_sealed(&pack), pack.rules.tick_rate))
        };
        self.rules.entry(format!("{} {setup:?}", replay.rules_hash())).or_insert_with(load).clone()
    }
}

impl DayFill {
    /// Plays more of the replay. One that does not match its recording adds nothing.
    fn play_on(&mut self, budget: Budget) {
        let Some((mut playback, category, unix_time)) = self.playing.take() else { return };
        while !budget.is_spent() {
            work::add(TICK_WORK);
            match playback.step() {
                Ok(true) => {}
                Ok(false) => {
                    let score = Score::of(playback.game(), "", unix_time);
                    let seed = Some(playback.replay().spec.choice.setup.seed);
                    self.found.add(&category, &PastGame::new(&category, &score, unix_time, seed));
                    return;
                }
                Err(_) => return,
            }
        }
        self.playing = Some((playback, category, unix_time));
    }
}

fn may_be_ranked(replay: &Replay) -> bool {
    replay.aids.is_none_or(|aids| aids == Aids::default())
        && !replay.is_by_bot()
        && replay.match_info.is_none()
        && replay.result.fault.is_none()
}
