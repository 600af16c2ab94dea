//! The examples under each command's `--help`, and `nwhost completions`.

use std::io::{self, Write};

use clap::Command;
use clap::builder::Styles;
use clap_complete::Shell;

/// Each example's command line, which starts with the name of its command, and what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("demo", "A day in the village"),
    ("demo --seed 3 --tag Rolf", "Another day, as the guard lives it"),
    ("new town --template village", "A small village to build on"),
    ("new .", "An empty module in this folder"),
    ("run hello.nss", "One script"),
    ("run --for 2h --show arrive", "The module here, with who goes where"),
    ("run inc_math.nss --call 'Clamp(12, 0, 10)'", "One function of an include"),
    ("run --watch", "Again after each save"),
    ("play", "Join the module here, and type `help`"),
    ("play town --player Ada", "Join as a player of the manifest's"),
    ("view -o replay.html", "Ten minutes of the module here"),
    ("view town --for 1h -o town.html", "An hour of another"),
    ("check", "The project here"),
    ("check --watch", "Again after each save"),
    ("check --baseline warnings.txt --accept", "Accept today's warnings, to see only new ones"),
    ("check scripts/door.nss --format json", "One script, for a tool to read"),
    ("test", "Every test"),
    ("test -k door --accept", "Write the golden logs of some"),
    ("test --shard 1/2 --junit results.xml", "Half of them, in CI"),
    ("build -o .build", "Every script of the project here"),
    ("build door.nss -g -o ../development", "One script, with symbols"),
    ("compile door.nss", "One script, to door.ncs"),
    ("compile -y -d out -c scripts", "A folder, going on after errors"),
    ("stock --game ~/nwn -o stock.hak", "What the project here can reach"),
    ("stock --game ~/nwn -o stock.hak --add 'nw_it_*.uti'", "And items whose names it computes"),
    ("disasm door.ncs", "A file of bytecode"),
    ("disasm town.mod door", "A script in an archive"),
    ("api Effect", "The routines with that in their names"),
    ("api TestJoin", "A call that tests can make, with its docs"),
    ("api .", "The unsupported calls that this project can reach"),
    ("lsp", "What an editor should start"),
    ("completions bash > ~/.local/share/bash-completion/completions/nwhost", "For bash"),
    ("completions fish > ~/.config/fish/completions/nwhost.fish", "For fish"),
];

pub(crate) fn with_examples(command: Command) -> Command {
    command.mut_subcommands(|command| {
        let text = examples(command.get_name());
        command.after_help(text)
    })
}

pub(crate) fn examples(command: &str) -> String {
    let style = *Styles::styled().get_header();
    format!("{style}Examples:{style:#}\n  {}", example_lines(command).join("\n  "))
}

pub(crate) fn example_lines(command: &str) -> Vec<String> {
    let own = EXAMPLES.iter().filter(|(line, _)| line.split(' ').next() == Some(command));
    let width = own.clone().map(|(line, _)| line.len()).max().unwrap_or(0);
    own.map(|(line, job)| format!("nwhost {line:width$}  # {job}")).collect()
}

pub(crate) fn completions(shell: Shell, mut command: Command) -> anyhow::Result<()> {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "nwhost", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
