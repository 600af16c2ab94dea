#include "nwtest"
#include "inc_call"

location At(float x, float y) { return Location(GetFirstArea(), Vector(x, y), 0.0); }

object Mark(int bFirstOnly)
{
    object oMark = CreateObject(OBJECT_TYPE_WAYPOINT, "nw_waypoint001", At(6.0, 7.0));
    TestSetCDKey("Ada", "QWERTYUI");
    Call("Player_SetPersistentLocation", "'QWERTYUI', 'adavale', null, " + IntToString(bFirstOnly), oMark);
    return oMark;
}

// Has a player walk off and leave, and gives where they come back.
location AfterLeaving(object oPC)
{
    AssignCommand(oPC, JumpToLocation(At(9.0, 9.0)));
    TestWait(1.0);
    TestLeave(oPC);
    return GetLocation(TestJoin("Ada"));
}

void test_a_persistent_location_serves_the_first_visit()
{
    object oMark = Mark(TRUE), oPC = TestJoin("Ada");
    TestEqualLocation(GetLocation(oPC), At(6.0, 7.0));
    TestAssert(!GetIsObjectValid(oMark));
    TestEqualLocation(GetLocation(TestJoin("Bo")), GetStartingLocation());
    TestEqualLocation(AfterLeaving(oPC), At(9.0, 9.0));
}

void test_a_persistent_location_may_serve_every_visit()
{
    Mark(FALSE);
    TestEqualLocation(AfterLeaving(TestJoin("Ada")), At(6.0, 7.0));
}

void test_a_spawn_location_is_set_while_the_character_is_validated()
{
    Call("Events_SubscribeEvent", "'NWNX_ON_ELC_VALIDATE_CHARACTER_BEFORE', 'place'");
    TestEqualLocation(GetLocation(TestJoin("Ada")), At(3.0, 4.0));
}

void test_the_modules_event_is_too_late_for_a_spawn_location()
{
    SetEventScript(GetModule(), EVENT_SCRIPT_MODULE_ON_CLIENT_ENTER, "place");
    TestEqualLocation(GetLocation(TestJoin("Ada")), GetStartingLocation());
}
