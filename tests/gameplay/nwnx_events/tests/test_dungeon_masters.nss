#include "nwtest"
#include "inc_spy"

object DM()
{
    TestSetDM("Dee");
    return TestJoin("Dee");
}

void test_giving()
{
    object oPC = TestJoin("Ada");
    object oDM = DM();
    Watch("DM_GIVE_GOLD", "@OBJECT AMOUNT");
    Watch("DM_GIVE_XP", "AMOUNT");
    Watch("DM_GIVE_LEVEL", "AMOUNT");
    Watch("DM_GIVE_ALIGNMENT", "ALIGNMENT_TYPE");
    Watch("DM_GIVE_ITEM", "@TARGET @ITEM");
    TestDMGive(oDM, oPC, "gold", 70);
    TestDMGive(oDM, oPC, "levels", 1);
    TestDMGive(oDM, oPC, "xp", 5);
    TestDMGive(oDM, oPC, "evil", 3);
    TestEqualString(Notes(), "B Dee Ada 70; A Dee Ada 70; B Dee 1; A Dee 1; B Dee 5; A Dee 5; B Dee 5; A Dee 5");
    TestEqualInt(GetXP(oPC), 1005);
    TestEqualInt(GetGoodEvilValue(oPC), 47);
    TestEqualObject(GetItemPossessor(TestDMGiveItem(oDM, oPC, "axe")), oPC);
    TestEqualString(Notes(), "B Dee Ada none; A Dee Ada Axe");
    Skip("DM_GIVE_GOLD");
    TestAssert(!TestDMGive(oDM, oPC, "gold", 1000));
    TestEqualInt(GetGold(oPC), 70);
}

void Act(object oDM, string sEvent, string sAction, object oTarget, string sTag = "@TARGET_1")
{
    Watch(sEvent, sTag);
    TestAssert(TestDMAct(oDM, sAction, oTarget));
    TestEqualString(Notes(), "B Dee " + Named(oTarget) + "; A Dee " + Named(oTarget));
}

void test_powers_over_a_target()
{
    object oPC = TestJoin("Ada");
    object oDM = DM();
    Act(oDM, "DM_KILL", "kill", oPC);
    TestAssert(GetIsDead(oPC));
    Act(oDM, "DM_HEAL", "heal", oPC);
    TestEqualInt(GetCurrentHitPoints(oPC), 10);
    TestDamage(oPC, 3);
    Act(oDM, "DM_FORCE_REST", "rest", oPC);
    TestEqualInt(GetCurrentHitPoints(oPC), 10);
    Act(oDM, "DM_TOGGLE_INVULNERABLE", "invulnerable", oPC);
    Act(oDM, "DM_TOGGLE_IMMORTAL", "immortal", oPC);
    TestAssert(GetPlotFlag(oPC) && GetImmortal(oPC));
    Act(oDM, "DM_TOGGLE_LOCK", "lock", The("Chest"), "@TARGET");
    TestAssert(GetLocked(The("Chest")));
    Act(oDM, "DM_DISABLE_TRAP", "disarm", The("Pit"), "@TARGET");
    Act(oDM, "DM_GOTO", "goto", The("Chest"), "@TARGET");
    TestAssert(GetDistanceBetween(oDM, The("Chest")) < 0.1);
    Watch("DM_POSSESS", "@TARGET");
    TestPossess(oDM, The("Guard"));
    TestEqualString(Notes(), "B Dee Guard; A Dee Guard");
    TestAssert(GetIsDMPossessed(The("Guard")));
}

void test_spawning_and_jumping()
{
    object oPC = TestJoin("Ada");
    object oDM = DM();
    location lSpot = Location(GetArea(oPC), Vector(10.0, 10.0), 0.0);
    Watch("DM_SPAWN_OBJECT", "RESREF OBJECT_TYPE @OBJECT");
    Watch("DM_JUMP_TO_POINT", "@TARGET_AREA");
    Watch("DM_JUMP_TARGET_TO_POINT", "@TARGET_1");
    Watch("DM_JUMP_ALL_PLAYERS_TO_POINT", "POS_X");
    TestDMSpawn(oDM, OBJECT_TYPE_ITEM, "axe", lSpot);
    TestEqualString(Notes(), "B Dee axe 6 none; A Dee axe 6 Axe");
    TestDMJump(oDM, GetModule(), lSpot);
    TestEqualLocation(GetLocation(oPC), lSpot);
    TestDMJump(oDM, oDM, lSpot);
    TestDMJump(oDM, The("Guard"), lSpot);
    TestEqualString(Notes(), "B Dee 10.000000; A Dee 10.000000; B Dee Yard; A Dee Yard; B Dee Guard; A Dee Guard");
}

void test_settings()
{
    object oDM = DM(), oGuard = The("Guard");
    Watch("DM_SET_VARIABLE", "TYPE KEY VALUE");
    Watch("DM_SET_STAT", "STAT", "GetAbilityScore(GetObjectByTag(\"Guard\"), ABILITY_WISDOM)");
    Watch("DM_SET_TIME", "", "GetTimeHour()");
    Watch("DM_SET_DATE", "", "GetCalendarYear()");
    Watch("DM_CHANGE_DIFFICULTY", "DIFFICULTY_SETTING", "GetGameDifficulty()");
    TestDMSetVariable(oDM, oGuard, "int", "Bribe", "7");
    TestEqualInt(GetLocalInt(oGuard, "Bribe"), 7);
    TestDMSetAbility(oDM, oGuard, ABILITY_WISDOM, 18);
    TestEqualString(Notes(), "B Dee 0 Bribe 7; A Dee 0 Bribe 7; B Dee 4 =10; A Dee 4 =18");
    TestDMSetTime(oDM, 20);
    TestDMSetDate(oDM, 1380, 1, 1);
    TestDMSetDifficulty(oDM, GAME_DIFFICULTY_DIFFICULT);
    TestEqualString(Notes(), "B Dee =13; A Dee =20; B Dee =1372; A Dee =1380; B Dee 4 =1; A Dee 4 =4");
    int nHitPoints = GetMaxHitPoints(oGuard);
    TestDMSetAbility(oDM, oGuard, ABILITY_CONSTITUTION, GetAbilityScore(oGuard, ABILITY_CONSTITUTION) + 4);
    TestEqualInt(GetMaxHitPoints(oGuard), nHitPoints + 2 * GetHitDice(oGuard));
}

void test_only_a_dms_debug_commands_run()
{
    object oPC = TestJoin("Ada");
    object oDM = DM();
    Watch("DEBUG_RUN_SCRIPT", "SCRIPT_NAME @TARGET");
    Watch("DEBUG_RUN_SCRIPT_CHUNK", "@TARGET", "GetGold(GetFirstPC())");
    TestAssert(!TestRunScript(oPC, "sp_any"));
    TestAssert(TestRunScript(oDM, "sp_any"));
    TestEqualString(Notes(), "B Ada sp_any Ada; A Ada sp_any Ada; B Dee sp_any Dee; spell; A Dee sp_any Dee");
    TestRunChunk(oDM, "GiveGoldToCreature(OBJECT_SELF, 4);", oPC);
    TestEqualString(Notes(), "B Dee Ada =0; A Dee Ada =4");
}

void test_factions()
{
    object oDM = DM(), oGuard = The("Guard");
    Watch("DM_SET_FACTION", "@TARGET FACTION_ID");
    Watch("DM_SET_FACTION_REPUTATION");
    TestDMSetFaction(oDM, oGuard, "Defender");
    TestDMSetReputation(oDM, "Defender", "Hostile", 77);
    TestEqualString(Notes(), "B Dee Guard 4; A Dee Guard 4; B Dee; A Dee");
    TestEqualInt(GetReputation(oGuard, CreateObject(OBJECT_TYPE_CREATURE, "rat", GetLocation(oDM))), 77);
}
