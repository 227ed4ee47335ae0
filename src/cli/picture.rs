//! Paints a table as a whole frame, for a picture or an animation.

use crate::draw::{Arena, Canvas, Effects, Image, Scale, Scene, SeatView};
use crate::replay::RoundResult;
use crate::table::{Observer, Seat, Table};
use crate::versus::round_words;

/// `mods` is the subtitle of a solo game.
pub(super) fn paint<'c, O: Observer>(
    table: &Table<O>,
    effects: fn(&O) -> Option<&Effects>,
    mods: &str,
    canvas: &'c mut Canvas,
) -> &'c Image {
    fn scene<O: Observer>(seat: &Seat<O>, effects: fn(&O) -> Option<&Effects>) -> Scene<'_> {
        Scene { effects: effects(&seat.observer), ..Scene::new(seat.state()) }
    }
    if !table.is_match() {
        return Scene { subtitle: mods, ..scene(table.main(), effects) }.paint(canvas);
    }
    let view = |(index, seat)| {
        let round_result = table.winners().map(|winners| RoundResult::of(index, winners));
        let scene = Scene { is_in_match: true, round_result, ..scene(seat, effects) };
        SeatView { scene, name: &table.names[index], wins: 0 }
    };
    let arena = Arena {
        seats: table.seats.iter().enumerate().map(view).collect(),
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
