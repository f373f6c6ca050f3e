cmake_minimum_required(VERSION 3.22)
project(infimum VERSION 0.1.0 LANGUAGES C)

option(INFIMUM_TESTS "Build the tests" OFF)
option(INFIMUM_WERROR "Treat warnings as errors" OFF)
set(INFIMUM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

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

find_library(TOMMATH_LIBRARY tommath REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|lsp|import)/")
add_library(infimum_core STATIC ${library_sources})
target_include_directories(infimum_core PUBLIC include src)
target_link_libraries(infimum_core PUBLIC ${TOMMATH_LIBRARY} m)

include(cmake/BundledDialects.cmake)

if(INFIMUM_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
