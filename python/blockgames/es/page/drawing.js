// The plot, the board and the shapes, as SVG.

function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const box = (x, y, width, height, more = {}) => drawn("rect", { x, y, width, height, ...more });
const label = (x, y, size, text, more = {}) => drawn("text", { x, y, "font-size": size, ...more }, text);
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const MARKS = { wins: "✓", loses: "✗", open: "•" };

function moveMark({ column, row, outcome }, x, y, width, height, size) {
  const attributes = { class: `move ${outcome}`, "data-cell": `${column},${row}` };
  return drawn("g", attributes, box(x, y, width, height), label(x + width / 2, y + height / 2, size, MARKS[outcome]));
}

const entryClass = (turn, entries) => (turn === entries.length - 1 ? "shaded latest" : "shaded");

// The entries run from left to right, and the strip at the right edge holds the moves.
function drawPlot(svg, position, moves) {
  const { ranks } = position, { width, height } = svg.getBoundingClientRect();
  const strip = Math.max(44, width / 9), step = (width - strip) / (Math.max(ranks.length, 5) + 1);
  const gap = height / (ranks.length + 1), radius = Math.max(2.5, Math.min(height / 20, 0.48 * Math.hypot(step, gap)));
  const point = (turn) => [step * (turn + 1), height - gap * ranks[turn]];
  const top = (rank) => height - gap * rank;
  const run = (side, name) => drawn("polyline", { class: name, points: longestRun(position, side).map(point).join(" ") });
  const entry = ([cx, cy], turn) =>
    drawn("g", { class: entryClass(turn, ranks) }, drawn("circle", { cx, cy, r: radius }), radius > 7 ? label(cx, cy, 1.15 * radius, ranks[turn]) : "");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren(
    drawn("path", { class: "grid", opacity: 0.35, d: ranks.map((rank) => `M0 ${top(rank)}H${width - strip}`).join("") }),
    ...moves.map((move) => {
      const span = gap * (move.highest - move.lowest + 1);
      return moveMark(move, width - strip, top(move.highest), strip, span, Math.min(span, strip / 2));
    }),
    box(0, 0, width, height, { class: "frame" }),
    ...upTo(moves.length && ranks.length + 1).map((rank) => box(0, top(rank), width, gap, { class: "height", "data-rank": rank })),
    run("column", "rising"),
    run("row", "falling"),
    ...ranks.map((_, turn) => entry(point(turn), turn)),
  );
}

const staircase = (rows) => drawn("path", { class: "eliminated", d: `M0 0${rows.map((length) => `H${length}v1`).join("")}H0z` });

function gridLines(width, height) {
  const lines = [...upTo(width + 1).map((x) => `M${x - 1} 0v${height}`), ...upTo(height + 1).map((y) => `M0 ${y - 1}h${width}`)];
  return drawn("path", { class: "grid", d: lines.join("") });
}

// A cell is one unit wide. The margin holds the moves that end the game.
function drawBoard(svg, game, { ranks, cells, rows }, moves, showsDeciding) {
  const { a, b } = game, every = Math.max(a, b) > 16 ? 5 : 1, size = 0.42 * Math.max(1, a / 12, b / 9), edge = 1.8 * size;
  const numbers = (count) => upTo(count).filter((number) => number % every === 0 || number === 1);
  const entry = ({ column, row }, turn) =>
    drawn("g", { class: entryClass(turn, cells) }, box(column - 1, row - 1, 1, 1), label(column - 0.5, row - 0.5, 0.5, ranks[turn]));
  svg.setAttribute("viewBox", `${-edge} ${-edge} ${a + edge + 0.1} ${b + edge + 0.1}`);
  svg.replaceChildren(
    staircase(rows),
    ...cells.map(entry),
    ...moves.map((move) => moveMark(move, move.column - 1, move.row - 1, 1, 1, 0.6)),
    gridLines(a - 1, b - 1),
    box(0, 0, a - 1, b - 1, { class: "frame" }),
    drawn("path", { class: "margin", d: `M${a - 1} 0h1v${b - 1}h-1v1H0v-1` }),
    showsDeciding ? box(0, 0, game.width, game.height, { class: "deciding" }) : "",
    ...numbers(a).map((column) => label(column - 0.5, -edge / 2, size, column, { class: "axis" })),
    ...numbers(b).map((row) => label(-edge / 2, row - 0.5, size, row, { class: "axis" })),
  );
}

// Outlines the move that is pointed at, in either picture.
function drawCursor(svg, move, rank) {
  svg.querySelector(".cursor")?.remove();
  for (const height of svg.querySelectorAll(".height")) height.classList.toggle("pointed", +height.dataset.rank === rank);
  const cursor = move && svg.querySelector(`[data-cell="${move.column},${move.row}"] rect`).cloneNode();
  cursor?.setAttribute("class", "cursor");
  svg.append(cursor ?? "");
}

function shapePicture({ width, rows, bands }, isTurned) {
  const [across, down] = isTurned ? [rows.length, width] : [width, rows.length];
  const parts = [staircase(rows), gridLines(width, rows.length), ...bands.map(([left, size]) => box(left, 0, size, rows.length, { class: "band" }))];
  const size = { viewBox: `0 0 ${across} ${down}`, style: `width: calc(${across} * var(--cell)); height: calc(${down} * var(--cell))`, "aria-hidden": true };
  return drawn("svg", size, drawn("g", isTurned ? { transform: "matrix(0 1 1 0 0 0)" } : {}, ...parts));
}
