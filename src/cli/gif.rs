//! Exports a replay as an animated GIF.

use std::time::Duration;

use gif::{Encoder, EncodingError, Frame, Repeat};
use indicatif::ProgressBar;

use crate::draw::{Canvas, Effects, Image, Rect, Scene};
use crate::replay::Playback;
use crate::{Error, Result};

const WIDTH: u16 = 620;
const HEIGHT: u16 = 520;
/// In hundredths of a second, which is how a GIF counts time.
const FRAME_TIME: u16 = 4;
const PAUSE_AT_THE_END: u16 = 200;
/// The quantizer looks at one pixel in so many.
const SAMPLING: i32 = 10;

impl From<EncodingError> for Error {
    fn from(cause: EncodingError) -> Self {
        Self::new(format!("cannot encode the GIF: {cause}"))
    }
}

/// `progress` counts ticks.
pub(super) fn export(playback: &mut Playback, progress: &ProgressBar) -> Result<Vec<u8>> {
    let mut encoder = Encoder::new(Vec::new(), WIDTH, HEIGHT, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (mut canvas, mut effects) = (Canvas::new(WIDTH.into(), HEIGHT.into()), Effects::default());
    // A frame is written once it is known how long it stays.
    let mut waiting: Option<Frame<'_>> = None;

    let (mut now, mut playing) = (Duration::ZERO, true);
    while playing || effects.next_change().is_some() {
        effects.advance(now);
        let due = (now.as_secs_f64() * playback.game().rules().tick_rate) as u64;
        while playing && playback.game().state().ticks <= due {
            playing = playback.step()?;
            if playing {
                effects.follow(playback.game().state());
            }
        }
        let state = playback.game().state();
        Scene { effects: Some(&effects), ..Scene::new(state) }.paint(&mut canvas);
        progress.set_position(state.ticks);

        let changed = canvas.changed().iter().copied().reduce(Rect::union);
        match (&mut waiting, changed) {
            (Some(frame), None) if frame.delay < u16::MAX - FRAME_TIME => frame.delay += FRAME_TIME,
            _ => {
                let next = frame(canvas.image(), changed.unwrap_or(canvas.area()));
                waiting.replace(next).map_or(Ok(()), |frame| encoder.write_frame(&frame))?;
            }
        }
        now += Duration::from_millis(10 * u64::from(FRAME_TIME));
    }
    waiting.map_or(Ok(()), |frame| {
        encoder.write_frame(&Frame { delay: frame.delay.saturating_add(PAUSE_AT_THE_END), ..frame })
    })?;
    Ok(encoder.into_inner()?)
}

/// A frame that covers only `area`, and leaves the rest as it was.
fn frame(image: &Image, area: Rect) -> Frame<'static> {
    let rows = image.pixels.chunks(WIDTH.into()).skip(area.y as usize).take(area.height as usize);
    let pixels = rows.flat_map(|row| &row[area.x as usize..area.right() as usize]);
    let rgb: Vec<u8> =
        pixels.flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect();
    let frame = Frame::from_rgb_speed(area.width as u16, area.height as u16, &rgb, SAMPLING);
    Frame { left: area.x as u16, top: area.y as u16, delay: FRAME_TIME, ..frame }
}
