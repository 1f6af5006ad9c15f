//! The model of an LLVM module, which text and bitcode are both read into.
//!
//! It shows the file as written: nothing is upgraded, folded or merged. What could not be read is there as an
//! error type, an error value or an unknown entity, about which every rule stays silent.

mod arena;
mod attribute;
mod attribute_kind;
mod body;
pub mod cfg;
mod constant;
mod convention;
pub mod debug_expression;
mod describe;
pub mod dwarf;
pub mod eval;
mod expression_type;
mod float;
mod fold;
mod global;
pub mod graft;
pub mod layout;
pub mod merged;
mod metadata;
mod module;
mod node_kind;
mod opcode;
mod place;
mod producer;
mod provenance;
pub mod slots;
mod source_map;
mod spelling;
mod strings;
pub mod summary;
mod types;
mod typing;
mod value;
mod vocabulary;

pub(crate) use self::vocabulary::{find_slot, hash_slots, position, vocabulary};
pub use self::{
    arena::*, attribute::*, attribute_kind::*, body::*, constant::*, convention::*, describe::*, float::*, global::*,
    metadata::*, module::*, node_kind::*, opcode::*, place::*, producer::*, provenance::*, source_map::*, spelling::*,
    strings::*, types::*, typing::*, value::*,
};
