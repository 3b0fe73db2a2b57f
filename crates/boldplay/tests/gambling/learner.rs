//! A user's program: learns the Gambler's Problem by trial and error, and has the result graded.

use boldplay::{Quantity, RedAndBlack, Result, Strategy};

const TARGET: u64 = 12;

/// Watches a player who stakes at random, and runs value iteration on the outcomes that were seen.
fn learn(game: &RedAndBlack, episodes: u64) -> Result<Vec<Vec<f64>>> {
    let size = TARGET as usize + 1;
    let mut seen = vec![vec![vec![0.0; size]; size]; size];
    let explorer = Strategy::timid().with_exploration("100%".parse()?);
    for episode in 0..episodes {
        for round in game.play(&explorer, 1 + episode % (TARGET - 1))?.simulate_rounds(episode) {
            let round = round?;
            let money = [round.fortune_before(), round.stake(), round.fortune_after()];
            let [here, stake, next] = money.map(|money| money.to_u64().unwrap() as usize);
            seen[here][stake][next] += 1.0;
        }
    }
    let mut q = vec![vec![0.0; size]; size];
    for _ in 0..100 {
        let mut values: Vec<f64> =
            q.iter().map(|row| row.iter().copied().fold(0.0, f64::max)).collect();
        values[size - 1] = 1.0;
        let mean = |counts: &Vec<f64>| {
            let total: f64 = counts.iter().zip(&values).map(|(count, value)| count * value).sum();
            total / counts.iter().sum::<f64>().max(1.0)
        };
        q = seen.iter().map(|stakes| stakes.iter().map(mean).collect()).collect();
    }
    Ok(q)
}

fn greedy(q: &[Vec<f64>]) -> Strategy<'_> {
    Strategy::from_fn(|turn| {
        let value = |stake: &u64| q[turn.fortune() as usize][*stake as usize];
        turn.legal_stakes().max_by(|a, b| value(a).total_cmp(&value(b))).unwrap()
    })
}

#[test]
fn a_learned_policy_is_graded_exactly() -> Result<()> {
    let game = RedAndBlack::new("0.4".parse()?, TARGET)?;
    let optimal = game.optimal()?;
    let worst_loss =
        |strategy: &Strategy| optimal.loss(strategy).map(|loss| loss.into_iter().max().unwrap());

    let (early, late) = (learn(&game, 200)?, learn(&game, 60_000)?);
    let (before, after) = (worst_loss(&greedy(&early))?, worst_loss(&greedy(&late))?);
    assert!(after < "3%" && &after * 2 < before, "from {before:.4} to {after:.4}");

    // The learned values are near the true ones, stake by stake.
    for fortune in 1..TARGET {
        for stake in game.legal_stakes(fortune) {
            let error = late[fortune as usize][stake as usize]
                - optimal.stake_value(fortune, stake)?.to_f64();
            assert!(error.abs() < 0.04, "stake {stake} at {fortune}");
        }
    }

    // Keeping on exploring has its price, and so has a soft choice.
    let exploring = greedy(&late).with_exploration("20%".parse()?);
    assert!(worst_loss(&exploring)? > after);
    let weight = |fortune: u64, stake: u64| (late[fortune as usize][stake as usize] / 0.05).exp();
    let softmax = Strategy::randomised(|turn| {
        turn.legal_stakes().map(move |stake| (stake, weight(turn.fortune(), stake)))
    });
    let exact = game.exact(&softmax, Quantity::WinProbability)?;
    assert!(exact[6] < optimal.win_probability(6)?);
    assert!(game.estimate(&softmax, Quantity::WinProbability)?[6].contains(&exact[6]));
    assert!(
        game.play(&softmax, 6)?
            .simulate(20_000, 1)?
            .win_interval(&"99.9%".parse()?)
            .contains(&exact[6].to_f64())
    );
    Ok(())
}
