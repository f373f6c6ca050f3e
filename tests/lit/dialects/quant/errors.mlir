// RUN: infimum check --local --split-input-file --verify-diagnostics %s

// expected-error @+1 {{an integer of 1 to 32 bits}}
!q = !quant.any<f32>

// -----

// expected-error @+1 {{an integer of 1 to 32 bits}}
!q = !quant.any<u33>

// -----

// expected-error @+1 {{must rise within -8:7}}
!q = !quant.any<i4<-9:7>>

// -----

// expected-error @+1 {{must rise within 0:255}}
!q = !quant.any<u8<5:5>>

// -----

// expected-error @+1 {{must be a float}}
!q = !quant.uniform<i8:i32, 1.0>

// -----

// expected-error @+1 {{outside the positive range of f32}}
!q = !quant.uniform<i8:f32, 0.0>

// -----

// expected-error @+1 {{outside the positive range of f16}}
!q = !quant.uniform<i8:f16, 65505.0>

// -----

// expected-error @+1 {{negative dimension}}
!q = !quant.uniform<i8:f32:-1, {1.0}>

// -----

// expected-error @+1 {{does not fit in 32 bits}}
!q = !quant.uniform<i8:f32:4294967296, {1.0}>

// -----

// expected-error @+1 {{block sizes of at least 1}}
!q = !quant.uniform<i8:f32:{0:0}, {1.0}>

// -----

// expected-error @+1 {{differ in length}}
!q = !quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>

// -----

// expected-error @+1 {{minimum below its maximum}}
!q = !quant.calibrated<f32<2.0:1.0>>

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{one scale for each position}}
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: tensor<6xf32>) {
  // expected-error @+1 {{one scale for each block}}
  %0 = quant.qcast %x : tensor<6xf32> to tensor<6x!quant.uniform<i8:f32:{0:2}, {1.0, 2.0}>>
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{is expressed as}}
  %0 = quant.qcast %x : f16 to !quant.uniform<i8:f32, 1.0>
  return
}

// -----

func.func @f(%x: i16) {
  // expected-error @+1 {{is stored as}}
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 1.0>
  return
}
