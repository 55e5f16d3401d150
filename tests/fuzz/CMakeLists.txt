# Each folder here with a fuzz.c is one libFuzzer program, fuzz_<folder>; tests/fuzz/run.sh builds and runs them.
# In other builds they are only compiled, so that they cannot rot.
file(GLOB fuzzers CONFIGURE_DEPENDS */fuzz.c)
add_custom_target(fuzzers)
add_dependencies(fuzzers stream_record) # makes the seeds of one
foreach(source ${fuzzers})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  if(SHOAL_SANITIZE MATCHES fuzzer-no-link)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_compile_options(fuzz_${name} PRIVATE -Wno-missing-prototypes)
  target_link_libraries(fuzz_${name} PRIVATE shoal_app)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
