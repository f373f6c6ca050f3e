// What only a run would show.
// RUN: not infimum check --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error[
// RUN: infimum check --local --split-input-file %s

func.func @empty_operand(%x: tensor<0x3xf32>) {
  %open = tensor.cast %x : tensor<0x3xf32> to tensor<?x3xf32>
  // CHECK: :[[@LINE+1]]:{{.*}}cannot have a size of 0
  %0 = tosa.abs %open : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @window(%x: tensor<1x1x1x3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}a window that does not fit
  %0 = tosa.max_pool2d %x
    {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
    : (tensor<1x1x1x3xf32>) -> tensor<1x?x?x3xf32>
  return
}

// -----

func.func @resize(%x: tensor<1x1x1x1xf32>) {
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: :[[@LINE+1]]:{{.*}}cannot have a size of 0
  %0 = tosa.resize %x, %scale, %start, %border {mode = NEAREST_NEIGHBOR}
    : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @slice(%x: tensor<4xf32>) {
  %start = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  // CHECK: :[[@LINE+1]]:{{.*}}cannot have a size of 0
  %0 = tosa.slice %x, %start, %rest
    : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @divide(%x: tensor<2xi32>) {
  %d = "tosa.const"() <{values = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}divides by zero
  %0 = tosa.intdiv %x, %d : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @shift(%x: tensor<2xi8>) {
  %by = "tosa.const"() <{values = dense<[7, 8]> : tensor<2xi8>}> : () -> tensor<2xi8>
  // CHECK: :[[@LINE+1]]:{{.*}}needs shifts from 0 to 7
  %0 = tosa.logical_left_shift %x, %by : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @table(%x: tensor<2xi8>, %table: tensor<255xi8>) {
  // CHECK: :[[@LINE+1]]:{{.*}}a table of 256 entries
  %0 = tosa.table %x, %table : (tensor<2xi8>, tensor<255xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @gather(%x: tensor<1x4x3xf32>) {
  %rows = "tosa.const"() <{values = dense<[[3, 4]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}an index that is out of bounds
  %0 = tosa.gather %x, %rows : (tensor<1x4x3xf32>, tensor<1x2xi32>) -> tensor<1x2x3xf32>
  return
}

// -----

func.func @scatter(%x: tensor<1x4x3xf32>, %new: tensor<1x2x3xf32>) {
  %rows = "tosa.const"() <{values = dense<1> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}cannot write a row twice
  %0 = tosa.scatter %x, %rows, %new
    : (tensor<1x4x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf32>) -> tensor<1x4x3xf32>
  return
}

// -----

func.func @negative() {
  %n = tosa.const_shape {values = dense<-2> : tensor<1xindex>} : () -> !tosa.shape<1>
  // CHECK: :[[@LINE+1]]:{{.*}}cannot divide negative entries
  %0 = tosa.mod_shape %n, %n : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @zero_point(%x: tensor<2xi32>, %open: tensor<1xi32>) {
  %0 = tosa.negate %x, %open, %open : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zp = tosa.add %one, %one : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  // CHECK: :[[@LINE+1]]:{{.*}}needs a zero point of 0
  %1 = tosa.negate %x, %zp, %zp : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return
}
