; dialect: 22
; Only the parser looks at the attributes of a `callbr`.
define void @f(i16 %n) {
  callbr void asm "", "r"(i16 noalias %n) optnone to label %next []
next:
  callbr void asm "", "r"(i16 cold %n) to label %last []
;                             ^^^^ error[misplaced-attribute]: `cold` is not an attribute of a parameter
last:
  %block = phi label [ %next, %next ]
;          ^^^ error[operand-type]: a `phi` cannot choose a `label`
  ret void
}
