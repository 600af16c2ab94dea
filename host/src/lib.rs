//! Runs a module's scripts against a simulated world.
//! Invariant: a script's failure ends that script alone, and the host prints nothing: it tells an [`Observer`].
//!
//! Start at [`Host`]. Each thread has one, which keeps its compiled code and takes one fresh world after another,
//! while all threads share one [`Project`](nwhost_project::Project). [`macro@routine`] declares an engine routine.

// `#[routine]` names this crate, here too.
extern crate self as nwhost_host;

mod data;
mod exec;
mod host;
mod inspect;
mod mocks;
mod nwnx;
mod server;
mod snapshot;

pub use data::{DataFolder, DataOptions};
pub use exec::fixed_rolls::FixedRolls;
pub use exec::prompt::{Answer, Evaluated, Prompt};
pub use exec::routines::{Routine, RoutineTable, Support, extensions, glue};
pub use host::{Host, HostOptions};
pub use inspect::first_calls::OnFirstCall;
pub use inspect::log;
pub use inspect::observer::{Failure, Observer};
pub use inspect::profile::{FunctionCost, Peak, Profile, ScriptCost};
pub use inspect::recording::Recording;
pub use inspect::summary::Summary;
pub use inspect::unrun_assertions::UnrunAssertion;
pub use inspect::unsupported_calls::{UnsupportedCall, UnsupportedCalls};
pub use mocks::library::Library;
pub use mocks::{Mock, Replaced};
pub use nwhost_data::sql::MysqlAddress;
pub use nwhost_macros::{nwnx, routine};
pub use nwhost_vm::{Optimise, Trap, with_stack};
pub use nwnx::PluginFunction;
pub use server::Ending;
pub use snapshot::Snapshot;
