# herald_add_game(NAME SOURCES file... [ASSETS folder] [COMPONENTS name...])
#
# Builds the program NAME, and puts ASSETS (by default `assets`, if there is one) beside it as
# NAME-assets, where the game finds it from any working directory. In the build tree that is a
# link, so edited assets need no rebuild; installing copies the files. COMPONENTS are the
# optional parts of Herald that the game uses, such as `maps`.
function(herald_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS" "SOURCES;COMPONENTS")
    add_executable(${name} ${game_SOURCES})
    list(TRANSFORM game_COMPONENTS PREPEND herald::)
    target_link_libraries(${name} PRIVATE ${game_COMPONENTS} herald::herald)
    install(TARGETS ${name} DESTINATION ${name} COMPONENT ${name} EXCLUDE_FROM_ALL)
    if(HERALD_FONT_LICENSE)
        install(FILES ${HERALD_FONT_LICENSE} DESTINATION ${name} RENAME font-license.txt
            COMPONENT ${name} EXCLUDE_FROM_ALL)
    endif()

    if(NOT game_ASSETS AND IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
        set(game_ASSETS assets)
    endif()
    if(NOT game_ASSETS)
        return()
    endif()
    cmake_path(ABSOLUTE_PATH game_ASSETS)
    if(NOT IS_DIRECTORY ${game_ASSETS})
        message(FATAL_ERROR "The assets of ${name} are missing: ${game_ASSETS} is not a folder")
    endif()
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND
        ${CMAKE_COMMAND} -E create_symlink ${game_ASSETS} $<TARGET_FILE_DIR:${name}>/${name}-assets)
    install(DIRECTORY ${game_ASSETS}/ DESTINATION ${name}/${name}-assets
        COMPONENT ${name} EXCLUDE_FROM_ALL)
endfunction()
