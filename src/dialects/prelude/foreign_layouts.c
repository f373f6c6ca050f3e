/* foreign_layouts.c - which ops without a definition have properties that are not attributes. */
#include "bytecode/foreign_properties.h"

// clang-format off
const char *const surveyed_dialects[] = {
    /* MLIR 22's own */
    "acc", "amdgpu", "amx", "arm_neon", "arm_sme", "arm_sve", "async", "dlti", "emitc", "gpu",
    "llvm", "mpi", "nvgpu", "nvvm", "omp", "pdl", "pdl_interp", "ptr", "rocdl", "shard", "smt",
    "spirv", "transform", "wasmssa", "x86vector", "xegpu", "xevm",
    /* Those that are bundled in part */
    "flow", "hal", "iree_linalg_ext", "mhlo", "onnx", "sdy", "util", "vhlo",
    NULL,
};

const char *const foreign_layout_producers[] = {"MLIR22.", "Infimum ", NULL};

#define ATTRIBUTE(name) {name, STORED_ATTRIBUTE, 0}
#define CASE(name, width) {name, STORED_CASE, width}
#define FLAG(name) {name, STORED_FLAG, 0}
#define SCOPE {"syncscope", STORED_OPTIONAL_ATTRIBUTE, 0}
#define ALIGNMENT {"alignment", STORED_OPTIONAL_INTEGER, 0}

const struct foreign_layout foreign_layouts[] = {
    {"llvm.add", {CASE("overflowFlags", 32)}},
    {"llvm.getelementptr",
     {ATTRIBUTE("elem_type"), ATTRIBUTE("rawConstantIndices"), CASE("noWrapFlags", 32)}},
    {"llvm.mul", {CASE("overflowFlags", 32)}},
    {"llvm.shl", {CASE("overflowFlags", 32)}},
    {"llvm.sub", {CASE("overflowFlags", 32)}},
    {"llvm.trunc", {CASE("overflowFlags", 32)}},
    {"ptr.gather", {ALIGNMENT}},
    {"ptr.load",
     {SCOPE, ALIGNMENT, FLAG("volatile_"), FLAG("nontemporal"), FLAG("invariant"),
      FLAG("invariantGroup"), CASE("ordering", 32)}},
    {"ptr.masked_load", {ALIGNMENT}},
    {"ptr.masked_store", {ALIGNMENT}},
    {"ptr.ptr_add", {CASE("flags", 32)}},
    {"ptr.ptr_diff", {CASE("flags", 8)}},
    {"ptr.scatter", {ALIGNMENT}},
    {"ptr.store",
     {SCOPE, ALIGNMENT, FLAG("volatile_"), FLAG("nontemporal"), FLAG("invariantGroup"),
      CASE("ordering", 32)}},
    {.op = "util.hoistable_conversion"},
    {0},
};
// clang-format on
