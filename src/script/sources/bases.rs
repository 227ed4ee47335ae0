//! Finds a script's bases: the packs and mods beside it that it extends, which must be shared with it.

use std::collections::BTreeSet;

use super::volume::{Volume, VolumePath, without_lua_ending};
use super::{Catalog, Link, MAIN_FILE, MAX_SOURCE_BYTES, Role, Script, Sources};
use crate::Result;
use crate::compact::CompactCollect;
use crate::encoding::decode_lossily;
use crate::script::{Choice, Domain, Echo, OptionValue, loader};
use crate::work::Budget;

/// An option with more values than this is taken to be a quantity, which names no base.
const MAX_VALUES: usize = 100;
/// The work of trying a script under other options.
const MAX_WORK: u64 = 10_000_000_000;

/// The name passed to `extend`, and the file that it resolves to.
pub(super) type Base = (String, VolumePath);

impl Catalog {
    /// Returns a script of `choice` with its bases copied into it, so that it stands alone. Those
    /// include the bases that it has when any one option is changed, as for another stage.
    pub(crate) fn whole_script(&self, role: Role, name: &str, choice: &Choice) -> Result<Script> {
        let mut bases = self.loaded_bases(role, name, choice)?;
        let pack = self.load_watching(choice, Echo::Quiet).0.ok();
        let has_bases = looks_beside(&self.find(role, name)?);
        let budget = Budget::of(MAX_WORK);
        for option in pack.iter().filter(|_| has_bases).flat_map(|pack| &pack.options) {
            for value in few_values(&option.domain).iter().take_while(|_| !budget.is_spent()) {
                let mut other = choice.clone();
                other.setup.options.insert(option.name.clone(), value.to_string());
                bases.extend(self.loaded_bases(role, name, &other)?);
            }
        }
        self.script(role, name)?.with_bases(bases)
    }

    /// Returns the names of the [`possible_bases`](Self::possible_bases), in lower case.
    #[cfg(feature = "cli")]
    pub(crate) fn base_names(&self, role: Role, name: &str) -> BTreeSet<String> {
        self.possible_bases(role, name)
            .iter()
            .map(|(name, _)| name.to_lowercase())
            .compact_collect()
    }

    /// Returns the bases that loading the script finds, and the packs that it names in quotes,
    /// which it may extend under other options or once an error is fixed. Recurses into each base.
    pub(super) fn possible_bases(&self, role: Role, name: &str) -> Vec<Base> {
        let (mut bases, mut unread) = (Vec::<Base>::new(), vec![name.to_owned()]);
        while let Some(name) = unread.pop() {
            let choice = match role {
                Role::Pack => Choice::new(&name),
                Role::Mod => Choice { mods: vec![name.clone()], ..Choice::default() },
            };
            let loaded = self.loaded_bases(role, &name, &choice).unwrap_or_default();
            let quoted = self.find(role, &name).map(|start| quoted_bases(&start));
            for base in loaded.into_iter().chain(quoted.unwrap_or_default()) {
                if !bases.iter().any(|known| known.1 == base.1) {
                    unread.extend(looks_beside(&base.1).then(|| base.0.clone()));
                    bases.push(base);
                }
            }
        }
        bases
    }

    /// Returns the bases found by loading `choice`, up to its first error.
    fn loaded_bases(&self, role: Role, name: &str, choice: &Choice) -> Result<Vec<Base>> {
        let sandbox = loader::sandbox(Sources::default(), &choice.setup, Echo::Quiet)?;
        sandbox.sources.borrow_mut().open(self, choice)?;
        _ = loader::load(&sandbox, &choice.setup);
        let Sources { bundle, locations, .. } = &*sandbox.sources.borrow();

        let (mut reached, mut bases) = (vec![self.find(role, name)?], Vec::new());
        // A file is numbered after the one that first asked for it, and the links are in that order.
        for ((from, link, asked), &file) in &bundle.links {
            let from = from.map(|from| &locations[from as usize]);
            if *link != Link::Require
                && from.is_some_and(|it| reached.contains(it) && looks_beside(it))
            {
                let start = &locations[file as usize];
                bases.push((without_lua_ending(asked).unwrap_or(asked).to_owned(), start.clone()));
                reached.push(start.clone());
            }
        }
        Ok(bases)
    }
}

fn few_values(domain: &Domain) -> Vec<OptionValue> {
    match *domain {
        Domain::Flag => [false, true].map(OptionValue::Flag).into(),
        Domain::Whole { min, max } if max.abs_diff(min) <= MAX_VALUES as u64 => {
            (min..=max).map(OptionValue::Whole).collect()
        }
        Domain::Choices(ref choices) if choices.len() <= MAX_VALUES => choices.clone(),
        _ => Vec::new(),
    }
}

/// Returns whether the script at `start` can extend the user's other scripts.
fn looks_beside(start: &VolumePath) -> bool {
    start.volume != Volume::Bundled && start.name() != MAIN_FILE
}

fn quoted_bases(start: &VolumePath) -> Vec<Base> {
    let text = decode_lossily(&start.read(MAX_SOURCE_BYTES).unwrap_or_default()).0.to_lowercase();
    if !looks_beside(start) || !text.contains("extend") {
        return Vec::new();
    }
    let quoted = text.split(['"', '\'', '[', ']']).map(|it| without_lua_ending(it).unwrap_or(it));
    let quoted: BTreeSet<&str> = quoted.compact_collect();
    let named_in = |folder: VolumePath| {
        let names = folder.scripts().into_iter().filter(|it| quoted.contains(&*it.to_lowercase()));
        Vec::from_iter(names.filter_map(|name| Some((name.clone(), folder.script(&name)?))))
    };
    let mut bases = named_in(start.parent());
    bases.retain(|(_, file)| file != start);
    bases.extend(named_in(VolumePath::bundled(Role::Pack.folder())));
    bases
}

impl Script {
    /// Returns the script with a copy of each base that is not bundled among its files.
    pub(super) fn with_bases(mut self, bases: Vec<Base>) -> Result<Self> {
        for (name, start) in bases.into_iter().filter(|(_, it)| it.volume != Volume::Bundled) {
            let base = Self { name, ..Self::read(&start, Role::Pack)? };
            for (path, source) in base.placed() {
                let path = path.split_once('/').map_or("", |(_, inside)| inside);
                if !path.starts_with("tests/") {
                    self.files.insert(path.to_owned(), source.to_owned());
                }
            }
        }
        Ok(self)
    }
}
