//! The plain values that objects keep: one table gives each its key in a manifest, its field in the game's
//! files, its range and its default. An object holds only those that differ from the default.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nwhost_types::{Bytes, ObjectId, weigh};

use crate::{Detail, ObjectKind, Objects};

/// What the table says of an attribute.
pub struct Definition {
    /// Its key in a manifest, where `group.name` is a key of an inner table. Empty if only scripts set it.
    pub key: &'static str,
    pub kinds: &'static [ObjectKind],
    pub storage: Storage,
    /// Its field in the game's files. Empty if they do not have it.
    pub label: &'static str,
    pub default: i32,
}

/// An attribute's type in the game's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Flag,
    Byte,
    /// A byte of which the game uses 0 to 250.
    Rating,
    Word,
    /// A byte, and in newer files also a word under the label with an `x` before it.
    Model,
    Int,
    Dword,
    /// A double word with red in its low byte, where scripts have blue.
    Color,
    Text,
    ResRef,
}

impl Storage {
    /// The numbers that it can hold, unless it holds text.
    pub fn range(self) -> Option<RangeInclusive<i32>> {
        Some(match self {
            Self::Flag => 0..=1,
            Self::Byte => 0..=255,
            Self::Rating => 0..=250,
            Self::Word | Self::Model => 0..=65_535,
            Self::Color => 0..=0xFF_FFFF,
            Self::Int | Self::Dword => i32::MIN..=i32::MAX,
            Self::Text | Self::ResRef => return None,
        })
    }
}

macro_rules! attributes {
    ($($kinds:tt { $($name:ident $key:literal: $storage:ident $label:literal $(= $default:literal)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Attribute { $($($name,)*)* }

        impl Attribute {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            pub fn definition(self) -> &'static Definition {
                use ObjectKind::*;
                const TABLE: &[Definition] = &[$($(Definition {
                    key: $key,
                    kinds: &$kinds,
                    storage: Storage::$storage,
                    label: $label,
                    default: [$($default,)? 0][0],
                },)*)*];
                &TABLE[self as usize]
            }
        }
    };
}

attributes! {
    [Creature] {
        Age "age": Int "Age",
        Deity "deity": Text "Deity",
        Subrace "subrace": Text "Subrace",
        Phenotype "phenotype": Int "Phenotype",
        Wings "wings": Dword "Wings_New",
        Tail "tail": Dword "Tail_New",
        Footsteps "footsteps": Int "FootstepType" = -1,
        Soundset "soundset": Word "SoundSetFile" = 65_535,
        Package "package": Byte "StartingPackage" = 255,
        Lootable "lootable": Flag "Lootable",
        Disarmable "disarmable": Flag "Disarmable",
        NoPermanentDeath "": Flag "NoPermDeath",
        DecayTime "decay_ms": Dword "DecayTime" = 5000,
        FamiliarType "familiar.type": Int "FamiliarType" = 255,
        FamiliarName "familiar.name": Text "FamiliarName",
        CompanionType "companion.type": Int "CompanionType" = 255,
        CompanionName "companion.name": Text "CompanionName",
        SkillPoints "skill_points": Word "SkillPoints",
        ExploresMap "": Flag "" = 1,
        Destroyable "destroyable": Flag "IsDestroyable" = 1,
        Raiseable "raiseable": Flag "IsRaiseable" = 1,
        SelectableWhenDead "": Flag "DeadSelectable",
        HasSpawned "": Flag "CreatnScrptFird",
        PlayerDm "player_dm": Flag "",
        InCutscene "": Flag "",
        WasPlot "": Flag "",
        // What NWNX has set for a player.
        AlwaysWalks "": Flag "",
        RestDuration "": Int "" = -1,
        // NWN2's.
        SubraceRow "subrace_row": Byte "Subrace",
        Background "background": Dword "CharBackground",
        Spirit "spirit": Flag "SpiritOverride",
        LevelUpPackage "": Byte "" = 255,
        // In the order of `COLOR_CHANNEL_*`.
        Skin "colours.skin": Byte "Color_Skin",
        Hair "colours.hair": Byte "Color_Hair",
        Tattoo1 "colours.tattoo_1": Byte "Color_Tattoo1",
        Tattoo2 "colours.tattoo_2": Byte "Color_Tattoo2",
        // In the order of `CREATURE_PART_*`. The first label is the game's own slip.
        RightFoot "body.right_foot": Model "ArmorPart_RFoot" = 1,
        LeftFoot "body.left_foot": Model "BodyPart_LFoot" = 1,
        RightShin "body.right_shin": Model "BodyPart_RShin" = 1,
        LeftShin "body.left_shin": Model "BodyPart_LShin" = 1,
        LeftThigh "body.left_thigh": Model "BodyPart_LThigh" = 1,
        RightThigh "body.right_thigh": Model "BodyPart_RThigh" = 1,
        Pelvis "body.pelvis": Model "BodyPart_Pelvis" = 1,
        Torso "body.torso": Model "BodyPart_Torso" = 1,
        Belt "body.belt": Model "BodyPart_Belt",
        Neck "body.neck": Model "BodyPart_Neck" = 1,
        RightForearm "body.right_forearm": Model "BodyPart_RFArm" = 1,
        LeftForearm "body.left_forearm": Model "BodyPart_LFArm" = 1,
        RightBicep "body.right_bicep": Model "BodyPart_RBicep" = 1,
        LeftBicep "body.left_bicep": Model "BodyPart_LBicep" = 1,
        RightShoulder "body.right_shoulder": Model "BodyPart_RShoul",
        LeftShoulder "body.left_shoulder": Model "BodyPart_LShoul",
        RightHand "body.right_hand": Model "BodyPart_RHand" = 1,
        LeftHand "body.left_hand": Model "BodyPart_LHand" = 1,
        Head "body.head": Model "Appearance_Head" = 1,
    }
    [Creature, Door, Placeable] {
        PortraitId "portrait_id": Word "PortraitId" = 65_535,
        Portrait "portrait": ResRef "Portrait",
    }
    [Creature, Door, Placeable, Item] {
        DiscoveryMask "": Int "" = -1,
    }
    [Creature, Placeable] {
        BodyBag "body_bag": Byte "BodyBag",
    }
    [Door, Placeable] {
        Hardness "hardness": Rating "Hardness",
        Fortitude "saves.fortitude": Rating "Fort",
        Reflex "saves.reflex": Rating "Ref",
        Will "saves.will": Rating "Will",
        RemovesKey "removes_key": Flag "AutoRemoveKey",
        KeyFeedback "key_feedback": Text "",
    }
    [Placeable] {
        Illuminated "illuminated": Flag "LightState" = 1,
        Static "": Flag "Static",
        PlaceableAppearance "": Dword "Appearance",
    }
    [Waypoint] {
        MapNote "": Text "",
    }
    [Door, Placeable, Trigger] {
        Trapped "": Flag "TrapFlag",
        TrapType "trap.type": Byte "TrapType",
        TrapDetectDc "trap.detect_dc": Rating "TrapDetectDC",
        TrapDisarmDc "trap.disarm_dc": Rating "DisarmDC",
        TrapOneShot "trap.one_shot": Flag "TrapOneShot",
        TrapDetectable "trap.detectable": Flag "TrapDetectable" = 1,
        TrapDisarmable "trap.disarmable": Flag "TrapDisarmable" = 1,
        TrapRecoverable "trap.recoverable": Flag "TrapRecoverable" = 1,
        TrapActive "trap.active": Flag "TrapActive" = 1,
        TrapFlagged "trap.flagged": Flag "",
        TrapKeyTag "trap.key_tag": Text "",
    }
    [Item] {
        Pickpocketable "pickpocketable": Flag "Pickpocketable" = 1,
        Infinite "infinite": Flag "Infinite",
        HiddenWhenEquipped "hidden_when_equipped": Flag "",
        ArmorClass "armour_class": Int "" = -1,
        UnidentifiedDescription "unidentified_description": Text "",
        // In tenths of a pound, once NWNX has set it.
        Weight "": Int "" = -1,
        // NWN2's.
        Icon "icon": Dword "Icon",
        Material "material": Int "GMaterial",
        ArmorRules "armour_rules": Byte "ArmorRulesType",
        // In the order of `ITEM_APPR_WEAPON_MODEL_*`.
        Model1 "model.part_1": Model "ModelPart1" = 1,
        Model2 "model.part_2": Model "ModelPart2" = 1,
        Model3 "model.part_3": Model "ModelPart3" = 1,
        // In the order of `ITEM_APPR_ARMOR_COLOR_*`.
        Leather1 "colours.leather_1": Byte "Leather1Color",
        Leather2 "colours.leather_2": Byte "Leather2Color",
        Cloth1 "colours.cloth_1": Byte "Cloth1Color",
        Cloth2 "colours.cloth_2": Byte "Cloth2Color",
        Metal1 "colours.metal_1": Byte "Metal1Color",
        Metal2 "colours.metal_2": Byte "Metal2Color",
        // In the order of `ITEM_APPR_ARMOR_MODEL_*`.
        ArmorRightFoot "model.right_foot": Model "ArmorPart_RFoot",
        ArmorLeftFoot "model.left_foot": Model "ArmorPart_LFoot",
        ArmorRightShin "model.right_shin": Model "ArmorPart_RShin",
        ArmorLeftShin "model.left_shin": Model "ArmorPart_LShin",
        ArmorLeftThigh "model.left_thigh": Model "ArmorPart_LThigh",
        ArmorRightThigh "model.right_thigh": Model "ArmorPart_RThigh",
        ArmorPelvis "model.pelvis": Model "ArmorPart_Pelvis",
        ArmorTorso "model.torso": Model "ArmorPart_Torso",
        ArmorBelt "model.belt": Model "ArmorPart_Belt",
        ArmorNeck "model.neck": Model "ArmorPart_Neck",
        ArmorRightForearm "model.right_forearm": Model "ArmorPart_RFArm",
        ArmorLeftForearm "model.left_forearm": Model "ArmorPart_LFArm",
        ArmorRightBicep "model.right_bicep": Model "ArmorPart_RBicep",
        ArmorLeftBicep "model.left_bicep": Model "ArmorPart_LBicep",
        ArmorRightShoulder "model.right_shoulder": Model "ArmorPart_RShoul",
        ArmorLeftShoulder "model.left_shoulder": Model "ArmorPart_LShoul",
        ArmorRightHand "model.right_hand": Model "ArmorPart_RHand",
        ArmorLeftHand "model.left_hand": Model "ArmorPart_LHand",
        ArmorRobe "model.robe": Model "ArmorPart_Robe",
    }
    [Creature, Item, Store, Waypoint, Encounter, AreaOfEffect] {
        // An object's id, which starts as the invalid one.
        TransitionTarget "": Int "" = 0x7F00_0000,
    }
    [Store] {
        StoreGold "gold": Int "StoreGold" = -1,
        MaxBuyPrice "max_buy_price": Int "MaxBuyPrice" = -1,
        IdentifyPrice "identify_price": Int "IdentifyPrice" = 100,
        MarkUp "mark_up": Int "MarkUp" = 100,
        MarkDown "mark_down": Int "MarkDown" = 100,
        BlackMarket "black_market": Flag "BlackMarket",
        StolenMarkDown "stolen_mark_down": Int "BM_MarkDown" = 100,
    }
    [Encounter] {
        Active "active": Flag "Active" = 1,
        PlayerOnly "player_only": Flag "PlayerOnly" = 1,
        Difficulty "difficulty": Int "DifficultyIndex" = 2,
        FewestCreatures "min_creatures": Int "RecCreatures" = 1,
        MostCreatures "max_creatures": Int "MaxCreatures" = 1,
        SingleShot "single_shot": Flag "SpawnOption",
        Resets "resets": Flag "Reset",
        ResetSeconds "reset_seconds": Int "ResetTime" = 60,
        MostSpawns "max_spawns": Int "Respawns" = -1,
        Spawns "": Int "CurrentSpawns",
    }
    [Area] {
        PlayerVersusPlayer "pvp": Byte "PlayerVsPlayer" = 2,
        NoRest "no_rest": Flag "NoRest",
        Tileset "tileset": ResRef "Tileset",
        SkyBox "sky_box": Byte "SkyBox",
        Weather "weather": Byte "",
        DayMusic "music.day": Int "MusicDay",
        NightMusic "music.night": Int "MusicNight",
        BattleMusic "music.battle": Int "MusicBattle",
        SunFogAmount "fog.sun_amount": Byte "SunFogAmount",
        MoonFogAmount "fog.moon_amount": Byte "MoonFogAmount",
        SunFogColor "fog.sun_colour": Color "SunFogColor",
        MoonFogColor "fog.moon_colour": Color "MoonFogColor",
        // In the order of `AREA_LIGHT_COLOR_*`.
        MoonAmbient "light.moon_ambient": Color "MoonAmbientColor",
        MoonDiffuse "light.moon_diffuse": Color "MoonDiffuseColor",
        SunAmbient "light.sun_ambient": Color "SunAmbientColor",
        SunDiffuse "light.sun_diffuse": Color "SunDiffuseColor",
        SpotModifier "spot_modifier": Int "ModSpotCheck",
        ListenModifier "listen_modifier": Int "ModListenCheck",
        WindPower "": Byte "WindPower",
        ShadowOpacity "": Byte "ShadowOpacity",
        HasDayAndNight "": Flag "DayNightCycle" = 1,
        IsNight "": Flag "IsNight",
        // The bits of a float, which starts at 45.0.
        FogClipDistance "": Int "" = 0x4234_0000,
        DaySound "": Int "AmbientSndDay",
        NightSound "": Int "AmbientSndNight",
        DayVolume "": Int "AmbientSndDayVol",
        NightVolume "": Int "AmbientSndNitVol",
        // In the order of `NWNX_AREA_WEATHER_CHANCE_*`.
        RainChance "": Int "ChanceRain",
        SnowChance "": Int "ChanceSnow",
        LightningChance "": Int "ChanceLightning",
    }
    // NWN2's, from `ScriptHidden` to `PartyMotto`.
    [Creature] {
        ScriptHidden "script_hidden": Flag "ScriptHidden",
        HidingStopsAi "": Flag "DisableAIHidden" = 1,
        BumpState "bump_state": Byte "BumpState",
        Collides "": Flag "" = 1,
        PossessionBlocked "": Flag "",
    }
    [Creature, Placeable] {
        Heartbeat "heartbeat_ms": Int "",
        // The bits of floats, which start at 1.0.
        ScaleX "": Int "" = 0x3F80_0000,
        ScaleY "": Int "" = 0x3F80_0000,
        ScaleZ "": Int "" = 0x3F80_0000,
    }
    [Creature, Door, Placeable] {
        TalksToCompanions "": Flag "TalkPlayerOwn",
    }
    [Door, Trigger] {
        PartyTransition "party_transition": Flag "PartyTransition",
    }
    [Item] {
        PropertyActivation "": Byte "",
    }
    [Area] {
        OverlandMap "overland_map": Flag "OverlandMap",
        // In the order of `WEATHER_TYPE_*`.
        Rain "": Byte "",
        Snow "": Byte "",
        Lightning "": Byte "",
    }
    [Module] {
        SinglePlayer "single_player": Flag "",
        MostCompanions "party.limit": Int "" = 3,
        PartyName "party.name": Text "",
        PartyMotto "party.motto": Text "",
    }
    [Module] {
        ExperienceScale "xp_scale": Byte "Mod_XPScale" = 10,
        MostHenchmen "max_henchmen": Int "Mod_MaxHenchmen" = 1,
        GameDifficulty "difficulty": Byte "" = 1,
    }
}

impl Attribute {
    pub fn of(kind: ObjectKind) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |attribute| attribute.definition().kinds.contains(&kind))
    }

    /// The attribute at an index of those from this one to `last`.
    pub fn nth_until(self, last: Self, index: i32) -> Option<Self> {
        Self::ALL[self as usize..=last as usize].get(usize::try_from(index).ok()?).copied()
    }
}

/// The attributes of one object that differ from their defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes {
    numbers: Vec<(Attribute, i32)>,
    texts: Vec<(Attribute, Bytes)>,
    pub(crate) details: BTreeMap<Detail, f32>,
}

impl Attributes {
    pub fn number(&self, attribute: Attribute) -> i32 {
        find(&self.numbers, attribute).copied().unwrap_or(attribute.definition().default)
    }

    pub fn text(&self, attribute: Attribute) -> &[u8] {
        find(&self.texts, attribute).map_or(b"", |text| text)
    }

    /// Keeps the nearest number that the attribute can hold.
    pub fn set_number(&mut self, attribute: Attribute, number: i32) {
        let Definition { storage, default, .. } = attribute.definition();
        let number = storage.range().map(|range| number.clamp(*range.start(), *range.end()));
        store(&mut self.numbers, attribute, number.filter(|number| number != default));
    }

    pub fn set_text(&mut self, attribute: Attribute, text: Bytes) {
        store(&mut self.texts, attribute, Some(text).filter(|text| !text.is_empty()));
    }
}

fn find<T>(entries: &[(Attribute, T)], attribute: Attribute) -> Option<&T> {
    entries.iter().find(|entry| entry.0 == attribute).map(|entry| &entry.1)
}

/// Keeps the entries in order, so that equal attributes compare equal.
fn store<T>(entries: &mut Vec<(Attribute, T)>, attribute: Attribute, value: Option<T>) {
    entries.retain(|entry| entry.0 != attribute);
    if let Some(value) = value {
        entries.insert(entries.partition_point(|entry| entry.0 < attribute), (attribute, value));
    }
}

impl Objects {
    /// One of an object's numbers, unless its kind lacks the attribute.
    pub fn attribute(&self, id: ObjectId, attribute: Attribute) -> Option<i32> {
        Some(self.attributes_with(id, attribute)?.number(attribute))
    }

    pub fn flag(&self, id: ObjectId, attribute: Attribute) -> bool {
        self.attribute(id, attribute).is_some_and(|number| number != 0)
    }

    pub fn text_attribute(&self, id: ObjectId, attribute: Attribute) -> Option<&[u8]> {
        Some(self.attributes_with(id, attribute)?.text(attribute))
    }

    pub fn set_attribute(&mut self, id: ObjectId, attribute: Attribute, number: i32) {
        if self.attribute(id, attribute).is_some_and(|old| old != number) {
            self.existing(id).attributes.set_number(attribute, number);
        }
    }

    pub fn set_text_attribute(&mut self, id: ObjectId, attribute: Attribute, text: &[u8]) {
        let text = match attribute.definition().storage {
            Storage::ResRef => self.resref(text).as_bytes().into(),
            _ => text.into(),
        };
        if self.attributes_with(id, attribute).is_some()
            && let Some(object) = self.get_mut(id)
        {
            object.attributes.set_text(attribute, text);
        }
    }

    fn attributes_with(&self, id: ObjectId, attribute: Attribute) -> Option<&Attributes> {
        let object = self.get(id).filter(|object| attribute.definition().kinds.contains(&object.kind))?;
        Some(&object.attributes)
    }
}

weigh! {
    Attributes { numbers, texts, details }
    Attribute {}
    Detail {}
}
