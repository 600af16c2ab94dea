#include "nwtest"
#include "inc_spy"

void Cast(object oCaster)
{
    AssignCommand(oCaster, ActionCastSpellAtObject(1, The("Guard")));
    TestWait(7.0);
}

void test_the_events_of_a_spell_come_in_order()
{
    object oPC = TestJoin("Wiz");
    Watch("INPUT_CAST_SPELL", "SPELL_ID MULTICLASS");
    Watch("BROADCAST_CAST_SPELL", "FEAT");
    Watch("CAST_SPELL", "@TARGET_OBJECT_ID", "GetSpellId()");
    Watch("DECREMENT_SPELL_COUNT", "CASTERLEVEL", "GetHasSpell(1)");
    Cast(oPC);
    TestEqualString(Notes(), "B Wiz 1 0; A Wiz 1 0; B Wiz 65535; A Wiz 65535; B Wiz Guard =1; A Wiz Guard =1; B Wiz 3 =2; A Wiz 3 =1; spell");
}

void test_a_skipped_spell_is_spent_and_runs_no_script()
{
    object oPC = TestJoin("Wiz");
    Watch("CAST_SPELL");
    Skip("CAST_SPELL");
    Cast(oPC);
    TestEqualString(Notes(), "B Wiz; A Wiz");
    TestEqualInt(GetHasSpell(1, oPC), 1);
}

void test_a_whitelist_picks_spells()
{
    object oPC = TestJoin("Ada");
    Watch("CAST_SPELL", "SPELL_ID");
    Whitelist("ToggleIDWhitelist", "CAST_SPELL", TRUE);
    Whitelist("AddIDToWhitelist", "CAST_SPELL", 1);
    TestCast(oPC, 0, oPC);
    TestCast(oPC, 1, oPC);
    Whitelist("RemoveIDFromWhitelist", "CAST_SPELL", 1);
    TestCast(oPC, 1, oPC);
    TestEqualString(Notes(), "spell; B Ada 1; A Ada 1; spell; spell");
}

void test_spells_that_fail()
{
    object oPC = TestJoin("Wiz");
    Watch("SPELL_FAILED", "REASON");
    Watch("SPELL_INTERRUPTED", "SPELL_ID");
    AssignCommand(oPC, ActionCastSpellAtObject(1, oPC));
    TestWait(1.0);
    AssignCommand(oPC, ClearAllActions());
    TestWait(6.0);
    TestEqualString(Notes(), "B Wiz 0; A Wiz 0");
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectSpellFailure(), oPC);
    Cast(oPC);
    TestEqualString(Notes(), "B Wiz 3; A Wiz 3; B Wiz 1; A Wiz 1");
}

void test_each_part_of_an_effect_has_events_and_still_ends_in_time()
{
    object oPC = TestJoin("Ada");
    string sScore = "GetAbilityScore(OBJECT_SELF, ABILITY_WISDOM)";
    Watch("EFFECT_APPLIED", "TYPE DURATION INT_PARAM_2 CUSTOM_TAG", sScore);
    Watch("EFFECT_REMOVED", "TYPE", sScore);
    effect eLink = EffectLinkEffects(EffectAbilityIncrease(ABILITY_WISDOM, 2), EffectVisualEffect(VFX_DUR_BLUR));
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, TagEffect(eLink, "wise"), oPC, 5.0);
    TestEqualString(Notes(), "B Ada 36 5.000000 2 wise =10; A Ada 36 5.000000 2 wise =12");
    TestWait(5.0);
    TestEqualString(Notes(), "B Ada 36 =12; A Ada 36 =10");
    TestEqualInt(TestCountEffects(oPC), 0);
}

void test_death_tells_of_the_effects_that_it_has_ended()
{
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectHaste(), The("Guard"));
    Watch("EFFECT_REMOVED", "TYPE");
    TestKill(The("Guard"));
    TestEqualString(Notes(), "B Guard 1; A Guard 1");
}

void test_polymorphing()
{
    object oPC = TestJoin("Ada");
    Watch("POLYMORPH", "POLYMORPH_TYPE");
    Watch("UNPOLYMORPH", "", "GetIsEffectValid(GetFirstEffect(OBJECT_SELF))");
    Skip("POLYMORPH");
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectPolymorph(2), oPC);
    TestEqualString(Notes(), "B Ada 2; A Ada 2");
    TestEqualInt(TestCountEffects(oPC), 0);
    Skip("UNPOLYMORPH");
    ApplyEffectToObject(DURATION_TYPE_TEMPORARY, EffectPolymorph(2), oPC, 1.0);
    TestWait(2.0);
    TestEqualString(Notes(), "B Ada 2; A Ada 2; B Ada =1; A Ada =1");
    Skip("");
    RemoveEffect(oPC, GetFirstEffect(oPC));
    TestWait(1.0);
    TestMatchString(Notes(), "A Ada =0");
    TestEqualInt(TestCountEffects(oPC), 0);
}

void test_a_resistance_that_is_used_up()
{
    Watch("COMBAT_DR_BROKEN", "TYPE");
    ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectDamageResistance(DAMAGE_TYPE_MAGICAL, 5, 8), The("Guard"));
    TestDamage(The("Guard"), 6);
    TestEqualString(Notes(), "");
    TestDamage(The("Guard"), 6);
    TestEqualString(Notes(), "B Guard 1; A Guard 1");
}

void test_a_wand_outlasts_the_script_of_its_last_spell()
{
    object oPC = TestJoin("Ada");
    Watch("CAST_SPELL");
    Watch("ITEM_DESTROY_OBJECT");
    TestUseItem(oPC, CreateItemOnObject("wand", oPC));
    TestEqualString(Notes(), "B Ada; A Ada; spell; B Wand; A none");
}
