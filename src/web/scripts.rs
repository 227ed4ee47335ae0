//! Scripts and files, as the page hands them over. A script is JSON: `Script` in
//! `web/site/js/scripts/library.js`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::jobs::link_to;
use super::{from_json, js_error, json};
use crate::Result;
use crate::link::Link;
use crate::script::{Catalog, Choice, Listing, Role, Script};

/// The bundled scripts, and those added since.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Scripts(pub(super) Catalog);

#[derive(Serialize)]
struct ScriptEntry {
    name: String,
    role: Role,
    summary: String,
}

#[wasm_bindgen]
impl Scripts {
    /// The bundled scripts alone.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, by a path such as `packs/mine.lua`.
    pub fn add(&mut self, path: &str, contents: &[u8]) {
        self.0.add_file(path, contents);
    }

    /// Returns these scripts with a JSON list of the studio's added.
    pub fn with(&self, scripts: &str) -> Result<Self, JsError> {
        let (scripts, mut all) = (studio_scripts(scripts).map_err(js_error)?, self.clone());
        scripts.iter().for_each(|(script, id)| all.0.add_studio_script(script, id));
        Ok(all)
    }

    /// Lists each script's `name`, `role` and `summary`, as JSON.
    pub fn list(&self) -> String {
        let of_role = |role| {
            let entry = move |Listing { name, summary, .. }| ScriptEntry { name, role, summary };
            self.0.list(role).into_iter().map(entry)
        };
        json(&Vec::from_iter([Role::Pack, Role::Mod].into_iter().flat_map(of_role)))
    }

    /// Returns one script, as JSON.
    pub fn script(&self, name: &str, is_mod: bool) -> Result<String, JsError> {
        let role = if is_mod { Role::Mod } else { Role::Pack };
        Ok(json(&self.0.script(role, name).map_err(js_error)?))
    }

    /// For a script that has been added as both a pack and a mod, returns its true folder. Throws if
    /// the script does not load.
    #[wasm_bindgen(js_name = folderFor)]
    pub fn folder_for(&self, name: &str) -> Result<String, JsError> {
        let role = self.0.role_of(name);
        self.0.load(&match role {
            Role::Pack => Choice::new(name),
            Role::Mod => Choice { mods: vec![name.to_owned()], ..Choice::default() },
        })?;
        Ok(role.folder().to_owned())
    }
}

/// Parses a JSON list of scripts, each with its id in the studio.
pub(super) fn studio_scripts(list: &str) -> Result<Vec<(Script, String)>> {
    #[derive(Deserialize)]
    struct Heading {
        id: String,
    }
    let ids = from_json::<Vec<Heading>>(list)?.into_iter().map(|heading| heading.id);
    Ok(from_json::<Vec<Script>>(list)?.into_iter().zip(ids).collect())
}

/// Throws if a script's names or size are not allowed.
#[wasm_bindgen(js_name = checkScript)]
pub fn check_script(script: &str) -> Result<(), JsError> {
    from_json::<Script>(script).and_then(|script| script.check()).map_err(js_error)
}

/// Returns the scripts that a link carries. A damaged link has none, and the game says why.
#[wasm_bindgen(js_name = scriptsInLink)]
pub fn scripts_in_link(link: &str) -> String {
    json(&Link::read(link).unwrap_or_default().scripts)
}

/// Returns the game that a link starts with, as a plain link. A replay or a room has none.
#[wasm_bindgen(js_name = choiceInLink)]
pub fn choice_in_link(link: &str) -> Option<String> {
    let link = Link::read(link).ok().filter(|link| link.replay.is_none() && link.room.is_none())?;
    link_to(&link.spec?.choice).ok()
}

/// Rewrites a link whose scripts the visitor has kept, under the names in a JSON object.
#[wasm_bindgen(js_name = adoptedLink)]
pub fn adopted_link(link: &str, new_names: &str) -> Result<String, JsError> {
    let mut link = Link { scripts: Vec::new(), ..Link::read(link).map_err(js_error)? };
    link.spec.get_or_insert_default().choice.rename(&from_json(new_names).map_err(js_error)?);
    link.write().map_err(js_error)
}

/// Files by their paths, laid out as in the user's folder.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(pub(super) BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, contents: Vec<u8>) {
        self.0.insert(path, contents);
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    pub fn contents(&self, path: &str) -> Vec<u8> {
        self.0.get(path).cloned().unwrap_or_default()
    }

    /// Returns the scripts in `packs` and `mods`, as JSON.
    pub fn scripts(&self) -> Result<String, JsError> {
        Ok(json(&Script::among(&self.0).map_err(js_error)?))
    }
}
