//! What every graph has: a panel with a legend and a grid, and lines through points.

use super::Ui;
use crate::draw::{Color, Face, Palette, Rect, Style};

/// The parts of a graph's panel that are left for the caller to draw in.
pub(crate) struct Chart {
    /// Over the plot, to the left of the legend.
    pub heading: Rect,
    pub plot: Rect,
    pub footing: Rect,
    /// For small print on the panel.
    pub style: Style,
}

impl<A: Clone + PartialEq> Ui<'_, A> {
    /// `legend` names the lines, from the right.
    pub fn chart(&mut self, area: Rect, legend: &[(&str, Color)]) -> Chart {
        self.canvas.rounded(area, self.px(9), self.colors.well);
        let mut plot = area.inset(self.px(12), self.px(8));
        let (mut heading, footing) = (plot.cut_top(self.px(18)), plot.cut_bottom(self.px(16)));
        let style = self.style(Face::Bold, 10, self.chart_ink(self.colors.muted));
        for &(name, color) in legend {
            let width = self.canvas.measure(name, style) + self.px(10);
            self.canvas.text(name, heading.cut_right(width), style.colored(color).right());
        }
        Chart { heading, plot, footing, style }
    }

    /// Returns the nearest colour that shows on a chart's panel.
    pub fn chart_ink(&self, color: Color) -> Color {
        Palette::legible(color, self.colors.well)
    }

    /// Rules the plot into `bands` of equal height.
    pub fn grid(&mut self, plot: Rect, bands: i32) {
        for n in 0..=bands {
            let y = plot.y + plot.height * n / bands;
            self.canvas.fill(Rect { y, height: self.scale.hairline(), ..plot }, self.colors.panel);
        }
    }

    pub fn curve(&mut self, points: &[[f32; 2]], color: Color) {
        for pair in points.windows(2) {
            self.canvas.line(pair[0], pair[1], self.px(2).max(1) as f32, color);
        }
    }
}
