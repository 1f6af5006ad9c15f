//! Types. They are interned, so two types are the same when their ids are.

use super::{Id, List, Module, Name, Symbol, vocabulary};

pub type TypeId = Id<Type>;
pub type StructId = Id<NamedStruct>;

/// The parts of a type precede it in the arena; only a named struct can lead back to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Stands for a type that could not be worked out. Rules say nothing about it.
    Error,
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    X86Mmx,
    Int(u32),
    /// So many bits of raw memory, which may be part of a pointer. Its constants are kept as integers are.
    Byte(u32),
    Float(FloatKind),
    /// Either all pointers of a module have a pointee or none has.
    Pointer {
        space: u32,
        pointee: Option<TypeId>,
    },
    Array {
        len: u64,
        element: TypeId,
    },
    Vector {
        len: u32,
        element: TypeId,
        scalable: bool,
    },
    Struct {
        fields: List<TypeId>,
        packed: bool,
    },
    Named(StructId),
    Function(Signature),
    Target {
        name: Symbol,
        types: List<TypeId>,
        numbers: List<u64>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub params: List<TypeId>,
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct NamedStruct {
    pub name: Name,
    pub body: StructBody,
    /// The `Type::Named` that stands for it.
    pub ty: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructBody {
    Opaque,
    Fields {
        fields: List<TypeId>,
        packed: bool,
    },
    /// Its definition is broken, missing or outside a fragment. Rules assume the best.
    Unknown,
}

vocabulary! {
    FloatKind {
        Half = "half", BFloat = "bfloat", Single = "float", Double = "double",
        X87 = "x86_fp80", Quad = "fp128", DoubleDouble = "ppc_fp128",
    }
}

impl FloatKind {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::X87 => 80,
            Self::Quad | Self::DoubleDouble => 128,
        }
    }
}

/// Gives the commonest types the same id in every module.
macro_rules! fixed_types {
    ($($index:literal $name:ident = $type:expr,)*) => {
        impl TypeId { $(pub const $name: Self = Self::new($index);)* }
        pub(super) const FIXED_TYPES: &[Type] = &[$($type,)*];
    };
}

fixed_types! {
    0 ERROR = Type::Error,
    1 VOID = Type::Void,
    2 LABEL = Type::Label,
    3 METADATA = Type::Metadata,
    4 TOKEN = Type::Token,
    5 I1 = Type::Int(1),
    6 I8 = Type::Int(8),
    7 I16 = Type::Int(16),
    8 I32 = Type::Int(32),
    9 I64 = Type::Int(64),
    10 FLOAT = Type::Float(FloatKind::Single),
    11 DOUBLE = Type::Float(FloatKind::Double),
    12 PTR = Type::Pointer { space: 0, pointee: None },
}

impl TypeId {
    pub fn is_error(self) -> bool {
        self == Self::ERROR
    }

    /// Whether the two are known to differ.
    #[inline]
    pub fn conflicts_with(self, other: Self) -> bool {
        self != other && !self.is_error() && !other.is_error()
    }
}

impl Type {
    pub const MAX_INT_BITS: u32 = 1 << 23;

    pub fn is_int(self) -> bool {
        matches!(self, Self::Int(_))
    }

    pub fn is_byte(self) -> bool {
        matches!(self, Self::Byte(_))
    }

    /// The width of a type whose constants are written as integers.
    #[inline]
    pub fn literal_bits(self) -> Option<u32> {
        if let Self::Int(bits) | Self::Byte(bits) = self { Some(bits) } else { None }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer { .. })
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vector { .. })
    }

    pub fn is_struct(self) -> bool {
        matches!(self, Self::Struct { .. } | Self::Named(_))
    }

    pub fn is_aggregate(self) -> bool {
        self.is_struct() || matches!(self, Self::Array { .. })
    }

    /// The length of a vector, and whether it is scalable.
    pub fn lanes(self) -> Option<(u32, bool)> {
        match self {
            Self::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }
}

impl Module {
    #[inline]
    pub fn ty(&self, id: TypeId) -> Type {
        self.types[id]
    }

    /// A vector's element type, or else the type itself.
    #[inline]
    pub fn scalar_id(&self, id: TypeId) -> TypeId {
        match self.ty(id) {
            Type::Vector { element, .. } => element,
            _ => id,
        }
    }

    #[inline]
    pub fn scalar(&self, id: TypeId) -> Type {
        self.ty(self.scalar_id(id))
    }

    #[inline]
    pub fn signature(&self, id: TypeId) -> Option<Signature> {
        match self.ty(id) {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The fields of a literal struct, or of a named one that has a body.
    pub fn fields(&self, id: TypeId) -> Option<&[TypeId]> {
        let fields = match self.ty(id) {
            Type::Struct { fields, .. } => fields,
            Type::Named(named) => match self.structs[named].body {
                StructBody::Fields { fields, .. } => fields,
                StructBody::Opaque | StructBody::Unknown => return None,
            },
            _ => return None,
        };
        Some(&self.type_lists[fields])
    }

    /// Whether nothing can be said about the type's contents.
    pub fn is_unknown(&self, id: TypeId) -> bool {
        match self.ty(id) {
            Type::Error => true,
            Type::Named(named) => self.structs[named].body == StructBody::Unknown,
            _ => false,
        }
    }

    /// Whether a value can have this type.
    pub fn is_first_class(&self, id: TypeId) -> bool {
        !matches!(self.ty(id), Type::Void | Type::Function(_))
    }

    /// The address space of a pointer or of a vector of pointers.
    pub fn address_space(&self, id: TypeId) -> Option<u32> {
        match self.scalar(id) {
            Type::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    /// What a typed pointer, or a vector of them, points to.
    pub fn pointee(&self, id: TypeId) -> Option<TypeId> {
        match self.scalar(id) {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    #[inline]
    pub fn int_type(&mut self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::I1,
            8 => TypeId::I8,
            16 => TypeId::I16,
            32 => TypeId::I32,
            64 => TypeId::I64,
            _ => self.types.intern(Type::Int(bits)),
        }
    }

    /// A pointer in the module's style: the pointee is dropped unless pointers are typed.
    #[inline]
    pub fn pointer_type(&mut self, pointee: TypeId, space: u32) -> TypeId {
        match (self.typed_pointers, space) {
            (false, 0) => TypeId::PTR,
            (true, _) if pointee.is_error() => TypeId::ERROR,
            (typed, _) => self.types.intern(Type::Pointer { space, pointee: typed.then_some(pointee) }),
        }
    }

    /// `element`, or a vector of it if `shape` is a vector.
    pub fn shaped_like(&mut self, shape: TypeId, element: TypeId) -> TypeId {
        match self.ty(shape) {
            Type::Error => TypeId::ERROR,
            Type::Vector { len, scalable, .. } if !element.is_error() => {
                self.types.intern(Type::Vector { len, element, scalable })
            }
            _ => element,
        }
    }

    pub fn struct_type(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        if fields.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        let fields = self.type_lists.intern(fields);
        self.types.intern(Type::Struct { fields, packed })
    }

    pub fn function_type(&mut self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        let params = self.type_lists.intern(params);
        self.types.intern(Type::Function(Signature { result, params, variadic }))
    }

    pub fn add_struct(&mut self, name: Name, body: StructBody) -> StructId {
        let ty = self.types.intern(Type::Named(self.structs.next_id()));
        self.structs.push(NamedStruct { name, body, ty })
    }
}
