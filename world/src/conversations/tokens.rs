//! The tokens in a dialogue's text, such as `<FirstName>` and `<CUSTOM100>`. Our own words are English.

use nwhost_formats::Localized;
use nwhost_types::{Bytes, Dialect, ObjectId};

use crate::constants::*;
use crate::creatures::band;
use crate::{Attribute, Conversations, DayPart, Tables};

/// A custom token may hold others, and itself. So one text has only so many filled in, and is cut to a length.
const MOST_TOKENS: usize = 256;
const LONGEST_TEXT: usize = 1 << 16;
const LONGEST_TOKEN: usize = 20;

/// Each of these gives its first word for a man and its second for a woman.
#[rustfmt::skip]
const GENDERED: &[&str] = &[
    "boy/girl", "brother/sister", "he/she", "him/her", "his/her", "his/hers", "lad/lass", "lord/lady", "male/female",
    "man/woman", "master/mistress", "mister/missus", "sir/madam",
];
/// The first rows of both games' tables.
const RACES: &[&str] = &["Dwarf", "Elf", "Gnome", "Halfling", "Half-Elf", "Half-Orc", "Human"];
#[rustfmt::skip]
const CLASSES: &[&str] = &[
    "Barbarian", "Bard", "Cleric", "Druid", "Fighter", "Monk", "Paladin", "Ranger", "Rogue", "Sorcerer", "Wizard",
];

impl Conversations {
    pub fn set_custom_token(&mut self, number: i32, text: Bytes) {
        self.tokens.insert(number, text);
        self.personal_tokens.remove(&number);
    }

    /// Sets a custom token for one player, until it is next set for all.
    pub fn set_personal_token(&mut self, player: ObjectId, number: i32, text: Bytes) {
        self.personal_tokens.entry(number).or_default().insert(player, text);
    }

    pub fn custom_token(&self, number: i32) -> Option<&Bytes> {
        self.tokens.get(&number)
    }
}

impl Tables {
    fn row_name(&self, table: &str, row: i32, known: &[&str]) -> Option<String> {
        let known = usize::try_from(row).ok().and_then(|row| known.get(row)).map(|&name| name.into());
        let named = || self.talk(self.int(table, row, "Name")?, 0);
        known.or_else(|| {
            Some(self.module().code_page.decode(&named().or_else(|| self.text(table, row, "Label"))?).into())
        })
    }
}

subsystem! {
    /// Fills in the tokens of a dialog's text.
    pub struct Tokens = tokens();
    reads objects: Objects, tables: Tables, conversations: Conversations;
    used by Dialogs;
}

impl Tokens<'_> {
    /// A node's text as a creature reads it.
    pub fn node_text(self, text: &Localized, reader: ObjectId) -> Bytes {
        let gender = self.objects.sheet(reader).map_or(0, |sheet| sheet.gender);
        let feminine =
            text.texts.iter().find(|text| gender == GENDER_FEMALE && text.0 == 1 && !text.1.is_empty());
        let own = feminine.map(|text| &text.1).or(text.text()).cloned();
        let referred = |number: u32| {
            self.tables
                .talk(number.cast_signed(), gender)
                .unwrap_or_else(|| format!("<StrRef:{number}>").into())
        };
        let text = own.or_else(|| text.reference.map(referred)).unwrap_or_default();
        match self.objects.dialect() {
            Dialect::Ee => self.fill_tokens(&text, reader),
            Dialect::Nwn2 => self.fill_tokens(without_notes(&text).trim_ascii(), reader),
        }
    }

    /// Fills in the tokens of a text. What is no token, such as a colour, stays as it is.
    fn fill_tokens(self, text: &[u8], subject: ObjectId) -> Bytes {
        let (mut text, mut at, mut filled) = (text.to_vec(), 0, 0);
        while let Some(start) = text[at..].iter().position(|&byte| byte == b'<').map(|start| at + start)
            && filled < MOST_TOKENS
        {
            at = start + 1;
            let length = text[at..].iter().take(LONGEST_TOKEN).position(|&byte| byte == b'>');
            let name = length.and_then(|length| str::from_utf8(&text[at..at + length]).ok());
            if let Some((end, value)) =
                name.and_then(|name| Some((at + name.len(), self.token(name, subject)?)))
            {
                text.splice(start..=end, value.iter().take(LONGEST_TEXT).copied());
                text.truncate(LONGEST_TEXT);
                (at, filled) = (start.min(text.len()), filled + 1);
            }
        }
        text.into()
    }

    fn token(self, name: &str, subject: ObjectId) -> Option<Bytes> {
        if let Some(number) = name.strip_prefix("CUSTOM").and_then(|number| number.parse().ok()) {
            let personal = self.conversations.personal_tokens.get(&number).and_then(|all| all.get(&subject));
            return Some(
                personal
                    .or(self.conversations.custom_token(number))
                    .cloned()
                    .unwrap_or("<UNRECOGNIZED TOKEN>".into()),
            );
        }
        let (date, is_night) =
            (self.objects.clock.date(), self.objects.clock.part_of_day() == DayPart::Night);
        let word = match &*name.to_ascii_lowercase() {
            "startaction" | "startcheck" | "starthighlight" | "/start" => String::new(),
            "gameyear" => date.year.to_string(),
            "gamemonth" => date.month.to_string(),
            "gametime" => date.hour.to_string(),
            "day/night" => if is_night { "Night" } else { "Day" }.into(),
            "quarterday" => match date.hour {
                _ if is_night => "Night",
                ..12 => "Morning",
                _ if self.objects.clock.part_of_day() == DayPart::Dusk => "Evening",
                _ => "Afternoon",
            }
            .into(),
            name => match self.personal_name(name, subject) {
                Some(text) => return Some(text),
                None => self.personal_word(name, subject)?,
            },
        };
        // The token's first letter gives the case.
        let mut word = self.objects.code_page().encode_lossy(&word).into_owned();
        match word.first_mut() {
            Some(first) if name.starts_with(char::is_uppercase) => first.make_ascii_uppercase(),
            _ => word.make_ascii_lowercase(),
        }
        Some(word.into())
    }

    fn personal_name(self, token: &str, subject: ObjectId) -> Option<Bytes> {
        let object = self.objects.get(subject)?;
        Some(match token {
            "firstname" => object.first_name().into(),
            "lastname" => object.last_name().into(),
            "fullname" => object.name().into(),
            "deity" => self.objects.text_attribute(subject, Attribute::Deity)?.into(),
            "subrace" => self.objects.text_attribute(subject, Attribute::Subrace)?.into(),
            "playername" => object.account()?.name.clone(),
            _ => return None,
        })
    }

    fn personal_word(self, token: &str, subject: ObjectId) -> Option<String> {
        let sheet = self.objects.sheet(subject)?;
        let is_female = sheet.gender == GENDER_FEMALE;

        let morals = ["Evil", "Neutral", "Good"][band(sheet.good_evil)];
        let ethics = ["Chaotic", "Neutral", "Lawful"][band(sheet.law_chaos)];
        Some(match token {
            "level" => sheet.level().to_string(),
            "race" => self.tables.row_name("racialtypes", sheet.race, RACES)?,
            "class" => {
                let highest = sheet.classes.iter().rev().max_by_key(|class| class.level)?;
                self.tables.row_name("classes", highest.class, CLASSES)?
            }
            "good/evil" => morals.into(),
            "lawful/chaotic" => ethics.into(),
            "law/chaos" => ["Chaos", "Neutral", "Law"][band(sheet.law_chaos)].into(),
            "alignment" if morals == ethics => "True Neutral".into(),
            "alignment" => format!("{ethics} {morals}"),
            "bitch/bastard" => if is_female { "bitch" } else { "bastard" }.into(),
            _ => GENDERED.iter().find(|&&pair| pair == token)?.split('/').nth(is_female.into())?.into(),
        })
    }
}

/// NWN2's writers put notes for actors in braces, which players never see.
fn without_notes(text: &[u8]) -> Vec<u8> {
    let mut shown = Vec::new();
    for piece in text.split_inclusive(|&byte| byte == b'}') {
        let note = piece.iter().position(|&byte| byte == b'{').filter(|_| piece.ends_with(b"}"));
        shown.extend(&piece[..note.unwrap_or(piece.len())]);
    }
    shown
}
