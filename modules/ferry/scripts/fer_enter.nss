#include "fer_nwnx"

void main()
{
    object oPC = GetEnteringObject();
    string sAccount = GetPCPlayerName(oPC);
    Sql("INSERT INTO accounts SET name = ?, cd_key = ? ON DUPLICATE KEY UPDATE visits = visits + 1",
        sAccount, GetPCPublicCDKey(oPC));

    string sVisits = Sql("SELECT visits FROM accounts WHERE name = ?", sAccount);
    if (sVisits == "1") GiveGoldToCreature(oPC, 250);
    SendMessageToPC(oPC, "This is crossing number " + sVisits + ".");
}
