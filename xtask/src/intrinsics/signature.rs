//! Writes a signature in the notation that core/llvm/src/intrinsics/pattern.rs reads.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::records::{Records, class, items, text};

pub fn encode(records: &Records, intrinsic: &Value, with_pointees: bool) -> Result<String> {
    let patterns = |field: &str| -> Result<Vec<String>> {
        records.follow_all(&intrinsic[field]).map(|ty| pattern(records, ty, with_pointees)).collect()
    };
    let (mut results, mut params) = (patterns("RetTypes")?, patterns("ParamTypes")?);
    for property in records.properties(intrinsic).filter(|property| class(property) == "ImmArg") {
        let position = property["ArgNo"].as_u64().context("`ImmArg` has no position")? as usize;
        // A few definitions mark a parameter twice, or one that they do not have.
        if let Some(param) = params.get_mut(position - 1).filter(|param| !param.starts_with('!')) {
            param.insert(0, '!');
        }
    }
    // TableGen has no code for wasm's `exnref`, so it drops out and whatever follows moves up.
    params.retain(|param| param != "exnref");
    if results == ["exnref"] {
        results = params.drain(..params.len().min(1)).collect();
    }
    Ok(format!("{}:{}", results.join(" "), params.join(" ")))
}

fn pattern(records: &Records, ty: &Value, with_pointees: bool) -> Result<String> {
    let of = ty.get("OverloadIndex").unwrap_or(&ty["Number"]);
    // From LLVM 17 on, some arguments of a class survive only in its encoding.
    let code = |index: usize| &ty["Sig"][index];
    Ok(match class(ty) {
        "LLVMAnyType" if records.release >= 23 => overload(code(2))?.to_owned(),
        "LLVMType" | "LLVMAnyType" | "LLVMAnyPointerType" => value_type(records, text(&ty["VT"]["def"])).to_owned(),
        "LLVMPointerType" | "LLVMQualPointerType" => {
            let space = ty["AddrSpace"].as_u64().or(code(1).as_u64()).unwrap_or(0);
            let pointee = match &ty["ElTy"] {
                element if with_pointees && !element.is_null() => pattern(records, records.follow(element), true)?,
                _ => String::new(),
            };
            format!("p{space}{pointee}")
        }
        "LLVMScalarOrSameVectorWidth" => {
            let lane = match ty["ElTy"]["def"].as_str() {
                Some(name) => name.to_owned(),
                None => encoded_lane(records, code(2), code(3))?,
            };
            format!("lanes({of},{lane})")
        }
        "LLVMMatchType" => of.to_string(),
        "LLVMExtendedType" => format!("wide({of})"),
        "LLVMTruncatedType" => format!("narrow({of})"),
        "LLVMVectorElementType" => format!("element({of})"),
        "LLVMVectorOfBitcastsToInt" => format!("ints({of})"),
        "LLVMSubdivide2VectorType" => format!("split({of},2)"),
        "LLVMSubdivide4VectorType" => format!("split({of},4)"),
        "LLVMHalfElementsVectorType" => format!("part({of},2)"),
        "LLVMOneNthElementsVectorType" => format!("part({of},{})", code(2)),
        "LLVMVectorOfAnyPointersToElt" => format!("pointers({of})"),
        "LLVMPointerToElt" => format!("toelement({of})"),
        "LLVMAnyPointerToElt" => format!("anytoelement({of})"),
        other => bail!("the class of types `{other}` is new"),
    })
}

/// Since LLVM 23 only the encoding tells overloads apart: `VT` says "integer" for the scalar and vector floats too.
/// The high digit is 1 for vectors and 2 for scalars; the low one is 1 for integers, 2 for floats and 3 for pointers.
fn overload(code: &Value) -> Result<&'static str> {
    Ok(match code.as_u64() {
        Some(0x00) => "any",
        Some(0x01) => "anyint",
        Some(0x02) => "anyfloat",
        Some(0x10) => "anyvector",
        Some(0x11) => "anyvectorint",
        Some(0x12) => "anyvectorfloat",
        Some(0x13) => "anyvectorptr",
        Some(0x21) => "anyscalarint",
        Some(0x22) => "anyscalarfloat",
        Some(0x23) => "anyptr",
        _ => bail!("the kind of overload {code} is new"),
    })
}

fn value_type<'a>(records: &Records, name: &'a str) -> &'a str {
    match name {
        "Any" => "any",
        "iAny" => "anyint",
        "fAny" => "anyfloat",
        "vAny" => "anyvector",
        "iPTRAny" | "pAny" => "anyptr",
        "isVoid" => "...",
        "MetadataVT" => "metadata",
        "OtherVT" => "empty",
        "externref" if records.release < 23 => "p10empty",
        "funcref" if records.release < 23 => "p20i8",
        "x86mmx" if records.release >= 20 => "v1i64",
        _ => name,
    }
}

/// The lane type that an `IIT_` code and its operand stand for.
fn encoded_lane(records: &Records, code: &Value, operand: &Value) -> Result<String> {
    let record = records.instances_of("IIT_Base").find(|record| record["Number"] == *code);
    let record = record.context("a lane type has an unknown code")?;
    match (text(&record["!name"]), operand.as_u64()) {
        ("IIT_VEC_ELEMENT", Some(operand)) => Ok(format!("element({})", operand & 0xFF)),
        (name, None) if items(&record["VTs"]).next().is_some() => Ok(name.trim_start_matches("IIT_").to_lowercase()),
        (name, _) => bail!("the lane type `{name}` is new"),
    }
}
