//! Keys, and the files that hold them.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::NetError;

/// Far more than a key takes in any encoding.
const MAX_FILE_BYTES: u64 = 4096;

/// 256 random bits: a host's key, or a player's [identity](super::Settings::identity).
///
/// Its file holds 64 hexadecimal digits. Case, white space and a byte order mark make no difference.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(pub(super) [u8; 32]);

impl Secret {
    /// A new one, from the operating system's random numbers.
    pub fn random() -> Self {
        Self(renetcode::generate_random_bytes())
    }

    /// Reads a key file.
    ///
    /// # Errors
    /// If it is missing, cannot be read or holds no key.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, NetError> {
        let path = path.as_ref();
        Self::load(path).map_err(|cause| NetError::KeyFile {
            path: path.into(),
            cause,
        })
    }

    /// Reads a key file, having first put a new key there if it is missing or empty. Only its owner
    /// may read a new file, and nobody ever sees half of it.
    ///
    /// # Errors
    /// If it cannot be created or read, or holds something else, which is left as it is.
    pub fn read_or_create(path: impl AsRef<Path>) -> Result<Self, NetError> {
        let path = path.as_ref();
        if Self::load(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            match Self::random().create(path) {
                // Another host got there first, and its key will do.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => created.map_err(|cause| NetError::KeyFile {
                    path: path.into(),
                    cause,
                })?,
            }
        }
        Self::read(path)
    }

    fn load(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if bytes.is_empty() {
            return Err(io::Error::new(ErrorKind::NotFound, "the key file is empty"));
        }
        let marks = text.chars().filter(|mark| !mark.is_whitespace());
        let digits: Option<Vec<_>> = marks.map(|mark| mark.to_digit(16)).collect();
        let fits = |digits: &Vec<_>| digits.len() == 64 && bytes.len() as u64 <= MAX_FILE_BYTES;
        let digits = digits.filter(fits).ok_or_else(|| {
            let cause = "not a key file: it must hold 64 hexadecimal digits and nothing else";
            io::Error::new(ErrorKind::InvalidData, cause)
        })?;
        Ok(Self(std::array::from_fn(|at| {
            (digits[at * 2] << 4 | digits[at * 2 + 1]) as u8
        })))
    }

    fn create(&self, path: &Path) -> io::Result<()> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        // A temporary file is its owner's alone from the start.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        let digits: String = self.0.iter().map(|byte| format!("{byte:02x}")).collect();
        writeln!(file, "{digits}")?;
        file.as_file().sync_all()?;
        if fs::metadata(&path).is_ok_and(|there| there.is_file() && there.len() == 0) {
            file.persist(path)?;
        } else {
            file.persist_noclobber(path)?;
        }
        Ok(())
    }
}

impl From<[u8; 32]> for Secret {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

/// It stays out of logs.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
