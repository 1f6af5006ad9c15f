declare void @bytes(ptr dereferenceable(0))
;                                       ^ error[attribute-argument]: zero bytes promise nothing: leave the attribute out
declare ptr @sizes(i64) allocsize(0, 0)
;                                 ^^^^ error[attribute-argument]: the size and the count of `allocsize` must be two different parameters
declare ptr @kind(i64) allockind("aloc")
;                                ^^^^^^ error[attribute-argument]: `allockind` lists some of `alloc`, `realloc`, `free`, `uninitialized`, `zeroed`, `aligned`, with commas between
declare void @order() memory(argmem: read, write)
;                                          ^^^^^ error[attribute-argument]: the access to all other memory must come first
declare void @access() memory(raed)
;                             ^^^^ error[unknown-keyword]: `raed` is not a kind of memory access; did you mean `read`?
declare void @alone(ptr captures(none, address))
;                                      ^^^^^^^ error[attribute-argument]: `none` must stand alone
declare void @empty(i8 range(i8 3, 3))
;                      ^^^^^^^^^^^^^ error[attribute-argument]: a range whose bounds are equal is empty, and is written `0, 0`
declare void @wide(i8 range(i8 0, 256))
;                                 ^^^ error[attribute-argument]: this bound does not fit in `i8`
declare void @touching(ptr initializes((0, 4), (4, 8)))
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]: `initializes` lists ranges in rising order, none empty and none touching another
declare void @classes(float nofpclass(0))
;                                     ^ error[attribute-argument]: `nofpclass` must rule out at least one class
attributes #0 = { }
;<^^^^^^^^^^^^^^^^^ error[attribute-argument]: the group `#0` has no attributes
attributes #1 = { nounwnid }
;                 ^^^^^^^^ error[unknown-keyword]: `nounwnid` is not an attribute; did you mean `nounwind`?
