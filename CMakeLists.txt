cmake_minimum_required(VERSION 3.21)
project(herald VERSION 0.1.0 LANGUAGES C)

option(HERALD_DEVELOP "Build the examples, tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HERALD_WERROR "Treat warnings as errors" OFF)
option(HERALD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
    endif()
    set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
    set(CMAKE_CXX_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_compile_options(-Wall -Wextra -pedantic -Wshadow)
if(HERALD_WERROR)
    add_compile_options(-Werror)
endif()
if(HERALD_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -g)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)

# These need jansson, so they go in the full library and not with the rest of their folders.
set(json_readers ${PROJECT_SOURCE_DIR}/src/schema/parse.c ${PROJECT_SOURCE_DIR}/src/model/state_read.c)

# herald_library(TARGET FOLDER...) builds every source file in those folders of src/.
function(herald_library target)
    list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(REMOVE_ITEM sources ${json_readers})
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE src)
endfunction()

# The model: a server or a unit test can link this alone, and then needs only libc.
herald_library(herald_model base schema model)
target_include_directories(herald_model PUBLIC include)
target_compile_features(herald_model PUBLIC c_std_11)
target_compile_options(herald_model PUBLIC -ffp-contract=off)
target_link_libraries(herald_model PUBLIC m)
add_library(herald::model ALIAS herald_model)

herald_library(herald assets draw kit run host)
target_sources(herald PRIVATE ${json_readers})
target_link_libraries(herald PUBLIC herald_model)
add_library(herald::herald ALIAS herald)
if(HERALD_SANITIZE)
    add_library(herald_leak_check OBJECT tools/leak_check.c)
    target_link_libraries(herald INTERFACE herald_leak_check $<TARGET_OBJECTS:herald_leak_check>)
endif()

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.24)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
target_link_libraries(herald PRIVATE PkgConfig::openal PkgConfig::sdl2)

include(cmake/HeraldAssets.cmake)
include(cmake/HeraldComponents.cmake)
include(cmake/HeraldMaps.cmake)
include(cmake/HeraldScripts.cmake)
include(cmake/HeraldTelnet.cmake)
include(cmake/HeraldGame.cmake)
include(cmake/HeraldLicenses.cmake)

# A project that fetches Herald gets the library, and only those components that its games name.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT HERALD_DEVELOP)
    get_target_property(libraries herald_all INTERFACE_LINK_LIBRARIES)
    set_target_properties(${libraries} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(herald_command ${command_sources})
set_target_properties(herald_command PROPERTIES OUTPUT_NAME herald)
target_include_directories(herald_command PRIVATE src)
target_compile_definitions(herald_command PRIVATE HERALD_VERSION="${PROJECT_VERSION}")
target_link_libraries(herald_command PRIVATE herald_all)
include(cmake/HeraldInstall.cmake)

if(HERALD_DEVELOP)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(bench)
    add_subdirectory(tests)
endif()
