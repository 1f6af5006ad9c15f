//! Makes a constant of each opcode and each enumerant of the core grammar, so that rules need no numbers.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/grammar");
    let rows = fs::read_to_string("src/grammar/khronos.txt")? + &fs::read_to_string("src/grammar/newer.txt")?;
    let mut tables: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
    let mut table = None;
    for line in rows.lines().filter(|line| !line.starts_with('#')) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["set", name] => table = (name == "core").then_some("op"),
            ["enum" | "mask", name] => table = (!name.contains('/')).then_some(name),
            [value, names, ..] => {
                let Some(table) = table else { continue };
                tables.entry(table).or_default().extend(names.split('|').map(|name| (name, value)));
            }
            _ => {}
        }
    }
    let mut out = String::new();
    for (table, constants) in tables {
        writeln!(out, "#[allow(dead_code, non_snake_case, non_upper_case_globals)]\npub(crate) mod {table} {{")?;
        for (name, value) in constants {
            match name.strip_prefix("Op").filter(|_| table == "op") {
                Some(name) => writeln!(out, "pub const {name}: u16 = {value};")?,
                // `2D` is no identifier, and becomes `Dim2D`.
                None if name.starts_with(char::is_numeric) => writeln!(out, "pub const {table}{name}: u32 = {value};")?,
                None => writeln!(out, "pub const {name}: u32 = {value};")?,
            }
        }
        writeln!(out, "}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("names.rs"), out)?)
}
