const search = document.getElementById("search");
const SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠", n: "nt" };
const SPELLINGS = { x: "dbl", xx: "rdbl", p: "pass" };
let openBeforeSearch = null;

// Calls may be typed as 2h, 1n or x, and joined by dashes.
function wordsOf(query) {
  return query
    .toLowerCase()
    .replace(/\b([1-7])(nt|[cdhsn])\b/g, (_, level, strain) => level + SIGNS[strain[0]])
    .replace(/([♣♦♥♠]|\dnt)[-–]/g, "$1 ")
    .split(/[\s,()]+/)
    .filter((word) => word && !"-–".includes(word))
    .map((word) => SPELLINGS[word] ?? word);
}

// A row is found by its auction, its call and its meanings.
const rows = [...document.querySelectorAll("table tr")].map((row) => {
  const heading = row.closest("details").querySelector("summary").cloneNode(true);
  heading.querySelector(".number").remove();
  const parts = [heading, ...row.querySelectorAll("th, strong, .words, em")];
  const text = parts.map((part) => part.textContent.toLowerCase()).join(" ");
  const before = row.closest("table").dataset.calls;
  return { row, text, calls: wordsOf(`${before} ${row.cells[0].textContent}`) };
});

// Words that spell the start of an auction find just the calls from there on.
function testFor(words) {
  const begins = ({ calls }) => words.every((word, at) => word === calls[at]);
  return rows.some(begins) ? begins : ({ text }) => words.every((word) => text.includes(word));
}

function showMatches() {
  const words = wordsOf(search.value);
  const isSearching = words.length > 0;
  const holders = new Set();
  const matches = testFor(words);
  let count = 0;
  for (const { row, ...found } of rows) {
    row.hidden = !matches(found);
    if (row.hidden) continue;
    count += 1;
    for (let fold = row.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      holders.add(fold);
    }
  }
  openBeforeSearch ??= new Set(folds.filter((fold) => fold.open));
  for (const fold of folds) {
    fold.hidden = isSearching && !holders.has(fold);
    fold.open = (isSearching ? holders : openBeforeSearch).has(fold);
  }
  if (!isSearching) openBeforeSearch = null;
  document.body.classList.toggle("searching", isSearching);
  const found = count === 1 ? "1 call matches." : `${count || "No"} calls match.`;
  document.getElementById("found").textContent = isSearching ? found : "";
}

search.addEventListener("input", showMatches);
// A link may lead to what the search hides, so following one ends the search.
document.querySelector("main").addEventListener("click", (event) => {
  if (!search.value || !event.target.closest("a")) return;
  search.value = "";
  showMatches();
});
