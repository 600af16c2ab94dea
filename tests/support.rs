//! Runs the binary, and finds the data files.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Lines, PipeReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use rayon::prelude::*;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// How a run of the binary ended.
#[derive(Debug)]
pub(crate) struct Run {
    /// The exit code, or `None` if a signal ended the run.
    pub(crate) code: Option<i32>,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the program starts");
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        Self { code: output.status.code(), stdout: output.stdout, stderr }
    }

    /// What `--count` printed.
    #[track_caller]
    pub(crate) fn instructions(&self) -> u64 {
        let count = self.stderr.lines().find_map(|line| line.strip_prefix("instructions: ")?.parse().ok());
        count.unwrap_or_else(|| panic!("the program did not run:\n{}", self.stderr))
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    /// Fails unless standard output holds each of these texts.
    #[track_caller]
    pub(crate) fn prints(&self, texts: &[&str]) {
        let printed = self.text();
        for text in texts {
            assert!(printed.contains(text), "no {text:?} in\n{printed}{}", self.stderr);
        }
    }

    /// What `--format json` printed.
    pub(crate) fn records(&self) -> Vec<Value> {
        json_lines(&self.text())
    }

    /// Fails unless the exit code is this one and standard error holds each of these texts.
    pub(crate) fn verify(&self, code: i32, stderr: &[&str]) -> Result<(), String> {
        if self.code != Some(code) {
            return Err(format!("exit code {:?}, not {code}\n{}", self.code, self.stderr));
        }
        match stderr.iter().find(|text| !self.stderr.contains(**text)) {
            Some(text) => Err(format!("no {text:?} in\n{}", self.stderr)),
            None => Ok(()),
        }
    }

    #[track_caller]
    pub(crate) fn expect(self, code: i32, stderr: &[&str]) -> Self {
        if let Err(fault) = self.verify(code, stderr) {
            panic!("{fault}");
        }
        self
    }
}

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary, set to run in a folder.
pub(crate) fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nwhost"));
    command.current_dir(folder).env("NO_COLOR", "1").env_remove("NWHOST_MYSQL");
    // A game on this machine must not be found.
    command.envs(
        ["HOME", "USERPROFILE", "ProgramFiles(x86)", "APPDATA", "XDG_CONFIG_HOME"]
            .map(|variable| (variable, folder)),
    );
    command.envs(["NWN_ROOT", "NWN_HOME", "NWN_USER_DIRECTORY"].map(|variable| (variable, "")));
    command
}

pub(crate) fn nwhost(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    Run::of(command(folder).args(arguments))
}

/// Runs the binary with some standard input.
pub(crate) fn typing(
    folder: &Path,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    input: impl AsRef<[u8]>,
) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    Run::of(command(folder).args(arguments).stdin(file.reopen().unwrap()))
}

/// The binary at work, with its two output streams as one. It is ended when this is dropped.
pub(crate) struct Running {
    child: Child,
    output: Lines<BufReader<PipeReader>>,
}

impl Running {
    pub(crate) fn start(folder: &Path, arguments: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = command(folder);
        command.args(arguments).stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        Self { child: command.spawn().unwrap(), output: BufReader::new(reader).lines() }
    }

    pub(crate) fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Skips some lines of output, and gives the next.
    pub(crate) fn line(&mut self, skipped: usize) -> String {
        self.output.nth(skipped).unwrap().unwrap()
    }

    /// The lines before the next that starts like this.
    pub(crate) fn read_until(&mut self, start: &str) -> String {
        let lines = self.output.by_ref().map(Result::unwrap).take_while(|line| !line.starts_with(start));
        lines.map(|line| line + "\n").collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A temporary folder of files, given as paths and contents.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for (name, text) in files {
            scratch.write(name, text);
        }
        scratch
    }

    /// A folder with the files of one of the repository's.
    pub(crate) fn copy_of(source: &str) -> Self {
        let (folder, source) = (Self::new(&[]), repository().join(source));
        for file in
            walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|it| it.path().is_file())
        {
            let name = file.path().strip_prefix(&source).unwrap().to_str().unwrap();
            folder.write(name, fs::read(file.path()).unwrap());
        }
        folder
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// What a folder holds, in order.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = WalkDir::new(self.path().join(folder)).min_depth(1).max_depth(1).sort_by_file_name();
        entries.into_iter().map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect()
    }

    /// Runs the binary here, with arguments that hold no spaces.
    pub(crate) fn nwhost(&self, arguments: &str) -> Run {
        nwhost(self.path(), arguments.split_whitespace())
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The arguments of each step of a CI workflow that runs the binary.
pub(crate) fn workflow_steps(workflow: &str) -> Vec<&str> {
    workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: nwhost ")).collect()
}

/// The language and the text of each block of code in a page of the manual.
pub(crate) fn code_blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Whether to rewrite expected files rather than compare with them.
pub(crate) fn accepting() -> bool {
    env::var_os("NWHOST_ACCEPT").is_some()
}

/// Whether a file is a script that stands alone as a case.
pub(crate) fn is_script_case(path: &Path) -> bool {
    let name = path.file_name().unwrap().to_string_lossy();
    let in_module = path.ancestors().any(|folder| folder.join("module.toml").exists());
    name.ends_with(".nss") && !name.starts_with("inc_") && !in_module
}

/// Tries each case under some folders of the repository, and reports all that fail.
#[track_caller]
pub(crate) fn for_each_case(
    folders: &[&str],
    is_case: impl Fn(&Path) -> bool,
    test: impl Fn(&Path) -> Result<(), String> + Sync,
) {
    let entries =
        folders.iter().flat_map(|folder| WalkDir::new(repository().join(folder)).sort_by_file_name());
    let mut cases: Vec<PathBuf> = entries.map(|entry| entry.unwrap().into_path()).collect();
    cases.retain(|path| is_case(path));
    assert!(!cases.is_empty(), "no cases under {folders:?}");

    let filter = env::var("NWHOST_CASE").unwrap_or_default();
    cases.retain(|path| path.to_string_lossy().contains(&filter));
    let fault = |case: &PathBuf| test(case).err().map(|fault| format!("--- {}\n{fault}", case.display()));
    let faults: Vec<String> = cases.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {} cases failed\n{}", faults.len(), cases.len(), faults.join("\n"));
}

/// Fails with a diff unless the output is as expected.
pub(crate) fn same_output(expected: &[u8], actual: &[u8]) -> Result<(), String> {
    if expected == actual {
        return Ok(());
    }
    let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
    let diff = similar::TextDiff::from_lines(&*expected, &*actual);
    Err(diff.unified_diff().header("expected", "actual").to_string())
}

/// Some output with the slashes and quotes that set Windows apart made alike, on Windows.
pub(crate) fn as_on_unix(text: &str) -> String {
    if cfg!(windows) { text.replace('\\', "/").replace('"', "'") } else { text.into() }
}

/// The output of `nwhost test` without the time that it took.
pub(crate) fn without_time(output: &str) -> String {
    let cut = |line: &'_ str| match line.rsplit_once(" in ") {
        Some((counts, _)) if counts.contains(" passed, ") => format!("{counts}\n"),
        _ => format!("{line}\n"),
    };
    output.lines().map(cut).collect()
}

/// Fails unless `nwhost test` passes with these arguments, and every golden log is in use.
pub(crate) fn tests_pass(folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let accept = (accepting() && !arguments.contains(&"--seeds")).then_some(&"--accept");
    let run = nwhost(folder, ["test", "--quiet"].iter().chain(arguments).chain(accept));
    let is_good = run.code == Some(0) && !run.text().contains("No test uses");
    if is_good { Ok(()) } else { Err(run.text() + &run.stderr) }
}
