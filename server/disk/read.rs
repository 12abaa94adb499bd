//! Reading a file as text, without waiting for ever or filling the memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use jiff::Timestamp;

use crate::syntax::{MAX_BYTES, too_large};

pub fn read_file(path: &Path) -> Result<String> {
    read_text(open(path)?)
}

pub fn read_file_lossily(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_bytes(open(path)?)?).into_owned())
}

fn open(path: &Path) -> Result<File> {
    // Opening a named pipe would wait for ever, so what an analysis saw a while ago is not trusted here.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        bail!("it is not a regular file");
    }
    if metadata.len() > MAX_BYTES as u64 {
        bail!(too_large());
    }
    Ok(File::open(path)?)
}

pub fn read_bytes(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::copy(&mut reader.take(MAX_BYTES as u64 + 1), &mut bytes)?;
    if bytes.len() > MAX_BYTES {
        bail!(too_large());
    }
    Ok(bytes)
}

pub fn read_text(reader: impl Read) -> Result<String> {
    String::from_utf8(read_bytes(reader)?).map_err(|error| {
        anyhow!("it is not UTF-8 (at byte {}); save it as UTF-8", error.utf8_error().valid_up_to())
    })
}

pub fn modified(path: &Path) -> Option<Timestamp> {
    path.metadata().ok()?.modified().ok()?.try_into().ok()
}
