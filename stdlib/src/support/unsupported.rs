//! The routines that abort a script, and why. The reference page and the error both give the reason.

use nwhost_host::Routine;
use nwhost_types::Dialect;

const EE: &[Dialect] = &[Dialect::Ee];
const NWN2: &[Dialect] = &[Dialect::Nwn2];
const BOTH: &[Dialect] = &Dialect::ALL;

#[rustfmt::skip]
const REASONS: &[(&[Dialect], &str, &[&str])] = &[
    (EE, "the answer is in the tiles' walkmeshes, which nwhost does not read", &["GetSurfaceMaterial"]),
    (BOTH, "the answer is in the game's voice recordings, which nwhost does not read",
        &["GetDialogSoundLength", "GetStrRefSoundDuration"]),
    (EE, "the game keeps it only as a placeholder", &["BadBadReplaceMeThisDoesNothing", "Reserved899"]),
    (NWN2, "the answer is in the area's walkmesh, which nwhost does not read", &["GetSurfaceMaterialsAtLocation"]),
    (NWN2, "the answer is in the game's sound files, which nwhost does not read", &["GetSoundFileDuration"]),
    (NWN2, "the game does not document its projectiles' speeds", &["GetProjectileTravelTime"]),
    (NWN2, "the game does not document how this property stores its four figures", &["ItemPropertyDamageReduction"]),
    (NWN2, "the answer depends on the installed game's language", &["GetTalkTableLanguage"]),
    (NWN2, "it needs the screens of a player's client, which nwhost does not simulate",
        &["GetPlayerCurrentTarget", "GetPlayerCreatureExamineTarget", "GetSelectedMapPointTag", "SetUnrestrictedLevelUp"]),
    (NWN2, "a character's file does not tell who made it", &["GetIsPlayerCreated"]),
    (NWN2, "the answer is a setting of a campaign or a server, and a run has only its module",
        &["GetOnePartyMode", "GetPartyMembersDyingFlag"]),
    (NWN2, "only the server's plugin knows the answer", &["NWNXGetInt", "NWNXGetFloat", "NWNXGetString"]),
];

pub(crate) fn routines() -> impl Iterator<Item = Routine> {
    REASONS.iter().flat_map(|&(dialects, reason, names)| {
        let of = move |&dialect| names.iter().map(move |name| Routine::unsupported(name, dialect, reason));
        dialects.iter().flat_map(of)
    })
}
