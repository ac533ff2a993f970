# Writes index.html for the game NAME, which has just been linked into FOLDER. Each address ends in
# its file's hash, so that a browser's cache cannot mix two releases.
function(describe file variable)
    file(SHA1 ${FOLDER}/${file} hash)
    string(SUBSTRING ${hash} 0 10 hash)
    file(SIZE ${FOLDER}/${file} size)
    set(${variable} "${file}?${hash}" PARENT_SCOPE)
    set(${variable}_json "{\"address\": \"${file}?${hash}\", \"size\": ${size}}" PARENT_SCOPE)
endfunction()

describe(game.js game_js)
describe(page.js page_js)
describe(game.wasm wasm)
set(data_json null)
if(EXISTS ${FOLDER}/game.data)
    describe(game.data data)
endif()
set(files "{\"name\": \"${NAME}\", \"wasm\": ${wasm_json}, \"data\": ${data_json}}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/index.html ${FOLDER}/index.html @ONLY)
