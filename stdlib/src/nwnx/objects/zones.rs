//! The outlines of triggers and areas of effect, and traps.

use nwhost_host::{Host, Trap, nwnx};
use nwhost_types::{Bytes, ObjectId, Vector};
use nwhost_world::ObjectKind;

fn trigger(host: &Host, id: ObjectId) -> Option<ObjectId> {
    (host.world.objects.kind(id)? == ObjectKind::Trigger).then_some(id)
}

/// The corners of a trigger or an encounter, as NWNX writes them.
pub(crate) fn geometry(host: &Host, id: ObjectId) -> Option<Bytes> {
    let Vector { x, y, z } = host.world.objects.location(id)?.position;
    let corners = host.world.objects.get(id)?.blueprint().polygon.iter();
    Some(
        corners
            .map(|[east, north]| format!("{{{:.6}, {:.6}, {z:.6}}}", x + east, y + north))
            .collect::<String>()
            .into(),
    )
}

/// Gives a trigger or an encounter the corners of a text, up to the first that is not valid.
pub(crate) fn reshape(host: &mut Host, id: Option<ObjectId>, text: &[u8]) -> Result<Option<()>, Trap> {
    host.spend(4 * text.len() as u64)?;
    let corner = |text: &str| {
        let mut numbers = text.split([',', '}']).map(|number| number.trim().parse().ok());
        Some(Vector::new(numbers.next()??, numbers.next()??, numbers.next().flatten().unwrap_or(0.0)))
    };
    let corners: Vec<_> = String::from_utf8_lossy(text).split('{').skip(1).map_while(corner).collect();
    Ok(id.and_then(|id| host.world.reshape_zone(id, &corners)))
}

/// Every corner has the height of the trigger's own position.
#[nwnx(Object)]
fn get_trigger_geometry(host: &Host, id: ObjectId) -> Option<Bytes> {
    geometry(host, trigger(host, id)?)
}

/// A corner outside the area moves to its edge.
#[nwnx(Object)]
fn set_trigger_geometry(host: &mut Host, id: ObjectId, text: Bytes) -> Result<Option<()>, Trap> {
    reshape(host, trigger(host, id), &text)
}

#[nwnx(Object)]
fn get_position_is_in_trigger(host: &Host, id: ObjectId, position: Vector) -> Option<bool> {
    Some(host.world.objects.covers(trigger(host, id)?, host.world.objects.area_of(id), position))
}

#[nwnx(Object)]
fn get_aoe_object_radius(host: &Host, aura: ObjectId) -> Option<f32> {
    host.world.objects.zone_radius(aura)
}

#[nwnx(Object)]
fn set_aoe_object_radius(host: &mut Host, aura: ObjectId, radius: f32) -> Option<()> {
    (radius > 0.0).then(|| host.world.set_zone_radius(aura, radius.min(1000.0)))?
}

/// It is 0 for one that is not temporary.
#[nwnx(Object)]
fn get_aoe_object_duration_remaining(host: &Host, aura: ObjectId) -> Option<f32> {
    Some(host.world.objects.zone_time_left_ms(aura)? as f32 / 1000.0)
}

#[nwnx(Object)]
fn set_trap_creator(host: &mut Host, trap: ObjectId, creator: ObjectId) -> Option<()> {
    host.world.set_trap_creator(trap, creator)
}

#[nwnx(Object)]
fn set_last_triggered(host: &mut Host, trap: ObjectId, creature: ObjectId) -> Option<()> {
    matches!(host.world.objects.kind(trap)?, ObjectKind::Door | ObjectKind::Placeable).then_some(())?;
    host.world.objects.last_event_mut(trap).map(|last| last.entering = creature)
}
