#include "inc_rules"

void Cast(object o, int nSpell, int nPosition)
{
    TestAssert(Ask(o, "AddCastSpellActions", "null, 0.0, 0.0, 0.0, " + IntToString(nSpell) + ", " + IntToString(nPosition) + ", 0, 0, 0, 1, 0, 0"));
    TestWait(7.0);
}

void test_a_caster_level_is_modified_or_overridden_for_one_class()
{
    object o = Spawn("mage");
    Do(o, "SetCasterLevelModifier", "9, 4, 0");
    Cast(o, SPELL_GREASE, 1);
    TestEqualInt(GetCasterLevel(o), 1);
    Cast(o, SPELL_SLEEP, 0);
    TestEqualInt(GetCasterLevel(o), 7);
    Do(o, "SetCasterLevelOverride", "9, 20, 0");
    TestEqualInt(GetCasterLevel(o) + Ask(o, "GetCasterLevelOverride", "9"), 40);
    TestAssert(!Ask(o, "AddCastSpellActions", "null, 0.0, 0.0, 0.0, 66, 1, 0, 0, 0, 1, 0, 0"), "grease is spent");
}

void test_a_sorcerers_slots_are_counted_and_set()
{
    object o = Spawn("mage");
    Do(o, "ModifyNumberBonusSpells", "0, 1, 2");
    TestEqualInt(Ask(o, "GetMaxSpellSlots", "9, 1") * 10 + Ask(o, "GetNumberOfBonusSpells", "0, 1"), 52);
    Do(o, "SetRemainingSpellSlots", "9, 1, 3");
    Do(o, "DecrementRemainingSpellSlots", "9, 1");
    TestEqualInt(GetHasSpell(SPELL_SLEEP, o), 2);
    Do(o, "IncrementRemainingSpellSlots", "9, 1");
    TestEqualInt(Ask(o, "GetRemainingSpellSlots", "9, 1"), 3);
    Do(o, "RestoreSpells", "-1");
    TestEqualInt(Ask(o, "GetSpellUsesLeft", "165, 0, 0, 0"), 5);
}

void test_a_removed_special_ability_leaves_a_gap_for_the_next()
{
    object o = Spawn("mage");
    Do(o, "RemoveSpecialAbility", "0");
    TestEqualInt(Ask(o, "GetSpecialAbilityCount") + Ask(Reloaded(o), "GetSpecialAbilityCount"), 2);
    Do(o, "AddSpecialAbility", "5, 0, 6");
    TestEqualInt(Ask(o, "GetSpecialAbility", "0") * 100 + NWNXPopInt() * 10 + NWNXPopInt(), 506);
    TestAssert(!GetHasSpell(SPELL_BLESS, o));
    Do(o, "RestoreSpecialAbilities");
    Do(o, "SetSpecialAbility", "1, 9, 1, 1");
    TestAssert(GetHasSpell(SPELL_BLESS, o) && GetHasSpell(SPELL_AID, o) && !GetHasSpell(SPELL_LIGHT, o));
}

void test_older_includes_reach_the_spellbook()
{
    object o = Spawn("mage");
    Do(o, "SetMemorisedSpell", "10, 1, 0, 0, 2, 1, 107");
    TestEqualInt(GetMemorizedSpellId(o, CLASS_TYPE_WIZARD, 1, 0), SPELL_MAGIC_MISSILE);
    TestEqualInt(Ask(o, "GetMemorisedSpell", "10, 1, 0") + NWNXPopInt() * 10000 + NWNXPopInt() * 1000 + NWNXPopInt(), 21107);
    Do(o, "ClearMemorisedKnownSpells", "10, 107");
    TestEqualInt(Ask(o, "GetMemorisedSpell", "10, 1, 0"), -1);
    TestEqualInt(Ask(o, "GetKnownSpell", "9, 1, 0"), SPELL_SLEEP);
    Do(o, "SetWizardSpecialization", "3");
    TestEqualInt(GetSpecialization(o) * 10 + Ask(o, "GetSpecialization", "10"), 33);
    TestEqualInt(Ask(o, "GetDomain", "10, 1"), 0);
}

void test_an_items_spell_lands_after_its_delay_with_its_own_script()
{
    object o = Spawn("fighter"), oFoe = Spawn("foe"), oSword = GetItemInSlot(INVENTORY_SLOT_RIGHTHAND, o);
    NWNXPushString("impact");
    NWNXPushObject(oSword);
    NWNXPushInt(-1);
    NWNXPushInt(0);
    NWNXPushFloat(2.0);
    NWNXPushInt(7);
    NWNXPushInt(SPELL_HASTE);
    NWNXPushLocation(GetLocation(oFoe));
    NWNXPushObject(oFoe);
    Do(o, "DoItemCastSpell");
    TestWait(1.9);
    TestEqualInt(TestCountEffects(oFoe), 0);
    TestWait(0.2);
    TestAssert(GetLocalInt(o, "level") == 7 && GetLocalObject(o, "item") == oSword && GetHasSpellEffect(SPELL_HASTE, oFoe));
    Do(o, "SetLastItemCasterLevel", "12");
    TestEqualInt(GetCasterLevel(o) + Ask(o, "GetLastItemCasterLevel"), 24);
    TestEqualInt(Int("Object_GetLastSpellCastFeat", "null", o), 65535);

    Give(EffectSeeInvisible(), oFoe);
    Call("Object_ClearSpellEffectsOnOthers", "null", o);
    TestAssert(!GetHasSpellEffect(SPELL_HASTE, oFoe) && TestCountEffects(oFoe) == 1);
}

void test_each_defence_against_a_spell_is_tried_alone()
{
    object o = Spawn("man");
    TestEqualInt(Int("Object_DoSpellImmunity", "null, null, 165", o), -1);
    Give(EffectSpellImmunity(SPELL_SLEEP), o);
    Give(EffectSpellLevelAbsorption(3, 2), o);
    TestEqualInt(Int("Object_DoSpellImmunity", "null, null, 165", o), 2);
    TestEqualInt(Int("Object_DoSpellLevelAbsorption", "null, null, 165, 4, -1", o), -1);
    TestEqualInt(Int("Object_DoSpellLevelAbsorption", "null, null, 165, 2, -1", o), 3);
    TestEqualInt(Int("Object_DoSpellLevelAbsorption", "null, null, 165, 2, -1", o), -1, "the mantle is used up");
}
