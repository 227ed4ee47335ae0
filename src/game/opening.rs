//! How a game starts, where that is not up to the pack.

use std::rc::Rc;

use super::{Block, Handling, Rules, Saved, State, fumen};
use crate::error::Place;
use crate::grid::{Cell, Mask, Picture, Pose};
use crate::{Error, Result};

/// The player's handling, and any given board and queue. The default is an ordinary game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// How held keys behave.
    pub handling: Handling,
    /// A picture of the bottom of the well. Cells marked `@` place the first piece of the queue.
    /// A fumen string, alone or in a URL, stands for the field of its first page.
    pub board: String,
    /// The facing of the piece that `@` places.
    pub facing: Option<String>,
    /// The names of the first pieces. The pack deals the rest.
    pub queue: Vec<String>,
    /// What to call the board in an error.
    pub(crate) board_file: Option<String>,
    /// What earlier games left for this one.
    pub(crate) saved: Saved,
}

impl Opening {
    /// The state before the `start` event.
    pub(crate) fn lay_out(&self, rules: Rc<Rules>) -> Result<State> {
        let mut state = State::new(Rc::clone(&rules), self.handling);
        (state.inherited, state.notes.saved) = (self.saved.clone(), self.saved.clone());
        for name in &self.queue {
            let piece = rules.piece_named(name).map_err(|error| {
                let run_together = name.chars().all(|c| rules.piece_named(&c.to_string()).is_ok());
                if run_together { error.help("part the names by spaces") } else { error }
            });
            state.given.push_back(piece.map_err(Error::blame_command_line)?);
        }

        let decoded = fumen::is_fumen(&self.board).then(|| fumen::picture(&self.board));
        let decoded = decoded.transpose().map_err(|error| error.in_file(self.file()))?;
        let picture = Picture::new(decoded.as_ref().unwrap_or(&self.board));
        self.check_size(&picture, &rules)?;
        let mut placed = Vec::new();
        for (cell, mark) in picture.blocks() {
            match mark {
                '@' => placed.push(cell),
                _ => state.board.set(cell, Some(Block::loose(rules.kind_marked(mark), 0))),
            }
        }
        if !placed.is_empty() {
            let pose = self.find_pose(&rules, state.given.front().copied(), &Mask::new(placed));
            state.given_pose = Some(pose.map_err(|error| error.in_file(self.file()))?);
        } else if self.facing.is_some() {
            let error = Error::new("a facing is given, but no board places a piece");
            return Err(error
                .help("draw the first piece in the board with `@`")
                .blame_command_line());
        }
        Ok(state)
    }

    fn file(&self) -> String {
        self.board_file.clone().unwrap_or_else(|| "the board".to_owned())
    }

    fn check_size(&self, picture: &Picture<'_>, rules: &Rules) -> Result<()> {
        let (rows, most) = (picture.height(), (rules.height + rules.hidden) as usize);
        if rows > most {
            let error = Error::new(format!(
                "the board has {rows} rows, but the well has {most}, hidden ones included"
            ));
            return Err(error.in_file(self.file()));
        }
        for (number, row) in picture.rows() {
            let cells = Picture::marks(row).count();
            if cells != rules.width as usize {
                let error = Error::new(format!(
                    "this row has {cells} cells, but the well is {} wide",
                    rules.width
                ));
                let place = Place { file: self.file(), line: Some((number, row.to_owned())) };
                return Err(error.help("draw every empty cell as `.`").at(place));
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
