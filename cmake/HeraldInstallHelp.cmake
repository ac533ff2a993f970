# Runs while Herald is installed, with `herald` set to the command.

# Installs what the command writes as `path`, under share/.
function(herald_install_output path)
    cmake_path(GET herald PARENT_PATH bin)
    set(file "${bin}/../share/${path}")
    execute_process(COMMAND "${herald}" ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE "${file}" "${text}")
    cmake_path(GET path PARENT_PATH folder)
    file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/share/${folder}")
    set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

herald_install_output(man/man1/herald.1 help --man)
herald_install_output(bash-completion/completions/herald completion bash)
herald_install_output(zsh/site-functions/_herald completion zsh)
herald_install_output(fish/vendor_completions.d/herald.fish completion fish)
