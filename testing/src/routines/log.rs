//! Assertions on the log.

use nwhost_host::log::{Filter, Golden, Pattern, Sentence, Verdict, line};
use nwhost_host::{Host, routine};
use nwhost_types::{Encoded, ObjectId, Value};
use nwhost_world::{Entry, LogKind};

use super::values::{actual_and_expected, differ};
use super::{Checked, cause, fail, require, session};
use crate::session::abridge;

const AT_LEAST_ONCE: i32 = -1;

#[routine(include = "nwtest", assertion)]
fn test_assert_said(
    host: &mut Host,
    speaker: ObjectId,
    pattern: &[u8],
    times: i32,
    message: &[u8],
) -> Checked {
    assert_words(host, (LogKind::Speak, "said"), speaker, pattern, times, message)
}

#[routine(include = "nwtest", assertion)]
fn test_assert_sent(
    host: &mut Host,
    player: ObjectId,
    pattern: &[u8],
    times: i32,
    message: &[u8],
) -> Checked {
    // One who has left is no object any more, and may have been sent something before.
    let is_other = host.world.objects.get(player).is_some_and(|object| !object.is_player());
    require(host, !is_other, "the first argument is not a player, and only players are sent messages")?;
    assert_words(host, (LogKind::Message, "was sent"), player, pattern, times, message)
}

#[routine(include = "nwtest", assertion)]
fn test_assert_called(host: &mut Host, call: &[u8], times: i32, message: &[u8]) -> Checked {
    let call = host.readable(call);
    let name = call.split('(').next().unwrap_or_default();
    // Otherwise "never" would hold for a misspelt name, or for a routine that is not logged.
    let is_logged = host.logs_calls_of(name);
    require(
        host,
        is_logged,
        &format!("calls of `{name}` are not logged, since it is neither a recorded routine nor mocked"),
    )?;
    let is_whole = name == call || call.ends_with([')', '*']);
    require(host, is_whole, "no call can match, since the pattern ends in neither `)` nor `*`")?;
    let pattern = Pattern::whole(&if name == call { format!("{name}(*") } else { call.clone() });
    let is_call = |entry: &Entry| matches!(entry.kind, LogKind::Call | LogKind::Stub);
    let found = positions(host, |entry| is_call(entry) && pattern.matches(&text(entry)))?;
    assert_count(host, &found, times, &format!("{call} was called"), message)
}

#[routine(include = "nwtest", assertion)]
fn test_assert_logged(host: &mut Host, pattern: &[u8], times: i32, message: &[u8]) -> Checked {
    let found = lines_with(host, pattern)?;
    assert_count(host, &found, times, &format!("\"{}\" was logged", host.readable(pattern)), message)
}

#[routine(include = "nwtest", assertion)]
fn test_assert_order(host: &mut Host, earlier: &[u8], later: &[u8], message: &[u8]) -> Checked {
    let firsts = (lines_with(host, earlier)?.first().copied(), lines_with(host, later)?.first().copied());
    let [earlier, later] = [earlier, later].map(|pattern| format!("\"{}\"", host.readable(pattern)));
    let actual = match firsts {
        (Some(first), Some(second)) if first < second => return Ok(()),
        (Some(first), Some(second)) if first == second => "both are first in the same line".into(),
        (Some(_), Some(_)) => format!("{later}, and then {earlier}"),
        (None, _) => format!("no line holds {earlier}"),
        (_, None) => format!("no line holds {later}"),
    };
    differ(
        host,
        cause(host, message, "the log is not in that order"),
        &actual,
        &format!("{earlier}, and then {later}"),
    )
}

#[routine(include = "nwtest")]
fn test_count_logged(host: &mut Host, pattern: &[u8]) -> Checked<i32> {
    Ok(lines_with(host, pattern)?.len() as i32)
}

#[routine(include = "nwtest")]
fn test_clear_log(host: &mut Host) -> Checked {
    host.flush_log();
    session(host)?.clear_log(host.world.objects.clock.now_ms());
    Ok(())
}

#[routine(include = "nwtest", assertion)]
fn test_match_log(host: &mut Host, kinds: &[u8], tags: &[u8], pattern: &[u8]) -> Checked {
    let kinds = if kinds.is_empty() {
        Ok(Filter::default().kinds)
    } else {
        Filter::parse_kinds(&host.readable(kinds))
    };
    let filter = Filter {
        kinds: kinds.or_else(|cause| fail(host, cause, Vec::new()))?,
        tags: host
            .readable(tags)
            .split(',')
            .map(str::trim)
            .filter(|tag| !tag.is_empty())
            .map(Pattern::whole)
            .collect(),
        text: Some(Pattern::anywhere(&host.readable(pattern))),
    };
    let unknown_tags = filter.unknown_tags(&host.world);
    if !unknown_tags.is_empty() && unknown_tags.len() == filter.tags.len() {
        return fail(host, unknown_tags.join(", and "), Vec::new());
    }
    host.flush_log();
    let mut session = session(host)?;
    session.warnings.extend(unknown_tags);
    session.golden_logs += 1;
    let path = session.test.golden_log(session.golden_logs);
    let lines: Vec<_> =
        session.entries.iter().map(AsRef::as_ref).filter(|entry| filter.admits(entry)).map(line).collect();
    // An empty golden log says that nothing happened, but a misspelt pattern would keep it empty whatever did.
    if lines.is_empty() && !pattern.is_empty() {
        drop(session);
        let advice = "to assert that none does, use TestAssertLogged with 0 times".into();
        return fail(host, "no line holds the pattern, so there is nothing to compare".into(), vec![advice]);
    }

    let name = path.display();
    let (cause, mut details, advice) = match crate::golden::judge(&path, Golden::compare, &lines) {
        Ok(Verdict::Matches | Verdict::Written) => return Ok(()),
        Ok(_) if session.accepts => {
            session.drafts.push((path, lines));
            return Ok(());
        }
        Ok(Verdict::Missing) => {
            (format!("there is no golden log {name}"), Vec::new(), Some("to write it, add --accept"))
        }
        Ok(Verdict::Differs { line, diff }) => {
            let cause = format!("the log differs from {name}:{line} (- golden, + this run)");
            (cause, diff.lines().map(String::from).collect(), Some("if the change is right, add --accept"))
        }
        Err(error) => (format!("cannot read {name}: {error}"), Vec::new(), None),
    };
    drop(session);
    details.extend(advice.map(String::from));
    fail(host, cause, details)
}

fn assert_words(
    host: &mut Host,
    (kind, verb): (LogKind, &str),
    object: ObjectId,
    pattern: &[u8],
    times: i32,
    message: &[u8],
) -> Checked {
    require(host, object != ObjectId::INVALID, "the object is OBJECT_INVALID")?;
    let pattern = Pattern::anywhere(&host.readable(pattern));
    let is_own =
        |entry: &Entry| entry.kind == kind && entry.object.as_ref().is_some_and(|label| label.id == object);
    let found = positions(host, |entry| is_own(entry) && pattern.matches(&text(entry)))?;
    let who = if host.world.objects.is_valid(object) {
        host.format_value(&Value::Object(object))
    } else {
        "the object".into()
    };
    assert_count(host, &found, times, &format!("{who} {verb} {pattern}"), message)
}

fn assert_count(host: &mut Host, found: &[usize], times: i32, subject: &str, message: &[u8]) -> Checked {
    const MOST_SHOWN: usize = 5;
    if times == AT_LEAST_ONCE && !found.is_empty() || usize::try_from(times) == Ok(found.len()) {
        return Ok(());
    }
    let format_times = |times: i64| if times == 1 { "once".into() } else { format!("{times} times") };
    let expected = if times == AT_LEAST_ONCE { "at least once".into() } else { format_times(times.into()) };
    let mut details =
        actual_and_expected(&format!("{subject} {}", format_times(found.len() as i64)), &expected);
    // They may lie long before the last events.
    for &at in found.iter().take(MOST_SHOWN) {
        details.push(format!("   found: {}", abridge(&line(&session(host)?.entries[at]))));
    }
    fail(host, cause(host, message, "the log is not as expected"), details)
}

fn lines_with(host: &mut Host, pattern: &[u8]) -> Checked<Vec<usize>> {
    require(host, pattern.iter().any(|&byte| byte != b'*'), "the pattern is empty, so any line would match")?;
    let pattern = Pattern::anywhere(&host.readable(pattern));
    positions(host, |entry| pattern.matches(&Sentence(entry).to_string()))
}

/// The places of some entries in the log. The trace is never among them, so that `--trace` changes no outcome.
fn positions(host: &mut Host, is_wanted: impl Fn(&Entry) -> bool) -> Checked<Vec<usize>> {
    host.flush_log();
    let session = session(host)?;
    let entries = session.entries.iter().enumerate();
    Ok(entries
        .filter(|(_, entry)| entry.kind != LogKind::Trace && is_wanted(entry))
        .map(|(at, _)| at)
        .collect())
}

fn text(entry: &Entry) -> String {
    entry.text.as_ref().map(Encoded::readable).unwrap_or_default()
}
