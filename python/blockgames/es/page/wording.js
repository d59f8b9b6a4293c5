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

function strategyText(game, { isSafe, gaps, shape, blocks, trail }) {
  const owner = `Player ${game.family.winner} wins by always leaving a safe ${game.family.shapes.length ? "shape" : "position"}`;
  const plan = `${owner}${game.normal ? " inside the dashed line" : ""}.`;
  if (!gaps && !blocks) return `${plan} Play has gone past that part of the board.`;
  if (gaps) {
    const measured = `the gaps between the ${game.isTurned ? "columns’ ends, from the left" : "rows’ ends, from the top"}, are ${gaps.join("\u00a0")}`;
    return `${plan} ${isSafe ? `This is the safe shape “${game.family.shapes[shape].text}”` : "This position has no safe shape"}: ${measured}. A dashed band may be repeated or left out.`;
  }
  const way = trail.includes("-") ? [...trail.slice(0, trail.indexOf("-")), "rejected"] : trail;
  return `${plan} This one is ${isSafe ? "safe" : "not safe"}: its boundary ${blocks.join(" ")} takes the automaton through ${way.join(" → ")}. The safe ends are ${game.family.accept.join(", ")}.`;
}

function pointedText(move, rank, entries) {
  if (!move) return entries ? "Points and cells are numbered in the order of play." : "Click the plot or the marked cell to begin.";
  const entry = !entries ? "The first entry" : rank > 1 ? `An entry above ${rank - 1} of the ${entries}` : "An entry at the bottom";
  return `${entry} shades (${move.column},${move.row}).${move.outcome === "open" ? "" : ` It ${move.outcome}.`}`;
}
