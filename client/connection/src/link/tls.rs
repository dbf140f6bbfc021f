//! TLS 1.3 with a server that is known by its key alone.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use ironwake_shared::protocol::Fingerprint;
use ring::digest::{SHA256, digest};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, PeerIncompatible, SignatureScheme};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::LinkError;

/// Secures `stream`, and tells which key the server proved that it holds.
///
/// The caller must judge that key before writing anything.
pub async fn secure<S: AsyncRead + AsyncWrite + Unpin>(
    stream: S,
) -> Result<(TlsStream<S>, Fingerprint), LinkError> {
    // An IP address as the name keeps SNI off the wire.
    let name = ServerName::from(IpAddr::V4(Ipv4Addr::UNSPECIFIED));
    let connector = TlsConnector::from(Arc::new(config().map_err(insecure)?));
    let stream = connector.connect(name, stream).await.map_err(insecure)?;
    let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
    let key = certificate.ok_or(Error::NoCertificatesPresented).and_then(fingerprint);
    Ok((stream, key.map_err(insecure)?))
}

fn insecure(cause: impl ToString) -> LinkError {
    LinkError::Insecure(cause.to_string().into())
}

fn config() -> Result<ClientConfig, Error> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is simple to build")]
    let provider = rustls::crypto::ring::default_provider();
    let verifier = HoldsItsKey(provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    Ok(config)
}

fn fingerprint(certificate: &CertificateDer<'_>) -> Result<Fingerprint, Error> {
    let key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
    let mut hash = [0; 32];
    hash.copy_from_slice(digest(&SHA256, &key).as_ref());
    Ok(Fingerprint(hash))
}

/// Ignores names, dates and issuers, and checks only that the certificate's key signed the
/// handshake.
#[derive(Debug)]
struct HoldsItsKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _message: &[u8],
        _certificate: &CertificateDer<'_>,
        _signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
