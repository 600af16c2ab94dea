#include "nwtest"
#include "inc_ask"
#include "inc_call"

string FileOf(object oPC) { return Text("Player_GetBicFileName", "null", oPC); }

void test_a_character_comes_back_from_its_file()
{
    object oPC = TestJoin("Ada"), oRing = CreateItemOnObject("ring", oPC);
    SetLocalString(oRing, "Motto", "ever");
    AssignCommand(oPC, ActionEquipItem(oRing, INVENTORY_SLOT_LEFTRING));
    GiveGoldToCreature(oPC, 95);
    SetXP(oPC, 6500);
    TestLevelUp(oPC);
    ApplyEffectToObject(DURATION_TYPE_INSTANT, EffectDamage(3), oPC);
    TestWait(1.0);
    ForceRefreshObjectUUID(oPC);
    Call("Object_SetInt", "null, 'Kept', 4, 1", oPC);
    string sUuid = GetObjectUUID(oPC);
    int nMost = GetMaxHitPoints(oPC), nRate = GetMovementRate(oPC);

    int nVisit;
    for (nVisit = 0; nVisit < 3; nVisit++)
    {
        TestLeave(oPC);
        if (nVisit != 1) TestRestart();
        oPC = TestJoin("Ada");
        TestEqualString(GetName(oPC), "Ada Vale");
        TestEqualInt(GetGold(oPC), 100);
        TestEqualInt(GetXP(oPC), 6500);
        TestEqualInt(GetLevelByClass(CLASS_TYPE_WIZARD, oPC), 4);
        TestEqualInt(GetMaxHitPoints(oPC), nMost);
        TestEqualInt(GetCurrentHitPoints(oPC), nMost - 3);
        TestEqualInt(GetMovementRate(oPC), nRate);
        TestEqualString(GetLocalString(GetItemInSlot(INVENTORY_SLOT_LEFTRING, oPC), "Motto"), "ever");
        TestEqualString(GetTag(GetFirstItemInInventory(oPC)), "Bag");
        TestEqualObject(GetNextItemInInventory(oPC), OBJECT_INVALID);
        TestEqualString(GetObjectUUID(oPC), sUuid);
        TestEqualInt(Int("Object_GetInt", "null, 'Kept'", oPC), 4);
    }
}

void test_variables_effects_and_the_place_are_not_in_the_file()
{
    object oPC = TestJoin("Ada");
    SetLocalInt(oPC, "Mark", 1);
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectHaste(), oPC);
    TestWalkToLocation(oPC, Location(GetArea(oPC), Vector(3.0, 3.0), 0.0));
    TestRestart();
    oPC = TestJoin("Ada");
    TestEqualInt(GetLocalInt(oPC, "Mark"), 0);
    TestAssert(!GetIsEffectValid(GetFirstEffect(oPC)));
    TestEqualLocation(GetLocation(oPC), GetStartingLocation());
}

void test_the_dead_stay_dead()
{
    TestKill(TestJoin("Ada"));
    TestRestart();
    TestAssert(GetIsDead(TestJoin("Ada")));
}

void test_a_players_database_is_in_the_file_and_takes_its_fixture_once()
{
    Note(TestJoin("Ada"), "first");
    TestRestart();
    TestJoin("Ada");
    TestRestart();
    TestEqualString(Notes(TestJoin("Ada")), "fixture,first");
    SqlDestroyDatabase(GetFirstPC());
    TestRestart();
    TestEqualString(First(SqlPrepareQueryObject(TestJoin("Ada"), "SELECT count(*) FROM sqlite_schema")), "0");
}

void test_a_crash_keeps_only_what_was_exported()
{
    object oAda = TestJoin("Ada"), oBo = TestJoin("Bo");
    GiveGoldToCreature(oAda, 10);
    GiveGoldToCreature(oBo, 10);
    Note(oAda, "saved");
    ExportSingleCharacter(oAda);
    TestAssertCalled("ExportSingleCharacter");
    TestWait(1.0);
    GiveGoldToCreature(oAda, 100);
    Note(oAda, "lost");
    TestCrash();
    oAda = TestJoin("Ada");
    oBo = TestJoin("Bo");
    TestEqualInt(GetGold(oAda), 15);
    TestEqualString(Notes(oAda), "fixture,saved");
    TestEqualInt(GetGold(oBo), 0);

    GiveGoldToCreature(oBo, 7);
    ExportAllCharacters();
    TestCrash();
    TestEqualInt(GetGold(TestJoin("Bo")), 7);
}

void test_a_skipped_save_leaves_the_older_file()
{
    object oPC = TestJoin("Ada");
    GiveGoldToCreature(oPC, 10);
    ExportSingleCharacter(oPC);
    TestWait(0.0);
    Call("Events_SubscribeEvent", "'NWNX_ON_SERVER_CHARACTER_SAVE_BEFORE', 'skip'");
    GiveGoldToCreature(oPC, 100);
    Note(oPC, "lost");
    SetLocalInt(oPC, "Mark", 1);
    TestLeave(oPC);
    oPC = TestJoin("Ada");
    TestEqualInt(GetGold(oPC), 15);
    TestEqualString(Notes(oPC), "fixture");
    TestEqualInt(GetLocalInt(oPC, "Mark"), 1);
}

void test_a_dm_is_not_saved()
{
    TestSetDM("Bo");
    GiveGoldToCreature(TestJoin("Bo"), 10);
    TestRestart();
    TestEqualInt(GetGold(TestJoin("Bo")), 0);
}

void test_characters_of_one_key_get_files_of_their_own()
{
    TestSetCDKey("Bo-Bo", "../x");
    TestSetCDKey("Bo Bo", "../x");
    GiveGoldToCreature(TestJoin("Bo-Bo"), 1);
    GiveGoldToCreature(TestJoin("Bo Bo"), 2);
    TestRestart();
    object oSecond = TestJoin("Bo Bo"), oFirst = TestJoin("Bo-Bo");
    TestEqualString(FileOf(oFirst) + " " + FileOf(oSecond), "bobo bobo1");
    TestEqualInt(GetGold(oFirst) * 10 + GetGold(oSecond), 12);
    TestEqualString(FileOf(TestJoin("Ada")), "adavale");
    TestEqualString(FileOf(TestJoin("???")), "1");
    TestEqualString(FileOf(TestJoin("Abcdefghij Klmnopqrst")), "abcdefghijklmnop");
}

void test_a_deleted_character_starts_anew()
{
    object oPC = TestJoin("Ada");
    GiveGoldToCreature(oPC, 10);
    Note(oPC, "old");
    TestRestart();
    oPC = TestJoin("Ada");
    SetLocalInt(oPC, "Mark", 1);
    Call("Administration_DeletePlayerCharacter", "null, 1, ''", oPC);
    TestWait(0.0);
    TestEqualObject(GetFirstPC(), OBJECT_INVALID);
    oPC = TestJoin("Ada");
    TestEqualInt(GetGold(oPC) + GetLocalInt(oPC, "Mark"), 5);
    TestEqualString(Notes(oPC), "fixture");
}

void test_nwnx_can_forget_a_player_who_has_left()
{
    object oPC = TestJoin("Ada");
    GiveGoldToCreature(oPC, 10);
    SetLocalInt(oPC, "Mark", 1);
    TestLeave(oPC);
    TestAssert(!Int("Administration_DeleteTURD", "'Ada', 'Ada'"));
    TestAssert(Int("Administration_DeleteTURD", "'Ada', 'Ada Vale'"));
    oPC = TestJoin("Ada");
    TestEqualInt(GetGold(oPC) + GetLocalInt(oPC, "Mark"), 15);
}
