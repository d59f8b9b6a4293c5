// What the page says about a position.

function statusText(game, position, computer, reveals) {
  const mover = moverOf(position), wins = moverWins(game, position);
  const name = (player) => (!computer ? `Player ${player}` : player === computer ? "The computer" : "You");
  const winner = name(wins ? mover : 3 - mover), verdict = `${winner} ${winner === "You" ? "win" : "wins"}`;
  if (isOver(position.rows, game)) return `${position.rows.length === game.b ? `${game.b} entries fall` : `${game.a} entries rise`}. ${verdict}.`;
  const turn = name(mover) === "You" ? "Your move." : `${name(mover)} is to move.`;
  return reveals && wins !== null ? `${turn} ${verdict} with best play.` : turn;
}

function limitsText(game) {
  const known = game.family
    ? `It has Player ${game.family.winner}’s strategy: the computer is perfect as that player, but some moves cannot be judged.`
    : "Two people can still play.";
  const command = `blockgames es page ${game.a} ${game.b}${game.normal ? " --normal" : ""} --output board.html`;
  const remedy = binomial(game.width + game.height, game.height) <= SOLVED.largestTable ? ` For a page with the table, run: ${command}` : "";
  return `This page has no table of this game. ${known}${remedy}`;
}

// `now` and `before` are the family's readings of this position and of the one before it.
function strategyText(game, now, before) {
  const { shapes, accept } = game.family, kind = shapes.length ? "shape" : "position";
  const plan = `Whoever leaves a safe ${kind}${game.normal ? " inside the dashed line" : ""} can always do so again, and wins.`;
  const earlier = before.isSafe ? ` The one before ${shapes.length ? `had the shape ${shapeName(game, before)}` : "was safe"}.` : "";
  if (now.gaps) {
    const ends = game.isTurned ? "columns’ ends, from the left" : "rows’ ends, from the top";
    const verdict = now.isSafe ? `has the safe shape ${shapeName(game, now)}.` : `has none.${earlier}`;
    return `${plan} This position ${verdict} The gaps between the ${ends}, are now ${now.gaps.join("\u00a0")}.`;
  }
  if (!now.blocks) return plan;
  const way = now.trail.includes("-") ? [...now.trail.slice(0, now.trail.indexOf("-")), "unsafe"] : now.trail;
  const boundary = `The staircase’s edge, with E for a column and N for a row, reads ${now.blocks.join(" ")}.`;
  const verdict = now.isSafe ? "is safe." : `is not safe.${earlier}`;
  return `${plan} This one ${verdict} ${boundary} In the table below that leads through ${way.join(" → ")}, and the safe ends are ${accept.join(", ")}.`;
}

const shapeName = (game, { shape }) => `“${game.family.shapes[shape].text.replaceAll(" ", "\u00a0")}”`;

function pointedText(game, position, move, rank) {
  const entries = position.ranks.length;
  if (!move) return entries ? "Each entry shows its rank among the entries so far." : "Click the plot or the marked cell to begin.";
  const entry = !entries ? "The first entry" : rank === 1 ? "A new lowest entry" : rank > entries ? "A new highest entry" : `An entry between ${rank - 1} and ${rank}`;
  const reached = reading(game, rowsAfter(position.rows, move));
  const shape = reached.shape >= 0 ? `, and leaves the shape ${shapeName(game, reached)}` : "";
  return `${entry} shades (${move.column},${move.row}).${move.outcome === "open" ? "" : ` It ${move.outcome}${shape}.`}`;
}
