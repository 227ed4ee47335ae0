//! Paints a table as a whole frame, for a picture or an animation.

use crate::draw::{Arena, Canvas, Effects, Image, Scale, Scene, SeatView};
use crate::replay::RoundResult;
use crate::table::{Observer, Table};
use crate::versus::round_words;

/// `effects` gives each seat's, and `mods` is the subtitle of a solo game.
pub(super) fn paint<'a, 'c, O: Observer>(
    table: &'a Table<O>,
    effects: impl Fn(usize) -> Option<&'a Effects>,
    mods: &str,
    canvas: &'c mut Canvas,
) -> &'c Image {
    let scene =
        |seat: usize| Scene { effects: effects(seat), ..Scene::new(table.seats[seat].state()) };
    if !table.is_match() {
        return Scene { subtitle: mods, ..scene(0) }.paint(canvas);
    }
    let view = |index| {
        let round_result = table.winners().map(|winners| RoundResult::of(index, winners));
        let scene = Scene { is_in_match: true, round_result, ..scene(index) };
        SeatView { scene, name: &table.names[index], wins: 0 }
    };
    let arena = Arena {
        seats: (0..table.seats.len()).map(view).collect(),
        featured: Vec::from_iter(table.own_seat),
        first_to: 0,
        verdict: round_words(table),
    };
    let area = canvas.area();
    canvas.begin();
    arena.draw(canvas, area, Scale::fitting(area, 0.85));
    canvas.paint();
    canvas.image()
}
