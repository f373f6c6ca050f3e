// RUN: infimum check --local --verify-diagnostics %s

// The op's maps would have a constant that cannot be written.
func.func @main(%x: memref<?x?x?xf32>) {
  // expected-error @+1 {{'linalg.conv_1d_nwc_wcf'}}
  linalg.conv_1d_nwc_wcf {dilations = dense<-9223372036854775808> : tensor<1xi64>}
    ins(%x, %x : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%x : memref<?x?x?xf32>)
  return
}
