//! The studio's jobs. They run in a worker, where a runaway script holds up nothing. A choice of
//! scripts is passed as a link to it.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::host::rgba;
use super::problems::{self, ProblemJson};
use super::scripts::Scripts;
use super::{from_json, js_error, json};
use crate::bot::{Effort, Tempo, ThinkerConfig};
use crate::compact::CompactCollect;
use crate::draw::sheet;
use crate::game::Goal;
use crate::link::Link;
use crate::script::{Echo, Role, Script, TestResult};
use crate::sim::Simulation;
use crate::text::count;
use crate::workshop::{Findings, SimReport, SimRun, check, check_mod, scaffold, sheet_of};
use crate::workshop::{run_tests, test_file};
use crate::{Catalog, Choice, Error, Pack, Result};

/// A simulation's games and its pieces per game: for the plain bot, and for a thinker.
const SIMULATIONS: [(u64, u64); 2] = [(20, 2000), (3, 150)];

/// A script to check, test or draw, with the site's scripts and the visitor's others.
#[wasm_bindgen]
pub struct StudioJob {
    catalog: Catalog,
    script: Script,
    /// The game in which the script would be played.
    choice: Choice,
}

#[wasm_bindgen(getter_with_clone)]
pub struct SheetImage {
    pub width: u32,
    pub rgba: Vec<u8>,
}

/// `Verdict` in `web/site/js/scripts/problems.js`.
#[derive(Serialize)]
struct Verdict {
    role: Role,
    choice: String,
    loads: bool,
    runs_away: bool,
    problems: Vec<ProblemJson>,
}

/// `Outcome` in the same file.
#[derive(Default, Serialize)]
struct JobOutput {
    text: String,
    problems: Vec<ProblemJson>,
}

#[wasm_bindgen]
impl StudioJob {
    /// `chosen` is the game's present choice, and `copy_of` the pack that the script began as.
    #[wasm_bindgen(constructor)]
    pub fn new(
        site: &Scripts,
        others: &str,
        script: &str,
        chosen: &str,
        copy_of: Option<String>,
    ) -> Result<Self, JsError> {
        let mut script: Script = from_json(script).map_err(js_error)?;
        let mut catalog = site.with(others)?.0;
        script.role = catalog.role_by_running(&script).unwrap_or(script.role);
        catalog.add_script(&script);
        let spec = Link::read(chosen).ok().and_then(|link| link.spec);
        let mut chosen = spec.unwrap_or_default().choice;
        if script.role == Role::Pack && copy_of.as_ref() == Some(&chosen.pack) {
            chosen.pack.clone_from(&script.name);
        }
        let choice = choice_with(&script, chosen, &catalog, &site.0);
        Ok(Self { catalog, script, choice })
    }

    /// Checks the script as the game would play it.
    pub fn vet(&self) -> Result<String, JsError> {
        let loaded = self.load().map(drop);
        // What it prints is shown only if the game will never get to run it.
        if loaded.as_ref().is_err_and(|error| !error.problems()[0].is_overrun) {
            _ = self.catalog.load(&self.choice);
        }
        let found = loaded.clone().and_then(|()| check(&self.catalog, &self.choice));
        let found = found.unwrap_or_else(|error| Findings::of_errors(&error));
        Ok(json(&Verdict {
            role: self.script.role,
            choice: link_to(&self.choice).map_err(js_error)?,
            loads: loaded.is_ok(),
            runs_away: found.errors.iter().any(|problem| problem.is_overrun),
            problems: to_json(&found),
        }))
    }

    /// Runs `luamino check`, which tries a mod on every bundled pack.
    pub fn check(&self) -> String {
        let found = match self.alone() {
            (choice, Role::Pack) => check(&self.catalog, &choice),
            (choice, Role::Mod) => check_mod(&self.catalog, &choice),
        };
        output_json(found.map(|found| {
            let (errors, warnings) = (found.errors.len(), found.warnings.len());
            let text = format!("{}, {}", count(errors, "error"), count(warnings, "warning"));
            JobOutput { text, problems: to_json(&found) }
        }))
    }

    /// Runs `luamino test`.
    pub fn test(&self) -> String {
        let (choice, role) = self.alone();
        let results =
            self.catalog.load(&choice).and_then(|_| run_tests(&self.catalog, &choice, role));
        output_json(results.map(|results| {
            let failures = results.iter().filter_map(|result| result.outcome.as_ref().err());
            let failed = failures.clone().count();
            let tally = format!("{} passed, {failed} failed\n", results.len() - failed);
            let lines = std::iter::once(tally).chain(results.iter().map(TestResult::line));
            JobOutput {
                text: Vec::from_iter(lines).join("\n"),
                problems: failures.flat_map(|error| problems::errors(error.problems())).collect(),
            }
        }))
    }

    /// Runs a short `luamino sim`.
    pub fn sim(&self) -> String {
        output_json(self.load().and_then(|pack| {
            let config = ThinkerConfig::for_pack(&pack, Some(Goal::Survive), Effort::default());
            let (tempo, advisers) = (Tempo::Instant, None);
            let mut sim = Simulation { config, games: 0, max_pieces: 0, tempo, advisers };
            sim.use_thinker()?;
            (sim.games, sim.max_pieces) = SIMULATIONS[usize::from(sim.advisers.is_some())];
            let study = SimReport::of(vec![SimRun::run(&sim, 1, || {})?]);
            Ok(JobOutput { text: study.to_string(), ..JobOutput::default() })
        }))
    }

    /// Draws the picture of `luamino show`.
    pub fn sheet(&self) -> Result<SheetImage, JsError> {
        let drawn = self.load().and_then(|pack| {
            let pieces = (0..pack.rules.pieces.len()).collect();
            Ok(sheet::picture(&sheet_of(&pack, pieces)?).0)
        });
        let image = drawn.map_err(js_error)?;
        Ok(SheetImage { width: image.width, rgba: image.pixels.iter().flat_map(rgba).collect() })
    }

    /// Writes a file of tests that pass, by playing the script.
    #[wasm_bindgen(js_name = firstTests)]
    pub fn first_tests(&self) -> Result<String, JsError> {
        let (choice, role) = self.alone();
        let is_on_other_pack = role == Role::Mod && choice.pack != Choice::default().pack;
        let on_pack = is_on_other_pack.then(|| format!("pack = \"{}\", ", choice.pack));
        test_file(&self.catalog, &choice, &on_pack.unwrap_or_default()).map_err(js_error)
    }

    fn load(&self) -> Result<Pack> {
        self.catalog.load_watching(&self.choice, Echo::Quiet).0
    }

    fn alone(&self) -> (Choice, Role) {
        self.catalog.with_a_pack_for_a_mod(Choice::new(&self.script.name))
    }
}

/// Returns `choice` if the script is in it. Otherwise a pack is played alone, and a mod takes the
/// place of the visitor's other mods.
fn choice_with(script: &Script, mut choice: Choice, catalog: &Catalog, site: &Catalog) -> Choice {
    let (name, alone) = (&script.name, || Choice::new(&script.name));
    match script.role {
        Role::Pack if choice.pack == *name && (choice.mods.is_empty() || catalog.fits(&choice)) => {
        }
        Role::Pack => return alone(),
        Role::Mod if choice.mods.contains(name) => {}
        Role::Mod => {
            choice.mods.retain(|other| site.has(Role::Mod, other));
            let can_take_it = catalog.load_watching(&choice, Echo::Quiet).0.is_ok();
            choice.mods.push(name.clone());
            if !can_take_it || !catalog.fits(&choice) {
                return catalog.with_a_pack_for_a_mod(alone()).0;
            }
        }
    }
    catalog.forget_stale_options(&mut choice);
    choice
}

pub(super) fn link_to(choice: &Choice) -> Result<String> {
    Link { spec: Some(choice.clone().into()), ..Link::default() }.write()
}

fn to_json(Findings { errors, warnings }: &Findings) -> Vec<ProblemJson> {
    problems::errors(errors).into_iter().chain(problems::warnings(warnings)).collect()
}

fn output_json(outcome: Result<JobOutput>) -> String {
    let failure = |error: Error| JobOutput {
        problems: problems::errors(error.problems()),
        ..JobOutput::default()
    };
    json(&outcome.unwrap_or_else(failure))
}

/// Adds to a link each of the visitor's `scripts` that it names.
#[wasm_bindgen(js_name = wholeLink)]
pub fn whole_link(site: &Scripts, scripts: &str, link: &str) -> Result<String, JsError> {
    let catalog = site.with(scripts)?.0;
    let whole = Link::read(link).and_then(|link| match &link.spec {
        Some(spec) => Link::to(&catalog, spec, |role, name| site.0.has(role, name))?.write(),
        None => link.write(),
    });
    whole.map_err(js_error)
}

/// Returns the files that `luamino new` writes, as a script.
#[wasm_bindgen(js_name = newScript)]
pub fn new_script(name: String, is_mod: bool) -> Result<String, JsError> {
    let role = if is_mod { Role::Mod } else { Role::Pack };
    let files =
        scaffold(&Catalog::default(), &name, role, &Choice::default().pack).map_err(js_error)?;
    let files = files.into_iter().map(|(path, bytes)| {
        (path.display().to_string(), crate::encoding::decode_lossily(&bytes).0)
    });
    Ok(json(&Script { name, role, files: files.compact_collect() }))
}
