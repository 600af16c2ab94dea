float HeightAt(object oArea, float x) { return GetGroundHeight(Location(oArea, Vector(x, 5.0, 3.0), 0.0)); }

void main()
{
    PrintFloat(HeightAt(GetFirstArea(), 5.0), 0, 1);
    PrintFloat(HeightAt(GetFirstArea(), 21.0), 0, 1);
    PrintFloat(HeightAt(OBJECT_INVALID, 5.0), 0, 1);
    SetTile(Location(GetFirstArea(), Vector(15.0, 5.0), 0.0), 4, 0, 1);
    PrintFloat(HeightAt(GetFirstArea(), 15.0), 0, 1);
    PrintInteger(GetTickRate());
}
