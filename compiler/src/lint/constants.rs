//! Finds an engine constant where one of another family belongs. Both are ints, so the compiler cannot.

use nwhost_syntax::ast::BinaryOp;

use super::unit::{Call, int};
use super::{Lint, Pass};
use crate::tree::{Callee, Expr, ExprKind};
use crate::{Diagnostic, Span};

/// The prefixes of a family of constants, the usual one first.
type Family = &'static [&'static str];

const SPELLS: Family = &["SPELL_", "SPELLABILITY_", "SUBFEAT_", "ACTIVATE_ITEM_"];

fn of_parameter(routine: &str, parameter: &str) -> Option<Family> {
    if let Some(property) = routine.strip_prefix("ItemProperty") {
        return Some(match (property, parameter) {
            (_, "nDamageType") => &["IP_CONST_DAMAGETYPE_"],
            (_, "nDamage") if property != "MonsterDamage" => &["IP_CONST_DAMAGEBONUS_"],
            (_, "nAlignGroup") => &["IP_CONST_ALIGNMENTGROUP_"],
            (_, "nImmunityType") => &["IP_CONST_IMMUNITYMISC_"],
            ("BonusFeat", "nFeat") => &["IP_CONST_FEAT_"],
            ("CastSpell", "nSpell") => &["IP_CONST_CASTSPELL_"],
            _ => return None,
        });
    }
    Some(match (routine, parameter) {
        ("EffectACIncrease" | "EffectACDecrease", "nDamageType") => &["DAMAGE_TYPE_", "AC_VS_"],
        ("EffectDamageIncrease", "nBonus") | ("EffectDamageShield", "nRandomAmount") => &["DAMAGE_BONUS_"],
        ("GetFirstObjectInShape" | "GetNextObjectInShape", "nShape") => &["SHAPE_"],
        ("PlayAnimation" | "ActionPlayAnimation", "nAnimation") => &["ANIMATION_"],
        (_, "nDamageType") => &["DAMAGE_TYPE_"],
        (_, "nDamagePower") => &["DAMAGE_POWER_"],
        (_, "nDurationType") => &["DURATION_TYPE_"],
        (_, "nObjectType" | "nObjectFilter" | "nResidentObjectType") => &["OBJECT_TYPE_"],
        (_, "nInventorySlot") => &["INVENTORY_SLOT_"],
        (_, "nSpell" | "nSpellId") => SPELLS,
        (_, "nFeat") => &["FEAT_"],
        (_, "nSkill") => &["SKILL_"],
        (_, "nAbility" | "nAbilityType" | "nAbilityToIncrease") => &["ABILITY_"],
        (_, "nClassType") => &["CLASS_TYPE_"],
        (_, "nRacialType") => &["RACIAL_TYPE_"],
        (_, "nImmunityType") => &["IMMUNITY_TYPE_"],
        (_, "nSaveType") => &["SAVING_THROW_TYPE_"],
        (_, "nSave") => {
            &["SAVING_THROW_ALL", "SAVING_THROW_FORT", "SAVING_THROW_REFLEX", "SAVING_THROW_WILL"]
        }
        (_, "nStandardFaction") => &["STANDARD_FACTION_"],
        (_, "nTalkVolume") => &["TALKVOLUME_"],
        (_, "nVisualEffectId") => &["VFX_"],
        (_, "nAreaEffectId") => &["AOE_"],
        (_, "nMetaMagic") => &["METAMAGIC_"],
        (_, "nModifyType") => &["AC_"],
        _ => return None,
    })
}

fn of_result(routine: &str) -> Option<Family> {
    Some(match routine {
        "GetObjectType" => &["OBJECT_TYPE_"],
        "GetRacialType" => &["RACIAL_TYPE_"],
        "GetGender" => &["GENDER_"],
        "GetBaseItemType" => &["BASE_ITEM_"],
        "GetEffectType" => &["EFFECT_TYPE_"],
        "GetEffectSubType" => &["SUBTYPE_"],
        "GetEffectDurationType" | "GetItemPropertyDurationType" => &["DURATION_TYPE_"],
        "GetItemPropertyType" => &["ITEM_PROPERTY_"],
        "GetClassByPosition" | "GetLastSpellCastClass" => &["CLASS_TYPE_"],
        "GetAlignmentGoodEvil" | "GetAlignmentLawChaos" => &["ALIGNMENT_"],
        "GetAppearanceType" => &["APPEARANCE_TYPE_"],
        "GetCreatureSize" => &["CREATURE_SIZE_"],
        "GetCurrentAction" => &["ACTION_"],
        "GetMetaMagicFeat" => &["METAMAGIC_"],
        "GetLastRestEventType" => &["REST_EVENTTYPE_"],
        "GetInventoryDisturbType" => &["INVENTORY_DISTURB_TYPE_"],
        "GetSpellId" | "GetLastSpell" | "GetEffectSpellId" => SPELLS,
        _ => return None,
    })
}

impl<'a> Pass<'a> {
    pub(super) fn constant_arguments(&mut self, call: &Call) {
        let Callee::Routine(routine) = call.callee else { return };
        let Some(signature) = self.compiler.api().routines.get(routine.index()) else { return };
        for (index, parameter) in signature.parameters.iter().enumerate() {
            if let Some(argument) = call.written(index).filter(|argument| int(argument).is_some())
                && let Some(family) = of_parameter(call.routine, parameter.name)
            {
                let place = || format!("`{}` of `{}` takes", parameter.name, call.routine);
                self.report_first(self.constant(argument.span, family, &place));
            }
        }
    }

    pub(super) fn compared_constant(&mut self, value: &'a Expr) {
        if let ExprKind::Chain(first, links) = &value.kind
            && matches!(links[0].op, BinaryOp::Equal | BinaryOp::NotEqual)
        {
            self.report_first(self.constant_beside(first, links[0].operand.span));
            self.report_first(self.constant_beside(&links[0].operand, first.span));
        }
    }

    /// Checks what the result of a routine is compared with.
    pub(super) fn constant_beside(&self, result: &'a Expr, constant: Span) -> Option<(bool, Diagnostic)> {
        let call = self.units.call(result)?;
        self.constant(constant, of_result(call.routine)?, &|| format!("`{}` gives", call.routine))
    }

    fn constant(&self, span: Span, family: Family, place: &dyn Fn() -> String) -> Option<(bool, Diagnostic)> {
        let api = self.compiler.api();
        let name = str::from_utf8(self.text(span)).ok()?;
        let belongs = |name: &str| family.iter().any(|prefix| name.starts_with(prefix));
        let value = (name.contains('_') && !belongs(name)).then(|| api.int_constant(name))??;
        let members = || api.constants.iter().filter(|constant| belongs(constant.name));
        let shared =
            |other: &str| name.rsplit('_').zip(other.rsplit('_')).take_while(|(a, b)| a == b).count();
        let meant = members().rev().max_by_key(|it| shared(it.name)).filter(|it| shared(it.name) > 0);
        let actual = members().find(|it| it.value.parse() == Ok(value));
        let meaning =
            actual.map_or(format!("its value is {value}"), |it| format!("here it means `{}`", it.name));
        let hint =
            meant.map_or(meaning.clone(), |it| format!("did you mean `{}`? As it is, {meaning}", it.name));
        let wanted = family[0].trim_end_matches("ALL");
        let finding =
            Lint::WrongConstant.at(span, format!("{} a `{wanted}*` constant, not `{name}`", place()));
        // It does no harm where the two families agree.
        Some((meant.is_none_or(|it| it.value.parse() != Ok(value)), finding.hint(hint)))
    }
}
