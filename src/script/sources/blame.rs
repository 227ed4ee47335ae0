//! Points an error at a file and a line.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::{Author, FileId, SourceFile, Sources, Volume};
use crate::error::{Place, Problem};
use crate::script::tokens::Tokens;
use crate::text::{has_word, shortened};
use crate::{Error, work};

const MAX_BYTES_TOKENIZED: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(in crate::script) struct CodeLine<'a> {
    /// The file's name in Lua's messages.
    pub file: &'a str,
    pub number: usize,
    /// The line, without its comment.
    pub code: &'a str,
}

impl Sources {
    /// Returns the place of a line in the file that Lua calls `name`. Returns `None` for the
    /// library's files, which authors cannot fix.
    pub fn place(&self, name: &str, line: usize) -> Option<Place> {
        let (id, file) = self.named(name).find(|(_, file)| file.author != Author::Library)?;
        work::add(file.text.len() as u64);
        let text = file.text.lines().nth(line.checked_sub(1)?).unwrap_or_default();
        Some(Place { line: Some((line, shortened(text, 200))), ..self.file_place(id) })
    }

    pub fn author_of(&self, name: &str) -> Option<Author> {
        self.named(name).next().map(|(_, file)| file.author)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).zip(&self.bundle.files).filter(move |(_, file)| file.name == name)
    }

    pub fn file_place(&self, file: FileId) -> Place {
        let on_disk =
            self.locations.get(file as usize).filter(|location| location.volume == Volume::Disk);
        let name = || self.file(file).map(|file| file.name.clone()).unwrap_or_default();
        Place {
            file: on_disk.map_or_else(name, |location| location.path.display().to_string()),
            line: None,
        }
    }

    /// Replaces each file's short name with its path.
    pub fn with_paths(&self, error: Error) -> Error {
        let with_path = |place: Place| {
            let path = self.named(&place.file).next().map(|(id, _)| self.file_place(id).file);
            Place { file: path.unwrap_or(place.file), line: place.line }
        };
        error.map_problems(|problem| Problem { place: problem.place.map(with_path), ..problem })
    }

    /// The place for an error that names no script: the user's own scripts, or else all of them.
    pub fn fallback_place(&self) -> Place {
        let bundle = &self.bundle;
        let any_users = bundle.scripts().any(|file| bundle.is_users(file));
        let suspects = bundle.scripts().filter(|&file| !any_users || bundle.is_users(file));
        let names = Vec::from_iter(suspects.map(|file| self.file_place(file).file));
        Place { file: names.join(" or "), line: None }
    }

    /// Sets the places of errors in a pack's fields. A table does not record where it was written,
    /// so the line is found in the text: the only one with the unknown name, or else the one that
    /// sets the field, or else the only one that names it.
    pub fn place_fields(&self, error: Error) -> Error {
        error.map_problems(|problem| {
            let (path, unknown) = subject_of(&problem.message);
            let name = path.get(usize::from(is_in_a_collection(&path)));
            let place = (problem.place.clone())
                .or_else(|| self.only_line_with(unknown?))
                .or_else(|| self.line_setting(&[&path[..], unknown.as_slice()].concat()))
                .or_else(|| self.only_line_with(name?));
            Problem { place: Some(place.unwrap_or_else(|| self.fallback_place())), ..problem }
        })
    }

    /// Places an error that starts with a field's path at the user's line that sets it, if any does.
    pub fn blame_field(&self, error: Error) -> Error {
        let place = self.line_setting(&subject_of(&error.problems()[0].message).0);
        place.into_iter().fold(error, Error::at)
    }

    /// Returns the user's last line among those that come nearest to setting a field of the pack.
    pub fn line_setting(&self, path: &[&str]) -> Option<Place> {
        let mut best = None;
        for tokens in self.users_files().filter(|_| self.is_short()).map(Tokens::new) {
            for (at, set) in tokens.indices().filter_map(|at| Some((at, tokens.field_set(at)?))) {
                let shared = set.iter().zip(path).take_while(|(a, b)| a == b).count();
                let nearness = (shared, Reverse(set.len()));
                if shared == set.len().min(path.len())
                    && shared > usize::from(is_in_a_collection(path))
                    && best.is_none_or(|(best, _, _)| nearness >= best)
                {
                    best = Some((nearness, tokens.file, tokens.line(at)));
                }
            }
        }
        best.and_then(|(_, file, line)| self.place(&file.name, line))
    }

    /// Returns the tokens of every file, or none if they would take too much memory.
    pub fn tokens(&self) -> Vec<Tokens<'_>> {
        self.bundle.files.iter().filter(|_| self.is_short()).map(Tokens::new).collect()
    }

    fn is_short(&self) -> bool {
        self.bundle.files.iter().map(|file| file.text.len()).sum::<usize>() <= MAX_BYTES_TOKENIZED
    }

    pub fn only_line_with(&self, word: &str) -> Option<Place> {
        let mut found = self.user_code().filter(|line| has_word(line.code, word));
        match (found.next(), found.next()) {
            (Some(line), None) => self.place(line.file, line.number),
            _ => None,
        }
    }

    /// Iterates over the lines of the user's own files.
    pub fn user_code(&self) -> impl Iterator<Item = CodeLine<'_>> {
        self.users_files().flat_map(|file| code_of(file, 1))
    }

    /// Iterates over `lines` of the user's file `name`.
    pub fn user_code_in(
        &self,
        name: &str,
        lines: &RangeInclusive<usize>,
    ) -> impl Iterator<Item = CodeLine<'_>> {
        let (file, last) = (self.users_files().find(|file| file.name == name), *lines.end());
        let from_first = file.map(|file| code_of(file, *lines.start()));
        from_first.into_iter().flatten().take_while(move |line| line.number <= last)
    }

    fn users_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.bundle.files.iter().filter(|file| file.author == Author::User)
    }
}

fn code_of(file: &SourceFile, first: usize) -> impl Iterator<Item = CodeLine<'_>> {
    work::add(10 * first as u64);
    (1..).zip(file.text.lines()).skip(first.saturating_sub(1)).map(|(number, line)| {
        work::add(20 + 10 * line.len() as u64);
        CodeLine { file: &file.name, number, code: line.split("--").next().unwrap_or(line) }
    })
}

/// Returns the path and the unknown name in a message such as
/// ``pieces.T.color: there is no colour `purpel` ``.
fn subject_of(message: &str) -> (Vec<&str>, Option<&str>) {
    let (path, rest) = message.split_once(": ").unwrap_or(("", message));
    let is_about_a_name = rest.starts_with("there is no") || rest.starts_with('`');
    let unknown = rest.split('`').nth(1).filter(|name| is_about_a_name && !name.is_empty());
    (path.split(['.', '[']).filter(|step| !step.is_empty()).collect(), unknown)
}

/// Returns whether a path leads to one piece or block, which its second step names.
fn is_in_a_collection(path: &[&str]) -> bool {
    matches!(path, ["pieces" | "blocks", _, ..])
}
