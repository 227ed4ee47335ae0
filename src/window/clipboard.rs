//! The system's clipboard, for a room's link. Where there is none, it does nothing.

/// It is opened at its first use, and kept, since on X11 what was copied lasts only as long.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }

    pub fn copy(&mut self, text: String) {
        _ = self.open().map(|clipboard| clipboard.set_text(text));
    }

    pub fn paste(&mut self) -> Option<String> {
        Some(self.open()?.get_text().ok()?.trim().to_owned())
    }
}
