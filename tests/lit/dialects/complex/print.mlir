// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%f: f32, %n: i8) {
  // CHECK: complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
  %0 = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
  // CHECK: complex.create %{{.+}}, %{{.+}} : complex<f32>
  %1 = complex.create %f, %f : complex<f32>
  // CHECK: complex.abs %{{.+}} fastmath<nnan> : complex<f32>
  %2 = complex.abs %1 fastmath<nnan> : complex<f32>
  // CHECK: complex.powi %{{.+}}, %{{.+}} : complex<f32>, i8
  %3 = complex.powi %0, %n : complex<f32>, i8
  // CHECK: complex.bitcast %{{.+}} : complex<f32> to i64
  %4 = complex.bitcast %3 : complex<f32> to i64
  // CHECK: #complex.number<:f32 1.000000e+00, -5.000000e-01> : complex<f32>
  "test.hold"() {a = #complex.number<:f32 1.0, -0.5>} : () -> ()
  // CHECK: #complex.number<:f16 0x7FF0000000000000, 0.000000e+00> : complex<f16>
  "test.hold"() {a = #complex.number<:f16 1.0e9, 0.0> : complex<f16>} : () -> ()
  return
}
