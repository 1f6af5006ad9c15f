//! What `llvm-dis` rewrites even in bitcode of its own release, because `llvm-as` lets it through.
//!
//! A listing follows it for the data layout, attributes and inline assembly. It does not where LLVM would change
//! instructions or move metadata, since each of those in the listing stands for a record of the file.

use std::borrow::Cow;

use crate::ir::{AttrKind, AttrSetId, AttrValue, Attribute, Module};

/// The pointers of 32 and 64 bits that Windows has beside the native ones.
const MIXED_POINTERS: [&str; 3] = ["p270:32:32", "p271:32:32", "p272:64:64"];

/// A data layout, as a list of specifications.
struct Layout<'a>(Vec<&'a str>);

/// The layout with what `release` has since learnt about the target.
pub(super) fn data_layout(layout: &str, triple: &str, release: u8) -> String {
    let mut layout = Layout(layout.split('-').filter(|_| !layout.is_empty()).collect());
    let architecture = triple.split('-').next().unwrap_or_default();
    let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| architecture.starts_with(prefix));
    match architecture {
        "x86_64" | "x86_64h" | "amd64" => layout.x86(triple, false, release),
        "i386" | "i486" | "i586" | "i686" | "i786" | "i886" | "i986" => layout.x86(triple, true, release),
        "amdgcn" | "r600" => layout.amdgpu(architecture == "amdgcn", release),
        _ if release >= 23 && is(&["amdgpu"]) => layout.amdgpu(true, release),
        "s390x" | "systemz" if release >= 23 && layout.0.first() == Some(&"E") && !layout.has("S") => {
            layout.insert("S64", 1)
        }
        "riscv64" if release >= 16 => layout.replace_inner("n64", "n32:64"),
        "loongarch64" if release >= 19 => layout.replace_inner("n64", "n32:64"),
        _ if release >= 19 && (architecture == "spir" || is(&["spir64", "spirv32", "spirv64"])) => {
            layout.add("G", "G1")
        }
        _ if release >= 19 && is(&["aarch64", "arm64"]) && !layout.0.is_empty() => {
            layout.add("Fn32", "Fn32");
            if release >= 20 {
                layout.add_mixed_pointers(|_| true);
            }
        }
        _ if release >= 20 && is(&["sparc", "powerpc64", "ppc64", "wasm"]) => layout.add_wide_integers(),
        _ if release >= 20 && is(&["mips64", "mipsisa64"]) && !layout.has("m:m") => layout.add_wide_integers(),
        _ => {}
    }
    if release >= 22 && is(&["powerpc", "ppc"]) && triple.contains("-aix") && !layout.0.is_empty() {
        let at = layout.0.iter().position(|&spec| spec == "S128").unwrap_or(layout.0.len());
        layout.insert("f64:32:64", at);
    }
    layout.0.join("-")
}

impl<'a> Layout<'a> {
    fn has(&self, prefix: &str) -> bool {
        self.0.iter().any(|spec| spec.starts_with(prefix))
    }

    fn add(&mut self, unless: &str, spec: &'a str) {
        if !self.has(unless) {
            self.0.push(spec);
        }
    }

    fn insert(&mut self, spec: &'a str, at: usize) {
        if !self.has(spec) {
            self.0.insert(at, spec);
        }
    }

    fn replace(&mut self, old: &str, new: &'a str) {
        self.0.iter_mut().filter(|spec| **spec == old).for_each(|spec| *spec = new);
    }

    /// LLVM looks for these with a dash on either side.
    fn replace_inner(&mut self, old: &str, new: &'a str) {
        if self.0.last() != Some(&old) {
            self.replace(old, new);
        }
    }

    fn add_wide_integers(&mut self) {
        if let Some(at) = self.0.iter().position(|&spec| spec == "i64:64") {
            self.insert("i128:128", at + 1);
        }
    }

    /// They go after the byte order, the mangling and a pointer of 32 bits, if what comes next `fits`.
    fn add_mixed_pointers(&mut self, fits: impl Fn(&str) -> bool) {
        let at = if self.0.get(2) == Some(&"p:32:32") { 3 } else { 2 };
        let starts_well = matches!(self.0[..], ["e" | "E", mangling, ..] if mangling.starts_with("m:"));
        if starts_well && self.0.get(at).is_some_and(|next| fits(next)) && !self.has(MIXED_POINTERS[0]) {
            self.0.splice(at..at, MIXED_POINTERS);
        }
    }

    fn x86(&mut self, triple: &str, is_32_bit: bool, release: u8) {
        if release >= 10 {
            self.add_mixed_pointers(|next| release >= 20 || next.starts_with("i64:") || next.starts_with("f64:"));
        }
        if release >= 18 && !triple.contains("elfiamcu") && self.0.first() == Some(&"e") {
            let comes_first = |spec: &&str| spec.starts_with(['m', 'p', 'i']);
            let at = 1 + self.0[1..].iter().copied().take_while(comes_first).count();
            if !self.0[at..].iter().any(comes_first) {
                self.insert("i128:128", at);
            }
        }
        let is_windows = triple.contains("-win");
        let is_msvc = is_windows && !["-gnu", "-cygnus", "-itanium"].iter().any(|other| triple.contains(other));
        if release >= 14 && is_32_bit && is_msvc {
            self.replace_inner("f80:32", "f80:128");
        }
    }

    fn amdgpu(&mut self, is_gcn: bool, release: u8) {
        if release >= 12 {
            self.add("G", "G1");
        }
        if is_gcn && release >= 17 {
            let non_integral = if release >= 18 { "ni:7:8:9" } else { "ni:7:8" };
            self.add("ni", non_integral);
            self.replace("ni:7", non_integral);
            self.replace("ni:7:8", non_integral);
            self.add("p7", "p7:160:256:256:32");
            self.add("p8", "p8:128:128");
        }
        if is_gcn && release >= 18 {
            self.add("p9", "p9:192:256:256:32");
        }
        if is_gcn && release >= 21 {
            self.replace("p8:128:128", "p8:128:128:128:48");
        }
        if release >= 22 {
            self.insert("m:e", 0);
        }
    }
}

/// What a set of function attributes belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Function,
    /// A call or a variable.
    Other,
}

/// The attributes of a function or a call, as they are listed.
#[derive(Default)]
pub(super) struct Group<'m> {
    pub keywords: Vec<Attribute>,
    pub strings: Vec<(&'m [u8], &'m [u8])>,
}

impl<'m> Group<'m> {
    pub fn new(module: &'m Module, set: AttrSetId, owner: Owner, release: u8) -> Self {
        let mut group = Self::default();
        for &item in module.attr_set(set).items() {
            match item.value {
                AttrValue::String(key, value) => group.strings.push((module.bytes(key), module.bytes(value))),
                _ => group.keywords.push(item),
            }
        }
        if !module.is_text() && release >= 11 {
            group.upgrade(release);
        }
        if !module.is_text() && release >= 23 && owner == Owner::Function {
            group.upgrade_denormal_modes();
        }
        group
    }

    fn take(&mut self, key: &str) -> Option<&'m [u8]> {
        let at = self.strings.iter().position(|(other, _)| *other == key.as_bytes())?;
        Some(self.strings.remove(at).1)
    }

    fn set(&mut self, kind: AttrKind, value: AttrValue) {
        self.keywords.retain(|item| item.kind != kind);
        self.keywords.insert(self.keywords.partition_point(|item| item.kind < kind), Attribute { kind, value });
    }

    /// Two string attributes became `denormal_fpenv`. One whose value makes no sense stays.
    fn upgrade_denormal_modes(&mut self) {
        let [general, float] = ["denormal-fp-math", "denormal-fp-math-f32"].map(|key| {
            let &(_, value) = self.strings.iter().find(|(other, _)| *other == key.as_bytes())?;
            denormal_mode(str::from_utf8(value).ok()?).inspect(|_| _ = self.take(key))
        });
        if let Some(float) = float.or(general) {
            self.set(AttrKind::DenormalFpEnv, AttrValue::Int(float << 4 | general.unwrap_or(0)));
        }
    }

    fn upgrade(&mut self, release: u8) {
        let is_true = |value: &[u8]| value == b"true";
        let frame_pointer = match (self.take("no-frame-pointer-elim"), self.take("no-frame-pointer-elim-non-leaf")) {
            (Some(all), _) if is_true(all) => Some("all"),
            (_, Some(_)) => Some("non-leaf"),
            (all, None) => all.map(|_| "none"),
        };
        if let Some(kind) = frame_pointer {
            self.take("frame-pointer");
            self.strings.push((b"frame-pointer", kind.as_bytes()));
            self.strings.sort();
        }
        if self.take("null-pointer-is-valid").is_some_and(is_true) {
            self.set(AttrKind::NullPointerIsValid, AttrValue::None);
        }
        if release >= 23 {
            if self.take("nooutline").is_some() {
                self.set(AttrKind::NoOutline, AttrValue::None);
            }
            const UNIFORM: &str = "uniform-work-group-size";
            if self.take(UNIFORM).is_some_and(|value| value.is_empty() || is_true(value)) {
                self.strings.push((UNIFORM.as_bytes(), b""));
                self.strings.sort();
            }
        }
        if release >= IMPLICIT_SECTION_GONE {
            self.take(IMPLICIT_SECTION);
        }
    }
}

/// The bits for `RESULTS,INPUTS` or for one word.
fn denormal_mode(value: &str) -> Option<u64> {
    let code = |word| ["ieee", "preserve-sign", "positive-zero", "dynamic"].iter().position(|&name| name == word);
    let (results, inputs) = value.split_once(',').unwrap_or((value, ""));
    let results = if results.is_empty() { 0 } else { code(results)? };
    let inputs = if inputs.is_empty() { results } else { code(inputs)? };
    Some((inputs << 2 | results) as u64)
}

const IMPLICIT_SECTION: &str = "implicit-section-name";
const IMPLICIT_SECTION_GONE: u8 = 19;

/// The section that a function's attributes name.
pub(super) fn implicit_section(module: &Module, set: AttrSetId, release: u8) -> Option<&[u8]> {
    if module.is_text() || release < IMPLICIT_SECTION_GONE {
        return None;
    }
    module.attr_set(set).string(IMPLICIT_SECTION)
}

/// Objective-C's marker instruction once had a comment that the assembler no longer takes.
pub(super) fn inline_assembly<'m>(module: &Module, text: &'m [u8]) -> Cow<'m, [u8]> {
    let find = |needle: &str| memchr::memmem::find(text, needle.as_bytes());
    let mut text = Cow::Borrowed(text);
    if !module.is_text()
        && text.starts_with(b"mov\tfp")
        && find("objc_retainAutoreleaseReturnValue").is_some()
        && let Some(at) = find("# marker")
    {
        text.to_mut()[at] = b';';
    }
    text
}

#[cfg(test)]
mod tests {
    use super::data_layout;

    #[test]
    fn layouts_gain_what_each_release_knows() {
        let x86 = |release| data_layout("e-m:w-p:32:32-f80:32-n8", "i686-pc-win32", release);
        assert_eq!(x86(3), "e-m:w-p:32:32-f80:32-n8");
        assert_eq!(x86(14), "e-m:w-p:32:32-f80:128-n8");
        assert_eq!(x86(18), "e-m:w-p:32:32-i128:128-f80:128-n8");
        assert_eq!(x86(20), "e-m:w-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f80:128-n8");
        assert_eq!(data_layout("", "amdgcn", 17), "G1-ni:7:8-p7:160:256:256:32-p8:128:128");
        assert_eq!(data_layout("e-n64-S128", "riscv64", 16), "e-n32:64-S128");
    }

    #[test]
    fn an_upgraded_layout_stays_as_it_is() {
        for triple in ["x86_64", "i686-pc-win32", "aarch64", "amdgcn", "spir64", "powerpc64-ibm-aix", "wasm32"] {
            let once = data_layout("e-m:e-i64:64-f80:32-S128", triple, 22);
            assert_ne!(once, "e-m:e-i64:64-f80:32-S128", "{triple}");
            assert_eq!(data_layout(&once, triple, 22), once, "{triple}");
        }
    }
}
