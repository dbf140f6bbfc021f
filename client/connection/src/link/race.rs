//! Reaching a server by whichever of its addresses answers first with the right key.

use std::io;
use std::time::Duration;

use ironwake_shared::protocol::{
    Address, AddressList, Fingerprint, HANDSHAKE_LIMIT, Pin, Preamble, PreambleError,
};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, lookup_host};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout};

use super::error::LinkError;
use super::tls;

/// How long finding and reaching the server's machine may take.
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
/// The head start of each address over the next, as RFC 8305 recommends.
const STAGGER: Duration = Duration::from_millis(250);

/// Less than a server waits before it takes a silent peer for an ssh client.
const SLOW: Duration = Duration::from_secs(1);

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// A stream inside TLS on which nothing has been said, and the key of whoever is at its end.
pub(super) type Secured = (Box<dyn Stream>, Fingerprint);

/// Races through to the end of TLS, because a private address in an invite may belong to some
/// other machine on the player's own network.
pub(super) async fn connect(
    addresses: &AddressList,
    pin: Option<Pin>,
) -> Result<(Secured, Address), LinkError> {
    // With one address it is for the keyring to say what is wrong with a key.
    let pin = pin.filter(|_| addresses.iter().len() > 1);
    let attempts = addresses.iter().cloned().map(|address| async move {
        match reach(&address).await {
            Ok((_, key)) if pin.is_some_and(|pin| pin != key.pin()) => {
                Err((address.clone(), LinkError::WrongPin(address.into())))
            }
            Ok(secured) => Ok((secured, address)),
            Err(cause) => Err((address, cause)),
        }
    });
    first_success(attempts).await.map_err(|mut failures| {
        failures.sort_by_key(|(failed, _)| addresses.iter().position(|it| it == failed));
        summarise(failures)
    })
}

/// A server that waited long for our preamble takes us for an ssh client and answers as such, so
/// a foreign answer that was slow is worth a second try.
async fn reach(address: &Address) -> Result<Secured, LinkError> {
    let began = Instant::now();
    match secure(open_tcp(address).await?).await {
        Err(LinkError::Preamble(PreambleError::Foreign)) if began.elapsed() >= SLOW => {
            secure(open_tcp(address).await?).await
        }
        secured => secured,
    }
}

/// Exchanges the preambles and starts TLS.
pub(super) async fn secure(mut stream: impl Stream + 'static) -> Result<Secured, LinkError> {
    let handshake = async {
        let mut theirs = [0; Preamble::LEN];
        stream.write_all(&Preamble::OURS.to_bytes()).await.map_err(|_| LinkError::NoGreeting)?;
        stream.read_exact(&mut theirs).await.map_err(|_| LinkError::NoGreeting)?;
        Preamble::agree(Preamble::OURS, Preamble::from_bytes(theirs)?)?;
        tls::secure(stream).await
    };
    let (stream, key) =
        timeout(HANDSHAKE_LIMIT, handshake).await.unwrap_or(Err(LinkError::NoGreeting))?;
    Ok((Box::new(stream), key))
}

async fn open_tcp(address: &Address) -> Result<TcpStream, LinkError> {
    let unreachable = |cause| LinkError::Unreachable(address.clone(), cause);
    let opening = async {
        let found = lookup_host((address.host(), address.port())).await;
        let found = Vec::from_iter(found.map_err(|_| LinkError::UnknownHost(address.clone()))?);
        let attempts = found.into_iter().map(|candidate| async move {
            let stream = TcpStream::connect(candidate).await?;
            stream.set_nodelay(true).map(|()| stream)
        });
        first_success(attempts).await.map_err(|failures| {
            // A refusal says more than the failure of a family that this machine lacks.
            if failures.iter().any(|it| it.kind() == io::ErrorKind::ConnectionRefused) {
                return LinkError::Refused(address.clone());
            }
            unreachable(failures.last().map_or(io::ErrorKind::AddrNotAvailable, io::Error::kind))
        })
    };
    timeout(CONNECT_LIMIT, opening).await.unwrap_or(Err(unreachable(io::ErrorKind::TimedOut)))
}

/// Starts the `attempts` one after another, without waiting out one that is dead.
async fn first_success<T: Send + 'static, E: Send + 'static>(
    mut attempts: impl Iterator<Item: Future<Output = Result<T, E>> + Send + 'static>,
) -> Result<T, Vec<E>> {
    let (mut running, mut failures) = (JoinSet::new(), Vec::new());
    loop {
        running.extend(attempts.next());
        match timeout(STAGGER, running.join_next()).await {
            Ok(None) => return Err(failures),
            Ok(Some(Ok(Ok(success)))) => return Ok(success),
            Ok(Some(Ok(Err(failure)))) => failures.push(failure),
            Ok(Some(Err(_))) | Err(_) => {}
        }
    }
}

/// One failure if it explains them all, or else the list.
fn summarise(failures: Vec<(Address, LinkError)>) -> LinkError {
    let mut causes = failures.iter().map(|(_, cause)| cause);
    let is_all_wrong = causes.clone().all(|cause| matches!(cause, LinkError::WrongPin(_)));
    let is_version =
        |it: &LinkError| matches!(it, LinkError::Preamble(it) if *it != PreambleError::Foreign);
    let decisive = causes.find(|cause| failures.len() == 1 || is_all_wrong || is_version(cause));
    decisive.cloned().unwrap_or(LinkError::NoWayIn(failures))
}
