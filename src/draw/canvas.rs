//! A frame that is described afresh each time, and repainted only where it has changed.

use super::damage::Damage;
use super::shape::{LINE_STEPS, Painter, Shape};
use super::{Color, Image, Rect, Tile};

/// The limit on a frame's width and height, in pixels.
pub(crate) const MAX_FRAME_SIZE: u32 = 16_384;

/// How deep `paint_part` recurses to skip what opaque shapes hide.
const MAX_COVERS: u32 = 3;

/// Shapes are added from back to front after [`begin`](Self::begin), and become pixels at
/// [`paint`](Self::paint).
#[derive(Default)]
pub(crate) struct Canvas {
    pub(super) painter: Painter,
    /// Each shape, with the part of the frame that it may touch.
    shapes: Vec<(Rect, Shape)>,
    area: Rect,
    clip: Rect,
    /// No text is set smaller than this, in pixels per em.
    pub min_text_size: i32,
    damage: Damage,
    changed: Vec<Rect>,
}

impl Canvas {
    /// Returns a canvas that is ready for shapes.
    pub fn new(width: u32, height: u32) -> Self {
        let mut canvas = Self::default();
        canvas.resize(width, height);
        canvas
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let [width, height] = [width, height].map(|n| n.min(MAX_FRAME_SIZE) as i32);
        self.area = Rect::new(0, 0, width, height);
        self.damage = Damage::new(self.area);
        self.begin();
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Starts a frame that has only the background.
    pub fn begin(&mut self) {
        self.shapes.clear();
        self.clip = self.area;
        self.fill(self.area, Color::BACKGROUND);
    }

    /// Brings the image up to date, and returns the parts that changed.
    pub fn paint(&mut self) -> &[Rect] {
        let (width, height) = (self.area.width as u32, self.area.height as u32);
        let image = &mut self.painter.image;
        if (image.width, image.height) != (width, height) {
            *image = Image { width, height, pixels: vec![0; (width * height) as usize] };
        }
        for (area, shape) in &self.shapes {
            self.damage.add(*area, shape);
        }
        self.changed = self.damage.take();
        for &changed in &self.changed {
            paint_part(&mut self.painter, &self.shapes, changed, MAX_COVERS);
        }
        &self.changed
    }

    /// Returns the image as it was last painted.
    pub fn image(&self) -> &Image {
        &self.painter.image
    }

    /// Returns the parts that the last [`paint`](Self::paint) changed.
    pub fn changed(&self) -> &[Rect] {
        &self.changed
    }

    pub fn finish(mut self) -> Image {
        self.paint();
        self.painter.image
    }

    /// Returns every line of text in the frame, with its area.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shapes.iter().filter_map(|(area, shape)| match shape {
            Shape::Text { text, .. } => Some((text.as_str(), *area)),
            _ => None,
        })
    }

    /// Returns each line of text that is in sight, with the box round its capitals and its size.
    pub fn visible_text(&mut self) -> Vec<(String, Rect, i32)> {
        let mut lines = Vec::<(String, Rect, i32)>::new();
        for (area, shape) in &self.shapes {
            let cover = shape.opaque_part(*area);
            lines.retain(|line| line.1.intersect(cover).is_empty());
            if let &Shape::Text { ref text, x, baseline, face, size, .. } = shape {
                let (width, height) = (self.painter.fonts.width(face, size, text), size * 3 / 4);
                let capitals = Rect::new(x, baseline - height, width as i32, height);
                let rows = capitals.intersect(*area);
                lines.push((text.clone(), Rect { x, width: capitals.width, ..rows }, size));
            }
        }
        lines.retain(|line| !line.1.is_empty());
        lines
    }

    /// Clips the shapes that are added from now on to `area`.
    pub fn clip_to(&mut self, area: Rect) {
        self.clip = area.intersect(self.area);
    }

    /// Clips the shapes that `draw` adds to `area`, as well as to what they are clipped to now.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = area.intersect(outer);
        draw(self);
        self.clip = outer;
    }

    pub fn unclip(&mut self) {
        self.clip = self.area;
    }

    pub(super) fn add(&mut self, area: Rect, shape: Shape) {
        let area = area.intersect(self.clip);
        if !area.is_empty() {
            self.shapes.push((area, shape));
        }
    }

    /// Adds a shape that leaves `hole` alone, so that a change to the shape does not repaint it.
    pub(super) fn add_around(&mut self, area: Rect, hole: Rect, shape: &Shape) {
        for part in area.around(hole) {
            self.add(part, shape.clone());
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.add(area, Shape::Fill(color));
    }

    pub fn gradient(&mut self, area: Rect, top: Color, bottom: Color) {
        self.gradient_within(area, area, top, bottom);
    }

    pub(super) fn gradient_within(&mut self, area: Rect, seen: Rect, top: Color, bottom: Color) {
        self.add(area.intersect(seen), Shape::Gradient { area, top, bottom });
    }

    pub fn rounded(&mut self, area: Rect, radius: i32, color: Color) {
        self.add(area, Shape::Round { area, radius, stroke: None, color });
    }

    /// The stroke lies inside `area`.
    pub fn outline(&mut self, area: Rect, radius: i32, stroke: i32, color: Color) {
        let depth = radius.max(stroke);
        let shape = Shape::Round { area, radius, stroke: Some(stroke), color };
        self.add_around(area, area.inset(depth, depth), &shape);
    }

    /// Draws an antialiased line with round ends.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, color: Color) {
        let far = 4.0 * MAX_FRAME_SIZE as f32;
        let [from, to] = [from, to].map(|end| end.map(|n| n.clamp(-far, far)));
        let pixel = |[x, y]: [f32; 2]| Rect::new(x as i32, y as i32, 1, 1);
        let reach = (width / 2.0) as i32 + 2;
        let area = pixel(from).union(pixel(to)).inset(-reach, -reach);
        let [from, to] = [from, to].map(|end| end.map(|n| (n * LINE_STEPS) as i32));
        self.add(area, Shape::Line { from, to, width: (width * LINE_STEPS) as i32, color });
    }

    /// Draws both diagonals of `area`.
    pub(super) fn cross(&mut self, area: Rect, width: f32, color: Color) {
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|n| n as f32);
        self.line([left, top], [right, bottom], width, color);
        self.line([left, bottom], [right, top], width, color);
    }

    /// Draws a block in the largest square at the top left of `area`.
    pub fn tile(&mut self, area: Rect, tile: Tile) {
        self.faded_tile(area, tile, 1.0);
    }

    pub fn faded_tile(&mut self, area: Rect, tile: Tile, opacity: f32) {
        let size = area.width.min(area.height);
        let area = Rect { width: size, height: size, ..area };
        self.add(area, Shape::Tile { area, tile, opacity: (opacity * 255.0) as u8 });
    }
}

/// Paints `part`, skipping what a large opaque shape hides, since the backdrop is slow to paint.
fn paint_part(painter: &mut Painter, shapes: &[(Rect, Shape)], part: Rect, covers_left: u32) {
    let covered = shapes.iter().map(|(area, shape)| shape.opaque_part(*area).intersect(part));
    let size = |area: Rect| area.width * area.height;
    // Of the shapes that cover a fair share, the last hides the most.
    let fair_share = if covers_left == 0 { size(part) } else { (size(part) / 4).max(1) };
    let cover = covered.enumerate().rfind(|&(_, covered)| size(covered) >= fair_share);
    let (first, covered) = cover.unwrap_or((0, part));
    for rest in part.around(covered).into_iter().filter(|rest| !rest.is_empty()) {
        paint_part(painter, &shapes[..first], rest, covers_left - 1);
    }
    for (area, shape) in &shapes[first..] {
        let clip = area.intersect(part);
        if !clip.is_empty() {
            painter.paint(shape, clip);
        }
    }
}
