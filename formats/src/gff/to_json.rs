//! Writes GFF in the form that nasher and `TemplateToJson` share.

use base64::prelude::{BASE64_STANDARD, Engine};
use nwhost_types::{decode, to_text};
use serde_json::{Map, Value, json};

use super::{Field, Gff, Localized, Struct};
use crate::binary::unpadded;

impl Gff {
    pub fn to_json(&self) -> Value {
        let mut object = fields(&self.root);
        object.insert("__data_type".into(), to_text(&self.kind).into());
        object.into()
    }
}

fn fields(structure: &Struct) -> Map<String, Value> {
    structure.fields.iter().map(|(label, field)| (to_text(unpadded(&label.0)).into(), typed(field))).collect()
}

fn numbered(structure: &Struct) -> Value {
    let mut object = fields(structure);
    object.insert("__struct_id".into(), structure.id.cast_signed().into());
    object.into()
}

fn typed(field: &Field) -> Value {
    let (kind, value) = match field {
        Field::Byte(number) => ("byte", json!(number)),
        Field::Char(number) => ("char", json!(number)),
        Field::Word(number) => ("word", json!(number)),
        Field::Short(number) => ("short", json!(number)),
        Field::Dword(number) => ("dword", json!(number)),
        Field::Int(number) => ("int", json!(number)),
        Field::Dword64(number) => ("dword64", json!(number)),
        Field::Int64(number) => ("int64", json!(number)),
        // JSON has no numbers for these.
        Field::Float(number) if !number.is_finite() => ("float", number.to_string().to_lowercase().into()),
        Field::Float(number) => ("float", json!(number)),
        Field::Double(number) => ("double", json!(number)),
        Field::String(text) => ("cexostring", decode(text).into()),
        Field::ResRef(name) => ("resref", to_text(name).into()),
        Field::Localized(text) => ("cexolocstring", localized(text)),
        Field::Void(bytes) => return json!({"type": "void", "value64": BASE64_STANDARD.encode(&**bytes)}),
        Field::Struct(inner) => ("struct", numbered(inner)),
        Field::List(items) => ("list", items.iter().map(numbered).collect()),
    };
    let mut object = Map::from_iter([("type".into(), kind.into()), ("value".into(), value)]);
    if let Field::Struct(inner) = field {
        object.insert("__struct_id".into(), inner.id.cast_signed().into());
    }
    object.into()
}

fn localized(text: &Localized) -> Value {
    let texts = text.texts.iter().map(|(language, text)| (language.to_string(), decode(text).into()));
    Map::from_iter(texts.chain(text.reference.map(|number| ("id".into(), number.into())))).into()
}
