//! The functions that have no model and no result, and yet cannot be merely recorded: on a server, a routine that we
//! support would show what they have changed.

use super::PREFIX;

#[rustfmt::skip]
const BY_PLUGIN: &[(&str, &[&str])] = &[
    ("Creature", &[
        "AddAssociate", "AddSpecialAbility", "ClearMemorisedSpell", "DecrementRemainingSpellSlots",
        "DoPerceptionUpdateOnCreature", "IncrementRemainingSpellSlots", "JumpToLimbo", "LevelDown",
        "ModifyNumberBonusSpells", "RemoveSpecialAbility", "RestoreFeats", "RestoreItems",
        "RestoreSpecialAbilities", "RestoreSpells", "SetAnimalCompanionName", "SetBaseAttackBonus",
        "SetBaseSavingThrow", "SetCasterLevelModifier", "SetCasterLevelOverride", "SetClericDomain", "SetEncounter",
        "SetFamiliarName", "SetFeatRemainingUses", "SetGender", "SetLastItemCasterLevel", "SetLastKiller",
        "SetMemorisedSpell", "SetOriginalName", "SetRemainingSpellSlots", "SetSkillPointsRemaining", "SetSoundset",
        "SetSpecialAbility", "SetSpecialization", "SetSpellResistance", "SetWizardSpecialization",
        "ClearMemorisedKnownSpells", "SetAbilityScore",
    ]),
    ("Damage", &["DealDamage"]),
    ("Feat", &["SetFeatModifier"]),
    ("Object", &[
        "ClearSpellEffectsOnOthers", "ForceAssignUUID", "SetAILevel", "SetAoEObjectRadius", "SetAppearance",
        "SetLastTriggered", "SetLocalizedDescription", "SetLocalizedName", "SetTrapCreator", "SetTriggerGeometry",
        "AddIconEffect", "RemoveIconEffect", "SetFacing",
    ]),
    ("Race", &["SetRacialModifier"]),
    ("SkillRanks", &["SetAreaModifier", "SetBlindnessPenalty", "SetSkillFeat", "SetSkillFeatFocusModifier"]),
    ("Tileset", &["SetAreaTileOverride"]),
    ("Util", &["SetResourceOverride"]),
];

/// Whether a function such as `NWNX_Area_RotateArea` changes what the host cannot show, and so must not be merely
/// recorded.
pub(crate) fn is_unsupported_setter(name: &str) -> bool {
    let Some((plugin, function)) = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('_')) else {
        return false;
    };
    BY_PLUGIN.iter().any(|(own, functions)| *own == plugin && functions.contains(&function))
}
