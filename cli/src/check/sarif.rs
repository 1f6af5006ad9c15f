//! SARIF 2.1.0, which code scanning services take.

use std::collections::BTreeSet;

use irlens_core::{Diagnostic, Location};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{full_message, omission, region, severity_name};
use crate::input::Input;
use crate::terminal::plain;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub enum Finding {
    Result {
        code: String,
        result: Value,
    },
    /// Something about the check, and not about the file.
    Notification(Value),
}

/// Those of the selected module.
pub fn findings(input: &Input, path: &[u8]) -> Vec<Finding> {
    let uri = uri(path);
    let results = input
        .diagnostics()
        .map(|found| Finding::Result { code: found.code.clone(), result: result(input, &uri, found) });
    let omission = omission(input).map(|text| {
        let location = location(input, &uri, Location::default());
        Finding::Notification(json!({ "level": "warning", "message": message(&text), "locations": [location] }))
    });
    results.chain(omission).collect()
}

/// `is_complete` says that each file could be checked.
pub fn log(findings: Vec<Finding>, is_complete: bool) -> Value {
    let (mut codes, mut results, mut notifications) = (BTreeSet::new(), Vec::new(), Vec::new());
    for finding in findings {
        match finding {
            Finding::Result { code, result } => {
                codes.insert(code);
                results.push(result);
            }
            Finding::Notification(notification) => notifications.push(notification),
        }
    }
    let rules = codes.iter().filter_map(|code| irlens_core::rule(code)).map(|rule| {
        json!({
            "id": rule.code(),
            "fullDescription": message(rule.explanation()),
            "help": message(rule.explanation()),
            "defaultConfiguration": { "level": severity_name(rule.severity()) },
        })
    });
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "irlens", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) } },
            "invocations": [{ "executionSuccessful": is_complete, "toolExecutionNotifications": notifications }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
}

fn result(input: &Input, uri: &str, found: &Diagnostic) -> Value {
    let related = found.labels.iter().zip(0..).map(|(label, id)| {
        let mut related = location(input, uri, label.location);
        related["id"] = json!(id);
        related["message"] = message(&plain(&label.message));
        related
    });
    json!({
        "ruleId": found.code,
        "level": severity_name(found.severity),
        "message": message(&full_message(input, found)),
        "locations": [location(input, uri, found.location)],
        "relatedLocations": Value::from_iter(related),
    })
}

fn location(input: &Input, uri: &str, place: Location) -> Value {
    let mut physical = json!({ "artifactLocation": { "uri": uri } });
    if let Some([line, column, end_line, end_column]) = region(input, place) {
        physical["region"] =
            json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column });
    } else if let Some(bits) = place.bits {
        physical["region"] =
            json!({ "byteOffset": bits.start / 8, "byteLength": bits.end.div_ceil(8).saturating_sub(bits.start / 8) });
    }
    json!({ "physicalLocation": physical })
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[words](target)` as a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    let may_link = text.contains("](");
    json!({ "text": if may_link { text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") } else { text } })
}

fn uri(path: &[u8]) -> String {
    let encoded = percent_encode(path, ESCAPED_IN_PATHS).to_string();
    let is_absolute = std::path::Path::new(&*String::from_utf8_lossy(path)).is_absolute();
    if is_absolute { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
