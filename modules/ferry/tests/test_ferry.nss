#include "nwtest"
#include "fer_nwnx"

const float DAY = 86400.0;

void test_only_a_newcomer_gets_a_purse()
{
    TestEqualInt(GetGold(TestJoin("Ada")), 250);
    TestRestart();
    TestEqualInt(GetGold(TestJoin("Ada")), 250);
    TestAssertLogged("crossing number 2");
}

void test_an_account_keeps_to_its_cd_key_in_any_letter_case()
{
    TestLeave(TestJoin("Ada"));
    TestSetAccount("Mallory", "ADA");
    TestSetCDKey("Mallory", "STOLEN00");
    TestEqualObject(TestJoin("Mallory"), OBJECT_INVALID);
}

void test_a_ban_outlasts_a_restart_and_then_ends()
{
    TestLeave(TestJoin("Ada"));
    Sql("UPDATE accounts SET banned_until = NOW() + INTERVAL 2 HOUR");
    TestRestart(3600.0);
    TestEqualObject(TestJoin("Ada"), OBJECT_INVALID);
    TestWait(3600.0);
    TestAssert(GetIsPC(TestJoin("Ada")));
}

void test_a_crash_does_not_double_saved_gold()
{
    object oPC = TestJoin("Ada");
    ExportSingleCharacter(oPC);
    TestWait(1.0);
    TestUse(oPC, GetObjectByTag("Strongbox"));
    TestWait(1.0);
    TestCrash();
    TestEqualInt(GetGold(TestJoin("Ada")), 0);
    TestEqualString(Sql("SELECT savings FROM accounts"), "250.00");
}

void test_savings_earn_interest_while_the_server_is_down()
{
    TestUse(TestJoin("Ada"), GetObjectByTag("Strongbox"));
    TestRestart(DAY);
    TestUse(TestJoin("Ada"), GetObjectByTag("Strongbox"));
    TestAssertSaid(GetObjectByTag("Strongbox"), "Ada has saved 252.50 gold.");
}

void test_a_dms_gifts_are_noted_and_limited()
{
    TestSetDM("Dee");
    object oDM = TestJoin("Dee"), oPC = TestJoin("Ada");
    TestDMGive(oDM, oPC, "gold", 5000);
    TestDMGive(oDM, oPC, "gold", 40);
    TestEqualInt(GetGold(oPC), 290);
    TestEqualString(Sql("SELECT GROUP_CONCAT(gold, ' ', outcome ORDER BY id) FROM gifts"), "5000 refused,40 given");
}
