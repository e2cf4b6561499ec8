# The peers are optional, and only this program links them. The rows that need one say so when it is absent.
find_package(Qt6 QUIET OPTIONAL_COMPONENTS Charts PrintSupport)
find_package(QCustomPlotQt6 QUIET)

# QCustomPlot's header uses foreach.
get_directory_property(definitions COMPILE_DEFINITIONS)
list(REMOVE_ITEM definitions QT_NO_FOREACH)
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "${definitions}")

loopscope_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(loopscope_bench ${sources})
loopscope_configure(loopscope_bench)
target_link_libraries(loopscope_bench PRIVATE test_support loopscope_app_cli)
target_precompile_headers(loopscope_bench PRIVATE ${LOOPSCOPE_WIDGETS_HEADERS})
add_dependencies(loopscope_bench loopscope)
# Once the option is on it stays on, and must not slow the ordinary build.
set_target_properties(loopscope_bench PROPERTIES EXCLUDE_FROM_ALL ON)

if(TARGET QCustomPlotQt6::QCustomPlotQt6 AND TARGET Qt6::PrintSupport)
    target_link_libraries(loopscope_bench PRIVATE QCustomPlotQt6::QCustomPlotQt6)
    target_compile_definitions(loopscope_bench PRIVATE LOOPSCOPE_HAS_QCUSTOMPLOT)
endif()
if(TARGET Qt6::Charts)
    target_link_libraries(loopscope_bench PRIVATE Qt6::Charts)
    target_compile_definitions(loopscope_bench PRIVATE LOOPSCOPE_HAS_QTCHARTS)
endif()
