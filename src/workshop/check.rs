//! `luamino check`: loads a pack, tries it, and reports errors and warnings.

use super::lints::lints;
use super::trials::{self, TrialResults};
use crate::bot::{Contradiction, check_described_clears};
use crate::error::Problem;
use crate::game::{Game, Opening};
use crate::lint::Lint;
use crate::script::{Catalog, Choice, Echo, NextGames, Pack, Role};
use crate::versus::with_versus_mod;
use crate::work::Budget;
use crate::{Error, Result};

/// The budget for one pack's trials, and again for a mod's trials on all the other packs together.
const BILLIONS_OF_WORK: u64 = trials::COUNT;
/// How many games are checked, of those that the player's inputs lead from one to the next.
const MAX_GAMES_CHECKED: usize = 3;

/// Checks a choice. Its problems are in the findings; an `Err` is the command line's fault.
pub(crate) fn check(catalog: &Catalog, choice: &Choice) -> Result<Findings> {
    let pack = match catalog.load(choice) {
        Ok(pack) => pack,
        Err(error) if error.blames_command_line() => return Err(error),
        Err(error) => return Ok(Findings::of_errors(&error)),
    };
    let mut findings = Findings { errors: Vec::new(), warnings: pack.warnings() };
    let (has_part_in_a_match, budget) =
        (pack.has_part_in_a_match(), Budget::of_billions(BILLIONS_OF_WORK));
    findings.add(check_games(pack, budget));
    if has_part_in_a_match && findings.errors.is_empty() && !budget.is_spent() {
        findings.add(check_match(catalog, choice, budget.remaining()));
    }
    Ok(findings)
}

/// Tries the scripts in a match: under the mod `versus` if that fits, and else as they are.
fn check_match(catalog: &Catalog, choice: &Choice, budget: Budget) -> Findings {
    let load = |choice: &Choice| catalog.load_watching(choice, Echo::Batch).0;
    let (pack, setting) = match load(&with_versus_mod(choice.clone())) {
        Err(error) if error.is_unfit() => (load(choice), "in a match"),
        pack => (pack, "in a match, under the mod `versus`"),
    };
    let mut findings = match pack.map(|pack| trials::run_in_a_match(&pack, budget)) {
        Ok(TrialResults { mut findings, cut_short, .. }) => {
            findings.warnings.extend(cut_short.first().map(|trial| out_of_work(trial)));
            findings
        }
        Err(error) => Findings::of_errors(&error),
    };
    findings.errors.iter_mut().for_each(|error| error.detail.push(setting.to_owned()));
    findings
}

/// Tries a pack's game, and those that start at once after it.
fn check_games(pack: Pack, budget: Budget) -> Findings {
    let (mut findings, mut next_games) = (Findings::default(), NextGames::default());
    let (mut checked, mut next) = (Vec::new(), Some((pack, Opening::default())));
    while let Some((pack, opening)) = next.take() {
        let (found, ended) = check_pack(&pack, &opening, budget.remaining());
        findings.add(found);
        let Some(game) = ended.filter(|_| findings.errors.is_empty()) else { break };
        let followed = follow(&pack, &game, &mut next_games).map_err(|it| pack.with_paths(it));
        next = findings.note(followed, || "as the game that follows was loaded".into()).flatten();
        checked.extend(game.state().has_had_input.then_some(pack.setup));
        next.take_if(|(pack, _)| {
            checked.len() == MAX_GAMES_CHECKED || checked.contains(&pack.setup)
        });
    }
    findings
}

/// Loads the game that follows `game`, and returns it if it starts at once.
fn follow(pack: &Pack, game: &Game, next_games: &mut NextGames) -> Result<Option<(Pack, Opening)>> {
    if let Some(next) = game.state().notes.next.as_ref().filter(|next| !next.is_now) {
        pack.origin.load(&pack.setup.with_next_options(&next.options))?;
    }
    next_games.follow(game, &pack.origin, &pack.setup)
}

/// Also returns one of the games that named another to follow it, if any did.
fn check_pack(pack: &Pack, opening: &Opening, budget: Budget) -> (Findings, Option<Game>) {
    let TrialResults { mut findings, dealt, cleared, deals_for_ever, cut_short, with_next } =
        trials::run(pack, opening, budget);
    let is_played =
        pack.rules.falling && with_next.as_ref().is_none_or(|it| it.next_now().is_none());
    let mut warnings = lints(&pack.rules);
    let silent = |lint: Lint, function, what: &str| {
        (
            function,
            lint.warning(format!("`{function}` {what}")).help("does it `return` its answer?"),
        )
    };
    if !cut_short.is_empty() {
        findings.warnings.push(out_of_work(&cut_short.join(", ")));
    } else if findings.errors.is_empty() && is_played && !dealt.contains(&true) {
        warnings.push(silent(Lint::NeverDealt, "next_piece", "dealt no piece"));
    } else if findings.errors.is_empty() && is_played && !cleared {
        let what = "found nothing in any trial, not even in full rows";
        warnings.push(silent(Lint::NeverClears, "find_clear", what));
    }
    if findings.errors.is_empty() && is_played {
        warnings.extend(wrong_clears(pack, opening).map(|warning| ("clears", warning)));
    }
    for (piece, _) in pack.rules.pieces.iter().zip(dealt).filter(|(_, it)| deals_for_ever && !it) {
        let warning =
            Lint::NeverDealt.warning(format!("pieces.{}: the piece is never dealt", piece.name));
        warnings
            .push((&piece.name, warning.help("have `next_piece` return its name, or remove it")));
    }
    findings.warnings.extend(placed(pack, warnings));
    (findings, with_next)
}

/// A description that was only inherited is no slip of the user's.
fn wrong_clears(pack: &Pack, opening: &Opening) -> Option<Error> {
    pack.rules.bot.clears.as_ref().filter(|_| pack.users_code_has("clears"))?;
    let mut game = pack.bundle.start(&pack.spec(opening.clone())).ok()?;
    game.mute(true);
    let Contradiction { well, link, expected, found } = check_described_clears(&mut game)?;
    let message = "bot.clears: the game does not clear as this says";
    let difference = match expected == found {
        true => "took other blocks than it should".to_owned(),
        false => format!("took {found} blocks, and should take {expected}"),
    };
    let detail = [vec![format!("in this well, link {link} of the chain {difference}:")], well];
    let warning = Lint::WrongClears.warning(message);
    let warning = warning.help("correct it, so that the bot can build chains, or take it out");
    Some(warning.map_problems(|problem| Problem { detail: detail.concat(), ..problem }))
}

/// Returns the warnings that need no trial, and so are fast enough to find after each edit.
pub(crate) fn warnings_at_load(pack: &Pack) -> Vec<Problem> {
    [pack.warnings(), placed(pack, lints(&pack.rules))].concat()
}

/// Drops the silenced warnings, and places each other one at the line that mentions its name.
fn placed(pack: &Pack, warnings: Vec<(&str, Error)>) -> Vec<Problem> {
    const MAX_WARNINGS: usize = 50;
    let wanted =
        warnings.into_iter().filter(|(_, it)| !pack.silences(&it.problems()[0])).take(MAX_WARNINGS);
    wanted.map(|(name, warning)| warning.at(pack.place_of(name)).problems()[0].clone()).collect()
}

fn out_of_work(untried: &str) -> Problem {
    let message = format!(
        "the check ran out of its {BILLIONS_OF_WORK} billion units of work, and did not finish \
            trying {untried}"
    );
    let help = "the scripts are slow to load or to play; F3 in a game shows what each tick spends";
    Problem { help: Some(help.to_owned()), ..Problem::new(message) }
}

/// Checks a mod on the pack of `choice` and, if it has no errors there, on every other bundled
/// pack. Errors on those are only warnings, since a mod may be meant for one pack.
pub(crate) fn check_mod(catalog: &Catalog, choice: &Choice) -> Result<Findings> {
    let mut findings = check(catalog, choice)?;
    if !findings.errors.is_empty() {
        return Ok(findings);
    }
    let others = Catalog::default().list(Role::Pack).into_iter().map(|listing| listing.name);
    let budget = Budget::of_billions(BILLIONS_OF_WORK);
    for pack in others.filter(|pack| *pack != choice.pack) {
        let choice = Choice { pack: pack.clone(), ..choice.clone() };
        let other = match catalog.load_watching(&choice, Echo::Quiet).0 {
            Ok(loaded) => check_games(loaded, budget.remaining()),
            Err(error) if error.blames_command_line() || error.is_unfit() => continue,
            Err(error) => Findings::of_errors(&error),
        };
        findings.warnings.extend(other.errors.into_iter().take(1).map(|error| Problem {
            message: format!("on the pack `{pack}`: {}", error.message),
            ..error
        }));
        if budget.is_spent() {
            findings.warnings.push(out_of_work(&format!("the packs from `{pack}` on")));
            break;
        }
    }
    Ok(findings)
}

/// The errors and warnings of a check, without duplicates.
#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Findings {
    pub fn of_errors(error: &Error) -> Self {
        Self { errors: error.problems().to_vec(), warnings: Vec::new() }
    }

    fn add(&mut self, mut other: Self) {
        other.warnings.retain(|new| self.warnings.iter().all(|it| it.message != new.message));
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    /// Records the error in `result`, unless another trial has already found it.
    pub(super) fn note<T>(
        &mut self,
        result: Result<T>,
        when: impl FnOnce() -> String,
    ) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let when = when();
        for problem in error.problems() {
            if !self
                .errors
                .iter()
                .any(|known| (&known.message, &known.place) == (&problem.message, &problem.place))
            {
                self.errors.push(Problem {
                    detail: [&problem.detail[..], &[format!("this happened {when}")]].concat(),
                    ..problem.clone()
                });
            }
        }
        None
    }

    /// Records a game's warnings. `pack` supplies the paths, which the game's bundle lacks.
    pub(super) fn note_warnings(&mut self, game: &Game, pack: &Pack) {
        for warning in game.trace().warnings {
            let warning = pack.with_paths(warning.into()).problems()[0].clone();
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}
