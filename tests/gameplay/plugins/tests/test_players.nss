#include "inc_plugins"

float RunFor(object oPC, float fSeconds)
{
    Move(oPC, At("Cellar", 2.0, 2.0));
    AssignCommand(oPC, ActionMoveToLocation(At("Cellar", 38.0, 2.0), TRUE));
    TestWait(fSeconds);
    AssignCommand(oPC, ClearAllActions());
    return GetPosition(oPC).x - 2.0;
}

void test_a_player_who_always_walks_cannot_run()
{
    object oPC = TestJoin();
    Call("Player_SetAlwaysWalk", "null, 1", oPC);
    TestNear(RunFor(oPC, 4.0), 8.0, 0.5);
    Call("Player_SetAlwaysWalk", "null, 0", oPC);
    TestNear(RunFor(oPC, 4.0), 16.0, 0.5);
}

void test_a_rest_takes_its_new_time()
{
    object oPC = TestJoin();
    Call("Player_SetRestDuration", "null, 2000", oPC);
    AssignCommand(oPC, ActionRest());
    TestWait(1.5);
    TestAssert(GetIsResting(oPC));
    TestWait(1.0);
    TestAssert(!GetIsResting(oPC));
}

void test_a_player_becomes_a_dm_and_back()
{
    object oPC = TestJoin();
    Call("Player_ToggleDM", "null, 1", oPC);
    TestAssert(GetIsDM(oPC) && GetIsPlayerDM(oPC));
    Call("Player_ToggleDM", "null, 0", oPC);
    TestAssert(!GetIsDM(oPC));
}

void test_a_possessed_henchman_is_a_henchman_again_afterwards()
{
    object oPC = TestJoin(), oClerk = Tagged("Clerk");
    AddHenchman(oPC, oClerk);
    NWNXPushObject(oClerk);
    TestAssert(Int("Player_PossessCreature", "null", oPC));
    TestAssert(GetIsPossessedFamiliar(oClerk));
    TestEqualObject(Object("Player_GetGameObject", "null", oPC), oClerk);
    UnpossessFamiliar(oClerk);
    TestEqualObject(GetHenchman(oPC), oClerk);
    TestEqualObject(Object("Player_GetGameObject", "null", oPC), oPC);
}

void test_a_placeable_is_opened_from_afar()
{
    object oPC = TestJoin();
    NWNXPushObject(Tagged("Crate"));
    Call("Player_ForcePlaceableInventoryWindow", "null", oPC);
    TestAssert(GetHasInventory(Tagged("Crate")) && GetIsOpen(Tagged("Crate")));
}

void test_the_client_is_the_tests()
{
    TestSetLanguage("Ada", PLAYER_LANGUAGE_POLISH);
    TestSetPlatform("Ada", PLAYER_DEVICE_PLATFORM_LINUX_X64);
    object oPC = TestJoin("Ada");
    TestEqualInt(Int("Player_GetLanguage", "null", oPC), PLAYER_LANGUAGE_POLISH);
    TestEqualInt(Int("Player_GetPlatformId", "null", oPC), PLAYER_DEVICE_PLATFORM_LINUX_X64);
}

void test_a_button_is_read_back()
{
    object oPC = TestJoin();
    Call("Player_SetQuickBarSlot", "null, 35, null, 1, 2, 3, 4, 'tip', 'line', 'label', 'name', 5, 6, null, null", oPC);
    TestEqualObject(Object("Player_GetQuickBarSlot", "null, 35", oPC), oPC);
    TestEqualString(PopInts(4), "1 2 3 4");
    TestEqualString(NWNXPopString(), "tip");
    Call("Player_GetQuickBarSlot", "null, 0", oPC);
    TestEqualObject(NWNXPopObject(), OBJECT_INVALID);
}

void test_a_custom_entry_stands_until_its_quest_changes()
{
    object oPC = TestJoin();
    TestEqualInt(Int("Player_AddCustomJournalEntry", "null, 'Rats', 'Kill them.', 'rats', 7, 2, 1, 0, 1, 40, 500, 0", oPC), 1);
    TestEqualInt(Int("Player_GetQuestCompleted", "null, 'rats'", oPC), TRUE);
    Call("Player_GetJournalEntry", "null, 'rats'", oPC);
    TestEqualString(PopInts(7), "1 0 1 2 7 500 40");
    TestEqualString(NWNXPopString(), "Rats");
    AddJournalQuestEntry("rats", 9, oPC);
    TestEqualInt(Int("Player_GetQuestCompleted", "null, 'rats'", oPC), FALSE);
}

void test_visibility_is_kept_for_all_and_for_one()
{
    object oPC = TestJoin(), oClerk = Tagged("Clerk");
    NWNXPushInt(1);
    NWNXPushObject(oClerk);
    Call("Visibility_SetVisibilityOverride", "null", oPC);
    NWNXPushObject(oClerk);
    TestEqualInt(Int("Visibility_GetVisibilityOverride", "null", oPC), 1);
    NWNXPushObject(oClerk);
    TestEqualInt(Int("Visibility_GetVisibilityOverride", "null"), -1);
    TestAssertCalled("NWNX_Visibility_SetVisibilityOverride(Player, Clerk, 1)", 1);
}

void test_a_name_for_all_is_seen_by_each_until_it_is_cleared()
{
    object oPC = TestJoin();
    NWNXPushObject(OBJECT_INVALID);
    Call("Rename_SetPCNameOverride", "null, 'Stranger', ' The  ', '?', 0", oPC);
    TestEqualString(Text("Rename_GetPCNameOverride", "null, null", oPC), "The Stranger?");
    NWNXPushInt(FALSE);
    NWNXPushObject(OBJECT_INVALID);
    Call("Rename_ClearPCNameOverride", "null", oPC);
    TestEqualString(Text("Rename_GetPCNameOverride", "null, null", oPC), "");
}

void test_a_race_gives_its_modifiers_to_players_alone()
{
    object oClerk = Tagged("Clerk");
    string sRace = IntToString(GetRacialType(oClerk));
    int nArmor = GetAC(oClerk), nHiding = GetSkillRank(SKILL_HIDE, TestJoin("Early"));
    Call("Race_SetRacialModifier", sRace + ", 3, 2, -559038737, -559038737");
    Call("Race_SetRacialModifier", sRace + ", 19, 5, 4, -559038737");
    Call("Race_SetRacialModifier", "40, 14, " + sRace + ", -559038737, -559038737");
    TestSetRace("Ada", GetRacialType(oClerk));
    object oPC = TestJoin("Ada");
    TestEqualInt(GetAC(oPC), nArmor + 2);
    TestEqualInt(GetSkillRank(SKILL_HIDE, oPC), nHiding + 4);
    TestEqualInt(GetAC(oClerk), nArmor);
    TestEqualInt(Int("Race_GetParentRace", "40"), GetRacialType(oClerk));
    TestEqualInt(Int("Race_GetParentRace", "41"), 41);
}

void test_an_effect_is_taken_from_one_who_has_left()
{
    object oPC = TestJoin();
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, TagEffect(EffectHaste(), "event"), oPC);
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectDeaf(), oPC);
    TestLeave(oPC);
    Call("Player_RemoveEffectFromTURD", "null, 'event'", oPC);
    oPC = TestJoin();
    TestEqualInt(TestCountEffects(oPC), 1);
    TestEqualInt(TestCountEffects(oPC, EFFECT_TYPE_DEAF), 1);
}
