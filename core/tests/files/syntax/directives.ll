@g = global i8 0

define i8 @f(i8 %n) {
  %a = load i8, ptr @g
  %b = load i8, ptr @g
  %c = add i8 %n, %n
  ret i8 %c
  uselistorder i8 %n, { 1, 0 }
  uselistorder i8 %n, { 2, 1, 0 }
;                     ^^^^^^^^^^^ error[use-list-order]: this orders 3 uses, but the value has 2 uses
}

uselistorder ptr @g, { 1, 0 }
uselistorder ptr @g, { 2, 1, 0 }
;                    ^^^^^^^^^^^ error[use-list-order]: this orders 3 uses, but the value has 2 uses
uselistorder ptr @g, { 0, 1 }
;                    ^^^^^^^^ error[use-list-order]: this leaves the order of the uses as it is

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = module: (hash: (0, 0, 0, 0, 0))
;             ^^^^^ error[expected-token]: expected `path:`, found `hash:`
^2 = gv: (name: "g", summaries: (variable: (module: ^0, flags: (linkage: external), varFlags: (readonly: 1))))
