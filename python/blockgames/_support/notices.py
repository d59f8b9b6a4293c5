"""What a reader had to assume or set aside, gathered so that a large file gives few notices."""

import warnings
from collections import Counter, defaultdict

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames.errors import InputError, Notice

_FAULTS_NAMED = 10


class Doubts:
    """What had to be assumed. Each kind gives one notice, however often it arises."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, place: str, doubt: str) -> None:
        """Note a doubt about a place in a file."""
        self._places[doubt][place] = None

    def warn(self) -> None:
        """Give the notices."""
        for doubt, (first, *others) in self._places.items():
            more = f" (and {len(others):,} more)" if others else ""
            warnings.warn(f"{first}{more}: {doubt}", Notice, stacklevel=3)


class FileNotices:
    """The doubts about one file, and the faults in it. If it is `strict`, a fault is an error."""

    def __init__(self, path: FilePath, *, strict: bool) -> None:
        self.path, self._strict, self._doubts = path, strict, Doubts()
        self._faults: dict[str, dict[str, None]] = defaultdict(dict)
        self.fates = Counter[str]()
        """How many faults met each fate. A cause counts each time, though it is told once."""

    def doubt(self, line: int, doubt: str) -> None:
        """Note what was assumed at a line."""
        self._doubts.add(f"{self.path}: line {line}", doubt)

    def note(self, remark: str) -> None:
        """Note something about the file as a whole."""
        self._doubts.add(str(self.path), remark)

    def fault(self, cause: object, fate: str) -> None:
        """Note a fault, whose `cause` begins with its line, and what became of the faulty part."""
        if self._strict:
            raise InputError(str(cause))
        self._faults[fate][str(cause)] = None
        self.fates[fate] += 1

    def refuse_for(self, fate: str) -> None:
        """Raise the first fault that met this fate, if any did: nothing else was left to read."""
        if causes := list(self._faults.get(fate, ())):
            more = f"; with {counted(len(causes) - 1, 'other fault')}, this leaves nothing to read"
            raise InputError(causes[0] + more * (len(causes) > 1))

    def warn(self) -> None:
        """Give the notices."""
        for fate, causes in self._faults.items():
            named = list(causes)[:_FAULTS_NAMED]
            if len(causes) > len(named):
                named.append(f"likewise for {counted(len(causes) - len(named), 'more fault')}")
            for cause in named:
                warnings.warn(f"{self.path}: {cause}; {fate}", Notice, stacklevel=3)
        self._doubts.warn()
