# What `herald dev` needs of the herald command.

# A game that it loads finds all of Herald in the command, so no object file may be left out.
get_target_property(libraries herald_all INTERFACE_LINK_LIBRARIES)
foreach(library herald_model ${libraries})
    target_sources(herald_command PRIVATE $<TARGET_OBJECTS:${library}>)
endforeach()
set_target_properties(herald_command PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(herald_command PRIVATE PkgConfig::lua ${CMAKE_DL_LIBS})

# It looks for the headers beside its own folder, as they lie once installed.
add_custom_command(TARGET herald_command POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory $<TARGET_FILE_DIR:herald_command>/../include
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${PROJECT_SOURCE_DIR}/include/herald
        $<TARGET_FILE_DIR:herald_command>/../include/herald)
