"toy.types"() {
  scalars = [i1, si8, ui200, index, none, bf16, f16, f32, f64, f80, f128, f8E5M2, complex<f32>],
  tensors = [tensor<f32>, tensor<0x?xi8>, tensor<*xf16>, tensor<4xf32, "note">],
  memrefs = [memref<2x?xf32>, memref<4xi8, strided<[2], offset: ?>, 3>, memref<*xi8>, memref<*xi8, "fast">],
  others = [vector<f32>, vector<2x[4]xi1>, tuple<i1, tuple<>>, (i1, i8) -> (), !toy.opaque<4>]
} : () -> () loc(unknown)
"toy.attributes"() <{kept = 1}> {
  integers = [true, -3 : i4, 255 : ui8, -300 : i16, 9223372036854775807, -5 : i130, 7 : index],
  floats = [1.5 : f8E5M2, -2.0 : bf16, 0.1 : f32, 0.1, 3.0 : f80, 0.25 : f128],
  words = ["plain", "typed" : i8, @flat, @outer::@inner, unit, {a = 1, b}],
  arrays = [array<i1: true, false>, array<i64>, array<f32: 1.0, 2.0>],
  dense = [dense<7> : tensor<99xi32>, dense<[true, false, true]> : vector<3xi1>, dense<> : tensor<0xf32>,
           dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>],
  strings = [dense<["a", "b"]> : tensor<2x!toy.string>, dense<"same"> : tensor<5x!toy.string>],
  sparse = [sparse<[[0, 1], [2, 0]], [1.0, 2.0]> : tensor<3x2xf32>, sparse<1, 5> : tensor<2x2xi8>],
  resources = [dense_resource<weights> : tensor<2xi32>, dense_resource<missing> : tensor<2xi32>],
  distinct = [distinct[0]<1>, distinct[1]<1>, distinct[0]<1>],
  text = [affine_map<(i) -> (i + 1)>, #toy.opaque<"x">]
} : () -> () loc(callsite("inner"("a.py":1:2) at fused<"why">["b.py":3:4 to :9, "c.py":5:6 to 7:8]))
%n = "toy.locations"() : () -> index loc(fused["name", "d.py":9])
affine.linearize_index disjoint [%n, %n] by (4, 8) : index loc(unknown)
"toy.quantized"() {types = [
  !quant.any<i8>, !quant.any<u4<1:7>:f16>, !quant.calibrated<f32<-1.0:2.5>>,
  !quant.uniform<i8:f32, 0.5:-3>, !quant.uniform<u8:f32:1, {2.0:120, 0.25}>,
  !quant.uniform<i4:f16:{0:1, 1:2}, {{1.0:-2, 2.0}, {3.0, 4.0:7}}>
]} : () -> () loc(unknown)

{-# dialect_resources: {builtin: {weights: "0x100000000100000002000000"}} #-}
