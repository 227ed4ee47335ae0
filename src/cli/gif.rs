//! Exports a replay as an animated GIF.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use gif::{Encoder, EncodingError, Frame, Repeat};
use indicatif::ProgressBar;

use super::picture;
use crate::app::mod_names;
use crate::draw::{Canvas, Effects, Rect, channels};
use crate::table::{Observer, Recording, Table};
use crate::{Controls, Error, Game, Replay, Result};

const WIDTH: u16 = 620;
const HEIGHT: u16 = 520;
/// In hundredths of a second, which is how a GIF counts time.
const FRAME_TIME: u16 = 4;
const PAUSE_AT_THE_END: u16 = 200;
/// The index of the last of a frame's 256 colours.
const TRANSPARENT: u8 = u8::MAX;

impl From<EncodingError> for Error {
    fn from(cause: EncodingError) -> Self {
        Self::new(format!("cannot encode the GIF: {cause}"))
    }
}

impl Observer for Effects {
    fn new(_: &Game) -> Self {
        Self::default()
    }

    fn show_step(&mut self, game: &Game) {
        self.follow(game.state());
    }
}

/// `progress` counts ticks.
pub(super) fn export(replay: Replay, progress: &ProgressBar) -> Result<Vec<u8>> {
    let mods = mod_names(&replay.spec.choice.mods);
    let mut table = Table::<Effects>::of_replay(replay)?;
    progress.set_length(table.main().recording().map_or(0, Recording::length));
    let mut encoder = Encoder::new(Vec::new(), WIDTH, HEIGHT, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut canvas = Canvas::new(WIDTH.into(), HEIGHT.into());
    // A frame is held back until its duration is known.
    let mut waiting: Option<Frame<'_>> = None;
    let mut shown = ShownPixels(vec![None; usize::from(WIDTH) * usize::from(HEIGHT)]);

    let mut now = Duration::ZERO;
    while now.is_zero()
        || !table.is_over()
        || table.seats.iter().any(|it| it.observer.next_change().is_some())
    {
        table.seats.iter_mut().for_each(|seat| seat.observer.advance(now));
        let due = (now.as_secs_f64() * table.game().rules().tick_rate) as u64;
        while !table.is_over() && (table.main().is_over() || table.game().state().ticks <= due) {
            table.tick();
        }
        table.mismatch().cloned().map_or(Ok(()), Err)?;
        picture::paint(&table, |seat| Some(&table.seats[seat].observer), &mods, &mut canvas);
        progress.set_position(table.game().state().ticks);

        match (&mut waiting, shown.update(&canvas.image().pixels)) {
            (Some(frame), None) if frame.delay < u16::MAX - FRAME_TIME => frame.delay += FRAME_TIME,
            (_, next) => {
                let next = next.unwrap_or_else(|| frame(Rect::new(0, 0, 1, 1), &[0]));
                if let Some(frame) = waiting.replace(next) {
                    encoder.write_frame(&frame)?;
                }
            }
        }
        now += Duration::from_millis(10 * u64::from(FRAME_TIME));
    }
    if let Some(frame) = waiting {
        let delay = frame.delay.saturating_add(PAUSE_AT_THE_END);
        encoder.write_frame(&Frame { delay, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}

/// The colour that the frames so far have left in each pixel.
struct ShownPixels(Vec<Option<u32>>);

impl ShownPixels {
    /// Returns a frame of the pixels that differ. A colour that is too rare for the frame's palette
    /// gets the nearest one, and so differs again next time.
    fn update(&mut self, pixels: &[u32]) -> Option<Frame<'static>> {
        let differs = |&place: &usize| self.0[place] != Some(pixels[place]);
        let places: Vec<usize> = (0..pixels.len()).filter(differs).collect();
        let point = |place: usize| {
            Rect::new(place as i32 % i32::from(WIDTH), place as i32 / i32::from(WIDTH), 1, 1)
        };
        let area = places.iter().copied().map(point).reduce(Rect::union)?;
        let (palette, indices) = palette(places.iter().map(|&place| pixels[place]));

        let mut frame = frame(area, &palette);
        for place in places {
            let (index, Rect { x, y, .. }) = (indices[&pixels[place]], point(place));
            frame.buffer.to_mut()[((y - area.y) * area.width + x - area.x) as usize] = index;
            self.0[place] = Some(palette[usize::from(index)]);
        }
        Some(frame)
    }
}

/// Returns the commonest colours, and for every colour the index of the nearest of them.
fn palette(pixels: impl Iterator<Item = u32>) -> (Vec<u32>, BTreeMap<u32, u8>) {
    let mut counts = BTreeMap::<u32, usize>::new();
    pixels.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut palette: Vec<u32> = counts.keys().copied().collect();
    palette.sort_by_key(|color| Reverse(counts[color]));
    palette.truncate(TRANSPARENT.into());

    let distance = |a: u32, b: u32| -> u32 {
        channels(a).into_iter().zip(channels(b)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let nearest = |color| (0..palette.len()).min_by_key(|&index| distance(color, palette[index]));
    let indices = counts.keys().map(|&color| (color, nearest(color).unwrap_or(0) as u8)).collect();
    (palette, indices)
}

/// Returns a transparent frame over `area`.
fn frame(area: Rect, palette: &[u32]) -> Frame<'static> {
    let mut colors: Vec<u8> = palette.iter().copied().flat_map(channels).collect();
    colors.resize(3 * 256, 0);
    Frame {
        left: area.x as u16,
        top: area.y as u16,
        width: area.width as u16,
        height: area.height as u16,
        delay: FRAME_TIME,
        transparent: Some(TRANSPARENT),
        palette: Some(colors),
        buffer: vec![TRANSPARENT; (area.width * area.height) as usize].into(),
        ..Frame::default()
    }
}
