find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test_support STATIC ${support})
loopscope_configure(test_support)
target_link_libraries(test_support PUBLIC loopscope::core Qt6::Test Qt6::Widgets)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a library, since linking is slow; one ctest entry a file.
foreach(library core editor app)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${library}/*.cpp ${library}/*.h)
    add_executable(${library}_tests ${sources})
    loopscope_configure(${library}_tests)
    target_link_libraries(${library}_tests PRIVATE test_support loopscope_${library})
    target_precompile_headers(${library}_tests PRIVATE ${LOOPSCOPE_COMMON_HEADERS} <QTest>)
    list(FILTER sources INCLUDE REGEX "/tst_[^/]*\\.cpp$")
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_test(NAME ${library}/${name} COMMAND ${library}_tests ${name})
        set_tests_properties(${library}/${name} PROPERTIES TIMEOUT 600)
    endforeach()
endforeach()
add_dependencies(app_tests loopscope)
if(TARGET loopscope_manual)
    add_dependencies(app_tests loopscope_manual) # tst_package installs the build
endif()

add_subdirectory(fuzz)
target_link_libraries(app_tests PRIVATE fuzz_targets)

option(LOOPSCOPE_BUILD_BENCH "Offer the target loopscope_bench, which ./dev bench runs" OFF)
if(LOOPSCOPE_BUILD_BENCH)
    add_subdirectory(bench)
endif()

option(LOOPSCOPE_THREAD_TESTS "Offer the target thread_tests, which ./dev sanitize thread runs" OFF)
if(LOOPSCOPE_THREAD_TESTS)
    add_subdirectory(threads)
endif()
