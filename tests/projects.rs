//! Modules in the game's formats, and installs. Each is built here from a few small files.

use std::fs;
use std::io::{Cursor, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fixtures::{Files, erf, gff, gff_json, key_and_bif, tlk};
use crate::support::{Scratch, command, repository};

const ON_LOAD: &str = r#"void main()
{
    object oGuard = GetObjectByTag("Guard"), oChest = GetObjectByTag("Chest"), oYard = GetArea(oGuard);
    PrintString(GetName(GetModule()) + " " + IntToString(GetTimeHour()) + " " + GetLocalString(GetModule(), "Motto"));
    PrintString(GetName(oYard) + " " + IntToString(GetIsAreaInterior(oYard)) + " " + IntToString(GetLocalInt(oYard, "Level")));
    PrintString(GetName(oGuard) + FloatToString(GetPosition(oGuard).x, 4, 0) + FloatToString(GetFacing(oGuard), 4, 0));
    PrintString(GetTag(GetItemInSlot(INVENTORY_SLOT_RIGHTHAND, oGuard)) + " " + GetTag(GetFirstItemInInventory(oChest)));
    PrintString(IntToString(GetLocked(oChest)) + FloatToString(GetFacing(oChest), 4, 0));
    object oRat = CreateObject(OBJECT_TYPE_CREATURE, "RAT", GetLocation(oGuard));
    PrintString(GetName(oRat) + " " + GetName(GetFirstItemInInventory(oRat)) + " " + IntToString(GetReputation(oRat, oGuard)));
}"#;

const LOG: &str = r#"Keep 9 Grüße
Yard 1 3
Ada Grey  12  90
Sword Coin
1 180
Rat Rat tail 7
Player stepped in
"#;

fn text(text: &str) -> Value {
    json!({"0": text})
}

fn header() -> Value {
    json!({
        "Mod_Name": text("Keep"), "Mod_StartHour": 9, "Mod_OnModLoad": "on_load", "Mod_Area_list": [{"Area_Name": "Yard"}],
        "Mod_Entry_Area": "yard", "Mod_Entry_X": 30.0, "Mod_Entry_Y": 30.0,
        "VarTable": [{"Name": "Motto", "Type": 3, "Value": "Grüße"}],
    })
}

/// A small module's files, with some more fields in its header.
fn module(write: fn(&Value) -> Vec<u8>, more: Value) -> Vec<(&'static str, Vec<u8>)> {
    let mut header = header();
    header.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let corners = [[-2.0, -2.0], [2.0, -2.0], [0.0, 3.0]].map(|[x, y]| json!({"PointX": x, "PointY": y}));
    let contents = json!({
        "VarTable": [{"Name": "Level", "Type": 1, "Value": 3}],
        "Creature List": [{
            "Tag": "Guard", "FirstName": text("Ada"), "LastName": text("Grey"), "FactionID": 4,
            "XPosition": 12.0, "YPosition": 5.0, "XOrientation": 0.0, "YOrientation": 1.0,
            "Equip_ItemList": [{"__struct_id": 16, "Tag": "Sword", "BaseItem": 1}],
        }],
        "Placeable List": [{
            "Tag": "Chest", "X": 3.0, "Y": 3.0, "Bearing": 1.57, "Locked": 1, "HasInventory": 1,
            "ItemList": [{"Tag": "Coin", "BaseItem": 77}],
        }],
        "TriggerList": [{"Tag": "Mat", "XPosition": 30.0, "YPosition": 30.0, "ScriptOnEnter": "on_mat", "Geometry": corners}],
    });
    let factions = json!({
        "FactionList": (["PC", "Hostile", "Commoner", "Merchant", "Defender", "Vermin"].map(|name| json!({"FactionName": name}))),
        "RepList": [{"FactionID1": 4, "FactionID2": 5, "FactionRep": 7}],
    });
    let rat = json!({"FirstName": text("Rat"), "FactionID": 5, "ItemList": [{"InventoryRes": "rat"}]});
    vec![
        ("module.ifo", write(&header)),
        (
            "yard.are",
            write(&json!({"Tag": "Yard", "Name": text("Yard"), "Width": 4, "Height": 4, "Flags": 1})),
        ),
        ("yard.git", write(&contents)),
        ("repute.fac", write(&factions)),
        ("rat.utc", write(&rat)),
        ("rat.uti", write(&json!({"LocalizedName": text("Rat tail"), "BaseItem": 24}))),
        ("on_load.nss", ON_LOAD.into()),
        (
            "on_mat.nss",
            r#"void main() { PrintString(GetName(GetEnteringObject()) + " stepped in"); }"#.into(),
        ),
    ]
}

/// The module in one archive, with a load script that prints an expression.
fn printing(signature: &str, header: Value, expression: &str) -> Vec<u8> {
    let mut files = module(gff, header);
    files.retain(|file| !file.0.ends_with(".nss"));
    files.push(("on_load.nss", format!("void main() {{ PrintString({expression}); }}").into()));
    erf(signature, &files)
}

fn unpack(folder: &Scratch, files: &Files, path: impl Fn(&str) -> String) {
    files.iter().for_each(|(name, bytes)| folder.write(&path(name), bytes));
}

fn nasher_project(config: &str) -> Scratch {
    let folder = Scratch::new(&[("nasher.cfg", config)]);
    let path = |name: &str| {
        format!("src/{}/{name}{}", &name[name.len() - 3..], if name.ends_with("nss") { "" } else { ".json" })
    };
    unpack(&folder, &module(gff_json, json!({})), path);
    folder
}

const CONFIG: &str =
    "[package]\n[package.sources]\ninclude = \"src/**/*.{nss,json}\"\n[target]\nname = \"demo\"\n";

fn table(cell: &str) -> Vec<u8> {
    format!("2DA V2.0\n\n  From\n0 {cell}\n").into()
}

/// What a run's scripts printed.
#[track_caller]
fn printed(folder: &Scratch, arguments: &str, stderr: &[&str]) -> String {
    let run = folder.nwhost(&format!("run --for 1s --only print {arguments}")).expect(0, stderr);
    run.text().lines().map(|line| format!("{}\n", line.split('"').nth(1).unwrap_or(line))).collect()
}

#[test]
fn each_layout_runs_checks_and_tests_alike() {
    let binary = module(gff, json!({}));
    let with = |fill: &dyn Fn(&Scratch)| {
        let folder = Scratch::new(&[]);
        fill(&folder);
        folder
    };
    let folders = [
        nasher_project(CONFIG),
        with(&|folder| unpack(folder, &binary, str::to_owned)),
        with(&|folder| {
            unpack(folder, &binary, |name| format!("{}/{}", &name[name.len() - 3..], name.to_uppercase()))
        }),
        with(&|folder| folder.write("Keep.MOD", erf("MOD V1.0", &binary))),
        with(&|folder| folder.write("modules/keep.mod", erf("MOD E1.0", &binary))),
        with(&|folder| folder.write("keep.mod", erf("MOD V1.1", &binary))),
    ];
    for folder in folders {
        let test = r#"#include "nwtest"
            void test_guard() { TestEqualString(GetName(GetObjectByTag("Guard")), "Ada Grey"); }"#;
        folder.write("tests/test_keep.nss", test);
        assert_eq!(printed(&folder, "", &[]), LOG);
        assert_eq!(folder.nwhost("check").expect(0, &[]).text(), "Checked 3 files: 0 errors, 0 warnings.\n");
        for path in ["", "tests/test_keep.nss"] {
            assert!(folder.nwhost(&format!("test {path}")).expect(0, &[]).text().contains("1 passed"));
        }
    }
}

#[test]
fn a_module_shows_its_dialect() {
    let folder = Scratch::new(&[]);
    let only_in_nwn2 = r#"GetFirstName(GetObjectByTag("Guard"))"#;
    folder.write("a.mod", printing("MOD V1.1", json!({}), only_in_nwn2));
    folder.write("b.mod", printing("MOD V1.0", json!({"Mod_OnPCLoaded": ""}), only_in_nwn2));
    assert_eq!(printed(&folder, "a.mod", &[]) + &printed(&folder, "b.mod", &[]), "Ada\nAda\n");
    assert!(folder.nwhost("check a.mod --dialect ee").expect(1, &[]).text().contains("on_load.nss:1"));
    folder.nwhost("run").expect(2, &["holds several modules", "a.mod", "b.mod"]);
}

#[test]
fn scripts_beside_a_module_are_checked_and_the_module_is_run() {
    let folder = Scratch::new(&[("library.nss", "int Broken() { return; }")]);
    folder.write("demo.mod", printing("MOD V1.0", json!({}), "\"demo\""));
    folder.write("examples/small.mod", printing("MOD V1.0", json!({}), "\"small\""));
    assert_eq!(printed(&folder, "", &[]), "demo\n");
    assert!(folder.nwhost("check").expect(1, &[]).text().contains("library.nss"));
    folder.write("library.erf", erf("ERF V1.0", &[("a.nss", "void main() {}".into())]));
    folder.nwhost("check library.erf").expect(0, &[]);
    folder.nwhost("run library.erf").expect(2, &["nothing to run"]);
}

#[test]
fn a_target_chooses_the_files_and_may_build_a_hak() {
    let folder = nasher_project(&format!(
        "{CONFIG}[target]\nname = \"live\"\n[target.sources]\ninclude = \"src/**/*.json\"\ninclude = \"live/*\"\n\
         include = \"lib/absent/*\"\ninclude = \"nwnx/core/*\"\nexclude = \"nwnx/**\"\n\
         filter = \"inc_*\"\nskipCompile = \"template.nss\"\n\
         [target]\nname = \"rules\"\nfile = \"keep_rules.hak\"\n[target.sources]\ninclude = \"rules\"\n"
    ));
    unpack(&folder, &module(gff_json, json!({"Mod_HakList": [{"Mod_Hak": "keep_rules"}]}))[..1], |_| {
        "src/ifo/module.ifo.json".into()
    });
    folder.write("rules/rules.2da", table("hak"));
    folder.write("live/on_load.nss", r#"void main() { PrintString(Get2DAString("rules", "From", 0)); }"#);
    folder.write("live/template.nss", "void main() { FillIn(); }");
    folder.write("live/inc_unused.nss", "void Borrowed() { Elsewhere(); }");

    assert_eq!(printed(&folder, "", &[]), LOG);
    assert_eq!(printed(&folder, "--target live", &["includes `lib/absent/"]), "hak\n");
    assert!(!folder.nwhost("check --target live").stderr.contains("nwnx"));
    assert!(folder.nwhost("check --target live").expect(0, &[]).text().starts_with("Checked 1 file:"));
    folder.write("module.toml", "target = \"live\"");
    assert_eq!(printed(&folder, "", &[]), "hak\n");
    folder
        .nwhost("run --target lvie")
        .expect(2, &["nasher.cfg: it has no target `lvie`; its targets are: demo, live"]);
    folder.write("empty/nasher.cfg", "");
    folder.nwhost("run empty").expect(2, &["nasher.cfg has no `include`"]);
    folder.nwhost("run live/on_load.nss --target live").expect(2, &["only a nasher project has targets"]);
}

#[test]
fn a_manifest_beside_a_module_holds_only_settings() {
    let folder = nasher_project(CONFIG);
    let test = r#"#include "nwtest"
        void test_wall()
        {
            object oPC = TestJoin("Bo"), oGuard = GetObjectByTag("Guard");
            TestEqualString(GetName(GetFirstItemInInventory(oPC)), "Rat tail");
            AssignCommand(oPC, ActionMoveToObject(oGuard));
            TestWait(60.0);
            TestAssert(GetDistanceBetween(oPC, oGuard) > 10.0, "the wall is in the way");
        }"#;
    folder.write("tests/test_wall.nss", test);
    let player = "[[player]]\nname = \"Bo\"\ninventory = [\"rat\"]\n";
    folder.write("module.toml", player);
    assert!(folder.nwhost("test").expect(1, &[]).text().contains("the wall is in the way"));
    folder.write("module.toml", format!("{player}[walls]\nyard = [[[0, 20], [40, 20]]]"));
    folder.nwhost("test").expect(0, &[]);

    folder.write("module.toml", "name = \"Other\"\n[walls]\nyrad = []");
    folder
        .nwhost("run")
        .expect(2, &["`name` does not belong here", "unknown area `yrad`; did you mean `yard`?"]);
}

/// An install of the Enhanced Edition in a folder.
fn install(folder: &Scratch, at: &str, files: &Files) {
    let (key, bif) = key_and_bif("V1", "data\\Base.bif", files);
    folder.write(&format!("{at}/data/nwn_base.key"), key);
    folder.write(&format!("{at}/data/base.bif"), bif);
    folder.write(&format!("{at}/lang/en/data/dialog.tlk"), tlk(&["", "Stock text"]));
}

#[test]
fn each_place_hides_those_after_it() {
    let folder = Scratch::new(&[]);
    let cells = ('a'..='g').map(|name| format!(r#"Get2DAString("{name}", "From", 0)"#));
    let names = ["a.2da", "b.2da", "c.2da", "d.2da", "e.2da", "f.2da", "g.2da"];
    let first =
        |count: usize, cell| names[..count].iter().map(|&name| (name, table(cell))).collect::<Vec<_>>();
    let mut files = module(gff, json!({"Mod_HakList": [{"Mod_Hak": "top"}, {"Mod_Hak": "Low"}]}));
    files.retain(|file| !file.0.ends_with(".nss"));
    let script =
        format!("void main() {{ PrintString({}); }}", cells.collect::<Vec<_>>().join(r#" + " " + "#));
    files.extend(first(3, "module").into_iter().chain([("on_load.nss", script.into())]));
    folder.write("server/modules/keep.mod", erf("MOD V1.0", &files));
    folder.write("server/hak/TOP.HAK", erf("HAK V1.0", &first(1, "top")));
    folder.write("user/hak/low.hak", erf("HAK V1.0", &first(2, "low")));
    folder.write("extra.erf", erf("ERF V1.0", &first(4, "included")));
    unpack(&folder, &first(5, "override"), |name| format!("user/override/{name}"));
    install(&folder, "game", &first(7, "base"));
    let (key, bif) = key_and_bif("E1", "data\\ovr.bif", &first(6, "retail"));
    unpack(&folder, &[("nwn_retail.key", key), ("ovr.bif", bif)], |name| format!("game/data/{name}"));

    let all = printed(&folder, "server/modules/keep.mod -I extra.erf --game game --user-dir user", &[]);
    assert_eq!(all, "top low module included override retail base\n");
    let warnings = ["warning: haks not found: Low;", "2DA tables not found: d, e, f, g."];
    assert_eq!(printed(&folder, "server/modules/keep.mod", &warnings), "top module module    \n");
}

#[test]
fn names_come_from_the_talk_tables_or_else_from_tags() {
    let folder = Scratch::new(&[]);
    let rat = r#"GetName(CreateObject(OBJECT_TYPE_CREATURE, "nw_rat", GetStartingLocation()))"#;
    let expression = format!(
        r#"{rat} + "," + GetStringByStrRef(0x1000000) + "," + GetStringByStrRef(0x1000000, GENDER_FEMALE)"#
    );
    folder.write("keep.mod", printing("MOD V1.0", json!({"Mod_CustomTlk": "keep"}), &expression));
    let stock = [("nw_rat.utc", gff(&json!({"Tag": "NW_RAT", "FirstName": {"id": 1}})))];
    let absent = [
        "talk table not found: keep",
        "Blueprints not found: nw_rat.",
        "Talk table texts not found: 16777216.",
    ];
    assert_eq!(printed(&folder, "", &absent), ",,\n");
    unpack(&folder, &stock, |name| format!("stock/{name}"));
    folder.write("tlk/keep.tlk", tlk(&["Sir"]));
    assert_eq!(printed(&folder, "-I stock", &[]), "NW_RAT,Sir,Sir\n");
    install(&folder, "game", &stock);
    folder.write("tlk/keepf.tlk", tlk(&["Madam"]));
    assert_eq!(printed(&folder, "--game game", &[]), "Stock text,Sir,Madam\n");
}

#[test]
fn an_install_is_found_except_for_tests_and_golden_logs() {
    let folder = Scratch::new(&[
        ("project/a.nss", "#include \"x0_stock\"\nvoid main() { Stock(); }"),
        ("project/test_a.nss", "#include \"x0_stock\"\nvoid test_a() { Stock(); }"),
    ]);
    install(&folder, "library/00785", &[("x0_stock.nss", "void Stock() {}".into())]);
    let passes = |arguments: &str| {
        let mut command = command(folder.path());
        command.args(arguments.split(' ')).env("NWN_ROOT", "library/00785").output().unwrap().status.success()
    };
    assert!(
        passes("check project") && passes("run project/a.nss") && passes("test project --game library/00785")
    );
    assert!(
        !passes("test project")
            && !passes("run project/a.nss --golden a.log --accept")
            && !passes("check project --no-game")
    );

    folder.nwhost("check project").expect(1, &[]);
    for settings in [".config", "Library/Application Support", "AppData/Roaming"] {
        folder.write(&format!("{settings}/Beamdog Client/settings.json"), r#"{"folders": ["library"]}"#);
    }
    folder.nwhost("check project").expect(0, &[]);
    folder.nwhost("check project --game project").expect(2, &["project is not a game install"]);
}

#[test]
fn the_second_game_has_zip_files_and_campaigns() {
    let folder = Scratch::new(&[]);
    for (name, cell) in [("2DA.zip", "base"), ("2da_X1.zip", "expansion")] {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("2DA/Stock.2DA", SimpleFileOptions::default()).unwrap();
        zip.write_all(&table(cell)).unwrap();
        folder.write(&format!("game/Data/{name}"), zip.finish().unwrap().into_inner());
    }
    let id = json!({"type": "void", "value64": "AQI="});
    let mut header: Value = serde_json::from_slice(&gff_json(&header())).unwrap();
    header["Campaign_ID"] = id.clone();
    unpack(&folder, &module(gff, json!({}))[1..4], |name| format!("Modules/Keep/{name}"));
    folder.write("Modules/Keep/MODULE.IFO", header.to_string());
    let script = r#"void main() { PrintString(Get2DAString("own", "From", 0) + " " + Get2DAString("stock", "From", 0)); }"#;
    folder.write("Modules/Keep/on_load.NSS", script);
    assert_eq!(printed(&folder, "Modules/Keep", &["campaign was not found"]), " \n");
    folder.write("Campaigns/Saga/campaign.cam", json!({"GUID": id}).to_string());
    folder.write("Campaigns/Saga/own.2da", table("campaign"));
    folder.write("broken/Data/2DA.zip", "PK");
    folder.nwhost("run Modules/Keep --game broken").expect(2, &["2DA.zip: invalid Zip archive"]);
    assert_eq!(printed(&folder, "Modules/Keep --game game", &[]), "campaign expansion\n");
}

#[test]
fn an_absent_include_is_reported_once_with_what_it_blocks() {
    let blocked = |name| format!("#include \"{name}\"\nvoid main() {{ Stock(); }}");
    let folder = Scratch::new(&[
        ("a.nss", &blocked("x0_i0_stock")),
        ("b.nss", &blocked("X0_I0_STOCK")),
        ("c.nss", &blocked("inc_own")),
        ("inc_own.nss", "#include \"x0_i0_stock\""),
        ("all.nss", r#"void main() { ExecuteScript("a"); ExecuteScript("b"); ExecuteScript("c"); }"#),
    ]);
    let report = folder.nwhost("check").expect(1, &[]).text();
    assert!(
        ["this blocks 3 scripts", "`--game`", "1 error,"].iter().all(|text| report.contains(text)),
        "{report}"
    );
    assert_eq!(folder.nwhost("check --format json").text().lines().count(), 3);
    let run = folder
        .nwhost("run all.nss")
        .expect(1, &["Includes not found: x0_i0_stock (blocks 3 scripts).", "3 errors"]);
    assert_eq!((run.stderr.matches("error[").count(), run.stderr.matches("error: ").count()), (1, 1));
}

#[test]
fn the_workflow_in_the_manual_gives_ci_the_stock_files() {
    let page = fs::read_to_string(repository().join("docs/projects.md")).unwrap();
    let steps: Vec<_> = page.lines().filter_map(|line| line.trim().strip_prefix("- run: nwhost ")).collect();
    let folder = nasher_project(CONFIG);
    let test = r#"#include "nwtest"
        #include "x0_stock"
        void test_stock() { TestEqualString(Get2DAString(STOCK, "From", 0), "stock"); }"#;
    folder.write("tests/test_stock.nss", test);
    let codes = || steps.iter().map(|step| folder.nwhost(step).code).collect::<Vec<_>>();
    assert_eq!(codes(), [Some(2); 2]);
    folder.write(".stock/nwscript/game/x0_stock.nss", r#"const string STOCK = "stock";"#);
    folder.write(".stock/2da/game/stock.2da", table("stock"));
    assert_eq!(codes(), [Some(0); 2]);
}

#[test]
fn a_damaged_file_is_named() {
    let files = module(gff, json!({}));
    // What the module starts with stops it from loading. What a script asks for is an error of the run.
    for (index, code) in [(0, 2), (1, 2), (2, 2), (3, 2), (4, 1), (5, 1)] {
        let mut files = files.clone();
        let (name, bytes) = &mut files[index];
        bytes.truncate(bytes.len() - 1);
        let message = format!("{name}: the ");
        let folder = Scratch::new(&[]);
        folder.write("keep.mod", erf("MOD V1.0", &files));
        folder.nwhost("run --for 1s").expect(code, &[&message, "would end at byte"]);
    }
    let folder = Scratch::new(&[]);
    folder.write("keep.mod", &erf("MOD V1.0", &files)[..200]);
    for command in ["run", "check", "test"] {
        folder
            .nwhost(&format!("{command} keep.mod"))
            .expect(2, &["cannot read keep.mod: the list of names would end"]);
    }
}

#[test]
fn a_file_of_another_type_is_damaged() {
    for (file, command, code) in
        [("git/yard.git", "run", 2), ("dlg/rat.dlg", "check", 1), ("utc/rat.utc", "check", 1)]
    {
        let folder = nasher_project(CONFIG);
        folder.write(&format!("src/{file}.json"), r#"{"__data_type": "UTI "}"#);
        let fault = "its header says that it is a .uti file";
        let run = folder
            .nwhost(command)
            .expect(code, if command == "run" { std::slice::from_ref(&fault) } else { &[] });
        assert!(command == "run" || run.text().contains(fault));
    }
}

#[test]
fn an_item_has_two_descriptions() {
    let folder = nasher_project(CONFIG);
    let ring = json!({"BaseItem": 52, "Identified": 0, "Description": text("Dull"), "DescIdentified": text("Royal")});
    folder.write("src/uti/ring.uti.json", gff_json(&ring));
    let script = r#"void Show(object o) { PrintString(GetDescription(o) + GetDescription(o, FALSE, FALSE)); }
        void main()
        {
            object oRing = CreateItemOnObject("ring", GetObjectByTag("Chest"));
            Show(oRing);
            SetDescription(oRing, "Plain", FALSE);
            Show(JsonToObject(ObjectToJson(oRing), GetStartingLocation()));
            PrintString(GetDescription(oRing, TRUE, FALSE));
            SetDescription(oRing, "", FALSE);
            Show(oRing);
        }"#;
    folder.write("src/nss/on_load.nss", script);
    assert_eq!(printed(&folder, "--players 0", &[]), "RoyalDull\nRoyalPlain\nDull\nRoyalDull\n");
}

#[test]
fn absent_areas_are_one_warning() {
    let folder = Scratch::new(&[]);
    let areas = ["cellar", "yard", "attic"].map(|name| json!({"Area_Name": name}));
    let mut files =
        module(gff, json!({"Mod_Area_list": areas, "Mod_Entry_Area": "attic", "Mod_OnModLoad": ""}));
    files.retain(|file| file.0 != "yard.git");
    folder.write("keep.mod", erf("MOD V1.0", &files));
    printed(
        &folder,
        "",
        &["no .are file: cellar, attic", "so they are empty: yard", "starting area `attic`"],
    );
}

/// Every number in some plain JSON.
fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_module_runs_whatever_its_numbers(
        picks in vec(select(vec![None, Some(0), Some(-1), Some(255), Some(i32::MAX), Some(i32::MIN)]), 64),
    ) {
        let mut picks = picks.into_iter().cycle();
        let mut files = module(gff_json, json!({"Mod_MinPerHour": 2, "Mod_StartYear": 1, "Mod_StartMonth": 1}));
        for (_, bytes) in files.iter_mut().filter(|file| !file.0.ends_with(".nss")) {
            let mut file: Value = serde_json::from_slice(bytes).unwrap();
            for (number, pick) in numbers(&mut file).into_iter().zip(picks.by_ref()) {
                *number = pick.map_or(number.clone(), Value::from);
            }
            *bytes = file.to_string().into();
        }
        let folder = Scratch::new(&[]);
        folder.write("keep.mod", erf("MOD V1.0", &files));
        prop_assert_eq!(folder.nwhost("run --for 1m").verify(0, &["1m of game time"]), Ok(()));
    }
}
