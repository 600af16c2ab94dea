//! GFF, the tree of labelled fields in which the game keeps modules, areas and blueprints.

mod binary;
mod from_json;
mod from_nwnt;
mod merge;
mod text_forms;
mod to_binary;
mod to_json;

use nwhost_types::{Bytes, Census, CodePage, Weigh};

use crate::{ResourceType, Result, malformed, without_byte_order_mark};

/// How deep structs may nest.
// A saved object's bags may be 64 deep, and the innermost has lists of its own.
const DEEPEST: usize = 72;

/// A whole GFF file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gff {
    /// The file's type, such as `UTC `.
    pub kind: Bytes,
    pub root: Struct,
}

/// A set of labelled fields. Reading a field that is missing, or of another type, gives nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Struct {
    pub id: u32,
    fields: Vec<(Label, Field)>,
}

/// The value of one field of a [`Struct`], in one of GFF's types.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Byte(u8),
    Char(i8),
    Word(u16),
    Short(i16),
    Dword(u32),
    Int(i32),
    Dword64(u64),
    Int64(i64),
    Float(f32),
    Double(f64),
    String(Bytes),
    ResRef(Bytes),
    Localized(Box<Localized>),
    Void(Bytes),
    Struct(Box<Struct>),
    List(Vec<Struct>),
}

/// A text in several languages, or a number in the talk table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Localized {
    pub reference: Option<u32>,
    /// The texts, each under twice its language plus its gender.
    pub texts: Vec<(u32, Bytes)>,
}

/// A field's label: up to 16 bytes, padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Label([u8; 16]);

impl Gff {
    /// Reads a file in the game's binary form or in nasher's JSON or NWNT, and leaves out the fields with some labels.
    /// The texts of those two are converted to the code page, as nasher packs them.
    pub fn parse(bytes: &[u8], unwanted: &[&str], code_page: CodePage) -> Result<Self> {
        let unwanted: Vec<_> = unwanted.iter().map(|label| Label::new(label.as_bytes())).collect();
        let text = without_byte_order_mark(bytes);
        match text.trim_ascii_start() {
            // JSON may begin with a comment.
            [b'{' | b'/', ..] => from_json::parse(text, &unwanted, code_page),
            start if start.starts_with(b"data_type") => from_nwnt::parse(text, &unwanted, code_page),
            _ => binary::parse(bytes, &unwanted),
        }
    }

    /// Refuses a file whose header names another type than its extension, since it would read as empty.
    pub fn of_type(self, expected: ResourceType) -> Result<Self> {
        let named = ResourceType::of_file(&[b".", self.kind.trim_ascii()].concat()).map(|(_, named)| named);
        // A character has a creature's fields, and `GFF ` says nothing.
        let family = |kind: ResourceType| if kind == ResourceType::BIC { ResourceType::UTC } else { kind };
        let is_specific = |kind: ResourceType| kind.is_gff() && kind.extension() != "gff";
        match named
            .filter(|&named| is_specific(named) && is_specific(expected) && family(named) != family(expected))
        {
            Some(named) => malformed(format!("its header says that it is a .{} file", named.extension())),
            None => Ok(self),
        }
    }
}

impl Struct {
    pub fn new(id: u32) -> Self {
        Self { id, fields: Vec::new() }
    }

    /// Adds a field, or replaces the one with its label.
    pub fn set(&mut self, label: &str, field: Field) {
        let label = Label::new(label.as_bytes());
        match self.fields.iter_mut().find(|field| field.0 == label) {
            Some(old) => old.1 = field,
            None => self.fields.push((label, field)),
        }
    }

    /// Rounds every float in the struct and below it to a number of decimals.
    pub fn round_floats(&mut self, decimals: u32) {
        let scale = f64::from(10_u32.pow(decimals));
        let round = |number: f64| (number * scale).round() / scale;
        for (_, field) in &mut self.fields {
            match field {
                Field::Float(number) => *number = round((*number).into()) as f32,
                Field::Struct(inner) => inner.round_floats(decimals),
                Field::List(items) => items.iter_mut().for_each(|item| item.round_floats(decimals)),
                _ => {}
            }
        }
    }

    pub fn remove(&mut self, label: &str) -> Option<Field> {
        let label = Label::new(label.as_bytes());
        self.fields.iter().position(|field| field.0 == label).map(|at| self.fields.remove(at).1)
    }

    /// A copy that lacks the fields with some labels.
    pub fn without(&self, labels: &[&str]) -> Self {
        let labels: Vec<_> = labels.iter().map(|label| Label::new(label.as_bytes())).collect();
        let fields = self.fields.iter().filter(|field| !labels.contains(&field.0));
        Self { id: self.id, fields: fields.cloned().collect() }
    }

    /// The entries of a list, which are none if there is no such list.
    pub fn list_mut(&mut self, label: &str) -> &mut [Self] {
        let label = Label::new(label.as_bytes());
        match self.fields.iter_mut().find(|field| field.0 == label) {
            Some((_, Field::List(items))) => items,
            _ => &mut [],
        }
    }

    /// About how much memory the struct takes.
    pub fn size(&self) -> usize {
        let heap_size = |field: &Field| match field {
            Field::String(bytes) | Field::ResRef(bytes) | Field::Void(bytes) => bytes.len(),
            Field::Localized(text) => text.texts.iter().map(|it| size_of_val(it) + it.1.len()).sum(),
            Field::Struct(inner) => inner.size(),
            Field::List(items) => items.iter().map(Self::size).sum(),
            _ => 0,
        };
        size_of::<Self>() + self.fields.iter().map(|it| size_of_val(it) + heap_size(&it.1)).sum::<usize>()
    }

    /// The values of all its fields.
    pub fn values(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().map(|field| &field.1)
    }

    pub fn field(&self, label: &str) -> Option<&Field> {
        let label = Label::new(label.as_bytes());
        self.fields.iter().find(|field| field.0 == label).map(|field| &field.1)
    }

    /// An integer field's low 32 bits, as a script would see them.
    pub fn int(&self, label: &str) -> Option<i32> {
        self.field(label)?.integer().map(|number| number as i32)
    }

    pub fn flag(&self, label: &str) -> Option<bool> {
        self.int(label).map(|number| number != 0)
    }

    /// A field that is a finite number.
    pub fn float(&self, label: &str) -> Option<f32> {
        self.field(label)?.real().map(|number| number as f32).filter(|number| number.is_finite())
    }

    /// A field that is a string or a resource name.
    pub fn text(&self, label: &str) -> Option<&Bytes> {
        if let Field::String(text) | Field::ResRef(text) = self.field(label)? { Some(text) } else { None }
    }

    pub fn localized(&self, label: &str) -> Option<&Localized> {
        if let Field::Localized(text) = self.field(label)? { Some(text) } else { None }
    }

    pub fn structure(&self, label: &str) -> Option<&Self> {
        if let Field::Struct(inner) = self.field(label)? { Some(inner) } else { None }
    }

    pub fn list(&self, label: &str) -> &[Self] {
        if let Some(Field::List(items)) = self.field(label) { items } else { &[] }
    }
}

impl Field {
    /// An integer of any width.
    fn integer(&self) -> Option<i64> {
        Some(match *self {
            Self::Byte(number) => number.into(),
            Self::Char(number) => number.into(),
            Self::Word(number) => number.into(),
            Self::Short(number) => number.into(),
            Self::Dword(number) => number.into(),
            Self::Int(number) => number.into(),
            Self::Dword64(number) => number.cast_signed(),
            Self::Int64(number) => number,
            _ => return None,
        })
    }

    fn real(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number.into()),
            Self::Double(number) => Some(number),
            _ => self.integer().map(|number| number as f64),
        }
    }
}

impl Localized {
    /// The text in English, or else in the first language that has one.
    pub fn text(&self) -> Option<&Bytes> {
        self.texts.iter().filter(|text| !text.1.is_empty()).min_by_key(|text| text.0).map(|text| &text.1)
    }

    fn refer_to(&mut self, number: u32) {
        self.reference = (number != u32::MAX).then_some(number);
    }
}

impl Label {
    fn new(text: &[u8]) -> Self {
        let mut bytes = [0; 16];
        let length = text.len().min(bytes.len());
        bytes[..length].copy_from_slice(&text[..length]);
        Self(bytes)
    }
}

impl Weigh for Struct {
    fn weigh(&self, census: &mut Census) {
        census.add(self.size());
    }
}
