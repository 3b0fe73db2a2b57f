//! A user's program: it values a partizan game of its own, and finds the best move of a sum.
//! It guards the call forms that must keep compiling.

use combgame::partizan::{Dyadic, Evaluator, Player, Ruleset, Value};

/// Toppling Dominoes: a player tips one of his own either way, and all on that side fall with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Row(&'static str);

impl Ruleset for Row {
    fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let own = self.0.match_indices(if player == Player::Left { 'L' } else { 'R' });
        own.flat_map(|(at, _)| [Row(&self.0[..at]), Row(&self.0[at + 1..])])
    }
}

#[test]
fn value_a_game_and_play_a_sum_of_it() -> combgame::Result<()> {
    assert_eq!(Row("LRLRLR").value()?, "*3".parse()?);
    assert_eq!(Row("LRL").value()?, Value::from(Dyadic::new(1, 2)?));
    let hot = Row("LLLLRRR").value()?;
    assert_eq!(hot.to_string(), "{3|-2}");
    assert_eq!(hot.temperature(), Dyadic::new(5, 2)?);
    assert!(hot.thermograph().to_svg().contains("mean 1/2"));

    let best = Evaluator::new().best_moves(&[Row("LLRR"), Row("LLLLRRR")], Player::Right)?;
    assert_eq!((best.len(), best[0].part(), best[0].position()), (1, 1, &Row("RR")));
    assert!(best[0].wins());
    Ok(())
}
