#include "nwtest"
#include "inc_ask"
#include "inc_call"

int Run(string sSql) { return Int("SQL_PrepareQuery", "'" + sSql + "'") && Int("SQL_ExecutePreparedQuery"); }

string Campaign(string sSql) { return First(SqlPrepareQueryCampaign("world", sSql)); }

void test_the_world_starts_afresh()
{
    TestJoin();
    SetLocalInt(GetModule(), "Mark", 1);
    DestroyObject(GetObjectByTag("Guard"));
    DelayCommand(5.0, SetCampaignInt("world", "Late", 1));
    TestRestart();
    TestWait(10.0);
    TestEqualInt(GetCampaignInt("world", "Loads"), 2);
    TestEqualInt(GetCampaignInt("world", "Late") + GetLocalInt(GetModule(), "Mark"), 0);
    TestAssert(GetIsObjectValid(GetObjectByTag("Guard")));
    TestEqualObject(GetFirstPC(), OBJECT_INVALID);
    TestEqualInt(GetCampaignInt("world", "Leaves"), 0);
}

void test_real_time_goes_on_and_the_calendar_does_not()
{
    int nHour = GetTimeHour(), nStart = StringToInt(Campaign("SELECT unixepoch()"));
    TestWait(300.0);
    TestAssert(GetTimeHour() != nHour);
    TestRestart(60.0);
    TestEqualInt(StringToInt(Campaign("SELECT unixepoch()")) - nStart, 360);
    TestEqualInt(GetTimeHour(), nHour);
    DelayCommand(2.0, SetLocalInt(GetModule(), "Due", 1));
    TestWait(1.9);
    TestEqualInt(GetLocalInt(GetModule(), "Due"), 0);
    TestWait(0.1);
    TestEqualInt(GetLocalInt(GetModule(), "Due"), 1);
}

void test_chance_does_not_repeat_itself()
{
    int nRoll = GetLocalInt(GetModule(), "Roll");
    string sUuid = GetRandomUUID();
    TestRestart();
    TestAssert(GetLocalInt(GetModule(), "Roll") != nRoll);
    TestAssert(GetRandomUUID() != sUuid);
}

void test_the_modules_database_starts_from_its_fixture()
{
    Note(GetModule(), "lost");
    TestRestart();
    TestEqualString(Notes(GetModule()), "fixture");
    SqlDestroyDatabase(GetModule());
    TestRestart();
    TestEqualString(Notes(GetModule()), "fixture");
}

void test_a_connection_is_new_and_its_tables_are_kept()
{
    Campaign("CREATE TABLE kept AS SELECT 7");
    Campaign("CREATE TEMP TABLE lost (x)");
    Campaign("PRAGMA foreign_keys = ON");
    TestRestart();
    TestRestart();
    TestEqualString(Campaign("SELECT * FROM kept"), "7");
    TestEqualString(Campaign("SELECT count(*) FROM temp.sqlite_schema"), "0");
    TestEqualString(Campaign("PRAGMA foreign_keys"), "0");
}

void test_nwnx_keeps_only_what_it_has_committed()
{
    Run("CREATE TABLE t (x INT)");
    Run("INSERT INTO t VALUES (1)");
    Run("BEGIN");
    Run("INSERT INTO t VALUES (2)");
    Call("Events_SubscribeEvent", "'MINE', 'skip'");
    TestRestart();
    TestEqualInt(Int("Events_GetNumSubscribers", "'MINE'"), 0);
    Run("SELECT SUM(x) FROM t");
    Call("SQL_ReadNextRow");
    TestEqualString(Text("SQL_ReadDataInActiveRow", "0"), "1");
}

void test_a_server_that_a_script_shut_down_starts_again()
{
    object oPC = TestJoin("Ada");
    GiveGoldToCreature(oPC, 10);
    BootPC(oPC);
    Call("Administration_ShutdownServer");
    TestRestart();
    TestEqualInt(GetGold(TestJoin("Ada")), 15);
}

void test_the_shutdown_script_runs_while_players_are_in_but_not_in_a_crash()
{
    TestJoin("Bo");
    TestRestart();
    TestJoin("Cy");
    TestCrash();
    TestEqualString(GetCampaignString("world", "Last"), "Bo");
}

void test_the_servers_name_is_that_of_its_environment_again()
{
    Call("Administration_SetServerName", "'Closing'");
    TestEqualString(Text("Administration_GetServerName"), "Closing");
    TestRestart();
    TestEqualString(Text("Administration_GetServerName"), "The Keep");
}

int nLoads;

void CountLoad() { nLoads++; }

void test_mocks_and_the_tests_variables_go_on()
{
    string sText = "a" + IntToString(GetCampaignInt("world", "Loads"));
    json jList = JsonParse("[1]");
    TestMockScript("on_load", "CountLoad");
    TestRestart();
    TestRestart();
    TestEqualInt(nLoads, 2);
    TestEqualString(sText + JsonDump(jList), "a1[1]");
}
