//! Applies the new names of scripts and replays to the settings and scores that mention them.

use std::collections::BTreeMap;

use super::scores::ScoreTables;
use super::{Score, ScoreCategory, Settings};
use crate::compact::CompactCollect;
use crate::script::{Role, ScriptId};

#[derive(Debug, Default)]
pub(crate) struct Renames {
    pub scripts: Vec<MovedScript>,
    /// New file names, by old file name.
    pub replays: BTreeMap<String, String>,
}

/// A script whose name or id has changed. Each pair is (old, new).
#[derive(Debug)]
pub(crate) struct MovedScript {
    pub role: Role,
    pub names: (String, String),
    pub ids: (ScriptId, ScriptId),
}

impl Renames {
    /// Returns a script's new name. With no `role`, a pack or a mod matches.
    pub(super) fn script_name(&self, role: Option<Role>, name: &str) -> String {
        let moved = self.scripts.iter().find(
            |MovedScript { role: its_role, names: (old, new), .. }| {
                role.is_none_or(|role| role == *its_role)
                    && old != new
                    && old.to_lowercase() == name.to_lowercase()
            },
        );
        moved.map_or(name, |script| &script.names.1).to_owned()
    }

    pub(super) fn script_id(&self, id: &ScriptId) -> ScriptId {
        self.scripts.iter().find(|script| script.ids.0 == *id).map_or(id, |it| &it.ids.1).clone()
    }

    fn replay(&self, file: &String) -> String {
        self.replays.get(file).unwrap_or(file).clone()
    }

    pub(super) fn apply_to_settings(&self, settings: &mut Settings) {
        let modes = settings.modes.iter_mut().map(|mode| &mut mode.spec);
        let games = modes.chain([&mut settings.last_game]).chain(&mut settings.versus.last_game);
        for (role, name) in games.flat_map(|game| game.choice.scripts_mut()) {
            *name = self.script_name(Some(role), name);
        }
        let setups = std::mem::take(&mut settings.setups).into_iter();
        settings.setups =
            setups.map(|(name, it)| (self.script_name(None, &name), it)).compact_collect();
        let record = std::mem::take(&mut settings.versus.bot_record).into_iter();
        settings.versus.bot_record = record
            .map(|(pack, it)| (self.script_name(Some(Role::Pack), &pack), it))
            .compact_collect();
        settings.kept = settings.kept.iter().map(|file| self.replay(file)).compact_collect();
    }

    pub(super) fn apply_to_scores(&self, tables: &ScoreTables) -> ScoreTables {
        let mut renamed = ScoreTables::default();
        for table in tables.list() {
            let scores = table.scores.iter().map(|score| Score {
                replay: score.replay.as_ref().map(|file| self.replay(file)),
                ..score.clone()
            });
            renamed.add(&self.category(&table.category), &Vec::from_iter(scores));
        }
        renamed
    }

    /// Renames a category's scripts, in which a user's script with a revision is `user:mine@2`.
    pub(super) fn category(&self, category: &ScoreCategory) -> ScoreCategory {
        let mut category = category.clone();
        for (role, script) in category.spec.choice.scripts_mut() {
            if let Some((name, revision)) =
                script.strip_prefix("user:").and_then(|it| it.rsplit_once('@'))
            {
                *script = format!("user:{}@{revision}", self.script_name(Some(role), name));
            }
        }
        category
    }
}
