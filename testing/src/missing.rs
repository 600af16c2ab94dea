//! The resources whose absence fails a test under `fail_on_missing`.

use std::collections::BTreeSet;
use std::fmt::Display;

use nwhost_formats::ResourceType as Type;
use nwhost_host::Summary;
use nwhost_project::NamePattern;

const BLUEPRINTS: &[Type] =
    &[Type::UTC, Type::UTD, Type::UTE, Type::UTI, Type::UTM, Type::UTP, Type::UTS, Type::UTT, Type::UTW];

/// What a run asked for in vain and no pattern excuses, each as "blueprint `rat`".
pub(crate) fn unexcused(summary: &Summary, excused: &[NamePattern]) -> Vec<String> {
    fn names(list: impl IntoIterator<Item: Display>) -> Vec<String> {
        list.into_iter().map(|name| name.to_string()).collect()
    }
    let gaps = &summary.gaps;
    // A tileset that lacks one of an area's tiles leaves it as open as none would.
    let of_areas = gaps.open_floors.iter();
    let tilesets: BTreeSet<_> = of_areas.map(|floor| &floor.tileset).chain(&gaps.tilesets).collect();
    let lists: [(_, &[_], _); _] = [
        ("script", &[Type::NSS, Type::NCS], names(&summary.missing_scripts)),
        ("blueprint", BLUEPRINTS, names(&gaps.blueprints)),
        ("dialogue", &[Type::DLG], names(&gaps.dialogs)),
        ("2DA table", &[Type::TWO_DA], names(&gaps.tables)),
        ("text", &[Type::TLK], names(&gaps.texts)),
        ("tileset", &[Type::SET], names(tilesets)),
    ];
    let of_list = |(noun, kinds, names): (&'static str, &'static [Type], Vec<String>)| {
        let is_excused = move |name: &String| {
            excused.iter().any(|pattern| kinds.iter().any(|&kind| pattern.matches(name.as_bytes(), kind)))
        };
        names.into_iter().filter(move |name| !is_excused(name)).map(move |name| format!("{noun} `{name}`"))
    };
    lists.into_iter().flat_map(of_list).collect()
}
