#include "nwtest"
#include "inc_spy"

void test_coming_and_going()
{
    Watch("CLIENT_CONNECT", "PLAYER_NAME VERSION_MAJOR IS_DM");
    Watch("SERVER_SEND_AREA", "@AREA PLAYER_NEW_TO_MODULE");
    Watch("CLIENT_DISCONNECT", "PLAYER_NAME");
    Watch("SERVER_CHARACTER_SAVE");
    TestLeave(TestJoin("Ada"));
    TestEqualString(Notes(), "B module Ada 8193 0; A module Ada 8193 0; B Ada Yard 1; A Ada Yard 1; B Ada Ada; A Ada Ada; B Ada; A Ada");
}

void test_a_character_is_validated_before_it_is_anywhere()
{
    Watch("ELC_VALIDATE_CHARACTER", "", "GetIsObjectValid(GetArea(OBJECT_SELF))");
    TestJoin("Ada");
    TestEqualString(Notes(), "B Ada =0; A Ada =0");
}

void test_experience_and_levels()
{
    object oPC = TestJoin("Ada");
    Watch("SET_EXPERIENCE", "XP", "GetXP(OBJECT_SELF)");
    Watch("CLIENT_LEVEL_UP_BEGIN");
    Watch("LEVEL_UP", "", "GetHitDice(OBJECT_SELF)");
    Watch("LEVEL_UP_AUTOMATIC");
    Watch("LEVEL_DOWN", "", "GetHitDice(OBJECT_SELF)");
    Skip("SET_EXPERIENCE", "3000");
    GiveXPToCreature(oPC, 10);
    TestEqualString(Notes(), "B Ada 10 =0; A Ada 10 =3000");
    Skip("CLIENT_LEVEL_UP_BEGIN");
    TestLevelUp(oPC);
    TestEqualString(Notes(), "B Ada; A Ada");
    Skip("");
    TestLevelUp(oPC);
    TestEqualString(Notes(), "B Ada; A Ada; B Ada =1; A Ada =2");
    TestEqualInt(LevelUpHenchman(oPC), 3);
    TestEqualString(Notes(), "B Ada; B Ada =2; A Ada =3; A Ada");
    SetXP(oPC, 0);
    TestEqualString(Notes(), "B Ada 0 =3000; B Ada =3; A Ada =2; B Ada =2; A Ada =1; A Ada 0 =0");
}

void test_associates()
{
    object oPC = TestJoin("Wiz");
    string sServed = "GetIsObjectValid(GetHenchman())";
    Watch("ADD_ASSOCIATE", "@ASSOCIATE_OBJECT_ID", sServed);
    Watch("REMOVE_ASSOCIATE", "@ASSOCIATE_OBJECT_ID", sServed);
    AddHenchman(oPC, The("Guard"));
    RemoveHenchman(oPC, The("Guard"));
    TestEqualString(Notes(), "B Wiz Guard =0; A Wiz Guard =1; B Wiz Guard =1; A Wiz Guard =0");
    SummonFamiliar(oPC);
    Notes();
    Watch("POSSESS_FAMILIAR", "@FAMILIAR");
    Watch("UNPOSSESS_FAMILIAR", "@FAMILIAR");
    Skip("UNPOSSESS_FAMILIAR");
    TestPossess(oPC, The("Owl"));
    TestPossess(oPC, OBJECT_INVALID);
    TestEqualString(Notes(), "B Wiz Owl; A Wiz Owl; B Wiz Owl; A Wiz Owl");
    TestAssert(GetIsPossessedFamiliar(The("Owl")));
}

void test_parties()
{
    object oPC = TestJoin("Ada");
    object oBea = TestJoin("Bea");
    Watch("PARTY_INVITE", "@INVITED");
    Watch("PARTY_REJECT_INVITATION", "@INVITED_BY");
    Watch("PARTY_ACCEPT_INVITATION", "@INVITED_BY", "GetFactionEqual(GetFirstPC())");
    Watch("PARTY_TRANSFER_LEADERSHIP", "@NEW_LEADER");
    Watch("PARTY_KICK", "@KICKED");
    Watch("PARTY_LEAVE", "@LEAVING");
    TestInvite(oPC, oBea, FALSE);
    TestInvite(oPC, oBea);
    TestEqualString(Notes(), "B Ada Bea; A Ada Bea; B Bea Ada; A Bea Ada; B Ada Bea; A Ada Bea; B Bea Ada =0; A Bea Ada =1");
    TestMakeLeader(oPC, oBea);
    Skip("PARTY_KICK");
    TestAssert(!TestKick(oBea, oPC));
    TestAssert(TestLeaveParty(oPC));
    TestEqualString(Notes(), "B Ada Bea; A Ada Bea; B Bea Ada; A Bea Ada; B Ada Ada; A Ada Ada");
    TestAssert(!GetFactionEqual(oPC, oBea));
    Watch("PVP_ATTITUDE_CHANGE", "@TARGET_OBJECT_ID ATTITUDE", "GetIsEnemy(GetFirstPC())");
    TestSetAttitude(oBea, oPC, FALSE);
    TestEqualString(Notes(), "B Bea Ada 0 =0; A Bea Ada 0 =1");
}

void test_panels()
{
    object oPC = TestJoin("Ada");
    Watch("JOURNAL_OPEN");
    Watch("JOURNAL_CLOSE");
    Watch("CHARACTER_SHEET_OPEN", "@TARGET");
    Watch("CHARACTER_SHEET_CLOSE", "@TARGET");
    Watch("INVENTORY_OPEN", "@TARGET_INVENTORY");
    Watch("QUICKCHAT", "QUICKCHAT_COMMAND");
    Watch("CLIENT_EXPORT_CHARACTER");
    Skip("JOURNAL_OPEN");
    TestAssert(TestOpenPanel(oPC, GUI_PANEL_JOURNAL), "NWNX takes no notice of this skip");
    TestOpenPanel(oPC, GUI_PANEL_JOURNAL, FALSE);
    TestOpenPanel(oPC, GUI_PANEL_CHARACTERSHEET);
    TestOpenPanel(oPC, GUI_PANEL_CHARACTERSHEET, FALSE);
    TestEqualString(Notes(), "B Ada; A Ada; B Ada; A Ada; B Ada Ada; A Ada Ada; B Ada Ada; A Ada Ada");
    Skip("INVENTORY_OPEN");
    TestAssert(!TestOpenPanel(oPC, GUI_PANEL_INVENTORY));
    TestQuickChat(oPC, VOICE_CHAT_HELP);
    TestSaveCharacter(oPC);
    TestEqualString(Notes(), "B Ada Ada; A Ada Ada; B Ada 5; A Ada 5; B Ada; A Ada");
}

void test_emotes_keys_and_bags()
{
    object oPC = TestJoin("Ada"), oBag = CreateItemOnObject("bag", oPC);
    Watch("INPUT_EMOTE", "ANIMATION");
    Watch("INPUT_KEYBOARD", "KEY");
    Watch("INPUT_TOGGLE_PAUSE", "PAUSE_STATE");
    Watch("ITEM_INVENTORY_OPEN", "@OWNER");
    Watch("ITEM_INVENTORY_CLOSE");
    TestEmote(oPC, 28);
    TestPressKey(oPC, "W");
    TestPressKey(oPC, " ");
    TestEqualString(Notes(), "B Ada 28; A Ada 28; B Ada W; A Ada W; B Ada 1; A Ada 1");
    TestOpenBag(oPC, oBag);
    TestOpenBag(oPC, oBag, FALSE);
    TestEqualString(Notes(), "B Bag Ada; A Bag Ada; B Bag; A Bag");
}

void test_map_pins()
{
    object oPC = TestJoin("Ada");
    Watch("MAP_PIN_ADD_PIN", "PIN_X PIN_NOTE");
    Watch("MAP_PIN_CHANGE_PIN", "PIN_ID PIN_NOTE");
    Watch("MAP_PIN_DESTROY_PIN", "PIN_ID");
    int nPin = TestSetMapPin(oPC, Vector(1.0, 2.0), "Inn");
    TestSetMapPin(oPC, Vector(1.0, 3.0), "Pub", nPin);
    Skip("MAP_PIN_DESTROY_PIN");
    TestRemoveMapPin(oPC, nPin);
    TestEqualString(Notes(), "B Ada 1.000000 Inn; A Ada 1.000000 Inn; B Ada 1 Pub; A Ada 1 Pub; B Ada 1; A Ada 1");
    TestEqualString(GetLocalString(oPC, "NW_MAP_PIN_NTRY_1"), "Pub");
    TestEqualFloat(GetLocalFloat(oPC, "NW_MAP_PIN_YPOS_1"), 3.0);
}

void test_the_calendar()
{
    SetLocalString(GetModule(), "tagsCALENDAR_HOUR", "OLD NEW");
    Subscribe("CALENDAR_HOUR");
    TestWait(HoursToSeconds(2));
    TestEqualString(Notes(), "B module 13 14; B module 14 15");
    Subscribe("CALENDAR_DUSK");
    Subscribe("CALENDAR_DAWN");
    TestSkipToHour(18);
    TestEqualString(Notes(), "B module 15 18; B module");
    SetLocalString(GetModule(), "tagsCALENDAR_YEAR", "NEW");
    Subscribe("CALENDAR_DAY");
    Subscribe("CALENDAR_MONTH");
    Subscribe("CALENDAR_YEAR");
    SetCalendar(1400, 1, 1);
    TestSkipToHour(6);
    TestEqualString(Notes(), "B module 18 6; B module; B module; B module 1400; B module");
}

void test_event_scripts_are_watched_only_by_whitelist()
{
    Watch("RUN_EVENT_SCRIPT", "EVENT_SCRIPT");
    SignalEvent(The("Guard"), EventUserDefined(1));
    TestWait(0.0);
    TestEqualString(Notes(), "handler");
    Whitelist("AddIDToWhitelist", "RUN_EVENT_SCRIPT", EVENT_SCRIPT_CREATURE_ON_USER_DEFINED_EVENT);
    SignalEvent(The("Guard"), EventUserDefined(1));
    TestWait(0.0);
    TestEqualString(Notes(), "B Guard on_chat; handler; A Guard on_chat");
    Skip("RUN_EVENT_SCRIPT");
    SignalEvent(The("Guard"), EventUserDefined(1));
    TestWait(0.0);
    TestEqualString(Notes(), "B Guard on_chat");
}
