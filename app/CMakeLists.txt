loopscope_find_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(loopscope_app STATIC ${sources})
loopscope_configure(loopscope_app)
target_link_libraries(loopscope_app PUBLIC loopscope_editor)
target_precompile_headers(loopscope_app PRIVATE ${LOOPSCOPE_COMMON_HEADERS})
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_DEFINITIONS LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_property(SOURCE cli/command_line.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

# Built in, so that the program finds them wherever it is installed.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS
    ${resources}/levels/* ${resources}/experiments/* ${resources}/icons/* ${resources}/pages/*)
qt_add_resources(loopscope_app resources PREFIX / BASE ${resources} FILES ${embedded})

add_executable(loopscope main.cpp)
loopscope_configure(loopscope)
target_link_libraries(loopscope PRIVATE loopscope_app)
