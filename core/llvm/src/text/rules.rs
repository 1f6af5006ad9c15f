//! What can be wrong with text before the verifier sees it.

use crate::diagnostic::rules;

rules! {
    "Syntax and names";
    /// The text does not follow the grammar of LLVM IR here. Line breaks mean nothing to LLVM, so something that
    /// is missing at the end of one line is only noticed on the next.
    Error EXPECTED_TOKEN "expected-token" => "define i32 @f(i32 %n) {\n  %m = mul i32 %n 3\n  ret i32 %m\n}";
    /// A word stands where a keyword of some kind belongs, but no release of LLVM that irlens knows has it.
    Error UNKNOWN_KEYWORD "unknown-keyword" => "define void @f() {\n  unreachabel\n}";
    /// A number is too large or too small for the place where it stands.
    Error NUMBER_OUT_OF_RANGE "number-out-of-range" => "@g = addrspace(16777216) global i8 0";
    /// An alignment is a power of two, in bytes, and at most 4294967296.
    Error INVALID_ALIGNMENT "invalid-alignment" => "@g = global i32 0, align 3";
    /// irlens reads types, constants and metadata that are nested up to 256 deep, and integers of up to 40,000
    /// digits. Named types and numbered nodes can go deeper, and hexadecimal integers can be longer.
    Error SYNTAX_LIMIT "syntax-limit" => "";
    /// A local value or block is used, but nothing in its function defines it.
    Error UNDEFINED_LOCAL "undefined-local" => "define i32 @f(i32 %count) {\n  ret i32 %cuont\n}";
    /// A global, type, comdat or metadata node is used, but the module never declares or defines it. If the text
    /// is an excerpt, read it as a fragment.
    Error UNDEFINED_NAME "undefined-name" => "@table = global ptr @handler";
    /// `#N` names no `attributes #N` group. LLVM silently takes that as no attributes.
    Warning UNDEFINED_GROUP "undefined-attribute-group" => "declare void @f() #0";
    /// A name is defined twice. Each value is assigned once, and blocks, parameters and instructions share the
    /// names of their function. A function that is defined must not also be declared.
    Error REDEFINITION "redefinition" => "define i32 @f(i32 %n) {\n  %n = add i32 1, 2\n  ret i32 %n\n}";
    /// A name cannot be used here: names hold no NUL byte, an instruction without a result has no name, and a
    /// local name cannot stand in a constant or a metadata node.
    Error INVALID_NAME "invalid-name" => "define void @f(ptr %p) {\n  %x = store i8 0, ptr %p\n  ret void\n}";
    /// Numbers must rise through a function. Unnamed parameters, blocks and results all draw on one count, so an
    /// entry block without a label takes a number too. Unnamed globals have a count of their own.
    Error NUMBER_OUT_OF_ORDER "number-out-of-order" => "define i32 @f(i32 %0) {\n  %1 = add i32 %0, 1\n  ret i32 %1\n}";
    /// Every block ends with a terminator, such as `br`, `ret` or `unreachable`: control never falls through to
    /// the next block. What follows a terminator starts a new block, with or without a label.
    Error MISSING_TERMINATOR "missing-terminator" => "define void @f() {\nentry:\n  %x = add i8 1, 2\nexit:\n  ret void\n}";
    /// The type that is written in front of a value is not the type that the value has. Nothing is converted
    /// implicitly.
    Error TYPE_MISMATCH "type-mismatch" => "define i64 @f(i32 %n) {\n  ret i64 %n\n}";
    /// The type cannot exist, or cannot stand here.
    Error INVALID_TYPE "invalid-type" => "@g = external global [4 x void]";
    /// LLVM needs a struct's fields as soon as it reads a constant of the type, or an instruction that depends on
    /// its layout. Put type definitions at the top of the file.
    Error TYPE_DEFINED_LATE "type-defined-late" => "@g = global %pair { i8 1, i8 2 }\n%pair = type { i8, i8 }";
    /// The constant is not of the kind, the length or the element type that its type calls for.
    Error CONSTANT_MISMATCH "constant-mismatch" => "@g = global [3 x i32] [i32 1, i32 2]";
    /// A string constant has exactly as many bytes as its type says. No NUL is added, and the only escapes are
    /// `\\` and a backslash with two hexadecimal digits.
    Error STRING_LENGTH "string-length" => "@s = constant [3 x i8] c\"hi\\n\"";
    /// `0x` is followed by the bits of a `double`, which must convert to the type without loss. Up to LLVM 22 the same
    /// holds for a decimal, such as `float 0.1`, and types wider than `double` have only their own hexadecimal forms.
    Error INEXACT_FLOAT "inexact-float" => "@g = global float 0x3FB999999999999A";
    /// The integer does not fit its type, signed or unsigned, or the number of a name does not fit 32 bits. LLVM
    /// silently drops the high bits.
    Warning INTEGER_WRAPS "integer-wraps" => "@g = global i8 300";
    /// A constant expression has the same demands on its operands as the instruction of the same name.
    Error INVALID_EXPRESSION "invalid-constant-expression" => "@g = global i64 bitcast (ptr @g to i64)";
    /// An attribute's argument is not one that it can have.
    Error ATTRIBUTE_ARGUMENT "attribute-argument" => "declare void @f(ptr dereferenceable(0))";
    /// A debug-info node lacks a field that it needs, has one twice or has one that its kind does not have, or a
    /// field is null or empty where it cannot be.
    Error NODE_FIELD "node-field" => "!0 = !DIFile(filename: \"a.c\")";
    /// A `uselistorder` directive lists a new position for each use of a value, and must change their order.
    Error USE_LIST_ORDER "use-list-order" => "@g = global i8 0\nuselistorder ptr @g, { 0, 1 }";
}
