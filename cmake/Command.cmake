# The `infimum` command: the front ends in src/cli, src/lsp and src/import.

find_package(Threads REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
cmake_path(GET JANSSON_LIBRARY PARENT_PATH jansson_directory)

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c src/lsp/*.c src/import/*.c)
add_executable(infimum ${command_sources})
target_link_directories(infimum PRIVATE ${jansson_directory})
target_link_libraries(infimum PRIVATE infimum_core jansson Threads::Threads)

# Loading shared libraries would take longer than checking a small file.
include(CMakeDependentOption)
cmake_dependent_option(INFIMUM_STATIC "Link the command statically" ON
                       "CMAKE_BUILD_TYPE STREQUAL Release;NOT INFIMUM_SANITIZE" OFF)
if(INFIMUM_STATIC)
  target_link_options(infimum PRIVATE -static)
endif()
