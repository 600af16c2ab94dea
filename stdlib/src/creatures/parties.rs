//! Parties, associates, and what can be asked of a whole faction.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use nwhost_host::{Host, routine};
use nwhost_types::{Dialect, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::{Associate, Attitude, Attribute, Sheet, World};

/// The creature that an associate serves, or the DM who has taken it over.
#[routine]
fn get_master(host: &Host, associate: ObjectId) -> Option<ObjectId> {
    host.world.factions().possessor_of_body(associate).or_else(|| host.world.factions().master(associate))
}

/// What a creature is to its master, as an `ASSOCIATE_TYPE_*`.
#[routine]
fn get_associate_type(host: &Host, associate: ObjectId) -> Option<i32> {
    Some(host.world.factions().role(associate)? as i32)
}

/// A master's n-th associate of a type, counted from 1.
#[routine]
fn get_associate(host: &Host, role: i32, master: ObjectId, nth: i32) -> Option<ObjectId> {
    let all = host.world.factions().associates(master).iter().copied();
    all.filter(|&id| get_associate_type(host, id) == Some(role)).nth(nth.max(1) as usize - 1)
}

/// A master's n-th henchman, counted from 1.
#[routine]
fn get_henchman(host: &Host, master: ObjectId, nth: i32) -> Option<ObjectId> {
    get_associate(host, Associate::Henchman as i32, master, nth)
}

/// Has an NPC with no master serve a creature and take its side, unless that has as many henchmen as it may.
#[routine]
fn add_henchman(host: &mut Host, master: ObjectId, henchman: ObjectId) {
    host.world.parties().add_henchman(master, henchman);
}

/// Sets how many henchmen a master may take on, from 1 to 100. Those who serve already stay.
#[routine]
fn set_max_henchmen(host: &mut Host, most: i32) {
    host.world.objects.set_attribute(ObjectId::MODULE, Attribute::MostHenchmen, most.clamp(1, 100));
}

/// Sends a master's henchman back to its own faction.
#[routine]
fn remove_henchman(host: &mut Host, master: ObjectId, henchman: ObjectId) {
    if host.world.factions().role(henchman) == Some(Associate::Henchman) {
        remove_summoned_associate(host, master, henchman);
    }
}

/// Sends any associate of a master back to its own faction.
#[routine]
fn remove_summoned_associate(host: &mut Host, master: ObjectId, associate: ObjectId) {
    if host.world.factions().master(associate) == Some(master) {
        host.world.parties().dismiss(associate);
    }
}

/// Creates a master's familiar from the blueprint that `hen_familiar.2da` names for its type and level.
#[routine]
fn summon_familiar(host: &mut Host, master: ObjectId, resref: Option<&[u8]>) {
    summon(host, master, Associate::Familiar, resref);
}

/// Creates a master's animal companion from the blueprint that `hen_companion.2da` names for its type and level.
#[routine]
fn summon_animal_companion(host: &mut Host, master: ObjectId, resref: Option<&[u8]>) {
    summon(host, master, Associate::AnimalCompanion, resref);
}

/// Has a creature listen, and hear its master's commands as patterns with their numbers. A henchman does so anyway.
#[routine]
fn set_associate_listen_patterns(host: &mut Host, creature: ObjectId) {
    host.world.parties().listen_to_commands(creature);
}

/// The last `ASSOCIATE_COMMAND_*` that a creature heard.
#[routine]
fn get_last_associate_command(host: &Host, associate: ObjectId) -> Option<i32> {
    host.world.factions().last_command(associate)
}

/// Moves a player into the party of another.
#[routine]
fn add_to_party(host: &mut Host, player: ObjectId, member: ObjectId) {
    host.world.parties().join_party(player, member);
}

/// Leaves a player in a party alone. If they led one, its oldest member takes over.
#[routine]
fn remove_from_party(host: &mut Host, player: ObjectId) {
    host.world.parties().leave_party(player);
}

/// The player who leads the party of a player or an associate.
#[routine]
fn get_faction_leader(host: &Host, member: ObjectId) -> Option<ObjectId> {
    host.world.factions().party_leader(member)
}

/// Makes a player the leader of their party.
#[routine]
fn set_faction_leader(host: &mut Host, player: ObjectId) {
    host.world.parties().lead_party(player);
}

/// Ends the enmity of two players.
#[routine]
fn set_pc_like(host: &mut Host, player: ObjectId, other: ObjectId) {
    host.world.factions_mut().set_liking(player, other, true);
}

/// Makes two players enemies.
#[routine]
fn set_pc_dislike(host: &mut Host, player: ObjectId, other: ObjectId) {
    host.world.factions_mut().set_liking(player, other, false);
}

/// Stops the creatures within 10 m of the calling NPC, and makes its enemies there neutral, which fades in 3 minutes.
#[routine]
fn surrender_to_enemies(host: &mut Host) {
    host.world.surrender(host.this());
}

/// Declares the routines that test for a reaction.
macro_rules! reactions {
    ($($name:ident: $attitude:ident, $what:literal;)*) => {$(
        #[doc = concat!("Whether the source treats the target as ", $what, ", by reputation and the area's rule on fights between players.")]
        #[routine]
        fn $name(host: &Host, target: ObjectId, source: ObjectId) -> bool {
            host.world.factions().reaction(source, target) == Some(Attitude::$attitude)
        }
    )*};
}

reactions! {
    get_is_reaction_type_friendly: Friend, "one whom it cannot harm";
    get_is_reaction_type_neutral: Neutral, "neutral";
    get_is_reaction_type_hostile: Enemy, "an enemy";
}

/// Declares the routines that pick the living member of a faction who ranks lowest by a measure.
macro_rules! extremes {
    ($($name:ident, $what:literal, $members:ident, $measure:expr;)*) => {$(
        #[doc = concat!("The living member of a faction with ", $what, ", if asked among those that the caller sees.")]
        #[routine]
        fn $name(host: &Host, member: ObjectId, must_see: bool) -> Option<ObjectId> {
            let world = &host.world;
            let members = world.$members(member, must_see.then(|| viewer(host, member)));
            let measure: fn(&World, ObjectId) -> _ = $measure;
            members.into_iter().filter(|&id| !world.objects.is_dead(id)).min_by_key(|&id| measure(world, id))
        }
    )*};
}

extremes! {
    get_faction_weakest_member, "the lowest level, and in a party a player", allies_with_levels, level;
    get_faction_strongest_member, "the highest level, and in a party a player", allies_with_levels, |world, id| Reverse(level(world, id));
    get_faction_least_damaged_member, "the least damage", allies, damage;
    get_faction_most_damaged_member, "the most damage", allies, |world, id| Reverse(damage(world, id));
    get_faction_worst_ac, "the lowest armour class", allies, |world, id| world.stats(id).armor_class();
    get_faction_best_ac, "the highest armour class", allies, |world, id| Reverse(world.stats(id).armor_class());
}

/// Whose sight counts: the caller's (Lexicon, GetFactionWorstAC). We assume that it is the member's if the caller is
/// no creature.
fn viewer(host: &Host, member: ObjectId) -> ObjectId {
    if host.world.objects.creature(host.this()).is_some() { host.this() } else { member }
}

/// Declares the routines that average a figure over a faction.
macro_rules! averages {
    ($($name:ident, $what:literal, |$sheet:ident| $figure:expr;)*) => {$(
        #[doc = concat!("The average ", $what, " of a faction's members, rounded down, or -1.")]
        #[routine]
        fn $name(host: &Host, member: ObjectId) -> i32 {
            average(sheets(host, member).map(|$sheet| $figure))
        }
    )*};
}

averages! {
    get_faction_average_xp, "experience", |sheet| sheet.experience;
    get_faction_average_good_evil_alignment, "place between good and evil", |sheet| sheet.good_evil;
}

/// The average level of a faction's members or a party's players, rounded down, or -1.
#[routine]
fn get_faction_average_level(host: &Host, member: ObjectId) -> i32 {
    average(host.world.allies_with_levels(member, None).into_iter().map(|id| level(&host.world, id)))
}

/// The `ALIGNMENT_*` of a faction's only member, or -1. Several are chaotic if all are, and otherwise lawful.
/// NWN2 gives their average place between law and chaos.
#[routine]
fn get_faction_average_law_chaos_alignment(host: &Host, member: ObjectId) -> i32 {
    if host.world.objects.dialect() == Dialect::Nwn2 {
        return average(sheets(host, member).map(|sheet| sheet.law_chaos));
    }
    // This is a known bug of the game's (Lexicon).
    let members = host.world.factions().faction_members(member).into_iter();
    let both = |one, other| if [one, other] == [ALIGNMENT_CHAOTIC; 2] { one } else { ALIGNMENT_LAWFUL };
    members.filter_map(|id| Some(host.world.stats(id).alignment()?.0)).reduce(both).unwrap_or(-1)
}

/// How a faction's members regard a target on average, or -1.
#[routine]
fn get_faction_average_reputation(host: &Host, member: ObjectId, target: ObjectId) -> i32 {
    let factions = host.world.factions();
    average(factions.faction_members(member).into_iter().filter_map(|id| factions.reputation(id, target)))
}

/// The gold of all members of a faction, or -1.
#[routine]
fn get_faction_gold(host: &Host, member: ObjectId) -> i32 {
    sheets(host, member).map(|sheet| sheet.gold).reduce(i32::saturating_add).unwrap_or(-1)
}

/// The class that most members of a faction have, or -1. Ties go to the lower number.
#[routine]
fn get_faction_most_frequent_class(host: &Host, member: ObjectId) -> i32 {
    let mut counts = BTreeMap::new();
    for own in sheets(host, member).flat_map(|sheet| &sheet.classes) {
        *counts.entry(own.class).or_insert(0) += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map_or(-1, |(class, _)| class)
}

fn summon(host: &mut Host, master: ObjectId, role: Associate, resref: Option<&[u8]>) {
    host.world.summon_pet(master, role, host.world.objects.resref(resref.unwrap_or_default()));
}

fn sheets(host: &Host, member: ObjectId) -> impl Iterator<Item = &Sheet> {
    host.world.factions().faction_members(member).into_iter().filter_map(|id| host.world.objects.sheet(id))
}

fn average(figures: impl Iterator<Item = i32>) -> i32 {
    let (sum, count) = figures.fold((0, 0), |(sum, count), figure| (sum + i64::from(figure), count + 1));
    sum.checked_div(count).map_or(-1, |average| average as i32)
}

fn level(world: &World, id: ObjectId) -> i32 {
    world.objects.sheet(id).map_or(0, Sheet::level)
}

fn damage(world: &World, id: ObjectId) -> i32 {
    world.objects.get(id).and_then(|object| object.hit_points()).map_or(0, |(now, most)| most - now)
}
