//! What NWNX's plugins have changed in the rules of a whole module.

use std::collections::BTreeMap;
use std::mem::Discriminant;

use nwhost_types::{ObjectId, weigh};

use crate::{FeatBenefits, PluginValue, SkillFeat, WeaponRules};

/// The changes to the game's rules that last until the server stops. They start empty, and then cost the rules nothing.
#[derive(Clone, Default)]
pub struct RuleChanges {
    /// What the Feat plugin has each feat give.
    pub(crate) feats: BTreeMap<i32, FeatBenefits>,
    /// What the Race plugin has each race give to players.
    pub(crate) races: BTreeMap<i32, FeatBenefits>,
    /// The race that each subrace belongs to, which scripts can read back.
    pub parent_races: BTreeMap<i32, i32>,
    /// The SkillRanks plugin's feats by skill and feat, each in the place of any stock one.
    pub skill_feats: BTreeMap<(i32, i32), SkillFeat>,
    /// What blindness takes from the skills of dexterity, in place of the figure in `ruleset.2da`.
    pub blindness_penalty: Option<i32>,
    pub weapons: WeaponRules,
    /// What an attacker adds to one number of the d20. An invalid attacker stands for all others.
    pub attack_rolls: BTreeMap<(ObjectId, i32), i32>,
    /// The kinds of plugin value that a script has set. As on a server, a saved one counts only from then on.
    pub(crate) obeyed: Vec<Discriminant<PluginValue>>,
}

weigh!(RuleChanges { feats, races, parent_races, skill_feats, weapons, attack_rolls });
