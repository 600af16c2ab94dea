#include "inc_plugins"

// The fields of an unpacked effect that the tests use. The strings, floats and objects past these are left blank.
struct Fields
{
    string sId, sTag, sData;
    int nType, nSubType, nDay, nTime, nSpell, nLevel, n0, n1, n2, n3, n4, n5, n6, n7, bLeft, bRight;
    float fSeconds, f0;
    object oCreator;
    effect eLeft, eRight;
};

struct Fields PopFields(int bLinks)
{
    struct Fields it;
    int i;
    NWNXPopString();
    it.sTag = NWNXPopString();
    // Older includes pop a vector as three floats.
    NWNXPopVector();
    for (i = 0; i < 3; i++) NWNXPopFloat();
    for (i = 0; i < 4; i++) NWNXPopObject();
    for (i = 0; i < 6; i++) it.sData = NWNXPopString();
    for (i = 0; i < 4; i++) it.f0 = NWNXPopFloat();
    it.n7 = NWNXPopInt(); it.n6 = NWNXPopInt(); it.n5 = NWNXPopInt(); it.n4 = NWNXPopInt();
    it.n3 = NWNXPopInt(); it.n2 = NWNXPopInt(); it.n1 = NWNXPopInt(); it.n0 = NWNXPopInt();
    NWNXPopInt();
    if (bLinks) { it.bRight = NWNXPopInt(); it.eRight = NWNXPopEffect(); it.bLeft = NWNXPopInt(); it.eLeft = NWNXPopEffect(); }
    it.nLevel = NWNXPopInt();
    PopInts(2);
    it.nSpell = NWNXPopInt(); it.oCreator = NWNXPopObject(); it.nTime = NWNXPopInt(); it.nDay = NWNXPopInt();
    it.fSeconds = NWNXPopFloat(); it.nSubType = NWNXPopInt(); it.nType = NWNXPopInt(); it.sId = NWNXPopString();
    return it;
}

void PushFields(struct Fields it, int bLinks)
{
    int i;
    if (bLinks) NWNXPushInt(it.nType);
    NWNXPushInt(it.nSubType); NWNXPushFloat(it.fSeconds); NWNXPushInt(it.nDay); NWNXPushInt(it.nTime);
    NWNXPushObject(it.oCreator); NWNXPushInt(it.nSpell); NWNXPushInt(1); NWNXPushInt(1); NWNXPushInt(it.nLevel);
    if (bLinks) { NWNXPushEffect(it.eLeft); NWNXPushInt(it.bLeft); NWNXPushEffect(it.eRight); NWNXPushInt(it.bRight); }
    NWNXPushInt(8);
    NWNXPushInt(it.n0); NWNXPushInt(it.n1); NWNXPushInt(it.n2); NWNXPushInt(it.n3);
    NWNXPushInt(it.n4); NWNXPushInt(it.n5); NWNXPushInt(it.n6); NWNXPushInt(it.n7);
    for (i = 0; i < 4; i++) NWNXPushFloat(i ? 0.0 : it.f0);
    for (i = 0; i < 6; i++) NWNXPushString(i ? "" : it.sData);
    for (i = 0; i < 4; i++) NWNXPushObject(OBJECT_INVALID);
    for (i = 0; i < 2; i++) NWNXPushVector(Vector());
    NWNXPushString(it.sTag);
    NWNXPushString("0");
}

struct Fields Unpack(effect e) { NWNXPushEffect(e); Call("Effect_UnpackEffect"); return PopFields(TRUE); }
effect Pack(struct Fields it) { PushFields(it, TRUE); Call("Effect_PackEffect"); return NWNXPopEffect(); }
struct Fields Nth(object o, int n) { Call("Effect_GetTrueEffect", "null, " + IntToString(n), o); return PopFields(FALSE); }

void ComesBack(effect e, int nType)
{
    struct Fields it = Unpack(e);
    TestEqualInt(it.nType, nType);
    effect eBack = Pack(it);
    TestEqualInt(GetEffectType(eBack, TRUE), GetEffectType(e, TRUE));
    int i;
    for (i = 0; i < 8; i++) TestEqualInt(GetEffectInteger(eBack, i), GetEffectInteger(e, i), "type " + IntToString(nType));
    TestEqualString(GetEffectString(eBack, 0), GetEffectString(e, 0));
}

void test_packing_undoes_unpacking()
{
    ComesBack(EffectAbilityIncrease(ABILITY_WISDOM, 2), 36);
    ComesBack(EffectStunned(), 8);
    ComesBack(EffectCutsceneParalyze(), 8);
    ComesBack(EffectPetrify(), 90);
    ComesBack(EffectBlindness(), 73);
    ComesBack(EffectSanctuary(15), 63);
    ComesBack(EffectEthereal(), 63);
    ComesBack(EffectConcealment(20, MISS_CHANCE_TYPE_VS_MELEE), 76);
    ComesBack(EffectMissChance(20, MISS_CHANCE_TYPE_VS_RANGED), 75);
    ComesBack(EffectMovementSpeedIncrease(30), 28);
    ComesBack(EffectMovementSpeedIncrease(250), 28);
    ComesBack(EffectSpellFailure(30, SPELL_SCHOOL_GENERAL, SPELL_FAILURE_TYPE_ARCANE), 25);
    ComesBack(EffectDamage(7, DAMAGE_TYPE_COLD), 38);
    ComesBack(EffectPolymorph(3, TRUE), 62);
    ComesBack(EffectSummonCreature("rat", 5, 0.0, 1), 6);
    ComesBack(EffectRunScript("", "", "", 2.5, "data"), 96);
}

void test_a_link_has_two_sides_and_applies_whole()
{
    struct Fields it = Unpack(TagEffect(SupernaturalEffect(EffectLinkEffects(EffectHaste(), EffectDeaf())), "both"));
    TestEqualInt(it.nType, 40);
    TestEqualInt(GetEffectType(it.eLeft), EFFECT_TYPE_HASTE);
    TestEqualInt(GetEffectType(it.eRight), EFFECT_TYPE_DEAF);
    it.nSubType |= DURATION_TYPE_TEMPORARY;
    it.fSeconds = 5.0;
    object oClerk = Tagged("Clerk");
    effect eBoth = Pack(it);
    NWNXPushObject(oClerk);
    NWNXPushEffect(eBoth);
    Call("Effect_Apply");
    TestEqualInt(Int("Effect_GetTrueEffectCount", "null", oClerk), 2);
    TestEqualString(GetEffectTag(GetFirstEffect(oClerk)), "both");
    TestEqualInt(GetEffectSubType(GetFirstEffect(oClerk)), SUBTYPE_SUPERNATURAL);
    TestWait(5.1);
    TestEqualInt(TestCountEffects(oClerk), 0);
}

void test_a_replaced_effect_ends_at_its_new_expiry()
{
    object oClerk = Tagged("Clerk");
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, EffectHaste(), oClerk, 10.0);
    TestWait(4.0);
    effect eOld = GetFirstEffect(oClerk);
    struct Fields it = Unpack(eOld);
    it.nTime += 20000;
    NWNXPushEffect(Pack(it));
    NWNXPushEffect(eOld);
    TestEqualInt(Int("Effect_ReplaceEffect", "null", oClerk), 1);
    TestWait(25.9);
    TestEqualInt(TestCountEffects(oClerk), 1);
    TestWait(0.2);
    TestEqualInt(TestCountEffects(oClerk), 0);
}

void test_effects_are_found_by_type_changed_in_place_and_removed_at_once()
{
    object oClerk = Tagged("Clerk");
    int nHitPoints = GetMaxHitPoints(oClerk);
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectAbilityIncrease(ABILITY_DEXTERITY, 6), oClerk);
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectHaste(), oClerk);
    Call("Effect_GetAppliedEffect", "null, 0", oClerk);
    TestEqualInt(GetEffectType(NWNXPopEffect()), EFFECT_TYPE_HASTE);
    struct Fields it = Nth(oClerk, 1);
    it.n0 = ABILITY_CONSTITUTION;
    PushFields(it, FALSE);
    Call("Effect_ReplaceEffectByIndex", "null, 1", oClerk);
    TestEqualInt(GetMaxHitPoints(oClerk), nHitPoints + 3);
    TestAssert(Int("Effect_RemoveEffectById", "null, '" + it.sId + "'", oClerk));
    TestEqualInt(GetMaxHitPoints(oClerk), nHitPoints);
    TestAssert(!Int("Effect_RemoveEffectById", "null, '" + it.sId + "'", oClerk));
}

void test_a_type_that_the_world_lacks_is_unsupported()
{
    struct Fields it;
    it.nType = 84;
    TestExpectAbort("*unsupported effect: type 84*");
    Pack(it);
}

// Packing gets round the constructors' checks, so the rules must bear any integers.
void PackAndApply(int nType, int nNumber)
{
    object oTarget = CreateObject(OBJECT_TYPE_CREATURE, "rat", At("Quay", 22.0, 10.0));
    struct Fields it;
    it.nType = nType; it.oCreator = oTarget;
    it.n0 = it.n1 = it.n2 = it.n3 = it.n4 = it.n5 = it.n6 = it.n7 = nNumber;
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, Pack(it), oTarget, 7.0);
    AssignCommand(oTarget, ActionAttack(Tagged("Clerk")));
    AssignCommand(Tagged("Clerk"), ActionAttack(oTarget));
    TestWait(8.0);
    AssignCommand(oTarget, SetIsDestroyable(TRUE));
    DestroyObject(oTarget);
}

void test_the_rules_bear_extreme_integers()
{
    SetImmortal(Tagged("Clerk"), TRUE);
    json jTypes = JsonParse("[2,5,6,7,10,11,12,13,14,15,16,17,19,22,24,25,26,27,28,29,30,31,32,33,34,35,36,37,39,44,45,47,48,"
        + "49,50,51,52,55,56,57,61,62,63,65,67,75,76,77,79,82,83,85,88,92,96]");
    int i;
    for (i = 0; i < JsonGetLength(jTypes); i++)
    {
        PackAndApply(JsonGetInt(JsonArrayGet(jTypes, i)), 0x7FFFFFFF);
        PackAndApply(JsonGetInt(JsonArrayGet(jTypes, i)), 0x80000000);
    }
    TestAssertLogged("Rat#110 is created", 1);
}

void mock_script_faded()
{
    PrintString(Text("Effect_GetEffectExpiredData") + " from " + GetTag(Object("Effect_GetEffectExpiredCreator")));
}

void test_older_includes_run_a_script_as_an_effect_ends()
{
    NWNXPushObject(Tagged("Crate"));
    NWNXPushEffect(EffectHaste());
    Call("Effect_SetEffectCreator");
    effect eHaste = NWNXPopEffect();
    NWNXPushString("speed");
    NWNXPushString("faded");
    NWNXPushEffect(eHaste);
    Call("Effect_SetEffectExpiredScript");
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, NWNXPopEffect(), Tagged("Clerk"), 2.0);
    TestWait(3.0);
    TestAssertLogged("Clerk prints \"speed from Crate", 1);
}
