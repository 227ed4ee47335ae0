//! The window's icon: a crescent moon of tiles.

use winit::window::Icon;

const PICTURE: [&str; 4] = [".cc.", "cv..", "vv.y", ".vv."];
const TILE: usize = 16;
const SIDE: usize = TILE * PICTURE.len();

pub(super) fn icon() -> Option<Icon> {
    let rgba = (0..SIDE * SIDE).flat_map(|n| pixel(n % SIDE, n / SIDE)).collect();
    Icon::from_rgba(rgba, SIDE as u32, SIDE as u32).ok()
}

fn pixel(x: usize, y: usize) -> [u8; 4] {
    let color: [u8; 3] = match PICTURE[y / TILE].as_bytes()[x / TILE] {
        b'c' => [0x3c, 0xc8, 0xe6],
        b'v' => [0x8a, 0x6c, 0xf0],
        b'y' => [0xf5, 0xcf, 0x4a],
        _ => return [0; 4],
    };
    let (x, y) = (x % TILE, y % TILE);
    let [red, green, blue] = match (x.min(y), TILE - 1 - x.max(y)) {
        (_, 0) => return [0; 4],
        (0..=1, _) => color.map(|part| part + (255 - part) / 3),
        (_, 1..=2) => color.map(|part| part - part / 4),
        _ => color,
    };
    [red, green, blue, 255]
}
