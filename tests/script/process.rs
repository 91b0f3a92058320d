//! `--script`, in a process of its own: this binary again, running only the first test.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};

use crate::rig::stage;

const ARGUMENTS: &str = "SCRIPT_ARGUMENTS";

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    runner: Runner,
}

#[test]
fn a_script_that_is_missing_fails_the_run() {
    let run = |flags: &str| {
        Args::parse_from(format!("test {flags}").split(' '))
            .runner
            .run(stage().autoplay(repaint::script::pilot))
    };
    match std::env::var(ARGUMENTS) {
        Ok(flags) => std::process::exit((run(&flags) != ExitCode::SUCCESS).into()),
        Err(_) => assert_eq!(
            run("--headless --ticks 1 --script none.js"),
            ExitCode::FAILURE
        ),
    }
}

fn game(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([
        "--exact",
        "process::a_script_that_is_missing_fails_the_run",
        "--nocapture",
        "-q",
    ]);
    command.env(ARGUMENTS, flags).current_dir(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn version(name: &str) -> String {
    format!(
        r#"print("{name}");
           on("tick", () => {{ spawn({{ name: "{name}", x: Math.random() }}); if (game.tick % 40 == 0) game.restart(); }});
           on("end", () => print("bye"));"#
    )
}

#[test]
fn an_edit_reaches_the_game_and_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("rules.js"));
    fs::write(&file, version("first")).unwrap();
    let flags = "--display none --mute --ticks 150 --script rules.js --record run.replay";
    let mut child = game(folder, flags).spawn().unwrap();
    let mut lines = Vec::new();
    for line in BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
    {
        if line == "first" && !lines.contains(&line) {
            fs::write(&file, version("second")).unwrap();
        }
        lines.push(line);
    }
    assert!(child.wait().unwrap().success());
    assert!(
        lines.contains(&"second".into()) && lines[lines.len() - 2] == "bye",
        "{lines:?}"
    );

    fs::remove_file(file).unwrap();
    let replayed = game(folder, "--headless --replay run.replay")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&replayed.stderr), "");
    let again = String::from_utf8(replayed.stdout).unwrap();
    let from_second =
        |lines: Vec<&str>| lines.join("\n").split_once("second").unwrap().1.to_owned();
    assert_eq!(
        from_second(again.lines().collect()),
        from_second(lines.iter().map(String::as_str).collect())
    );
}

#[test]
fn a_failure_is_reported_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("loop.js"),
        "print('hello');\nwhile (true) {}",
    )
    .unwrap();
    let output = game(folder.path(), "--headless --ticks 9 --script loop.js")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("loop.js:2: it ran for too long"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("hello\n{\"ticks\": 9,"));
    assert!(output.status.success());
}

/// Whether it succeeded, and its standard output and error.
fn ended(folder: &Path, flags: &str) -> (bool, String, String) {
    let output = game(folder, &format!("--headless {flags}"))
        .output()
        .unwrap();
    let [said, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.success(), said, errors)
}

#[test]
fn a_flag_either_has_its_effect_or_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.js"), "print('hello')").unwrap();
    assert!(ended(folder, "--ticks 3 --record a.replay --save a.save").0);
    for (flags, ignored) in [
        ("--replay a.replay --seed 1", "--seed"),
        ("--replay a.replay --script a.js", "--script"),
        ("--replay a.replay --autoplay", "--autoplay"),
        ("--load a.save --ticks 1 --seed 1", "--seed"),
    ] {
        let (succeeded, _, errors) = ended(folder, flags);
        let warning = format!("warning: {ignored} is ignored: ");
        assert!(
            succeeded && errors.starts_with(&warning),
            "{flags}: {errors}"
        );
    }
    let (_, said, errors) = ended(folder, "--load a.save --ticks 1 --script a.js --autoplay");
    assert!(
        said.contains("hello\n") && errors.is_empty(),
        "{said}{errors}"
    );
}

#[test]
fn a_run_that_may_never_end_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let source = "on('tick', () => game.time > 61 && game.win())";
    fs::write(folder.path().join("a.js"), source).unwrap();
    let errors = |more: &str| ended(folder.path(), &format!("--script a.js{more}")).2;
    assert_eq!(errors("").matches("add --ticks N or --autoplay").count(), 1);
    assert_eq!(errors(" --autoplay") + &errors(" --ticks 3700"), "");
}

#[test]
fn a_file_that_would_be_lost_is_refused_before_the_game_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.js"), "print('hello')").unwrap();
    for (flags, fault) in [
        ("--save a.js", "--script and --save name the same file"),
        ("--save none/a.save", "there is no folder none"),
    ] {
        let (succeeded, said, errors) =
            ended(folder.path(), &format!("--ticks 1 --script a.js {flags}"));
        assert!(
            !succeeded && !said.contains("hello") && errors.contains(fault),
            "{errors}"
        );
    }
}
