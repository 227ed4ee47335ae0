//! The report that verifying a replay prints.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Aids, MatchInfo, Replay, Rerun, RoundResult};
use crate::Result;
use crate::compact::CompactCollect;
use crate::game::{Report, Shown};
use crate::script::{Choice, Echo, PackOption};
use crate::text::{count, printable};

#[derive(Serialize)]
pub(crate) struct Verified {
    #[serde(flatten)]
    report: Report,
    /// By seat.
    wells: Vec<Report>,
    rules_hash: String,
    setup: SetupReport,
    /// The player's aids, or `None` if the replay is too old to list them.
    aids: Option<Vec<&'static str>>,
    /// The recording player's 1-based seat, if the game was a round of a match.
    seat: Option<usize>,
    /// Each seat's team, if the game was a round of a match.
    teams: Option<Vec<u8>>,
    /// The winning seats, if the game was a round that was decided.
    winners: Option<Vec<usize>>,
}

/// Everything that a result depends on, besides the sources and the inputs.
#[derive(Serialize)]
struct SetupReport {
    pack: String,
    mods: Vec<String>,
    /// Every option, including those left at their defaults.
    options: BTreeMap<String, String>,
    size: [i32; 2],
    level: i64,
    seed: u64,
    board: Option<Vec<String>>,
    queue: Vec<String>,
    saved: BTreeMap<String, Shown>,
}

impl Verified {
    /// Builds the report. Returns the script's error if one ended the game.
    pub fn of(rerun: Rerun) -> Result<Self> {
        rerun.round.fault().cloned().map_or(Ok(()), Err)?;
        let teams = Some(rerun.teams()).filter(|teams| teams.len() > 1);
        let (wells, finished) = (rerun.reports(), rerun.into_own_playback());
        finished.game().check()?;
        let replay = finished.replay();
        let winners = replay.match_info.as_ref().and_then(MatchInfo::winners);
        Ok(Self {
            report: finished.game().report(),
            wells,
            rules_hash: replay.rules_hash(),
            setup: SetupReport::of(replay)?,
            aids: replay.aids.map(Aids::names),
            seat: replay.match_info.as_ref().map(|match_info| match_info.seat + 1),
            teams,
            winners: winners.map(|seats| seats.iter().map(|seat| seat + 1).collect()),
        })
    }
}

impl SetupReport {
    fn of(Replay { bundle, spec, .. }: &Replay) -> Result<Self> {
        let (Choice { setup, mods, .. }, opening) = (&spec.choice, &spec.opening);
        let pack = bundle.load(setup, Echo::Quiet)?;
        let for_all = |option: &PackOption| match setup.options.get(&option.name) {
            _ if !option.each_seat => option.value.to_string(),
            given => given.cloned().unwrap_or_else(|| option.default.to_string()),
        };
        let options = pack.options.iter().map(|option| (option.name.clone(), for_all(option)));
        let of_seats = setup.options.iter().filter(|(name, _)| name.contains(':'));
        let options = options.chain(of_seats.map(|(name, value)| (name.clone(), value.clone())));
        let board = Vec::from_iter(
            opening.picture(&pack.rules)?.trim().lines().map(str::trim).map(printable),
        );
        Ok(Self {
            pack: spec.choice.pack.clone(),
            mods: mods.clone(),
            options: options.compact_collect(),
            size: [pack.rules.width, pack.rules.height],
            level: pack.rules.start_level,
            seed: setup.seed,
            board: (!board.is_empty()).then_some(board),
            queue: opening.queue.clone(),
            saved: opening.saved.printable(),
        })
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nrules   {}\n{}", self.report, self.rules_hash, self.setup)?;
        match self.aids.as_deref() {
            None => f.write_str("\naids    unknown: the replay is too old to tell")?,
            Some([]) => f.write_str("\naids    none")?,
            Some(aids) => write!(f, "\naids    {}", aids.join(", "))?,
        }
        let Some(seat) = self.seat else { return Ok(()) };
        let result = match self.winners.as_ref().map(|winners| RoundResult::of(seat, winners)) {
            None => "broken off",
            Some(RoundResult::Drawn) => "drawn",
            Some(RoundResult::Won) => "won",
            Some(RoundResult::Lost) => "lost",
        };
        let teams = Vec::from_iter(self.teams.iter().flatten().map(u8::to_string)).join(",");
        write!(f, "\nround   {result}, in seat {seat}\nteams   {teams}")
    }
}

impl fmt::Display for SetupReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pack, mods, options, size: [width, height], level, seed, board, queue, saved } =
            self;
        write!(f, "setup   {pack}")?;
        mods.iter().try_for_each(|name| write!(f, " --mod {name}"))?;
        options.iter().try_for_each(|(name, value)| write!(f, " --set {name}={value}"))?;
        write!(f, " --size {width}x{height} --level {level} --seed {seed}")?;
        if let Some(rows) = board {
            write!(f, "\ngiven   a board of {}", count(rows.len(), "row"))?;
        }
        if !queue.is_empty() {
            write!(f, "\ngiven   the queue {}", queue.join(" "))?;
        }
        if !saved.is_empty() {
            write!(f, "\ngiven   {}", count(saved.len(), "saved value"))?;
        }
        Ok(())
    }
}
