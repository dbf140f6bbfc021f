use ironwake_shared::protocol::{Code, Name};
use tempfile::TempDir;

use super::*;
use crate::server_connection::ServerConnection;

fn action(line: &str) -> Result<Action> {
    read(["ironwake"].into_iter().chain(line.split_whitespace()))
}

fn request(line: &str) -> ConnectRequest {
    match action(line).unwrap() {
        Action::Play(PlayOptions { startup: Startup::Connect(request), .. }) => request,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_invite_may_be_split_over_arguments() {
    let whole = request("join sea.example:9000/K7Q2MX/0123456789ABCDEF");
    assert_eq!(request("join Invite: sea.example:9000 / k7q 2mx / 0123 4567 89ab cdef."), whole);
    assert_eq!(request("join sea.example:9000/K7Q2MX --pin 0123456789ABCDEF"), whole);
    let quick = request("join sea.example --quick Battleship");
    assert_eq!(quick.target, Target::Queue("battleship".into()));
}

#[test]
fn a_gateway_opens_the_ports_asked_for_or_else_the_one_for_ssh() {
    for (flags, ports) in [
        ("", [Some(7722), None]),
        ("--websocket 127.0.0.1", [None, Some(7744)]),
        ("--websocket 80 --ssh 22", [Some(22), Some(80)]),
    ] {
        let Ok(Action::Gateway(options)) = action(&format!("gateway localhost {flags}")) else {
            panic!("{flags}")
        };
        assert_eq!([options.ssh, options.websocket].map(|at| at?.port), ports);
    }
}

#[test]
fn a_wrong_command_line_gets_one_line_with_the_cause() {
    for (line, cause) in [
        ("play chess", "There is no game \"chess\""),
        ("play", "<GAME>"),
        ("ply battleship", "'play'"),
        ("play battleship --vs brutal", "easy, normal or hard"),
        ("play battleship --set salvo", "KEY=VALUE"),
        ("play battleship --set clock=1", "5 seconds to 7 days"),
        ("play battleship --name abcdefghijklmnopqrstu", "limit is 20"),
        ("play outfish --plain", "leave out --plain"),
        ("--plain", "no menu"),
        ("host battleship --seed 1", "would reveal"),
        ("host battleship --listen here", "not an address to listen on"),
        ("host battleship --advertise sea.example:0", "not a port"),
        ("host battleship --server sea.example --listen 9", "cannot be used with"),
        ("bot sea.example easy", "--quick GAME"),
        ("bot sea.example/K7Q2MX bot.py", "exec:COMMAND"),
        ("bot sea.example/K7Q2MX exec:", "needs a command"),
        ("bot sea.example/K7Q2MX easy --games 0", "--games"),
        ("gateway sea.example --websocket here", "not an address to listen on"),
        ("register sea.example", "--name NAME"),
        ("register sea.example --name ab", "3 to 16"),
        ("register sea.example --name abcdefghijklmnopq", "3 to 16"),
        ("register sea.example --name Zoe\u{308}", "use \"Zo\u{eb}\""),
        ("join sea.example/K7", "not a room code"),
        ("join sea.example/K7Q2MX --quick battleship", "leave out --quick"),
    ] {
        let refusal = action(line).unwrap_err().to_string();
        assert!(refusal.contains(cause) && !refusal.contains('\n'), "{line}: {refusal}");
    }
}

/// Runs `line` until its match is on screen. Returns the room, and how many the player had before.
async fn start(line: &str, profile: &Profile) -> (Code, usize) {
    let mut request = request(line);
    replace_match_of_other_seed(&mut request, profile);
    let preferences = Default::default();
    let connection = ServerConnection::open(&request, profile, &preferences, |_| {}).await.unwrap();
    let mut client = ironwake_connection::Client::new(connection, request.target);
    let arrive = async {
        while client.session.match_state().is_none() {
            client.next().await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(60), arrive).await.unwrap();
    client.transport.close().await;
    let session = client.session;
    (session.room().unwrap().code, session.welcome().unwrap().seated.len())
}

#[tokio::test]
async fn play_resumes_unless_something_else_is_asked_for_and_old_matches_do_not_pile_up() {
    let home = TempDir::new().unwrap();
    let profile = Profile::open_in(home.path(), Name::nearest("ada"), false).unwrap();
    let (mut last, _) = start("play battleship --vs easy --set salvo=true", &profile).await;
    for (flags, resumes) in [
        ("", true),
        ("--vs easy --set Salvo=yes --set touching=true", true),
        ("--vs hard", false),
        ("--set salvo=true", false),
        ("--seed 1", false),
        ("--seed 1", true),
        ("", true),
        ("--new", false),
        ("--seed 1", false),
    ] {
        let (code, rooms) = start(&format!("play battleship {flags}"), &profile).await;
        assert_eq!((code == last, rooms), (resumes, 1), "{flags}");
        assert_eq!(Vec::from_iter(profile.bookmarks().iter().map(|it| it.code)), [code]);
        last = code;
    }
}
