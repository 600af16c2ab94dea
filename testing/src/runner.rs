//! Runs tests on several threads. Each thread has one host, so it compiles a script once for all its worlds.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use nwhost_compiler::Code;
use nwhost_host::{Failure, HostOptions, Profile, Routine, Summary, with_stack};
use nwhost_project::Project;
use nwhost_world::Chance;

use crate::loader::Loader;
use crate::{Fault, Outcome, Suite, Test, Verdict, missing};

/// How to run a suite: its routines, seeds, time limit and threads.
pub struct Settings {
    pub routines: Vec<Routine>,
    pub host: HostOptions,
    pub seed: u64,
    /// How many seeds, from `seed` on, to try each test under that has no golden log. With any, timing varies too.
    pub seeds: Option<NonZero<u32>>,
    /// The game time that one test may take.
    pub time_limit_ms: u64,
    /// Whether to write golden logs that are missing or differ.
    pub accept: bool,
    pub keep_logs: bool,
    pub threads: NonZero<usize>,
}

/// How a test did under all its seeds.
pub struct Report<'a> {
    pub test: &'a Test,
    /// The outcome of the first seed that failed, or else of the first seed.
    pub outcome: Outcome,
    pub runs: u32,
    pub failing_seeds: Vec<u64>,
    pub duration: Duration,
}

/// One test under one seed.
#[derive(Clone, Copy)]
struct Job<'a> {
    test: &'a Test,
    chance: Chance,
    is_last: bool,
}

/// Runs a suite's tests, and hands over their reports in order.
pub fn run<'a>(
    project: &Arc<Project>,
    suite: &'a Suite,
    settings: &Settings,
    mut listen: impl FnMut(Report<'a>),
) -> Profile {
    let jobs = suite.tests.iter().flat_map(|test| {
        let seeds = settings.seeds.filter(|_| test.errors.is_empty() && !test.golden_log(1).exists());
        let count = seeds.map_or(1, NonZero::get);
        (0..count).map(move |at| Job {
            test,
            chance: Chance { seed: settings.seed.wrapping_add(at.into()), varies_timing: seeds.is_some() },
            is_last: at + 1 == count,
        })
    });
    let threads = jobs.clone().take(settings.threads.get()).count();
    let jobs = Mutex::new(jobs.enumerate());
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    // A host links the mocks of every library that it is given.
    let sound = suite.tests.iter().filter(|test| test.errors.is_empty());
    let used: Vec<_> = sound.map(|test| test.library).collect::<BTreeSet<_>>().into_iter().collect();
    let libraries = used.iter().map(|&library| Arc::clone(&suite.libraries[library])).collect();
    let options = HostOptions { libraries, ..settings.host.clone() };
    let company = (threads > 1).then(RwLock::default);

    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let work = |sender: mpsc::Sender<(usize, Job<'a>, Report<'a>)>| {
            let (options, company) = (&options, company.as_ref());
            let loader = Loader::new(project, settings, options, suite.tests.len());
            let mut worker = Worker { project, libraries: &used, company, loader };
            while let Some((number, job)) = next_job()
                && sender.send((number, job, worker.run(job))).is_ok()
            {}
            worker.loader.profile()
        };
        let workers: Vec<_> = std::iter::repeat_n(sender, threads)
            .map(|sender| scope.spawn(move || with_stack(|| work(sender))))
            .collect();

        let (mut early, mut turn, mut open) = (BTreeMap::new(), 0, None::<Report>);
        for (number, job, report) in receiver {
            early.insert(number, (job, report));
            while let Some((job, report)) = early.remove(&turn) {
                turn += 1;
                let report = open.take().into_iter().fold(report, |later, earlier| earlier.merge(later));
                if job.is_last { listen(report) } else { open = Some(report) }
            }
        }

        let mut profile = Profile::default();
        for worker in workers {
            profile.add(
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).unwrap_or_default(),
            );
        }
        profile
    })
}

impl Report<'_> {
    fn merge(mut self, later: Self) -> Self {
        if self.failing_seeds.is_empty() && !later.failing_seeds.is_empty() {
            self.outcome = later.outcome;
        }
        self.failing_seeds.extend(later.failing_seeds);
        Self { runs: self.runs + later.runs, duration: self.duration + later.duration, ..self }
    }
}

struct Worker<'a> {
    project: &'a Arc<Project>,
    /// The suite's number for each library of the host.
    libraries: &'a [usize],
    /// The lock that each test holds while it runs, if there are other workers: alone, or shared.
    company: Option<&'a RwLock<()>>,
    loader: Loader<'a>,
}

impl Worker<'_> {
    fn run<'a>(&mut self, Job { test, chance, .. }: Job<'a>) -> Report<'a> {
        #[expect(clippy::disallowed_methods, reason = "only the report says how long a test took")]
        let started = Instant::now();
        let outcome =
            if test.errors.is_empty() { self.outcome(test, chance) } else { uncompiled(test, chance) };
        let failing_seeds =
            matches!(outcome.verdict, Verdict::Failed(_)).then_some(chance.seed).into_iter().collect();
        Report { test, outcome, runs: 1, failing_seeds, duration: started.elapsed() }
    }

    /// Runs a test. All threads share SQLite's memory, and a database from a snapshot takes more of it. So a test that
    /// lacked any runs again, with no other beside it and no snapshot.
    fn outcome(&mut self, test: &Test, chance: Chance) -> Outcome {
        let shared = self.company.map(RwLock::read);
        let (outcome, lacked_memory) = self.simulate(test, chance);
        drop(shared);
        if !lacked_memory {
            return outcome;
        }
        let _alone = self.company.map(RwLock::write);
        self.loader.forget_snapshots();
        self.simulate(test, chance).0
    }

    /// Runs a test once, and says whether SQLite lacked memory.
    fn simulate(&mut self, test: &Test, chance: Chance) -> (Outcome, bool) {
        let library = self.libraries.partition_point(|&library| library < test.library);
        let (session, is_loaded) = self.loader.load(test, library, chance);
        let host = self.loader.host();
        if is_loaded {
            host.run_entry(library, &test.name);
        }
        // An assertion in a command that the test has just assigned must not go unrun.
        host.run_until(host.world.objects.clock.now_ms());
        for unrun in host.unrun_assertions() {
            session.borrow_mut().add_unrun(&self.project.compiler, unrun);
        }
        let recording = host.take_recording();
        // A full recording cuts a test short, which must not pass for a good run.
        if recording.is_some() {
            session.borrow_mut().drafts.clear();
        }
        let summary = host.summary();
        let excused = self.project.may_be_missing.as_deref();
        let missing = excused.map(|excused| missing::unexcused(&summary, excused)).unwrap_or_default();
        let outcome = Outcome { recording, ..session.borrow_mut().finish(chance, summary, &missing) };
        (outcome, host.close_databases())
    }
}

fn uncompiled(test: &Test, chance: Chance) -> Outcome {
    let first = &test.errors[0];
    let failure = Failure {
        cause: match first.code {
            Code::Test => first.message.clone(),
            _ => format!("it does not compile: {}", first.message),
        },
        span: Some(first.span),
        ..Failure::default()
    };
    let verdict = Verdict::Failed(vec![Fault { failure, errors: test.errors.clone(), ..Fault::default() }]);
    Outcome {
        chance,
        verdict,
        log: Vec::new(),
        golden_logs: 0,
        written: Vec::new(),
        warnings: BTreeSet::new(),
        summary: Summary::default(),
        recording: None,
    }
}
