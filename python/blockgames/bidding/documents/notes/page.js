const folds = [...document.querySelectorAll("details")];

function unfoldAll(isOpen) {
  for (const fold of folds) fold.open = isOpen;
}

function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (target?.closest("#terms")) document.getElementById("rules").checked = true;
  for (const fold of folds) if (fold.contains(target)) fold.open = true;
  target?.scrollIntoView();
}

document.getElementById("unfold").onclick = () => unfoldAll(true);
document.getElementById("fold").onclick = () => unfoldAll(false);
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

let foldedForReading = [];
addEventListener("beforeprint", () => {
  foldedForReading = folds.filter((fold) => !fold.open);
  unfoldAll(true);
});
document.getElementById("print-summary").onclick = () => {
  document.body.classList.add("only-summary");
  print();
};
addEventListener("afterprint", () => {
  document.body.classList.remove("only-summary");
  for (const fold of foldedForReading) fold.open = false;
});
