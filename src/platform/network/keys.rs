//! The two secrets that last from run to run: a user's key, and their server's certificate. Only the user can read them.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use atomic_write_file::AtomicWriteFile;
use ring::rand::SystemRandom;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use time::{Duration, OffsetDateTime};

use crate::formats::Folders;
use crate::net::{Fingerprint, Identity};

/// A browser takes a certificate by its hash only if it is valid for under two weeks.
const VALID_FOR: Duration = Duration::days(13);
/// A server that starts with less than this left makes a new one.
const LEAST_LEFT: Duration = Duration::days(1);

#[derive(Serialize, Deserialize)]
pub struct Certificate {
    /// These two are in DER.
    pub certificate: Vec<u8>,
    pub key: Vec<u8>,
    /// It is in seconds since 1970.
    expires: i64,
}

pub fn fingerprint_of(certificate: &[u8]) -> Fingerprint {
    Sha256::digest(certificate).into()
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    #[cfg_attr(not(unix), allow(unused_mut, reason = "a user's folders are private there already"))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Reads a secret, or makes and writes one if there is none that will do.
fn kept<T: Serialize + DeserializeOwned>(
    folders: &Folders,
    name: &str,
    will_do: impl Fn(&T) -> bool,
    make: impl Fn() -> Result<T>,
) -> Result<T> {
    let (path, _lock) = (folders.data.join("keys").join(name), folders.lock("keys"));
    let old = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => {
            let bytes = read.with_context(|| format!("cannot read {}", path.display()))?;
            Some(
                postcard::from_bytes(&bytes)
                    .map_err(|_| anyhow!("{} is damaged: remove it, and a new one is made", path.display()))?,
            )
        }
    };
    if let Some(old) = old.filter(will_do) {
        return Ok(old);
    }
    let new = make()?;
    write(&path, &postcard::to_stdvec(&new)?).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(new)
}

pub fn identity(folders: &Folders) -> Result<Identity> {
    let make = || {
        Ok(ring::rand::generate(&SystemRandom::new())
            .map_err(|_| anyhow!("the system gives no random numbers"))?
            .expose())
    };
    kept(folders, "player", |_| true, make).map(|it| Identity::of(&it))
}

/// It is kept so that an invitation outlasts a restart.
pub fn certificate(folders: &Folders) -> Result<Certificate> {
    let now = OffsetDateTime::from(SystemTime::now());
    let make = || {
        let (key, mut terms) = (
            rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?,
            rcgen::CertificateParams::new(["fachoda".to_owned()])?,
        );
        // Another computer's clock may be behind.
        (terms.not_before, terms.not_after) = (now - Duration::hours(12), now + VALID_FOR);
        Ok(Certificate {
            certificate: terms.self_signed(&key)?.der().to_vec(),
            key: key.serialize_der(),
            expires: terms.not_after.unix_timestamp(),
        })
    };
    kept(folders, "server", |it: &Certificate| it.expires > (now + LEAST_LEFT).unix_timestamp(), make)
}
