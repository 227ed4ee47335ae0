//! What is chosen to play, and what loading it showed.

use std::rc::Rc;

use super::action::Change;
use crate::game::Rules;
use crate::script::{
    Domain, Echo, HEIGHTS, LEVELS, Listing, OptionValue, PackOption, Role, WIDTHS, Watch,
};
use crate::store::Contest;
use crate::{Catalog, Choice, Error, Pack, Result, Setup};

#[derive(Default)]
pub(super) struct Selection {
    pub choice: Choice,
    /// From the latest load of this pack that worked, so that a step too far can be taken back.
    pub loaded: Option<Loaded>,
    /// Why the latest load failed.
    pub error: Option<Error>,
    pub watch: Watch,
    /// What the menu offers.
    pub packs: Vec<Listing>,
    pub mods: Vec<Listing>,
    /// The packs and mods that have been chosen by path, which no folder lists.
    paths: Vec<(Role, String)>,
}

pub(super) struct Loaded {
    pub rules: Rc<Rules>,
    pub options: Vec<PackOption>,
    pub contest: Contest,
    /// The mods' names, for a heading.
    pub mods: String,
}

impl Loaded {
    pub fn of(pack: &Pack, choice: &Choice) -> Self {
        Self {
            rules: Rc::clone(&pack.rules),
            options: pack.options.clone(),
            contest: Contest::of(pack, &choice.mods),
            mods: mod_names(&pack.bundle.script_names()),
        }
    }
}

/// From the names of a pack and its mods, such as `+ sprint + big`.
pub(super) fn mod_names(scripts: &[String]) -> String {
    scripts.iter().skip(1).map(|name| format!("+ {name}")).collect::<Vec<_>>().join(" ")
}

impl Selection {
    pub fn choose(&mut self, choice: Choice, catalog: &Catalog) -> Result<()> {
        (self.choice, self.loaded, self.watch) = (choice, None, Watch::default());
        self.load(catalog, Echo::Quiet).map(drop)
    }

    pub fn load(&mut self, catalog: &Catalog, echo: Echo) -> Result<Pack> {
        let (pack, mut watch) = catalog.load_watching(&self.choice, echo);
        match &pack {
            Ok(pack) => self.loaded = Some(Loaded::of(pack, &self.choice)),
            Err(_) => watch.include(&self.watch),
        }
        (self.error, self.watch) = (pack.as_ref().err().cloned(), watch);
        pack
    }

    /// What the choice is, if it loads.
    pub fn sound(&self) -> Option<&Loaded> {
        self.loaded.as_ref().filter(|_| self.error.is_none())
    }

    /// Looks for packs and mods afresh.
    pub fn list(&mut self, catalog: &Catalog) {
        (self.packs, self.mods) = (catalog.list(Role::Pack), catalog.list(Role::Mod));
        let Choice { pack, mods, .. } = &mut self.choice;
        for (role, name) in
            [(Role::Pack, pack)].into_iter().chain(mods.iter_mut().map(|name| (Role::Mod, name)))
        {
            let listings = if role == Role::Pack { &self.packs } else { &self.mods };
            match listings.iter().find(|listing| listing.name.to_lowercase() == name.to_lowercase())
            {
                Some(listing) => name.clone_from(&listing.name),
                None if self.paths.contains(&(role, name.clone())) => {}
                None => self.paths.push((role, name.clone())),
            }
        }
    }

    /// The names that the menu offers.
    pub fn offered(&self, role: Role) -> Vec<&str> {
        let listings = if role == Role::Pack { &self.packs } else { &self.mods };
        let paths = self.paths.iter().filter(|(other, _)| *other == role).map(|(_, path)| path);
        listings.iter().map(|listing| &listing.name).chain(paths).map(String::as_str).collect()
    }

    pub fn size(&self) -> Option<(u32, u32)> {
        let own = |Loaded { rules, .. }: &Loaded| (rules.width as u32, rules.height as u32);
        self.choice.setup.size.or(self.loaded.as_ref().map(own))
    }

    pub fn level(&self) -> Option<i64> {
        self.choice.setup.level.or(self.loaded.as_ref().map(|loaded| loaded.rules.start_level))
    }

    pub fn value(&self, option: &PackOption) -> OptionValue {
        let set = self.choice.setup.options.get(&option.name);
        set.and_then(|text| option.domain.parse(text)).unwrap_or_else(|| option.value.clone())
    }

    /// If the result does not load, [`error`](Self::error) says why.
    pub fn change(&mut self, change: Change, step: i64, catalog: &Catalog) {
        let side = |side: u32, range: std::ops::RangeInclusive<i32>| {
            (i64::from(side) + step).clamp((*range.start()).into(), (*range.end()).into()) as u32
        };
        match change {
            Change::Pack(pack) => {
                let mods = std::mem::take(&mut self.choice.mods);
                (self.choice, self.loaded) = (Choice { mods, ..Choice::new(pack) }, None);
            }
            Change::Mod(name) => self.toggle_mod(name),
            Change::Option(name) => {
                let mut options = self.loaded.iter().flat_map(|loaded| &loaded.options);
                let Some(option) = options.find(|option| option.name == name) else { return };
                let value = stepped(&option.domain, self.value(option), step);
                self.choice.setup.options.insert(name, value.to_string());
            }
            Change::Width => {
                self.choice.setup.size = self.size().map(|(x, y)| (side(x, WIDTHS), y))
            }
            Change::Height => {
                self.choice.setup.size = self.size().map(|(x, y)| (x, side(y, HEIGHTS)))
            }
            Change::Level => {
                let level =
                    |level: i64| level.saturating_add(step).clamp(*LEVELS.start(), *LEVELS.end());
                self.choice.setup.level = self.level().map(level);
            }
            Change::Defaults => self.choice = Choice::new(&self.choice.pack),
        }
        _ = self.load_changed(catalog, Echo::Quiet);
    }

    /// Loads scripts that may no longer offer all the options that were set.
    pub fn load_changed(&mut self, catalog: &Catalog, echo: Echo) -> Result<Pack> {
        self.load(catalog, echo).or_else(|error| {
            let retry = forget_stale_options(&mut self.choice, catalog);
            if retry { self.load(catalog, echo) } else { Err(error) }
        })
    }

    fn toggle_mod(&mut self, name: String) {
        match self.choice.mods.iter().position(|chosen| *chosen == name) {
            Some(place) => drop(self.choice.mods.remove(place)),
            None => self.choice.mods.push(name),
        }
    }
}

/// Drops the options that were set for a script which no longer offers them, and tells whether
/// there were any.
fn forget_stale_options(choice: &mut Choice, catalog: &Catalog) -> bool {
    let count = choice.setup.options.len();
    if count == 0 {
        return false;
    }
    let plain = Choice { setup: Setup::default(), ..choice.clone() };
    if let (Ok(pack), _) = catalog.load_watching(&plain, Echo::Quiet) {
        choice.setup.options.retain(|name, text| {
            pack.options
                .iter()
                .any(|option| option.name == *name && option.domain.parse(text).is_some())
        });
    }
    choice.setup.options.len() < count
}

fn stepped(domain: &Domain, value: OptionValue, step: i64) -> OptionValue {
    match (domain, value) {
        (_, OptionValue::Flag(on)) if *domain == Domain::Flag => OptionValue::Flag(!on),
        (&Domain::Whole { min, max }, OptionValue::Whole(number)) => {
            OptionValue::Whole(number.saturating_add(step).clamp(min, max))
        }
        (&Domain::Number { min, max }, OptionValue::Number(number)) if min < max => {
            // A power of ten that crosses the range in 10 to 100 steps.
            let exponent = (max / 10.0 - min / 10.0).log10().floor().clamp(-12.0, 300.0) as i32;
            let moved = number + step as f64 * 10_f64.powi(exponent);
            let rounded =
                format!("{moved:.*}", (-exponent).max(0) as usize).parse().unwrap_or(moved);
            OptionValue::Number(f64::clamp(rounded + 0.0, min, max))
        }
        (Domain::Choices(choices), value) => {
            let place = choices.iter().position(|choice| *choice == value).unwrap_or(0);
            choices[(place as i64 + step).rem_euclid(choices.len() as i64) as usize].clone()
        }
        (_, value) => value,
    }
}
