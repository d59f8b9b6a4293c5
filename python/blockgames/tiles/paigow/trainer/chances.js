// The game. A kind is a letter, weakest first, and a duo is two letters with the better first.

const kindOf = (letter) => GAME.kinds[letter.charCodeAt(0) - 97];
const duoOf = (tiles) => tiles.map((tile) => tile.kind).sort().reverse().join("");
const scoreOf = (duo) => GAME.duos[duo][0];
const worthOf = (duo) => GAME.duos[duo][1];

const DECK = GAME.kinds
  .flatMap(({ faces }, index) => faces.map((pips) => ({ kind: String.fromCharCode(97 + index), pips })))
  .reverse();

/** The setting in which these two tiles go together. */
function settingWith(hand, two) {
  const duos = [two, hand.filter((tile) => !two.includes(tile))];
  const [high, low] = duos.sort((a, b) => scoreOf(duoOf(b)) - scoreOf(duoOf(a)));
  return { high, low, key: duos.map(duoOf).sort().join("") };
}

const settingsOf = (hand) => hand.slice(1).map((partner) => settingWith(hand, [hand[0], partner]));
const scoresOf = ({ high, low }) => [high, low].map((duo) => scoreOf(duoOf(duo)));

/** Whether no setting of a hand is best in both duos. */
function hasChoice(hand) {
  const scores = settingsOf(hand).map(scoresOf);
  return !scores.some(([high, low]) => scores.every((other) => high >= other[0] && low >= other[1]));
}

/** How a way sets a hand: each setting's two duos, with its share and any rule. */
function playsOf(way, hand) {
  const held = hand.map((tile) => tile.kind).sort().join("");
  return way.settings
    .match(/..../g)
    .map((letters, at) => ({ letters, number: way.ruleNumbers[at] }))
    .filter(({ letters }) => [...letters].sort().join("") === held)
    .map(({ letters, number }) => ({
      duos: letters.match(/../g),
      share: way.shares[letters] ?? 1,
      rule: number && `rule ${number}: ${way.rules[number - 1]}`,
    }));
}

/** Whether a way plays a setting, or one that ranks alike. */
const follows = (way, hand, setting) =>
  playsOf(way, hand).some(({ duos }) => duos.every((duo, at) => scoreOf(duo) === scoresOf(setting)[at]));

/** The physical hands of these kinds that the tiles `left` can make. */
function waysToDeal(letters, left) {
  const taken = {};
  let ways = 1;
  for (const letter of letters) {
    taken[letter] = (taken[letter] ?? 0) + 1;
    ways *= Math.max((left[letter] ?? 0) - taken[letter] + 1, 0) / taken[letter];
  }
  return ways;
}

/** Each setting of a hand with its chances and gain against an opponent, best first. */
function judge(hand, seat, opponent) {
  const left = {};
  for (const { kind } of DECK.filter((tile) => !hand.includes(tile))) left[kind] = (left[kind] ?? 0) + 1;
  const opposing = opponent.settings.match(/..../g).map((letters) => ({
    high: scoreOf(letters.slice(0, 2)),
    low: scoreOf(letters.slice(2)),
    weight: waysToDeal(letters, left) * (opponent.shares[letters] ?? 1),
  }));
  const tieBonus = seat === "banker" ? 1 : 0;
  return [...new Map(settingsOf(hand).map((setting) => [setting.key, setting])).values()]
    .map((setting) => {
      const [high, low] = scoresOf(setting).map((score) => score + tieBonus);
      const byDuosWon = [0, 0, 0];
      for (const other of opposing) byDuosWon[(high > other.high) + (low > other.low)] += other.weight;
      const [loss, push, win] = byDuosWon.map((hands) => hands / byDuosWon.reduce((a, b) => a + b));
      return { ...setting, win, push, loss, gain: win * (1 - GAME.commission) - loss };
    })
    .sort((a, b) => b.gain - a.gain);
}
