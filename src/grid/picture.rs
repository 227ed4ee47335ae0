//! Cells drawn as text.

use super::Cell;

/// Rows of text, top row first, in which `.` is empty and any other character is a block.
pub(crate) struct Picture<'a> {
    /// The text from the first row to the last.
    text: &'a str,
    /// How many blank lines came before it.
    skipped: usize,
}

impl<'a> Picture<'a> {
    pub fn new(text: &'a str) -> Self {
        let blank = &text[..text.len() - text.trim_start().len()];
        Self { text: text.trim(), skipped: blank.matches('\n').count() }
    }

    /// The rows from the top down, each with its line's number in the text.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        (self.skipped + 1..).zip(self.text.lines().map(str::trim))
    }

    /// The characters of a row that each stand for a cell: accents and emoji styles go with the
    /// character before them.
    pub fn marks(row: &str) -> impl Iterator<Item = char> + '_ {
        row.chars().filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}'))
    }

    pub fn width(&self) -> usize {
        self.rows().map(|(_, row)| Self::marks(row).count()).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows().count()
    }

    /// The blocks and their marks in reading order, counted from the bottom-left corner.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, char)> + use<'a> {
        let rows = (0..self.height() as i32).rev().zip(self.rows());
        rows.flat_map(|(y, (_, row))| {
            (0..).zip(Self::marks(row)).map(move |(x, mark)| (Cell { x, y }, mark))
        })
        .filter(|&(_, mark)| mark != '.')
    }
}
