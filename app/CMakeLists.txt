loopscope_layer(app QT Widgets USES editor/view WIRING)

# Built in, so that the program finds them wherever it is installed.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS
    ${resources}/levels/* ${resources}/experiments/* ${resources}/icons/* ${resources}/pages/*)
qt_add_resources(loopscope_app resources PREFIX / BASE ${resources} FILES ${embedded})

add_executable(loopscope main.cpp)
loopscope_configure(loopscope)
target_link_libraries(loopscope PRIVATE loopscope_app)
target_compile_definitions(loopscope PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(loopscope PROPERTIES AUTOMOC OFF)
