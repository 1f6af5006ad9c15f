//! Types.

use super::writer::Writer;
use crate::ir::{List, StructId, Type, TypeId};

impl Writer<'_> {
    #[inline]
    pub fn ty(&mut self, id: TypeId) {
        match self.module.ty(id) {
            Type::Pointer { space: 0, pointee: None } => self.put("ptr"),
            Type::Int(bits) => self.number("i", bits, ""),
            _ => self.nested(|w| w.any_type(id)),
        }
    }

    fn any_type(&mut self, id: TypeId) {
        let module = self.module;
        match module.ty(id) {
            Type::Error => self.put("<unknown>"),
            Type::Void => self.put("void"),
            Type::Label => self.put("label"),
            Type::Metadata => self.put("metadata"),
            Type::Token => self.put("token"),
            Type::X86Amx => self.put("x86_amx"),
            Type::X86Mmx => self.put("x86_mmx"),
            Type::Int(bits) => self.number("i", bits, ""),
            Type::Byte(bits) => self.number("b", bits, ""),
            Type::Float(kind) => self.put(kind.name()),
            Type::Pointer { space, pointee } => {
                match pointee {
                    Some(pointee) => self.ty(pointee),
                    None => self.put("ptr"),
                }
                if space != 0 {
                    self.number(" addrspace(", space, ")");
                }
                self.put_if(pointee.is_some(), "*");
            }
            Type::Array { len, element } => {
                self.number("[", len, " x ");
                self.ty(element);
                self.put("]");
            }
            Type::Vector { len, element, scalable } => {
                self.number(if scalable { "<vscale x " } else { "<" }, len, " x ");
                self.ty(element);
                self.put(">");
            }
            Type::Struct { fields, packed } => self.struct_body(fields, packed),
            Type::Named(named) => self.struct_name(named),
            Type::Function(signature) => {
                self.ty(signature.result);
                self.put(" (");
                self.types(signature.params);
                self.ellipsis(signature.variadic, signature.params.is_empty());
                self.put(")");
            }
            Type::Target { name, types, numbers } => {
                self.put("target(");
                self.quoted(name);
                self.put_if(!types.is_empty(), ", ");
                self.types(types);
                self.put_if(!numbers.is_empty(), ", ");
                self.list(&module.number_lists[numbers], |w, &number| w.unsigned(number));
                self.put(")");
            }
        }
    }

    fn types(&mut self, types: List<TypeId>) {
        self.list(&self.module.type_lists[types], |w, &ty| w.ty(ty));
    }

    /// The `...` at the end of a list of parameters.
    pub fn ellipsis(&mut self, variadic: bool, is_first: bool) {
        self.put_if(variadic, if is_first { "..." } else { ", ..." });
    }

    pub fn struct_name(&mut self, id: StructId) {
        let name = self.module.structs[id].name;
        self.name("%", self.canonical.map_or(name, |canonical| canonical.struct_name(id, name)));
    }

    pub fn struct_body(&mut self, fields: List<TypeId>, packed: bool) {
        self.braces(packed, fields.is_empty(), |w| w.types(fields));
    }

    /// The brackets of a struct type or a struct constant.
    pub fn braces(&mut self, packed: bool, is_empty: bool, inside: impl FnOnce(&mut Self)) {
        self.put(if packed { "<{" } else { "{" });
        if !is_empty {
            self.put(" ");
            inside(self);
            self.put(" ");
        }
        self.put(if packed { "}>" } else { "}" });
    }
}
