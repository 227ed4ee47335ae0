//! Reads a pack's hints for the bot.

use super::{Field, MAX_BLOCKS, MAX_HIDDEN_ROWS};
use crate::Result;
use crate::game::{BotHints, DescribedClears, Feature, Goal, Pattern};

pub(in crate::script) const BOT_FIELDS: [&str; 6] =
    ["goal", "clears", "survive", "score", "win", "attack"];
pub(in crate::script) const CLEARS_FIELDS: [&str; 8] =
    ["group", "line", "directions", "falls", "fixed", "beside", "hidden_rows", "hidden_pop"];

const DIRECTIONS: [(&str, usize); 3] = [("across", 0), ("up", 1), ("diagonal", 2)];
const MAX_SIZE: usize = 32;

pub(super) fn hints(field: &Field<'_>) -> Result<BotHints> {
    field.record(&BOT_FIELDS)?;
    let goal = field.get("goal").optional(|goal| goal.choice(&Goal::NAMED))?;
    let clears = field.get("clears").unless_false(clears)?;
    let mut hints = BotHints { goal, clears, ..BotHints::default() };
    for (name, goal) in Goal::NAMED {
        hints.weights[goal as usize] = field.get(name).unless_false(weights)?.unwrap_or_default();
    }
    Ok(hints)
}

fn weights(field: &Field<'_>) -> Result<Vec<(Feature, i32)>> {
    field.record(Feature::NAMES)?;
    let read = |feature: Feature| {
        let weight =
            |it: &Field<'_>| Ok((feature, it.whole(-Feature::MAX_WEIGHT..=Feature::MAX_WEIGHT)?));
        field.get(feature.name()).optional(weight).transpose()
    };
    Feature::ALL.into_iter().filter_map(read).collect()
}

fn clears(field: &Field<'_>) -> Result<DescribedClears> {
    field.record(&CLEARS_FIELDS)?;
    let size = |name| field.get(name).optional(|it| it.whole(2..=MAX_SIZE));
    let directions = field.get("directions");
    let listed =
        directions.optional(|it| it.list(DIRECTIONS.len(), |it| it.choice(&DIRECTIONS)))?;
    let (pattern, size) = match (size("group")?, size("line")?, listed) {
        (Some(size), None, None) => (Pattern::Groups, size),
        (Some(_), None, Some(_)) => return Err(directions.error("only a `line` has directions")),
        (None, Some(size), None) => (Pattern::Lines([true, true, false]), size),
        (None, Some(size), Some(listed)) => {
            (Pattern::Lines([0, 1, 2].map(|it| listed.contains(&it))), size)
        }
        _ => {
            let error = field.error("expected either `group` or `line`");
            return Err(error.help("`group = 4` says that four of a colour clear if they touch"));
        }
    };
    let names = |name| field.get(name).or_default(|it| it.list(MAX_BLOCKS, |it| it.name()));
    let falls = |it: &Field<'_>| it.choice(&[("blocks", false), ("pieces", true)]);
    Ok(DescribedClears {
        pattern,
        size,
        pieces_stay_whole: field.get("falls").or_default(falls)?,
        fixed: names("fixed")?,
        beside: names("beside")?,
        hidden_rows: field.get("hidden_rows").optional(|it| it.whole(0..=MAX_HIDDEN_ROWS))?,
        hidden_pop: field.get("hidden_pop").optional(Field::boolean)?.unwrap_or(true),
    })
}
