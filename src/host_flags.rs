//! The flags of every command that runs scripts.

use std::ffi::OsStr;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use nwhost_host::{DataFolder, DataOptions, HostOptions, MysqlAddress, Optimise};
use nwhost_testing::Settings;

use crate::output::data_folder;

const DEFAULT_TIME_LIMIT_MS: u64 = 24 * 3_600_000;

#[derive(clap::Args)]
pub(crate) struct HostFlags {
    /// The same seed gives the same log on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// The budget of each script run; 0 lifts it [default: the game's]
    #[arg(long, value_name = "N")]
    pub(crate) max_instructions: Option<u64>,
    /// The real time, in UTC, at which the module loads [default: 2024-01-01T00:00:00]
    #[arg(long, value_name = "DATE", value_parser = epoch_seconds)]
    pub(crate) epoch: Option<i64>,
    /// Send NWNX's queries to a scratch database on a real MySQL or MariaDB server, such as
    /// `mysql://USER:PASSWORD@localhost:3306`. The variable `NWHOST_MYSQL` does the same
    #[arg(long, value_name = "URL", env = "NWHOST_MYSQL", hide_env = true, value_parser = AddressParser)]
    mysql: Option<Server>,
    /// List the scripts and functions that cost most, and the runs that came nearest to the game's limit
    #[arg(long)]
    pub(crate) profile: bool,
    /// Show what the game passes over in silence, and each write to these variables; `*` is any text
    #[arg(long, value_name = "VARIABLES", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    pub(crate) trace: Option<Vec<String>>,
    /// End a run when its recording for a replay takes this much memory
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..=256))]
    replay_limit: u16,
    /// Forces one of the JIT's tiers, to test it
    #[arg(long, hide = true, value_enum)]
    optimise: Option<Tier>,
    /// Name each engine routine that runs on standard error, for nwhost's own tests
    #[arg(long, hide = true)]
    list_calls: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tier {
    Never,
    Always,
}

/// What `--mysql` names. An empty address, as from a secret that CI lacks, names no server.
#[derive(Clone)]
struct Server(Option<MysqlAddress>);

/// Reads `--mysql`. The usual error would repeat the address, with its password.
#[derive(Clone)]
struct AddressParser;

impl TypedValueParser for AddressParser {
    type Value = Server;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        url: &OsStr,
    ) -> Result<Server, clap::Error> {
        let invalid = |cause| {
            clap::Error::raw(ErrorKind::ValueValidation, format!("invalid address for --mysql: {cause}\n"))
        };
        (!url.is_empty()).then(|| url.to_string_lossy().parse()).transpose().map(Server).map_err(invalid)
    }
}

impl HostFlags {
    fn server(&self) -> Option<MysqlAddress> {
        self.mysql.clone()?.0
    }

    /// Takes the folder that `--data` names.
    pub(crate) fn data_folder(&self, folder: Option<&Path>) -> anyhow::Result<Option<Arc<DataFolder>>> {
        if folder.is_some() && self.server().is_some() {
            bail!(
                "--data cannot keep NWNX's tables while --mysql or NWHOST_MYSQL names a server, which drops them"
            );
        }
        folder.map(data_folder).transpose()
    }

    pub(crate) fn replay_limit_bytes(&self) -> usize {
        usize::from(self.replay_limit) << 20
    }

    /// The flags that bear on a test's outcome, but for the seed, as they would be typed.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let budget =
            self.max_instructions.iter().flat_map(|budget| ["--max-instructions".into(), budget.to_string()]);
        // The address may hold a password.
        let server = self.server().into_iter().flat_map(|_| ["--mysql".into(), "URL".into()]);
        budget.chain(self.epoch.iter().flat_map(|epoch| ["--epoch".into(), epoch.to_string()])).chain(server)
    }

    /// The settings for one run of each test on one thread, which keeps nothing.
    pub(crate) fn test_settings(&self, time_limit_ms: Option<u64>) -> Settings {
        Settings {
            routines: nwhost_stdlib::routines().collect(),
            host: self.options(),
            seed: self.seed,
            seeds: None,
            time_limit_ms: time_limit_ms.unwrap_or(DEFAULT_TIME_LIMIT_MS),
            accept: false,
            keep_logs: false,
            threads: NonZero::<usize>::MIN,
        }
    }

    pub(crate) fn options(&self) -> HostOptions {
        HostOptions {
            max_instructions: self.max_instructions,
            optimise: self.optimise.map(|tier| match tier {
                Tier::Never => Optimise::Never,
                Tier::Always => Optimise::Always,
            }),
            data: DataOptions { folder: None, epoch_seconds: self.epoch, mysql: self.server() },
            profile: self.profile,
            trace: self.trace.clone(),
            on_first_call: self.list_calls.then_some(|dialect, name| {
                crate::terminal::tell(&format!("called: {} {name}", dialect.name()))
            }),
            ..HostOptions::default()
        }
    }
}

/// `--max-time` as it would be typed.
pub(crate) fn time_limit_words(limit_ms: Option<u64>) -> impl Iterator<Item = String> {
    limit_ms.into_iter().flat_map(|limit_ms| ["--max-time".into(), format!("{limit_ms}ms")])
}

/// Reads a span of game time.
pub(crate) fn milliseconds(text: &str) -> Result<u64, String> {
    const LONGEST_MS: u128 = 100 * 365 * 24 * 3_600_000;
    let duration = humantime::parse_duration(text).map_err(|_| "expected a time such as 90s, 10m or 2h")?;
    match duration.as_millis() {
        milliseconds @ ..=LONGEST_MS => Ok(milliseconds as u64),
        _ => Err("that is more than 100 years".into()),
    }
}

/// Reads a date, a date and a time, or seconds since 1970.
fn epoch_seconds(text: &str) -> Result<i64, String> {
    const END_OF_9999: u64 = 253_402_300_799;
    let read =
        |text: &str| humantime::parse_rfc3339_weak(text).ok()?.duration_since(std::time::UNIX_EPOCH).ok();
    let date = read(text).or_else(|| read(&format!("{text}T00:00:00"))).map(|since| since.as_secs());
    let seconds = date.or(text.parse().ok()).filter(|&seconds| seconds <= END_OF_9999);
    seconds
        .map(u64::cast_signed)
        .ok_or("expected 2024-05-31, 2024-05-31T18:00:00 or seconds since 1970".into())
}
