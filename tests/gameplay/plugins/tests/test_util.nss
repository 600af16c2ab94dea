#include "inc_plugins"

void test_a_longer_hour_keeps_the_date_and_the_time_left_of_effects()
{
    object oClerk = Tagged("Clerk");
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, EffectHaste(), oClerk, 100.0);
    TestWait(60.0);
    Call("Util_SetMinutesPerHour", "10");
    TestEqualFloat(HoursToSeconds(1), 600.0);
    TestEqualInt(GetCalendarYear() * 100 + GetTimeHour(), 137213);
    TestEqualInt(GetTimeMinute(), 5);
    TestEqualInt(GetEffectDurationRemaining(GetFirstEffect(oClerk)), 40);
    TestWait(301.0);
    TestEqualInt(GetTimeHour(), 14);
    TestEqualInt(TestCountEffects(oClerk), 0);
    SetTime(16, 0, 0, 0);
    TestEqualInt(GetCalendarDay() * 100 + GetTimeHour(), 116);
}

void test_dawn_and_dusk_move()
{
    Call("Util_SetDuskHour", "13");
    TestAssert(GetIsDusk());
    Call("Util_SetDawnHour", "24");
    TestEqualInt(Int("Util_GetDawnHour"), 6);
}

void test_players_join_at_the_new_start()
{
    NWNXPushVector([0.0, 1.0, 0.0]);
    NWNXPushLocation(At("Cellar", 3.0, 4.0));
    TestAssert(Int("Util_SetStartingLocation", "'cellar'"));
    TestEqualLocation(GetLocation(TestJoin()), Location(Tagged("Cellar"), [3.0, 4.0, 0.0], 90.0));
}

void test_a_script_learns_and_changes_how_it_runs()
{
    SetScriptParam("pass", "7");
    ExecuteScript("tell");
    TestEqualInt(Int("Util_GetScriptReturnValue"), 7);
    Call("Util_SetCurrentlyRunningEvent", "3000");
    TestEqualInt(GetCurrentlyRunningEvent(), 3000);
    Call("Util_SetItemActivator", "null", Tagged("Clerk"));
    TestEqualObject(GetItemActivator(), Tagged("Clerk"));
}

void test_a_console_command_is_registered_once()
{
    TestAssert(Int("Util_RegisterServerConsoleCommand", "'wipe', 'Wipe();'"));
    TestAssert(!Int("Util_RegisterServerConsoleCommand", "'wipe', 'Wipe();'"));
    Call("Util_UnregisterServerConsoleCommand", "'wipe'");
    TestAssert(Int("Util_RegisterServerConsoleCommand", "'wipe', 'Wipe();'"));
}

void test_the_modules_files()
{
    TestEqualString(Text("Util_GetModuleFile"), "Harbor");
    int nStart = Int("Time_GetTimeStamp");
    TestWait(5.0);
    TestEqualInt(Int("Util_GetModuleMtime"), nStart);
    TestEqualInt(Int("Util_Get2DARowCount", "'itemvalue'"), 2);
    TestAssert(Int("Util_IsValidResRef", "'rat', 2027") && !Int("Util_IsValidResRef", "'cat', 2027"));
    TestEqualString(Text("Util_GetNSSContents", "'tell', 9"), "// Prints");
}

void test_the_oldest_names_of_functions_are_known()
{
    Call("Administration_SET_SERVER_NAME", "'Docks'");
    TestEqualString(Text("Administration_GetServerName"), "Docks");
}
