//! The starting conditions that the player, rather than the pack, chooses.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Block, Edition, Handling, Rules, Saved, State, fumen};
use crate::error::Place;
use crate::grid::{Cell, Mask, Picture, Pose};
use crate::{Error, Result};

/// The player's handling, and any given board and queue. The default is an ordinary game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// How held keys behave.
    pub handling: Handling,
    /// A picture of the bottom of the well, in which `.` and `_` are empty. Cells marked `@` place
    /// the first piece of the queue. A fumen string, alone or in a URL, stands for the field of its
    /// first page.
    pub board: String,
    /// The facing of the piece that `@` places.
    pub facing: Option<String>,
    /// The names of the first pieces. The pack deals the rest.
    pub queue: Vec<String>,
    /// The name of the board's file, for error messages.
    pub(crate) board_file: Option<String>,
    /// The values that earlier games saved.
    pub(crate) saved: Saved,
    /// How many other wells are at the table.
    pub(crate) opponents: u8,
    /// Counted from 0.
    pub(crate) team: u8,
}

impl Opening {
    /// Builds the state as it is just before the `start` event.
    pub(crate) fn initial_state(&self, rules: Rc<Rules>) -> Result<State> {
        let mut state = State::new(Rc::clone(&rules), self.handling);
        (state.inherited, state.notes.saved) = (self.saved.clone(), self.saved.clone());
        (state.opponents, state.team) = (self.opponents, self.team);
        if !rules.falling && !self.queue.is_empty() {
            let error = Error::new("a queue is given, but this pack deals no pieces");
            return Err(error.blame_command_line());
        }
        for name in &self.queue {
            let piece = rules.piece_named(name).map_err(|error| {
                let run_together = name.chars().all(|c| rules.piece_named(&c.to_string()).is_ok());
                if run_together { error.help("part the names by spaces") } else { error }
            });
            state.upcoming.push_back(piece.map_err(Error::blame_command_line)?);
        }

        let text = self.picture(&rules)?;
        let picture = Picture::new(&text);
        self.check_marks(&picture, &rules)?;
        self.check_size(&picture, &rules)?;
        let mut placed = Vec::new();
        for (cell, mark) in picture.blocks() {
            match mark {
                '@' => placed.push(cell),
                _ if rules.is_empty_mark(mark) => {}
                _ => state.board.set(cell, Some(Block::loose(rules.kind_marked(mark), 0))),
            }
        }
        if !placed.is_empty() {
            let pose = self.find_pose(&rules, state.upcoming.front().copied(), &Mask::new(placed));
            state.given_pose = Some(pose.map_err(|error| error.in_file(self.file()))?);
        } else if self.facing.is_some() {
            let error = Error::new("a facing is given, but no board places a piece");
            return Err(error
                .help("draw the first piece in the board with `@`")
                .blame_command_line());
        }
        Ok(state)
    }

    /// Returns the board as rows of marks, decoding it if it is a fumen.
    pub(crate) fn picture(&self, rules: &Rules) -> Result<Cow<'_, str>> {
        let decoded = match rules.edition {
            _ if !fumen::is_fumen(&self.board) => return Ok(self.board.as_str().into()),
            Edition::First | Edition::Second => fumen::picture_of_first(&self.board),
            Edition::Third => fumen::picture(&self.board),
        };
        decoded.map(Cow::from).map_err(|error| error.in_file(self.file()))
    }

    fn file(&self) -> String {
        self.board_file.clone().unwrap_or_else(|| "the board".to_owned())
    }

    fn row_error(&self, (number, row): (usize, &str), message: String) -> Error {
        let place = Place { file: self.file(), line: Some((number, row.to_owned())) };
        Error::new(message).help("draw every empty cell as `.`").at(place)
    }

    /// Rejects ambiguous marks, which some people write for an empty cell and others for a block.
    fn check_marks(&self, picture: &Picture<'_>, rules: &Rules) -> Result<()> {
        let is_unclear = |&mark: &char| {
            (matches!(mark, '-' | '0') || mark.is_whitespace()) && !rules.has_mark(mark)
        };
        for row in picture.rows().filter(|_| rules.edition >= Edition::Third) {
            if let Some(mark) = Picture::marks(row.1).find(is_unclear) {
                let mark = if mark.is_whitespace() { "a space" } else { &format!("`{mark}`") };
                let message = format!("this row has {mark}, which is neither empty nor a block");
                return Err(self.row_error(row, message));
            }
        }
        Ok(())
    }

    fn check_size(&self, picture: &Picture<'_>, rules: &Rules) -> Result<()> {
        let (rows, max) = (picture.height(), (rules.height + rules.hidden) as usize);
        if rows > max {
            let error = Error::new(format!(
                "the board has {rows} rows, but the well has {max}, hidden ones included"
            ));
            return Err(error.in_file(self.file()));
        }
        for (number, row) in picture.rows() {
            let cells = Picture::marks(row).count();
            if cells != rules.width as usize {
                let message =
                    format!("this row has {cells} cells, but the well is {} wide", rules.width);
                return Err(self.row_error((number, row), message));
            }
        }
        Ok(())
    }

    fn find_pose(&self, rules: &Rules, first: Option<usize>, drawn: &Mask) -> Result<Pose> {
        let piece = &rules.pieces[first.ok_or_else(|| {
            Error::new("the board places a piece with `@`, but no queue names it")
                .help("name the first piece in the queue")
        })?];
        let names = &piece.facing_names;
        let facings: Vec<usize> = match &self.facing {
            None => std::iter::once(piece.geometry.spawn.facing).chain(0..names.len()).collect(),
            Some(name) => vec![piece.facing_named(name)?],
        };
        let facing = facings
            .into_iter()
            .find(|&facing| piece.geometry.mask(facing).rows == drawn.rows)
            .ok_or_else(|| {
                let facing = self
                    .facing
                    .as_ref()
                    .map_or("any facing".to_owned(), |name| format!("facing `{name}`"));
                Error::new(format!(
                    "the cells marked `@` are not piece `{}` in {facing}",
                    piece.name
                ))
            })?;
        let corner = piece.geometry.mask(facing).corner;
        Ok(Pose { at: Cell { x: drawn.corner.x - corner.x, y: drawn.corner.y - corner.y }, facing })
    }
}
