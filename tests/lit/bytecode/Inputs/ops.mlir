func.func @flow(%c: i1, %n: index, %t: tensor<?x4xf32>) -> index attributes {toy.note} {
  cf.br ^define
^use(%late: index):
  %sum = arith.addi %early, %late overflow<nsw> : index
  return %sum : index
^define:
  %early:1 = affine.linearize_index [%n, %n] by (4, 8) : index
  %row = tensor.extract_slice %t[%n, 0] [1, 4] [1, 1] : tensor<?x4xf32> to tensor<4xf32>
  %pair:2 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b = %early) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  %buffer = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %strided = memref.reinterpret_cast %buffer to offset: [0], sizes: [2], strides: [1]
    : memref<?xf32> to memref<2xf32>
  cf.cond_br %c, ^use(%pair#0 : index), ^use(%pair#1 : index)
}

func.func private @declared(i8)
