; LLVM writes this flag anew, with a behaviour of its own.
!llvm.module.flags = !{!0}
!0 = !{i32 99, !"Objective-C Garbage Collection", i32 0}
