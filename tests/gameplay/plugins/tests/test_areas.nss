#include "inc_plugins"

void SetsAndGets(string sName, int nGood, int nBad)
{
    Call("Area_Set" + sName, "null, " + IntToString(nGood), Tagged("Quay"));
    Call("Area_Set" + sName, "null, " + IntToString(nBad), Tagged("Quay"));
    TestEqualInt(Int("Area_Get" + sName, "null", Tagged("Quay")), nGood, sName);
}

void test_settings_are_kept_and_numbers_out_of_range_are_ignored()
{
    object oQuay = Tagged("Quay");
    SetsAndGets("PVPSetting", 1, 4);
    SetsAndGets("WindPower", 2, 3);
    SetsAndGets("ShadowOpacity", 75, 101);
    SetsAndGets("DayNightCycle", 2, 3);
    SetsAndGets("AreaFlags", 6, -1);
    TestAssertCalled("NWNX_Area_SetWindPower(Quay, 2)", 1);
    TestAssert(GetIsAreaNatural(oQuay) && !GetIsAreaAboveGround(oQuay) && GetIsAreaAboveGround(Tagged("Cellar")));

    Call("Area_SetWeatherChance", "null, 1, 80", oQuay);
    TestEqualInt(Int("Area_GetWeatherChance", "null, 1", oQuay), 80);
    TestEqualInt(Int("Area_GetWeatherChance", "null, 0", oQuay), 0);
    Call("Area_SetFogClipDistance", "null, 12.5", oQuay);
    Call("Area_GetFogClipDistance", "null", oQuay);
    TestEqualFloat(NWNXPopFloat(), 12.5);
    Call("Area_SetSunMoonColors", "null, 1, 255", oQuay);
    TestEqualInt(GetAreaLightColor(AREA_LIGHT_COLOR_MOON_DIFFUSE, oQuay), 0x0000FF);
    TestEqualInt(Int("Area_GetSunMoonColors", "null, 1", oQuay), 0xFF0000);
}

void test_the_routines_of_ambient_sound_are_read_back_and_still_logged()
{
    object oQuay = Tagged("Quay");
    AmbientSoundChangeDay(oQuay, 1);
    AmbientSoundChangeNight(oQuay, 2);
    AmbientSoundSetDayVolume(oQuay, 3);
    AmbientSoundSetNightVolume(oQuay, 4);
    TestEqualInt(Int("Area_GetAmbientSoundDay", "null", oQuay), 1);
    TestEqualInt(Int("Area_GetAmbientSoundNight", "null", oQuay), 2);
    TestEqualInt(Int("Area_GetAmbientSoundDayVolume", "null", oQuay), 3);
    TestEqualInt(Int("Area_GetAmbientSoundNightVolume", "null", oQuay), 4);
    TestAssertCalled("AmbientSoundChangeDay(Quay, 1)", 1);
}

void test_who_last_came_and_went()
{
    object oPC = TestJoin();
    Move(oPC, At("Cellar", 2.0, 2.0));
    TestEqualObject(Object("Area_GetLastLeft", "null", Tagged("Quay")), oPC);
    TestEqualObject(Object("Area_GetLastEntered", "null", Tagged("Cellar")), oPC);
}

void test_tiles()
{
    object oQuay = Tagged("Quay");
    SetTileJson(oQuay, JsonParse("[{\"index\": 6, \"tileid\": 1, \"orientation\": 3, \"height\": 2, \"animloop2\": 1}]"), 0, "docks");
    Call("Area_GetTileInfo", "null, 25.0, 15.0", oQuay);
    TestEqualString(PopInts(5), "1 2 3 2 1");
    Call("Area_GetTileInfoByTileIndex", "null, 8", oQuay);
    TestEqualString(PopInts(5), "-1 -1 -1 -1 -1");
    TestEqualString(Text("Area_GetTileModelResRef", "null, 25.0, 15.0", oQuay), "dock_b02");

    TestEqualInt(Int("Area_GetTileAnimationLoop", "null, 25.0, 15.0, 2", oQuay), 1);
    SetTileAnimationLoops(At("Quay", 25.0, 15.0), TRUE, FALSE, TRUE);
    Call("Area_SetTileAnimationLoop", "null, 25.0, 15.0, 3, 0", oQuay);
    TestEqualInt(Int("Area_GetTileAnimationLoop", "null, 25.0, 15.0, 1", oQuay), 1);
    TestEqualInt(Int("Area_GetTileAnimationLoop", "null, 25.0, 15.0, 2", oQuay), 0);
    TestEqualInt(Int("Area_GetTileAnimationLoop", "null, 25.0, 15.0, 3", oQuay), 0);
}

void test_a_quarter_turn_moves_the_floor_and_all_but_players()
{
    object oQuay = Tagged("Quay"), oPC = TestJoin(), oClerk = Tagged("Clerk");
    Move(oPC, At("Quay", 15.0, 15.0));
    SetTile(At("Quay", 25.0, 15.0), 12, 0);
    Call("Area_RotateArea", "null, 1", oQuay);

    TestEqualInt(GetAreaSize(AREA_WIDTH, oQuay), 2);
    TestEqualInt(GetAreaSize(AREA_HEIGHT, oQuay), 4);
    TestEqualVector(GetPosition(oClerk), [10.0, 19.0, 0.0]);
    TestEqualFloat(GetFacing(oClerk), 90.0);
    TestEqualVector(GetPosition(oPC), [15.0, 15.0, 0.0]);
    TestEqualObject(GetNearestObjectToLocation(OBJECT_TYPE_ALL, At("Quay", 5.0, 10.5)), Tagged("Gate"));
    TestEqualInt(GetTileID(At("Quay", 15.0, 15.0)), 12);
    TestEqualInt(GetTileOrientation(At("Quay", 15.0, 15.0)), 3);
    TestEqualInt(Int("Area_TestDirectLine", "null, 15.0, 5.0, 15.0, 15.0, 0.3, 2.0, 0", oQuay), -1);
    TestEqualInt(Int("Area_TestDirectLine", "null, 5.0, 5.0, 5.0, 15.0, 0.3, 2.0, 0", oQuay), -2);
    Move(oPC, At("Quay", 5.0, 33.0));
    TestAssert(GetIsInSubArea(oPC, Tagged("Strip")));

    object oCopy = CopyArea(oQuay);
    TestEqualInt(GetAreaSize(AREA_HEIGHT, oCopy), 4);
    TestEqualInt(GetAreaSize(AREA_HEIGHT, CreateArea("quay")), 2);
}

void test_one_who_stands_in_a_trigger_turns_with_it_and_a_walker_goes_on()
{
    object oClerk = Tagged("Clerk"), oRat = CreateObject(OBJECT_TYPE_CREATURE, "rat", At("Quay", 12.0, 5.0));
    AssignCommand(oClerk, ActionMoveToLocation(At("Quay", 15.0, 10.0)));
    TestWait(1.0);
    TestClearLog();
    Call("Area_RotateArea", "null, 2", Tagged("Quay"));
    TestEqualVector(GetPosition(oRat), [28.0, 15.0, 0.0]);
    TestWaitUntil(GetPosition(oClerk) == [15.0, 10.0, 0.0]);
    TestAssertLogged("Rat leaves", 0);
}

void test_paths_go_by_walls_and_by_the_depth()
{
    object oQuay = Tagged("Quay");
    NWNXPushInt(3);
    NWNXPushVector([35.0, 5.0, 0.0]);
    NWNXPushVector([5.0, 5.0, 0.0]);
    TestAssert(Int("Area_GetPathExists", "null", oQuay));
    // Older includes push two floats for each position.
    TestAssert(Int("Area_GetPathExists", "null, 5.0, 5.0, 35.0, 5.0, 3", oQuay));
    TestAssert(!Int("Area_GetPathExists", "null, 5.0, 5.0, 35.0, 5.0, 2", oQuay));
    TestAssert(!Int("Area_GetPathExists", "null, 5.0, 5.0, 2.0, 18.0, 9", oQuay));
    TestAssert(!Int("Area_GetPathExists", "null, 5.0, 5.0, 5.0, 25.0, 9", oQuay));
    TestEqualInt(Int("Area_TestDirectLine", "null, 25.0, 5.0, 35.0, 5.0, 0.3, 2.0, 1", oQuay), 1);
}

void test_new_triggers_sounds_and_doors_work()
{
    object oQuay = Tagged("Quay"), oPC = TestJoin();
    NWNXPushString("Hatch");
    NWNXPushFloat(1.0);
    NWNXPushVector([15.0, 15.0, 0.0]);
    NWNXPushObject(Tagged("Stairs"));
    object oHatch = Object("Area_CreateTransition", "null", oQuay);
    TestEqualObject(Tagged("Hatch"), oHatch);
    TestEqualObject(GetTransitionTarget(oHatch), Tagged("Stairs"));

    Call("Area_CreateGenericTrigger", "null, 24.0, 15.0, 0.0, 'Mat', 2.0", oQuay);
    Move(oPC, At("Quay", 25.5, 15.0));
    TestAssertLogged("Player enters Mat", 1);

    TestEqualVector(GetPosition(Object("Area_CreateSoundObject", "null, 1.0, 2.0, 3.0, 'gulls'", oQuay)), [1.0, 2.0, 3.0]);
    // Older includes push a location as an area, a position and a facing.
    object oDoor = Object("Util_CreateDoor", "'gate', null, 8.0, 9.0, 0.0, 90.0, 'Side', -1", oQuay);
    TestEqualLocation(GetLocation(Tagged("Side")), Location(oQuay, [8.0, 9.0, 0.0], 90.0));
    TestEqualInt(GetObjectType(oDoor), OBJECT_TYPE_DOOR);

    TestUse(oPC, oHatch);
    TestWaitUntil(GetArea(oPC) == Tagged("Cellar"));
}

void test_objects_get_the_default_discovery_mask_as_they_enter()
{
    Call("Area_SetDefaultObjectUiDiscoveryMask", "null, 65, 3, 0");
    TestEqualInt(GetObjectUiDiscoveryMask(Tagged("Crate")), -1);
    TestEqualInt(GetObjectUiDiscoveryMask(CreateObject(OBJECT_TYPE_CREATURE, "rat", At("Quay", 5.0, 9.0))), 3);
    Call("Area_SetDefaultObjectUiDiscoveryMask", "null, 64, 4, 1", Tagged("Quay"));
    TestEqualInt(GetObjectUiDiscoveryMask(Tagged("Crate")), 4);
    TestEqualInt(GetObjectUiDiscoveryMask(Tagged("Clerk")), 3);
    TestEqualInt(GetObjectUiDiscoveryMask(Tagged("Gate")), -1);
}
