// Draws what never changes in an area: its floor, its rock, pits and walls, and the paths that feet wear into it.

/** @import { Point } from "#recording" */
/** @import { Area } from "#world" */
import { camera, toScreen } from "#camera";
import { colour, floorColours } from "#colours";

const TILE_METRES = 10;
const MOST_PATHS = 600;

/** @type {WeakMap<Area, { trails: Point[][], roads: Point[][] }>} */
const worn = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Area} area
 */
export function drawGround(pen, area) {
  const { size, interior, walls, fences, rock, pits } = area.floor;
  const [left, top] = toScreen(0, size[1]);
  const floor = new Path2D();
  floor.roundRect(left, top, size[0] * camera.scale, size[1] * camera.scale, 8);
  const { base, path } = floorColours(area);
  pen.fillStyle = base;
  pen.fill(floor);

  pen.save();
  pen.clip(floor);
  pen.lineCap = pen.lineJoin = "round";
  const { trails, roads } = worn.get(area) ?? wear(area);
  const footWidth = Math.min(Math.max(camera.scale * 0.7, 2), 14);
  pen.globalAlpha = 0.45;
  stroke(pen, trails, path, footWidth);
  pen.globalAlpha = 1;
  stroke(pen, roads, path, footWidth * 1.7);
  fillBoxes(pen, rock, colour("rock"));
  fillBoxes(pen, pits, colour("pit"));
  stroke(pen, tileLines(size), colour("grid"), 1);
  pen.restore();

  pen.lineCap = pen.lineJoin = "round";
  const wallWidth = Math.min(Math.max(camera.scale * 0.5, 2.5), 8);
  const rooms = walls.filter((wall) => String(wall[0]) === String(wall.at(-1)));
  trace(pen, rooms);
  pen.fillStyle = colour("boards");
  pen.fill();
  stroke(pen, fences, colour("wall"), wallWidth / 2.5);
  stroke(pen, walls, colour("wall"), wallWidth);
  if (interior) pen.stroke(floor);
}

/**
 * Starts a path through lines of positions.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[][]} lines
 */
export function trace(pen, lines) {
  pen.beginPath();
  for (const line of lines) {
    line.forEach(([x, y], at) => (at === 0 ? pen.moveTo(...toScreen(x, y)) : pen.lineTo(...toScreen(x, y))));
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[][]} lines
 * @param {string} style
 * @param {number} width
 */
export function stroke(pen, lines, style, width) {
  trace(pen, lines);
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * Fills boxes as one shape, so that no seam shows between them.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[][]} boxes
 * @param {string} style
 */
function fillBoxes(pen, boxes, style) {
  pen.beginPath();
  for (const [[west, south], [east, north]] of boxes) {
    pen.rect(...toScreen(west, north), (east - west) * camera.scale, (north - south) * camera.scale);
  }
  pen.fillStyle = style;
  pen.fill();
}

/** @param {Point} size */
function tileLines([width, height]) {
  const step = TILE_METRES * Math.ceil(2 / camera.scale);
  /** @type {Point[][]} */
  const lines = [];
  // prettier-ignore
  for (let x = step; x < width; x += step) lines.push([[x, 0], [x, height]]);
  // prettier-ignore
  for (let y = step; y < height; y += step) lines.push([[0, y], [width, y]]);
  return lines;
}

/**
 * Sorts the stretches that are walked most into roads, and the next most into trails.
 * @param {Area} area
 */
function wear(area) {
  /** @type {Map<string, { line: Point[], walks: number }>} */
  const stretches = new Map();
  for (const [, where, x, y, toX, toY, duration] of area.creatures.flatMap((track) => track.moves)) {
    if (where !== area.track.id || duration === 0) continue;
    // prettier-ignore
    const line = /** @type {Point[]} */ ([[x / 100, y / 100], [toX / 100, toY / 100]]);
    const key = String(line.map((end) => end.map((metres) => Math.round(metres / 3))).sort());
    const stretch = stretches.get(key) ?? { line, walks: 0 };
    stretch.walks += 1;
    stretches.set(key, stretch);
  }
  const most = [...stretches.values()].sort((a, b) => b.walks - a.walks).slice(0, MOST_PATHS);
  const often = Math.max((most[0]?.walks ?? 0) / 8, 4);
  const paths = {
    trails: most
      .filter(({ walks }) => walks < often && walks >= Math.min(often / 20, 2))
      .map(({ line }) => line),
    roads: most.filter(({ walks }) => walks >= often).map(({ line }) => line),
  };
  worn.set(area, paths);
  return paths;
}
