//! How a creature moves, and the room that it takes.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Location, ObjectId, Vector};
use nwhost_world::{PluginValue, Speed};

use super::set_value;

setters! {
    set_movement_rate(rate: i32) = |sheet| sheet.speed = Speed::NAMED.into_iter().find(|named| named.1 as i32 == rate)?.1;
}

#[nwnx(Creature)]
fn get_movement_rate_factor(host: &Host, creature: ObjectId) -> Option<f32> {
    host.world.objects.sheet(creature).map(|_| host.world.stats(creature).speed_factor())
}

#[nwnx(Creature)]
fn set_movement_rate_factor(host: &mut Host, creature: ObjectId, factor: f32) {
    host.world.set_speed_factor(creature, factor);
}

#[nwnx(Creature)]
fn get_movement_rate_factor_cap(host: &Host, creature: ObjectId) -> Option<f32> {
    host.world.objects.plugin_value(creature, PluginValue::SpeedFactorCap)
}

#[nwnx(Creature)]
fn set_movement_rate_factor_cap(host: &mut Host, creature: ObjectId, cap: f32) {
    host.world.set_speed_cap(creature, PluginValue::SpeedFactorCap, cap);
}

#[nwnx(Creature, logged)]
fn set_walk_rate_cap(host: &mut Host, creature: ObjectId, millimetres_a_second: f32) {
    host.world.set_speed_cap(creature, PluginValue::WalkRateCap, millimetres_a_second);
}

/// A creature stands, walks or runs. None steps sideways or backwards.
#[nwnx(Creature)]
fn get_movement_type(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.objects.is_running(creature).map(|is_running| 1 + i32::from(is_running))
}

#[nwnx(Creature)]
fn jump_to_limbo(host: &mut Host, creature: ObjectId) {
    let objects = &host.world.objects;
    if objects.creature(creature).is_some()
        && !objects.is_player(creature)
        && objects.is_valid(objects.area_of(creature))
    {
        host.world.enter_limbo(creature);
    }
}

/// It avoids only walls and the area's edge, since creatures take no room here.
#[nwnx(Creature)]
fn compute_safe_location(
    host: &Host,
    creature: ObjectId,
    position: Vector,
    radius: f32,
    in_line: bool,
) -> Option<Vector> {
    host.world.objects.creature(creature)?;
    let centre = Location { position, ..host.world.objects.location(creature).unwrap_or_default() };
    let line_from = Some(centre).filter(|&it| in_line && host.world.navigation().is_walkable(it));
    Some(host.world.navigation().safe_spot(centre, radius, line_from, false).unwrap_or(centre).position)
}

/// Declares the setter and the getter of each measure, which starts as a column of `appearance.2da`.
macro_rules! measures {
    ($($set:ident, $get:ident = $column:literal;)*) => {$(
        #[nwnx(Creature, stored, logged)]
        fn $set(host: &mut Host, creature: ObjectId, metres: f32) {
            if metres >= 0.0 {
                set_value(host, creature, PluginValue::Stored($column), Some(metres), false);
            }
        }

        #[doc = concat!("It starts as `", $column, "` in `appearance.2da`.")]
        #[nwnx(Creature, stored)]
        fn $get(host: &Host, creature: ObjectId) -> Option<f32> {
            let listed = || {
                let row = host.world.stats(creature).appearance()?;
                host.world.tables.table("appearance")?.float(row, $column)
            };
            host.world.objects.plugin_value(creature, PluginValue::Stored($column)).or_else(listed)
        }
    )*};
}

measures! {
    set_personal_space, get_personal_space = "PERSPACE";
    set_creature_personal_space, get_creature_personal_space = "CREPERSPACE";
    set_height, get_height = "HEIGHT";
    set_hit_distance, get_hit_distance = "HITDIST";
    set_preferred_attack_distance, get_preferred_attack_distance = "PREFATCKDIST";
}

const LOCKED_ORIENTATION: PluginValue = PluginValue::Stored("LockedOrientation");

/// The creature does not turn.
#[nwnx(Creature, stored, logged)]
fn set_lock_orientation_to_object(host: &mut Host, creature: ObjectId, target: ObjectId) {
    set_value(host, creature, LOCKED_ORIENTATION, Some(target.0.cast_signed()), false);
}

#[nwnx(Creature, stored)]
fn get_lock_orientation_to_object(host: &Host, creature: ObjectId) -> Option<ObjectId> {
    let id: i32 = host.world.objects.plugin_value(creature, LOCKED_ORIENTATION)?;
    Some(ObjectId(id.cast_unsigned())).filter(|&target| host.world.objects.is_valid(target))
}
