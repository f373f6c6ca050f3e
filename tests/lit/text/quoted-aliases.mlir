// The text of a dialect that is not loaded is printed as it was read, so the aliases in it stay.
// RUN: infimum print %s > %t
// RUN: FileCheck --match-full-lines --implicit-check-not='#unused =' %s < %t
// RUN: infimum print %t | diff - %t

// CHECK:      !word = i16
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #layout = #a.layout<#map, "#unused">
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK:      %0 = "a.op"() {own = #map1} : () -> !a.buffer<#layout, !word>
!word = i16
#unused = 1
#idle = #a.layout<#unused>
#map = affine_map<(i) -> (i + 1)>
#layout = #a.layout<#map, "#unused">
%0 = "a.op"() {own = affine_map<(i) -> (i + 2)>} : () -> !a.buffer<#layout, !word>
