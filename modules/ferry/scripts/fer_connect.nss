// Turns away a banned account, and one that comes with another's CD key.
#include "fer_nwnx"

void main()
{
    string sQuery = "SELECT 1 FROM accounts WHERE name = ? AND (cd_key <> ? OR banned_until > NOW())";
    if (Sql(sQuery, EventData("PLAYER_NAME"), EventData("CDKEY")) != "") SkipEvent();
}
