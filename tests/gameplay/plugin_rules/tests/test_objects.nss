#include "inc_rules"

object Chest() { return CreateObject(OBJECT_TYPE_PLACEABLE, "chest", At(30.0)); }

void test_a_trigger_takes_new_corners_and_notices_who_is_inside()
{
    object oStrip = GetObjectByTag("Strip"), o = Spawn("man");
    Call("Object_SetTriggerGeometry", "null, '{1, 1}{2, 2}'", oStrip);
    TestEqualVector(GetPosition(oStrip), [10.0, 10.0, 0.0], "two corners are too few");
    Call("Object_SetTriggerGeometry", "null, '{35, 35}{55, 35}{35, 55}'", oStrip);
    TestEqualObject(GetFirstInPersistentObject(oStrip), o);
    TestMatchString(Text("Object_GetTriggerGeometry", "null", oStrip), "{35.000000, 35.000000, 0.000000}{55.000000, *");
    TestAssert(Int("Object_GetPositionIsInTrigger", "null, 0.0, 36.0, 50.0", oStrip));
    TestAssert(!Int("Object_GetPositionIsInTrigger", "null, 0.0, 50.0, 50.0", oStrip));
}

void test_an_area_of_effect_grows_and_runs_out()
{
    object o = Spawn("man");
    ApplyEffectAtLocation(DURATION_TYPE_TEMPORARY, EffectAreaOfEffect(AOE_PER_CUSTOM_AOE), At(30.0), 10.0);
    TestWait(4.0);
    object oAura = GetObjectByTag("VFX_CUSTOM");
    TestEqualObject(GetFirstInPersistentObject(oAura), OBJECT_INVALID);
    Call("Object_SetAoEObjectRadius", "null, 12.0", oAura);
    TestEqualObject(GetFirstInPersistentObject(oAura), o);
    Call("Object_GetAoEObjectRadius", "null", oAura);
    TestEqualFloat(NWNXPopFloat(), 12.0);
    Call("Object_GetAoEObjectDurationRemaining", "null", oAura);
    TestEqualFloat(NWNXPopFloat(), 6.0);
}

void test_a_trap_gets_a_creator_and_a_victim()
{
    object oChest = Chest(), o = Spawn("man");
    CreateTrapOnObject(TRAP_BASE_TYPE_MINOR_SPIKE, oChest);
    NWNXPushObject(o);
    Call("Object_SetTrapCreator", "null", oChest);
    TestEqualObject(GetTrapCreator(oChest), o);
    NWNXPushObject(o);
    Call("Object_SetLastTriggered", "null", oChest);
    AssignCommand(oChest, SetLocalObject(oChest, "victim", GetEnteringObject()));
    TestWait(0.1);
    TestEqualObject(GetLocalObject(oChest, "victim"), o);
}

void test_a_placeables_figures_are_saved_and_exported()
{
    object o = Chest();
    TestEqualInt(Int("Object_GetPlaceableIsStatic", "null", o), 0);
    Call("Object_SetPlaceableIsStatic", "null, 1", o);
    Call("Object_SetAppearance", "null, 77", o);
    Call("Object_SetLocalizedName", "null, 'Coffer', 0, 0", o);
    Call("Object_SetAILevel", "null, 4", o);
    TestEqualInt(Int("Object_GetAILevel", "null", o), 4);
    Call("Object_Export", "null, 'coffer', 'NWNX'", o);
    Call("Object_Export", "null, 'coffer', 'NWNX'", GetArea(o));
    o = CreateObject(OBJECT_TYPE_PLACEABLE, "coffer", At(20.0));
    TestEqualInt(Int("Object_GetPlaceableIsStatic", "null", o) * 100 + Int("Object_GetAppearance", "null", o), 177);
    TestEqualString(GetName(o) + Text("Object_GetLocalizedName", "null, 0, 0", o), "CofferCoffer");
    TestEqualInt(Int("Object_GetInventoryItemCount", "null", o), 2);
}

void test_texts_have_one_language()
{
    object oSign = CreateObject(OBJECT_TYPE_WAYPOINT, "sign", At(20.0)), oSword = CreateItemOnObject("sword", Spawn("man"));
    Call("Object_SetMapNote", "null, 'Inn', 0, 0", oSign);
    TestEqualString(Text("Object_GetMapNote", "null, 0, 0", Reloaded(oSign)), "Inn");
    Call("Object_SetLocalizedDescription", "null, 'Dull?', 0, 0, 0", oSword);
    TestEqualString(GetDescription(oSword, FALSE, FALSE) + Text("Object_GetLocalizedDescription", "null, 0, 0, 1", oSword), "Dull?Sharp.");
    TestExpectAbort("unsupported for a language");
    Text("Object_GetLocalizedName", "null, 2, 0", oSword);
}

void test_a_uuid_is_taken_from_its_owner()
{
    object oFirst = Chest(), oSecond = Chest();
    string sUuid = GetObjectUUID(oFirst);
    Call("Object_ForceAssignUUID", "null, 'no uuid'", oSecond);
    TestEqualString(Text("Object_PeekUUID", "null", oSecond), "");
    Call("Object_ForceAssignUUID", "null, '" + sUuid + "'", oSecond);
    TestEqualObject(GetObjectByUUID(sUuid), oSecond);
    TestEqualString(Text("Object_PeekUUID", "null", oFirst), "");
}

void test_older_includes_show_an_icon_once()
{
    object o = Spawn("man");
    Call("Object_AddIconEffect", "null, 5, 0.0", o);
    Call("Object_AddIconEffect", "null, 5, 0.0", o);
    Call("Object_AddIconEffect", "null, 6, 2.0", o);
    TestWait(1.0);
    TestEqualInt(TestCountEffects(o), 2);
    Call("Object_RemoveIconEffect", "null, 5", o);
    TestWait(2.0);
    TestEqualInt(TestCountEffects(o), 0);
}
