// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%f: f32, %v: vector<[4]xf16>, %e: vector<[4]xi8>) {
  // CHECK: math.clampf %{{.+}} to [%{{.+}}, %{{.+}}] fastmath<nsz> : f32
  %0 = math.clampf %f to [%f, %f] fastmath<nsz> : f32
  // CHECK: math.sincos %{{.+}} : vector<[4]xf16>
  %1:2 = math.sincos %v : vector<[4]xf16>
  // CHECK: math.fpowi %{{.+}}, %{{.+}} : vector<[4]xf16>, vector<[4]xi8>
  %2 = math.fpowi %v, %e : vector<[4]xf16>, vector<[4]xi8>
  // CHECK: math.isnan %{{.+}} : vector<[4]xf16>
  %3 = math.isnan %v : vector<[4]xf16>
  // CHECK: arith.select %{{.+}}, %{{.+}}, %{{.+}} : vector<[4]xi1>, vector<[4]xf16>
  %4 = arith.select %3, %1#1, %2 : vector<[4]xi1>, vector<[4]xf16>
  return
}
