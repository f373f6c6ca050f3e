// Only the places where a `?` arises are reported.
// RUN: exits 1 infimum check --target static %s 2>&1 | FileCheck %s --implicit-check-not='error['

func.func private @helper(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.absf %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @main(%n: index, %p: i1, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}} error[
  %made = tensor.empty(%n) : tensor<?xf32>
  %0 = math.absf %made : tensor<?xf32>
  %1 = call @helper(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.concat dim(0) %1, %x : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>

  %two = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %three = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  // CHECK: :[[@LINE+1]]:{{.*}} error[
  %either = scf.if %p -> tensor<?xf32> {
    scf.yield %two : tensor<?xf32>
  } else {
    scf.yield %three : tensor<?xf32>
  }
  %3 = math.absf %either : tensor<?xf32>
  return
}
