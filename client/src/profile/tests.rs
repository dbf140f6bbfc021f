use std::fs;

use ironwake_shared::Seat;
use ironwake_shared::protocol::archive::{Answer, Query};
use ironwake_tui::connect::ConnectRequest;
use tempfile::TempDir;

use super::*;
use crate::replays::ReplayStore;

const OLD: Fingerprint = Fingerprint([1; 32]);
const NEW: Fingerprint = Fingerprint([2; 32]);

fn open(home: &TempDir, name: &str) -> Result<Profile, ProfileError> {
    Profile::open_in(home.path(), name.parse().unwrap(), false)
}

fn newcomer() -> (TempDir, Profile) {
    let home = TempDir::new().unwrap();
    let profile = open(&home, "ada").unwrap();
    (home, profile)
}

#[test]
fn a_second_instance_is_another_player_and_the_first_comes_back_as_itself() {
    let (home, first) = newcomer();
    let second = open(&home, "ada").unwrap();
    assert_eq!(&*second.name(), "ada2");
    let secret = first.secret(OLD).unwrap();
    assert_ne!(second.secret(OLD).unwrap(), secret);
    assert_ne!(first.secret(NEW).unwrap(), secret);
    first.rename(Name::nearest("Lovelace")).unwrap();
    drop(first);
    let again = open(&home, "ADA").unwrap();
    assert_eq!((again.secret(OLD).unwrap(), &*again.name()), (secret, "Lovelace"));
}

#[test]
fn a_changed_key_is_accepted_only_with_its_pin() {
    let (home, profile) = newcomer();
    let server: AddressList = "[::1]:9".parse().unwrap();
    let changed =
        |key: Fingerprint| LinkError::KeyChanged { server: server.clone(), pin: key.pin() };
    assert_eq!(profile.trust(&server, None, OLD), Ok(()));
    assert_eq!(profile.trust(&server, None, NEW), Err(changed(NEW)));
    let wrong = LinkError::WrongPin(server.clone());
    assert_eq!(profile.trust(&server, Some(NEW.pin()), OLD), Err(wrong));
    assert_eq!(profile.trust(&server, Some(NEW.pin()), NEW), Ok(()));
    drop(profile);
    assert_eq!(open(&home, "ada").unwrap().trust(&server, None, OLD), Err(changed(OLD)));
}

#[test]
fn neither_another_address_in_a_list_nor_a_nearby_host_replaces_a_key() {
    let (_home, profile) = newcomer();
    let trust = |list: &str, key| profile.trust(&list.parse().unwrap(), None, key).is_ok();
    assert!(trust("a,b", OLD));
    profile.add_unconfirmed(&"a,b".parse().unwrap(), NEW).unwrap();
    for list in ["a,b", "b", "c,a"] {
        assert!(!trust(list, NEW) && trust(list, OLD), "{list}");
    }
    assert!(trust("d", NEW));
    assert_eq!(profile.unconfirmed_pin(&"d".parse().unwrap()), Some(NEW.pin()));
}

#[test]
fn notes_outlast_the_program() {
    let (home, profile) = newcomer();
    let server = |number: usize| format!("sea{number}.example").parse::<Address>().unwrap();
    (0..20).chain([17]).for_each(|number| profile.add_recent(&server(number), OLD).unwrap());
    let bookmark = bookmark("game", "K7Q2MX", SavedServer::Remote(server(1).into()));
    let game = bookmark.game.clone();
    profile.add_bookmark(bookmark.clone()).unwrap();
    profile.set_seed(&game, Some(u64::MAX)).unwrap();
    profile.set_hosting_port(9000).unwrap();
    drop(profile);
    let profile = open(&home, "ada").unwrap();
    assert_eq!(profile.recent(), [17, 19, 18, 16, 15, 14, 13, 12].map(server));
    assert_eq!(profile.bookmarks(), [bookmark]);
    assert_eq!((profile.seed(&game), profile.hosting_port()), (Some(u64::MAX), Some(9000)));
}

#[test]
fn a_server_with_new_addresses_is_known_by_its_key() {
    let (_home, profile) = newcomer();
    let [before, after, other] = [("a", OLD), ("a,b", OLD), ("a,c", NEW)].map(|(list, key)| {
        profile.trust(&list.parse().unwrap(), Some(key.pin()), key).unwrap();
        let bookmark = bookmark("game", "K7Q2MX", SavedServer::Remote(list.parse().unwrap()));
        profile.add_bookmark(bookmark.clone()).map(|()| bookmark).unwrap()
    });
    assert_eq!(profile.bookmarks(), [other.clone(), after]);
    profile.forget_on(&before.server, |_| true).unwrap();
    assert_eq!(profile.bookmarks(), [other]);
}

fn bookmark(game: &str, code: &str, server: SavedServer) -> Bookmark {
    Bookmark { game: game.into(), code: code.parse().unwrap(), server, kind: Default::default() }
}

fn remote() -> SavedServer {
    SavedServer::Remote("sea.example".parse().unwrap())
}

#[test]
fn online_rooms_never_crowd_out_an_offline_match() {
    let (_home, profile) = newcomer();
    for (game, code) in [("one", "AAAAAA"), ("other", "BBBBBB"), ("one", "CCCCCC")] {
        profile.add_bookmark(bookmark(game, code, SavedServer::Offline)).unwrap();
    }
    for letter in "DEFGHJKMNPN".chars() {
        profile.add_bookmark(bookmark("one", &letter.to_string().repeat(6), remote())).unwrap();
    }
    let initials = profile.bookmarks().into_iter().map(|it| it.code.to_string().remove(0));
    assert_eq!(String::from_iter(initials), "NPMKJHGFCB");
}

#[test]
fn each_terminal_gets_its_own_player_back() {
    let home = TempDir::new().unwrap();
    let start = |startup: &Startup, shell, argument: &str| {
        let start = Start { shell: Some(shell), arguments: vec![argument.into()] };
        Profile::choose(home.path(), Name::nearest("ada"), false, startup, start).unwrap()
    };
    for profile in [start(&Startup::Menu, 1, "host"), start(&Startup::Menu, 2, "join")] {
        profile.add_bookmark(bookmark("game", "K7Q2MX", remote())).unwrap();
    }
    let [back, elsewhere] = ["sea.example", "other.example"]
        .map(|server| Startup::Connect(ConnectRequest::join(server.parse().unwrap())));
    assert_eq!(&*start(&Startup::Menu, 2, "").name(), "ada2");
    assert_eq!(&*start(&back, 3, "join").name(), "ada2");
    assert_eq!(&*start(&back, 1, "join").name(), "ada");
    assert_eq!(&*start(&elsewhere, 2, "join").name(), "ada");
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_left_intact() {
    let (home, profile) = newcomer();
    profile.secret(OLD).unwrap();
    let path = profile.directory().join(FILE);
    drop(profile);
    let whole = fs::read(&path).unwrap();
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let refusal = open(&home, "ada").err();
        assert_eq!(fs::read(&path).unwrap(), bytes);
        refusal
    };
    for length in 0..whole.len() - 1 {
        assert!(matches!(refusal(&whole[..length]), Some(ProfileError::Damaged(_))), "{length}");
    }
    assert!(matches!(refusal(b"version = 3\nfleet = 1"), Some(ProfileError::Newer(_))));
}

/// Its identities and its stores are tried in `tests/e2e/formats`.
#[test]
fn a_profile_of_version_1_remembers_everything() {
    let (home, place) = (TempDir::new().unwrap(), "profiles/sailor_80974e50");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    let (from, to) = (fixtures.join("profile/v1").join(place), home.path().join(place));
    fs::create_dir_all(to.join("replays")).unwrap();
    for file in [FILE, "replays/117847792579301-0.ironwake"] {
        fs::copy(from.join(file), to.join(file)).unwrap();
    }

    let profile = open(&home, "sailor").unwrap();
    let server: AddressList = "127.0.0.1:47733".parse().unwrap();
    assert_eq!(&*profile.name(), "Åsa");
    assert_eq!(profile.recent(), std::slice::from_ref(server.first()));
    assert_eq!(profile.unconfirmed_pin(&server), None);
    assert!(matches!(profile.trust(&server, None, NEW), Err(LinkError::KeyChanged { .. })));
    assert_eq!((profile.hosting_port(), profile.ssh_port()), (Some(47734), Some(47723)));
    assert_eq!(profile.seed(&"battleship".into()), Some(u64::MAX));
    assert_eq!(profile.bests().get("island", "classic, seep"), Some(12));
    let mutes = profile.mutes();
    assert_eq!((mutes.everyone, mutes.names()), (true, &["drake".into()][..]));
    let hosted = SavedServer::Hosted {
        ip: "127.0.0.1".parse().ok(),
        ssh: Some(ironwake_tui::profile::SavedListen { ip: "127.0.0.1".parse().ok() }),
        advertise: "sea.example".parse().ok(),
        internet: Default::default(),
    };
    let rooms = [
        ("EKAV2G", SavedServer::Offline),
        ("A2S7V4", hosted),
        ("12BJ7W", SavedServer::Remote(server)),
    ];
    let bookmarks = rooms.map(|(code, server)| bookmark("battleship", code, server));
    assert_eq!(profile.bookmarks(), bookmarks);
    assert_eq!(profile.data().start.arguments[..2], ["play", "battleship"]);

    let history = ReplayStore::of(&profile).answer(Query::History { before: None });
    let Answer::History { matches, .. } = history else { panic!("{history:?}") };
    let saved = Vec::from_iter(matches.iter().map(|it| (&*it.game, it.you, &*it.names[0])));
    assert_eq!(saved, [("mothership", Some(Seat(0)), "Åsa")]);
}

#[test]
fn no_name_leads_out_of_the_profiles() {
    let home = TempDir::new().unwrap();
    for name in ["../../x", "/", ".", "海賊王"] {
        let profile = open(&home, name).unwrap();
        assert_eq!(profile.directory().parent(), Some(&*home.path().join("profiles")));
    }
}

#[test]
fn an_unusable_home_is_explained() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("profiles"), "in the way").unwrap();
    assert!(open(&home, "ada").err().unwrap().to_string().contains("set IRONWAKE_HOME"));
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_secrets() {
    use std::os::unix::fs::PermissionsExt;

    let (_home, profile) = newcomer();
    profile.secret(OLD).unwrap();
    let mode = fs::metadata(profile.directory().join(FILE)).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn a_profile_of_version_2_has_its_confirmed_keys_and_its_ways_in() {
    let (home, place) = (TempDir::new().unwrap(), "profiles/sailor_80974e50");
    fs::create_dir_all(home.path().join(place)).unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    fs::copy(fixtures.join("profile/v2").join(FILE), home.path().join(place).join(FILE)).unwrap();
    let profile = open(&home, "sailor").unwrap();
    let pins =
        Vec::from_iter(profile.recent().into_iter().map(|it| profile.unconfirmed_pin(&it.into())));
    assert_eq!(pins, [Some(Fingerprint([1; 32]).pin()), None]);
    let [SavedServer::Remote(addresses), SavedServer::Hosted { internet, .. }] =
        &Vec::from_iter(profile.bookmarks().into_iter().map(|it| it.server))[..]
    else {
        panic!("{:?}", profile.bookmarks())
    };
    assert_eq!((addresses.iter().len(), profile.tunnel_port()), (2, Some(40001)));
    assert_eq!((internet.router, &internet.tunnel), (true, &"tunnel.invalid".parse().ok()));
}
