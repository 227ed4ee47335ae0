//! Rectangles of pixels, and the size of the unit that layouts are written in.

/// A rectangle of pixels, counted from the frame's top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    pub(crate) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn middle(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Shrinks by `dx` at each side and `dy` at the top and bottom. Negative amounts grow it.
    pub(crate) fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)
    }

    /// Returns a rectangle of this size with the same centre.
    pub(crate) fn centered(self, width: i32, height: i32) -> Self {
        let (dx, dy) = ((self.width - width) / 2, (self.height - height) / 2);
        Self::new(self.x + dx, self.y + dy, width, height)
    }

    /// Removes up to `height` rows from the top, and returns them.
    pub(crate) fn cut_top(&mut self, height: i32) -> Self {
        let cut = Self { height: height.min(self.height).max(0), ..*self };
        self.y += cut.height;
        self.height -= cut.height;
        cut
    }

    pub(crate) fn cut_bottom(&mut self, height: i32) -> Self {
        let height = height.min(self.height).max(0);
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    pub(crate) fn cut_left(&mut self, width: i32) -> Self {
        let cut = Self { width: width.min(self.width).max(0), ..*self };
        self.x += cut.width;
        self.width -= cut.width;
        cut
    }

    pub(crate) fn cut_right(&mut self, width: i32) -> Self {
        let width = width.min(self.width).max(0);
        self.width -= width;
        Self { x: self.right(), width, ..*self }
    }

    /// Returns the parts above, below, left and right of `hole`. Some may be empty.
    pub(crate) fn around(mut self, hole: Self) -> [Self; 4] {
        let top = self.cut_top(hole.y - self.y);
        let bottom = self.cut_bottom(self.bottom() - hole.bottom());
        [top, bottom, self.cut_left(hole.x - self.x), self.cut_right(self.right() - hole.right())]
    }

    /// Returns column `index` of `count` equal columns that are `gap` apart.
    pub(crate) fn column(self, index: usize, count: usize, gap: i32) -> Self {
        let edge = |index: usize| self.x + (self.width + gap) * index as i32 / count.max(1) as i32;
        Self::new(edge(index), self.y, edge(index + 1) - edge(index) - gap, self.height)
    }
}

/// How many pixels make one unit of a layout. A screen is designed for 720 units of height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale(f32);

impl Scale {
    /// Returns the scale for a frame. In a small window text stays legible, and pages scroll.
    pub fn fitting(frame: Rect, pixels_per_point: f32) -> Self {
        let (width, height) = (frame.width as f32, frame.height as f32);
        let designed = (width / 400.0).min(height / 720.0);
        let readable = (0.85 * pixels_per_point).min(width / 360.0).min(height / 440.0);
        Self(designed.max(readable).max(0.2))
    }

    pub fn px(self, units: i32) -> i32 {
        (units as f32 * self.0).round() as i32
    }

    /// Returns the least size of text that can be read, so far as the frame has room for it.
    pub fn min_text_size(self, pixels_per_point: f32) -> i32 {
        ((11.0 * pixels_per_point).ceil() as i32).min(self.px(14))
    }

    /// Returns the width of a thin line.
    pub fn hairline(self) -> i32 {
        (self.0 as i32).max(1)
    }
}
