//! The debug overlay: what a modder cannot see by playing.

use super::{Canvas, Color, Face, Layout, Rect, Style};
use crate::game::{Falling, LastMove, Phase, State, Trace};
use crate::grid::Spin;

const SPIN_COLORS: [Color; 3] = [Color::GOLD, Color::ACCENT, Color::GOOD];
const MAX_PRINTED: usize = 6;

/// `kick` is the index of the kick that the latest turn used.
pub(crate) fn draw_overlay(
    canvas: &mut Canvas,
    layout: &Layout,
    state: &State,
    trace: &Trace,
    kick: Option<usize>,
) {
    let mut lines = facts(state, trace, kick);
    if let Some(falling) = state.piece {
        for spin in Spin::ALL {
            let outcome = draw_sweep(canvas, layout, state, falling, spin);
            lines.push((format!("{:<7}{outcome}", spin.name()), SPIN_COLORS[spin as usize]));
        }
    }
    let printed = &trace.printed[trace.printed.len().saturating_sub(MAX_PRINTED)..];
    lines.extend(printed.iter().map(|line| (format!("> {line}"), Color::MUTED)));

    let scale = layout.scale;
    let (style, pad) = (Style::new(Face::Mono, scale.px(11), Color::TEXT), scale.px(10));
    let frame = canvas.area().inset(pad, pad);
    let x = layout.right.x.min(frame.right() - scale.px(220)).max(frame.x);
    let height = lines.len() as i32 * style.line_height() + 2 * pad;
    let bottom = layout.right.bottom() + scale.px(5);
    let panel = Rect::new(x, bottom - height, (frame.right() - x).min(scale.px(340)), height);
    canvas.rounded(panel, scale.px(8), Color::WELL.faded(0.88));
    let mut rows = panel.inset(pad, pad);
    for (line, color) in lines {
        canvas.text(&line, rows.cut_top(style.line_height()), style.colored(color));
    }
}

fn facts(state: &State, trace: &Trace, kick: Option<usize>) -> Vec<(String, Color)> {
    let phase = match state.phase {
        Phase::Falling => "falling".to_owned(),
        Phase::Dropping => "dropping".to_owned(),
        Phase::Clearing { ticks_left, .. } => format!("clearing, {ticks_left} left"),
        Phase::Entering { ticks_left } => format!("entry, {ticks_left} left"),
        Phase::Searching { ticks_left } => format!("searching, {ticks_left} left"),
        Phase::Idle => "idle".to_owned(),
        Phase::Over => "over".to_owned(),
    };
    let speed = match state.pace.speed {
        f64::INFINITY => "instant".to_owned(),
        speed => format!("{speed:.2} rows/s"),
    };
    let repeat = state.held.sideways().map(|key| state.held.repeat_in[key.index()].ticks());
    let mut facts = vec![
        ("tick", format!("{} {phase}", state.ticks)),
        ("speed", speed),
        ("repeat", repeat.map_or("-".to_owned(), |ticks| format!("in {ticks}"))),
        ("lua", format!("{} of {}", trace.spent, trace.budget)),
        ("peak", format!("{}, {} KiB", trace.peak, trace.memory_bytes >> 10)),
        ("kick", kick.map_or("-".to_owned(), |kick| (kick + 1).to_string())),
    ];
    facts.extend(state.piece.into_iter().flat_map(|falling| piece_facts(state, falling)));
    facts.into_iter().map(|(label, value)| (format!("{label:<7}{value}"), Color::TEXT)).collect()
}

fn piece_facts(state: &State, falling: Falling) -> [(&'static str, String); 3] {
    let (piece, at) = (&state.rules.pieces[falling.piece], falling.pose.at);
    let facing = &piece.facing_names[falling.pose.facing];
    let last = match falling.last_move {
        LastMove::Fall => "fall",
        LastMove::Shift => "shift",
        LastMove::Turn { .. } => "turn",
    };
    let lock = state.pace.lock_ticks.map_or("at a blocked fall".to_owned(), |ticks| {
        let (used, most) = (falling.resets_used, state.tuning.lock_reset);
        format!("{}/{ticks}, resets {used}/{most}", falling.rest_ticks)
    });
    [
        ("piece", format!("{} {facing} at {},{}", piece.name, at.x + 1, at.y + 1)),
        ("fall", format!("{}%, last move {last}", (falling.fall * 100) >> 32)),
        ("lock", lock),
    ]
}

/// Outlines where a turn would land, dots its forbidden cells, and returns a note of its outcome.
fn draw_sweep(
    canvas: &mut Canvas,
    layout: &Layout,
    state: &State,
    falling: Falling,
    spin: Spin,
) -> String {
    let geometry = state.geometry(falling.piece);
    let Some(turn) = geometry.turn(falling.pose.facing, spin) else { return "-".to_owned() };
    let turned = geometry.turned(state.board.well(), falling.pose, spin);
    let at = turned.map_or(falling.pose.at, |(pose, _)| pose.at);
    let (color, cell) = (SPIN_COLORS[spin as usize], layout.cell);
    // Each spin has its own ring and its own third of a cell, so that none hides another.
    let (stroke, dot) = ((cell / 16).max(1), (cell / 4).max(2));
    let inset = stroke * (1 + 2 * spin as i32);
    for area in geometry.mask(turn.to).cells().map(|cell| layout.cell_area(cell + at)) {
        canvas.outline(area.inset(inset, inset), cell / 8, stroke, color.faded(0.8));
    }
    for area in geometry.forbidden(turn).map(|cell| layout.cell_area(cell + at)) {
        let shift = [dot, -dot, 0][spin as usize] * 2 / 3;
        canvas.rounded(area.centered(dot, dot).moved(shift, 0), dot, color);
    }
    match turned {
        Some((_, kick)) => {
            format!("kick {} ({},{})", kick + 1, turn.kicks[kick].x, turn.kicks[kick].y)
        }
        None => "blocked".to_owned(),
    }
}
