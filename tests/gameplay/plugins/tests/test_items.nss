#include "inc_plugins"

object Make(string sResRef) { return CreateObject(OBJECT_TYPE_ITEM, sResRef, At("Quay", 5.0, 9.0)); }

int MoveTo(object oItem, object oTarget)
{
    NWNXPushInt(FALSE);
    NWNXPushObject(oTarget);
    return Int("Item_MoveTo", "null", oItem);
}

void test_a_store_trades_on_its_new_terms()
{
    object oShop = Tagged("Shop"), oPC = TestJoin(), oRing = CreateItemOnObject("ring", oPC);
    Call("Store_SetMarkDown", "null, 101", oShop);
    TestEqualInt(Int("Store_GetMarkDown", "null", oShop), 100);
    Call("Store_SetBlackMarket", "null, 1", oShop);
    Call("Store_SetBlackMarketMarkDown", "null, 40", oShop);
    Call("Store_SetMarkUp", "null, 30", oShop);
    SetStolenFlag(oRing, TRUE);
    OpenStore(oShop, oPC);
    TestEqualObject(Object("Player_GetOpenStore", "null", oPC), oShop);
    TestEqualInt(Int("Store_GetCurrentCustomersCount", "null", oShop), 1);
    TestSell(oPC, oRing);
    TestBuy(oPC, oRing);
    TestEqualInt(GetGold(oPC), 10);
    Call("Player_CloseStore", "null", oPC);
    TestEqualInt(Int("Store_GetCurrentCustomersCount", "null", oShop), 0);
    TestEqualInt(Int("Store_GetIsRestrictedBuyItem", "null, 1", oShop), FALSE);
    TestEqualInt(Int("Store_GetMarkUp", "null", oPC), -1);
}

void test_an_item_moves_into_and_out_of_a_bag()
{
    object oPC = TestJoin(), oBag = CreateItemOnObject("bag", oPC), oRing = Make("ring");
    TestAssert(MoveTo(oRing, oBag));
    TestEqualObject(GetItemPossessor(oRing, TRUE), oBag);
    TestAssert(MoveTo(oRing, oPC));
    TestEqualObject(GetItemPossessor(oRing, TRUE), oPC);
    TestAssert(MoveTo(oRing, Tagged("Shop")));
    TestEqualObject(GetItemPossessor(oRing), Tagged("Shop"));
    TestAssert(!MoveTo(Make("bag"), oBag));
}

void test_an_item_of_another_type_is_worn_elsewhere()
{
    object oPC = TestJoin(), oRing = CreateItemOnObject("ring", oPC);
    Call("Item_SetBaseItemType", "null, " + IntToString(BASE_ITEM_AMULET), oRing);
    AssignCommand(oPC, ActionEquipItem(oRing, INVENTORY_SLOT_NECK));
    TestWaitUntil(GetItemInSlot(INVENTORY_SLOT_NECK, oPC) == oRing);
    TestEqualInt(Int("Item_GetBaseArmorClass", "null", oRing), 0);
    TestEqualInt(Int("Item_GetBaseArmorClass", "null", Make("mail")), 4);
}

void test_only_a_persistent_change_of_level_is_saved()
{
    object oRing = Make("ring");
    TestEqualInt(Int("Item_GetMinEquipLevel", "null", oRing), 2);
    Call("Item_SetMinEquipLevelModifier", "null, 3, 1", oRing);
    Call("Item_SetMinEquipLevelOverride", "null, 10, 0", oRing);
    TestEqualInt(Int("Item_GetMinEquipLevel", "null", oRing), 13);
    object oCopy = Object("Object_Deserialize", "'" + Text("Object_Serialize", "null", oRing) + "'");
    TestEqualInt(Int("Item_GetMinEquipLevel", "null", oCopy), 5);
}

void test_an_appearance_goes_from_one_item_to_another()
{
    object oFirst = Make("mail"), oSecond = Make("mail");
    Call("Item_SetItemAppearance", "null, 4, 0, 171, 0", oFirst);
    Call("Item_SetItemAppearance", "null, 2, 1, 30, 0", oFirst);
    Call("Item_SetItemAppearance", "null, 4, 13, 9, 0", oFirst);
    string sLooks = Text("Item_GetEntireItemAppearance", "null", oFirst);
    TestEqualInt(GetStringLength(sLooks), 328);
    TestMatchString(sLooks, "AB00000000000001012D0001*");
    TestEqualString(GetSubString(sLooks, 100 + 2 * (19 + 1), 2), "09", "the second colour of the second part");
    Call("Item_RestoreItemAppearance", "null, '" + sLooks + "'", oSecond);
    TestEqualString(Text("Item_GetEntireItemAppearance", "null", oSecond), sLooks);

    Call("Item_RestoreItemAppearance", "null, '07" + GetStringLeft(sLooks, 54) + "'", oSecond);
    TestEqualInt(GetItemAppearance(oSecond, ITEM_APPR_TYPE_ARMOR_COLOR, 0), 7);
}

void test_a_packed_property_works_and_unpacks_again()
{
    object oPC = TestJoin(), oRing = CreateItemOnObject("ring", oPC);
    int nStrength = GetAbilityScore(oPC, ABILITY_STRENGTH);
    Call("ItemProperty_PackIP", "0, 0, 1, 3, -1, -1, -1, 100, 1, -1, null, 'mine'");
    AddItemProperty(DURATION_TYPE_PERMANENT, NWNXPopItemProperty(), oRing);
    AssignCommand(oPC, ActionEquipItem(oRing, INVENTORY_SLOT_LEFTRING));
    TestWaitUntil(GetAbilityScore(oPC, ABILITY_STRENGTH) == nStrength + 3);

    NWNXPushItemProperty(GetFirstItemProperty(oRing));
    TestEqualString(Text("ItemProperty_UnpackIP"), "1");
    TestEqualString(PopInts(10), "0 0 1 3 -1 -1 -1 100 1 -1");
    NWNXPopObject();
    TestEqualString(NWNXPopString(), "mine");

    AddItemProperty(DURATION_TYPE_PERMANENT, ItemPropertyCastSpell(7, IP_CONST_CASTSPELL_NUMUSES_2_USES_PER_DAY), oRing);
    Call("ItemProperty_GetActiveProperty", "null, 0", oRing);
    TestEqualString(PopInts(9), "15 7 3 9 255 255 2 100 1");
}
