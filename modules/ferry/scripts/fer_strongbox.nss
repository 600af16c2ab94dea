// Takes all of a player's gold into their savings.
#include "fer_nwnx"

void main()
{
    object oPC = GetLastUsedBy();
    string sAccount = GetPCPlayerName(oPC);
    Sql("UPDATE accounts SET savings = savings + ? WHERE name = ?", IntToString(GetGold(oPC)), sAccount);
    TakeGoldFromCreature(GetGold(oPC), oPC, TRUE);

    // The database has the gold at once. Unless the character is saved too, a crash would give it back.
    ExportSingleCharacter(oPC);
    SpeakString(Sql("SELECT CONCAT(name, ' has saved ', savings, ' gold.') FROM accounts WHERE name = ?", sAccount));
}
