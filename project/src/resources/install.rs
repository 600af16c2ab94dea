//! A game's install and its user's folder: where they are, and which places in them hold resources.

use std::path::{Path, PathBuf};
use std::{env, fs};

use nwhost_formats::Ini;

use super::{child, has_extension, walk, written_path};
use crate::{Folder, LoadError, Resource, files};

/// The Enhanced Edition's KEY files, in `data`. The last hides the others.
const KEYS: [&str; 4] = ["nwn_base", "nwn_base_loc", "nwn_retail", "nwn_retail_loc"];
/// The KEY files of version 1.69, at the top of its install. The last hides the others.
const OLD_KEYS: [&str; 7] = ["chitin", "patch", "xp1", "xp1patch", "xp2", "xp2patch", "xp3"];
const TALK_TABLES: [&str; 4] =
    ["lang/en/data/dialog.tlk", "lang/en/data/dialogf.tlk", "dialog.tlk", "dialogf.tlk"];

/// A game's install and its user's folder, either of which may be absent.
#[derive(Clone, Debug, Default)]
pub struct Install {
    pub game: Option<PathBuf>,
    /// Where the player or the server keeps haks, talk tables and overrides.
    pub user: Option<PathBuf>,
}

/// The files of an install in one language, which hide those that all languages share.
pub struct GameFiles<'a> {
    pub game: &'a Path,
    /// The language's folder, such as `en`.
    pub language: &'a str,
}

impl Install {
    /// Looks for the Enhanced Edition where nasher and the official compiler do.
    pub fn find() -> Self {
        let home = env::home_dir().unwrap_or_default();
        let programs = named("ProgramFiles(x86)").unwrap_or_default();
        let (steam, gog, settings, user) = if cfg!(windows) {
            (programs.clone(), programs.join("GOG Galaxy/Games"), home.join("AppData/Roaming"), "Documents")
        } else if cfg!(target_os = "macos") {
            let support = home.join("Library/Application Support");
            (support.clone(), home.join("GOG Games"), support, "Documents")
        } else {
            (home.join(".local/share"), home.join("GOG Games"), home.join(".config"), ".local/share")
        };
        let stores = [steam.join("Steam/steamapps/common/Neverwinter Nights")]
            .into_iter()
            .chain([settings, config_folder()].into_iter().flat_map(|it| in_beamdog_client(&it)))
            .chain([gog.join("Neverwinter Nights Enhanced Edition")]);
        let game = named("NWN_ROOT").or_else(|| stores.into_iter().find(|game| is_game(game)));
        let user = (named("NWN_HOME").or_else(|| named("NWN_USER_DIRECTORY")))
            .unwrap_or_else(|| home.join(user).join("Neverwinter Nights"));
        Self { game, user: Some(user).filter(|user| user.is_dir()) }
    }

    /// The places that hold resources, in the game's order.
    pub fn folders(&self) -> Result<Vec<Folder>, LoadError> {
        let mut folders = Vec::new();
        if let Some(user) = &self.user {
            fs::read_dir(user).map_err(|error| LoadError::unreadable(user, error))?;
            folders.extend(user_folder(user, "development").map(Folder::Flat));
            folders.extend(user_folder(user, "override").map(Folder::Tree));
        }
        let Some(game) = &self.game else { return Ok(folders) };
        fs::read_dir(game).map_err(|error| LoadError::unreadable(game, error))?;
        if !is_game(game) {
            return Err(LoadError::NoInstall(game.clone()));
        }
        let tables = TALK_TABLES.iter().filter_map(|path| child(game, path));
        folders.push(Folder::files(tables.map(|path| Resource::on_disk(&path))));
        folders.extend(child(game, "override").map(Folder::Tree));
        folders.extend(english(game).ovr());
        folders.extend(english(game).archives());
        Ok(folders)
    }

    /// The folders with haks and talk tables.
    pub(crate) fn add_on_folders(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.user.iter().flat_map(|user| ["hak", "tlk"].map(|name| user_folder(user, name)));
        let names = ["hak", "data/hk", "tlk", "lang/en/data/tlk", "data/tlk"];
        own.chain(self.game.iter().flat_map(move |game| names.map(|name| child(game, name)))).flatten()
    }

    /// The folders that hold modules, the user's first.
    pub(crate) fn module_folders(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.user.iter().map(|user| user_folder(user, "modules"));
        let names = ["data/nwm", "data/mod", "nwm"];
        own.chain(self.game.iter().flat_map(move |game| names.map(|name| child(game, name)))).flatten()
    }
}

impl GameFiles<'_> {
    /// The folders of loose files that hide the archives.
    pub fn ovr(&self) -> impl Iterator<Item = Folder> {
        [self.in_language("ovr"), child(self.game, "ovr")].into_iter().flatten().map(Folder::Flat)
    }

    /// The first game's KEY files, or the second's zip files. The first hides the others.
    pub fn archives(&self) -> Vec<Folder> {
        let keys: Vec<_> = OLD_KEYS.iter().chain(&KEYS).rev().filter_map(|name| self.key(name)).collect();
        if !keys.is_empty() {
            return keys;
        }
        let mut zips = child(self.game, "data").and_then(|data| walk(&data, 1).ok()).unwrap_or_default();
        zips.retain(|file| has_extension(file, "zip"));
        // An expansion or a patch adds a suffix to the name, as in `Scripts_X1.zip`. We assume that the last name wins.
        zips.sort_by_key(|file| file.as_os_str().to_ascii_lowercase());
        zips.into_iter().rev().map(Folder::Zip).collect()
    }

    /// The KEY file of a name such as `nwn_base`.
    pub fn key(&self, name: &str) -> Option<Folder> {
        let name = format!("{name}.key");
        let shared = || child(self.game, &format!("data/{name}")).or_else(|| child(self.game, &name));
        let file = self.in_language(&name).or_else(shared)?;
        Some(Folder::Key { file, install: self.game.into(), language: self.in_language(".") })
    }

    fn in_language(&self, name: &str) -> Option<PathBuf> {
        child(self.game, &format!("lang/{}/data/{name}", self.language))
    }
}

/// A folder such as `hak` in the user's folder, or where its `nwn.ini` has moved that.
/// An alias that leads nowhere is taken to be from another machine.
pub(crate) fn user_folder(user: &Path, name: &str) -> Option<PathBuf> {
    let ini = child(user, "nwn.ini").and_then(|file| files::read_file(&file).ok()).unwrap_or_default();
    let moved = Ini::parse(&ini).value("Alias", name).map(|path| written_path(user, path));
    moved.filter(|folder| folder.is_dir()).or_else(|| child(user, name))
}

/// Where programs in Nim keep their settings.
pub(crate) fn config_folder() -> PathBuf {
    let usual = || env::home_dir().unwrap_or_default().join(".config");
    named(if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" }).unwrap_or_else(usual)
}

/// A path with the user's home for a leading `~`, for flags that no shell has seen.
pub fn with_home(path: &str) -> PathBuf {
    let below = path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']));
    let expanded =
        below.zip(env::home_dir()).map(|(rest, home)| home.join(rest.trim_start_matches(['/', '\\'])));
    expanded.unwrap_or_else(|| path.into())
}

pub(crate) fn is_game(folder: &Path) -> bool {
    !english(folder).archives().is_empty()
}

fn english(game: &Path) -> GameFiles<'_> {
    GameFiles { game, language: "en" }
}

fn named(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where Beamdog's client keeps the game: a numbered folder for the release in development, and one for the stable one.
fn in_beamdog_client(settings: &Path) -> Vec<PathBuf> {
    let settings = fs::read(settings.join("Beamdog Client/settings.json")).unwrap_or_default();
    let settings: serde_json::Value = serde_json::from_slice(&settings).unwrap_or_default();
    let libraries = settings["folders"].as_array().into_iter().flatten().filter_map(|folder| folder.as_str());
    let releases = ["00829", "00785"].into_iter();
    releases.flat_map(|release| libraries.clone().map(move |it| Path::new(it).join(release))).collect()
}
