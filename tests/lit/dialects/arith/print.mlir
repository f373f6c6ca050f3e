// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%b: i1, %i: i32, %f: f32, %t: tensor<?xf32>, %m: memref<4xi32>) {
  // CHECK: arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = arith.constant dense<[1, 2]> : vector<2xi8>
  // CHECK: overflow<nsw, nuw> : i32
  %1 = arith.muli %i, %i overflow<nuw, nsw> : i32
  // CHECK: arith.shrsi %{{.+}}, %{{.+}} exact : i32
  %2 = arith.shrsi %i, %i exact : i32
  // CHECK: fastmath<fast> : tensor<?xf32>
  %3 = arith.addf %t, %t fastmath<nnan, fast> : tensor<?xf32>
  // CHECK: arith.cmpf true,
  %4 = arith.cmpf "true", %t, %3 : tensor<?xf32>
  // CHECK: arith.select %{{.+}}, %{{.+}}, %{{.+}} : tensor<?xi1>, tensor<?xf32>
  %5 = arith.select %4, %t, %3 : tensor<?xi1>, tensor<?xf32>
  // CHECK: arith.select %{{.+}}, %{{.+}}, %{{.+}} {note} : tensor<?xf32>
  %6 = arith.select %b, %t, %3 {note} : tensor<?xf32>
  // CHECK: arith.truncf %{{.+}} downward fastmath<nsz,afn> : f32 to bf16
  %7 = arith.truncf %f downward fastmath<nsz,afn> : f32 to bf16
  // CHECK: arith.scaling_extf %{{.+}}, %{{.+}} : tensor<?xf32>, f32 to tensor<?xf64>
  %8 = arith.scaling_extf %t, %f : tensor<?xf32>, f32 to tensor<?xf64>
  // CHECK: arith.index_cast %{{.+}} : memref<4xi32> to memref<?xindex>
  %9 = arith.index_cast %m : memref<4xi32> to memref<?xindex>
  // CHECK: arith.addui_extended %{{.+}}, %{{.+}} : i32, i1
  %10:2 = arith.addui_extended %i, %i : i32, i1
  return
}
