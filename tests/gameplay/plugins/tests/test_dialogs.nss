#include "inc_plugins"

void test_scripts_are_told_of_their_nodes_and_change_their_texts()
{
    object oPC = TestJoin();
    SetCustomToken(100, "5");
    TestTalk(oPC, Tagged("Clerk"));
    TestEqualString(TestLine(oPC), "Good day. Sir.");
    TestEqualString(TestReply(oPC, 1), "Toll: 5?");
    TestChooseNumber(oPC, 1);
    TestMatchLog("print");

    Call("Dialog_End", "null", oPC);
    TestWait(0.1);
    TestAssert(!IsInConversation(oPC));
    TestTalk(oPC, Tagged("Clerk"));
    TestEqualString(TestLine(oPC), "Good day. Sir.", "each conversation starts from the file's texts");
    TestEqualInt(Int("Dialog_GetCurrentNodeType"), -1);
}

void test_a_file_numbers_its_lines_and_its_replies_apart()
{
    TestTalk(TestJoin(), Tagged("Clerk"), "porter");
    TestEqualInt(GetLocalInt(GetModule(), "Second line"), 1);
    TestEqualInt(GetLocalInt(GetModule(), "Second reply"), 1);
}

void test_a_one_liner_gets_its_new_text()
{
    AssignCommand(Tagged("Clerk"), SpeakOneLinerConversation());
    TestWait(0.1);
    TestAssertSaid(Tagged("Clerk"), "Good day. Sir.", 1);
}

void test_a_players_own_token_lasts_until_it_is_set_for_all()
{
    object oAda = TestJoin("Ada"), oBen = TestJoin("Ben");
    SetCustomToken(100, "5");
    Call("Player_SetCustomToken", "null, 100, '9'", oAda);
    TestTalk(oAda, Tagged("Clerk"));
    TestEqualString(TestReply(oAda, 1), "Toll: 9?");
    TestAbortConversation(oAda);
    TestTalk(oBen, Tagged("Clerk"));
    TestEqualString(TestReply(oBen, 1), "Toll: 5?");
    TestAbortConversation(oBen);
    SetCustomToken(100, "6");
    TestTalk(oAda, Tagged("Clerk"));
    TestEqualString(TestReply(oAda, 1), "Toll: 6?");
}
