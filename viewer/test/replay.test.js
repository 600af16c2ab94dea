// Clicks through replays of the module in `market`, as a user would.

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, nwhost, repository, scratch } from "./support.js";

const market = join(repository, "viewer/test/market");
nwhost(1, "view", market, "--for", "2m", "-o", "market.html");
const browser = await launch();
after(() => browser.close());

/**
 * Opens a page, paused. The test fails if the page throws, complains or asks for anything.
 * @param {TestContext} context
 * @param {string} name
 */
async function open(context, name, hash = "") {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  const address = pathToFileURL(join(scratch, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !request.url().startsWith("data:")) faults.push(request.url());
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + hash);
  await page.locator("#loading").waitFor({ state: "detached" });
  return page;
}

/** @param {Page} page */
function nextFrame(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * The texts of what is visible once the page has drawn itself, joined by bars.
 * @param {Page} page
 * @param {string} selector
 */
async function text(page, selector) {
  await nextFrame(page);
  return (await page.locator(`${selector}:visible`).allTextContents()).join("|");
}

/**
 * Where a position of the area is on the map.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
async function onMap(page, x, y) {
  await nextFrame(page);
  return page.evaluate(
    async ([east, north]) => {
      const [x, y] = (await import("#camera")).toScreen(east, north);
      return { x, y };
    },
    [x, y],
  );
}

/**
 * The colour that a canvas has at a position of the area, or some pixels above it.
 * @param {Page} page
 * @param {"map" | "ground"} id
 * @param {[x: number, y: number, above?: number]} position
 */
async function pixel(page, id, [x, y, above = 0]) {
  const read = (/** @type {HTMLCanvasElement} */ canvas, /** @type {{ x: number, y: number }} */ at) => {
    // Reading the canvas itself would change how the browser draws it.
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen?.drawImage(canvas, -Math.round(at.x), -Math.round(at.y));
    return String(pen?.getImageData(0, 0, 1, 1).data);
  };
  const at = await onMap(page, x, y);
  return page.locator(`#${id}`).evaluate(read, { x: at.x, y: at.y - above });
}

const CLEAR = "0,0,0,0";

test("a click on a creature shows its queue, and its variables over time", async (context) => {
  const page = await open(context, "market.html");
  await page.locator("#map").click({ position: await onMap(page, 10, 15) });
  assert.equal(await text(page, "#name"), "Ada <b>Baker</b>");
  assert.match(await text(page, "#queue li"), /^wait 10 s\|move to Stall\|speak "Fresh bread!/);
  assert.equal(await text(page, ".plotted .value"), "unset");

  await page.locator("#scrubber").fill("15000");
  assert.match(await text(page, "#queue li"), /^move to Stall\|/);
  assert.equal(await text(page, ".plotted"), "Hunger3");
  assert.equal(await text(page, "#time-of-day"), "09:15");
  // Her heartbeats slow down in the shop, where there is no player.
  assert.equal(await page.locator(".plot").getAttribute("title"), "From 1.5 to 25.5");

  // The middle of the plot is a minute in, when she has left for the shop.
  await page.locator(".plot").click();
  assert.equal(await text(page, "#area-name"), "Shop");
  await page.locator("#variable-filter").fill("friend");
  await page.locator("#variables").getByRole("button", { name: "Clerk" }).click();
  assert.equal(await text(page, "#name"), "Clerk");
  assert.equal(await text(page, "#area-name"), "Square");
});

test("the map shows walls, doors, walks and speech", async (context) => {
  const page = await open(context, "market.html", "#at=15&select=Baker");
  const [, x] = /Square \((.*), 15\.0\)/.exec(await text(page, "#whereabouts")) ?? [];
  assert.ok(Number(x) > 15 && Number(x) < 25, `she is on her way, at ${x}`);
  await page.keyboard.press("Escape");
  assert.notEqual(await pixel(page, "map", [Number(x), 15]), CLEAR);
  assert.equal(await pixel(page, "map", [10, 15]), CLEAR);
  assert.notEqual(await pixel(page, "map", [5, 28]), CLEAR);
  assert.notEqual(await pixel(page, "ground", [20, 25]), await pixel(page, "ground", [20, 5]));

  assert.equal(await pixel(page, "map", [30, 5, 23]), CLEAR);
  await page.locator("#scrubber").fill("6000");
  assert.equal(await pixel(page, "map", [30, 5, 23]), "255,255,255,255");
});

test("the map shows the rock, pits and walls of an area's tiles", async (context) => {
  const folder = join(scratch, "cellar");
  const int = (/** @type {number} */ value) => ({ type: "int", value });
  const name = { type: "resref", value: "cellar" };
  const list = (/** @type {object[]} */ value) => ({ type: "list", value });
  const tiles = list([0, 1, 4].map((id) => ({ __struct_id: 1, Tile_ID: int(id) })));
  const area = { __data_type: "ARE ", Width: int(3), Height: int(1), Tileset: name, Tile_List: tiles };
  const areas = list([{ __struct_id: 6, Area_Name: name }]);
  cpSync(join(repository, "tests/projects/cellar.set"), join(folder, "cellar.set"));
  writeFileSync(join(folder, "cellar.are.json"), JSON.stringify(area));
  writeFileSync(
    join(folder, "module.ifo.json"),
    JSON.stringify({ __data_type: "IFO ", Mod_Area_list: areas }),
  );
  nwhost(0, "view", folder, "--for", "1s", "-o", "cellar.html");

  const page = await open(context, "cellar.html");
  const rockWallFloorAndPit = [5, 10, 15, 25].map((x) => pixel(page, "ground", [x, 5]));
  assert.equal(new Set(await Promise.all(rockWallFloorAndPit)).size, 4);
});

test("it plays at the chosen speed, pauses, and stops at the end", async (context) => {
  const page = await open(context, "market.html");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.waitForFunction(() => document.querySelector("#time-of-day")?.textContent !== "09:00");
  await page.keyboard.press("Space");
  const paused = await page.locator("#scrubber").inputValue();
  await nextFrame(page);
  assert.equal(await page.locator("#scrubber").inputValue(), paused);

  await page.getByLabel("Speed").selectOption("256");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByText("0:02:00 / 0:02:00").waitFor();
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("an error is marked on the scrubber, and leads to its script", async (context) => {
  const page = await open(context, "market.html");
  assert.equal(await text(page, "#errors"), "1 error");
  await page.locator("#marks button").click();
  assert.equal(await text(page, "#elapsed"), "0:00:45 / 0:02:00");
  assert.equal(await text(page, "#name"), "Clerk");
  assert.match(await text(page, ".line[aria-current=true]"), /division by zero.*in Share at/);
});

test("the log is searched by words and by names", async (context) => {
  const page = await open(context, "market.html");
  await page.getByLabel("Search the log").fill("BREAD");
  assert.match(await text(page, "#matches"), /^1 of/);
  await page.locator(".line").click();
  assert.match(await text(page, "#whereabouts"), /Square \((29|30)\./);

  await page.getByLabel("Search the log").fill("clerk");
  assert.match(await text(page, "#matches"), /^2 of/);
  await page.getByLabel("Search the log").fill("");
  await page.getByLabel("Which events").selectOption("all");
  await page.getByLabel("Only Ada").check();
  assert.match(await text(page, ".line"), /Baker jumps to ShopExit/);
  assert.doesNotMatch(await text(page, ".line"), /Clerk/);
});

test("the keyboard reaches everything", async (context) => {
  const page = await open(context, "market.html");
  for (const [keys, selector, expected] of [
    ["ArrowRight ArrowRight ArrowLeft", "#time-of-day", "09:01"],
    ["] ArrowRight", "#time-of-day", "09:03"],
    [".", "#time-of-day", "09:05"],
    ["e", "#time-of-day", "09:45"],
    ["End", "#time-of-day", "11:00"],
    ["Home Escape", "#name", ""],
    ["c c", "#name", "Clerk"],
    ["Shift+C", "#name", "Ada <b>Baker</b>"],
    ["a", "#area-name", "Shop"],
    ["f s t a l l Enter", "#name", "Stall"],
    ["Control+a Backspace Tab ArrowDown ArrowUp Enter", "#name", "ShopDoor"],
    ["+ + +", "#ruler", "1 m"],
    ["0", "#ruler", "5 m"],
    ["?", "#help form h2", "Keys"],
    ["Escape", "#help form h2", ""],
  ]) {
    for (const key of keys.split(" ")) {
      await page.keyboard.press(key);
      await nextFrame(page);
    }
    assert.equal(await text(page, selector), expected, keys);
  }
});

test("a zoomed map moves to what is chosen from the list", async (context) => {
  const page = await open(context, "market.html");
  for (let times = 0; times < 4; times++) await page.getByRole("button", { name: "Zoom in" }).click();
  assert.ok((await onMap(page, 5, 28)).x < 0);
  await page.locator("#objects").getByRole("button", { name: "ShopDoor" }).click();
  assert.notEqual(await pixel(page, "map", [5, 28]), CLEAR);
});

test("it follows the system's theme until the user chooses", async (context) => {
  const page = await open(context, "market.html");
  const green = async () => Number((await pixel(page, "ground", [15, 5])).split(",")[1]);
  assert.ok((await green()) > 180);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await green()) < 80);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  assert.ok((await green()) > 180);
});

test("what scripts wrote stays text", async (context) => {
  const page = await open(context, "market.html", "#at=25&select=Baker");
  assert.equal(await page.title(), "Market <img src=x onerror='document.title=1'> · nwhost replay");
  assert.match(await text(page, ".variable"), /<i>Motto<\/i>"<\/script><script>document/);
  assert.match(await text(page, ".line"), /Ada <b>Baker<\/b> “Fresh bread! <img src=x/);
  assert.equal(await page.locator("body :is(img, i, script)").count(), 0);
});

test("a failed test's replay opens at its failure", async (context) => {
  nwhost(1, "test", market, "--replays", "failed");
  const page = await open(context, "failed/test_market.test_the_baker_is_quick.html");
  assert.equal(await text(page, "#failure summary"), "Failed: the values differ");
  assert.match(await text(page, "#failure pre"), /actual: "Square"/);
  assert.equal(await text(page, "#elapsed"), "0:00:12 / 0:00:12");
});

test("a lone script that takes no time has a log and variables", async (context) => {
  writeFileSync(
    join(scratch, "a.nss"),
    'void main() { SetLocalInt(OBJECT_SELF, "N", 4); PrintString("hi"); }',
  );
  nwhost(0, "view", "a.nss", "-o", "a.html");
  const page = await open(context, "a.html", "#select=module");
  assert.match(await text(page, ".line"), /hi$/);
  assert.equal(await text(page, ".variable"), "N4");
});
