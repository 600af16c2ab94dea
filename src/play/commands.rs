//! The commands, and the statements that they stand for.

use anyhow::{Context, Result, anyhow, bail, ensure};
use nwhost_compiler::suggest;
use nwhost_host::log::Filter;
use nwhost_types::ObjectId;
use nwhost_world::ObjectKind;

use super::game::{Game, PLAYER};
use super::names::{seconds, typed};
use super::record::Step;
use crate::host_flags::milliseconds;

/// A player walks up to whatever is further away than this, in metres.
const REACH: f32 = 3.0;
const ROUND_MS: u64 = 6000;

pub(super) struct Command {
    /// The command's name, and then any that are short for it.
    pub(super) names: &'static [&'static str],
    pub(super) takes: &'static str,
    job: &'static str,
    /// Whether the command may change the world.
    pub(super) acts: bool,
    pub(super) run: Run,
}

type Run = fn(&mut Game, &str) -> Result<()>;

const fn action(names: &'static [&str], takes: &'static str, job: &'static str, run: Run) -> Command {
    Command { names, takes, job, acts: true, run }
}

const fn meta_command(names: &'static [&str], takes: &'static str, job: &'static str, run: Run) -> Command {
    Command { names, takes, job, acts: false, run }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    meta_command(&["look"], "[OBJECT | all]", "List what is near, or describe one thing", |game, name| game.look(name)),
    meta_command(&["inspect"], "[OBJECT]", "Show its state, actions, scripts and variables", Game::inspect),
    meta_command(&["find"], "OBJECT", "List what has this in its tag or name, in any area", |game, text| game.search(text)),
    action(&["go"], "OBJECT | X Y", "Walk there", go),
    action(&["jump"], "OBJECT", "Be there at once, in any area", jump),
    action(&["use"], "OBJECT [on OBJECT]", "Use a placeable, door or transition, or an item's power", use_object),
    action(&["take"], "OBJECT", "Pick up an item", take),
    action(&["talk"], "OBJECT", "Begin a conversation", talk),
    action(&["reply"], "NUMBER | TEXT", "Choose a reply. The number alone will do", reply),
    action(&["bye"], "", "Break off the conversation", |game, _| game.as_player("TestAbortConversation", &[])),
    action(&["say"], "TEXT", "Type a line of chat", |game, text| game.as_player("TestChat", &[&typed(text)])),
    action(&["attack"], "OBJECT", "Fight until one of you is down", attack),
    action(&["rest"], "", "Rest", |game, _| game.as_player("TestRest", &[])),
    action(&["wait"], "[TIME | until CODE]", "Let 6 seconds pass, or 90s, 10m, 2h; or wait for a condition", wait),
    action(&["reboot"], "", "Restart the server, which keeps its databases and your character, and join again", |game, _| game.reboot()),
    meta_command(&["show"], "KINDS", "Also print these kinds of event, such as arrive,open or all", show),
    meta_command(&["hide"], "KINDS", "Stop printing them", hide),
    meta_command(&["focus"], "[OBJECT]", "Print only what concerns this and you; with nothing, everything again", focus),
    meta_command(&["record"], "[NAME]", "Write the session so far as tests/test_NAME.nss", |game, name| game.record(name)),
    meta_command(&["reload"], "", "Take in the saved scripts, even those with errors", |game, _| game.reload()),
    meta_command(&["restart"], "", "Start afresh, with the module as it is saved now", |game, _| game.restart()),
    meta_command(&["replay"], "", "Start afresh, and do again what you have done", replay),
    meta_command(&["help", "?"], "", "This list", help),
    meta_command(&["quit", "exit"], "", "End the session", quit),
];

const USAGE_ERROR: Command = meta_command(&[], "", "", usage_error);

impl Game {
    /// The command that some input is, with its argument. None for code.
    pub(super) fn command<'a>(&self, input: &'a str) -> Option<(&'static Command, &'a str)> {
        let input = input.trim();
        if input.parse::<u32>().is_ok() && self.replies().is_some() {
            return Some((named("reply")?, input));
        }
        let (word, rest) = input.split_once(char::is_whitespace).unwrap_or((input, ""));
        let (command, rest) = (named(word)?, rest.trim());
        // A variable may have a command's name.
        let is_operand = !rest.is_empty() && !rest.starts_with(char::is_alphanumeric);
        if is_operand && self.live.prompt.variables().any(|name| name == word) {
            return None;
        }
        let fits = if rest.is_empty() {
            command.takes.is_empty() || command.takes.starts_with('[')
        } else {
            !command.takes.is_empty()
        };
        Some(if fits { (command, rest) } else { (&USAGE_ERROR, word) })
    }

    /// Calls a routine whose first argument is the player.
    fn as_player(&mut self, routine: &str, arguments: &[&str]) -> Result<()> {
        self.player()?;
        self.act(&format!("{routine}({})", [&[PLAYER], arguments].concat().join(", ")))
    }

    /// Gives the player an action, and waits a round at most for it.
    fn perform(&mut self, action: &str) -> Result<()> {
        self.as_player("AssignCommand", &[action])?;
        for _ in 0..ROUND_MS / 500 {
            if self.world().objects.action_count(self.player()?) > 0 {
                self.act("TestWait(0.5)")?;
            }
        }
        Ok(())
    }

    /// Walks to where an object is, unless that is within reach.
    fn approach(&mut self, target: ObjectId) -> Result<()> {
        self.require_here(target)?;
        let distance = self.world().objects.distance(self.player()?, target);
        if distance.is_some_and(|metres| metres > REACH) {
            self.walk("TestWalkTo", "ActionMoveToObject", &self.code_for(target))?;
        }
        self.require_here(target)
    }

    fn require_here(&self, target: ObjectId) -> Result<()> {
        let (area, label) = (self.area_around(target), self.label(target));
        ensure!(self.world().objects.is_valid(target), "it is gone");
        ensure!(area != ObjectId::INVALID, "{label} is in no area");
        ensure!(
            area == self.area_around(self.player()?),
            "{label} is in {}; `jump {label}` goes there",
            self.label(area)
        );
        Ok(())
    }

    /// Walks the player to a goal. A walk that fails on its way would fail a test, so the test then gets the bare
    /// action in its place.
    fn walk(&mut self, routine: &str, action: &str, goal: &str) -> Result<()> {
        let before = self.steps.len();
        self.as_player(routine, &[goal]).inspect_err(|_| {
            let commands = ["ClearAllActions()".into(), format!("{action}({goal})")];
            let steps =
                commands.map(|command: String| Step::plain(format!("AssignCommand({PLAYER}, {command});")));
            if self.steps.len() > before {
                self.steps.splice(before..before, steps);
            }
        })
    }
}

fn named(word: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.names.contains(&word))
}

/// The error for plain words that do not compile, and so were hardly meant as code.
pub(super) fn unknown_command(input: &str) -> Option<anyhow::Error> {
    let word = input.split_whitespace().next()?;
    let is_type = ["int", "float", "string", "object", "vector", "struct", "location", "effect", "json"]
        .contains(&word);
    let is_plain =
        word.chars().skip(1).all(|it| it.is_ascii_lowercase()) && !input.contains(['(', '=', ';', '+', '{']);
    let hint = suggest(word, COMMANDS.iter().map(|command| command.names[0]), |name| name.len() / 3)
        .unwrap_or("`help` lists the commands".into());
    (is_plain && !is_type && word.starts_with(char::is_alphabetic))
        .then(|| anyhow!("there is no command or variable `{word}`; {hint}"))
}

fn usage_error(_: &mut Game, word: &str) -> Result<()> {
    let takes = named(word).map_or("", |command| command.takes);
    bail!("`{word}` takes {}", if takes.is_empty() { "nothing more" } else { takes })
}

fn go(game: &mut Game, place: &str) -> Result<()> {
    let words = place.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> =
        words.map(|word| word.parse().ok().filter(|it: &f32| it.abs() < 1e6)).collect();
    if let Some(&[x, y]) = numbers.as_deref() {
        let goal = format!("Location(GetArea({PLAYER}), Vector({x:.2}, {y:.2}), 0.0)");
        return game.walk("TestWalkToLocation", "ActionMoveToLocation", &goal);
    }
    let target = game.find(place.strip_prefix("to ").unwrap_or(place))?;
    ensure!(
        game.world().objects.kind(target) != Some(ObjectKind::Area),
        "{0} is an area; use a door that leads there, or `jump {0}`",
        game.label(target)
    );
    game.require_here(target)?;
    game.walk("TestWalkTo", "ActionMoveToObject", &game.code_for(target))
}

fn jump(game: &mut Game, name: &str) -> Result<()> {
    let target = game.find(name.strip_prefix("to ").unwrap_or(name))?;
    game.player()?;
    ensure!(game.area_around(target) != ObjectId::INVALID, "{} is in no area", game.label(target));
    let goal = game.code_for(game.outermost(target));
    let jump = match game.world().objects.area_plan(target) {
        Some(plan) => {
            let [x, y] = plan.size.map(|metres| metres / 2.0);
            format!("JumpToLocation(Location({goal}, Vector({x:.2}, {y:.2}), 0.0))")
        }
        None => format!("JumpToObject({goal})"),
    };
    game.as_player("AssignCommand", &[&jump])
}

fn use_object(game: &mut Game, names: &str) -> Result<()> {
    // A name may hold the word itself.
    let (object, target) = match (game.find(names), names.split_once(" on ")) {
        (Err(_), Some((item, target))) => (game.find(item)?, Some(game.find(target)?)),
        (object, _) => (object?, None),
    };
    let label = game.label(object);
    let is_open = game.world().objects.get(object).is_some_and(|it| it.is_open());
    match game.world().objects.kind(object) {
        Some(ObjectKind::Item) => {
            ensure!(
                game.outermost(object) == game.player()?,
                "you do not hold {label}; `take {label}` picks it up"
            );
            let arguments: Vec<_> = [object].into_iter().chain(target).map(|id| game.code_for(id)).collect();
            game.as_player("TestActivate", &[&arguments.join(", ")])
        }
        _ if target.is_some() => bail!("only an item can be used on something"),
        Some(ObjectKind::Door)
            if is_open && game.world().navigation().transition_target(object).is_none() =>
        {
            game.approach(object)?;
            game.perform(&format!("ActionCloseDoor({})", game.code_for(object)))
        }
        Some(ObjectKind::Placeable | ObjectKind::Door | ObjectKind::Trigger) => {
            let area = game.area_around(game.player()?);
            game.require_here(object)?;
            // Walking into a trigger may take its transition.
            match game.approach(object) {
                Err(_) if game.area_around(game.player()?) != area => Ok(()),
                approached => approached.and_then(|()| game.as_player("TestUse", &[&game.code_for(object)])),
            }
        }
        Some(ObjectKind::Creature) => bail!("{label} is a creature; try `talk {label}`"),
        _ => bail!("{label} is not a placeable, a door, a trigger or an item"),
    }
}

fn take(game: &mut Game, name: &str) -> Result<()> {
    let item = game.find(name)?;
    let holder = game.outermost(item);
    ensure!(game.world().objects.item(item).is_some(), "{} is not an item", game.label(item));
    let is_free = holder == item || game.world().objects.kind(holder) == Some(ObjectKind::Placeable);
    ensure!(is_free, "{} has {}", game.label(holder), game.label(item));
    ensure!(
        !game.world().navigation().lock(holder).is_some_and(|lock| lock.locked),
        "{} is locked",
        game.label(holder)
    );
    game.approach(holder)?;
    let code = game.code_for(item);
    let action = match holder == item {
        true => format!("ActionPickUpItem({code})"),
        false => format!("ActionTakeItem({code}, {})", game.code_for(holder)),
    };
    game.perform(&action)
}

fn talk(game: &mut Game, name: &str) -> Result<()> {
    let target = game.find(name.strip_prefix("to ").unwrap_or(name))?;
    game.approach(target)?;
    let logged = game.live.log(&Filter::default()).len();
    if game.world().objects.has_conversation_script(target) {
        game.as_player("TestTalk", &[&game.code_for(target)])?;
    }
    if game.live.log(&Filter::default()).len() == logged && game.replies().is_none() {
        game.say(&format!("{} has nothing to say.", game.label(target)));
    }
    Ok(())
}

fn reply(game: &mut Game, choice: &str) -> Result<()> {
    let replies = game.replies().context("you are in no conversation; `talk` begins one")?;
    let text = match choice.parse::<usize>() {
        Ok(number) => number.checked_sub(1).and_then(|index| replies.get(index)).map(|text| (number, text)),
        Err(_) => {
            let holds = |(_, text): &(usize, &String)| text.to_lowercase().contains(&choice.to_lowercase());
            let found: Vec<_> = (1..).zip(&replies).filter(holds).collect();
            let whole = found.iter().find(|(_, text)| text.len() == choice.len());
            ensure!(found.len() < 2 || whole.is_some(), "{} replies hold \"{choice}\"", found.len());
            whole.or(found.first()).copied()
        }
    };
    let (number, text) = text.with_context(|| format!("there is no reply {choice}"))?;
    // A test that names a reply by its text outlives a change in their order.
    let is_telling =
        !text.contains('\\') && text.is_ascii() && replies.iter().filter(|it| *it == text).count() == 1;
    match is_telling {
        true => game.as_player("TestChoose", &[&typed(text)]),
        false => game.as_player("TestChooseNumber", &[&number.to_string()]),
    }
}

fn attack(game: &mut Game, name: &str) -> Result<()> {
    let target = game.find(name)?;
    game.require_here(target)?;
    game.as_player("TestFight", &[&game.code_for(target)])
}

fn wait(game: &mut Game, time: &str) -> Result<()> {
    if let Some(condition) = time.strip_prefix("until ") {
        return game.act(&format!("TestWaitUntil({}, 3600.0)", condition.trim_end_matches(';')));
    }
    let unit = if time.parse::<f32>().is_ok() { "s" } else { "" };
    let duration_ms = if time.is_empty() { Ok(ROUND_MS) } else { milliseconds(&format!("{time}{unit}")) };
    game.act(&format!("TestWait({})", seconds(duration_ms.map_err(|cause| anyhow!(cause))?)))
}

fn show(game: &mut Game, kinds: &str) -> Result<()> {
    game.screen.borrow_mut().show(Filter::parse_kinds(kinds).map_err(|cause| anyhow!(cause))?);
    Ok(())
}

fn hide(game: &mut Game, kinds: &str) -> Result<()> {
    game.screen.borrow_mut().hide(Filter::parse_kinds(kinds).map_err(|cause| anyhow!(cause))?);
    Ok(())
}

fn focus(game: &mut Game, name: &str) -> Result<()> {
    game.screen.borrow_mut().focus = if name.is_empty() { None } else { Some(game.find(name)?) };
    Ok(())
}

fn replay(game: &mut Game, _: &str) -> Result<()> {
    let history = game.history.clone();
    game.restart()?;
    for input in history {
        game.say(
            &input
                .lines()
                .fold(">".to_owned(), |text, line| text + " " + &crate::terminal::escape(line.trim())),
        );
        _ = game.handle_input(&input);
    }
    Ok(())
}

fn help(game: &mut Game, _: &str) -> Result<()> {
    for Command { names, takes, job, .. } in COMMANDS {
        game.say(&format!("{:26}{job}", format!("{} {takes}", names[0])));
    }
    game.say(
        "\nAn OBJECT is a tag as `look` lists it, part of a name, a variable, or `me`, `here` or `module`.\n\
         Anything else is NWScript: an expression, statements, a function or an #include. oPC is you.",
    );
    Ok(())
}

fn quit(game: &mut Game, _: &str) -> Result<()> {
    game.has_quit = true;
    Ok(())
}
