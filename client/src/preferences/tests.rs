use std::fs;

use tempfile::{TempDir, tempdir};

use super::*;

fn home_with(text: &[u8]) -> (TempDir, PreferencesFile) {
    let home = tempdir().unwrap();
    let file = PreferencesFile::within(Some(home.path()));
    fs::write(file.path().unwrap(), text).unwrap();
    (home, file)
}

fn dark() -> Preferences {
    Preferences { theme: ThemeChoice::Dark, ..Preferences::default() }
}

#[test]
fn every_choice_survives_a_restart() {
    let home = tempdir().unwrap();
    let open = || PreferencesFile::within(Some(&home.path().join("new")));
    let mut file = open();
    let mut preferences = file.load().unwrap();
    assert_eq!(preferences, Preferences::default());
    for (theme, switch) in ThemeChoice::ALL.into_iter().zip(SWITCHES.iter().cycle()) {
        preferences.theme = theme;
        switch.flip(&mut preferences);
        file.save(preferences.clone()).unwrap();
        assert_eq!(open().load().unwrap(), preferences);
    }
}

#[test]
fn saving_keeps_comments_and_what_was_edited_meanwhile() {
    let (_home, mut file) = home_with(b"");
    file.load().unwrap();
    let path = file.path().unwrap().to_owned();
    fs::write(&path, "\u{feff}# café\r\ntheme='Color-Blind' # mine\r\nbell = false").unwrap();
    file.save(Preferences { mouse: false, ..dark() }).unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert!(text.starts_with("# café\ntheme=\"dark\" # mine\nbell = false\n"), "{text}");
    assert_eq!(file.load().unwrap(), Preferences { mouse: false, bell: false, ..dark() });
}

#[test]
fn a_faulty_or_newer_file_is_explained_and_left_intact() {
    for (text, part) in [
        ("bell = true\ntheme = 'neon'", "line 2: the theme must be one of auto, dark"),
        ("\n\nbel = false", "line 3: unknown field `bel`"),
        ("bell = 'no'", "line 1: invalid type"),
        ("music = true\nversion = 2", "line 2: these settings need a newer Ironwake"),
        (&"#".repeat(2 << 20), "too large"),
    ] {
        let (_home, mut file) = home_with(text.as_bytes());
        for error in [file.load().unwrap_err(), file.save(dark()).unwrap_err()] {
            assert!(error.to_string().contains(part), "{error}");
        }
        assert_eq!(fs::read_to_string(file.path().unwrap()).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked_and_a_read_only_one_unchanged() {
    let (home, mut kept) = home_with(b"");
    let elsewhere = tempdir().unwrap();
    let mut linked = PreferencesFile::within(Some(elsewhere.path()));
    let path = home.path().join("settings.toml");
    std::os::unix::fs::symlink(&path, linked.path().unwrap()).unwrap();
    linked.save(dark()).unwrap();
    assert_eq!(kept.load().unwrap(), dark());

    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(linked.save(Preferences::default()).is_err());
    assert_eq!(kept.load().unwrap(), dark());
}

#[test]
fn the_keys_for_hosting_are_read_and_a_broken_file_announces_nothing() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/settings/v2");
    let read = PreferencesFile::within(Some(&fixture)).load().unwrap();
    let internet = read.internet();
    assert_eq!((read.nearby, internet.router), (false, true));
    assert_eq!(internet.tunnel, "tunnel.invalid:7000".parse().ok());
    assert!(home_with(b"").1.load_or_quiet().nearby);
    assert!(!home_with(b"nearby = flase").1.load_or_quiet().nearby);
}

#[test]
fn the_variable_switches_nearby_games_off_and_stays_out_of_the_file() {
    let (home, file) = home_with(b"nearby = true");
    let mut file = PreferencesFile { is_nearby_off: true, ..file };
    let loaded = file.load().unwrap();
    assert!(!loaded.nearby && !file.load_or_quiet().nearby);
    file.save(Preferences { theme: ThemeChoice::Dark, ..loaded }).unwrap();
    assert_eq!(PreferencesFile::within(Some(home.path())).load().unwrap(), dark());
}
