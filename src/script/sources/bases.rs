//! Finds a script's bases: the packs and mods beside it that it extends, which must be shared with it.

use std::collections::BTreeSet;

use super::volume::{Volume, VolumePath, without_lua_ending};
use super::{Catalog, Link, MAIN_FILE, MAX_SOURCE_BYTES, Role, Script, Sources};
use crate::Result;
use crate::compact::CompactCollect;
use crate::encoding::decode_lossily;
use crate::script::{Choice, Echo, loader};

/// The name passed to `extend`, and the file that it resolves to.
pub(super) type Base = (String, VolumePath);

impl Catalog {
    /// Returns a script of `choice` with its bases copied into it, so that it stands alone.
    pub(crate) fn whole_script(&self, role: Role, name: &str, choice: &Choice) -> Result<Script> {
        self.script(role, name)?.with_bases(self.loaded_bases(role, name, choice)?)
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
