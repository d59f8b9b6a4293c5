//! The tokens, and the header, that both formats share.

use std::borrow::Cow;
use std::fmt::Display;

use super::number;
use crate::{Error, RBig, Result};

/// A game with too many players is refused with so many of their names.
const NAMES_SHOWN: usize = 5;

/// Reads tokens from a text. Places are byte offsets, which become lines only in an error.
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// The start of the next token.
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Self { text, at: 0 };
        lexer.skip(0);
        lexer
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    pub fn sees(&self, symbol: u8) -> bool {
        self.text.as_bytes().get(self.at) == Some(&symbol)
    }

    /// Takes `symbol` if it comes next.
    pub fn takes(&mut self, symbol: u8) -> bool {
        let seen = self.sees(symbol);
        if seen {
            self.skip(1);
        }
        seen
    }

    pub fn open_brace(&mut self, of: &str) -> Result<()> {
        if self.takes(b'{') { Ok(()) } else { self.expected(format_args!("'{{' before {of}")) }
    }

    /// The items up to a closing brace, which is taken too.
    pub fn until_brace<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![];
        while !self.takes(b'}') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Takes the next word if it is one of `words` in either letter case, and says which.
    pub fn keyword(&mut self, words: &[&str], what: impl Display) -> Result<usize> {
        let next = self.next_word();
        let Some(index) = words.iter().position(|word| word.eq_ignore_ascii_case(next)) else {
            return self.expected(what);
        };
        self.skip(next.len());
        Ok(index)
    }

    pub fn whole(&mut self, what: &str) -> Result<u64> {
        let word = self.next_word();
        let whole = word.parse().or_else(|_| self.expected(what))?;
        self.skip(word.len());
        Ok(whole)
    }

    pub fn number(&mut self, what: &str) -> Result<RBig> {
        let word = self.next_word();
        if word.is_empty() {
            return self.expected(what);
        }
        let number = number::parse(word).map_err(|error| error.at(self.place(self.at)))?;
        self.skip(word.len());
        Ok(number)
    }

    pub fn string(&mut self, what: &str) -> Result<Cow<'a, str>> {
        self.optional_string()?.map_or_else(|| self.expected(format_args!("{what} in quotes")), Ok)
    }

    /// `\"` is a quote, and any other backslash is itself.
    pub fn optional_string(&mut self) -> Result<Option<Cow<'a, str>>> {
        if !self.sees(b'"') {
            return Ok(None);
        }
        let rest = &self.text[self.at..];
        let Some(len) =
            rest.as_bytes().windows(2).position(|two| two[1] == b'"' && two[0] != b'\\')
        else {
            return self.fail(self.at, "this quote is never closed");
        };
        self.skip(len + 2);
        let inside = &rest[1..=len];
        Ok(Some(if inside.contains('\\') {
            inside.replace("\\\"", "\"").into()
        } else {
            inside.into()
        }))
    }

    /// The payoffs of an outcome after its opening brace, each with an optional comma.
    pub fn payoffs(&mut self) -> Result<[RBig; 2]> {
        let at = self.at;
        let payoffs = self.until_brace(|lexer| {
            let payoff = lexer.number("a payoff or '}'")?;
            lexer.takes(b',');
            Ok(payoff)
        })?;
        let count = payoffs.len();
        payoffs.try_into().or_else(|_| {
            self.fail(at, format_args!("an outcome needs 2 payoffs, one a player, not {count}"))
        })
    }

    /// Reads as far as the list of players, and returns the title and the two names.
    pub fn header(&mut self, format: &str, version: &str) -> Result<(String, [String; 2])> {
        self.keyword(&[format], format_args!("'{format}'"))?;
        self.keyword(&[version], format_args!("format version {version}"))?;
        self.keyword(&["R", "D"], "'R' or 'D'")?;
        let (title, at) = (self.string("the title")?.into_owned(), self.at);
        self.open_brace("the players")?;
        let players =
            self.until_brace(|lexer| Ok(lexer.string("a player's name")?.into_owned()))?;
        let (count, plural) = (players.len(), if players.len() == 1 { "" } else { "s" });
        let players = players.try_into().or_else(|names: Vec<String>| {
            let quoted =
                names.iter().take(NAMES_SHOWN).map(|n| format!("{:?}", number::excerpt(n)));
            let all: Vec<_> = quoted.chain((count > NAMES_SHOWN).then(|| "...".into())).collect();
            let cause = format!("the game has {count} player{plural}, and must have 2");
            self.fail(at, if count > 2 { format!("{cause}: {}", all.join(", ")) } else { cause })
        })?;
        Ok((title, players))
    }

    pub fn expected<T>(&self, what: impl Display) -> Result<T> {
        let found = match (self.next_word(), self.text[self.at..].chars().next()) {
            (_, None) => "the end of the file".into(),
            (_, Some('"')) => "a text in quotes".into(),
            ("", Some(symbol)) => format!("'{symbol}'"),
            (word, _) => format!("'{}'", number::excerpt(word).escape_debug()),
        };
        self.fail(self.at, format_args!("expected {what}, found {found}"))
    }

    pub fn fail<T>(&self, at: usize, cause: impl Display) -> Result<T> {
        Err(Error::Invalid(cause.to_string()).at(self.place(at)))
    }

    pub fn place(&self, at: usize) -> String {
        let before = &self.text[..at];
        let line = before.rsplit('\n').next().unwrap_or(before);
        format!("line {}, column {}", 1 + before.matches('\n').count(), 1 + line.chars().count())
    }

    fn next_word(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let ends_word = |c: char| c.is_whitespace() || matches!(c, '{' | '}' | ',' | '"');
        &rest[..rest.find(ends_word).unwrap_or(rest.len())]
    }

    /// Passes `len` bytes and the white space after them.
    fn skip(&mut self, len: usize) {
        self.at = self.text.len() - self.text[self.at + len..].trim_start().len();
    }
}
