//! What can be wrong with bitcode itself, before any rule of the IR applies.

use crate::diagnostic::rules;

rules! {
    "Bitcode";
    /// The file stops before the end that its own blocks declare, as after an interrupted write or download. What
    /// comes before the cut is still shown. Since LLVM 5 the names of globals are at the very end, so they go first.
    Error TRUNCATED "bitcode-truncated" => "";
    /// The bits do not form blocks and records, so the rest of that block is skipped. The file was altered after it
    /// was written: a transfer in text mode, or a shell that re-encodes what is redirected, is the usual cause.
    Error CORRUPT "bitcode-corrupt" => "";
    /// A record can be decoded but makes no sense: it lacks operands, names a type or value that does not exist, or
    /// does not suit its type. Either the file is damaged or the program that wrote it has a bug.
    Error MALFORMED_RECORD "bitcode-malformed-record" => "";
    /// The file uses an instruction, type, attribute or other code that no release of LLVM known to irlens has, although
    /// its producer is not newer than those. It is damaged, or was written by a fork.
    Error UNKNOWN_CODE "bitcode-unknown-code" => "";
    /// The file holds a block, a record or trailing bytes that mean nothing to LLVM. They are skipped, and the
    /// rest of the module does not depend on them.
    Warning SKIPPED "bitcode-skipped" => "";
    /// The records ask for many times more memory than the file takes, which no compiler's output does. Reading
    /// stops there.
    Error TOO_COSTLY "bitcode-too-costly" => "";
}
