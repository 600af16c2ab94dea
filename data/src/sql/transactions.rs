//! The transactions that scripts leave open.

use super::{Database, Databases};

/// A transaction that has had no `COMMIT` yet.
#[derive(Default)]
pub(super) struct Transaction {
    /// Where a script began the transaction.
    place: Option<String>,
    /// How many campaign variables have been written in the transaction.
    pub(super) variables: u64,
}

impl Databases {
    /// Whether a query has begun a transaction that [`Self::place_transaction`] has not been called for.
    pub fn has_new_transaction(&self) -> bool {
        self.transactions.values().any(|transaction| transaction.place.is_none())
    }

    pub fn place_transaction(&mut self, place: &str) {
        self.transactions.values_mut().for_each(|it| _ = it.place.get_or_insert_with(|| place.into()));
    }

    #[inline]
    pub fn has_transactions(&self) -> bool {
        !self.transactions.is_empty()
    }

    /// Undoes the transactions that a script has left open, and warns of each. NWNX has a connection of its own,
    /// whose transaction goes on from one script to the next.
    pub fn roll_back(&mut self) {
        self.roll_back_where("its script", |database| *database != Database::Nwnx);
    }

    /// Undoes some of the open transactions, since their owner has ended.
    pub(super) fn roll_back_where(&mut self, owner: &str, is_meant: impl Fn(&Database) -> bool) {
        for (database, transaction) in self.transactions.extract_if(.., |database, _| is_meant(database)) {
            self.context.allow(u64::MAX);
            _ = self.open[&database].connection.execute_batch("ROLLBACK");
            self.warnings.push(transaction.describe(&database, owner));
        }
    }

    /// A warning for each transaction that would be lost if the run ended now.
    pub fn open_transactions(&self) -> impl Iterator<Item = String> {
        self.transactions.iter().map(|(database, transaction)| transaction.describe(database, "the run"))
    }
}

impl Transaction {
    fn describe(&self, database: &Database, owner: &str) -> String {
        let place = self.place.as_deref().unwrap_or_default();
        let variables = match self.variables {
            0 => String::new(),
            1 => ". That undid 1 write of a campaign variable".into(),
            count => format!(". That undid {count} writes of campaign variables"),
        };
        format!(
            "{place}: a transaction on {database} was rolled back, since {owner} ended with no COMMIT{variables}"
        )
    }
}
