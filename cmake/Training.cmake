# Profile-guided optimisation. A copy of the command that counts its branches is built in
# training/ and run by Train.cmake, and the library and the command are compiled with those counts.

set(INFIMUM_COUNTS_TO "" CACHE PATH "For that copy: the folder to write the counts to")
mark_as_advanced(INFIMUM_COUNTS_TO)
set(trained_targets infimum_core infimum)
set(relative_names -fprofile-prefix-path=${PROJECT_BINARY_DIR})

if(INFIMUM_COUNTS_TO)
  foreach(target IN LISTS trained_targets)
    target_compile_options(${target} PRIVATE -fprofile-generate=${INFIMUM_COUNTS_TO}
                           ${relative_names})
  endforeach()
  target_link_options(infimum PRIVATE -fprofile-generate)
  return()
endif()

include(ExternalProject)
set(training ${PROJECT_BINARY_DIR}/training)
ExternalProject_Add(infimum_counting
  PREFIX ${training}
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${training}/build
  CMAKE_ARGS --log-level=WARNING -DINFIMUM_COUNTS_TO=${training}/counts
             -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_C_FLAGS=${CMAKE_C_FLAGS}
             -DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE}
             -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=${CMAKE_INTERPROCEDURAL_OPTIMIZATION}
             -DTOMMATH_LIBRARY=${TOMMATH_LIBRARY} -DJANSSON_LIBRARY=${JANSSON_LIBRARY}
             -DINFIMUM_STATIC=${INFIMUM_STATIC}
  BUILD_COMMAND ${CMAKE_COMMAND} --build <BINARY_DIR> --target infimum
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${training}/build/infimum
  INSTALL_COMMAND "")

file(GLOB programs CONFIGURE_DEPENDS bench/training/*.mlir tests/lit/models/*.mlir)
set(unrepeated ${PROJECT_SOURCE_DIR}/bench/training/unrepeated.mlir)
set(export ${PROJECT_SOURCE_DIR}/examples/gpt/gpt.mlir)
list(REMOVE_ITEM programs ${unrepeated})
set(stamp ${training}/counts/complete)
add_custom_command(
  OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${training} "-DPROGRAMS=${programs}"
          -DUNREPEATED=${unrepeated} -DEXPORT=${export}
          -P ${CMAKE_CURRENT_LIST_DIR}/Train.cmake
  DEPENDS ${training}/build/infimum ${programs} ${unrepeated} ${export}
          ${CMAKE_CURRENT_LIST_DIR}/Train.cmake
  COMMENT "Counting branches on the training programs"
  VERBATIM)
add_custom_target(infimum_counts DEPENDS ${stamp})
add_dependencies(infimum_counts infimum_counting)

# What the programs do not reach is compiled as it would be without counts.
foreach(target IN LISTS trained_targets)
  add_dependencies(${target} infimum_counts)
  target_compile_options(${target} PRIVATE -fprofile-use=${training}/counts ${relative_names}
                         -fprofile-partial-training -Wno-missing-profile)
endforeach()
# Code that runs once for each kind of op is a small share of the counts, and most of a small model.
target_link_options(infimum PRIVATE "SHELL:--param hot-bb-count-ws-permille=1000")
set_property(SOURCE ${library_sources} ${command_sources} PROPERTY OBJECT_DEPENDS ${stamp})
