// RUN: infimum print %s | infimum print - | FileCheck %s

// CHECK: !quant.any<i8>, !quant.any<u4<1:9>:f16>, !quant.calibrated<f32<-5.000000e-01:2.000000e+00>>
func.func private @plain(!quant.any<i8<-128:127>>, !quant.any<u4<1:9>:f16>,
                         !quant.calibrated<f32<-0.5:2.0>>)

// CHECK: !quant.uniform<ui8:f32, 2.500000e-01:7>
// CHECK-SAME: !quant.uniform<si16:bf16:1, {1.000000e+00,2.000000e+00:-3}>
func.func private @uniform(!quant.uniform<ui8:f32, 0.25:7>,
                           !quant.uniform<si16:bf16:1, {1.0:0, 2.0:-3}>)

// CHECK{LITERAL}: <i8:f16:{0:2, 1:3}, {{9.997550e-02:44, 2.000000e+00}, {3.000000e+00, 4.000000e+00}}>
func.func private @blocks(!quant.uniform<i8:f16:{0:2, 1:3}, {{0.1:300, 2.0}, {3.0, 4.0}}>)

!q = !quant.uniform<i8:f32:0, {1.0, 2.0}>
func.func @casts(%x: tensor<?x4xf32>) {
  // CHECK: quant.qcast %{{.*}} : tensor<?x4xf32> to tensor<?x4x!quant.uniform
  %0 = quant.qcast %x : tensor<?x4xf32> to tensor<?x4x!q>
  // CHECK: quant.scast
  %1 = quant.scast %0 : tensor<?x4x!q> to tensor<?x4xi8>
  // CHECK: quant.dcast
  %2 = quant.dcast %0 : tensor<?x4x!q> to tensor<?x4xf32>
  return
}
