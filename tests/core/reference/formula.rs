//! A recursive descent evaluator for ASCII formulas. Values are in millionths.

use super::problem::ONE;

struct Evaluator<'a> {
    rest: &'a str,
    look_up_name: &'a dyn Fn(&str) -> u64,
}

pub fn evaluate(text: &str, look_up_name: &dyn Fn(&str) -> u64) -> i64 {
    let text = text.replace(' ', "");
    let mut evaluator = Evaluator { rest: &text, look_up_name };
    let value = evaluator.parse_sum();
    assert_eq!(evaluator.rest, "");
    value.try_into().unwrap()
}

impl Evaluator<'_> {
    fn consume(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn parse_sum(&mut self) -> i128 {
        let mut value = self.parse_product();
        while let Some((_, sign)) = [("+", 1), ("-", -1)].into_iter().find(|(symbol, _)| self.consume(symbol)) {
            value += sign * self.parse_product();
        }
        value
    }

    fn parse_product(&mut self) -> i128 {
        let mut value = self.parse_factor();
        while self.consume("*") {
            value = (value * self.parse_factor()).div_euclid(ONE.into());
        }
        value
    }

    fn parse_factor(&mut self) -> i128 {
        if self.consume("-") {
            return -self.parse_factor();
        }
        if let Some(opening) = ["max(", "min(", "("].into_iter().find(|opening| self.consume(opening)) {
            let mut values = vec![self.parse_sum()];
            while self.consume(",") {
                values.push(self.parse_sum());
            }
            assert!(self.consume(")"));
            values.sort();
            return values[if opening == "max(" { values.len() - 1 } else { 0 }];
        }
        let (token, rest) = self.rest.split_at(self.rest.find(['+', '-', '*', ',', ')']).unwrap_or(self.rest.len()));
        self.rest = rest;
        token.parse::<f64>().map_or_else(|_| (self.look_up_name)(token).into(), |number| (number * 1e6).round() as i128)
    }
}
