#include "nwtest"
#include "inc_ask"

string Greeting()
{
    ExecuteScript("greet", GetModule());
    return GetLocalString(GetModule(), "Greeting");
}

void test_the_party_goes_on_to_the_next_module()
{
    object oPC = TestJoin("Ada");
    AddToParty(TestJoin("Bo"), oPC);
    GiveGoldToCreature(oPC, 10);
    SetLocalInt(oPC, "Mark", 1);
    Note(oPC, "carried");
    TestClearLog();
    StartNewModule("Cellar");
    TestWait(1.0);
    TestMatchLog();
    oPC = GetFirstPC();
    TestEqualObject(GetFactionLeader(GetNextPC()), oPC);
    TestEqualString(GetTag(GetArea(oPC)), "Cellar");
    TestEqualInt(GetGold(oPC) + GetLocalInt(oPC, "Mark"), 15);
    TestEqualString(Notes(oPC), "fixture,carried");
    TestEqualInt(GetCampaignInt("world", "Loads") + GetCampaignInt("world", "Leaves"), 1);
}

void test_each_module_has_its_own_scripts_and_includes()
{
    TestJoin();
    TestEqualString(Greeting(), "keep");
    StartNewModule("cellar");
    TestWait(0.0);
    TestEqualString(Greeting(), "cellar");
    StartNewModule("keep");
    TestWait(0.0);
    TestEqualString(Greeting(), "keep");
    TestEqualInt(GetCampaignInt("world", "Loads"), 2);
}

void test_a_restart_loads_the_first_module()
{
    TestJoin();
    StartNewModule("cellar");
    TestRestart();
    TestEqualString(Greeting(), "keep");
}

void test_an_abort_in_the_other_module_is_found()
{
    TestJoin();
    StartNewModule("cellar");
    TestWait(0.0);
    TestExpectAbort("divide: division by zero");
    ExecuteScript("divide", GetModule());
}

void test_a_path_is_no_modules_name()
{
    TestJoin();
    StartNewModule("../restarts/cellar");
    TestWait(1.0);
    TestAssertLogged("ends the game");
    TestEqualString(Greeting(), "keep");
}
