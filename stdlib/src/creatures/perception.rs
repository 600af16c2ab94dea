//! Seeing, hearing and AI levels.

use nwhost_host::{Host, routine};
use nwhost_types::{ObjectId, Vector};
use nwhost_world::Perceived;

/// Whether the source saw the target when it last looked around, which it does every 4 s, or 6 s at the lowest AI level.
#[routine]
fn get_object_seen(host: &Host, target: ObjectId, source: ObjectId) -> bool {
    host.world.perceiver(source).senses(target).seen
}

/// Whether the source hears the target, in the same way as `GetObjectSeen`.
#[routine]
fn get_object_heard(host: &Host, target: ObjectId, source: ObjectId) -> bool {
    host.world.perceiver(source).senses(target).heard
}

/// The creature that the caller's last perception event was about.
#[routine]
fn get_last_perceived(host: &Host) -> ObjectId {
    host.world.objects.last_event(host.this()).perceived
}

/// Declares the routines that say which change a perception event reports.
macro_rules! changes {
    ($($name:ident, $change:ident, $what:literal;)*) => {$(
        #[doc = concat!("Whether the caller's last perception event was that a creature ", $what, ".")]
        #[routine]
        fn $name(host: &Host) -> bool {
            host.world.objects.last_event(host.this()).perception == Some(Perceived::$change)
        }
    )*};
}

changes! {
    get_last_perception_seen, Seen, "came into sight";
    get_last_perception_heard, Heard, "came into earshot";
    get_last_perception_vanished, Vanished, "went out of sight";
    get_last_perception_inaudible, Inaudible, "went out of earshot";
}

/// Whether two objects are in one area with no wall or closed door between them.
#[routine]
fn line_of_sight_object(host: &Host, source: ObjectId, target: ObjectId) -> Option<bool> {
    let (from, to) = (host.world.objects.location(source)?, host.world.objects.location(target)?);
    let navigation = host.world.navigation();
    Some(from.area == to.area && navigation.is_in_sight(from.area, from.position, to.position))
}

/// Whether no wall or closed door stands between two positions in the caller's area. False on an area or the module.
#[routine]
fn line_of_sight_vector(host: &Host, from: Vector, to: Vector) -> Option<bool> {
    let area = host.world.objects.location(host.this())?.area;
    Some(host.world.navigation().is_in_sight(area, from, to))
}

/// An object's AI level. Unless a script has set it, an NPC's is very low with no player in the area, low with one, and
/// normal in combat. A player's is very high, and a player's associate's is high.
#[routine]
fn get_ai_level(host: &Host, creature: ObjectId) -> i32 {
    host.world.objects.ai_level(creature)
}

/// Locks an NPC's AI level, at high at most, or with `AI_LEVEL_DEFAULT` frees it. At very low it beats and looks less often.
#[routine]
fn set_ai_level(host: &mut Host, creature: ObjectId, level: i32) {
    host.world.perception().set_ai_level(creature, level);
}
