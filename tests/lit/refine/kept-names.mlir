// Values and blocks keep their names wherever those still read back as the same thing.
// RUN: infimum refine %s -o %t
// RUN: FileCheck %s < %t
// RUN: infimum refine %s --strip-debuginfo -o %t.numbered
// RUN: infimum print %t | diff - %t.numbered
// RUN: infimum refine %s --generic | infimum print - | diff - %t.numbered

// CHECK-LABEL: func.func @words(%image: tensor<4xf32>, %arg7: i1)
// CHECK-NEXT:    %act.1 = math.tanh %image
// CHECK-NEXT:    %pair:2, %last = "t.three"()
// CHECK-NEXT:    %007 = "t.use"(%pair#1, %last)
// CHECK-NEXT:    %4000000000 = "t.use"(%007)
// CHECK-NEXT:    cf.cond_br %arg7, ^exit(%last : i8), ^bb0
// CHECK-NEXT:  ^bb0: // pred: ^bb1
// CHECK-NEXT:    cf.br ^exit(%4000000000 : i8)
// CHECK-NEXT:  ^exit(%code: i8): // 2 preds: ^bb1, ^bb0
func.func @words(%image: tensor<4xf32>, %arg7: i1) -> i8 {
  %act.1 = math.tanh %image : tensor<4xf32>
  %pair:2, %last = "t.three"() : () -> (i8, i8, i8)
  %007 = "t.use"(%pair#1, %last) : (i8, i8) -> i8
  %4000000000 = "t.use"(%007) : (i8) -> i8
  cf.cond_br %arg7, ^exit(%last : i8), ^bb0
^bb0:
  cf.br ^exit(%4000000000 : i8)
^exit(%code: i8):
  return %code : i8
}

// A cast gets a number above all those of its function, later ones too.
// CHECK-LABEL: func.func @cast
// CHECK-NEXT:    %0 = tensor.empty() : tensor<4xf32>
// CHECK-NEXT:    %6 = tensor.cast %0
// CHECK-NEXT:    %5 = "t.use"(%6)
func.func @cast() {
  %four = arith.constant 4 : index
  %0 = tensor.empty(%four) : tensor<?xf32>
  %5 = "t.use"(%0) : (tensor<?xf32>) -> i8
  return
}

// The ops of a branch move to where one of their names is defined again.
// CHECK-LABEL: func.func @moved
// CHECK:         %v = "t.inner"()
// CHECK-NEXT:    %0 = "t.outer"(%v)
// CHECK-NEXT:    return %0
func.func @moved(%x: tensor<4xf32>) -> i8 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<4xf32>
  %some = arith.cmpi ne, %n, %c0 : index
  %r = scf.if %some -> i8 {
    %v = "t.inner"() : () -> i8
    scf.yield %v : i8
  } else {
    %v = "t.other"() : () -> i8
    scf.yield %v : i8
  }
  %v = "t.outer"(%r) : (i8) -> i8
  return %v : i8
}

// Each copy of a function has the names of the original.
// CHECK-LABEL: func.func @copies
// CHECK-COUNT-2: %squashed = math.tanh %input : tensor<{{[23]}}xf32>
func.func @copies(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %2 = call @layer(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %3 = call @layer(%1) : (tensor<?xf32>) -> tensor<?xf32>
  "t.use"(%2, %3) : (tensor<?xf32>, tensor<?xf32>) -> ()
  return
}
func.func private @layer(%input: tensor<?xf32>) -> tensor<?xf32> {
  %squashed = math.tanh %input : tensor<?xf32>
  return %squashed : tensor<?xf32>
}

// The custom form of a loop has one name for an argument of both its regions.
// CHECK-LABEL: func.func @shared
// CHECK-NEXT:    stablehlo.while(%[[ARG:arg[0-9]+]] = %start)
// CHECK:         stablehlo.return %[[ARG]]
// CHECK:         %go = stablehlo.not %[[ARG]]
func.func @shared(%start: tensor<i1>) -> tensor<i1> {
  %end = "stablehlo.while"(%start) ({
  ^bb0(%go: tensor<i1>):
    stablehlo.return %go : tensor<i1>
  }, {
  ^bb0(%state: tensor<i1>):
    %go = stablehlo.not %state : tensor<i1>
    stablehlo.return %go : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return %end : tensor<i1>
}

// CHECK:      "t.use"(%later)
// CHECK-NEXT: %later = "t.make"()
"t.use"(%later) : (i8) -> ()
%later = "t.make"() : () -> i8

// A cast that is still needed is the same cast.
// CHECK-LABEL: func.func @needed
// CHECK-NEXT:    %loose = tensor.cast %x
func.func @needed(%x: tensor<4xf32>) {
  %loose = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  "t.use"(%loose) : (tensor<?xf32>) -> ()
  return
}
