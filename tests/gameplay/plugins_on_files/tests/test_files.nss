#include "nwtest"
#include "inc_call"

void test_the_modules_names()
{
    TestEqualString(Text("Util_GetModuleFile"), "harbor_v2");
    TestEqualString(Text("Util_GetModuleTlkFile"), "harbor");
}

void test_an_areas_settings_come_from_its_files()
{
    object oPier = GetFirstArea();
    TestEqualInt(Int("Area_GetWeatherChance", "null, 1", oPier), 30);
    TestEqualInt(Int("Area_GetDayNightCycle", "null", oPier), 2);
    TestEqualInt(Int("Area_GetAmbientSoundNightVolume", "null", oPier), 32);
    Call("Area_GetFogClipDistance", "null", oPier);
    TestEqualFloat(NWNXPopFloat(), 60.0);
    TestEqualString(Text("Area_GetTileModelResRef", "null, 5.0, 5.0", oPier), "", "the tileset is not at hand");
}

// The tiles' numbers in the order of their indices, and then the first one's quarter turns.
string Turned(int nQuarters)
{
    object oArea = CreateArea("pier");
    Call("Area_RotateArea", "null, " + IntToString(nQuarters), oArea);
    oArea = CopyArea(oArea);
    string sTiles;
    int i, nWidth = GetAreaSize(AREA_WIDTH, oArea);
    for (i = 0; i < 6; i++)
        sTiles += IntToString(GetTileID(Location(oArea, Vector(i % nWidth * 10.0, i / nWidth * 10.0), 0.0))) + " ";
    return sTiles + IntToString(GetTileOrientation(Location(oArea, Vector(), 0.0)));
}

void test_a_files_tiles_turn_clockwise()
{
    TestEqualString(Turned(1), "12 15 11 14 10 13 0");
    TestEqualString(Turned(2), "15 14 13 12 11 10 3");
    TestEqualString(Turned(3), "13 10 14 11 15 12 2");
    TestEqualString(Turned(4), "10 11 12 13 14 15 1");
    TestEqualInt(Int("Area_GetTileAnimationLoop", "null, 25.0, 5.0, 1", GetFirstArea()), 1);
}
