// The grid of cells, painted on a canvas and mirrored as text.
/* global drawShape */
/* exported Grid */
"use strict";

const FONTS = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
const [BOLD, DIM, UNDERLINED, CROSSED_OUT] = [1, 2, 4, 8];
/** A phone's canvas may have only so many pixels, so zooming further blurs it. */
const SHARPEST_ZOOM = 2;

/** @type {(rgb: number) => string} */
const colour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;

class Grid {
  /** @type {{ink: number, paper: number, flags: number, symbol: string}[]} */
  #cells = [];
  #columns = 1;
  /** @type {Place | null} */
  #cursor = null;
  /** A cell's size in the screen's pixels. Whole numbers keep every edge sharp. */
  #cell = { width: 1, height: 1 };
  #fontSize = 1;
  #zoom = 1;
  #canvas;
  #pen;
  #text;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} text
   */
  constructor(canvas, text) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#text = text;
  }

  /**
   * Chooses the size of a cell, and returns the columns and rows that fill `stage`.
   * @param {HTMLElement} stage
   * @returns {Place}
   */
  fit({ clientWidth: across, clientHeight: down }) {
    // Upright, a phone has the narrow layout, with rows for both of Battleship's boards.
    const [columns, rows] = across < 600 ? [40, down > 500 ? 36 : 24] : [80, 24];
    const liked = Math.max(10, Math.min(across / 124, down / 72));
    const height = Math.min(2 * liked, (2 * across) / columns, down / rows);
    const width = Math.min(liked, across / columns, height / 1.5);
    const pixels = (/** @type {number} */ length) => Math.max(1, Math.floor(length * devicePixelRatio));
    this.#cell = { width: pixels(width), height: pixels(height) };
    this.#zoom = Math.min(Math.ceil(visualViewport?.scale ?? 1), SHARPEST_ZOOM);
    this.#repaint();
    return [Math.floor(pixels(across) / this.#cell.width), Math.floor(pixels(down) / this.#cell.height)];
  }

  /** @param {Place} size */
  resize([columns, rows]) {
    this.#columns = columns;
    this.#cells = Array(columns * rows).fill({ ink: 0, paper: 0, flags: 0, symbol: "" });
    this.#repaint();
  }

  /** @param {Run[]} runs */
  write(runs) {
    const changed = runs.flatMap(([first, ink, paper, flags, symbols]) =>
      symbols.split("\t").map((symbol, offset) => {
        this.#cells[first + offset] = { ink, paper, flags, symbol };
        return first + offset;
      }),
    );
    changed.forEach((index) => this.#paint(index));
    const symbols = this.#cells.map(({ symbol }, index) => ((index + 1) % this.#columns ? symbol : `${symbol}\n`));
    const text = symbols.join("");
    // Writing the same text again would end a selection.
    if (text !== this.#text.textContent) this.#text.textContent = text;
    document.body.style.background = colour(this.#cells[this.#cells.length - 1].paper);
  }

  get cursor() {
    return this.#cursor;
  }

  set cursor(place) {
    const both = [this.#cursor, place].filter((it) => it !== null);
    this.#cursor = place;
    both.forEach(([column, row]) => this.#paint(row * this.#columns + column));
  }

  /** A cell's size in the page's pixels. */
  get cell() {
    return { width: this.#cell.width / devicePixelRatio, height: this.#cell.height / devicePixelRatio };
  }

  /**
   * @param {MouseEvent} event
   * @returns {Place}
   */
  placeOf({ offsetX, offsetY }) {
    const count = (/** @type {number} */ cells) => Math.min(Math.max(Math.floor(cells), 0), 999);
    return [count(offsetX / this.cell.width), count(offsetY / this.cell.height)];
  }

  #repaint() {
    const [{ width, height }, rows] = [this.#cell, this.#cells.length / this.#columns];
    this.#canvas.width = this.#columns * width * this.#zoom;
    this.#canvas.height = rows * height * this.#zoom;
    this.#canvas.style.width = `${this.#columns * this.cell.width}px`;
    this.#canvas.style.height = `${rows * this.cell.height}px`;
    this.#pen.scale(this.#zoom, this.#zoom);
    this.#pen.textAlign = "center";
    this.#pen.font = `100px ${FONTS}`;
    const advance = this.#pen.measureText("M").width / 100;
    this.#fontSize = Math.min(width / advance, height / 1.15);
    // The unseen text lies exactly over the picture, so that it can be selected.
    this.#text.style.font = `${this.cell.width / advance}px / ${this.cell.height}px ${FONTS}`;
    this.#cells.forEach((_, index) => this.#paint(index));
  }

  /** @param {number} index */
  #paint(index) {
    const [cell, pen] = [this.#cells[index], this.#pen];
    if (!cell?.symbol) return;
    const [column, row] = [index % this.#columns, Math.floor(index / this.#columns)];
    const { height } = this.#cell;
    const width = this.#cell.width * (this.#cells[index + 1]?.symbol === "" ? 2 : 1);
    const [x, y, line] = [column * this.#cell.width, row * height, Math.ceil(height / 20)];
    pen.fillStyle = colour(cell.paper);
    pen.fillRect(x, y, width, height);
    pen.fillStyle = colour(cell.ink);
    pen.globalAlpha = cell.flags & DIM ? 0.6 : 1;
    if (cell.symbol !== " " && !drawShape(pen, cell.symbol, { x, y, width, height })) {
      // A letter must not reach into cells that are not painted again with it.
      pen.save();
      pen.beginPath();
      pen.rect(x, y, width, height);
      pen.clip();
      pen.font = `${cell.flags & BOLD ? "bold " : ""}${this.#fontSize}px ${FONTS}`;
      pen.fillText(cell.symbol, x + width / 2, y + Math.round(height / 2 + 0.35 * this.#fontSize), width);
      pen.restore();
    }
    pen.globalAlpha = 1;
    if (cell.flags & UNDERLINED) pen.fillRect(x, y + height - line, width, line);
    if (cell.flags & CROSSED_OUT) pen.fillRect(x, y + (height >> 1), width, line);
    if (this.#cursor?.[0] === column && this.#cursor[1] === row) pen.fillRect(x, y, 2 * line, height);
  }
}
