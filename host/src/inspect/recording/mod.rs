//! Records a run, for a replay.
//!
//! At the end of each instant the world names the objects that it has touched, and only what differs from
//! their tracks is added. So an idle object costs nothing, and what lasts for no time is never seen.

mod tracks;
mod variables;

use nwhost_compiler::Api;
use nwhost_project::abridged;
use nwhost_types::locals::Kind;
use nwhost_types::{Bytes, ObjectId, Vector};
use nwhost_vm::Native;
use nwhost_world::{Action, Entry, Faction, Field, LogKind, LogKinds, Object, World};
use rustc_hash::FxHashMap;

pub use self::tracks::Recording;
use self::tracks::{Floor, Footprint, Line, Move, State, Text, Track};
use super::log::Sentence;
use crate::Host;

/// The most characters of a text that are recorded.
const LONGEST_TEXT: usize = 1000;
const MOST_ACTIONS: usize = 12;

#[derive(Default)]
pub(crate) struct Recorder {
    recording: Recording,
    /// About how many bytes the recording takes.
    bytes: usize,
    limit: usize,
    /// How often the server has restarted or changed its module.
    earlier_worlds: u32,
    /// Where each object, variable and text is in the recording.
    tracks: FxHashMap<ObjectId, usize>,
    variables: FxHashMap<(ObjectId, Bytes, Kind), usize>,
    texts: FxHashMap<String, Text>,
    /// The names of the animations' constants, once they have been looked up.
    animations: FxHashMap<i32, Option<&'static str>>,
}

impl Host {
    /// Ends the recording of this world, if the host makes one.
    pub fn take_recording(&mut self) -> Option<Recording> {
        self.record_changes();
        let calendar = self.project.module.calendar;
        Some(Recording {
            end_ms: self.world.objects.clock.now_ms(),
            hour_ms: calendar.hour_ms(),
            dawn_hour: calendar.dawn_hour,
            dusk_hour: calendar.dusk_hour,
            ..self.recorder.as_mut()?.start_over()
        })
    }

    pub(crate) fn start_recording(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.start_over();
        self.follow_world();
    }

    /// Ends the tracks of a world that another is about to replace.
    pub(crate) fn retire_tracks(&mut self) {
        self.record_changes();
        let Some(recorder) = &mut self.recorder else { return };
        let now_ms = self.world.objects.now_ms();
        recorder.recording.objects.iter_mut().for_each(|track| _ = track.gone_ms.get_or_insert(now_ms));
        (recorder.tracks, recorder.variables) = Default::default();
        recorder.earlier_worlds += 1;
    }

    /// Has a fresh world report all that the recorder needs.
    pub(crate) fn follow_world(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.follow_clock(&self.world);
        let wanted = LogKind::ALL.iter().copied();
        let wanted = wanted
            .filter(|&kind| self.world.log.wants(kind) || kind != LogKind::Trace && is_in_replay_log(kind));
        self.world.log.listen(wanted.collect::<LogKinds>());
        self.world.objects.follow_changes();
    }

    #[cold]
    pub(crate) fn record_changes(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        for id in self.world.objects.take_changed() {
            recorder.follow(self, id);
        }
        for (object, name, kind) in self.world.objects.locals.take_writes() {
            if self.world.objects.is_valid(object) {
                recorder.sample(self, object, &name, kind);
            }
        }
        self.accounts.halted |= recorder.is_full();
        self.recorder = Some(recorder);
    }

    /// Copies the entries that are waiting.
    #[cold]
    pub(crate) fn record_log(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        for entry in self.world.log.entries().iter().filter(|entry| is_in_replay_log(entry.kind)) {
            recorder.add_line(entry);
        }
        recorder.follow_clock(&self.world);
        self.accounts.halted |= recorder.is_full();
    }
}

impl Recorder {
    pub(crate) fn new(api: &Api, natives: &mut [Option<Native<Host>>], limit: usize) -> Box<Self> {
        variables::expose_writes(api, natives);
        Box::new(Self { limit, ..Self::default() })
    }

    fn start_over(&mut self) -> Recording {
        let fresh = Self { limit: self.limit, ..Self::default() };
        Recording { is_full: self.is_full(), ..std::mem::replace(self, fresh).recording }
    }

    /// An object's number in the recording. Each world gives out the same ids, which leave the high bits alone.
    fn number(&self, id: ObjectId) -> u32 {
        if id == ObjectId::INVALID { id.0 } else { id.0 ^ self.earlier_worlds << 22 }
    }

    fn is_full(&self) -> bool {
        self.bytes >= self.limit
    }

    fn follow_clock(&mut self, world: &World) {
        let ahead_ms = world.objects.clock.calendar_ms() - world.objects.clock.now_ms() as i64;
        if self.recording.clock.last().is_none_or(|last| last.1 != ahead_ms) {
            self.recording.clock.push((world.objects.clock.now_ms(), ahead_ms));
        }
    }

    /// Brings an object's track up to date.
    fn follow(&mut self, host: &Host, id: ObjectId) {
        let (world, now_ms) = (&host.world, host.world.objects.clock.now_ms());
        let (index, object) = match (self.tracks.get(&id), world.objects.get(id)) {
            (Some(&index), Some(object)) => (index, object),
            (Some(&index), None) => return self.recording.objects[index].gone_ms = Some(now_ms),
            (None, Some(object)) if !self.is_full() => (self.add_track(host, id, object), object),
            (None, _) => return,
        };
        let state = self.state(world, id, object);
        let actions = world.objects.queued_actions(id).take(MOST_ACTIONS);
        let actions: Vec<_> = actions.map(|action| self.describe(host, action)).collect();
        let (count, next) = (world.objects.action_count(id), next_move(world, id, |area| self.number(area)));

        let track = &mut self.recording.objects[index];
        // A player who comes back may have the same id.
        track.gone_ms = None;
        if track.states.last().is_none_or(|last| last.1 != state) {
            self.bytes += size_of::<(u64, State)>();
            track.states.push((now_ms, state));
        }
        if track.queues.last().map_or(count > 0, |last| (last.1, &last.2) != (count, &actions)) {
            self.bytes += size_of::<(u64, usize, Vec<Text>)>() + size_of_val(&actions[..]);
            track.queues.push((now_ms, count, actions));
        }
        if track.moves.last_mut().map_or(next.area.is_some(), |last| !last.absorb(next)) {
            self.bytes += size_of::<Move>();
            track.moves.push(next);
        }
    }

    fn add_track(&mut self, host: &Host, id: ObjectId, object: &Object) -> usize {
        let world = &host.world;
        let floor = world.objects.area_plan(id).zip(world.objects.tile_map(id)).map(|(plan, tiles)| Floor {
            size: plan.size,
            interior: plan.interior,
            walls: plan.walls.iter().cloned().chain(tiles.walls.into_iter().map(Vec::from)).collect(),
            fences: tiles.fences,
            rock: tiles.rock,
            pits: tiles.pits,
        });
        let track = Track {
            id: self.number(id),
            kind: object.kind().name(),
            is_player: object.is_player(),
            born_ms: world.objects.clock.now_ms(),
            floor,
            footprint: world.objects.footprint(id).map(|footprint| match footprint {
                nwhost_world::Footprint::Circle(radius) => Footprint::Radius(radius),
                nwhost_world::Footprint::Corners(corners) => Footprint::Corners(corners),
            }),
            leads_to: world
                .navigation()
                .transition_target(id)
                .map(|target| self.number(world.objects.area_of(target))),
            ..Track::default()
        };
        self.bytes += size_of::<Track>() + track.floor.as_ref().map_or(0, Floor::bytes);
        let index = self.recording.objects.len();
        self.recording.objects.push(track);
        self.tracks.insert(id, index);
        for (name, kind) in world.objects.locals.names(id) {
            self.sample(host, id, &name, kind);
        }
        index
    }

    fn state(&mut self, world: &World, id: ObjectId, object: &Object) -> State {
        State {
            label: self.text(&world.objects.label(id).map(|label| label.to_string()).unwrap_or_default()),
            name: self.text(&world.objects.code_page().readable(&object.name())),
            hit_points: object.hit_points(),
            is_hostile: world.factions().faction(id) == Some(Faction::HOSTILE),
            is_useable: world.objects.fixture(id).is_some_and(|fixture| fixture.useable),
            is_open: object.is_open(),
            is_locked: world.navigation().lock(id).is_some_and(|lock| lock.locked),
        }
    }

    fn describe(&mut self, host: &Host, action: &Action) -> Text {
        let compiler = &host.project.compiler;
        let text = match action {
            Action::Command(closure) => {
                let place = compiler.locate(host.vm.origin(closure.function));
                let file = std::path::Path::new(&place.path).file_name().unwrap_or_default();
                format!("do the command at {}:{}", file.display(), place.line)
            }
            &Action::Animate { animation, .. } => {
                let name = self
                    .animations
                    .entry(animation)
                    .or_insert_with(|| animation_name(compiler.api(), animation));
                name.map_or_else(|| format!("play animation {animation}"), |name| format!("play {name}"))
            }
            _ => host.world.objects.describe_action(action),
        };
        self.text(&text)
    }

    fn add_line(&mut self, entry: &Entry) {
        if self.is_full() {
            return;
        }
        let mut text = match (entry.kind, &entry.text) {
            (LogKind::Speak | LogKind::Print, Some(words)) => words.readable(),
            _ => Sentence(entry).to_string(),
        };
        let mut other = None;
        for field in &entry.fields {
            match field {
                ("target" | "source" | "holder", Field::Object(label)) => other = Some(self.number(label.id)),
                ("stack", Field::List(lines)) => text.extend(lines.iter().filter_map(as_line)),
                ("hint", hint) => text.extend(as_line(hint)),
                _ => {}
            }
        }
        let text = self.text(&text);
        self.bytes += size_of::<Line>();
        let object = entry.object.as_ref().map(|label| self.number(label.id));
        self.recording.log.push((entry.at_ms, entry.kind.name(), object, text, other));
    }

    /// Keeps each text once.
    fn text(&mut self, text: &str) -> Text {
        let text = &*abridged(text, LONGEST_TEXT);
        if let Some(&known) = self.texts.get(text) {
            return known;
        }
        let new = self.recording.texts.len() as Text;
        self.bytes += size_of::<String>() + text.len();
        self.recording.texts.push(text.into());
        self.texts.insert(text.into(), new);
        new
    }
}

/// Whether the replay's log holds a kind of entry. Its map shows the others.
fn is_in_replay_log(kind: LogKind) -> bool {
    !matches!(kind, LogKind::Walk | LogKind::Halt)
}

fn animation_name(api: &Api, number: i32) -> Option<&'static str> {
    let names = api.constants.iter().map(|constant| constant.name);
    names.filter(|name| name.starts_with("ANIMATION_")).find(|name| api.int_constant(name) == Some(number))
}

fn as_line(field: &Field) -> Option<String> {
    if let Field::Text(text) = field { Some(format!("\n{text}")) } else { None }
}

fn next_move(world: &World, id: ObjectId, number: impl Fn(ObjectId) -> u32) -> Move {
    let centimetres = |at: Vector| [at.x, at.y].map(|metres| (metres * 100.0).round() as i32);
    let nowhere = Move { start_ms: world.objects.clock.now_ms(), ..Move::default() };
    world.objects.motion(id).map_or(nowhere, |motion| Move {
        area: Some(number(motion.area)),
        from: centimetres(motion.from),
        to: centimetres(motion.to),
        duration_ms: motion.duration_ms,
        facing: motion.facing.round() as u16,
        ..nowhere
    })
}
