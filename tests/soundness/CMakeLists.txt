find_package(Python3 3.10 COMPONENTS Interpreter REQUIRED)
add_test(NAME soundness
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:infimum>)
add_test(NAME wrapping
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/wrapping.py
                 $<TARGET_FILE:infimum>)
