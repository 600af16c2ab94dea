//! Follows names from a project's files into its install, and on from there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use nwhost_formats::ResourceType;
use nwhost_types::ResRef;
use nwhost_world::RULE_RESOURCES;
use rayon::prelude::*;

use super::mentions::Mentions;
use super::{Key, Stock};
use crate::resources::file_access::{AllowedFolders, is_game_format};
use crate::{Folder, NamePattern, Project, Resource, Root, listed, read_file};

/// A name that ends in `_` stands for all that start with it, from this length on. `nw_it_` would be most items.
const SHORTEST_PREFIX: usize = 7;

/// Adds what one project can reach.
pub(super) fn search(stock: &mut Stock, project: &Project, added: &[NamePattern]) -> Result<(), String> {
    let (resources, dialect) = (&*project.resources, project.module.dialect);
    let key = |file: &Resource| (ResRef::new(file.stem(), dialect), file.kind());
    let is_stand_in = |place: &Folder| matches!(place, Folder::StandIns(_));
    let installed = resources
        .files_in(|place, is_game| is_game && !is_stand_in(place) && !matches!(place, Folder::Stock(_)))?;

    // Of several files with one name a run sees the first, and none if the project has its own.
    let mut unreached = BTreeMap::new();
    for file in installed {
        let is_seen = resources.find(file.stem(), file.kind())?.is_some_and(|seen| std::ptr::eq(seen, file));
        // The archive is one place, in which a source would hide the bytecode that hides it here.
        if file.kind() == ResourceType::NSS
            && is_seen
            && resources.first_kind(file.stem(), [ResourceType::NSS, ResourceType::NCS])? != Some(file.kind())
            && project.add(file).is_ok_and(|file| project.compiler.is_script(file))
        {
            continue;
        }
        stock.installed.insert(key(file));
        if is_seen && file.kind() == ResourceType::TLK {
            stock.talk_tables.insert(key(file), file.clone());
        } else if is_seen {
            unreached.insert(key(file), file);
        }
    }

    let mut own = resources.files_in(|_, is_game| !is_game)?;
    stock.warnings.extend(add_ons(project, &own));
    // A stand-in runs wherever the install lacks its original.
    let stand_ins = resources.files_in(|place, _| is_stand_in(place))?;
    own.extend(stand_ins.into_iter().filter(|file| !stock.installed.contains(&key(file))));

    let mut start = Mentions::new(dialect);
    RULE_RESOURCES.iter().for_each(|name| start.text(name.as_bytes()));
    if let Some(path) = manifest(project) {
        start.text(&read_file(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?);
    }
    let is_added = |&(name, kind): &Key, _: &mut &Resource| {
        let is_meant = |pattern: &NamePattern| pattern.kind.is_some() || is_copied(kind);
        added.iter().any(|pattern| pattern.matches(name.as_bytes(), kind) && is_meant(pattern))
    };
    let mut reached: Vec<_> = unreached.extract_if(.., is_added).map(|(_, file)| file).collect();
    unreached.retain(|&(_, kind), _| is_copied(kind));

    let (mut mentions, mut followed) = (vec![start], BTreeSet::new());
    while !(own.is_empty() && reached.is_empty() && mentions.is_empty()) {
        for &file in &reached {
            let bytes = resources.read(file.stem(), file.kind(), Resource::bytes)?;
            stock.files.extend(bytes.map(|bytes| (key(file), (file.stem().into(), bytes))));
        }
        own.append(&mut reached);
        for read in own.par_drain(..).map(|file| Mentions::of(file, resources)).collect::<Vec<_>>() {
            match read {
                Ok(found) => mentions.push(found),
                Err(fault) => _ = stock.warnings.insert(format!("{fault}; what it names was not copied")),
            }
        }
        for Mentions { names, numbers, .. } in mentions.drain(..) {
            stock.numbers.extend(numbers);
            for name in names.into_iter().filter(|&name| followed.insert(name)) {
                let keys: Vec<_> = named(&unreached, name).collect();
                reached.extend(keys.iter().filter_map(|key| unreached.remove(key)));
            }
        }
    }
    Ok(())
}

/// Whether a run can read more of such a file than its name.
fn is_copied(kind: ResourceType) -> bool {
    is_game_format(kind) || kind == ResourceType::SET
}

/// The files that have a name, or that a script could name by adding to it.
fn named<T>(files: &BTreeMap<Key, T>, name: ResRef) -> impl Iterator<Item = Key> {
    let first = ResourceType::from_number(0).expect("the types are numbered from 0");
    let length = name.as_bytes().len();
    let is_prefix = length >= SHORTEST_PREFIX && name.as_bytes().ends_with(b"_");
    let from_name = files.range((name, first)..).map(|(&key, _)| key);
    from_name
        .take_while(move |key| key.0.as_bytes().starts_with(name.as_bytes()))
        .filter(move |key| is_prefix || key.0.as_bytes()[length..].iter().all(u8::is_ascii_digit))
}

fn manifest(project: &Project) -> Option<&Path> {
    match &project.neighbors.as_ref()?.root {
        Root::Manifest(path) => Some(path),
        Root::Imported { settings, .. } => settings.as_deref(),
        Root::BesideScript(_) | Root::Folder(_) => None,
    }
}

/// Warns of the module's haks and talk table that lie among the game's folders. A hak hides the module's own files,
/// which no stock file does, so it cannot be merged into the archive.
fn add_ons(project: &Project, own: &[&Resource]) -> Option<String> {
    let folders = AllowedFolders::new(project.neighbors.as_ref()?.options.install.add_on_folders());
    let haks = project.places().filter(|place| place.1 == 0).map(|place| place.0);
    let talk_tables = own.iter().filter(|file| file.kind() == ResourceType::TLK).map(|file| file.path());
    let outside = haks.chain(talk_tables).filter(|path| folders.holds(path));
    listed(
        "the module's own haks and talk tables are not copied, so CI needs these too",
        outside.map(Path::display),
    )
}
