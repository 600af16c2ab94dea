//! Restarts, the vault in a data folder, and going on to another module.

use std::fs;

use nwhost_formats::{Field, Gff};
use nwhost_types::CodePage;
use serde_json::json;

use crate::fixtures::{erf, gff, gff_json};
use crate::support::{Run, Scratch, repository, tests_pass, typing};

const FILE: &str = "d/servervault/QWERTYUI/ada.bic";

/// A module whose player gains a coin and a row at each visit.
fn world() -> Scratch {
    let enter = r#"void main()
        {
            object oPC = GetEnteringObject();
            GiveGoldToCreature(oPC, 1);
            SqlStep(SqlPrepareQueryObject(oPC, "CREATE TABLE IF NOT EXISTS t (x)"));
            sqlquery q = SqlPrepareQueryObject(oPC, "INSERT INTO t VALUES (0) RETURNING rowid");
            PrintString("gold " + IntToString(GetGold(oPC)) + ", row " + IntToString(SqlStep(q) * SqlGetInt(q, 0)));
        }"#;
    let manifest = "events = { client_enter = 'enter' }\n[[player]]\nname = 'Ada'\ncd_key = 'QWERTYUI'\n[[area]]\ntag = 'A'";
    Scratch::new(&[("module.toml", manifest), ("enter.nss", enter)])
}

fn visit(folder: &Scratch) -> Run {
    folder.nwhost("run --for 1s --data d")
}

#[test]
fn a_test_restarts_its_server_and_changes_its_module() {
    let keep = repository().join("tests/stored_data/restarts/keep");
    tests_pass(&keep, &[]).unwrap();
    tests_pass(&keep, &["--optimise", "always", "-j", "1"]).unwrap();
}

#[test]
fn a_character_outlasts_the_run_in_a_file_that_holds_its_database() {
    let folder = world();
    visit(&folder).expect(0, &[]).prints(&["gold 1, row 1"]);
    visit(&folder).expect(0, &[]).prints(&["gold 2, row 2"]);
    let file = Gff::parse(&fs::read(folder.path().join(FILE)).unwrap(), &[], CodePage::default()).unwrap();
    assert_eq!((&*file.kind, file.root.int("IsPC"), file.root.int("Gold")), (&b"BIC "[..], Some(1), Some(2)));
    assert_eq!(file.root.text("ScriptHeartbeat"), Some(&"default".into()));
    assert_eq!(folder.names("d/servervault/QWERTYUI"), ["ada.bic"]);
    fs::remove_dir_all(folder.path().join("d/players")).unwrap();
    visit(&folder).expect(0, &[]).prints(&["gold 3, row 3"]);
}

#[test]
fn a_servers_character_is_found_by_its_name_and_keeps_its_other_fields() {
    let folder = world();
    let name = json!({"type": "cexolocstring", "value": {"0": "Ada"}});
    let fields = json!({"__data_type": "BIC ", "FirstName": name,
        "Gold": {"type": "dword", "value": 40}, "QuickBarMark": {"type": "int", "value": 9}});
    let path = "d/servervault/QWERTYUI/Heroine2.BIC";
    folder.write(
        path,
        Gff::parse(fields.to_string().as_bytes(), &[], CodePage::default()).unwrap().to_binary(),
    );
    visit(&folder).expect(0, &[]).prints(&["gold 41, row 1"]);
    let file = Gff::parse(&fs::read(folder.path().join(path)).unwrap(), &[], CodePage::default()).unwrap();
    assert_eq!((file.root.int("Gold"), file.root.field("QuickBarMark")), (Some(41), Some(&Field::Int(9))));
}

#[test]
fn a_damaged_character_is_reported_and_left_as_it_is() {
    let folder = world();
    visit(&folder).expect(0, &[]);
    let whole = fs::read(folder.path().join(FILE)).unwrap();
    let [item, unknown] = [b"UTI ", b"GFF "].map(|kind| [kind, &whole[4..]].concat());
    let nameless = br#"{"__data_type": "BIC "}"#;
    for damaged in [&whole[..whole.len() / 2], b"", &item, &unknown, nameless] {
        folder.write(FILE, damaged);
        let run = visit(&folder).expect(1, &["ada.bic", "Ada cannot join until it is mended or moved"]);
        assert!(!run.text().contains("gold"));
        assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), damaged);
    }
    folder.write(FILE, whole);
    visit(&folder).expect(0, &[]).prints(&["gold 2, row 2"]);
}

/// A limit on the size of files stands in for the disk.
#[cfg(unix)]
#[test]
fn a_save_that_is_cut_short_leaves_the_older_file() {
    let folder = world();
    folder.write("enter.nss", "void main() { GiveGoldToCreature(GetEnteringObject(), 1); }");
    visit(&folder).expect(0, &[]);
    let before = fs::read(folder.path().join(FILE)).unwrap();
    let mut shell = std::process::Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" run --for 1s --data d --no-game";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nwhost")]);
    Run::of(shell.current_dir(folder.path())).expect(1, &["cannot write", "ada.bic"]);
    assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), before);
    assert_eq!(folder.names("d/servervault/QWERTYUI"), ["ada.bic"]);
}

#[test]
fn a_deleted_character_leaves_a_backup_and_no_database() {
    let folder = world();
    let delete = r#"NWNXPushString(""); NWNXPushInt(TRUE); NWNXPushObject(oPC);
        NWNXCall("NWNX_Administration", "DeletePlayerCharacter");"#;
    for _ in 0..2 {
        let input = delete.replace('\n', " ");
        typing(folder.path(), ["play", "--data", "d"], input).expect(0, &[]).prints(&["gold 1, row 1"]);
    }
    assert_eq!(folder.names("d/servervault/QWERTYUI"), ["ada.bic.deleted0", "ada.bic.deleted1"]);
}

#[test]
fn play_keeps_its_data_through_a_reboot_a_restart_and_its_end() {
    let folder = world();
    let run = typing(folder.path(), ["play", "--data", "d"], "reboot\nrestart\n").expect(0, &[]);
    run.prints(&["gold 1, row 1", "gold 2, row 2", "gold 3, row 3"]);
    visit(&folder).expect(0, &[]).prints(&["gold 4, row 4"]);
    typing(folder.path(), ["play"], "reboot\nrecord\n")
        .expect(0, &[])
        .prints(&["gold 2, row 2", "It passes"]);
}

#[test]
fn a_module_is_found_as_an_archive_and_a_damaged_one_is_reported() {
    let info =
        |area: &str, enter: &str| json!({"Mod_Area_list": [{"Area_Name": area}], "Mod_OnClientEntr": enter});
    let area = json!({"Width": 2, "Height": 2});
    let folder = Scratch::new(&[
        ("one/module.toml", "events = { client_enter = 'go' }\n[[area]]\ntag = 'A'"),
        ("one/go.nss", r#"void main() { StartNewModule("two"); }"#),
    ]);
    let hello = br#"void main() { PrintString("in two"); }"#.to_vec();
    let files = [("module.ifo", gff(&info("b", "hello"))), ("b.are", gff(&area)), ("hello.nss", hello)];
    folder.write("Two.mod", erf("MOD V1.0", &files));
    folder.nwhost("run one --for 1s").expect(0, &[]).prints(&["is loaded anew: two", "in two"]);
    folder.write("Two.mod", "MOD V1.0");
    folder.nwhost("run one --for 1s").expect(1, &["cannot start the module `two`"]);
}

#[test]
fn a_module_that_starts_itself_without_end_is_stopped() {
    let folder = Scratch::new(&[
        ("one/module.toml", "events = { client_enter = 'go' }\n[[area]]\ntag = 'A'"),
        ("one/go.nss", r#"void main() { StartNewModule("one"); }"#),
    ]);
    folder.nwhost("run one").expect(1, &["in one instant, so time cannot pass"]);
}

#[test]
fn a_nasher_project_goes_from_one_target_to_another_and_back() {
    let config = "[target]\nname = 'a'\nfile = 'One.mod'\ninclude = 'a/*'\n[target]\nname = 'b'\nfile = 'Two.mod'\ninclude = 'b/*'";
    let folder = Scratch::new(&[("nasher.cfg", &config.replace('\'', "\""))]);
    for (target, next) in [("a", "two"), ("b", "one")] {
        let info = json!({"Mod_Area_list": [{"Area_Name": "yard"}], "Mod_OnClientEntr": "go"});
        folder.write(&format!("{target}/module.ifo.json"), gff_json(&info));
        folder.write(&format!("{target}/yard.are.json"), gff_json(&json!({"Width": 2, "Height": 2})));
        let go = format!(
            r#"void main() {{ PrintString("{target}"); DelayCommand(1.0, StartNewModule("{next}")); }}"#
        );
        folder.write(&format!("{target}/go.nss"), go);
    }
    let run = folder.nwhost("run --for 2s --replay r.html").expect(0, &[]);
    run.prints(&[
        r#"00.000  module prints "a""#,
        r#"01.000  module prints "b""#,
        r#"02.000  module prints "a""#,
    ]);
}
