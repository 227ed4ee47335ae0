//! A game that a page has chosen, with what loading its scripts showed.

mod edit;
mod problems;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

pub(super) use self::edit::{Change, Dimension, stepped};
use self::problems::Warnings;
use super::context::{Context, KnownScripts, Shelf};
use crate::draw::capitalized;
use crate::game::Rules;
use crate::script::{Echo, FileWatch, Found, GameSpec, Listing, PackOption, Role};
use crate::store::{Mode, Owner, ScoreCategory};
use crate::versus::{is_versus_mod, with_versus_mod};
use crate::work::WorkMark;
use crate::workshop::warnings_at_load;
use crate::{Catalog, Choice, Error, Pack, Result};

#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// Its seed is that of the latest game, unless it is fixed.
    pub spec: GameSpec,
    /// The options that `game:next` has changed since the spec's own game.
    pub next_options: BTreeMap<String, String>,
    /// The `next_options` that the first screen starts from. A mode's are in the settings instead.
    pub card_options: Option<BTreeMap<String, String>>,
    /// From the latest load of this pack that worked, so that the menu can take back a bad step.
    pub loaded: Option<Rc<Loaded>>,
    /// Why the latest load failed.
    pub error: Option<Error>,
    /// The files that the latest load read.
    pub watch: FileWatch,
    pub load_work: u64,
    /// `None` unless a script is being edited.
    warnings: Option<Warnings>,
}

pub(crate) struct Loaded {
    pub rules: Rc<Rules>,
    pub options: Vec<PackOption>,
    pub category: ScoreCategory,
    /// The key of the game's saved values.
    pub owner: Option<Owner>,
    /// The names of the pack and then its mods, without their paths.
    pub names: Vec<String>,
}

impl Selection {
    /// Loads the scripts. If that fails, [`error`](Self::error) says why.
    pub fn new(spec: GameSpec, scripts: &KnownScripts) -> Self {
        let mut selection = Self { spec, ..Self::default() };
        _ = selection.load(Echo::Quiet, scripts);
        selection
    }

    /// What was played last, or else the default pack.
    pub fn remembered(context: &mut Context) -> Self {
        let selection = Self::stored(context.store.settings.last_game.clone(), context);
        let Some(error) = &selection.error else { return selection };
        let cause = &error.problems()[0].message;
        context.warn(format!("What you played last no longer loads: {cause}"));
        Self::new(GameSpec::default(), &context.scripts)
    }

    /// Loads a game that was stored or sent, without any mods that do not fit it any more.
    pub fn stored(spec: GameSpec, context: &mut Context) -> Self {
        let mut selection = Self::new(spec, &context.scripts);
        selection.leave_out_unfit_mods(context);
        selection
    }

    /// The rules that a match is first offered with. A game of the player's own making is played as
    /// it is. One of the bundled modes has a goal for one player, so the last match's rules take its
    /// place.
    pub fn for_match(&self, context: &mut Context) -> Self {
        let (shelf, last) = (context.shelf(), &context.store.settings.versus.last_game);
        let is_own = self.card_on(shelf).is_none_or(|index| shelf.is_own(index));
        let specs = [is_own.then_some(&self.spec), last.as_ref(), Some(&shelf.versus)];
        let mut selection = self.clone();
        for choice in Vec::from_iter(specs.into_iter().flatten().map(|spec| spec.choice.clone())) {
            selection = self.with_choice(with_versus_mod(choice), &context.scripts);
            let mut fitting = selection.clone();
            fitting.drop_unfit_mods(&context.scripts);
            if fitting.error.is_none() && fitting.is_for_match() {
                selection.leave_out_unfit_mods(context);
                break;
            }
        }
        selection
    }

    pub fn is_for_match(&self) -> bool {
        self.spec.choice.mods.iter().any(|name| is_versus_mod(name))
    }

    /// Puts back the `versus` mod, which the menu of rules may have taken off.
    pub fn keep_fit_for_match(&mut self, context: &mut Context) {
        if !self.is_for_match() {
            *self = self.with_choice(with_versus_mod(self.spec.choice.clone()), &context.scripts);
            let mut fitting = self.clone();
            fitting.drop_unfit_mods(&context.scripts);
            if fitting.is_for_match() {
                self.leave_out_unfit_mods(context);
            }
        }
    }

    /// Takes off the mods that do not fit, and says which and why.
    fn leave_out_unfit_mods(&mut self, context: &mut Context) {
        let cause = self.error.as_ref().map(|error| error.problems()[0].message.clone());
        let dropped = self.drop_unfit_mods(&context.scripts);
        if let Some(cause) = cause.filter(|_| !dropped.is_empty()) {
            let names = Vec::from_iter(dropped.iter().map(|name| short_name(name))).join(", ");
            context.warn(format!("{names} is left out, since {cause}"));
        }
    }

    /// Stores the game for the next launch, if it loads.
    pub fn remember(&self, context: &mut Context) {
        if self.error.is_none() {
            context.store.settings.last_game = self.spec_to_store();
            context.save();
        }
    }

    /// Whether the player should be shown these scripts' rules, which is so only once. Someone who
    /// has a score by them, or is editing them, knows them already.
    pub fn take_is_new(&self, context: &mut Context) -> bool {
        let Some(Loaded { names, category, rules, .. }) = self.loaded.as_deref() else {
            return false;
        };
        let (name, store) = (names.join("+"), &mut context.store);
        let is_edited = context.scripts.edited.as_ref().is_some_and(|it| names.contains(it));
        let is_known = store.settings.known_rules.contains(&name)
            || !store.scores(category).is_empty()
            || is_edited;
        let is_new = store.settings.shows_rules && !is_known && !rules.help.is_empty();
        if is_new {
            store.settings.known_rules.push(name);
            context.save();
        }
        is_new
    }

    /// Stores the game as the last match's rules, if it loads.
    pub fn remember_for_match(&self, context: &mut Context) {
        if self.error.is_none() {
            context.store.settings.versus.last_game = Some(self.spec_to_store());
        }
        context.save();
    }

    /// Another choice, on the same seed.
    pub fn with_choice(&self, mut choice: Choice, scripts: &KnownScripts) -> Self {
        choice.setup.seed = self.spec.choice.setup.seed;
        Self::new(GameSpec { choice, ..self.spec.clone() }, scripts)
    }

    /// The game that is loaded: the spec's own, or one that has followed it.
    pub fn current_spec(&self) -> GameSpec {
        let mut spec = self.spec.clone();
        spec.choice.setup = spec.choice.setup.with_next_options(&self.next_options);
        spec
    }

    /// This selection, back at the spec's own game.
    pub fn at_own_start(&self, scripts: &KnownScripts) -> Self {
        if self.next_options.is_empty() {
            Self { card_options: None, ..self.clone() }
        } else {
            Self::new(self.spec.clone(), scripts)
        }
    }

    /// The seed for a new game: the fixed one, or else a new one.
    pub fn next_seed(&self, context: &mut Context) -> u64 {
        self.spec.fixed_seed().unwrap_or_else(|| context.draw_seed())
    }

    /// A pack is chosen as it comes, and a mod is added to this selection.
    pub fn with_script(&self, role: Role, name: String, scripts: &KnownScripts) -> Self {
        let mut choice = self.spec.choice.clone();
        match role {
            Role::Pack => choice = Choice::new(name),
            Role::Mod if choice.mods.contains(&name) => {}
            Role::Mod => choice.mods.push(name),
        }
        self.with_choice(choice, scripts)
    }

    pub fn check(&self) -> Result<()> {
        self.error.clone().map_or(Ok(()), Err)
    }

    /// What the latest load showed, if it worked.
    pub fn playable(&self) -> Option<&Rc<Loaded>> {
        self.loaded.as_ref().filter(|_| self.error.is_none())
    }

    pub fn category(&self) -> Option<&ScoreCategory> {
        Some(&self.playable()?.category)
    }

    /// The index of this game's card.
    pub fn card_on(&self, shelf: &Shelf) -> Option<usize> {
        shelf.index_of(&self.spec_to_store(), self.category())
    }

    pub fn mode_on<'a>(&self, shelf: &'a Shelf) -> Option<&'a Mode> {
        self.card_on(shelf).map(|index| &shelf.cards[index].mode)
    }

    /// The game with no seed, and with paths that hold in any folder.
    pub fn spec_to_store(&self) -> GameSpec {
        let mut spec = self.spec.clone().with_seed(None);
        for (_, name) in spec.choice.scripts_mut() {
            if Catalog::is_path(name)
                && let Ok(path) = std::path::absolute(&name)
            {
                *name = path.to_string_lossy().into_owned();
            }
        }
        spec
    }

    fn load(&mut self, echo: Echo, scripts: &KnownScripts) -> Result<Pack> {
        let (began, choice) = (WorkMark::now(), &self.current_spec().choice);
        let (pack, watch) = scripts.catalog().load_watching(choice, echo);
        self.load_work = began.work_since();
        let earlier = std::mem::replace(&mut self.watch, watch);
        self.error = pack.as_ref().err().cloned();
        let Ok(pack) = pack else {
            self.watch.include(&earlier);
            self.warnings = None;
            return pack;
        };
        let is_chosen = |name: &String| choice.pack == *name || choice.mods.contains(name);
        if !self.watch.is_empty() || scripts.edited.as_ref().is_some_and(is_chosen) {
            self.warnings.get_or_insert_default().add(warnings_at_load(&pack));
        }
        self.loaded = Some(Rc::new(Loaded {
            rules: Rc::clone(&pack.rules),
            options: pack.options.clone(),
            category: ScoreCategory::of(&pack, &choice.mods),
            owner: Owner::of(choice, scripts.catalog()),
            names: pack.bundle.script_names(),
        }));
        Ok(pack)
    }

    pub fn load_for_play(&mut self, seed: u64, scripts: &KnownScripts) -> Result<Pack> {
        self.spec.choice.setup.seed = seed;
        self.load(Echo::Stderr, scripts)
    }

    /// Loads scripts that have changed, and so may no longer offer all the options that were set.
    pub fn reload(&mut self, echo: Echo, scripts: &KnownScripts) -> Result<Pack> {
        self.warnings = None;
        let loaded = self.load(echo, scripts);
        if loaded.as_ref().is_err_and(Error::blames_command_line) && !self.next_options.is_empty() {
            self.next_options.clear();
            return self.reload(echo, scripts);
        }
        if loaded.is_err() && scripts.catalog().forget_stale_options(&mut self.spec.choice) {
            return self.load(echo, scripts);
        }
        loaded
    }

    /// Takes off the mods that do not fit the pack, and returns their names. Of `versus` and a mod
    /// that does not go with it, `versus` stays.
    pub fn drop_unfit_mods(&mut self, scripts: &KnownScripts) -> Vec<String> {
        let (choice, mut dropped) = (&mut self.spec.choice, Vec::new());
        if self.error.as_ref().is_some_and(Error::is_unfit) {
            let mods = std::mem::take(&mut choice.mods);
            let fits = |choice: &Choice, more: Option<&String>| {
                let mods = choice.mods.iter().chain(more).cloned().collect();
                scripts.catalog().fits(&Choice { mods, ..choice.clone() })
            };
            let versus = mods.iter().position(|it| is_versus_mod(it) && fits(choice, Some(it)));
            for (index, name) in mods.iter().enumerate() {
                choice.mods.push(name.clone());
                if !fits(choice, versus.filter(|&versus| versus > index).map(|it| &mods[it])) {
                    dropped.extend(choice.mods.pop());
                }
            }
            _ = self.reload(Echo::Quiet, scripts);
        }
        dropped
    }

    /// Lists the packs or the mods afresh, and spells the chosen ones as they are listed.
    pub fn list(&mut self, role: Role, scripts: &mut KnownScripts) -> Vec<Listing> {
        let mut listings = scripts.catalog().list(role);
        for (_, name) in self.spec.choice.scripts_mut().filter(|(other, _)| *other == role) {
            let lowercase = name.to_lowercase();
            match listings.iter().find(|listing| listing.name.to_lowercase() == lowercase) {
                Some(listing) => name.clone_from(&listing.name),
                None if scripts.paths.contains(&(role, name.clone())) => {}
                None => scripts.paths.push((role, name.clone())),
            }
        }
        for (_, path) in scripts.paths.iter().filter(|(other, _)| *other == role) {
            let found = Found::OnDisk(path.into());
            listings.push(Listing { name: path.clone(), summary: path.clone(), found });
        }
        listings
    }
}

/// What to call the pack or the mod that has this name or path.
pub(super) fn short_name(name: &str) -> String {
    let path = Path::new(name);
    let path = path.parent().filter(|_| path.ends_with("init.lua")).unwrap_or(path);
    let stem = path.file_stem().filter(|_| Catalog::is_path(name));
    capitalized(stem.and_then(|stem| stem.to_str()).unwrap_or(name))
}
