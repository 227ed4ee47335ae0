//! `luamino perft`

use crate::common::{Folder, assert_mentions};

fn nodes(arguments: &[&str], board: &str) -> u64 {
    let folder = Folder::new();
    folder.write("board.txt", board);
    folder.json(&[&["perft", "--board", "board.txt"], arguments].concat())["nodes"]
        .as_u64()
        .unwrap()
}

#[test]
fn placements_are_distinct_by_their_cells() {
    let count = |piece| nodes(&["modern", "--queue", piece], "");
    assert_eq!(["O", "S", "T"].map(count), [9, 8 + 9, 2 * (8 + 9)]);
}

#[test]
fn a_piece_slides_under_a_roof_but_not_into_a_cave() {
    let count = |board| nodes(&["classic", "--size", "4x8", "--queue", "O"], board);
    assert_eq!(count("##..\n....\n...."), 2 + 3);
    assert_eq!(count("###.\n....\n...."), 3);
}

#[test]
fn full_rows_clear_between_pieces() {
    // The first piece can only fill the gap, and the second has room only if those rows go.
    let folder = Folder::new();
    folder.write("board.txt", "..##\n..##\n###.\n###.");
    folder.write(
        "low.lua",
        "return require('luamino').pack {
           name = 'Low', well = { width = 4, height = 4, hidden = 0 },
           pieces = { O = { color = 'red', shape = '##\\n##', spawn = { x = 1 } } },
         }",
    );
    let count = folder.json(&["perft", "low.lua", "--board", "board.txt", "--queue", "O O"]);
    assert_eq!(count["nodes"], 3);
}

#[test]
fn a_blocked_entry_has_no_placements() {
    assert_eq!(nodes(&["classic", "--size", "4x4", "--queue", "O"], &"###.\n".repeat(4)), 0);
}

#[test]
fn every_path_can_be_asked_for() {
    let count =
        |path| nodes(&["arcade", "--queue", "T J", "--path", path], "#..##...#.\n##.#..#.##");
    assert_eq!(count("packed"), count("general"));
}

#[test]
fn a_bad_queue_or_path_is_named() {
    let refusal = |more: &[&str]| Folder::new().failure(2, &[&["perft", "classic"], more].concat());
    assert_mentions(&refusal(&[]), &["1 to 32 pieces", "--queue"]);
    assert_mentions(&refusal(&["--queue", "T Q"]), &["no piece `Q`"]);
    assert_mentions(&refusal(&["--queue", "T", "--path", "generl"]), &["did you mean `general`"]);
}
