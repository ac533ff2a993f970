cmake_minimum_required(VERSION 3.21)
project(@Game@ LANGUAGES C)
enable_testing()

find_package(herald REQUIRED)
add_compile_options(-Wall)

# Add COMPONENTS maps, scripts or telnet to use those parts of Herald.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
herald_add_game(@Game@ SOURCES ${sources})
herald_add_tests(@Game@)
