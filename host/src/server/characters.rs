//! Players' characters: finding one's file as its player joins, saving it, and deleting it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use nwhost_data::sql::Database;
use nwhost_formats::{Field, Gff, LARGEST_FILE, ResourceType, Struct, compress, decompress};
use nwhost_types::{Bytes, ObjectId, weigh};
use nwhost_world::{Blueprint, Hook, HookEvent, Player};

use super::vault::Vault;
use crate::{DataOptions, Host, Trap};

/// The structure of a character's file that holds its database, where neverwinter.nim finds it.
const DATABASE: &str = "SQLite";
const DATABASE_MAGIC: &[u8; 4] = b"SQL3";

#[derive(Clone)]
pub(crate) struct Characters {
    vault: Vault,
    /// Those who have joined since the module loaded, by the name that each joins under.
    joined: BTreeMap<Bytes, JoinedCharacter>,
}

#[derive(Clone)]
struct JoinedCharacter {
    /// Where in the vault the character is, or will be once it is saved.
    file: PathBuf,
    /// Whether a subscriber has skipped the latest save.
    is_unsaved: bool,
    on_leaving: OnLeaving,
}

/// What becomes of a character's file once its player has left.
#[derive(Clone, Copy, Default)]
enum OnLeaving {
    #[default]
    Keep,
    Delete {
        keeps_backup: bool,
    },
}

weigh!(Characters { vault });

impl Characters {
    pub(crate) fn new(options: &DataOptions) -> Self {
        Self { vault: Vault::new(options.folder.as_deref().map(|it| &*it.path)), joined: BTreeMap::new() }
    }

    pub(super) fn forget_joined(&mut self) {
        self.joined.clear();
    }
}

impl Host {
    /// Lets a player in with their saved character, if the vault has one. One whose file is damaged cannot join, since
    /// a new character would take the old one's place in the world's databases.
    pub(crate) fn admit(&mut self, player: Player) -> Option<ObjectId> {
        let (file, saved) = self.world.tables.found(self.find_character(&player).map(Some))?;
        let name = player.character.name.clone();
        let is_first_join = !self.world.players.has_left(&name);
        self.characters
            .joined
            .insert(name, JoinedCharacter { file, is_unsaved: false, on_leaving: OnLeaving::Keep });
        let id = self.join_with(Player { saved: player.saved.or(saved), ..player });
        self.validate_and_place(id, is_first_join);
        Some(id)
    }

    fn join_with(&mut self, player: Player) -> ObjectId {
        let file = player.saved.as_ref().and_then(|saved| saved.file.as_ref());
        let has_database = file.is_some_and(|file| file.structure(DATABASE).is_some());
        let id = self.world.join(player);
        if has_database && let Ok(Some(database)) = self.player_database(id) {
            _ = self.with_databases(|databases| databases.mark_saved(database));
        }
        id
    }

    /// Whether a player would come back with a character that has been played.
    pub fn knows_character(&self, player: &Player) -> bool {
        self.world.players.remembers(&player.character.name)
            || self.find_character(player).is_ok_and(|(_, saved)| saved.is_some())
    }

    /// The name of a player's file in the vault, without its ending.
    pub fn character_file_name(&self, id: ObjectId) -> Option<Bytes> {
        let character = self.characters.joined.get(&self.world.objects.character_name(id)?)?;
        Some(character.file.file_stem()?.as_encoded_bytes().into())
    }

    /// A player's file with the character in it, or else the name for a new file.
    fn find_character(&self, player: &Player) -> Result<(PathBuf, Option<Blueprint>), String> {
        let (vault, name) = (&self.characters.vault, &player.character.name);
        let folder = Vault::folder_for(&player.account(self.code_page()).cd_key);
        let files = vault.list(&folder)?;
        let mut damaged = Vec::new();
        for file in files.iter().filter(|_| !player.dungeon_master) {
            let parse = |bytes: Bytes| Gff::parse(&bytes, &[], self.code_page())?.of_type(ResourceType::BIC);
            let gff = vault.read(file).and_then(|it| parse(it).map_err(|why| vault.fault("read", file, why)));
            let find = |gff| self.world.tables.character_in(&gff, name);
            match gff.and_then(|gff| find(gff).map_err(|why| vault.fault("read", file, why))) {
                Ok(Some(saved)) => return Ok((file.clone(), Some(saved))),
                Ok(None) => {}
                Err(fault) => damaged.push((file, fault)),
            }
        }
        let is_same = |one: &Path, other: &Path| one.as_os_str().eq_ignore_ascii_case(other);
        let own = || self.file_names(&player.character).map(|name| folder.join(name));
        // Whose a damaged file is can be told only from its name.
        let may_be_own = |file: &Path| own().take(files.len() + 10).any(|own| is_same(&own, file));
        if let Some((_, fault)) = damaged.into_iter().find(|(file, _)| may_be_own(file)) {
            return Err(format!("{fault}; {} cannot join until it is mended or moved", self.readable(name)));
        }
        let others = self.characters.joined.iter().filter(|(other, _)| *other != name);
        let taken: Vec<_> = files.iter().chain(others.map(|(_, other)| &other.file)).collect();
        let free = own().find(|own| !taken.iter().any(|taken| is_same(own, taken)));
        Ok((free.expect("some number is free"), None))
    }

    /// The names that a new character's file may have. A server's files show the letters and digits of the whole name
    /// in lower case, and a number after them if that name is taken.
    fn file_names(&self, character: &Blueprint) -> impl Iterator<Item = String> {
        let letters = character.full_name().into_iter().filter(u8::is_ascii_alphanumeric);
        let letters: String = letters.map(|letter| char::from(letter.to_ascii_lowercase())).collect();
        let room = self.world.objects.dialect().resref_length();
        (usize::from(letters.is_empty())..).map(move |count| {
            let number = if count == 0 { String::new() } else { count.to_string() };
            format!("{letters:.*}{number}.bic", room - number.len())
        })
    }

    /// Saves a character, unless a subscriber skips that. A DM's is not in the server's vault.
    pub(crate) fn save_character(&mut self, id: ObjectId) {
        let objects = &self.world.objects;
        let Some(name) = objects.character_name(id).filter(|_| !objects.is_dungeon_master(id)) else {
            return;
        };
        let Some(character) = self.characters.joined.get_mut(&name) else { return };
        character.is_unsaved = true;
        self.on_request(Hook::new(HookEvent::ServerCharacterSave, id), |host, _| {
            let character = host.characters.joined.get_mut(&name)?;
            character.is_unsaved = false;
            let (file, bytes) = (character.file.clone(), host.character_file(id)?.to_binary());
            host.world.objects.meter.allocate(bytes.len());
            let outcome = host.characters.vault.write(&file, bytes);
            host.world.tables.found(outcome.map(Some))
        });
    }

    /// Saves every character, with those whose players are just leaving.
    pub(super) fn save_all_characters(&mut self) {
        let mut players: Vec<_> =
            self.world.objects.ids().filter(|&id| self.world.objects.is_player(id)).collect();
        players.sort_by_key(|&id| std::cmp::Reverse(id));
        players.into_iter().for_each(|id| self.save_character(id));
        let names: Vec<_> = self.characters.joined.keys().cloned().collect();
        names.iter().for_each(|name| self.finish_leaving(name));
    }

    /// A character's file, with its database. A fault is reported, and leaves the vault as it was.
    pub(super) fn character_file(&mut self, id: ObjectId) -> Option<Gff> {
        let size = self.world.saving().saved_size(id, false);
        self.world.objects.meter.scan(size);
        if size as u64 > LARGEST_FILE {
            let who = self.world.objects.label(id)?;
            return self.world.tables.found(Err(format!("cannot save {who}: the file would be too large")));
        }
        let mut file = self.world.saving().character_file(id)?;
        let database = self.player_database(id).ok()??;
        // A database that cannot be read has been reported, and stays in the file as it came.
        match self.with_databases(|databases| databases.image(&database)).ok()? {
            Ok(Some(image)) => file.root.set(DATABASE, packed(&image)),
            Ok(None) => _ = file.root.remove(DATABASE),
            Err(_) => {}
        }
        Some(file)
    }

    /// The database of a player's character, which starts as the one in the character's file.
    pub fn player_database(&mut self, id: ObjectId) -> Result<Option<Database>, Trap> {
        let Some(name) = self.world.objects.character_name(id) else { return Ok(None) };
        let file = self.world.objects.get(id).and_then(|player| player.blueprint().file.clone());
        self.with_databases(|databases| {
            let database = databases.player(&name);
            if let Some(file) = file.filter(|file| file.structure(DATABASE).is_some()) {
                databases.start_from(database.clone(), move || unpacked(&file));
            }
            Some(database)
        })
    }

    /// Sends a player off, and then deletes the character with its database.
    pub fn delete_character(&mut self, id: ObjectId, keeps_backup: bool) {
        let name = self.world.objects.character_name(id);
        if let Some(character) = name.and_then(|name| self.characters.joined.get_mut(&name)) {
            character.on_leaving = OnLeaving::Delete { keeps_backup };
            self.leave(id);
        }
    }

    /// Deletes a character that has gone, or drops what it gained since it was last saved, if either is due.
    pub(crate) fn finish_leaving(&mut self, name: &[u8]) {
        let Some(character) = self.characters.joined.get_mut(name) else { return };
        if let OnLeaving::Delete { keeps_backup } = std::mem::take(&mut character.on_leaving) {
            self.world.players.forget(name);
            let outcome = self.characters.vault.delete(&character.file, keeps_backup);
            if self.world.tables.found(outcome.map(Some)).is_some() {
                _ = self.with_databases(|databases| databases.forget(&databases.player(name)));
            }
        } else if character.is_unsaved {
            self.world.players.forget_character(name);
            _ = self.with_databases(|databases| databases.unload(&databases.player(name)));
        }
    }
}

/// We assume the structure's number, and that `Size` counts the packed bytes.
fn packed(image: &[u8]) -> Field {
    let (mut database, buffer) = (Struct::new(10), compress(image, DATABASE_MAGIC));
    database.set("Size", Field::Dword(buffer.len() as u32));
    database.set("Data", Field::Void(buffer.into()));
    Field::Struct(database.into())
}

fn unpacked(file: &Struct) -> Result<Option<Vec<u8>>, String> {
    let Some(Field::Void(buffer)) = file.structure(DATABASE).and_then(|it| it.field("Data")) else {
        return Ok(None);
    };
    let image = (!buffer.is_empty()).then(|| decompress(buffer, DATABASE_MAGIC)).transpose();
    image.map_err(|cause| format!("the database in the character's file cannot be read: {cause}"))
}
