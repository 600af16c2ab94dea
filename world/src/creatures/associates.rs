//! Taking on henchmen, familiars and animal companions, and the commands that associates obey.

use nwhost_types::{Dialect, EffectKind, ObjectId, ResRef};

use super::Associate;
use crate::constants::*;
use crate::{Attribute, Events, Factions, Parties, Signal, Speech, Task, Text, World};

/// The classes whose levels a familiar and an animal companion grow with.
const ARCANE_MASTERS: [i32; 2] = [CLASS_TYPE_SORCERER, CLASS_TYPE_WIZARD];
const WILD_MASTERS: [i32; 2] = [CLASS_TYPE_DRUID, CLASS_TYPE_RANGER];

impl Factions<'_> {
    /// The last `ASSOCIATE_COMMAND_*` that a creature heard.
    pub fn last_command(self, id: ObjectId) -> Option<i32> {
        self.objects.relations(id)?.last_command
    }
}

impl Parties<'_> {
    /// Has a creature serve as a henchman, unless the master has as many as the module allows. It hears
    /// commands from then on (Lexicon, AddHenchman).
    pub fn add_henchman(&mut self, master: ObjectId, id: ObjectId) -> Option<()> {
        let most = self.objects.attribute(ObjectId::MODULE, Attribute::MostHenchmen)?;
        ((self.factions().associates_in(master, Associate::Henchman).count() as i32) < most).then_some(())?;
        self.add_associate(master, id, Associate::Henchman)?;
        self.objects.relations_mut(id)?.heeds_commands = true;
        Some(())
    }

    /// Has an associate that dies leave its master once its death script has run (Lexicon, AddHenchman). A player
    /// who is in it is sent back at once (measured by OpenWinter).
    pub(crate) fn leave_service_in_death(&mut self, id: ObjectId) {
        if let Some(player) = self.factions().possessor_of_body(id) {
            self.unpossess(player);
        }
        if self.objects.dialect() == Dialect::Ee && self.factions().master(id).is_some() {
            self.scheduler.post(0, id, Task::LeaveService);
        }
    }

    /// Has a creature hear its master's commands from now on.
    pub fn listen_to_commands(&mut self, id: ObjectId) {
        if let Some(relations) = self.objects.relations_mut(id) {
            relations.heeds_commands = true;
            self.speech().set_listening(id, true);
        }
    }

    /// Gives an `ASSOCIATE_COMMAND_*` to all that serve a master. The engine itself carries out those that dismiss one,
    /// and no script hears them (Lexicon, ASSOCIATE_COMMAND_*).
    pub fn command_associates(&mut self, master: ObjectId, command: i32) {
        match command {
            ASSOCIATE_COMMAND_UNSUMMONFAMILIAR => self.dismiss_all(master, Associate::Familiar),
            ASSOCIATE_COMMAND_UNSUMMONANIMALCOMPANION => self.dismiss_all(master, Associate::AnimalCompanion),
            ASSOCIATE_COMMAND_UNSUMMONSUMMONED => self.dismiss_all(master, Associate::Summoned),
            ASSOCIATE_COMMAND_RELEASEDOMINATION => self.dismiss_all(master, Associate::Dominated),
            ASSOCIATE_COMMAND_UNPOSSESSFAMILIAR => self.return_to_body(master),
            _ => self.events().tell_associates(master, command),
        }
    }

    /// Frees the creatures that a master dominates, or destroys its associates of another kind.
    fn dismiss_all(&mut self, master: ObjectId, role: Associate) {
        for id in self.factions().associates_in(master, role).collect::<Vec<_>>() {
            if role == Associate::Dominated {
                for applied in self.objects.applied_effects(id) {
                    if matches!(applied.kind(), EffectKind::Dominated | EffectKind::CutsceneDominated) {
                        self.scheduler.post(0, id, crate::Task::EndEffect(applied.link()));
                    }
                }
            } else {
                self.dismiss(id);
                self.events().destroy(id, 0);
            }
        }
    }
}

impl Events<'_> {
    /// Tells associates that their master has turned an `ACTION_MODE_*` on or off (Lexicon, ACTION_MODE_*).
    pub(crate) fn announce_mode(&mut self, master: ObjectId, mode: i32) {
        const FIRST_MODE_EVENT: i32 = 20_000;
        let relations = self.objects.relations(master).filter(|_| self.objects.dialect() == Dialect::Ee);
        for &id in relations.iter().flat_map(|relations| &relations.associates) {
            self.objects.meter.visit(1);
            self.scheduler.signal(id, Signal::UserDefined(FIRST_MODE_EVENT + mode));
        }
    }

    /// Has a master's associates hear an `ASSOCIATE_COMMAND_*` as a pattern of that number, in the order that they
    /// joined. They need not be listening, or near (Lexicon, SetAssociateListenPatterns).
    pub(crate) fn tell_associates(&mut self, master: ObjectId, command: i32) {
        let associates = self.objects.relations(master).map(|it| it.associates.clone()).unwrap_or_default();
        self.objects.meter.visit(associates.len());
        for id in associates {
            if let Some(own) = self.objects.relations_mut(id).filter(|it| it.heeds_commands) {
                own.last_command = Some(command);
                let speech = Speech { speaker: master, pattern: command, substrings: Vec::new() };
                self.scheduler.signal(id, Signal::Spoken(speech));
            }
        }
    }
}

impl World {
    /// Calls a familiar or an animal companion to its master's side, in place of any that is there.
    /// By default its blueprint follows from its type and the master's level.
    pub fn summon_pet(&mut self, master: ObjectId, role: Associate, resref: ResRef) -> Option<()> {
        let (kind, name, table, classes) = match role {
            Associate::Familiar => {
                (Attribute::FamiliarType, Attribute::FamiliarName, "hen_familiar", ARCANE_MASTERS)
            }
            _ => (Attribute::CompanionType, Attribute::CompanionName, "hen_companion", WILD_MASTERS),
        };
        let resref = Some(resref).filter(|resref| !resref.is_empty()).or_else(|| {
            let stem =
                self.tables.rule_text(table, self.objects.attribute(master, kind)?, "BaseResRef", false)?;
            let level: i32 =
                self.objects.sheet(master).map(|sheet| classes.map(|it| sheet.level_in(it)))?.iter().sum();
            // Only one who has the feat gets an animal companion (measured by OpenWinter). Its classes stand for it.
            if role == Associate::AnimalCompanion
                && level == 0
                && !self.stats(master).has_feat(FEAT_ANIMAL_COMPANION)
            {
                return None;
            }
            Some(self.objects.resref(format!("{stem}{:02}", level.clamp(1, 40)).as_bytes()))
        })?;
        let name = self.objects.text_attribute(master, name)?.to_vec();
        let pet = self.create(OBJECT_TYPE_CREATURE, resref, self.objects.location(master)?, b"")?;
        self.parties().dismiss_all(master, role);
        self.objects.set_text(pet, Text::Name, &name);
        self.parties().add_associate(master, pet, role)
    }
}
