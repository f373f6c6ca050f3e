// The integers in a small blob are followed. Each part has its own blobs.
// RUN: infimum shapes --split-input-file %s | FileCheck %s
// RUN: infimum refine --split-input-file %s | infimum check --split-input-file -

// CHECK: @wide({{.*}}) -> tensor<6x4xf32>
func.func @wide(%x: tensor<24xf32>) -> tensor<?x?xf32> {
  %s = arith.constant dense_resource<sizes> : tensor<2xi64>
  %y = tensor.reshape %x(%s) : (tensor<24xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK: @signed() -> tensor<2xf32>
func.func @signed() -> tensor<?xf32> {
  %c5 = arith.constant 5 : index
  %t = arith.constant dense_resource<minus_three> : tensor<i16>
  %i = tensor.extract %t[] : tensor<i16>
  %d = arith.index_cast %i : i16 to index
  %n = arith.addi %c5, %d : index
  %y = tensor.empty(%n) : tensor<?xf32>
  return %y : tensor<?xf32>
}

{-#
  dialect_resources: {
    builtin: {
      sizes: "0x0800000006000000000000000400000000000000",
      minus_three: "0x02000000FDFF"
    }
  }
#-}

// -----

// CHECK: @same_key({{.*}}) -> tensor<3x8xf32>
func.func @same_key(%x: tensor<24xf32>) -> tensor<?x?xf32> {
  %s = arith.constant dense_resource<sizes> : tensor<2xi64>
  %y = tensor.reshape %x(%s) : (tensor<24xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK: @unreadable({{.*}}) -> (tensor<?x?xf32>, tensor<?x?xf32>)
func.func @unreadable(%x: tensor<24xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %absent = arith.constant dense_resource<__elided__> : tensor<2xi64>
  %long = arith.constant dense_resource<sizes> : tensor<2xi32>
  %0 = tensor.reshape %x(%absent) : (tensor<24xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %1 = tensor.reshape %x(%long) : (tensor<24xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

{-#
  dialect_resources: {
    builtin: {
      sizes: "0x0800000003000000000000000800000000000000"
    }
  }
#-}
