//! Finds and loads a module: its manifest or the game's own files, its haks, and the install behind them.
//! Invariant: a project only reads, and runs no script. All threads and worlds share one.
//!
//! Start at [`Root::of`], which tells what a path is, and [`Project::open`]. A project finds its files through
//! [`Resources`].

mod error;
mod files;
mod import;
mod manifest;
mod nasher;
mod neighbors;
mod opening;
mod project;
mod resources;
mod root;
mod stock;

pub use error::{LoadError, ManifestFault, abridged, listed};
pub use files::{plain_length, read_file, replace_file};
pub use import::{blueprint_kind, blueprint_type, blueprint_types, nwnx_variables};
pub use manifest::Environment;
pub use nasher::nasher_targets;
pub use neighbors::Destination;
pub use nwhost_data::Draft;
pub use project::{Project, ProjectOptions};
pub use resources::file_access::check_link;
pub use resources::install::{GameFiles, Install, with_home};
pub use resources::{Folder, NamePattern, Resource, Resources, has_extension, walk, written_path};
pub use root::{Layout, Root, TESTS_FOLDER, shown};
pub use stock::{Stock, is_stock_archive};
