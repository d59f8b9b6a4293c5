// The page: picking a hand, setting it, and the score.

const $ = (id) => document.getElementById(id);
const percent = (share, places = 2) => `${(100 * share).toFixed(places)}%`;
const signed = (share) => (share < 0 ? `−${percent(-share)}` : `+${percent(share)}`);

const drawTile = ({ pips }) => $(`tile-${pips.join("-")}`).innerHTML;

// With tiles gone there may be no real choice to deal.
const MOST_DEALS = 1000;
// Settings whose gains differ by less than rounding are equally good.
const EQUAL = 1e-12;

let phase; // "picking", "setting" or "judged"
let hand = [];
let chosen = [];
const NO_SCORE = { hands: 0, right: 0, cost: 0 };
let score = NO_SCORE;

const opponent = () => GAME.opponents[$("seat").value][$("opponent").selectedIndex];
// The ways for one's own seat are those that the other seat meets.
const drilled = () => GAME.opponents[$("seat").value === "player" ? "banker" : "player"][$("drill").selectedIndex - 1];

function judgement() {
  const settings = judge(hand, $("seat").value, opponent());
  const played = settings.find(({ key }) => key === settingWith(hand, chosen).key);
  const cost = settings[0].gain - played.gain;
  return { settings, played, cost, isRight: drilled() ? follows(drilled(), hand, played) : cost < EQUAL };
}

function begin(tiles) {
  [phase, hand, chosen] = ["setting", tiles, []];
  $("hand").replaceChildren(...hand.map((tile) => tileButton(tile, true)));
  render();
  $("hand").firstChild.focus({ preventScroll: true });
}

function deal() {
  for (let deals = 1; ; deals++) {
    const deck = [...DECK];
    const tiles = [0, 1, 2, 3].map(() => deck.splice(Math.floor(Math.random() * deck.length), 1)[0]);
    if (!$("choices").checked || hasChoice(tiles) || deals === MOST_DEALS) return begin(tiles);
  }
}

function pick() {
  [phase, chosen] = ["picking", []];
  render();
  $("deck").firstChild.focus({ preventScroll: true });
}

function choose(tile) {
  if (phase === "judged") return;
  chosen = chosen.includes(tile) ? chosen.filter((other) => other !== tile) : [...chosen, tile];
  if (phase === "picking" && chosen.length === 4) return begin(chosen);
  if (phase === "setting") chosen = chosen.slice(-2);
  render();
}

function setHand() {
  if (phase !== "setting" || chosen.length !== 2) return;
  const { cost, isRight } = judgement();
  score = { hands: score.hands + 1, right: score.right + isRight, cost: score.cost + cost };
  phase = "judged";
  render();
  $("deal").focus({ preventScroll: true });
  $("settings").scrollIntoView({ block: "nearest" });
}

function tileButton(tile, isNamed) {
  const { code, name, chinese } = kindOf(tile.kind);
  const caption = isNamed ? `<span>${name}</span><span><bdi lang="zh-Hant">${chinese}</bdi> ${code}</span>` : code;
  const button = Object.assign(document.createElement("button"), { className: "tile", tile });
  button.innerHTML = drawTile(tile) + caption;
  button.addEventListener("click", () => choose(tile));
  return button;
}

function instruction() {
  if (phase === "picking") return `Pick four tiles: ${4 - chosen.length} to go.`;
  if (chosen.length < 2) return "Choose two tiles that go together.";
  const { high, low } = settingWith(hand, chosen);
  return `High: ${worthOf(duoOf(high))}. Low: ${worthOf(duoOf(low))}.`;
}

/** A paragraph on how a way sets the hand. Its name and its rules are the user's, and stay text. */
function howItSets(way) {
  const plays = playsOf(way, hand);
  const spelt = (duo) => `${[...duo].map((kind) => kindOf(kind).code).join(" ")} (${worthOf(duo)})`;
  const settings = plays.map(({ duos, share }) => duos.map(spelt).join(" / ") + (share < 1 ? `, ${percent(share, 1)} of the time` : ""));
  const textContent = `${way.name} sets it as ${settings.join(", or ")}${plays[0].rule ? `, by ${plays[0].rule}` : ""}.`;
  return Object.assign(document.createElement("p"), { textContent });
}

function verdict({ cost, isRight }) {
  const worth = cost < EQUAL ? "is the best setting" : `costs ${percent(cost, cost < 1e-4 ? 5 : 2)} of the bet`;
  if (!drilled()) return `That ${worth}.`;
  return `That ${isRight ? "follows" : "does not follow"} ${drilled().name}. It ${worth}.`;
}

function renderJudgement() {
  const judged = judgement();
  const { settings, played } = judged;
  const ways = [drilled(), opponent()].filter(Boolean);
  $("ways").replaceChildren(...ways.filter((way, at) => !at || way.settings !== ways[0].settings).map(howItSets));
  const duo = (tiles) => `<td>${tiles.map(drawTile).join("")}<span>${worthOf(duoOf(tiles))}</span></td>`;
  $("verdict").textContent = verdict(judged);
  $("settings").tBodies[0].innerHTML = settings
    .map((setting) => {
      const isBest = settings[0].gain - setting.gain < EQUAL;
      const isTheirs = follows(opponent(), hand, setting);
      const marks = [isBest && "best", setting === played && "yours", isTheirs && "opponent's way"].filter(Boolean).join(", ");
      const chances = [setting.win, setting.push, setting.loss].map((share) => percent(share, 1));
      return `<tr class="${isBest ? "best" : ""}">${duo(setting.high)}${duo(setting.low)}
        <td>${chances.join(", ")}</td><td>${signed(setting.gain)}<span>${marks}</span></td></tr>`;
    })
    .join("");
}

function render() {
  $("hand").hidden = phase === "picking";
  $("deck").hidden = phase !== "picking";
  $("settings").hidden = phase !== "judged";
  $("set").disabled = phase !== "setting" || chosen.length !== 2;
  for (const button of document.querySelectorAll(".tile")) {
    button.setAttribute("aria-pressed", chosen.includes(button.tile));
    button.disabled = phase === "judged";
  }
  $("prompt").textContent = instruction();
  $("verdict").textContent = "";
  $("ways").replaceChildren();
  if (phase === "judged") renderJudgement();
  $("score").textContent = scoreLine();
}

function scoreLine() {
  if (!score.hands) return "No hands set yet.";
  const tally = `${score.right} of ${score.hands}`;
  if (drilled()) return `You followed ${drilled().name} in ${tally}.`;
  return `Best setting in ${tally}. Mistakes cost ${percent(score.cost / score.hands)} a hand.`;
}

function reset() {
  score = NO_SCORE;
  render();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const key = event.key.toLowerCase();
  if (phase === "setting" && /^[1-4]$/.test(key)) choose(hand[key - 1]);
  else ({ s: setHand, d: deal, p: pick })[key]?.();
});
$("set").addEventListener("click", setHand);
$("deal").addEventListener("click", deal);
$("pick").addEventListener("click", pick);
$("reset").addEventListener("click", reset);
$("drill").addEventListener("change", reset);
$("choices").addEventListener("change", () => phase === "setting" && $("choices").checked && !hasChoice(hand) && deal());
$("seat").addEventListener("change", render);
$("opponent").addEventListener("change", render);

$("seat").value = GAME.seat;
for (const id of ["opponent", "drill"]) $(id).append(...GAME.opponents[GAME.seat].map(({ name }) => new Option(name)));
$("drill").selectedIndex = (GAME.drill ?? -1) + 1;
$("deck").append(...DECK.map((tile) => tileButton(tile, false)));
deal();
