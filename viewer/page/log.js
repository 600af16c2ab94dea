// The searchable log. Only a page of lines is in the document, and it follows the replay's time.

/** @import { Line, Track } from "#recording" */
import { elapsed, timeOfDay } from "#calendar";
import { colourOf } from "#colours";
import { byId, counted, make, rowsIn, setText, walkWithArrows } from "#dom";
import { recording } from "#recording";
import { currentIndex, neighbouringLine, update, view, visit } from "#view";
import { isError, labelAt, nameAt, trackOf, withoutColours } from "#world";

const PAGE = 60;
const STORY = new Set([
  "speak",
  "message",
  "print",
  "converse",
  "offer",
  "die",
  "journal",
  "end",
  "load",
  "error",
  "sql_error",
]);

/** @type {Record<string, (line: Line) => boolean>} */
const KINDS = { story: (line) => STORY.has(line[1]), errors: isError, all: () => true };

const search = byId("search", HTMLInputElement);
const kinds = byId("kinds", HTMLSelectElement);
const onlySelected = byId("only-selected", HTMLInputElement);

/** The lines that pass the filters, and which filters those were. */
let matches = { key: "", lines: recording.log };
/** The index of the page's first line, and of the last line that has happened. */
let first = 0;
let latest = -1;
/** The line that the page was last turned to, and the one that was last clicked. */
let followed = NaN;
/** @type {Line | null} */
let clicked = null;

const showLines = rowsIn(byId("lines"), (/** @type {Line} */ line) => {
  const [time, kind, id] = line;
  const track = trackOf(id);
  const stamp = make("time", { title: `${elapsed(time)} after loading` }, timeOfDay(time));
  const whole = recording.texts[line[3]];
  const [text, ...stack] = isError(line) ? whole.split("\n") : [whole];
  const details = stack.map((call) => make("small", {}, call));
  const words = make("span", {}, ...sentence(line, text, track), ...details);
  const element = make("button", { tabIndex: -1, onclick: () => visit((clicked = line)) }, stamp, words);
  element.classList.add(
    "line",
    isError(line) ? "error" : kind === "print" && track?.kind === "module" ? "print" : "event",
  );
  if (track) element.style.setProperty("--colour", colourOf(track, time));
  const refresh = () => {
    element.classList.toggle("ahead", time > view.time);
    element.ariaCurrent = String(line === matches.lines[latest]);
  };
  return { element, update: refresh };
});

/**
 * @param {Line} line
 * @param {string} text
 * @param {Track | undefined} track
 */
function sentence([time, kind], text, track) {
  if (!track || (kind === "print" && track.kind === "module")) return [text];
  const label = labelAt(track, time);
  if (kind === "speak")
    return [make("b", { title: label }, nameAt(track, time)), ` “${withoutColours(text)}”`];
  if (kind === "print") return [make("b", {}, label), ` prints “${text}”`];
  return text.startsWith(label) ? [make("b", {}, label), text.slice(label.length)] : [text];
}

export function drawLog() {
  const { selected, time } = view;
  byId("only").hidden = !selected;
  if (selected) setText(byId("only-name"), `Only ${nameAt(selected, time)}`);
  narrow(search.value.trim().toLowerCase(), onlySelected.checked ? selected : undefined);

  latest = currentIndex(matches.lines);
  // The lines keep still under the pointer, to be read and clicked.
  const isHeld = byId("log-scroll").matches(":hover") && (view.isPlaying || time === clicked?.[0]);
  const follows = latest !== followed && (!isHeld || Number.isNaN(followed));
  if (follows || !view.isPlaying) followed = latest;
  if (follows) first = latest - PAGE / 2;
  showPage();
  const row = byId("lines").children[Math.max(latest, 0) - first];
  if (follows && row instanceof HTMLElement) {
    const pane = byId("log-scroll");
    pane.scrollTop = row.offsetTop + row.offsetHeight - pane.clientHeight * 0.7;
  }
}

function showPage() {
  const { lines } = matches;
  first = Math.max(Math.min(first, lines.length - PAGE), 0);
  showLines(lines.slice(first, first + PAGE));
  byId("earlier").hidden = first === 0;
  byId("later").hidden = first + PAGE >= lines.length;
}

/**
 * @param {string} text
 * @param {Track | undefined} subject
 */
function narrow(text, subject) {
  const key = JSON.stringify([text, kinds.value, subject?.id]);
  if (key === matches.key) return;
  const holds = text ? recording.texts.map((it) => it.toLowerCase().includes(text)) : [];
  const isNamed = (/** @type {Line} */ line) =>
    trackOf(line[2])?.states.some(([, state]) => holds[state.name] || holds[state.label]);
  const lines = recording.log
    .filter(KINDS[kinds.value])
    .filter((line) => !subject || line[2] === subject.id || line[4] === subject.id)
    .filter((line) => !text || holds[line[3]] || isNamed(line));
  matches = { key, lines };
  followed = NaN;
  setText(
    byId("matches"),
    `${lines.length.toLocaleString("en")} of ${counted(recording.log.length, "event")}`,
  );
}

/** @param {1 | -1} step */
function turnPage(step) {
  first += step * (PAGE - 5);
  update({ isPlaying: false });
  showPage();
  byId("log-scroll").scrollTop = step > 0 ? 0 : byId("log-scroll").scrollHeight;
}

/**
 * Visits the next line that passes the filters, or the one before.
 * @param {boolean} isForward
 */
export function visitLine(isForward) {
  const line = neighbouringLine(matches.lines, isForward);
  if (line) visit(line);
}

// A test, or a quiet module, has little story to tell.
if (recording.failure !== null || !recording.log.some(KINDS.story)) kinds.value = "all";
search.oninput = kinds.onchange = onlySelected.onchange = () => update();
byId("earlier").onclick = () => turnPage(-1);
byId("later").onclick = () => turnPage(1);
walkWithArrows(byId("lines"));
