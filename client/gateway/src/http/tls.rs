//! The host's certificate for HTTPS.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::version::TLS13;

/// A certificate with its key.
#[derive(Clone)]
pub struct Certificate(pub(super) TlsAcceptor);

impl Certificate {
    /// Reads two PEM files, of which the first may hold a whole chain.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is simple to build")]
    pub fn load(chain_file: &Path, key_file: &Path) -> Result<Self> {
        let (chain_name, key_name) = (chain_file.display(), key_file.display());
        let chain = CertificateDer::pem_file_iter(chain_file).and_then(Iterator::collect);
        let chain = chain.with_context(|| format!("Cannot read the certificate {chain_name}"))?;
        let key = PrivateKeyDer::from_pem_file(key_file)
            .with_context(|| format!("Cannot read the key {key_name}"))?;
        let config = ServerConfig::builder_with_provider(ring::default_provider().into())
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(chain, key);
        let config = config.with_context(|| format!("Cannot use {chain_name} with {key_name}"))?;
        Ok(Self(Arc::new(config).into()))
    }
}
