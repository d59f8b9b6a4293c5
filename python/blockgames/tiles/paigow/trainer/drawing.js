// Tiles as they look. Ones and fours are red, and so is half of the 6-6.

const RED = "#e8453c";
const WHITE = "#f6f3ea";

// Where the pips lie in the upper half of a tile that is 40 wide and 96 tall.
const PIPS = {
  1: [[20, 16]],
  2: [[11, 13], [29, 13]],
  3: [[10, 12], [20, 24], [30, 36]],
  4: [[11, 13], [29, 13], [11, 31], [29, 31]],
  5: [[10, 12], [30, 12], [20, 24], [10, 36], [30, 36]],
  6: [[11, 12], [29, 12], [11, 25], [29, 25], [11, 38], [29, 38]],
};

function drawHalf(count, isDoubleSix, transform) {
  const pips = PIPS[count].map(([x, y]) => {
    const isRed = count === 1 || count === 4 || (isDoubleSix && x < 20);
    return `<circle cx="${x}" cy="${y}" r="${count === 1 ? 8 : 5}" fill="${isRed ? RED : WHITE}"/>`;
  });
  return `<g transform="${transform}">${pips.join("")}</g>`;
}

function drawTile({ kind, pips: [top, bottom] }) {
  const isDoubleSix = top === 6 && bottom === 6;
  return `<svg viewBox="0 0 40 96" role="img" aria-label="${kindOf(kind).name}, ${top}-${bottom}">
    <rect x="0.5" y="0.5" width="39" height="95" rx="4" fill="#121212" stroke="#555"/>
    ${drawHalf(top, isDoubleSix, "")}${drawHalf(bottom, isDoubleSix, "rotate(180 20 48)")}</svg>`;
}
