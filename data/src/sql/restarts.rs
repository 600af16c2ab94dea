//! What outlasts a server: its campaigns' and NWNX's databases, and those in its characters' files.

use std::collections::BTreeSet;

use rusqlite::MAIN_DB;

use super::snapshots::Suspended;
use super::{Database, Databases, Result};

impl Databases {
    /// Does what the end of a server does. Open transactions are lost, and so is all that belongs to a connection.
    /// The module's database starts afresh, and each player's comes from the character's file.
    pub fn restart(&mut self) {
        self.roll_back_where("the server", |_| true);
        self.reconnect_mysql();
        let known = self.open.keys().chain(self.suspended.keys()).chain(self.images.keys());
        for database in known.cloned().collect::<BTreeSet<_>>() {
            if matches!(database, Database::Module | Database::Player(_)) {
                self.unload(&database);
            } else if self.is_mysql(&database) {
                continue;
            } else if self.setup.folder.is_some() {
                self.close(&database);
            } else if let Ok(Some(file)) = self.image(&database) {
                self.close(&database);
                self.suspended.insert(database, Suspended::of_file(file));
            }
        }
    }

    /// The bytes of a database's file, or None if there is no such database.
    pub fn image(&mut self, database: &Database) -> Result<Option<Vec<u8>>> {
        if !self.exists(database) && !matches!(self.images.get(database), Some(Some(_))) {
            return Ok(None);
        }
        self.for_free(|databases| {
            databases.connect(database)?;
            let open = databases.open.get_mut(database).expect("it has just been opened");
            let file = open.connection.serialize(MAIN_DB).map(|file| file.to_vec());
            let cause = |error| databases.explain(error);
            file.map(Some).map_err(cause).map_err(|cause| databases.report_fault("save", database, &cause))
        })
    }

    /// Notes that a database's image is one that has been in use, and so takes no fixtures.
    pub fn mark_saved(&mut self, database: Database) {
        self.saved.insert(database);
    }

    /// Lets go of a database, so that it starts from a new image. A player's file in the data folder stays, and is
    /// used in place of any image, since what a query has committed there is never lost.
    pub fn unload(&mut self, database: &Database) {
        self.close(database);
        self.images.remove(database);
        self.saved.remove(database);
    }

    /// Deletes a database, so that the next of its name is a new one.
    pub fn forget(&mut self, database: &Database) -> Result<()> {
        self.unload(database);
        self.delete(database)
    }
}
