//! The pointer, in cells of the well and of the areas beside it.

use std::ops::RangeInclusive;

use super::{Flow, Game, GameEvent, Rules, State};
use crate::grid::Cell;
use crate::text::suggest;
use crate::{Error, Result};

/// A grid beside the well, from a pack's `areas`.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub name: String,
    pub label: String,
    pub width: i32,
    pub height: i32,
}

/// The well as 0, or one of [`Rules::areas`] counted from 1.
pub(crate) type AreaId = u8;

pub(crate) const WELL: AreaId = 0;

impl Area {
    pub const MAX: usize = 8;
    pub const WELL_NAME: &str = "well";
}

/// A cell of the well or of an area. While a mark rides, it may lie outside that.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct AreaCell {
    pub area: AreaId,
    x: i8,
    y: i8,
}

impl AreaCell {
    /// The 0-based coordinates that an input can have: the largest grid, and a picture's side.
    pub const XS: RangeInclusive<i32> = -16..=63;
    pub const YS: RangeInclusive<i32> = -16..=127;

    pub fn new(area: AreaId, Cell { x, y }: Cell) -> Option<Self> {
        let is_in_range = Self::XS.contains(&x) && Self::YS.contains(&y);
        is_in_range.then_some(Self { area, x: x as i8, y: y as i8 })
    }

    pub fn cell(self) -> Cell {
        Cell { x: self.x.into(), y: self.y.into() }
    }
}

/// What a mouse, a pen or a finger does. Make one with a move word, such as `tap:well:3:1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerInput(pub(crate) PointerAction);

/// A cell of `None` is outside the well and every area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointerAction {
    Press(Option<AreaCell>),
    Move(Option<AreaCell>),
    Release,
    /// A release with no cell.
    Cancel,
}

/// The pointer as scripts were last told of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub is_down: bool,
    pub at: Option<AreaCell>,
}

impl Rules {
    pub fn area_ids(&self) -> RangeInclusive<AreaId> {
        WELL..=self.areas.len() as AreaId
    }

    pub fn area(&self, id: AreaId) -> Option<&Area> {
        self.areas.get(usize::from(id).checked_sub(1)?)
    }

    pub fn area_name(&self, id: AreaId) -> &str {
        self.area(id).map_or(Area::WELL_NAME, |area| &area.name)
    }

    /// Returns the columns and the rows of an area, or of the well with its hidden rows.
    pub fn area_size(&self, id: AreaId) -> (i32, i32) {
        self.area(id).map_or((self.width, self.height + self.hidden), |it| (it.width, it.height))
    }

    pub fn area_named(&self, name: &str) -> Result<AreaId> {
        self.area_ids().find(|&id| self.area_name(id) == name).ok_or_else(|| {
            let known = self.area_ids().map(|id| self.area_name(id));
            Error::new(format!("there is no area `{name}`")).help(suggest(name, known))
        })
    }
}

impl State {
    /// Returns the pointer as it would be after `action`.
    pub fn pointer_after(&self, action: PointerAction) -> Pointer {
        let reported = |at: Option<AreaCell>| at.filter(|&at| self.reports(at));
        let now = self.pointer;
        match action {
            PointerAction::Press(at) if reported(at).is_none() && !self.tuning.takes_pointer => now,
            PointerAction::Press(at) => Pointer { is_down: true, at: reported(at) },
            PointerAction::Move(at) => Pointer { at: reported(at), ..now },
            PointerAction::Release => Pointer { is_down: false, ..now },
            PointerAction::Cancel if now.is_down => Pointer::default(),
            PointerAction::Cancel => now,
        }
    }

    /// Returns whether scripts are told of this cell, instead of that the pointer is outside.
    fn reports(&self, at: AreaCell) -> bool {
        let (Cell { x, y }, (width, height)) = (at.cell(), self.rules.area_size(at.area));
        let lowest = -i32::from(at.area == WELL && self.tuning.rise > 0.0);
        let is_inside = (0..width).contains(&x) && (lowest..height).contains(&y);
        self.rules.area_ids().contains(&at.area)
            && (at.area != WELL || self.tuning.takes_pointer)
            && (is_inside || self.notes.riding_mark().is_some())
    }
}

impl Game {
    pub(crate) fn listens_to_pointer(&self) -> bool {
        self.interests.has(GameEvent::Pointer { phase: "", at: None })
    }

    pub(crate) fn is_played_by_pointer(&self) -> bool {
        !self.rules().falling && self.listens_to_pointer()
    }

    pub(super) fn handle_pointer(&mut self, action: PointerAction) -> Flow {
        let (before, after) = (self.state.pointer, self.state.pointer_after(action));
        self.state.pointer = after;
        let phase = match (before.is_down, after.is_down) {
            _ if before == after => return Ok(()),
            (false, true) => "press",
            (true, true) => "drag",
            (true, false) => "release",
            (false, false) => "hover",
        };
        self.fire(GameEvent::Pointer { phase, at: after.at })
    }
}
