// Tests of the plugins that touch the world, which tests/host/nwnx.rs runs.
object Make(int nType, string sResRef) { return CreateObject(nType, sResRef, GetStartingLocation()); }
object Object(string sName, string sArguments, object oObject = OBJECT_INVALID) { Call(sName, sArguments, oObject); return NWNXPopObject(); }

void test_a_sheet_is_written_and_read()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard");
    Call("Creature_AddFeat", "null, 6", o);
    Call("Creature_AddFeatByLevel", "null, 28, 1", o);
    Call("Creature_RemoveFeat", "null, 6", o);
    TestAssert(GetHasFeat(28, o) && Int("Creature_GetKnowsFeat", "null, 28", o) && !GetHasFeat(6, o));
    TestEqualInt(Int("Creature_GetFeatByIndex", "null, " + IntToString(Int("Creature_GetFeatCount", "null", o) - 1), o), 28);
    Call("Creature_SetRawAbilityScore", "null, 0, 15", o);
    Call("Creature_ModifyRawAbilityScore", "null, 0, 2", o);
    TestEqualInt(GetAbilityScore(o, ABILITY_STRENGTH) + Int("Creature_GetRawAbilityScore", "null, 0", o), 34);
    TestEqualInt(Int("Creature_GetMeetsFeatRequirements", "null, 0", o) * 10 + Int("Creature_GetMeetsFeatRequirements", "null, 1", o), 10);
    Call("Creature_SetSkillRank", "null, 5, 4", o);
    TestEqualInt(GetSkillRank(5, o, TRUE), 4);
    Call("Creature_SetBaseAC", "null, 3", o);
    TestEqualInt(GetAC(o) + Int("Creature_GetBaseAC", "null", o), 16);
    Call("Creature_SetRacialType", "null, 1", o);
    Call("Creature_SetSize", "null, 4", o);
    Call("Creature_SetMovementRate", "null, 5", o);
    TestEqualInt(GetRacialType(o) * 100 + GetCreatureSize(o) * 10 + GetMovementRate(o), 145);
    Call("Creature_SetChallengeRating", "null, 2.5", o);
    TestEqualFloat(GetChallengeRating(o), 2.5);
    Call("Creature_SetAlignmentGoodEvil", "null, 7", o);
    Call("Creature_SetAlignmentLawChaos", "null, 200", o);
    TestEqualInt(GetGoodEvilValue(o) + GetLawChaosValue(o), 107);
    Call("Creature_SetGold", "null, 12", o);
    TestEqualInt(GetGold(o), 12);
    Call("Creature_SetFaction", "null, 1", o);
    Call("Creature_SetFaction", "null, 99", o);
    TestEqualInt(Int("Creature_GetFaction", "null", o), 1);
    Call("Creature_SetMovementRateFactor", "null, 0.5", o);
    Call("Creature_GetMovementRateFactor", "null", o);
    TestEqualFloat(NWNXPopFloat(), 0.5);
    Call("Creature_SetDisarmable", "null, 1", o);
    TestAssert(Int("Creature_GetDisarmable", "null", o));
    TestEqualInt(Int("Creature_GetFeatCount", "null"), -1);

    Call("Creature_SetCorpseDecayTime", "null, 20000", o);
    TestEqualInt(JsonGetInt(JsonPointer(ObjectToJson(o), "/DecayTime/value")), 20000);
}

void test_classes_and_spells()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard");
    Call("Creature_SetClassByPosition", "null, 0, 9, 1", o);
    Call("Creature_SetLevelByPosition", "null, 0, 3", o);
    Call("Creature_LevelUp", "null, 2, 2", o);
    TestEqualInt(GetLevelByClass(CLASS_TYPE_SORCERER, o) * 10 + GetLevelByClass(CLASS_TYPE_CLERIC, o), 32);
    TestEqualInt(Int("Creature_GetClassByLevel", "null, 3", o) * 10 + Int("Creature_GetClassByLevel", "null, 4", o), 92);
    Call("Creature_SetDomain", "null, 2, 2, 5", o);
    TestEqualInt(GetDomain(o, 2), 5);
    Call("Creature_AddKnownSpell", "null, 9, 1, 107", o);
    TestAssert(GetIsInKnownSpellList(o, CLASS_TYPE_SORCERER, 107));
    Call("Creature_RemoveKnownSpell", "null, 9, 1, 107", o);
    TestAssert(!GetIsInKnownSpellList(o, CLASS_TYPE_SORCERER, 107));
    Call("Creature_SetFamiliarCreatureType", "null, 3", o);
    Call("Creature_SetAnimalCompanionCreatureType", "null, 4", o);
    TestEqualInt(GetFamiliarCreatureType(o) * 10 + GetAnimalCompanionCreatureType(o), 34);
}

void test_objects()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard"), oRing = Make(OBJECT_TYPE_ITEM, "ring"), oChest = Make(OBJECT_TYPE_PLACEABLE, "chest");
    TestEqualObject(Object("Util_GetLastCreatedObject", "0, 2"), oRing);
    TestEqualObject(Object("Util_GetLastCreatedObject", IntToString(Int("Object_GetInternalObjectType", "null", o)) + ", 1"), o);
    Call("Object_SetPosition", "null, 0.0, 2.0, 1.0", oChest);
    TestEqualVector(GetPosition(oChest), [1.0, 2.0, 0.0]);
    Call("Object_SetMaxHitPoints", "null, 30", oChest);
    Call("Object_SetCurrentHitPoints", "null, 40", oChest);
    TestEqualInt(GetMaxHitPoints(oChest) + Int("Object_GetCurrentHitPoints", "null", oChest), 70);
    Call("Object_SetDialogResref", "null, 'Talk'", o);
    TestEqualString(Text("Object_GetDialogResref", "null", o), "talk");
    Call("Object_SetAutoRemoveKey", "null, 1", oChest);
    TestAssert(Int("Object_GetAutoRemoveKey", "null", oChest) && Int("Object_GetIsDestroyable", "null", o));
    TestEqualString(Text("Object_PeekUUID", "null", o), "");
    string sUuid = GetObjectUUID(o);
    TestEqualString(Text("Object_PeekUUID", "null", o), sUuid);

    NWNXPushObject(oRing);
    TestAssert(Int("Object_AcquireItem", "null", o));
    NWNXPushInt(INVENTORY_SLOT_LEFTRING);
    NWNXPushObject(oRing);
    TestAssert(Int("Creature_RunEquip", "null", o) && GetItemInSlot(INVENTORY_SLOT_LEFTRING, o) == oRing);
    NWNXPushObject(oRing);
    TestAssert(Int("Creature_RunUnequip", "null", o) && GetFirstItemInInventory(o) == oRing);

    SetLocalInt(o, "n", 3);
    object oCopy = Object("Object_Deserialize", "'" + Text("Object_Serialize", "null", o) + "'");
    NWNXPushVector([3.0, 4.0, 0.0]);
    NWNXPushObject(GetArea(o));
    Call("Object_AddToArea", "null", oCopy);
    TestAssert(oCopy != o && GetLocalInt(oCopy, "n") == 3 && GetPosition(oCopy) == [3.0, 4.0, 0.0]);

    Call("SQL_PrepareQuery", "'SELECT ?'");
    Call("SQL_PreparedObjectFull", "0, null, 1", oRing);
    Call("SQL_ExecutePreparedQuery");
    Call("SQL_ReadNextRow");
    TestEqualObject(GetItemPossessor(Object("SQL_ReadFullObjectInActiveRow", "0, null, 0.0, 0.0, 0.0, 1", oCopy)), oCopy);
    TestEqualVector(GetPosition(Object("SQL_ReadFullObjectInActiveRow", "0, null, 5.0, 6.0, 0.0, 1", GetArea(o))), [5.0, 6.0, 0.0]);
}

void test_players()
{
    object oPC = TestJoin("Ada O'Hara");
    TestEqualString(Text("Player_GetBicFileName", "null", oPC), "adaohara");
    TestEqualInt(Int("Player_GetQuestCompleted", "null, 'rats'", oPC), -1);
    AddJournalQuestEntry("rats", 1, oPC);
    TestEqualInt(Int("Player_GetQuestCompleted", "null, 'rats'", oPC), 0);
    AddJournalQuestEntry("rats", 2, oPC);
    TestEqualInt(Int("Player_GetQuestCompleted", "null, 'rats'", oPC), 1);
    TestEqualInt(Int("Player_GetJournalEntry", "null, 'cats'", oPC), -1);
    int nTime = Int("Util_GetWorldTime", "0.0"), nDay = NWNXPopInt();
    TestWait(1.0);
    TestAssert(Int("Player_GetJournalEntry", "null, 'rats'", oPC) && !NWNXPopInt() && NWNXPopInt());
    TestAssert(NWNXPopInt() == 0 && NWNXPopInt() == 2 && NWNXPopInt() == nTime && NWNXPopInt() == nDay);
    NWNXPushString("map");
    NWNXPushObject(GetArea(oPC));
    Call("Player_SetAreaExplorationState", "null", oPC);
    NWNXPushObject(GetArea(oPC));
    TestEqualString(Text("Player_GetAreaExplorationState", "null", oPC), "map");
}

void test_an_area_counts_its_players_and_keeps_its_rules()
{
    object oArea = GetAreaFromLocation(GetStartingLocation());
    TestEqualInt(Int("Area_GetNumberOfPlayersInArea", "null", oArea), 0);
    TestJoin("Ada");
    TestEqualInt(Int("Area_GetNumberOfPlayersInArea", "null", oArea), 1);
    Call("Area_SetPVPSetting", "null, 1", oArea);
    TestEqualInt(Int("Area_GetPVPSetting", "null", oArea), 1);
    Call("Area_SetNoRestingAllowed", "null, 1", oArea);
    TestAssert(Int("Area_GetNoRestingAllowed", "null", oArea) && GetAreaNoRestFlag(oArea));
}

void test_an_item_asks_for_a_level_by_its_worth()
{
    TestEqualInt(Int("Item_GetMinEquipLevel", "null", Make(OBJECT_TYPE_ITEM, "jewel")), 2);
    TestEqualInt(Int("Item_GetMinEquipLevel", "null"), -1);
}

void test_an_items_figures_are_read_back()
{
    object o = Make(OBJECT_TYPE_ITEM, "jewel");
    Call("Item_SetAddGoldPieceValue", "null, 5", o);
    TestEqualInt(GetGoldPieceValue(o), 25);
    Call("Item_SetBaseGoldPieceValue", "null, 100", o);
    TestEqualInt(GetGoldPieceValue(o), 105);
    TestEqualInt(GetGoldPieceValue(JsonToObject(ObjectToJson(o), GetStartingLocation())), 25, "only the added value is saved");
    TestEqualInt(Int("Item_GetBaseGoldPieceValue", "null", o) - Int("Item_GetAddGoldPieceValue", "null", o), 95);
    Call("Item_SetWeight", "null, 77", o);
    TestEqualInt(GetWeight(o), 77);
    Call("Item_SetItemAppearance", "null, 0, 0, 9, 0", o);
    TestEqualInt(GetItemAppearance(o, ITEM_APPR_TYPE_SIMPLE_MODEL, 0), 9);
}

void test_a_placeable_gets_an_inventory_and_becomes_static()
{
    object o = Make(OBJECT_TYPE_PLACEABLE, "chest"), oOther = Make(OBJECT_TYPE_PLACEABLE, "chest");
    Call("Object_SetHasInventory", "null, 1", o);
    TestAssert(GetHasInventory(o) && !GetHasInventory(oOther));
    Call("Object_SetPlaceableIsStatic", "null, 1", o);
    TestAssert(GetPlotFlag(o) && !GetUseableFlag(o));
}

float Speed(object o) { Call("Creature_GetMovementRateFactor", "null", o); return NWNXPopFloat(); }

void test_a_cap_replaces_the_games_bound_on_speed()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard");
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectMovementSpeedIncrease(90), o);
    Call("Creature_SetMovementRateFactorCap", "null, 1.75", o);
    TestEqualFloat(Speed(o), 1.75);
    Call("Creature_SetMovementRateFactorCap", "null, -1.0", o);
    TestEqualFloat(Speed(o), 1.5);
}

void test_a_creature_that_all_but_stands_still_gives_up_its_walk()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard");
    TestWait(1.0);
    Call("Creature_SetMovementRateFactor", "null, 1e-30", o);
    AssignCommand(o, ActionMoveToLocation(Location(GetArea(o), [1.0, 1.0, 0.0], 0.0)));
    TestWait(1.0);
    TestEqualInt(GetCurrentAction(o), ACTION_INVALID);
}

void test_a_spell_is_cast_at_once()
{
    object o = Make(OBJECT_TYPE_CREATURE, "guard");
    NWNXPushInt(7);
    NWNXPushInt(SPELL_BLESS);
    NWNXPushLocation(GetLocation(o));
    Call("Creature_DoItemCastSpell", "null, null", o);
    TestWait(0.1);
    TestEqualInt(GetCasterLevel(o), 7);
    Call("Creature_DoItemCastSpell", "null, null, null, 1.0, 2.0, 0.0, 6, 9, 0.0", o);
    TestWait(0.1);
    TestEqualInt(GetCasterLevel(o), 9);
}
