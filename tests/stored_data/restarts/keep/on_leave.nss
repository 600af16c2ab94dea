void main() { SetCampaignInt("world", "Leaves", GetCampaignInt("world", "Leaves") + 1); }
