// A Battleship bot for Node: it searches on a checkerboard, and fires next to its hits.

import { createInterface } from "node:readline";
import { name, place } from "./cells.mjs";

/**
 * The parts of the view that it reads.
 * @typedef {{grid: string[], ships: unknown[]}} Side
 * @typedef {{phase: string, shots_due: number, own: Side, enemy: Side}} View
 */

/** @param {View} view */
function plan({ phase, shots_due, own, enemy: { grid } }) {
  if (phase === "placing") {
    return { place: own.ships.map((_, index) => ({ at: name([2 * index, 0]), dir: "across" })) };
  }
  /** @param {string} cell */
  const worth = (cell) => {
    const [row, column] = place(cell);
    const around = [grid[row - 1]?.[column], grid[row + 1]?.[column], grid[row][column - 1], grid[row][column + 1]];
    return 4 * around.filter((mark) => mark === "x").length + ((row + column) % 2) + Math.random();
  };
  const untried = grid.flatMap((marks, row) => [...marks].flatMap((mark, column) => (mark === "." ? name([row, column]) : [])));
  const ranked = untried.map((cell) => ({ cell, worth: worth(cell) })).sort((a, b) => b.worth - a.worth);
  return { fire: ranked.slice(0, shots_due).map(({ cell }) => cell) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { type, round, view } = JSON.parse(line);
  if (type === "round") console.log(JSON.stringify({ round, orders: plan(view) }));
}
