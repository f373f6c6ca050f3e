# The page is the same text in every build, so one that is instrumented leaves the browser out.
if(NOT INFIMUM_SANITIZE AND NOT INFIMUM_COVERAGE)
  add_test(NAME page COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py)
  set_tests_properties(page PROPERTIES ENVIRONMENT INFIMUM=$<TARGET_FILE:infimum> TIMEOUT 120)
endif()
