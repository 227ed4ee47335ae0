//! The stored games. A high score says what its game was; any other replay has to be read.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::app::context::Context;
use crate::app::ui::{phrase, result_of};
use crate::compact::{CompactCollect, CompactSort};
use crate::replay::{MatchInfo, RoundResult};
use crate::script::Echo;
use crate::store::{Measure, Score, ScoreCategory, local_time, time_of_file};
use crate::work::WorkMark;
use crate::{Replay, Result, Setup};

const FILES_PER_FRAME: usize = 8;
/// The most work of loading replays' rules in one frame.
const WORK_PER_FRAME: u64 = 4_000_000;

pub(crate) struct StoredGame {
    pub title: String,
    pub result: String,
    /// The game's other figures, or else why its file cannot be read.
    pub details: String,
    pub unix_time: Option<u64>,
    pub file: Option<String>,
    pub high_score: Option<(ScoreCategory, Score)>,
}

pub(crate) struct StoredGames {
    /// The newest first.
    pub list: Vec<Rc<StoredGame>>,
    /// The replays that are yet to be read, the newest last.
    pub unread: Vec<String>,
    /// The contest and the tick rate of each set of rules that has been met.
    rules: BTreeMap<String, Result<(ScoreCategory, f64)>>,
}

impl StoredGame {
    fn of(category: &ScoreCategory, score: &Score, context: &Context) -> Self {
        let headline = category.primary_measure();
        let has_result = headline.of(score).is_some() && (!category.is_race() || score.is_won());
        let shown = if has_result { headline } else { category.progress_measure() };
        let others = [Measure::Time, Measure::Lines].into_iter().filter(|&it| it != shown);
        Self {
            title: context.shelf().title_of(category).to_owned(),
            result: if has_result {
                result_of(score, category)
            } else {
                phrase(score, category, shown)
            },
            details: Vec::from_iter(others.map(|it| phrase(score, category, it))).join(" · "),
            unix_time: Some(score.unix_time),
            file: score.replay.clone(),
            high_score: None,
        }
    }

    /// The date, or else the name that the player gave the file.
    pub fn date(&self) -> String {
        self.unix_time.map(local_time).or(self.file.clone()).unwrap_or_default()
    }

    /// The game's place in its score table, from 0.
    pub fn place(&self, context: &Context) -> Option<usize> {
        self.high_score.as_ref().and_then(|(category, score)| context.store.place(category, score))
    }

    pub fn is_kept(&self, context: &Context) -> bool {
        self.file.as_ref().is_some_and(|file| context.store.settings.kept.contains(file))
    }
}

impl StoredGames {
    pub fn new(context: &mut Context) -> Self {
        let files = context.store.replay_files();
        let mut unread: BTreeSet<String> =
            context.check(files).into_iter().flatten().compact_collect();
        let mut list = Vec::new();
        for table in context.store.tables() {
            for score in &table.scores {
                if let Some(file) = &score.replay {
                    unread.remove(file);
                }
                let high_score = Some((table.category.clone(), score.clone()));
                list.push(
                    StoredGame { high_score, ..StoredGame::of(&table.category, score, context) }
                        .into(),
                );
            }
        }
        let mut games = Self { list, unread: unread.into_iter().collect(), rules: BTreeMap::new() };
        games.read_some(context);
        games
    }

    pub fn read_some(&mut self, context: &Context) {
        let began = WorkMark::now();
        for file in self.unread.iter().rev().take(4 * FILES_PER_FRAME) {
            context.store.prefetch_replay(file);
        }
        for _ in 0..FILES_PER_FRAME {
            let can_read = |file: &mut String| {
                began.work_since() < WORK_PER_FRAME && context.store.prefetch_replay(file)
            };
            let Some(file) = self.unread.pop_if(can_read) else { break };
            let game = self.read(file, context);
            self.list.push(game.into());
        }
        self.list.compact_sort_by(|a, b| (b.unix_time, &b.file).cmp(&(a.unix_time, &a.file)));
    }

    fn read(&mut self, file: String, context: &Context) -> StoredGame {
        let game = context.store.load_replay(&file).and_then(|replay| {
            let (category, tick_rate) = self.rules_of(&replay)?;
            let mut game =
                StoredGame::of(&category, &Score::of_replay(&replay, tick_rate), context);
            if replay.is_by_bot() {
                game.title += ", by the bot";
            }
            let Some(info @ MatchInfo { names, seat, .. }) = &replay.match_info else {
                return Ok(game);
            };
            let result = match info.winners().map(|winners| RoundResult::of(*seat, winners)) {
                None => "Unfinished",
                Some(RoundResult::Won) => "Won",
                Some(RoundResult::Lost) => "Lost",
                Some(RoundResult::Drawn) => "Draw",
            };
            Ok(StoredGame { result: result.to_owned(), details: names.join(" vs "), ..game })
        });
        let game = game.unwrap_or_else(|error| StoredGame {
            title: "Unreadable".to_owned(),
            result: "–".to_owned(),
            details: error.problems()[0].message.clone(),
            unix_time: None,
            file: None,
            high_score: None,
        });
        StoredGame { unix_time: time_of_file(&file), file: Some(file), ..game }
    }

    fn rules_of(&mut self, replay: &Replay) -> Result<(ScoreCategory, f64)> {
        let setup = Setup { seed: 0, ..replay.spec.choice.setup.clone() };
        let load = || {
            let pack = replay.bundle.load(&replay.spec.choice.setup, Echo::Quiet)?;
            Ok((ScoreCategory::of_sealed(&pack), pack.rules.tick_rate))
        };
        self.rules.entry(format!("{} {setup:?}", replay.rules_hash())).or_insert_with(load).clone()
    }
}
