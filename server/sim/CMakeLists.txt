file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/kernels/(scalar|vector).c$")
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(shoal_sim STATIC ${sources})
target_link_libraries(shoal_sim PUBLIC shoal_common PRIVATE PkgConfig::xxhash)
target_compile_options(shoal_sim PRIVATE -fno-trapping-math)
target_compile_definitions(shoal_sim PRIVATE BRANCHLESS_MIN_MAX)

function(shoal_kernel name source)
  add_library(shoal_kernel_${name} OBJECT kernels/${source})
  target_compile_definitions(shoal_kernel_${name} PRIVATE KERNEL=${name})
  target_compile_options(shoal_kernel_${name} PRIVATE -O3 -fno-trapping-math ${ARGN})
  # A sanitizer can stop clang from vectorising a loop that asks for it.
  target_compile_options(shoal_kernel_${name} PRIVATE
    "$<$<C_COMPILER_ID:Clang>:-Wno-pass-failed;-Wno-bitwise-instead-of-logical>")
  target_sources(shoal_sim PRIVATE $<TARGET_OBJECTS:shoal_kernel_${name}>)
endfunction()

shoal_kernel(scalar scalar.c -fno-tree-vectorize -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  shoal_kernel(baseline vector.c -mssse3)
  shoal_kernel(avx2 vector.c -mavx2 -mbmi -mbmi2
    # With only 16 registers, the neighbours' loop gains from being ordered before they are given out. clang-tidy reads
    # the debug build's flags, and refuses these.
    "$<$<AND:$<C_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:-fschedule-insns;-fsched-pressure>")
  shoal_kernel(avx512 vector.c -mavx512bw -mavx512dq -mavx512vl -mavx512vnni -mavx512vbmi -mbmi -mbmi2
    -mprefer-vector-width=512)
else()
  shoal_kernel(baseline vector.c)
endif()

# The program of a device, in OpenCL C: these files in this order, without their includes.
set(device_sources kernels/device/dialect.cl ../../common/maths.h stores/affinities.h stores/animal_rows.h
    kernels/shared/steering.h kernels/shared/runs.h kernels/shared/meeting.h kernels/shared/swimming.h
    kernels/device/move.cl)
list(TRANSFORM device_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(SIM_DEVICE_SOURCES ${device_sources} PARENT_SCOPE)
