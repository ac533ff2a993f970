# The component `scripts`: Lua scripts that record actions.

# Each system names the package in its own way.
pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
herald_component(scripts script PkgConfig::lua)
