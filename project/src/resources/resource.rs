//! One resource, wherever it is kept.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use nwhost_formats::dialog::Dialog;
use nwhost_formats::{Gff, Malformed, Member, Packed, ResourceType, TalkTable, Zip};
use nwhost_types::{CodePage, Dialect};

use super::has_extension;
use crate::root::shown;
use crate::{LoadError, files};

/// A file that has been found, but not read.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The file's path. A member of an archive has the archive for its folder.
    path: PathBuf,
    kind: ResourceType,
    store: Store,
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    Disk,
    /// A text on disk, which is read as UTF-8 though it is saved in this encoding.
    Recoded(CodePage),
    /// A file as a build tool would change it.
    Rewritten(Arc<[u8]>),
    Archive(Arc<Path>, Packed),
    Zip(Arc<Mutex<Zip>>, usize),
    /// A file that the install had, and that `nwhost stock` did not copy.
    LeftOut,
    Embedded {
        bytes: &'static [u8],
        stand_in: bool,
    },
}

impl Resource {
    /// A file that the user named. If its extension tells no type, it is taken for a script.
    pub fn on_disk(path: &Path) -> Self {
        let kind = type_of(path).unwrap_or(ResourceType::NSS);
        Self { path: shown(path).into(), kind, store: Store::Disk }
    }

    /// The resource that a file on disk is, or `None` if its extension is no resource's.
    pub(crate) fn found(path: &Path) -> Option<Self> {
        Self::new(path, Store::Disk)
    }

    pub(super) fn new(path: &Path, store: Store) -> Option<Self> {
        Some(Self { kind: type_of(path)?, path: shown(path).into(), store })
    }

    pub(super) fn member(archive: &Arc<Path>, member: &Member) -> Self {
        let name = format!("{}.{}", member.name, member.kind.extension()).replace(['/', '\\', ':'], "_");
        let path = shown(archive).join(name);
        Self { path, kind: member.kind, store: Store::Archive(Arc::clone(archive), member.packed) }
    }

    /// This resource with other contents.
    pub(crate) fn with_bytes(&self, bytes: &[u8]) -> Self {
        Self { store: Store::Rewritten(bytes.into()), ..self.clone() }
    }

    /// This file on disk, for which nasher's options may name another encoding than UTF-8.
    pub(crate) fn saved_in(self, encoding: Option<CodePage>) -> Self {
        let other = encoding.filter(|&encoding| encoding != CodePage::UTF_8);
        Self { store: other.map_or(self.store, Store::Recoded), ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn kind(&self) -> ResourceType {
        self.kind
    }

    pub fn is_bytecode(&self) -> bool {
        self.kind == ResourceType::NCS
    }

    pub(crate) fn is_module_info(&self) -> bool {
        self.kind == ResourceType::IFO && self.stem().eq_ignore_ascii_case(b"module")
    }

    pub(super) fn is_on_disk(&self) -> bool {
        matches!(self.store, Store::Disk)
    }

    /// Whether the file is inside the binary.
    pub fn is_bundled(&self) -> bool {
        matches!(self.store, Store::Embedded { .. })
    }

    /// The file's whole name, less its extension.
    pub fn stem(&self) -> &[u8] {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        ResourceType::of_file(name).map_or(name, |(stem, _)| stem)
    }

    pub(crate) fn is_stand_in(&self) -> bool {
        matches!(self.store, Store::Embedded { stand_in: true, .. })
    }

    /// The path as diagnostics give it.
    pub fn shown_path(&self) -> String {
        format!("{}{}", if self.is_bundled() { "<bundled>/" } else { "" }, self.path.display())
    }

    pub fn bytes(&self) -> Result<Cow<'static, [u8]>, LoadError> {
        match &self.store {
            Store::Disk => Ok(files::read_file(&self.path)
                .map_err(|error| LoadError::unreadable(&self.path, error))?
                .into()),
            Store::Recoded(encoding) => {
                let bytes = Self::on_disk(&self.path).bytes()?;
                Ok(encoding.decode(&bytes).into_owned().into_bytes().into())
            }
            Store::Rewritten(bytes) => Ok(bytes.to_vec().into()),
            Store::Archive(archive, packed) => {
                let mut file = File::open(archive).map_err(|error| LoadError::unreadable(archive, error))?;
                Ok(packed.read(&mut file).map_err(|cause| LoadError::malformed(&self.path, cause))?.into())
            }
            Store::Zip(zip, index) => {
                let bytes = zip.lock().unwrap_or_else(PoisonError::into_inner).read(*index);
                Ok(bytes.map_err(|cause| LoadError::malformed(&self.path, cause))?.into())
            }
            Store::LeftOut => Err(LoadError::LeftOut {
                archive: self.path.parent().unwrap_or(&self.path).into(),
                name: self.path.file_name().unwrap_or_default().display().to_string(),
            }),
            Store::Embedded { bytes, .. } => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// Reads the file in a format. An error names the file.
    pub fn parse<T>(&self, parse: impl FnOnce(&[u8]) -> Result<T, Malformed>) -> Result<T, LoadError> {
        parse(&self.bytes()?).map_err(|cause| LoadError::malformed(&self.path, cause))
    }

    pub fn is_plain_dialog(&self) -> bool {
        ResourceType::is_plain_dialog(self.path.as_os_str().as_encoded_bytes())
    }

    /// Reads the file as a dialogue, in whichever form it has.
    pub fn dialog(&self, dialect: Dialect, code_page: CodePage) -> Result<Dialog, LoadError> {
        if !self.is_plain_dialog() {
            return self.parse(|bytes| Dialog::from_gff(bytes, code_page));
        }
        let dialog = Dialog::from_text(&self.bytes()?, dialect, code_page);
        dialog.map_err(|faults| LoadError::Dialog { path: self.shown_path(), faults })
    }

    /// Reads the file as a talk table, in whichever form it has.
    pub(crate) fn talk_table(&self, code_page: CodePage) -> Result<TalkTable, LoadError> {
        self.parse(|bytes| {
            if has_extension(&self.path, "json") {
                TalkTable::from_json(bytes, code_page)
            } else if has_extension(&self.path, "csv") {
                TalkTable::from_csv(bytes, code_page)
            } else {
                TalkTable::parse(bytes.into())
            }
        })
    }

    /// Reads the file as GFF, less the fields with some labels.
    pub fn gff(&self, unwanted: &[&str], code_page: CodePage) -> Result<Gff, LoadError> {
        self.parse(|bytes| Gff::parse(bytes, unwanted, code_page)?.of_type(self.kind))
    }
}

fn type_of(path: &Path) -> Option<ResourceType> {
    ResourceType::of_file(path.file_name()?.as_encoded_bytes()).map(|(_, kind)| kind)
}
