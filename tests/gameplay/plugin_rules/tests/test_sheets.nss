#include "inc_rules"

void test_a_raw_score_leaves_out_the_race()
{
    object o = Spawn("elf");
    TestEqualInt(Ask(o, "GetRawAbilityScore", "1"), 12);
    Do(o, "SetRawAbilityScore", "1, 16");
    TestEqualInt(GetAbilityScore(o, ABILITY_DEXTERITY), 18);
    TestEqualInt(Ask(o, "GetPrePolymorphAbilityScore", "1"), 16);
    Do(o, "SetRacialType", "6");
    TestEqualInt(GetAbilityScore(o, ABILITY_DEXTERITY), 16);
    TestEqualInt(GetAbilityScore(o, ABILITY_CONSTITUTION), 10);
}

void test_a_feats_uses_are_counted_and_restored()
{
    object o = Spawn("man");
    Do(o, "AddFeat", "293");
    Do(o, "AddFeat", "327");
    TestEqualInt(Ask(o, "GetHighestLevelOfFeat", "293"), 327);
    Do(o, "SetFeatRemainingUses", "293, 1");
    TestEqualInt(GetFeatRemainingUses(FEAT_BARBARIAN_RAGE, o), 1);
    TestEqualInt(Ask(o, "GetFeatTotalUses", "293"), 3);
    Do(o, "RestoreFeats");
    TestEqualInt(Ask(o, "GetFeatRemainingUses", "293"), 3);
}

void test_levels_are_recorded_in_the_order_that_they_were_taken()
{
    object o = Spawn("fighter");
    Do(o, "LevelUp", "8, 1");
    Do(o, "LevelUp", "4, 1");
    o = Reloaded(o);
    TestEqualInt(Ask(o, "GetClassByLevel", "5"), CLASS_TYPE_ROGUE);
    TestEqualInt(Ask(o, "GetClassByLevel", "6"), CLASS_TYPE_FIGHTER);
    TestEqualInt(Ask(o, "GetClassByLevel", "7"), -1);
    TestEqualInt(Ask(o, "GetMaxHitPointsByLevel", "5"), 6);
    TestEqualInt(Ask(o, "GetFeatGrantLevel", "6"), 6);
    TestEqualInt(Ask(o, "GetFeatByLevel", "6, 0"), FEAT_CLEAVE);
    Do(o, "LevelDown", "1");
    TestEqualInt(GetLevelByClass(CLASS_TYPE_ROGUE, o), 1);
    TestEqualInt(GetMaxHitPoints(o), 46);
    TestAssert(!GetHasFeat(FEAT_CLEAVE, o));
}

void test_losing_a_level_takes_back_what_its_record_lists()
{
    object o = Spawn("fighter");
    Do(o, "AddFeatByLevel", "2000, 4");
    Do(o, "AddFeatByLevel", "2001, 4");
    Do(o, "RemoveFeatByLevel", "2001, 4");
    Do(o, "AddFeatByLevel", "2002, 5");
    Do(o, "SetSkillRank", "5, 7");
    Do(o, "SetSkillRankByLevel", "5, 3, 4");
    Do(o, "SetAbilityIncreaseByLevel", "4, 0");
    Do(o, "SetAbilityIncreaseByLevel", "4, 1");
    Do(o, "SetSkillPointsRemainingByLevel", "4, 2");
    o = Reloaded(o);
    TestEqualInt(Ask(o, "GetFeatCountByLevel", "4"), 1);
    TestEqualInt(Ask(o, "GetSkillRankByLevel", "5, 4"), 3);
    TestEqualInt(Ask(o, "GetAbilityIncreaseByLevel", "4"), ABILITY_DEXTERITY);
    TestEqualInt(Ask(o, "GetSkillPointsRemainingByLevel", "4"), 2);
    TestEqualInt(GetAbilityScore(o, ABILITY_STRENGTH) * 100 + GetAbilityScore(o, ABILITY_DEXTERITY), 1811);
    Do(o, "LevelDown", "1");
    TestAssert(!GetHasFeat(2000, o) && GetHasFeat(2001, o) && !GetHasFeat(2002, o));
    TestEqualInt(GetSkillRank(SKILL_HIDE, o, TRUE), 4);
    TestEqualInt(GetAbilityScore(o, ABILITY_DEXTERITY), 10);
}

void test_an_npc_has_from_1_to_60_levels()
{
    object o = Spawn("fighter");
    Do(o, "LevelUp", "4, 2147483647");
    TestEqualInt(GetHitDice(o), 60);
    Do(o, "SetLevelByPosition", "0, 3");
    TestEqualInt(Ask(o, "GetClassByLevel", "4"), -1);
    Do(o, "LevelDown", "2147483647");
    TestEqualInt(GetHitDice(o), 1);
}

void test_a_players_hit_points_follow_the_records_and_only_the_player_changes_level()
{
    TestSetClass("Ada", CLASS_TYPE_FIGHTER, 2);
    object oPC = TestJoin("Ada"), oNpc = Spawn("fighter");
    int nBefore = GetMaxHitPoints(oPC);
    Do(oPC, "SetMaxHitPointsByLevel", "2, 4");
    Do(oNpc, "SetMaxHitPointsByLevel", "2, 4");
    TestEqualInt(GetMaxHitPoints(oPC), nBefore - 6);
    TestEqualInt(GetMaxHitPoints(oNpc), 40);
    TestAssertCalled("NWNX_Creature_SetMaxHitPointsByLevel", 2);
    Do(oPC, "LevelUp", "4, 1");
    Do(oPC, "LevelDown", "1");
    Do(oPC, "LevelDown", "1");
    TestEqualInt(GetHitDice(oPC), 2);
}

void test_only_a_player_has_a_limit_of_classes()
{
    TestSetClass("Ada", CLASS_TYPE_FIGHTER);
    object oPC = TestJoin("Ada"), oNpc = Spawn("fighter");
    Do(oPC, "SetMulticlassLimit", "1, 0");
    Do(oNpc, "SetMulticlassLimit", "1, 0");
    TestEqualInt(Ask(oPC, "GetMulticlassLimit") * 10 + Ask(oNpc, "GetMulticlassLimit"), 10);
    TestEqualInt(LevelUpHenchman(oPC, CLASS_TYPE_ROGUE), 0);
    TestEqualInt(LevelUpHenchman(oPC, CLASS_TYPE_FIGHTER), 2);
}

void test_what_is_set_is_saved_with_the_creature()
{
    object o = Spawn("man");
    Do(o, "SetBaseAttackBonus", "11");
    Do(o, "SetSpellResistance", "15");
    Do(o, "SetBaseSavingThrow", "3, 7");
    Do(o, "SetSkillPointsRemaining", "9");
    Do(o, "SetNoPermanentDeath", "1");
    Do(o, "SetFamiliarName", "'Tib'");
    Do(o, "SetAnimalCompanionName", "'Rex'");
    Do(o, "SetOriginalName", "'Hale', 1");
    Do(o, "SetInitiativeModifier", "4, 1");
    Do(o, "SetCasterLevelModifier", "10, 2, 0");
    TestEqualString(JsonGetString(JsonPointer(ObjectToJson(o), "/NWNX_POS/value")), "[INTMAP:1]<28>NWNX_Creature!INITIATIVE_MOD = 4;");
    o = Reloaded(o);
    TestEqualInt(GetBaseAttackBonus(o), 11);
    TestEqualInt(GetSpellResistance(o), 15);
    TestEqualInt(GetWillSavingThrow(o) * 10 + Ask(o, "GetBaseSavingThrow", "3"), 77);
    TestEqualInt(Ask(o, "GetSkillPointsRemaining") * 10 + Ask(o, "GetNoPermanentDeath"), 91);
    TestEqualString(GetFamiliarName(o) + GetAnimalCompanionName(o) + GetName(o, TRUE), "TibRexTom Hale");
    TestEqualString(Text("Creature_GetOriginalName", "null, 1", o), "Hale");
    TestEqualInt(Ask(o, "GetInitiativeModifier"), 4);
    TestEqualInt(Ask(o, "GetCasterLevelModifier", "10"), 0, "it was not to persist");
}

void test_a_creature_gets_a_master_an_encounter_and_a_killer()
{
    object oMaster = Spawn("man"), oPet = Spawn("elf");
    NWNXPushInt(ASSOCIATE_TYPE_FAMILIAR);
    NWNXPushObject(oPet);
    Do(oMaster, "AddAssociate");
    TestEqualObject(GetAssociate(ASSOCIATE_TYPE_FAMILIAR, oMaster), oPet);
    NWNXPushObject(GetObjectByTag("Nest"));
    Do(oPet, "SetEncounter");
    Do(oPet, "GetEncounter");
    TestAssert(NWNXPopObject() == GetObjectByTag("Nest") && GetIsEncounterCreature(oPet));
    NWNXPushObject(oPet);
    Do(oMaster, "SetLastKiller");
    AssignCommand(oMaster, SetLocalObject(oMaster, "killer", GetLastKiller()));
    TestWait(0.1);
    TestEqualObject(GetLocalObject(oMaster, "killer"), oPet);
}

void test_a_creature_perceives_another_at_once()
{
    object o = Spawn("man");
    TestWait(1.0);
    object oOther = Spawn("elf", 45.0);
    TestAssert(!GetObjectSeen(oOther, o));
    NWNXPushObject(oOther);
    Do(o, "DoPerceptionUpdateOnCreature");
    TestAssert(GetObjectSeen(oOther, o));
}

void test_a_seller_has_a_limit_of_their_own()
{
    object oPC = TestJoin(), oShop = GetObjectByTag("Shop");
    NWNXPushInt(30);
    NWNXPushObject(oShop);
    Do(oPC, "SetMaxSellToStorePriceOverride");
    NWNXPushObject(oShop);
    TestEqualInt(Ask(oPC, "GetMaxSellToStorePriceOverride"), 30);
    OpenStore(oShop, oPC);
    TestSell(oPC, CreateItemOnObject("sword", oPC));
    TestEqualInt(GetGold(oPC), 30);
}

void test_what_a_player_gains_outlasts_a_restart()
{
    TestSetClass("Ada", CLASS_TYPE_FIGHTER, 2);
    object oPC = TestJoin("Ada");
    Do(oPC, "AddFeatByLevel", "2000, 2");
    Do(oPC, "SetMaxHitPointsByLevel", "2, 4");
    Do(oPC, "SetRawAbilityScore", "0, 17");
    Do(oPC, "SetOriginalName", "'Hale', 1");
    Do(oPC, "SetCriticalRangeModifier", "-2, 0, 1, -1");
    Do(oPC, "SetCriticalMultiplierModifier", "1, 0, 0, -1");
    int nHitPoints = GetMaxHitPoints(oPC);
    TestLeave(oPC);
    TestRestart();
    oPC = TestJoin("Ada");
    TestEqualInt(Ask(oPC, "GetFeatGrantLevel", "2000"), 2);
    TestEqualInt(Ask(oPC, "GetMaxHitPointsByLevel", "2"), 4);
    TestEqualInt(GetMaxHitPoints(oPC), nHitPoints);
    TestEqualInt(GetAbilityScore(oPC, ABILITY_STRENGTH), 17);
    TestEqualString(GetName(oPC), "Ada Hale");
    TestEqualInt(Ask(oPC, "GetCriticalRangeModifier", "0, -1"), -2);
    TestEqualInt(Ask(oPC, "GetCriticalMultiplierModifier", "0, -1"), 0, "it was not to persist");
}
