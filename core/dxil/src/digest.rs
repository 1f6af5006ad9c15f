//! The two checksums of a container.

use md5::block_api::compress;
use md5::{Digest, Md5};

const MD5_INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];

/// What the `HASH` part holds for this bitcode.
pub(super) fn shader_hash(bitcode: &[u8]) -> [u8; 16] {
    Md5::digest(bitcode).into()
}

/// What signs a container whose bytes after the digest are `body`: MD5's rounds, with an ending of its own that
/// puts the length at both ends of the last block.
pub fn container_digest(body: &[u8]) -> [u8; 16] {
    let mut state = MD5_INITIAL_STATE;
    let (blocks, rest) = body.as_chunks();
    compress(&mut state, blocks);

    let mut ending = [0; 128];
    let (rest_start, last_block) = if rest.len() < 56 { (4, 0) } else { (0, 64) };
    ending[rest_start..][..rest.len()].copy_from_slice(rest);
    ending[rest_start + rest.len()] = 0x80;
    let bits = (body.len() as u32).wrapping_mul(8);
    ending[last_block..][..4].copy_from_slice(&bits.to_le_bytes());
    ending[last_block + 60..][..4].copy_from_slice(&(bits >> 2 | 1).to_le_bytes());
    compress(&mut state, ending[..last_block + 64].as_chunks().0);
    std::array::from_fn(|index| state[index / 4].to_le_bytes()[index % 4])
}
