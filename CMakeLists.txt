cmake_minimum_required(VERSION 3.22)
project(shoal VERSION 0.1.0 DESCRIPTION "A persistent shared aquarium" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(SHOAL_TESTS "Build the tests and benchmarks" OFF)
set(SHOAL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SHOAL_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Werror)
# A fused multiply-add rounds differently, and a world must have the same bits on every CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(SHOAL_SANITIZE)
  add_compile_options(-fsanitize=${SHOAL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SHOAL_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(common)
add_subdirectory(server/sim)
add_subdirectory(protocol)
add_subdirectory(client/web)
add_subdirectory(client/terminal)

if(SHOAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
