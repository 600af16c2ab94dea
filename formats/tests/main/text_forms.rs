//! GFF and talk tables as nasher's users keep them: JSON as Nim reads it, NWNT and CSV.

use nwhost_formats::{Field, Gff, Ini, Malformed, ResourceType, TalkTable};
use nwhost_types::CodePage;
use serde_json::json;

use crate::fault;

pub(crate) const NWNT: &str = r"data_type = UTC
Data$Void = AP8=
Empty[]$List = _
FirstName$CExoLocString = 7
FirstName[0] = Grüße = $5.\nBye
FirstName[4] =
Inner$Struct = 6
  Inner.Scale$Float = 1.5000
Item List[]$List = 1
Item List[].Name$CExoLocString = -1
Item List[].Parts[]$List = 2
Item List[].Parts[].Size$Byte = 255
Item List[]$List = 3
Item List[].Res$ResRef = sword
Large$Dword64 = -1
Tag$CExoString =  padded
";

pub(crate) const LOOSE_JSON: &str = r#"// A comment may come first.
{ "__data_type": "UTI ", "__notes": [1, {"a": null},], /* or anywhere: "x", */
  "A": {"type": "float", "value": -.5,}, "B": {"type": "int", "value": 007}, "C": {"type": "double", "value": 2.e1},
  "D": {"type": "int", "value": -0}, "E": {"type": "list", "value": [{}, ]},
  "F": {"type": "cexostring", "value": "it\'s\v\q // ,}
\u00fc"},
}"#;

fn read(text: impl AsRef<[u8]>) -> Result<Gff, Malformed> {
    Gff::parse(text.as_ref(), &[], CodePage::default())
}

#[test]
fn nwnt_reads_as_the_same_json() {
    let typed = |kind: &str, value| json!({"type": kind, "value": value});
    let parts = typed("list", json!([{"__struct_id": 2, "Size": typed("byte", json!(255))}]));
    let expected = json!({
        "__data_type": "UTC ",
        "Data": {"type": "void", "value64": "AP8="},
        "Empty": typed("list", json!([])),
        "FirstName": typed("cexolocstring", json!({"id": 7, "0": "Grüße = $5.\nBye", "4": ""})),
        "Inner": {"type": "struct", "__struct_id": 6, "value": {"__struct_id": 6, "Scale": typed("float", json!(1.5))}},
        "Item List": typed("list", json!([
            {"__struct_id": 1, "Name": typed("cexolocstring", json!({})), "Parts": parts},
            {"__struct_id": 3, "Res": typed("resref", json!("sword"))},
        ])),
        "Large": typed("dword64", json!(u64::MAX)),
        "Tag": typed("cexostring", json!(" padded")),
    });
    for text in [NWNT.into(), format!("\u{FEFF}\n{}", NWNT.replace('\n', "\r\n\r\n"))] {
        assert_eq!(read(text).unwrap().to_json(CodePage::default()), expected);
    }
    let root = Gff::parse(NWNT.as_bytes(), &["Inner"], CodePage::default()).unwrap().root;
    assert_eq!((root.field("Inner"), root.list("Item List").len()), (None, 2));
}

#[test]
fn faults_in_nwnt_have_their_line() {
    for (line, cause) in [
        ("A$Int", "expected `=`"),
        ("A = 1", "expected `$`"),
        ("A$Number = 1", "no type `Number`"),
        ("A$Int = 1.5", "does not fit"),
        ("A.B$Int = 1", "no struct or list"),
        ("A$CExoString = Ł", "`encoding`"),
    ] {
        let message = fault(read(format!("data_type = UTC\n\n{line}")));
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
    }
    let nested =
        |depth| (0..depth).map(|it| format!("{}A$Struct = 0\n", "A.".repeat(it))).collect::<String>();
    assert!(read(format!("data_type = GFF\n{}", nested(72))).is_ok());
    assert!(fault(read(format!("data_type = GFF\n{}", nested(80)))).contains("more than 72 deep"));
}

#[test]
fn json_is_read_as_nim_reads_it() {
    for text in [LOOSE_JSON.into(), LOOSE_JSON.replace('\n', "\r\n")] {
        let root = read(text).unwrap().root;
        assert_eq!(["A", "B", "C", "D"].map(|label| root.float(label).unwrap()), [-0.5, 7.0, 20.0, 0.0]);
        assert_eq!((root.list("E").len(), &**root.text("F").unwrap()), (1, &b"it's\x0B\\q // ,}\n\xFC"[..]));
    }
    for refused in ["{,}", r#"{"__a": [1,,]}"#, r#"{"__a": -}"#, "{} {}", "{ /* }", "{'A': 1}"] {
        assert!(read(refused).is_err(), "{refused}");
    }
    assert!(fault(read(LOOSE_JSON.replace("\"},\n}", "\"},\n?}"))).contains("line 7"));
}

#[test]
fn any_label_may_name_a_field_and_the_last_of_two_counts() {
    let int = |label, number| format!(r#""{label}": {{"type": "int", "value": {number}}}"#);
    let fields = [int("id", 1), int("type", 2), int("value", 3), int("0", 4), int("id", 5), int("Id", 6)];
    let root = read(format!("{{{}}}", fields.join(","))).unwrap().root;
    assert_eq!(["type", "value", "0", "id", "Id"].map(|label| root.int(label).unwrap()), [2, 3, 4, 5, 6]);
}

#[test]
fn older_forms_of_json_are_read() {
    let text = b"{\"Raw\": {\"type\": \"void\", \"value\": \"\xFF\\u0000\xC3\xBC\"},
        \"Both\": {\"type\": \"void\", \"value64\": \"_w\", \"value\": \"x\"},
        \"Name\": {\"type\": \"cexolocstring\", \"value\": {\"id\": 1, \"0\": \"a\", \"0\": \"b\"}, \"id\": 2}}";
    let root = read(text).unwrap().root;
    let void = |bytes: &[u8]| Field::Void(bytes.into());
    assert_eq!(
        (root.field("Raw"), root.field("Both")),
        (Some(&void(b"\xFF\0\xC3\xBC")), Some(&void(b"\xFF")))
    );
    let name = root.localized("Name").unwrap();
    assert_eq!((name.reference, name.text()), (Some(1), Some(&"b".into())));
}

#[test]
fn a_talk_table_may_be_json_or_csv() {
    let json = r#"{"language": 0, "entries": [
        {"id": 9000000, "text": "Grüße,\r\n\"Sir\"", "sound": "hi", "soundLen": 1.5}, // Numbers have gaps.
        {"id": 1, "text": "Old"}, {"id": 1, "text": "New"},
    ]}"#;
    let csv = "9000000,\"hi\",1.5,\"Grüße,\r\n\"\"Sir\"\"\"\r\n\r\n1,,,Old\n1,,,\"New\"\n";
    let code_page = CodePage::default();
    for table in [
        TalkTable::from_json(json.as_bytes(), code_page),
        TalkTable::from_csv(csv.as_bytes(), code_page),
        TalkTable::from_csv("1;;;New\n9000000;;;\"Grüße,\n\"\"Sir\"\"\"".as_bytes(), code_page),
    ] {
        let table = table.unwrap();
        let expected = [None, Some(&b"New"[..]), Some(b"Gr\xFC\xDFe,\n\"Sir\"")];
        assert_eq!([0, 1, 9_000_000].map(|number| table.text(number)), expected);
    }
    assert!(fault(TalkTable::from_csv(b"1,,,a\n2,b", code_page)).starts_with("row 2"));
    assert!(
        fault(TalkTable::from_json(json.replace("New", "Ł").as_bytes(), code_page)).starts_with("text 1")
    );
}

#[test]
fn each_type_has_its_own_text_forms() {
    let kind = |name: &str| ResourceType::of_file(name.as_bytes()).map(|(_, kind)| kind.extension());
    assert_eq!(["a.UTC.NWNT", "a.tlk.json", "a.tlk.csv"].map(kind), ["utc", "tlk", "tlk"].map(Some));
    assert_eq!(["a.tlk.nwnt", "a.utc.csv", "a.nss.json", "a.json"].map(kind), [None; 4]);
}

#[test]
fn an_alias_is_read_from_its_own_section() {
    let ini = b"[Game]\r\nTLK=no\r\n[Alias]\r\nHak = C:\\My Haks \r\nOVERRIDE=\r\n[Other]\r\nTLK=no";
    let ini = Ini::parse(ini);
    assert_eq!(
        ["hak", "override", "tlk"].map(|name| ini.value("Alias", name)),
        [Some("C:\\My Haks"), None, None]
    );
}
