//! How a client shows who it is, and that it has the password.
//!
//! Both proofs are made for one certificate. So a server that is shown them can do nothing with them anywhere else.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::invitation::Fingerprint;

pub const PASSWORD_VARIABLE: &str = "FACHODA_PASSWORD";
/// It makes each guess at a password cost about a twentieth of a second.
const ROUNDS: u32 = if cfg!(test) { 10 } else { 200_000 };

/// A user's secret key, by which a server knows them again.
#[derive(Clone)]
pub struct Identity(SigningKey);

#[derive(Clone, Serialize, Deserialize)]
pub struct Passport {
    pub key: [u8; 32],
    signature: Vec<u8>,
}

/// What stands for a password. It is all that a client sends, and all that a server keeps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Proof([u8; 32]);

impl Identity {
    pub fn of(secret: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(secret))
    }

    pub(super) fn passport(&self, server: &Fingerprint) -> Passport {
        Passport { key: self.0.verifying_key().to_bytes(), signature: self.0.sign(server).to_bytes().into() }
    }
}

impl Passport {
    pub fn is_for(&self, server: &Fingerprint) -> bool {
        let verify =
            || VerifyingKey::from_bytes(&self.key)?.verify_strict(server, &Signature::from_slice(&self.signature)?);
        verify().is_ok()
    }
}

impl Proof {
    /// A blank password is none.
    pub fn of(password: &str, server: &Fingerprint) -> Option<Self> {
        let password = Some(password.trim()).filter(|it| !it.is_empty())?;
        Some(Self(pbkdf2::pbkdf2_hmac_array::<sha2::Sha256, 32>(password.as_bytes(), server, ROUNDS)))
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
