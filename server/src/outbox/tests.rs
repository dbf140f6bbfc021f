//! What a peer reads, however little it takes at a time.

use tokio::io::{AsyncReadExt, BufWriter, DuplexStream, duplex};

use super::*;

fn numbered(number: usize) -> ServerMessage {
    ServerMessage::Refused(format!("{number:08}").into())
}

fn post(to: &Backlog, messages: impl IntoIterator<Item = ServerMessage>) {
    let mut frames = FrameBatch::default();
    messages.into_iter().for_each(|message| frames.add(&to.outbox(), &message));
    frames.post();
}

/// Ends the stream, and gives all that its peer has not read yet.
async fn read_to_end(backlog: &Backlog, mut peer: DuplexStream) -> Vec<ServerMessage> {
    let (mut bytes, mut decoder) = (Vec::new(), frame::Decoder::new(100));
    tokio::try_join!(backlog.shut_down(), peer.read_to_end(&mut bytes)).unwrap();
    decoder.push(&bytes);
    std::iter::from_fn(|| decoder.poll().unwrap()).collect()
}

#[tokio::test]
async fn a_reader_that_keeps_up_needs_no_task_and_never_overflows() {
    let (stream, mut peer) = duplex(4);
    let backlog = Backlog::new(BufWriter::new(stream), 4);
    for _ in 0..10 {
        post(&backlog, [ServerMessage::Pong, ServerMessage::Pong]);
        assert_eq!(peer.read(&mut [0; 8]).await.unwrap(), 4);
    }
    assert_eq!(read_to_end(&backlog, peer).await, []);
}

#[tokio::test]
async fn frames_stay_whole_and_in_order_wherever_the_stream_fills() {
    for (room, buffer) in (1..30).flat_map(|room| [(room, 0), (room, 64)]) {
        let (stream, peer) = duplex(room);
        let backlog = Backlog::new(BufWriter::with_capacity(buffer, stream), 1000);
        (0..9).for_each(|number| post(&backlog, [numbered(number)]));
        assert_eq!(read_to_end(&backlog, peer).await, Vec::from_iter((0..9).map(numbered)));
    }
}

#[tokio::test]
async fn a_reader_that_falls_behind_gets_the_frame_that_was_begun_and_then_a_goodbye() {
    let (stream, peer) = duplex(4);
    let backlog = Backlog::new(stream, 40);
    (0..9).for_each(|number| post(&backlog, [numbered(number)]));
    backlog.closing().await;
    let [first, ServerMessage::Goodbye(last)] = &read_to_end(&backlog, peer).await[..] else {
        panic!()
    };
    assert!(*first == numbered(0) && last.reason.contains("40 bytes"), "{last}");
}

#[tokio::test]
async fn each_of_a_crowd_gets_its_own_frames_up_to_its_goodbye() {
    let goodbye = ServerMessage::Goodbye(Goodbye { kind: GoodbyeKind::Retry, reason: "".into() });
    let connect = |_| Some(duplex(100)).map(|(ours, peer)| (Backlog::new(ours, 100), peer));
    let crowd = Vec::from_iter((0..MOST_DIRECT_WRITES + 5).filter_map(connect));
    let outboxes = Vec::from_iter(crowd.iter().map(|(backlog, _)| backlog.outbox()));
    let mut frames = FrameBatch::default();
    outboxes.iter().enumerate().for_each(|(number, to)| frames.add(to, &numbered(number)));
    frames.add_for_all(&outboxes, &goodbye);
    frames.add_for_all(&outboxes, &ServerMessage::Pong);
    frames.post();
    for (number, (backlog, peer)) in crowd.into_iter().enumerate() {
        assert_eq!(read_to_end(&backlog, peer).await, [numbered(number), goodbye.clone()]);
    }
}

#[tokio::test]
async fn an_outbox_does_not_keep_its_stream_open() {
    let (stream, mut peer) = duplex(100);
    let outbox = Backlog::new(stream, 100).outbox();
    outbox.dismiss(GoodbyeKind::Retry, "");
    assert_eq!(peer.read(&mut [0]).await.unwrap(), 0);
}
