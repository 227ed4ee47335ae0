//! Help texts for the errors that Lua itself raises.

use super::lints::parameters_of;
use super::sources::bundled_files;
use crate::Error;
use crate::error::Problem;
use crate::text::{closest_name, is_unprintable};

const REMOVED_GLOBALS: [&str; 9] =
    ["io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile", "collectgarbage"];

const GLOBALS: [&str; 18] = [
    "assert",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "pcall",
    "print",
    "require",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "utf8",
];

pub(super) const ENDLESS_RECURSION: &str = "a function calls itself for ever; to wrap a pack's \
    function, first keep the old one in a local";

const ROWS: &str = "`lock.rows` is the list of the rows that clear; `lock.lines` is how many";
const IS_A_FUNCTION: &str =
    "it is a function here: keep it in a local, and write a new one that calls it";

/// A fragment of Lua's message, a fragment of the line, and the help for the first that has both.
const USUAL_CAUSES: &[(&str, &str, &str)] = &[
    ("near '!'", "", "Lua writes \"not equal\" as `~=`, and \"not\" as `not`"),
    ("near '&'", "&&", "Lua writes `&&` as `and`"),
    ("near '|'", "||", "Lua writes `||` as `or`"),
    ("near '/", "//", "a comment starts with `--`"),
    ("syntax error near '+'", "", "Lua has no `+=` or `++`: write `n = n + 1`"),
    ("syntax error near '-'", "", "Lua has no `-=`: write `n = n - 1`"),
    ("syntax error near '*'", "", "Lua has no `*=`: write `n = n * 2`"),
    ("expected near '='", "if ", "compare with `==`"),
    ("'then' expected", "", "write `if … then … end`"),
    ("symbol near '['", "", "a list goes between `{` and `}`"),
    ("symbol near '{'", "function", "a function has no braces: write `function(…) … end`"),
    ("<name> expected", ": ", "in a table, write `name = value`"),
    ("'}' expected", "", "a `,` may be missing before this, or a `}`"),
    (
        "unfinished string",
        "",
        "close the quote; a picture of several lines goes between `[[` and `]]`",
    ),
    ("<eof> expected near 'end'", "", "this `end` closes nothing: remove it, or one above it"),
    ("<eof> expected", "", "`return` must be the last statement: move this line above it"),
    (
        "'end' expected",
        "",
        "each `function`, `if`, `for` and `while` needs an `end`, and `return` must be the last statement before one; `elseif` is one word",
    ),
    ("stack overflow", "", ENDLESS_RECURSION),
    ("arithmetic on a function value", "", IS_A_FUNCTION),
    ("index a function value", "pack.", IS_A_FUNCTION),
    ("a table value (field 'rows')", "", ROWS),
    ("attempt to compare", "lock.rows", ROWS),
    ("attempt to add a 'string'", "", "join texts with `..`"),
    ("attempt to call a number value", "", "it is a number: read it with a dot, and no `()`"),
    ("no integer representation", "", "round it first, with `//` or `math.floor`"),
    ("to 'remove'", "pieces", "pieces go by name: take one away with `pack.pieces.S = nil`"),
    (
        "index a nil value (field 'piece')",
        "",
        "`game.piece` is nil from a lock until the next piece \
            enters; `lock.piece` names the one that locked",
    ),
    (
        "index a nil value (field 'facings')",
        "",
        "this piece has one `shape`: set that, or all of its `facings`",
    ),
    (
        "index a nil value (field",
        "pack.",
        "the pack has no such table: check its spelling and its capitals, or first set it to `{}`",
    ),
];

/// How Lua reports a missing feature of Lua 5.1, LuaJIT or LÖVE, and what to use instead.
const OLD_LUA_FEATURES: &[(&[&str], &str)] = &[
    (&["global 'unpack'"], "it is `table.unpack` in Lua 5.4"),
    (&["field 'getn'"], "write `#list` for `table.getn(list)`"),
    (&["field 'maxn'", "field 'foreach'", "field 'foreachi'"], "walk the table with `pairs`"),
    (&["field 'pow'"], "write `x ^ y` for `math.pow(x, y)`"),
    (&["field 'mod'"], "write `x % y` for `math.mod(x, y)`"),
    (&["field 'log10'"], "write `math.log(x, 10)`"),
    (&["field 'atan2'"], "write `math.atan(y, x)`"),
    (&["field 'round'"], "write `math.floor(x + 0.5)`"),
    (&["field 'gfind'", "method 'gfind'"], "it is `gmatch` in Lua 5.4"),
    (
        &["global 'bit'", "global 'bit32'", "module `bit`", "module `bit32`"],
        "Lua 5.4 has the operators `&`, `|`, `~`, `<<` and `>>`",
    ),
    (
        &["global 'loadstring'"],
        "scripts cannot compile text: write a function, or `require` a file of the pack's folder",
    ),
    (
        &["global 'setfenv'", "global 'getfenv'", "global 'module'"],
        "Lua 5.4 has `local _ENV = …`; a module is a file that returns a table",
    ),
    (
        &["global 'love'"],
        "there is no LÖVE here: use `math.random`, `game.ticks`, `game:held`, `game:sound` and \
            `game:mark` for dice, time, keys, sound and drawing",
    ),
];

/// Returns help if `message` is about a feature that only older versions of Lua have.
pub(super) fn for_old_lua(message: &str) -> Option<&'static str> {
    let is_about = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    OLD_LUA_FEATURES.iter().find(|(signs, _)| is_about(signs)).map(|&(_, help)| help)
}

/// Builds an error from Lua's `message` about `line`, with help if its usual cause is known.
pub(super) fn for_lua_error(message: &str, line: &str) -> Error {
    let missing =
        |kind| message.split_once(&format!("a nil value ({kind} '"))?.1.strip_suffix("')");
    let fits = |(sign, code, _): &&(&str, &str, _)| message.contains(sign) && line.contains(code);
    let usual = || USUAL_CAUSES.iter().find(fits).map(|it| it.2);
    let old_lua = for_old_lua(message).filter(|_| message.contains("a nil value"));
    let help = (old_lua.map(str::to_owned))
        .or_else(|| missing("global").map(for_missing_global))
        .or_else(|| for_module(missing("field")?))
        .or_else(|| usual().map(str::to_owned));
    help.into_iter().fold(Error::new(message), Error::help)
}

/// Adds help to the error for a field that takes only a function, and was given something else.
pub(super) fn for_function_field(error: Error, name: &str) -> Error {
    let parameters = parameters_of(name).unwrap_or_default();
    let write = |answer| format!("write `function pack.{name}({parameters}) return {answer} end`");
    error.help(match name {
        "level" => format!(
            "to begin at a level, set `start_level`; to say how it rises, {}",
            write("game.start_level + game.lines // 10")
        ),
        "score" => write("100 * lock.lines"),
        "versus.attack" => write("lock.lines"),
        "next_piece" => format!("{}, or use a dealer of `luamino.random`", write("\"T\"")),
        _ => write("…"),
    })
}

/// Adds help if Lua's error is about a parameter of the function that `head` starts, which is called
/// with `parameters`.
pub(super) fn for_parameters(error: Error, head: &str, parameters: &str) -> Error {
    let Problem { message, help, .. } = &error.problems()[0];
    let written = head.split_once("function").and_then(|(_, rest)| rest.split(['(', ')']).nth(1));
    let name = message.split_once("value (local '").and_then(|(_, it)| it.strip_suffix("')"));
    let place = written.and_then(|it| it.split(',').position(|it| Some(it.trim()) == name));
    let Some((name, place)) = name.zip(place).filter(|_| help.is_none()) else { return error };
    let is = match parameters.split(", ").nth(place) {
        None => "nil",
        Some("game") => "the game, with fields such as `lines` and `level`",
        Some("lock") => "the lock, with fields such as `lines` and `piece`",
        Some("level") => "the level, a number",
        Some(_) => "not what this takes it for",
    };
    let help = format!("the function is given `({parameters})`, so `{name}` is {is}");
    error.help(help)
}

fn for_missing_global(name: &str) -> String {
    let undeclared = format!(
        "nothing named `{name}` is declared above this line, or among this function's parameters"
    );
    match (name, closest_name(name, &GLOBALS), for_module(name)) {
        _ if REMOVED_GLOBALS.contains(&name) => format!(
            "scripts have no `{name}`, so that a stranger's pack is safe to run and every game can \
                be replayed"
        ),
        ("luamino", ..) => "start the file with `local luamino = require \"luamino\"`".to_owned(),
        ("game", ..) => format!(
            "{undeclared}; a listener gets the game, as in `pack:on(\"start\", function(game) … end)`"
        ),
        (_, _, Some(module)) => format!("{undeclared}; {module}"),
        (_, Some(near), _) => format!("{undeclared}; did you mean `{near}`?"),
        _ => undeclared,
    }
}

fn for_module(name: &str) -> Option<String> {
    let is_module = bundled_files("lib/luamino")
        .iter()
        .any(|(path, _)| path.ends_with(format!("luamino/{name}.lua")) && name != "init");
    is_module
        .then(|| format!("`luamino.{name}` is a module of its own: `require \"luamino.{name}\"`"))
}

/// Builds the error for a Lua error inside the library. It omits the library's variable names,
/// which would mean nothing to the script's author.
pub(super) fn for_library_error(module: &str, message: &str) -> Error {
    if message.contains("stack overflow") {
        return for_lua_error(message, "");
    }
    let without_names = message.split(" (").next().unwrap_or(message);
    Error::new(format!("`{module}` cannot use what it was given: {without_names}"))
        .help("compare the arguments with the library's page of the reference")
}

/// Returns a clearer error if Lua's syntax error `message` is about a non-ASCII character in
/// `source`, as pasted from a web page. Lua shows only its first byte, and many are invisible.
pub(super) fn for_non_ascii(message: &str, source: &str) -> Option<Error> {
    let (_, byte) = message.strip_suffix(">'")?.rsplit_once("near '<\\")?;
    let (position, _) = message.split_once(": ")?;
    let line = position.rsplit_once(':')?.1.parse::<usize>().ok()?.checked_sub(1)?;
    let (column, stray) = find_non_ascii(source.lines().nth(line)?, byte.parse().ok()?)?;

    let (name, help) = match stray {
        '\u{a0}' | '\u{202f}' => ("a no-break space".into(), "replace it with an ordinary space"),
        _ if stray.is_whitespace() => ("a special space".into(), "replace it with an ordinary one"),
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => invisible(),
        _ if is_unprintable(stray) => invisible(),
        '‘'..='‟' => (format!("`{stray}`"), "make curly quotes straight ones"),
        '‐'..='―' | '−' => (format!("`{stray}`"), "write `-`, or `--` for a comment"),
        _ => (format!("`{stray}`"), "outside strings and comments, Lua takes only ASCII"),
    };
    let code = u32::from(stray);
    Some(Error::new(format!("Lua cannot read {name} (U+{code:04X}) in column {column}")).help(help))
}

fn invisible() -> (String, &'static str) {
    ("an invisible character".into(), "delete it, or type the line afresh")
}

/// Finds the first character outside quotes whose first byte is `byte`, and its 1-based column. If
/// there is none, the line is partly in a long string, so this returns the last such character.
fn find_non_ascii(line: &str, byte: u8) -> Option<(usize, char)> {
    let (mut quote, mut is_escaped, mut last) = (None, false, None);
    for ((start, c), column) in line.char_indices().zip(1..) {
        if line.as_bytes()[start] == byte {
            last = Some((column, c));
            if quote.is_none() {
                break;
            }
        }
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if c == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    last
}
