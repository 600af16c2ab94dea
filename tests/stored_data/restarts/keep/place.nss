// Has the player who joins appear at (3, 4).
void main()
{
    NWNXPushLocation(Location(GetFirstArea(), Vector(3.0, 4.0), 0.0));
    NWNXPushObject(GetIsPC(OBJECT_SELF) ? OBJECT_SELF : GetEnteringObject());
    NWNXCall("NWNX_Player", "SetSpawnLocation");
}
