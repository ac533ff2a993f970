# Runs while a game is installed: copies its assets, and with HERALD_BUNDLE its shared libraries and
# their licences.
cmake_policy(VERSION 3.21)

# Unlike install(DIRECTORY), this copies what a link leads to, which a player would not have.
function(herald_copy_assets from to)
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${from}")
    file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${from}" "${pattern}/*")
    list(FILTER files EXCLUDE REGEX "(^|/)\\.")
    foreach(file ${files})
        file(REAL_PATH "${from}/${file}" real)
        cmake_path(GET file PARENT_PATH folder)
        cmake_path(GET file FILENAME name)
        file(INSTALL DESTINATION "${CMAKE_INSTALL_PREFIX}/${to}/${folder}" TYPE FILE
            RENAME "${name}" FILES "${real}")
    endforeach()
endfunction()

# Copies the licence of each library into `folder`, as the system's packages record it.
function(herald_copy_licenses folder)
    foreach(library ${ARGN})
        file(REAL_PATH "${library}" real)
        string(REGEX REPLACE "^/usr" "" unmerged "${real}")
        list(APPEND paths "${real}" "${unmerged}")
    endforeach()
    execute_process(COMMAND dpkg-query --search ${paths} OUTPUT_VARIABLE owners ERROR_QUIET)

    foreach(library ${ARGN})
        file(REAL_PATH "${library}" real)
        cmake_path(GET real FILENAME file)
        cmake_path(GET library FILENAME name)
        string(REGEX REPLACE "[+.]" "\\\\\\0" pattern "${file}")
        if("\n${owners}" MATCHES "\n([^:\n]+):[^\n]*/${pattern}\n")
            file(GLOB licenses "/usr/share/doc/${CMAKE_MATCH_1}/copyright")
        else()
            execute_process(COMMAND rpm --query --licensefiles --file "${real}"
                OUTPUT_VARIABLE licenses ERROR_QUIET)
            string(REGEX MATCHALL "/usr/share/[^\n]+" licenses "${licenses}")
        endif()
        if(NOT licenses)
            message(WARNING "Found no licence for ${library}. Add it to licenses/ before you share the game.")
        endif()
        foreach(license ${licenses})
            file(READ "${license}" text)
            file(APPEND "${folder}/${name}.txt" "${text}")
        endforeach()
    endforeach()
endfunction()

# Debian's notices refer to the full texts of the common licences by path.
function(herald_copy_common_licenses folder)
    file(GLOB notices "${folder}/*.txt")
    foreach(notice ${notices})
        file(READ "${notice}" text)
        string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" paths "${text}")
        foreach(path ${paths})
            if(EXISTS "${path}")
                file(COPY "${path}" DESTINATION "${folder}/common-licenses" FOLLOW_SYMLINK_CHAIN)
            endif()
        endforeach()
    endforeach()
endfunction()

# What the game calls goes in lib/, and is always used. The rest goes in lib/spare/, which serves
# only where the machine has none, since its drivers for graphics and sound need its own. The C
# library is never copied.
function(herald_copy_libraries program folder)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
        CONFLICTING_DEPENDENCIES_PREFIX conflicts
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|resolv|util|mvec|anl)\\.so")
    foreach(name ${conflicts_FILENAMES})
        list(GET conflicts_${name} 0 library)
        list(APPEND libraries "${library}")
    endforeach()
    execute_process(COMMAND objdump -p "${program}" OUTPUT_VARIABLE headers)
    string(REGEX MATCHALL "NEEDED +[^\n]+" called "${headers}")
    list(TRANSFORM called REPLACE "NEEDED +" "")
    list(FILTER called EXCLUDE REGEX "^lib(z|zstd|expat|stdc\\+\\+|gcc_s|E?GL.*|X.*)\\.so")

    file(MAKE_DIRECTORY "${folder}/lib/spare")
    foreach(library ${libraries})
        cmake_path(GET library FILENAME name)
        set(copy "${folder}/lib/spare/${name}")
        if(name IN_LIST called)
            set(copy "${folder}/lib/${name}")
        endif()
        file(REAL_PATH "${library}" real)
        file(COPY_FILE "${real}" "${copy}")
        # A library with a search path of its own would ignore the game's.
        file(RPATH_REMOVE FILE "${copy}")
        file(REMOVE "${folder}/licenses/${name}.txt")
    endforeach()
    herald_copy_licenses("${folder}/licenses" ${libraries})
    herald_copy_common_licenses("${folder}/licenses")
endfunction()
