//! `[sql]`: the files that each database runs when it is new.

use std::path::Path;

use nwhost_data::sql::{Database, Fixture};
use nwhost_formats::utf8;

use super::reader::{Node, Table};
use crate::files;
use crate::resources::file_access::AllowedFolders;
use crate::resources::{has_extension, walk, written_path};

pub(super) fn read(table: &mut Table, folder: &Path) -> Vec<Fixture> {
    let plain =
        [("module", Database::Module), ("player", Database::Player(String::new())), ("nwnx", Database::Nwnx)];
    let mut lists: Vec<_> =
        plain.into_iter().filter_map(|(key, database)| Some((database, table.node(key)?))).collect();
    let campaigns = table.entries("campaign").into_iter();
    lists.extend(campaigns.map(|(name, list)| (Database::campaign(name.text), list)));

    let fixture = |database: &Database, node: Node, path: &str| {
        let file = written_path(folder, path);
        if !has_extension(&file, "sql") {
            return node.fault(format_args!("{path} is not a .sql file"));
        } else if file.exists() && !AllowedFolders::new([Path::new(".").join(folder)]).holds(&file) {
            return node.fault(format_args!("{path} lies outside the project"));
        }
        let bytes = files::read_file(&file).map_err(|error| error.to_string());
        match bytes.and_then(|bytes| utf8(&bytes).map(String::from).map_err(|error| error.to_string())) {
            Ok(sql) => Some(Fixture { database: database.clone(), path: path.into(), sql }),
            Err(error) => node.fault(format_args!("cannot read {path}: {error}")),
        }
    };
    let fixtures = |database: &Database, node: Node| -> Option<Vec<_>> {
        let path = node.name()?.text;
        let place = written_path(folder, path);
        if !place.is_dir() {
            return Some(vec![fixture(database, node, path)?]);
        }
        let mut files = walk(&place, 1).map_or_else(|error| node.fault(error), Some)?;
        files.retain(|file| has_extension(file, "sql"));
        files.sort();
        if files.is_empty() {
            return node.fault(format_args!("{path} holds no .sql file"));
        }
        let names = files.iter().filter_map(|file| file.file_name());
        names
            .map(|name| {
                fixture(database, node, &format!("{}/{}", path.trim_end_matches('/'), name.display()))
            })
            .collect()
    };
    lists
        .iter()
        .filter_map(|(database, list)| list.list(|node| fixtures(database, node)))
        .flatten()
        .flatten()
        .collect()
}
