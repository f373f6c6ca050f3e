set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1
                INFIMUM=$<TARGET_FILE:infimum>)

# The interpreter is not sanitized, so the runtime must be loaded first, and with it the C++ library
# whose exceptions it intercepts. Python never frees all that it has.
if(INFIMUM_SANITIZE MATCHES address)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  list(APPEND environment LD_PRELOAD=${runtime}:libstdc++.so.6 ASAN_OPTIONS=detect_leaks=0)
endif()

add_test(NAME python COMMAND ${CMAKE_COMMAND} -E env ${environment}
                             ${INFIMUM_PYTHON} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
