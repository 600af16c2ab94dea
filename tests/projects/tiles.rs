//! Floors from an area's tiles, with a tileset of our own.

use serde_json::json;

use crate::fixtures::gff;
use crate::support::Scratch;

const TILESET: &str = include_str!("cellar.set");

/// Two halls with a pit and a bridge between them. From the western one a corridor leads through a locked door to a
/// dead end, and from the eastern one through a fence's gate to a ramp. Each tile is its number and its quarter turns.
#[rustfmt::skip]
const ROWS_FROM_THE_NORTH: [[(i32, i32); 5]; 5] = [
    [(0, 0), (0, 0), (0, 0), (0, 0), (8, 0)],
    [(9, 1), (3, 1), (0, 0), (0, 0), (7, 1)],
    [(2, 0), (0, 0), (0, 0), (0, 0), (2, 0)],
    [(1, 0), (1, 0), (5, 1), (1, 0), (1, 0)],
    [(1, 0), (1, 0), (4, 0), (1, 0), (1, 0)],
];

fn cellar(tileset: Option<&str>) -> Scratch {
    let folder = Scratch::new(&[("tests/test_cellar.nss", include_str!("cellar.nss"))]);
    let tile =
        |&(id, turns)| json!({"Tile_ID": id, "Tile_Orientation": turns, "Tile_Height": i32::from(id == 8)});
    let tiles: Vec<_> = ROWS_FROM_THE_NORTH.iter().rev().flatten().map(tile).collect();
    let door = |tag, x, y, is_locked| json!({"Tag": tag, "X": x, "Y": y, "Bearing": 0.0, "Locked": is_locked, "KeyRequired": 1, "KeyName": "Key"});
    let files = [
        (
            "module.ifo",
            json!({"Mod_Area_list": [{"Area_Name": "cellar"}], "Mod_Entry_Area": "cellar", "Mod_Entry_X": 15.0, "Mod_Entry_Y": 5.0}),
        ),
        (
            "cellar.are",
            json!({"Tag": "Cellar", "Width": 5, "Height": 5, "Tileset": "cellar", "Tile_List": tiles}),
        ),
        ("cellar.git", json!({"Door List": [door("Vault", 5.0, 25.0, 1), door("Gate", 45.0, 35.0, 0)]})),
        ("rat.utc", json!({"Tag": "Rat", "FactionID": 1, "HitPoints": 50, "CurrentHitPoints": 50})),
        ("key.uti", json!({"Tag": "Key", "BaseItem": 65})),
    ];
    files.iter().for_each(|(name, fields)| folder.write(name, gff(fields)));
    tileset.into_iter().for_each(|text| folder.write("Cellar.SET", text));
    folder
}

#[test]
fn walking_and_sight_go_by_the_tiles() {
    for tileset in [TILESET.to_owned(), format!("\u{FEFF}{}", TILESET.replace('\n', "\r\n"))] {
        let run = cellar(Some(&tileset)).nwhost("test").expect(0, &[]);
        assert!(!run.text().contains("open floor"), "{}", run.text());
    }
}

#[test]
fn each_failure_says_why_its_area_is_open_floor() {
    let short = TILESET.replace("Count=10", "Count=9");
    for (tileset, cause) in [(None, "cellar.set not found"), (Some(&*short), "cellar.set has no tile 9")] {
        let run = cellar(tileset).nwhost("test --filter test_rock_hides").expect(1, &[]);
        let line = format!("Areas that are open floor, with no walls from their tiles: cellar ({cause}).");
        assert_eq!(run.text().matches(&line).count(), 2, "the failure and the summary: {}", run.text());
    }
}

#[test]
fn a_damaged_tileset_is_an_error_that_names_it() {
    for (tileset, cause) in [
        (String::new(), "it has no [TILES] with a Count"),
        (TILESET.replace("Count=10", "Count=4000000000"), "[TILE10] is missing"),
        (TILESET.replace("Orientation=270\n", "Orientation=3\n"), "Orientation in [TILE9] is 3"),
        (TILESET.replace("TopLeftHeight=1", "TopLeftHeight=high"), "TopLeftHeight in [TILE8] is `high`"),
        (TILESET.replace("PathNode=N\n", ""), "[TILE3] has no PathNode"),
    ] {
        cellar(Some(&tileset)).nwhost("run --for 1s").expect(1, &["Cellar.SET", cause]);
    }
}
