// Who wins a position, read from the package's tables and families. Nothing here searches.

const BLOCKS = ["EE", "EN", "NE", "NN"];
const turned = (rows) => Array.from({ length: rows[0] ?? 0 }, (_, at) => rows.filter((length) => length > at).length);

function binomial(n, k) {
  let ways = 1;
  for (let chosen = 0; chosen < k; chosen++) ways = (ways * (n - chosen)) / (chosen + 1);
  return ways;
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// What the page knows of a game: the board that decides it, and its table and family if it has them.
async function lookUp(game) {
  const [width, height] = [game.a, game.b].map((side) => side - (game.normal ? 2 : 1));
  const table = SOLVED.tables[`${Math.max(width, height)}x${Math.min(width, height)}`];
  const [name, isTurned] = SOLVED.strategies[`${width}x${height}`] ?? [];
  return { ...game, width, height, isTurned, family: SOLVED.families[name], table: table && (await unpacked(table)) };
}

// A table has a bit for each position, in lexicographic order on a board no taller than wide.
function isLostInTable({ table, width, height }, rows) {
  const [upright, below] = width < height ? [turned(rows), width] : [rows, height];
  const number = upright.reduce((sum, length, at) => sum + binomial(length + below - at - 1, below - at), 0);
  return ((table[number >> 3] >> (number & 7)) & 1) === 1;
}

function gapsOf({ width, height, isTurned }, rows) {
  const [upright, first, count] = isTurned ? [turned(rows), height, width] : [rows, width, height];
  return Array.from({ length: count + 1 }, (_, at) => (at ? (upright[at - 1] ?? 0) : first) - (upright[at] ?? 0));
}

// How a family reads a position: the shape that it has, or the automaton's way through its word.
function reading(game, rows) {
  if (!game.family || !fits(rows, game.width, game.height)) return { isSafe: false };
  const { shapes, states, accept } = game.family, gaps = gapsOf(game, rows);
  if (shapes.length) {
    const allows = ([least, step], at) => gaps[at] === least || (gaps[at] > least && (gaps[at] - least) % step === 0);
    const shape = shapes.findIndex((one) => one.gaps.every(allows));
    return { isSafe: shape >= 0, gaps, shape };
  }
  const blocks = gaps.map((gap) => "E".repeat(gap)).join("N").match(/../g);
  const successors = new Map(states), trail = [states[0][0]];
  for (const block of blocks) trail.push(successors.get(trail.at(-1))?.[BLOCKS.indexOf(block)] ?? "-");
  return { isSafe: accept.includes(trail.at(-1)), blocks, trail };
}

// Whether the player to move wins, or null where there is only a family and it does not say.
function moverWins(game, position) {
  const { rows } = position;
  if (isOver(rows, game)) return !game.normal;
  if (!fits(rows, game.width, game.height)) return true;
  if (game.table) return !isLostInTable(game, rows);
  if (reading(game, rows).isSafe) return false;
  return movesFrom(position).some((move) => reading(game, rowsAfter(rows, move)).isSafe) || null;
}

// The legal moves, each with whether it `wins`: true, false or null.
function judgedMoves(game, position) {
  if (isOver(position.rows, game)) return [];
  return movesFrom(position).map((move) => {
    const reply = moverWins(game, played(position, move.lowest));
    return { ...move, wins: reply === null ? null : !reply };
  });
}

// A winning move, into a safe shape if there is one. Failing that, one that does not end the game.
function bestMoves(game, position, moves) {
  const merits = moves.map((move) => {
    const rows = rowsAfter(position.rows, move);
    if (move.wins) return 4 + reading(game, rows).isSafe;
    return move.wins === null ? 3 : fits(rows, game.width, game.height) + !isOver(rows, game);
  });
  return moves.filter((_, at) => merits[at] === Math.max(...merits));
}
