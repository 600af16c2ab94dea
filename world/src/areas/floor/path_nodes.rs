//! The layouts by which the server plans a route from tile to tile.
//!
//! The numbers are those of `tables/pathnodes.json` in plenarius/nwn-tileset-spec (CC0 1.0), which were read from a
//! running server. A route leaves a node only by that node's exits, and only where the next tile has an exit too.

use super::TILE_METRES;
use crate::Point;

/// Each letter's nodes. A node has its position, and its exits: a side, and the metres east or north along that side.
/// `P` and `T` have none. The source has the last two nodes of `w` by each other's exits, and we swap their positions.
#[rustfmt::skip]
const LAYOUTS: &[(char, &str)] = &[
    ('A', "5,5: N5 W5 E5 S5"),
    ('B', "9,9: N5 W7.5 S7.5 E5; 2.5,2.5: W2.5 S2.5"),
    ('C', "2.5,5: N2.5 W5 S2.5; 7.5,5: S7.5 E5 N7.5"),
    ('D', "2.5,7.5: N2.5 W7.5; 2.5,2.5: W2.5 S2.5; 7.5,2.5: S7.5 E2.5; 7.5,7.5: E7.5 N7.5"),
    ('E', "2.5,7.5: N2.5 W7.5; 2.5,2.5: W2.5 S2.5; 7.5,5: S7.5 E5 N7.5"),
    ('F', "5,5: N2.5 W5 S2.5 S7.5 E5 N7.5"),
    ('G', "5,5: N2.5 W5 S5 E5 N7.5"),
    ('H', "5,5: W5 S5"),
    ('I', "5,5: N5 W5 S5"),
    ('J', "2.5,2.5: W5 S5; 7.5,7.5: E5 N5"),
    ('K', "2.5,5: N2.5 W5; 5,2.5: S5 E2.5; 7.5,7.5: E7.5 N7.5"),
    ('L', "5,5: N5 S5"),
    ('M', "2.5,5: N2.5 S2.5; 7.5,5: N7.5 S7.5"),
    ('N', "5,5: N5"),
    ('O', "2.5,7.5: N2.5 W7.5; 5,5: W2.5 S2.5 E7.5 N7.5; 7.5,2.5: S7.5 E2.5"),
    ('Q', "2.5,6: N2.5 W5; 5,5: S5 E5 N7.5"),
    ('R', "2.5,6: S2.5 W5; 5,5: N5 E5 S7.5"),
    ('S', "2.5,5: N2.5 W5; 7.5,5: N7.5 E5"),
    ('U', "2.5,5: W5; 7.5,5: S5 N5 E5"),
    ('V', "5,7.5: N5; 5,3.75: S5 E5"),
    ('W', "5,7.5: N5; 5,3.75: S5 W5"),
    ('X', "5,7.5: N5; 2.5,5: W5"),
    ('Y', "5,7.5: N5; 5,2.5: S5"),
    ('Z', "5,5: W7.5 W2.5 S2.5 S7.5 E5 N5"),
    ('a', "5,5: N2.5 W5 S5 E5; 7.5,7.5: N7.5"),
    ('b', "2.5,7.5: N2.5; 5,5: W5 S5 E5 N7.5"),
    ('c', "5,5: N1 W5 S5 E5 N9 N5"),
    ('d', "5,5: N1 W5 S5 E5 N9; 5,9: N5"),
    ('e', "9,9: N5 W9 S9 E5; 5,5: W5 S5; 1,1: W1 S1"),
    ('f', "9,5: S9 E5 N9; 5,5: S5 N5; 1,5: N1 W5 S1"),
    ('g', "9,5: S9 E5 N9; 1,5: N1 W5 S1 S5 N5"),
    ('h', "9,9: N5 W9 W5 S5 S9 E5; 1,1: W1 S1"),
    ('i', "9,5: E5; 5,5: N5 W9 W1 S5 E1 E9; 1,5: W5"),
    ('j', "9,5: E5; 5,9: N5 W9 E9; 1,5: W5; 5,1: W1 S5 E1"),
    ('k', "9,5: S9 E5 N9; 5,5: W5 S5 N5; 1,9: N1 W9; 1,1: W1 S1"),
    ('l', "5,5: W5 S5 E5 N5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('m', "5,5: S5 N5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('n', "5,9: N5; 5,1: S5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('o', "9,5: S9 E5 N9; 5,5: S5 N5; 1,9: N1 W9; 1,1: W1 S1"),
    ('p', "9,5: S9 E5 N9; 1,5: W5; 1,9: N1 W9; 1,1: W1 S1"),
    ('q', "9,5: W5 S9 E5 N9; 1,9: N1 W9; 1,1: W1 S1"),
    ('r', "0,5: W5; 5,0: S5; 10,5: E5; 5,10: N5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('s', "0,5: W5; 5,0: S5; 10,5: E5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('t', "5,5: S5 E5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('u', "5,5: S5 E5 N5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('v', "5,5: S5 E5 N5; 1,5: W5; 9,9: E9 N9; 1,9: N1 W9; 1,1: W1 S1; 9,1: S9 E1"),
    ('w', "5,9: N5; 1,5: W5; 9,5: E5; 5,1: S5"),
    ('x', "2.5,7.5: N2.5 W7.5; 2.5,2.5: W2.5 S2.5; 7.5,2.5: S7.5 E2.5"),
];

/// A point on a tile's side by which a route leaves one of its nodes.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) at: Point,
    /// Sides run anticlockwise from the south.
    pub(super) side: usize,
    pub(super) node: u8,
    pub(super) node_at: Point,
}

impl Exit {
    /// The metres east or north along its side.
    pub(super) fn along(self) -> f32 {
        self.at[self.side % 2]
    }
}

/// The exits of a letter's layout after some quarter turns anticlockwise.
pub(super) fn exits(letter: char, turns: u8) -> Vec<Exit> {
    let turn = |point| (0..turns).fold(point, |[x, y]: Point, _| [TILE_METRES - y, x]);
    let metres = |text: &str| text.parse::<f32>().expect("the table holds numbers");
    let layout = LAYOUTS.iter().filter(|layout| layout.0 == letter).flat_map(|layout| layout.1.split("; "));
    let mut all = Vec::new();
    for (node, text) in (0..).zip(layout) {
        let mut words = text.split([',', ':', ' ']).filter(|word| !word.is_empty());
        let node_at = turn([(); 2].map(|()| metres(words.next().unwrap_or_default())));
        all.extend(words.map(|word| {
            let (side, along) = ("SENW".find(&word[..1]).expect("the table names sides"), metres(&word[1..]));
            let at = [[along, 0.0], [TILE_METRES, along], [along, TILE_METRES], [0.0, along]][side];
            Exit { at: turn(at), side: (side + usize::from(turns)) % 4, node, node_at }
        }));
    }
    all
}

#[cfg(test)]
pub(super) fn letters() -> impl Iterator<Item = char> {
    LAYOUTS.iter().map(|layout| layout.0)
}
