//! Party transitions, limbo, weather, and spots on the floor.

use nwhost_host::{Host, routine};
use nwhost_types::{Location, ObjectId, Vector, weigh};
use nwhost_world::{Arrival, Attribute, EventSlot, ObjectKind};

/// The index of the next entering player to list.
#[derive(Clone, Default)]
struct Entering(usize);

/// The area whose zones are being listed, and those that are left.
#[derive(Clone, Default)]
struct SubAreas(ObjectId, std::vec::IntoIter<ObjectId>);

nwhost_types::weigh!(SubAreas {});

/// Moves the living of a party to an object once the script has ended. A new area's client-enter event fires once.
#[routine]
fn jump_party_to_area(host: &mut Host, member: ObjectId, destination: ObjectId) {
    host.world.scheduler.jump_party(member, destination);
}

/// In an area's client-enter script, whether `JumpPartyToArea` set it off.
#[routine]
fn fired_from_party_transition(host: &Host) -> Option<bool> {
    Some(arrival(host)?.is_party)
}

/// In an area's client-enter script, the first player who has come.
#[routine]
fn get_first_entering_pc(host: &mut Host) -> Option<ObjectId> {
    host.state::<Entering>().0 = 0;
    get_next_entering_pc(host)
}

/// In an area's client-enter script, the next player who has come.
#[routine]
fn get_next_entering_pc(host: &mut Host) -> Option<ObjectId> {
    let index = host.state::<Entering>().0;
    host.state::<Entering>().0 += 1;
    arrival(host)?.players.get(index).copied()
}

fn arrival(host: &Host) -> Option<&Arrival> {
    let (object, slot) = host.running_events().flatten().last()?;
    (slot == EventSlot::ClientEnter && object != ObjectId::MODULE).then(|| host.world.travel.last_arrival())
}

/// Takes an NPC out of its area once the script has ended. Any jump brings it back.
#[routine]
fn send_creature_to_limbo(host: &mut Host, creature: ObjectId) {
    host.world.send_to_limbo(creature);
}

/// Brings a creature from limbo to a location at once.
#[routine]
fn recall_creature_from_limbo_to_location(host: &mut Host, creature: ObjectId, location: Location) {
    host.world.recall_from_limbo(creature, location);
}

/// How many creatures are in limbo.
#[routine]
fn get_limbo_creature_count(host: &Host) -> i32 {
    host.world.travel.limbo().len() as i32
}

/// A creature in limbo. They count from 0, in the order they came.
#[routine]
fn get_creature_in_limbo(host: &Host, index: i32) -> Option<ObjectId> {
    host.world.travel.limbo().get(usize::try_from(index).ok()?).copied()
}

/// Sets the power of a `WEATHER_TYPE_*` in an outdoor area, or given the module in all. The area's own settings mean none.
#[routine(dialect = Nwn2, stored)]
fn set_weather(host: &mut Host, target: ObjectId, kind: i32, power: i32) {
    let Some(kind) = Attribute::Rain.nth_until(Attribute::Lightning, kind) else { return };
    host.world.set_weather(target, kind, power.min(5));
}

/// The `WEATHER_POWER_*` of a `WEATHER_TYPE_*` in an area, or -1. Weather changes only when a script sets it.
#[routine(dialect = Nwn2, stored)]
fn get_weather(host: &Host, area: ObjectId, kind: i32) -> i32 {
    let attribute = Attribute::Rain.nth_until(Attribute::Lightning, kind);
    attribute.and_then(|attribute| host.world.objects.attribute(area, attribute)).unwrap_or(-1)
}

/// Has a door lead nowhere.
#[routine]
fn unlink_door(host: &mut Host, door: ObjectId) {
    let is_door = host.world.objects.kind(door) == Some(ObjectKind::Door);
    if let Some(door) = host.world.objects.fixture_mut(door).filter(|_| is_door) {
        door.link = Some(ObjectId::INVALID);
    }
}

/// An object with a tag and an `OBJECT_TYPE_*`. They count from 0, in the order of `GetObjectByTag`.
#[routine]
fn get_object_by_tag_and_type(host: &Host, tag: &[u8], types: i32, index: i32) -> Option<ObjectId> {
    let fits = |&id: &ObjectId| host.world.objects.kind(id).is_some_and(|kind| kind.type_bit() & types != 0);
    host.world.objects.with_tag(tag).filter(fits).nth(usize::try_from(index).ok()?)
}

/// The oldest trigger, encounter or area of effect that covers a position. All scripts share one cursor.
#[routine]
fn get_first_sub_area(host: &mut Host, area: ObjectId, position: Vector) -> Option<ObjectId> {
    *host.state() = SubAreas(area, host.world.objects.zones_at(area, position).into_iter());
    get_next_sub_area(host, area)
}

/// The next trigger, encounter or area of effect that covers the position.
#[routine]
fn get_next_sub_area(host: &mut Host, area: ObjectId) -> Option<ObjectId> {
    let SubAreas(listed, zones) = host.state();
    if *listed == area { zones.next() } else { None }
}

/// Whether a location lies in its area and on no wall. Approximation: no walkmesh is read.
#[routine]
fn get_is_location_valid(host: &Host, location: Location) -> bool {
    host.world.navigation().is_walkable(location)
}

/// A valid location within a radius of another, or else the creature's own. Approximation: creatures take no room.
#[routine]
fn calc_safe_location(
    host: &Host,
    creature: ObjectId,
    near: Location,
    radius: f32,
    in_line: bool,
    not_there: bool,
) -> Option<Location> {
    let here = host.world.objects.location(creature)?;
    host.world.navigation().safe_spot(near, radius, in_line.then_some(here), not_there).or(Some(here))
}

/// A location on the line from a threat through a start, turned at random by up to so many degrees either way.
#[routine]
fn calc_point_away_from_point(
    host: &mut Host,
    start: Location,
    threat: Location,
    distance: f32,
    spread: f32,
    from_start: bool,
) -> Location {
    if start.area != threat.area {
        return start;
    }
    let this = host.this();
    let turn = (2.0 * host.world.objects.random(this).fraction() - 1.0) * spread.clamp(0.0, 180.0);
    let direction = Vector::from_angle((start.position - threat.position).angle() + turn);
    let origin = if from_start { start.position } else { threat.position };
    Location { position: origin + direction * distance, ..start }
}

weigh!(Entering {});
