//! NWNX in tests, and `nwhost api PATH`.

use std::fs;

use nwhost_world::{HookEvent, HookKind};

use crate::support::{Scratch, repository, tests_pass};

const CALL: &str = include_str!("../routines/nwnx/inc_call.nss");
const MANIFEST: &str = "
    blueprint.guard.type = 'creature'
    blueprint.chest.type = 'placeable'
    blueprint.ring = { type = 'item', base_item = 'ring' }
    blueprint.jewel = { type = 'item', base_item = 'ring', value = 20 }
    area = [{ tag = 'Town' }]";
const JOURNAL: &str = r#"{"__data_type": "JRL ", "Categories": {"type": "list", "value": [{
    "Tag": {"type": "cexostring", "value": "Rats"},
    "EntryList": {"type": "list", "value": [{"ID": {"type": "dword", "value": 2}, "End": {"type": "word", "value": 1}}]}}]}}"#;

fn passes(tests: &str) {
    let tests = format!("#include \"nwtest\"\n#include \"inc_call\"\n{tests}");
    let folder =
        Scratch::new(&[("module.toml", MANIFEST), ("inc_call.nss", CALL), ("tests/test_a.nss", &tests)]);
    folder.write("module.jrl.json", JOURNAL);
    folder.write("itemvalue.2da", "2DA V2.0\n\n MAXSINGLEITEMVALUE\n0 19\n1 20\n2 21\n");
    folder.write("feat.2da", "2DA V2.0\n\n MINSTR\n0 17\n1 18\n");
    tests_pass(folder.path(), &[]).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
fn a_call_is_mocked_by_its_plugin_and_function() {
    passes(
        r#"
        struct Pair { int n; string s; };
        int NWNX_Util_Hash(string s) { return Int("Util_Hash", "'" + s + "'"); }
        int OneMore(string s) { return NWNX_Util_Hash(s) + 1; }
        int Seven() { return 7; }
        vector mock_NWNX_Area_Mirror(object o, vector v) { return Vector(v.z, v.y, o == GetModule() ? v.x : 0.0); }
        struct Pair mock_NWNX_Area_Pair(int n, string s) { struct Pair p; p.n = n + 1; p.s = s + "!"; return p; }

        void test_arguments_and_results_keep_their_order() {
            NWNXPushVector([1.0, 2.0, 3.0]);
            Call("Area_Mirror", "null", GetModule());
            TestEqualVector(NWNXPopVector(), [3.0, 2.0, 1.0]);
            TestEqualString(Text("Area_Pair", "1, 'a'"), "a!");
            TestEqualInt(NWNXPopInt(), 2);
            TestAssertCalled("NWNX_Area_Pair(1, \"a\")", 1);
        }
        void test_a_mock_hides_a_model_and_can_pass_the_call_on() {
            int nReal = NWNX_Util_Hash("a");
            TestMock("NWNX_Util_Hash", "Seven");
            TestEqualInt(Int("Util_Hash", "'a'"), 7);
            TestMock("NWNX_Util_Hash", "OneMore");
            TestEqualInt(NWNX_Util_Hash("a"), nReal + 1);
        }
        void test_any_other_call_is_recorded() {
            Call("WebHook_SendWebHookHTTPS", "'example.invalid'");
            TestAssertCalled("NWNX_WebHook_SendWebHookHTTPS", 1);
        }"#,
    );
}

#[test]
fn plugins_read_and_change_the_world() {
    passes(include_str!("../routines/nwnx/inc_world.nss"));
}

#[test]
fn players_raise_connection_and_chat_events() {
    passes(
        r#"
        void mock_script_gate() { if (Text("Events_GetEventData", "'PLAYER_NAME'") == "Mal") Call("Events_SkipEvent"); }
        void mock_script_farewell() { PrintString(Text("Events_GetCurrentEvent")); BootPC(OBJECT_SELF); }
        void mock_script_censor() {
            Call("Chat_GetSender");
            if (GetIsPC(NWNXPopObject()) && Int("Chat_GetChannel") == 2 && Text("Chat_GetMessage") == "rude") Call("Chat_SkipMessage");
        }

        void test_connections() {
            Call("Events_SubscribeEvent", "'NWNX_ON_CLIENT_CONNECT_BEFORE', 'gate'");
            Call("Events_SubscribeEvent", "'NWNX_ON_CLIENT_DISCONNECT_BEFORE', 'farewell'");
            TestEqualObject(TestJoin("Mal"), OBJECT_INVALID);
            TestLeave(TestJoin("Ada"));
            TestAssertLogged("Ada prints \"NWNX_ON_CLIENT_DISCONNECT_BEFORE", 1);
            TestAssertLogged("quits", 1);
        }
        void test_chat() {
            Call("Chat_RegisterChatScript", "'censor'");
            object oPC = TestJoin("Ada");
            TestChat(oPC, "rude", TALKVOLUME_SHOUT);
            TestChat(oPC, "rude");
            TestAssertSaid(oPC, "rude", 1);
            TestAssert(Int("Chat_SendMessage", "4, 'psst', null, null", oPC));
            TestAssert(Int("Chat_SendMessage", "5, 'news', null, null"));
            TestAssert(!Int("Chat_SendMessage", "4, 'lost', null, null"));
            TestAssertSent(oPC, "*", 2);
            Call("Chat_SetChatHearingDistance", "5.0, null, 1");
            Call("Chat_GetChatHearingDistance", "null, 1", oPC);
            TestEqualFloat(NWNXPopFloat(), 5.0);
            Call("Chat_GetChatHearingDistance", "null, 3", oPC);
            TestEqualFloat(NWNXPopFloat(), 3.0);
        }"#,
    );
}

#[test]
fn every_event_that_is_declared_is_tested_and_in_the_manual() {
    let read = |path| fs::read_to_string(path).unwrap();
    let page = read(repository().join("docs/engine/nwnx_events.md"));
    let files = fs::read_dir(repository().join("tests/gameplay/nwnx_events/tests")).unwrap();
    let tests: String = files.map(|file| read(file.unwrap().path())).collect();
    for event in HookEvent::ALL.iter().filter(|event| event.kind() != HookKind::OtherPlugin) {
        assert!(page.contains(&format!("`{}`", event.name())), "the manual lacks {event:?}");
        assert!(tests.contains(&format!("\"{}\"", event.name())), "no test watches {event:?}");
    }
}

#[test]
fn the_old_protocol_skips_an_event_and_the_summary_tells_of_a_skip_that_came_too_late() {
    let load = r#"
        void Subscribe(string sEvent) {
            SetLocalString(OBJECT_INVALID, "NWNXEE!ABIv2!X!Y!PUSH", "skip");
            SetLocalString(OBJECT_INVALID, "NWNXEE!ABIv2!X!Y!PUSH", sEvent);
            PlaySound("NWNXEE!ABIv2!NWNX_Events!SubscribeEvent!CALL");
        }
        void main() {
            Subscribe("NWNX_ON_INVENTORY_ADD_GOLD_BEFORE");
            Subscribe("NWNX_ON_UNPOLYMORPH_BEFORE");
            object oGuard = CreateObject(OBJECT_TYPE_CREATURE, "guard", GetStartingLocation());
            GiveGoldToCreature(oGuard, 5);
            PrintString("gold " + IntToString(GetGold(oGuard)));
            ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectPolymorph(1), oGuard);
            ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectPolymorph(2), oGuard);
        }"#;
    let folder = Scratch::new(&[
        ("module.toml", &format!("events.load = 'on_load'\n{MANIFEST}")),
        ("on_load.nss", load),
        ("skip.nss", r#"void main() { PlaySound("NWNXEE!ABIv2!NWNX_Events!SkipEvent!CALL"); }"#),
    ]);
    let run = folder.nwhost("run --for 1s").expect(0, &["NWNX_ON_UNPOLYMORPH_BEFORE could not be skipped"]);
    assert!(run.text().contains("gold 0"));
}

#[test]
fn api_lists_only_the_gaps_that_can_be_reached_and_their_stubs_close_them() {
    let include = r#"
        const int NEAR = 1;
        struct Spot { int x; };
        void NWNX_CallFunction(string p, string f) { PlaySound("NWNXEE!ABIv2!" + p + "!" + f + "!CALL"); }
        int NWNX_GetReturnValueInt() { return GetLocalInt(OBJECT_INVALID, "NWNXEE!ABIv2!X!Y!POP"); }
        // Finds a spot.
        struct Spot NWNX_Area_Find(int nRange = NEAR)
        {
            string sFunc = "Find";
            NWNX_CallFunction("NWNX_Area", sFunc);
            struct Spot spot;
            spot.x = NWNX_GetReturnValueInt();
            return spot;
        }
        int NWNX_Area_Unused() { NWNX_CallFunction("NWNX_Area", "Unused"); return NWNX_GetReturnValueInt(); }"#;
    let load = r#"#include "nwnx_area"
        void Later() { struct Spot spot = NWNX_Area_Find(); PrintInteger(GetSurfaceMaterial(GetStartingLocation())); }
        void main() { NWNXCall("NWNX_Area", "Recorded"); DelayCommand(1.0, Later()); ExecuteScript("outside"); }"#;
    let outside = r#"void main() { NWNXPushInt(1); NWNXPushString(""); NWNXCall("NWNX_Raw", "Ask"); NWNXPopFloat(); GetSurfaceMaterial(GetStartingLocation()); }"#;
    let manifest = "scripts = ['own']\ninclude = ['lib']\nevents = { load = 'load' }\n";
    let folder = Scratch::new(&[
        ("module.toml", manifest),
        ("own/load.nss", load),
        ("own/broken.nss", "void main() { oops(); }"),
        ("lib/nwnx_area.nss", include),
        ("lib/outside.nss", outside),
        ("lib/unused.nss", "void main() { GetSurfaceMaterial(GetStartingLocation()); }"),
    ]);
    let text = folder.nwhost("api . --stubs own/stubs.nss").expect(0, &["were not searched: broken"]).text();
    let names: Vec<_> = text.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(
        names,
        [
            "GetSurfaceMaterial: 2 scripts",
            "NWNX_Area_Find: 1 script",
            "NWNX_Raw_Ask: 1 script",
            "3 unsupported calls"
        ]
    );
    assert!(
        folder.read("own/stubs.nss").contains("float mock_NWNX_Raw_Ask(string argument1, int argument2)")
    );
    folder.nwhost("api . --stubs own/stubs.nss").expect(2, &["cannot write own/stubs.nss"]);
    folder.nwhost("api absent/").expect(2, &["absent"]);
    folder.nwhost("run").expect(1, &["Unsupported routines: NWNX_Area_Find, NWNX_Raw_Ask"]);

    folder.write("module.toml", format!("{manifest}stubs = ['stubs']"));
    folder.nwhost("run").expect(0, &["0 errors"]);
    assert_eq!(folder.nwhost("api . --format json").text(), "[]\n");
}

#[test]
fn a_setter_whose_change_a_script_could_read_is_unsupported_until_it_is_mocked() {
    let load = r#"void main() { NWNXPushInt(3); NWNXCall("NWNX_Tileset", "SetAreaTileOverride"); }"#;
    let folder = Scratch::new(&[("module.toml", "events = { load = 'load' }"), ("load.nss", load)]);
    folder.nwhost("run").expect(1, &["unsupported NWNX call `NWNX_Tileset_SetAreaTileOverride`"]);
    folder.nwhost("api . --stubs stubs.nss").expect(0, &[]);
    assert!(folder.read("stubs.nss").contains("void mock_NWNX_Tileset_SetAreaTileOverride(int argument1)"));
    folder.write("module.toml", "events = { load = 'load' }\nstubs = ['stubs']");
    folder.nwhost("run").expect(0, &["0 errors"]);
}
