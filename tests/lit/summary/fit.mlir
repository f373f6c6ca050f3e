// `--fit`. The peak here is 8*b*t.

// RUN: infimum summary %s --size t=16 --fit 1KiB | FileCheck %s
// CHECK: Largest fit b = 8, with a peak of 1.00 KiB in 1.00 KiB
// RUN: infimum summary %s --size t=16 --fit 1023 | grep -q 'b = 7,'
// RUN: infimum summary %s --size t=16 --fit '0.25 MB' | grep -q 'b = 1953,'

// A size that was given is neither open nor a requirement.
// RUN: infimum summary %s --size t=16 --json | FileCheck %s --check-prefix=GIVEN
// GIVEN: "sizes": ["b"],
// GIVEN: "requires": [],
// RUN: infimum summary %s --size b=3 --json | grep -qF '"requires": ["mod(t, 16) == 0"]'

// The value meets the requirements, and what is assumed.
// RUN: infimum summary %s --size b=1 --fit 1kB --json | FileCheck %s --check-prefix=MULTIPLE
// MULTIPLE: "fit": {"size": "t", "value": 112, "bytes": 1000, "peak_bytes": 896}
// RUN: infimum summary %s --size b=1 --fit 16GiB --assume 't <= 2047' | FileCheck %s --check-prefix=BOUND
// BOUND: t <= 2047
// BOUND: t = 2032,
// RUN: infimum summary %s --size b=1 --fit 1TiB --assume 't == 32 or t == 4096' | grep -q 't = 4096,'

// RUN: exits 1 infimum summary %s --fit 1GiB 2>&1 | grep -q 'these are open: b, t; fix others with --size'
// RUN: exits 1 infimum summary %s --fit 1GiB --size b=1,t=16 2>&1 | grep -q 'no size is left open'
// RUN: exits 1 infimum summary %s --fit 100 --size t=16 2>&1 | grep -q "no value of 'b' fits in 100 bytes; the peak is at least 128"
// RUN: exits 1 infimum summary %s --fit 100 --size t=0 2>&1 | grep -q "100 bytes put no limit on 'b'"
// RUN: exits 2 infimum summary %s --fit 16G 2>&1 | grep -q 'takes an amount such as 16GiB'
// RUN: exits 2 infimum summary %s --fit 1e3
// RUN: exits 2 infimum summary %s --fit 99999999TiB
// RUN: exits 2 infimum summary %s --depth 0
// RUN: exits 2 infimum summary %s --html --json

func.func @main(%x: tensor<{b}x{t}xf32>) -> tensor<?x?x16xf32> {
  %c0 = arith.constant 0 : index
  %b = tensor.dim %x, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %t = tensor.dim %x, %c1 : tensor<?x?xf32>
  %rows = arith.divui %t, %c16 : index
  %y = tensor.expand_shape %x [[0], [1, 2]] output_shape [%b, %rows, 16] : tensor<?x?xf32> into tensor<?x?x16xf32>
  return %y : tensor<?x?x16xf32>
}
