// The page: picking a hand, setting it, and the score.

const $ = (id) => document.getElementById(id);
const percent = (share, places = 2) => `${(100 * share).toFixed(places)}%`;
const signed = (share) => (share < 0 ? `−${percent(-share)}` : `+${percent(share)}`);

// Settings whose gains differ by less than rounding are equally good.
const EQUAL = 1e-12;

let phase; // "picking", "setting" or "judged"
let hand = [];
let chosen = [];
let score = { hands: 0, best: 0, cost: 0 };

function judgement() {
  const seat = $("seat").value;
  const settings = judge(hand, seat, GAME.opponents[seat][$("opponent").selectedIndex]);
  const played = settings.find(({ key }) => key === settingWith(hand, chosen).key);
  return { settings, played, cost: settings[0].gain - played.gain };
}

function begin(tiles) {
  [phase, hand, chosen] = ["setting", tiles, []];
  $("hand").replaceChildren(...hand.map((tile) => tileButton(tile, true)));
  render();
  $("hand").firstChild.focus({ preventScroll: true });
}

function deal() {
  const deck = [...DECK];
  begin([0, 1, 2, 3].map(() => deck.splice(Math.floor(Math.random() * deck.length), 1)[0]));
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
  const { cost } = judgement();
  score = { hands: score.hands + 1, best: score.best + (cost < EQUAL), cost: score.cost + cost };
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

function renderJudgement() {
  const { settings, played, cost } = judgement();
  const duo = (tiles) => `<td>${tiles.map(drawTile).join("")}<span>${worthOf(duoOf(tiles))}</span></td>`;
  $("verdict").textContent =
    cost < EQUAL ? "That is the best setting." : `That costs ${percent(cost, cost < 1e-4 ? 5 : 2)} of the bet.`;
  $("settings").tBodies[0].innerHTML = settings
    .map((setting) => {
      const isBest = settings[0].gain - setting.gain < EQUAL;
      const marks = [isBest && "best", setting === played && "yours"].filter(Boolean).join(", ");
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
  if (phase === "judged") renderJudgement();
  $("score").textContent = score.hands
    ? `Best setting in ${score.best} of ${score.hands}. Mistakes cost ${percent(score.cost / score.hands)} a hand.`
    : "No hands set yet.";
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
$("reset").addEventListener("click", () => {
  score = { hands: 0, best: 0, cost: 0 };
  render();
});
$("seat").addEventListener("change", render);
$("opponent").addEventListener("change", render);

$("seat").value = GAME.seat;
$("opponent").append(...GAME.opponents[GAME.seat].map(({ name }) => new Option(name)));
$("deck").append(...DECK.map((tile) => tileButton(tile, false)));
deal();
