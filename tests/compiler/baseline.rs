//! Taking up `check` in a project that has many warnings: baselines, and names that are allowed.

use crate::support::{Scratch, nwhost};

const CHECK: &str = "check --baseline known.txt --deny-warnings";
const DOOR: &str = "void main()\n{\n    int n;\n    n == 1;\n    ExecuteScript(\"gone\", OBJECT_SELF);\n}\n";
const MANIFEST: &str = "[[area]]\ntag = 'A'\nevents = { enter = \"lost\", exit = \"lost\" }\n";

fn accepted() -> Scratch {
    let files = [("module.toml", MANIFEST), ("src/door.nss", DOOR), ("src/gate.nss", "void main() { 7; }")];
    let folder = Scratch::new(&files);
    folder.nwhost(CHECK).expect(2, &["there is no baseline known.txt; add --accept"]);
    folder.nwhost(&format!("{CHECK} --accept")).expect(0, &["Wrote 4 warnings to known.txt"]);
    folder
}

#[test]
fn a_warning_stays_known_when_its_line_moves_or_is_formatted() {
    let folder = accepted();
    let moved = format!("// New.\n\n{}", DOOR.replace("    n == 1;", "\tn==1; // Odd."));
    folder.write("src/door.nss", moved.replace('\n', "\r\n"));
    folder.write("module.toml", MANIFEST.replace("enter = \"lost\", ", ""));
    folder.write("known.txt", format!("\u{FEFF}{}", folder.read("known.txt").replace('\n', "\r\n")));
    folder.nwhost(CHECK).expect(0, &["known.txt hides 4 warnings."]).prints(&["0 errors, 0 warnings"]);
    assert_eq!(folder.nwhost(&format!("{CHECK} --format json")).expect(0, &[]).text(), "");
    for arguments in ["check", "check door.nss"] {
        let words = arguments.split(' ').chain(["--baseline", "../known.txt", "--deny-warnings"]);
        nwhost(&folder.path().join("src"), words).expect(0, &[]);
    }
}

#[test]
fn a_new_warning_is_shown_though_it_is_like_a_known_one_or_takes_its_place() {
    let folder = accepted();
    folder.write("src/door.nss", DOOR.replace("n == 1;", "n == 1;\n    n == 1;"));
    folder.nwhost(CHECK).expect(1, &[]).prints(&["door.nss:5:5", "0 errors, 1 warning."]);
    folder.write("src/door.nss", DOOR.replace("n == 1;", "n + 2;"));
    folder.nwhost(CHECK).expect(1, &["lists 1 more that no longer occur"]).prints(&["n + 2;"]);
}

#[test]
fn a_new_fall_through_is_shown_in_a_switch_that_has_a_known_one() {
    let script = "void main() { int n; switch (n) {\ncase 1: n = 1;\ncase 2: n = 2; break;\ncase 3: n = 3; break;\ncase 4: n = 4;\n} }";
    let folder = Scratch::new(&[("module.toml", ""), ("a.nss", script)]);
    folder.nwhost(&format!("{CHECK} --accept")).expect(0, &["Wrote 1 warning"]);
    folder.write("a.nss", script.replace("3; break;", "3;"));
    folder.nwhost(CHECK).expect(1, &["hides 1 warning"]).prints(&["a.nss:4:1", "0 errors, 1 warning."]);
    folder.nwhost(&format!("{CHECK} --accept")).expect(0, &["Wrote 2 warnings"]);
    folder.nwhost(CHECK).expect(0, &[]);
}

#[test]
fn a_shared_tag_stays_known_when_fewer_objects_have_it() {
    let manifest = |count| {
        "[[area]]\ntag = 'A'\n".to_owned()
            + &"[[area.object]]\ntype = 'waypoint'\ntag = 'Post'\n".repeat(count)
    };
    let script = r#"void main() { GetObjectByTag("Post"); }"#;
    let folder = Scratch::new(&[("module.toml", &manifest(3)), ("a.nss", script)]);
    folder.nwhost(&format!("{CHECK} --all-lints --accept")).expect(0, &["Wrote 1 warning"]);
    folder.write("module.toml", manifest(2));
    folder.nwhost(&format!("{CHECK} --all-lints")).expect(0, &["hides 1 warning"]);
}

#[test]
fn a_line_is_known_by_all_of_its_strings_and_none_of_its_comments() {
    let script = r#"void main() { "http://old"; }"#;
    let folder = Scratch::new(&[("module.toml", ""), ("a.nss", script)]);
    folder.nwhost(&format!("{CHECK} --accept")).expect(0, &["Wrote 1 warning"]);
    folder.write("a.nss", script.replace('{', "{ /* Odd. */"));
    folder.nwhost(CHECK).expect(0, &["hides 1 warning"]);
    folder.write("a.nss", script.replace("old", "new"));
    folder.nwhost(CHECK).expect(1, &[]).prints(&["http://new"]);
}

#[test]
fn an_error_is_never_accepted() {
    let folder = accepted();
    folder.write("module.toml", format!("lints.unused-value = 'deny'\n{MANIFEST}"));
    folder.nwhost(&format!("{CHECK} --accept")).expect(1, &["Wrote 2 warnings"]).prints(&["2 errors"]);
}

#[test]
fn accepting_one_script_keeps_what_is_known_of_the_others() {
    let folder = accepted();
    let before = folder.read("known.txt");
    folder.write("src/gate.nss", "void main() { 8; }");
    folder.nwhost(&format!("{CHECK} --accept src/gate.nss")).expect(0, &["Wrote 4 warnings"]);
    assert_eq!(folder.read("known.txt"), before.replace("{7;}", "{8;}"));
}

#[test]
fn a_file_that_is_no_baseline_is_refused_and_kept() {
    let folder = accepted();
    folder.write("known.txt", "# Notes\nBuy milk\n");
    folder.nwhost(&format!("{CHECK} --accept")).expect(2, &["known.txt:2: this is no line of a baseline"]);
    assert_eq!(folder.read("known.txt"), "# Notes\nBuy milk\n");
    folder.nwhost("check --baseline new.nss --accept").expect(2, &["names a source file"]);
}

#[test]
fn a_project_allows_single_names() {
    let script = r#"void main() { ExecuteScript("Gone"); ExecuteScript("hak_door"); ExecuteScript("other");
        ExecuteScript("****"); GetObjectByTag("Ghost"); GetObjectByTag("ghost"); }"#;
    let lints = "[lints]\nmissing-script = { level = 'deny', allow = ['gone', 'lost', 'hak_*'] }\nmissing-tag.allow = ['Ghost']";
    let folder = Scratch::new(&[("module.toml", &format!("{MANIFEST}{lints}")), ("a.nss", script)]);
    folder.nwhost("check").expect(1, &[]).prints(&[
        "no script `other`",
        "the tag `ghost`",
        "1 error, 1 warning.",
    ]);
    folder.write("module.toml", "lints.stuck-loop.allow = ['x']");
    folder.nwhost("check").expect(2, &["`stuck-loop` is not about names"]);
}
