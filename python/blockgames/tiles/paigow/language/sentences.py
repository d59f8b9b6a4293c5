"""Reads one rule, as an action and its tests."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.exceptions import VisitError
from lark.lexer import Lexer

from blockgames.errors import InputError, TooLargeError
from blockgames.tiles.paigow.language.ambiguities import refuse_ambiguity
from blockgames.tiles.paigow.language.meanings import Meaning, Sentence
from blockgames.tiles.paigow.language.mends import unexpected
from blockgames.tiles.paigow.language.words import (
    for_the_grammar,
    plain,
    words_of,
)

MOST_LETTERS = 400


def read_sentence(text: str) -> Sentence:
    """The meaning of a rule. An `InputError` says what is wrong with it, and how to mend that."""
    if len(text := plain(text)) > MOST_LETTERS:
        raise TooLargeError(f"a rule has at most {MOST_LETTERS} letters; write it as several")
    refuse_ambiguity(text, words := list(words_of(text)))
    words, parser = for_the_grammar(words), _parser().parse_interactive()
    tokens = [Token(word.kind, word) for word in words]
    try:
        for token in tokens:
            parser.feed_token(token)
        tree = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        at = next((at for at, token in enumerate(tokens) if token is error.token), len(words))
        raise InputError(unexpected(text, words, at, _accepted_after(tokens[:at]))) from None
    try:
        sentence: Sentence = Meaning().transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    return sentence


def _accepted_after(tokens: Sequence[Token]) -> set[str]:
    parser = _parser().parse_interactive()
    for token in tokens:
        parser.feed_token(token)
    return {str(kind) for kind in parser.accepts()}  # type: ignore[no-untyped-call]


class _Fed(Lexer):
    """Stands in for a lexer, since the parser is fed with words."""

    def __init__(self, *_: object) -> None: ...

    def lex(self, *_: Any) -> Any:
        return iter(())


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", __file__, parser="lalr", lexer=_Fed, start="rule")
