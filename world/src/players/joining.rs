//! Players: joining, leaving, chatting and getting messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use nwhost_types::{Bytes, CodePage, Dialect, Location, ObjectId, Vector, hash_string, weigh};

use super::offline_players::OfflinePlayer;
use crate::constants::*;
use crate::{
    Account, Blueprint, Chat, ClassLevels, Client, Clients, EventSlot, Faction, HookEvent, Line, LogKind,
    ObjectKind, Objects, Payload, Place, Scheduler, Sheet, Signal, Speed, Start, Task, Text, Variables,
    Volume, World,
};

/// Someone who is about to join.
#[derive(Clone, Debug)]
pub struct Player {
    pub account: Bytes,
    /// By default the CD key and the address follow from the account.
    pub cd_key: Option<Bytes>,
    pub address: Option<Bytes>,
    pub dungeon_master: bool,
    pub client: Client,
    pub character: Blueprint,
    /// The character as its file in the vault has it, if it has been saved.
    pub saved: Option<Blueprint>,
    /// Where the character appears, if not at the module's start.
    pub start: Option<Start>,
}

impl Player {
    /// A first-level fighter with a player's speed and senses, and an account of the same name.
    pub fn named(name: impl Into<Bytes>) -> Self {
        let name = name.into();
        let classes = vec![ClassLevels::new(CLASS_TYPE_FIGHTER, 1)];
        let creature = Sheet { speed: Speed::Player, sight: 35.0, classes, ..Sheet::default() }.into();
        let character = Blueprint {
            name: name.clone(),
            faction: Faction::PLAYERS,
            creature,
            ..Blueprint::new(ObjectKind::Creature)
        };
        Self {
            account: name,
            cd_key: None,
            address: None,
            dungeon_master: false,
            client: Client::default(),
            character,
            saved: None,
            start: None,
        }
    }

    pub fn account(&self, code_page: CodePage) -> Account {
        let hash = hash_string(code_page.decode(&self.account).as_bytes());
        let [_, b, c, d] = hash.to_be_bytes();
        Account {
            name: self.account.clone(),
            cd_key: self.cd_key.clone().unwrap_or_else(|| format!("{hash:08X}").into()),
            address: self.address.clone().unwrap_or_else(|| format!("10.{b}.{c}.{d}").into()),
            dungeon_master: self.dungeon_master,
            client: self.client.clone(),
            spawn: None,
            rebound: Vec::new(),
            target_types: 0,
            windows: Default::default(),
        }
    }
}

impl Account {
    /// The same person, about to join again under a name.
    pub fn player(&self, name: Bytes) -> Player {
        Player {
            account: self.name.clone(),
            cd_key: Some(self.cd_key.clone()),
            address: Some(self.address.clone()),
            dungeon_master: self.dungeon_master,
            client: self.client.clone(),
            ..Player::named(name)
        }
    }
}

/// The players who are in the game, and those who have left it. One who leaves is put away whole, so that a character
/// of the same name comes back as it was.
#[derive(Clone, Default)]
pub struct Players {
    online: Vec<ObjectId>,
    /// Those who have left, by their characters' names.
    pub(super) offline: BTreeMap<Bytes, OfflinePlayer>,
    /// The characters whose players are leaving, with the variables that they had then. What scripts set on them
    /// afterwards is not kept (Lexicon, OnClientLeave).
    pub(super) leaving: BTreeMap<ObjectId, Variables>,
}

weigh!(Players { offline, leaving });

impl Players {
    /// The players who are in the game, in the order that they joined.
    pub fn online(&self) -> &[ObjectId] {
        &self.online
    }
}

impl Scheduler {
    /// Fires the module's chat event.
    fn signal_chat(&mut self, speaker: ObjectId, text: &[u8], volume: Volume) {
        self.signal(ObjectId::MODULE, Signal::Chat(Chat { speaker, text: text.into(), volume }));
    }
}

impl Objects {
    /// Whether an object has a dialogue, or a script for being spoken to.
    pub fn has_conversation_script(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(|it| {
            !it.blueprint.dialog.is_empty() || it.scripts.get(EventSlot::Conversation).is_some()
        })
    }
}

impl Clients<'_> {
    /// Has a player type a line, which listeners hear as the module's chat script leaves it.
    pub fn chat(&mut self, player: ObjectId, text: &[u8], volume: Volume) {
        if self.players.online.contains(&player) {
            let speaker = self.objects.possessed_familiar(player).unwrap_or(player);
            self.scheduler.signal_chat(speaker, text, volume);
            self.scheduler.post(0, speaker, Task::Say);
        }
    }

    /// The line that a player typed last, for the chat script to change.
    pub fn chat_mut(&mut self) -> Option<&mut Chat> {
        let chat = &mut self.objects.get_mut(ObjectId::MODULE)?.last.as_mut()?.module.as_mut()?.chat;
        (chat.speaker != ObjectId::INVALID).then_some(chat)
    }

    pub(crate) fn say_chat(&mut self, player: ObjectId) {
        match self.chat_mut().filter(|chat| !chat.text.is_empty()).cloned() {
            Some(Chat { text, volume: Volume::Tell, .. }) => self.tell(player, player, &text),
            Some(Chat { text, volume, .. }) => self.speech().say(player, &text, volume),
            None => {}
        }
    }

    /// Sends a player a tell, unless the script of NWNX's Chat plugin skips it. It fires no event of the module's.
    pub fn tell(&mut self, sender: ObjectId, target: ObjectId, text: &[u8]) {
        if let Some(hook) = self.scheduler.hook(HookEvent::Chat, sender) {
            let line = Line { sender, target, text: text.into(), volume: Volume::Tell };
            let hook = hook.with_payload(Payload::Line(line.clone()));
            return self
                .scheduler
                .defer_unless_skipped(hook, move |world| world.clients().send_message(target, &line.text));
        }
        self.send_message(target, text);
    }

    pub fn send_message(&mut self, player: ObjectId, text: &[u8]) {
        let player = self.factions().possessor_of_body(player).unwrap_or(player);
        let player = self.companions().controller(player).unwrap_or(player);
        if self.objects.is_player(player) {
            self.log().write(LogKind::Message, player, text, Vec::new());
        }
    }
}

impl World {
    /// Lets a player in. OnClientEnter runs while the character is in no area; then it appears at the start.
    /// One who has been here since the module loaded comes back as they left, and where they left.
    pub fn join(&mut self, player: Player) -> ObjectId {
        let account = player.account(self.objects.code_page());
        let mut offline = self.players.offline.remove(&player.character.name);
        let (id, is_returning) = (self.player_id(offline.as_ref()), offline.is_some());
        let start = offline.as_ref().and_then(|it| it.place).or_else(|| self.location_of_start(player.start));
        match offline.as_mut().and_then(|offline| offline.character.take()) {
            Some(stored) => {
                self.admit_player(id, Arc::clone(&stored.saved.blueprint), stored.saved.tag.clone(), account);
                self.lifecycle().restore_stored(id, stored);
            }
            None => self.create_character(id, player, account),
        }
        let mut effects = Vec::new();
        if let Some(offline) = offline {
            self.objects.set_variables(id, &offline.variables);
            self.objects.relations_mut(id).expect("a character is a creature").standing = offline.standing;
            effects = offline.effects;
        }
        self.bind_default_scripts(id);
        self.players.online.push(id);
        self.log().report(LogKind::Join, id, |_| []);
        self.events().signal_starting_items(id, is_returning);
        self.scheduler.signal(ObjectId::MODULE, Signal::By(EventSlot::ClientEnter, id));
        // Effects that have run out end between OnClientEnter and the area's OnEnter (Lexicon, OnClientEnter). They
        // were applied on an earlier visit, so the scripts for that do not run again.
        self.scripts_set_off(|world| world.attach_copies(id, effects));
        self.scheduler.post(0, id, Task::Appear(start.map(Box::new)));
        id
    }

    fn admit_player(&mut self, id: ObjectId, blueprint: Arc<Blueprint>, tag: Bytes, account: Account) {
        self.lifecycle().admit(id, blueprint, tag);
        self.objects.existing(id).awaits_spawn = false;
        self.objects.creature_mut(id).expect("a character is a creature").account = Some(Box::new(account));
    }

    /// Makes a character from its file, or else from its description.
    fn create_character(&mut self, id: ObjectId, Player { character, saved, .. }: Player, account: Account) {
        let own = saved.as_ref().map(|saved| (saved.name.clone(), saved.uuid.clone()));
        let blueprint = Arc::new(match saved {
            Some(saved) => saved.played_as(character),
            None => Blueprint { kind: ObjectKind::Creature, ..character },
        });
        self.admit_player(id, Arc::clone(&blueprint), blueprint.tag.clone(), account);
        self.objects.set_variables(id, &blueprint.variables);
        self.lifecycle().add_starting_items(id, 0);
        let Some((first_name, uuid)) = own else {
            let least = self.tables.experience_for(blueprint.creature.level());
            let sheet = self.objects.sheet_mut(id).expect("a character is a creature");
            return sheet.experience = blueprint.creature.experience.max(least);
        };
        self.objects.set_text(id, Text::FirstName, &first_name);
        if !uuid.is_empty() {
            self.uuids().set(id, uuid);
        }
    }

    /// Has a player's character saved. We assume that the server does so once the running script has ended.
    pub fn export_character(&mut self, id: ObjectId) {
        if self.players.online.contains(&id) {
            self.scheduler.post(0, id, Task::SaveCharacter);
        }
    }

    /// Sends a player off. OnClientLeave and the exit events run while the character still exists.
    pub fn leave(&mut self, id: ObjectId) {
        if let Some(index) = self.players.online.iter().position(|&player| player == id) {
            self.players.online.remove(index);
            if self.objects.dialect() == Dialect::Ee {
                self.players.leaving.insert(id, self.objects.locals.list(id));
            }
            self.dialogs().abort(id);
            self.companions_mut().take_control(id, id);
            self.log().report(LogKind::Leave, id, |_| []);
            self.scheduler.signal(ObjectId::MODULE, Signal::By(EventSlot::ClientLeave, id));
            self.scheduler.post(0, id, Task::SaveCharacter);
            self.scheduler.post(0, id, Task::Disappear);
        }
    }

    /// Has a creature use a placeable, a door or a transition from where it stands.
    pub fn use_from_afar(&mut self, creature: ObjectId, target: ObjectId) {
        let result = match self.objects.kind(target) {
            Some(ObjectKind::Placeable) => self.doors().use_placeable(creature, target),
            Some(ObjectKind::Door) if self.navigation().transition_target(target).is_none() => {
                self.doors().try_to_open(creature, target)
            }
            Some(ObjectKind::Door | ObjectKind::Trigger) => self.use_transition(creature, target),
            _ => Err("the target is invalid, or of the wrong kind"),
        };
        if let Err(reason) = result {
            self.log().message(LogKind::ActionFailed, creature, reason, Vec::new());
        }
    }

    /// Where players join, if the module has an area.
    pub fn starting_location(&self) -> Option<Location> {
        self.location_of_start(None)
    }

    fn location_of_start(&self, own: Option<Start>) -> Option<Location> {
        if let Some(Start { area, position, facing }) = own.or(self.areas.start).or(self.objects.module.start)
        {
            return Some(Location { area: self.areas.of_plan(area)?, position, facing });
        }
        let area = self.areas.of_plan(0)?;
        let [width, height] = self.objects.area(area)?.floor.size;
        Some(Location { area, position: Vector::new(width / 2.0, height / 2.0, 0.0), facing: 0.0 })
    }

    /// Has a player who is joining appear at a location, and neither at the start nor where they left.
    pub fn set_spawn_location(&mut self, id: ObjectId, location: Location) {
        self.objects.account_mut(id).into_iter().for_each(|account| account.spawn = Some(location));
    }

    pub(crate) fn appear(&mut self, id: ObjectId, start: Option<Location>) {
        let spawn = self.objects.account_mut(id).and_then(|account| account.spawn.take());
        let Some(place) =
            [spawn, start, self.starting_location()].into_iter().find_map(|it| self.objects.place_at(it?))
        else {
            return;
        };
        self.set_place(id, self.navigation().nearest_walkable(place));
        if self.objects.dialect() == Dialect::Nwn2 {
            self.scheduler.signal(ObjectId::MODULE, Signal::By(EventSlot::PlayerLoaded, id));
        }
    }

    pub(crate) fn disappear(&mut self, id: ObjectId) {
        let place = self.objects.location(id);
        self.discard_actions(id);
        self.set_place(id, Place::default());
        self.scheduler.post(0, id, Task::Depart(place.map(Box::new)));
    }
}
