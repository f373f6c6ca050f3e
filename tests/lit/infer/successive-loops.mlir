// RUN: infimum shapes %s 2>&1 | FileCheck %s --implicit-check-not=warning

// Each loop is reached only once the one before it is seen to end.
// CHECK: -> tensor<3xf32>
func.func @main(%x: tensor<3xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 4 : index
  %y = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  cf.br ^loop0(%zero : index)
^loop0(%i0: index):
  %next0 = arith.addi %i0, %one : index
  %more0 = arith.cmpi slt, %i0, %end : index
  cf.cond_br %more0, ^loop0(%next0 : index), ^loop1(%zero : index)
^loop1(%i1: index):
  %next1 = arith.addi %i1, %one : index
  %more1 = arith.cmpi slt, %i1, %end : index
  cf.cond_br %more1, ^loop1(%next1 : index), ^loop2(%zero : index)
^loop2(%i2: index):
  %next2 = arith.addi %i2, %one : index
  %more2 = arith.cmpi slt, %i2, %end : index
  cf.cond_br %more2, ^loop2(%next2 : index), ^loop3(%zero : index)
^loop3(%i3: index):
  %next3 = arith.addi %i3, %one : index
  %more3 = arith.cmpi slt, %i3, %end : index
  cf.cond_br %more3, ^loop3(%next3 : index), ^loop4(%zero : index)
^loop4(%i4: index):
  %next4 = arith.addi %i4, %one : index
  %more4 = arith.cmpi slt, %i4, %end : index
  cf.cond_br %more4, ^loop4(%next4 : index), ^loop5(%zero : index)
^loop5(%i5: index):
  %next5 = arith.addi %i5, %one : index
  %more5 = arith.cmpi slt, %i5, %end : index
  cf.cond_br %more5, ^loop5(%next5 : index), ^loop6(%zero : index)
^loop6(%i6: index):
  %next6 = arith.addi %i6, %one : index
  %more6 = arith.cmpi slt, %i6, %end : index
  cf.cond_br %more6, ^loop6(%next6 : index), ^loop7(%zero : index)
^loop7(%i7: index):
  %next7 = arith.addi %i7, %one : index
  %more7 = arith.cmpi slt, %i7, %end : index
  cf.cond_br %more7, ^loop7(%next7 : index), ^loop8(%zero : index)
^loop8(%i8: index):
  %next8 = arith.addi %i8, %one : index
  %more8 = arith.cmpi slt, %i8, %end : index
  cf.cond_br %more8, ^loop8(%next8 : index), ^loop9(%zero : index)
^loop9(%i9: index):
  %next9 = arith.addi %i9, %one : index
  %more9 = arith.cmpi slt, %i9, %end : index
  cf.cond_br %more9, ^loop9(%next9 : index), ^loop10(%zero : index)
^loop10(%i10: index):
  %next10 = arith.addi %i10, %one : index
  %more10 = arith.cmpi slt, %i10, %end : index
  cf.cond_br %more10, ^loop10(%next10 : index), ^loop11(%zero : index)
^loop11(%i11: index):
  %next11 = arith.addi %i11, %one : index
  %more11 = arith.cmpi slt, %i11, %end : index
  cf.cond_br %more11, ^loop11(%next11 : index), ^loop12(%zero : index)
^loop12(%i12: index):
  %next12 = arith.addi %i12, %one : index
  %more12 = arith.cmpi slt, %i12, %end : index
  cf.cond_br %more12, ^loop12(%next12 : index), ^loop13(%zero : index)
^loop13(%i13: index):
  %next13 = arith.addi %i13, %one : index
  %more13 = arith.cmpi slt, %i13, %end : index
  cf.cond_br %more13, ^loop13(%next13 : index), ^loop14(%zero : index)
^loop14(%i14: index):
  %next14 = arith.addi %i14, %one : index
  %more14 = arith.cmpi slt, %i14, %end : index
  cf.cond_br %more14, ^loop14(%next14 : index), ^loop15(%zero : index)
^loop15(%i15: index):
  %next15 = arith.addi %i15, %one : index
  %more15 = arith.cmpi slt, %i15, %end : index
  cf.cond_br %more15, ^loop15(%next15 : index), ^loop16(%zero : index)
^loop16(%i16: index):
  %next16 = arith.addi %i16, %one : index
  %more16 = arith.cmpi slt, %i16, %end : index
  cf.cond_br %more16, ^loop16(%next16 : index), ^loop17(%zero : index)
^loop17(%i17: index):
  %next17 = arith.addi %i17, %one : index
  %more17 = arith.cmpi slt, %i17, %end : index
  cf.cond_br %more17, ^loop17(%next17 : index), ^loop18(%zero : index)
^loop18(%last: index):
  return %y : tensor<?xf32>
}
