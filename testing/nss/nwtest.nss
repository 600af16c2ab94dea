// These are the calls that a test can make. nwhost supplies their bodies,
// so a script that calls these cannot run in the game.
//
// A test is a `void test_NAME()` in a file named test_*.nss. It starts in a freshly loaded module with no
// players, and runs on the module. A failed assertion ends it, and an abort in any script fails it.
// So do an assertion in a command that never ran, and a call that could do nothing.
// An sMessage is your own text for the report of a failure.
// A pattern is text to find anywhere, in which * stands for any run of characters. Letter case matters.

// As the nTimes of an assertion on the log, this means any number of times but none.
const int TEST_AT_LEAST_ONCE = -1;

// ---- Values ----

// Fails unless the condition is true.
void TestAssert(int bCondition, string sMessage = "");

// Ends the test, which is reported as failed.
void TestFail(string sMessage = "");

// Ends the test, which is reported as skipped.
void TestSkip(string sReason = "");

// Fails unless the two ints are equal.
void TestEqualInt(int nActual, int nExpected, string sMessage = "");

// Fails unless the two differ by at most 0.0001, or by a millionth of their size.
void TestEqualFloat(float fActual, float fExpected, string sMessage = "");

// Fails unless the two have the same bytes.
void TestEqualString(string sActual, string sExpected, string sMessage = "");

// Fails unless the two are the same object.
void TestEqualObject(object oActual, object oExpected, string sMessage = "");

// Fails unless each part is equal, as for TestEqualFloat.
void TestEqualVector(vector vActual, vector vExpected, string sMessage = "");

// Fails unless the area is the same, and the position and facing are equal as for TestEqualFloat.
void TestEqualLocation(location lActual, location lExpected, string sMessage = "");

// Fails unless the two differ by at most the tolerance.
void TestNear(float fActual, float fExpected, float fTolerance, string sMessage = "");

// Fails unless the string holds the pattern.
void TestMatchString(string sActual, string sPattern, string sMessage = "");

// Allows every abort whose `SCRIPT: CAUSE` holds the pattern, in any script and at any time in this test.
// Fails if there is none.
void TestExpectAbort(string sPattern = "");

// Allows every failed query whose error or text holds the pattern. Any other fails the test, and so does none.
void TestExpectSqlError(string sPattern = "");

// ---- Time ----

// Lets the world run. With 0.0 it runs only what is due now, such as an assigned command.
void TestWait(float fSeconds);

// Lets the world run until the condition holds, and fails if that takes longer than the time-out.
// Unlike any other argument, the condition is evaluated again each tenth of a second.
void TestWaitUntil(int bCondition, float fTimeout = 60.0, string sMessage = "");

// Sets the clock forward to when that hour next begins, as SetTime does. Delays that it passes run at once,
// and heartbeats are not made up for.
void TestSkipToHour(int nHour);

// Shuts the server down, which saves every character, and loads the module again after fDowntime seconds.
// Campaign and NWNX databases, the vault, the real clock and the test's own mocks and variables go on. All else starts
// afresh: nobody is in the game, and an object that the test holds must be looked up again.
void TestRestart(float fDowntime = 0.0);

// Like TestRestart, but the server ends without warning. A character keeps only what it had when it was last saved.
void TestCrash(float fDowntime = 0.0);

// ---- Players ----
// Each call returns once the scripts that it sets off have run.

// Lets a player in: the manifest's [[player]] of that name, or else a plain first-level character.
// That is a human man with 10 in each ability, 10 hit points, no gold and no items, who walks at 2 m/s.
// One who has left comes back as the same object in the same place, with the same variables, items, gold, hit
// points and effects, but with no actions or delayed commands. After a restart they come back as the vault has them.
object TestJoin(string sName = "Player");

// Logs a player out.
void TestLeave(object oPC);

// Before the join: what GetPCPlayerName gives. By default it is the character's name.
void TestSetAccount(string sName, string sAccount);

// Before the join: what GetPCPublicCDKey gives. By default it is eight characters that follow from the account.
void TestSetCDKey(string sName, string sKey);

// Before the join: what GetPCIPAddress gives. By default it follows from the account, and starts with 10.
void TestSetAddress(string sName, string sAddress);

// Before the join: what GetIsDM gives.
void TestSetDM(string sName, int bDM = TRUE);

// Before the first join: adds an item blueprint to the character's inventory.
void TestGiveItem(string sName, string sResRef);

// Before the first join: makes this the character's only class, in place of fighter 1. The character gets the
// level's experience, the best hit points for the constitution set so far, and the feats that the class's 2DA grants.
void TestSetClass(string sName, int nClass, int nLevel = 1);

// Before the first join: gives the character another class, in the same way.
void TestAddClass(string sName, int nClass, int nLevel = 1);

// Before the first join: sets the character's RACIAL_TYPE_* and GENDER_*. The scores stay as they are.
void TestSetRace(string sName, int nRace, int nGender = GENDER_MALE);

// Before the first join: sets the character's score in an ABILITY_*.
void TestSetAbility(string sName, int nAbility, int nScore);

// Before the first join: sets the character's ranks in a SKILL_*.
void TestSetSkill(string sName, int nSkill, int nRanks);

// Before the first join: gives the character a FEAT_*.
void TestGiveFeat(string sName, int nFeat);

// Before the first join: makes the character the one in a .bic file of the project, with its items, under sName.
void TestLoadCharacter(string sName, string sFile);

// Has a player take a level, by default in their first class, which fires the module's event.
// Fails if they lack the experience.
void TestLevelUp(object oPC, int nClass = CLASS_TYPE_INVALID);

// Has a player give an ASSOCIATE_COMMAND_* to all their associates. Fails if they have none.
void TestCommand(object oPC, int nCommand);

// Has a player take over their familiar, or a DM any NPC. OBJECT_INVALID sends them back to their own body.
// This changes what GetIsPC, GetMaster, GetIsDMPossessed and GetIsPossessedFamiliar say. The creature's scripts run on.
void TestPossess(object oPC, object oCreature);

// Has a dead player press the respawn button, which fires the module's event.
void TestRespawn(object oPC);

// Has a player cancel their cutscene, which fires the module's event.
void TestCancelCutscene(object oPC);

// Has a player buy a whole stack in the store that a script has opened for them. Fails if they cannot.
void TestBuy(object oPC, object oItem);

// Has a player sell a whole stack in the store that a script has opened for them. Fails if the store will not or cannot pay.
void TestSell(object oPC, object oItem);

// Has a player close the store that a script has opened for them, which fires its event.
void TestCloseStore(object oPC);

// Has a creature drop what it is doing and walk to an object. Returns when it has arrived, or a script has
// stopped it. Fails if it cannot get there within ten minutes.
void TestWalkTo(object oPC, object oTarget);

// Has a creature drop what it is doing and walk to a location. Returns when it has arrived, or a script has
// stopped it. Fails if it cannot get there within ten minutes.
void TestWalkToLocation(object oPC, location lTarget);

// Has a player type a line, which fires the chat event. The player then says what SetPCChatMessage and
// SetPCChatVolume have left, and listeners hear that.
void TestChat(object oPC, string sText, int nVolume = TALKVOLUME_TALK);

// Has a creature use a placeable, open a door and take its transition, from where it stands. A lock still holds.
// Fails if the creature cannot act, the placeable is not useable, or the door is open and leads nowhere.
void TestUse(object oPC, object oTarget);

// Fires a trigger's enter event, and its trap. The creature stays where it is.
void TestEnter(object oPC, object oTrigger);

// Fires a trigger's exit event. The creature stays where it is.
void TestExit(object oPC, object oTrigger);

// Has a creature use the unique power of an item that it holds.
void TestActivate(object oPC, object oItem, object oTarget = OBJECT_INVALID);

// Has a creature rest. Returns when it has finished, or a script has cancelled the rest.
// Fails in combat, near an enemy, or where the area allows no rest.
void TestRest(object oPC);

// Kills a creature, as EffectDeath does. Fails if it survives.
void TestKill(object oCreature, object oKiller = OBJECT_INVALID);

// ---- Items, parties and panels ----
// These raise NWNX's events as a client would. Those that give an int give FALSE if a subscriber skipped the event.

// Has a player look at a creature, a door, an item or a placeable, and gives the description that they see.
// They first try their Lore on an unidentified item that they hold, which needs skillvsitemcost.2da.
string TestExamine(object oPC, object oTarget);

// Has a player use an item on a target, by default themselves, and returns when they have.
// - nProperty: which of its spells or other uses, counting from 0.
void TestUseItem(object oPC, object oItem, object oTarget = OBJECT_INVALID, int nProperty = 0);

// Has a player drop an item where they stand. Fails if it is cursed.
int TestDrop(object oPC, object oItem);

// Has a player split some off a stack. Gives the new stack, or OBJECT_INVALID if that was skipped.
object TestSplitStack(object oPC, object oItem, int nCount);

// Has a player move as much of a stack as fits into a like one.
int TestMergeStack(object oPC, object oItem, object oInto);

// Has a wizard learn the spell of a scroll, which uses the scroll up. Fails if they cannot.
int TestLearnScroll(object oPC, object oScroll);

// Has a player pay the store that a script has opened for them to identify an item. Fails if they cannot.
int TestPayToIdentify(object oPC, object oItem);

// Has two players barter, each with one item or with OBJECT_INVALID for none. With bAccepted FALSE, they call it off.
int TestBarter(object oPC, object oOther, object oItem, object oOtherItem = OBJECT_INVALID, int bAccepted = TRUE);

// Has a player send another a tell, which is logged as a message to that one. The module's chat event does not fire.
void TestTell(object oPC, object oOther, string sText);

// Has a player invite another into their party, and that one accept or refuse.
int TestInvite(object oPC, object oOther, int bAccepts = TRUE);

// Has a player leave their party.
int TestLeaveParty(object oPC);

// Has the leader of a party send another player out of it.
int TestKick(object oLeader, object oOther);

// Has the leader of a party make another player its leader.
int TestMakeLeader(object oLeader, object oOther);

// Has a player like or dislike another, which makes the two friends or enemies.
int TestSetAttitude(object oPC, object oOther, int bLikes);

// Has a player open or close GUI_PANEL_JOURNAL or GUI_PANEL_CHARACTERSHEET, or open GUI_PANEL_INVENTORY.
// Only NWNX's event is raised: TestGuiEvent fires the module's.
int TestOpenPanel(object oPC, int nPanel, int bOpen = TRUE);

// Has a player use a VOICE_CHAT_* of the quick chat menu. Only NWNX's event is raised.
int TestQuickChat(object oPC, int nVoiceChat);

// Has a player use an emote, by the engine's own number for its animation. Only NWNX's event is raised.
int TestEmote(object oPC, int nAnimation);

// Has a player press "W", "A", "S", "D", "Q" or "E" to steer, or " " to pause. Only NWNX's event is raised.
int TestPressKey(object oPC, string sKey);

// Has a player open or close a bag that they hold. Only NWNX's event is raised.
int TestOpenBag(object oPC, object oBag, int bOpen = TRUE);

// Has a player press Save Character, for a copy on their own computer. Only NWNX's event is raised.
int TestSaveCharacter(object oPC);

// Has a player add a pin to their map, or change the one with a number. The game keeps pins in the player's
// NW_MAP_PIN_* variables. Gives the pin's number, or 0 if that was skipped.
int TestSetMapPin(object oPC, vector vPosition, string sNote, int nPin = 0);

// Has a player delete a pin from their map.
int TestRemoveMapPin(object oPC, int nPin);

// ---- Dungeon masters ----
// These raise NWNX's events as a DM's client would. Those that give an int give FALSE if a subscriber skipped the
// event, and those that give an object give OBJECT_INVALID.

// Has a DM give a creature "gold", "xp", "levels", or points of "good", "evil", "law" or "chaos".
// A negative amount takes away. Levels are given as their experience.
int TestDMGive(object oDM, object oTarget, string sWhat, int nAmount);

// Has a DM create an item in an inventory.
object TestDMGiveItem(object oDM, object oTarget, string sResRef);

// Has a DM create a creature, an item, a placeable or a waypoint, by its OBJECT_TYPE_*.
object TestDMSpawn(object oDM, int nObjectType, string sResRef, location lTarget);

// Has a DM "heal", "kill" or "rest" a target, toggle its "invulnerable", "immortal" or "lock", "disarm" its trap,
// or "goto" it.
int TestDMAct(object oDM, string sAction, object oTarget);

// Has a DM move a creature to a location. That may be the DM, and GetModule() stands for all players.
int TestDMJump(object oDM, object oTarget, location lTarget);

// Has a DM set a variable whose type is "int", "float", "string" or "object". Write an object with ObjectToString.
int TestDMSetVariable(object oDM, object oTarget, string sType, string sName, string sValue);

// Has a DM set a creature's score in an ABILITY_*.
int TestDMSetAbility(object oDM, object oTarget, int nAbility, int nScore);

// Has a DM move an NPC into the faction of a name, such as "Hostile".
int TestDMSetFaction(object oDM, object oTarget, string sFaction);

// Has a DM set how one faction of NPCs regards another, from 0 to 100.
int TestDMSetReputation(object oDM, string sFaction, string sOther, int nReputation);

// Has a DM set the clock forward to when that hour next begins.
int TestDMSetTime(object oDM, int nHour);

// Has a DM set the calendar forward to a date.
int TestDMSetDate(object oDM, int nYear, int nMonth, int nDay);

// Has a DM set the GAME_DIFFICULTY_*.
int TestDMSetDifficulty(object oDM, int nDifficulty);

// Has a player ask the debug console to run a script on a target, by default themselves. Anyone's request raises
// the event, and only a DM's runs. Gives whether it ran.
int TestRunScript(object oPC, string sScript, object oTarget = OBJECT_INVALID);

// Has a player ask the debug console to run some statements, as TestRunScript does a script.
int TestRunChunk(object oPC, string sChunk, object oTarget = OBJECT_INVALID);

// ---- Fights and spells ----

// Fixes the next d20 that the engine rolls for an object: an attack, the confirming of a critical hit, a saving
// throw, a skill check, or a caster's roll against spell resistance or to dispel. Call it once for each roll.
void TestFixD20(object oRoller, int nFace);

// Has a creature make one attack at its best bonus, from where it stands, with all the events that follow.
void TestAttack(object oAttacker, object oTarget);

// Has a creature attack, and waits until one of the two is down. Gives the one who stands, or OBJECT_INVALID if
// neither does. Fails if both still stand after the time. The target fights back only if its scripts do.
// The attacker goes on once a stun, a knockdown or the like is over.
object TestFight(object oAttacker, object oTarget, float fSeconds = 600.0);

// Damages an object as a source would, through its resistances, with all the events that follow.
void TestDamage(object oTarget, int nAmount, object oSource = OBJECT_INVALID, int nType = DAMAGE_TYPE_MAGICAL);

// Has an object cast a spell at once, from where it stands, whether it knows the spell or not. The spell's script
// from spells.2da runs, and the test fails if that is missing. A caster level of 0 is that of a cheating
// ActionCastSpellAtObject.
void TestCast(object oCaster, int nSpell, object oTarget, int nCasterLevel = 0, int nMetaMagic = METAMAGIC_NONE);

// How many effects of an EFFECT_TYPE_* an object has, or with -1 of any.
int TestCountEffects(object oObject, int nType = -1);

// ---- The client, in EE ----

// Before the join: the client's version, such as 8193, 36, 12, in place of 8193.37 with no postfix or commit.
void TestSetBuild(string sName, int nMajor, int nMinor, int nPostfix = 0, string sCommit = "");

// Before the join: the client's PLAYER_LANGUAGE_*, in place of English.
void TestSetLanguage(string sName, int nLanguage);

// Before the join: the client's PLAYER_DEVICE_PLATFORM_*, in place of 64-bit Windows.
void TestSetPlatform(string sName, int nPlatform);

// Before the join: what the client tells of a PLAYER_DEVICE_PROPERTY_*.
// By default its screen is 1920 by 1080 at scale 100, and every other property is -1.
void TestSetDeviceProperty(string sName, string sProperty, int nValue);

// Before the join: the round trip in milliseconds, and whether it goes through a relay.
// By default the connection is direct, with no latency measured.
void TestSetConnection(string sName, int nLatency, int bRelayed = FALSE);

// Has a player in targeting mode pick an object, or with OBJECT_INVALID cancel. Fails if its type is not allowed.
void TestTarget(object oPC, object oTarget);

// Has a player in targeting mode pick a spot on the ground. Fails if no script has asked for one.
void TestTargetLocation(object oPC, location lTarget);

// Fires the module's GUI event with a GUIEVENT_* and its details. Nothing else fires it, not even arriving in an area.
void TestGuiEvent(object oPC, int nType, int nInteger = 0, object oObject = OBJECT_INVALID, vector vPosition = [0.0,0.0,0.0]);

// Fires the module's event for one of the tile actions 1 to 8.
void TestTileAction(object oPC, int nAction, vector vPosition);

// ---- NUI windows, in EE ----
// Each call fails if the player could not do that: the window is closed, or the widget absent, hidden or disabled.
// It also fails if the widget takes no such input, or its list has no such row.
// For a widget in a list, give its row, counting from 0.

// Has a player click the widget with an id, with a NUI_MOUSE_BUTTON_*. The left one also toggles a check box
// or a select button. The events are mousedown, then click for a button, and then mouseup.
void TestNuiClick(object oPC, int nToken, string sId, int nRow = -1, int nButton = 0);

// Has a player replace the text in the box whose value is that bind. What does not fit is left out.
// The watch event fires if the bind is watched.
void TestNuiType(object oPC, int nToken, string sBind, string sText, int nRow = -1);

// Has a player change the widget whose value is the bind sBind. Write the new value as JSON: "2" for a combo box,
// "true" for a check box. For a text box use TestNuiType. The watch event fires if the bind is watched.
void TestNuiSet(object oPC, int nToken, string sBind, string sJson, int nRow = -1);

// Has a player close a window. The close event fires while its binds can still be read.
void TestNuiClose(object oPC, int nToken);

// Sends any event, such as "mousescroll", whatever the window holds.
void TestNuiEvent(object oPC, int nToken, string sType, string sElement, int nRow = -1, string sPayload = "null");

// A window's layout as it is now, as JSON text.
string TestNuiLayout(object oPC, int nToken);

// ---- Conversations ----
// Each call lets what is due now happen first. Replies count from 1. One with no text reads [Continue] or [End].

// Has a player address an object from where they stand. The object's conversation script decides what follows.
// Fails if the object has no dialogue and no such script, or if the dialogue is missing.
// - sDialogue: the dialogue to ask for, if not the object's own.
void TestTalk(object oPC, object oTarget, string sDialogue = "");

// The line that the player was last told, or "" if they are in no conversation.
string TestLine(object oPC);

// How many replies the player can choose from. There are none while a conversation is paused.
int TestCountReplies(object oPC);

// The text of a reply, or "" if there is none with that number.
string TestReply(object oPC, int nNumber);

// Fails unless a reply holds the pattern; or with FALSE, if one does. Either fails if no replies are on offer.
void TestAssertOffered(object oPC, string sPattern, int bOffered = TRUE, string sMessage = "");

// Chooses the reply that is this text, or else the only one that holds it as a pattern. Fails if there is none.
void TestChoose(object oPC, string sPattern);

// Chooses a reply by its number. Fails if there is none.
void TestChooseNumber(object oPC, int nNumber);

// Has a player press Escape in their conversation, which aborts it. At a last line that chooses the one reply,
// and in a cutscene it only fires the module's event.
void TestAbortConversation(object oPC);

// ---- The log ----
// It holds every event since the module began to load, or since TestClearLog. With nTimes 0, these
// assert that something did not happen. Any other nTimes is an exact count.

// Fails unless the speaker said something that holds the pattern.
void TestAssertSaid(object oSpeaker, string sPattern, int nTimes = TEST_AT_LEAST_ONCE, string sMessage = "");

// Fails unless the player was sent a message that holds the pattern.
void TestAssertSent(object oPC, string sPattern, int nTimes = TEST_AT_LEAST_ONCE, string sMessage = "");

// Fails unless a recorded routine, or something that is mocked, was called. Give its name, or the whole call
// as the log has it, with * for the rest: "PlaySound" or "PlaySound(*bell*)".
void TestAssertCalled(string sCall, int nTimes = TEST_AT_LEAST_ONCE, string sMessage = "");

// Fails unless a line of any kind holds the pattern, such as "Ada opens Gate".
// The lines are those that --show-log prints, without their times.
void TestAssertLogged(string sPattern, int nTimes = TEST_AT_LEAST_ONCE, string sMessage = "");

// Fails unless both patterns are in the log, and the first line with one comes before the first with the other.
void TestAssertOrder(string sEarlier, string sLater, string sMessage = "");

// The number of lines of any kind that hold the pattern.
int TestCountLogged(string sPattern);

// Empties the log, and starts its times from zero. That hides what a module logs as it loads.
void TestClearLog();

// Fails unless the log matches this test's golden log. `nwhost test --accept` writes that.
// The file is `golden/FILE/TEST.log` beside the test's own, and a second call in one test uses `TEST.2.log`.
// Fails if no object has ever had any of the tags, or if no line holds the pattern.
// - sKinds: kinds of event with commas between them, or "all". By default, what players would notice.
// - sTags: keeps the lines that name an object with one of these tags, in which * is any text.
// - sPattern: keeps the lines that hold it.
void TestMatchLog(string sKinds = "", string sTags = "", string sPattern = "");

// ---- Mocks ----
// A function named mock_NAME or mock_script_NAME needs no call: it applies to every test in its file, and while
// the module loads. Calls that go to a mock are logged.

// From now on, every script's calls of a routine or function go to a function of this file. With no function,
// they do nothing. Both names must be string literals.
void TestMock(string sName, string sFunction = "");

// From now on, a function of this file runs in the place of a script. With no function, nothing does.
// Both names must be string literals.
void TestMockScript(string sScript, string sFunction = "");

// Undoes TestMock or TestMockScript.
void TestUnmock(string sName);

// Fixes what the next die shows, whoever rolls it. Call it once for each die: d6(2) takes two.
// A face that the die cannot show aborts the script.
void TestFixRoll(int nFace);

// Fixes what the next call of Random gives.
void TestFixRandom(int nNumber);
