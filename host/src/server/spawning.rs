//! Where NWNX has a character appear, which is how many worlds bring players back after a restart.

use std::collections::BTreeMap;

use nwhost_types::{Bytes, Location, ObjectId, weigh};
use nwhost_world::{Hook, HookEvent, ObjectKind};

use crate::{Host, nwnx};

/// The waypoints of `SetPersistentLocation`, by a CD key or an account and the name of a character's file.
#[derive(Clone, Default)]
struct SpawnPoints(BTreeMap<(Bytes, Bytes), SpawnPoint>);

#[derive(Clone, Copy)]
struct SpawnPoint {
    waypoint: ObjectId,
    is_for_first_visit: bool,
}

impl Host {
    /// Raises the ELC plugin's events for a character that has just been read, before any of the module's own. No rule
    /// of legality is checked. The character then takes the spawn point that scripts have given it, if any.
    pub(super) fn validate_and_place(&mut self, id: ObjectId, is_first_visit: bool) -> Option<()> {
        self.on_request(Hook::new(HookEvent::ElcValidateCharacter, id), |_, _| ());
        let (account, file) = (self.world.objects.account(id)?, self.character_file_name(id)?);
        let keys = [&account.cd_key, &account.name].map(|owner| (owner.clone(), file.clone()));
        let points = &self.existing_state::<SpawnPoints>()?.0;
        let (key, &point) = keys.iter().find_map(|key| Some((key, points.get(key)?)))?;
        if point.is_for_first_visit {
            is_first_visit.then(|| self.state::<SpawnPoints>().0.remove(key))?;
        }
        (self.world.objects.kind(point.waypoint)? == ObjectKind::Waypoint).then_some(())?;
        self.world.set_spawn_location(id, self.world.objects.location(point.waypoint)?);
        point.is_for_first_visit.then(|| self.world.events().destroy(point.waypoint, 0))
    }
}

/// The owner is the player's CD key or account. A server takes only the one that its vault's folders are named by.
#[nwnx(Player)]
fn set_persistent_location(
    host: &mut Host,
    owner: Bytes,
    file: Bytes,
    waypoint: ObjectId,
    is_for_first_visit: bool,
) {
    host.state::<SpawnPoints>().0.insert((owner, file), SpawnPoint { waypoint, is_for_first_visit });
}

/// It works in a script of `NWNX_ON_ELC_VALIDATE_CHARACTER_BEFORE` or `_AFTER`. Any later is too late.
#[nwnx(Player)]
fn set_spawn_location(host: &mut Host, player: ObjectId, location: Location) {
    if host.is_handling(HookEvent::ElcValidateCharacter) {
        host.world.set_spawn_location(player, location);
    }
}

weigh! {
    SpawnPoints { 0 }
    SpawnPoint {}
}
