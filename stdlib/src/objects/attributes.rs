//! The routines that only read or write one of an object's attributes.

use nwhost_host::{Host, routine};
use nwhost_types::{Bytes, ObjectId};
use nwhost_world::constants::*;
use nwhost_world::{Attribute, World};

const NO_PET: i32 = 255;
const NO_STORE: i32 = -2;

/// A type in which scripts see an attribute.
trait Stored: Sized {
    fn read(world: &World, object: ObjectId, attribute: Attribute) -> Option<Self>;
    fn write(self, world: &mut World, object: ObjectId, attribute: Attribute);
}

impl Stored for i32 {
    fn read(world: &World, object: ObjectId, attribute: Attribute) -> Option<Self> {
        world.objects.attribute(object, attribute)
    }

    fn write(self, world: &mut World, object: ObjectId, attribute: Attribute) {
        world.objects.set_attribute(object, attribute, self);
    }
}

impl Stored for bool {
    fn read(world: &World, object: ObjectId, attribute: Attribute) -> Option<Self> {
        world.objects.attribute(object, attribute).map(|number| number != 0)
    }

    fn write(self, world: &mut World, object: ObjectId, attribute: Attribute) {
        world.objects.set_attribute(object, attribute, self.into());
    }
}

impl Stored for Bytes {
    fn read(world: &World, object: ObjectId, attribute: Attribute) -> Option<Self> {
        world.objects.text_attribute(object, attribute).map(Self::from)
    }

    fn write(self, world: &mut World, object: ObjectId, attribute: Attribute) {
        world.objects.set_text_attribute(object, attribute, &self);
    }
}

/// Declares a getter, with its answer for other objects, and the setters of each attribute. A row opens with their
/// support. Some setters take the object first, and some the value. `if` names a flag without which the getter has
/// no answer.
macro_rules! attributes {
    ($($support:ident $attribute:ident: $type:ty, $what:literal, $(get $get:ident $(if $flag:ident)? $(or $invalid:expr)?,)*
       $(set $set:ident)* $(value_first $set_reversed:ident)?;)*) => {$(
        $(
            #[doc = concat!("Gives ", $what, ".")]
            #[routine($support)]
            fn $get(host: &Host, object: ObjectId) -> Option<$type> {
                <$type>::read(&host.world, object, Attribute::$attribute)
                    $(.filter(|_| host.world.objects.flag(object, Attribute::$flag)))?
                    $(.or(Some($invalid)))?
            }
        )*
        $(
            #[doc = concat!("Sets ", $what, ".")]
            #[routine($support)]
            fn $set(host: &mut Host, object: ObjectId, value: $type) {
                value.write(&mut host.world, object, Attribute::$attribute);

            }
        )*
        $(
            #[doc = concat!("Sets ", $what, ".")]
            #[routine($support)]
            fn $set_reversed(host: &mut Host, value: $type, object: ObjectId) {
                value.write(&mut host.world, object, Attribute::$attribute);
            }
        )?
    )*};
}

attributes! {
    modelled ScriptHidden: bool, "whether a creature is hidden from all senses", get get_script_hidden, ;
    stored BumpState: i32, "a creature's `BUMPSTATE_*`", get get_bump_state, set set_bump_state;
    stored Collides: bool, "whether others must go round a creature", get get_collision, set set_collision;
    modelled PossessionBlocked: bool, "whether players are kept from steering a creature", get get_is_companion_possession_blocked, ;
    modelled Heartbeat: i32, "the milliseconds between an object's heartbeats after its next, or 0 for a round", get get_custom_heartbeat, set set_custom_heartbeat;
    stored TalksToCompanions: bool, "whether an object would talk to a player's companion",
        get get_can_talk_to_non_player_owned_creatures, set set_can_talk_to_non_player_owned_creatures;
    stored PartyTransition: bool, "whether a door or trigger is marked as moving a whole party", get get_is_party_transition, ;
    stored PropertyActivation: i32, "where an item's properties should work: 0 worn, 1 carried, 2 both", get get_item_prop_activation, set set_item_prop_activation;
    stored OverlandMap: bool, "whether an area is an overland map", get get_is_overland_map, ;

    stored Age: i32, "a creature's age", get get_age, set set_age;
    modelled Deity: Bytes, "the name of a creature's deity, which only the `<Deity>` token obeys", get get_deity, set set_deity;
    modelled Subrace: Bytes, "the name of a creature's subrace, which only the `<Subrace>` token obeys", set set_sub_race;
    stored Phenotype: i32, "a creature's `PHENOTYPE_*`", get get_pheno_type, value_first set_pheno_type;
    stored Wings: i32, "a creature's `CREATURE_WING_TYPE_*`", get get_creature_wing_type, value_first set_creature_wing_type;
    stored Tail: i32, "a creature's `CREATURE_TAIL_TYPE_*`", get get_creature_tail_type, value_first set_creature_tail_type;
    stored Footsteps: i32, "a creature's `FOOTSTEP_TYPE_*`", value_first set_footstep_type;
    modelled Soundset: i32, "a creature's row of `soundset.2da`", get get_soundset or -1, set set_soundset;
    modelled Lootable: bool, "whether a creature's corpse stays while it has loot", get get_lootable, ;
    modelled FamiliarType: i32, "the type of a creature's familiar", get get_familiar_creature_type or NO_PET, ;
    modelled FamiliarName: Bytes, "the name of a creature's familiar", get get_familiar_name, ;
    modelled CompanionType: i32, "the type of a creature's animal companion", get get_animal_companion_creature_type or NO_PET, ;
    modelled CompanionName: Bytes, "the name of a creature's animal companion", get get_animal_companion_name, ;
    stored SkillPoints: i32, "a creature's unspent skill points", get get_skill_points_remaining, set set_skill_points_remaining;
    modelled Raiseable: bool, "whether a creature can be raised from the dead", get get_is_raiseable, ;
    modelled SelectableWhenDead: bool, "whether a creature's corpse can be selected", get get_is_selectable_when_dead, ;
    modelled InCutscene: bool, "whether a creature is in a cutscene", get get_cutscene_mode, ;
    stored ExploresMap: bool, "whether a creature uncovers the map as it walks", get get_creature_explores_minimap, ;
    stored Background: i32, "a creature's row of `backgrounds.2da`", get get_char_background, ;
    stored Spirit: bool, "whether a creature is marked as a spirit", get get_is_spirit, ;
    modelled LevelUpPackage: i32, "the package that a creature levels up with", get get_level_up_package, set set_level_up_package;
    modelled PortraitId: i32, "an object's row of `portraits.2da`", get get_portrait_id or PORTRAIT_INVALID, ;
    stored DiscoveryMask: i32, "how players can discover an object", get get_object_ui_discovery_mask or -1, set set_object_ui_discovery_mask;
    stored BodyBag: i32, "an object's row of `bodybag.2da`", get get_body_bag or -1, set set_body_bag;

    modelled Hardness: i32, "the hardness of a door or placeable", get get_hardness or -1, value_first set_hardness;
    stored KeyFeedback: Bytes, "what a player without the key is told",
        get get_key_required_feedback, get get_key_required_feedback_message,
        set set_key_required_feedback set set_key_required_feedback_message;
    stored Illuminated: bool, "whether a placeable gives light", get get_placeable_illumination, set set_placeable_illumination;

    modelled Trapped: bool, "whether a door, placeable or trigger has a trap", get get_is_trapped, ;
    modelled TrapType: i32, "a trap's `TRAP_BASE_TYPE_*`", get get_trap_base_type or -1, ;
    modelled TrapDetectDc: i32, "how hard a trap is to find", get get_trap_detect_dc, set set_trap_detect_dc;
    modelled TrapDisarmDc: i32, "how hard a trap is to disarm", get get_trap_disarm_dc, set set_trap_disarm_dc;
    modelled TrapOneShot: bool, "whether a trap is gone once it has fired", get get_trap_one_shot, set set_trap_one_shot;
    modelled TrapDetectable: bool, "whether a trap can be found", get get_trap_detectable, set set_trap_detectable;
    modelled TrapDisarmable: bool, "whether a trap can be disarmed", get get_trap_disarmable, set set_trap_disarmable;
    modelled TrapRecoverable: bool, "whether a trap can be recovered", get get_trap_recoverable or true, set set_trap_recoverable;
    modelled TrapActive: bool, "whether a trap fires", get get_trap_active or true, set set_trap_active;
    modelled TrapFlagged: bool, "whether everyone sees a trap", get get_trap_flagged, ;
    modelled TrapKeyTag: Bytes, "the tag of a trap's key", get get_trap_key_tag, set set_trap_key_tag;

    modelled Pickpocketable: bool, "whether an item can be stolen from a pocket", get get_pickpocketable_flag, set set_pickpocketable_flag;
    modelled Infinite: bool, "whether a store never runs out of an item", get get_infinite_flag, set set_infinite_flag;
    stored HiddenWhenEquipped: bool, "whether an item is unseen on its wearer", get get_hidden_when_equipped, set set_hidden_when_equipped;
    stored Icon: i32, "an item's icon", get get_item_icon, set set_item_icon;
    stored Material: i32, "an item's `GMATERIAL_*`", get get_item_base_material_type, set set_item_base_material_type;
    modelled ArmorRules: i32, "a suit's `ARMOR_RULES_TYPE_*`", get get_armor_rules_type, set set_armor_rules_type;

    modelled StoreGold: i32, "a store's gold, where -1 is no limit", get get_store_gold or NO_STORE, set set_store_gold;
    modelled MaxBuyPrice: i32, "the most that a store pays, where -1 is no limit",
        get get_store_max_buy_price or NO_STORE, set set_store_max_buy_price;
    modelled IdentifyPrice: i32, "what a store asks to identify an item, where -1 is a refusal",
        get get_store_identify_cost or NO_STORE, set set_store_identify_cost;

    modelled MostSpawns: i32, "how often an encounter comes back at most, where -1 is without end", get get_encounter_spawns_max, value_first set_encounter_spawns_max;
    modelled Spawns: i32, "how often an encounter has come back", get get_encounter_spawns_current, value_first set_encounter_spawns_current;

    modelled Tileset: Bytes, "the name of an area's tileset", get get_tileset_res_ref, ;
    stored DayMusic: i32, "an area's music by day", get music_background_get_day_track, set music_background_change_day;
    stored NightMusic: i32, "an area's music by night", get music_background_get_night_track, set music_background_change_night;
    stored BattleMusic: i32, "an area's battle music", get music_background_get_battle_track, set music_battle_change;
}

/// Declares the getter of each attribute of the module.
macro_rules! settings {
    ($($support:ident $attribute:ident, $what:literal, $get:ident;)*) => {$(
        #[doc = concat!("Gives ", $what, ".")]
        #[routine($support)]
        fn $get(host: &Host) -> Option<i32> {
            host.world.objects.attribute(ObjectId::MODULE, Attribute::$attribute)
        }
    )*};
}

settings! {
    modelled ExperienceScale, "the module's scale of experience for kills", get_module_xp_scale;
    modelled MostHenchmen, "how many henchmen a master may have", get_max_henchmen;
    modelled GameDifficulty, "the `GAME_DIFFICULTY_*` of the manifest", get_game_difficulty;
}

/// The name of a creature's subrace, which only the `<Subrace>` token obeys.
#[routine(dialect = Ee)]
fn get_sub_race(host: &Host, creature: ObjectId) -> Option<&[u8]> {
    host.world.objects.text_attribute(creature, Attribute::Subrace)
}

/// A creature's `RACIAL_SUBTYPE_*`.
#[routine(name = "GetSubRace", dialect = Nwn2, stored)]
fn get_subrace_row(host: &Host, creature: ObjectId) -> Option<i32> {
    host.world.objects.attribute(creature, Attribute::SubraceRow)
}

/// A creature's `FOOTSTEP_TYPE_*`, which is by default that of its appearance. -1 if it has none.
#[routine(stored)]
fn get_footstep_type(host: &Host, creature: ObjectId) -> i32 {
    let own =
        host.world.objects.attribute(creature, Attribute::Footsteps).filter(|own| (0..0xFFFF).contains(own));
    let usual =
        || host.world.tables.int("appearance", host.world.stats(creature).appearance()?, "FootstepType");
    own.or_else(usual).unwrap_or(-1)
}

/// Sets whether a creature uncovers the map, and gives what held before. -1 for any other object.
#[routine(stored)]
fn set_creature_explores_minimap(host: &mut Host, creature: ObjectId, explores: bool) -> i32 {
    let before = host.world.objects.attribute(creature, Attribute::ExploresMap);
    host.world.objects.set_attribute(creature, Attribute::ExploresMap, explores.into());
    before.unwrap_or(-1)
}

/// The name of an object's portrait: its own, or else the one in `portraits.2da`.
#[routine(stored)]
fn get_portrait_res_ref(host: &Host, object: ObjectId) -> Option<Vec<u8>> {
    match (host.world.objects.text_attribute(object, Attribute::Portrait)?, get_portrait_id(host, object)?) {
        (b"", row @ ..PORTRAIT_INVALID) => {
            Some([b"po_", &*host.world.tables.text("portraits", row, "BaseResRef")?].concat())
        }
        (own, _) => Some(own.into()),
    }
}

/// Gives an object a portrait by name, which leaves it without a row of `portraits.2da`.
#[routine(stored)]
fn set_portrait_res_ref(host: &mut Host, object: ObjectId, name: &[u8]) {
    host.world.objects.set_attribute(object, Attribute::PortraitId, PORTRAIT_INVALID);
    host.world.objects.set_text_attribute(object, Attribute::Portrait, name);
}

/// Gives an object the portrait in a row of `portraits.2da`.
#[routine(stored)]
fn set_portrait_id(host: &mut Host, object: ObjectId, row: i32) {
    set_portrait_res_ref(host, object, b"");
    host.world.objects.set_attribute(object, Attribute::PortraitId, row);
}

/// A creature's colour in a `COLOR_CHANNEL_*`, or -1.
#[routine(stored)]
fn get_color(host: &Host, creature: ObjectId, channel: i32) -> i32 {
    color(channel).and_then(|color| host.world.objects.attribute(creature, color)).unwrap_or(-1)
}

/// Sets a creature's colour in a `COLOR_CHANNEL_*`, from 0 to 175.
#[routine(stored)]
fn set_color(host: &mut Host, creature: ObjectId, channel: i32, value: i32) {
    if let Some(color) = color(channel).filter(|_| (0..=175).contains(&value)) {
        host.world.objects.set_attribute(creature, color, value);
    }
}

/// The model of a `CREATURE_PART_*`, or -1. Approximation: every appearance has parts.
#[routine(stored)]
fn get_creature_body_part(host: &Host, part: i32, creature: ObjectId) -> i32 {
    body_part(part).and_then(|part| host.world.objects.attribute(creature, part)).unwrap_or(-1)
}

/// Sets the model of a `CREATURE_PART_*`.
#[routine(stored)]
fn set_creature_body_part(host: &mut Host, part: i32, model: i32, creature: ObjectId) {
    if let Some(part) = body_part(part) {
        host.world.objects.set_attribute(creature, part, model);
    }
}

fn color(channel: i32) -> Option<Attribute> {
    Attribute::Skin.nth_until(Attribute::Tattoo2, channel)
}

fn body_part(part: i32) -> Option<Attribute> {
    if part == CREATURE_PART_HEAD {
        Some(Attribute::Head)
    } else {
        Attribute::RightFoot.nth_until(Attribute::LeftHand, part)
    }
}
