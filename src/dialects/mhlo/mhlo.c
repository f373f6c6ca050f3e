/* mhlo.c - MHLO's types and attributes in bytecode. The rest of its C is StableHLO's. */
#include "bytecode/encoding.h"
#include "dialects/builtins.h"

static const struct code_reader type_codes[] = {
    [0] = {.mnemonic = "token"},
    [1] = {.mnemonic = "async_bundle"},
};

static const struct code_reader attribute_codes[] = {
    [1] = {.mnemonic = "channel_handle"},
    [2] = {.mnemonic = "comparison_direction"},
    [3] = {.mnemonic = "comparison_type"},
    [4] = {.mnemonic = "conv"},
    [5] = {.mnemonic = "dot"},
    [6] = {.mnemonic = "fft_type"},
    [7] = {.mnemonic = "gather"},
    [8] = {.mnemonic = "precision"},
    [9] = {.mnemonic = "rng_algorithm"},
    [10] = {.mnemonic = "rng_distribution"},
    [11] = {.mnemonic = "scatter"},
    [12] = {.mnemonic = "transpose"},
    [13] = {.mnemonic = "type_extensions"},
    [14] = {.mnemonic = "kind"},
    [15] = {.mnemonic = "fusion_kind"},
    [16] = {.mnemonic = "output_operand_alias"},
    [17] = {.mnemonic = "result_accuracy_mode"},
    [18] = {.mnemonic = "result_accuracy"},
};

static const struct encoding encoding = {
    .types = {type_codes, COUNT_OF(type_codes)},
    .attributes = {attribute_codes, COUNT_OF(attribute_codes)},
};

const struct builtin mhlo_builtins[] = {
    {"mhlo", .encoding = &encoding},
    {0},
};
