// Tests of the cellar that tiles.rs lays.
#include "nwtest"

location At(float x, float y) { return Location(GetObjectByTag("Cellar"), Vector(x, y), 0.0); }

object Put(float x, float y) { return CreateObject(OBJECT_TYPE_CREATURE, "rat", At(x, y)); }

int Arrives(object oWalker, float x, float y)
{
    AssignCommand(oWalker, ActionMoveToLocation(At(x, y), TRUE));
    TestWait(60.0);
    return GetDistanceBetweenLocations(GetLocation(oWalker), At(x, y)) < 0.1;
}

void test_a_pit_is_seen_across_and_walked_around()
{
    object oWest = Put(15.0, 5.0), oEast = Put(32.0, 5.0);
    TestAssert(LineOfSightObject(oWest, oEast));
    AssignCommand(oWest, ActionMoveToLocation(At(35.0, 5.0)));
    while (GetPosition(oWest).x < 25.0) TestWait(0.2);
    TestAssert(fabs(GetPosition(oWest).y - 15.0) < 2.5, "it is on the bridge");
}

void test_rock_hides()
{
    object oWest = Put(5.0, 22.0), oEast = Put(45.0, 22.0), oNear = Put(15.0, 18.0), oOpen = Put(5.0, 12.0);
    TestWait(15.0);
    TestAssert(!LineOfSightObject(oWest, oEast));
    TestAssert(GetObjectSeen(oOpen, oWest));
    TestAssert(!GetObjectSeen(oNear, oWest));
}

void test_a_locked_door_cuts_off_the_corridor_until_the_key_is_found()
{
    object oPC = TestJoin("Ada");
    TestAssert(!Arrives(oPC, 15.0, 35.0));
    TestAssert(GetPosition(oPC).y < 25.0);
    CreateItemOnObject("key", oPC);
    TestAssert(Arrives(oPC, 15.0, 35.0));
}

void test_a_gate_closes_the_gap_in_a_fence()
{
    object oRat = Put(41.0, 32.0);
    TestAssert(LineOfSightObject(oRat, Put(41.0, 38.0)));
    TestAssert(!Arrives(oRat, 42.0, 39.0));
    AssignCommand(GetObjectByTag("Gate"), ActionOpenDoor(OBJECT_SELF));
    TestAssert(Arrives(oRat, 42.0, 39.0));
}

void test_nobody_strikes_through_a_closed_door()
{
    object oOuter = Put(5.0, 24.4), oInner = Put(5.0, 25.6);
    ChangeToStandardFaction(oInner, STANDARD_FACTION_COMMONER);
    AssignCommand(oOuter, ActionAttack(oInner));
    TestWait(12.0);
    TestEqualObject(GetLastAttacker(oInner), OBJECT_INVALID);
    AssignCommand(GetObjectByTag("Vault"), ActionOpenDoor(OBJECT_SELF));
    AssignCommand(oOuter, ActionAttack(oInner));
    TestWait(3.0);
    TestEqualObject(GetLastAttacker(oInner), oOuter);
}

void test_coming_within_range_needs_no_bridge()
{
    object oWest = Put(2.0, 5.0), oEast = Put(32.0, 5.0);
    AssignCommand(oWest, ActionMoveToObject(oEast, TRUE, 15.0));
    TestWait(20.0);
    TestAssert(GetDistanceBetweenLocations(GetLocation(oWest), At(17.0, 5.0)) < 0.1);
}

void test_jumps_and_new_creatures_and_items_land_on_the_floor()
{
    object oRat = Put(21.0, 5.2);
    TestEqualFloat(GetPosition(oRat).x, 19.75);
    AssignCommand(oRat, JumpToLocation(At(15.2, 23.0)));
    TestWait(1.0);
    TestEqualFloat(GetPosition(oRat).y, 19.75);
    TestEqualFloat(GetPosition(CreateObject(OBJECT_TYPE_ITEM, "key", At(29.0, 5.2))).x, 30.25);
}

void test_a_walk_into_rock_ends_at_its_edge()
{
    object oRat = Put(15.2, 5.0);
    TestAssert(!Arrives(oRat, 15.2, 21.0));
    TestEqualFloat(GetPosition(oRat).y, 19.75);
}

void test_the_ground_slopes_between_a_raised_tiles_corners()
{
    TestEqualFloat(GetGroundHeight(At(5.0, 5.0)), 0.0);
    TestEqualFloat(GetGroundHeight(At(45.0, 45.0)), 4.5);
    TestEqualFloat(GetGroundHeight(At(55.0, 45.0)), -6.0);
}

void test_a_tile_that_a_script_sets_changes_the_floor_of_its_area_alone()
{
    object oOther = CreateArea("cellar", "Other");
    SetTile(At(25.0, 15.0), 4, 0);
    TestAssert(!Arrives(Put(15.0, 5.0), 35.0, 5.0));
    object oRat = CreateObject(OBJECT_TYPE_CREATURE, "rat", Location(oOther, [15.0, 5.0, 0.0], 0.0));
    AssignCommand(oRat, ActionMoveToLocation(Location(oOther, [35.0, 5.0, 0.0], 0.0), TRUE));
    TestWait(30.0);
    TestEqualFloat(GetPosition(oRat).x, 35.0);
}

void test_a_turned_area_keeps_its_walls_and_doors()
{
    NWNXPushInt(1);
    NWNXPushObject(GetObjectByTag("Cellar"));
    NWNXCall("NWNX_Area", "RotateArea");
    object oRat = Put(5.0, 45.0);
    TestAssert(!Arrives(oRat, 35.0, 35.0));
    TestAssert(fabs(GetPosition(oRat).x - 24.5) < 0.2, "it stands at the door");
}

void Ask(string sFunction, int nIndex, int nSecond = -1)
{
    if (nSecond >= 0) NWNXPushInt(nSecond);
    if (nIndex >= 0) NWNXPushInt(nIndex);
    NWNXPushString("cellar");
    NWNXCall("NWNX_Tileset", sFunction);
}

string PopStrings(int nCount) { return nCount ? NWNXPopString() + "," + PopStrings(nCount - 1) : ""; }

string PopInts(int nCount) { return nCount ? IntToString(NWNXPopInt()) + "," + PopInts(nCount - 1) : ""; }

void test_nwnx_reads_the_tileset()
{
    Ask("GetTilesetData", -1);
    TestEqualString(PopInts(2) + PopStrings(1) + PopInts(1) + PopStrings(3) + PopInts(3), "1,1,Cellar,-1,Flags,Stone,Stone,1,3,3,");
    TestEqualFloat(NWNXPopFloat(), 3.0);
    TestEqualInt(NWNXPopInt(), 10);
    Ask("GetTileEdgesAndCorners", 8);
    TestEqualString(PopStrings(8), ",Flags,,Flags,,Flags+,,Flags+,");
    Ask("GetTilesetGroupData", 0);
    TestEqualString(PopInts(3) + PopStrings(1), "1,2,0,Pen,");
    Ask("GetTilesetGroupTile", 0, 1);
    TestEqualInt(NWNXPopInt(), 7);
    Ask("GetTileNumDoors", 7);
    TestEqualInt(NWNXPopInt(), 1);
    Ask("GetTileDoorData", 7, 0);
    TestEqualFloat(NWNXPopFloat(), 270.0);
    Ask("GetTilesetTerrain", 2);
    TestEqualString(NWNXPopString(), "Hole");
    Ask("GetTilesetCrosser", 1);
    TestEqualString(NWNXPopString(), "Bridge");
    Ask("GetTileModel", 5);
    TestEqualString(NWNXPopString(), "bridge");
    Ask("GetTileMinimapTexture", 8);
    TestEqualString(NWNXPopString(), "mi_ramp");
}

void test_a_walk_to_a_locked_doors_own_spot_stops_short_of_it()
{
    object oRat = Put(5.0, 15.0);
    vector vDoor = GetPosition(GetObjectByTag("Vault"));
    TestAssert(!Arrives(oRat, vDoor.x, vDoor.y));
    TestAssert(!Arrives(oRat, 15.0, 35.0));
}

void test_no_arm_reaches_through_a_fence()
{
    object oRat = Put(41.0, 32.0), oKey = CreateObject(OBJECT_TYPE_ITEM, "key", At(41.0, 36.0));
    AssignCommand(oRat, ActionPickUpItem(oKey));
    TestWait(20.0);
    TestEqualObject(GetItemPossessor(oKey), OBJECT_INVALID);
}
