/* container.h - the numbers of the bytecode format, which its reader and its writer share. */
#ifndef BYTECODE_CONTAINER_H
#define BYTECODE_CONTAINER_H

#define MAGIC "ML\xEFR"

enum {
    MAGIC_LENGTH = sizeof MAGIC - 1,
    PADDING_BYTE = 0xCB,
    SECTION_IS_ALIGNED = 0x80, /* added to its id */
    RESOURCE_BLOB = 0,
};

/* The versions of the format, by what each brought. */
enum {
    VERSION_DIALECT_VERSIONS = 1,
    VERSION_REGION_SECTIONS,
    VERSION_USE_ORDERS,
    VERSION_OPTIONAL_ARGUMENT_LOCATIONS,
    VERSION_PROPERTIES,
    VERSION_PACKED_SEGMENTS,
    NEWEST_VERSION = VERSION_PACKED_SEGMENTS,
};

enum section {
    SECTION_STRINGS,
    SECTION_DIALECTS,
    SECTION_ENTRIES,
    SECTION_ENTRY_SIZES,
    SECTION_IR,
    SECTION_RESOURCES,
    SECTION_RESOURCE_SIZES,
    SECTION_DIALECT_VERSION,
    SECTION_PROPERTIES,
    SECTION_COUNT,
};

/* Which parts an op has. */
enum {
    HAS_ATTRIBUTES = 1 << 0,
    HAS_RESULTS = 1 << 1,
    HAS_OPERANDS = 1 << 2,
    HAS_SUCCESSORS = 1 << 3,
    HAS_REGIONS = 1 << 4,
    HAS_USE_ORDERS = 1 << 5,
    HAS_PROPERTIES = 1 << 6,
};

#endif
