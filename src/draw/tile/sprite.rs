//! Scales a sprite's dots to a tile's pixels, as squares or as smooth shapes.

use crate::game::Sprite;

const SHADES: usize = Sprite::WHITE as usize + 1;
/// A point is inside the picture where its dots have this much weight. It is under a half, so that
/// dots which meet at a corner stay joined.
const OUTLINE_WEIGHT: f32 = 0.47;

/// How much of a pixel each shade covers. What is left of it is clear.
pub(super) type Shares = [f32; SHADES];

impl Sprite {
    /// Returns whether the picture has no gaps. It is then a pattern on a square block.
    pub(super) fn is_square(&self) -> bool {
        !self.dots.contains(&Self::CLEAR)
    }
}

/// Gives the whole pixel to the dot under `at`, which runs from 0 to 1 across the picture.
pub(super) fn crisp(sprite: &Sprite, at: [f32; 2]) -> Shares {
    let [x, y] = at.map(|n| (n * sprite.side as f32) as usize);
    std::array::from_fn(|shade| f32::from(usize::from(sprite.dots[y * sprite.side + x]) == shade))
}

/// Like [`crisp`], but with rounded and antialiased edges, for a tile of `size` pixels.
pub(super) fn smooth(sprite: &Sprite, [x, y]: [f32; 2], size: f32) -> Shares {
    // A pixel as large as a dot would miss some, so it is sampled at several points.
    let side = sprite.side as f32;
    let steps = (2.0 * side / size).ceil() as i32;
    let offset = |step: i32| ((step as f32 + 0.5) / steps as f32 - 0.5) / size;
    let mut total = Shares::default();
    for n in 0..steps * steps {
        let at = [x + offset(n % steps), y + offset(n / steps)].map(|n| n * side);
        let shares = sharpened(weights_at(sprite, at), size * steps as f32 / side);
        for (total, share) in total.iter_mut().zip(shares) {
            *total += share / (steps * steps) as f32;
        }
    }
    total
}

/// Blurs the 4×4 dots round a point, which is given in dots, and returns each shade's weight.
fn weights_at(sprite: &Sprite, at: [f32; 2]) -> Shares {
    let last = sprite.side as i32 - 1;
    let [columns, rows] = at.map(|n| {
        [-1.0, 0.0, 1.0, 2.0].map(|step| {
            let dot = (n - 0.5).floor() + step;
            let is_seen = (0..=last).contains(&(dot as i32)) || sprite.is_square();
            ((dot as i32).clamp(0, last) as usize, if is_seen { blur(n - dot - 0.5) } else { 0.0 })
        })
    });
    let mut weights = Shares::default();
    for (y, down) in rows {
        for (x, across) in columns {
            if let Some(weight) = weights.get_mut(usize::from(sprite.dots[y * sprite.side + x])) {
                *weight += across * down;
            }
        }
    }
    weights
}

/// A cubic filter of Mitchell and Netravali's family, with B = 0.7 and C = 0.15. It is soft enough
/// to straighten a staircase, and sharp enough to keep a lone dot.
fn blur(distance: f32) -> f32 {
    match distance.abs() {
        d @ ..1.0 => (4.8 * d * d * d - 8.7 * d * d + 4.6) / 6.0,
        d => (-1.6 * d * d * d + 8.7 * d * d - 15.6 * d + 9.2) / 6.0,
    }
}

/// Gives a point to its heaviest shade. Others have a share only within a sample of their edge.
fn sharpened(weights: Shares, samples_per_dot: f32) -> Shares {
    let inside = 0.5 + (weights.iter().sum::<f32>() - OUTLINE_WEIGHT) * samples_per_dot;
    let heaviest = weights.into_iter().fold(0.0, f32::max);
    let shares = weights.map(|weight| match weight > 0.0 {
        true => (1.0 - (heaviest - weight) * samples_per_dot).max(0.0),
        false => 0.0,
    });
    let sum = shares.iter().sum::<f32>().max(1.0);
    shares.map(|share| inside.clamp(0.0, 1.0) * share / sum)
}
