find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# The tests' own code is not optimised, since compiling it would take longer than running it.
set(unoptimised $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O0>)

loopscope_find_sources(sources support)
add_library(test_support STATIC ${sources})
loopscope_configure(test_support)
set_target_properties(test_support PROPERTIES AUTOMOC OFF)
# The fuzzer brings its own main(), and must be able to link the rest without this one.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(test_support PUBLIC loopscope::core Qt6::Test Qt6::Widgets)
target_compile_options(test_support PRIVATE ${unoptimised})
target_compile_definitions(test_support PUBLIC LOOPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support PRIVATE ${LOOPSCOPE_WIDGETS_HEADERS} <QTemporaryDir> <QTest> <random>)

# loopscope_test_code(TARGET LIBRARY...)
function(loopscope_test_code target)
    loopscope_configure(${target})
    target_link_libraries(${target} PUBLIC test_support ${ARGN})
    target_compile_options(${target} PRIVATE ${unoptimised})
    target_precompile_headers(${target} REUSE_FROM test_support)
endfunction()

# One program for each top folder, since linking is slow, and one ctest entry for each file.
function(loopscope_tests folder)
    loopscope_find_sources(sources ${folder})
    add_executable(${folder}_tests ${sources})
    loopscope_test_code(${folder}_tests ${ARGN})
    list(FILTER sources INCLUDE REGEX "/tst_[^/]*\\.cpp$")
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()

loopscope_tests(core loopscope_core_qt)
loopscope_tests(editor loopscope_editor_view)
loopscope_tests(app loopscope_app_cli)
add_dependencies(app_tests loopscope)
if(TARGET loopscope_recording)
    loopscope_tests(probe loopscope_recording)
    add_dependencies(probe_tests loopscope)
endif()
if(TARGET loopscope_manual)
    add_dependencies(app_tests loopscope_manual) # tst_package installs the build
endif()

add_subdirectory(portable)

# The fuzzer's targets are ordinary functions, so that the tests can run the seeds and past findings through them.
loopscope_find_sources(sources fuzz)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fuzz_targets STATIC ${sources})
set_target_properties(fuzz_targets PROPERTIES AUTOMOC OFF)
loopscope_test_code(fuzz_targets loopscope_app_cli)
target_link_libraries(app_tests PUBLIC fuzz_targets)

option(LOOPSCOPE_BUILD_FUZZER "Build loopscope_fuzz, which ./dev fuzz runs (needs Clang)" OFF)
if(LOOPSCOPE_BUILD_FUZZER)
    add_executable(loopscope_fuzz fuzz/main.cpp)
    set_target_properties(loopscope_fuzz PROPERTIES AUTOMOC OFF)
    loopscope_configure(loopscope_fuzz)
    target_link_libraries(loopscope_fuzz PRIVATE fuzz_targets)
    target_link_options(loopscope_fuzz PRIVATE -fsanitize=fuzzer)
endif()

option(LOOPSCOPE_BUILD_BENCH "Offer the target loopscope_bench, which ./dev bench runs" OFF)
if(LOOPSCOPE_BUILD_BENCH)
    add_subdirectory(bench)
endif()

option(LOOPSCOPE_THREAD_TESTS "Offer the target thread_tests, which ./dev sanitize thread runs" OFF)
if(LOOPSCOPE_THREAD_TESTS)
    add_subdirectory(threads)
endif()
