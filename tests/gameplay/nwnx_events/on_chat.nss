#include "inc_spy"

void main()
{
    Note("handler");
    if (GetPCChatMessage() == "darn") SetPCChatMessage("d**n");
}
