//! Reads `pack.match`.

use super::Field;
use super::decisions::{Decision, decision};
use crate::Result;
use crate::game::{MAX_SEATS, MatchFields, PackBot};
use crate::script::options::read_values;
use crate::script::sandbox::Sandbox;
use crate::text::MAX_NAME_CHARS;

pub(in crate::script) const MATCH_FIELDS: [&str; 5] = ["teams", "bots", "route", "out", "judge"];
pub(in crate::script) const PACK_BOT_FIELDS: [&str; 3] = ["level", "name", "options"];

#[derive(Default)]
pub(in crate::script) struct MatchDecisions {
    pub teams: Option<Teams>,
    pub route: Option<Decision>,
    pub out: Option<Decision>,
    pub judge: Option<Decision>,
}

pub(in crate::script) enum Teams {
    List(Vec<u8>),
    Function(Decision),
}

pub(super) fn fields(table: &Field<'_>) -> Result<MatchFields> {
    table.record(&MATCH_FIELDS)?;
    let has = |name| !table.get(name).value().is_nil();
    Ok(MatchFields {
        has_teams: has("teams"),
        has_functions: has("route") || has("out") || has("judge"),
        bots: table.get("bots").or_default(|bots| bots.list(MAX_SEATS - 1, bot))?,
    })
}

fn bot(table: &Field<'_>) -> Result<PackBot> {
    table.record(&PACK_BOT_FIELDS)?;
    Ok(PackBot {
        level: table.get("level").whole(1..=PackBot::MAX_LEVEL)?,
        name: table.get("name").optional(|name| name.text(MAX_NAME_CHARS))?,
        options: table.get("options").or_default(read_values)?,
    })
}

pub(super) fn decisions(sandbox: &Sandbox, table: &Field<'_>) -> Result<MatchDecisions> {
    let function =
        |name| table.get(name).optional(|it| decision(sandbox, &format!("match.{name}"), it));
    let teams = match table.get("teams") {
        teams if teams.value().is_function() => function("teams")?.map(Teams::Function),
        teams => teams.optional(read_teams)?.map(Teams::List),
    };
    Ok(MatchDecisions {
        teams,
        route: function("route")?,
        out: function("out")?,
        judge: function("judge")?,
    })
}

/// Reads each seat's team, and counts them from 0.
pub(in crate::script) fn read_teams(list: &Field<'_>) -> Result<Vec<u8>> {
    list.list(MAX_SEATS, |team| Ok(team.whole(1..=MAX_SEATS as u8)? - 1))
}
