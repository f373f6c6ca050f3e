// A function that is named anywhere but in a call may be given anything.
// RUN: infimum refine --strip-debuginfo %s | FileCheck %s

#alias = [@alias]

// CHECK: @attribute(%arg0: tensor<?xf32>)
func.func private @attribute(%x: tensor<?xf32>) { return }

// CHECK: @"in quotes"(%arg0: tensor<?xf32>)
func.func private @"in quotes"(%x: tensor<?xf32>) { return }

// CHECK: @type(%arg0: tensor<?xf32>)
func.func private @type(%x: tensor<?xf32>) { return }

// CHECK: @alias(%arg0: tensor<?xf32>)
func.func private @alias(%x: tensor<?xf32>) { return }

// CHECK: @encoding(%arg0: tensor<?xf32>)
func.func private @encoding(%x: tensor<?xf32>) { return }

// CHECK: @result(%arg0: tensor<?xf32>)
func.func private @result(%x: tensor<?xf32>) { return }

// CHECK: @argument(%arg0: tensor<?xf32>)
func.func private @argument(%x: tensor<?xf32>) { return }

// CHECK: @nested(%arg0: tensor<?xf32>)
module @inner {
  func.func private @nested(%x: tensor<?xf32>) { return }
  func.func @main(%x: tensor<4xf32>) {
    %y = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
    call @nested(%y) : (tensor<?xf32>) -> ()
    return
  }
}

// CHECK-NOT: @string(%arg0: tensor<?xf32>)
// CHECK: @string(%arg0: tensor<4xf32>)
func.func private @string(%x: tensor<?xf32>) { return }

func.func @main(%x: tensor<4xf32>) {
  %y = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  call @attribute(%y) : (tensor<?xf32>) -> ()
  call @"in quotes"(%y) : (tensor<?xf32>) -> ()
  call @type(%y) : (tensor<?xf32>) -> ()
  call @alias(%y) : (tensor<?xf32>) -> ()
  call @encoding(%y) : (tensor<?xf32>) -> ()
  call @result(%y) : (tensor<?xf32>) -> ()
  call @argument(%y) : (tensor<?xf32>) -> ()
  call @string(%y) : (tensor<?xf32>) -> ()
  "a.op"() {a = #a.callees<@attribute, @"in quotes", @inner::@nested, "@string">} : () -> ()
  "a.op"() {a = !a.closure<@type>, b = #a.callees<#alias>, c = tensor<1xf32, @encoding>} : () -> ()
  %closure = "a.op"() : () -> !a.closure<@result>
  "a.op"() ({
  ^entry(%z: tensor<1xf32, @argument>):
    "a.end"() : () -> ()
  }) : () -> ()
  return
}
