find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

loopscope_layer(editor/document QT Gui USES core/qt)
loopscope_layer(editor/art QT Gui USES editor/document)
loopscope_layer(editor/formats QT Gui USES editor/art)
loopscope_layer(editor/tools QT Gui USES editor/document)
loopscope_layer(editor/view QT Widgets USES editor/formats editor/tools WIRING)

target_include_directories(loopscope_editor_formats SYSTEM PUBLIC ${ZSTD_INCLUDE_DIR})
target_link_libraries(loopscope_editor_formats PUBLIC ZLIB::ZLIB ${ZSTD_LIBRARY})
