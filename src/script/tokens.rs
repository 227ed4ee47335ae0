//! Splits Lua source into tokens, for the warnings and the places that are found by reading it.

use std::ops::Range;

use super::sources::SourceFile;
use crate::work;

/// The limit on the steps of a path such as `pack.pieces.T.shape`.
const MAX_STEPS: usize = 8;
const LONG_SYMBOLS: [&str; 6] = ["...", "..", "==", "~=", "<=", ">="];

/// A file's tokens. Every method takes any index, and finds nothing at one that is out of range.
pub(super) struct Tokens<'a> {
    pub file: &'a SourceFile,
    /// The name of the variable that holds the pack.
    pub pack: &'a str,
    list: Vec<Token<'a>>,
}

struct Token<'a> {
    /// A string's is without its quotes.
    text: &'a str,
    is_string: bool,
    line: usize,
    /// The index of the token that closes this bracket or block, or else its own.
    close: usize,
    /// The index of the bracket or block that it is in.
    parent: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        work::add(50 * file.text.len() as u64);
        let (mut rest, mut line) = (file.text.as_str(), 1);
        let (mut list, mut open) = (Vec::<Token<'_>>::new(), Vec::new());
        while !rest.is_empty() {
            let (length, string) = measure(rest);
            let (written, at) = (&rest[..length], list.len());
            if !written.starts_with("--") && !written.trim().is_empty() {
                let (text, is_string) = (string.unwrap_or(written), string.is_some());
                let parent = open.last().copied().unwrap_or(usize::MAX);
                list.push(Token { text, is_string, line, close: at, parent });
                match written {
                    "(" | "[" | "{" | "function" | "do" | "if" | "repeat" => open.push(at),
                    ")" | "]" | "}" | "end" | "until" if open.pop().is_some() => {
                        list[parent].close = at;
                    }
                    _ => {}
                }
            }
            line += written.matches('\n').count();
            rest = &rest[length..];
        }
        let tokens = Self { file, pack: "pack", list };
        Self { pack: tokens.name_of_pack().unwrap_or("pack"), ..tokens }
    }

    fn name_of_pack(&self) -> Option<&'a str> {
        self.indices().find_map(|at| match self.code(at) {
            "extend" | "pack" if self.follows(at, &["=", "luamino", "."]) => {
                self.word(at.wrapping_sub(4))
            }
            "(" if self.follows(at, &["return", "function"]) && self.is_at_top(at - 1) => {
                self.word(at + 1)
            }
            _ => None,
        })
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// Returns a token's text, or `""` for a string.
    pub fn code(&self, at: usize) -> &'a str {
        self.list.get(at).filter(|token| !token.is_string).map_or("", |token| token.text)
    }

    /// Returns the [`code`](Self::code) of the token before this one.
    pub fn before(&self, at: usize) -> &'a str {
        self.code(at.wrapping_sub(1))
    }

    /// Returns whether the tokens just before this one are `codes`.
    pub fn follows(&self, at: usize, codes: &[&str]) -> bool {
        (1..).zip(codes.iter().rev()).all(|(back, &code)| self.code(at.wrapping_sub(back)) == code)
    }

    /// Returns a name or a keyword.
    pub fn word(&self, at: usize) -> Option<&'a str> {
        Some(self.code(at)).filter(|it| it.starts_with(|c: char| c.is_alphabetic() || c == '_'))
    }

    /// Returns a string's value, unless it has an escape.
    pub fn string(&self, at: usize) -> Option<&'a str> {
        let token = self.list.get(at).filter(|token| token.is_string)?;
        Some(token.text).filter(|text| !text.contains('\\'))
    }

    pub fn line(&self, at: usize) -> usize {
        self.list.get(at).map_or(0, |token| token.line)
    }

    /// Returns the index after a token, or after the bracket or block that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.list.get(at).map_or(self.list.len(), |token| token.close + 1)
    }

    /// Returns the index of the bracket or block that a token is in.
    pub fn parent(&self, at: usize) -> usize {
        self.list.get(at).map_or(usize::MAX, |token| token.parent)
    }

    fn is_at_top(&self, at: usize) -> bool {
        self.parent(at) == usize::MAX
    }

    /// Iterates over the tokens in `range`, except those inside its brackets and blocks.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(range.start), |&at| Some(self.after(at)));
        all.take_while(move |&at| at < range.end.min(self.list.len()))
    }

    /// Returns the arguments or the parameters that start at a token, if any do.
    pub fn arguments(&self, at: usize) -> Option<Vec<Range<usize>>> {
        let end = self.after(at);
        if self.code(at) != "(" {
            let is_argument = self.code(at) == "{" || self.list.get(at)?.is_string;
            return is_argument.then(|| Vec::from_iter(Some(at..end)));
        }
        let mut start = at + 1;
        let ends = self.outermost(start..end).filter(|&it| matches!(self.code(it), "," | ")"));
        let arguments = ends.map(|end| std::mem::replace(&mut start, end + 1)..end);
        Some(arguments.filter(|argument| !argument.is_empty()).collect())
    }

    /// Returns the index of the `(` of the `function` at a token.
    pub fn parameters(&self, at: usize) -> usize {
        (at..at + 2 * MAX_STEPS).find(|&it| self.code(it) == "(").unwrap_or(at)
    }

    /// Returns the path, such as `["well", "width"]`, of the pack's field that the `=` or the
    /// `function` at a token sets.
    pub fn field_set(&self, at: usize) -> Option<Vec<&'a str>> {
        let mut path = match self.code(at) {
            "=" => self.path_before(at),
            "function" if self.code(at + 1) != "(" => self.path_before(self.parameters(at)),
            _ => return None,
        };
        let mut table = self.parent(at);
        while self.code(table) == "{" && path.len() < MAX_STEPS {
            let start = table - usize::from(self.before(table) == "(");
            let is_assigned = self.before(start) == "=";
            let outer = match is_assigned {
                true => self.path_before(start - 1),
                false => vec![self.before(start)],
            };
            path.splice(..0, outer);
            table = if is_assigned { self.parent(start) } else { usize::MAX };
        }
        match path[..] {
            [root, _, ..] if root == self.pack || root == "pack" => Some(path.split_off(1)),
            ["pieces", _, ..] => Some(path),
            _ => None,
        }
    }

    /// Returns the steps of the path that ends just before a token. An unknown start is `""`.
    fn path_before(&self, mut end: usize) -> Vec<&'a str> {
        let mut path = Vec::new();
        while path.len() < MAX_STEPS {
            let key = self.string(end.wrapping_sub(2)).filter(|_| self.before(end) == "]");
            let step = key.or(self.word(end.wrapping_sub(1)));
            path.insert(0, step.unwrap_or_default());
            end = end.wrapping_sub(if key.is_some() { 3 } else { 1 });
            match self.before(end) {
                "{" | "," => break,
                _ if key.is_some() => {}
                "." | ":" if step.is_some() => end -= 1,
                _ => break,
            }
        }
        path
    }
}

/// Returns the length of the token, comment or space that `text` starts with, and a string's text.
fn measure(text: &str) -> (usize, Option<&str>) {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let up_to = |end: Option<usize>| (end.unwrap_or(text.len()), None);
    match text.chars().next().unwrap_or_default() {
        '-' if text.starts_with("--") => match long_string(&text[2..]) {
            Some((length, _)) => (length + 2, None),
            None => up_to(text.find('\n')),
        },
        '[' if let Some((length, string)) = long_string(text) => (length, Some(string)),
        quote @ ('"' | '\'') => {
            let mut is_escaped = false;
            let end = text[1..].find(|c| {
                let is_end = c == quote && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_end
            });
            end.map_or(up_to(None), |end| (end + 2, Some(&text[1..=end])))
        }
        '0'..='9' => up_to(text.find(|c| !is_in_word(c) && c != '.')),
        first if is_in_word(first) => up_to(text.find(|c| !is_in_word(c))),
        first => {
            let symbol = LONG_SYMBOLS.iter().find(|symbol| text.starts_with(*symbol));
            (symbol.map_or(first.len_utf8(), |symbol| symbol.len()), None)
        }
    }
}

/// Reads a string such as `[[…]]` or `[=[…]=]`. One that is never closed runs to the end.
fn long_string(text: &str) -> Option<(usize, &str)> {
    let level = text.strip_prefix('[')?.find(|c| c != '=')?;
    let inside = text[1 + level..].strip_prefix('[')?;
    let end = inside.find(&format!("]{}]", "=".repeat(level)));
    Some(end.map_or((text.len(), inside), |end| (end + 2 * (level + 2), &inside[..end])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::sources::Author;

    fn file(text: &str) -> SourceFile {
        SourceFile { name: String::new(), text: text.into(), author: Author::User, script: 0 }
    }

    #[test]
    fn comments_and_strings_hide_the_code_in_them() {
        let file = file("a --[[ end\n]] '--\\'' -- b\n[=[ ]] ]=] '' ~= 1.5 é");
        let tokens = Tokens::new(&file);
        let read = tokens.indices().map(|at| (tokens.line(at), tokens.code(at), tokens.string(at)));
        assert_eq!(
            Vec::from_iter(read),
            [
                (1, "a", None),
                (2, "", None),
                (3, "", Some(" ]] ")),
                (3, "", Some("")),
                (3, "~=", None),
                (3, "1.5", None),
                (3, "é", None),
            ]
        );
    }

    #[test]
    fn a_field_is_found_however_it_is_set() {
        let file = file(
            "local mine = luamino.pack { well = { width = 4 }, pieces = { ['a b'] = {} } }
             local level = 1  run.level = 2  game:change { hold = true }
             mine.pieces['T'].shape = '#'  function mine.match.out() end",
        );
        let tokens = Tokens::new(&file);
        let paths = tokens.indices().filter_map(|at| Some(tokens.field_set(at)?.join(".")));
        assert_eq!(
            Vec::from_iter(paths),
            ["well", "well.width", "pieces", "pieces.a b", "pieces.T.shape", "match.out"]
        );
    }

    #[test]
    fn text_that_is_not_lua_is_read_to_its_end() {
        for text in ["= ) end ] =", "( { function", "'open", "[[open", "--[==[", "[", "'a'] = {"] {
            let file = file(text);
            let tokens = Tokens::new(&file);
            assert!(tokens.indices().all(|at| tokens.field_set(at).is_none()), "{text}");
            assert!(tokens.outermost(0..usize::MAX).count() <= text.len());
        }
    }
}
