//! The rules count their work and their memory, whatever a script has them do.

use nwhost_host::{HostOptions, with_stack};
use nwhost_world::{Limits, LogKind};

use crate::session::{Session, open};
use crate::support::Scratch;

const MANIFEST: &str = "
    events = { load = 'a' }
    blueprint.rat = { type = 'creature', tag = 'Rat' }
    blueprint.watcher = { type = 'creature', events = { perception = 'b', conversation = 'b' } }
    blueprint.ring = { type = 'item', base_item = 'ring' }
    [[area]]
    tag = 'Town'";
const HELPERS: &str = r#"
    string Text(int n) { string s = "x"; while (GetStringLength(s) < n) s += s; return s; }
    object Make(string s = "rat") { return CreateObject(OBJECT_TYPE_CREATURE, s, GetStartingLocation()); }
    void MakeWithTrap() { CreateTrapAtLocation(0, GetLocation(Make())); }"#;

/// The first error of a run in which a script has a creature `o`, a place `here`, and a number `n`.
fn error(limits: Limits, walls: &str, body: &str, n: usize) -> Option<String> {
    let script = format!(
        "{HELPERS} void main() {{ object o = Make(); location here = GetLocation(o); int i, n = {n}; {body} }}"
    );
    let manifest = format!("minimum_ai_level = 1\n{MANIFEST}\nwalls = [{walls}]");
    let files = Scratch::new(&[("module.toml", &manifest), ("a.nss", &script), ("b.nss", "void main() {}")]);
    let mut session =
        Session::with_options(&open(files.path()), 0, HostOptions { limits, ..HostOptions::default() });
    with_stack(|| session.host.run_until(5000));
    let errors = session.log().into_iter().filter(|entry| entry.kind == LogKind::Error);
    errors.map(|entry| entry.text.unwrap().to_string()).next()
}

fn passes_only_the_smaller(limits: Limits, body: &str, [few, many]: [usize; 2], message: &str) {
    assert_eq!(error(limits, "", body, few), None, "{body}");
    let error = error(limits, "", body, many);
    assert!(error.as_ref().is_some_and(|error| error.contains(message)), "{body}: {error:?}");
}

#[test]
fn a_routine_that_goes_through_a_long_list_counts_its_length() {
    let limits = Limits { work: 400_000, ..Limits::default() };
    for (grow, search) in [
        ("Make();", "GetFirstObjectInShape(SHAPE_SPHERE, 9.0, here);"),
        ("Make();", "GetFactionGold(o);"),
        ("Make();", r#"GetWaypointByTag("Rat");"#),
        ("Make();", "GetNearestCreature(CREATURE_TYPE_PLAYER_CHAR, FALSE, o, 9999);"),
        ("Make();", "{ SetTag(o, IntToString(i)); GetFirstObjectInArea(GetArea(o)); }"),
        ("{ object other = Make(); AddHenchman(o, other); o = other; }", "GetFactionEqual(o, o);"),
        (r#"CreateItemOnObject("ring", o);"#, r#"GetItemPossessedBy(o, "key");"#),
        (r#"CreateItemOnObject("ring", o);"#, "GetWeight(o);"),
        ("ApplyEffectToObject(DURATION_TYPE_PERMANENT, EffectVisualEffect(1), o);", "GetAC(o);"),
        ("DelayCommand(9999.0, PrintInteger(i));", "SetTime(13, 0, 0, i + 1);"),
        ("", r#"TestStringAgainstPattern("**" + Text(n / 8) + "y", Text(n));"#),
    ] {
        // The division would be the first error if the script went on past the limit.
        let body = format!(
            "for (i = 0; i < n; i++) {{ {grow} }} for (i = 0; i < n; i++) {search} PrintInteger(1 / (n < 400));"
        );
        passes_only_the_smaller(limits, &body, [40, 400], "more than 400000 steps");
    }
}

#[test]
fn searches_share_a_count_while_time_stands_still() {
    let body = "for (i = 0; i < 30; i++) Make(); \
                for (i = 0; i < n; i++) AssignCommand(o, PrintInteger(GetFactionGold(o)));";
    passes_only_the_smaller(
        Limits { work: 8000, work_per_instant: 1, ..Limits::default() },
        body,
        [100, 8000],
        "in one instant",
    );
}

#[test]
fn walls_that_cross_too_often_end_the_run_at_the_first_walk() {
    let pair = |n| format!("[[{0}, 2], [{0}, 18]], [[2, {0}], [18, {0}]],", 3.0 + f64::from(n) / 32.0);
    let body = "AssignCommand(o, ActionMoveToLocation(Location(GetArea(o), [8.01, 8.01, 0.0], 0.0)));";
    let error = error(Limits::default(), &(0..330).map(pair).collect::<String>(), body, 0);
    assert!(error.is_some_and(|error| error.contains("steps through objects, effects, walls")));
}

#[test]
fn the_search_for_a_path_counts() {
    let walk = |posts: usize| {
        let post = |n| format!("[[{0}, {1}], [{0}.3, {1}]],", 4 + n % 10, 4 + n / 10);
        let body = r#"for (i = 0; i < n; i++) {
            NWNXPushInt(9); NWNXPushVector([14.15, 14.0, 0.0]); NWNXPushVector([3.15, 3.0, 0.0]);
            NWNXPushObject(GetArea(o)); NWNXCall("NWNX_Area", "GetPathExists"); NWNXPopInt();
        }"#;
        error(
            Limits { work: 400_000, ..Limits::default() },
            &(0..posts).map(post).collect::<String>(),
            body,
            300,
        )
    };
    assert_eq!(walk(1), None);
    assert!(walk(100).is_some_and(|error| error.contains("more than 400000 steps")));
}

#[test]
fn all_that_a_world_holds_shares_its_memory() {
    let limits = Limits { memory: 1 << 20, ..Limits::default() };
    let each = |first: &str, work: &str| format!("{first} for (i = 0; i < n; i++) {{ {work} }}");
    let listener = r#"o = Make("watcher"); SetListening(o, TRUE); SetListenPattern(o, "**");"#;
    let feats = r#"for (i = 0; i < 255; i++) { NWNXPushInt(i); NWNXPushObject(o); NWNXCall("NWNX_Creature", "AddFeat"); }"#;
    for (body, counts) in [
        (each("", "Make();"), [480, 1300]),
        (each("", "DelayCommand(9.0, PrintInteger(i));"), [4000, 10_500]),
        (each("", "Make(); DelayCommand(9.0, PrintInteger(i));"), [440, 1200]),
        (each("", r#"Make("watcher");"#), [100, 400]),
        (each("", "DelayCommand(i * 0.001, MakeWithTrap());"), [120, 900]),
        (
            each(
                "",
                r#"o = Make(); int k; for (k = 0; k < i; k++) SetIsTemporaryEnemy(GetObjectByTag("Rat", k), o);"#,
            ),
            [100, 180],
        ),
        (each(feats, "SetGender(CopyObject(o, here), 1);"), [100, 400]),
        (each("SetName(o, Text(1 << 16)); json j = ObjectToJson(o);", "JsonToObject(j, here);"), [4, 10]),
        (
            format!(
                "{listener} int k; for (k = 1; k < n; k++) {{ {listener} }} SpeakString(Text(1 << 16), TALKVOLUME_SHOUT);"
            ),
            [8, 20],
        ),
        (each("", "ExecuteScriptChunk(IntToString(i)); Make();"), [50, 90]),
    ] {
        passes_only_the_smaller(limits, &body, counts, "more than 1 MB");
    }
}

#[test]
fn an_object_is_saved_up_to_64_mb() {
    let body = r#"string s = Text(1 << 20); for (i = 0; i < n; i++) SetLocalString(o, IntToString(i), s);
        ObjectToJson(o, TRUE);"#;
    passes_only_the_smaller(Limits::default(), body, [1, 64], "the saved object would take more than 64 MB");
}
