//! Writes the attributes that a release gives to an intrinsic's declaration, as its `llvm-dis` prints them.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde_json::Value;

use super::records::{Records, class, text};

/// Properties that stand for one keyword, in the order of print.
const KEYWORDS: &[(&str, &str)] = &[
    ("IntrCold", "cold"),
    ("IntrConvergent", "convergent"),
    ("IntrNoCallback", "nocallback"),
    ("IntrNoCreateUndefOrPoison", "nocreateundeforpoison"),
    ("IntrNoDuplicate", "noduplicate"),
    ("IntrNoFree", "nofree"),
    ("IntrNoMerge", "nomerge"),
    ("IntrNoReturn", "noreturn"),
    ("IntrNoSync", "nosync"),
    ("IntrSpeculatable", "speculatable"),
    ("IntrStrictFP", "strictfp"),
    ("IntrWillReturn", "willreturn"),
];

/// Each property that confines an intrinsic to some memory, its keyword before LLVM 16, and the locations since.
const LOCATIONS: &[(&str, &str, &[&str])] = &[
    ("IntrArgMemOnly", "argmemonly", &["argmem"]),
    ("IntrInaccessibleMemOnly", "inaccessiblememonly", &["inaccessiblemem"]),
    ("IntrInaccessibleMemOrArgMemOnly", "inaccessiblemem_or_argmemonly", &["argmem", "inaccessiblemem"]),
];

/// Attributes behind their rank: bare keywords go first, in alphabetical order but for `nonnull` after `noundef`.
type Set = BTreeSet<((bool, String), String)>;

/// `function;result;first parameter;…`, without `immarg`, which the signature has.
pub fn encode(records: &Records, intrinsic: &Value) -> Result<String> {
    let mut slots = vec![Set::new()];
    let mut flags = Vec::new();
    for property in records.properties(intrinsic) {
        let Some(position) = property["ArgNo"].as_u64() else {
            flags.push(text(&property["!name"]));
            continue;
        };
        if let Some(attribute) = positional(property, records.release)? {
            let slot = position as usize + 1;
            slots.resize(slots.len().max(slot + 1), Set::new());
            slots[slot].insert(ranked(attribute));
        }
    }
    slots[0] = function_attributes(&flags, records.release)?.into_iter().map(ranked).collect();
    let join = |set: Set| set.into_iter().map(|(_, attribute)| attribute).collect::<Vec<_>>().join(" ");
    Ok(slots.into_iter().map(join).collect::<Vec<_>>().join(";"))
}

fn ranked(attribute: String) -> ((bool, String), String) {
    ((attribute.contains(['(', ' ']), attribute.replace("nonnull", "no~")), attribute)
}

fn positional(property: &Value, release: u8) -> Result<Option<String>> {
    Ok(Some(match class(property) {
        "ImmArg" | "ArgInfo" => return Ok(None),
        "NoCapture" if release >= 21 => "captures(none)".to_owned(),
        "Align" => format!("align {}", property["Align"]),
        "Dereferenceable" => format!("dereferenceable({})", property["Bytes"]),
        // A bound that only an unsigned `i32` holds is printed as a negative one.
        "Range" => format!("range({}, {})", property["Lower"], property["Upper"].as_i64().unwrap_or(0) as i32),
        name @ ("NoCapture" | "NoAlias" | "NoUndef" | "NonNull" | "Returned" | "ReadOnly" | "WriteOnly"
        | "ReadNone") => name.to_lowercase(),
        other => bail!("the property `{other}` is new"),
    }))
}

fn function_attributes(flags: &[&str], release: u8) -> Result<Vec<String>> {
    let others = ["Commutative", "Throws", "IntrHasSideEffects", "IntrNoMem", "IntrReadMem", "IntrWriteMem"];
    let known = KEYWORDS.iter().map(|row| row.0).chain(LOCATIONS.iter().map(|row| row.0)).chain(others);
    if let Some(flag) = flags.iter().find(|&&flag| !known.clone().any(|name| name == flag)) {
        bail!("the property `{flag}` is new");
    }
    let has = |flag: &str| flags.contains(&flag);
    let holds = |flag: &str| has(flag) && !(flag == "IntrWillReturn" && has("IntrNoReturn"));
    let mut attributes: Vec<_> = KEYWORDS.iter().filter(|row| holds(row.0)).map(|row| row.1.to_owned()).collect();
    attributes.extend((!has("Throws")).then(|| "nounwind".to_owned()));
    attributes.extend(memory_effects(has, release));
    Ok(attributes)
}

fn memory_effects(has: impl Fn(&str) -> bool, release: u8) -> Vec<String> {
    let (keyword, access) = match (has("IntrNoMem"), has("IntrReadMem"), has("IntrWriteMem")) {
        (true, ..) | (_, true, true) if has("IntrHasSideEffects") => return Vec::new(),
        (true, ..) | (_, true, true) => (Some("readnone"), "none"),
        (_, true, _) => (Some("readonly"), "read"),
        (_, _, true) => (Some("writeonly"), "write"),
        _ => (None, "readwrite"),
    };
    let location = LOCATIONS.iter().find(|row| has(row.0) && access != "none");
    if release < 16 {
        return keyword.into_iter().chain(location.map(|row| row.1)).map(str::to_owned).collect();
    }
    match location {
        Some((_, _, places)) => {
            let effects: Vec<_> = places.iter().map(|place| format!("{place}: {access}")).collect();
            vec![format!("memory({})", effects.join(", "))]
        }
        None => keyword.map(|_| format!("memory({access})")).into_iter().collect(),
    }
}
