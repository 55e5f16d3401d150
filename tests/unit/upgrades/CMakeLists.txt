add_executable(describe_checkpoint describe_checkpoint.c)
target_link_libraries(describe_checkpoint PRIVATE shoal_store)

# It compiles simulations of its own, against libraries that must not need a sanitizer's runtime.
if(NOT SHOAL_SANITIZE)
  add_test(NAME upgrades COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/later_releases.mjs)
  set_tests_properties(upgrades PROPERTIES ENVIRONMENT
    "CC=${CMAKE_C_COMPILER};SHOAL_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};LIBRARIES=$<TARGET_FILE:shoal_store>:$<TARGET_FILE:shoal_common>")
endif()
