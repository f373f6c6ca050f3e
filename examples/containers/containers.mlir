// RUN: infimum shapes --dialect %S/containers.inf %s | FileCheck %s

!t = tensor<*xf32>

// What goes into a list comes out with its sizes, also by way of a call.
// CHECK: @through_a_call({{.*}}) -> tensor<{b}x4xf32>
func.func @through_a_call(%x: tensor<{b}x4xf32>, %y: tensor<2xf32>) -> !t {
  %list = "box.list"(%y, %x) : (tensor<2xf32>, tensor<{b}x4xf32>) -> !box.list
  %r = call @second(%list) : (!box.list) -> !t
  return %r : !t
}

func.func private @second(%list: !box.list) -> !t {
  %c1 = arith.constant 1 : index
  %item = "box.get"(%list, %c1) : (!box.list, index) -> !t
  return %item : !t
}

// CHECK: @sequence({{.*}}) -> tensor<{m}x{n}xf32>
func.func @sequence(%x: tensor<{m}x{n}xf32>) -> !t {
  %rows = "box.rows"(%x) : (tensor<{m}x{n}xf32>) -> !box.list
  %back = "box.stack"(%rows) : (!box.list) -> !t
  return %back : !t
}

// Lists of two lengths join in a sequence, which keeps what all their items share.
// CHECK: @either({{.*}}) -> tensor<?x4xf32>
func.func @either(%c: i1, %x: tensor<4xf32>) -> !t {
  %one = "box.list"(%x) : (tensor<4xf32>) -> !box.list
  %two = "box.list"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> !box.list
  %list = scf.if %c -> !box.list {
    scf.yield %one : !box.list
  } else {
    scf.yield %two : !box.list
  }
  %r = "box.stack"(%list) : (!box.list) -> !t
  return %r : !t
}

// Nothing is claimed of a list that some op changes, under any of its names.
// CHECK: @changed({{.*}}) -> tensor<*xf32>
func.func @changed(%x: tensor<4xf32>) -> !t {
  %list = "box.list"(%x) : (tensor<4xf32>) -> !box.list
  call @grow(%list, %x) : (!box.list, tensor<4xf32>) -> ()
  %r = "box.stack"(%list) : (!box.list) -> !t
  return %r : !t
}

func.func private @grow(%list: !box.list, %x: tensor<4xf32>) {
  "box.append"(%list, %x) : (!box.list, tensor<4xf32>) -> ()
  return
}

// CHECK: @optional({{.*}}) -> (tensor<{n}xf32>, tensor<7xf32>)
func.func @optional(%x: tensor<{n}xf32>, %y: tensor<7xf32>) -> (!t, !t) {
  %none = "box.none"() : () -> !box.none
  %some = "box.wrap"(%x) : (tensor<{n}xf32>) -> !box.optional<!t>
  %empty = "box.wrap"(%none) : (!box.none) -> !box.optional<!t>
  %a = "box.or_else"(%some, %y) : (!box.optional<!t>, tensor<7xf32>) -> !t
  %b = "box.or_else"(%empty, %y) : (!box.optional<!t>, tensor<7xf32>) -> !t
  return %a, %b : !t, !t
}

// CHECK: @resource({{.*}}) -> (!box.resource<tensor<{n}x3xf32>>, tensor<{n}x3xf32>)
func.func @resource(%x: tensor<{n}x3xf32>) -> (!box.resource<!t>, !t) {
  %r = "box.store"(%x) : (tensor<{n}x3xf32>) -> !box.resource<!t>
  %y = "box.load"(%r) : (!box.resource<!t>) -> !t
  return %r, %y : !box.resource<!t>, !t
}
