//! Attributes and calling conventions.

use std::borrow::Cow;

use foldhash::HashMap;

use super::upgrade::{Group, Owner};
use super::writer::Writer;
use crate::ir::{
    ALLOC_KINDS, AttrKind, AttrSetId, AttrShape, AttrValue, Attribute, CAPTURE_COMPONENTS, Convention, DENORMAL_MODES,
    FLOAT_CLASSES, MEMORY_ACCESSES, MEMORY_LOCATIONS, TARGET_MEMORY, Type, sign_extend,
};

/// The sets of function attributes, numbered in the order of first use.
#[derive(Default)]
pub(super) struct Groups {
    /// What stands between the braces.
    pub listed: Vec<String>,
    /// Sets can turn out equal, or empty, once they are upgraded.
    by_set: HashMap<(AttrSetId, Owner), Option<usize>>,
    by_text: HashMap<String, usize>,
}

impl Groups {
    pub fn number(&mut self, text: &str) -> Option<usize> {
        (!text.is_empty()).then(|| {
            *self.by_text.entry(text.to_owned()).or_insert_with(|| {
                self.listed.push(text.to_owned());
                self.listed.len() - 1
            })
        })
    }
}

impl Writer<'_> {
    /// The attributes of a parameter or a result, with a space in front.
    #[inline]
    pub fn spaced_attributes(&mut self, set: AttrSetId) {
        if set != AttrSetId::EMPTY {
            self.put(" ");
            self.attribute_list(self.module.attr_set(set).items(), false);
        }
    }

    /// ` #N`.
    pub fn function_attributes(&mut self, set: AttrSetId, owner: Owner) {
        let number = self.group_number(set, owner);
        self.group_reference(number);
    }

    pub fn group_reference(&mut self, number: Option<usize>) {
        if let Some(number) = number {
            self.number(" #", number as u64, "");
        }
    }

    pub fn group_number(&mut self, set: AttrSetId, owner: Owner) -> Option<usize> {
        if let Some(&number) = self.groups.by_set.get(&(set, owner)) {
            return number;
        }
        let text = self.aside(|w| w.attribute_group(&Group::new(w.module, set, owner, w.release)));
        let number = self.groups.number(&text);
        self.groups.by_set.insert((set, owner), number);
        number
    }

    /// The comment above a function, which has the attributes that are not strings.
    pub fn attribute_comment(&mut self, set: AttrSetId) {
        let keywords = &Group::new(self.module, set, Owner::Function, self.release).keywords;
        if !keywords.is_empty() {
            self.line("; Function Attrs: ", |w| w.attribute_list(keywords, false));
        }
    }

    fn attribute_group(&mut self, group: &Group<'_>) {
        self.attribute_list(&group.keywords, true);
        self.put_if(!group.keywords.is_empty() && !group.strings.is_empty(), " ");
        self.separated(" ", &group.strings, |w, (key, value)| w.string_attribute(key, value));
    }

    fn attribute_list(&mut self, items: &[Attribute], is_in_group: bool) {
        let mut items = Cow::Borrowed(items);
        if items.len() > 1 && items.iter().any(|item| old_rank(item, self.release).1 != 0) {
            items.to_mut().sort_by_key(|item| old_rank(item, self.release));
        }
        self.separated(" ", items.iter(), |w, &item| w.attribute(item, is_in_group));
    }

    fn string_attribute(&mut self, key: &[u8], value: &[u8]) {
        self.quoted_bytes(key);
        if !value.is_empty() {
            self.put("=");
            self.quoted_bytes(value);
        }
    }

    fn attribute(&mut self, Attribute { kind, value }: Attribute, is_in_group: bool) {
        self.put_if(kind != AttrKind::String, kind.name());
        match value {
            AttrValue::None => {}
            AttrValue::Int(value) => self.attribute_number(kind.shape(), value, is_in_group),
            AttrValue::Type(ty) => {
                self.put("(");
                self.ty(ty);
                self.put(")");
            }
            AttrValue::Range(low, high) => {
                self.put("(");
                self.ty(self.module.constants[low].ty);
                self.put(" ");
                self.list([low, high], |w, bound| {
                    match (w.module.ty(w.module.constants[bound].ty), w.module.unsigned(bound)) {
                        (Type::Int(1), Some(bit)) => w.signed(sign_extend(bit, 1)),
                        _ => w.constant(bound),
                    }
                });
                self.put(")");
            }
            AttrValue::Ranges(bounds) => {
                self.put("(");
                self.list(self.module.number_lists[bounds].chunks(2), |w, range| {
                    w.put("(");
                    w.list(range, |w, &bound| w.signed(bound as i64));
                    w.put(")");
                });
                self.put(")");
            }
            AttrValue::String(key, value) => self.string_attribute(self.module.bytes(key), self.module.bytes(value)),
        }
    }

    fn attribute_number(&mut self, shape: AttrShape, value: u64, is_in_group: bool) {
        let (high, low) = ((value >> 32) as u32, value as u32);
        match shape {
            AttrShape::Align | AttrShape::StackAlign if is_in_group => {
                return self.number("=", value, "");
            }
            AttrShape::Align => return self.number(" ", value, ""),
            AttrShape::OptionalBytes if value == u64::MAX => return,
            AttrShape::UnwindTable => return self.put_if(value == 1, "(sync)"),
            _ => self.put("("),
        }
        match shape {
            AttrShape::AllocSize if low == u32::MAX => self.unsigned(high.into()),
            AttrShape::AllocSize | AttrShape::VScaleRange => write!(self, "{high},{low}"),
            AttrShape::AllocKind => {
                self.put("\"");
                self.bit_names(ALLOC_KINDS, value, ",");
                self.put("\"");
            }
            AttrShape::FloatClasses => self.bit_names(FLOAT_CLASSES, value, " "),
            AttrShape::Captures => self.captures(value >> 4 & 15, value & 15),
            AttrShape::Memory => self.memory(value),
            AttrShape::DenormalModes => self.denormal_modes(value & 15, value >> 4 & 15),
            _ => self.unsigned(value),
        }
        self.put(")");
    }

    /// Takes each name whose bits are all there and not yet named.
    pub fn bit_names(&mut self, names: &[(&str, u64)], mut bits: u64, separator: &str) {
        let present = names.iter().filter(|&&(_, mask)| {
            let is_present = mask != 0 && bits & mask == mask;
            bits &= if is_present { !mask } else { u64::MAX };
            is_present
        });
        self.separated(separator, present, |w, (name, _)| w.put(name));
    }

    fn captures(&mut self, other: u64, returned: u64) {
        let components = |w: &mut Self, bits| match bits {
            0 => w.put("none"),
            _ => w.bit_names(CAPTURE_COMPONENTS, bits, ", "),
        };
        if other != 0 || other == returned {
            components(self, other);
        }
        if other != returned {
            self.put(if other == 0 { "ret: " } else { ", ret: " });
            components(self, returned);
        }
    }

    /// In the shortest form that says it all.
    fn denormal_modes(&mut self, general: u64, float: u64) {
        let shown = [("", general), ("float: ", float)].into_iter().zip([general != 0 || float == 0, float != general]);
        self.list(shown.filter(|&(_, is_shown)| is_shown), |w, ((key, mode), _)| {
            let [results, inputs] = [mode & 3, mode >> 2].map(|mode| DENORMAL_MODES[mode as usize]);
            w.put(key);
            w.put(results);
            if inputs != results {
                write!(w, "|{inputs}");
            }
        });
    }

    fn memory(&mut self, effects: u64) {
        let access = |index: usize| MEMORY_ACCESSES[(effects >> (2 * index) & 3) as usize];
        let first_target = TARGET_MEMORY.start;
        let joins_targets =
            self.release >= 23 && TARGET_MEMORY.into_iter().all(|at| access(at) == access(first_target));
        let accesses = MEMORY_LOCATIONS.iter().enumerate().filter_map(|(index, &name)| match joins_targets {
            true if TARGET_MEMORY.contains(&index) => (index == first_target).then(|| ("target_mem", access(index))),
            _ => Some((name, access(index))),
        });
        let default = accesses.clone().find(|(name, _)| name.is_empty()).unwrap_or_default();
        let exceptions = accesses.filter(|&(_, access)| access != default.1);
        let shows_default = default.1 != MEMORY_ACCESSES[0] || exceptions.clone().next().is_none();
        self.list(shows_default.then_some(default).into_iter().chain(exceptions), |w, (location, access)| {
            w.put(location);
            w.put_if(!location.is_empty(), ": ");
            w.put(access);
        });
    }

    /// With a space in front, unless it is C's.
    #[inline]
    pub fn convention(&mut self, convention: Convention) {
        if convention == Convention::C {
            return;
        }
        match convention.name().filter(|_| convention.named_in().contains(self.release)) {
            // LLVM prints these two with a stray space.
            Some(name @ ("avr_intrcc" | "avr_signalcc")) => write!(self, " {name} "),
            Some(name) => self.spaced(name),
            None => self.number(" cc", convention.0, ""),
        }
    }
}

/// Where a release prints an attribute: in the place of a kind, or with a 1 just after it. Attributes that once had no
/// argument were sorted among the others that have none, and 3.7 had its own alphabet.
fn old_rank(item: &Attribute, release: u8) -> (AttrKind, u64) {
    match (item.kind, item.value) {
        (AttrKind::DeadOnReturn, _) if release < 23 => (AttrKind::CoroElideSafe, 1),
        (kind, _) if release >= 15 => (kind, 0),
        (AttrKind::ByVal, AttrValue::None) => (AttrKind::Builtin, 1),
        (AttrKind::InAlloca, AttrValue::None) => (AttrKind::ImmArg, 1),
        (AttrKind::StructRet, AttrValue::None) => (AttrKind::StrictFP, 1),
        (AttrKind::UWTable, _) => (AttrKind::SwiftSelf, 1),
        (AttrKind::ArgMemOnly, _) if release == 3 => (AttrKind::ReadOnly, 1),
        (AttrKind::NonLazyBind | AttrKind::NonNull, _) if release == 3 => (AttrKind::NoInline, 1),
        (kind, _) => (kind, 0),
    }
}
