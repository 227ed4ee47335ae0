//! The parameters of a link, which are named as the command line's flags are.

use serde::Serialize;

use super::EDITOR_MOD;
use crate::app::Start;
use crate::script::{Catalog, Choice, Role, Setup};
use crate::versus::online::{Address, Entry};
use crate::{Error, Result, text};

/// Parameters that are not the game's, such as those that other sites add to links, are ignored.
pub(super) fn start(parameters: &[(String, String)]) -> Start {
    read(parameters).unwrap_or_else(Start::Error)
}

/// The room that `join` names, by its link, or by its code on the page's own relay.
pub(super) fn room(parameters: &[(String, String)], page: &str) -> Result<Option<Entry>> {
    let room = parameters.iter().find(|(name, _)| name == "join");
    room.map(|(_, room)| Address::parse(room, page).map(Entry::to)).transpose()
}

fn read(parameters: &[(String, String)]) -> Result<Start> {
    let (mut choice, mut seed, mut names_a_game) = (Choice::default(), None, false);
    for (name, value) in parameters {
        let wrong = |form| Error::new(format!("the link's `{name}` must be {form}, not `{value}`"));
        let script_name = || match Catalog::is_path(value) {
            true => Err(wrong("a name")),
            false => Ok(value.clone()),
        };
        let setup = &mut choice.setup;
        match name.as_str() {
            "pack" => choice.pack = script_name()?,
            "mod" => choice.mods.push(script_name()?),
            "set" => {
                let (option, setting) =
                    text::assignment(value).ok_or_else(|| wrong("OPTION=VALUE"))?;
                setup.options.insert(option, setting);
            }
            "size" => setup.size = Some(text::size(value).ok_or_else(|| wrong("WIDTHxHEIGHT"))?),
            "level" => setup.level = Some(value.parse().map_err(|_| wrong("a whole number"))?),
            "seed" => seed = Some(value.parse().map_err(|_| wrong("a whole number from 0 up"))?),
            "script" => {}
            _ => continue,
        }
        names_a_game = true;
    }
    let has_script = parameters.iter().any(|(name, _)| name == "script");
    if has_script && !uses_editor(&choice) {
        choice.mods.push(EDITOR_MOD.to_owned());
    }
    Ok(if names_a_game { Start::Choice { choice, seed } } else { Start::Remembered })
}

pub(super) fn uses_editor(choice: &Choice) -> bool {
    choice.mods.iter().any(|name| name == EDITOR_MOD)
}

#[derive(Serialize)]
pub(super) struct Link {
    parameters: Vec<(&'static str, String)>,
    /// Whether the page is to add the editor's text.
    has_script: bool,
    /// The scripts that were dropped on the page, and so are not on the site.
    left_out: Vec<String>,
}

impl Link {
    pub fn to(choice: &Choice, seed: Option<u64>, site: &Catalog) -> Self {
        let Setup { options, size, level, .. } = &choice.setup;
        let scripts = [(Role::Pack, &choice.pack)].into_iter();
        let scripts = scripts.chain(choice.mods.iter().map(|name| (Role::Mod, name)));
        let is_on_site = |role, name: &str| {
            site.list(role).iter().any(|listing| listing.name.to_lowercase() == name.to_lowercase())
        };

        let mut parameters: Vec<_> =
            scripts.clone().map(|(role, name)| (role.name(), name.clone())).collect();
        parameters.extend(options.iter().map(|(name, value)| ("set", format!("{name}={value}"))));
        parameters.extend(size.map(|(width, height)| ("size", format!("{width}x{height}"))));
        parameters.extend(level.map(|level| ("level", level.to_string())));
        parameters.extend(seed.map(|seed| ("seed", seed.to_string())));
        let left_out = scripts.filter(|(role, name)| !is_on_site(*role, name));
        Self {
            parameters,
            has_script: uses_editor(choice),
            left_out: left_out.map(|(_, name)| name.clone()).collect(),
        }
    }
}
