//! Turns the game's files into descriptions of a module, its areas and its objects.
//! Any field may be missing or have another type, and then the description keeps its default.

mod areas;
mod attributes;
mod catalog;
mod creatures;
mod events;
mod export;
mod items;
pub(crate) mod lint_inventory;
mod module;
pub(crate) mod nwhost_values;
pub mod nwnx_variables;
mod objects;
pub(crate) mod placeables;
mod saved;
mod variables;

use nwhost_formats::Struct;
use nwhost_types::{Bytes, ResRef};
use nwhost_world::GameData;

pub(crate) use self::catalog::Catalog;
pub(crate) use self::lint_inventory::ModuleContents;
pub(crate) use self::module::Header;
pub use self::objects::{blueprint_kind, blueprint_type, blueprint_types};
use self::variables::variables;

/// Fields that only a renderer needs. They make up much of an area's files.
const UNWANTED: &[&str] =
    &["Tile_List", "TreeList", "LightList", "PlacedFXList", "EnvironmentList", "StaticCameraList"];

impl Catalog {
    fn resref(&self, gff: &Struct, label: &str) -> Option<ResRef> {
        Some(ResRef::new(gff.text(label)?.trim_ascii(), self.resources.dialect))
            .filter(|name| !name.is_empty())
    }

    /// A localized text: the file's own, or else the talk table's.
    fn text(&self, gff: &Struct, label: &str) -> Option<Bytes> {
        let text = gff.localized(label)?;
        text.text().cloned().or_else(|| self.talk(text.reference?, false).ok()?)
    }

    /// An object's name, or its tag if only an absent talk table could give the name.
    fn name(&self, gff: &Struct, label: &str) -> Option<Bytes> {
        self.text(gff, label).or_else(|| gff.localized(label)?.reference.and(gff.text("Tag").cloned()))
    }
}

/// Overwrites a default if the file has the field.
fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

/// How far the hit points under one label are below those under another.
fn wounds(gff: &Struct, most: &str, current: &str) -> i32 {
    gff.int(most).zip(gff.int(current)).map_or(0, |(most, current)| most.saturating_sub(current).max(0))
}
