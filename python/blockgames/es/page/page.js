// The page: choosing a game, and taking turns by mouse, touch or keyboard.

const $ = (id) => document.getElementById(id);
// The computer waits, so that a class can see one move land before the next.
const THINKING_MS = 600;

let game;
let line = [EMPTY]; // The positions so far.
let moves = [];
let pointed = null; // The rank at which the next entry is aimed.
let pendingReply;
let chosenComputer = $("computer").value;

const position = () => line.at(-1);
const computer = () => (game.table || game.family ? +chosenComputer : 0);
const isComputersTurn = () => moves.length > 0 && moverOf(position()) === computer();
const moveAt = (rank) => moves.find(({ lowest, highest }) => lowest <= rank && rank <= highest);
const chosenGame = () => ({ a: +$("a").value, b: +$("b").value, normal: $("play").value === "normal" });

async function newGame() {
  const chosen = chosenGame(), found = await lookUp(chosen);
  if (JSON.stringify(chosen) !== JSON.stringify(chosenGame())) return; // A later choice overtook it.
  [game, line] = [found, [EMPTY]];
  const { shapes = [], states = [] } = game.family ?? {};
  $("shapes").replaceChildren(...shapes.map((shape) => item(shapePicture(shape, game.isTurned), shape.text)), ...states.map(stateItem));
  $("bands").hidden = !shapes.length;
  update();
}

function item(...parts) {
  const element = document.createElement("li");
  element.append(...parts);
  return element;
}

const stateItem = ([name, targets]) => item([`From ${name}`, ...BLOCKS.map((block, at) => `${block} → ${targets[at].replace("-", "unsafe")}`)].join("\n"));

function play(rank) {
  line.push(played(position(), rank));
  update();
}

function playForUser(rank) {
  if (moveAt(rank) && !isComputersTurn()) play(rank);
}

function playForComputer() {
  const best = bestMoves(game, position(), moves);
  play(middleRank(best[Math.floor(Math.random() * best.length)]));
}

// The last position at which a person was to move, or -1.
const undoneTo = () => line.slice(0, -1).findLastIndex((earlier) => moverOf(earlier) !== computer());

function undo() {
  line = line.slice(0, undoneTo() + 1);
  update();
}

function hint() {
  const [move] = bestMoves(game, position(), moves);
  const isLost = moves.every(({ wins }) => wins === false);
  point(middleRank(move));
  const advice = move.wins ? "You can win. Play" : isLost ? "Every move loses against best play. Try" : "No winning move is known. Try";
  $("pointed").textContent = `${advice} (${move.column},${move.row}).`;
  $("board").focus({ preventScroll: true });
}

function point(rank) {
  const move = moveAt(rank);
  pointed = move ? rank : null;
  for (const view of ["plot", "board"]) drawCursor($(view), move, pointed);
  $("pointed").textContent = pointedText(game, position(), move, rank);
}

// In the plot a step is one rank, and on the board one cell.
function step(view, direction) {
  if (!moves.length) return;
  if (!pointed) return point(middleRank(moves[Math.floor(moves.length / 2)]));
  const next = moves[moves.indexOf(moveAt(pointed)) + direction];
  if (view === $("plot") && moveAt(pointed + direction)) point(pointed + direction);
  else if (next) point(middleRank(next));
}

function update() {
  clearTimeout(pendingReply);
  pointed = null;
  const outcome = ({ wins }) => (!$("reveal").checked || wins === null ? "open" : wins ? "wins" : "loses");
  moves = judgedMoves(game, position()).map((move) => ({ ...move, outcome: outcome(move) }));
  if (isComputersTurn()) pendingReply = setTimeout(playForComputer, THINKING_MS);
  $("computer").disabled = !game.table && !game.family;
  $("computer").value = computer();
  $("hint").disabled = !moves.length || isComputersTurn();
  $("undo").disabled = undoneTo() < 0;
  describe();
  draw();
}

function draw() {
  drawPlot($("plot"), position(), moves);
  drawBoard($("board"), game, position(), moves, game.normal && !$("strategy").hidden);
  point(pointed);
}

function describe() {
  const { a, b, normal } = game, { ranks, rows } = position();
  $("rules").textContent = `Take turns to add a number. Whoever makes ${a} of them rise, or ${b} fall, ${normal ? "wins" : "loses"}.`;
  $("limits").hidden = !!game.table;
  $("limits").textContent = limitsText(game);
  $("status").textContent = statusText(game, position(), computer(), $("reveal").checked);
  $("rising").textContent = `Longest rising run: ${rows[0] ?? 0} of ${a}`;
  $("falling").textContent = `Longest falling run: ${rows.length} of ${b}`;
  $("permutation").textContent = ranks.length ? `The permutation: ${ranks.join(" ")}` : "";
  const keys = $("reveal").checked ? { wins: "✓ wins", loses: "✗ loses", ...(!game.table && { open: "• not known" }) } : { open: "• legal move" };
  $("legend").replaceChildren(
    ...Object.entries(keys).map(([name, textContent]) => Object.assign(document.createElement("span"), { className: `key ${name}`, textContent })),
  );
  describeStrategy(reading(game, rows), line.length > 1 ? reading(game, line.at(-2).rows) : {});
}

// A safe shape stays in view after the opponent has moved out of it.
function describeStrategy(now, before) {
  const { shape } = now.isSafe ? now : before;
  $("strategy").hidden = !game.family || !$("reveal").checked;
  $("safe").textContent = game.family ? strategyText(game, now, before) : "";
  $("shape").replaceChildren(shape >= 0 ? shapePicture(game.family.shapes[shape], game.isTurned) : "");
  [...$("shapes").children].forEach((one, at) => one.setAttribute("aria-current", at === shape));
}

function rankUnder({ target }) {
  const { rank, cell } = target.closest("[data-rank], [data-cell]")?.dataset ?? {};
  const move = moves.find(({ column, row }) => `${column},${row}` === cell);
  return move ? middleRank(move) : +rank;
}

const DIRECTIONS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

function onKey(event) {
  if (!game || event.ctrlKey || event.metaKey || event.altKey) return;
  const view = event.target.closest("svg");
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (control) control.click();
  else if (event.key in DIRECTIONS && !event.target.matches("select")) {
    (view ?? $("board")).focus({ preventScroll: true });
    step(view, DIRECTIONS[event.key]);
  } else if (view && (event.key === "Enter" || event.key === " ")) {
    if (pointed) playForUser(pointed);
    else step(view, 0);
  } else return;
  event.preventDefault();
}

for (const view of [$("plot"), $("board")]) {
  view.addEventListener("click", (event) => playForUser(rankUnder(event)));
  view.addEventListener("pointermove", (event) => event.pointerType !== "touch" && game && point(rankUnder(event)));
  view.addEventListener("pointerleave", () => point(null));
}
for (const id of ["a", "b", "play"]) $(id).addEventListener("change", newGame);
$("computer").addEventListener("change", ({ target }) => (chosenComputer = target.value));
for (const id of ["computer", "reveal"]) $(id).addEventListener("change", () => game && update());
for (const [id, action] of Object.entries({ new: newGame, undo, hint })) $(id).addEventListener("click", () => game && action());
document.addEventListener("keydown", onKey);
new ResizeObserver(() => game && draw()).observe($("plot"));

[$("a").value, $("b").value, $("play").value] = [SOLVED.game.a, SOLVED.game.b, SOLVED.game.normal ? "normal" : "misere"];
newGame();
