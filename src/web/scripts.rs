//! The packs and mods that a site's author adds.

use wasm_bindgen::prelude::*;

use crate::script::{Catalog, Choice, Role};

/// The bundled scripts, and those added since.
#[wasm_bindgen]
#[derive(Default)]
pub struct Scripts(pub(super) Catalog);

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

    /// Which of `packs` and `mods` a script that is in both belongs in. It throws if the script
    /// does not load.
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
