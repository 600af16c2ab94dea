//! The protocol apart from the language: lifecycle, URIs and the editor's capabilities.

use serde_json::{Value, json};

use super::client::{Editor, strings};
use crate::support::{Scratch, typing};

const LIBRARY: &str = "struct Purse { int nCoins; };\nconst int PRICE = 3;\n// Hands over *coins*.\nvoid Pay(int n2, int n) {}\n";
const SHOP: &str = "#include \"lib\"\nvoid main() { int nIdle; Pay(PRICE, 1); }\n";

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

/// Sends messages all at once, each `ID METHOD`, `METHOD`, or as it stands if it has a bracket.
/// Gives the exit code, and the id and the error code of each reply.
fn exchange(messages: &[&str]) -> (i32, String) {
    let body = |message: &&str| {
        let params = json!({"capabilities": {}, "query": ""});
        match message.split_once(' ') {
            _ if message.contains(['{', '[']) => message.to_string(),
            Some((id, method)) => {
                json!({"id": id.parse::<i32>().unwrap(), "method": method, "params": params}).to_string()
            }
            None => json!({"method": message}).to_string(),
        }
    };
    let input: String = messages.iter().map(|message| framed(&body(message))).collect();
    let run = typing(Scratch::new(&[]).path(), ["lsp", "--no-game"], input);
    let text = run.text();
    let replies = text.split("Content-Length").skip(1).map(|framed| {
        let reply: Value = serde_json::from_str(framed.split_once("\r\n\r\n").unwrap().1).unwrap();
        assert_eq!(reply["jsonrpc"], "2.0");
        format!("{}:{}", reply["id"], reply["error"]["code"].as_i64().unwrap_or(0))
    });
    (run.code.unwrap(), replies.collect::<Vec<_>>().join(" "))
}

fn at(uri: &str, line: u32, character: u32) -> Value {
    json!({
        "textDocument": {"uri": uri}, "position": {"line": line, "character": character},
        "context": {"includeDeclaration": true}, "newName": "Spend",
    })
}

#[test]
fn requests_are_answered_by_the_stage_of_the_lifecycle() {
    for (messages, code, replies) in [
        (&["exit"][..], 1, ""),
        (
            &["1 workspace/symbol", "2 shutdown", "initialized", "3 initialize", "exit"],
            1,
            "1:-32002 2:-32002 3:0",
        ),
        (
            &["1 initialize", "2 workspace/symbol", "3 initialize", "4 shutdown", "exit"],
            0,
            "1:0 2:0 3:-32600 4:0",
        ),
        (
            &[
                "1 initialize",
                "2 shutdown",
                "3 workspace/symbol",
                "textDocument/didOpen",
                "4 shutdown",
                "exit",
            ],
            0,
            "1:0 2:0 3:-32600 4:-32600",
        ),
        (
            &[
                "1 initialize",
                "$/setTrace",
                "unheardOf",
                "$/cancelRequest",
                "2 $/unheardOf",
                "3 textDocument/hover",
            ],
            1,
            "1:0 2:-32601 3:-32602",
        ),
        (
            &[r#"{"id": "a", "method": "initialize", "params": 3}"#, "1 initialize", "2 shutdown"],
            0,
            "\"a\":-32602 1:0 2:0",
        ),
        (
            &[
                "1 initialize",
                "{oops",
                "[]",
                r#"{"id": 2}"#,
                r#"{"id": null, "error": {}}"#,
                "3 shutdown",
                "exit",
            ],
            0,
            "1:0 null:-32700 null:-32600 2:-32600 3:0",
        ),
    ] {
        assert_eq!(exchange(messages), (code, replies.into()), "{messages:?}");
    }
    typing(Scratch::new(&[]).path(), ["lsp"], "Length: 2\r\n\r\n{}").expect(2, &["no valid Content-Length"]);
}

#[test]
fn a_cancelled_request_gets_one_answer() {
    let cancel = r#"{"method": "$/cancelRequest", "params": {"id": 3}}"#;
    let (_, replies) =
        exchange(&["1 initialize", "2 workspace/symbol", "3 workspace/symbol", cancel, cancel, "4 shutdown"]);
    let answers: Vec<_> = replies.split(' ').filter(|reply| reply.starts_with("3:")).collect();
    assert!(answers == ["3:-32800"] || answers == ["3:0"], "{replies}");
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_the_process_that_started_it() {
    use std::process::{Command, Stdio};
    let mut parent = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut editor = Editor::start_with(&[], |_| json!({"capabilities": {}, "processId": parent.id()}));
    editor.request("workspace/symbol", json!({"query": ""})).unwrap();
    parent.wait().unwrap();
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn uris_come_back_as_the_editor_spells_them() {
    let files = [("mod [v2] ü+/shop.nss", SHOP), ("mod [v2] ü+/inc/lib.nss", LIBRARY)];
    for (scheme, folder) in [
        ("file://", "mod%20[v2]%20%C3%BC+"),
        ("file://", "mod [v2] ü+"),
        ("file:", "mod%20%5bv2%5d%20%c3%bc%2b"),
        ("FILE://localhost", "mod%20%5Bv2%5D%20%C3%BC%2B"),
    ] {
        let uri_for =
            |editor: &Editor, file: &str| editor.uri("").replacen("file://", scheme, 1) + folder + file;
        let mut editor =
            Editor::start_with(&files, |it| json!({"capabilities": {}, "rootUri": uri_for(it, "/")}));
        let (shop, library) = (uri_for(&editor, "/shop.nss"), uri_for(&editor, "/inc/lib.nss"));
        editor.open_as(&shop, SHOP);
        assert_eq!(editor.request("textDocument/definition", at(&shop, 1, 26)).unwrap()["uri"], library);
        let edit = editor.request("textDocument/rename", at(&shop, 1, 26)).unwrap();
        assert!(edit["changes"][&shop].is_array() && edit["changes"][&library].is_array(), "{edit}");
        editor.notify("textDocument/didClose", json!({"textDocument": {"uri": shop}}));
        editor.wait_for(|it| it["uri"] == shop && it["diagnostics"] == json!([]));
        editor.stop();
    }
}

#[test]
fn a_document_that_is_no_file_is_served() {
    let mut editor =
        Editor::start(&[("module.toml", "name = \"Shop\"\n[[area]]\ntag = \"A\""), ("lib.nss", LIBRARY)]);
    for uri in
        ["untitled:Untitled-1", "git:/a b/shop.nss?{\"ref\":\"~\"}", "vscode-remote://ssh+box:x/100%.nss"]
    {
        assert_eq!(editor.open_as(uri, &SHOP.replace("int nIdle; ", "")), json!([]));
        let found = editor.request("textDocument/references", at(uri, 1, 15)).unwrap();
        assert!(strings(&found, "uri").contains(&uri), "{found}");
    }
    editor.stop();
}

#[test]
fn the_editors_folders_decide_a_files_project() {
    let files = [("a/shop.nss", SHOP), ("a/inc/lib.nss", LIBRARY), ("b/far.nss", "void Far() {}")];
    let symbols = |editor: &mut Editor, query| {
        strings(&editor.request("workspace/symbol", json!({"query": query})).unwrap(), "name").join(" ")
    };
    let mut editor =
        Editor::start_with(&files, |it| json!({"capabilities": {}, "rootPath": it.folder.path()}));
    assert_eq!(symbols(&mut editor, "Far"), "Far");
    editor.stop();

    let folder = |editor: &Editor, name| json!([{"uri": editor.uri(name), "name": name}]);
    let mut editor = Editor::start_with(
        &files,
        |it| json!({"capabilities": {}, "rootUri": it.uri(""), "workspaceFolders": folder(it, "b")}),
    );
    assert_eq!(editor.open("a/shop.nss")[0]["severity"], 1, "the include is not beside it");
    assert_eq!(symbols(&mut editor, "Far"), "Far");
    let event = json!({"added": folder(&editor, "a"), "removed": folder(&editor, "b")});
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    assert_eq!([symbols(&mut editor, "Far"), symbols(&mut editor, "Pay")], ["", "Pay"]);
    editor.wait_for(|it| {
        it["diagnostics"].as_array().is_some_and(|all| all.iter().all(|it| it["severity"] != 1))
    });
    editor.stop();
}

#[test]
fn an_editor_gets_only_what_it_has_said_that_it_takes() {
    let ask_everything = |mut editor: Editor| {
        let (shop, library) = (editor.uri("shop.nss"), editor.uri("lib.nss"));
        let faulty = editor
            .open_as(&editor.uri("faulty.nss"), "void f() { { return; f(); } }\nvoid g() { int n; int n; }");
        editor.open("shop.nss");
        let mut ask = |method, params| editor.request(&format!("textDocument/{method}"), params).unwrap();
        let answers = json!({
            "diagnostics": faulty,
            "hover": ask("hover", at(&shop, 1, 26))["contents"],
            "signature": ask("signatureHelp", at(&shop, 1, 36))["signatures"][0],
            "completion": ask("completion", at(&shop, 1, 34))["items"][0]["kind"],
            "outline": ask("documentSymbol", at(&library, 0, 0)),
            "rename": ask("rename", at(&shop, 1, 26)),
            "symbol": editor.request("workspace/symbol", json!({"query": "Purse"})).unwrap()[0]["kind"],
            "server": editor.capabilities, "requests": editor.requests,
        });
        editor.stop();
        answers
    };
    let files = [("shop.nss", SHOP), ("lib.nss", LIBRARY)];
    let plain =
        ask_everything(Editor::start_with(&files, |it| json!({"capabilities": {}, "rootUri": it.uri("")})));
    let rich = ask_everything(Editor::start(&files));
    for (path, of_plain, of_rich) in [
        ("/hover/kind", json!("plaintext"), json!("markdown")),
        (
            "/hover/value",
            json!("void Pay(int n2, int n)\n\nHands over *coins*."),
            json!("```nwscript\nvoid Pay(int n2, int n)\n```\nHands over \\*coins\\*."),
        ),
        ("/signature/parameters/1/label", json!("int n"), json!([17, 22])),
        ("/signature/activeParameter", Value::Null, json!(1)),
        ("/completion", json!(12), json!(21)),
        ("/outline/0/kind", json!(5), json!(23)),
        ("/outline/0/children/0/name", Value::Null, json!("nCoins")),
        ("/outline/1/containerName", json!("Purse"), Value::Null),
        ("/outline/1/location/range/start/line", json!(0), Value::Null),
        ("/symbol", json!(5), json!(23)),
        ("/rename/documentChanges/1/textDocument/version", Value::Null, json!(3)),
        ("/server/renameProvider", json!(true), json!({"prepareProvider": true})),
        ("/requests", json!([]), json!(["client/registerCapability"])),
    ] {
        let found = [&plain, &rich].map(|answers| answers.pointer(path).cloned().unwrap_or_default());
        assert_eq!(found, [of_plain, of_rich], "{path}");
    }
    for key in ["\"tags\"", "\"relatedInformation\""] {
        assert_eq!(
            [&plain, &rich].map(|it| it["diagnostics"].to_string().contains(key)),
            [false, true],
            "{key}"
        );
    }
}
