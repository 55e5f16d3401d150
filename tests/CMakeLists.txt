pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
add_compile_options(-UNDEBUG)

# One Criterion program, unit_<name>, from every C file in the calling folder.
function(shoal_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(unit_${name} ${sources})
  target_link_libraries(unit_${name} PRIVATE PkgConfig::criterion ${ARGN})
  target_compile_options(unit_${name} PRIVATE -Wno-missing-prototypes -Wno-strict-prototypes)
  add_test(NAME ${name} COMMAND unit_${name})
  # Without abort_on_error, Criterion reports a leak and still exits 0.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX node_modules)
# No test runs these benchmarks, and a sanitizer would spoil their figures.
if(SHOAL_SANITIZE)
  list(FILTER suites EXCLUDE REGEX "/bench/(creatures|geometry|history|outcomes|tick)/")
endif()
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
