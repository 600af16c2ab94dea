void main() { SetCampaignString("world", "Last", GetName(GetFirstPC())); }
