// RUN: infimum print --dialect %S/Inputs/kinds.inf %s | FileCheck %s --strict-whitespace
// RUN: infimum print --dialect %S/Inputs/kinds.inf %s \
// RUN:   | infimum print --dialect %S/Inputs/kinds.inf - | FileCheck %s --strict-whitespace

// CHECK: (!kinds.token, !kinds.pair<-3, f32>, !kinds.grid<4x?xf32>, !kinds.grid<*xi1>)
"x.types"() : () -> (!kinds.token, !kinds<pair<-3,f32>>, !kinds.grid<4x?xf32>, !kinds.grid<*xi1>)

// CHECK: (!kinds.outer<<i8>, !kinds.stream<i1>>, !kinds.outer<<i8>, !kinds.stream<i1>>)
"x.stripped"() : () -> (!kinds.outer<<i8>, !kinds.stream<i1>>,
                        !kinds.outer<!kinds.stream<i8>, !kinds.stream<i1>>)

// CHECK: (!kinds.sized, !kinds.sized, !kinds.sized<6>)
"x.defaults"() : () -> (!kinds.sized, !kinds.sized<5>, !kinds.sized<6>)

// CHECK: (!kinds.choice<(2)>, !kinds.choice< any packed>)
"x.groups"() : () -> (!kinds.choice<(2)>, !kinds.choice<any packed>)

// CHECK: [#kinds<direction down>, #kinds<direction "side-ways">]
"x.enums"() {a = [#kinds<direction "down">, #kinds<direction "side-ways">]} : () -> ()

// CHECK: [#kinds.access<none>, #kinds.access<read | run>, #kinds.access<edit | run>]
"x.flags"() {a = [#kinds.access<none>, #kinds.access<run|read>, #kinds.access<"read|write|run">]}
    : () -> ()

// CHECK: #kinds.record<name = "r", marks = a,b, sizes = 1, 2, scale = 5.000000e-01>
"x.struct"() {a = #kinds.record<scale = 0.5, marks = b, a, sizes = 1, 2, name = "r">} : () -> ()

// CHECK: #kinds.record<name = "r", sizes = 7>
"x.struct"() {a = #kinds.record<name = "r", marks = none, sizes = 7>} : () -> ()

// CHECK: #kinds.lists<["p", "q"] | 1, -2 | [up], [], [down, up]>
"x.lists"() {a = #kinds.lists<["p","q"] | 1,-2 | [up],[],[down,up]>} : () -> ()

// CHECK: [#kinds.keyed<@k -> low = 1>, #kinds.keyed<@k -> low = 1, high = []>]
"x.keyed"() {a = [#kinds.keyed<@k -> low = 1>, #kinds.keyed<@k -> high = [], low = 1>]} : () -> ()

// CHECK: [#kinds.tail<true>, #kinds.tail<false, 2>, #kinds.tail<true, "t">]
"x.params"() {a = [#kinds.tail<true>, #kinds.tail<false, 2>, #kinds.tail<true, "t">]} : () -> ()
