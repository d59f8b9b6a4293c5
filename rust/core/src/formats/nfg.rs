use super::lexer::Lexer;
use super::{Sum, Sums};
use crate::tree::Allowance;
use crate::{Error, RBig, Result, Watch};

const MOST_CELLS: u64 = 10_000_000;

/// The game in an `.nfg` file.
#[derive(Debug)]
pub struct TableFile {
    /// The title of the file.
    pub title: String,
    /// The players' names.
    pub players: [String; 2],
    /// Each player's strategies, by name.
    pub strategies: [Vec<String>; 2],
    /// The first player's payoffs, column by column.
    pub payoffs: Vec<RBig>,
    /// The second player's payoffs, unless their `sum` with the first's is constant.
    pub second_payoffs: Vec<RBig>,
    /// What the two payoffs add up to.
    pub sum: Sum,
}

/// Reads the text of an `.nfg` file.
pub fn read_nfg(text: &str, watch: &Watch) -> Result<TableFile> {
    let mut lexer = Lexer::new(text);
    let (title, players) = lexer.header("NFG", "1")?;
    let strategies = strategies(&mut lexer)?;
    lexer.optional_string()?;
    let outcomes = if lexer.takes(b'{') { Some(lexer.until_brace(outcome)?) } else { None };

    let [rows, columns] = strategies.each_ref().map(Vec::len);
    let entries = if outcomes.is_some() { "outcome numbers" } else { "payoffs" };
    let needed = rows * columns * if outcomes.is_some() { 1 } else { 2 };
    let miscount = |lexer: &Lexer, fault| {
        let cause = format_args!("too {fault} {entries}: a {rows} by {columns} game has {needed}");
        lexer.fail(lexer.at(), cause)
    };
    let more = |lexer: &Lexer| if lexer.is_at_end() { miscount(lexer, "few") } else { Ok(()) };
    let next_payoff = |lexer: &mut Lexer| {
        more(lexer)?;
        let payoff = lexer.number("a payoff")?;
        lexer.takes(b',');
        Ok(payoff)
    };

    let (mut payoffs, mut second_payoffs, mut sums) = (vec![], vec![], Sums::default());
    let mut allowance = Allowance::default();
    for _ in 0..rows * columns {
        watch.check()?;
        let at = lexer.at();
        let cell = match &outcomes {
            None => [next_payoff(&mut lexer)?, next_payoff(&mut lexer)?],
            Some(outcomes) => match more(&lexer).and_then(|()| lexer.whole("an outcome number"))? {
                0 => Default::default(),
                number => match outcomes.get(number as usize - 1) {
                    Some(cell) => cell.clone(),
                    None => return lexer.fail(at, format_args!("there is no outcome {number}")),
                },
            },
        };
        for payoff in &cell {
            allowance.spend(payoff).map_err(|error| error.at(lexer.place(at)))?;
        }
        sums.note(&lexer, at, &cell);
        let [payoff, second] = cell;
        if let Sums { first: Some((usual, _)), difference: Some(_) } = &sums {
            second_payoffs.extend(payoffs[second_payoffs.len()..].iter().map(|won| usual - won));
            second_payoffs.push(second);
        }
        payoffs.push(payoff);
    }
    if !lexer.is_at_end() {
        miscount(&lexer, "many")?;
    }
    Ok(TableFile { title, players, strategies, payoffs, second_payoffs, sum: sums.finish() })
}

/// Each player's strategies, given by their names or by their number.
fn strategies(lexer: &mut Lexer) -> Result<[Vec<String>; 2]> {
    let at = lexer.at();
    lexer.open_brace("the strategies")?;
    let listed = lexer.until_brace(|lexer| {
        if lexer.takes(b'{') {
            let names = lexer.until_brace(|lexer| Ok(lexer.string("a strategy")?.into_owned()))?;
            Ok((names.len() as u64, Some(names)))
        } else {
            Ok((lexer.whole("a number of strategies")?, None))
        }
    })?;
    let Ok(listed @ [(1.., _), (1.., _)]) = <[_; 2]>::try_from(listed) else {
        return lexer.fail(at, "each of the 2 players needs at least one strategy");
    };
    if listed[0].0.saturating_mul(listed[1].0) > MOST_CELLS {
        let cause = format!("the table has more than {MOST_CELLS} cells");
        return Err(Error::TooLarge(cause).at(lexer.place(at)));
    }
    let numbered = |count: u64| (1..=count).map(|number| number.to_string()).collect();
    Ok(listed.map(|(count, names)| names.unwrap_or_else(|| numbered(count))))
}

fn outcome(lexer: &mut Lexer) -> Result<[RBig; 2]> {
    lexer.open_brace("an outcome")?;
    lexer.optional_string()?;
    lexer.payoffs()
}
