//! The scripts that can be chosen, and what trying them has shown.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Context;
use crate::app::event::Request;
use crate::game::Rules;
use crate::script::{Echo, GameSpec, Role, Script};
use crate::text::printable;
use crate::versus::MatchRules;
use crate::work::WorkMark;
use crate::{Catalog, Choice, Error, Pack, Result};

/// A load that does more work than this would make the menu stutter, so it is not tried twice.
pub(crate) const SLOW_LOAD_WORK: u64 = 100_000_000;

#[derive(Clone, Default)]
pub(crate) struct KnownScripts {
    catalog: Catalog,
    /// The packs and mods that have been chosen by path, which no folder lists.
    pub paths: Vec<(Role, String)>,
    /// The script that the studio last tried.
    pub edited: Option<String>,
    /// The packs that are slow to load, each with its rules or its error.
    slow_packs: BTreeMap<String, Result<Rc<Rules>>>,
    slow_mods: BTreeSet<String>,
}

impl KnownScripts {
    pub(super) fn new(catalog: Catalog) -> Self {
        Self { catalog, ..Self::default() }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(super) fn set_catalog(&mut self, catalog: Catalog) {
        self.catalog = catalog;
    }

    /// Adds a file that was dropped on the app, and returns whether it is a pack or a mod.
    pub fn add_dropped(&mut self, name: &str, source: &[u8]) -> Role {
        let path = |role: Role| format!("{}/{name}.lua", role.folder());
        let mut trial = self.catalog.clone();
        trial.add_file(&path(Role::Pack), source);
        let role = trial.role_of(name);
        self.catalog.add_foreign_file(&path(role), source);
        role
    }

    /// Loads a game that is only for show, so what its scripts print goes nowhere.
    pub fn load_quietly(&self, spec: &GameSpec, seed: u64) -> Result<Pack> {
        let spec = spec.clone().with_seed(Some(seed));
        self.catalog.load_watching(&spec.choice, Echo::Quiet).0
    }

    /// Returns a pack's rules, or why it does not load.
    pub fn try_pack(&mut self, pack: &str) -> Result<Rc<Rules>> {
        if let Some(tried) = self.slow_packs.get(pack) {
            return tried.clone();
        }
        let began = WorkMark::now();
        let tried = self.load_quietly(&Choice::new(pack).into(), 0).map(|pack| pack.rules);
        if began.work_since() > SLOW_LOAD_WORK {
            self.slow_packs.insert(pack.to_owned(), tried.clone());
        }
        tried
    }

    /// Forgets the error of a slow pack, which has been seen to load.
    pub fn note_mended(&mut self, pack: &str, rules: &Rc<Rules>) {
        if let Some(tried) = self.slow_packs.get_mut(pack) {
            *tried = Ok(Rc::clone(rules));
        }
    }

    /// Why a mod cannot be added to a choice, by its own account. A slow one is taken to fit.
    pub fn misfit(&mut self, name: &str, choice: &Choice) -> Option<Error> {
        if self.slow_mods.contains(name) {
            return None;
        }
        let (mut choice, began) = (choice.clone(), WorkMark::now());
        choice.mods.push(name.to_owned());
        let misfit = self.catalog.misfit(&choice);
        if began.work_since() > 2 * SLOW_LOAD_WORK {
            self.slow_mods.insert(name.to_owned());
        }
        misfit
    }
}

impl Context {
    /// Adds a room's scripts to the player's own. A name that is taken gets a number.
    pub fn install_scripts(&mut self, rules: &MatchRules) -> Result<()> {
        let (theirs, choice) = (rules.bundle.users_files()?, rules.choice());
        let mut room = Catalog::default();
        theirs.iter().for_each(|(path, source)| room.add_file(path, *source));
        let (mut files, mut added) = (BTreeMap::new(), Vec::new());
        for (role, name) in rules.choice().scripts_mut() {
            let path = format!("{}/{name}", role.folder());
            if ![".lua", "/init.lua"].iter().any(|end| theirs.contains_key(&format!("{path}{end}")))
            {
                continue;
            }
            let (script, catalog) =
                (room.whole_script(role, name, &choice)?, &self.scripts.catalog);
            let is_same =
                |name: &str| catalog.script(role, name).is_ok_and(|it| it.files == script.files);
            let name = script.names().find(|name| !catalog.has(role, name) || is_same(name));
            if let Some(name) = name.filter(|name| !catalog.has(role, name)) {
                added.push(printable(&name));
                let script = Script { name, ..script };
                files.extend(script.placed().map(|(path, source)| (path, source.to_owned())));
            }
        }
        if added.is_empty() {
            self.notify("You have these scripts already");
            return Ok(());
        } else if self.store.folder(Role::Pack.folder()).is_some() {
            files.iter().try_for_each(|(path, source)| self.store.add_script(path, source))?;
        } else {
            let files =
                BTreeMap::from_iter(files.into_iter().map(|(path, text)| (path, Vec::from(text))));
            files
                .iter()
                .for_each(|(path, bytes)| self.scripts.catalog.add_foreign_file(path, bytes));
            self.request(Request::KeepScripts(files));
        }
        self.notify(format!("Now among yours, under Custom: {}", added.join(", ")));
        Ok(())
    }
}
