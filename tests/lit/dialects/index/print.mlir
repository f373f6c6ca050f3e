// RUN: infimum print %s | infimum print --generic - | infimum print - | FileCheck %s

func.func @syntax(%u: ui8) {
  // CHECK: index.constant -3
  %0 = index.constant -3
  // CHECK: index.bool.constant true
  %1 = index.bool.constant true
  // CHECK: index.castu %{{.+}} : ui8 to index
  %2 = index.castu %u : ui8 to index
  // CHECK: index.cmp ult(%{{.+}}, %{{.+}})
  %3 = index.cmp ult(%0, %2)
  // CHECK: index.ceildivs %{{.+}}, %{{.+}}
  %4 = index.ceildivs %0, %2
  // CHECK: index.sizeof
  %5 = index.sizeof
  return
}
