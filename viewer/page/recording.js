// The recording that the page carries. host/src/inspect/recording/tracks.rs writes these types.
// Times are game milliseconds, a text is an index into `texts`, and an object goes by its id.

/**
 * @typedef {[x: number, y: number]} Point In metres, with y to the north.
 * @typedef {[start: number, area: number | null, x: number, y: number, toX: number, toY: number,
 *   duration: number, facing: number]} Move Its positions are in centimetres.
 * @typedef {[time: number, kind: string, object: number | null, text: number, other: number | null]} Line
 * @typedef {Record<"walls" | "fences" | "rock" | "pits", Point[][]>} Obstacles Lines, and boxes by two corners.
 * @typedef {{ size: Point, interior: boolean } & Obstacles} Floor
 *
 * @typedef {object} State
 * @property {number} label
 * @property {number} name
 * @property {[now: number, most: number] | null} hitPoints
 * @property {boolean} isHostile
 * @property {boolean} isUseable
 * @property {boolean} isOpen
 * @property {boolean} isLocked
 *
 * @typedef {object} Variable
 * @property {number} name
 * @property {string} type
 * @property {number[]} times
 * @property {(number | [] | null)[]} values Null once it is deleted, and `[]` for a float that is not finite.
 *
 * @typedef {object} Track One object's life.
 * @property {number} id
 * @property {string} kind
 * @property {boolean} isPlayer
 * @property {number} bornMs
 * @property {number | null} goneMs
 * @property {Floor | null} floor
 * @property {number | Point[] | null} footprint A radius, or corners around its position.
 * @property {number | null} leadsTo An area.
 * @property {[time: number, state: State][]} states
 * @property {Move[]} moves
 * @property {[time: number, count: number, first: number[]][]} queues
 * @property {Variable[]} variables
 *
 * @typedef {object} Recording
 * @property {string} title
 * @property {string} seed
 * @property {string | null} failure
 * @property {string[]} notes
 * @property {number} endMs
 * @property {boolean} isFull
 * @property {number} hourMs
 * @property {number} dawnHour
 * @property {number} duskHour
 * @property {[time: number, ahead: number][]} clock
 * @property {string[]} texts
 * @property {Track[]} objects
 * @property {Line[]} log
 */

import { byId } from "#dom";

/** @returns {Promise<Recording>} */
function unpack() {
  const packed = atob(byId("recording").textContent);
  const bytes = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const recording = await unpack();
