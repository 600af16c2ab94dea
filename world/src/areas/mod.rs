//! Areas: their floors, what stands in them, and getting around.

pub(crate) mod area;
pub(crate) mod areas_of_effect;
pub(crate) mod broken_doors;
pub(crate) mod doors;
mod encounter_budget;
pub(crate) mod encounters;
pub(crate) mod floor;
pub(crate) mod geometry;
pub(crate) mod grid;
pub(crate) mod instances;
pub(crate) mod journeys;
mod jumps;
mod moves;
pub(crate) mod nearest;
pub(crate) mod placement;
mod pursuit;
mod rotation;
pub(crate) mod search;
pub(crate) mod tiles;
mod transitions;
pub(crate) mod trap_search;
pub(crate) mod trap_skills;
pub(crate) mod traps;
pub(crate) mod triggers;
pub(crate) mod walking;
