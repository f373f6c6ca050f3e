// RUN: infimum refine --dialect %S/kinds.inf --split-input-file --verify-diagnostics --generic %s | FileCheck %s

// CHECK: #sparse = #k.sparse
func.func @main(%grid: !k.grid<3xf32, false>, %a: !k.most<3>, %b: !k.most<5>,
                %dense: tensor<2xf32>, %sparse: tensor<?x!k.scaled<i8>, #k.sparse>,
                %bounded: tensor<?xf32, #k.within<[4]>>) {
  // CHECK: "k.byte"() : () -> !k.int<8>
  %byte = k.byte
  // CHECK: "k.widen"{{.*}} -> !k.int<9>
  %wider = k.widen %byte
  // CHECK: "k.tile"{{.*}} -> !k.grid<6xf32, true>
  %tiled = k.tile %grid
  // CHECK: "k.same"{{.*}} -> !k.most<3>
  %least = "k.same"(%a, %b) : (!k.most<3>, !k.most<5>) -> !k.most<9>
  // CHECK: "k.same"{{.*}} -> tensor<2xf32>
  %sized = "k.same"(%dense, %sparse)
      : (tensor<2xf32>, tensor<?x!k.scaled<i8>, #k.sparse>) -> tensor<?xf32>
  // CHECK: "k.same"{{.*}} -> tensor<?xf32, #k.within<[4]>>
  %kept = "k.same"(%bounded, %bounded)
      : (tensor<?xf32, #k.within<[4]>>, tensor<?xf32, #k.within<[4]>>) -> tensor<?xf32>
  // CHECK: k = #k.zero : f32, l = 1.500000e+00 : !k.half, m = 5 : i32
  "k.attributes"() {a = 1 : index, b = 1.0 : f32, c = true, d, e = @a::@b, f = !k.token,
      g = [1 : i32], h = dense<1> : tensor<i8>, i = affine_map<(d0) -> (d0)>,
      j = affine_set<(d0) : (d0 >= 0)>, k = #k.zero : f32, l = 1.5 : !k.half, m = #k.width<5>,
      n = "exactly", o = #k.within<[1]>, p = 1} : () -> ()
  return
}

// -----

// expected-error @below {{'!k.int' is too wide}}
func.func private @wide(!k.int<65>)

// -----

// expected-error @below {{'#k.within' does not fit the tensor that carries it}}
func.func private @ranks(tensor<?x?xf32, #k.within<[4]>>)
