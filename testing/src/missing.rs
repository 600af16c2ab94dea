//! The resources whose absence fails a test under `fail_on_missing`.

use std::collections::BTreeSet;
use std::fmt::Display;

use nwhost_formats::ResourceType as Type;
use nwhost_host::Summary;
use nwhost_project::{NamePattern, blueprint_types};

/// What a run asked for in vain and no pattern excuses, each as "blueprint `rat`".
pub(crate) fn unexcused(summary: &Summary, excused: &[NamePattern]) -> Vec<String> {
    fn names(list: impl IntoIterator<Item: Display>) -> Vec<String> {
        list.into_iter().map(|name| name.to_string()).collect()
    }
    let gaps = &summary.gaps;
    // A tileset that lacks one of an area's tiles leaves it as open as none would.
    let of_areas = gaps.open_floors.iter();
    let tilesets: BTreeSet<_> = of_areas.map(|floor| &floor.tileset).chain(&gaps.tilesets).collect();
    let blueprints: Vec<_> = blueprint_types().map(|(_, file_type)| file_type).collect();
    let lists: [(_, &[_], _); _] = [
        ("script", &[Type::NSS, Type::NCS], names(&summary.missing_scripts)),
        ("blueprint", &blueprints, names(&gaps.blueprints)),
        ("dialogue", &[Type::DLG], names(&gaps.dialogs)),
        ("2DA table", &[Type::TWO_DA], names(&gaps.tables)),
        ("text", &[Type::TLK], names(&gaps.texts)),
        ("tileset", &[Type::SET], names(tilesets)),
    ];
    let mut missing = Vec::new();
    for (noun, kinds, names) in lists {
        let is_excused = |name: &String| {
            excused.iter().any(|pattern| kinds.iter().any(|&kind| pattern.matches(name.as_bytes(), kind)))
        };
        missing.extend(names.iter().filter(|name| !is_excused(name)).map(|name| format!("{noun} `{name}`")));
    }
    missing
}
