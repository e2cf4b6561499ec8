# A layer is a folder that is built as one library, and that may include only the layers that it says it uses.

# Parsing Qt's headers is most of the cost of a small compile, so the layers share two precompiled sets.
set(LOOPSCOPE_GUI_HEADERS <algorithm> <array> <chrono> <deque> <functional> <map> <memory> <optional> <ranges>
    <span> <variant> <QCoreApplication> <QDir> <QElapsedTimer> <QFutureWatcher> <QJsonArray> <QJsonDocument>
    <QJsonObject> <QPainter> <QPromise> <QRegularExpression> <QTimer>)
set(LOOPSCOPE_WIDGETS_HEADERS ${LOOPSCOPE_GUI_HEADERS} <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog>
    <QKeyEvent> <QLabel> <QMenu> <QToolButton>)
foreach(module Gui Widgets)
    string(TOUPPER ${module} upper)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(loopscope_${module}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    set_target_properties(loopscope_${module}_headers PROPERTIES AUTOMOC OFF EXCLUDE_FROM_ALL ON)
    loopscope_configure(loopscope_${module}_headers)
    target_link_libraries(loopscope_${module}_headers PRIVATE Qt6::${module})
    target_precompile_headers(loopscope_${module}_headers PRIVATE ${LOOPSCOPE_${upper}_HEADERS})
endforeach()

function(loopscope_layer_target variable layer)
    string(REPLACE / _ name ${layer})
    set(${variable} loopscope_${name} PARENT_SCOPE)
endfunction()

# loopscope_layer(FOLDER QT Core|Gui|Widgets [USES LAYER...] [WIRING])
# WIRING is for a layer with no loop that a user waits on. Optimising it less halves the time that it takes to build.
function(loopscope_layer layer)
    cmake_parse_arguments(arg WIRING QT USES ${ARGN})
    loopscope_layer_target(target ${layer})
    loopscope_find_sources(sources ${PROJECT_SOURCE_DIR}/${layer})
    add_library(${target} STATIC ${sources})
    loopscope_configure(${target})
    target_link_libraries(${target} PUBLIC loopscope::core Qt6::${arg_QT})
    if(TARGET loopscope_${arg_QT}_headers)
        target_precompile_headers(${target} REUSE_FROM loopscope_${arg_QT}_headers)
    endif()
    if(arg_WIRING AND NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>
            $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>) # which misfires on std::optional at -O1
    endif()
    set(allowed ${layer})
    foreach(used ${arg_USES})
        loopscope_layer_target(usedTarget ${used})
        get_target_property(below ${usedTarget} LOOPSCOPE_MAY_INCLUDE)
        list(APPEND allowed ${below})
        target_link_libraries(${target} PUBLIC ${usedTarget})
    endforeach()
    set_target_properties(${target} PROPERTIES LOOPSCOPE_MAY_INCLUDE "${allowed}")
    set_property(GLOBAL APPEND PROPERTY LOOPSCOPE_LAYERS ${layer})
endfunction()

# Every include is written from the top of the project, so any header could be found from anywhere. This gives each
# header a stand-in that is an #error, and puts it first on the path of the layers that may not use it.
function(loopscope_fence_layers)
    get_property(layers GLOBAL PROPERTY LOOPSCOPE_LAYERS)
    foreach(layer ${layers})
        loopscope_layer_target(target ${layer})
        set(fence ${PROJECT_BINARY_DIR}/fences/${target})
        get_target_property(headers ${target} SOURCES)
        list(FILTER headers INCLUDE REGEX "\\.h$")
        foreach(header ${headers})
            cmake_path(RELATIVE_PATH header BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            file(CONFIGURE OUTPUT ${fence}/${header}
                CONTENT "#error This layer may not use ${layer}. See docs/architecture.md.\n")
        endforeach()
        foreach(other core ${layers})
            loopscope_layer_target(otherTarget ${other})
            get_target_property(allowed ${otherTarget} LOOPSCOPE_MAY_INCLUDE)
            if(NOT layer IN_LIST allowed)
                target_include_directories(${otherTarget} BEFORE PRIVATE ${fence})
            endif()
        endforeach()
    endforeach()
endfunction()
