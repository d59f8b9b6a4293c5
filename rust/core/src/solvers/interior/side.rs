//! One player's part of an interior point.

use std::sync::Arc;

use crate::Result;
use crate::sequence_form::Space;
use crate::solvers::chart::Chart;

/// What is added to each probability of the guess, so that no weight is zero.
const SPREAD: f64 = 1e-4;
/// A chart is drawn anew once a remainder is this much lighter than another action of its set.
const LIGHT: f64 = 1e-3;

/// A weight for each sequence, and a slack for each choice. Or else a change in them.
#[derive(Clone)]
pub(super) struct Point {
    pub weights: Vec<f64>,
    /// How much less each action earns than its set is worth.
    pub slacks: Vec<f64>,
}

pub(super) struct Side {
    space: Arc<Space>,
    /// The actions of the sets at which anything is at stake.
    open: Vec<bool>,
    /// The probabilities that the other sets keep.
    guess: Vec<f64>,
    pub chart: Chart,
    /// The open sequences that have an alternative. Only these need a barrier.
    pub choices: Vec<usize>,
    pub point: Point,
    /// For each choice, by what factor the last step changed its weight relative to its slack.
    trends: Vec<f64>,
}

impl Side {
    /// Begins near a guess of each action's probability, with no slacks yet.
    pub fn new(space: Arc<Space>, at_stake: &[bool], guess: &[f64]) -> Result<Self> {
        space.check_len(guess.len())?;
        let (mut open, mut choices) = (vec![false; guess.len()], vec![]);
        for actions in (0..space.sets()).map(|set| space.actions(set)) {
            if at_stake[actions.clone()].contains(&true) {
                open[actions.clone()].fill(true);
                choices.extend(actions.clone().filter(|_| actions.len() > 1));
            }
        }
        let mut weights: Vec<_> = guess.iter().map(|share| share + SPREAD).collect();
        space.weigh(&mut weights)?;
        weights.push(1.0);
        let chart = Chart::new(&space, &open, &weights);
        let point = Point { weights, slacks: vec![] };
        let (guess, trends) = (guess.to_vec(), vec![1.0; choices.len()]);
        Ok(Self { space, open, guess, chart, choices, point, trends })
    }

    /// What the best plan earns beyond this one.
    pub fn regret(&self, payoffs: &[f64]) -> Result<f64> {
        let payoffs = &payoffs[..self.open.len()];
        let earned: f64 = payoffs.iter().zip(&self.point.weights).map(|(a, b)| a * b).sum();
        Ok(self.space.best_reply(payoffs.to_vec(), &self.open)?.value - earned)
    }

    /// The weight of each choice.
    fn chosen<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = f64> + 'a {
        self.choices.iter().map(|&choice| point.weights[choice])
    }

    /// Sets slacks that agree with the payoffs, by valuing each set `margin` above its best action.
    pub fn set_slacks(&mut self, mut payoffs: Vec<f64>, margin: f64) {
        let mut slacks = vec![0.0; payoffs.len()];
        for fork in self.chart.forks.iter().rev() {
            let others = &self.chart.coordinates[fork.others.clone()];
            let best = others.iter().map(|&at| payoffs[at]).fold(payoffs[fork.remainder], f64::max);
            for &action in others.iter().chain([&fork.remainder]) {
                slacks[action] = best - payoffs[action] + margin;
            }
            payoffs[fork.parent] += if others.is_empty() { best } else { best + margin };
        }
        self.point.slacks = self.choices.iter().map(|&choice| slacks[choice]).collect();
    }

    /// Each choice's weight times its slack.
    pub fn products(&self) -> impl Iterator<Item = f64> {
        self.chosen(&self.point).zip(&self.point.slacks).map(|(weight, slack)| weight * slack)
    }

    /// Each choice's weight times its slack, after a step with these lengths for the two.
    pub fn products_after(&self, change: &Point, [for_weights, for_slacks]: [f64; 2]) -> Vec<f64> {
        let weights = self.chosen(&self.point).zip(self.chosen(change));
        let slacks = self.point.slacks.iter().zip(&change.slacks);
        let product = |((x, dx), (s, ds))| (x + for_weights * dx) * (s + for_slacks * ds);
        weights.zip(slacks).map(product).collect()
    }

    /// The barrier's curvature at each sequence.
    pub fn curvatures(&self) -> Vec<f64> {
        self.plus_over_weights(vec![0.0; self.point.weights.len()], &self.point.slacks)
    }

    /// What each coordinate gains from the payoffs, and from a barrier that aims at these products.
    pub fn gains(&self, payoffs: &[f64], targets: &[f64]) -> Vec<f64> {
        self.chart.gains(self.plus_over_weights(payoffs.to_vec(), targets))
    }

    fn plus_over_weights(&self, mut sums: Vec<f64>, amounts: &[f64]) -> Vec<f64> {
        for (&choice, amount) in self.choices.iter().zip(amounts) {
            sums[choice] += amount / self.point.weights[choice];
        }
        sums
    }

    /// The change that moves the coordinates so, and to first order gives the target products.
    pub fn change(&self, coordinates: &[f64], targets: &[f64]) -> Point {
        let weights = self.chart.weights(coordinates, 0.0);
        let slack = |((&choice, slack), target): ((&usize, &f64), &f64)| {
            (target - slack * weights[choice]) / self.point.weights[choice] - slack
        };
        let slacks = self.choices.iter().zip(&self.point.slacks).zip(targets).map(slack).collect();
        Point { weights, slacks }
    }

    /// How far the weights can change, and how far the slacks can, before one of them is zero.
    pub fn room(&self, change: &Point) -> [f64; 2] {
        let fastest = |fall: f64, (now, change): (f64, f64)| fall.max(-change / now);
        let slacks = self.point.slacks.iter().copied().zip(change.slacks.iter().copied());
        let weights = self.chosen(&self.point).zip(self.chosen(change));
        [weights.fold(0.0, fastest).recip(), slacks.fold(0.0, fastest).recip()]
    }

    pub fn advance(&mut self, change: &Point, [for_weights, for_slacks]: [f64; 2]) {
        let Point { weights, slacks } = &mut self.point;
        for (at, &choice) in self.choices.iter().enumerate() {
            let weight_factor = 1.0 + for_weights * change.weights[choice] / weights[choice];
            let slack_factor = 1.0 + for_slacks * change.slacks[at] / slacks[at];
            self.trends[at] = weight_factor / slack_factor;
            slacks[at] *= slack_factor;
        }
        weights.iter_mut().zip(&change.weights).for_each(|(x, dx)| *x += for_weights * dx);
    }

    /// Chooses the remainders again if one has become light, and says whether it did.
    pub fn rechart(&mut self) -> bool {
        let (weights, coordinates) = (&self.point.weights, &self.chart.coordinates);
        let is_stale = self.chart.forks.iter().any(|fork| {
            let others = &coordinates[fork.others.clone()];
            others.iter().any(|&other| weights[fork.remainder] < LIGHT * weights[other])
        });
        if is_stale {
            self.chart = Chart::new(&self.space, &self.open, weights);
        }
        is_stale
    }

    /// The number of choices whose weight and slack have not yet parted ways.
    pub fn undecided(&self) -> usize {
        self.trends.iter().filter(|&&trend| (0.5..2.0).contains(&trend)).count()
    }

    /// The plan. With `limit`, choices whose weights are vanishing are left out.
    pub fn plan(&self, limit: bool) -> Result<Vec<f64>> {
        let amount = |(at, &is_open)| if is_open { self.point.weights[at] } else { self.guess[at] };
        let mut amounts: Vec<f64> = self.open.iter().enumerate().map(amount).collect();
        for (&choice, _) in self.choices.iter().zip(&self.trends).filter(|c| limit && *c.1 < 1.0) {
            amounts[choice] = 0.0;
        }
        self.space.weigh(&mut amounts).map(|()| amounts)
    }
}
