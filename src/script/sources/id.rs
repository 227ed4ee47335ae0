//! Identifies scripts, even ones that share a name.

use std::path::{Component, Path};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bundle::hash;
use super::volume::{Volume, VolumePath, without_lua_ending};
use super::{Catalog, MAIN_FILE, Role};
use crate::error::{Place, Problem};

/// The key that a script's saved values are stored under. `docs/files.md` lists its forms.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ScriptId(pub String);

impl ScriptId {
    /// `path` is the script's main file, relative to the user's folder if it is inside it.
    pub fn of_file(path: &str) -> Self {
        Self(format!("file:{path}"))
    }

    #[cfg(target_family = "wasm")]
    pub fn in_studio(id: &str) -> Self {
        Self(format!("studio:{id}"))
    }

    fn of_content(source: &[u8]) -> Self {
        Self(format!("content:{}", &hash(std::iter::once(source))[..32]))
    }

    /// Returns a file's name without folder or extension, or else the whole id.
    pub fn name(&self) -> &str {
        let Some(path) = self.0.strip_prefix("file:") else { return &self.0 };
        let path = path.strip_suffix("/init.lua").or(without_lua_ending(path)).unwrap_or(path);
        path.rsplit(std::path::is_separator).next().unwrap_or(path)
    }
}

impl Catalog {
    /// Returns the id of the script that a name or a path resolves to now.
    pub(crate) fn id_of(&self, role: Role, name: &str) -> Option<ScriptId> {
        let start = self.find(role, name).ok()?;
        Some(match start.volume {
            Volume::Bundled => ScriptId(without_lua_ending(&start.name())?.to_owned()),
            Volume::Memory(_) => match self.ids.get(&start.path) {
                Some(id) => id.clone(),
                None => ScriptId::of_file(&with_slashes(&start.path)?),
            },
            Volume::Disk => {
                let anywhere = || start.resolved().display().to_string();
                ScriptId::of_file(&self.path_in_home(&start).unwrap_or_else(anywhere))
            }
        })
    }

    /// Returns a file's path relative to the user's folder. The target of a symbolic link in that
    /// folder counts as inside it, as it does in a backup.
    fn path_in_home(&self, file: &VolumePath) -> Option<String> {
        let home = VolumePath::on_disk(self.home.as_ref()?);
        let inside = |file: &Path, home: &Path| with_slashes(file.strip_prefix(home).ok()?);
        inside(&file.resolved(), &home.resolved()).or_else(|| inside(&file.path, &home.path))
    }

    /// Like [`add_file`](Self::add_file), for a file from someone else. It is identified by its
    /// contents, so it cannot get another script's saved values by taking its name.
    pub(crate) fn add_foreign_file(&mut self, path: &str, contents: &[u8]) {
        self.add_file(path, contents);
        self.set_id(path, ScriptId::of_content(contents));
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn add_studio_script(&mut self, script: &super::Script, id: &str) {
        self.add_script(script);
        self.set_id(&script.start_path(), ScriptId::in_studio(id));
    }

    /// The studio keeps a lone file as `NAME.lua`, and shows it as `init.lua`.
    pub(crate) fn name_as_in_studio(&self, mut problem: Problem) -> Problem {
        if let Some(Place { file, .. }) = &mut problem.place
            && let Some((path, id)) = self.ids.iter().find(|(path, _)| path.ends_with(&file))
            && id.0.starts_with("studio:")
            && path.components().count() == 2
        {
            *file = format!("{}/{MAIN_FILE}", without_lua_ending(file).unwrap_or(file));
        }
        problem
    }

    fn set_id(&mut self, path: &str, id: ScriptId) {
        Arc::make_mut(&mut self.ids).insert(path.into(), id);
    }
}

/// Joins a path with `/` on every system. Returns `None` unless all its components are plain names.
fn with_slashes(path: &Path) -> Option<String> {
    let parts = path.components().map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
