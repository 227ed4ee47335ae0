//! The shelf of modes. Each card's score table is found by loading it, one at a time.

use super::Context;
use crate::Result;
use crate::draw::{Color, Palette};
use crate::script::GameSpec;
use crate::store::{
    BundledModes, Medal, Medals, Mode, Owner, ScoreCategory, Settings, bundled_modes,
};
use crate::text::{printable, shortened};

pub(crate) struct Shelf {
    pub cards: Vec<ModeCard>,
    /// How many of the cards come with the game. The player's own follow them.
    bundled: usize,
    /// The headings that mods are listed under, in order, each with its mods.
    pub mod_groups: Vec<(String, Vec<String>)>,
    /// The game in which handling is tried.
    pub trial: GameSpec,
    /// The rules of a match, until the player chooses others.
    pub versus: GameSpec,
}

pub(crate) struct ModeCard {
    pub mode: Mode,
    /// `None` until the mode has been loaded.
    pub sample: Option<Result<Sample>>,
}

pub(crate) struct Sample {
    pub category: ScoreCategory,
    /// The key of the mode's saved values.
    owner: Option<Owner>,
    /// The saved value `progress`.
    pub progress: Option<String>,
    pub medals: Option<Medals>,
    /// The pack's own colour, for a mode that names none.
    pub color: Color,
}

impl ModeCard {
    pub fn sample(&self) -> Option<&Sample> {
        self.sample.as_ref()?.as_ref().ok()
    }
}

impl Shelf {
    pub(super) fn new(settings: &Settings) -> Self {
        let BundledModes { modes, mod_groups, trial, versus } = bundled_modes();
        let cards = Vec::from_iter(modes.into_iter().map(|mode| ModeCard { mode, sample: None }));
        let mut shelf = Self { bundled: cards.len(), cards, mod_groups, trial, versus };
        shelf.reset_own_cards(settings);
        shelf
    }

    /// Makes the player's own cards afresh, since their modes or their scripts have changed.
    pub(super) fn reset_own_cards(&mut self, settings: &Settings) {
        self.cards.truncate(self.bundled);
        let own = settings.modes.iter().take(Mode::MAX_OWN);
        self.cards.extend(own.map(|mode| ModeCard { mode: mode.clone(), sample: None }));
    }

    pub fn is_own(&self, index: usize) -> bool {
        index >= self.bundled
    }

    /// The card that has this game, or else one that shares its score table. Of two, it is the
    /// player's own, which they can then take off the shelf.
    pub fn index_of(&self, spec: &GameSpec, category: Option<&ScoreCategory>) -> Option<usize> {
        let same_game = self.cards.iter().rposition(|card| card.mode.spec == *spec);
        same_game.or_else(|| self.index_of_category(category?))
    }

    fn index_of_category(&self, category: &ScoreCategory) -> Option<usize> {
        let matches = |sample: &Sample| sample.category.shares_table_with(category);
        self.cards.iter().position(|card| card.sample().is_some_and(matches))
    }

    /// The name of the mode that has this score table, or had it under earlier rules.
    pub fn name_of(&self, category: &ScoreCategory) -> Option<&str> {
        let cards = self.cards.iter();
        category.mode_among(cards.filter_map(|it| Some((&*it.mode.name, &it.sample()?.category))))
    }

    /// The medals of the mode that has this score table. The player's own targets come first.
    pub fn medals_of(&self, category: &ScoreCategory) -> Option<&Medals> {
        let mut all = self.cards.iter().filter_map(|card| card.sample()?.medals.as_ref());
        all.rfind(|medals| medals.category().shares_table_with(category))
    }

    /// The mode's name, or else the table's own title.
    pub fn title_of<'a>(&'a self, category: &'a ScoreCategory) -> &'a str {
        self.name_of(category).unwrap_or(&category.title)
    }

    pub fn is_loaded(&self) -> bool {
        self.cards.iter().all(|card| card.sample.is_some())
    }
}

impl Context {
    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// Loads the first card that needs it.
    pub fn load_next_card(&mut self) {
        if let Some(index) = self.shelf.cards.iter().position(|card| card.sample.is_none()) {
            self.load_card(index);
        }
    }

    fn load_card(&mut self, index: usize) {
        let (card, mut mistake) = (&mut self.shelf.cards[index], None);
        let spec = &card.mode.spec;
        card.sample = Some(self.scripts.load_quietly(spec, 0).map(|pack| {
            let category = ScoreCategory::of(&pack, &spec.choice.mods);
            let owner = Owner::of(&spec.choice, self.scripts.catalog());
            let progress = owner.as_ref().and_then(|owner| self.store.values(owner).progress());
            let palette = Palette::new(&pack.rules.tuning.theme);
            let medals = Medals::of(&card.mode, &category).unwrap_or_else(|message| {
                mistake = Some(message);
                None
            });
            Sample { category, owner, progress, medals, color: palette.accent_on(Color::WELL) }
        }));
        if let Some(mistake) = mistake {
            self.warn(printable(&shortened(&format!("settings.toml: {mistake}"), 500)));
        }
    }

    /// Loads the cards that may have medals for this score table, and returns those medals.
    pub fn load_medals(&mut self, category: &ScoreCategory) -> Option<Medals> {
        for index in 0..self.shelf.cards.len() {
            let ModeCard { mode, sample } = &self.shelf.cards[index];
            let may_match = self.shelf.is_own(index) || category.has_scripts_of(&mode.spec.choice);
            if sample.is_none() && mode.medals.is_some() && may_match {
                self.load_card(index);
            }
        }
        self.shelf.medals_of(category).cloned()
    }

    /// The best of these medals that the high scores have earned.
    pub fn medal_earned(&self, medals: &Medals) -> Option<Medal> {
        medals.earned_by(self.store.scores(medals.category()))
    }

    /// Loads the cards that are left, so that every mode is known by its score table.
    pub fn load_shelf(&mut self) {
        while !self.shelf.is_loaded() {
            self.load_next_card();
        }
    }

    /// Reads the saved value `progress` of these scripts afresh, and puts it on their cards.
    pub fn refresh_progress(&mut self, owner: &Owner) -> Option<String> {
        let progress = self.store.values(owner).progress();
        let samples =
            self.shelf.cards.iter_mut().filter_map(|it| it.sample.as_mut()?.as_mut().ok());
        for sample in samples.filter(|sample| sample.owner.as_ref() == Some(owner)) {
            sample.progress.clone_from(&progress);
        }
        progress
    }

    /// Has a card loaded again if its scripts have changed, as shown by their `category` now.
    pub fn refresh_card(&mut self, index: usize, category: Option<&ScoreCategory>) {
        let card = &mut self.shelf.cards[index];
        if card.sample().map(|sample| &sample.category) != category {
            card.sample = None;
        }
    }

    /// Gives the stored score tables the names that scripts have for their records: the shelf's
    /// scripts, the `chosen` ones, and the bundled ones.
    pub fn name_records(&mut self, chosen: Option<&ScoreCategory>) {
        self.load_shelf();
        let samples = self.shelf.cards.iter().filter_map(ModeCard::sample);
        for category in samples.map(|sample| &sample.category).chain(chosen) {
            self.store.name_records(category);
        }
        self.store.name_bundled_records();
    }

    /// Adds a mode of the player's own. A name that is taken gets a number.
    pub fn add_mode(&mut self, name: &str, spec: GameSpec) {
        if self.store.settings.modes.len() >= Mode::MAX_OWN {
            return self.warn(format!("The shelf is full: it takes {} of yours", Mode::MAX_OWN));
        }
        let is_free = |name: &String| self.shelf.cards.iter().all(|card| card.mode.name != *name);
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{name} {n}")));
        let name = names.find(is_free).unwrap_or_default();
        self.notify(format!("{name} is on the shelf"));
        self.store.settings.modes.push(Mode { name, spec, ..Mode::default() });
        self.shelf.reset_own_cards(&self.store.settings);
    }

    /// Removes one of the player's own cards.
    pub fn remove_mode(&mut self, index: usize) {
        let mode = self.store.settings.modes.remove(index - self.shelf.bundled);
        self.store.settings.next_options.remove(&mode.name);
        self.notify(format!("{} is off the shelf", mode.name));
        self.shelf.reset_own_cards(&self.store.settings);
        self.save();
    }
}
