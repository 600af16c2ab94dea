//! The part of an install that some projects can reach, and the archive that holds it.
//!
//! The archive also has an index of the files that were left out. So what only asks for names, as the lints do, gets
//! the install's answers, and reading a file that the search missed is an error and never a silent difference.

mod mentions;
mod reach;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use nwhost_formats::{Erf, ResourceType};
use nwhost_types::{Dialect, ResRef};

use crate::{Folder, LoadError, NamePattern, Project, Resource};

const INDEX_NAME: &[u8] = b"nwhost_stock";
const INDEX_HEADING: &str = "\
# `nwhost stock` copied this archive from a game install. Its files belong to the game's owners: do not publish it.
# The install also had these files.
";

/// A resource's name and type.
type Key = (ResRef, ResourceType);

/// What projects need from an install.
#[derive(Default)]
pub struct Stock {
    dialect: Dialect,
    /// The copies, each with its name as the install spells it.
    files: BTreeMap<Key, (Vec<u8>, Cow<'static, [u8]>)>,
    /// The install's talk tables, of which only some texts are copied.
    talk_tables: BTreeMap<Key, Resource>,
    /// The numbers that may stand for texts.
    numbers: BTreeSet<u32>,
    text_count: usize,
    installed: BTreeSet<Key>,
    /// What may keep the archive from giving the install's results.
    pub warnings: BTreeSet<String>,
}

impl Stock {
    /// Copies what the projects can reach in their install, and what can be reached from the `added` resources.
    pub fn of(projects: &[&Project], added: &[NamePattern]) -> Result<Self, LoadError> {
        let dialect = projects.first().map(|project| project.module.dialect).unwrap_or_default();
        if projects.iter().any(|project| project.module.dialect != dialect) {
            return Err(LoadError::Invalid("the projects are for different games".into()));
        }
        let mut stock = Self { dialect, ..Self::default() };
        for project in projects {
            reach::search(&mut stock, project, added).map_err(LoadError::Invalid)?;
        }
        let is_idle = |pattern: &&NamePattern| {
            !stock.installed.iter().any(|(name, kind)| pattern.matches(name.as_bytes(), *kind))
        };
        if let Some(pattern) = added.iter().find(is_idle) {
            return Err(LoadError::Invalid(format!("the install has nothing that matches `{pattern}`")));
        }
        stock.copy_texts(projects, added)?;
        Ok(stock)
    }

    fn copy_texts(&mut self, projects: &[&Project], added: &[NamePattern]) -> Result<(), LoadError> {
        let code_page = projects.first().map(|project| project.module.code_page).unwrap_or_default();
        let mut copied = BTreeSet::<u32>::new();
        for (&key, file) in &self.talk_tables {
            let table = file.talk_table(code_page)?;
            let is_whole = added.iter().any(|pattern| pattern.matches(file.stem(), file.kind()));
            let numbers = match is_whole {
                true => table.numbers().collect(),
                false => table.numbers().filter(|number| self.numbers.contains(number)).collect(),
            };
            let bytes = table.excerpt(&numbers).map_err(|cause| LoadError::malformed(file.path(), cause))?;
            self.files.insert(key, (file.stem().into(), bytes.into()));
            copied.extend(numbers);
        }
        self.text_count = copied.len();
        Ok(())
    }

    /// The name and the type of each file that was copied.
    pub fn files(&self) -> impl Iterator<Item = (ResRef, ResourceType)> {
        self.files.keys().copied()
    }

    pub fn text_count(&self) -> usize {
        self.text_count
    }

    /// The archive's bytes, which depend on nothing but the projects and the install.
    pub fn archive(&self) -> Result<Vec<u8>, LoadError> {
        let left_out = self.installed.iter().filter(|key| !self.files.contains_key(key));
        let lines = left_out.map(|(name, kind)| format!("{name}.{}\n", kind.extension()));
        let index: String = [INDEX_HEADING.into()].into_iter().chain(lines).collect();
        let copies = self.files.iter().map(|(key, (name, bytes))| (&name[..], key.1, &bytes[..]));
        let members: Vec<_> =
            [(INDEX_NAME, ResourceType::TXT, index.as_bytes())].into_iter().chain(copies).collect();
        Erf::write_hak(self.dialect, &members)
            .map_err(|cause| LoadError::Invalid(format!("cannot pack the archive: {cause}")))
    }
}

/// Whether a file is an archive that `nwhost stock` wrote.
pub fn is_stock_archive(path: &Path) -> bool {
    Folder::contents(path).is_ok_and(|erf| erf.members.iter().any(|it| is_index(&it.name, it.kind)))
}

pub(crate) fn is_index(name: &[u8], kind: ResourceType) -> bool {
    name == INDEX_NAME && kind == ResourceType::TXT
}

/// The names, with their extensions, of the files that an archive's index lists.
pub(crate) fn names_in_index(index: &str) -> impl Iterator<Item = &str> {
    index.lines().filter(|line| !line.starts_with('#') && !line.contains(['/', '\\', ':']))
}
