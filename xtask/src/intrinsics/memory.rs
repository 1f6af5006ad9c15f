//! Writes what an intrinsic may do to memory, as each release prints it.

use serde_json::Value;

use super::records::{class, items, text};

/// The properties that this module interprets.
pub const PROPERTIES: &[&str] = &[
    "IntrArgMemOnly",
    "IntrHasSideEffects",
    "IntrInaccessibleMemOnly",
    "IntrInaccessibleMemOrArgMemOnly",
    "IntrNoMem",
    "IntrRead",
    "IntrReadMem",
    "IntrWrite",
    "IntrWriteMem",
];

/// Each location's name in TableGen and in `memory(…)`, in the order of print. The first stands for all other memory.
const LOCATIONS: [(&str, &str); 5] = [
    ("", ""),
    ("ArgMem", "argmem"),
    ("InaccessibleMem", "inaccessiblemem"),
    ("TargetMem0", "target_mem0"),
    ("TargetMem1", "target_mem1"),
];

/// Each property that confines an intrinsic to some memory, its keyword before LLVM 16, and those locations.
const CONFINING: &[(&str, &str, &[&str])] = &[
    ("IntrArgMemOnly", "argmemonly", &["ArgMem"]),
    ("IntrInaccessibleMemOnly", "inaccessiblememonly", &["InaccessibleMem"]),
    ("IntrInaccessibleMemOrArgMemOnly", "inaccessiblemem_or_argmemonly", &["ArgMem", "InaccessibleMem"]),
];

const READ: usize = 1;
const WRITE: usize = 2;
/// By the bits above: the word in `memory(…)`, and the keyword before LLVM 16.
const ACCESSES: [(&str, Option<&str>); 4] =
    [("none", Some("readnone")), ("read", Some("readonly")), ("write", Some("writeonly")), ("readwrite", None)];

pub fn encode(properties: &[&Value], release: u8) -> Vec<String> {
    let has = |name: &str| properties.iter().any(|property| property["!name"] == name);
    let accesses = LOCATIONS.map(|(location, _)| {
        properties.iter().fold(READ | WRITE, |access, property| access & allowed(property, location))
    });
    let any_access = accesses.iter().fold(0, |all, access| all | access);
    // LLVM has no other way to keep a call with side effects than to let it touch all memory.
    if accesses[0] == READ | WRITE || (any_access == 0 && has("IntrHasSideEffects")) {
        return Vec::new();
    }
    if release < 16 {
        let confined = CONFINING.iter().find(|row| has(row.0) && any_access != 0).map(|row| row.1);
        return ACCESSES[any_access].1.into_iter().chain(confined).map(str::to_owned).collect();
    }
    let default = (accesses[0] != 0 || any_access == 0).then(|| ACCESSES[accesses[0]].0.to_owned());
    let mut places: Vec<_> = LOCATIONS.iter().map(|location| location.1).zip(accesses).collect();
    if let [.., (name, first), (_, second)] = &mut places[..]
        && first == second
    {
        *name = "target_mem";
        places.pop();
    }
    let exceptions = places.into_iter().filter(|&(_, access)| access != accesses[0]);
    let exceptions = exceptions.map(|(name, access)| format!("{name}: {}", ACCESSES[access].0));
    vec![format!("memory({})", default.into_iter().chain(exceptions).collect::<Vec<_>>().join(", "))]
}

/// The accesses to a location that one property leaves possible.
fn allowed(property: &Value, location: &str) -> usize {
    let name = text(&property["!name"]);
    let is_listed = items(&property["MemLoc"]).any(|listed| listed["def"] == location);
    match (name, class(property)) {
        ("IntrNoMem", _) => 0,
        _ if CONFINING.iter().any(|row| row.0 == name && !row.2.contains(&location)) => 0,
        ("IntrReadMem", _) => READ,
        ("IntrWriteMem", _) => WRITE,
        (_, "IntrRead") if !is_listed => WRITE,
        (_, "IntrWrite") if !is_listed => READ,
        _ => READ | WRITE,
    }
}
