//! Puts frames in the window, through the GPU or without it.

mod gpu;
mod software;
mod watchdog;

use std::io::{self, Write};
use std::sync::Arc;

use winit::window::Window;

use self::gpu::Gpu;
use self::software::Software;
use super::contain::contain;
use crate::app::{Frame, Rect};
use crate::{Error, Result};

/// How frames reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Renderer {
    /// Through the GPU
    Pixels,
    /// With no GPU
    Softbuffer,
}

pub(super) struct Presenter {
    window: Arc<Window>,
    /// `None` only on the way from one to the other, since a window takes one at a time.
    surface: Option<Surface>,
}

enum Surface {
    Gpu(Box<Gpu>),
    Software(Box<Software>),
}

impl Presenter {
    pub fn new(window: Arc<Window>, renderer: Option<Renderer>) -> Result<Self> {
        let open_gpu = || contain(|| Gpu::new(&window));
        let gpu = match renderer {
            Some(Renderer::Pixels) => Some(open_gpu().map_err(|cause| {
                Error::new(format!("cannot draw with pixels: {cause}"))
                    .help("`--renderer softbuffer` needs no GPU")
            })?),
            None if gpu::may_exist() => open_gpu().ok().filter(Gpu::is_hardware),
            _ => None,
        };
        let surface = match gpu {
            Some(gpu) => Surface::Gpu(gpu.into()),
            None => Surface::Software(Software::new(&window).map_err(cannot_draw)?.into()),
        };
        Ok(Self { window, surface: Some(surface) })
    }

    /// Shows a frame that differs from the last one only in `changed`.
    pub fn present(&mut self, frame: &Frame<'_>, changed: &[Rect]) -> Result<()> {
        match &mut self.surface {
            Some(Surface::Software(software)) => {
                software.present(frame, changed).map_err(cannot_draw)
            }
            Some(Surface::Gpu(gpu)) => contain(|| gpu.present(&self.window, frame, changed))
                .or_else(|_| self.replace_gpu(frame)),
            None => Ok(()),
        }
    }

    /// After a driver's reset or a lost surface the game goes on, with the GPU if it can.
    fn replace_gpu(&mut self, frame: &Frame<'_>) -> Result<()> {
        let (window, all) = (Arc::clone(&self.window), [whole(frame)]);
        let renewed = contain(|| {
            self.surface = None;
            let mut gpu = Gpu::new(&window)?;
            gpu.present(&window, frame, &all).map(|()| gpu)
        });
        match renewed {
            Ok(gpu) => self.surface = Some(Surface::Gpu(gpu.into())),
            Err(cause) => {
                _ = writeln!(
                    io::stderr(),
                    "note: pixels failed, so softbuffer takes over: {cause}"
                );
                *self = Self::new(window, Some(Renderer::Softbuffer))?;
                self.present(frame, &all)?;
            }
        }
        Ok(())
    }
}

pub(super) fn whole(frame: &Frame<'_>) -> Rect {
    Rect { x: 0, y: 0, width: frame.width as i32, height: frame.height as i32 }
}

/// The indices of the frame's pixels that lie in `rects`, a row of each at a time.
fn spans(frame: &Frame<'_>, rects: &[Rect]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let stride = frame.width as usize;
    rects.iter().flat_map(move |rect| {
        let starts = (rect.y..rect.y + rect.height).map(move |y| y as usize * stride);
        starts.map(|row| row + rect.x as usize..row + (rect.x + rect.width) as usize)
    })
}

fn cannot_draw(cause: softbuffer::SoftBufferError) -> Error {
    Error::new(format!("cannot draw in the window: {cause}"))
}
