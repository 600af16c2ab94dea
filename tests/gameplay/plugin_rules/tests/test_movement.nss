#include "inc_rules"

void test_a_cap_slows_a_walk_and_not_a_run()
{
    object o = Spawn("man", 10.0);
    Do(o, "SetWalkRateCap", "500.0");
    TestEqualInt(Ask(o, "GetMovementType"), 0);
    AssignCommand(o, ActionMoveToLocation(At(50.0)));
    TestWait(4.0);
    TestEqualInt(Ask(o, "GetMovementType"), 1);
    TestNear(GetPosition(o).x, 12.0, 0.2);
    AssignCommand(o, ClearAllActions());
    AssignCommand(o, ActionMoveToLocation(At(50.0), TRUE));
    TestWait(4.0);
    TestEqualInt(Ask(o, "GetMovementType"), 2);
    TestNear(GetPosition(o).x, 26.0, 0.6);
}

void test_a_cap_on_the_factor_is_saved()
{
    object o = Spawn("man");
    Do(o, "SetMovementRateFactorCap", "1.25");
    TestEqualFloat(AskFloat(Reloaded(o), "GetMovementRateFactorCap"), 1.25);
}

void test_a_creature_goes_to_limbo_and_jumps_back()
{
    object o = Spawn("man");
    TestWait(1.0);
    Do(o, "JumpToLimbo");
    TestAssert(GetIsObjectValid(o) && !GetIsObjectValid(GetArea(o)));
    TestWait(10.0);
    AssignCommand(o, JumpToLocation(At(20.0)));
    TestWait(1.0);
    TestEqualVector(GetPosition(o), [20.0, 40.0, 0.0]);
}

vector SafeSpot(object o, vector vNear)
{
    NWNXPushInt(TRUE);
    NWNXPushFloat(4.0);
    NWNXPushVector(vNear);
    Do(o, "ComputeSafeLocation");
    return NWNXPopVector();
}

void test_a_safe_location_is_off_the_walls()
{
    object o = Spawn("man");
    TestEqualVector(SafeSpot(o, [30.0, 30.0, 0.0]), [30.0, 30.0, 0.0]);
    TestNear(fabs(SafeSpot(o, [60.0, 30.0, 0.0]).x - 60.0), 0.5, 0.3);
}

void test_measures_start_as_the_appearances()
{
    object o = Spawn("elf");
    TestEqualFloat(AskFloat(o, "GetHeight"), 1.75);
    Do(o, "SetHeight", "0.5");
    Do(o, "SetHeight", "-1.0");
    TestEqualFloat(AskFloat(o, "GetHeight"), 0.5);
    Do(o, "SetLockOrientationToObject", "null");
    Do(o, "GetLockOrientationToObject");
    TestEqualObject(NWNXPopObject(), o);
}
