use irlens_core::compare::{Sizes, file_sizes, module_sizes};

use crate::read;

/// A module with a function for each symbol, of so many instructions.
fn sizes(functions: &[(&str, usize)]) -> Sizes {
    let define = |&(symbol, count): &(&str, usize)| {
        format!("define void @\"{symbol}\"() {{\n{}  ret void\n}}\n", "  fence seq_cst\n".repeat(count - 1))
    };
    module_sizes(&read(functions.iter().map(define).collect::<String>())).unwrap()
}

#[test]
fn generic_arguments_are_folded() {
    for (symbol, name, group) in [
        ("main", "main", ""),
        ("_Z3addii", "add", ""),
        ("_Z3addii.cold.1", "add", ""),
        ("_ZNSt6vectorIiSaIiEE9push_backERKi", "std::vector<_>::push_back", "std"),
        ("_ZN3app3maxIiEET_S1_S1_", "app::max<_>", "app"),
        ("_ZN3app3BoxIiEltERKS1_", "app::Box<_>::operator<", "app"),
        ("_ZN3app3BoxIiEptEv", "app::Box<_>::operator->", "app"),
        ("_ZN3app3BoxIiEclEi", "app::Box<_>::operator()", "app"),
        ("_ZN12_GLOBAL__N_16helperEv", "(anonymous namespace)::helper", "(anonymous namespace)"),
        ("_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE", "core::ptr::drop_in_place<_>", "core"),
        ("_ZN3app3run17h0123456789abcdefE.llvm.42", "app::run", "app"),
        ("_ZN36_$LT$T$u20$as$u20$core..any..Any$GT$2id17h0123456789abcdefE", "<T as core::any::Any>::id", "core"),
        ("_RINvCs1_3app4swapFEhE", "app::swap::<_>", "app"),
    ] {
        let size = sizes(&[(symbol, 1)]).functions.remove(0);
        assert_eq!((&*size.name, &*size.group), (name, group));
    }
}

#[test]
fn copies_and_groups_add_up() {
    let sizes = sizes(&[("_ZN1a1fIiEEvv", 2), ("_ZN1a1fIcEEvv", 3), ("_ZN1a1gEv", 1), ("_ZN1b1hEv", 4)]);
    let rows = sizes.groups.iter().chain(&sizes.functions).chain([&sizes.total]);
    let rows: Vec<_> = rows.map(|size| (&*size.name, size.instructions, size.copies)).collect();
    assert_eq!(rows, [("a", 6, 3), ("b", 4, 1), ("a::f<_>", 5, 2), ("b::h", 4, 1), ("a::g", 1, 1), ("", 10, 4)]);
}

#[test]
fn two_files_give_the_growth() {
    let grown =
        sizes(&[("kept", 2), ("grown", 4), ("new", 1)]).since(&sizes(&[("kept", 2), ("grown", 1), ("gone", 5)]));
    let rows = grown.functions.iter().chain([&grown.total]);
    let rows: Vec<_> = rows.map(|size| (&*size.name, size.instructions, size.growth.unwrap().instructions)).collect();
    assert_eq!(rows, [("gone", 0, -5), ("grown", 4, 3), ("new", 1, 1), ("kept", 2, 0), ("", 7, -1)]);
}

#[test]
fn all_modules_of_a_binary_file_count() {
    let mut analysis = read(include_bytes!("../bitcode/two-modules.bc"));
    let mut copies = |member| {
        analysis.select(member);
        module_sizes(&analysis).unwrap().total.copies
    };
    let both = copies(0) + copies(1);
    assert_eq!((file_sizes(&mut analysis).unwrap().total.copies, analysis.member()), (both, 1));
}
