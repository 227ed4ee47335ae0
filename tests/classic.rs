//! The default rules.

use crate::common::{cells, pack, picture};

#[test]
fn a_block_in_the_sweep_stops_the_turn() {
    let board = "
        ...#......
        ...@@@....
        ....@.....";
    let table = pack("classic").queue("T").board(board);
    assert_eq!(table.play("cw").picture(), picture(board));
    assert_eq!(cells(&table.set("forbidden", false).play("cw")), [[4, 2], [5, 1], [5, 2], [5, 3]]);
}
