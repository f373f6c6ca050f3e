// Where an op of unknown syntax ends. Each is written back as it was, but for comments.
// RUN: infimum print %s > %t
// RUN: FileCheck --strict-whitespace --match-full-lines %s < %t
// RUN: infimum print %t | diff - %t
// RUN: sed 's/$/\r/' %s | infimum print - | diff - %t
// RUN: infimum check %s 2>&1 | FileCheck %s --check-prefix=COUNT

// COUNT: warning[unchecked]: 24 ops were not checked: the dialect 'npu' is not loaded

// CHECK:#tile = affine_map<(d0) -> (d0 floordiv 4)>
#tile = affine_map<(i) -> (i floordiv 4)>

// CHECK:  npu.device @core attributes {npu.fast}
npu.device @core attributes {npu.fast}
!word = i16

func.func @lines(%a: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  //      CHECK:    %r:2, %s = npu.split<%a : tensor<4xf32>>[%n] {map = #tile, npu.flag}
  // CHECK-NEXT:        ins(%a,
  // CHECK-NEXT:            %a) "// %not_a_value"
  // CHECK-NEXT:        -> tensor<?xf32>{%n}
  %r:2, %s = npu.split<%a : tensor<4xf32>>[%n] {map = #tile, npu.flag}  // %x = y.z {
      ins(%a,

          %a) "// %not_a_value"
      -> tensor<?xf32>{%n}
  // CHECK-NEXT:    npu.mode rounding =
  // CHECK-NEXT:    round.even
  // CHECK-NEXT:    npu.test %n < %n, %n <= 4, %r#1 <- %s => #npu.raw<a % b, ^c, {%d}>
  // CHECK-NEXT:    npu.sync
  // CHECK-NEXT:    "npu.generic"() : () -> ()
  npu.mode rounding =
  round.even
  npu.test %n < %n, %n <= 4, %r#1 <- %s => #npu.raw<a % b, ^c, {%d}>
  npu.sync loc("here")
  "npu.generic"() : () -> ()
  // CHECK-NEXT:    npu.wait %r#0
  // CHECK-NEXT:    return %a : tensor<4xf32>
  npu.wait %r
  return %a : tensor<4xf32>
}

//      CHECK:    %0 = npu.one : i32
// CHECK-NEXT:    %1 = arith.addi %0, %0 : i32
// CHECK-NEXT:    npu.use %1
// CHECK-NEXT:    return
func.func @one_line() { %0 = npu.one : i32 %1 = arith.addi %0, %0 : i32 npu.use %1 return }

func.func @regions(%n: index) {
  //      CHECK:    npu.switch %n
  // CHECK-NEXT:    case 2 {
  // CHECK-NEXT:      npu.nothing {}
  // CHECK-NEXT:      yield
  // CHECK-NEXT:    }
  // CHECK-NEXT:    default {
  // CHECK-NEXT:    ^start(%x: i1):
  // CHECK-NEXT:      %y = invert %x
  // CHECK-NEXT:      repeat %y {
  // CHECK-NEXT:        npu.use %y
  // CHECK-NEXT:      }
  // CHECK-NEXT:    } {npu.late} : index
  npu.switch %n
  case 2 {
    npu.nothing {}
    yield
  }
  default {
  ^start(%x: i1):
    %y = invert %x
    repeat %y { npu.use %y }
  } {npu.late} : index

  // The header's values serve every region that has none of its own.
  // CHECK-NEXT:    npu.while (%i = %n) cond {
  // CHECK-NEXT:      npu.use %i
  // CHECK-NEXT:    } do {
  // CHECK-NEXT:      %j = arith.addi %i, %i : index
  // CHECK-NEXT:    } done(%k: index) {
  // CHECK-NEXT:      npu.use %k
  npu.while (%i = %n) cond {
    npu.use %i
  } do {
    %j = arith.addi %i, %i : index
  } done(%k: index) {
    npu.use %k
  }
  return
}

//      CHECK:  npu.kernel @blocks(%c: i1 loc(#late)) {
// CHECK-NEXT:    npu.branch %c, ^second,
// CHECK-NEXT:               ^first(%c : i1)
// CHECK-NEXT:  ^first(%d: i1):  // 2 preds: ^bb0, ^second
// CHECK-NEXT:    npu.leave %late
npu.kernel @blocks(%c: i1 loc(#late)) {
  npu.branch %c, ^second,
             ^first(%c : i1)
^first(%d: i1):
  npu.leave %late
^second:
  npu.branch ^first(%c : i1)
}

// Names in a declaration stand for nothing, and a value may be used above its definition.
//      CHECK:  npu.import @outside(%arg0: i32)
// CHECK-NEXT:  %late = npu.wire
npu.import @outside(%arg0: i32)
%late = npu.wire
#late = loc("kernel.py":1:2)
