loopscope_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "/core/qt/[^/]*$")
add_library(loopscope_core STATIC ${sources})
add_library(loopscope::core ALIAS loopscope_core)
loopscope_configure(loopscope_core)
set_target_properties(loopscope_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
# Only include/ is public. The other headers are reached as "core/...", by this project alone.
target_include_directories(loopscope_core PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(loopscope_core PRIVATE -fno-semantic-interposition) # lets it inline despite -fPIC
endif()

if(LOOPSCOPE_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/loopscope)
    write_basic_package_version_file(loopscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS loopscope_core EXPORT loopscope-targets)
    install(DIRECTORY include/ TYPE INCLUDE)
    install(EXPORT loopscope-targets NAMESPACE loopscope:: DESTINATION ${package})
    install(FILES loopscope-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/loopscope-config-version.cmake
        DESTINATION ${package})
endif()
