//! What a game's scripts may do, judged by the names in their text.
//!
//! No number of trials shows that a pack never declares a win, but one that never names `finish`
//! hardly can. A name in a comment errs on the safe side. A script can also build a name from
//! parts, which the solver guards against by playing a sample of lines.

/// The game object's methods that change the well, the pieces or where one locks, or stop play.
const EDITS: [&str; 12] = [
    "ask",
    "set",
    "swap",
    "put",
    "push_row",
    "remove_row",
    "clear",
    "place",
    "lock",
    "unlock",
    "set_queue",
    "set_hold",
];
/// The fields of `game:change` that decide where a piece can go.
const MOVING_FIELDS: [&str; 3] = ["hold", "shift_cells", "spawn_drop"];
/// The fields and events that tell apart two routes to the same cells.
const ROUTE_FIELDS: [&str; 3] = ["last_move", "kick", "facing"];
const ROUTE_EVENTS: [&str; 4] = ["\"turn\"", "'turn'", "\"move\"", "'move'"];
/// These are also names of events, so in quotes they are no call.
const EVENTS: [&str; 2] = ["clear", "lock"];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScriptAbilities {
    /// Whether the scripts may declare a win, or do more to the well than let full rows clear.
    pub alters_rules: bool,
    pub reads_route: bool,
}

impl ScriptAbilities {
    pub const ANY: Self = Self { alters_rules: true, reads_route: true };

    pub fn of<'a>(sources: impl Iterator<Item = &'a str>) -> Self {
        sources.fold(Self::default(), |abilities, source| Self {
            alters_rules: abilities.alters_rules || alters_rules(source),
            reads_route: abilities.reads_route || reads_route(source),
        })
    }
}

fn alters_rules(source: &str) -> bool {
    let may_win = |call: &str| !arguments(call).starts_with("\"lost\"");
    let may_change_moves = |call: &str| {
        let sequence = arguments(call).strip_prefix('{').and_then(|rest| rest.split_once('}'));
        sequence.is_none_or(|(fields, _)| {
            fields.contains(['{', '[']) || MOVING_FIELDS.iter().any(|name| fields.contains(name))
        })
    };
    source.contains("find_clear")
        || EDITS.iter().any(|name| is_used(source, name))
        || uses(source, "finish").any(may_win)
        || uses(source, "change").any(may_change_moves)
}

fn reads_route(source: &str) -> bool {
    ROUTE_FIELDS.iter().any(|name| is_used(source, name))
        || ROUTE_EVENTS.iter().any(|name| source.contains(name))
}

fn arguments(call: &str) -> &str {
    call.trim_start_matches([' ', '('])
}

fn is_used(source: &str, name: &str) -> bool {
    uses(source, name).next().is_some()
}

/// The text after each use of a name as a method, a field or a string.
fn uses<'a>(source: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    source.match_indices(name).filter_map(move |(at, _)| {
        let (before, after) = (&source[..at], &source[at + name.len()..]);
        let is_whole_word = !after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        let quotes = ['"', '\''];
        let is_string = before.ends_with(quotes) && after.starts_with(quotes);
        let is_key = is_string && (!EVENTS.contains(&name) || after[1..].starts_with(']'));
        (is_whole_word && (before.ends_with([':', '.']) || is_key)).then_some(after)
    })
}
