find_program(LIT lit HINTS /usr/lib/llvm-22/bin REQUIRED)
add_test(NAME lit COMMAND ${LIT} -sv -Dbuild=${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
