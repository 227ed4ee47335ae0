//! The methods that read and edit the well.

use super::method::{Method, MethodCall};
use crate::Result;
use crate::game::Block;
use crate::game::Edition::{First, Second, Third};
use crate::grid::{Cell, Picture};
use crate::lint::Lint;
use crate::script::sandbox::arguments::{cell, coordinate, whole};
use crate::script::sandbox::{Argument, Data};

const MAX_WAIT_TICKS: i64 = 1_000_000;

pub(super) const METHODS: &[Method] = &[
    Method::always_available("get(x, y)", First, get),
    Method::always_available("full_rows()", First, |it| {
        it.reply(&Data::Rows(&it.state.board.well().full_rows()))
    }),
    Method::rearranging("set(x, y, name, tick, serial)", First, set),
    Method::rearranging("swap(x1, y1, x2, y2)", Third, swap),
    Method::rearranging("push_row(row)", First, push_row),
    Method::rearranging("remove_row(y)", First, remove_row),
    Method::rearranging("clear()", Second, |it| {
        it.state.defer_clear();
        it.sandbox.spend(100)
    }),
    Method::editing("wait(ticks)", Second, |it| {
        let ticks = it.whole(2, "the ticks", 1..=MAX_WAIT_TICKS)?;
        it.state.search_again_in(ticks as u32)
    }),
];

fn get(it: &mut MethodCall<'_>) -> Result<()> {
    let (cell, state, call) = (cell(it.call, it.name)?, &it.state, it.call);
    match state.board.get(cell) {
        Some(Block { kind, tick, serial }) => {
            call.reply(&Data::Text(&state.rules.kind(kind).name));
            call.reply(&Data::Integer(tick));
            if serial > 0 && state.rules.edition > First {
                call.reply(&Data::Integer(serial.into()));
            }
        }
        None if state.board.well().contains(cell) => call.reply(&Data::Nil),
        None => call.reply(&Data::Text("wall")),
    }
    Ok(())
}

fn inside_the_well(it: &MethodCall<'_>, cell: Cell) -> Result<Cell> {
    let well = it.state.board.well();
    if well.contains(cell) {
        return Ok(cell);
    }
    let error = it.error(format!("{{{}, {}}} is outside the well", cell.x + 1, cell.y + 1));
    let (width, height) = (well.width(), well.height());
    Err(error.help(format!("x goes from 1 to {width}, and y from 1 to {height}")))
}

fn swap(it: &mut MethodCall<'_>) -> Result<()> {
    let axis = |index, what| whole(it.call.argument(index), it.name, what).map(coordinate);
    let first = inside_the_well(it, Cell { x: axis(2, "x1")?, y: axis(3, "y1")? })?;
    let second = inside_the_well(it, Cell { x: axis(4, "x2")?, y: axis(5, "y2")? })?;
    it.state.swap(first, second);
    it.sandbox.spend(10)
}

fn set(it: &mut MethodCall<'_>) -> Result<()> {
    let cell = inside_the_well(it, cell(it.call, it.name)?)?;
    if matches!(it.call.argument(4), Argument::Nil | Argument::Boolean(false)) {
        if it.state.is_row_clearing(cell.y) {
            let message =
                "emptying a cell in a `lock` listener does not keep its row from clearing";
            it.sandbox.warn(Lint::EditAfterClear.warning(message).help(
                "the clear was found before the event; edit the well in `find_clear`, and then \
                    return what the old `find_clear` does",
            ));
        }
        it.state.set(cell, None);
        return Ok(());
    }
    let (name, rules) = (it.text(4, "the block's name")?, &it.state.rules);
    let kind = rules.block_named(&name).map_err(|error| it.explain(error))?;
    let tick = match it.call.argument(5) {
        Argument::Nil => it.state.ticks as i64,
        tick => whole(tick, it.name, "the tick")?,
    };
    let serial = if it.is_nil(6) || rules.edition == First { 0 } else { serial(it) };
    it.state.set(cell, Some(Block { kind, tick, serial }));
    Ok(())
}

/// Reads the serial. An invalid one only warns, since the first edition ignored this argument.
fn serial(it: &MethodCall<'_>) -> u32 {
    match it.whole(6, "the serial", 1..=u32::MAX.into()) {
        Ok(serial) => serial as u32,
        Err(error) => {
            it.sandbox.warn(Lint::BadSerial.of(error).help("the block gets none"));
            0
        }
    }
}

fn push_row(it: &mut MethodCall<'_>) -> Result<()> {
    it.sandbox.spend(500)?;
    let (picture, rules) = (it.text(2, "the row")?, &it.state.rules);
    let row: Vec<_> = Picture::marks(picture.trim())
        .map(|mark| (mark != '.').then(|| rules.kind_marked(mark)))
        .collect();
    if row.len() != rules.width as usize {
        let (cells, width) = (row.len(), rules.width);
        let error = it.error(format!("the row has {cells} cells, but the well is {width} wide"));
        return Err(error
            .help("build the row from `game.width`, since the player can choose the well's size"));
    }
    it.state.push_row(&row);
    Ok(())
}

fn remove_row(it: &mut MethodCall<'_>) -> Result<()> {
    it.sandbox.spend(500)?;
    let (y, height) = (whole(it.call.argument(2), it.name, "y")?, it.state.board.well().height());
    if !(1..=height.into()).contains(&y) {
        return Err(it.wrong(2, "y", &format!("from 1 to {height}")));
    }
    it.state.remove_row(y as i32 - 1);
    Ok(())
}
