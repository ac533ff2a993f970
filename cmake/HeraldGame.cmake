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
    if(game_ASSETS)
        herald_add_assets(${name} ${name} ${game_ASSETS})
    endif()
endfunction()

# herald_add_assets(PROGRAM GAME folder)
#
# Puts a folder beside PROGRAM as GAME-assets. Call it for each game that a launcher holds.
function(herald_add_assets program game folder)
    cmake_path(ABSOLUTE_PATH folder)
    if(NOT IS_DIRECTORY ${folder})
        message(FATAL_ERROR "The assets of ${game} are missing: ${folder} is not a folder")
    endif()
    add_custom_command(TARGET ${program} POST_BUILD VERBATIM COMMAND
        ${CMAKE_COMMAND} -E create_symlink ${folder} $<TARGET_FILE_DIR:${program}>/${game}-assets)
    install(DIRECTORY ${folder}/ DESTINATION ${program}/${game}-assets
        COMPONENT ${program} EXCLUDE_FROM_ALL)
endfunction()
