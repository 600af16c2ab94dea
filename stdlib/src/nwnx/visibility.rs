//! The Visibility plugin. On a server it decides what a client is sent, and no creature's perception.

use std::collections::BTreeMap;

use nwhost_host::{Host, nwnx};
use nwhost_types::{ObjectId, weigh};

const DEFAULT: i32 = -1;
const LAST_OVERRIDE: i32 = 4;

/// Each `NWNX_VISIBILITY_*` by its viewer and its target. The invalid viewer stands for everyone.
#[derive(Clone, Default)]
struct Overrides(BTreeMap<(ObjectId, ObjectId), i32>);

#[nwnx(Visibility, stored)]
fn get_visibility_override(host: &mut Host, viewer: ObjectId, target: ObjectId) -> i32 {
    host.state::<Overrides>().0.get(&(viewer, target)).copied().unwrap_or(DEFAULT)
}

/// Perception stays as it is, as on a server. A test's player can still use what is hidden from them.
#[nwnx(Visibility, stored, logged)]
fn set_visibility_override(host: &mut Host, viewer: ObjectId, target: ObjectId, visibility: i32) {
    let owner = if viewer == ObjectId::INVALID { target } else { viewer };
    if host.world.objects.is_valid(owner) && visibility <= LAST_OVERRIDE {
        let Overrides(overrides) = host.state();
        if visibility < 0 {
            overrides.remove(&(viewer, target))
        } else {
            overrides.insert((viewer, target), visibility)
        };
    }
}

weigh!(Overrides { 0 });
