//! The papers match their data, and a page that does not is caught.

use papers::{Axis, Page, Panel, STUDIES, Time, Times};
use tempfile::TempDir;

#[test]
fn every_paper_is_current() {
    let mut faults = vec![];
    for study in STUDIES {
        let page = study.run(Times::Keep).unwrap();
        let stale = page.stale().into_iter().map(|file| format!("{file} is stale"));
        faults.extend(stale.chain(page.faults()).map(|fault| format!("{}: {fault}", study.folder)));
    }
    assert!(faults.is_empty(), "{}\nRun `cargo run --bin papers -- --keep-times`.", faults.join("\n"));
}

#[test]
fn the_index_lists_every_paper() {
    for study in STUDIES {
        assert!(include_str!("../README.md").contains(&format!("({}/README.md)", study.folder)));
    }
}

fn page(text: &str, times: Times) -> (Page, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("README.md"), text).unwrap();
    (Page::open(folder.path(), times).unwrap(), folder)
}

fn saved(page: &Page, folder: &TempDir) -> String {
    page.save().unwrap();
    assert!(page.stale().is_empty());
    std::fs::read_to_string(folder.path().join("README.md")).unwrap()
}

fn line(end: f64) -> [Panel; 1] {
    let axis = Axis::linear("x", 0.0, 1.0);
    [Panel::lines("A line", axis.clone(), axis, [("pga", vec![(0.0, 0.0), (1.0, end)])])]
}

#[test]
fn a_changed_number_or_figure_is_stale_until_it_is_saved() {
    let (mut page, folder) = page("A <!--n-->1<!--/--> and <!--n-->2<!--/-->. ![](a.svg)", Times::Keep);
    page.value("n", 2);
    page.figure("a", &line(1.0)).unwrap();
    assert_eq!(page.stale(), ["README.md", "a.svg"]);
    assert_eq!(saved(&page, &folder), "A <!--n-->2<!--/--> and <!--n-->2<!--/-->. ![](a.svg)");
    page.figure("a", &line(0.9)).unwrap();
    assert_eq!((page.stale(), page.faults()), (vec!["a.svg"], vec![]));
}

#[test]
fn prose_that_disagrees_with_its_study_is_a_fault() {
    let text = "It wins <!--open--> by <!--old-->1<!--/-->.";
    let (mut page, folder) = page(text, Times::Keep);
    page.claim("It wins", true);
    page.claim("It wins", false);
    page.claim("It loses", true);
    page.value("open", 1);
    page.value("new", 1);
    page.figure("a", &line(1.0)).unwrap();
    let faults = [
        "the data does not support \"It wins\"",
        "the page does not say \"It loses\"",
        "the slot <!--open--> has no <!--/-->",
        "the page has no slot <!--new-->",
        "the page does not show a.svg",
        "nothing fills <!--old-->",
    ];
    assert_eq!(page.faults(), faults);
    assert_eq!(saved(&page, &folder), text);
}

#[test]
fn a_point_beyond_the_axes_is_refused() {
    for end in [1.1, f64::NAN] {
        assert!(page("![](a.svg)", Times::Keep).0.figure("a", &line(end)).is_err());
    }
}

#[test]
fn times_are_rewritten_only_when_they_are_measured() {
    for (times, expected) in [(Times::Keep, "<!--ns-->1<"), (Times::Measure, "<!--ns-->2<")] {
        let (mut page, folder) = page("On <!--machine-->mine<!--/-->: <!--ns-->1<!--/-->", times);
        let measure = |page: &mut Page, _| {
            page.value("ns", 2);
            Ok(())
        };
        page.timed(measure).unwrap();
        assert!(saved(&page, &folder).contains(expected) && page.faults().is_empty());
    }
}

#[test]
fn differences_within_the_spread_are_ties() {
    let [a, b, c] = [1.0, 1.08, 1.16].map(|best| Time { best, spread: 0.1 });
    assert_eq!(Time::ranking([("c", c), ("a", a), ("b", b)]), "`a` = `b` < `c`");
    assert_eq!([a.against(b), a.against(c), c.against(a)], ["tie", "16.0% faster", "13.8% slower"]);
}

#[test]
fn studies_3_to_5_run_on_a_take_that_the_user_names() {
    let mut figure = motorcade::builtin::figure();
    figure.clips.truncate(1);
    let pages =
        Vec::from_iter(STUDIES.iter().filter_map(|study| study.run_on(&[figure.clone()], "ours").unwrap()));
    assert_eq!(pages.len(), 3);
    for page in pages {
        assert!(
            page.slot("takes").unwrap().contains("| walk |")
                && page.slot("takes-verdict").unwrap().contains(" of 1.")
        );
    }
}
