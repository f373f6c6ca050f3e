// RUN: infimum print %s --allow-unregistered-dialect | FileCheck %s --implicit-check-not='loc('
// RUN: infimum print %s --generic | FileCheck %s --check-prefix=GENERIC
// RUN: infimum print %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// RUN: infimum print %s --mlir-print-debuginfo | FileCheck %s --check-prefix=LOCATIONS

// CHECK: {{^}}module {
// GENERIC: "builtin.module"() ({
// LOCATIONS: loc("model.py":3:4)
"a.b"() : () -> () loc("model.py":3:4)
