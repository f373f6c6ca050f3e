// A branch that known sizes decide gives way to the region that it takes.
// RUN: infimum refine %s --size _platform_index=0,x_dim0=4 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FIRST --implicit-check-not=stablehlo.case \
// RUN:       --implicit-check-not=solver --implicit-check-not=on_device
// RUN: infimum refine %s --size _platform_index=7,x_dim0=4 --no-clone \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LAST --implicit-check-not=stablehlo.case \
// RUN:       --implicit-check-not=stablehlo.abs
// RUN: infimum refine %s --size x_dim0=4 | FileCheck %s --check-prefixes=CHECK,OPEN
// RUN: infimum refine %s --size _platform_index=0,x_dim0=4 | infimum check -

// CHECK-LABEL: @main
// CHECK-SAME: tensor<i32> {jax.global_constant = "_platform_index"}
// FIRST-SAME: -> (tensor<4xf32>, tensor<i32>)
// FIRST: %[[PLATFORM:.*]] = stablehlo.constant dense<0> : tensor<i32>
// FIRST-NEXT: %[[Y:.*]] = stablehlo.abs %{{.*}} : tensor<4xf32>
// FIRST-NEXT: return %[[Y]], %[[PLATFORM]]
// LAST: call @on_device
// OPEN-COUNT-2: stablehlo.case
func.func @main(%platform: tensor<i32> {jax.global_constant = "_platform_index"}, %x: tensor<?xf32>)
    -> (tensor<?xf32>, tensor<i32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %index = "stablehlo.case"(%platform) ({
    stablehlo.return %one : tensor<i32>
  }, {
    stablehlo.return %zero : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %y = "stablehlo.case"(%index) ({
    %0 = func.call @on_device(%x) : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %0 : tensor<?xf32>
  }, {
    %0 = stablehlo.abs %x : tensor<?xf32>
    stablehlo.return %0 : tensor<?xf32>
  }) : (tensor<i32>) -> tensor<?xf32>
  return %y, %platform : tensor<?xf32>, tensor<i32>
}

// LAST: @on_device
// LAST: @solver
func.func private @on_device(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.custom_call @solver(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @nested
// CHECK-SAME: -> tensor<3xf32>
// CHECK-NEXT: %[[Y:.*]] = math.exp %{{.*}} : tensor<3xf32>
// CHECK-NEXT: return %[[Y]]
func.func @nested(%x: tensor<3xf32>, %other: tensor<5xf32>, %out: memref<f32>, %f: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %vague = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %n = tensor.dim %vague, %c0 : tensor<?xf32>
  %is_long = arith.cmpi sgt, %n, %c4 : index
  scf.if %is_long {
    memref.store %f, %out[] : memref<f32>
  }
  %y = scf.if %is_long -> tensor<?xf32> {
    %0 = tensor.cast %other : tensor<5xf32> to tensor<?xf32>
    scf.yield %0 : tensor<?xf32>
  } else {
    %0 = scf.index_switch %n -> tensor<?xf32>
    case 3 {
      %1 = math.exp %vague : tensor<?xf32>
      scf.yield %1 : tensor<?xf32>
    }
    default {
      scf.yield %vague : tensor<?xf32>
    }
    scf.yield %0 : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}

// A region may yield another type than the op's.
// CHECK-LABEL: @compatible
// CHECK-NEXT: return %{{.*}} : tensor<1xf32>
func.func @compatible(%x: tensor<1xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<1xf32>) -> tensor<i32>
  %z = "stablehlo.case"(%n) ({
    stablehlo.return %y : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<1xf32>
  }) : (tensor<i32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: @on_a_constant
// CHECK: scf.if
func.func @on_a_constant(%a: f32, %b: f32) -> f32 {
  %true = arith.constant true
  %0 = scf.if %true -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  return %0 : f32
}

// Outside its branch, the assertion would be an error.
// CHECK-LABEL: @always_fails
// CHECK: scf.if
// CHECK: cf.assert
func.func @always_fails(%x: tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %n = tensor.dim %x, %c0 : tensor<3xf32>
  %has_any = arith.cmpi ne, %n, %c0 : index
  scf.if %has_any {
    cf.assert %false, "not empty"
  }
  return
}

// Two calls share a function, so what the first branch passes on decides nothing.
// CHECK-LABEL: func.func private @passes_on
// CHECK-NEXT: = scf.if %
// CHECK-NOT: scf.if
func.func private @passes_on(%x: tensor<3xf32>, %flag: i1, %a: f32, %b: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<3xf32>
  %has_any = arith.cmpi ne, %n, %c0 : index
  %chosen = scf.if %has_any -> i1 {
    scf.yield %flag : i1
  } else {
    scf.yield %has_any : i1
  }
  %0 = scf.if %chosen -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  return %0 : f32
}

func.func @calls_twice(%x: tensor<3xf32>, %a: f32, %b: f32) -> (f32, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = call @passes_on(%x, %true, %a, %b) : (tensor<3xf32>, i1, f32, f32) -> f32
  %1 = call @passes_on(%x, %false, %a, %b) : (tensor<3xf32>, i1, f32, f32) -> f32
  return %0, %1 : f32, f32
}
