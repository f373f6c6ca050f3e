# The Python package, in python/infimum of the build folder, for the interpreter INFIMUM_PYTHON.
#
# Its extension module takes the static library as it is, so nothing is compiled or optimised twice.
# It uses the stable ABI, and needs no shared library but the C library's.

execute_process(COMMAND ${INFIMUM_PYTHON} -c "import sysconfig; print(sysconfig.get_path('include'))"
                OUTPUT_VARIABLE python_headers OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
find_package(Threads REQUIRED)
find_library(TOMMATH_ARCHIVE NAMES libtommath.a tommath HINTS ${tommath_directory} REQUIRED)

set(python_package ${PROJECT_BINARY_DIR}/python/infimum)
file(GLOB native_sources CONFIGURE_DEPENDS python/native/*.c)
add_library(infimum_python MODULE ${native_sources} src/cli/solution.c)
set_target_properties(infimum_python PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY ${python_package})
target_include_directories(infimum_python PRIVATE include src)
target_include_directories(infimum_python SYSTEM PRIVATE ${python_headers})
add_dependencies(infimum_python infimum_static)
target_link_libraries(infimum_python PRIVATE $<TARGET_FILE:infimum_static> ${TOMMATH_ARCHIVE}
                      ${NANOPB_LIBRARY} m Threads::Threads)
target_link_options(infimum_python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB python_modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/infimum
     python/infimum/*.py)
file(MAKE_DIRECTORY ${python_package})
foreach(name IN LISTS python_modules)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/infimum/${name} ${python_package}/${name} SYMBOLIC)
endforeach()
