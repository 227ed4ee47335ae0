//! Measures a pack's points and speeds for its sheet.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::compact::CompactCollect;
use crate::draw::sheet::RotationSheet;
use crate::game::{Kind, Opening, Probe};
use crate::script::{Echo, Pack};
use crate::work::Budget;

/// At least `MIN_LEVELS` are plotted, and up to `MAX_LEVELS` for a speed that rises in steps.
const MIN_LEVELS: usize = 30;
const MAX_LEVELS: i64 = 1000;

/// Builds the sheet of a pack, showing the pieces with these indices.
pub(crate) fn sheet_of(pack: &Pack, pieces: Vec<usize>) -> Result<RotationSheet<'_>> {
    let curves = || Ok((scores(pack)?, cell_scores(pack)?, speeds(pack)?));
    let (scores, cell_scores, speeds) = match pack.rules.falling {
        true => curves().map_err(|error| pack.with_paths(error))?,
        false => Default::default(),
    };
    let mods = pack.bundle.script_names().split_off(1);
    Ok(RotationSheet { rules: &pack.rules, mods, pieces, scores, cell_scores, speeds })
}

fn probe(pack: &Pack) -> Result<Probe> {
    let game = pack.bundle.load(&pack.setup, Echo::Quiet)?.start(&Opening::default())?;
    game.check().map(|()| Probe::new(game))
}

/// Returns the points for each number of lines, each in a fresh game to avoid combos.
fn scores(pack: &Pack) -> Result<Vec<i64>> {
    (0..=probe(pack)?.max_lines()).map(|lines| probe(pack)?.score(lines)).collect()
}

/// If full rows do not clear, returns the sizes and points of the smallest one-kind clears.
fn cell_scores(pack: &Pack) -> Result<Vec<(usize, i64)>> {
    const MAX_KINDS: usize = 8;
    const MAX_GROUP_SIZE: i32 = 16;
    const MAX_BARS: usize = 10;
    let mut probe = probe(pack)?;
    if probe.clears_rows() {
        return Ok(Vec::new());
    }
    let paints = pack.rules.pieces.iter().flat_map(|piece| &piece.paint);
    let kinds: BTreeSet<Kind> = paints.flatten().copied().compact_collect();
    let budget = Budget::of_billions(2);
    let scores_of = |kind| {
        let mut scores = BTreeMap::new();
        // Rows of two blocks make squares and columns, which full-width rows do not.
        let groups =
            [pack.rules.width, 2].map(|across| (1..=MAX_GROUP_SIZE).map(move |n| (n, across)));
        for (count, across) in groups.into_iter().flatten().take_while(|_| !budget.is_spent()) {
            // Ignore errors here: `luamino check` reports them.
            if let Ok((cells @ 1.., points)) = probe.score_group(kind, count, across) {
                scores.entry(cells).or_insert(points);
            }
        }
        Vec::from_iter(scores.into_iter().take(MAX_BARS))
    };
    let mut found = kinds.into_iter().take(MAX_KINDS).map(scores_of);
    Ok(found.find(|scores| !scores.is_empty()).unwrap_or_default())
}

/// Returns the speed by level: the first levels if each has its own speed, and else all up to the
/// last change.
fn speeds(pack: &Pack) -> Result<Vec<(i64, f64)>> {
    let (mut probe, start) = (probe(pack)?, pack.rules.start_level);
    let mut speeds = vec![(start, probe.pace_at(start)?.speed)];
    // Stop at an error: `luamino check` reports it.
    speeds.extend(
        (start + 1..start + MAX_LEVELS)
            .map_while(|level| Some((level, probe.pace_at(level).ok()?.speed))),
    );
    let changes: Vec<usize> =
        (1..speeds.len()).filter(|&index| speeds[index].1 != speeds[index - 1].1).collect();
    let is_smooth = changes.get(MIN_LEVELS - 1) == Some(&MIN_LEVELS);
    let last_change = if is_smooth {
        0
    } else {
        changes.iter().take(2 * MIN_LEVELS).next_back().copied().unwrap_or(0)
    };
    speeds.truncate(MIN_LEVELS.max(last_change + 1));
    Ok(speeds)
}
