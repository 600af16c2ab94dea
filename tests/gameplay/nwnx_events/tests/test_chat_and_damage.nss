#include "nwtest"
#include "inc_spy"

void mock_script_chat()
{
    NWNXCall("NWNX_Chat", "GetChannel");
    string sNote = Named(OBJECT_SELF) + " " + IntToString(NWNXPopInt());
    NWNXCall("NWNX_Chat", "GetTarget");
    sNote += " " + Named(NWNXPopObject());
    NWNXCall("NWNX_Chat", "GetMessage");
    string sText = NWNXPopString();
    Note(sNote + " " + sText);
    if (sText == "secret") NWNXCall("NWNX_Chat", "SkipMessage");
    if (sText == "echo") SpeakString("echo");
}

void test_the_chat_script_sees_lines_on_their_way_to_the_clients()
{
    TestSetDM("Dee");
    object oPC = TestJoin("Ada");
    object oDM = TestJoin("Dee");
    NWNXPushString("chat");
    NWNXCall("NWNX_Chat", "RegisterChatScript");
    TestChat(oPC, "darn");
    TestEqualString(Notes(), "handler; Ada 1 none d**n");
    TestTell(oDM, oPC, "hello");
    TestTell(oPC, oDM, "secret");
    TestEqualString(Notes(), "Dee 20 Ada hello; Ada 4 Dee secret");
    TestAssertSent(oPC, "hello", 1);
    TestAssertSent(oDM, "secret", 0);
    AssignCommand(The("Guard"), SpeakString("echo", TALKVOLUME_WHISPER));
    AssignCommand(The("Guard"), ActionSpeakString("secret"));
    TestWait(0.0);
    TestEqualString(Notes(), "Guard 3 none echo; Guard 1 none secret");
    TestAssertSaid(The("Guard"), "echo", 2);
    TestAssertSaid(The("Guard"), "secret", 0);
}

// The places of two types among the 32 amounts.
const int FIRE = 8;
const int BASE = 12;

void SetScript(string sEvent, string sScript, object oOwner = OBJECT_INVALID)
{
    NWNXPushObject(oOwner);
    NWNXPushString(sScript);
    NWNXPushString(sEvent);
    NWNXCall("NWNX_Damage", "SetEventScript");
}

// Pops an object and the amounts, and gives those that are dealt as `PLACE=AMOUNT`.
string PopDamage()
{
    string sText = Named(NWNXPopObject());
    int i;
    for (i = 0; i < 32; i++)
    {
        int nAmount = NWNXPopInt();
        if (nAmount >= 0) sText += " " + IntToString(i) + "=" + IntToString(nAmount);
    }
    return sText;
}

void PushDamage(int nPlace, int nAmount, int nOtherPlace = -1)
{
    int i;
    for (i = 31; i >= 0; i--) NWNXPushInt(i == nPlace || i == nOtherPlace ? nAmount : -1);
}

void mock_script_see_damage()
{
    NWNXCall("NWNX_Damage", "GetDamageEventData");
    Note(Named(OBJECT_SELF) + " by " + PopDamage());
}

void mock_script_burn()
{
    PushDamage(FIRE, 40);
    NWNXCall("NWNX_Damage", "SetDamageEventData");
}

void mock_script_sure_hit()
{
    NWNXCall("NWNX_Damage", "GetAttackEventData");
    string sNote = PopDamage();
    int i;
    for (i = 0; i < 9; i++) sNote += " " + IntToString(NWNXPopInt());
    Note(sNote);
    NWNXPushInt(0);
    NWNXPushInt(1);
    PushDamage(BASE, 7);
    NWNXCall("NWNX_Damage", "SetAttackEventData");
}

void test_an_objects_own_damage_script_comes_before_the_modules()
{
    object oPC = TestJoin("Ada");
    SetScript("DAMAGE", "see_damage");
    SetScript("DAMAGE", "burn", The("Guard"));
    TestDamage(oPC, 3, The("Guard"), DAMAGE_TYPE_FIRE);
    TestEqualString(Notes(), "Ada by Guard 8=3");
    ApplyEffectToObject(DURATION_TYPE_INSTANT, EffectDamage(1), The("Guard"));
    TestEqualInt(GetCurrentHitPoints(The("Guard")), 60);
    SetScript("DAMAGE", "", The("Guard"));
    TestDamage(The("Guard"), 1);
    TestEqualString(Notes(), "Guard by none 3=1");
}

void test_the_attack_script_can_make_a_miss_a_hit()
{
    object oPC = TestJoin("Ada");
    SetScript("ATTACK", "sure_hit");
    SetScript("DAMAGE", "see_damage");
    TestFixD20(oPC, 1);
    TestAttack(oPC, The("Guard"));
    TestEqualString(Notes(), "Guard 1 4 7 0 0 0 1 1 0; Guard by Ada 12=7");
    TestEqualInt(GetCurrentHitPoints(The("Guard")), 93);
}

void test_dealt_damage_meets_defences_and_its_physical_types_become_one()
{
    object oGuard = The("Guard");
    SetScript("DAMAGE", "see_damage");
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectDamageReduction(5, DAMAGE_POWER_PLUS_ONE), oGuard);
    NWNXPushInt(FALSE);
    NWNXPushInt(DAMAGE_POWER_NORMAL);
    PushDamage(0, 10, 2);
    NWNXPushObject(oGuard);
    NWNXPushObject(GetModule());
    NWNXCall("NWNX_Damage", "DealDamage");
    TestEqualString(Notes(), "Guard by module 12=15");
    TestEqualInt(GetCurrentHitPoints(oGuard), 85);
}
