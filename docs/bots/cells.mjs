// Cell names, such as "I33", as a row and a column that count from 0, and back.

const A = "A".charCodeAt(0);

/** "I33" is [8, 32]. @type {(cell: string) => [number, number]} */
export const place = (cell) => [cell.charCodeAt(0) - A, Number(cell.slice(1)) - 1];

/** @type {(at: [number, number]) => string} */
export const name = ([row, column]) => String.fromCharCode(A + row) + (column + 1);
