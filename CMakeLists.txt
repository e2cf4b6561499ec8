cmake_minimum_required(VERSION 3.21)
project(loopscope VERSION 0.1.0 DESCRIPTION "An oscilloscope for game loops, with a level editor" LANGUAGES CXX)

# A project that embeds Loopscope gets the core library alone, and needs no Qt.
option(LOOPSCOPE_BUILD_APP "Build the editor, the window and the commands (needs Qt)" ${PROJECT_IS_TOP_LEVEL})
option(LOOPSCOPE_BUILD_TESTS "Build the tests (needs the app)" ${PROJECT_IS_TOP_LEVEL})
option(LOOPSCOPE_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(LOOPSCOPE_WERROR "Treat warnings as errors" OFF)
# Most of the cost of a compile is the same for every file. Larger batches build sooner, and rebuild later.
set(LOOPSCOPE_BATCH_SIZE 12 CACHE STRING "How many sources are compiled as one; 1 compiles each alone")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(GNUInstallDirs)

# Gives a target the project's language level, warnings and arithmetic.
function(loopscope_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${loopscope_SOURCE_DIR})
    if(LOOPSCOPE_BATCH_SIZE GREATER 1)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${LOOPSCOPE_BATCH_SIZE})
    endif()
    if(CMAKE_AUTOMOC)
        # moc looks for new sources only when a CMake file has changed, so the list of them is made one.
        get_target_property(listed ${target} SOURCES)
        file(CONFIGURE OUTPUT ${target}_sources.cmake CONTENT "# ${listed}\n")
        include(${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.cmake)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise $<$<BOOL:${LOOPSCOPE_WERROR}>:/WX>)
        return()
    endif()
    # No fused multiply-add: the same inputs must give the same game on every build.
    target_compile_options(${target} PRIVATE -ffp-contract=off
        -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
        -Wno-missing-field-initializers $<$<BOOL:${LOOPSCOPE_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict) # GCC 12 misfires on std::string's operator+
    endif()
endfunction()

# Sources are found by folder, so a new stepper, tool or format is one file and one registry line.
function(loopscope_find_sources variable folder)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

add_subdirectory(core)

if(LOOPSCOPE_BUILD_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
    set(CMAKE_AUTOMOC ON)
    set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # or a layer would wait for those below it to be linked
    add_compile_definitions(QT_NO_FOREACH QT_DISABLE_DEPRECATED_BEFORE=0x060400)
    # The programs that ours starts. They are found from the folder above its own, whether built or installed.
    set(LOOPSCOPE_HELPER_DIR lib/loopscope)
    cmake_path(SET LOOPSCOPE_INSTALLED_HELPERS NORMALIZE ${CMAKE_INSTALL_BINDIR}/../${LOOPSCOPE_HELPER_DIR})
    include(resources/cmake/layers.cmake)
    add_subdirectory(core/qt)
    add_subdirectory(editor)
    add_subdirectory(app)
    loopscope_fence_layers()
    if(LOOPSCOPE_INSTALL)
        add_subdirectory(resources/package)
    endif()
    if(LOOPSCOPE_BUILD_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
