#include "nwtest"
#include "inc_call"

object Tagged(string sTag) { return GetObjectByTag(sTag); }
location At(string sArea, float fX, float fY) { return Location(Tagged(sArea), Vector(fX, fY), 0.0); }
object Object(string sName, string sArguments = "", object oObject = OBJECT_INVALID) { Call(sName, sArguments, oObject); return NWNXPopObject(); }

// Pops the next results, which are ints, as a text.
string PopInts(int nCount)
{
    string sInts = IntToString(NWNXPopInt());
    while (--nCount > 0) sInts += " " + IntToString(NWNXPopInt());
    return sInts;
}

void Move(object oCreature, location lTarget)
{
    AssignCommand(oCreature, JumpToLocation(lTarget));
    TestWait(0.5);
}
