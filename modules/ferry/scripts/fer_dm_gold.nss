// Notes each gift of gold by a DM, and refuses a large one.
#include "fer_nwnx"

void main()
{
    string sGold = EventData("AMOUNT");
    int bTooMuch = StringToInt(sGold) > StringToInt(Setting("FERRY_DM_GOLD_LIMIT"));
    if (bTooMuch) SkipEvent();

    Sql("INSERT INTO gifts (account_id, gold, outcome) SELECT id, ?, ? FROM accounts WHERE name = ?",
        sGold, bTooMuch ? "refused" : "given", GetPCPlayerName(StringToObject(EventData("OBJECT"))));
}
