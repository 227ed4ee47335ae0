//! A game in play, as a whole frame.

mod arena;
mod counters;
mod marks;
mod panels;
mod question;
mod threat;
mod well;

pub(crate) use self::arena::{Arena, SeatView, team_color};
pub(crate) use self::panels::caption_style;
pub(crate) use self::question::QuestionLayout;
pub(crate) use self::well::is_fading;
use super::skin::Skin;
use super::{Canvas, Effects, Image, Layout, LookOptions, Palette, PieceSize, PointerPixel, Scale};
use crate::game::{AreaCell, State};
use crate::replay::RoundResult;

/// An action's name, and the labels of its keys.
pub(crate) type Legend = (String, Vec<String>);

/// A statistic of the player's game.
pub(crate) struct Stat {
    pub label: &'static str,
    pub value: String,
    /// Whether the value is good or bad; `None` if it is neutral.
    pub is_good: Option<bool>,
}

/// A game, and all that is shown with it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub state: &'a State,
    pub effects: Option<&'a Effects>,
    pub looks: LookOptions,
    /// The size of the largest pieces that the game has shown so far.
    pub dealt: PieceSize,
    pub title: &'a str,
    pub subtitle: &'a str,
    /// A status, such as "Unranked".
    pub badge: Option<&'a str>,
    /// The name and the result at the top of the high scores.
    pub record: Option<&'a (String, String)>,
    pub stats: &'a [Stat],
    pub shows_time: bool,
    /// Whether the mark named `goal` is drawn.
    pub shows_goal: bool,
    pub keys: &'a [Legend],
    /// The legend's opacity, from 0 to 1.
    pub keys_opacity: f32,
    /// Whether the blocks, the previews and the held piece are hidden.
    pub is_covered: bool,
    /// The number that a countdown is at.
    pub count: Option<u32>,
    /// The cells of the move that the bot would make.
    pub hint: &'a [AreaCell],
    /// Where the player's pointer is. A riding mark follows it, or else the game's own cell.
    pub pointer: Option<PointerPixel>,
    /// The card of the open question that the player is at.
    pub card: Option<u8>,
    /// Whether the well is one of several, and so has fewer counters.
    pub is_in_match: bool,
    /// The round's result for this well, once it is decided.
    pub round_result: Option<RoundResult>,
}

impl<'a> Scene<'a> {
    pub fn new(state: &'a State) -> Self {
        Self {
            state,
            effects: None,
            looks: LookOptions::default(),
            dealt: PieceSize::default(),
            title: &state.rules.name,
            subtitle: "",
            badge: None,
            record: None,
            stats: &[],
            shows_time: true,
            shows_goal: true,
            keys: &[],
            keys_opacity: 1.0,
            is_covered: false,
            count: None,
            hint: &[],
            pointer: None,
            card: None,
            is_in_match: false,
            round_result: None,
        }
    }

    pub fn palette(&self) -> Palette {
        Palette::new(&self.skin().theme)
    }

    fn skin(&self) -> Skin<'a> {
        let theme = self.effects.and_then(Effects::theme).unwrap_or(self.state.tuning.theme);
        Skin::new(&self.state.rules, theme, self.looks)
    }

    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        let palette = self.palette();
        canvas.backdrop_in(layout.area, layout.scale, self.skin().theme.backdrop, &palette);
        self.draw_panels(canvas, layout, &palette);
        self.draw_well(canvas, layout);
        self.draw_question(canvas, layout);
    }

    /// Draws the scene alone as the canvas's next frame, and paints it.
    pub fn paint<'c>(&self, canvas: &'c mut Canvas) -> &'c Image {
        let area = canvas.area();
        canvas.begin();
        self.draw(canvas, &Layout::new(area, Scale::fitting(area, 0.85), self.state));
        canvas.paint();
        canvas.image()
    }
}
