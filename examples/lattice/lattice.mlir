// The meet keeps the facts of all its inputs, and the join those that they share.

// RUN: infimum type meet 'tensor<1x2x?xf32>' 'tensor<1x?x3xf32>' 'tensor<*xf32>' > %t
// RUN: infimum type join 'memref<2x4xi8>' 'memref<2x4xi8, strided<[8, 1]>>' >> %t
// RUN: infimum type meet --dialect %S/lattice.inf '!range.int<0, 9>' '!range.int<5, 20>' >> %t
// RUN: infimum type join --dialect %S/lattice.inf '!range.int<0, 1>' '!range.int<5, 6>' >> %t
// RUN: infimum type meet --dialect %S/lattice.inf 'tensor<4xf32>' \
// RUN:   'tensor<?xf32, #range.aligned<4>>' 'tensor<?xf32, #range.aligned<6>>' >> %t
// RUN: infimum type join --dialect %S/lattice.inf 'tensor<4xf32>' \
// RUN:   'tensor<4xf32, #range.aligned<4>>' >> %t
// RUN: not infimum type meet --dialect %S/lattice.inf '!range.int<0, 1>' '!range.int<5, 6>' 2>> %t
// RUN: FileCheck --check-prefix=TYPE %s < %t

// TYPE:      tensor<1x2x3xf32>
// TYPE-NEXT: memref<2x4xi8, strided<[?, 1]>>
// TYPE-NEXT: !range.int<5, 9>
// TYPE-NEXT: !range.int<0, 6>
// TYPE-NEXT: tensor<4xf32, #range.aligned<6>>
// TYPE-NEXT: tensor<4xf32>
// TYPE-NEXT: error{{.*}}have different parameters

// RUN: infimum shapes --dialect %S/lattice.inf --split-input-file --allow-unregistered-dialect --verify-diagnostics %s \
// RUN:   | FileCheck %s
// RUN: infimum refine --dialect %S/lattice.inf --split-input-file --allow-unregistered-dialect --verify-diagnostics %s \
// RUN:   | FileCheck --check-prefix=REFINED %s

// CHECK: @meets{{.*}} -> !range.int<5, 9>
func.func @meets(%a: !range.int<0, 9>, %b: !range.int<5, 20>) -> !range.int<0, 99> {
  %0 = range.same %a, %b : (!range.int<0, 9>, !range.int<5, 20>) -> !range.int<0, 99>
  return %0 : !range.int<0, 99>
}

// CHECK: @encodings{{.*}} -> tensor<4xf32, #range.aligned<6>>
func.func @encodings(%a: tensor<4xf32, #range.aligned<4>>, %b: tensor<4xf32, #range.aligned<6>>)
    -> tensor<?xf32> {
  %0 = range.same %a, %b
      : (tensor<4xf32, #range.aligned<4>>, tensor<4xf32, #range.aligned<6>>) -> tensor<?xf32>
  "other.use"(%0) : (tensor<?xf32>) -> ()
  return %0 : tensor<?xf32>
}
// REFINED-LABEL: @encodings
// REFINED:       %[[OLD:.*]] = range.cast %{{.*}} : tensor<4xf32, #range.aligned<6>> to tensor<?xf32>
// REFINED:       "other.use"(%[[OLD]])

// CHECK: @joins{{.*}} -> !range.int<0, 6>
func.func @joins(%a: !range.int<0, 1>, %b: !range.int<5, 6>) -> !range.int<0, 99> {
  %0 = range.either { range.yield %a } or { range.yield %b } : !range.int<0, 99>
  "other.use"(%0) : (!range.int<0, 99>) -> ()
  return %0 : !range.int<0, 99>
}
// REFINED-LABEL: @joins
// REFINED:       %[[OLD:.*]] = range.cast %{{.*}} : !range.int<0, 6> to !range.int<0, 99>
// REFINED:       "other.use"(%[[OLD]])

func.func @elements(%a: tensor<2x!range.int<3, 4>>) {
  %0 = range.same %a : (tensor<2x!range.int<3, 4>>) -> tensor<2x!range.int<0, 99>>
  "other.use"(%0) : (tensor<2x!range.int<0, 99>>) -> ()
  return
}
// REFINED-LABEL: @elements
// REFINED:       range.cast %{{.*}} : tensor<2x!range.int<3, 4>> to tensor<2x!range.int<0, 99>>

// -----

// The others each fit the first, but no type fits all three.
func.func @no_meet(%a: !range.int<0, 9>, %b: !range.int<0, 2>) {
  // expected-error @below {{%a can only be !range.int<0, 2>, but the result is !range.int<5, 6>}}
  %0 = range.same %a, %b : (!range.int<0, 9>, !range.int<0, 2>) -> !range.int<5, 6>
  return
}
