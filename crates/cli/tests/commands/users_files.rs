//! Nothing that a program or a later run does may lose or leak a user's file.

use std::fs;

use crate::support::{Sandbox, student};

const COURSE: &str = "sizes = [12]\nthreads = [1]\n[points.speedup]\ngenerations = 2\n";

/// A class of one, whose program is the right one.
fn class(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_student();
    let program = format!("student{}", std::env::consts::EXE_SUFFIX);
    let folder = sandbox.path("class").join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::hard_link(sandbox.path(&program), folder.join(&program)).unwrap();
    sandbox.write("course.toml", format!("run = '{}'\n{COURSE}", student("none")));
    sandbox
}

#[test]
fn an_edited_gradebook_is_kept_and_a_name_stays_text_in_it() {
    let sandbox = class("ana;=1+1;");
    sandbox.run("grade class --profile course.toml").exits(0);
    let written = sandbox.read("grades/gradebook.csv");
    assert!(written.contains("ana;'=1+1;"), "{written}");

    let again = sandbox.run("grade class --profile course.toml").exits(0);
    assert!(!again.stderr.contains("edited"), "{}", again.stderr);

    let edited = written.replace(",100,100,", ",90,100,");
    assert_ne!(edited, written);
    sandbox.write("grades/gradebook.csv", &edited);
    sandbox.run("grade class --profile course.toml").exits(0).says("gradebook.edited.csv");
    assert_eq!(sandbox.read("grades/gradebook.edited.csv"), edited);
    assert_eq!(sandbox.read("grades/gradebook.csv"), written);
}

#[test]
fn an_edited_page_or_sheet_of_a_sweep_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run("bench-table --sizes 16 --generations 2 --threads 1 --samples 1").exits(0);
    for (name, copy) in [("table.md", "table.edited.md"), ("table.csv", "table.edited.csv")] {
        let edited = sandbox.read(&format!("results/{name}")) + "my note\n";
        sandbox.write(&format!("results/{name}"), &edited);
        sandbox.run("report results").exits(0).says(copy);
        assert_eq!(sandbox.read(&format!("results/{copy}")), edited);
    }
    sandbox.run("report results --hand-in results/table.csv").exits(1).says("choose another");
}

#[test]
fn a_sweep_is_not_resumed_with_another_program() {
    let (sandbox, name) = (Sandbox::new(), format!("student{}", std::env::consts::EXE_SUFFIX));
    // The usual one is a link to a program that other tests are running, which Windows will not remove.
    let program = sandbox.path(&name);
    fs::copy(Sandbox::with_student().path(&name), &program).unwrap();
    let plan = "--sizes 16 --generations 2 --threads 1 --samples 2";
    sandbox.run(&format!("bench-table {plan} --contestant 'mine={}'", student("none"))).exits(0);
    let unfinished: String =
        sandbox.read("results/samples.csv").split_inclusive('\n').take(3).collect();
    sandbox.write("results/samples.csv", &unfinished);

    let (original, rights) =
        (fs::read(&program).unwrap(), program.metadata().unwrap().permissions());
    fs::remove_file(&program).unwrap();
    fs::write(&program, [&original[..], b"rebuilt"].concat()).unwrap();
    fs::set_permissions(&program, rights).unwrap();

    sandbox.run("bench-table --resume").exits(1).says("the program mine has changed");
    assert_eq!(sandbox.read("results/samples.csv"), unfinished);
}

#[cfg(unix)]
mod on_unix {
    use super::*;
    use crate::support::{Running, documented_prefix, fixture, wait_until};

    /// The program runs `mischief` in its folder, and then answers rightly.
    fn grade_after(sandbox: &Sandbox, mischief: &str, more_keys: &str) -> String {
        let run = format!("sh -c '{mischief}; {}'", student("none"));
        sandbox.write("course.toml", format!("run = '''{run} '''\n{more_keys}\n{COURSE}"));
        sandbox.run("grade class --profile course.toml").exits(0);
        sandbox.csv("grades/gradebook.csv")[0]["status"].clone()
    }

    #[test]
    fn links_and_pipes_in_a_runs_folder_lead_lifebench_nowhere() {
        let sandbox = class("ana");
        sandbox.write("private", "the teacher's");
        let private = sandbox.path("private");
        let names = "for name in room launch.json owner.lock ../launch.json; do";
        let links = format!("{names} ln -s \"{}\" ../../../$name; done", private.display());
        assert_eq!(grade_after(&sandbox, &links, ""), "pass");
        assert_eq!(sandbox.read("private"), "the teacher's");
        assert_eq!(
            grade_after(&sandbox, &format!("{names} mkfifo ../../../$name; done"), ""),
            "pass"
        );
    }

    #[test]
    fn an_answer_is_not_read_through_a_link_that_leads_out() {
        let sandbox = class("ana");
        fs::create_dir(sandbox.path("private")).unwrap();
        sandbox.write("private/x", "the exam's questions");
        let run = format!("sh -c 'rm -rf d; ln -s \"{}\" d'", sandbox.path("private").display());
        sandbox.write("course.toml", format!("run = '''{run} '''\n{COURSE}[output]\nfile = 'd/x'"));
        sandbox.run("grade class --profile course.toml").exits(0);
        assert!(sandbox.csv("grades/gradebook.csv")[0]["reason"].contains("no output file"));
        for (name, content) in sandbox.files("grades/ana") {
            assert!(!String::from_utf8_lossy(&content).contains("questions"), "{name}");
        }
    }

    #[test]
    fn a_build_cannot_put_a_link_in_the_place_of_its_folder() {
        let sandbox = class("ana");
        let build = format!(
            "build = 'cd .. && mv work gone && ln -s \"{}\" work'",
            sandbox.path("class/ana").display()
        );
        assert_eq!(grade_after(&sandbox, "true", &build), "build-failed");
    }

    #[test]
    fn the_links_that_a_build_makes_count_as_their_copies() {
        let build =
            "build = 'head -c 4000000 /dev/zero > big; for n in $(seq 399); do ln -s big $n; done'";
        let sandbox = class("ana");
        let keys = format!("{build}\nlimits = {{ output_mib = 16 }}");
        assert_eq!(grade_after(&sandbox, "true", &keys), "build-failed");
        assert!(sandbox.csv("grades/gradebook.csv")[0]["reason"].contains("limit of 16 MiB"));
    }

    #[test]
    fn the_next_run_removes_the_folders_of_one_that_was_killed() {
        let sandbox = class("ana");
        fs::create_dir(sandbox.path("temporary")).unwrap();
        let count = || fs::read_dir(sandbox.path("temporary")).unwrap().count();
        let grade = || {
            let mut command = sandbox.command("grade class --profile course.toml");
            command.env("TMPDIR", sandbox.path("temporary")).env("LIFE_LOCK", sandbox.path("lock"));
            Running::new(&mut command)
        };
        sandbox.write("course.toml", format!("run = '{}'\n{COURSE}", student("hangs")));
        let killed = grade();
        wait_until(|| fs::read(sandbox.path("lock")).is_ok_and(|text| !text.is_empty()));
        drop(killed);
        wait_until(|| fs::File::open(sandbox.path("lock")).unwrap().try_lock().is_ok());
        assert_ne!(count(), 0);

        sandbox.write("course.toml", format!("run = '{}'\n{COURSE}", student("none")));
        grade().finish().exits(0);
        assert_eq!(count(), 0);
    }

    #[test]
    #[ignore = "needs Linux, a C compiler and bubblewrap"]
    fn shared_memory_counts_towards_the_limit() {
        let sandbox = class("ana");
        fs::copy(fixture("programs/maps_shared.c"), sandbox.path("class/ana/shared.c")).unwrap();
        let keys = "build = 'cc -o shared shared.c'\nlimits = { memory_mib = 128 }";
        // A container's own /dev/shm may be smaller than the limit.
        let sandboxed = documented_prefix();
        for (prefix, program) in
            [("", "./shared"), (&sandboxed, "./shared"), (&sandboxed, "./shared /named")]
        {
            assert_eq!(grade_after(&sandbox, program, &format!("{prefix}\n{keys}")), "error");
            let reason = &sandbox.csv("grades/gradebook.csv")[0]["reason"];
            assert!(reason.contains("128 MiB of memory"), "{program}: {reason}");
        }
    }

    #[test]
    #[ignore = "needs Linux, a C compiler and bubblewrap"]
    fn the_documented_sandbox_hides_the_teachers_variables_files_and_terminal() {
        let prefix = documented_prefix();
        let sandbox = class("ana");
        let demands = [
            "test -z \"$SECRET\"",
            "test \"$OWN\" = set",
            "test \"$OMP_NUM_THREADS\" = 1",
            &format!("test ! -e \"{}\"", sandbox.path("course.toml").display()),
            // A session that began outside has no number inside.
            "test \"$(cut -d\\  -f6 /proc/self/stat)\" != 0",
            "touch /tmp/file",
            "! touch /file",
        ];
        let run = format!("sh -c '{} && {}'", demands.join(" && "), student("none"));
        let keys = "build = 'test -z \"$SECRET\"'\nenv = { OWN = 'set' }";
        sandbox.write("course.toml", format!("{prefix}\nrun = '''{run} '''\n{keys}\n{COURSE}"));
        let mut grade = sandbox.command("grade class --profile course.toml");
        Running::new(grade.env("SECRET", "token")).finish().exits(0).says("ana: pass");
    }
}
