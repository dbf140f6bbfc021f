//! The server's TLS key. Clients pin the key itself, so its certificate is only a wrapper.

use std::sync::Arc;

use ironwake_shared::protocol::Fingerprint;
use rcgen::{CertificateParams, DistinguishedName, KeyPair, PKCS_ECDSA_P256_SHA256, PublicKeyData};
use ring::digest::{SHA256, digest};
use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::{cipher_suite, kx_group};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::server::NoServerSessionStorage;
use tokio_rustls::TlsAcceptor;

pub(crate) struct ServerKey {
    pub(crate) acceptor: TlsAcceptor,
    pub(crate) fingerprint: Fingerprint,
}

/// The algorithms, the cheapest first: after a restart everyone shakes hands at once.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but is simple to build")]
fn tls_provider() -> CryptoProvider {
    CryptoProvider {
        kx_groups: vec![kx_group::X25519, kx_group::SECP256R1],
        cipher_suites: vec![
            cipher_suite::TLS13_AES_128_GCM_SHA256,
            cipher_suite::TLS13_CHACHA20_POLY1305_SHA256,
            cipher_suite::TLS13_AES_256_GCM_SHA384,
        ],
        ..rustls::crypto::ring::default_provider()
    }
}

impl ServerKey {
    /// A new private key, as PKCS #8.
    pub(crate) fn generate() -> Result<Vec<u8>, String> {
        // Signing with the default, P-384, takes a millisecond of every handshake.
        let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256);
        key.map(|key| key.serialize_der()).map_err(|error| error.to_string())
    }

    pub(crate) fn load(pkcs8: &[u8]) -> Result<Self, String> {
        Self::wrap(pkcs8).map_err(|error| error.to_string())
    }

    fn wrap(pkcs8: &[u8]) -> anyhow::Result<Self> {
        let key = KeyPair::try_from(pkcs8)?;
        let mut blank = CertificateParams::default();
        blank.distinguished_name = DistinguishedName::new();
        let certificate = blank.self_signed(&key)?.der().clone();
        let mut config = rustls::ServerConfig::builder_with_provider(Arc::new(tls_provider()))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate], PrivatePkcs8KeyDer::from(pkcs8.to_vec()).into())?;
        config.ignore_client_order = true;
        // Every connection checks the pin afresh, so tickets would be wasted bytes.
        config.send_tls13_tickets = 0;
        config.session_storage = Arc::new(NoServerSessionStorage {});
        let hash = digest(&SHA256, &key.subject_public_key_info()).as_ref().try_into()?;
        Ok(Self { acceptor: Arc::new(config).into(), fingerprint: Fingerprint(hash) })
    }
}
