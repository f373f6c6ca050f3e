// RUN: infimum refine %s -o %t && infimum refine %t | diff - %t
// RUN: FileCheck %s --implicit-check-not=tensor.cast < %t

// CHECK-LABEL: @none_where_edges_agree
// CHECK: scf.for {{.*}} -> (tensor<2xf32>)
func.func @none_where_edges_agree(%x: tensor<2xf32>, %n: index) -> tensor<*xf32> {
  %first = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %last = scf.for %i = %n to %n step %n iter_args(%a = %first) -> tensor<*xf32> {
    %b = math.absf %a : tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %last : tensor<*xf32>
}

// CHECK-LABEL: @one_for_all_unknown_users
// CHECK: math.absf %{{.*}} : tensor<2xf32>
// CHECK-NEXT: %[[OPEN:.*]] = tensor.cast %{{.*}} : tensor<2xf32> to tensor<?xf32>
// CHECK-COUNT-2: "test.use"(%[[OPEN]])
func.func @one_for_all_unknown_users(%x: tensor<2xf32>) {
  %open = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %y = math.absf %open : tensor<?xf32>
  "test.use"(%y) : (tensor<?xf32>) -> ()
  "test.use"(%y) : (tensor<?xf32>) -> ()
  return
}

// CHECK-LABEL: @to_the_join
// CHECK-DAG: tensor.cast %{{.*}} : tensor<2x8xf32> to tensor<?x8xf32>
// CHECK-DAG: tensor.cast %{{.*}} : tensor<3x8xf32> to tensor<?x8xf32>
// CHECK: return %{{.*}} : tensor<?x8xf32>
func.func @to_the_join(%x: tensor<2x8xf32>, %y: tensor<3x8xf32>, %p: i1) -> tensor<*xf32> {
  %a = tensor.cast %x : tensor<2x8xf32> to tensor<*xf32>
  %b = tensor.cast %y : tensor<3x8xf32> to tensor<*xf32>
  cf.cond_br %p, ^done(%a : tensor<*xf32>), ^done(%b : tensor<*xf32>)
^done(%result: tensor<*xf32>):
  return %result : tensor<*xf32>
}

// Only the callee's new signature tells the caller the size, and that counts in the same run.
// CHECK-LABEL: @through_recursion({{.*}}) -> tensor<3xf32>
// CHECK: tensor.cast %{{.*}} : tensor<?xf32> to tensor<3xf32>
func.func @through_recursion(%x: tensor<?xf32>, %p: i1) -> tensor<?xf32> {
  call @needs_three(%x, %p) : (tensor<?xf32>, i1) -> ()
  return %x : tensor<?xf32>
}

func.func private @needs_three(%x: tensor<?xf32>, %p: i1) {
  %three = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  scf.if %p {
    func.call @needs_three(%x, %p) : (tensor<?xf32>, i1) -> ()
  }
  return
}

// CHECK-LABEL: @one_in_a_branch
// CHECK: scf.if
// CHECK-NEXT: tensor.cast %{{.*}} : tensor<?xf32> to tensor<3xf32>
func.func @one_in_a_branch(%x: tensor<?xf32>, %p: i1) {
  scf.if %p {
    %0 = math.absf %x : tensor<?xf32>
    %1 = math.exp %x : tensor<?xf32>
    %three = tensor.cast %x : tensor<?xf32> to tensor<3xf32>
  }
  return
}
