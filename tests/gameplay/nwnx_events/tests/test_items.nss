#include "nwtest"
#include "inc_spy"

void test_gold_waits_for_its_subscribers_inside_the_routine()
{
    object oPC = TestJoin("Ada");
    Watch("INVENTORY_ADD_GOLD", "GOLD", "GetGold()");
    Watch("INVENTORY_REMOVE_GOLD", "GOLD", "GetGold()");
    GiveGoldToCreature(oPC, 30);
    TestEqualString(Notes(), "B Ada 30 =0; A Ada 30 =30");
    TakeGoldFromCreature(50, oPC, TRUE);
    TestEqualString(Notes(), "B Ada 30 =30; A Ada 30 =0");
    Skip("INVENTORY_ADD_GOLD");
    GiveGoldToCreature(oPC, 5);
    TestEqualString(Notes(), "B Ada 5 =0; A Ada 5 =0");
}

void test_an_event_with_no_subscriber_left_is_not_raised()
{
    object oPC = TestJoin("Ada");
    Watch("INVENTORY_ADD_GOLD");
    Subscribe("INVENTORY_ADD_GOLD_BEFORE", "spy", "UnsubscribeEvent");
    GiveGoldToCreature(oPC, 1);
    TestEqualString(Notes(), "A Ada");
    NWNXPushString("sp");
    NWNXCall("NWNX_Events", "UnsubscribeAllStartingWith");
    GiveGoldToCreature(oPC, 1);
    TestEqualString(Notes(), "");
    TestEqualInt(GetGold(oPC), 2);
}

void test_a_subscriber_that_sets_itself_off_ends_at_the_limit_of_nesting()
{
    object oPC = TestJoin("Ada");
    CompileScript("greedy", "GiveGoldToCreature(OBJECT_SELF, 1);", TRUE);
    Subscribe("INVENTORY_ADD_GOLD_AFTER", "greedy");
    TestExpectAbort("nest more than 8");
    GiveGoldToCreature(oPC, 1);
    TestEqualInt(GetGold(oPC), 8);
}

void test_equipping()
{
    object oPC = TestJoin("Ada");
    object oSword = CreateItemOnObject("sword", oPC), oAxe = CreateItemOnObject("axe", oPC);
    string sHeld = "GetBaseItemType(GetItemInSlot(INVENTORY_SLOT_RIGHTHAND))";
    Watch("ITEM_EQUIP", "@ITEM SLOT", sHeld);
    Watch("ITEM_UNEQUIP", "@ITEM", sHeld);
    AssignCommand(oPC, ActionEquipItem(oSword, INVENTORY_SLOT_RIGHTHAND));
    AssignCommand(oPC, ActionEquipItem(oAxe, INVENTORY_SLOT_RIGHTHAND));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Sword 4 =256; A Ada Sword 4 =1; B Ada Axe 4 =1; off Sword; A Ada Axe 4 =38");
    Skip("ITEM_UNEQUIP");
    AssignCommand(oPC, ActionUnequipItem(oAxe));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Axe =38; A Ada Axe =38");
    NWNXPushObject(oAxe);
    NWNXPushObject(oPC);
    NWNXCall("NWNX_Creature", "RunUnequip");
    TestAssert(!NWNXPopInt());
    TestEqualString(Notes(), "B Ada Axe =38; A Ada Axe =38");
}

void test_a_result_overrules_what_may_be_worn()
{
    object oPC = TestJoin("Ada");
    object oSword = CreateItemOnObject("sword", oPC);
    Watch("VALIDATE_ITEM_EQUIP", "@ITEM_OBJECT_ID SLOT BEFORE_RESULT");
    Skip("VALIDATE_ITEM_EQUIP", "0");
    AssignCommand(oPC, ActionEquipItem(oSword, INVENTORY_SLOT_RIGHTHAND));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Sword 4 -; A Ada Sword 4 0");
    TestEqualObject(GetItemInSlot(INVENTORY_SLOT_RIGHTHAND, oPC), OBJECT_INVALID);
    Skip("VALIDATE_ITEM_EQUIP", "1");
    AssignCommand(oPC, ActionEquipItem(oSword, INVENTORY_SLOT_HEAD));
    TestWait(0.0);
    TestEqualObject(GetItemInSlot(INVENTORY_SLOT_HEAD, oPC), oSword);
}

void test_items_that_change_hands()
{
    object oPC = TestJoin("Ada");
    Watch("ITEM_ACQUIRE", "@ITEM @GIVER RESULT");
    Watch("INVENTORY_ADD_ITEM", "@ITEM");
    Watch("INVENTORY_REMOVE_ITEM", "@ITEM", "GetIsObjectValid(GetFirstItemInInventory())");
    object oAxe = CreateItemOnObject("axe", The("Chest"));
    TestEqualString(Notes(), "B Chest Axe; A Chest Axe");
    AssignCommand(oPC, ActionTakeItem(oAxe, The("Chest")));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Axe Chest 0; B Chest Axe =1; A Chest Axe =0; A Ada Axe Chest 1");
    Skip("INVENTORY_ADD_ITEM");
    AssignCommand(oPC, ActionGiveItem(oAxe, The("Chest")));
    TestWait(0.0);
    TestEqualObject(GetItemPossessor(oAxe), oPC);
    Skip("ITEM_ACQUIRE");
    TestAssert(!GetIsObjectValid(CreateItemOnObject("sword", oPC)));
}

void test_a_new_item_that_joins_a_stack_is_still_returned()
{
    object oPC = TestJoin("Ada");
    Watch("ITEM_ACQUIRE");
    object oArrows = CreateItemOnObject("arrows", oPC, 10);
    TestEqualObject(CreateItemOnObject("arrows", oPC, 5), oArrows);
    TestEqualInt(GetItemStackSize(oArrows), 15);
}

void test_destroying_and_dropping()
{
    object oPC = TestJoin("Ada");
    object oAxe = CreateItemOnObject("axe", oPC);
    Watch("ITEM_DESTROY_OBJECT");
    Watch("INPUT_DROP_ITEM", "@ITEM POS_X");
    Skip("ITEM_DESTROY_OBJECT");
    DestroyObject(oAxe);
    TestWait(0.0);
    TestEqualString(Notes(), "B Axe; A Axe");
    Skip("INPUT_DROP_ITEM");
    TestAssert(!TestDrop(oPC, oAxe));
    TestEqualString(Notes(), "B Ada Axe 40.000000; A Ada Axe 40.000000");
    TestEqualObject(GetItemPossessor(oAxe), oPC);
    Skip("");
    TestAssert(TestDrop(oPC, oAxe));
    TestEqualObject(GetItemPossessor(oAxe), OBJECT_INVALID);
}

void test_using_an_item()
{
    object oPC = TestJoin("Ada");
    object oPotion = CreateItemOnObject("potion", oPC, 2);
    Watch("USE_ITEM", "@ITEM_OBJECT_ID @TARGET_OBJECT_ID ITEM_PROPERTY_INDEX USE_CHARGES");
    Watch("VALIDATE_USE_ITEM", "BEFORE_RESULT");
    Watch("ITEM_DECREMENT_STACKSIZE", "", "GetItemStackSize(OBJECT_SELF)");
    TestUseItem(oPC, oPotion);
    TestEqualString(Notes(), "B Ada Potion Ada 0 1; B Ada -; A Ada 1; A Ada Potion Ada 0 1; B Potion =2; A Potion =1; spell");
    Skip("VALIDATE_USE_ITEM", "0");
    TestUseItem(oPC, oPotion);
    TestEqualString(Notes(), "B Ada Potion Ada 0 1; B Ada -; A Ada 0; A Ada Potion Ada 0 1");
    Skip("USE_ITEM");
    TestActivate(oPC, oPotion);
    TestAssertLogged("activates", 0);
}

void test_splitting_and_merging()
{
    object oPC = TestJoin("Ada");
    object oArrows = CreateItemOnObject("arrows", oPC, 10);
    Watch("ITEM_SPLIT", "@ITEM NUMBER_SPLIT_OFF");
    Watch("ITEM_MERGE", "@ITEM_TO_MERGE @ITEM_TO_MERGE_INTO");
    object oPart = TestSplitStack(oPC, oArrows, 3);
    TestEqualString(Notes(), "B Ada Arrows 3; A Ada Arrows 3");
    TestEqualInt(GetItemStackSize(oArrows) * 100 + GetItemStackSize(oPart), 703);
    TestMergeStack(oPC, oPart, oArrows);
    TestEqualString(Notes(), "B Ada Arrows Arrows; A Ada none Arrows");
    TestEqualInt(GetItemStackSize(oArrows), 10);
}

void test_examining_tries_lore_first()
{
    TestSetSkill("Bea", SKILL_LORE, 1);
    object oPC = TestJoin("Ada");
    object oSage = TestJoin("Bea");
    Watch("ITEM_USE_LORE", "@ITEM");
    Watch("EXAMINE_OBJECT", "@EXAMINEE_OBJECT_ID");
    TestEqualString(TestExamine(oPC, CreateItemOnObject("ring", oPC)), "Dull.");
    TestEqualString(Notes(), "B Ada Ring; A Ada Ring; B Ada Ring; A Ada Ring");
    TestEqualString(TestExamine(oSage, CreateItemOnObject("ring", oSage)), "Magic.");
    Notes();
    AssignCommand(oPC, ActionExamine(The("Chest")));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Chest; A Ada Chest");
}

void test_learning_a_scroll()
{
    object oPC = TestJoin("Wiz");
    object oScroll = CreateItemOnObject("scroll", oPC);
    Watch("ITEM_SCROLL_LEARN", "@SCROLL RESULT", "GetIsInKnownSpellList(OBJECT_SELF, CLASS_TYPE_WIZARD, 0)");
    TestAssert(TestLearnScroll(oPC, oScroll));
    TestEqualString(Notes(), "B Wiz Scroll 0 =0; A Wiz Scroll 1 =1");
    TestAssert(!GetIsObjectValid(oScroll));
}

void test_trade()
{
    object oPC = TestJoin("Ada");
    object oSword = GetFirstItemInInventory(The("Shop")), oRing = CreateItemOnObject("ring", oPC);
    GiveGoldToCreature(oPC, 200);
    OpenStore(The("Shop"), oPC);
    Watch("STORE_REQUEST_BUY", "@ITEM @STORE PRICE RESULT", "GetGold()");
    Watch("STORE_REQUEST_SELL", "PRICE RESULT", "GetGold()");
    Watch("ITEM_PAY_TO_IDENTIFY", "@ITEM @STORE", "GetGold()");
    Skip("STORE_REQUEST_BUY");
    TestBuy(oPC, oSword);
    TestEqualString(Notes(), "B Ada Sword Shop 120 - =200; A Ada Sword Shop 120 0 =200");
    Skip("");
    TestBuy(oPC, oSword);
    TestEqualString(Notes(), "B Ada Sword Shop 120 - =200; A Ada Sword Shop 120 1 =80");
    TestSell(oPC, oSword);
    TestEqualString(Notes(), "B Ada 50 - =80; A Ada 50 1 =130");
    TestPayToIdentify(oPC, oRing);
    TestEqualString(Notes(), "B Ada Ring Shop =130; A Ada Ring Shop =100");
    TestAssert(GetIdentified(oRing));
}

void test_barter()
{
    object oPC = TestJoin("Ada");
    object oBea = TestJoin("Bea");
    object oAxe = CreateItemOnObject("axe", oPC);
    Watch("BARTER_START", "@BARTER_TARGET");
    Watch("BARTER_ADD_ITEM", "@ITEM");
    Watch("BARTER_END", "BARTER_COMPLETE @BARTER_INITIATOR_ITEM_0 BARTER_TARGET_ITEM_COUNT");
    TestBarter(oPC, oBea, oAxe, OBJECT_INVALID, FALSE);
    TestEqualString(Notes(), "B Ada Bea; A Ada Bea; B Ada Axe; A Ada Axe; B Ada 0 - -; A Ada 0 - -");
    TestEqualObject(GetItemPossessor(oAxe), oPC);
    TestBarter(oPC, oBea, oAxe);
    TestMatchString(Notes(), "B Ada 1 Axe 0; A Ada 1");
    TestEqualObject(GetItemPossessor(oAxe), oBea);
}
