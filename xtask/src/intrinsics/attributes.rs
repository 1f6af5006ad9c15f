//! Writes the attributes that a release gives to an intrinsic's declaration, as its `llvm-dis` prints them.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde_json::Value;

use super::memory;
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

/// Properties that give no attribute. `Throws` takes `nounwind` away.
const SILENT: &[&str] = &["Commutative", "IntrTriviallyScalarizable", "Throws"];

/// Attributes, each behind a key that sorts them as LLVM prints them.
type Set = BTreeSet<((bool, String), String)>;

/// `function;result;first parameter;…`, without `immarg`, which the signature has.
pub fn encode(records: &Records, intrinsic: &Value) -> Result<String> {
    let mut slots = vec![Set::new()];
    let mut general = Vec::new();
    for property in records.properties(intrinsic) {
        let Some(position) = property["ArgNo"].as_u64() else {
            general.push(property);
            continue;
        };
        if let Some(attribute) = positional(property, records.release)? {
            let slot = position as usize + 1;
            slots.resize(slots.len().max(slot + 1), Set::new());
            slots[slot].insert(ranked(attribute));
        }
    }
    slots[0] = function_attributes(&general, records.release)?.into_iter().map(ranked).collect();
    let join = |set: Set| set.into_iter().map(|(_, attribute)| attribute).collect::<Vec<_>>().join(" ");
    Ok(slots.into_iter().map(join).collect::<Vec<_>>().join(";"))
}

/// Bare keywords go first, in alphabetical order, except that `nonnull` follows `noundef`.
fn ranked(attribute: String) -> ((bool, String), String) {
    ((attribute.contains(['(', ' ']), attribute.replace("nonnull", "no~")), attribute)
}

fn positional(property: &Value, release: u8) -> Result<Option<String>> {
    Ok(Some(match class(property) {
        "ImmArg" if property["Default"]["def"].as_str().is_some_and(|value| value != "NoDefault") => {
            bail!("a default for an `immarg` parameter is new")
        }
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

fn function_attributes(properties: &[&Value], release: u8) -> Result<Vec<String>> {
    // A property with arguments has no name of its own.
    let name = |it| if class(it) == "IntrinsicProperty" { text(&it["!name"]) } else { class(it) };
    let names: Vec<_> = properties.iter().copied().map(name).collect();
    let known = KEYWORDS.iter().map(|row| &row.0).chain(SILENT).chain(memory::PROPERTIES);
    if let Some(name) = names.iter().find(|&name| !known.clone().any(|known| known == name)) {
        bail!("the property `{name}` is new");
    }
    let has = |name: &str| names.contains(&name);
    let holds = |name: &str| has(name) && !(name == "IntrWillReturn" && has("IntrNoReturn"));
    let mut attributes: Vec<_> = KEYWORDS.iter().filter(|row| holds(row.0)).map(|row| row.1.to_owned()).collect();
    attributes.extend((!has("Throws")).then(|| "nounwind".to_owned()));
    attributes.extend(memory::encode(properties, release));
    Ok(attributes)
}
