//! The shapes of blocks in motion: flashes, clears, squashes, and sprites at any size.

use std::collections::HashSet;

use super::looks::open_with;
use super::shell::Shell;
use crate::common::variant;

const WIDTH: usize = 600;
const DIAMOND: &str = r"pack.blocks.a.sprite = '..#..\n.###.\n#####\n.###.\n..#..'";

/// A black well of 4×4, and pieces of one magenta block that hang until they are dropped.
fn begin(style: &str, changes: &str, setting: &str) -> Shell {
    let table = variant(&format!(
        "pack.theme = {{ blocks = '{style}', well = '#000', edge = '#000', grid = false }}
         pack.theme.light = false
         pack.well.width, pack.well.height, pack.previews, pack.ghost = 4, 4, 0, false
         pack.speed, pack.drop_speed, pack.entry_ticks = 0, math.huge, 600
         pack.blocks.a = {{ color = '#f0f' }}
         pack.pieces = {{ Dot = {{ color = 'white', shape = 'a' }} }}
         {changes}"
    ));
    let settings =
        if setting.is_empty() { String::new() } else { format!("display.{setting} = true") };
    let mut shell = open_with(&table, &settings);
    shell.resize(WIDTH as u32, 500, 1.0).keys("Enter");
    shell
}

/// The pixels of a kind that are in the well.
struct Patch {
    width: usize,
    height: usize,
    bottom: usize,
    /// The share of its bounding box that it fills.
    fullness: f32,
}

fn patch(shell: &mut Shell, is_of_it: fn([u8; 3]) -> bool) -> Patch {
    let pixels = shell.pixels();
    let mut places = Vec::new();
    for (y, row) in pixels.chunks(WIDTH).enumerate() {
        // Plain looks has the usual well.
        let is_well = |&x: &usize| [0, 0x090a11].contains(&row[x]);
        let well = (0..WIDTH).find(is_well).zip((0..WIDTH).rfind(is_well));
        for x in well.into_iter().flat_map(|(left, right)| left..right) {
            let [_, rgb @ ..] = row[x].to_be_bytes();
            places.extend(is_of_it(rgb).then_some((x, y)));
        }
    }
    let (xs, ys): (HashSet<_>, HashSet<_>) = places.iter().copied().unzip();
    let (width, height) = (xs.len(), ys.len());
    let fullness = places.len() as f32 / (width * height) as f32;
    Patch { width, height, bottom: ys.into_iter().max().unwrap(), fullness }
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red.min(blue) > green.saturating_add(60)
}

fn is_whitened([red, green, blue]: [u8; 3]) -> bool {
    red == blue && red >= green && green > 100
}

#[test]
fn a_flash_a_wipe_and_a_clear_take_the_shape_of_the_block() {
    let clears = |ticks| {
        format!(
            "pack.clear_ticks = {ticks} pack.score = function() return 0 end pack:off 'cheer'
             pack:on('lock', function(game) game:cheer {{ tier = 'quiet' }} end)
             function pack.find_clear(game)
               for x = 1, 4 do
                 if game:get(x, 1) then return {{ cells = {{ {{ x, 1 }} }}, lines = 0 }} end
               end
             end"
        )
    };
    for effect in [String::new(), clears(0), clears(60)] {
        for (style, sprite, fullness) in
            [("flat", "", 0.95..1.01), ("round", "", 0.7..0.85), ("pill", DIAMOND, 0.45..0.68)]
        {
            let mut shell = begin(style, &format!("{sprite} {effect}"), "");
            let found = patch(shell.keys("Space"), is_whitened).fullness;
            assert!(fullness.contains(&found), "{found}, {style} {effect}");
        }
    }
}

#[test]
fn a_sprite_is_smooth_unless_the_theme_is_pixel_art() {
    let colors = |style: &str, changes: &str| {
        let pixels = begin(style, &format!("{DIAMOND} {changes}"), "").pixels();
        let is_of_block = |&pixel: &u32| pixel & 0xff00 == 0 && pixel >> 16 == pixel & 0xff;
        pixels.into_iter().filter(is_of_block).collect::<HashSet<_>>().len()
    };
    assert!(colors("bevel", "") > 20);
    assert_eq!(colors("flat", ""), 2);
    assert_eq!(colors("pill", "pack.theme.shades = { '#f0f', '#fff' }"), 2);
}

#[test]
fn a_smooth_sprite_keeps_a_lone_dot() {
    let mut shell = begin("pill", r"pack.blocks.a.sprite = '000\n0#0\n000'", "");
    let dot = patch(&mut shell, is_magenta);
    assert!(dot.width >= 10 && dot.fullness < 0.9, "{} {}", dot.width, dot.fullness);
}

/// Returns the block's least height in the next second, as a share of its height after that.
fn flattest(shell: &mut Shell) -> f32 {
    let patches = Vec::from_iter((0..50).map(|_| {
        shell.wait(20);
        patch(shell, is_magenta)
    }));
    let (least, last) = (patches.iter().min_by_key(|it| it.height).unwrap(), &patches[49]);
    assert!(least.height > last.height * 9 / 10 || least.bottom.abs_diff(last.bottom) <= 2);
    least.height as f32 / last.height as f32
}

#[test]
fn a_blob_squashes_as_it_lands_unless_motion_is_reduced() {
    for (style, setting, squashes) in [
        ("blob", "", true),
        ("round", "", false),
        ("blob", "reduced_motion", false),
        ("blob", "plain_looks", false),
    ] {
        let mut shell = begin(style, "", setting);
        assert_eq!(flattest(shell.keys("Space")) < 0.8, squashes, "{style} {setting}");
    }
}

#[test]
fn a_blob_that_a_script_lets_fall_squashes_only_on_the_ground() {
    let falls = "local gravity = require 'luamino.gravity'
        pack.pieces.Dot.shape = '#'
        pack:on('start', function(game) game:set(4, 3, 'a') end)
        pack:on('tick', function(game)
          if game.ticks % 20 == 0 then gravity.cells(game, 1) end
        end)";
    assert!(flattest(&mut begin("blob", falls, "")) < 0.8);
    let in_the_air = falls.replace("% 20 == 0", "== 20");
    assert!(flattest(&mut begin("blob", &in_the_air, "")) > 0.95);
}
