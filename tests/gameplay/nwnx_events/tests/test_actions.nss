#include "nwtest"
#include "inc_spy"

void test_locks_and_containers()
{
    object oPC = TestJoin("Ada");
    object oChest = The("Chest");
    Watch("OBJECT_LOCK", "@DOOR ACTION_RESULT");
    Watch("OBJECT_UNLOCK", "@DOOR ACTION_RESULT");
    Watch("OBJECT_USE", "@OBJECT");
    Watch("PLACEABLE_OPEN", "@OBJECT BEFORE_SKIPPED", "GetIsOpen(OBJECT_SELF)");
    Watch("PLACEABLE_CLOSE", "@OBJECT");
    Skip("OBJECT_LOCK");
    AssignCommand(oPC, ActionLockObject(oChest));
    AssignCommand(oPC, ActionUnlockObject(oChest));
    TestWait(10.0);
    TestEqualString(Notes(), "B Ada Chest -; A Ada Chest 0; B Ada Chest -; A Ada Chest 1");
    TestUse(oPC, oChest);
    TestEqualString(Notes(), "B Ada Chest; A Ada Chest; B Chest Ada - =0; A Chest Ada 0 =1");
    TestAssertOrder("Ada opens Chest", "Ada uses Chest");
    AssignCommand(oPC, ActionInteractObject(oChest));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada Chest; A Ada Chest; B Chest Ada; A Chest Ada");
}

void test_walking_and_jumping()
{
    object oPC = TestJoin("Ada");
    location lSpot = Location(GetArea(oPC), Vector(30.0, 30.0), 0.0);
    Watch("INPUT_WALK_TO_WAYPOINT", "@AREA POS_X");
    Watch("CREATURE_JUMP_TO_POINT", "@TARGET_AREA POS_Y", "FloatToInt(GetPosition(OBJECT_SELF).y)");
    Watch("CREATURE_JUMP_TO_OBJECT", "@OBJECT");
    Skip("INPUT_WALK_TO_WAYPOINT");
    TestWalkToLocation(oPC, lSpot);
    TestEqualString(Notes(), "B Ada Yard 30.000000; A Ada Yard 30.000000");
    Skip("CREATURE_JUMP_TO_OBJECT");
    AssignCommand(oPC, ActionJumpToLocation(lSpot));
    AssignCommand(oPC, ActionJumpToObject(The("Chest")));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Yard 30.000000 =40; A Ada Yard 30.000000 =30; B Ada Chest; A Ada Chest");
    TestEqualLocation(GetLocation(oPC), lSpot);
}

void test_stealth_and_detect()
{
    object oPC = TestJoin("Ada");
    Watch("STEALTH_ENTER", "", "GetStealthMode(OBJECT_SELF)");
    Watch("STEALTH_EXIT", "", "GetStealthMode(OBJECT_SELF)");
    Watch("DETECT_ENTER");
    Watch("DETECT_EXIT");
    Watch("USE_SKILL", "SKILL_ID ACTION_RESULT");
    Skip("STEALTH_ENTER");
    SetActionMode(oPC, ACTION_MODE_STEALTH, TRUE);
    TestEqualString(Notes(), "B Ada =0; A Ada =0");
    Skip("STEALTH_ENTER", "1");
    AssignCommand(oPC, ActionUseSkill(SKILL_HIDE, oPC));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada 5 -; B Ada =0; A Ada =1; A Ada 5 1");
    TestAssert(!GetHasFeat(FEAT_HIDE_IN_PLAIN_SIGHT, oPC));
    SetActionMode(oPC, ACTION_MODE_DETECT, TRUE);
    TestEqualString(Notes(), "B Ada; A Ada");
    TestAttack(oPC, The("Guard"));
    TestEqualString(Notes(), "B Ada =1; A Ada =0; B Ada; A Ada");
}

void test_only_a_players_combat_modes_have_events()
{
    object oPC = TestJoin("Ada");
    SetLocalString(GetModule(), "tagsCOMBAT_MODE_ON", "COMBAT_MODE_ID");
    Subscribe("COMBAT_MODE_ON");
    Subscribe("COMBAT_MODE_OFF");
    Skip("COMBAT_MODE_OFF");
    SetActionMode(The("Guard"), ACTION_MODE_POWER_ATTACK, TRUE);
    SetActionMode(oPC, ACTION_MODE_POWER_ATTACK, TRUE);
    SetActionMode(oPC, ACTION_MODE_POWER_ATTACK, FALSE);
    TestEqualString(Notes(), "B Ada 2; B Ada");
    TestAssert(GetActionMode(oPC, ACTION_MODE_POWER_ATTACK));
}

void test_feats()
{
    TestGiveFeat("Ada", FEAT_DISARM);
    TestGiveFeat("Ada", FEAT_TURN_UNDEAD);
    TestSetClass("Ada", CLASS_TYPE_FIGHTER, 20);
    object oPC = TestJoin("Ada");
    object oGuard = The("Guard"), oAxe = CreateItemOnObject("axe", oGuard);
    AssignCommand(oGuard, ActionEquipItem(oAxe, INVENTORY_SLOT_RIGHTHAND));
    Watch("DECREMENT_REMAINING_FEAT_USES", "REMAINING_USES");
    DecrementRemainingFeatUses(oPC, FEAT_TURN_UNDEAD);
    TestEqualString(Notes(), "B Ada 3; A Ada 2");
    Watch("USE_FEAT", "@TARGET_OBJECT_ID ACTION_RESULT");
    Watch("DISARM", "@DISARMER_OBJECT_ID ACTION_RESULT");
    TestFixD20(oPC, 19);
    AssignCommand(oPC, ActionUseFeat(FEAT_DISARM, oGuard));
    TestWait(2.0);
    TestMatchString(Notes(), "B Ada Guard -; A Ada Guard 1; *B Guard Ada -; A Guard Ada 1");
    TestEqualObject(GetItemInSlot(INVENTORY_SLOT_RIGHTHAND, oGuard), OBJECT_INVALID);
}

void test_a_fight()
{
    object oPC = TestJoin("Ada");
    Watch("INPUT_ATTACK_OBJECT", "@TARGET PASSIVE");
    Watch("COMBAT_ENTER");
    Watch("COMBAT_EXIT");
    Watch("START_COMBAT_ROUND", "@TARGET_OBJECT_ID");
    Skip("INPUT_ATTACK_OBJECT");
    AssignCommand(oPC, ActionAttack(The("Guard")));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada Guard 0; A Ada Guard 0");
    Skip("");
    AssignCommand(oPC, ActionAttack(The("Guard")));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada Guard 0; A Ada Guard 0; B Ada; A Ada; B Ada Guard; A Ada Guard");
    AssignCommand(oPC, ClearAllActions());
    TestWait(20.0);
    TestEqualString(Notes(), "B Ada; A Ada");
}

void test_a_skipped_attack_of_opportunity_is_not_made()
{
    object oPC = TestJoin("Ada");
    object oRat = CreateObject(OBJECT_TYPE_CREATURE, "rat", GetLocation(oPC));
    AssignCommand(oPC, ActionAttack(oRat));
    TestWait(2.0);
    Watch("BROADCAST_ATTACK_OF_OPPORTUNITY", "@TARGET_OBJECT_ID MOVEMENT");
    Watch("COMBAT_ATTACK_OF_OPPORTUNITY", "@TARGET_OBJECT_ID");
    Skip("COMBAT_ATTACK_OF_OPPORTUNITY");
    TestWalkToLocation(oPC, GetLocation(oPC));
    AssignCommand(oPC, ActionMoveToObject(The("Pit"), FALSE, 6.0));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada Rat 1; B Rat Ada; A Rat Ada; A Ada Rat 1");
    TestAssertLogged("Rat attacks", 0);
}

void test_healing()
{
    object oPC = TestJoin("Ada");
    object oGuard = The("Guard"), oKit = CreateItemOnObject("bandage", oPC);
    TestDamage(oGuard, 50);
    Watch("HEAL", "@TARGET_OBJECT_ID HEAL_AMOUNT");
    Watch("HEALER_KIT", "@TARGET_OBJECT_ID ACTION_RESULT");
    Skip("HEAL", "3");
    ApplyEffectToObject(DURATION_TYPE_INSTANT, EffectHeal(10), oGuard);
    TestEqualString(Notes(), "B module Guard 10; A module Guard 3");
    TestEqualInt(GetCurrentHitPoints(oGuard), 53);
    AssignCommand(oPC, ActionUseSkill(SKILL_HEAL, oGuard, 0, oKit));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada Guard -; A Ada Guard 2");
    TestEqualInt(GetCurrentHitPoints(oGuard), 73);
}

object Rogue()
{
    TestSetClass("Ada", CLASS_TYPE_ROGUE, 5);
    TestSetSkill("Ada", SKILL_DISABLE_TRAP, 8);
    TestSetSkill("Ada", SKILL_SET_TRAP, 8);
    return TestJoin("Ada");
}

void WorkOnPit(object oPC, string sEvent, int nSubskill)
{
    Watch(sEvent, "@TRAP_OBJECT_ID ACTION_RESULT");
    AssignCommand(oPC, ActionUseSkill(SKILL_DISABLE_TRAP, The("Pit"), nSubskill));
    TestWait(12.0);
}

void test_work_on_a_trap()
{
    object oPC = Rogue();
    Skip("TRAP_DISARM");
    WorkOnPit(oPC, "TRAP_DISARM", 0);
    TestEqualString(Notes(), "B Ada Pit -; A Ada Pit 0");
    WorkOnPit(oPC, "TRAP_EXAMINE", SUBSKILL_EXAMINETRAP);
    WorkOnPit(oPC, "TRAP_FLAG", SUBSKILL_FLAGTRAP);
    WorkOnPit(oPC, "TRAP_RECOVER", SUBSKILL_RECOVERTRAP);
    TestEqualString(Notes(), "B Ada Pit -; A Ada Pit 1; B Ada Pit -; A Ada Pit 1; B Ada Pit -; A Ada Pit 1");
    Watch("TRAP_SET", "@TRAP_OBJECT_ID @TARGET_OBJECT_ID ACTION_RESULT");
    TestUseItem(oPC, GetItemPossessedBy(oPC, "Kit"), The("Chest"));
    TestEqualString(Notes(), "B Ada Kit Chest -; A Ada Kit Chest 1");
}

void test_a_skipped_step_into_a_trap_does_not_spring_it()
{
    object oPC = TestJoin("Ada");
    Watch("TRAP_ENTER", "@TRAP_OBJECT_ID");
    Skip("TRAP_ENTER");
    TestEnter(oPC, The("Pit"));
    TestEqualString(Notes(), "B Ada Pit; A Ada Pit");
    TestExit(oPC, The("Pit"));
    Skip("");
    TestEnter(oPC, The("Pit"));
    TestEqualString(Notes(), "B Ada Pit; A Ada Pit; trap");
}

void test_a_result_changes_the_target_of_an_attack()
{
    object oPC = TestJoin("Ada");
    Watch("INPUT_ATTACK_OBJECT");
    Watch("ATTACK_TARGET_CHANGE", "@OLD_TARGET_OBJECT_ID @NEW_TARGET_OBJECT_ID");
    Skip("ATTACK_TARGET_CHANGE", ObjectToString(The("Chest")));
    AssignCommand(oPC, ActionAttack(The("Guard")));
    TestWait(1.0);
    TestEqualString(Notes(), "B Ada; B Ada none Guard; A Ada none Chest; A Ada");
    TestEqualObject(GetAttackTarget(oPC), The("Chest"));
    AssignCommand(oPC, ActionMoveToObject(The("Pit")));
    TestWait(0.0);
    TestEqualString(Notes(), "B Ada Chest none; A Ada Chest none");
}

void test_a_skill_that_is_not_modelled_aborts_unless_it_is_skipped()
{
    Watch("USE_SKILL");
    Skip("USE_SKILL");
    ActionUseSkill(SKILL_LORE, OBJECT_SELF);
    TestEqualString(Notes(), "B module; A module");
    Skip("");
    TestExpectAbort("unsupported");
    ActionUseSkill(SKILL_LORE, OBJECT_SELF);
}
