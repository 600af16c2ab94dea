void main() { PrintString("who has " + GetTag(GetModuleItemAcquired())); }
