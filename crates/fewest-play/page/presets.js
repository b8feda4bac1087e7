// The examples.

import { FLOOR, WALL } from "./drawing.js";

/** @import { Cell, Drawing, Rules } from "./drawing.js" */
/** @typedef {{ name: string, notice: string, rules: Rules, map: string }} Preset */

/** @type {Preset[]} */
export const PRESETS = [
  {
    name: "No left turns",
    notice: "Three right turns make a left, so the route crosses itself: a state is a cell and a heading.",
    rules: { turns: "right" },
    map: `
      #####################
      #.##....##........F.#
      #.##.##.#####.##.##.#
      #...................#
      ####.##.##.#####.##.#
      #...................#
      ####.#####.##.#######
      #...................#
      #.#####.##.#####.##.#
      #.##..........##.##.#
      #.##.##.##.##.#######
      #S......##....##....#
      #####################`,
  },
  {
    name: "Rot from two corners",
    notice: "Both corners start in one search, so the last layer is the minute when the last orange rots.",
    rules: {},
    map: `
      S...#...........#...
      ....#..####.....#...
      .......#........##..
      .###...#...##.......
      ...#.......#....###.
      ...#..###..#......#.
      ......#.......##....
      .##...#..#.....#....
      ..#......#.....#.##.
      ..#...####..........
      ..............#....S`,
  },
  {
    name: "Nearest gate",
    notice: "One search outward from all the gates gives every room its distance, with no search for each room.",
    rules: { reverse: true },
    map: `
      ###F#################
      #......#......#.....#
      #......#......#.....F
      #.............#.....#
      #......#............#
      ####.######.#####.###
      #......#......#.....#
      #......#..S...#.....#
      #...................#
      #......#......#.....#
      F......#......#.....#
      #####################`,
  },
  {
    name: "One wall to break",
    notice: "The route saves its one break for the wall where it gains most; allow two and it changes its mind.",
    rules: { breaks: "1" },
    map: `
      .....#.......#.......
      .S...#...#...#...#...
      .....#...#...#...#...
      .....#...#...#...#...
      .....#...#...#...#...
      .........#...#...#...
      .....#...#...#...#.F.
      .....#...#...#...#...
      .....#.......#...#...
      .....#...#...#...#...
      .....#...#.......#...`,
  },
  {
    name: "Fewest obstacles",
    notice: "Floor is free and a wall costs 1, so each layer floods a whole region at once.",
    rules: { minimize: "walls" },
    map: `
      ...###....##...###...
      .S.###....##...###...
      ...###....##...###...
      ...###....##.####....
      ...####..######.#....
      ...#########....###..
      ...##....###....###..
      ...##.....#.....###..
      ....#....###....###..
      ...##....###....###.F
      ...##....###....###..`,
  },
  {
    name: "Fewest turns",
    notice: "Steps are free and a turn costs 1, so the long way round beats the staircase.",
    rules: { minimize: "turns" },
    map: `
      .....................
      .##.################.
      .#S...##############.
      .####...############.
      .######...##########.
      .########...########.
      ...........#..######.
      .########...#..#####.
      .##########......###.
      .###############..F..
      .....................`,
  },
  {
    name: "A robot that pays to rotate",
    notice: "Each quarter turn is a move of its own (the rings); point at a cell to see its cost for each heading.",
    rules: { rotate: true, turn_cost: "2", facing: "N", arrive: "N" },
    map: `
      ......................
      .S.####.####.####.....
      ...####.####.####.....
      ..........4444........
      ...####.####.####.....
      ...####.####.####.....
      ......................
      ...####.####F####.....
      ...####.####.####.....
      ......................`,
  },
];

/**
 * @param {Preset} preset
 * @returns {Drawing}
 */
export function drawingOf({ map, rules }) {
  const lines = map.trim().split(/\s+/);
  const [rows, cols, letters] = [lines.length, lines[0].length, [...lines.join("")]];
  const marked = (/** @type {string} */ mark) =>
    letters.flatMap((letter, index) =>
      letter === mark ? [/** @type {Cell} */ ([Math.floor(index / cols), index % cols])] : [],
    );
  const cells = Int32Array.from(letters, (letter) => (letter === "#" ? WALL : Number(letter) || FLOOR));
  return { rows, cols, cells, sources: marked("S"), goals: marked("F"), rules };
}
