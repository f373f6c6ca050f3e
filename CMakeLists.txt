cmake_minimum_required(VERSION 3.22)
project(infimum VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Type inference and shape checking for MLIR")

option(INFIMUM_COMMAND "Build the command" ${PROJECT_IS_TOP_LEVEL})
option(INFIMUM_TESTS "Build the tests" OFF)
option(INFIMUM_FUZZ "Build the fuzz targets, as `make fuzz` does" OFF)
option(INFIMUM_COVERAGE "Count the lines that run, as `make coverage` does" OFF)
option(INFIMUM_WERROR "Treat warnings as errors" OFF)
set(INFIMUM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(INFIMUM_PYTHON "" CACHE STRING "An interpreter to build the Python package with")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_DEFAULT_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla -Wno-overlength-strings)
if(INFIMUM_WERROR)
  add_compile_options(-Werror)
endif()
if(INFIMUM_SANITIZE)
  add_compile_options(-fsanitize=${INFIMUM_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${INFIMUM_SANITIZE})
endif()
if(INFIMUM_COVERAGE)
  add_compile_options(--coverage -fprofile-update=atomic) # `check` runs threads
  add_link_options(--coverage)
endif()

if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Release")
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_lto)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ${has_lto} CACHE BOOL "Optimise at link time")

  # GCC would clear and copy small structs with x86's `rep`, which is slow to start.
  include(CheckCCompilerFlag)
  set(strategy vector_loop:512:noalign,libcall:-1:noalign)
  check_c_compiler_flag(-mmemset-strategy=${strategy} has_string_strategies)
  if(has_string_strategies)
    add_compile_options(-mmemset-strategy=${strategy} -mmemcpy-strategy=${strategy})
  endif()
endif()

# Libraries are linked by name, so that the linker picks the archives for a static command.
find_library(TOMMATH_LIBRARY tommath REQUIRED)
cmake_path(GET TOMMATH_LIBRARY PARENT_PATH tommath_directory)
find_library(NANOPB_LIBRARY protobuf-nanopb REQUIRED)

# Every layer, with its private symbols in reach of the unit tests.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|lsp|import)/[^/]*$")
add_library(infimum_core STATIC ${library_sources})
set_target_properties(infimum_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(infimum_core PRIVATE INFIMUM_VERSION="${PROJECT_VERSION}")
target_include_directories(infimum_core PUBLIC include src)
target_link_directories(infimum_core PUBLIC ${tommath_directory})
target_link_libraries(infimum_core PUBLIC tommath ${NANOPB_LIBRARY} m)

# Builds text files into the library, as the array `NAME_files`.
set(generated ${PROJECT_BINARY_DIR}/generated)
function(embed_files name files)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  set(embedded ${generated}/embedded/${name}_files.c)
  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${name} "-DFILES=${files}" -DOUTPUT=${embedded} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding the files of ${name}"
    VERBATIM)
  target_sources(infimum_core PRIVATE ${embedded})
endfunction()

include(cmake/BundledDialects.cmake)
file(GLOB page_files CONFIGURE_DEPENDS src/summary/page/*)
embed_files(page "${page_files}")

include(cmake/Libraries.cmake)
if(INFIMUM_COMMAND)
  include(cmake/Command.cmake)
  set(can_train PROJECT_IS_TOP_LEVEL "CMAKE_BUILD_TYPE STREQUAL Release"
      "CMAKE_C_COMPILER_ID STREQUAL GNU" "CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12"
      "NOT CMAKE_CROSSCOMPILING" "NOT INFIMUM_SANITIZE" "NOT INFIMUM_COVERAGE")
  cmake_dependent_option(INFIMUM_TRAIN "Optimise by a profile, which compiles everything twice" ON
                         "${can_train}" OFF)
  if(INFIMUM_TRAIN)
    include(cmake/Training.cmake)
  endif()
endif()
if(INFIMUM_PYTHON)
  include(cmake/Python.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(INFIMUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(INFIMUM_FUZZ)
  set_property(SOURCE src/base/memory.c PROPERTY COMPILE_DEFINITIONS INFIMUM_SEPARATE_BLOCKS)
  add_subdirectory(tests/fuzz)
endif()
