//! The Encounter plugin. An encounter's plain settings are among the attributes.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId, Vector};
use nwhost_world::{EncounterCreature, ObjectKind};

use super::objects::zones::{geometry, reshape};

/// The encounter is gone at once, and its creatures stay.
#[nwnx(Encounter)]
fn destroy(host: &mut Host, encounter: ObjectId) {
    host.world.destroy_encounter(encounter);
}

#[nwnx(Encounter)]
fn get_number_of_creatures_in_encounter_list(host: &Host, encounter: ObjectId) -> Option<i32> {
    Some(host.world.objects.encounter_list(encounter)?.creatures.len() as i32)
}

/// An entry is never marked as already used, since a unique creature may come once in each wave here.
#[nwnx(Encounter)]
fn get_encounter_creature_by_index(
    host: &Host,
    encounter: ObjectId,
    index: i32,
) -> Option<((Bytes, f32), [bool; 2])> {
    let entry = host.world.objects.encounter_list(encounter)?.creatures.get(index as usize)?;
    Some(((entry.resref.as_bytes().into(), entry.challenge_rating), [entry.unique, false]))
}

/// The mark of being already used is not kept.
#[nwnx(Encounter)]
fn set_encounter_creature_by_index(
    host: &mut Host,
    encounter: ObjectId,
    index: i32,
    name: Bytes,
    challenge_rating: f32,
    unique: bool,
) -> Option<()> {
    let resref = host.world.objects.resref(&name);
    let new = (challenge_rating >= 0.0).then_some(EncounterCreature { resref, challenge_rating, unique })?;
    host.world
        .objects
        .edit_encounter_list(encounter, |list| _ = list.creatures.get_mut(index as usize).map(|it| *it = new))
}

#[nwnx(Encounter)]
fn get_faction_id(host: &Host, encounter: ObjectId) -> Option<i32> {
    Some(host.world.factions().faction(as_encounter(host, encounter)?)?.0.into())
}

/// A number that is no faction's changes nothing.
#[nwnx(Encounter)]
fn set_faction_id(host: &mut Host, encounter: ObjectId, faction: i32) -> Option<()> {
    super::creatures::set_faction(host, as_encounter(host, encounter)?, faction)
}

#[nwnx(Encounter)]
fn get_number_of_spawn_points(host: &Host, encounter: ObjectId) -> Option<i32> {
    Some(host.world.objects.encounter_list(encounter)?.spawn_points.len() as i32)
}

#[nwnx(Encounter)]
fn get_spawn_point_by_index(host: &Host, encounter: ObjectId, index: i32) -> Option<[f32; 4]> {
    let &(Vector { x, y, z }, facing) =
        host.world.objects.encounter_list(encounter)?.spawn_points.get(index as usize)?;
    Some([x, y, z, facing])
}

#[nwnx(Encounter)]
fn get_current_num_spawned(host: &Host, encounter: ObjectId) -> Option<i32> {
    Some(host.world.objects.wave_size(encounter)? as i32)
}

/// Every corner has the height of the encounter's own position.
#[nwnx(Encounter)]
fn get_geometry(host: &Host, encounter: ObjectId) -> Option<Bytes> {
    geometry(host, as_encounter(host, encounter)?)
}

/// A corner outside the area moves to its edge.
#[nwnx(Encounter)]
fn set_geometry(host: &mut Host, encounter: ObjectId, text: Bytes) -> Result<Option<()>, Trap> {
    reshape(host, as_encounter(host, encounter), &text)
}

fn as_encounter(host: &Host, id: ObjectId) -> Option<ObjectId> {
    (host.world.objects.kind(id)? == ObjectKind::Encounter).then_some(id)
}
