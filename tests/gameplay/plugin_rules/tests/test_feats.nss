#include "inc_rules"

const int ABSENT = 0xDEADBEEF;

// Has the feat of our own give a NWNX_FEAT_MODIFIER_*.
void Modify(int nModifier, int n1 = ABSENT, int n2 = ABSENT, int n3 = ABSENT, int n4 = ABSENT)
{
    NWNXPushInt(n4);
    NWNXPushInt(n3);
    NWNXPushInt(n2);
    NWNXPushInt(n1);
    NWNXPushInt(nModifier);
    Call("Feat_SetFeatModifier", IntToString(OWN_FEAT));
}

void test_a_feat_changes_the_figures_for_as_long_as_it_is_had()
{
    object o = Spawn("man");
    Modify(1, 9);
    Modify(1, 2);
    Modify(2, ABILITY_CONSTITUTION, 4);
    Modify(2, ABILITY_WISDOM, -2);
    Modify(4, 3);
    Modify(8, DAMAGE_TYPE_FIRE, -50);
    Modify(11, IMMUNITY_TYPE_FEAR);
    Modify(12, 25);
    Modify(14, SAVING_THROW_REFLEX, 5);
    Modify(27, VFX_DUR_BLUR);
    AddOwnFeat(o);
    TestEqualInt(AttackBonus(o), 2, "the second modifier of a kind replaces the first");
    TestEqualInt(GetMaxHitPoints(o), 5002);
    TestEqualInt(GetAbilityScore(o, ABILITY_WISDOM), 8);
    TestEqualInt(GetAC(o), 13);
    TestEqualInt(Int("Object_GetDamageImmunity", "null, 256", o), -50);
    TestAssert(GetIsImmune(o, IMMUNITY_TYPE_FEAR) && Int("Object_GetHasVisualEffect", "null, 0", o));
    TestEqualFloat(AskFloat(o, "GetMovementRateFactor"), 1.25);
    TestEqualInt(GetReflexSavingThrow(o), 5);
    TestEqualInt(GetMaxHitPoints(Reloaded(o)) + GetAC(Reloaded(o)), 5015);
    Do(o, "RemoveFeat", IntToString(OWN_FEAT));
    TestEqualInt(GetAC(o) + GetMaxHitPoints(o), 5010);
}

void test_one_who_had_the_feat_before_gains_nothing_until_it_is_given_again()
{
    object o = Spawn("man");
    AddOwnFeat(o);
    Modify(4, 3);
    AddOwnFeat(o);
    TestEqualInt(GetAC(o), 10);
    Do(o, "RemoveFeat", IntToString(OWN_FEAT));
    AddOwnFeat(o);
    TestEqualInt(GetAC(o), 13);
}

void test_a_feat_from_an_effect_counts_once_and_beyond_the_limit()
{
    object o = Spawn("man");
    Modify(2, ABILITY_STRENGTH, 4);
    Give(EffectBonusFeat(OWN_FEAT), o);
    TestEqualInt(GetAbilityScore(o, ABILITY_STRENGTH), 14);
    AddOwnFeat(o);
    Give(EffectAbilityIncrease(ABILITY_STRENGTH, 12), o);
    TestEqualInt(GetAbilityScore(o, ABILITY_STRENGTH), 26);
}

void test_a_feat_counts_in_a_fight_against_one_race()
{
    object o = Spawn("man"), oFoe = Spawn("foe", 41.0), oElf = Spawn("elf", 39.0);
    Modify(3, RACIAL_TYPE_HUMAN, 8);
    Modify(30, DAMAGE_TYPE_FIRE, DAMAGE_BONUS_5);
    Modify(10, DAMAGE_TYPE_COLD, 7);
    AddOwnFeat(o);
    TestEqualInt(WeakestBlow(o, oFoe, 2), 6);
    TestEqualInt(Blow(o, oElf, 2), 0);
    TestDamage(o, 10, oFoe, DAMAGE_TYPE_COLD);
    TestEqualInt(GetCurrentHitPoints(o), 4997);
}

void test_spell_resistance_grows_with_the_level_up_to_a_limit()
{
    object o = Spawn("fighter");
    Modify(19, 10, 15);
    Modify(20, 2, 1, 3);
    AddOwnFeat(o);
    TestEqualInt(GetSpellResistance(o), 14);
    LevelUpHenchman(o);
    TestEqualInt(GetSpellResistance(o), 15);
}

void test_a_feat_adds_slots_and_difficulty()
{
    object o = Spawn("mage");
    Modify(22, CLASS_TYPE_SORCERER, 1, 2);
    Modify(21, 1);
    Modify(29, SPELL_SLEEP, 3);
    Modify(28, SPELL_SCHOOL_NECROMANCY, 20);
    AddOwnFeat(o);
    TestEqualInt(GetHasSpell(SPELL_SLEEP, o), 5);
    AssignCommand(o, ActionCastSpellAtObject(SPELL_SLEEP, o));
    AssignCommand(o, ActionDoCommand(SetLocalInt(o, "dc", GetSpellSaveDC())));
    TestWait(7.0);
    TestEqualInt(GetLocalInt(o, "dc"), 14);
}

void test_a_modifier_that_lacks_a_parameter_does_nothing()
{
    object o = Spawn("man");
    Modify(2, ABILITY_STRENGTH);
    Modify(99, 1);
    AddOwnFeat(o);
    TestEqualInt(GetAbilityScore(o, ABILITY_STRENGTH), 10);
}

// Ties the feat of our own to Hide. The fields run from the modifier to the key abilities.
void SetHidingFeat(string sFields, int bCreate = TRUE)
{
    Call("SkillRanks_SetSkillFeat", "5, 2000, " + sFields + ", " + IntToString(bCreate));
}

void test_a_skill_feat_adds_levels_in_the_right_area_and_time()
{
    object o = Spawn("fighter");
    AddOwnFeat(o);
    SetHidingFeat("3, 0, '10000', 0.5, 4, 2, 1, 0, 0", FALSE);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 0);
    SetHidingFeat("3, 0, '10000', 0.5, 4, 2, 1, 0, 0");
    TestSkipToHour(12);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 5);
    TestSkipToHour(0);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 0);
    TestSkipToHour(12);
    AssignCommand(o, JumpToObject(GetObjectByTag("Pit")));
    TestWait(1.0);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 0);

    int nLast = Int("SkillRanks_GetSkillFeatCountForSkill", "5") - 1;
    TestEqualInt(Int("SkillRanks_GetSkillFeatForSkillByIndex", "5, " + IntToString(nLast)), OWN_FEAT);
    TestEqualInt(NWNXPopInt() * 10 + NWNXPopInt(), 30);
    TestEqualString(NWNXPopString(), "10000");
    TestEqualFloat(NWNXPopFloat(), 0.5);
    TestEqualInt(NWNXPopInt() * 100 + NWNXPopInt() * 10 + NWNXPopInt(), 421);
}

void test_a_skill_feat_changes_the_key_ability_and_lifts_the_armors_penalty()
{
    object o = Spawn("knight");
    Do(o, "SetRawAbilityScore", "0, 18");
    AddOwnFeat(o);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), -10);
    SetHidingFeat("0, 0, '', 0.0, 0, 0, 0, 1, 3");
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 4, "the greatest");
    SetHidingFeat("0, 0, '', 0.0, 0, 0, 0, 1, 259");
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 2, "the average");
}

void test_focus_blindness_and_areas_change_a_skill()
{
    object o = Spawn("man");
    Do(o, "AddFeat", IntToString(FEAT_SKILL_FOCUS_HIDE));
    Call("SkillRanks_SetSkillFeatFocusModifier", "6, 0");
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 6);
    TestEqualInt(Int("SkillRanks_GetSkillFeat", "5, " + IntToString(FEAT_EPIC_SKILL_FOCUS_HIDE)), 10);
    Give(EffectBlindness(), o);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 2);
    Call("SkillRanks_SetBlindnessPenalty", "1");
    Call("SkillRanks_SetAreaModifier", "null, 5, 20", GetArea(o));
    TestEqualInt(GetSkillRank(SKILL_HIDE, o), 25);
    TestEqualInt(Int("SkillRanks_GetBlindnessPenalty") + Int("SkillRanks_GetAreaModifier", "null, 5", GetArea(o)), 21);
}

void test_stonecunning_holds_underground_and_trackless_step_in_the_open()
{
    object o = Spawn("man");
    Do(o, "AddFeat", IntToString(FEAT_STONECUNNING));
    Do(o, "AddFeat", IntToString(FEAT_TRACKLESS_STEP));
    TestEqualInt(GetSkillRank(SKILL_HIDE, o) * 10 + GetSkillRank(SKILL_SEARCH, o), 40);
    AssignCommand(o, JumpToObject(GetObjectByTag("Pit")));
    TestWait(1.0);
    TestEqualInt(GetSkillRank(SKILL_HIDE, o) * 10 + GetSkillRank(SKILL_SEARCH, o), 2);
}
