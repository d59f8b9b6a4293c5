"""BML's clipboard: the directives #COPY, #CUT and #PASTE."""

import re
from collections.abc import Iterator

from blockgames._support.numbers import excerpt
from blockgames.bidding.documents.bml.markup.lines import Allowance, Line
from blockgames.bidding.language.definitions import hint
from blockgames.errors import TooLargeError

DEEPEST_PASTE = 20

DIRECTIVE = re.compile(r"\s*#\s*((?:END)?(?:COPY|CUT)|PASTE)\b(.*)", re.IGNORECASE)


class Clipboard:
    """The rows that a document has stored so far, by name."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._clips: dict[str, list[Line]] = {}
        self._cuts: dict[str, list[Line]] = {}
        self._pasted: set[str] = set()

    def apply(self, block: list[Line]) -> list[Line]:
        """A block's rows, once it has been cut, copied and pasted into."""
        return list(self._with_pastes(self._stored(block), depth=0))

    def never_pasted(self) -> list[Line]:
        """The lines that were cut, and so appear nowhere."""
        return [ln for name, cut in self._cuts.items() if name not in self._pasted for ln in cut]

    def _stored(self, block: list[Line]) -> list[Line]:
        kept: list[Line] = []
        under_way: list[tuple[str, str, Line, int]] = []
        for line in block:
            verb, words = _directive(line)
            if verb in ("COPY", "CUT"):
                under_way.append((verb, _name(line, verb, words), line, len(kept)))
            elif verb.startswith("END"):
                if not under_way or verb != f"END{under_way[-1][0]}":
                    raise line.error(f"#{verb} has no #{verb[3:]} above it in its block")
                verb, name, start, first = under_way.pop()
                self._allowance.spend(start.place, lines=len(kept) - first, characters=0)
                self._clips[name] = [
                    row._replace(text=row.text.removeprefix(start.indent)) for row in kept[first:]
                ]
                if verb == "CUT":
                    self._cuts[name] = [start, *kept[first:]]
                    del kept[first:]
            else:
                kept.append(line)
        if under_way:
            verb, _, start, _ = under_way[-1]
            raise start.error(f"#{verb} needs an #END{verb} before the next blank line")
        return kept

    def _with_pastes(self, lines: list[Line], depth: int) -> Iterator[Line]:
        for line in lines:
            verb, words = _directive(line)
            if verb != "PASTE":
                yield line
            elif depth == DEEPEST_PASTE:
                raise TooLargeError(
                    f"{line.place}: pastes nest over {DEEPEST_PASTE} deep; does one paste itself?"
                )
            else:
                yield from self._with_pastes(self._paste(line, words), depth + 1)

    def _paste(self, at: Line, words: list[str]) -> list[Line]:
        if (name := _name(at, "PASTE", words)) not in self._clips:
            mend = hint(name[:100], [known[:100] for known in self._clips])
            raise at.error(f"no #COPY or #CUT above stores {excerpt(name)}{mend}")
        self._pasted.add(name)
        clip = self._clips[name]
        texts = [line.text for line in clip]
        size = sum(map(len, texts)) + len(clip) * len(at.indent)
        self._allowance.spend(at.place, lines=len(clip), characters=size)
        for word in words[1:]:
            old, equals, new = word.partition("=")
            if not (old and equals):
                raise at.error(f"{excerpt(word)} is not a replacement, such as \\M=H")
            growth = sum(text.count(old) for text in texts) * len(new)
            # Searching is charged too, so that a long list of replacements cannot take for ever.
            self._allowance.spend(at.place, lines=len(clip) // 10, characters=growth + size // 10)
            texts = [text.replace(old, new) for text in texts]
        return [
            Line(at.indent + text.rstrip(), line.place, at.order)
            for line, text in zip(clip, texts, strict=True)
            if text.strip()
        ]


def _directive(line: Line) -> tuple[str, list[str]]:
    found = DIRECTIVE.match(line.text)
    return (found[1].upper(), found[2].split()) if found else ("", [])


def _name(line: Line, verb: str, words: list[str]) -> str:
    if not words:
        raise line.error(f"#{verb} needs a name")
    return words[0]
