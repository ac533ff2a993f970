# herald::telnet, the server for games that are played over telnet.

pkg_check_modules(libtelnet REQUIRED IMPORTED_TARGET libtelnet)
herald_component(telnet telnet PkgConfig::libtelnet)
