# The program that runs a user's script. It is a process of its own, so that no script can take the window with it.
find_package(Qt6 6.4 REQUIRED COMPONENTS Qml)
loopscope_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(loopscope_script_host ${sources})
loopscope_configure(loopscope_script_host)
qt_add_resources(loopscope_script_host browser PREFIX / FILES browser.js)
target_link_libraries(loopscope_script_host PRIVATE loopscope_core_qt Qt6::Qml)
set_target_properties(loopscope_script_host PROPERTIES OUTPUT_NAME loopscope-script
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LOOPSCOPE_HELPER_DIR})
add_dependencies(loopscope loopscope_script_host)
if(LOOPSCOPE_INSTALL)
    install(TARGETS loopscope_script_host DESTINATION ${LOOPSCOPE_INSTALLED_HELPERS})
endif()
