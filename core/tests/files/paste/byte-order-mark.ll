declare void @f()
;< warning[text-encoding]
