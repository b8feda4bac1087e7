//! A message between the page and the server: the length of a JSON header, the header padded to four bytes, and then
//! bytes or little-endian `i32`s. `page/wire.js` is the other end.

use fewest_io::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn unpack<H: DeserializeOwned>(message: &[u8]) -> Result<(H, &[u8])> {
    let parts =
        message.split_first_chunk().and_then(|(len, rest)| rest.split_at_checked(u32::from_le_bytes(*len) as usize));
    let (header, body) = parts.ok_or_else(|| Error::bad("the request is cut off"))?;
    Ok((serde_json::from_slice(header).map_err(|error| Error::bad(format!("the request is damaged: {error}")))?, body))
}

pub fn pack(header: &impl Serialize, arrays: &[&[i32]]) -> Result<Vec<u8>> {
    let mut header = serde_json::to_vec(header).map_err(Error::bad)?;
    header.resize(header.len().next_multiple_of(4), b' ');
    let mut message = (header.len() as u32).to_le_bytes().to_vec();
    message.extend(header);
    arrays.iter().for_each(|array| message.extend(array.iter().flat_map(|number| number.to_le_bytes())));
    Ok(message)
}
