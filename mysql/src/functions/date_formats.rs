//! Writing and reading dates in formats such as `%Y-%m-%d`.

use chrono::Datelike;

use super::Function;
use super::dates::{from_unix, week};
use crate::Result;
use crate::error::unsupported;
use crate::translate::Operand;
use crate::values::dates::{full_year, take_digits};
use crate::values::{Duration, Moment, Type};

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub(super) fn named(name: &str, operands: &[Operand]) -> Result<Option<Function>> {
    let named_part =
        |letter| Function::new(Type::TEXT, move |it| Ok(it[0].moment()?.and_then(|at| part(at, letter))));
    Ok(Some(match (name, operands) {
        ("MONTHNAME", [_]) => named_part('M'),
        ("DAYNAME", [_]) => named_part('W'),
        ("DATE_FORMAT", [_, _]) => {
            Function::new(Type::TEXT, |it| Ok(it[0].moment()?.and_then(|at| write(at, &it[1].text()))))
        }
        ("FROM_UNIXTIME", [_, _]) => {
            Function::new(Type::TEXT, |it| Ok(from_unix(it[0])?.and_then(|at| write(at, &it[1].text()))))
        }
        ("TIME_FORMAT", [_, _]) => Function::new(Type::TEXT, |it| {
            let signed = |time: Duration| {
                let text = write(Moment { time, ..Moment::default() }, &it[1].text())?;
                Some(if time.0 < 0 { format!("-{text}") } else { text })
            };
            Ok(it[0].duration()?.and_then(signed))
        }),
        ("STR_TO_DATE", [_, format]) => {
            let Some(format) = format.known() else { unsupported!("STR_TO_DATE with a format from a row") };
            let format = format.text().replace("%T", "%H:%i:%s").replace("%r", "%h:%i:%s %p");
            let has = |letters: &str| letters.chars().any(|letter| format.contains(&format!("%{letter}")));
            let precision = if has("f") { 6 } else { 0 };
            match (has("YymcdeMbD"), has("HkhIlisSf")) {
                (_, false) => Function::new(Type::Date, move |it| read(&it[0].text(), &format)),
                (true, true) => {
                    Function::new(Type::DateTime(precision), move |it| read(&it[0].text(), &format))
                }
                (false, true) => Function::new(Type::Time(precision), move |it| {
                    Ok(read(&it[0].text(), &format)?.map(|it| it.time))
                }),
            }
        }
        _ => return Ok(None),
    }))
}

fn write(moment: Moment, format: &str) -> Option<String> {
    let (mut letters, mut text) = (format.chars(), String::new());
    while let Some(letter) = letters.next() {
        match (letter == '%').then(|| letters.next()).flatten() {
            Some(letter) => text += &part(moment, letter)?,
            None => text.push(letter),
        }
    }
    Some(text).filter(|_| !format.is_empty())
}

/// What `%` and a letter stand for. A name needs a real day.
fn part(moment: Moment, letter: char) -> Option<String> {
    let (Moment { year, month, day, time }, date) = (moment, moment.date());
    let [hours, minutes, seconds, microseconds] = time.parts();
    let (dial, weekday) =
        ((hours + 11) % 12 + 1, date.map(|date| date.weekday().num_days_from_sunday() as usize));
    let two = |number: i64| format!("{number:02}");
    Some(match letter {
        'Y' => format!("{year:04}"),
        'y' => two(year % 100),
        'm' => two(month),
        'c' => month.to_string(),
        'M' => (*MONTHS.get((month as usize).checked_sub(1)?)?).into(),
        'W' => WEEKDAYS[weekday?].into(),
        'b' => part(moment, 'M')?[..3].into(),
        'a' => part(moment, 'W')?[..3].into(),
        'w' => weekday?.to_string(),
        'd' => two(day),
        'e' => day.to_string(),
        'D' => format!(
            "{day}{}",
            ["th", "st", "nd", "rd"].get(day as usize % 10).filter(|_| day / 10 != 1).unwrap_or(&"th")
        ),
        'j' => format!("{:03}", date?.ordinal()),
        'U' | 'u' | 'V' | 'v' => two(week(date?, "UuVv".find(letter)? as i64).1),
        'X' | 'x' => format!("{:04}", week(date?, if letter == 'X' { 2 } else { 3 }).0),
        'H' => two(hours),
        'k' => hours.to_string(),
        'h' | 'I' => two(dial),
        'l' => dial.to_string(),
        'i' => two(minutes),
        's' | 'S' => two(seconds),
        'f' => format!("{microseconds:06}"),
        'p' => if hours % 24 < 12 { "AM" } else { "PM" }.into(),
        'T' => write(moment, "%H:%i:%s")?,
        'r' => write(moment, "%h:%i:%s %p")?,
        other => other.into(),
    })
}

/// Reads a date. What the text lacks at its end is zero.
fn read(mut text: &str, format: &str) -> Result<Option<Moment>> {
    let (mut moment, mut clock, mut letters) = (Moment::default(), [0; 4], format.chars());
    while let Some(letter) = letters.next() {
        text = text.trim_start();
        let number = |text: &mut &str| take_digits(text, 2);
        let outcome = match (letter, (letter == '%').then(|| letters.next()).flatten()) {
            _ if text.is_empty() => break,
            (' ', _) => Some(()),
            (_, None) => text.strip_prefix(letter).map(|rest| text = rest),
            (_, Some('Y')) => {
                take_digits(&mut text, 4).map(|it| moment.year = if it < 100 { full_year(it) } else { it })
            }
            (_, Some('y')) => number(&mut text).map(|it| moment.year = full_year(it)),
            (_, Some('m' | 'c')) => number(&mut text).map(|it| moment.month = it),
            (_, Some('M' | 'b')) => take_name(&mut text, &MONTHS).map(|at| moment.month = at + 1),
            (_, Some('d' | 'e')) => number(&mut text).map(|it| moment.day = it),
            (_, Some('H' | 'k')) => number(&mut text).map(|it| clock[0] = it),
            (_, Some('h' | 'I' | 'l')) => {
                number(&mut text).filter(|it| (1..=12).contains(it)).map(|it| clock[0] = it % 12)
            }
            (_, Some('p')) => take_name(&mut text, &["AM", "PM"]).map(|half| clock[0] += 12 * half),
            (_, Some('i')) => number(&mut text).map(|it| clock[1] = it),
            (_, Some('s' | 'S')) => number(&mut text).map(|it| clock[2] = it),
            (_, Some(other)) => unsupported!("%{other} in STR_TO_DATE"),
        };
        if outcome.is_none() {
            return Ok(None);
        }
    }
    // MariaDB lets any month have 31 days here.
    let is_near = |moment: &Moment| moment.day <= 31 && Moment { day: 1, ..*moment }.checked().is_some();
    Ok(Duration::of(clock[0], clock[1], clock[2], clock[3])
        .map(|time| Moment { time, ..moment })
        .filter(is_near))
}

/// Takes a name or its start from a text, and gives its place among some names.
fn take_name(text: &mut &str, names: &[&str]) -> Option<i64> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    *text = rest;
    let begins = |name: &&str| {
        word.len() >= name.len().min(3)
            && name.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    names.iter().position(begins).map(|at| at as i64)
}
