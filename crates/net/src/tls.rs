//! TLS 1.3 with raw Ed25519 public keys (RFC 7250) on both sides.

use std::any::Any;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use ed25519_dalek::pkcs8::{DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use ed25519_dalek::{Signature, SigningKey, VerifyingKey};
use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{AlwaysResolvesClientRawPublicKeys, Resumption};
use rustls::crypto::ring;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{AlwaysResolvesServerRawPublicKeys, NoServerSessionStorage};
use rustls::sign::CertifiedKey;
use rustls::time_provider::TimeProvider;
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, SignatureScheme};

use crate::{PeerKey, transport};

const PROTOCOL_PREFIX: &str = "freehold/";
/// Offered after every version, so that two homes that share none can still tell each other apart.
const ANY_VERSION: &[u8] = b"freehold/any";
/// rustls wants a name for the server. It is neither sent nor checked.
pub(crate) const SERVER_NAME: &str = "freehold";

const MAX_WAITING_HANDSHAKES: usize = 1024;
const HANDSHAKE_BUFFER: u64 = 16 << 10;

/// A home's key, ready to be proved.
pub(crate) struct Identity {
    pub(crate) key: PeerKey,
    pub(crate) versions: RangeInclusive<u32>,
    pub(crate) secret: SigningKey,
    signer: Arc<CertifiedKey>,
    transport: Arc<quinn::TransportConfig>,
}

impl Identity {
    pub(crate) fn new(secret: &SigningKey, versions: RangeInclusive<u32>) -> Self {
        let private = secret.to_pkcs8_der().expect("every Ed25519 key has a PKCS #8 form");
        let public = secret.verifying_key().to_public_key_der().expect("every Ed25519 key has an SPKI form");
        let signer = ring::sign::any_eddsa_type(&PrivatePkcs8KeyDer::from(private.as_bytes()))
            .expect("ring reads Ed25519 keys");
        let signer = Arc::new(CertifiedKey::new(vec![public.into_vec().into()], signer));
        let (key, transport) = (PeerKey(secret.verifying_key().to_bytes()), Arc::new(transport::config()));
        Self { key, versions, secret: secret.clone(), signer, transport }
    }

    pub(crate) fn client_config(&self, expected: PeerKey) -> quinn::ClientConfig {
        let mut tls = rustls::ClientConfig::builder_with_details(provider(), Arc::new(Timeless))
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring has TLS 1.3")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(OnlyKey(expected)))
            .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(self.signer.clone())));
        tls.alpn_protocols = self.protocols();
        tls.enable_sni = false;
        tls.resumption = Resumption::disabled();
        let tls = QuicClientConfig::try_from(tls).expect("ring has QUIC's initial cipher");
        let mut config = quinn::ClientConfig::new(Arc::new(tls));
        config.transport_config(self.transport.clone());
        config
    }

    pub(crate) fn server_config(&self) -> quinn::ServerConfig {
        let mut tls = rustls::ServerConfig::builder_with_details(provider(), Arc::new(Timeless))
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring has TLS 1.3")
            .with_client_cert_verifier(Arc::new(AnyKey))
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(self.signer.clone())));
        tls.alpn_protocols = self.protocols();
        tls.session_storage = Arc::new(NoServerSessionStorage {});
        tls.send_tls13_tickets = 0;
        let tls = QuicServerConfig::try_from(tls).expect("ring has QUIC's initial cipher");
        let mut config = quinn::ServerConfig::with_crypto(Arc::new(tls));
        config.transport_config(self.transport.clone());
        config.max_incoming(MAX_WAITING_HANDSHAKES).incoming_buffer_size(HANDSHAKE_BUFFER);
        config
    }

    /// Shows another's public key while still signing with its own.
    #[cfg(test)]
    pub(crate) fn posing_as(self, other: &SigningKey) -> Self {
        let shown = Self::new(other, self.versions.clone()).signer.cert.clone();
        Self { signer: Arc::new(CertifiedKey::new(shown, self.signer.key.clone())), ..self }
    }

    #[cfg(test)]
    pub(crate) fn with_transport(self, transport: Arc<quinn::TransportConfig>) -> Self {
        Self { transport, ..self }
    }

    fn protocols(&self) -> Vec<Vec<u8>> {
        let newest_first = self.versions.clone().rev();
        let names = newest_first.map(|version| format!("{PROTOCOL_PREFIX}{version}").into_bytes());
        names.chain([ANY_VERSION.to_vec()]).collect()
    }
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, as docs/network.md says")]
fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(ring::default_provider())
}

/// A raw key has no dates, and no session is resumed. The usual clock would panic before 1970.
#[derive(Debug)]
struct Timeless;

impl TimeProvider for Timeless {
    fn current_time(&self) -> Option<UnixTime> {
        Some(UnixTime::since_unix_epoch(Duration::ZERO))
    }
}

/// The key that the other side proved in the handshake.
pub(crate) fn proven_key(connection: &quinn::Connection) -> Option<PeerKey> {
    let presented = connection.peer_identity()?.downcast::<Vec<CertificateDer<'static>>>().ok()?;
    Some(PeerKey(parse_key(presented.first()?).ok()?.to_bytes()))
}

pub(crate) fn agreed_version(handshake: Box<dyn Any>) -> Option<u32> {
    let protocol = handshake.downcast::<HandshakeData>().ok()?.protocol?;
    str::from_utf8(&protocol).ok()?.strip_prefix(PROTOCOL_PREFIX)?.parse().ok()
}

fn parse_key(presented: &[u8]) -> Result<VerifyingKey, rustls::Error> {
    VerifyingKey::from_public_key_der(presented).map_err(|_| CertificateError::BadEncoding.into())
}

/// Strict verification, as for ledger records: it refuses the weak keys for which anyone can sign.
fn check_signature(
    message: &[u8],
    presented: &[u8],
    signed: &DigitallySignedStruct,
) -> Result<HandshakeSignatureValid, rustls::Error> {
    let key = parse_key(presented)?;
    let verified = Signature::from_slice(signed.signature()).and_then(|it| key.verify_strict(message, &it));
    if signed.scheme != SignatureScheme::ED25519 || verified.is_err() {
        return Err(CertificateError::BadSignature.into());
    }
    Ok(HandshakeSignatureValid::assertion())
}

/// The methods that rustls's two verifier traits have in common.
macro_rules! verify_ed25519_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            presented: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            check_signature(message, presented, signed)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

/// A client accepts only the key that it set out to reach.
#[derive(Debug)]
struct OnlyKey(PeerKey);

impl ServerCertVerifier for OnlyKey {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if parse_key(presented)?.to_bytes() != self.0.0 {
            return Err(CertificateError::ApplicationVerificationFailure.into());
        }
        Ok(ServerCertVerified::assertion())
    }

    verify_ed25519_signatures!();
}

/// A server accepts any key that its holder can prove.
#[derive(Debug)]
struct AnyKey;

impl ClientCertVerifier for AnyKey {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        parse_key(presented).map(|_| ClientCertVerified::assertion())
    }

    verify_ed25519_signatures!();
}
