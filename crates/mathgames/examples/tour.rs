//! One result from each of the three libraries.

use std::error::Error;
use std::io::{self, Write};

use mathgames::boldplay::{RedAndBlack, Strategy};
use mathgames::combgame::{self, Verdict};
use mathgames::lifecore::{Classic, Generations};

fn main() -> Result<(), Box<dyn Error>> {
    let tour = [two_player_game()?, roulette()?, life()?].join("\n\n");
    match writeln!(io::stdout(), "{tour}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn two_player_game() -> combgame::Result<String> {
    let game = combgame::from_fn(|&s: &u32| if s >= 49 { vec![] } else { vec![s + 1, s * 2] });
    let solution = combgame::solve(&game, 1..49)?;
    let lost = (1..49).filter(|s| solution.verdict(s).is_some_and(Verdict::is_loss));
    Ok(format!(
        "combgame: add one stone or double the heap; whoever reaches 49 wins.\n\
         The losing positions are {}.",
        lost.map(|s| s.to_string()).collect::<Vec<_>>().join(", ")
    ))
}

fn roulette() -> mathgames::boldplay::Result<String> {
    let game = RedAndBlack::new("18/38".parse()?, 100)?;
    let bold = game.play(Strategy::bold(), 20)?.win_probability()?;
    let timid = game.play(Strategy::timid(), 20)?.win_probability()?;
    Ok(format!(
        "boldplay: from 20 chips to 100, on red at an American wheel.\n\
         Bold play wins with probability {bold} = {bold:.6}, and timid play with {timid:.6}."
    ))
}

fn life() -> mathgames::lifecore::Result<String> {
    let gun = Classic::GosperGun.pattern();
    let cells = gun.after("1e50".parse::<Generations>()?)?.population();
    Ok(format!(
        "lifecore: Gosper's glider gun.\n{}\nAfter 10^50 generations it has {cells} cells.",
        gun.picture()
    ))
}
