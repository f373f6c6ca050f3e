# A user's project, which finds Infimum installed or, given INFIMUM_URL, fetches it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

if(INFIMUM_URL)
  include(FetchContent)
  FetchContent_Declare(infimum GIT_REPOSITORY ${INFIMUM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(infimum)
else()
  find_package(infimum 0.1 REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
foreach(language c cpp)
  foreach(library infimum static)
    add_executable(consumer-${language}-${library} consumer.${language})
    target_link_libraries(consumer-${language}-${library} infimum::${library})
  endforeach()
endforeach()
