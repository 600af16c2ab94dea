//! Finds the tests of a project, runs each in a world of its own, and supplies the `nwtest` include.
//! Invariant: a test's outcome depends on the project and the seed alone, never on which other tests run, or where.
//!
//! Start at [`Suite::find`] and [`run`], which gives a [`Report`] for each [`Test`]. [`Live`] is a test that is typed
//! as it runs.

mod golden;
mod live;
mod loader;
mod missing;
mod routines;
mod runner;
mod session;
mod stray_tests;
mod suite;

pub use golden::{is_golden_log, unused_golden_logs};
use include_dir::{Dir, include_dir};
pub use live::{Live, PROMPT};
use nwhost_project::Folder;
pub use runner::{Report, Settings, run};
pub use session::{Fault, Outcome, Verdict};
pub use suite::{Suite, Test, is_test_file};

static INCLUDES: Dir = include_dir!("$CARGO_MANIFEST_DIR/nss");

/// The text of `nwtest`, whose comments document its calls.
pub const INCLUDE: &str = include_str!("../nss/nwtest.nss");

/// The folder that holds `nwtest`.
pub fn bundled_scripts() -> Folder {
    Folder::Embedded(&INCLUDES)
}
