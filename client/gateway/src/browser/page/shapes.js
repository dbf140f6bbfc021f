// Block and box characters as shapes. A font would leave seams between cells.
/* exported drawShape */
"use strict";

/** Each stands at the index whose bits are its quarters: top left, top right, then the bottom two. */
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const EIGHTHS = " ▁▂▃▄▅▆▇";
const SHADES = " ░▒▓";
/** Each has the three corners of its cell other than the one at its index. */
const TRIANGLES = "◢◣◥◤";
/** Likewise by their arms: left, right, up and down. */
const THIN = " ╴╶─╵╯╰┴╷╮╭┬│┤├┼";
const THICK = " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋";

/**
 * Draws `symbol` in the current colour, and tells whether it is one of these.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} symbol
 * @param {{x: number, y: number, width: number, height: number}} cell In whole pixels.
 * @returns {boolean}
 */
function drawShape(pen, symbol, { x, y, width, height }) {
  /** @type {(left: number, top: number, right: number, bottom: number) => void} */
  const fill = (left, top, right, bottom) => pen.fillRect(x + left, y + top, right - left, bottom - top);
  const [across, down] = [width >> 1, height >> 1];
  const [quarters, eighths, shade, corner, thin, thick] =
    [QUARTERS, EIGHTHS, SHADES, TRIANGLES, THIN, THICK].map((table) => table.indexOf(symbol));
  if (quarters > 0) {
    if (quarters & 1) fill(0, 0, across, down);
    if (quarters & 2) fill(across, 0, width, down);
    if (quarters & 4) fill(0, down, across, height);
    if (quarters & 8) fill(across, down, width, height);
  } else if (eighths > 0) {
    fill(0, height - Math.round((height * eighths) / 8), width, height);
  } else if (shade > 0) {
    pen.globalAlpha *= shade / 4;
    fill(0, 0, width, height);
  } else if (corner >= 0) {
    pen.beginPath();
    for (const other of [0, 1, 2, 3].filter((it) => it !== corner)) {
      pen.lineTo(x + (other & 1) * width, y + (other >> 1) * height);
    }
    pen.fill();
  } else if (thin > 0 || thick > 0) {
    const arms = Math.max(thin, thick);
    const weight = Math.max(1, Math.round(width / 9)) * (thick > 0 ? 2 : 1);
    const [left, top] = [(width - weight) >> 1, (height - weight) >> 1];
    if (arms & 1) fill(0, top, left + weight, top + weight);
    if (arms & 2) fill(left, top, width, top + weight);
    if (arms & 4) fill(left, 0, left + weight, top + weight);
    if (arms & 8) fill(left, top, left + weight, height);
  } else {
    return false;
  }
  return true;
}
