// The rules. A position has the entries' ranks from 1, the cell of each, and the rows' lengths.

const EMPTY = { ranks: [], cells: [], rows: [] };

// The cell that a new entry would shade at each rank, from the lowest.
function nextCells({ ranks, cells }) {
  const byRank = [];
  ranks.forEach((rank, turn) => (byRank[rank - 1] = cells[turn]));
  const columns = [1], rows = [1];
  for (const { column } of byRank) columns.push(Math.max(columns.at(-1), column + 1));
  for (const { row } of byRank.reverse()) rows.push(Math.max(rows.at(-1), row + 1));
  return columns.map((column, below) => ({ column, row: rows.at(-1 - below) }));
}

// Each cell that can be shaded, with the lowest and the highest rank that shade it.
function movesFrom(position) {
  const moves = [];
  nextCells(position).forEach(({ column, row }, below) => {
    const last = moves.at(-1);
    if (last?.column === column && last.row === row) last.highest++;
    else moves.push({ column, row, lowest: below + 1, highest: below + 1 });
  });
  return moves;
}

const middleRank = ({ lowest, highest }) => Math.ceil((lowest + highest) / 2);

function rowsAfter(rows, { column, row }) {
  const length = (_, at) => Math.max(rows[at] ?? 0, at < row ? column : 0);
  return Array.from({ length: Math.max(rows.length, row) }, length);
}

function played(position, rank) {
  const cell = nextCells(position)[rank - 1];
  return {
    ranks: [...position.ranks.map((other) => other + (other >= rank)), rank],
    cells: [...position.cells, cell],
    rows: rowsAfter(position.rows, cell),
  };
}

const fits = (rows, width, height) => (rows[0] ?? 0) <= width && rows.length <= height;
const isOver = (rows, { a, b }) => !fits(rows, a - 1, b - 1);
const moverOf = ({ ranks }) => (ranks.length % 2) + 1;

// The turns of a longest rising run, by "column", or of a longest falling one, by "row".
function longestRun({ ranks, cells }, side) {
  const sign = side === "column" ? 1 : -1, run = [];
  let length = Math.max(0, ...cells.map((cell) => cell[side]));
  for (let turn = ranks.length - 1; turn >= 0; turn--) {
    if (cells[turn][side] === length && (!run.length || sign * (ranks[run[0]] - ranks[turn]) > 0)) {
      run.unshift(turn);
      length--;
    }
  }
  return run;
}
