#include "inc_plugins"

void test_an_encounter_spawns_what_its_list_has_been_given()
{
    object oNest = Tagged("Nest");
    TestEqualInt(Int("Encounter_GetNumberOfCreaturesInEncounterList", "null", oNest), 1);
    Call("Encounter_SetEncounterCreatureByIndex", "null, 0, 'bat', 0.25, 1, 0", oNest);
    TestEqualInt(Int("Encounter_GetEncounterCreatureByIndex", "null, 0", oNest), FALSE);
    TestEqualInt(NWNXPopInt(), TRUE);
    TestEqualFloat(NWNXPopFloat(), 0.25);
    TestEqualString(NWNXPopString(), "bat");
    TestEqualInt(Int("Encounter_GetNumberOfSpawnPoints", "null", oNest), 1);
    Call("Encounter_GetSpawnPointByIndex", "null, 0", oNest);
    NWNXPopFloat();
    TestEqualVector(NWNXPopVector(), [30.0, 35.0, 0.0]);

    Call("Encounter_SetCanReset", "null, 1", oNest);
    Call("Encounter_SetResetTime", "null, 5", oNest);
    Move(TestJoin(), At("Cellar", 20.0, 20.0));
    TestEqualInt(Int("Encounter_GetCurrentNumSpawned", "null", oNest), 1);
    TestKill(Tagged("Bat"));
    TestEqualInt(Int("Encounter_GetCurrentNumSpawned", "null", oNest), 0);
    TestWait(6.0);
    TestEqualInt(GetEncounterSpawnsCurrent(oNest), 1);
}

void test_a_friendly_encounter_spawns_nothing()
{
    Call("Encounter_SetFactionId", "null, 2", Tagged("Nest"));
    TestEqualInt(Int("Encounter_GetFactionId", "null", Tagged("Nest")), 2);
    Move(TestJoin(), At("Cellar", 20.0, 20.0));
    TestEqualObject(Tagged("Rat"), OBJECT_INVALID);
}

void test_new_corners_move_the_outline()
{
    object oNest = Tagged("Nest"), oPC = TestJoin();
    Call("Encounter_SetGeometry", "null, '{1, 1}{2, 2}'", oNest);
    TestEqualVector(GetPosition(oNest), [20.0, 20.0, 0.0], "two corners are too few");
    Call("Encounter_SetGeometry", "null, '{5, 5}{15, 5, 0}{5, 15}'", oNest);
    TestEqualString(Text("Encounter_GetGeometry", "null", oNest),
        "{5.000000, 5.000000, 0.000000}{15.000000, 5.000000, 0.000000}{5.000000, 15.000000, 0.000000}");
    Move(oPC, At("Cellar", 20.0, 20.0));
    TestEqualObject(Tagged("Rat"), OBJECT_INVALID);
    Move(oPC, At("Cellar", 7.0, 7.0));
    TestAssert(GetIsObjectValid(Tagged("Rat")));
}

void test_a_destroyed_encounter_leaves_its_creatures()
{
    object oNest = Tagged("Nest"), oPC = TestJoin();
    Move(oPC, At("Cellar", 20.0, 20.0));
    Call("Encounter_Destroy", "null", oNest);
    TestAssert(!GetIsObjectValid(oNest) && GetIsObjectValid(Tagged("Rat")));
    TestKill(Tagged("Rat"));
    Move(oPC, At("Cellar", 2.0, 2.0));
}
