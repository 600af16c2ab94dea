#include "inc_rules"

void test_a_base_attack_bonus_counts_in_a_fight_until_it_is_set_to_0()
{
    object o = Spawn("man"), oFoe = Spawn("foe", 41.0);
    TestEqualInt(Blow(o, oFoe, 2), 0);
    Do(o, "SetBaseAttackBonus", "11");
    TestAssert(Blow(o, oFoe, 2) > 0);
    TestEqualInt(Ask(o, "GetAttacksPerRound", "1"), 3);
    TestEqualInt(AttackBonus(o) - Ask(o, "GetAttackBonus", "1, 0, 0, 0"), 11);
    Do(o, "SetBaseAttackBonus", "0");
    TestEqualInt(GetBaseAttackBonus(o), 0);
}

void test_the_figures_are_those_of_a_blow()
{
    object o = Spawn("fighter"), oFoe = Spawn("knight", 41.0);
    SetImmortal(oFoe, TRUE);
    NWNXPushInt(FALSE);
    NWNXPushObject(o);
    int nNeeded = Ask(oFoe, "GetArmorClassVersus") - AttackBonus(o);
    TestEqualInt(Blow(o, oFoe, nNeeded - 1), 0);
    TestAssert(Blow(o, oFoe, nNeeded) > 0);
    NWNXPushInt(TRUE);
    NWNXPushObject(o);
    TestEqualInt(Ask(oFoe, "GetArmorClassVersus"), 10);
    TestEqualInt(Ask(oFoe, "GetArmorCheckPenalty"), -8);
    TestEqualInt(Ask(oFoe, "GetShieldCheckPenalty"), -2);
}

int EffectBonus(object o, int nType) { return Ask(o, "GetTotalEffectBonus", IntToString(nType) + ", null, 0, 0, 3, 0, 5, 0, 0"); }

void test_the_bonuses_of_effects_are_totalled_within_their_limits()
{
    object o = Spawn("man");
    Give(EffectAttackIncrease(2), o);
    Give(EffectSavingThrowDecrease(SAVING_THROW_WILL, 3), o);
    Give(EffectAbilityIncrease(ABILITY_STRENGTH, 10), o);
    Give(EffectAbilityIncrease(ABILITY_STRENGTH, 10), o);
    Give(EffectSkillIncrease(SKILL_HIDE, 5), o);
    TestEqualInt(EffectBonus(o, 1), 2);
    TestEqualInt(EffectBonus(o, 3), -3);
    TestEqualInt(EffectBonus(o, 4), 12);
    TestEqualInt(EffectBonus(o, 5), 5);
    TestExpectAbort("unsupported for bonus type 2");
    EffectBonus(o, 2);
}

void test_one_who_is_busy_with_another_is_flanked()
{
    object o = Spawn("man"), oFoe = Spawn("foe", 41.0), oFriend = Spawn("man", 42.0);
    TestAssert(Ask(oFoe, "GetFlatFooted"));
    AssignCommand(oFoe, ActionAttack(oFriend));
    TestWait(2.0);
    TestAssert(!Ask(oFoe, "GetFlatFooted"));
    NWNXPushObject(oFoe);
    TestAssert(Ask(o, "GetIsFlanking"));
    NWNXPushObject(oFoe);
    TestAssert(!Ask(oFriend, "GetIsFlanking"));
}

void test_critical_hits_take_the_narrowest_override_and_all_modifiers()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe", 41.0);
    TestEqualInt(WeakestBlow(o, oFoe), 5);
    Do(o, "SetCriticalRangeOverride", "20, 0, 0, -1");
    Do(o, "SetCriticalRangeOverride", "17, 1, 0, 1");
    Do(o, "SetCriticalRangeModifier", "-1, 0, 0");
    Do(o, "SetCriticalRangeModifier", "-1, 2, 0, -1");
    TestEqualInt(WeakestBlow(o, oFoe), 5, "the off hand's modifier is not for this attack");
    Do(o, "SetCriticalRangeModifier", "-1, 1, 0, -1");
    Do(o, "SetCriticalMultiplierModifier", "3, 0, 0, -1");
    TestAssert(Blow(o, oFoe, 15) >= 25);
    TestEqualInt(Ask(o, "GetCriticalRangeOverride", "1, 1"), 17);
    TestEqualInt(Ask(o, "GetCriticalMultiplierOverride", "0"), -1);
}

void test_a_modified_1_can_hit_and_a_modified_20_can_miss()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe", 41.0);
    Do(o, "SetAttackRollOverride", "1, 30");
    Do(OBJECT_INVALID, "SetAttackRollOverride", "20, -30");
    TestAssert(Blow(o, oFoe, 1) > 0);
    TestEqualInt(Blow(oFoe, o, 1) + Blow(o, oFoe, 20), 0);
}

void test_an_immunity_is_bypassed_or_forced()
{
    object o = Spawn("man"), oFoe = Spawn("foe");
    Give(EffectImmunity(IMMUNITY_TYPE_POISON), oFoe);
    Do(o, "SetBypassEffectImmunity", "2, 100, 0");
    TestAssert(!GetIsImmune(oFoe, IMMUNITY_TYPE_POISON, o) && GetIsImmune(oFoe, IMMUNITY_TYPE_POISON));
    Do(o, "SetBypassEffectImmunity", "-255, -100, 0");
    TestAssert(GetIsImmune(o, IMMUNITY_TYPE_FEAR));
    TestEqualInt(Ask(o, "GetBypassEffectImmunity", "-255"), -100);
    TestExpectAbort("unsupported for a chance");
    Do(o, "SetBypassEffectImmunity", "2, 50, 0");
}

void test_bonus_attacks_have_a_limit()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe", 41.0);
    TestEqualInt(Ask(o, "GetMaximumBonusAttacks"), 5);
    Do(o, "SetMaximumBonusAttacks", "1, 0");
    Give(EffectModifyAttacks(4), o);
    AssignCommand(o, ActionAttack(oFoe));
    TestWait(4.9);
    TestEqualInt(TestCountLogged("Fighter attacks Foe"), 2);
}

void test_free_attacks_are_made_on_request()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe", 41.0);
    Do(o, "AddFeat", "6");
    Blow(o, oFoe, 2);
    Do(o, "DoCleaveAttack");
    Do(o, "DoCleaveAttack");
    TestWait(0.1);
    TestEqualInt(TestCountLogged("Fighter attacks Foe"), 2);
    NWNXPushObject(OBJECT_INVALID);
    Do(oFoe, "BroadcastAttackOfOpportunity");
    TestWait(0.1);
    TestEqualInt(TestCountLogged("Fighter attacks Foe"), 3);
}

void test_a_weapons_feats_add_to_attack_and_damage()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe", 41.0), oOther = Spawn("fighter");
    Call("Weapon_SetWeaponFocusFeat", "1, 2000");
    Call("Weapon_SetEpicWeaponFocusFeat", "1, 2000");
    Call("Weapon_SetGreaterWeaponFocusFeat", "1, 2000");
    Call("Weapon_SetWeaponSpecializationFeat", "1, 2000");
    Call("Weapon_SetGreaterWeaponSpecializationFeat", "1, 2000");
    Call("Weapon_SetEpicWeaponSpecializationFeat", "2, 2000");
    Call("Weapon_SetOption", "1, 10");
    AddOwnFeat(o);
    TestEqualInt(AttackBonus(o) - AttackBonus(oOther), 4);
    TestEqualInt(WeakestBlow(o, oFoe), 5 + 2 + 10);
    Call("Weapon_SetWeaponImprovedCriticalFeat", "1, 2000");
    TestAssert(Blow(o, oFoe, 17) >= 34);
}

void test_a_weapon_adds_half_as_much_strength_again()
{
    object o = Spawn("fighter"), oSword = GetItemInSlot(INVENTORY_SLOT_RIGHTHAND, o);
    Call("Weapon_SetOneHalfStrength", "null, 1, 1", oSword);
    TestAssert(Int("Weapon_GetOneHalfStrength", "null", oSword));
    TestEqualInt(WeakestBlow(Reloaded(o), Spawn("foe", 41.0)), 7);
}

void test_finesse_needs_a_size()
{
    object o = Spawn("fencer");
    int nBefore = AttackBonus(o);
    Call("Weapon_SetWeaponFinesseSize", "1, 4");
    TestEqualInt(AttackBonus(o), nBefore);
    Call("Weapon_SetWeaponFinesseSize", "1, 3");
    TestEqualInt(AttackBonus(o), nBefore + 4);
    TestEqualInt(Int("Weapon_GetWeaponFinesseSize", "1"), 3);
    TestExpectAbort("unsupported, since baseitems.2da");
    Int("Weapon_GetWeaponFinesseSize", "2");
}

void test_a_shooter_comes_to_the_preferred_distance()
{
    object o = Spawn("archer", 25.0), oFoe = Spawn("foe");
    Call("Weapon_SetMaxRangedAttackDistanceOverride", "8, 10.0, 5.0, 8.0");
    AssignCommand(o, ActionAttack(oFoe));
    TestWait(5.0);
    TestNear(GetDistanceBetween(o, oFoe), 8.0, 0.5);
}
