//! `nwhost stock`, and tests that fail for a missing resource.

use std::fs;

use nwhost_world::RULE_RESOURCES;
use regex_lite::Regex;
use serde_json::json;
use walkdir::WalkDir;

use super::installs::install;
use super::{module, printed, table, unpack};
use crate::fixtures::{erf, gff, tlk};
use crate::support::{Scratch, repository};

const ON_LOAD: &str = r#"#include "x0_outer"
void main()
{
    object oWolf = CreateObject(OBJECT_TYPE_CREATURE, "NW_WOLF", GetStartingLocation());
    PrintString(GetName(oWolf) + "," + GetName(GetFirstItemInInventory(oWolf)) + "," + GetStringByStrRef(TEXT));
    PrintString(GetTag(CreateItemOnObject("nw_gem0" + IntToString(7), oWolf)));
    ExecuteScript(Get2DAString("spells", "From", 0));
    // "nw_unused"
    PrintString(ResManFindPrefix("nw_un", RESTYPE_UTC, 1, TRUE) + "," + ResManFindPrefix("nw_", RESTYPE_UTC));
}"#;

fn says(text: &str) -> Vec<u8> {
    format!("void main() {{ PrintString(\"{text}\"); }}").into()
}

/// A module in `keep` and an install in `game`, of which the module reaches a part.
fn module_and_install() -> Scratch {
    let folder = Scratch::new(&[]);
    unpack(&folder, &module(gff, json!({})), |name| format!("keep/{name}"));
    folder.write("keep/on_load.nss", ON_LOAD);
    folder.write("keep/yard.are", gff(&json!({"Width": 4, "Height": 4, "Tileset": "tin01"})));
    let wolf = json!({
        "FirstName": {"id": 1}, "ScriptSpawn": "nw_spawn", "Conversation": "nw_growl", "Comment": "nw_unused",
        "ItemList": [{"InventoryRes": "nw_fang"}],
    });
    let files = [
        ("x0_outer.nss", "#include \"X0_Inner\"\n".into()),
        ("x0_inner.nss", "const int TEXT = 6;\n".into()),
        ("nw_wolf.utc", gff(&wolf)),
        ("nw_spawn.nss", says("spawned")),
        ("nw_fang.uti", gff(&json!({"LocalizedName": {"id": 2}, "BaseItem": 24}))),
        ("nw_growl.dlg", gff(&json!({"EndConversation": "nw_walk_off"}))),
        ("nw_walk_off.nss", says("gone")),
        ("nw_gem07.uti", gff(&json!({"Tag": "Gem", "BaseItem": 77}))),
        ("hen_familiar.2da", table("nw_fm_bat")),
        ("nw_fm_bat01.utc", gff(&json!({"Tag": "Bat"}))),
        ("spells.2da", table("nw_s0_light")),
        ("nw_s0_light.nss", says("light")),
        ("tin01.set", "[TILES]\nCount=0\n".into()),
        ("tin02.set", "[TILES]\nCount=0\n".into()),
        ("rat.utc", gff(&json!({"ScriptSpawn": "nw_unused"}))),
        (
            "nw_unused.utc",
            gff(&json!({"Tag": "Unused", "FirstName": {"id": 987}, "ScriptSpawn": "nw_unused"})),
        ),
        ("nw_unused.nss", says("unused")),
        ("nw_wolf.mdl", "a model".into()),
    ];
    install(&folder, "game", &files);
    let mut texts = vec![""; 988];
    (texts[1], texts[2], texts[6], texts[987]) = ("Wolf", "Fang", "Six", "Far");
    folder.write("game/lang/en/data/dialog.tlk", tlk(&texts));
    folder
}

#[test]
fn the_archive_has_what_a_module_reaches_and_gives_the_installs_results() {
    let folder = module_and_install();
    let counts = "5 scripts, 2 tables, 4 blueprints, 1 dialogue, 3 texts, 1 tileset.";
    let run =
        folder.nwhost("stock keep --game game -o ci/stock.hak --list").expect(0, &[counts, "not publish"]);
    let copied = "dialog.tlk hen_familiar.2da nw_fang.uti nw_fm_bat01.utc nw_gem07.uti nw_growl.dlg nw_s0_light.nss \
        nw_spawn.nss nw_walk_off.nss nw_wolf.utc spells.2da tin01.set x0_inner.nss x0_outer.nss";
    assert_eq!(run.text().lines().collect::<Vec<_>>().join(" "), copied);

    folder.write("keep/typo.nss", r#"void main() { ExecuteScript("nw_unusde"); }"#);
    let [installed, archived] = ["--game game", "-I ci/stock.hak"].map(|place| {
        let check = folder.nwhost(&format!("check keep {place}"));
        (printed(&folder, &format!("keep --players 0 {place}"), &[]), check.text(), check.code)
    });
    assert_eq!(installed, archived);
    assert_eq!(archived.0, "Wolf,Fang,Six\nGem\nlight\nnw_unused,\nWolf stepped in\nspawned\n");
    assert!(archived.1.contains("did you mean `nw_unused`"), "{}", archived.1);
}

#[test]
fn a_file_that_the_search_missed_is_an_error_until_it_is_added() {
    let folder = module_and_install();
    let computed = r#"void main()
        { PrintString(GetName(CreateObject(OBJECT_TYPE_CREATURE, "nw_un" + "used", GetStartingLocation()))); }"#;
    folder.write("keep/on_load.nss", computed);
    folder.nwhost("stock keep --game game -o stock.hak").expect(0, &[]);
    let advice = "the game has nw_unused.utc, but stock.hak lacks it; run `nwhost stock` again";
    folder.nwhost("run keep --for 1s -I stock.hak").expect(1, &[advice]);

    // The old archive is on the search path, and must not hide the install.
    folder.write("keep/module.toml", "include = ['../stock.hak']");
    folder.nwhost("stock keep --game game -o stock.hak --add NW_UN*.utc").expect(0, &[]);
    assert_eq!(printed(&folder, "keep --players 0", &[]), "Far\nFar stepped in\nunused\n");
}

#[test]
fn bytecode_and_manifests_name_resources_too() {
    let folder = module_and_install();
    folder.write("source/a.nss", r#"void main() { ExecuteScript("nw_walk_off"); GetStringByStrRef(987); }"#);
    folder.nwhost("build source -o town").expect(0, &[]);
    folder.write("town/module.toml", "events = { load = 'nw_unused' }\n[[area]]\ntag = 'A'");
    let run = folder.nwhost("stock town --game game -o stock.hak --list").expect(0, &["4 texts"]);
    run.prints(&["nw_walk_off.nss", "nw_unused.nss"]);
}

#[test]
fn the_same_project_gives_the_same_bytes_and_no_other_file_is_harmed() {
    let folder = module_and_install();
    let bytes = |name: &str| fs::read(folder.path().join(name)).unwrap();
    folder.nwhost("stock keep --game game -o a.hak").expect(0, &[]);
    folder.nwhost("stock ./keep/ --game ./game -o b.hak").expect(0, &[]);
    assert_eq!(bytes("a.hak"), bytes("b.hak"));

    folder.write("own.hak", erf("HAK V1.0", &[]));
    for (arguments, cause) in [
        ("-o a.hak", "name the install to copy from with --game"),
        ("--game keep -o a.hak", "keep is not a game install"),
        ("--game game -o own.hak", "own.hak is no archive of `nwhost stock`"),
        ("--game game -o keep/on_load.nss", "does not end in .hak"),
        ("--game game -o a.hak --add nw_wolf.uti", "the install has nothing that matches `nw_wolf.uti`"),
        ("--game game -o a.hak --add a*b", "expected a name such as"),
    ] {
        folder.nwhost(&format!("stock keep {arguments}")).expect(2, &[cause]);
    }
    folder.write("game/data/base.bif", "BIFF");
    folder.nwhost("stock keep --game game -o a.hak").expect(2, &["base.bif"]);
    assert_eq!(bytes("a.hak"), bytes("b.hak"));
}

#[test]
fn what_cannot_be_followed_or_copied_gets_a_warning() {
    let folder = module_and_install();
    unpack(&folder, &module(gff, json!({"Mod_HakList": [{"Mod_Hak": "rules"}]}))[..1], |it| {
        format!("keep/{it}")
    });
    folder.write("game/data/hk/rules.hak", erf("HAK V1.0", &[("own.2da", table("nw_unused"))]));
    folder.write("game/ovr/nw_wolf.utc", "UTC");
    let warnings = ["CI needs these too", "rules.hak", "nw_wolf.utc", "what it names was not copied"];
    folder.nwhost("stock keep --game game -o a.hak --list").expect(0, &warnings).prints(&["nw_unused.nss"]);
}

#[test]
fn a_test_can_be_made_to_fail_for_a_missing_resource() {
    let tests = r#"#include "nwtest"
        void test_ambush() { TestJoin("Ada"); TestWait(10.0); }
        void test_others() { ExecuteScript("it_wand"); Get2DAString("prices", "A", 0); GetStringByStrRef(5); }
        void test_plain() { TestEqualInt(1 + 1, 2); }"#;
    let folder = Scratch::new(&[("tests/test_cave.nss", tests)]);
    let corners = [[-2.0, -2.0], [2.0, -2.0], [0.0, 3.0]].map(|[x, y]| json!({"X": x, "Y": y}));
    let ambush = json!({
        "XPosition": 30.0, "YPosition": 30.0, "Geometry": corners, "Active": 1, "Faction": 1, "MaxCreatures": 1,
        "RecCreatures": 1, "CreatureList": [{"ResRef": "nw_wolf", "CR": 1.0}],
    });
    unpack(&folder, &module(gff, json!({"Mod_OnModLoad": ""}))[..2], str::to_owned);
    folder.write("yard.git", gff(&json!({"Encounter List": [ambush]})));
    let test = |settings: &str| {
        folder.write("module.toml", settings);
        folder.nwhost("test")
    };
    test("").expect(0, &[]).prints(&["3 passed"]);
    test("fail_on_missing = true").expect(1, &[]).prints(&[
        "missing resources: blueprint `nw_wolf`\n",
        "missing resources: script `it_wand`, 2DA table `prices`, text `5`\n",
        "1 passed, 2 failed",
    ]);
    test("fail_on_missing = true\nmay_be_missing = ['*.nss', 'PRICES', '*.tlk', 'nw_wolf.2da']")
        .expect(1, &[])
        .prints(&["test_ambush ... FAILED", "2 passed, 1 failed"]);
    folder.write("yard.are", gff(&json!({"Width": 4, "Height": 4, "Tileset": "tin01"})));
    test("fail_on_missing = true").expect(1, &[]).prints(&["tileset `tin01`"]);
    test("may_be_missing = ['a*b']").expect(2, &["expected a name such as"]);
}

#[test]
fn the_search_starts_from_every_table_that_a_rule_names() {
    let lookups =
        r#"(?:tables|self)\s*\.(?:table|rules?|optional_rule|rule_text|linked_table|row_name|int|text)"#;
    let lookup = Regex::new(&format!(r#"{lookups}\(\s*"([a-z0-9_]+)""#)).unwrap();
    let files =
        ["world", "stdlib", "host", "testing"].map(|name| WalkDir::new(repository().join(name).join("src")));
    let sources =
        files.into_iter().flatten().filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
    let mut named: Vec<String> = sources
        .flat_map(|text| lookup.captures_iter(&text).map(|it| it[1].into()).collect::<Vec<_>>())
        .collect();
    assert!(named.iter().any(|name| name == "spells"));
    named.retain(|name| !RULE_RESOURCES.contains(&name.as_str()));
    assert!(named.is_empty(), "add {named:?} to RULE_RESOURCES");
}
