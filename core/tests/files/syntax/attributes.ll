declare void @bytes(ptr dereferenceable(0))
;                                       ^ error[attribute-argument]
declare ptr @sizes(i64) allocsize(0, 0)
;                                 ^^^^ error[attribute-argument]
declare ptr @kind(i64) allockind("aloc")
;                                ^^^^^^ error[attribute-argument]
declare void @order() memory(argmem: read, write)
;                                          ^^^^^ error[attribute-argument]
declare void @access() memory(raed)
;                             ^^^^ error[unknown-keyword]
declare void @alone(ptr captures(none, address))
;                                      ^^^^^^^ error[attribute-argument]
declare void @empty(i8 range(i8 3, 3))
;                      ^^^^^^^^^^^^^ error[attribute-argument]
declare void @wide(i8 range(i8 0, 256))
;                                 ^^^ error[attribute-argument]
declare void @touching(ptr initializes((0, 4), (4, 8)))
;                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[attribute-argument]
declare void @classes(float nofpclass(0))
;                                     ^ error[attribute-argument]
attributes #0 = { }
;<^^^^^^^^^^^^^^^^^ error[attribute-argument]
attributes #1 = { nounwnid }
;                 ^^^^^^^^ error[unknown-keyword]
