// The page, used as a person would use it. Its numbers are checked against the command's.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { CHROMIUM, ROOT, Tab, launch, serve } from "./harness.js";

const example = (name) => path.join(ROOT, "examples", name);
let browser, server;

before(async () => CHROMIUM && ([browser, server] = await Promise.all([launch(), serve()])));
after(() => Promise.all([browser?.close(), server?.stop()]));

function inTab(name, use, options) {
  test(name, { skip: !CHROMIUM && "no Chromium is on PATH" }, async () => {
    const tab = await Tab.open(browser, server.address, options);
    try {
      await use(tab, tab.page);
      assert.deepEqual(tab.errors, []);
    } finally {
      await tab.page.close();
      rmSync(tab.folder, { recursive: true });
    }
  });
}

async function agreesWithCommand(tab) {
  const { cost, count } = await tab.runShown("--count");
  assert.deepEqual(await tab.numbers(), [cost, count]);
  return cost;
}

const savedMap = async (tab) =>
  readFileSync(await tab.download("#save-text"), "utf8")
    .trim()
    .split("\n");

inTab("every preset gives the command's numbers", async (tab, page) => {
  for (let index = 1; index <= 7; index++) {
    await page.selectOption("#preset", { index });
    assert.match(await tab.text("notice"), /\.$/);
    if ((await tab.text("cost")) !== "–") assert.ok((await agreesWithCommand(tab)) > 0);
    assert.equal(Number(await tab.text("farthest")), (await tab.runShown("--layers")).farthest);
  }
});

inTab("the mouse draws, paints, erases and drags, and undo takes back a stroke", async (tab, page) => {
  const at = await tab.blank(5, 7);
  await tab.drag(at(0, 3), at(4, 3));
  assert.equal(await agreesWithCommand(tab), null);
  await page.click("[value=erase]");
  await page.mouse.click(...at(2, 3));
  await page.click("[value=terrain]");
  await tab.drag(at(2, 4), at(2, 5));
  await tab.drag(at(0, 0), at(3, 1));
  await page.click("[value=goals]");
  await page.mouse.click(...at(0, 6));
  assert.deepEqual(await savedMap(tab), ["...#..F", "...#...", "....55.", ".S.#...", "...#..F"]);
  assert.equal(await agreesWithCommand(tab), 12);
  assert.equal(await tab.text("python"), 'fewest.Grid.read("map.txt", digits=True).path()');
  await tab.drag(at(0, 6), at(2, 5));
  assert.equal(await agreesWithCommand(tab), 12);
  for (let times = 0; times < 5; times++) await page.keyboard.press("Control+z");
  assert.equal(await tab.text("cost"), "No path");
  await page.click("#redo");
  assert.equal(await tab.text("cost"), "10");
});

inTab("the keyboard draws and carries a mark", async (tab, page) => {
  await tab.blank(3, 4);
  await page.focus("#map");
  const keys =
    "ArrowRight Shift+ArrowDown ArrowLeft ArrowUp Space ArrowDown ArrowDown Space ArrowRight Space 3 Shift+ArrowRight";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.deepEqual(await savedMap(tab), [".#..", ".#..", "S55F"]);
  assert.match(await tab.text("pointer"), /Row 2, column 2 · costs 5 to enter · distance 10/);
});

inTab(
  "on a phone one finger draws, two zoom, and nothing sticks out",
  async (tab, page) => {
    const at = await tab.blank(3, 4);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await touch("touchStart", at(0, 1));
    await touch("touchMove", at(1, 1));
    await touch("touchEnd");
    const picture = async () => (await tab.text("cost")) && page.locator("#map").screenshot();
    const whole = await picture();
    await touch("touchStart", at(1, 3));
    await touch("touchStart", at(1, 3), at(1, 0));
    await touch("touchMove", at(1, 2), at(1, 1));
    await touch("touchEnd");
    assert.notDeepEqual(await picture(), whole);
    assert.deepEqual(await savedMap(tab), ["S#..", ".#..", "...F"]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);

inTab("every rule reaches the engine, and a clash is named and loses nothing", async (tab, page) => {
  const drawn = await savedMap(tab);
  await page.selectOption("[name=moves]", "8");
  assert.match(await tab.text("problem"), /turns.*moves|moves.*turns/);
  assert.deepEqual(await savedMap(tab), drawn);
  const set = async (name, value) => {
    const field = page.locator(`#rules [name=${name}]`);
    if (typeof value === "boolean") await field.setChecked(value);
    else
      await ((await field.evaluate((own) => own.tagName)) === "SELECT" ? field.selectOption(value) : field.fill(value));
  };
  for (const rules of [
    { turns: "", step_costs: "2,3", no_corner_cutting: true, wrap: true, breaks: "2" },
    { step_costs: "", no_corner_cutting: false, moves: "knight", clearance: "0.5" },
    { moves: "", minimize: "walls", facing: "W" },
    { minimize: "", breaks: "", rotate: true, turn_cost: "3", arrive: "S" },
  ]) {
    for (const [name, value] of Object.entries(rules)) await set(name, value);
    assert.notEqual(await agreesWithCommand(tab), null);
  }
  await page.locator("#map").scrollIntoViewIfNeeded();
  await page.mouse.move(...(await tab.locate([13, 21]))(3, 4));
  const [north, east, south, west] = (await tab.runShown("--distances --by-heading")).distances[3][4];
  await page.mouse.move(...(await tab.locate([13, 21]))(3, 4));
  assert.match(await tab.text("pointer"), new RegExp(`facing N ${north}, E ${east}, S ${south}, W ${west}$`));
});

inTab("files open, and a bad one leaves the drawing alone", async (tab, page) => {
  const loaded = (text) => page.waitForSelector(`#notice:has-text("${text}")`);
  const dropped = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<b>maze.txt"));
      return transfer;
    },
    readFileSync(example("maze.txt"), "utf8"),
  );
  await page.dispatchEvent("#map", "drop", { dataTransfer: dropped });
  await loaded("<b>maze.txt: a text map");
  assert.equal(await tab.text("cost"), String(tab.run(`grid ${example("maze.txt")} --no-left-turns`).cost));

  await page.setInputFiles("#file", example("terrain.txt"));
  await page.waitForSelector('#message:has-text("terrain.txt, line 1: unknown character")');
  assert.equal(await tab.text("cost"), "40");
  await page.selectOption("[name=turns]", "");
  await page.fill("[name=cost]", "~=25");
  await page.press("[name=cost]", "Tab");
  await loaded("4 rows by 10 columns");
  assert.equal(await agreesWithCommand(tab), tab.run(`grid ${example("terrain.txt")} --cost ~=25`).cost);

  await page.fill("[name=cost]", "");
  await page.press("[name=cost]", "Tab");
  await page.waitForSelector("#message.bad");
  await page.setInputFiles("#file", [example("flat.png"), example("flat.yaml")]);
  await loaded("a ROS map, 80 rows by 120 columns");
  assert.deepEqual([...readFileSync(await tab.download("#save-png")).subarray(1, 4)], [...Buffer.from("PNG")]);
});

inTab("the layers play, step and scrub", async (tab, page) => {
  const last = await tab.text("layer");
  await page.fill("#scrub", "4");
  await page.click("#step");
  await page.click("#step");
  await page.click("#back");
  assert.equal(await tab.text("layer"), "Up to 5");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("scrub").valueAsNumber > 6);
  await page.click("text=Pause");
  assert.notEqual(await tab.text("layer"), last);
  assert.equal(await tab.text("play"), "Play");
});

inTab("a round of being the search is marked against the command's layers", async (tab, page) => {
  await page.selectOption("#preset", "One wall to break");
  const layers = [(await tab.runShown("--at 1")).places, (await tab.runShown("--at 2")).places];
  const at = await tab.locate([11, 21]);
  await page.click("#start-game");
  for (const cell of layers[0]) await page.mouse.click(...at(...cell));
  await page.click("#check");
  assert.match(await tab.text("verdict"), /4 right, ○ 0 missed, ✕ 0 wrong. Perfect layers: 1 of 1/);
  await page.click("#check");
  for (const cell of [...layers[1].slice(2), [9, 19]]) await page.mouse.click(...at(...cell));
  assert.doesNotMatch(await tab.text("pointer"), /distance/);
  await page.click("#check");
  assert.match(
    await tab.text("verdict"),
    new RegExp(`${layers[1].length - 2} right, ○ 2 missed, ✕ 1 wrong. Perfect layers: 1 of 2`),
  );
});

inTab(
  "a link restores the drawing, also after the server has gone",
  async (tab, page) => {
    const other = await serve("examples/warehouse.txt", "--rotate", "--facing", "north");
    await page.goto(other.address);
    await tab.drag(
      ...[
        [3, 0],
        [3, 9],
      ].map(await tab.locate([10, 22]).then((at) => (cell) => at(...cell))),
    );
    const [numbers, drawn] = [await tab.numbers(), await savedMap(tab)];
    await other.stop();
    await page.check("[name=wrap]");
    assert.match(await tab.text("problem"), /server does not answer/);
    await page.click("#undo");
    await page.click("#copy-link");
    await page.waitForSelector("text=Copied.");
    await page.goto(server.address + new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
    assert.deepEqual([await tab.numbers(), await savedMap(tab)], [numbers, drawn]);
    assert.equal(await tab.text("command"), "fewest grid map.txt --rotate --facing north");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

const LINK_OF_VERSION_1 =
  "#v1.eJzzYWBgqFYqyi8vVrIy0lFKzs8BMox1lIrzS4uSU4Hs6GgDHYPYWB2l9PzEHDDfUMcIxC8qzQHJVyslFaUmZgNZSoZKtbWMQPP-AwErkGZEwgAuYhv0";

inTab("a link of version 1 opens, and other links say why they do not", async (tab, page) => {
  await page.goto(server.address + LINK_OF_VERSION_1);
  await page.waitForSelector("#command:has-text('--break 1')");
  assert.deepEqual(await savedMap(tab), ["S#5", "..F"]);
  for (const [link, words] of [
    [LINK_OF_VERSION_1.slice(0, -9), "cut off"],
    ["#v2.AAAA", "Upgrade"],
  ]) {
    await page.goto(server.address + link);
    await page.waitForSelector(`#message:has-text("${words}")`);
    assert.equal(await tab.text("cost"), "3");
  }
});

inTab("a map of a million cells is answered, zoomed and drawn on", async (tab, page) => {
  const row = (index) => Array.from({ length: 1024 }, (_, col) => ((index * 31 + col * col) % 11 ? "." : "#")).join("");
  const text = Array.from({ length: 1024 }, (_, index) => row(index)).join("\n");
  writeFileSync(path.join(tab.folder, "large.txt"), `S${text.slice(1, -1)}F`);
  await page.selectOption("[name=turns]", "");
  await page.setInputFiles("#file", path.join(tab.folder, "large.txt"));
  await page.waitForSelector("#notice:has-text('1,024 rows')");
  await page.hover("#map");
  for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -400);
  await tab.drag([400, 300], [520, 420]);
  assert.notEqual((await savedMap(tab)).join("").slice(1, -1), text.replaceAll("\n", "").slice(1, -1));
  assert.ok((await agreesWithCommand(tab)) >= 2046);
});
