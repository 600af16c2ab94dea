#include "fer_nwnx"

void main()
{
    Subscribe("NWNX_ON_CLIENT_CONNECT_BEFORE", "fer_connect");
    Subscribe("NWNX_ON_DM_GIVE_GOLD_BEFORE", "fer_dm_gold");

    // Savings earn one part in a hundred for each whole day, which is paid when the server starts.
    Sql("UPDATE accounts SET savings = savings * (1 + DATEDIFF(NOW(), paid_until) / 100), paid_until = CURDATE()");
}
