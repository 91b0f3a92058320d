use repaint::Vec2;
use repaint::display::Calibration;

#[test]
fn a_fit_undoes_a_swapped_mirrored_and_shrunken_panel() {
    let size = Vec2::new(800.0, 480.0);
    let reported = |aimed: Vec2| Vec2::new(40.0 + aimed.y * 1.5, 450.0 - aimed.x * 0.5);
    let targets = [[80.0, 48.0], [720.0, 48.0], [80.0, 432.0], [720.0, 432.0]].map(Vec2::from);
    let fitted =
        Calibration::fit([800, 480], &targets.map(|aimed| (reported(aimed), aimed))).unwrap();

    let elsewhere = Vec2::new(123.0, 321.0);
    assert!((fitted.apply(reported(elsewhere) / size) * size).distance(elsewhere) < 0.01);
    assert_eq!(fitted.to_string().parse(), Ok(fitted));
}

#[test]
fn points_in_a_line_fit_nothing() {
    let samples = [10.0, 200.0, 400.0].map(|at| (Vec2::splat(at), Vec2::splat(at)));
    assert_eq!(Calibration::fit([800, 480], &samples), None);
    assert_eq!(Calibration::fit([800, 480], &[]), None);
}

#[test]
fn text_is_six_or_nine_usable_numbers() {
    for good in [
        "0 -1 1 1 0 0",
        " 0, -1, 1,\t1, 0, 0\r\n",
        "0 -1 1 1 0 0 0 0 1",
    ] {
        assert_eq!(
            good.parse(),
            Ok(Calibration([0.0, -1.0, 1.0, 1.0, 0.0, 0.0]))
        );
    }
    for bad in [
        "",
        "1 0 0 0 1",
        "1 0 0 0 1 0 0",
        "1 0 0 0 one 0",
        "1 0 nan 0 1 0",
        "0 0 0 0 0 0",
    ] {
        assert!(
            bad.parse::<Calibration>()
                .unwrap_err()
                .to_string()
                .contains("six numbers")
        );
    }
}
