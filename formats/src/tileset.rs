//! A tileset's `.set` file, as plenarius/nwn-tileset-spec describes it (spec/set.md).

use std::str::FromStr;

use crate::{Ini, Result, malformed};

/// A tileset: what each of its tiles has at its corners and sides, and how creatures cross it.
pub struct SetFile {
    /// Every key, with those that nothing below holds.
    pub ini: Ini,
    /// The metres of one step in height.
    pub height_step: f32,
    pub tiles: Vec<SetTile>,
}

/// One tile. Corners run anticlockwise from the south-west, and sides from the south.
pub struct SetTile {
    /// The terrain at each corner, in lower case.
    pub terrains: [String; 4],
    /// The height of each corner, in steps.
    pub heights: [i32; 4],
    /// Whether a road, a corridor, a fence or the like crosses each side.
    pub has_crosser: [bool; 4],
    /// The letter of the layout that routes go by.
    pub path_node: char,
    /// The quarter turns anticlockwise of that layout.
    pub path_turns: u8,
    /// Whether sight goes by another layout than routes do, as it does over a pit or through a fence.
    pub is_see_through: bool,
}

const CORNERS: [&str; 4] = ["BottomLeft", "BottomRight", "TopRight", "TopLeft"];
const SIDES: [&str; 4] = ["Bottom", "Right", "Top", "Left"];

impl SetFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let ini = Ini::parse(bytes);
        let Some(count) = number::<u32>(&ini, "TILES", "Count")? else {
            return malformed("it has no [TILES] with a Count, so it is no tileset");
        };
        let height_step = number(&ini, "GENERAL", "Transition")?.unwrap_or(0.0_f32);
        if !(-1000.0..=1000.0).contains(&height_step) {
            return malformed("Transition in [GENERAL] is no height in metres");
        }
        let tiles = (0..count).map(|id| tile(&ini, &format!("TILE{id}"))).collect::<Result<_>>()?;
        Ok(Self { ini, height_step, tiles })
    }
}

fn tile(ini: &Ini, section: &str) -> Result<SetTile> {
    if !ini.has_section(section) {
        return malformed(format!("[{section}] is missing, though the Count in [TILES] includes it"));
    }
    let letter = |key| ini.value(section, key).and_then(|value| value.chars().next());
    let Some(path_node) = letter("PathNode") else {
        return malformed(format!("[{section}] has no PathNode"));
    };
    let degrees = number(ini, section, "Orientation")?.unwrap_or(0.0_f32);
    if degrees % 90.0 != 0.0 {
        return malformed(format!("Orientation in [{section}] is {degrees}, and must be 0, 90, 180 or 270"));
    }
    let mut heights = [0; 4];
    for (height, corner) in heights.iter_mut().zip(CORNERS) {
        *height = number(ini, section, &format!("{corner}Height"))?.unwrap_or(0);
    }
    Ok(SetTile {
        terrains: CORNERS.map(|corner| ini.value(section, corner).unwrap_or_default().to_ascii_lowercase()),
        heights,
        has_crosser: SIDES.map(|side| ini.value(section, side).is_some()),
        path_node,
        path_turns: (degrees.rem_euclid(360.0) / 90.0) as u8,
        is_see_through: letter("VisibilityNode").is_some_and(|node| node != path_node),
    })
}

fn number<T: FromStr>(ini: &Ini, section: &str, key: &str) -> Result<Option<T>> {
    let parse = |text: &str| {
        text.parse()
            .or_else(|_| malformed(format!("{key} in [{section}] is `{text}`, which is no fit number")))
    };
    ini.value(section, key).map(parse).transpose()
}
