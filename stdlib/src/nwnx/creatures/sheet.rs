//! A creature's scores, skills, names, side and outfit.

use nwhost_host::{Host, nwnx};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::{Associate, Attribute, Faction, Hook, HookEvent, ObjectKind, PluginValue, Text};

use super::{MOST, set_value};

getters! {
    /// The score without what the race adds.
    get_raw_ability_score(ability: i32) or -1 =
        |_, stats| Some(stats.base_ability(ability)? - stats.racial_adjustment(ability, false)?);
    /// The raw score in the creature's own shape, whether it is polymorphed or not.
    get_pre_polymorph_ability_score(ability: i32) or -1 =
        |sheet, stats| Some(sheet.abilities[..3].get(ability as usize)? - stats.racial_adjustment(ability, true)?);
    /// Always false, since players do not barter here.
    get_is_bartering() or 0 = |_, _| None;
}

setters! {
    set_skill_rank(skill: i32, ranks: i32) = |sheet| sheet.skills.insert(u8::try_from(skill).ok()?.into(), ranks.clamp(0, MOST / 2));
    set_gold(gold: i32) = |sheet| sheet.gold = gold.max(0);
    set_size(size: i32) = |sheet| sheet.size = Some(size.clamp(0, MOST));
    set_challenge_rating(rating: f32) = |sheet| sheet.challenge_rating = rating;
    set_alignment_good_evil(value: i32) = |sheet| sheet.good_evil = value.clamp(0, 100);
    set_alignment_law_chaos(value: i32) = |sheet| sheet.law_chaos = value.clamp(0, 100);
}

/// Declares the setter of each attribute, and its getter if it has one.
macro_rules! attributes {
    ($($set:ident $([$($flag:ident),*])? $(, $get:ident $([$level:ident])?)? = $attribute:ident;)*) => {$(
        #[nwnx(Creature $($(, $flag)*)?)]
        fn $set(host: &mut Host, creature: ObjectId, value: i32) {
            host.world.objects.set_attribute(creature, Attribute::$attribute, value);
        }

        $(#[nwnx(Creature $(, $level)?)]
        fn $get(host: &Host, creature: ObjectId) -> i32 {
            host.world.objects.attribute(creature, Attribute::$attribute).unwrap_or(-1)
        })?
    )*};
}

attributes! {
    set_disarmable, get_disarmable = Disarmable;
    set_corpse_decay_time = DecayTime;
    set_familiar_creature_type = FamiliarType;
    set_animal_companion_creature_type = CompanionType;
    set_skill_points_remaining [stored], get_skill_points_remaining [stored] = SkillPoints;
    set_no_permanent_death [stored, logged], get_no_permanent_death [stored] = NoPermanentDeath;
    set_soundset [stored], get_soundset [stored] = Soundset;
}

/// The race's adjustment is added to it.
#[nwnx(Creature)]
pub(super) fn set_raw_ability_score(
    host: &mut Host,
    creature: ObjectId,
    ability: i32,
    score: i32,
) -> Option<()> {
    let racial = host.world.stats(creature).racial_adjustment(ability, true)?;
    host.world.sheets().set_base_ability(creature, ability, (score.clamp(0, MOST) + racial).max(0))
}

#[nwnx(Creature)]
fn modify_raw_ability_score(host: &mut Host, creature: ObjectId, ability: i32, change: i32) -> Option<()> {
    let score = host.world.objects.sheet(creature)?.abilities.get(ability as usize)?.saturating_add(change);
    host.world.sheets().set_base_ability(creature, ability, score.clamp(0, MOST))
}

/// The creature's scores lose the old race's adjustments, and gain the new one's.
#[nwnx(Creature)]
fn set_racial_type(host: &mut Host, creature: ObjectId, race: i32) -> Option<()> {
    host.world.sheets().set_race(creature, race)
}

#[nwnx(Creature)]
fn set_familiar_name(host: &mut Host, creature: ObjectId, name: Bytes) {
    host.world.objects.set_text_attribute(creature, Attribute::FamiliarName, &name);
}

#[nwnx(Creature)]
fn set_animal_companion_name(host: &mut Host, creature: ObjectId, name: Bytes) {
    host.world.objects.set_text_attribute(creature, Attribute::CompanionName, &name);
}

/// Tests and the log still know a player by the name that they joined under, and so does `GetName(oPC, TRUE)`.
#[nwnx(Creature)]
fn set_original_name(host: &mut Host, creature: ObjectId, name: Bytes, is_last: bool) -> Option<()> {
    host.world.objects.creature(creature).filter(|_| is_last || !name.is_empty())?;
    host.world.objects.set_original_text(
        creature,
        if is_last { Text::LastName } else { Text::FirstName },
        name,
    )
}

#[nwnx(Creature)]
fn get_original_name(host: &Host, creature: ObjectId, is_last: bool) -> Option<Bytes> {
    let object = host.world.objects.get(creature).filter(|it| it.kind() == ObjectKind::Creature)?;
    let [first, last] = match object.is_player() {
        true => [object.first_name(), object.last_name()],
        false => [&*object.blueprint().name, &object.blueprint().last_name],
    };
    Some(if is_last { last } else { first }.into())
}

#[nwnx(Creature)]
fn get_faction(host: &Host, creature: ObjectId) -> i32 {
    host.world.factions().faction(creature).map_or(-1, |faction| faction.0.into())
}

#[nwnx(Creature)]
pub(crate) fn set_faction(host: &mut Host, creature: ObjectId, faction: i32) -> Option<()> {
    let factions = Faction::STANDARD_NAMES.len() + host.world.module().factions.len();
    let faction = u16::try_from(faction).ok().filter(|&faction| usize::from(faction) < factions)?;
    host.world.factions_mut().set_faction(creature, Faction(faction));
    Some(())
}

/// It does nothing to a creature that has a master already.
#[nwnx(Creature)]
fn add_associate(host: &mut Host, master: ObjectId, associate: ObjectId, role: i32) -> Option<()> {
    use Associate::*;
    let mut roles = [Henchman, AnimalCompanion, Familiar, Summoned, Dominated].into_iter();
    host.world.parties().add_associate(master, associate, roles.find(|&it| it as i32 == role)?)
}

#[nwnx(Creature)]
fn get_encounter(host: &Host, creature: ObjectId) -> Option<ObjectId> {
    host.world.objects.encounter_of(creature)
}

/// `GetIsEncounterCreature` follows it. No encounter's wave changes.
#[nwnx(Creature)]
fn set_encounter(host: &mut Host, creature: ObjectId, encounter: ObjectId) -> Option<()> {
    let given = Some(encounter).filter(|&it| it != ObjectId::INVALID);
    given.is_none_or(|it| host.world.objects.kind(it) == Some(ObjectKind::Encounter)).then_some(())?;
    host.world.objects.set_encounter_of(creature, given)
}

#[nwnx(Creature)]
fn do_perception_update_on_creature(host: &mut Host, creature: ObjectId, other: ObjectId) {
    host.world.perception().look_at(creature, other);
}

#[nwnx(Creature)]
fn run_equip(host: &mut Host, creature: ObjectId, item: ObjectId, slot: i32) -> bool {
    let hook = Hook::new(HookEvent::ItemEquip, creature).with("ITEM", item).with("SLOT", slot);
    host.hooked(hook, |host, _| host.world.items().change_equipment(creature, item, Some(slot))) == Some(true)
}

#[nwnx(Creature)]
fn run_unequip(host: &mut Host, creature: ObjectId, item: ObjectId) -> bool {
    let hook = Hook::new(HookEvent::ItemUnequip, creature).with("ITEM", item);
    host.hooked(hook, |host, _| host.world.items().change_equipment(creature, item, None)) == Some(true)
}

/// The price that stands for no override.
const NO_PRICE: i32 = -2;

#[nwnx(Creature, logged)]
fn set_max_sell_to_store_price_override(host: &mut Host, seller: ObjectId, store: ObjectId, price: i32) {
    if host.world.objects.kind(store) == Some(ObjectKind::Store) {
        set_value(
            host,
            seller,
            PluginValue::SellingPriceLimit(store),
            (price != NO_PRICE).then_some(price),
            false,
        );
    }
}

#[nwnx(Creature)]
fn get_max_sell_to_store_price_override(host: &Host, seller: ObjectId, store: ObjectId) -> i32 {
    host.world.objects.plugin_value(seller, PluginValue::SellingPriceLimit(store)).unwrap_or(NO_PRICE)
}
