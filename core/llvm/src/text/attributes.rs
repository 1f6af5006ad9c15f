//! Attributes and attribute groups.

use foldhash::HashMap;

use super::lexer::Kind;
use super::parser::{Parsed, Parser, Stop};
use super::rules::{ATTRIBUTE_ARGUMENT, INVALID_ALIGNMENT, UNDEFINED_GROUP};
use crate::Span;
use crate::ir::{
    ALLOC_KINDS, Align, AttrKind, AttrList, AttrListId, AttrPositions, AttrSetId, AttrShape, AttrValue, Attribute,
    CAPTURE_COMPONENTS, DENORMAL_MODES, FLOAT_CLASSES, GlobalKind, List, MEMORY_ACCESSES, MEMORY_LOCATIONS, Spelling,
    Symbol, TARGET_MEMORY, Type,
};
use crate::limits::MAX_DIAGNOSTICS;

/// Groups are defined at the end of a file, so a list that names some is completed only then.
#[derive(Default)]
pub struct Groups {
    definitions: HashMap<u32, Vec<Attribute>>,
    first_uses: HashMap<u32, Span>,
    waiting: HashMap<(AttrList, List<u64>), AttrListId>,
    numbers: Vec<u64>,
    /// The groups that hold an attribute which no function can have. The verifier sees only those that are used.
    misplaced: Vec<(u32, AttrKind, Span)>,
}

/// The attributes of a function or call itself, and the numbers of its groups.
#[derive(Clone, Copy)]
pub struct FunctionAttributes(AttrSetId, List<u64>);

impl Parser<'_> {
    /// Reads the attributes of a parameter or result.
    #[inline]
    pub fn attribute_set(&mut self) -> Parsed<AttrSetId> {
        if !matches!(self.token.kind, Kind::Word | Kind::String) || self.at_common_type() {
            return Ok(AttrSetId::EMPTY);
        }
        self.remembered_attribute_set()
    }

    /// A module has few sets, so each is read once and then known by its text, up to the name that follows it.
    fn remembered_attribute_set(&mut self) -> Parsed<AttrSetId> {
        const LONGEST: usize = 96;
        let start = self.token.span.start;
        let ahead = self.lexer.window(start as usize).map_or(&[][..], |window| &window[..LONGEST]);
        let phrase = memchr::memchr2(b'%', b'@', ahead).map(|len| &ahead[..len]);
        if let Some(&(set, len)) = phrase.and_then(|phrase| self.attribute_phrases.get(phrase)) {
            self.skip_past(Span { start, end: start + len });
            return Ok(set);
        }
        let findings = self.out.list.len();
        self.scratch.attributes.clear();
        while self.attribute(false)? {}
        if self.scratch.attributes.is_empty() {
            return Ok(AttrSetId::EMPTY);
        }
        let set = self.module.make_attr_set(&mut self.scratch.attributes);
        let is_sound = self.out.list.len() == findings && findings < MAX_DIAGNOSTICS;
        if let Some(phrase) = phrase.filter(|it| is_sound && self.token.span.start - start <= it.len() as u32) {
            self.attribute_phrases.insert(phrase, (set, self.previous.end - start));
        }
        Ok(set)
    }

    pub fn function_attributes(&mut self) -> Parsed<FunctionAttributes> {
        self.scratch.attributes.clear();
        self.groups.numbers.clear();
        loop {
            if self.at(Kind::AttributeGroup) {
                let number = self.id()?;
                self.groups.first_uses.entry(number).or_insert(self.previous);
                self.groups.numbers.push(number.into());
            } else if !self.attribute(false)? {
                let set = self.module.make_attr_set(&mut self.scratch.attributes);
                return Ok(FunctionAttributes(set, self.module.number_lists.intern(&self.groups.numbers)));
            }
        }
    }

    /// The list with these attributes, and those of the parameters that are on the scratch stack.
    pub fn attribute_list(
        &mut self,
        FunctionAttributes(function, groups): FunctionAttributes,
        result: AttrSetId,
    ) -> AttrListId {
        let list = AttrList { function, result, params: self.module.make_attr_params(&self.scratch.attribute_sets) };
        self.scratch.attribute_sets.clear();
        if groups.is_empty() {
            return self.module.attr_lists.intern(list);
        }
        *self.groups.waiting.entry((list, groups)).or_insert_with(|| self.module.attr_lists.push_distinct(list))
    }

    pub fn attribute_group(&mut self) -> Parsed {
        let start = self.advance();
        if !self.at(Kind::AttributeGroup) {
            return Err(self.expected("the number of a group, such as `#0`"));
        }
        let number = self.id()?;
        self.expect(Kind::Equals)?;
        self.expect(Kind::OpenBrace)?;
        self.scratch.attributes.clear();
        while self.attribute(true)? {}
        if !self.eat(Kind::CloseBrace) {
            return Err(self.unknown("an attribute", &mut AttrKind::ALL.iter().map(|kind| kind.name())));
        }
        let suits = |kind: AttrKind| kind == AttrKind::Alignment || kind.positions().contains(AttrPositions::FUNCTION);
        if let Some(kind) = self.scratch.attributes.iter().map(|item| item.kind).find(|&kind| !suits(kind)) {
            self.names.is_tangled = true;
            self.groups.misplaced.push((number, kind, self.since(start)));
        }
        let is_empty = self.scratch.attributes.is_empty();
        // A later definition replaces an earlier one.
        self.groups.definitions.insert(number, std::mem::take(&mut self.scratch.attributes));
        if is_empty {
            self.error(&ATTRIBUTE_ARGUMENT, self.since(start), format!("the group `#{number}` has no attributes"));
        }
        self.module.map.attribute_groups.insert(number, self.since(start));
        Ok(())
    }

    pub fn resolve_groups(&mut self) {
        let groups = std::mem::take(&mut self.groups);
        for &(number, kind, span) in groups.misplaced.iter().filter(|it| !groups.first_uses.contains_key(&it.0)) {
            let message =
                format!("`{kind}` is not an attribute of a function, so the group `#{number}` cannot hold it");
            self.error(&ATTRIBUTE_ARGUMENT, span, message);
        }
        for (number, span) in groups.first_uses {
            if !groups.definitions.contains_key(&number) && !self.is_excused(span) {
                self.error(&UNDEFINED_GROUP, span, format!("the attribute group `#{number}` is never defined"));
            }
        }
        let mut waiting: Vec<_> = groups.waiting.into_iter().collect();
        waiting.sort_by_key(|&(_, id)| id);
        let mut merged = HashMap::default();
        for ((list, numbers), id) in waiting {
            let function = *merged.entry((list.function, numbers)).or_insert_with(|| {
                let mut items = self.module.attr_set(list.function).items().to_vec();
                let numbers = self.module.number_lists[numbers].iter();
                items.extend(numbers.filter_map(|&number| groups.definitions.get(&(number as u32))).flatten());
                self.module.make_attr_set(&mut items)
            });
            self.module.attr_lists.replace(id, AttrList { function, ..list });
        }
        self.groups.definitions = groups.definitions;
        self.move_function_alignments();
    }

    /// A function's `align` reads like an attribute, but is a property of the global.
    fn move_function_alignments(&mut self) {
        let module = &mut self.module;
        for id in module.globals.ids() {
            let Some(function) = module.globals[id].function() else { continue };
            let list = module.attr_lists[function.attributes];
            let set = module.attr_set(list.function);
            let Some(bytes) = set.int(AttrKind::Alignment) else { continue };
            let mut others: Vec<_> =
                set.items().iter().copied().filter(|item| item.kind != AttrKind::Alignment).collect();
            let function = module.make_attr_set(&mut others);
            let global = &mut module.globals[id];
            global.properties.align = Align::from_bytes(bytes);
            if let GlobalKind::Function(header) = &mut global.kind {
                header.attributes = module.attr_lists.intern(AttrList { function, ..list });
            }
        }
    }

    /// Reads one attribute onto the scratch stack, if one is next.
    #[inline]
    fn attribute(&mut self, in_group: bool) -> Parsed<bool> {
        let start = self.token.span;
        let attribute = if self.at(Kind::String) {
            let key = self.string()?;
            let value = if self.eat(Kind::Equals) { self.string()? } else { Symbol::EMPTY };
            Attribute { kind: AttrKind::String, value: AttrValue::String(key, value) }
        } else if let Some(kind) = self.eat_keyword(AttrKind::from_name) {
            let value =
                if kind.shape() == AttrShape::Flag { AttrValue::None } else { self.argument(kind, start, in_group)? };
            Attribute { kind, value }
        } else {
            return Ok(self.is_newer && self.skip_unknown_word());
        };
        // LLVM reads `vscale_range(0,0)` as no attribute at all.
        if (attribute.kind, attribute.value) != (AttrKind::VScaleRange, AttrValue::Int(0)) {
            self.scratch.attributes.push(attribute);
        }
        Ok(true)
    }

    fn argument(&mut self, kind: AttrKind, start: Span, in_group: bool) -> Parsed<AttrValue> {
        const ASYNC: u64 = 2;
        let was_untyped = matches!(kind, AttrKind::ByVal | AttrKind::StructRet | AttrKind::InAlloca);
        let number = match kind.shape() {
            AttrShape::Align | AttrShape::StackAlign => {
                if in_group {
                    self.expect(Kind::Equals)?;
                } else if kind == AttrKind::StackAlignment && !self.at(Kind::OpenParen) {
                    return Err(self.expected("`(`"));
                }
                self.alignment()?.map_or(1, Align::bytes)
            }
            AttrShape::Type if was_untyped && !self.at(Kind::OpenParen) => return Ok(AttrValue::None),
            AttrShape::Type => return self.parenthesized(Self::ty).map(AttrValue::Type),
            AttrShape::Range => return self.parenthesized(|parser| parser.range(start)),
            AttrShape::Ranges => return self.ranges(start),
            AttrShape::UnwindTable if !self.at(Kind::OpenParen) => ASYNC,
            AttrShape::UnwindTable => {
                self.note_spelling(Spelling::UnwindTableKind, start);
                self.parenthesized(|parser| {
                    parser.table_keyword("a kind of unwind table", &[("sync", 1), ("async", ASYNC)])
                })?
            }
            AttrShape::OptionalBytes if !self.at(Kind::OpenParen) => return Ok(AttrValue::None),
            AttrShape::DenormalModes => self.parenthesized(Self::denormal_modes)?,
            AttrShape::Bytes | AttrShape::OptionalBytes => self.parenthesized(Self::byte_count)?,
            AttrShape::AllocKind => self.parenthesized(Self::allocation_kinds)?,
            AttrShape::AllocSize => self.parenthesized(Self::allocation_size)?,
            AttrShape::VScaleRange => {
                let (min, max) = self.parenthesized(|parser| parser.one_or_two("a bound of `vscale`"))?;
                u64::from(min) << 32 | u64::from(max.unwrap_or(min))
            }
            AttrShape::Captures => self.captures()?,
            AttrShape::Memory => self.memory_effects()?,
            AttrShape::FloatClasses => self.parenthesized(Self::float_classes)?,
            AttrShape::Flag | AttrShape::String => return Ok(AttrValue::None),
        };
        if kind == AttrKind::StackAlignment && number > u32::MAX.into() {
            self.error(&INVALID_ALIGNMENT, self.since(start), "a stack alignment must fit in 32 bits");
        }
        Ok(AttrValue::Int(number))
    }

    fn bad_argument(&mut self, start: Span, message: &str) -> Stop {
        self.fail(&ATTRIBUTE_ARGUMENT, self.since(start), message)
    }

    fn byte_count(&mut self) -> Parsed<u64> {
        match self.unsigned("a count of bytes", u64::MAX)? {
            0 => Err(self.bad_argument(self.previous, "zero bytes promise nothing: leave the attribute out")),
            bytes => Ok(bytes),
        }
    }

    fn one_or_two(&mut self, what: &str) -> Parsed<(u32, Option<u32>)> {
        Ok((self.u32(what)?, if self.eat(Kind::Comma) { Some(self.u32(what)?) } else { None }))
    }

    fn allocation_size(&mut self) -> Parsed<u64> {
        let start = self.token.span;
        let (size, count) = self.one_or_two("the index of a parameter")?;
        if count == Some(size) {
            return Err(
                self.bad_argument(start, "the size and the count of `allocsize` must be two different parameters")
            );
        }
        Ok(u64::from(size) << 32 | u64::from(count.unwrap_or(u32::MAX)))
    }

    fn allocation_kinds(&mut self) -> Parsed<u64> {
        let list = self.string()?;
        let bit = |name: &[u8]| ALLOC_KINDS.iter().find(|row| row.0.as_bytes() == name).map(|row| row.1);
        let kinds =
            self.module.bytes(list).split(|&byte| byte == b',').try_fold(0, |kinds, name| Some(kinds | bit(name)?));
        kinds.ok_or_else(|| {
            let names: Vec<_> = ALLOC_KINDS.iter().map(|row| row.0).collect();
            self.bad_argument(
                self.previous,
                &format!("`allockind` lists some of `{}`, with commas between", names.join("`, `")),
            )
        })
    }

    fn float_classes(&mut self) -> Parsed<u64> {
        if self.at(Kind::Int) {
            return match self.unsigned("a mask of float classes", FLOAT_CLASSES[0].1)? {
                0 => Err(self.bad_argument(self.previous, "`nofpclass` must rule out at least one class")),
                mask => Ok(mask),
            };
        }
        let mut mask = 0;
        while mask == 0 || !self.at(Kind::CloseParen) {
            mask |= self.table_keyword("a class of floats", FLOAT_CLASSES)?;
        }
        Ok(mask)
    }

    /// Reads `MODE`, `float: MODE` or both.
    fn denormal_modes(&mut self) -> Parsed<u64> {
        if self.eat_key("float") {
            return Ok(self.denormal_mode()? << 4);
        }
        let general = self.denormal_mode()?;
        if !self.eat(Kind::Comma) {
            return Ok(general << 4 | general);
        }
        if !self.eat_key("float") {
            return Err(self.expected("`float:`"));
        }
        Ok(self.denormal_mode()? << 4 | general)
    }

    /// Reads `RESULTS|INPUTS`, or one word for both.
    fn denormal_mode(&mut self) -> Parsed<u64> {
        let word =
            |parser: &mut Self| parser.keyword("a way to treat denormals", &[0, 1, 2, 3], |at| DENORMAL_MODES[at]);
        let results = word(self)?;
        let inputs = if self.eat(Kind::Bar) { word(self)? } else { results };
        Ok((inputs << 2 | results) as u64)
    }

    /// Takes `name:`, which is one token unless there is a space in it.
    pub fn eat_key(&mut self, name: &str) -> bool {
        if self.at(Kind::Label) {
            return self.text().strip_suffix(':') == Some(name) && self.eat(Kind::Label);
        }
        let has_colon = || self.lexer.clone().next().is_some_and(|next| next.kind == Kind::Colon);
        !name.is_empty() && self.word() == name && has_colon() && self.eat(Kind::Word) && self.eat(Kind::Colon)
    }

    fn memory_effects(&mut self) -> Parsed<u64> {
        const EVERYWHERE: u64 = 0x555;
        let (mut effects, mut has_location, mut has_target_location) = (0, false, false);
        self.expect(Kind::OpenParen)?;
        loop {
            let start = self.token.span;
            let is_all_targets = self.eat_key("target_mem");
            let location =
                if is_all_targets { None } else { MEMORY_LOCATIONS.iter().position(|name| self.eat_key(name)) };
            let Some(access) = self.eat_keyword(|word| MEMORY_ACCESSES.iter().position(|&name| name == word)) else {
                let keys = MEMORY_LOCATIONS.iter().filter(|name| location.is_none() && !name.is_empty());
                return Err(self.unknown("a kind of memory access", &mut MEMORY_ACCESSES.iter().chain(keys).copied()));
            };
            let with_access = |effects: u64, at: usize| effects & !(3 << (2 * at)) | (access as u64) << (2 * at);
            effects = match location {
                Some(location) => {
                    self.note_spelling(Spelling::MemoryLocation(location as u8), self.since(start));
                    has_location = true;
                    has_target_location |= TARGET_MEMORY.contains(&location);
                    with_access(effects, location)
                }
                None if is_all_targets && has_target_location => {
                    return Err(self.bad_argument(start, "`target_mem:` must come before the locations that it covers"));
                }
                None if is_all_targets => {
                    self.note_spelling(Spelling::AllTargetMemory, self.since(start));
                    has_location = true;
                    TARGET_MEMORY.fold(effects, with_access)
                }
                None if has_location => {
                    return Err(self.bad_argument(start, "the access to all other memory must come first"));
                }
                None => access as u64 * EVERYWHERE,
            };
            if !self.eat(Kind::Comma) {
                return self.expect(Kind::CloseParen).map(|()| effects);
            }
        }
    }

    fn captures(&mut self) -> Parsed<u64> {
        let (mut other, mut returned): (Option<u64>, Option<Option<u64>>) = (None, None);
        self.expect(Kind::OpenParen)?;
        loop {
            let start = self.token.span;
            if self.eat_key("ret") && returned.replace(None).is_some() {
                return Err(self.bad_argument(start, "`captures` has `ret:` twice"));
            }
            let component = self.table_keyword("a part of a pointer that can be captured", CAPTURE_COMPONENTS)?;
            let components = returned.as_mut().unwrap_or(&mut other);
            if components.is_some_and(|earlier| earlier == 0 || component == 0) {
                return Err(self.bad_argument(start, "`none` must stand alone"));
            }
            *components = Some(components.unwrap_or(0) | component);
            if !self.eat(Kind::Comma) {
                let other = other.unwrap_or(0);
                return self.expect(Kind::CloseParen).map(|()| other << 4 | returned.flatten().unwrap_or(other));
            }
        }
    }

    fn range(&mut self, start: Span) -> Parsed<AttrValue> {
        let ty = self.ty()?;
        let Type::Int(bits) = self.module.ty(ty) else {
            return Err(self.bad_argument(start, "a `range` is of an integer type, also for a vector"));
        };
        let mut bound = |comma: bool| {
            if comma {
                self.expect(Kind::Comma)?;
            }
            if !self.at(Kind::Int) {
                return Err(self.expected("a bound, as a number"));
            }
            let value = self.big_integer()?;
            let needed = if value < 0.into() { (&value + 1u8).bits() + 1 } else { value.bits() };
            if needed > bits.into() {
                return Err(self.bad_argument(self.previous, &format!("this bound does not fit in `i{bits}`")));
            }
            Ok(self.module.big_constant(ty, &value))
        };
        let (low, high) = (bound(false)?, bound(true)?);
        if low == high && self.module.unsigned(low) != Some(0) {
            return Err(self.bad_argument(start, "a range whose bounds are equal is empty, and is written `0, 0`"));
        }
        Ok(AttrValue::Range(low, high))
    }

    fn ranges(&mut self, start: Span) -> Parsed<AttrValue> {
        let mut bounds = Vec::new();
        self.expect(Kind::OpenParen)?;
        self.list(Kind::CloseParen, |parser| {
            parser.parenthesized(|parser| parser.signed_pair("an offset")).map(|(low, high)| bounds.extend([low, high]))
        })?;
        if bounds.is_empty() || !bounds.is_sorted_by(|a, b| a < b) {
            return Err(self.bad_argument(
                start,
                "`initializes` lists ranges in rising order, none empty and none touching another",
            ));
        }
        let bounds: Vec<_> = bounds.into_iter().map(|bound| bound as u64).collect();
        Ok(AttrValue::Ranges(self.module.number_lists.intern(&bounds)))
    }
}
