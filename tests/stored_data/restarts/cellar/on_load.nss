void main() { PrintString("the cellar loads, with " + (GetIsObjectValid(GetFirstPC()) ? "a player" : "nobody")); }
