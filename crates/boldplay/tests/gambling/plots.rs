//! Pictures.

use boldplay::{BoldPlay, Plot, Quantity, Result, Strategy};

use crate::{game, parse};

#[test]
fn text_stays_text() -> Result<()> {
    let plot = Plot::comparison(
        &game("0.4", 8),
        Quantity::WinProbability,
        [("<script>&\u{0}", Strategy::bold())],
    )?;
    let svg = plot.with_title("</svg>").to_svg();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains('\u{0}'));
    assert_eq!(svg.matches("</svg>").count(), 1);
    Ok(())
}

#[test]
fn every_plot_is_a_small_whole_document_at_the_extremes() -> Result<()> {
    let mut plots = vec![Plot::win_probability(&[])];
    for p in ["0", "1e-200", "0.4", "1/2", "1"] {
        plots.push(Plot::win_probability(&[BoldPlay::new(parse(p))]));
        plots.push(Plot::expected_rounds(&BoldPlay::new(parse(p))));
        for target in [1, 2, u64::MAX] {
            plots.push(Plot::stakes(&game(p, target).optimal()?)?);
            plots.push(Plot::comparison(
                &game(p, target),
                Quantity::ExpectedRounds,
                [("timid", Strategy::timid())],
            )?);
        }
    }
    for plot in plots {
        let svg = plot.to_svg();
        assert!(
            svg.starts_with("<svg width=\"880\" height=\"520\"")
                && svg.trim_end().ends_with("</svg>"),
            "{plot:?}"
        );
        assert!(svg.len() < 500_000 && !svg.contains("NaN"), "{plot:?}");
    }
    Ok(())
}
