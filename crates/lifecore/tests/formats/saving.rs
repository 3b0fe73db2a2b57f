//! Files on the disk.

use std::fs;
use std::path::Path;

use lifecore::{Format, Pattern};

use crate::support::{assert_refused, parse, quirk};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_ending_picks_the_format() {
    let (folder, glider) = (tempfile::tempdir().unwrap(), parse("bo$2bo$3o!"));
    for (name, start) in [
        ("a.rle", &b"x = 3"[..]),
        ("a.MC", b"[M2]"),
        ("a.lif", b"#Life 1.05"),
        ("a_106.lif", b"#Life 1.06"),
        ("a.cells", b".O"),
        ("a.b.rle.gz", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        glider.save(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(Pattern::open(&path).unwrap(), glider);
    }
    assert_refused(glider.save(folder.path().join("a.gz")), "a.gz: expected the ending");
    glider.save_as(folder.path().join("a.gz"), Format::Life106).unwrap();
    assert_eq!(names(folder.path()).len(), 7);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    fs::write(&path, "3o!").unwrap();
    assert!(quirk("huge-population.mc").save(&path).unwrap_err().is_limit());
    assert!(parse("o!").save(path.join("below.rle")).unwrap_err().io_error().is_some());

    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(parse("o!").save(&path).unwrap_err().io_error().is_some());
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), names(folder.path())),
        ("3o!".into(), vec!["kept.rle".into()])
    );
}

/// The old file is replaced and never written to, so no reader can see a part of the new one.
#[cfg(unix)]
#[test]
fn saving_replaces_the_file_behind_a_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [real, link, witness] =
        ["real.rle", "link.rle", "witness"].map(|name| folder.path().join(name));
    fs::write(&real, "3o!").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(&real, &witness).unwrap();
    symlink(&real, &link).unwrap();

    parse("o!").save(&link).unwrap();
    assert!(link.is_symlink() && Pattern::open(&real).unwrap() == parse("o!"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_to_string(&witness).unwrap(), "3o!");
}
