//! The games of the `classics` example against their known counts.

#[path = "../../examples/classics/chomp.rs"]
mod chomp;
#[path = "../../examples/classics/connect_four.rs"]
mod connect_four;
#[path = "../../examples/classics/l_game.rs"]
mod l_game;
#[path = "../../examples/classics/square.rs"]
mod square;
#[path = "../../examples/classics/tic_tac_toe.rs"]
mod tic_tac_toe;

use combgame::{Game, Outcome, Result, Solution, Verdict, solve};
use tic_tac_toe::{Board, TicTacToe};

fn won_lost_drawn<G: Game>(solution: &Solution<G>) -> [usize; 3] {
    let count =
        |outcome| solution.iter().filter(|(_, verdict)| verdict.outcome() == outcome).count();
    [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count)
}

fn tic_tac_toe(misere: bool, symmetry: bool) -> Result<Solution<TicTacToe>> {
    solve(TicTacToe { misere, symmetry }, [Board::default()])
}

#[test]
fn tic_tac_toe_has_its_known_counts() -> Result<()> {
    assert_eq!(won_lost_drawn(&tic_tac_toe(false, false)?), [2836, 1574, 1068]);
    assert_eq!(won_lost_drawn(&tic_tac_toe(false, true)?), [390, 224, 151]);
    assert_eq!(won_lost_drawn(&tic_tac_toe(true, false)?), [3054, 1444, 980]);
    let all_games = tic_tac_toe(false, false)?.game_tree(&Board::default(), 9)?;
    assert_eq!(all_games.nodes().filter(|node| node.is_over()).count(), 255_168);
    Ok(())
}

#[test]
fn best_moves_keep_their_order_and_orientation_under_symmetry() -> Result<()> {
    let (plain, folded) = (tic_tac_toe(false, false)?, tic_tac_toe(false, true)?);
    let openings = folded.best_moves(&Board::default())?;
    assert!(openings.iter().map(|choice| *choice.label()).eq(0..9));
    for (board, _) in &plain {
        assert_eq!(folded.moves(board)?, plain.moves(board)?);
    }
    Ok(())
}

#[test]
fn connect_four_on_four_by_four_is_a_draw() -> Result<()> {
    let solution = solve(connect_four::ConnectFour::new(4, 4).unwrap(), [Default::default()])?;
    assert_eq!(won_lost_drawn(&solution), [38_675, 32_234, 90_120]);
    assert_eq!(solution.verdict(&Default::default()), Some(Verdict::Draw));
    Ok(())
}

#[test]
fn chomp_on_eight_by_ten_has_two_winning_bites() -> Result<()> {
    let bar = chomp::Bar::new(8, 10).unwrap();
    let solution = solve(chomp::Chomp, [bar])?;
    assert_eq!(solution.verdict(&bar), Some(Verdict::Win { plies: 45 }));
    let bites = solution.moves(&bar)?;
    let winning: Vec<_> =
        bites.iter().filter(|bite| bite.verdict().is_win()).map(|bite| *bite.label()).collect();
    assert_eq!(winning, [(4, 9), (5, 6)]);
    Ok(())
}

#[test]
fn the_l_game_is_mostly_drawn() -> Result<()> {
    let game = l_game::LGame::new(true);
    assert_eq!(won_lost_drawn(&solve(&game, game.arrangements())?), [1006, 29, 1261]);
    Ok(())
}
