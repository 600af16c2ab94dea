//! Transactions, and making one statement all or nothing.

use super::Engine;
use crate::error::{refuse, unsupported};
use crate::schema::quoted;
use crate::syntax::Transaction;
use crate::{Error, Result};

impl Engine<'_> {
    pub(super) fn control(&mut self, step: &Transaction) -> Result<()> {
        if matches!(step, Transaction::Rollback | Transaction::RollbackTo(_))
            && self.session().has_lasting_changes
        {
            unsupported!("a way to roll back around a table that is not InnoDB's");
        }
        let (verb, name) = match step {
            Transaction::Begin => return self.commit().and_then(|()| self.sqlite("BEGIN", []).map(drop)),
            Transaction::Commit => return self.commit(),
            Transaction::Rollback => return self.roll_back(),
            Transaction::Lock | Transaction::Unlock => {
                let locks = matches!(step, Transaction::Lock);
                let had_locks = std::mem::replace(&mut self.session().has_locks, locks);
                return if locks || had_locks { self.commit() } else { Ok(()) };
            }
            Transaction::Savepoint(name) => {
                self.begin_unless_automatic()?;
                if self.connection.is_autocommit() {
                    return Ok(());
                }
                ("SAVEPOINT", name)
            }
            Transaction::RollbackTo(name) => ("ROLLBACK TO", name),
            Transaction::Release(name) => ("RELEASE", name),
        };
        if self.sqlite(&format!("{verb} {}", quoted(&format!("own {name}"))), []).is_err() {
            refuse!("SAVEPOINT {name} does not exist");
        }
        self.save_next_ids(true)
    }

    pub(crate) fn commit(&self) -> Result<()> {
        self.end_transaction("COMMIT")
    }

    pub(super) fn roll_back(&self) -> Result<()> {
        let had_transaction = !self.connection.is_autocommit();
        self.end_transaction("ROLLBACK")?;
        self.save_next_ids(had_transaction)
    }

    fn end_transaction(&self, verb: &str) -> Result<()> {
        self.session().has_lasting_changes = false;
        if self.connection.is_autocommit() { Ok(()) } else { self.sqlite(verb, []).map(drop) }
    }

    fn begin_unless_automatic(&self) -> Result<()> {
        let begins = self.connection.is_autocommit() && !self.session().is_on("@@autocommit");
        if begins { self.sqlite("BEGIN", []).map(drop) } else { Ok(()) }
    }

    /// Runs a statement that changes rows.
    pub(super) fn write(&mut self, work: impl FnOnce(&mut Self) -> Result<u64>) -> Result<u64> {
        if self.is_dry {
            return work(self);
        }
        self.begin_unless_automatic()?;
        let outcome = self.atomically(work);
        self.session().has_lasting_changes &= !self.connection.is_autocommit();
        outcome
    }

    /// Undoes all of some work if it fails. The ids that it has drawn stay drawn, as in InnoDB.
    pub(crate) fn atomically<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.sqlite("SAVEPOINT statement", [])?;
        let finish = |engine: &mut Self| {
            let value = work(engine)?;
            engine.save_next_ids(false)?;
            engine.sqlite("RELEASE statement", []).map(|_| value)
        };
        let outcome = finish(self);
        if let Err(error) = &outcome {
            // SQLite has rolled everything back already if it was interrupted, or if the disk is full.
            _ = self.connection.execute_batch("ROLLBACK TO statement; RELEASE statement");
            if !matches!(error, Error::Storage(_)) {
                self.save_next_ids(false)?;
            }
        }
        outcome
    }
}
