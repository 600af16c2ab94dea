#include "nwtest"
#include "inc_call"

// A feat that the game lacks.
const int OWN_FEAT = 2000;

location At(float fX, float fY = 40.0) { return Location(GetObjectByTag("Field"), Vector(fX, fY), 0.0); }
object Spawn(string sBlueprint, float fX = 40.0) { return CreateObject(OBJECT_TYPE_CREATURE, sBlueprint, At(fX)); }
void Give(effect eEffect, object oTarget) { ApplyEffectToObject(DURATION_TYPE_PERMANENT, eEffect, oTarget); }

// These call a function of the Creature plugin on a creature, with the arguments that follow it.
void Do(object o, string sName, string sMore = "") { Call("Creature_" + sName, sMore == "" ? "null" : "null, " + sMore, o); }
int Ask(object o, string sName, string sMore = "") { Do(o, sName, sMore); return NWNXPopInt(); }
float AskFloat(object o, string sName) { Do(o, sName); return NWNXPopFloat(); }

void AddOwnFeat(object o) { Do(o, "AddFeat", IntToString(OWN_FEAT)); }
int AttackBonus(object o) { return Ask(o, "GetAttackBonus", "1, 0, 0, 1"); }

// The creature after it has been saved and loaded.
object Reloaded(object o) { Call("Object_Deserialize", "'" + Text("Object_Serialize", "null", o) + "'"); return NWNXPopObject(); }

// One attack with a d20 that shows nFace. It returns the damage.
int Blow(object oAttacker, object oTarget, int nFace)
{
    int nBefore = GetCurrentHitPoints(oTarget);
    TestFixD20(oAttacker, nFace);
    TestAttack(oAttacker, oTarget);
    return nBefore - GetCurrentHitPoints(oTarget);
}

// The least damage of many hits.
int WeakestBlow(object oAttacker, object oTarget, int nFace = 15)
{
    int nBlow, nLeast = 1000;
    for (nBlow = 0; nBlow < 60; nBlow++)
    {
        int nDamage = Blow(oAttacker, oTarget, nFace);
        if (nDamage < nLeast) nLeast = nDamage;
    }
    return nLeast;
}
