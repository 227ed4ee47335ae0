//! Moves as values, for tests that make them up. The fuzz targets compile this file too.

use luamino::{Controls, Input, Key};

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Input(Input),
    Ticks(u8),
    /// Answers any question that is open, and then uses the pointer.
    Point(u8),
}

impl Move {
    /// The simplest move is number 0.
    pub fn numbered(number: u8) -> Self {
        use Key::{Ccw, Custom, Cw, Down, Drop, Flip, Hold, Left, Right};
        const KEYS: [Key; 11] =
            [Left, Right, Drop, Cw, Ccw, Down, Left, Right, Flip, Hold, Custom(0)];
        let (kind, detail) = (number / 32, number % 32);
        let key = KEYS[usize::from(detail) % KEYS.len()];
        match kind {
            0 | 1 => Self::Ticks(1 + detail % 20),
            2 => Self::Input(Input::Act(key)),
            3 | 4 => Self::Input(Input::Press(key)),
            5 | 6 => Self::Input(Input::Release(key)),
            _ => Self::Point(detail),
        }
    }

    pub fn make(self, controls: &mut impl Controls) {
        match self {
            Self::Input(input) => controls.input(input),
            Self::Ticks(count) => (0..count).for_each(|_| controls.tick()),
            Self::Point(number) => {
                controls.input(Input::Choose(number % 3));
                // The pack may lack the area, or have asked again.
                _ = controls.play(&pointer_words(number));
            }
        }
    }
}

fn pointer_words(number: u8) -> String {
    let (x, y) = (1 + number % 3, 1 + number / 8);
    match number % 8 {
        0 => format!("tap:well:{x}:{y}"),
        1 => format!("press:well:{x}:{y}"),
        2 => format!("drag:well:{x}:{y}"),
        3 => "release".to_owned(),
        4 => "drag".to_owned(),
        5 => format!("press:well:{x}:{y} drag:well:{}:{y} release", x + 1),
        _ => format!("press:tray:{}:3 drag:well:{x}:{y} release", 6 * x - 3),
    }
}

pub fn make_moves(controls: &mut impl Controls, moves: &[Move]) {
    for next in moves {
        next.make(controls);
    }
}
