//! Modules in the game's formats, and installs. Each is built here from a few small files.

mod blueprints;
mod code_pages;
mod damage;
mod file_access;
mod installs;
mod layouts;
mod nasher;
mod saved_files;
mod stock;
mod subfolders;
mod tiles;

use serde_json::{Value, json};

use crate::fixtures::{Files, erf, gff, gff_json};
use crate::support::Scratch;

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

pub(crate) fn nasher_project(config: &str) -> Scratch {
    let folder = Scratch::new(&[("nasher.cfg", config)]);
    let path = |name: &str| {
        format!("src/{}/{name}{}", &name[name.len() - 3..], if name.ends_with("nss") { "" } else { ".json" })
    };
    unpack(&folder, &module(gff_json, json!({})), path);
    folder
}

pub(crate) const CONFIG: &str =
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
