//! The game's own files, haks and talk tables, and what happens without them.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{CONFIG, header, module, nasher_project, printed, printing, table, unpack};
use crate::fixtures::{Files, erf, gff, gff_json, key_and_bif, tlk};
use crate::support::{Scratch, command, repository, workflow_steps};

/// An install of the Enhanced Edition in a folder.
pub(super) fn install(folder: &Scratch, at: &str, files: &Files) {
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
fn nwn_ini_moves_the_users_folders() {
    let folder =
        Scratch::new(&[("user/nwn.ini", "[Alias]\r\nHAK=..\\Shared\r\nOVERRIDE=mine\r\nTLK=Z:\\gone\r\n")]);
    let cells = ["a", "b", "c"].map(|name| format!(r#"Get2DAString("{name}", "From", 0)"#)).join(" + ");
    let header = json!({"Mod_HakList": [{"Mod_Hak": "rules"}], "Mod_CustomTlk": "keep"});
    folder.write(
        "m/keep.mod",
        printing("MOD V1.0", header, &format!("{cells} + GetStringByStrRef(0x1000000)")),
    );
    folder
        .write("shared/rules.hak", erf("HAK V1.0", &[("a.2da", table("First")), ("A.2da", table("Second"))]));
    folder.write("user/mine/b.2da", table("Mine"));
    folder.write("user/tlk/keep.tlk", tlk(&["Text"]));
    install(&folder, "game", &[]);
    folder.write("game/ovr/c.2da", table("Shared"));
    folder.write("game/lang/en/data/ovr/c.2da", table("English"));
    assert_eq!(printed(&folder, "m/keep.mod --user-dir user --game game", &[]), "FirstMineEnglishText\n");
}

#[test]
fn nashers_options_name_the_games_folders_except_for_tests() {
    let folder = nasher_project(CONFIG);
    folder.write("tests/test_a.nss", "#include \"x0_stock\"\nvoid test_a() { Stock(); }");
    folder.write("src/nss/on_load.nss", r#"void main() { PrintString(Get2DAString("a", "From", 0)); }"#);
    install(&folder, ".game", &[("x0_stock.nss", "void Stock() {}".into())]);
    folder.write("server/override/a.2da", table("server"));
    folder.write(".nasher/user.cfg", "installDir = \"~/server\"\nnssFlags = \"-n ../../../.game\"");
    assert_eq!(printed(&folder, "--players 0", &[]), "server\n");
    folder.nwhost("check").expect(0, &[]);
    assert_ne!(folder.nwhost("test").code, Some(0));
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
    fs::remove_dir_all(folder.path().join("library")).unwrap();
    install(
        &folder,
        "GOG Games/Neverwinter Nights Enhanced Edition",
        &[("x0_stock.nss", "void Stock() {}".into())],
    );
    folder.nwhost("check project").expect(i32::from(cfg!(windows)), &[]);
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
    let page = fs::read_to_string(repository().join("docs/guide/ci.md")).unwrap();
    let steps = workflow_steps(page.split_once("## Stock files in CI").unwrap().1);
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
