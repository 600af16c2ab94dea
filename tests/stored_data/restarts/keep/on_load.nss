void main()
{
    SetCampaignInt("world", "Loads", GetCampaignInt("world", "Loads") + 1);
    SetLocalInt(OBJECT_SELF, "Roll", Random(30000));
}
