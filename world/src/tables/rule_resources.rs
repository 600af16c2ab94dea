//! The game's files that rules and routines ask for by names of their own.

/// The 2DA tables, scripts and blueprints that a run may read though no file names them. `nwhost stock` starts its
/// search from these, so it also finds the tables and scripts that their cells name.
#[rustfmt::skip]
pub const RULE_RESOURCES: &[&str] = &[
    "appearance", "armor", "armorrulestats", "baseitems", "bodybag", "classes", "diffsettings", "disease", "domains",
    "encdifficulty", "encumbrance", "exptable", "feat", "fractionalcr", "hen_companion", "hen_familiar",
    "iprp_costtable", "iprp_damagecost", "iprp_feats", "iprp_monstcost", "iprp_onhitspell", "iprp_spellcost",
    "iprp_spells", "iprp_trapcost", "iprp_traps", "itempropdef", "itemvalue", "nwn2_scriptsets",
    "packages", "parts_chest", "poison", "polymorph", "portraits", "racialtypes", "ranges", "repadjust",
    "restduration", "ruleset", "skills", "skillvsitemcost", "spells", "statescripts", "traps", "vfx_persistent",
    "visualeffects", "xptable",

    "default", "nw_g0_charm", "nw_g0_confuse", "nw_g0_conversat", "nw_g0_fear", "nw_g0_sleep",
    "nw_it_gold001", "repute", "x2_sig_state",
];
